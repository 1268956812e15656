//! Calls, and the saving of registers around those that must preserve them.

use super::frame::adjust_stack;
use super::{Emitter, register};
use crate::abi::{self, RSP, SCRATCH, TABLE_INDEX};
use crate::assembler::Target;
use crate::machine::{Call, CallKind, Callee, Function, Inst};
use crate::x86::{self, Address, Alu, Rm};
use regalloc2::{Allocation, Block, Edit, Function as _, InstOrEdit, OperandKind, Output, PReg, PRegSet, RegClass};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

fn is_preserving_call(inst: &Inst) -> bool {
    matches!(inst, Inst::Call(call) if call.kind == CallKind::Preserving)
}

/// The registers live across each preserving call, by liveness over the allocated code.
pub fn registers_to_save(function: &Function, allocation: &Output) -> FxHashMap<usize, PRegSet> {
    let mut saved_at = FxHashMap::default();
    if !function.insts.iter().any(|inst| is_preserving_call(&inst.inst)) {
        return saved_at;
    }
    let count = function.blocks.len();
    let mut live_in = vec![PRegSet::empty(); count];
    let mut pending: Vec<usize> = (0..count).collect();
    let mut is_pending = vec![true; count];
    let mut steps = Vec::new();
    while let Some(block) = pending.pop() {
        is_pending[block] = false;
        let data = &function.blocks[block];
        let mut live = data.succs.iter().fold(PRegSet::empty(), |live, next| live | live_in[next.index()]);
        steps.extend(allocation.block_insts_and_edits(function, Block::new(block)));
        for step in steps.drain(..).rev() {
            match step {
                InstOrEdit::Edit(Edit::Move { from, to }) => {
                    to.as_reg().into_iter().for_each(|reg| live.remove(reg));
                    from.as_reg().into_iter().for_each(|reg| live.add(reg));
                }
                InstOrEdit::Inst(inst) => {
                    let registers = |kind| -> PRegSet {
                        let operands = function.inst_operands(inst).iter().zip(allocation.inst_allocs(inst));
                        operands
                            .filter(|(operand, _)| operand.kind() == kind)
                            .filter_map(|(_, at)| at.as_reg())
                            .collect()
                    };
                    live = live & (registers(OperandKind::Def) | function.inst_clobbers(inst)).invert();
                    if is_preserving_call(&function.insts[inst.index()].inst) {
                        saved_at.insert(inst.index(), live);
                    }
                    live = live | registers(OperandKind::Use);
                }
            }
        }
        if std::mem::replace(&mut live_in[block], live) != live {
            let preds = data.preds.iter().map(|pred| pred.index());
            pending.extend(preds.filter(|&pred| !std::mem::replace(&mut is_pending[pred], true)));
        }
    }
    saved_at
}

impl Emitter<'_> {
    pub(super) fn call(&mut self, call: &Call, inst: usize, operands: &[Allocation]) {
        if call.kind != CallKind::Preserving {
            self.place_arguments(&call.registers, operands, 0);
            return self.transfer(call);
        }
        let (integers, floats): (SmallVec<[PReg; 8]>, SmallVec<[PReg; 8]>) =
            (self.saved_at[&inst] & call.callee.clobbers()).into_iter().partition(|reg| reg.class() == RegClass::Int);
        let float_bytes = 8 * floats.len() as i32;
        let float_slots = || floats.iter().zip(0..).map(|(&reg, index)| (reg, Address::at(RSP, 8 * index)));
        integers.iter().for_each(|&reg| self.asm.push(reg));
        adjust_stack(&mut self.asm, Alu::Sub, float_bytes);
        float_slots().for_each(|(reg, slot)| self.asm.store(slot, reg));

        self.place_arguments(&call.registers, operands, float_bytes + 8 * integers.len() as i32);
        self.transfer(call);
        if let Some(result) = operands.get(call.registers.len()).map(register) {
            self.asm.load(result, abi::result_register(result.class()));
        }

        float_slots().for_each(|(reg, slot)| self.asm.load(reg, slot));
        adjust_stack(&mut self.asm, Alu::Add, float_bytes);
        integers.iter().rev().for_each(|&reg| self.asm.pop(reg));
    }

    /// Moves all `sources` to `registers` as if at once. The stack has grown by `pushed` bytes.
    fn place_arguments(&mut self, registers: &[PReg], sources: &[Allocation], pushed: i32) {
        let arguments = || registers.iter().copied().zip(sources);
        let mut moves: SmallVec<[(PReg, PReg); 8]> =
            arguments().filter_map(|(to, from)| Some((to, from.as_reg().filter(|&from| from != to)?))).collect();
        while let Some(&(blocked, _)) = moves.first() {
            if let Some(ready) = moves.iter().position(|&(to, _)| moves.iter().all(|&(_, from)| from != to)) {
                let (to, from) = moves.remove(ready);
                self.asm.load(to, from);
            } else {
                // Only cycles are left. This opens one, and all of it is done before the next.
                let scratch = abi::scratch(blocked.class());
                self.asm.load(scratch, blocked);
                moves.iter_mut().filter(|(_, from)| *from == blocked).for_each(|(_, from)| *from = scratch);
            }
        }
        for (to, &from) in arguments() {
            if let Rm::Mem(slot) = self.rm(from) {
                self.asm.load(to, slot.plus(pushed));
            }
        }
    }

    fn transfer(&mut self, call: &Call) {
        call.constants.iter().for_each(|&(reg, bits)| self.asm.constant(reg, bits));
        let is_tail = call.kind == CallKind::Tail;
        if is_tail {
            self.frame.close(&mut self.asm, self.block);
        }
        match call.callee {
            Callee::Func(func) if is_tail => self.asm.tail_call(Target::Func(func)),
            Callee::Func(func) => self.asm.call(Target::Func(func)),
            Callee::Routine(routine) => self.asm.call(Target::Routine(routine)),
            Callee::Kernel => self.asm.raw(x86::SYSCALL),
            Callee::Indirect => {
                self.asm.load_address(SCRATCH, Target::FunctionTable);
                let opcode = if is_tail { x86::JUMP_INDIRECT } else { x86::CALL_INDIRECT };
                self.asm.unary(opcode, Address::indexed(SCRATCH, TABLE_INDEX, 3, 0));
            }
        }
    }
}
