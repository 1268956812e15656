//! Operations that take several instructions, or whose best form depends on their registers.

use crate::abi::{RDX, SCRATCH};
use crate::assembler::Assembler;
use crate::x86::{self, Address, Alu, Cc, Rm};
use aotc_ir::low::Type;
use regalloc2::PReg;

pub fn sum(asm: &mut Assembler, ty: Type, result: PReg, terms: Address<PReg>) {
    match (terms.base, terms.index, terms.shift, terms.offset) {
        (Some(base), None, _, offset) if base == result => asm.alu_imm(Alu::Add, ty, result, offset),
        (Some(base), Some(index), 0, 0) if base == result => asm.binary(Alu::Add.reg_rm(ty), result, index),
        (Some(base), Some(index), 0, 0) if index == result => asm.binary(Alu::Add.reg_rm(ty), result, base),
        _ => asm.binary(x86::LEA.sized(ty), result, terms),
    }
}

/// `minsd` alone would give its second operand for NaN, and for zeros of either sign.
pub fn min_max(asm: &mut Assembler, ty: Type, is_max: bool, left: PReg, right: PReg) {
    let (unequal, unordered, done) = (asm.label(), asm.label(), asm.label());
    asm.binary(x86::ucomis(ty), left, right);
    asm.jump_if(Cc::NOT_EQUAL, unequal);
    asm.jump_if(Cc::UNORDERED, unordered);
    asm.binary(if is_max { x86::ANDPS } else { x86::ORPS }, left, right);
    asm.jump(done);
    asm.bind(unordered);
    asm.binary(x86::FADD.scalar(ty), left, right);
    asm.jump(done);
    asm.bind(unequal);
    asm.binary(if is_max { x86::FMAX } else { x86::FMIN }.scalar(ty), left, right);
    asm.bind(done);
}

/// The processor gives the least integer for NaN and for anything out of range.
pub fn truncate_saturating(asm: &mut Assembler, to: Type, result: PReg, value: PReg) {
    let done = asm.label();
    asm.binary(x86::FLOAT_TO_INT.scalar(Type::F64).sized(to), result, value);
    asm.alu_imm(Alu::Cmp, to, result, 1);
    asm.jump_if(Cc::OVERFLOW.negated(), done);
    asm.binary(x86::ucomis(Type::F64), value, Rm::Constant(0));
    asm.binary(Cc::UNORDERED.cmov(to), result, Rm::Constant(0));
    asm.jump_if(Cc::BELOW, done);
    asm.unary(x86::NOT.sized(to), result);
    asm.bind(done);
}

pub fn divide(asm: &mut Assembler, ty: Type, signed: bool, remainder: bool, divisor: Rm<PReg>) {
    asm.load(SCRATCH, divisor);
    if !signed {
        asm.constant(RDX, 0);
        return asm.unary(x86::DIV.sized(ty), SCRATCH);
    }
    if remainder {
        // The least integer modulo -1 is zero, but would fault. Modulo 1 is the same.
        asm.alu_imm(Alu::Cmp, ty, SCRATCH, -1);
        asm.binary(Cc::EQUAL.cmov(ty), SCRATCH, Rm::Constant(1));
    }
    asm.raw(if ty == Type::I64 { x86::CQO } else { x86::CDQ });
    asm.unary(x86::IDIV.sized(ty), SCRATCH);
}
