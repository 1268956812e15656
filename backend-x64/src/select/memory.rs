//! Loads, stores, and copies and fills of a small known length.

use super::instructions::Source;
use super::{Selector, class_of};
use crate::machine::Inst;
use crate::x86::{self, Address, Alu, Imm, Opcode};
use aotc_ir::low::{BinaryOp, LoadKind, Op, StoreKind, Type, UnaryOp};
use aotc_ir::{Node, Value};
use regalloc2::{RegClass, VReg};
use smallvec::SmallVec;

/// A copy holds all its bytes in registers at once, since the ranges may overlap.
const LONGEST_INLINE_COPY: u64 = 32;
const LONGEST_INLINE_FILL: u64 = 64;

fn unsigned_load(bytes: u32) -> Opcode {
    match bytes {
        1 => x86::MOVZX8,
        2 => x86::MOVZX16,
        4 => x86::LOAD,
        _ => x86::LOAD.wide(),
    }
}

impl Selector<'_> {
    pub(super) fn load(&mut self, kind: LoadKind, pointer: Value, offset: u32) -> VReg {
        use LoadKind::*;
        let ty = kind.result();
        let opcode = match kind {
            I32Load8U | I64Load8U => unsigned_load(1),
            I32Load16U | I64Load16U => unsigned_load(2),
            I32Load | I64Load32U => unsigned_load(4),
            I64Load => unsigned_load(8),
            I32Load8S | I64Load8S => x86::MOVSX8.sized(ty),
            I32Load16S | I64Load16S => x86::MOVSX16.sized(ty),
            I64Load32S => x86::MOVSXD,
            F32Load | F64Load => x86::LOAD_XMM.scalar(ty),
        };
        let address = self.address(pointer, offset);
        self.define(class_of(ty), opcode, address, Imm::None)
    }

    pub(super) fn load_far(&mut self, pointer: Value) -> VReg {
        let address = Address::at(self.reg(pointer), 0);
        self.define(RegClass::Int, unsigned_load(8), address, Imm::None)
    }

    pub(super) fn store(&mut self, kind: StoreKind, pointer: Value, offset: u32, mut value: Value) {
        use UnaryOp::*;
        let bytes = kind.width();
        let is_whole = bytes * 8 == super::bit_width(kind.operand());
        let address = self.address(pointer, offset);
        if is_whole
            && let Op::Unary(I32ReinterpretF32 | I64ReinterpretF64 | F32ReinterpretI32 | F64ReinterpretI64) =
                self.body[value].op
        {
            value = self.body[value].args[0];
        }
        if let Some(bits) = self.constant(value) {
            self.store_constant(address, bytes, bits);
        } else if let Some((op, operand)) = self.update_in_place(pointer, offset, value).filter(|_| is_whole) {
            let ty = self.type_of(value);
            match self.immediate(operand) {
                Some(imm) => self.effect_with_imm(op.rm_imm(ty, imm), address),
                None => {
                    let operand = self.reg(operand);
                    self.effect(op.rm_reg(ty), operand, address);
                }
            }
        } else {
            let value = self.reg(value);
            self.store_register(address, bytes, value);
        }
    }

    /// Matches `value = load(pointer + offset) op operand`.
    fn update_in_place(&self, pointer: Value, offset: u32, value: Value) -> Option<(Alu, Value)> {
        use BinaryOp::*;
        let Op::Binary(op) = self.body[value].op else { return None };
        let alu = match op {
            I32Add | I64Add => Alu::Add,
            I32Sub | I64Sub => Alu::Sub,
            I32And | I64And => Alu::And,
            I32Or | I64Or => Alu::Or,
            I32Xor | I64Xor => Alu::Xor,
            _ => return None,
        };
        let (old, operand) = self.as_binary(value, op)?;
        let load = self.foldable_load(old).filter(|load| load.is_whole() && load.offset == offset)?;
        let same_constant = self.constant(pointer).is_some() && self.constant(pointer) == self.constant(load.pointer);
        (self.is_used_only_here(value) && (load.pointer == pointer || same_constant)).then_some((alu, operand))
    }

    fn store_register(&mut self, address: Address<VReg>, bytes: u32, value: VReg) {
        let opcode = match (value.class(), bytes) {
            (RegClass::Int, 1) => x86::STORE8,
            (RegClass::Int, 2) => x86::STORE16,
            (RegClass::Int, 4) => x86::STORE,
            (RegClass::Int, _) => x86::STORE.wide(),
            (_, 4) => x86::STORE_XMM.scalar(Type::F32),
            _ => x86::STORE_XMM.scalar(Type::F64),
        };
        self.effect(opcode, value, address);
    }

    fn store_constant(&mut self, address: Address<VReg>, bytes: u32, bits: u64) {
        let form = match (bytes, Source::constant(Type::I64, bits)) {
            (1, _) => (x86::STORE8_IMM, Imm::Byte(bits as i8)),
            (2, _) => (x86::STORE16_IMM, Imm::Word(bits as i16)),
            (4, _) => (x86::STORE_IMM, Imm::Dword(bits as i32)),
            (_, Source::Imm(imm)) => (x86::STORE_IMM.wide(), Imm::Dword(imm)),
            // One store, since a load cannot be forwarded from two.
            _ => {
                let address = self.push_address(address);
                return self.emit(Inst::StoreConstant { address, bits }, &[]);
            }
        };
        self.effect_with_imm(form, address);
    }

    /// Does a copy or a fill without a call, if it can.
    pub(super) fn small_block_operation(&mut self, node: &Node<Op>) -> bool {
        let (is_copy, byte) = (node.op == Op::MemoryCopy, self.constant(node.args[1]));
        let length = match self.constant(node.args[2]) {
            Some(0) => return true,
            Some(length @ ..=LONGEST_INLINE_COPY) if is_copy => length as u32,
            Some(length @ ..=LONGEST_INLINE_FILL) if !is_copy && byte.is_some() => length as u32,
            _ => return false,
        };
        // The last piece may overlap the one before it.
        let bytes = 1 << length.min(8).ilog2();
        let offsets = (0..length.div_ceil(bytes)).map(|piece| (piece * bytes).min(length - bytes) as i32);
        let to = self.address(node.args[0], 0);
        if let Some(byte) = byte.filter(|_| !is_copy) {
            let bits = u64::from_le_bytes([byte as u8; 8]);
            offsets.for_each(|offset| self.store_constant(to.plus(offset), bytes, bits));
        } else {
            let from = self.address(node.args[1], 0);
            let pieces: SmallVec<[_; 4]> =
                offsets.map(|offset| (offset, self.define_int(unsigned_load(bytes), from.plus(offset)))).collect();
            for (offset, piece) in pieces {
                self.store_register(to.plus(offset), bytes, piece);
            }
        }
        true
    }
}
