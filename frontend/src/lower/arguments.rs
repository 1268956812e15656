//! The `arguments` object, which is made only when something needs more than the list of arguments.
//!
//! Until the object exists no code can have changed it, so its length and elements are the list's. That
//! fails if the function assigns a mapped parameter, and then the object is made at once.

use super::Lower;
use super::call::Arguments;
use crate::scope::{Storage, VarId, node};
use crate::ssa::Local;
use aotc_ir::Value;
use aotc_ir::high::{Constant, Func, Op, Type};
use oxc::ast::ast::{CallExpression, Expression, MemberExpression};
use oxc::span::GetSpan;

#[derive(Clone, Copy)]
pub struct Deferred {
    pub var: VarId,
    list: Value,
    /// The object, or the hole.
    object: Local,
}

impl<'a> Lower<'_, 'a> {
    pub(super) fn bind_arguments(&mut self, var: VarId, list: Value) {
        let (function, declared) = (self.function.map(|id| &self.scopes.functions[id]), &self.scopes.vars[var]);
        let is_unchanged = declared.is_constant() && function.is_some_and(|function| !function.assigns_arguments);
        if declared.storage == Storage::Local && is_unchanged {
            let (object, hole) = (self.b.temporary(), self.hole());
            self.b.write(object, hole);
            self.deferred_arguments = Some(Deferred { var, list, object });
        } else {
            let object = self.create_arguments(list);
            self.initialize(var, object);
        }
    }

    fn create_arguments(&mut self, list: Value) -> Value {
        let function = &self.scopes.functions[self.function.expect("only a function has `arguments`")];
        let callee = self.parameter(Func::CALLEE);
        match self.simple_parameters(function).filter(|_| !self.scopes.scopes[function.scope].is_strict) {
            Some(vars) if function.maps_arguments => {
                // Of parameters with one name, only the last is mapped.
                let slot = |(index, var): (usize, &VarId)| match self.scopes.vars[*var].storage {
                    Storage::Slot(slot) if !vars[index + 1..].contains(var) => Constant::number(slot.into()),
                    _ => Constant::number(-1.0),
                };
                let slots = vars.iter().enumerate().map(slot).collect();
                let (slots, environment) = (self.static_list(slots), self.environment(function.scope));
                self.routine("createMappedArguments", &[list, callee, environment, slots])
            }
            Some(_) => self.routine("createArguments", &[list, callee]),
            None => self.routine("createArguments", &[list]),
        }
    }

    /// Runs the first piece of code if there is no object yet, and else the second on the object.
    fn by_presence(
        &mut self,
        deferred: Deferred,
        absent: impl FnOnce(&mut Self) -> Value,
        present: impl FnOnce(&mut Self, Value) -> Value,
    ) -> Value {
        let object = self.b.read(deferred.object);
        let is_absent = self.is(object, Type::HOLE);
        self.select(is_absent, absent, |this| {
            let object = this.assume(object, Type::OBJECT);
            present(this, object)
        })
    }

    fn create_deferred(&mut self, deferred: Deferred) -> Value {
        let object = self.create_arguments(deferred.list);
        self.b.write(deferred.object, object);
        object
    }

    pub(super) fn arguments_object(&mut self, deferred: Deferred) -> Value {
        self.by_presence(deferred, |this| this.create_deferred(deferred), |_, object| object)
    }

    /// The object, or the list if there is none yet and the routine says that the list will do.
    fn list_or_object(&mut self, deferred: Deferred, routine: &'static str, args: &[Value]) -> Value {
        let absent = |this: &mut Self| {
            let will_do = this.routine(routine, args);
            this.replace_when(deferred.list, will_do, false, |this| this.create_deferred(deferred))
        };
        self.by_presence(deferred, absent, |_, object| object)
    }

    fn as_deferred(&self, expression: &Expression<'a>) -> Option<Deferred> {
        let (deferred, Expression::Identifier(it)) = (self.deferred_arguments?, expression) else { return None };
        let name = self.scopes.uses[&node(&**it)];
        (name.var == Some(deferred.var) && !name.is_dynamic).then_some(deferred)
    }

    /// `arguments.length` and `arguments[key]`.
    pub(super) fn read_from_arguments(&mut self, member: &'a MemberExpression<'a>) -> Option<Value> {
        let deferred = self.as_deferred(member.object()).filter(|_| !member.optional())?;
        match member {
            MemberExpression::StaticMemberExpression(it) if it.property.name == "length" => {
                self.at(it.property.span);
                let absent = |this: &mut Self| this.emit(Op::ArrayLength, &[deferred.list]);
                Some(self.by_presence(deferred, absent, |this, object| this.get(object, "length")))
            }
            MemberExpression::ComputedMemberExpression(it) => {
                let key = self.expression(&it.expression);
                self.at_operator("[", it.object.span(), it.expression.span());
                let absent = |this: &mut Self| {
                    let value = this.routine("listedArgument", &[deferred.list, key]);
                    let needs_object = this.is(value, Type::HOLE);
                    let value = this.replace_when(value, needs_object, true, |this| {
                        let object = this.create_deferred(deferred);
                        this.emit(Op::GetKeyed, &[object, key])
                    });
                    this.assume(value, Type::VALUE)
                };
                Some(self.by_presence(deferred, absent, |this, object| this.emit(Op::GetKeyed, &[object, key])))
            }
            _ => None,
        }
    }

    /// The operands of `f.apply(receiver, arguments)`, whose `method` has been read.
    pub(super) fn forward_arguments(&mut self, call: &'a CallExpression<'a>, method: Value) -> Option<Arguments> {
        let ([receiver, list], Some("apply")) = (call.arguments.as_slice(), call.callee_name()) else { return None };
        let (receiver, deferred) = (receiver.as_expression()?, self.as_deferred(list.as_expression()?)?);
        let receiver = self.expression(receiver);
        Some(Arguments::Values(vec![receiver, self.list_or_object(deferred, "isOriginalApply", &[method])]))
    }

    /// What follows `...` in a list.
    pub(super) fn spread_operand(&mut self, expression: &'a Expression<'a>) -> Value {
        match self.as_deferred(expression) {
            Some(deferred) => self.list_or_object(deferred, "spreadsListAsArguments", &[]),
            None => self.expression(expression),
        }
    }
}
