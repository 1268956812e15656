//! Comparisons, and the branches and selects that read their flags.
//!
//! A test for overflow, done in `i64`, becomes the 32-bit operation and its overflow flag:
//!
//! ```text
//! v2 = i64.add (i64.extend_i32_s v0), (i64.extend_i32_s v1)        add eax, ecx
//! branch (i64.ne (i64.extend32_s v2), v2), b1, b2             =>   jo b1
//! b2: use (i32.wrap_i64 v2)                                        b2: use eax
//! ```

use super::instructions::Source;
use super::{Selector, class_of};
use crate::machine::{Condition, Inst};
use crate::x86::{self, Alu, Cc, Imm, Rm};
use aotc_ir::low::{BinaryOp, LoadKind, Op, Type, UnaryOp};
use aotc_ir::{Exit, Value};
use regalloc2::{Operand, RegClass, VReg};

/// What a comparison asks. Floats set the flags as unsigned integers do.
fn question(op: BinaryOp) -> Option<Cc> {
    use BinaryOp::*;
    Some(match op {
        I32Eq | I64Eq | F32Eq | F64Eq => Cc::EQUAL,
        I32Ne | I64Ne | F32Ne | F64Ne => Cc::NOT_EQUAL,
        I32LtS | I64LtS => Cc::LESS,
        I32GtS | I64GtS => Cc::GREATER,
        I32LeS | I64LeS => Cc::LESS_EQUAL,
        I32GeS | I64GeS => Cc::GREATER_EQUAL,
        I32LtU | I64LtU | F32Lt | F64Lt => Cc::BELOW,
        I32GtU | I64GtU | F32Gt | F64Gt => Cc::ABOVE,
        I32LeU | I64LeU | F32Le | F64Le => Cc::BELOW_EQUAL,
        I32GeU | I64GeU | F32Ge | F64Ge => Cc::ABOVE_EQUAL,
        _ => return None,
    })
}

/// 64-bit arithmetic on two values that fit in 32 bits. Each is an `i32` or a constant.
struct Widened {
    op: BinaryOp,
    left: Value,
    right: Value,
}

impl Selector<'_> {
    pub(super) fn is_comparison(&self, value: Value) -> bool {
        match self.body[value].op {
            Op::Binary(op) => question(op).is_some(),
            op => matches!(op, Op::Unary(UnaryOp::I32Eqz | UnaryOp::I64Eqz)),
        }
    }

    /// Strips `i32.eqz`, and says whether it did so an odd number of times.
    fn without_negations(&self, mut value: Value) -> (Value, bool) {
        let mut negated = false;
        // The bound keeps a long chain from taking quadratic time.
        for _ in 0..4 {
            let Some(inner) = self.as_unary(value, UnaryOp::I32Eqz) else { break };
            (value, negated) = (inner, !negated);
        }
        (value, negated)
    }

    fn widened(&self, value: Value) -> Option<Widened> {
        let Op::Binary(op @ (BinaryOp::I64Add | BinaryOp::I64Sub | BinaryOp::I64Mul)) = self.body[value].op else {
            return None;
        };
        let narrow = |wide| self.as_unary(wide, UnaryOp::I64ExtendI32S).or(self.immediate(wide).map(|_| wide));
        let (left, right) = self.as_binary(value, op)?;
        Some(Widened { op, left: narrow(left)?, right: narrow(right)? })
    }

    /// The result that `test` checks for overflow, and the flags that make `test` true.
    fn overflow_test(&self, test: Value) -> Option<(Value, Cc)> {
        let node = &self.body[test];
        let cc = match node.op {
            Op::Binary(BinaryOp::I64Ne) => Cc::OVERFLOW,
            Op::Binary(BinaryOp::I64Eq) => Cc::OVERFLOW.negated(),
            _ => return None,
        };
        let extended = |value| {
            let wrapped = self.as_unary(value, UnaryOp::I64ExtendI32S);
            self.as_unary(value, UnaryOp::I64Extend32S).or_else(|| self.as_unary(wrapped?, UnaryOp::I32WrapI64))
        };
        let (a, b) = (node.args[0], node.args[1]);
        let result = [(a, b), (b, a)].into_iter().find(|&(x, y)| extended(x) == Some(y))?.1;
        self.widened(result).map(|_| (result, cc))
    }

    pub(super) fn find_overflow_checks(&mut self) {
        for &block in &self.cfg.order {
            let term = &self.body[block].term;
            if let (Exit::Branch, Some(test)) = (term.exit, term.operand)
                && let Some((result, _)) = self.overflow_test(self.without_negations(test).0)
                && !self.checked.contains_key(&result)
            {
                let half = self.fresh(RegClass::Int);
                self.checked.insert(result, (block, half));
            }
        }
    }

    fn arithmetic(&mut self, op: BinaryOp, ty: Type, left: VReg, right: Source) -> VReg {
        match op {
            BinaryOp::I64Add => self.alu(Alu::Add, ty, left, right),
            BinaryOp::I64Sub => self.alu(Alu::Sub, ty, left, right),
            _ => self.multiply(ty, left, right),
        }
    }

    /// Computes all 64 bits of a checked result, so that only the cold code that wants them pays.
    pub(super) fn redo_checked(&mut self, value: Value) -> VReg {
        let Widened { op, left, right } = self.widened(value).expect("only widened arithmetic is checked");
        // Their own registers, since an operand may be a checked result too and the chain may be long.
        let cold = std::mem::replace(&mut self.place.cold, false);
        let [left, right] = [left, right].map(|narrow| {
            let source = self.rm(narrow);
            self.define_int(x86::MOVSXD, source)
        });
        self.place.cold = cold;
        self.arithmetic(op, Type::I64, left, right.into())
    }

    /// Sets the flags for the branch that ends the current block.
    pub(super) fn branch_condition(&mut self, test: Value) -> Condition {
        let (inner, negated) = self.without_negations(test);
        let Some((result, cc)) = self.overflow_test(inner) else { return self.condition(test) };
        let Widened { op, mut left, mut right } = self.widened(result).expect("an overflow test has such a result");
        if op != BinaryOp::I64Sub {
            (left, right) = self.commute(left, right);
        }
        let (left, right) = (self.reg(left), self.source(right));
        let half = self.arithmetic(op, Type::I32, left, right);
        if let Some(&(_, wanted)) = self.checked.get(&result).filter(|(block, _)| *block == self.place.block) {
            self.rename_result(half, wanted);
        }
        Condition::Flags(if negated { cc.negated() } else { cc })
    }

    /// Sets the flags, and returns what holds of them if `test` is not zero.
    fn condition(&mut self, test: Value) -> Condition {
        let (inner, negated) = self.without_negations(test);
        let holds = if self.is_comparison(inner) && self.is_near(inner) {
            self.comparison(inner)
        } else {
            Condition::Flags(self.compare_with_zero(inner, Cc::NOT_EQUAL))
        };
        if negated { holds.negated() } else { holds }
    }

    fn comparison(&mut self, value: Value) -> Condition {
        let node = &self.body[value];
        let Op::Binary(op) = node.op else { return Condition::Flags(self.compare_with_zero(node.args[0], Cc::EQUAL)) };
        let cc = question(op).expect("the value is a comparison");
        match class_of(op.operand()) {
            RegClass::Int => Condition::Flags(self.compare_integers(node.args[0], node.args[1], cc)),
            _ => self.compare_floats(node.args[0], node.args[1], cc),
        }
    }

    fn compare_floats(&mut self, mut left: Value, mut right: Value, mut cc: Cc) -> Condition {
        // Only "above" is false for NaN.
        if matches!(cc, Cc::BELOW | Cc::BELOW_EQUAL) {
            (left, right, cc) = (right, left, cc.swapped());
        }
        let (reg, rm) = (self.reg(left), self.rm(right));
        self.effect(x86::ucomis(self.type_of(left)), reg, rm);
        match cc {
            Cc::EQUAL if left == right => Condition::Flags(Cc::UNORDERED.negated()),
            Cc::NOT_EQUAL if left == right => Condition::Flags(Cc::UNORDERED),
            Cc::EQUAL | Cc::NOT_EQUAL => Condition::FloatEqual(cc == Cc::EQUAL),
            _ => Condition::Flags(cc),
        }
    }

    fn compare_integers(&mut self, mut left: Value, mut right: Value, mut cc: Cc) -> Cc {
        let ty = self.type_of(left);
        if self.constant(left).is_some() || (self.is_in_memory(left) && self.constant(right).is_none()) {
            (left, right, cc) = (right, left, cc.swapped());
        }
        match self.source(right) {
            Source::Imm(0) => return self.compare_with_zero(left, cc),
            Source::Imm(imm) => self.compare_with_immediate(left, imm, cc),
            Source::Rm(rm) => {
                let reg = self.reg(left);
                self.effect(Alu::Cmp.reg_rm(ty), reg, rm);
            }
        }
        cc
    }

    fn compare_with_immediate(&mut self, value: Value, imm: i32, cc: Cc) {
        if let Some(load) = self.foldable_load(value).filter(|load| load.kind == LoadKind::I32Load8U)
            && let Ok(byte) = u8::try_from(imm)
            && !cc.is_signed()
        {
            let address = self.address(load.pointer, load.offset);
            return self.effect_with_imm((x86::CMP8_IMM, Imm::Byte(byte as i8)), address);
        }
        let ty = self.type_of(value);
        match self.rm(value) {
            Rm::Reg(reg) if imm == 0 => self.on_registers(x86::TEST.sized(ty), Imm::None, &[Operand::reg_use(reg); 2]),
            rm => self.effect_with_imm(Alu::Cmp.rm_imm(ty, imm), rm),
        }
    }

    fn compare_with_zero(&mut self, value: Value, cc: Cc) -> Cc {
        let ty = self.type_of(value);
        let and = if ty == Type::I64 { BinaryOp::I64And } else { BinaryOp::I32And };
        match self.as_binary(value, and).filter(|_| cc.is_equality() && self.is_used_only_here(value)) {
            Some((bits, mask)) => self.test_bits(ty, bits, mask),
            None => self.compare_with_immediate(value, 0, cc),
        }
        cc
    }

    fn test_bits(&mut self, ty: Type, bits: Value, mask: Value) {
        match self.source(mask) {
            Source::Imm(mask @ 0..=255) => {
                // Every kind of load has the same first byte.
                let rm = match self.foldable_load(bits) {
                    Some(load) => self.address(load.pointer, load.offset).into(),
                    None => self.rm(bits),
                };
                self.effect_with_imm((x86::TEST8_IMM, Imm::Byte(mask as i8)), rm);
            }
            Source::Imm(mask) => {
                let rm = self.rm(bits);
                self.effect_with_imm((x86::TEST_IMM.sized(ty), Imm::Dword(mask)), rm);
            }
            Source::Rm(mask) => {
                let reg = self.reg(bits);
                self.effect(x86::TEST.sized(ty), reg, mask);
            }
        }
    }

    fn set(&mut self, condition: Condition) -> VReg {
        match condition {
            Condition::Flags(cc) => {
                let result = self.fresh(RegClass::Int);
                self.emit(Inst::Set(cc), &[Operand::reg_def(result)]);
                result
            }
            Condition::FloatEqual(wanted) => {
                let equal = self.set(Condition::Flags(if wanted { Cc::EQUAL } else { Cc::NOT_EQUAL }));
                self.combine(Cc::UNORDERED.cmov(Type::I32), equal, Rm::Constant(u64::from(!wanted)))
            }
        }
    }

    /// A comparison as zero or one.
    pub(super) fn boolean(&mut self, value: Value) -> VReg {
        let is_negation = self.as_unary(value, UnaryOp::I32Eqz).is_some();
        let condition = if is_negation { self.condition(value) } else { self.comparison(value) };
        self.set(condition)
    }

    pub(super) fn move_if(&mut self, cc: Cc, ty: Type, old: VReg, new: VReg) -> VReg {
        if class_of(ty) == RegClass::Int {
            return self.combine(cc.cmov(ty), old, new);
        }
        let result = self.fresh(RegClass::Float);
        let operands = [Operand::reg_use(old), Operand::any_use(new), Operand::reg_reuse_def(result, 0)];
        self.emit(Inst::MoveFloatIf(cc), &operands);
        result
    }

    pub(super) fn select_value(&mut self, ty: Type, test: Value, yes: Value, no: Value) -> VReg {
        let overwrites_yes = self.dies_here(yes) && !self.dies_here(no) && self.constant(no).is_none();
        let (yes, no) = (self.reg(yes), self.reg(no));
        match self.condition(test) {
            Condition::Flags(cc) if overwrites_yes => self.move_if(cc.negated(), ty, yes, no),
            Condition::Flags(cc) => self.move_if(cc, ty, no, yes),
            Condition::FloatEqual(wanted) => {
                let (equal, unequal) = if wanted { (yes, no) } else { (no, yes) };
                let if_ordered = self.move_if(Cc::NOT_EQUAL, ty, equal, unequal);
                self.move_if(Cc::UNORDERED, ty, if_ordered, unequal)
            }
        }
    }
}
