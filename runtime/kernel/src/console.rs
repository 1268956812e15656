//! The loops over characters that `console.log` needs, with the results that Node gives.

use crate::string::{Builder, Units};
use crate::value::Value;

/// As a literal, in whichever quotes spare it escapes. The hole if that is too long.
#[unsafe(no_mangle)]
pub extern "C" fn console_quote(text: Value) -> Value {
    let units = text.as_string().units();
    let at = |index: usize| if index < units.len() { units.get(index) } else { 0 };
    let clashes = |quote: u8| {
        let opens_template = |index| quote == b'`' && at(index) == b'$'.into() && at(index + 1) == b'{'.into();
        (0..units.len()).any(|index| at(index) == quote.into() || opens_template(index))
    };
    let quote = b"'\"`".iter().copied().find(|&quote| !clashes(quote)).unwrap_or(b'\'');
    let mut literal = Builder::new();
    literal.push_latin1(&[quote]);
    for (index, unit) in units.iter().enumerate() {
        let hex = |digits: &[u8; 16], shift: u16| digits[usize::from(unit >> shift & 15)];
        let upper = |shift| hex(b"0123456789ABCDEF", shift);
        let lower = |shift| hex(b"0123456789abcdef", shift);
        match unit {
            8..=10 | 12 | 13 => literal.push_latin1(&[b'\\', b"btn fr  "[usize::from(unit & 7)]]),
            0..0x20 | 0x7F..0xA0 => literal.push_latin1(&[b'\\', b'x', upper(4), upper(0)]),
            0xD800..0xDC00 if at(index + 1) & 0xFC00 == 0xDC00 => literal.push(unit),
            0xDC00..0xE000 if at(index.wrapping_sub(1)) & 0xFC00 == 0xD800 => literal.push(unit),
            0xD800..0xE000 => literal.push_latin1(&[b'\\', b'u', b'd', lower(8), lower(4), lower(0)]),
            _ if unit == quote.into() || unit == b'\\'.into() => literal.push_latin1(&[b'\\', unit as u8]),
            _ => literal.push(unit),
        }
    }
    literal.push_latin1(&[quote]);
    literal.finish_value()
}

/// How many columns a terminal gives the text, going by the main blocks of marks, ideographs and emoji.
#[unsafe(no_mangle)]
pub extern "C" fn console_width(text: Value) -> u32 {
    let width = |point: u32| match point {
        0..0x20 | 0x7F..0xA0 | 0x300..0x370 | 0x1AB0..0x1B00 | 0x1DC0..0x1E00 => 0,
        0x200B..0x2010 | 0x20D0..0x2100 | 0xFE00..0xFE10 | 0xFE20..0xFE30 | 0xE_0100..0xE_01F0 => 0,
        0x1100..0x1160 | 0x2E80..0xA4C7 | 0xAC00..0xD7A4 | 0xF900..0xFB00 | 0xFE30..0xFE6C => 2,
        0xFF01..0xFF61 | 0xFFE0..0xFFE7 | 0x1_F300..0x1_F700 | 0x1_F900..0x1_FB00 | 0x2_0000..0x3_FFFE => 2,
        _ => 1,
    };
    char::decode_utf16(text.as_string().units().iter()).map(|point| point.map_or(1, |point| width(point.into()))).sum()
}

/// Puts underscores between groups of three digits, on both sides of the point. Any other text, and a number
/// with an exponent, is left alone.
#[unsafe(no_mangle)]
pub extern "C" fn console_separate_digits(number: Value) -> Value {
    let units = number.as_string().units();
    let is_digit = |index: usize| index < units.len() && matches!(units.get(index), 0x30..=0x39);
    if units.iter().any(|unit| unit == b'e'.into()) {
        return number;
    }
    let point = (1..).find(|&index| !is_digit(index)).unwrap_or(0);
    let mut separated = Builder::new();
    for (index, unit) in units.iter().enumerate() {
        let distance = if index > point { index - point - 1 } else { point - index };
        if distance.is_multiple_of(3) && is_digit(index) && is_digit(index.wrapping_sub(1)) {
            separated.push(b'_'.into());
        }
        separated.push(unit);
    }
    separated.finish_value()
}

const ESCAPE: u16 = 0x1B;
const CONTROL_SEQUENCE: u16 = 0x9B;

/// The end of the terminator of an operating system command.
fn command_end(units: Units, from: usize) -> Option<usize> {
    (from..units.len()).find_map(|index| match units.get(index) {
        0x07 | 0x9C => Some(index + 1),
        ESCAPE if index + 1 < units.len() && units.get(index + 1) == b'\\'.into() => Some(index + 2),
        _ => None,
    })
}

/// The end of a control sequence, from just after its first unit. If its parameters lead to no final unit,
/// their last digit serves as one.
fn sequence_end(units: Units, from: usize) -> Option<usize> {
    let at = |index: usize| if index < units.len() { u8::try_from(units.get(index)).unwrap_or(0) } else { 0 };
    let mut index = (from..).find(|&index| !b"[]()#;?".contains(&at(index)))?;
    let (mut digits, mut end) = (0, None);
    loop {
        match at(index) {
            b'0'..=b'9' if digits < 4 => (digits, end) = (digits + 1, Some(index + 1)),
            b';' | b':' if end.is_some() => digits = 0,
            b'0'..=b'9' | b'A'..=b'P' | b'R'..=b'T' | b'Z' | b'c' | b'f'..=b'n' | b'q'..=b'u' => break Some(index + 1),
            b'y' | b'<'..=b'>' | b'~' => break Some(index + 1),
            _ => break end,
        }
        index += 1;
    }
}

/// Without what a terminal takes for commands, such as colours and links.
#[unsafe(no_mangle)]
pub extern "C" fn console_strip_escapes(text: Value) -> Value {
    let units = text.as_string().units();
    let (mut plain, mut copied, mut index) = (Builder::new(), 0, 0);
    // Once a search for a terminator has failed, every later one would.
    let mut may_terminate = true;
    while index < units.len() {
        let unit = units.get(index);
        index += 1;
        if unit != ESCAPE && unit != CONTROL_SEQUENCE {
            continue;
        }
        let mut end = None;
        if may_terminate && unit == ESCAPE && index < units.len() && units.get(index) == b']'.into() {
            end = command_end(units, index + 1);
            may_terminate = end.is_some();
        }
        if let Some(end) = end.or_else(|| sequence_end(units, index)) {
            plain.push_units(units.slice(copied..index - 1));
            (copied, index) = (end, end);
        }
    }
    if copied == 0 {
        return text;
    }
    plain.push_units(units.slice(copied..units.len()));
    plain.finish_value()
}
