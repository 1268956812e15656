//! Finite numbers in bases other than ten. The specification leaves the digits open; these are V8's.

use alloc::vec::Vec;

use super::{MAX_EXACT, number_remainder};
use crate::string::Str;
use crate::value::Value;

#[unsafe(no_mangle)]
pub extern "C" fn number_to_radix(number: f64, radix: u32) -> Value {
    if f64::from(number as u32) == number {
        return small_to_radix(number as u32, radix);
    }
    let magnitude = number.abs();
    // Digits are gathered as values, lowest first.
    let mut text = Vec::with_capacity(64);
    let mut whole = libm::trunc(magnitude);
    if whole != magnitude && push_fraction(&mut text, magnitude, radix) {
        whole += 1.0;
    }
    let fraction_length = text.len();
    push_whole(&mut text, whole, radix);
    text.iter_mut().for_each(|digit| *digit = numeral(*digit));
    if fraction_length != 0 {
        text.insert(fraction_length, b'.');
    }
    if number < 0.0 {
        text.push(b'-');
    }
    text.reverse();
    Str::from_latin1(&text).value()
}

fn numeral(digit: u8) -> u8 {
    digit + if digit < 10 { b'0' } else { b'a' - 10 }
}

fn small_to_radix(mut number: u32, radix: u32) -> Value {
    let (mut text, mut start) = ([0; 32], 32);
    while number != 0 || start == text.len() {
        start -= 1;
        text[start] = numeral((number % radix) as u8);
        number /= radix;
    }
    Str::from_latin1(&text[start..]).value()
}

/// Stops once the digits tell the number from its neighbours. Says whether rounding carried out of them.
fn push_fraction(digits: &mut Vec<u8>, magnitude: f64, radix: u32) -> bool {
    let mut fraction = magnitude - libm::trunc(magnitude);
    let mut tolerance = (0.5 * (magnitude.next_up() - magnitude)).max(0.0_f64.next_up());
    let mut carry = false;
    while fraction >= tolerance && !carry {
        fraction *= f64::from(radix);
        tolerance *= f64::from(radix);
        let digit = fraction as u8;
        digits.push(digit);
        fraction -= f64::from(digit);
        carry = (fraction > 0.5 || fraction == 0.5 && digit % 2 == 1) && fraction + tolerance > 1.0;
    }
    while carry && let Some(last) = digits.pop() {
        if u32::from(last) + 1 < radix {
            digits.push(last + 1);
            carry = false;
        }
    }
    digits.reverse();
    carry
}

fn push_whole(digits: &mut Vec<u8>, mut whole: f64, radix: u32) {
    let base = f64::from(radix);
    // Digits below the precision of a double are zeros.
    while whole / base >= MAX_EXACT as f64 {
        whole /= base;
        digits.push(0);
    }
    loop {
        let digit = number_remainder(whole, base);
        digits.push(digit as u8);
        whole = (whole - digit) / base;
        if whole <= 0.0 {
            break;
        }
    }
}
