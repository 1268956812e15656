//! The operations that see a BigInt as an endless row of bits in two's complement.

use super::{Big, MAX_BITS, generate};
use crate::value::Value;

/// Negates digits as they pass from the lowest up, if asked to. That turns a magnitude into two's complement, and back.
struct Negator {
    mask: u64,
    carry: bool,
}

impl Negator {
    #[inline(always)]
    fn new(negate: bool) -> Negator {
        Negator { mask: if negate { u64::MAX } else { 0 }, carry: negate }
    }

    #[inline(always)]
    fn next(&mut self, digit: u64) -> u64 {
        let result;
        (result, self.carry) = (digit ^ self.mask).overflowing_add(self.carry.into());
        result
    }
}

#[inline(always)]
pub fn combine(left: Big, right: Big, operation: impl Fn(u64, u64) -> u64) -> Value {
    let (mut first, mut second) = (Negator::new(left.negative), Negator::new(right.negative));
    let negative = operation(first.mask, second.mask) != 0;
    let mut result = Negator::new(negative);
    generate(negative, left.len().max(right.len()) + usize::from(negative), |index| {
        result.next(operation(first.next(left.digit(index)), second.next(right.digit(index))))
    })
}

/// The 64 bits of the magnitude from `start` up, which may be negative.
#[inline(always)]
pub fn window(big: Big, start: i64) -> u64 {
    let (index, offset) = ((start >> 6) as usize, start & 63);
    big.digit(index) >> offset | big.digit(index.wrapping_add(1)) << 1 << (63 - offset)
}

/// Whether the magnitude has a one among its lowest `count` bits.
pub fn has_bits_below(big: Big, count: u64) -> bool {
    let first = big.digits.iter().position(|&digit| digit != 0);
    first.is_some_and(|index| 64 * index as u64 + u64::from(big.digit(index).trailing_zeros()) < count)
}

pub fn shift_left(big: Big, count: u64) -> Value {
    let bits = if big.len() == 0 { 0 } else { big.bits().saturating_add(count) };
    if bits > MAX_BITS {
        return Value::HOLE;
    }
    generate(big.negative, bits.div_ceil(64) as usize, |index| window(big, 64 * index as i64 - count as i64))
}

pub fn shift_right(big: Big, count: u64) -> Value {
    let count = count.min(big.bits());
    // It rounds down, which makes a negative number's magnitude grow.
    let mut carry = big.negative && has_bits_below(big, count);
    generate(big.negative, (big.bits() - count).div_ceil(64) as usize + usize::from(carry), |index| {
        let digit;
        (digit, carry) = window(big, 64 * index as i64 + count as i64).overflowing_add(carry.into());
        digit
    })
}

/// `BigInt.asIntN` and `BigInt.asUintN`.
#[unsafe(no_mangle)]
pub extern "C" fn bigint_wrap(value: Value, bits: f64, signed: bool) -> Value {
    let (big, bits) = (Big::of(value), bits as u64);
    if big.bits() < bits && (signed || !big.negative) {
        return value;
    }
    if bits > MAX_BITS {
        return Value::HOLE;
    }
    // Negation flips every bit above the lowest one.
    let negative = signed
        && bits != 0
        && (window(big, bits as i64 - 1) & 1 == 1) != (big.negative && has_bits_below(big, bits - 1));
    let length = bits.div_ceil(64) as usize;
    let mut negator = Negator::new(big.negative != negative);
    generate(negative, length, |index| {
        let unused = if index + 1 == length { bits.wrapping_neg() % 64 } else { 0 };
        negator.next(big.digit(index)) & u64::MAX >> unused
    })
}
