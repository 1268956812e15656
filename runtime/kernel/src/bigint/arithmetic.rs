//! Sums, products, quotients and powers.

use super::{Big, MAX_BITS, bits, build, from_library, from_magnitude, generate};
use crate::value::Value;

/// Above this many digits in both factors, the library's methods beat long multiplication.
const LONG_MULTIPLICATION_DIGITS: usize = 32;

pub fn add(left: Big, right: Big) -> Value {
    let (large, small) = if left.compare_magnitude(right).is_lt() { (right, left) } else { (left, right) };
    let mut carry = false;
    if left.negative == right.negative {
        generate(large.negative, large.len() + 1, |index| {
            let sum;
            (sum, carry) = large.digit(index).carrying_add(small.digit(index), carry);
            sum
        })
    } else {
        generate(large.negative, large.len(), |index| {
            let difference;
            (difference, carry) = large.digit(index).borrowing_sub(small.digit(index), carry);
            difference
        })
    }
}

/// `left * right + first + second`, as its low and high digits. Wasm has no wide product.
#[inline(always)]
pub fn multiply_add(left: u64, right: u64, first: u64, second: u64) -> (u64, u64) {
    let low = |digit: u64| digit & 0xFFFF_FFFF;
    let bottom = low(left) * low(right) + low(first) + low(second);
    let cross = (left >> 32) * low(right) + (bottom >> 32) + (first >> 32);
    let middle = low(left) * (right >> 32) + low(cross) + (second >> 32);
    (middle << 32 | low(bottom), (left >> 32) * (right >> 32) + (cross >> 32) + (middle >> 32))
}

pub fn multiply(left: Big, right: Big) -> Value {
    let negative = left.negative != right.negative;
    let (long, short) = if left.len() < right.len() { (right, left) } else { (left, right) };
    if short.len() == 0 {
        return from_magnitude(false, 0);
    }
    if left.bits() + right.bits() > MAX_BITS + 1 {
        return Value::HOLE;
    }
    if short.len() > LONG_MULTIPLICATION_DIGITS {
        return from_library(negative, &(left.to_library() * right.to_library()));
    }
    build(negative, long.len() + short.len(), |product| {
        for (row, &factor) in short.digits.iter().enumerate() {
            let mut carry = 0;
            for (place, &digit) in product[row..].iter_mut().zip(long.digits) {
                (*place, carry) = multiply_add(digit, factor, if row == 0 { 0 } else { *place }, carry);
            }
            product[row + long.len()] = carry;
        }
    })
}

/// The quotient, rounded towards zero, or else the remainder.
pub fn divide(left: Big, right: Big, remainder: bool) -> Value {
    let negative = if remainder { left.negative } else { left.negative != right.negative };
    if right.len() == 0 {
        return Value::HOLE;
    }
    if left.len() < right.len() {
        return generate(negative, if remainder { left.len() } else { 0 }, |index| left.digit(index));
    }
    if left.len() == 1 {
        let (left, right) = (left.digit(0), right.digit(0));
        return from_magnitude(negative, if remainder { left % right } else { left / right }.into());
    }
    if left.len() == 2 {
        return from_magnitude(negative, if remainder { left.low() % right.low() } else { left.low() / right.low() });
    }
    if right.len() == 1 {
        let mut rest = 0;
        let mut step = |digit: u64| {
            let part = rest << 64 | u128::from(digit);
            let quotient = part / right.low();
            rest = part - quotient * right.low();
            quotient as u64
        };
        if remainder {
            left.digits.iter().rev().for_each(|&digit| _ = step(digit));
            return from_magnitude(negative, rest);
        }
        return build(negative, left.len(), |quotient| {
            quotient.iter_mut().zip(left.digits).rev().for_each(|(place, &digit)| *place = step(digit));
        });
    }
    let (left, right) = (left.to_library(), right.to_library());
    from_library(negative, &if remainder { left % right } else { left / right })
}

/// The logarithm of a magnitude that is not zero, rounded down. Each squaring gives one more binary place.
fn least_log2(big: Big) -> f64 {
    let top = bits::window(big, big.bits() as i64 - 53);
    let (mut logarithm, mut rest) = ((big.bits() - 1) as f64, top as f64 / (1_u64 << 52) as f64);
    for place in 1..=32 {
        rest *= rest;
        if rest >= 2.0 {
            (logarithm, rest) = (logarithm + 1.0 / (1_u64 << place) as f64, rest / 2.0);
        }
    }
    logarithm
}

pub fn power(base: Big, exponent: Big) -> Value {
    let negative = base.negative && exponent.digit(0) % 2 == 1;
    let count = exponent.saturated();
    if exponent.negative {
        return Value::HOLE;
    }
    if count == 0 || base.bits() <= 1 {
        return from_magnitude(negative, if count == 0 { 1 } else { base.low() });
    }
    if base.bits().saturating_mul(count) > MAX_BITS && least_log2(base) * count as f64 >= MAX_BITS as f64 {
        return Value::HOLE;
    }
    if base.len() == 1 && base.digit(0).is_power_of_two() {
        return bits::shift_left(Big { negative, digits: &[1] }, (base.bits() - 1) * count);
    }
    match base.low().checked_pow(count as u32) {
        Some(result) if base.len() <= 2 => from_magnitude(negative, result),
        _ => from_library(negative, &base.to_library().pow(count as u32)),
    }
}
