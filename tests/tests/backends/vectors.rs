//! Every vector operation, at every alignment, on bytes that lie at the edges of each comparison.

use crate::builder::{Builder, SCRATCH, Suite};
use aotc_ir::low::{BinaryOp, LoadKind, Op, StoreKind, Type, VectorOp};

const EDGES: [u8; 7] = [0, 1, 0x1f, 0x20, 0x7f, 0x80, 0xff];
const BYTES: usize = 128;
const TARGET: u32 = SCRATCH + 0x1000;

fn write_edges(b: &mut Builder) {
    for index in 0..BYTES + 32 {
        let (address, byte) = (b.i32(SCRATCH), b.i32(EDGES[(index * index / 5 + index / 9) % EDGES.len()].into()));
        b.store(StoreKind::I32Store8, address, index as u32, byte);
    }
}

pub fn suite() -> Suite {
    let mut suite = Suite::new();
    for op in VectorOp::ALL {
        suite.case(op.name(), |b| {
            write_edges(b);
            b.for_each(BYTES, |b, index| {
                let from = b.with_constant(BinaryOp::I32Add, index, SCRATCH.into());
                let firsts = if op.stores() {
                    vec![b.with_constant(BinaryOp::I32Add, index, TARGET.into())]
                } else if op == VectorOp::Same {
                    vec![b.i32(SCRATCH + 7), b.with_constant(BinaryOp::I32Xor, from, 1)]
                } else {
                    vec![b.i32(0), b.i32(0x1f1f_1f1f), b.i32(0x00ff_00ff), b.load(LoadKind::I32Load, from, 3)]
                };
                // A float is live across it, and a store comes before the result is used.
                let float = b.load(LoadKind::F64Load, from, 0);
                for first in firsts {
                    let result = b.op(Op::Vector(op), &[first, from], op.result());
                    let next = b.load(LoadKind::I32Load8U, from, 5);
                    b.store(StoreKind::I32Store8, from, 0, next);
                    let seen = if op.result() == Type::Void { b.load(LoadKind::I64Load, first, 4) } else { result };
                    b.observe(seen);
                }
                b.store(StoreKind::F64Store, index, TARGET + 0x800, float);
            });
        });
    }
    suite
}
