//! Walks a syntax tree in the order in which it runs, noting scopes, declarations and references.

use super::eval::{Placed, SloppyEval};
use super::{
    Access, COMMONJS_NAMES, Code, DEFAULT_EXPORT, Function, FunctionId, Maker, NEVER, Node, Private, Receiver,
    ReceiverId, Reference, Scope, ScopeId, Scopes, Time, Use, VarId, VarKind, has_simple_parameters, node,
};
use crate::SourceType;
use crate::literal::text_of;
use crate::output::Output;
use cranelift_entity::EntityRef;
use oxc::allocator::Allocator;
use oxc::ast::ast::{self, BindingPattern, Expression, Statement};
use oxc::ast_visit::Visit;
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RequestKind {
    Require,
    /// A `require` inside `try`, which may be meant to fail.
    OptionalRequire,
    Import,
}

/// A call of `require` or `import` with constant text.
pub struct Request<'a> {
    pub kind: RequestKind,
    pub node: Node,
    pub specifier: &'a str,
    pub span: Span,
    pub scope: ScopeId,
    pub in_loop: bool,
}

/// What changes on entering a function or an initialiser.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub scope: ScopeId,
    pub var_scope: ScopeId,
    pub var_kind: VarKind,
    loops: u32,
}

pub(super) struct Collector<'s, 'a> {
    pub all: &'s mut Scopes<'a>,
    pub out: &'s mut Output,
    /// For parsing the text of `eval`, which the built-ins do not use.
    pub allocator: Option<&'a Allocator>,
    /// The scope of the script, if the program is one.
    pub globals: Option<ScopeId>,
    pub evals: Vec<SloppyEval>,
    /// The variables that start as `eval` or the like.
    pub aliases: FxHashMap<&'a str, Maker>,
    /// The string literals that look like relative paths.
    pub paths: Vec<&'a str>,
    pub has_computed_import: bool,
    /// The class being visited seems to inherit from `Function`.
    pub extends_function: bool,
    pub file: u32,
    pub at: Context,
    pub privates: Vec<FxHashMap<&'a str, Private>>,
    time: Time,
    pub tries: u32,
    requests: Vec<Request<'a>>,
    /// Functions in blocks of sloppy code, with where a `var` of that name would go.
    block_functions: Vec<(Node, VarId, Context)>,
}

impl<'a> Scopes<'a> {
    pub fn add_builtin(&mut self, out: &mut Output, file: u32, code: Code<'a>, span: Span) -> FunctionId {
        let mut collector = Collector::new(self, out, file);
        let function = collector.add_function(code, span, None, true);
        collector.function_body(function);
        function
    }

    /// Adds what `Function` makes of a text. It sees only the scope of a script, and not even its own name.
    pub fn add_generated(
        &mut self,
        allocator: &'a Allocator,
        out: &mut Output,
        file: u32,
        it: &'a ast::Function<'a>,
        globals: Option<ScopeId>,
    ) -> FunctionId {
        let mut collector = Collector::new(self, out, file);
        (collector.allocator, collector.globals) = (Some(allocator), globals);
        let function = collector.add_function(Code::Function(it), it.span, globals, false);
        let scope = collector.all.functions[function].scope;
        collector.all.scopes[scope].is_strict = it.has_use_strict_directive();
        collector.function_body(function);
        collector.copy_block_functions();
        collector.place_eval_variables();
        if self.functions[function].own_name.is_some() {
            self.scopes[scope].names.remove("anonymous");
        }
        function
    }

    /// Also gives the paths that a computed `import()` in it might name.
    pub fn add_top_level(
        &mut self,
        allocator: &'a Allocator,
        out: &mut Output,
        file: u32,
        program: &'a ast::Program<'a>,
        source_type: SourceType,
    ) -> (FunctionId, Vec<Request<'a>>, Vec<&'a str>) {
        let mut collector = Collector::new(self, out, file);
        let is_strict = source_type == SourceType::Module || program.has_use_strict_directive();
        let function = collector.add_function(Code::TopLevel(program), program.span, None, is_strict);
        collector.all.functions[function].is_immediate = true;
        let scope = collector.all.functions[function].scope;
        let var_kind = if source_type == SourceType::Script { VarKind::Global } else { VarKind::Var };
        (collector.allocator, collector.globals) =
            (Some(allocator), (source_type == SourceType::Script).then_some(scope));
        collector.at = Context { scope, var_scope: scope, var_kind, loops: 0 };
        if source_type == SourceType::CommonJs {
            for name in COMMONJS_NAMES {
                collector.all.declare(scope, name, VarKind::Parameter);
            }
        }
        collector.body(&program.body);
        collector.copy_block_functions();
        collector.place_eval_variables();

        let paths = if collector.has_computed_import { collector.paths } else { Vec::new() };
        let mut requests = collector.requests;
        let require = self.declared(scope, "require").filter(|&var| self.vars[var].kind == VarKind::Parameter);
        requests.retain(|request| {
            request.kind == RequestKind::Import || require.is_some() && self.lookup(request.scope, "require") == require
        });
        (function, requests, paths)
    }
}

impl<'s, 'a> Collector<'s, 'a> {
    fn new(all: &'s mut Scopes<'a>, out: &'s mut Output, file: u32) -> Self {
        let scope = ScopeId::new(0);
        let at = Context { scope, var_scope: scope, var_kind: VarKind::Var, loops: 0 };
        let (allocator, globals, evals, privates, requests, block_functions) = Default::default();
        Collector {
            all,
            out,
            allocator,
            globals,
            evals,
            aliases: FxHashMap::default(),
            paths: Vec::new(),
            has_computed_import: false,
            extends_function: false,
            file,
            at,
            privates,
            time: 0,
            tries: 0,
            requests,
            block_functions,
        }
    }

    pub fn tick(&mut self) -> Time {
        self.time += 1;
        self.time
    }

    /// Without a receiver, it gets one of its own.
    pub fn add_scope(
        &mut self,
        parent: Option<ScopeId>,
        function: FunctionId,
        receiver: Option<ReceiverId>,
        is_strict: bool,
    ) -> ScopeId {
        let receiver = receiver.unwrap_or_else(|| {
            self.all.receivers.push(Receiver {
                scope: self.all.scopes.next_key(),
                this: None,
                new_target: None,
                callee: None,
                home: None,
                class: None,
                mentions_arguments: false,
                shares_arguments: false,
                calls_super_from_arrow: false,
                assigned: Vec::new(),
            })
        });
        self.all.scopes.push(Scope {
            parent,
            function,
            receiver,
            names: FxHashMap::default(),
            vars: Vec::new(),
            slots: Vec::new(),
            object: None,
            is_strict,
            in_loop: self.at.loops > 0,
            is_once: false,
            has_link: false,
            is_captured_early: false,
        })
    }

    fn add_inner_scope(&mut self) -> ScopeId {
        let &Scope { function, receiver, is_strict, .. } = &self.all.scopes[self.at.scope];
        self.add_scope(Some(self.at.scope), function, Some(receiver), is_strict)
    }

    pub fn in_block(&mut self, node: Node, visit: impl FnOnce(&mut Self)) {
        let outer = self.at.scope;
        self.at.scope = self.add_inner_scope();
        self.all.scope_of.insert(node, self.at.scope);
        visit(self);
        self.at.scope = outer;
    }

    /// Visits code that has `var`s of its own.
    pub fn in_body(&mut self, scope: ScopeId, visit: impl FnOnce(&mut Self)) {
        let outer = self.at;
        self.at = Context { scope, var_scope: scope, var_kind: VarKind::Var, loops: 0 };
        visit(self);
        self.at = outer;
    }

    pub fn in_loop(&mut self, visit: impl FnOnce(&mut Self)) {
        self.at.loops += 1;
        visit(self);
        self.at.loops -= 1;
    }

    pub fn receiver_of(&mut self, scope: ScopeId) -> &mut Receiver {
        &mut self.all.receivers[self.all.scopes[scope].receiver]
    }

    fn refer(&mut self, node: Option<Node>, name: &'a str, span: Span, var: Option<VarId>, access: Access) {
        let meaning = Use { name, span, var, may_be_early: false, initializes: false, is_dynamic: false };
        let time = self.tick();
        self.all.references.push(Reference { node, scope: self.at.scope, time, access, meaning });
    }

    pub fn refer_to(&mut self, var: VarId) {
        self.refer_as(var, Access::Read);
    }

    pub fn refer_as(&mut self, var: VarId, access: Access) {
        self.refer(None, "", Span::default(), Some(var), access);
    }

    pub fn identifier(&mut self, it: &ast::IdentifierReference<'a>, access: Access) {
        if it.name == "arguments" {
            self.check_place(Placed::Arguments, it.span);
            let receiver = self.receiver_of(self.at.scope);
            receiver.mentions_arguments = true;
            receiver.shares_arguments = true;
        }
        self.refer(Some(node(it)), it.name.as_str(), it.span, None, access);
    }

    pub fn refer_to_receiver(&mut self, name: &'a str, field: fn(&mut Receiver) -> &mut Option<VarId>) {
        let receiver = self.receiver_of(self.at.scope);
        let (scope, known) = (receiver.scope, *field(receiver));
        let var = known.unwrap_or_else(|| self.all.add_var(scope, name, VarKind::Parameter));
        *field(self.receiver_of(scope)) = Some(var);
        self.refer_to(var);
    }

    pub fn mark_ready(&mut self, var: VarId) {
        self.all.vars[var].ready.0 = self.tick();
    }

    pub fn bind(&mut self, node: Node, name: &'a str, span: Span, kind: VarKind) -> VarId {
        let var = self.all.declare(self.at.scope, name, kind);
        if self.all.vars[var].kind != kind {
            self.out.error(self.file, span, format!("SyntaxError: Identifier '{name}' has already been declared"));
        }
        self.refer(Some(node), name, span, Some(var), Access::Initialize);
        self.mark_ready(var);
        var
    }

    /// Visits the expressions of a pattern, and hands over each name when it gets its value.
    fn pattern(&mut self, it: &BindingPattern<'a>, bind: &mut dyn FnMut(&mut Self, &ast::BindingIdentifier<'a>)) {
        let rest = match it {
            BindingPattern::BindingIdentifier(it) => return bind(self, it),
            BindingPattern::AssignmentPattern(it) => {
                self.visit_expression(&it.right);
                return self.pattern(&it.left, bind);
            }
            BindingPattern::ObjectPattern(it) => {
                for property in &it.properties {
                    self.visit_property_key(&property.key);
                    self.pattern(&property.value, bind);
                }
                &it.rest
            }
            BindingPattern::ArrayPattern(it) => {
                it.elements.iter().flatten().for_each(|element| self.pattern(element, bind));
                &it.rest
            }
        };
        if let Some(rest) = rest {
            self.pattern(&rest.argument, bind);
        }
    }

    pub fn bind_pattern(&mut self, it: &BindingPattern<'a>, kind: VarKind, annotation: Option<&'a ast::TSType<'a>>) {
        let annotation = annotation.filter(|_| it.is_binding_identifier());
        self.pattern(it, &mut |this, id| {
            let var = this.bind(node(id), id.name.as_str(), id.span, kind);
            this.all.vars[var].annotation = annotation;
        });
    }

    /// `is_certain` says that it stands directly in the body of a function.
    pub fn declaration(&mut self, it: &ast::VariableDeclaration<'a>, is_certain: bool, is_loop_target: bool) {
        if it.kind.is_await() {
            self.note_await();
        }
        for declarator in &self.alloc(it).declarations {
            // Nothing can call a function between its creation and its binding.
            let (early, late) = match &declarator.init {
                Some(init) if init.is_function() && declarator.id.is_binding_identifier() => (None, Some(init)),
                init => (init.as_ref(), None),
            };
            early.inspect(|init| self.visit_expression(init));
            if let (Some(name), Some(init)) = (declarator.id.get_identifier_name(), early) {
                self.note_alias(name.as_str(), init);
            }
            if it.kind.is_var() {
                self.pattern(&declarator.id, &mut |this, id| {
                    let var = this.all.declare(this.at.var_scope, id.name.as_str(), this.at.var_kind);
                    if declarator.init.is_some() || is_loop_target {
                        this.refer(Some(node(id)), id.name.as_str(), id.span, None, Access::Declare);
                        if is_certain {
                            this.mark_ready(var);
                        }
                    }
                });
            } else {
                let kind = if it.kind == ast::VariableDeclarationKind::Let { VarKind::Let } else { VarKind::Const };
                self.bind_pattern(
                    &declarator.id,
                    kind,
                    declarator.type_annotation.as_ref().map(|it| &it.type_annotation),
                );
            }
            if let (Some(init), Some(name)) = (late, declarator.id.get_identifier_name()) {
                if let Some(var) = self.all.declared(self.at.scope, &name) {
                    self.all.vars[var].bound_function = Some(self.all.functions.next_key());
                }
                self.visit_expression(init);
            }
        }
    }

    pub fn body(&mut self, statements: &[Statement<'a>]) {
        for statement in statements {
            match statement {
                Statement::VariableDeclaration(it) => self.declaration(it, true, false),
                _ => self.visit_statement(statement),
            }
        }
    }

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
    fn copy_block_functions(&mut self) {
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

    pub fn for_each(
        &mut self,
        it: Node,
        left: &ast::ForStatementLeft<'a>,
        right: &Expression<'a>,
        body: &Statement<'a>,
    ) {
        // The subject sees the loop's variables, and they are never initialised there.
        self.in_block(node(left), |this| {
            if let ast::ForStatementLeft::VariableDeclaration(declaration) = left {
                let declarator = &declaration.declarations[0];
                if !declaration.kind.is_var() {
                    for id in declarator.id.get_binding_identifiers() {
                        this.all.declare(this.at.scope, id.name.as_str(), VarKind::Let);
                    }
                }
            }
            this.visit_expression(right);
        });
        self.in_loop(|this| {
            this.in_block(it, |this| {
                match left {
                    ast::ForStatementLeft::VariableDeclaration(it) => this.declaration(it, false, true),
                    _ => this.visit_assignment_target(left.to_assignment_target()),
                }
                this.visit_statement(body);
            });
        });
    }

    /// Awaiting at the top level makes a module asynchronous.
    pub fn note_await(&mut self) {
        self.all.functions[self.all.scopes[self.at.scope].function].is_async = true;
    }

    pub fn request(&mut self, kind: RequestKind, node: Node, argument: &Expression<'a>) {
        let (span, scope, in_loop) = (argument.span(), self.at.scope, self.at.loops > 0);
        self.requests.extend(text_of(argument).map(|specifier| Request {
            kind,
            node,
            specifier,
            span,
            scope,
            in_loop,
        }));
    }

    /// Reading a property of `arguments` cannot change a parameter.
    pub fn read_from(&mut self, object: &Expression<'a>) {
        match object {
            Expression::Identifier(it) if it.name == "arguments" => {
                self.check_place(Placed::Arguments, it.span);
                self.receiver_of(self.at.scope).mentions_arguments = true;
                self.refer(Some(node(&**it)), it.name.as_str(), it.span, None, Access::Read);
            }
            _ => self.visit_expression(object),
        }
    }

    /// Visits an expression whose base may be changed or passed on.
    pub fn visit_reference(&mut self, it: &Expression<'a>) {
        match it.without_parentheses().as_member_expression() {
            Some(member) => self.visit_member_expression(member),
            None => self.visit_expression(it),
        }
    }
}
