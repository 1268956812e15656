//! Which bits of a value are the same on every run.
//!
//! This is what sees through a boxed value: the high half of `or(extend_u(x), TAG << 32)` is known,
//! so every test of its tag has a known answer.

use super::evaluate::{self, mask};
use aotc_ir::low::{BinaryOp, LoadKind, Op, Type, UnaryOp};

/// The bits that are surely set, and those that may be. They are also bounds on the unsigned value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits {
    pub min: u64,
    pub max: u64,
}

impl Bits {
    pub fn exactly(bits: u64) -> Bits {
        Bits { min: bits, max: bits }
    }

    pub fn unknown(ty: Type) -> Bits {
        Bits { min: 0, max: mask(ty) }
    }

    fn at_most(bound: u64) -> Bits {
        Bits { min: 0, max: u64::MAX.checked_shr(bound.leading_zeros()).unwrap_or(0) }
    }

    pub fn constant(self) -> Option<u64> {
        (self.min == self.max).then_some(self.min)
    }

    /// Whether the value is non-zero, if that is known.
    pub fn truth(self) -> Option<bool> {
        if self.min != 0 { Some(true) } else { (self.max == 0).then_some(false) }
    }

    pub fn either(self, other: Bits) -> Bits {
        Bits { min: self.min & other.min, max: self.max | other.max }
    }

    fn answer(known: Option<bool>) -> Bits {
        known.map_or(Bits::at_most(1), |answer| Bits::exactly(answer.into()))
    }

    /// The bits of a result, given those of each operand.
    pub fn of(op: Op, ty: Type, operand: impl Fn(usize) -> Bits) -> Bits {
        use LoadKind::*;
        let bits = match op {
            Op::Const(bits) => Some(Bits::exactly(bits)),
            Op::Unary(op) => unary(op, operand(0)),
            Op::Binary(op) => binary(op, operand(0), operand(1)),
            Op::Select => Some(operand(1).either(operand(2))),
            Op::Load(kind @ (I32Load8U | I32Load16U | I64Load8U | I64Load16U | I64Load32U), _) => {
                Some(Bits::at_most((1 << (8 * kind.width())) - 1))
            }
            _ => None,
        };
        bits.map_or(Bits::unknown(ty), |Bits { min, max }| Bits { min: min & mask(ty), max: max & mask(ty) })
    }
}

fn unary(op: UnaryOp, x: Bits) -> Option<Bits> {
    use UnaryOp::*;
    match op {
        I32Eqz | I64Eqz => Some(Bits::answer(x.truth().map(|truth| !truth))),
        // Each bit of the result is a copy of one bit of the operand.
        I32WrapI64 | I64ExtendI32U | I64ExtendI32S | I32Extend8S | I32Extend16S => {
            Some(Bits { min: evaluate::unary(op, x.min)?, max: evaluate::unary(op, x.max)? })
        }
        _ => evaluate::unary(op, x.constant()?).map(Bits::exactly),
    }
}

fn binary(op: BinaryOp, x: Bits, y: Bits) -> Option<Bits> {
    use BinaryOp::*;
    if let (Some(x), Some(y)) = (x.constant(), y.constant()) {
        return evaluate::binary(op, x, y).map(Bits::exactly);
    }
    let at_bounds =
        || Some(Bits { min: evaluate::binary(op, x.min, y.min)?, max: evaluate::binary(op, x.max, y.max)? });
    let differ = x.min & !y.max != 0 || y.min & !x.max != 0;
    // An ordering is settled if it has one answer at both extremes.
    let ordering = || {
        let answer = evaluate::binary(op, x.min, y.max);
        answer.filter(|_| answer == evaluate::binary(op, x.max, y.min)).map(|answer| answer != 0)
    };
    let signs_known = ((x.min ^ x.max) | (y.min ^ y.max)) <= mask(op.operand()) >> 1;
    match op {
        I32And | I64And | I32Or | I64Or => at_bounds(),
        I32Shl | I64Shl | I32ShrU | I64ShrU | I32ShrS | I64ShrS if y.constant().is_some() => at_bounds(),
        I32ShrU | I64ShrU => Some(Bits::at_most(x.max)),
        I32Xor | I64Xor => {
            Some(Bits { min: (x.min & !y.max) | (y.min & !x.max), max: (x.max | y.max) & !(x.min & y.min) })
        }
        I32Add | I64Add if x.max & y.max == 0 => at_bounds(),
        I32Add | I64Add => x.max.checked_add(y.max).map(Bits::at_most),
        I32Mul | I64Mul => x.max.checked_mul(y.max).map(Bits::at_most),
        I32Eq | I64Eq => Some(Bits::answer(differ.then_some(false))),
        I32Ne | I64Ne => Some(Bits::answer(differ.then_some(true))),
        I32LtU | I32GtU | I32LeU | I32GeU | I64LtU | I64GtU | I64LeU | I64GeU => Some(Bits::answer(ordering())),
        I32LtS | I32GtS | I32LeS | I32GeS | I64LtS | I64GtS | I64LeS | I64GeS if signs_known => {
            Some(Bits::answer(ordering()))
        }
        _ => op.is_comparison().then(|| Bits::answer(None)),
    }
}
