//! BigInts, as a sign and 64-bit digits.
//!
//! Whatever takes linear time works on the cells in place. Only long products, quotients, powers and numerals go
//! through `num-bigint`. A result that would be too big is the hole.

mod arithmetic;
mod bits;
mod convert;
mod word;

use alloc::vec::Vec;
use core::cmp::Ordering;

use aotc_layout::cell::{CONTENTS, LENGTH, NEGATIVE, kind};
use num_bigint::BigUint;
pub use word::{from_digit, inline_word_of_bigint as low_bits};

use crate::heap;
use crate::value::Value;

/// V8's limit.
const MAX_BITS: u64 = 1 << 30;
const MAX_DIGITS: usize = (MAX_BITS / 64) as usize;

#[derive(Clone, Copy)]
struct Big<'a> {
    /// Never for zero.
    negative: bool,
    /// Lowest first, and the last is not zero.
    digits: &'a [u64],
}

impl Big<'_> {
    #[inline(always)]
    fn of(value: Value) -> Big<'static> {
        let cell = value.address();
        Big { negative: heap::read_u32(cell) & NEGATIVE != 0, digits: heap::slice(cell + CONTENTS, heap::length(cell)) }
    }

    #[inline(always)]
    fn len(self) -> usize {
        self.digits.len()
    }

    #[inline(always)]
    fn digit(self, index: usize) -> u64 {
        self.digits.get(index).copied().unwrap_or(0)
    }

    fn bits(self) -> u64 {
        self.digits.last().map_or(0, |top| 64 * self.len() as u64 - u64::from(top.leading_zeros()))
    }

    /// The lowest two digits.
    fn low(self) -> u128 {
        u128::from(self.digit(1)) << 64 | u128::from(self.digit(0))
    }

    /// The magnitude, or the greatest `u64` if it is more.
    fn saturated(self) -> u64 {
        if self.len() > 1 { u64::MAX } else { self.digit(0) }
    }

    fn compare_magnitude(self, other: Big) -> Ordering {
        self.len().cmp(&other.len()).then_with(|| self.digits.iter().rev().cmp(other.digits.iter().rev()))
    }

    fn to_library(self) -> BigUint {
        BigUint::new(self.digits.iter().flat_map(|&digit| [digit as u32, (digit >> 32) as u32]).collect::<Vec<_>>())
    }
}

/// A BigInt whose magnitude `fill` writes, in exactly `length` digits of which the highest may be zeros.
#[inline(always)]
fn build(negative: bool, length: usize, fill: impl FnOnce(&mut [u64])) -> Value {
    if length > MAX_DIGITS + 2 {
        return Value::HOLE;
    }
    let cell = heap::allocate(CONTENTS + 8 * length as u32);
    let digits = heap::slice_mut(cell + CONTENTS, length as u32);
    fill(digits);
    finish(cell, negative, digits)
}

/// Whether it has that sign, and a magnitude below 2^64.
pub fn is_digit(value: Value, negative: bool) -> bool {
    let big = Big::of(value);
    big.len() <= 1 && big.negative == negative
}

fn finish(cell: u32, negative: bool, digits: &[u64]) -> Value {
    let length = digits.iter().rposition(|&digit| digit != 0).map_or(0, |top| top + 1);
    heap::write_u32(cell, u32::from(kind::BIGINT) | if negative && length != 0 { NEGATIVE } else { 0 });
    heap::write_u32(cell + LENGTH, length as u32);
    if length > MAX_DIGITS { Value::HOLE } else { Value::bigint(cell) }
}

/// As [`build`], asking for each digit from the lowest up.
#[inline(always)]
fn generate(negative: bool, length: usize, mut digit: impl FnMut(usize) -> u64) -> Value {
    build(negative, length, |digits| digits.iter_mut().enumerate().for_each(|(index, place)| *place = digit(index)))
}

fn from_magnitude(negative: bool, magnitude: u128) -> Value {
    let halves = [magnitude as u64, (magnitude >> 64) as u64];
    if halves[1] == 0 {
        return from_digit(negative, halves[0]);
    }
    build(negative, 2, |digits| digits.copy_from_slice(&halves))
}

fn from_library(negative: bool, magnitude: &BigUint) -> Value {
    let mut digits = magnitude.iter_u64_digits();
    generate(negative, digits.len(), |_| digits.next().unwrap_or(0))
}

/// Lets the linker drop what follows from a program that can make no BigInt.
#[inline(always)]
fn assume_linked() {
    if !crate::link::has_bigint() {
        core::arch::wasm32::unreachable();
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn bigint_negate(value: Value) -> Value {
    assume_linked();
    let big = Big::of(value);
    generate(!big.negative, big.len(), |index| big.digit(index))
}

/// In the order of `aotc_ir::high::ArithOp`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(i32)]
#[expect(dead_code, reason = "compiled code makes these")]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Exponentiate,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
}

/// The usual case: neither operand is negative or has a second digit.
#[inline(always)]
fn on_digits(operator: Operator, left: u64, right: u64) -> Option<Value> {
    let (low, high) = match operator {
        Operator::Add => (left.wrapping_add(right), u64::from(left > !right)),
        Operator::Subtract if left >= right => (left - right, 0),
        Operator::Multiply => arithmetic::multiply_add(left, right, 0, 0),
        Operator::Divide => (left.checked_div(right)?, 0),
        Operator::Remainder => (left.checked_rem(right)?, 0),
        Operator::And => (left & right, 0),
        Operator::Or => (left | right, 0),
        Operator::Xor => (left ^ right, 0),
        Operator::ShiftLeft if right < 64 => (left << right, left >> 1 >> (63 - right)),
        Operator::ShiftRight if right < 64 => (left >> right, 0),
        _ => return None,
    };
    Some(if high == 0 {
        from_digit(false, low)
    } else {
        from_magnitude(false, u128::from(high) << 64 | u128::from(low))
    })
}

/// The hole stands for any error.
#[unsafe(no_mangle)]
pub extern "C" fn bigint_arithmetic(operator: Operator, left: Value, right: Value) -> Value {
    assume_linked();
    let (first, second) = (Big::of(left), Big::of(right));
    if first.len() | second.len() <= 1
        && !(first.negative | second.negative)
        && let Some(result) = on_digits(operator, first.digit(0), second.digit(0))
    {
        return result;
    }
    on_any(operator, left, right)
}

#[inline(never)]
fn on_any(operator: Operator, left: Value, right: Value) -> Value {
    let (left, right) = (Big::of(left), Big::of(right));
    match operator {
        Operator::Add => arithmetic::add(left, right),
        Operator::Subtract => arithmetic::add(left, Big { negative: !right.negative && right.len() != 0, ..right }),
        Operator::Multiply => arithmetic::multiply(left, right),
        Operator::Divide | Operator::Remainder => arithmetic::divide(left, right, operator == Operator::Remainder),
        Operator::Exponentiate => arithmetic::power(left, right),
        Operator::And => bits::combine(left, right, |a, b| a & b),
        Operator::Or => bits::combine(left, right, |a, b| a | b),
        Operator::Xor => bits::combine(left, right, |a, b| a ^ b),
        Operator::ShiftRightUnsigned => Value::HOLE,
        _ if right.negative == (operator == Operator::ShiftRight) => bits::shift_left(left, right.saturated()),
        _ => bits::shift_right(left, right.saturated()),
    }
}

/// -1, 0 or 1, or NaN. `right` is a BigInt or a Number.
#[unsafe(no_mangle)]
pub extern "C" fn bigint_compare(left: Value, right: Value) -> f64 {
    assume_linked();
    if right.is_bigint() {
        return f64::from(compare(Big::of(left), Big::of(right)) as i8);
    }
    let number = right.as_number();
    if !number.is_finite() {
        return -number.signum();
    }
    let whole = libm::trunc(number);
    let order = compare(Big::of(left), Big::of(convert::bigint_from_number(whole)));
    f64::from(order.then(whole.partial_cmp(&number).unwrap_or(Ordering::Equal)) as i8)
}

fn compare(left: Big, right: Big) -> Ordering {
    match (left.negative, right.negative) {
        (false, false) => left.compare_magnitude(right),
        (true, true) => right.compare_magnitude(left),
        _ => right.negative.cmp(&left.negative),
    }
}
