//! Proves what the constant variables of run-once code hold.
//!
//! Such a variable is the hole until its one assignment has run, and has that value for ever after.
//! So a read that is known not to see the hole may use what is proven about the assigned value.

use crate::context::Cx;
use aotc_ir::Value;
use aotc_ir::high::{Body, Constant, FuncId, Op, Slot, Type};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq)]
pub struct Assigned {
    pub ty: Type,
    pub constant: Option<Constant>,
    pub code: Option<FuncId>,
}

#[derive(Default)]
pub struct ConstantSlots(FxHashMap<Slot, Assigned>);

impl ConstantSlots {
    pub fn new(cx: &Cx) -> ConstantSlots {
        let mut found = FxHashMap::<Slot, Assigned>::default();
        for (id, _) in cx.program.funcs.iter().filter(|(_, func)| func.runs_once) {
            let body = &cx.simplified(id).body;
            for store in body.blocks.values().flat_map(|block| &block.insts).map(|&inst| &body[inst]) {
                let Op::StoreSlot(slot) = store.op else { continue };
                let is_static = matches!(body[store.args[0]].op, Op::Const(_));
                if is_static && cx.program.scopes[slot.scope].slots[slot.index as usize].is_constant {
                    let value = &body[store.args[1]];
                    let assigned = Assigned {
                        ty: value.ty,
                        constant: if let Op::Const(constant) = value.op { Some(constant) } else { None },
                        code: if let Op::NewClosure(code) = value.op { Some(code) } else { None },
                    };
                    // Only one of several assignments runs, but which is not known.
                    let unknown = Assigned { ty: Type::ANY, constant: None, code: None };
                    found.entry(slot).and_modify(|other| *other = unknown).or_insert(assigned);
                }
            }
        }
        ConstantSlots(found)
    }

    pub fn get(&self, slot: Slot) -> Option<Assigned> {
        self.0.get(&slot).copied()
    }

    pub fn is_assigned_once(&self, slot: Slot) -> bool {
        self.get(slot).is_some_and(|assigned| assigned.ty != Type::ANY)
    }

    /// For a variable whose one value has been made static.
    pub fn set_value(&mut self, slot: Slot, constant: Constant) {
        self.0.entry(slot).and_modify(|assigned| assigned.constant = Some(constant));
    }

    /// What a value holds, if it is a read of such a variable that cannot be the hole.
    pub fn read_by(&self, body: &Body, mut value: Value) -> Option<Assigned> {
        let is_assigned = !body[value].ty.may_be(Type::HOLE);
        while let Op::Assume(_) | Op::Initialized(_) | Op::CheckType(_) = body[value].op {
            value = body[value].args[0];
        }
        if let (Op::LoadSlot(slot), true) = (body[value].op, is_assigned) { self.get(slot) } else { None }
    }
}
