//! Text to Number, correctly rounded. Nearly every program links this, so it has no tables: short numerals take
//! one exact operation, and the rest go through [`Natural`].

use super::{MAX_EXACT, Natural};
use crate::string::{Str, Units};
use crate::text::is_space;
use crate::value::Value;

/// No midpoint between two doubles has more significant digits, so later ones matter only if they are not all zero.
const DECISIVE_DIGITS: i32 = 770;
/// The greatest power of ten that is a double.
const MAX_EXACT_POWER: u32 = 22;

/// The unit at `index` as a byte, or zero past the end. What does not fit becomes a byte that no grammar takes.
#[inline(always)]
pub fn ascii_at(units: Units, index: usize) -> u8 {
    if index < units.len() { units.get(index).min(0xFF) as u8 } else { 0 }
}

/// At least 36 for what is no digit in any base.
#[inline]
pub fn digit_value(byte: u8) -> u32 {
    char::from(byte).to_digit(36).unwrap_or(36)
}

#[inline(never)]
pub fn trim(units: Units) -> Units {
    let (mut start, mut end) = (0, units.len());
    while start < end && is_space(units.get(start)) {
        start += 1;
    }
    while start < end && is_space(units.get(end - 1)) {
        end -= 1;
    }
    units.slice(start..end)
}

/// The base that a leading `0x`, `0o` or `0b` asks for.
pub fn radix_prefix(units: Units) -> Option<u32> {
    match (ascii_at(units, 0), ascii_at(units, 1) | 0x20) {
        (b'0', b'x') => Some(16),
        (b'0', b'o') => Some(8),
        (b'0', b'b') => Some(2),
        _ => None,
    }
}

/// Reads bytes from text of either width.
struct Cursor<'a> {
    units: Units<'a>,
    index: usize,
}

impl Cursor<'_> {
    #[inline(never)]
    fn peek(&self) -> u8 {
        ascii_at(self.units, self.index)
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        self.index += usize::from(found);
        found
    }

    /// Whether there was a minus.
    #[inline(never)]
    fn sign(&mut self) -> bool {
        !self.eat(b'+') && self.eat(b'-')
    }

    #[inline(never)]
    fn digit(&mut self, radix: u32) -> Option<u32> {
        let digit = digit_value(self.peek());
        self.index += usize::from(digit < radix);
        (digit < radix).then_some(digit)
    }

    fn exponent(&mut self) -> i32 {
        let start = self.index;
        if self.peek() | 0x20 != b'e' {
            return 0;
        }
        self.index += 1;
        let negative = self.sign();
        let (mut end, mut exponent) = (start, 0_i64);
        while let Some(digit) = self.digit(10) {
            // Beyond this, no string has enough digits to make up for it.
            exponent = (exponent * 10 + i64::from(digit)).min(1 << 30);
            end = self.index;
        }
        self.index = end;
        (if negative { -exponent } else { exponent }) as i32
    }

    /// Digits in a base that is a power of two.
    fn binary_integer(&mut self, radix: u32) -> f64 {
        let (mut natural, mut dropped_bits) = (Natural::new(0), 0);
        while let Some(digit) = self.digit(radix) {
            if natural.bits() < 64 {
                natural.multiply_add(radix, digit);
            } else {
                natural.inexact |= digit != 0;
                dropped_bits = (dropped_bits + radix.trailing_zeros()).min(1024);
            }
        }
        natural.round(dropped_bits as i32)
    }

    /// Digits in any base, which is exact up to 2^53. Above that it rounds once for each 32-bit chunk,
    /// counted from the first digit that is not zero.
    fn approximate_integer(&mut self, radix: u32) -> f64 {
        let (mut value, mut chunk, mut factor) = (0.0, 0, 1);
        while let Some(digit) = self.digit(radix) {
            if factor * radix > u32::MAX / 36 {
                value = value * f64::from(factor) + f64::from(chunk);
                (chunk, factor) = (0, 1);
            }
            chunk = chunk * radix + digit;
            if chunk != 0 || value != 0.0 {
                factor *= radix;
            }
        }
        value * f64::from(factor) + f64::from(chunk)
    }
}

/// The longest prefix that is a StrDecimalLiteral, and its length. NaN if there is none.
#[inline(never)]
pub fn decimal_prefix(units: Units) -> (f64, usize) {
    let mut cursor = Cursor { units, index: 0 };
    let sign = if cursor.sign() { -1.0 } else { 1.0 };
    let start = cursor.index;
    // `count` is of significant digits, and `mantissa` holds the first 19 of them.
    let (mut mantissa, mut count, mut point) = (0_u64, 0, None);
    let mut end = start;
    loop {
        match ascii_at(units, end) {
            digit @ b'0'..=b'9' => {
                if count < 19 {
                    mantissa = mantissa * 10 + u64::from(digit - b'0');
                }
                count += i32::from(mantissa != 0);
            }
            b'.' if point.is_none() => point = Some(end),
            _ => break,
        }
        end += 1;
    }
    if end - start == usize::from(point.is_some()) {
        let infinite = b"Infinity".iter().all(|&byte| cursor.eat(byte));
        return (if infinite { sign * f64::INFINITY } else { f64::NAN }, cursor.index);
    }
    cursor.index = end;
    let exponent = cursor.exponent() - point.map_or(0, |point| (end - point - 1) as i32);
    let magnitude = if mantissa <= MAX_EXACT && exponent.unsigned_abs() <= MAX_EXACT_POWER {
        let power = (0..exponent.abs()).fold(1.0, |power, _| power * 10.0);
        if exponent < 0 { mantissa as f64 / power } else { mantissa as f64 * power }
    } else {
        round_decimal(mantissa, count, exponent, Cursor { units, index: end })
    };
    (sign * magnitude, cursor.index)
}

/// The value of `count` significant digits, times `10^exponent`. They start with `mantissa` and end at `cursor`.
fn round_decimal(mantissa: u64, count: i32, mut exponent: i32, mut cursor: Cursor) -> f64 {
    if count == 0 || count + exponent < -324 {
        return 0.0;
    }
    if count + exponent > 310 {
        return f64::INFINITY;
    }
    let mut natural = Natural::new(mantissa);
    for _ in 19..count {
        cursor.index -= 1;
        cursor.index -= usize::from(cursor.peek() == b'.');
    }
    for position in 19..count {
        cursor.eat(b'.');
        let digit = cursor.digit(10).unwrap_or(0);
        if position < DECISIVE_DIGITS {
            natural.multiply_add(10, digit);
        } else {
            natural.inexact |= digit != 0;
            exponent += 1;
        }
    }
    // Leave enough bits after the division by 5^-exponent, which takes under 7/3 bits for each step.
    let shift = (56 - exponent * 7 / 3 - natural.bits()).max(0);
    natural.scale(2, shift);
    natural.scale(5, exponent);
    natural.round(exponent - shift)
}

/// ECMA-262 StringToNumber.
pub fn from_str(text: Str) -> f64 {
    let units = trim(text.units());
    if units.is_empty() {
        return 0.0;
    }
    let (value, length) = match radix_prefix(units) {
        Some(radix) if units.len() > 2 => {
            let mut cursor = Cursor { units, index: 2 };
            (cursor.binary_integer(radix), cursor.index)
        }
        _ => decimal_prefix(units),
    };
    if length == units.len() { value } else { f64::NAN }
}

#[unsafe(no_mangle)]
pub extern "C" fn number_from_string(text: Value) -> f64 {
    from_str(text.as_string())
}

#[unsafe(no_mangle)]
pub extern "C" fn number_parse_float(text: Value) -> f64 {
    decimal_prefix(trim(text.as_string().units())).0
}

/// The value of text that is just one to nine decimal digits.
#[inline(always)]
fn short_integer(units: Units) -> Option<u32> {
    let Units::Latin1(bytes) = units else { return None };
    let step = |value: u32, byte: &u8| byte.is_ascii_digit().then(|| value * 10 + u32::from(byte - b'0'));
    if matches!(bytes.len(), 1..=9) { bytes.iter().try_fold(0, step) } else { None }
}

#[unsafe(no_mangle)]
pub extern "C" fn number_parse_int(text: Value, radix: i32) -> f64 {
    if let (0 | 10, Some(value)) = (radix, short_integer(text.as_string().units())) {
        return value.into();
    }
    let units = trim(text.as_string().units());
    let mut cursor = Cursor { units, index: 0 };
    let sign = if cursor.sign() { -1.0 } else { 1.0 };
    let radix = match radix {
        0 | 16 if radix_prefix(units.slice(cursor.index..units.len())) == Some(16) => {
            cursor.index += 2;
            16
        }
        0 => 10,
        2..=36 => radix as u32,
        _ => return f64::NAN,
    };
    let start = cursor.index;
    let mut value = cursor.approximate_integer(radix);
    if cursor.index == start {
        return f64::NAN;
    }
    if value >= MAX_EXACT as f64 {
        if radix == 10 {
            value = decimal_prefix(units.slice(start..cursor.index)).0;
        } else if radix.is_power_of_two() {
            value = Cursor { units, index: start }.binary_integer(radix);
        }
    }
    sign * value
}
