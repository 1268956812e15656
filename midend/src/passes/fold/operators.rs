//! The folds of comparisons and arithmetic.

use super::{Folder, Rewrite};
use crate::passes::flow::root;
use crate::passes::ranges;
use aotc_ir::Value;
use aotc_ir::high::{ArithOp, CompareOp, Constant, Op, Type, UnaryOp};
use smallvec::smallvec;

impl Folder<'_> {
    /// The code unit of a value that is read from a string by index, or -1 for `undefined`.
    fn unit_of(&self, value: Value) -> Option<Value> {
        let node = &self.body[root(self.body, value)];
        (node.op == Op::Character).then(|| node.args[0])
    }

    /// Compares code units in place of the strings made from them.
    fn compare_characters(&mut self, op: CompareOp, x: Value, y: Value) -> Option<Rewrite> {
        // `undefined` is neither less nor greater than a string, so an order needs two of those.
        let is_comparable = op == CompareOp::StrictEqual || (self.ty(x) | self.ty(y)) == Type::STRING;
        let unit = self.unit_of(x).filter(|_| is_comparable)?;
        let other = match self.constant(y) {
            Some(Constant::String(text)) => match *self.cx.program.strings.units(text) {
                [other] => self.add_constant(Constant::number(other.into())),
                _ => return None,
            },
            _ => self.unit_of(y)?,
        };
        Some(Rewrite::Instruction(Op::Compare(op), smallvec![unit, other]))
    }

    pub(super) fn compare(&mut self, op: CompareOp, x: Value, y: Value) -> Option<Rewrite> {
        if let Some(rewrite) = self.compare_characters(op, x, y) {
            return Some(rewrite);
        }
        let (left, right) = (self.ty(x), self.ty(y));
        let is_equality = matches!(op, CompareOp::StrictEqual | CompareOp::LooseEqual);
        if let (Some(a), Some(b)) = (left.range(), right.range()) {
            let ordered = |low: (i64, i64), high: (i64, i64), strictly: bool| {
                (low.1 + i64::from(strictly) <= high.0)
                    .then_some(true)
                    .or((low.0 + i64::from(strictly) > high.1).then_some(false))
            };
            let known = match op {
                CompareOp::Less | CompareOp::LessOrEqual => ordered(a, b, op == CompareOp::Less),
                CompareOp::Greater | CompareOp::GreaterOrEqual => ordered(b, a, op == CompareOp::Greater),
                _ if !left.may_be(right) => Some(false),
                _ => (a == b && a.0 == a.1).then_some(true),
            };
            return known.map(|truth| Rewrite::Constant(Constant::Bool(truth)));
        }
        if !is_equality || left.is_none() || right.is_none() {
            return None;
        }
        if op == CompareOp::LooseEqual {
            let is_same_type =
                [Type::NUMBER, Type::STRING, Type::BOOL, Type::OBJECT].iter().any(|&ty| (left | right).is(ty));
            return is_same_type.then(|| Rewrite::Instruction(Op::Compare(CompareOp::StrictEqual), smallvec![x, y]));
        }
        let known = match (self.constant(x), self.constant(y)) {
            _ if !left.may_be(right) => false,
            (Some(Constant::Number(a)), Some(Constant::Number(b))) => f64::from_bits(a) == f64::from_bits(b),
            (Some(a), Some(b)) if left != Type::BIGINT => a == b,
            // A constant goes on the right.
            (Some(_), None) => return Some(Rewrite::Instruction(Op::Compare(op), smallvec![y, x])),
            (_, Some(Constant::Undefined | Constant::Null | Constant::Hole)) => {
                return Some(Rewrite::Instruction(Op::IsType(right), smallvec![x]));
            }
            _ if x == y && (left.is(Type::INT) || !left.may_be(Type::NUMBER)) => true,
            _ => return None,
        };
        Some(Rewrite::Constant(Constant::Bool(known)))
    }

    pub(super) fn arith(&mut self, op: ArithOp, x: Value, y: Value) -> Option<Rewrite> {
        let numbers = [x, y].map(|value| self.constant(value).and_then(Constant::as_number));
        match (op, numbers) {
            (_, [Some(a), Some(b)]) => Some(Rewrite::Constant(Constant::number(evaluate(op, a, b)?))),
            // `x | 0` is the identity on an int32 only: not on a uint32, and not on -0.
            (ArithOp::BitOr | ArithOp::BitXor | ArithOp::ShiftLeft | ArithOp::ShiftRight, [_, Some(0.0)])
                if self.body[x].ty.is(Type::INT32) =>
            {
                Some(Rewrite::Value(x))
            }
            (ArithOp::ShiftRightUnsigned, [_, Some(0.0)]) if self.body[x].ty.is(Type::UINT32) => {
                Some(Rewrite::Value(x))
            }
            _ if [x, y].iter().any(|&v| self.ty(v) == Type::BOOL)
                && (self.ty(x) | self.ty(y)).is(Type::BOOL | Type::NUMBER) =>
            {
                let numbers = [x, y].map(|value| self.add(Op::Unary(UnaryOp::ToNumber), &[value], Type::NUMBER));
                Some(Rewrite::Instruction(Op::Arith(op), numbers[..].into()))
            }
            (ArithOp::Add, _) if self.ty(x) == Type::STRING && self.ty(y) == Type::STRING => {
                let is_empty = |value| self.truthiness(value) == Some(false);
                if is_empty(x) { Some(Rewrite::Value(y)) } else { is_empty(y).then_some(Rewrite::Value(x)) }
            }
            _ => None,
        }
    }

    pub(super) fn unary(&mut self, op: UnaryOp, x: Value) -> Option<Rewrite> {
        let unchanged = match op {
            UnaryOp::ToNumber => Type::NUMBER,
            UnaryOp::ToNumeric => Type::NUMERIC,
            UnaryOp::ToString => Type::STRING,
            UnaryOp::ToPropertyKey => Type::PROPERTY_KEY,
            _ => {
                let (binary, y) = ranges::as_binary(op).filter(|_| self.has_type(x, Type::NUMBER) == Some(true))?;
                let y = self.add_constant(Constant::number(y));
                return Some(Rewrite::Instruction(Op::Arith(binary), smallvec![x, y]));
            }
        };
        self.has_type(x, unchanged)?.then_some(Rewrite::Value(x))
    }
}

/// A power that may round is left to the kernel, whose rounding may differ from this machine's.
fn evaluate(op: ArithOp, a: f64, b: f64) -> Option<f64> {
    let int32 = |n: f64| (n.trunc() % 4_294_967_296.0) as i64 as i32;
    let (x, y) = (int32(a), int32(b));
    Some(match op {
        ArithOp::Add => a + b,
        ArithOp::Subtract => a - b,
        ArithOp::Multiply => a * b,
        ArithOp::Divide => a / b,
        ArithOp::Remainder => a % b,
        ArithOp::Exponentiate if a == 2.0 && b.fract() == 0.0 && (0.0..=64.0).contains(&b) => a.powi(y),
        ArithOp::Exponentiate => return None,
        ArithOp::BitAnd => (x & y).into(),
        ArithOp::BitOr => (x | y).into(),
        ArithOp::BitXor => (x ^ y).into(),
        ArithOp::ShiftLeft => x.wrapping_shl(y as u32).into(),
        ArithOp::ShiftRight => x.wrapping_shr(y as u32).into(),
        ArithOp::ShiftRightUnsigned => (x as u32).wrapping_shr(y as u32).into(),
    })
}
