//! Tells when a write cannot change what an earlier read gave, though their regions overlap.

use super::flow::{is_alias, root};
use super::known::is_private;
use crate::context::Cx;
use crate::passes::callees::instructions;
use crate::predict::literal;
use aotc_ir::Value;
use aotc_ir::high::{ArithOp, Body, Func, FuncKind, Key, Node, Op, Program, Shape, Type};
use rustc_hash::FxHashSet;

/// The private fields that only their object's constructor writes. No call can change one of an existing object,
/// since the constructor of a base class runs once, on an object that is new.
pub fn constant_fields(program: &Program) -> FxHashSet<Key> {
    let (mut defined, mut assigned) = (FxHashSet::default(), FxHashSet::default());
    for func in program.funcs.values() {
        let this = (func.is_class && func.kind == FuncKind::Constructor).then(|| func.params()[Func::THIS]);
        for (_, node) in instructions(&func.body) {
            match node.op {
                Op::DefineNamed(key @ Key::Symbol(_)) if !func.is_builtin => _ = defined.insert(key),
                Op::SetNamed(key, _) if Some(root(&func.body, node.args[0])) != this => _ = assigned.insert(key),
                _ => {}
            }
        }
    }
    defined.retain(|key| !assigned.contains(key));
    defined
}

/// A shape that the object has had.
fn past_shape(body: &Body, mut object: Value) -> Option<Shape> {
    loop {
        match body[object].op {
            Op::CheckShape(shape) | Op::NewObject(shape) => return Some(shape),
            op if is_alias(op) => object = body[object].args[0],
            _ => return None,
        }
    }
}

fn are_different_cells(body: &Body, a: Value, b: Value) -> bool {
    let is_new = |op| matches!(op, Op::NewObject(_) | Op::NewArray | Op::NewEnvironment(_));
    let (a, b) = (root(body, a), root(body, b));
    let is_older =
        |value: Value| matches!(body[value].op, Op::Const(_)) || body[aotc_ir::Block::ENTRY].params.contains(&value);
    match (is_new(body[a].op), is_new(body[b].op)) {
        (true, true) => a != b,
        (true, false) => is_older(b),
        (false, true) => is_older(a),
        (false, false) => matches!((body[a].op, body[b].op), (Op::Const(a), Op::Const(b)) if a != b),
    }
}

/// An object keeps its kind and its capacity. Its layout may change in any way during a call, even a past one.
fn are_different_objects(body: &Body, a: Value, b: Value) -> bool {
    let fixed = |object| past_shape(body, object).map(|shape| (shape.kind, shape.capacity));
    are_different_cells(body, a, b) || fixed(a).zip(fixed(b)).is_some_and(|(a, b)| a != b)
}

/// An integer as another one plus a constant.
pub fn with_offset(body: &Body, mut value: Value) -> (Value, i64) {
    let mut offset = 0i64;
    loop {
        let node = &body[value];
        let Some(&first) = node.args.first().filter(|&&first| body[first].ty.range().is_some()) else { break };
        let step = || literal(body, node.args[1]).filter(|n| n.abs() < 1e9 && node.ty.range().is_some());
        offset += match node.op {
            Op::Assume(_) | Op::CheckType(_) | Op::CheckBounds if node.ty.range().is_some() => 0,
            Op::Arith(ArithOp::Add) | Op::CheckedArith(ArithOp::Add) if let Some(n) = step() => n as i64,
            Op::Arith(ArithOp::Subtract) | Op::CheckedArith(ArithOp::Subtract) if let Some(n) = step() => -n as i64,
            _ => break,
        };
        value = first;
    }
    (value, offset)
}

fn are_different_indices(body: &Body, a: Value, b: Value) -> bool {
    let (types, (a, b)) = ((body[a].ty, body[b].ty), (with_offset(body, a), with_offset(body, b)));
    (types.0 | types.1).range().is_some() && (!types.0.may_be(types.1) || (a.0 == b.0 && a.1 != b.1))
}

/// Whether `write` leaves alone what a read with this opcode and these operands gives.
pub fn is_apart(cx: &Cx, body: &Body, read: Op, operands: &[Value], write: &Node) -> bool {
    match (read, write.op) {
        // One object has a key in one slot.
        (Op::LoadField(key, slot), Op::StoreField(stored, place)) => {
            (key, slot) != (stored, place) || are_different_objects(body, operands[0], write.args[0])
        }
        // The object that was read has the key already.
        (Op::LoadField(..), Op::AddField(..)) => true,
        (Op::LoadField(key, _) | Op::TryGet(key), op) if cx.constant_fields.contains(&key) && is_private(cx, key) => {
            match op {
                Op::StoreField(stored, _) | Op::TrySet(stored) | Op::SetNamed(stored, _) => stored != key,
                // A constructor may go on between two steps of a coroutine.
                op => op != Op::Suspend,
            }
        }
        (Op::LoadField(key, _), Op::TrySet(stored) | Op::TryDefine(stored)) => key != stored,
        (Op::LoadSlot(slot), Op::StoreSlot(stored)) => {
            slot != stored || are_different_cells(body, operands[0], write.args[0])
        }
        (Op::TryGetKeyed | Op::DenseElement, Op::TrySetKeyed) => {
            (body[operands[0]].ty | body[write.args[0]].ty) == Type::ARRAY
                && (are_different_indices(body, operands[1], write.args[1])
                    || are_different_cells(body, operands[0], write.args[0]))
        }
        (Op::LoadTyped(element), Op::StoreTyped(stored)) => {
            element == stored && operands[0] == write.args[0] && are_different_indices(body, operands[1], write.args[1])
        }
        _ => false,
    }
}
