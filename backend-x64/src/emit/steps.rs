//! The allocated code of each block, less the moves whose results nothing reads.
//!
//! The allocator reloads a spilled value on every edge into a block that uses it, and often again in the
//! block. Without those moves most edges to cold blocks are empty, and need no code at all.

use crate::machine::{CallKind, Function, Inst};
use regalloc2::{Allocation, Block, Edit, Function as _, InstOrEdit, OperandKind, Output, PRegSet};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Step {
    Move {
        from: Allocation,
        to: Allocation,
    },
    /// With the registers that are live across it, if it is a preserving call.
    Inst(regalloc2::Inst, PRegSet),
}

/// Walks a block backwards from what is live at its end, and gives what is live at its start.
fn walk(
    function: &Function,
    allocation: &Output,
    steps: &[InstOrEdit],
    mut live: PRegSet,
    mut keep: impl FnMut(Step),
) -> PRegSet {
    for step in steps.iter().rev() {
        match *step {
            InstOrEdit::Edit(&Edit::Move { from, to }) => {
                if to.as_reg().is_none_or(|reg| live.contains(reg)) {
                    to.as_reg().into_iter().for_each(|reg| live.remove(reg));
                    from.as_reg().into_iter().for_each(|reg| live.add(reg));
                    keep(Step::Move { from, to });
                }
            }
            InstOrEdit::Inst(inst) => {
                let (mut written, mut read) = (function.inst_clobbers(inst), PRegSet::empty());
                for (operand, place) in function.inst_operands(inst).iter().zip(allocation.inst_allocs(inst)) {
                    let set = if operand.kind() == OperandKind::Def { &mut written } else { &mut read };
                    place.as_reg().into_iter().for_each(|reg| set.add(reg));
                }
                live = live & written.invert();
                let preserves =
                    matches!(&function.insts[inst.index()].inst, Inst::Call(call) if call.kind == CallKind::Preserving);
                keep(Step::Inst(inst, if preserves { live } else { PRegSet::empty() }));
                live = live | read;
            }
        }
    }
    live
}

pub fn steps(function: &Function, allocation: &Output) -> Vec<Vec<Step>> {
    let count = function.blocks.len();
    let all: Vec<Vec<InstOrEdit>> =
        (0..count).map(|block| allocation.block_insts_and_edits(function, Block::new(block)).collect()).collect();
    let live_out = |live_in: &[PRegSet], block: usize| {
        function.blocks[block].succs.iter().fold(PRegSet::empty(), |live, next| live | live_in[next.index()])
    };
    let mut live_in = vec![PRegSet::empty(); count];
    let mut pending: Vec<usize> = (0..count).collect();
    let mut is_pending = vec![true; count];
    while let Some(block) = pending.pop() {
        is_pending[block] = false;
        let live = walk(function, allocation, &all[block], live_out(&live_in, block), |_| {});
        if std::mem::replace(&mut live_in[block], live) != live {
            let preds = function.blocks[block].preds.iter().map(|pred| pred.index());
            pending.extend(preds.filter(|&pred| !std::mem::replace(&mut is_pending[pred], true)));
        }
    }
    let needed = |block: usize| {
        let mut kept = Vec::with_capacity(all[block].len());
        walk(function, allocation, &all[block], live_out(&live_in, block), |step| kept.push(step));
        kept.reverse();
        kept
    };
    (0..count).map(needed).collect()
}
