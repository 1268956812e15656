//! Compares a whole `i64` in place of its high half, which saves a copy and a shift in most tests of a tag.
//!
//! ```text
//! v1 = i32.wrap_i64 (i64.shr_u v0, 32)
//! v2 = i32.lt_u v1, 7                      =>   v2 = i64.lt_u v0, 7 << 32
//! ```
//!
//! An unsigned ordering of the halves is that of the wholes. Equality is one only at the very top.
//!
//! Left alone: a half that has any other use, since it is then at hand anyway.

use super::finish::Uses;
use aotc_ir::Value;
use aotc_ir::low::{BinaryOp, Body, Op, Type, UnaryOp};

struct Widening {
    half: Value,
    whole: Value,
    op: BinaryOp,
    bound: u64,
}

/// Returns whether it changed anything.
pub fn run(body: &mut Body, uses: &Uses) -> bool {
    let (mut found, mut widened) = (Vec::new(), Uses::new());
    for (block, data) in &body.blocks {
        for (inst, widening) in data.insts.iter().filter_map(|&inst| Some((inst, widening(body, inst)?))) {
            widened[widening.half] += 1;
            found.push((block, inst, widening));
        }
    }
    found.retain(|(.., widening)| widened[widening.half] == uses[widening.half]);
    for in_block in found.chunk_by(|a, b| a.0 == b.0) {
        let bounds = in_block.iter().map(|&(_, inst, Widening { whole, op, bound, .. })| {
            let bound = body.add_node(Op::Const(bound), &[], Type::I64, ());
            (body[inst].op, body[inst].args) = (Op::Binary(op), [whole, bound][..].into());
            bound
        });
        let bounds: Vec<Value> = bounds.collect();
        body[in_block[0].0].insts.splice(..0, bounds);
    }
    !found.is_empty()
}

fn widening(body: &Body, inst: Value) -> Option<Widening> {
    use BinaryOp::*;
    let (Op::Binary(op), &[half, constant]) = (body[inst].op, &body[inst].args[..]) else { return None };
    let (Op::Unary(UnaryOp::I32WrapI64), Op::Const(limit)) = (body[half].op, body[constant].op) else { return None };
    let shifted = &body[body[half].args[0]];
    if shifted.op != Op::Binary(I64ShrU) || body[shifted.args[1]].op != Op::Const(32) {
        return None;
    }
    let (op, limit) = match (op, limit == u32::MAX.into()) {
        (I32LtU, _) | (I32Ne, true) => (I64LtU, limit),
        (I32GeU, _) | (I32Eq, true) => (I64GeU, limit),
        (I32LeU, false) => (I64LtU, limit + 1),
        (I32GtU, false) => (I64GeU, limit + 1),
        _ => return None,
    };
    Some(Widening { half, whole: shifted.args[0], op, bound: limit << 32 })
}
