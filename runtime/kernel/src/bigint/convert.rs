//! Conversions between BigInts and Numbers or text.

use alloc::vec::Vec;

use aotc_layout::string::MAX_LENGTH;
use num_bigint::BigUint;

use super::{Big, assume_linked, bits, from_library, from_magnitude};
use crate::number::{self, Natural};
use crate::string::Builder;
use crate::value::Value;

#[unsafe(no_mangle)]
pub extern "C" fn bigint_from_number(integer: f64) -> Value {
    let (mantissa, exponent) = number::decompose(integer);
    if exponent <= 0 {
        return super::from_digit(integer < 0.0, integer.abs() as i64 as u64);
    }
    bits::shift_left(Big { negative: integer < 0.0, digits: &[mantissa] }, exponent as u64)
}

#[unsafe(no_mangle)]
pub extern "C" fn bigint_to_number(value: Value) -> f64 {
    assume_linked();
    let big = Big::of(value);
    let magnitude = if big.len() <= 1 {
        big.digit(0) as f64
    } else {
        let dropped = big.bits() - 64;
        let mut top = Natural::new(bits::window(big, dropped as i64));
        top.inexact = bits::has_bits_below(big, dropped);
        top.round(dropped as i32)
    };
    if big.negative { -magnitude } else { magnitude }
}

#[unsafe(no_mangle)]
pub extern "C" fn bigint_to_string(value: Value, radix: u32) -> Value {
    assume_linked();
    let big = Big::of(value);
    if big.bits() > u64::from(MAX_LENGTH) * u64::from((radix - 1).ilog2() + 1) {
        return Value::HOLE;
    }
    let mut text = Builder::new();
    if big.negative {
        text.push_ascii("-");
    }
    let mut write = |lowest_first: &[u8]| {
        for &digit in lowest_first.iter().rev() {
            text.push(char::from_digit(digit.into(), 36).unwrap_or('0') as u16);
        }
    };
    if big.len() <= 2 {
        let (mut digits, mut count, mut rest) = ([0; 128], 0, big.low());
        while rest != 0 || count == 0 {
            let quotient = rest / u128::from(radix);
            digits[count] = (rest as u8).wrapping_sub((quotient as u8).wrapping_mul(radix as u8));
            (rest, count) = (quotient, count + 1);
        }
        write(&digits[..count]);
    } else {
        write(&big.to_library().to_radix_le(radix));
    }
    text.finish_value()
}

/// ECMA-262 StringToBigInt, with the hole for failure.
#[unsafe(no_mangle)]
pub extern "C" fn bigint_from_string(text: Value) -> Value {
    assume_linked();
    let units = number::trim(text.as_string().units());
    let first = number::ascii_at(units, 0);
    let (radix, start) = match number::radix_prefix(units) {
        Some(radix) => (radix, 2),
        None => (10, usize::from(matches!(first, b'+' | b'-'))),
    };
    let digits = (start..units.len()).map(|index| number::digit_value(number::ascii_at(units, index)));
    if start != 0 && start == units.len() || digits.clone().any(|digit| digit >= radix) {
        return Value::HOLE;
    }
    let append = |value: u128, digit: u32| value.checked_mul(radix.into())?.checked_add(digit.into());
    if let Some(small) = digits.clone().try_fold(0, append) {
        return from_magnitude(first == b'-', small);
    }
    let digits: Vec<u8> = digits.map(|digit| digit as u8).collect();
    BigUint::from_radix_be(&digits, radix).map_or(Value::HOLE, |magnitude| from_library(first == b'-', &magnitude))
}

#[unsafe(no_mangle)]
pub extern "C" fn bigint_group_digits(digits: Value) -> Value {
    number::group_thousands(digits.as_string().units())
}
