//! BigInts, as a sign and 64-bit digits.
//!
//! Whatever takes linear time works on the cells in place. Only long products, quotients, powers and numerals go
//! through `num-bigint`. A result that would be too big is the hole.

mod arithmetic;
mod bits;
mod convert;

use alloc::vec::Vec;
use core::cmp::Ordering;

use aotc_layout::cell::{CONTENTS, LENGTH, NEGATIVE, kind};
use num_bigint::BigUint;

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

pub fn from_digit(negative: bool, magnitude: u64) -> Value {
    build(negative, 1, |digits| digits[0] = magnitude)
}

/// The value modulo 2^64.
pub fn low_bits(value: Value) -> u64 {
    let big = Big::of(value);
    if big.negative { big.digit(0).wrapping_neg() } else { big.digit(0) }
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
    generate(negative, 1 + usize::from(halves[1] != 0), |index| halves[index & 1])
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

/// `operator` is a place in `aotc_ir::high::ArithOp`. The hole stands for any error.
#[unsafe(no_mangle)]
pub extern "C" fn bigint_arithmetic(operator: i32, left: Value, right: Value) -> Value {
    assume_linked();
    let (left, right) = (Big::of(left), Big::of(right));
    match operator {
        0 => arithmetic::add(left, right),
        1 => arithmetic::add(left, Big { negative: !right.negative && right.len() != 0, ..right }),
        2 => arithmetic::multiply(left, right),
        3 | 4 => arithmetic::divide(left, right, operator == 4),
        5 => arithmetic::power(left, right),
        6 => bits::combine(left, right, |a, b| a & b),
        7 => bits::combine(left, right, |a, b| a | b),
        8 => bits::combine(left, right, |a, b| a ^ b),
        9 | 10 if right.negative == (operator == 10) => bits::shift_left(left, right.saturated()),
        9 | 10 => bits::shift_right(left, right.saturated()),
        _ => Value::HOLE,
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
