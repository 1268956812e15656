//! How a generic body hands a loop back to the fast one. See `speculate::reentry`.
//!
//! It puts the live values at the start of its frame and returns a marker. A trampoline around the fast
//! body then calls that again, so the stack stays flat however often the two take turns.

use super::emit::Emitter;
use super::held::Rep;
use super::refs::{Body, Ref, Symbols};
use super::{Lowered, Lowering};
use crate::Stress;
use crate::context::Cx;
use crate::resume::Point;
use aotc_ir::high::{FuncId, FuncKind};
use aotc_ir::low::BinaryOp as B;
use aotc_ir::low::Type::{I32, I64};
use aotc_ir::{Block, Edge, Terminator, Value};
use aotc_layout::frame::RESUME;
use aotc_layout::value::Tag;
use aotc_layout::vm;

const REENTER: u64 = Tag::Exception.with(1);

pub fn trampoline(cx: &Cx, symbols: &Symbols, id: FuncId) -> Lowered {
    let (func, mut out) = (&cx.program.funcs[id], Emitter::new(symbols));
    let types = match func.kind {
        FuncKind::Routine => {
            [I32].into_iter().chain(func.params().iter().map(|&p| Rep::of(func.body[p].ty).machine_type())).collect()
        }
        _ => vec![I32, I32, I32, I64, I64, I64, I64],
    };
    let mut passed: Vec<Value> = types.into_iter().map(|ty| out.param(ty)).collect();
    let (again, done) = (out.new_join(I32), out.new_block());
    let first_count = if func.kind == FuncKind::Routine { out.i32(0) } else { passed[2] };
    let count = out.join(again, first_count);
    if func.kind != FuncKind::Routine {
        passed[2] = count;
    }
    let result = out.call(Body::Looping(id), &passed);
    // The other operands may be stale by then, and this keeps the collector from seeing them.
    let (reenters, no_poll) = (out.with(B::I64Eq, result, REENTER), out.i32(RESUME));
    out.end(Terminator::branch(reenters, Edge::new(again, &[no_poll]), done), done);
    out.ret(result, done);
    out.finish(format!("{}.entry", cx.function_name(id)), I64, Default::default(), 0)
}

impl Lowering<'_> {
    /// At the start of a block. Each trip in the generic body pays off some of the exits.
    pub(super) fn offer_reentry(&mut self, block: Block) {
        let Some(index) = self.job.loops.iter().position(|&header| header == block) else { return };
        let (here, path, out) = (self.out.new_block(), self.path.clone(), &mut self.out);
        if self.cx.options.stress != Some(Stress::Exits) {
            let address = out.late(Ref::ExitBalance(self.job.id), I32);
            let balance = out.load64(address, 0);
            let balance = out.with(B::I64Sub, balance, 1u64);
            out.store(address, 0, balance);
            let keeps_exiting = out.with(B::I64GtS, balance, aotc_layout::exit::BALANCE_LIMIT as u64);
            out.leave_if(keeps_exiting, here);
        } else {
            // Both bodies get their share of trips.
            let stays = out.kernel("side_exit_stress", &[]);
            out.leave_if(stays, here);
        }
        let live = self.homes.entering[&Point::before(block, 0)].clone();
        let handed: std::collections::BTreeSet<Value> = live.iter().chain(&self.high[block].params).copied().collect();
        let held: Vec<_> = handed.into_iter().map(|value| self.get(value)).collect();
        for (slot, held) in held.into_iter().enumerate() {
            let boxed = self.out.boxed(held);
            self.out.store(self.fp, 8 * slot as u32, boxed);
        }
        let (number, marker) = (self.out.i32(index as u32 + 1), self.out.i64(REENTER));
        self.out.store_fixed(vm::REENTRY, number);
        self.out.ret(marker, here);
        self.path = path;
    }
}
