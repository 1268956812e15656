//! Float arithmetic and conversions.
//!
//! A scalar SSE instruction keeps the rest of its destination, and so waits for it. One with a
//! single input therefore works in place, or clears its destination first.

use super::instructions::Source;
use super::{Selector, bit_width, class_of};
use crate::machine::Inst;
use crate::x86::{self, Alu, Cc, Imm, Opcode, Rm, Shift};
use aotc_ir::Value;
use aotc_ir::low::{BinaryOp, Type, UnaryOp};
use regalloc2::{Operand, RegClass, VReg};

const TWO_TO_63: f64 = (1u64 << 63) as f64;

fn sign_bit(ty: Type) -> u64 {
    1 << (bit_width(ty) - 1)
}

fn double(value: f64) -> Rm<VReg> {
    Rm::Constant(value.to_bits())
}

impl Selector<'_> {
    pub(super) fn float_unary(&mut self, op: UnaryOp, value: Value) -> VReg {
        use UnaryOp::*;
        let (from, to) = (op.operand(), op.result());
        match op {
            F32Abs | F64Abs => {
                let value = self.reg(value);
                self.combine(x86::ANDPS, value, Rm::Constant(sign_bit(to) - 1))
            }
            F32Neg | F64Neg => {
                let value = self.reg(value);
                self.combine(x86::XORPS, value, Rm::Constant(sign_bit(to)))
            }
            F32Nearest | F64Nearest => self.in_place(x86::round(to), value, Imm::Byte(8)),
            F32Floor | F64Floor => self.in_place(x86::round(to), value, Imm::Byte(9)),
            F32Ceil | F64Ceil => self.in_place(x86::round(to), value, Imm::Byte(10)),
            F32Trunc | F64Trunc => self.in_place(x86::round(to), value, Imm::Byte(11)),
            F32Sqrt | F64Sqrt => self.in_place(x86::FSQRT.scalar(to), value, Imm::None),
            F32DemoteF64 | F64PromoteF32 => self.in_place(x86::FLOAT_TO_FLOAT.scalar(from), value, Imm::None),
            F32ConvertI32S | F32ConvertI64S | F64ConvertI32S | F64ConvertI64S => {
                let value = self.reg(value);
                self.convert(from, to, value)
            }
            F32ConvertI32U | F64ConvertI32U => {
                let value = self.clean_reg(value);
                self.convert(Type::I64, to, value)
            }
            F32ConvertI64U | F64ConvertI64U => self.convert_unsigned(to, value),
            I32TruncSatF32S | I32TruncSatF64S | I64TruncSatF32S | I64TruncSatF64S => {
                let value = self.as_double(value);
                let result = self.fresh(RegClass::Int);
                self.emit(Inst::TruncateSaturating { to }, &[Operand::reg_def(result), Operand::reg_use(value)]);
                result
            }
            I32TruncSatF32U | I32TruncSatF64U | I64TruncSatF32U | I64TruncSatF64U => self.truncate_unsigned(to, value),
            I32ReinterpretF32 | I64ReinterpretF64 | F32ReinterpretI32 | F64ReinterpretI64 => {
                self.reinterpret(to, value)
            }
            _ => unreachable!("{op:?} involves no float"),
        }
    }

    pub(super) fn float_binary(&mut self, op: BinaryOp, mut left: Value, mut right: Value) -> VReg {
        use BinaryOp::*;
        let ty = op.operand();
        if matches!(op, F32Add | F64Add | F32Mul | F64Mul) {
            (left, right) = self.commute(left, right);
        }
        let left = self.reg(left);
        let opcode = match op {
            F32Add | F64Add => x86::FADD,
            F32Sub | F64Sub => x86::FSUB,
            F32Mul | F64Mul => x86::FMUL,
            F32Div | F64Div => x86::FDIV,
            F32Min | F64Min | F32Max | F64Max => {
                let (right, result) = (self.reg(right), self.fresh(RegClass::Float));
                let operands = [Operand::reg_use(left), Operand::reg_use(right), Operand::reg_reuse_def(result, 0)];
                self.emit(Inst::MinMax { ty, is_max: matches!(op, F32Max | F64Max) }, &operands);
                return result;
            }
            F32Copysign | F64Copysign => {
                let right = self.reg(right);
                let magnitude = self.combine(x86::ANDPS, left, Rm::Constant(sign_bit(ty) - 1));
                let sign = self.combine(x86::ANDPS, right, Rm::Constant(sign_bit(ty)));
                let result = self.fresh(RegClass::Float);
                let operands = [Operand::reg_use(magnitude), Operand::reg_use(sign), Operand::reg_reuse_def(result, 0)];
                self.on_registers(x86::ORPS, Imm::None, &operands);
                return result;
            }
            _ => unreachable!("{op:?} is a comparison or involves no float"),
        };
        let right = self.rm(right);
        self.combine(opcode.scalar(ty), left, right)
    }

    fn in_place(&mut self, opcode: Opcode, value: Value, imm: Imm) -> VReg {
        let (value, result) = (self.reg(value), self.fresh(RegClass::Float));
        self.emit(Inst::InPlace { opcode, imm }, &[Operand::reg_use(value), Operand::reg_reuse_def(result, 0)]);
        result
    }

    fn as_double(&mut self, value: Value) -> VReg {
        match self.type_of(value) {
            Type::F32 => self.in_place(x86::FLOAT_TO_FLOAT.scalar(Type::F32), value, Imm::None),
            _ => self.reg(value),
        }
    }

    fn convert(&mut self, from: Type, to: Type, value: VReg) -> VReg {
        let result = self.fresh(RegClass::Float);
        let opcode = x86::INT_TO_FLOAT.scalar(to).sized(from);
        self.emit(Inst::ClearFirst { opcode }, &[Operand::reg_def(result), Operand::any_use(value)]);
        result
    }

    /// A value with its top bit set is halved and then doubled. Its lowest bit is kept, for rounding.
    fn convert_unsigned(&mut self, to: Type, value: Value) -> VReg {
        let value = self.reg(value);
        let half = self.shift(Shift::Shr, Type::I64, value, 1);
        let odd = self.alu(Alu::And, Type::I32, value, Source::Imm(1));
        let half = self.alu(Alu::Or, Type::I64, half, odd);
        let half = self.convert(Type::I64, to, half);
        let large = self.combine(x86::FADD.scalar(to), half, half);
        let small = self.convert(Type::I64, to, value);
        self.effect(x86::TEST.wide(), value, value);
        self.move_if(Cc::SIGN, to, small, large)
    }

    fn truncate(&mut self, value: impl Into<Rm<VReg>>) -> VReg {
        self.define_int(x86::FLOAT_TO_INT.scalar(Type::F64).wide(), value)
    }

    pub(super) fn truncate_loosely(&mut self, value: Value) -> VReg {
        let source = self.rm(value);
        self.truncate(source)
    }

    fn truncate_unsigned(&mut self, to: Type, value: Value) -> VReg {
        let value = self.as_double(value);
        // For NaN, `maxsd` gives its second operand.
        let value = self.combine(x86::FMAX.scalar(Type::F64), value, double(0.0));
        if to == Type::I32 {
            let value = self.combine(x86::FMIN.scalar(Type::F64), value, double(u32::MAX.into()));
            return self.truncate(value);
        }
        // From 2^63 up the plain result is the top bit alone, and the excess supplies the others.
        let plain = self.truncate(value);
        let excess = self.combine(x86::FSUB.scalar(Type::F64), value, double(TWO_TO_63));
        let excess = self.truncate(excess);
        let is_large = self.shift(Shift::Sar, to, plain, 63);
        let excess = self.alu(Alu::And, to, excess, is_large);
        let result = self.alu(Alu::Or, to, plain, excess);
        self.effect(x86::ucomis(Type::F64), value, double(2.0 * TWO_TO_63));
        self.combine(Cc::ABOVE_EQUAL.cmov(to), result, Rm::Constant(u64::MAX))
    }

    fn reinterpret(&mut self, to: Type, value: Value) -> VReg {
        match (class_of(to), self.rm(value)) {
            (RegClass::Int, Rm::Reg(float)) => {
                let result = self.fresh(RegClass::Int);
                let operands = [Operand::reg_use(float), Operand::reg_def(result)];
                self.on_registers(x86::MOV_FROM_XMM.sized(to), Imm::None, &operands);
                result
            }
            (RegClass::Int, memory) => self.define_int(x86::LOAD.sized(to), memory),
            (_, source) => self.define(RegClass::Float, x86::MOV_TO_XMM.sized(to), source, Imm::None),
        }
    }
}
