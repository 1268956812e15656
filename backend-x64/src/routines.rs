//! The code that is written by hand: start-up, and copying and filling memory.
//!
//! A short range is handled as two pieces that may overlap, its head and its tail. Whatever a
//! store could overwrite is loaded first.

use crate::abi::{R8, R9, R10, RAX, RBX, RCX, RDI, RDX, RSI, RSP, SCRATCH, xmm};
use crate::assembler::{Assembler, Code, Label, Target};
use crate::x86::{self, Address, Alu, Cc, Opcode, Rm};
use aotc_ir::low::{Module, Type};
use regalloc2::{PReg, PRegSet};

/// Large enough that no frame steps over it.
const GUARD_BYTES: u64 = 1 << 20;
/// From this length up, the string instructions repay their slow start.
const STRING_INSTRUCTION_BYTES: i32 = 1024;

const SYS_WRITE: u64 = 1;
const SYS_MMAP: u64 = 9;
const SYS_MPROTECT: u64 = 10;
const SYS_EXIT_GROUP: u64 = 231;
const PROT_READ_WRITE: u64 = 3;
const MAP_PRIVATE_ANONYMOUS_NORESERVE_STACK: u64 = 0x2 | 0x20 | 0x4000 | 0x20000;
/// With no memory for its stack, a program ends as the runtime would end it.
const NO_STACK_MESSAGE: &[u8] = b"fatal error: out of memory\n";
const NO_STACK_STATUS: u64 = 70;
const STANDARD_ERROR: u64 = 2;

const TO: PReg = RDI;
const FROM: PReg = RSI;
const LENGTH: PReg = RDX;

/// Each takes the operands of its operation as ordinary arguments.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Routine {
    Copy,
    Fill,
}

impl Routine {
    pub const ALL: [Routine; 2] = [Routine::Copy, Routine::Fill];

    pub const CLOBBERS: PRegSet = {
        let integers = PRegSet::empty().with(RAX).with(RCX).with(RDX).with(RSI).with(RDI);
        integers.with(xmm(0)).with(xmm(1)).with(xmm(2)).with(xmm(3))
    };

    pub fn name(self) -> &'static str {
        match self {
            Routine::Copy => "memory.copy",
            Routine::Fill => "memory.fill",
        }
    }

    pub fn code(self) -> Code {
        let mut asm = Assembler::default();
        match self {
            Routine::Copy => copy(&mut asm),
            Routine::Fill => fill(&mut asm),
        }
        asm.finish()
    }
}

/// Switches to a stack of its own, calls the entry with the old one, and exits.
pub fn start(module: &Module) -> Code {
    let mut asm = Assembler::default();
    let (no_stack, exit) = (asm.label(), asm.label());
    let bytes = GUARD_BYTES + u64::from(module.machine_stack_bytes).next_multiple_of(4096);
    let syscall = |asm: &mut Assembler, number, arguments: &[(PReg, u64)]| {
        arguments.iter().for_each(|&(reg, bits)| asm.constant(reg, bits));
        asm.constant(RAX, number);
        asm.raw(x86::SYSCALL);
    };
    let flags = MAP_PRIVATE_ANONYMOUS_NORESERVE_STACK;
    syscall(
        &mut asm,
        SYS_MMAP,
        &[(RDI, 0), (RSI, bytes), (RDX, PROT_READ_WRITE), (R10, flags), (R8, u64::MAX), (R9, 0)],
    );
    asm.binary(x86::TEST.wide(), RAX, RAX);
    asm.jump_if(Cc::SIGN, no_stack);
    asm.load(RBX, RSP);
    asm.binary(x86::LEA.wide(), RSP, Address::indexed(RAX, RSI, 0, 0));
    asm.load(RDI, RAX);
    syscall(&mut asm, SYS_MPROTECT, &[(RSI, GUARD_BYTES), (RDX, 0)]);
    asm.load(RDI, RBX);
    asm.call(Target::Func(module.entry));
    asm.constant(RDI, 0);
    asm.jump(exit);

    asm.bind(no_stack);
    for piece in NO_STACK_MESSAGE.chunks(8).rev() {
        asm.constant(RAX, piece.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        asm.push(RAX);
    }
    asm.load(RSI, RSP);
    syscall(&mut asm, SYS_WRITE, &[(RDI, STANDARD_ERROR), (RDX, NO_STACK_MESSAGE.len() as u64)]);
    asm.constant(RDI, NO_STACK_STATUS);
    asm.bind(exit);
    syscall(&mut asm, SYS_EXIT_GROUP, &[]);
    asm.finish()
}

fn head(range: PReg, offset: i32) -> Address<PReg> {
    Address::at(range, offset)
}

fn tail(range: PReg, bytes: i32) -> Address<PReg> {
    Address::indexed(range, LENGTH, 0, -bytes)
}

fn jump_if_length(asm: &mut Assembler, cc: Cc, bytes: i32) -> Label {
    let label = asm.label();
    asm.alu_imm(Alu::Cmp, Type::I32, LENGTH, bytes);
    asm.jump_if(cc, label);
    label
}

/// The size, load and store of each piece, and two registers that can hold one.
const PIECES: [(i32, Opcode, Opcode, [PReg; 2]); 5] = [
    (16, x86::LOAD_XMM, x86::STORE_XMM, [xmm(0), xmm(1)]),
    (8, x86::LOAD.wide(), x86::STORE.wide(), [RAX, RCX]),
    (4, x86::LOAD, x86::STORE, [RAX, RCX]),
    (2, x86::MOVZX16, x86::STORE16, [RAX, RCX]),
    (1, x86::MOVZX8, x86::STORE8, [RAX, RCX]),
];

/// Handles up to 32 bytes and returns. A fill has its pattern in `rax` and `xmm0`.
fn short_range(asm: &mut Assembler, routine: Routine) {
    for (bytes, load, store, [first, mut last]) in PIECES {
        let shorter = jump_if_length(asm, Cc::BELOW, bytes);
        if routine == Routine::Copy {
            asm.binary(load, first, head(FROM, 0));
            asm.binary(load, last, tail(FROM, bytes));
        } else {
            last = first;
        }
        asm.binary(store, first, head(TO, 0));
        asm.binary(store, last, tail(TO, bytes));
        asm.raw(x86::RET);
        asm.bind(shorter);
    }
    asm.raw(x86::RET);
}

/// Moves 32 bytes to or from two registers, starting with `first`.
fn pair(asm: &mut Assembler, opcode: Opcode, first: usize, address: Address<PReg>) {
    asm.binary(opcode, xmm(first), address);
    asm.binary(opcode, xmm(first + 1), address.plus(16));
}

/// Runs `step` with `rcx` at each multiple of 32 that lies before the last 32 bytes.
fn forwards(asm: &mut Assembler, step: impl FnOnce(&mut Assembler)) {
    let again = asm.label();
    asm.constant(RCX, 0);
    asm.binary(x86::LEA.wide(), SCRATCH, head(LENGTH, -32));
    asm.bind(again);
    step(asm);
    asm.alu_imm(Alu::Add, Type::I64, RCX, 32);
    asm.binary(Alu::Cmp.reg_rm(Type::I64), RCX, SCRATCH);
    asm.jump_if(Cc::BELOW, again);
}

/// Jumps if `inner` lies within the range that starts at `outer`.
fn jump_if_within(asm: &mut Assembler, inner: PReg, outer: PReg, label: Label) {
    asm.load(RAX, inner);
    asm.binary(Alu::Sub.reg_rm(Type::I64), RAX, outer);
    asm.binary(Alu::Cmp.reg_rm(Type::I64), RAX, LENGTH);
    asm.jump_if(Cc::BELOW, label);
}

fn copy(asm: &mut Assembler) {
    let long = jump_if_length(asm, Cc::ABOVE, 32);
    short_range(asm, Routine::Copy);

    asm.bind(long);
    let (backwards, again) = (asm.label(), asm.label());
    jump_if_within(asm, TO, FROM, backwards);
    let by_loop = jump_if_length(asm, Cc::BELOW, STRING_INSTRUCTION_BYTES);
    jump_if_within(asm, FROM, TO, by_loop);
    asm.load(RCX, LENGTH);
    asm.raw(x86::REP_MOVSB);
    asm.raw(x86::RET);

    asm.bind(by_loop);
    pair(asm, x86::LOAD_XMM, 2, tail(FROM, 32));
    forwards(asm, |asm| {
        pair(asm, x86::LOAD_XMM, 0, Address::indexed(FROM, RCX, 0, 0));
        pair(asm, x86::STORE_XMM, 0, Address::indexed(TO, RCX, 0, 0));
    });
    pair(asm, x86::STORE_XMM, 2, tail(TO, 32));
    asm.raw(x86::RET);

    asm.bind(backwards);
    pair(asm, x86::LOAD_XMM, 2, head(FROM, 0));
    asm.bind(again);
    pair(asm, x86::LOAD_XMM, 0, tail(FROM, 32));
    pair(asm, x86::STORE_XMM, 0, tail(TO, 32));
    asm.alu_imm(Alu::Sub, Type::I32, LENGTH, 32);
    asm.alu_imm(Alu::Cmp, Type::I32, LENGTH, 32);
    asm.jump_if(Cc::ABOVE, again);
    pair(asm, x86::STORE_XMM, 2, head(TO, 0));
    asm.raw(x86::RET);
}

fn fill(asm: &mut Assembler) {
    asm.binary(x86::MOVZX8, RAX, RSI);
    asm.binary(x86::IMUL.wide(), RAX, Rm::Constant(u64::from_le_bytes([1; 8])));
    asm.binary(x86::MOV_TO_XMM.wide(), xmm(0), RAX);
    asm.binary(x86::MOVLHPS, xmm(0), xmm(0));
    let long = jump_if_length(asm, Cc::ABOVE, 32);
    short_range(asm, Routine::Fill);

    asm.bind(long);
    let by_loop = jump_if_length(asm, Cc::BELOW, STRING_INSTRUCTION_BYTES);
    asm.load(RCX, LENGTH);
    asm.raw(x86::REP_STOSB);
    asm.raw(x86::RET);

    asm.bind(by_loop);
    asm.load(xmm(1), xmm(0));
    forwards(asm, |asm| pair(asm, x86::STORE_XMM, 0, Address::indexed(TO, RCX, 0, 0)));
    pair(asm, x86::STORE_XMM, 0, tail(TO, 32));
    asm.raw(x86::RET);
}
