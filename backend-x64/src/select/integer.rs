//! Integer arithmetic, bit operations and extensions.

use super::instructions::Source;
use super::{Selector, bit_width};
use crate::abi;
use crate::x86::{self, Address, Alu, Cc, Imm, Rm, Shift};
use aotc_ir::Value;
use aotc_ir::low::{BinaryOp, Op, Type, UnaryOp};
use regalloc2::{Operand, RegClass, VReg};

impl Selector<'_> {
    pub(super) fn integer_unary(&mut self, op: UnaryOp, value: Value) -> VReg {
        use UnaryOp::*;
        let ty = op.result();
        let width = u64::from(bit_width(ty));
        let source = self.rm(value);
        match op {
            I32Clz | I64Clz => {
                let highest = self.define_int(x86::BSR.sized(ty), source);
                let highest = self.combine(Cc::EQUAL.cmov(ty), highest, Rm::Constant(2 * width - 1));
                self.alu(Alu::Xor, Type::I32, highest, Source::Imm(width as i32 - 1))
            }
            I32Ctz | I64Ctz => {
                let lowest = self.define_int(x86::BSF.sized(ty), source);
                self.combine(Cc::EQUAL.cmov(ty), lowest, Rm::Constant(width))
            }
            I32Popcnt | I64Popcnt => self.define_int(x86::POPCNT.sized(ty), source),
            I32Extend8S | I64Extend8S => self.define_int(x86::MOVSX8.sized(ty), source),
            I32Extend16S | I64Extend16S => self.define_int(x86::MOVSX16.sized(ty), source),
            I64Extend32S | I64ExtendI32S => self.define_int(x86::MOVSXD, source),
            I32WrapI64 | I64ExtendI32U => self.define_int(x86::LOAD, source),
            _ => unreachable!("{op:?} is a comparison or involves a float"),
        }
    }

    pub(super) fn integer_binary(&mut self, value: Value, op: BinaryOp) -> VReg {
        use BinaryOp::*;
        let ty = op.operand();
        let (left, right) = self.as_binary(value, op).expect("the value is this operation");
        match op {
            I32Add | I64Add if self.is_in_memory(left) || self.is_in_memory(right) => {
                self.commuting(Alu::Add, ty, left, right)
            }
            I32Add | I64Add => {
                let terms = self.terms(value, true);
                self.sum(ty, terms)
            }
            I32Sub | I64Sub => self.subtract(ty, left, right),
            I32Mul | I64Mul => self.product(ty, left, right),
            I32And | I64And => {
                let opcode = match self.constant(right) {
                    Some(0xff) => x86::MOVZX8,
                    Some(0xffff) => x86::MOVZX16,
                    Some(0xffff_ffff) => x86::LOAD,
                    Some(mask) if mask >> 32 == 0 => {
                        let left = self.reg(left);
                        return self.alu(Alu::And, Type::I32, left, Source::Imm(mask as i32));
                    }
                    _ => return self.commuting(Alu::And, ty, left, right),
                };
                let source = self.rm(left);
                self.define_int(opcode, source)
            }
            I32Or | I64Or => self.commuting(Alu::Or, ty, left, right),
            I32Xor | I64Xor => self.commuting(Alu::Xor, ty, left, right),
            I32Shl | I64Shl => self.shifted(Shift::Shl, ty, left, right),
            I32ShrS | I64ShrS => self.shifted(Shift::Sar, ty, left, right),
            I32ShrU | I64ShrU => self.shifted(Shift::Shr, ty, left, right),
            I32Rotl | I64Rotl => self.shifted(Shift::Rol, ty, left, right),
            I32Rotr | I64Rotr => self.shifted(Shift::Ror, ty, left, right),
            I32DivS | I64DivS => self.divide(left, right, true, false),
            I32DivU | I64DivU => self.divide(left, right, false, false),
            I32RemS | I64RemS => self.divide(left, right, true, true),
            I32RemU | I64RemU => self.divide(left, right, false, true),
            _ => unreachable!("{op:?} is a comparison or involves a float"),
        }
    }

    /// Puts first the operand whose register is best overwritten.
    pub(super) fn commute(&self, left: Value, right: Value) -> (Value, Value) {
        let merit = |value: Value| match self.body[value].op {
            Op::Const(_) => 0,
            _ if self.is_in_memory(value) => 1,
            _ if !self.dies_here(value) => 2,
            // The result may well go round a loop to this parameter.
            Op::Param => 4,
            _ => 3,
        };
        if merit(right) > merit(left) { (right, left) } else { (left, right) }
    }

    fn commuting(&mut self, op: Alu, ty: Type, left: Value, right: Value) -> VReg {
        let (left, right) = self.commute(left, right);
        let (left, right) = (self.reg(left), self.source(right));
        self.alu(op, ty, left, right)
    }

    fn subtract(&mut self, ty: Type, left: Value, right: Value) -> VReg {
        if self.constant(left) == Some(0) {
            let right = self.reg(right);
            return self.modify(x86::NEG.sized(ty), right, Imm::None);
        }
        match (self.reg(left), self.source(right)) {
            (left, Source::Imm(imm)) if imm != i32::MIN => self.sum(ty, Address::at(left, -imm)),
            (left, right) => self.alu(Alu::Sub, ty, left, right),
        }
    }

    fn product(&mut self, ty: Type, left: Value, right: Value) -> VReg {
        let (left, right) = self.commute(left, right);
        let left = self.reg(left);
        match self.constant(right) {
            Some(factor) if factor.is_power_of_two() => self.shift(Shift::Shl, ty, left, factor.ilog2()),
            Some(factor @ (3 | 5 | 9)) => self.sum(ty, Address::indexed(left, left, factor.ilog2() as u8, 0)),
            _ => {
                let right = self.source(right);
                self.multiply(ty, left, right)
            }
        }
    }

    /// Sets the overflow flag.
    pub(super) fn multiply(&mut self, ty: Type, left: VReg, right: Source) -> VReg {
        match right {
            Source::Imm(factor) => {
                let (opcode, imm) = x86::imul_imm(factor);
                self.define(RegClass::Int, opcode.sized(ty), left, imm)
            }
            Source::Rm(rm) => self.combine(x86::IMUL.sized(ty), left, rm),
        }
    }

    fn shifted(&mut self, op: Shift, ty: Type, value: Value, mut count: Value) -> VReg {
        let mask = u64::from(bit_width(ty) - 1);
        let value = self.reg(value);
        if let Some(count) = self.constant(count) {
            return self.shift(op, ty, value, (count & mask) as u32);
        }
        // The processor masks the count itself.
        let and = if ty == Type::I64 { BinaryOp::I64And } else { BinaryOp::I32And };
        if let Some((unmasked, bits)) = self.as_binary(count, and)
            && self.constant(bits).is_some_and(|bits| bits & mask == mask)
        {
            count = unmasked;
        }
        let count = Operand::reg_fixed_use(self.reg(count), abi::RCX);
        let result = self.fresh(RegClass::Int);
        self.on_registers(
            op.by_cl(ty),
            Imm::None,
            &[Operand::reg_use(value), count, Operand::reg_reuse_def(result, 0)],
        );
        result
    }
}
