//! Calls and returns.
//!
//! In a cold block, all but a call's addresses goes into a *thunk*: saving registers, moving arguments,
//! closing the frame. Many calls differ only in those addresses, and the linker keeps one of equal thunks.

use super::frame::adjust_stack;
use super::{Emitter, register};
use crate::abi::{self, RSP, SCRATCH, TABLE_INDEX};
use crate::assembler::{Assembler, Target};
use crate::machine::{Call, CallKind, Callee};
use crate::x86::{self, Address, Alu, Imm, Rm, Shift};
use aotc_ir::low::Type;
use regalloc2::{Allocation, PReg, PRegSet, RegClass};
use smallvec::SmallVec;

/// Constants in this range are mostly addresses, which differ from call to call.
const ADDRESSES: std::ops::Range<u64> = 1 << 16..1 << 32;
const RETURN_ADDRESS_BYTES: i32 = 8;

type Constants = SmallVec<[(PReg, u64); 4]>;

/// How a call's arguments get to their registers.
struct Arguments {
    moves: SmallVec<[(PReg, Rm<PReg>); 8]>,
    constants: Constants,
    /// At most two, which reach a thunk in the halves of the scratch register.
    packed: Constants,
}

impl Arguments {
    /// Chooses what to pack, and emits that.
    fn pack(&mut self, asm: &mut Assembler) {
        let is_address = |&(reg, bits): &(PReg, u64)| reg.class() == RegClass::Int && ADDRESSES.contains(&bits);
        self.packed = self.constants.iter().copied().filter(is_address).collect();
        // Memory that starts as zeros lies highest, and has the caches, of which each call has its own.
        self.packed.sort_by_key(|&(_, bits)| std::cmp::Reverse(bits));
        self.packed.truncate(2);
        self.packed.sort_by_key(|&(reg, _)| reg);
        self.constants.retain(|constant| !self.packed.contains(constant));
        if !self.packed.is_empty() {
            asm.constant(SCRATCH, self.packed.iter().rev().fold(0, |both, &(_, bits)| both << 32 | bits));
        }
    }

    /// Whether a thunk would be called with as many bytes as it saves.
    fn are_few(&self) -> bool {
        self.moves.len() <= 1 && self.constants.iter().all(|&(_, bits)| bits < ADDRESSES.end)
    }

    /// Makes all the moves as if at once. The stack has grown by `pushed` bytes.
    fn place(&self, asm: &mut Assembler, pushed: i32) {
        let between_registers =
            |&(to, from): &(PReg, Rm<PReg>)| if let Rm::Reg(from) = from { Some((to, from)) } else { None };
        let mut moves: SmallVec<[(PReg, PReg); 8]> = self.moves.iter().filter_map(between_registers).collect();
        while let Some(&(blocked, source)) = moves.first() {
            if let Some(ready) = moves.iter().position(|&(to, _)| moves.iter().all(|&(_, from)| from != to)) {
                let (to, from) = moves.remove(ready);
                asm.load(to, from);
                continue;
            }
            // Only cycles are left. This shortens or opens one, by moving aside what is in the way.
            let aside = if blocked.class() == RegClass::Int {
                asm.binary(x86::XCHG, blocked, source);
                moves.remove(0);
                source
            } else {
                asm.load(abi::FLOAT_SCRATCH, blocked);
                abi::FLOAT_SCRATCH
            };
            moves.iter_mut().filter(|(_, from)| *from == blocked).for_each(|(_, from)| *from = aside);
            moves.retain(|(to, from)| to != from);
        }
        for &(to, from) in &self.moves {
            if let Rm::Mem(slot) = from {
                asm.load(to, slot.plus(pushed));
            }
        }
        for (index, &(to, _)) in self.packed.iter().enumerate() {
            if index > 0 {
                asm.encode(Shift::Shr.by_imm(Type::I64), None, SCRATCH.into(), Imm::Byte(32));
            }
            asm.binary(x86::LOAD, to, SCRATCH);
        }
        for (index, &(to, bits)) in self.constants.iter().enumerate() {
            let is_same = |&&(from, earlier): &&(PReg, u64)| earlier == bits && from.class() == to.class();
            match self.constants[..index].iter().find(is_same).filter(|_| bits >= ADDRESSES.end) {
                Some(&(from, _)) => asm.load(to, from),
                None => asm.constant(to, bits),
            }
        }
    }
}

fn transfer(asm: &mut Assembler, callee: Callee, jumps: bool) {
    let target = match callee {
        Callee::Func(func) => Target::Func(func),
        Callee::Routine(routine) => Target::Routine(routine),
        Callee::Kernel => {
            asm.raw(x86::SYSCALL);
            return asm.raw(if jumps { x86::RET } else { &[] });
        }
        Callee::Indirect => {
            asm.load_address(SCRATCH, Target::FunctionTable);
            let opcode = if jumps { x86::JUMP_INDIRECT } else { x86::CALL_INDIRECT };
            return asm.unary(opcode, Address::indexed(SCRATCH, TABLE_INDEX, 3, 0));
        }
    };
    if jumps { asm.tail_call(target) } else { asm.call(target) }
}

/// The body of a thunk that leaves the `saved` registers as they were.
fn preserving_call(asm: &mut Assembler, callee: Callee, arguments: &Arguments, saved: PRegSet, result: Option<PReg>) {
    let (integers, floats): (SmallVec<[PReg; 8]>, SmallVec<[PReg; 8]>) =
        saved.into_iter().partition(|reg| reg.class() == RegClass::Int);
    let float_bytes = 8 * floats.len() as i32;
    let float_slots = || floats.iter().zip(0..).map(|(&reg, index)| (reg, Address::at(RSP, 8 * index)));
    integers.iter().for_each(|&reg| asm.push(reg));
    adjust_stack(asm, Alu::Sub, float_bytes);
    float_slots().for_each(|(reg, slot)| asm.store(slot, reg));

    arguments.place(asm, RETURN_ADDRESS_BYTES + float_bytes + 8 * integers.len() as i32);
    transfer(asm, callee, false);
    take_result(asm, result);

    float_slots().for_each(|(reg, slot)| asm.load(reg, slot));
    adjust_stack(asm, Alu::Add, float_bytes);
    integers.iter().rev().for_each(|&reg| asm.pop(reg));
    asm.raw(x86::RET);
}

fn take_result(asm: &mut Assembler, result: Option<PReg>) {
    result.into_iter().for_each(|result| asm.load(result, abi::result_register(result.class())));
}

impl Emitter<'_> {
    fn is_cold(&self) -> bool {
        self.function.blocks[self.block].cold
    }

    /// `live` is what a preserving call must keep.
    pub(super) fn call(&mut self, call: &Call, operands: &[Allocation], live: PRegSet) {
        let moves = call.registers.iter().zip(operands).filter(|&(&to, from)| from.as_reg() != Some(to));
        let moves = moves.map(|(&to, &from)| (to, self.rm(from))).collect();
        let mut arguments = Arguments { moves, constants: call.constants.clone(), packed: Constants::new() };
        let (result, saved) = (operands.get(call.registers.len()).map(register), live & call.callee.clobbers());
        let (is_cold, frame, block, asm) = (self.is_cold(), self.frame, self.block, &mut self.asm);

        if call.kind == CallKind::Tail {
            let leave = |asm: &mut Assembler, arguments: &Arguments| {
                arguments.place(asm, 0);
                frame.close(asm, block);
                transfer(asm, call.callee, true);
            };
            if !is_cold || !frame.is_long_to_close(block) && arguments.are_few() {
                return leave(asm, &arguments);
            }
            arguments.pack(asm);
            let thunk = asm.thunk(|asm| leave(asm, &arguments));
            asm.tail_call(thunk);
        } else if saved != PRegSet::empty() {
            arguments.pack(asm);
            let thunk = asm.thunk(|asm| preserving_call(asm, call.callee, &arguments, saved, result));
            asm.call(thunk);
        } else if is_cold && !arguments.are_few() {
            arguments.pack(asm);
            let thunk = asm.thunk(|asm| {
                arguments.place(asm, RETURN_ADDRESS_BYTES);
                transfer(asm, call.callee, true);
            });
            asm.call(thunk);
            take_result(asm, result);
        } else {
            arguments.place(asm, 0);
            transfer(asm, call.callee, false);
            take_result(asm, result);
        }
    }

    pub(super) fn leave(&mut self) {
        let (frame, block) = (self.frame, self.block);
        let leave = |asm: &mut Assembler| {
            frame.close(asm, block);
            asm.raw(x86::RET);
        };
        if self.is_cold() && frame.is_long_to_close(block) {
            let thunk = self.asm.thunk(leave);
            self.asm.tail_call(thunk);
        } else {
            leave(&mut self.asm);
        }
    }
}
