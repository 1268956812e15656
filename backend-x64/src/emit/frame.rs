//! The stack frame, and the blocks that need it.
//!
//! From the top: stack parameters, the return address, saved registers, spill slots, and the stack
//! arguments of calls. The frame is opened as late as possible and stays open until the function
//! returns, so a path that needs no slot and no saved register does without it.

use super::steps::Step;
use crate::abi::{CALLEE_SAVED, RSP};
use crate::assembler::Assembler;
use crate::machine::{Function, Inst};
use crate::x86::{Address, Alu};
use aotc_ir::low::Type;
use regalloc2::{Allocation, Block, Output, PReg, PRegSet, SpillSlot};

/// With more places than this to open the frame in, it is opened on entry, to save space.
const MOST_OPENINGS: usize = 3;

pub struct Frame {
    saved: Vec<PReg>,
    argument_bytes: i32,
    /// Arguments and spill slots.
    bytes: i32,
    is_open: Vec<bool>,
}

impl Frame {
    pub fn new(function: &Function, allocation: &Output, steps: &[Vec<Step>]) -> Frame {
        let mut used = PRegSet::empty();
        let mut is_open = vec![false; function.blocks.len()];
        for (block, needs_frame) in is_open.iter_mut().enumerate() {
            let mut note = |place: &Allocation| {
                let saved = place.as_reg().filter(|reg| CALLEE_SAVED.contains(reg));
                saved.into_iter().for_each(|reg| used.add(reg));
                saved.is_some() || place.is_stack()
            };
            for step in &steps[block] {
                match step {
                    Step::Move { from, to } => *needs_frame |= note(from) | note(to),
                    &Step::Inst(inst, _) => {
                        allocation.inst_allocs(inst).iter().for_each(|place| *needs_frame |= note(place));
                        let inst = &function.insts[inst.index()].inst;
                        *needs_frame |= matches!(inst, Inst::LoadParameter(_) | Inst::StoreArgument(_));
                    }
                }
            }
        }
        let mut pending: Vec<usize> = (0..is_open.len()).filter(|&block| is_open[block]).collect();
        while let Some(block) = pending.pop() {
            let succs = function.blocks[block].succs.iter().map(|next| next.index());
            pending.extend(succs.filter(|&next| !std::mem::replace(&mut is_open[next], true)));
        }

        let argument_bytes = function.argument_bytes as i32;
        let saved = CALLEE_SAVED.into_iter().filter(|&reg| used.contains(reg)).collect();
        let bytes = argument_bytes + 8 * allocation.num_spillslots as i32;
        let mut frame = Frame { saved, argument_bytes, bytes, is_open };
        let opens = |&block: &usize| frame.opens_at_start(function, block) || frame.opens_at_end(function, block);
        if (0..function.blocks.len()).filter(opens).count() > MOST_OPENINGS {
            frame.is_open.fill(true);
        }
        frame
    }

    pub fn opens_at_start(&self, function: &Function, block: usize) -> bool {
        self.is_open[block]
            && match function.blocks[block].preds[..] {
                [] => true,
                [only] => !self.is_open[only.index()],
                _ => false,
            }
    }

    /// No edge is critical, so a block that leads to a join has no other successor.
    pub fn opens_at_end(&self, function: &Function, block: usize) -> bool {
        let is_open_join = |next: &Block| self.is_open[next.index()] && function.blocks[next.index()].preds.len() > 1;
        !self.is_open[block] && function.blocks[block].succs.first().is_some_and(is_open_join)
    }

    pub fn open(&self, asm: &mut Assembler) {
        self.saved.iter().for_each(|&reg| asm.push(reg));
        adjust_stack(asm, Alu::Sub, self.bytes);
    }

    pub fn close(&self, asm: &mut Assembler, block: usize) {
        if self.is_open[block] {
            adjust_stack(asm, Alu::Add, self.bytes);
            self.saved.iter().rev().for_each(|&reg| asm.pop(reg));
        }
    }

    /// Whether that takes more bytes than a jump.
    pub fn is_long_to_close(&self, block: usize) -> bool {
        self.is_open[block] && self.saved.len() + 2 * usize::from(self.bytes > 0) > 3
    }

    pub fn slot(&self, slot: SpillSlot) -> Address<PReg> {
        Address::at(RSP, self.argument_bytes + 8 * slot.index() as i32)
    }

    pub fn parameter(&self, offset: u32) -> Address<PReg> {
        Address::at(RSP, self.bytes + 8 * self.saved.len() as i32 + 8 + offset as i32)
    }
}

pub fn adjust_stack(asm: &mut Assembler, op: Alu, bytes: i32) {
    if bytes != 0 {
        asm.alu_imm(op, Type::I64, RSP, bytes);
    }
}
