//! Turns a value into an operand: a register, an immediate, memory or an address.
//!
//! Conversions between `i32` and `i64` are mostly free. `i32.wrap_i64` shares the register of its
//! operand, whose upper half is then dirty; the few uses that would see it ask for a clean register.

use super::instructions::Source;
use super::{Selector, bit_width, class_of};
use crate::x86::{self, Address, Rm};
use aotc_ir::Value;
use aotc_ir::low::{BinaryOp, LoadKind, Op, Type, UnaryOp};
use regalloc2::VReg;

/// A load that the current instruction may do itself.
#[derive(Clone, Copy)]
pub struct Load {
    pub kind: LoadKind,
    pub pointer: Value,
    pub offset: u32,
}

impl Load {
    pub fn is_whole(self) -> bool {
        matches!(self.kind, LoadKind::I32Load | LoadKind::I64Load | LoadKind::F32Load | LoadKind::F64Load)
    }
}

impl Selector<'_> {
    pub(super) fn constant(&self, value: Value) -> Option<u64> {
        if let Op::Const(bits) = self.body[value].op { Some(bits) } else { None }
    }

    pub(super) fn immediate(&self, value: Value) -> Option<i32> {
        match Source::constant(self.body[value].ty, self.constant(value)?) {
            Source::Imm(imm) => Some(imm),
            Source::Rm(_) => None,
        }
    }

    pub(super) fn as_unary(&self, value: Value, op: UnaryOp) -> Option<Value> {
        let node = &self.body[value];
        (node.op == Op::Unary(op)).then(|| node.args[0])
    }

    /// The operands of a binary instruction, with a constant on the right if they commute.
    pub(super) fn as_binary(&self, value: Value, op: BinaryOp) -> Option<(Value, Value)> {
        use BinaryOp::*;
        let node = &self.body[value];
        let commutes =
            matches!(op, I32Add | I32Mul | I32And | I32Or | I32Xor | I64Add | I64Mul | I64And | I64Or | I64Xor);
        (node.op == Op::Binary(op)).then(|| match (node.args[0], node.args[1]) {
            (left, right) if commutes && self.constant(left).is_some() => (right, left),
            operands => operands,
        })
    }

    /// Whether computing it here, rather than where it stands, moves no work into a loop.
    pub(super) fn is_near(&self, value: Value) -> bool {
        self.cfg.innermost_loop(self.values[value].block) == self.cfg.innermost_loop(self.place.block)
    }

    pub(super) fn is_used_only_here(&self, value: Value) -> bool {
        self.values[value].uses == 1 && self.is_near(value)
    }

    /// A guess at whether an instruction may overwrite the value's register without copying it.
    pub(super) fn dies_here(&self, value: Value) -> bool {
        !self.values[value].is_needed_later && self.is_near(value) && self.constant(value).is_none()
    }

    /// The register that the value's own definition writes.
    pub(super) fn own_reg(&mut self, value: Value) -> VReg {
        self.values[value].is_needed_later |= !self.place.cold && self.is_near(value);
        if self.is_copied_parameter(value) && !self.cfg.dominates(self.calling_region, self.place.block) {
            return self.arrival(value);
        }
        let reg = self.values[value].vreg.unwrap_or_else(|| self.fresh(class_of(self.body[value].ty)));
        self.values[value].vreg = Some(reg);
        reg
    }

    /// The low half of `wide`, if an overflow test has left it in a register by now.
    fn checked_half(&self, wide: Value) -> Option<VReg> {
        let &(block, reg) = self.checked.get(&wide)?;
        let is_past = block != self.place.block || self.place.edge.is_some();
        (is_past && self.cfg.dominates(block, self.place.block)).then_some(reg)
    }

    /// Whether [`Self::reg`] may give an `i32` with a dirty upper half.
    pub(super) fn is_dirty(&self, value: Value) -> bool {
        self.as_unary(value, UnaryOp::I32WrapI64).is_some_and(|wide| {
            let count = self.as_binary(wide, BinaryOp::I64ShrU).and_then(|(_, count)| self.constant(count));
            self.checked_half(wide).is_none() && count.is_none_or(|count| count % 64 < 32)
        })
    }

    pub(super) fn reg(&mut self, mut value: Value) -> VReg {
        loop {
            let node = &self.body[value];
            match node.op {
                Op::Const(bits) => return self.materialize(class_of(node.ty), bits),
                Op::Unary(UnaryOp::I32WrapI64) => {
                    if let Some(half) = self.checked_half(node.args[0]) {
                        return half;
                    }
                }
                Op::Unary(UnaryOp::I64ExtendI32U) if !self.is_dirty(node.args[0]) => {}
                _ if self.place.cold && self.checked_half(value).is_some() => return self.redo_checked(value),
                _ => return self.own_reg(value),
            }
            value = node.args[0];
        }
    }

    /// A register in which an `i32` is zero-extended.
    pub(super) fn clean_reg(&mut self, value: Value) -> VReg {
        if !self.is_dirty(value) {
            return self.reg(value);
        }
        let source = self.rm(value);
        self.define_int(x86::LOAD, source)
    }

    /// The load that defines `value`, if memory is still as it was then.
    fn repeatable_load(&self, value: Value) -> Option<Load> {
        let node = &self.body[value];
        let Op::Load(kind, offset) = node.op else { return None };
        (self.values[value].epoch == self.epoch).then(|| Load { kind, pointer: node.args[0], offset })
    }

    /// A load that gives `value`, and that is better done by its user.
    pub(super) fn foldable_load(&self, value: Value) -> Option<Load> {
        let has_no_other_use = |value: Value| self.values[value].uses == 1 && self.values[value].vreg.is_none();
        if !has_no_other_use(value) {
            return None;
        }
        if let Some(bits) = self.as_unary(value, UnaryOp::F64ReinterpretI64) {
            let load = self.repeatable_load(bits).filter(|load| load.is_whole() && has_no_other_use(bits))?;
            return Some(Load { kind: LoadKind::F64Load, ..load });
        }
        let Some(wide) = self.as_unary(value, UnaryOp::I32WrapI64) else { return self.repeatable_load(value) };
        let (whole, skipped) = match self.as_binary(wide, BinaryOp::I64ShrU) {
            // Reading a tag from memory again is cheaper than copying and shifting the value.
            Some((whole, count)) if self.constant(count) == Some(32) => (whole, 4),
            _ => (wide, 0),
        };
        let load = self.repeatable_load(whole).filter(|load| load.kind == LoadKind::I64Load)?;
        let offset = load.offset.checked_add(skipped)?;
        has_no_other_use(wide).then_some(Load { kind: LoadKind::I32Load, offset, ..load })
    }

    pub(super) fn is_in_memory(&self, value: Value) -> bool {
        self.foldable_load(value).is_some_and(Load::is_whole)
    }

    pub(super) fn rm(&mut self, value: Value) -> Rm<VReg> {
        if let Some(bits) = self.constant(value) {
            return Rm::Constant(bits);
        }
        match self.foldable_load(value) {
            Some(load) if load.is_whole() => self.address(load.pointer, load.offset).into(),
            _ => self.reg(value).into(),
        }
    }

    pub(super) fn source(&mut self, value: Value) -> Source {
        self.immediate(value).map_or_else(|| Source::Rm(self.rm(value)), Source::Imm)
    }

    pub(super) fn address(&mut self, pointer: Value, offset: u32) -> Address<VReg> {
        let mut address = self.terms(pointer, false);
        address.offset = address.offset.wrapping_add(offset as i32);
        // The processor extends the sign of the offset.
        address.wraps |= address.offset < 0;
        address
    }

    /// Splits an integer into the parts of an address. With `is_root`, `value` is the sum being
    /// computed, and must itself be split.
    pub(super) fn terms(&mut self, value: Value, is_root: bool) -> Address<VReg> {
        let is_wide = bit_width(self.body[value].ty) == 64;
        let (add, shl) =
            if is_wide { (BinaryOp::I64Add, BinaryOp::I64Shl) } else { (BinaryOp::I32Add, BinaryOp::I32Shl) };
        let mut address = Address { base: None, index: None, shift: 0, offset: 0, wraps: false };
        if let Some(offset) = self.immediate(value) {
            return Address { offset, ..address };
        }
        // In an address any nearby sum is free. In arithmetic, one with other uses exists anyway.
        let absorbs = |this: &Self, part: Value| {
            if is_root { part == value || this.is_used_only_here(part) } else { this.is_near(part) }
        };
        let mut offset = 0i32;
        let mut without_constant = |this: &Self, part: Value| {
            let Some((rest, constant)) = this.as_binary(part, add).filter(|_| absorbs(this, part)) else { return part };
            let Some(total) = this.immediate(constant).and_then(|imm| offset.checked_add(imm)) else { return part };
            offset = total;
            rest
        };
        let scaled = |this: &Self, part: Value| {
            let (index, count) = this.as_binary(part, shl).filter(|_| absorbs(this, part))?;
            this.constant(count).filter(|&count| count <= 3).map(|count| (index, count as u8))
        };

        let rest = without_constant(self, value);
        let (base, index) = match self.as_binary(rest, add).filter(|_| absorbs(self, rest)) {
            Some((left, right)) => {
                let (left, right) = (without_constant(self, left), without_constant(self, right));
                match (scaled(self, left), scaled(self, right)) {
                    (Some(index), None) => (Some(right), Some(index)),
                    (_, index) => (Some(left), Some(index.unwrap_or((right, 0)))),
                }
            }
            None => scaled(self, rest).map_or((Some(rest), None), |index| (None, Some(index))),
        };
        address.offset = offset;
        address.wraps = base != Some(value) || self.is_dirty(value);
        address.base = base.map(|base| self.reg(base));
        if let Some((index, shift)) = index {
            (address.index, address.shift) = (Some(self.reg(index)), shift);
        }
        address
    }

    pub(super) fn type_of(&self, value: Value) -> Type {
        self.body[value].ty
    }
}
