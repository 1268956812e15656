//! `using` and `await using`: whatever follows the declaration runs inside a `finally` that disposes.

use super::Lower;
use aotc_ir::Value;
use aotc_ir::high::Type;
use oxc::ast::ast::{VariableDeclaration, VariableDeclarator};

impl<'a> Lower<'_, 'a> {
    /// Runs a declaration of any kind, and then the code in its scope. A loop gives the variable its `value`.
    pub(super) fn declare_for(
        &mut self,
        it: &'a VariableDeclaration<'a>,
        value: Option<Value>,
        code: &mut dyn FnMut(&mut Self),
    ) {
        match value {
            _ if it.kind.is_using() => return self.using(&it.declarations, it.kind.is_await(), value, code),
            Some(value) => self.bind_with_default(&it.declarations[0].id, None, value),
            None => self.variables(it),
        }
        code(self);
    }

    fn using(
        &mut self,
        declarators: &'a [VariableDeclarator<'a>],
        is_async: bool,
        value: Option<Value>,
        code: &mut dyn FnMut(&mut Self),
    ) {
        let Some((first, others)) = declarators.split_first() else { return code(self) };
        let resource = match (&first.init, first.id.get_identifier_name()) {
            (Some(init), Some(name)) => {
                let name = super::expression::Name::Known(self.out.intern(&name));
                self.named_expression(init, name)
            }
            _ => value.unwrap_or_else(|| self.undefined()),
        };
        let method = self.routine(if is_async { "asyncDisposerOf" } else { "disposerOf" }, &[resource]);
        self.bind_with_default(&first.id, None, resource);

        let (pending, none) = (self.b.temporary(), self.hole());
        self.b.write(pending, none);
        let note_error = |this: &mut Self, error| {
            this.b.write(pending, error);
            this.throw(error);
        };
        let dispose = |this: &mut Self| {
            let is_absent = this.is(method, Type::UNDEFINED);
            let call =
                |this: &mut Self| this.invoke(method, resource, super::call::Arguments::Values(Vec::new()), "dispose");
            let result = this.replace_when(method, is_absent, false, call);
            if is_async {
                this.await_value(result);
            }
        };
        let suppress = |this: &mut Self, error| {
            let earlier = this.b.read(pending);
            let error = this.routine("suppressError", &[error, earlier]);
            this.throw(error);
        };
        self.try_finally(
            |this| this.try_catch(|this| this.using(others, is_async, None, code), note_error),
            |this| this.try_catch(dispose, suppress),
        );
    }
}
