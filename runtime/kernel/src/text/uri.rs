//! Percent-encoding: the URI functions, `escape` and `unescape`. Malformed input gives `undefined`.

use super::characters;
use crate::string::{Builder, Units};
use crate::value::Value;

/// What `encodeURI` and `decodeURI` leave alone, unlike their `Component` forms.
const RESERVED: &[u8] = b";/?:@&=+$,#";

fn is_one_of(c: u32, set: &[u8]) -> bool {
    u8::try_from(c).is_ok_and(|byte| set.contains(&byte))
}

fn is_alphanumeric(c: u32) -> bool {
    u8::try_from(c).is_ok_and(|byte| byte.is_ascii_alphanumeric())
}

fn push_escape(result: &mut Builder, prefix: &str, value: u16, digits: u32) {
    result.push_ascii(prefix);
    for digit in (0..digits).rev() {
        result.push(b"0123456789ABCDEF"[usize::from((value >> (4 * digit)) & 15)].into());
    }
}

/// The number that `prefix` and that many hexadecimal digits spell at `at`.
fn read_escape(units: Units, at: usize, prefix: &[u8], digits: usize) -> Option<u16> {
    let start = at + prefix.len();
    if start + digits > units.len() || !units.slice(at..start).iter().eq(prefix.iter().map(|&byte| u16::from(byte))) {
        return None;
    }
    let digit = |unit: u16| char::from_u32(unit.into())?.to_digit(16);
    units.slice(start..start + digits).iter().try_fold(0, |value, unit| Some(value << 4 | digit(unit)? as u16))
}

#[unsafe(no_mangle)]
pub extern "C" fn text_encode_uri(text: Value, keep_reserved: bool) -> Value {
    let mut result = Builder::new();
    for decoded in characters(text.as_string().units()) {
        let Ok(character) = decoded else { return Value::UNDEFINED };
        let c = u32::from(character);
        if is_alphanumeric(c) || is_one_of(c, b"-_.!~*'()") || (keep_reserved && is_one_of(c, RESERVED)) {
            result.push(c as u16);
        } else {
            character.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| push_escape(&mut result, "%", byte.into(), 2));
        }
    }
    result.finish_value()
}

/// The character whose UTF-8 is escaped at `at`.
fn read_character(units: Units, at: usize) -> Option<char> {
    let byte = |index: usize| read_escape(units, at + 3 * index, b"%", 2).map(|value| value as u8);
    let mut buffer = [0; 4];
    let bytes = buffer.get_mut(..byte(0)?.leading_ones().max(1) as usize)?;
    for (index, place) in bytes.iter_mut().enumerate() {
        *place = byte(index)?;
    }
    str::from_utf8(bytes).ok()?.chars().next()
}

#[unsafe(no_mangle)]
pub extern "C" fn text_decode_uri(text: Value, keep_reserved: bool) -> Value {
    let units = text.as_string().units();
    let mut result = Builder::with_capacity(units.len());
    let mut at = 0;
    while at < units.len() {
        if units.get(at) == u16::from(b'%') {
            let Some(character) = read_character(units, at) else { return Value::UNDEFINED };
            if !(keep_reserved && is_one_of(character.into(), RESERVED)) {
                result.push_code_point(character.into());
                at += 3 * character.len_utf8();
                continue;
            }
        }
        result.push(units.get(at));
        at += 1;
    }
    result.finish_value()
}

#[unsafe(no_mangle)]
pub extern "C" fn text_escape(text: Value) -> Value {
    let mut result = Builder::new();
    for unit in text.as_string().units().iter() {
        match unit {
            _ if is_alphanumeric(unit.into()) || is_one_of(unit.into(), b"@*_+-./") => result.push(unit),
            0..=255 => push_escape(&mut result, "%", unit, 2),
            _ => push_escape(&mut result, "%u", unit, 4),
        }
    }
    result.finish_value()
}

#[unsafe(no_mangle)]
pub extern "C" fn text_unescape(text: Value) -> Value {
    let units = text.as_string().units();
    let mut result = Builder::with_capacity(units.len());
    let mut at = 0;
    while at < units.len() {
        let (unit, length) = read_escape(units, at, b"%u", 4)
            .map(|unit| (unit, 6))
            .or_else(|| read_escape(units, at, b"%", 2).map(|unit| (unit, 3)))
            .unwrap_or((units.get(at), 1));
        result.push(unit);
        at += length;
    }
    result.finish_value()
}
