//! Emits the common forms of instruction, with the operand constraints that each needs.

use super::Selector;
use crate::machine::{Inst, Instruction, Plain};
use crate::x86::{Address, Alu, Imm, Opcode, Rm, Shift};
use aotc_ir::low::Type;
use regalloc2::{Operand, OperandKind, RegClass, VReg};

/// The second operand of an arithmetic instruction.
#[derive(Clone, Copy)]
pub enum Source {
    Imm(i32),
    Rm(Rm<VReg>),
}

impl Source {
    pub fn constant(ty: Type, bits: u64) -> Source {
        match i32::try_from(bits as i64) {
            Err(_) if ty == Type::I64 => Source::Rm(Rm::Constant(bits)),
            _ => Source::Imm(bits as i32),
        }
    }
}

impl From<VReg> for Source {
    fn from(reg: VReg) -> Source {
        Source::Rm(reg.into())
    }
}

impl Selector<'_> {
    pub(super) fn fresh(&mut self, class: RegClass) -> VReg {
        self.out.vregs += 1;
        VReg::new(self.out.vregs - 1, class)
    }

    /// Adds `operands` to those already pushed, and ends the instruction.
    pub(super) fn emit(&mut self, inst: Inst, operands: &[Operand]) {
        let start = self.operands_taken;
        self.out.operands.extend_from_slice(operands);
        self.operands_taken = self.out.operands.len() as u32;
        self.out.insts.push(Instruction { inst, operands: start..self.operands_taken });
    }

    /// Makes the last instruction define `wanted` in place of `computed`.
    pub(super) fn rename_result(&mut self, computed: VReg, wanted: VReg) {
        let is_result = |operand: &&mut Operand| operand.kind() == OperandKind::Def;
        let result = self.out.operands.iter_mut().rfind(is_result).expect("an instruction was just emitted");
        assert_eq!(result.vreg(), computed, "the last instruction defines the result");
        *result = Operand::new(wanted, result.constraint(), result.kind(), result.pos());
    }

    pub(super) fn push_address(&mut self, address: Address<VReg>) -> Address<()> {
        address.map(|reg| self.out.operands.push(Operand::reg_use(reg)))
    }

    fn plain(&mut self, opcode: Opcode, reg: Option<Operand>, rm: Rm<VReg>, imm: Imm, implied: &[Operand]) {
        self.out.operands.extend(reg);
        let rm = match rm {
            Rm::Reg(reg) => {
                self.out.operands.push(Operand::any_use(reg));
                Rm::Reg(())
            }
            Rm::Mem(address) => Rm::Mem(self.push_address(address)),
            Rm::Constant(bits) => Rm::Constant(bits),
        };
        self.emit(Inst::Plain(Plain { opcode, rm, imm }), implied);
    }

    /// `result = op rm, imm`
    pub(super) fn define(&mut self, class: RegClass, opcode: Opcode, rm: impl Into<Rm<VReg>>, imm: Imm) -> VReg {
        let result = self.fresh(class);
        self.plain(opcode, Some(Operand::reg_def(result)), rm.into(), imm, &[]);
        result
    }

    pub(super) fn define_int(&mut self, opcode: Opcode, rm: impl Into<Rm<VReg>>) -> VReg {
        self.define(RegClass::Int, opcode, rm, Imm::None)
    }

    /// `left op= rm`
    pub(super) fn combine(&mut self, opcode: Opcode, left: VReg, rm: impl Into<Rm<VReg>>) -> VReg {
        let result = self.fresh(left.class());
        self.plain(opcode, Some(Operand::reg_use(left)), rm.into(), Imm::None, &[Operand::reg_reuse_def(result, 0)]);
        result
    }

    /// An instruction on two registers, for an opcode that cannot take a spill slot.
    pub(super) fn on_registers(&mut self, opcode: Opcode, imm: Imm, operands: &[Operand]) {
        self.emit(Inst::Plain(Plain { opcode, rm: Rm::Reg(()), imm }), operands);
    }

    /// `value = op value, imm`, for an opcode with a digit.
    pub(super) fn modify(&mut self, opcode: Opcode, value: VReg, imm: Imm) -> VReg {
        let result = self.fresh(RegClass::Int);
        self.on_registers(opcode, imm, &[Operand::reg_use(value), Operand::reg_reuse_def(result, 0)]);
        result
    }

    /// An instruction that writes only memory or the flags.
    pub(super) fn effect(&mut self, opcode: Opcode, reg: VReg, rm: impl Into<Rm<VReg>>) {
        self.plain(opcode, Some(Operand::reg_use(reg)), rm.into(), Imm::None, &[]);
    }

    pub(super) fn effect_with_imm(&mut self, (opcode, imm): (Opcode, Imm), rm: impl Into<Rm<VReg>>) {
        self.plain(opcode, None, rm.into(), imm, &[]);
    }

    pub(super) fn materialize(&mut self, class: RegClass, bits: u64) -> VReg {
        let result = self.fresh(class);
        self.emit(Inst::Constant(bits), &[Operand::reg_def(result)]);
        result
    }

    pub(super) fn alu(&mut self, op: Alu, ty: Type, left: VReg, right: impl Into<Source>) -> VReg {
        match right.into() {
            Source::Imm(value) => {
                let (opcode, imm) = op.rm_imm(ty, value);
                self.modify(opcode, left, imm)
            }
            Source::Rm(rm) => self.combine(op.reg_rm(ty), left, rm),
        }
    }

    pub(super) fn shift(&mut self, op: Shift, ty: Type, value: VReg, count: u32) -> VReg {
        self.modify(op.by_imm(ty), value, Imm::Byte(count as i8))
    }

    pub(super) fn sum(&mut self, ty: Type, address: Address<VReg>) -> VReg {
        let result = self.fresh(RegClass::Int);
        self.out.operands.push(Operand::reg_def(result));
        let address = self.push_address(Address { wraps: false, ..address });
        self.emit(Inst::Sum { ty, address }, &[]);
        result
    }
}
