//! `toFixed`, `toExponential`, `toPrecision` and `toLocaleString`, for finite numbers.
//!
//! Every double has a finite decimal expansion. Rounding that half up picks the larger of two equally
//! near results, as the specification asks.

use alloc::vec::Vec;

use super::{Buffer, Natural, decompose};
use crate::string::{Builder, Str, Units};
use crate::value::Value;

/// The magnitude `0.DIGITS * 10^point`. The first digit is not zero; zero has none, and its point is 1.
struct Decimal {
    digits: Vec<u8>,
    point: i32,
}

impl Decimal {
    fn new(mut digits: Vec<u8>, point: i32) -> Decimal {
        let zeros = digits.iter().take_while(|&&digit| digit == b'0').count();
        digits.drain(..zeros);
        while digits.last() == Some(&b'0') {
            digits.pop();
        }
        Decimal { point: if digits.is_empty() { 1 } else { point - zeros as i32 }, digits }
    }

    fn exact(number: f64) -> Decimal {
        let (mantissa, exponent) = decompose(number);
        let mut natural = Natural::new(mantissa);
        // m / 2^k is m * 5^k / 10^k.
        natural.scale(if exponent < 0 { 5 } else { 2 }, exponent.abs());
        let mut digits = Vec::with_capacity(64);
        while natural.bits() != 0 {
            let mut chunk = natural.divide(1_000_000_000);
            for _ in 0..9 {
                let digit;
                (chunk, digit) = super::divide::<10>(chunk);
                digits.push(b'0' + digit as u8);
            }
        }
        digits.reverse();
        let point = digits.len() as i32 + exponent.min(0);
        Decimal::new(digits, point)
    }

    /// The fewest digits that still identify the number.
    fn shortest(number: f64) -> Decimal {
        let mut buffer = Buffer::new();
        let mut parts = buffer.format(number.abs()).split(|&byte| byte == b'e');
        let mantissa = parts.next().unwrap_or_default();
        let exponent = parts.next().map_or(0.0, |text| super::decimal_prefix(Units::Latin1(text)).0);
        let whole = mantissa.iter().take_while(|&&byte| byte != b'.').count();
        Decimal::new(mantissa.iter().copied().filter(u8::is_ascii_digit).collect(), whole as i32 + exponent as i32)
    }

    fn at(&self, index: i32) -> u8 {
        self.digits.get(index as usize).copied().unwrap_or(b'0')
    }

    /// Keeps `count` digits, which may be none or fewer.
    fn round(&mut self, count: i32) {
        let up = self.at(count) >= b'5';
        self.digits.truncate(count.max(0) as usize);
        if up {
            while self.digits.pop_if(|digit| *digit == b'9').is_some() {}
            if let Some(last) = self.digits.last_mut() {
                *last += 1;
            } else {
                self.digits.push(b'1');
                self.point += 1;
            }
        } else if self.digits.is_empty() {
            self.point = 1;
        }
    }

    /// With the point after `whole` digits, which may be none or fewer, and `fraction` digits after it.
    fn write(&self, negative: bool, whole: i32, fraction: i32) -> Builder {
        let mut text = Builder::new();
        if negative {
            text.push_ascii("-");
        }
        for index in (whole - 1).min(0)..whole + fraction {
            if index == whole {
                text.push_ascii(".");
            }
            text.push(self.at(index).into());
        }
        text
    }

    fn exponential(&self, negative: bool, fraction: i32) -> Value {
        let mut text = self.write(negative, 1, fraction);
        text.push_ascii(if self.point > 0 { "e+" } else { "e" });
        text.push_latin1(Buffer::new().format((self.point - 1).into()));
        text.finish_value()
    }
}

/// `number * 10^fraction`, rounded half up, if two words are enough to find it and one to hold it.
fn scaled(number: f64, fraction: u32) -> Option<u64> {
    let (mantissa, exponent) = decompose(number);
    let product = u128::from(mantissa) * u128::from(10_u64.checked_pow(fraction)?);
    let halves = product.checked_shr(u32::try_from(-exponent - 1).ok()?).unwrap_or(0);
    u64::try_from(halves.div_ceil(2)).ok()
}

#[unsafe(no_mangle)]
pub extern "C" fn number_to_fixed(number: f64, fraction: i32) -> Value {
    if let Some(mut rest) = scaled(number, fraction as u32) {
        let (mut text, mut start, mut written) = ([b'-'; 24], 24, 0);
        while rest != 0 || written <= fraction {
            if written == fraction && written != 0 {
                start -= 1;
                text[start] = b'.';
            }
            (start, written) = (start - 1, written + 1);
            (text[start], rest) = (b'0' + (rest % 10) as u8, rest / 10);
        }
        return Str::from_latin1(&text[start - usize::from(number < 0.0)..]).value();
    }
    let mut decimal = Decimal::exact(number);
    decimal.round(decimal.point + fraction);
    decimal.write(number < 0.0, decimal.point, fraction).finish_value()
}

/// With a negative `fraction`, as many digits as it takes.
#[unsafe(no_mangle)]
pub extern "C" fn number_to_exponential(number: f64, fraction: i32) -> Value {
    if fraction < 0 {
        let decimal = Decimal::shortest(number);
        return decimal.exponential(number < 0.0, decimal.digits.len().max(1) as i32 - 1);
    }
    let mut decimal = Decimal::exact(number);
    decimal.round(fraction + 1);
    decimal.exponential(number < 0.0, fraction)
}

#[unsafe(no_mangle)]
pub extern "C" fn number_to_precision(number: f64, precision: i32) -> Value {
    let mut decimal = Decimal::exact(number);
    decimal.round(precision);
    if decimal.point < -5 || decimal.point > precision {
        return decimal.exponential(number < 0.0, precision - 1);
    }
    decimal.write(number < 0.0, decimal.point, precision - decimal.point).finish_value()
}

/// As American English writes it: commas, and at most three digits of fraction.
#[unsafe(no_mangle)]
pub extern "C" fn number_to_grouped(number: f64) -> Value {
    let mut decimal = Decimal::shortest(number);
    decimal.round(decimal.point + 3);
    let decimal = Decimal::new(decimal.digits, decimal.point);
    let fraction = (decimal.digits.len() as i32 - decimal.point).max(0);
    group_thousands(decimal.write(number.is_sign_negative(), decimal.point, fraction).units())
}

/// Puts commas into the whole part of a numeral.
pub fn group_thousands(numeral: Units) -> Value {
    let whole = numeral.iter().take_while(|&unit| unit != b'.'.into()).count();
    let mut text = Builder::new();
    for (index, unit) in numeral.iter().enumerate() {
        text.push(unit);
        if unit != b'-'.into() && index + 1 < whole && (whole - index) % 3 == 1 {
            text.push_ascii(",");
        }
    }
    text.finish_value()
}
