//! The types of the results of arithmetic.
//!
//! An integer type promises an exact result that is never `-0`, so it is given only where the
//! operands' ranges prove that. `0 * -1` and `-1 % 1` are the cases to watch.

use aotc_ir::high::{ArithOp, CompareOp, MathOp, Type, UnaryOp};

type Range = (i64, i64);

/// The operator and right operand that do the same to a Number.
pub fn as_binary(op: UnaryOp) -> Option<(ArithOp, f64)> {
    match op {
        UnaryOp::Increment => Some((ArithOp::Add, 1.0)),
        UnaryOp::Decrement => Some((ArithOp::Subtract, 1.0)),
        UnaryOp::Negate => Some((ArithOp::Multiply, -1.0)),
        UnaryOp::BitNot => Some((ArithOp::BitXor, -1.0)),
        UnaryOp::ToNumber | UnaryOp::ToNumeric | UnaryOp::ToString | UnaryOp::ToPropertyKey | UnaryOp::TypeOf => None,
    }
}

/// For a product of two integers.
pub fn may_give_negative_zero(x: Type, y: Type) -> bool {
    let (zero, negative) = (Type::int(0, 0), Type::int(-Type::MAX_SAFE, -1));
    (x.may_be(zero) && y.may_be(negative)) || (x.may_be(negative) && y.may_be(zero))
}

/// The range after ToInt32, or ToUint32 if `whole` says so.
fn truncated(x: Type, whole: Type) -> Range {
    if x.is(whole) { x } else { whole }.range().unwrap_or((0, 0))
}

/// The least `2^n - 1` that is no less.
fn all_ones(n: i64) -> i64 {
    (n as u64 + 1).next_power_of_two() as i64 - 1
}

fn bitwise(op: ArithOp, x: Type, y: Type) -> Type {
    let (a, b) = (truncated(x, Type::INT32), truncated(y, Type::INT32));
    let shift = if b.0 == b.1 {
        (b.0 & 31, b.0 & 31)
    } else if b.0 >= 0 && b.1 < 32 {
        b
    } else {
        (0, 31)
    };
    let shifted =
        |(min, max): Range| Type::int((min >> shift.0).min(min >> shift.1), (max >> shift.0).max(max >> shift.1));
    match op {
        ArithOp::BitAnd => {
            [a, b].iter().filter(|r| r.0 >= 0).map(|r| r.1).min().map_or(Type::INT32, |max| Type::int(0, max))
        }
        ArithOp::BitOr if b == (0, 0) => Type::int(a.0, a.1),
        ArithOp::BitOr | ArithOp::BitXor if a.0 >= 0 && b.0 >= 0 => Type::int(0, all_ones(a.1.max(b.1))),
        ArithOp::ShiftLeft if a.0 >= 0 && a.1 << shift.1 <= i32::MAX.into() => Type::int(0, a.1 << shift.1),
        ArithOp::ShiftRight => shifted(a),
        ArithOp::ShiftRightUnsigned => shifted(truncated(x, Type::UINT32)),
        _ => Type::INT32,
    }
}

/// The bounds of a result that is an integer, which may lie beyond the safe ones.
fn bounds(op: ArithOp, x: Range, y: Range) -> (i128, i128) {
    let [a, b, c, d] = [x.0, x.1, y.0, y.1].map(i128::from);
    match op {
        ArithOp::Add => (a + c, b + d),
        ArithOp::Subtract => (a - d, b - c),
        ArithOp::Multiply => {
            let corners = [a * c, a * d, b * c, b * d];
            corners.into_iter().fold((i128::MAX, i128::MIN), |(min, max), n| (min.min(n), max.max(n)))
        }
        ArithOp::Remainder => {
            let most = (c.abs().max(d.abs()) - 1).max(0);
            (a.max(-most).min(0), b.min(most).max(0))
        }
        _ => (i128::MIN, i128::MAX),
    }
}

/// The type of a result that has been checked to be a safe integer.
pub fn checked(op: ArithOp, x: Type, y: Type) -> Type {
    let (Some(x), Some(y)) = (x.range(), y.range()) else { return Type::INT };
    let ((min, max), limit) = (bounds(op, x, y), i128::from(Type::MAX_SAFE));
    Type::int(min.clamp(-limit, limit) as i64, max.clamp(-limit, limit) as i64)
}

/// Whether the result on these integers is a safe integer, or `-0`.
pub fn is_safe(op: ArithOp, x: Type, y: Type) -> bool {
    let (Some(x), Some(y)) = (x.range(), y.range()) else { return false };
    let (min, max) = bounds(op, x, y);
    min >= -i128::from(Type::MAX_SAFE) && max <= Type::MAX_SAFE.into()
}

/// For operands that are Numbers.
pub fn on_numbers(op: ArithOp, x: Type, y: Type) -> Type {
    if op.is_bitwise() {
        return bitwise(op, x, y);
    }
    if let (Some(a), Some(b)) = (x.range(), y.range()) {
        let is_integer = match op {
            ArithOp::Multiply => !may_give_negative_zero(x, y),
            ArithOp::Remainder => a.0 >= 0 && b.0 > 0,
            _ => true,
        };
        if is_integer && is_safe(op, x, y) {
            return checked(op, x, y);
        }
    }
    if x == Type::DOUBLE || y == Type::DOUBLE { Type::DOUBLE } else { Type::NUMBER }
}

/// For any operands.
pub fn arith(op: ArithOp, x: Type, y: Type) -> Type {
    let plain = Type::NUMERIC | Type::BOOL | Type::NULLISH;
    let may_be_bigint = |ty: Type| ty.may_be(Type::BIGINT | Type::OBJECT);
    let as_number = |ty: Type| if ty.is(Type::NUMBER) { ty } else { Type::NUMBER };
    let mut result = on_numbers(op, as_number(x), as_number(y));
    if may_be_bigint(x) && may_be_bigint(y) && op != ArithOp::ShiftRightUnsigned {
        result = result | Type::BIGINT;
    }
    match op {
        ArithOp::Add if x.is(Type::STRING) || y.is(Type::STRING) => Type::STRING,
        ArithOp::Add if !x.is(plain) || !y.is(plain) => result | Type::STRING,
        _ => result,
    }
}

pub fn math(op: MathOp, x: Type, y: Type) -> Type {
    match (op, x.range(), y.range()) {
        (MathOp::Saturate, ..) if x.is(Type::INT32) => x,
        (MathOp::Imul | MathOp::Saturate, ..) => Type::INT32,
        (MathOp::Clz32, ..) => Type::int(0, 32),
        (MathOp::Floor | MathOp::Ceil | MathOp::Trunc, Some(_), _) => x,
        (MathOp::Abs, Some((min, max)), _) => Type::int(0, max.max(-min)),
        (MathOp::Min, Some(a), Some(b)) => Type::int(a.0.min(b.0), a.1.min(b.1)),
        (MathOp::Max, Some(a), Some(b)) => Type::int(a.0.max(b.0), a.1.max(b.1)),
        _ => Type::DOUBLE,
    }
}

/// What is left of the integers `x` when `x op y` is known to be `holds`.
pub fn narrowed(x: Type, op: CompareOp, holds: bool, y: Type) -> Type {
    let (Some((low, high)), Some((min, max))) = (x.range(), y.range()) else { return x };
    let bound = match (op, holds) {
        (CompareOp::Less, true) | (CompareOp::GreaterOrEqual, false) => Type::int(low, max - 1),
        (CompareOp::LessOrEqual, true) | (CompareOp::Greater, false) => Type::int(low, max),
        (CompareOp::Greater, true) | (CompareOp::LessOrEqual, false) => Type::int(min + 1, high),
        (CompareOp::GreaterOrEqual, true) | (CompareOp::Less, false) => Type::int(min, high),
        (CompareOp::LooseEqual | CompareOp::StrictEqual, true) => y,
        (CompareOp::LooseEqual | CompareOp::StrictEqual, false) => x,
    };
    // Code that cannot run keeps its types, so that it can still be lowered.
    Some(x.meet(bound)).filter(|ty| !ty.is_none()).unwrap_or(Type::int(low, low))
}

/// The comparison with its operands exchanged.
pub fn mirrored(op: CompareOp) -> CompareOp {
    match op {
        CompareOp::Less => CompareOp::Greater,
        CompareOp::LessOrEqual => CompareOp::GreaterOrEqual,
        CompareOp::Greater => CompareOp::Less,
        CompareOp::GreaterOrEqual => CompareOp::LessOrEqual,
        CompareOp::LooseEqual | CompareOp::StrictEqual => op,
    }
}
