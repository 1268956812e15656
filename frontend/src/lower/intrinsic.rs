//! What only the built-ins can say: calls of routines, of the kernel and of intrinsics, and hidden slots.

use super::Lower;
use super::call::Arguments;
use crate::library::{Item, SlotClass};
use crate::literal::text_of;
use crate::scope::node;
use aotc_ir::Value;
use aotc_ir::high::{Element, Func, FuncKind, LayoutId, MathOp, Op, Shape, Type, UnaryOp};
use aotc_layout::cell::kind;
use aotc_layout::vm::Fuse;
use oxc::ast::ast::{Argument, CallExpression, Expression, NewExpression};
use oxc::span::{GetSpan, Span};

/// The routines whose direct calls become operations.
const CONVERSIONS: [UnaryOp; 4] = [UnaryOp::ToNumber, UnaryOp::ToNumeric, UnaryOp::ToString, UnaryOp::ToPropertyKey];
const FUSES: [(&str, Fuse); 3] =
    [("ArrayHoles", Fuse::ArrayHoles), ("ArrayIteration", Fuse::ArrayIteration), ("ArraySpecies", Fuse::ArraySpecies)];
/// How a message names a callee that a built-in was given.
const CALLEE: &str = "callback";

impl<'l, 'a> Lower<'l, 'a> {
    /// The name, if the expression is one that the top level of the built-ins may declare.
    pub(super) fn library_name(&self, expression: &Expression<'a>) -> Option<&'a str> {
        let sees_library = self.is_builtin() || super::core_module::is_glue_file(self.modules, self.origin.file);
        let name = self.scopes.uses[&node(expression.get_identifier_reference().filter(|_| sees_library)?)];
        name.var.is_none().then_some(name.name)
    }

    pub(super) fn slot_class(&self, expression: &Expression<'a>) -> Option<&'l SlotClass> {
        match self.library.items.get(self.library_name(expression)?) {
            Some(Item::Class(class)) => Some(class),
            _ => None,
        }
    }

    fn values(&mut self, arguments: &'a [Argument<'a>]) -> Vec<Value> {
        let value = |argument: &'a Argument<'a>| match argument.as_expression() {
            Some(expression) => self.expression(expression),
            None => self.error(argument.span(), "a built-in cannot use spread"),
        };
        arguments.iter().map(value).collect()
    }

    pub(super) fn new_slots(&mut self, it: &'a NewExpression<'a>, class: &SlotClass) -> Value {
        let args = self.values(&it.arguments);
        if args.is_empty() || args.len() > class.slots + 1 {
            return self.error(it.span, format!("this takes a prototype and {} hidden slots", class.slots));
        }
        let shape = Shape { kind: class.kind, capacity: class.capacity, layout: LayoutId::root(class.slots) };
        self.call_padded(Op::NewObject(shape), &args, class.slots + 1)
    }

    pub(super) fn has_class(&mut self, value: Value, class: &SlotClass, span: Span) -> Value {
        let mut result = None;
        for run in class.kinds.chunk_by(|a, b| a + 1 == *b) {
            let test = |this: &mut Self| this.emit(Op::HasKind(run[0], run[run.len() - 1]), &[value]);
            result = Some(match result {
                Some(earlier) => {
                    let either = self.replace_when(earlier, earlier, false, test);
                    self.assume(either, Type::BOOL)
                }
                None => test(self),
            });
        }
        result.unwrap_or_else(|| self.error(span, "a class without a `@kind` cannot be tested for"))
    }

    pub(super) fn builtin_call(&mut self, it: &'a CallExpression<'a>) -> Value {
        let Some(name) = self.library_name(&it.callee) else {
            return self.error(it.callee.span(), "a built-in can call a value only by `$call`");
        };
        let (op, count) = match self.library.items.get(name) {
            Some(&Item::Routine { func, params }) => match CONVERSIONS.iter().find(|op| op.name() == name) {
                Some(&op) => (Op::Unary(op), 1),
                None => (Op::CallRoutine(func), params),
            },
            Some(&Item::Kernel(id)) => (Op::CallKernel(id), self.out.program.kernel[id].params.len()),
            Some(_) => return self.error(it.callee.span(), format!("`{name}` is no routine, so call it by `$call`")),
            None if name.starts_with('$') => {
                return self
                    .intrinsic(name, it)
                    .unwrap_or_else(|| self.error(it.span, format!("this is no proper use of `{name}`")));
            }
            None => return self.error(it.callee.span(), format!("the built-ins do not declare `{name}`")),
        };
        let args = self.values(&it.arguments);
        if args.len() > count {
            return self.error(it.span, format!("`{name}` takes only {count} arguments"));
        }
        self.at(it.span);
        self.call_padded(op, &args, count)
    }

    fn intrinsic(&mut self, name: &str, it: &'a CallExpression<'a>) -> Option<Value> {
        let text = |index: usize| text_of(it.arguments.get(index)?.as_expression()?);
        let kind = |index| self.library.kinds.get(text(index)?).copied();
        let element = || Element::ALL.iter().copied().find(|element| Some(element.name()) == text(0));
        let (all, after_name) = (&it.arguments[..], it.arguments.get(1..).unwrap_or_default());
        let (op, arguments) = match name {
            "$isHole" => (Op::IsType(Type::HOLE), all),
            "$isObject" => (Op::IsType(Type::OBJECT), all),
            "$isCallable" => (Op::IsType(Type::FUNCTION), all),
            "$isArray" => (Op::IsType(Type::ARRAY), all),
            "$isConstructor" => (Op::HasKind(kind::FIRST_CONSTRUCTOR, kind::CONSTRUCTOR_PROXY), all),
            "$isPlainArray" => (Op::IsPlainArray, all),
            "$hasKind" => (Op::HasKind(kind(1)?, kind(all.len() - 1)?), &all[..1]),
            "$kindOf" => (Op::KindOf, all),
            "$kind" => return Some(self.integer(kind(0)?.into())),
            "$isPristine" => (Op::IsPristine, all),
            "$isIntact" => (Op::IsIntact(FUSES.iter().find(|fuse| Some(fuse.0) == text(0))?.1), after_name),
            "$resume" => (Op::Resume, all),
            "$prototypeOf" => (Op::PrototypeOf, all),
            "$dense" => (Op::DenseElement, all),
            "$push" => (Op::ArrayPush, all),
            "$hasNoHoles" => (Op::HasNoHoles, all),
            "$extend" => (Op::ArrayExtend, all),
            "$charCodeAt" => (Op::CharCodeAt, all),
            "$load" => (Op::LoadTyped(element()?), after_name),
            "$store" => (Op::StoreTyped(element()?), after_name),
            "$math" => (Op::Math(*MathOp::ALL.iter().find(|op| Some(op.name()) == text(0))?), after_name),
            "$compact" => (Op::Compact, all),
            "$program" => (Op::CallRoutine(self.made.modules.start?), all),
            "$coreExport" => {
                return Some(self.lazy_export(text(0)?, text(1)?, all.get(2).and_then(Argument::as_expression)));
            }
            "$constructorClosure" => {
                let Argument::FunctionExpression(code) = all.first()? else { return None };
                let function = self.scopes.function_of[&node(&**code)];
                let func = self.func(function, None, Some(FuncKind::SelfConstructor));
                let prototype = self.builtin("FunctionPrototype");
                return Some(self.new_closure(function, func, prototype));
            }
            _ => return self.compound_intrinsic(name, it),
        };
        let args = self.values(arguments);
        self.at(it.span);
        let value = op.arity().contains(&args.len()).then(|| self.emit(op, &args))?;
        // A store has no value, but the body of an arrow function needs one.
        Some(if matches!(op, Op::ArrayPush | Op::ArrayExtend | Op::StoreTyped(_)) { self.undefined() } else { value })
    }

    fn compound_intrinsic(&mut self, name: &str, it: &'a CallExpression<'a>) -> Option<Value> {
        let has_frame = self.out.program.funcs[self.func].kind != FuncKind::Routine;
        let args = self.values(&it.arguments);
        self.at(it.span);
        Some(match (name, args.as_slice()) {
            ("$call", &[callee, this, ref rest @ ..]) => {
                self.invoke(callee, this, Arguments::Values(rest.to_vec()), CALLEE)
            }
            ("$apply", &[callee, this, list]) => self.invoke(callee, this, Arguments::List(list), CALLEE),
            ("$construct", &[callee, target, ref rest @ ..]) => {
                self.construct(callee, target, Arguments::Values(rest.to_vec()), CALLEE)
            }
            ("$constructWith", &[callee, target, list]) => {
                self.construct(callee, target, Arguments::List(list), CALLEE)
            }
            ("$callee", []) if has_frame => self.parameter(Func::CALLEE),
            ("$argumentCount", []) if has_frame => self.parameter(Func::ARGUMENT_COUNT),
            ("$create", &[prototype]) => self.empty_object(Some(prototype)),
            ("$likely", &[test]) => {
                let test = self.truthy(test);
                self.emit(Op::Likely, &[test])
            }
            _ => return None,
        })
    }
}
