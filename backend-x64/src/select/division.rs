//! Division and remainder.
//!
//! A constant divisor becomes a multiplication, after Granlund and Montgomery, "Division by
//! Invariant Integers using Multiplication", sections 4 and 5.

use super::instructions::Source;
use super::{Selector, bit_width};
use crate::abi::{RAX, RDX};
use crate::machine::Inst;
use crate::x86::{self, Alu, Imm, Shift};
use aotc_ir::Value;
use aotc_ir::low::Type;
use regalloc2::{Operand, RegClass, VReg};

fn ceiling_log2(value: u64) -> u32 {
    (value - 1).ilog2() + 1
}

impl Selector<'_> {
    pub(super) fn divide(&mut self, dividend: Value, divisor: Value, signed: bool, remainder: bool) -> VReg {
        let ty = self.type_of(dividend);
        let bits = self.constant(divisor).unwrap_or(0);
        let as_signed = if ty == Type::I32 { i64::from(bits as i32) } else { bits as i64 };
        let magnitude = if signed { as_signed.unsigned_abs() } else { bits };
        if magnitude < 2 {
            let (dividend, divisor) = (self.reg(dividend), self.reg(divisor));
            let result = self.fresh(RegClass::Int);
            let output = Operand::reg_fixed_def(result, if remainder { RDX } else { RAX });
            let operands = [Operand::any_use(divisor), Operand::reg_fixed_use(dividend, RAX), output];
            self.emit(Inst::Divide { ty, signed, remainder }, &operands);
            return result;
        }

        let dividend = if signed { self.reg(dividend) } else { self.clean_reg(dividend) };
        if remainder && !signed && magnitude.is_power_of_two() {
            return self.alu(Alu::And, ty, dividend, Source::constant(ty, magnitude - 1));
        }
        let quotient =
            if signed { self.signed_quotient(ty, dividend, magnitude) } else { self.quotient(ty, dividend, magnitude) };
        if remainder {
            let multiple = self.multiply(ty, quotient, Source::constant(ty, magnitude));
            self.alu(Alu::Sub, ty, dividend, multiple)
        } else if signed && as_signed < 0 {
            self.modify(x86::NEG.sized(ty), quotient, Imm::None)
        } else {
            quotient
        }
    }

    fn multiply_high(&mut self, signed: bool, value: VReg, factor: u64) -> VReg {
        let result = self.fresh(RegClass::Int);
        let operands = [Operand::reg_fixed_use(value, RAX), Operand::reg_fixed_def(result, RDX)];
        self.emit(Inst::MultiplyHigh { signed, factor }, &operands);
        result
    }

    fn quotient(&mut self, ty: Type, dividend: VReg, divisor: u64) -> VReg {
        let log = ceiling_log2(divisor);
        if divisor.is_power_of_two() {
            return self.shift(Shift::Shr, ty, dividend, log);
        }
        if ty == Type::I32 {
            return self.multiply_high(false, dividend, u64::MAX / divisor + 1);
        }
        let excess = (1u128 << log) - u128::from(divisor);
        let high = self.multiply_high(false, dividend, ((excess << 64) / u128::from(divisor) + 1) as u64);
        let rest = self.alu(Alu::Sub, ty, dividend, high);
        let half = self.shift(Shift::Shr, ty, rest, 1);
        let total = self.alu(Alu::Add, ty, half, high);
        self.shift(Shift::Shr, ty, total, log - 1)
    }

    fn signed_quotient(&mut self, ty: Type, dividend: VReg, divisor: u64) -> VReg {
        let (log, width) = (ceiling_log2(divisor), bit_width(ty));
        let sign = self.shift(Shift::Sar, ty, dividend, width - 1);
        if divisor.is_power_of_two() {
            let bias = self.shift(Shift::Shr, ty, sign, width - log);
            let biased = self.alu(Alu::Add, ty, bias, dividend);
            return self.shift(Shift::Sar, ty, biased, log);
        }
        let factor = ((1u128 << (width - 1 + log)) / u128::from(divisor) + 1) as u64;
        let floor = if ty == Type::I32 {
            let wide = self.define_int(x86::MOVSXD, dividend);
            let product = self.multiply(Type::I64, wide, Source::constant(Type::I64, factor));
            self.shift(Shift::Sar, Type::I64, product, 31 + log)
        } else {
            let high = self.multiply_high(true, dividend, factor);
            let total = self.alu(Alu::Add, ty, high, dividend);
            self.shift(Shift::Sar, ty, total, log - 1)
        };
        self.alu(Alu::Sub, ty, floor, sign)
    }
}
