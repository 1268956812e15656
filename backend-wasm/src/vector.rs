//! The SIMD instructions for each vector operation. One `v128` local holds the second operand while the first,
//! which lies under it on the stack, becomes a vector too.

use aotc_ir::low::{Body, Op, VectorOp};
use wasm_encoder::{Instruction, MemArg, MemArgTarget};

const UNALIGNED: MemArg = MemArg { offset: 0, align: 0, target: MemArgTarget::Memory(0), ordering: None };

pub fn needs_local(body: &Body) -> bool {
    body.blocks.values().flat_map(|data| &data.insts).any(|&inst| matches!(body[inst].op, Op::Vector(_)))
}

pub fn instructions(op: VectorOp, local: u32) -> Vec<Instruction<'static>> {
    use Instruction::*;
    let mask =
        |first, compare| vec![V128Load(UNALIGNED), LocalSet(local), first, LocalGet(local), compare, I8x16Bitmask];
    match op {
        VectorOp::Equal8 => mask(I32x4Splat, I8x16Eq),
        VectorOp::Equal16 => mask(I32x4Splat, I16x8Eq),
        VectorOp::AtMost8 => mask(I32x4Splat, I8x16GeU),
        VectorOp::AtMost16 => mask(I32x4Splat, I16x8GeU),
        VectorOp::Same => mask(V128Load(UNALIGNED), I8x16Eq),
        VectorOp::Widen => vec![V128Load8x8U(UNALIGNED), V128Store(UNALIGNED)],
        VectorOp::Narrow => {
            let store = V128Store64Lane { memarg: UNALIGNED, lane: 0 };
            vec![V128Load(UNALIGNED), LocalTee(local), LocalGet(local), I8x16NarrowI16x8U, store]
        }
    }
}
