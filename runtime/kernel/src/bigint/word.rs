//! Arithmetic modulo 2^64, on the low bits of BigInts in two's complement.
//!
//! `midend/src/passes/words.rs` joins these, so that an expression that is cut to 64 bits makes only its result.

use aotc_layout::cell::{CONTENTS, NEGATIVE, kind};

use super::{Big, Operator};
use crate::heap;
use crate::value::Value;

#[inline(always)]
pub fn from_digit(negative: bool, magnitude: u64) -> Value {
    let cell = heap::allocate_in_line(CONTENTS + 8);
    let header = u32::from(kind::BIGINT) | if negative && magnitude != 0 { NEGATIVE } else { 0 };
    heap::write(cell, [header, u32::from(magnitude != 0)]);
    heap::write(cell + CONTENTS, magnitude);
    Value::bigint(cell)
}

#[unsafe(no_mangle)]
pub extern "C" fn inline_word_of_bigint(value: Value) -> u64 {
    let big = Big::of(value);
    if big.negative { big.digit(0).wrapping_neg() } else { big.digit(0) }
}

/// For a safe integer.
#[unsafe(no_mangle)]
pub extern "C" fn inline_word_of_integer(integer: f64) -> u64 {
    integer as i64 as u64
}

#[unsafe(no_mangle)]
pub extern "C" fn inline_word_to_bigint(word: u64, signed: bool) -> Value {
    let negative = signed && (word as i64) < 0;
    from_digit(negative, if negative { word.wrapping_neg() } else { word })
}

/// Keeps from 1 to 64 bits, and extends them.
#[unsafe(no_mangle)]
pub extern "C" fn inline_word_wrap(word: u64, bits: u32, signed: bool) -> u64 {
    let top = word << (64 - bits);
    if signed { (top as i64 >> (64 - bits)) as u64 } else { top >> (64 - bits) }
}

/// A shift is by less than 64, and one to the right is unsigned.
#[unsafe(no_mangle)]
pub extern "C" fn inline_word_arithmetic(operator: Operator, left: u64, right: u64) -> u64 {
    match operator {
        Operator::Add => left.wrapping_add(right),
        Operator::Subtract => left.wrapping_sub(right),
        Operator::Multiply => left.wrapping_mul(right),
        Operator::And => left & right,
        Operator::Or => left | right,
        Operator::Xor => left ^ right,
        Operator::ShiftLeft => left << right,
        _ => left >> right,
    }
}
