//! Adds functions, with their parameters and the names that they declare by themselves.

use super::collect::Collector;
use super::{Code, DEFAULT_EXPORT, Function, FunctionId, NEVER, ScopeId, VarId, VarKind, has_simple_parameters, node};
use oxc::ast::ast::{self};
use oxc::ast_visit::Visit;
use oxc::span::Span;

impl<'a> Collector<'_, 'a> {
    pub fn add_function(&mut self, code: Code<'a>, span: Span, outer: Option<ScopeId>, strict: bool) -> FunctionId {
        let (is_async, is_generator, says_strict) = match code {
            Code::Function(it) => (it.r#async, it.generator, it.has_use_strict_directive()),
            Code::Arrow(it) => (it.r#async, false, it.has_use_strict_directive()),
            _ => (false, false, false),
        };
        let around = outer.map(|outer| &self.all.scopes[outer]);
        let receiver = around
            .filter(|_| matches!(code, Code::Arrow(_) | Code::Eval { is_direct: true, .. }))
            .map(|around| around.receiver);
        let is_strict = strict || says_strict || around.is_some_and(|around| around.is_strict);
        let scope = self.add_scope(outer, self.all.functions.next_key(), receiver, is_strict);
        let available = self.tick();
        let function = self.all.functions.push(Function {
            code,
            file: self.file,
            span,
            scope,
            body_scope: scope,
            own_name: None,
            arguments: None,
            maps_arguments: false,
            assigns_arguments: false,
            is_async,
            is_generator,
            is_method: false,
            needs_environment: false,
            is_immediate: false,
            is_exposed: false,
            is_hoisted: false,
            available,
        });
        match code {
            Code::Function(it) => self.all.function_of.insert(node(it), function),
            Code::Arrow(it) => self.all.function_of.insert(node(it), function),
            _ => None,
        };
        function
    }

    pub fn method(&mut self, it: &ast::Function<'a>, span: Span, home: VarId) -> FunctionId {
        let function = self.add_function(Code::Function(self.alloc(it)), span, Some(self.at.scope), false);
        self.all.functions[function].is_method = true;
        self.receiver_of(self.all.functions[function].scope).home = Some(home);
        function
    }

    pub fn function_body(&mut self, function: FunctionId) {
        let Function { code, scope, .. } = self.all.functions[function];
        let Some(params) = code.params() else { return };
        self.in_body(scope, |this| {
            let is_simple = has_simple_parameters(params);
            let kind = if is_simple { VarKind::Parameter } else { VarKind::Let };
            for param in &params.items {
                param.initializer.as_ref().inspect(|init| this.visit_expression(init));
                this.bind_pattern(&param.pattern, kind, param.type_annotation.as_ref().map(|it| &it.type_annotation));
            }
            params.rest.as_ref().inspect(|rest| this.bind_pattern(&rest.rest.argument, kind, None));
            if !is_simple {
                this.at.scope = this.add_inner_scope();
                this.at.var_scope = this.at.scope;
                this.all.functions[function].body_scope = this.at.scope;
            }
            match code {
                Code::Function(it) => it.body.iter().for_each(|body| this.body(&body.statements)),
                Code::Arrow(it) => match it.get_function_body() {
                    Some(body) => this.body(&body.statements),
                    None => this.visit_expression(it.body.to_expression()),
                },
                _ => {}
            }
        });
        if let Code::Function(it) = code {
            self.implicit_names(function, it);
        }
    }

    /// Declares `arguments` and the function's own name, where nothing else has.
    fn implicit_names(&mut self, function: FunctionId, it: &ast::Function<'a>) {
        let scope = self.all.functions[function].scope;
        if self.receiver_of(scope).mentions_arguments {
            let var = self.all.declare(scope, "arguments", VarKind::Var);
            if self.all.vars[var].kind == VarKind::Var && self.all.vars[var].function.is_none() {
                self.all.vars[var].kind = VarKind::Internal;
                self.all.functions[function].arguments = Some(var);
            }
        }
        if let Some(id) = it.id.as_ref().filter(|id| it.is_expression() && self.all.declared(scope, &id.name).is_none())
        {
            self.all.functions[function].own_name = Some(self.all.declare(scope, id.name.as_str(), VarKind::OwnName));
        }
    }

    pub fn function_declaration(&mut self, it: &ast::Function<'a>, function: FunctionId) {
        let name = it.id.as_ref().map_or(DEFAULT_EXPORT, |id| id.name.as_str());
        let in_block = self.at.scope != self.at.var_scope;
        let var =
            self.all.declare(self.at.scope, name, if in_block { VarKind::BlockFunction } else { self.at.var_kind });
        self.all.vars[var].function = Some(function);
        self.all.functions[function].is_hoisted = true;
        self.all.functions[function].available = NEVER;
        if in_block && !self.all.scopes[self.at.scope].is_strict && !it.generator && !it.r#async {
            self.refer_to(var);
            self.block_functions.push((node(it), var, self.at));
        }
    }

    /// Annex B: such a function is a `var` as well, if declaring one would be no error.
    pub fn copy_block_functions(&mut self) {
        for (node, inner, at) in std::mem::take(&mut self.block_functions) {
            let all = &mut *self.all;
            let name = all.vars[inner].name;
            let function = all.scopes[at.scope].function;
            let mut around = all.chain(at.scope).skip(1).take_while(|&scope| all.scopes[scope].function == function);
            let clashes = around.any(|scope| {
                use VarKind::{BlockFunction, Const, Let, Parameter};
                all.declared(scope, name)
                    .is_some_and(|var| matches!(all.vars[var].kind, Let | Const | BlockFunction | Parameter))
            });
            drop(around);
            if !clashes {
                if all.declared(at.var_scope, name).is_some_and(|var| all.vars[var].kind == VarKind::OwnName) {
                    all.scopes[at.var_scope].names.remove(name);
                }
                let is_new = all.declared(at.var_scope, name).is_none();
                let outer = all.declare(at.var_scope, name, at.var_kind);
                all.copied_only.extend(is_new.then_some(outer));
                all.vars[outer].writes += 1;
                all.copied_functions.insert(node, (inner, outer));
            }
        }
    }
}
