//! Making objects, copying them, and asking for their class.

use super::specialise::Specialiser;
use crate::passes::known;
use crate::predict::Place;
use crate::predict::guess::Thing;
use aotc_ir::Value;
use aotc_ir::high::{Constant, FuncKind, Key, LayoutId, Op, Shape, Type};
use aotc_layout::cell::kind;

impl Specialiser<'_> {
    pub fn create_this(&mut self) -> Option<Value> {
        let (callee, target) = (self.only_code(&self.guess_arg(0))?, self.only_code(&self.guess_arg(1))?);
        let funcs = &self.cx.program.funcs;
        if funcs[callee].kind == FuncKind::Function || funcs[target].kind == FuncKind::Function {
            return None;
        }
        self.guard(Op::CheckCode(callee), &[self.arg(0)]);
        if funcs[callee].kind == FuncKind::SelfConstructor {
            return Some(self.constant(Constant::Undefined));
        }
        let new_target = self.guard(Op::CheckCode(target), &[self.arg(1)]);
        let prototype = self.guard(Op::InstancePrototype, &[new_target]);
        let shape = Shape { kind: kind::ORDINARY, capacity: self.cx.capacity_for(target), layout: LayoutId::EMPTY };
        Some(self.emit(Op::NewObject(shape), &[prototype]))
    }

    /// For a class that is unlikely to have its own `Symbol.hasInstance`.
    pub fn instance_of(&mut self) -> Option<Value> {
        let (class, prediction, cx) = (self.guess_arg(1), self.sources.prediction, self.cx);
        let code = self.only_code(&class).filter(|&code| cx.program.funcs[code].kind != FuncKind::Function)?;
        let key = Key::Symbol(cx.builtin("symbolHasInstance"));
        let ancestors = |thing: &Thing| prediction.at(Place::Prototype(*thing))?.things.first().copied();
        let mut chain = std::iter::successors(class.things.first().copied(), ancestors).take(8);
        if chain.any(|thing| matches!(thing, Thing::Function(_)) && prediction.has_own(thing, key)) {
            return None;
        }
        let (usual, _) = cx.static_function(Constant::Cell(cx.builtin("functionHasInstance")))?;
        let class = self.guard(Op::CheckCode(code), &[self.arg(1)]);
        let prototype = self.guard(Op::InstancePrototype, &[class]);
        self.guard(Op::CheckMethod(key, usual), &[class]);
        let (join, result) = self.new_join();
        let is_object = self.emit(Op::IsType(Type::OBJECT), &[self.arg(0)]);
        let primitive = self.branch(is_object);
        let object = self.emit(Op::Assume(Type::OBJECT), &[self.arg(0)]);
        for (first, last) in [(kind::PROXY, kind::FUNCTION_PROXY), (kind::CONSTRUCTOR_PROXY, kind::CONSTRUCTOR_PROXY)] {
            let is_proxy = self.emit(Op::HasKind(first, last), &[object]);
            self.guard(Op::Guard(false), &[is_proxy]);
        }
        let first = self.emit(Op::PrototypeOf, &[object]);
        let inherits = self.guard(Op::InChain, &[first, prototype]);
        self.jump(join, inherits, primitive);
        let no = self.constant(Constant::Bool(false));
        self.jump(join, no, join);
        Some(result)
    }

    /// `{ ...source }`, where both shapes are likely known. All guards come before the first store.
    pub fn spread_object(&mut self) -> Option<Value> {
        let (frame, original) = self.copied_from[self.inst]?;
        let before = *self.sources.prediction.spreads.get(&(self.frames[frame].func, original))?;
        let &[from] = &self.shapes(&self.guess_arg(1))?[..] else { return None };
        let (mut shape, mut copies) = (before, Vec::new());
        for key in self.cx.program.layouts.keys(from.layout) {
            let read =
                Op::LoadField(key, known::slot(self.cx, &[from], key).filter(|_| matches!(key, Key::String(_)))?);
            let write = match known::slot(self.cx, &[shape], key) {
                Some(slot) => Op::StoreField(key, slot),
                None => {
                    let (slot, next) = known::addition(self.cx, shape, key)?;
                    shape = next;
                    Op::AddField(key, slot, next)
                }
            };
            copies.push((read, write));
        }
        let target = self.guard(Op::CheckShape(before), &[self.arg(0)]);
        let source = self.guard(Op::CheckShape(from), &[self.arg(1)]);
        let has_elements = self.emit(Op::HasElements, &[source]);
        self.guard(Op::Guard(false), &[has_elements]);
        for (read, write) in copies {
            let value = self.emit(read, &[source]);
            self.emit(write, &[target, value]);
        }
        Some(self.constant(Constant::Undefined))
    }
}
