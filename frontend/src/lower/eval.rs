//! Calls of `eval` and `Function` whose text is constant, and so has been compiled ahead.

use super::Lower;
use super::call::Arguments;
use crate::scope::{Code, EvalTarget, Function, Maker, Node, VarId};
use aotc_ir::Value;
use aotc_ir::high::{Func, Op, Property};
use oxc::ast::ast::Program;

impl<'a> Lower<'_, 'a> {
    /// Makes a call, unless its callee proves to be the built-in whose work has been done ahead.
    pub(super) fn unless_compiled_ahead(
        &mut self,
        site: Node,
        callee: Value,
        call: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let Some(compiled) = self.scopes.compiled_texts.get(&site) else { return call(self) };
        let maker = self.scopes.makers[&site];
        let builtin = match maker {
            Maker::Eval => self.original_global("eval"),
            Maker::Function { is_async: false, is_generator: false } => self.builtin("FunctionConstructor"),
            Maker::Function { is_async: false, is_generator: true } => self.builtin("GeneratorFunctionConstructor"),
            Maker::Function { is_async: true, is_generator: false } => self.builtin("AsyncFunctionConstructor"),
            Maker::Function { is_async: true, is_generator: true } => self.builtin("AsyncGeneratorFunctionConstructor"),
        };
        let is_real = self.strict_equal(callee, builtin);
        let run = |this: &mut Self| match *compiled {
            Ok(function) if maker == Maker::Eval => {
                let (closure, global) = (this.closure(function, None), this.builtin("globalObject"));
                this.invoke(closure, global, Arguments::Values(Vec::new()), "eval")
            }
            Ok(function) => this.closure(function, None),
            Err(ref message) => {
                this.throw_error("throwSyntaxError", message);
                this.undefined()
            }
        };
        self.select(is_real, run, call)
    }

    /// A `super(…)` may reach `Function` through other constructors, so its function is left where that will look.
    pub(super) fn offer_compiled_ahead(&mut self, site: Node, arguments: &Arguments) {
        let (Some(&Ok(function)), Arguments::Values(texts)) = (self.scopes.compiled_texts.get(&site), arguments) else {
            return;
        };
        let closure = self.closure(function, None);
        let expected = self.routine("offerFunction", &[closure]);
        for &text in texts {
            self.emit(Op::ArrayPush, &[expected, text]);
        }
    }

    /// What a property of the global object starts as.
    fn original_global(&mut self, name: &str) -> Value {
        let key = self.out.key(name);
        let global = self.builtin_cell("globalObject").and_then(|cell| self.out.object_mut(cell));
        match global.and_then(|global| global.properties.iter().find(|it| it.0 == key)) {
            Some(&(_, Property::Data { value, .. })) => self.constant(value),
            _ => self.hole(),
        }
    }

    pub(super) fn eval_body(&mut self, function: &Function, program: &'a Program<'a>) {
        let scopes = self.scopes;
        let is_indirect = matches!(function.code, Code::Eval { is_direct: false, .. });
        let this = scopes.receiver(function.scope).this.filter(|_| is_indirect);
        self.enter_scope(function.scope, this.map(|var| (var, self.parameter(Func::THIS))).as_slice());
        let vars = || scopes.scopes[function.scope].vars.iter().filter(|var| scopes.eval_targets.contains_key(var));
        let is_function = |var: &&VarId| scopes.vars[**var].function.is_some();
        for &var in vars().filter(|var| is_function(var) && matches!(scopes.eval_targets[var], EvalTarget::Global)) {
            let name = self.string(scopes.vars[var].name);
            self.routine("checkGlobalFunction", &[name]);
        }
        for &var in vars().filter(is_function).chain(vars().filter(|var| !is_function(var))) {
            let value = scopes.vars[var].function.map(|function| self.closure(function, None));
            match self.eval_object(var) {
                Some(object) => {
                    let args = [object, self.string(scopes.vars[var].name), value.unwrap_or_else(|| self.hole())];
                    self.routine("declareEvalVariable", &args);
                }
                None => value.into_iter().for_each(|value| self.write_eval_variable(var, value)),
            }
        }

        let result = self.b.temporary();
        self.completion = Some(result);
        let directive = program.directives.last().map(|it| self.out.string_literal(&it.expression));
        let first = directive.map(|text| self.constant(text));
        self.complete_with(first);
        self.statements(&program.body);
        let result = self.b.read(result);
        self.leave_function(result);
    }

    /// Notes the value of the statements so far, if they are the text of an `eval`.
    pub(super) fn complete_with(&mut self, value: Option<Value>) {
        if let Some(completion) = self.completion {
            let value = value.unwrap_or_else(|| self.undefined());
            self.b.write(completion, value);
        }
    }

    fn eval_object(&mut self, var: VarId) -> Option<Value> {
        match self.scopes.eval_targets[&var] {
            EvalTarget::Object(object) => Some(self.read_var(object, false)),
            EvalTarget::Global => Some(self.builtin("globalObject")),
            EvalTarget::Variable(_) | EvalTarget::Nowhere => None,
        }
    }

    pub(super) fn write_eval_variable(&mut self, var: VarId, value: Value) {
        if let Some(object) = self.eval_object(var) {
            let key = self.out.key(self.scopes.vars[var].name);
            self.emit(Op::SetNamed(key, false), &[object, value]);
        } else if let EvalTarget::Variable(target) = self.scopes.eval_targets[&var] {
            self.write_var(target, value);
        }
    }
}
