//! Function objects, and the code that starts and ends each function.

use super::Lower;
use crate::scope::{ClassInfo, Code, Function, FunctionId, Receiver, VarId, VarKind, has_simple_parameters};
use aotc_ir::high::{CellId, Constant, Func, FuncId, FuncKind, Op, Origin, Property, StaticObject, StrId, Type};
use aotc_ir::{Block, Terminator, Value};
use aotc_layout::cell::kind;
use aotc_layout::object::{MAX_CAPACITY, attributes};
use oxc::ast::ast::FormalParameters;

/// The built-in objects that a function inherits from and, for a generator, that its `prototype` does.
fn prototypes(function: &Function) -> (&'static str, Option<&'static str>) {
    match (function.is_async, function.is_generator) {
        (false, false) => ("FunctionPrototype", None),
        (true, false) => ("AsyncFunctionPrototype", None),
        (false, true) => ("GeneratorFunctionPrototype", Some("GeneratorPrototype")),
        (true, true) => ("AsyncGeneratorFunctionPrototype", Some("AsyncGeneratorPrototype")),
    }
}

impl<'l, 'a> Lower<'l, 'a> {
    pub(super) fn parameter(&self, index: usize) -> Value {
        self.b.body[Block::ENTRY].params[index]
    }

    /// The class that a function is the constructor of.
    fn class_of(&self, function: &Function) -> Option<&'l ClassInfo<'a>> {
        let receiver = self.scopes.receiver(function.scope);
        receiver.class.filter(|_| receiver.scope == function.scope).map(|class| &self.scopes.classes[&class])
    }

    /// Queues a function's code. It gets `name` unless it has one of its own.
    pub(super) fn func(&mut self, id: FunctionId, name: Option<StrId>, kind: Option<FuncKind>) -> FuncId {
        if let Some(&func) = self.made.funcs.get(&id) {
            return func;
        }
        let function = &self.scopes.functions[id];
        let scope = &self.scopes.scopes[function.scope];
        let (class, receiver) = (self.class_of(function), self.scopes.receiver(function.scope));
        let is_builtin = function.file < self.library.files;
        let is_plain = !(function.is_method || function.is_async || function.is_generator || is_builtin);
        let kind = kind.unwrap_or(match (class, function.code) {
            (Some(class), _) if class.syntax.heritage.is_some() => FuncKind::SelfConstructor,
            (Some(_), _) => FuncKind::Constructor,
            (_, Code::Function(_)) if is_plain => FuncKind::Constructor,
            _ => FuncKind::Function,
        });
        let own_name = match function.code {
            Code::Function(it) if it.is_declaration() => Some(it.name().map_or("default", |name| name.as_str())),
            Code::Function(it) => it.name().map(|name| name.as_str()),
            _ => None,
        };
        let name = name.filter(|_| own_name.is_none() && (!is_builtin || function.is_method));
        let mut func = Func::new(name.unwrap_or_else(|| self.out.intern(own_name.unwrap_or(""))), kind);
        let params = function.code.params().map_or(&[][..], |params| &params.items);
        let required = params.iter().take_while(|it| it.initializer.is_none() && !(is_builtin && it.optional));
        func.length = required.count().try_into().unwrap_or(u16::MAX);
        let hint = |offset| self.scopes.hints.get(&(function.file, offset)).copied();
        if params.iter().any(|param| hint(param.span.start).is_some()) {
            func.hints = params.iter().map(|param| hint(param.span.start).unwrap_or(Type::VALUE)).collect();
        }
        if is_builtin {
            func.result = self.library.result_of(function.code, kind);
        }
        if kind != FuncKind::Function {
            let properties = class.map_or_else(|| receiver.assigned_names().len(), |class| class.instance_properties);
            func.instance_properties = properties.min(MAX_CAPACITY.into()) as u8;
        }
        (func.is_class, func.is_builtin) = (class.is_some(), is_builtin);
        (func.is_strict, func.runs_once) = (scope.is_strict, scope.is_once);
        func.origin = Origin::new(function.file, function.span.start);
        // No program can get hold of a top level.
        func.source_bytes = if matches!(function.code, Code::TopLevel(_)) { 0 } else { function.span.size() };
        if let Code::Fields(_) = function.code {
            func.label = Some(self.out.intern("<instance_members_initializer>"));
        }
        let func = self.out.program.funcs.push(func);
        self.made.funcs.insert(id, func);
        self.out.queue.push((id, func));
        func
    }

    pub(super) fn static_function(&mut self, id: FunctionId) -> CellId {
        let (inherited, for_generators) = prototypes(&self.scopes.functions[id]);
        let (func, inherited) = (self.func(id, None, None), self.builtin_cell(inherited));
        let cell = self.out.add_function(func, inherited);
        if let Some(name) = for_generators {
            let prototype = self.builtin_cell(name);
            let object = self.out.add_object(StaticObject { kind: kind::ORDINARY, prototype, ..Default::default() });
            let key = self.out.key("prototype");
            self.out.define(
                cell,
                key,
                Property::Data { value: Constant::Cell(object), attributes: attributes::WRITABLE },
            );
        }
        cell
    }

    pub(super) fn closure(&mut self, id: FunctionId, name: Option<StrId>) -> Value {
        let (inherited, for_generators) = prototypes(&self.scopes.functions[id]);
        let (func, inherited) = (self.func(id, name, None), self.builtin(inherited));
        let closure = self.new_closure(id, func, inherited);
        if let Some(name) = for_generators {
            let prototype = self.builtin(name);
            self.routine("makeGeneratorFunction", &[closure, prototype]);
        }
        closure
    }

    pub(super) fn new_closure(&mut self, id: FunctionId, func: FuncId, prototype: Value) -> Value {
        let function = &self.scopes.functions[id];
        let environment = match self.scopes.enclosing_environment(function.scope) {
            Some(scope) if function.needs_environment => self.environment(scope),
            _ => self.undefined(),
        };
        self.emit(Op::NewClosure(func), &[environment, prototype])
    }

    pub(super) fn function_body(&mut self, id: FunctionId) {
        let function = &self.scopes.functions[id];
        (self.function, self.scope) = (Some(id), function.scope);
        if !function.is_async || function.is_generator {
            return self.statements_of(function);
        }
        let coroutine = self.routine("asyncFunctionCreate", &[]);
        self.coroutine = Some(coroutine);
        let handler = self.protect(|this| this.statements_of(function));
        let error = self.catch(handler);
        let promise = self.routine("asyncFunctionReject", &[coroutine, error]);
        self.b.end(Terminator::ret(Some(promise)));
    }

    fn statements_of(&mut self, function: &'l Function<'a>) {
        match function.code {
            Code::TopLevel(program) => {
                self.start_module(function);
                self.statements(&program.body);
            }
            Code::Eval { program, .. } => self.eval_body(function, program),
            Code::Fields(class) => self.initialize_fields(&self.scopes.classes[&class], self.parameter(Func::THIS)),
            Code::DefaultConstructor => {
                self.start_function(function);
                if self.class_of(function).is_some_and(|class| class.syntax.heritage.is_some()) {
                    let arguments = self.add_rest(0);
                    self.super_call(|_| super::call::Arguments::List(arguments));
                }
            }
            Code::Function(it) => {
                self.start_function(function);
                if function.is_generator {
                    self.start_generator();
                }
                it.body.iter().for_each(|body| self.statements(&body.statements));
            }
            Code::Arrow(it) => {
                self.start_function(function);
                match it.get_function_body() {
                    Some(body) => self.statements(&body.statements),
                    None => {
                        let value = self.expression(it.body.to_expression());
                        self.leave_function(value);
                    }
                }
            }
        }
        // `tsc` has checked that a built-in whose result cannot be `undefined` never gets here.
        if self.out.program.funcs[self.func].result.may_be(Type::UNDEFINED) {
            let undefined = self.undefined();
            self.leave_function(undefined);
        }
    }

    fn add_rest(&mut self, first: usize) -> Value {
        self.out.program.funcs[self.func].rest = Some(first as u32);
        self.b.body.add_param(Block::ENTRY, Type::ARRAY)
    }

    /// Binds `this` and the parameters, and enters the scope of the body.
    fn start_function(&mut self, function: &'l Function<'a>) {
        let scopes = self.scopes;
        let is_routine = self.out.program.funcs[self.func].kind == FuncKind::Routine;
        let params = function.code.params();
        let count = params.map_or(0, |params| params.items.len());
        let formals: Vec<_> = match is_routine {
            true => self.b.body[Block::ENTRY].params.clone(),
            false => (0..count).map(|_| self.b.body.add_param(Block::ENTRY, Type::VALUE)).collect(),
        };
        let class = self.class_of(function);
        if class.is_some() {
            let is_call = self.is(self.parameter(Func::NEW_TARGET), Type::UNDEFINED);
            let name = self.out.program.funcs[self.func].name;
            self.when(is_call, true, |this| {
                let name = this.constant(Constant::String(name));
                this.routine("throwClassCall", &[name]);
            });
        }

        let receiver = scopes.receiver(function.scope);
        let mut initial = Vec::new();
        if is_routine {
            if receiver.this.or(receiver.new_target).or(function.arguments).is_some() {
                self.error(function.span, "a routine has no `this`, `new.target` or `arguments`");
                return;
            }
        } else if receiver.scope == function.scope {
            initial = self.bind_receiver(receiver);
            initial.extend(function.own_name.map(|var| (var, self.parameter(Func::CALLEE))));
        }
        let simple = self.simple_parameters(function);
        initial.extend(simple.iter().flatten().copied().zip(formals.iter().copied()));
        self.enter_scope(function.scope, &initial);

        let has_rest = params.is_some_and(|params| params.rest.is_some());
        let rest = match function.arguments {
            Some(var) => {
                let all = self.add_rest(0);
                let rest = has_rest.then(|| self.copy_list(all, count));
                self.bind_arguments(var, all);
                rest
            }
            None => has_rest.then(|| self.add_rest(count)),
        };
        if let Some(class) = class.filter(|class| class.syntax.heritage.is_none()) {
            self.initialize_fields(class, self.parameter(Func::THIS));
        }
        if let (Some(params), None) = (params, simple) {
            self.bind_parameters(function, params, &formals, rest);
        }
    }

    /// The variables of the parameters, if they are all plain names.
    pub(super) fn simple_parameters(&self, function: &Function) -> Option<Vec<VarId>> {
        let params = function.code.params().filter(|params| has_simple_parameters(params))?;
        let names = params.items.iter().filter_map(|it| it.pattern.get_identifier_name());
        Some(names.filter_map(|name| self.scopes.declared(function.scope, &name)).collect())
    }

    fn bind_receiver(&mut self, receiver: &Receiver) -> Vec<(VarId, Value)> {
        let mut initial = Vec::new();
        if let Some(var) = receiver.this.filter(|&var| self.scopes.vars[var].kind != VarKind::LateThis) {
            let mut this = self.parameter(Func::THIS);
            if !self.is_strict() {
                let is_object = self.is(this, Type::OBJECT);
                this = self.replace_when(this, is_object, false, |lower| lower.routine("sloppyThis", &[this]));
            }
            initial.push((var, this));
        }
        initial.extend(receiver.new_target.map(|var| (var, self.parameter(Func::NEW_TARGET))));
        initial.extend(receiver.callee.map(|var| (var, self.parameter(Func::CALLEE))));
        initial
    }

    fn bind_parameters(
        &mut self,
        function: &Function,
        params: &'a FormalParameters<'a>,
        formals: &[Value],
        rest: Option<Value>,
    ) {
        for (param, &value) in params.items.iter().zip(formals) {
            self.bind_with_default(&param.pattern, param.initializer.as_deref(), value);
        }
        if let (Some(param), Some(rest)) = (&params.rest, rest) {
            self.bind_with_default(&param.rest.argument, None, rest);
        }
        let scopes = self.scopes;
        let mut initial = Vec::new();
        for &var in &scopes.scopes[function.body_scope].vars {
            let repeated = scopes.declared(function.scope, scopes.vars[var].name);
            if let Some(param) =
                repeated.filter(|&it| scopes.vars[var].kind == VarKind::Var && Some(it) != function.own_name)
            {
                initial.push((var, self.read_var(param, false)));
            }
        }
        self.enter_scope(function.body_scope, &initial);
    }

    /// Returns, once every `finally` has run.
    pub(super) fn leave_function(&mut self, mut value: Value) {
        let handler = self.handler.take();
        if let Some(function) = self.function.map(|id| &self.scopes.functions[id]) {
            if let Some(coroutine) = self.coroutine.filter(|_| !function.is_generator) {
                value = self.routine("asyncFunctionResolve", &[coroutine, value]);
            } else if self.class_of(function).is_some_and(|class| class.syntax.heritage.is_some()) {
                value = self.derived_result(function, value);
            }
        }
        self.b.end(Terminator::ret(Some(value)));
        self.handler = handler;
    }

    fn derived_result(&mut self, function: &Function, value: Value) -> Value {
        let this = self.scopes.receiver(function.scope).this;
        if self.b.body[value].op == Op::Const(Constant::Undefined) {
            return self.read_hidden(this);
        }
        let is_object = self.is(value, Type::OBJECT);
        self.replace_when(value, is_object, false, |lower| {
            let is_undefined = lower.is(value, Type::UNDEFINED);
            lower.when(is_undefined, false, |lower| {
                lower.throw_error("throwTypeError", "Derived constructors may only return object or undefined");
            });
            lower.read_hidden(this)
        })
    }
}
