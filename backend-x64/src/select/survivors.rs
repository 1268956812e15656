//! Finds the values that must survive an ordinary call.
//!
//! Such a value belongs in a callee-saved register for its whole life. Were it ever tied to an
//! argument or result register, the allocator would cut its life into pieces and copy between
//! them. So it is copied once where it arrives, and again wherever it is passed.

use super::Selector;
use crate::machine::Inst;
use aotc_ir::low::{Op, UnaryOp};
use aotc_ir::{Block, Liveness, Value};
use regalloc2::{Operand, VReg};

/// The search for the calling region gives up after this many walks over the function.
const MOST_WALKS: usize = 3;

impl Selector<'_> {
    /// The value whose register `value` is likely to share.
    fn register_owner(&self, value: Value) -> Value {
        let node = &self.body[value];
        if matches!(node.op, Op::Unary(UnaryOp::I32WrapI64 | UnaryOp::I64ExtendI32U)) { node.args[0] } else { value }
    }

    pub(super) fn survives_call(&self, value: Value) -> bool {
        self.values[value].survives_call
    }

    pub(super) fn find_survivors(&mut self) {
        let body = self.body;
        let hot = self.order.places.iter().filter(|place| !place.cold && place.edge.is_none());
        let calling: Vec<Block> = hot
            .map(|place| place.block)
            .filter(|&block| {
                let tail_call = self.tail_call(&body[block]);
                body[block].insts.iter().any(|&inst| body[inst].op.is_call() && Some(inst) != tail_call)
            })
            .collect();
        let Some(top) = calling.iter().copied().reduce(|a, b| self.cfg.common_dominator(a, b)) else { return };
        self.calling_region = self.closed_region_around(top);

        let liveness = Liveness::new(body, self.cfg, |value| self.constant(value).is_none());
        for block in calling {
            let mut live = liveness.live_out(body, block);
            live.extend(body[block].term.uses());
            for &inst in body[block].insts.iter().rev() {
                live.remove(&inst);
                if body[inst].op.is_call() {
                    for value in std::mem::take(&mut live) {
                        let owner = self.register_owner(value);
                        self.values[value].survives_call = true;
                        self.values[owner].survives_call = true;
                    }
                }
                live.extend(&body[inst].args);
            }
        }
    }

    /// A dominator of `top` that runs at most once, and from which no path leaves the blocks that it dominates.
    fn closed_region_around(&self, mut top: Block) -> Block {
        for _ in 0..MOST_WALKS {
            let before = top;
            for &block in &self.cfg.order {
                for next in self.body[block].term.successors() {
                    let above = self.cfg.idom(next).expect("no edge leads to the entry");
                    if self.cfg.dominates(top, block) && !self.cfg.dominates(top, above) {
                        top = self.cfg.common_dominator(top, above);
                    }
                }
            }
            if top == before {
                return top;
            }
        }
        Block::ENTRY
    }

    /// Whether `value` is a parameter that is copied on entering the calling region. Paths that
    /// stay outside then touch no callee-saved register, and need no frame.
    pub(super) fn is_copied_parameter(&self, value: Value) -> bool {
        self.survives_call(value) && self.body[value].op == Op::Param && self.values[value].block == Block::ENTRY
    }

    /// The register in which a parameter arrives.
    pub(super) fn arrival(&mut self, param: Value) -> VReg {
        let reg =
            self.arrivals.get(&param).copied().unwrap_or_else(|| self.fresh(super::class_of(self.type_of(param))));
        self.arrivals.insert(param, reg);
        reg
    }

    pub(super) fn copy_parameters(&mut self) {
        for &param in &self.body[Block::ENTRY].params {
            if let Some(copy) = self.values[param].vreg.filter(|_| self.is_copied_parameter(param)) {
                let arrival = self.arrival(param);
                self.copy(copy, arrival);
            }
        }
    }

    pub(super) fn copy(&mut self, to: VReg, from: VReg) {
        self.emit(Inst::Copy, &[Operand::reg_def(to), Operand::any_use(from)]);
    }
}
