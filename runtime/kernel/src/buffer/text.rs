//! Bytes as hexadecimal and base64 text.

use super::element::address_of;
use crate::heap;
use crate::object::Object;
use crate::string::{Str, Units};
use crate::value::Value;

// The `ENCODING_…` and `LAST_CHUNK_…` constants of `runtime/builtins/buffer/text.ts`.
const HEX: u32 = 0;
const BASE64_URL: u32 = 2;
const STRICT: u32 = 1;
const STOP_BEFORE_PARTIAL: u32 = 2;

const DIGITS: &[u8; 62] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

fn last_digits(encoding: u32) -> [u8; 2] {
    if encoding == BASE64_URL { *b"-_" } else { *b"+/" }
}

fn bytes_of(array: Value) -> &'static mut [u8] {
    let array = Object::of(array);
    heap::slice_mut(address_of(array, 0), array.length())
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_encode(array: Value, encoding: u32, padded: bool) -> Value {
    let bytes = &*bytes_of(array);
    let count = bytes.len() as u64;
    let length = match encoding {
        HEX => 2 * count,
        _ if padded => 4 * count.div_ceil(3),
        _ => (4 * count).div_ceil(3),
    };
    if length > aotc_layout::string::MAX_LENGTH.into() {
        return Value::HOLE;
    }
    let (text, units) = Str::new_latin1(length as u32);
    if encoding == HEX {
        for (pair, byte) in units.as_chunks_mut().0.iter_mut().zip(bytes) {
            *pair = [byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]);
        }
    } else {
        let last = last_digits(encoding);
        for (digits, group) in units.chunks_mut(4).zip(bytes.chunks(3)) {
            let bits = group.iter().fold(0, |bits, &byte| bits << 8 | usize::from(byte)) << (8 * (3 - group.len()));
            for (index, place) in digits.iter_mut().enumerate() {
                let digit = bits >> (18 - 6 * index) & 63;
                *place = if index > group.len() { b'=' } else { *DIGITS.get(digit).unwrap_or(&last[digit & 1]) };
            }
        }
    }
    text.value()
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_decode(target: Value, text: Value, encoding: u32, last_chunk: u32) -> Value {
    let (target, text) = (bytes_of(target), text.as_string().units());
    let counts = match encoding {
        HEX => decode_hex(target, text),
        _ => decode_base64(target, text, last_digits(encoding), last_chunk),
    };
    counts.map_or(Value::HOLE, |counts| Object::array(&counts.map(|count| Value::int(count as i32))).value())
}

fn decode_hex(target: &mut [u8], text: Units) -> Option<[usize; 2]> {
    if !text.len().is_multiple_of(2) {
        return None;
    }
    let digit = |index| char::from_u32(text.get(index).into())?.to_digit(16);
    let count = target.len().min(text.len() / 2);
    for (index, place) in target.iter_mut().take(count).enumerate() {
        *place = (digit(2 * index)? << 4 | digit(2 * index + 1)?) as u8;
    }
    Some([2 * count, count])
}

fn base64_digit(unit: u16, last: [u8; 2]) -> Option<u32> {
    Some(u32::from(match u8::try_from(unit).ok()? {
        letter @ b'A'..=b'Z' => letter - b'A',
        letter @ b'a'..=b'z' => letter - b'a' + 26,
        digit @ b'0'..=b'9' => digit - b'0' + 52,
        other => 62 + last.iter().position(|&digit| digit == other)? as u8,
    }))
}

/// FromBase64. A chunk is up to four digits, and is written whole or not at all.
fn decode_base64(target: &mut [u8], text: Units, last: [u8; 2], last_chunk: u32) -> Option<[usize; 2]> {
    const PADDING: u16 = b'=' as u16;
    let room = target.len();
    let mut write = |at: usize, bits: u32, digits: usize| {
        let bytes = (bits << (32 - 6 * digits)).to_be_bytes();
        target.iter_mut().skip(at).zip(bytes).take(digits - 1).for_each(|(place, byte)| *place = byte);
        at + digits - 1
    };
    let mut units = text.iter().enumerate().filter(|&(_, unit)| !matches!(unit, 9 | 10 | 12 | 13 | 32));
    let (mut read, mut written, mut bits, mut digits) = (0, 0, 0, 0);
    let padding = loop {
        if written == room {
            return Some([read, written]);
        }
        let Some((index, unit)) = units.next() else { break 0 };
        if unit == PADDING {
            break units.try_fold(1, |count, (_, unit)| (unit == PADDING).then_some(count + 1))?;
        }
        bits = bits << 6 | base64_digit(unit, last)?;
        if digits > room - written {
            return Some([read, written]);
        }
        digits += 1;
        if digits == 4 {
            (read, written, bits, digits) = (index + 1, write(written, bits, digits), 0, 0);
        }
    };
    match (digits, padding) {
        (0, 0) => return Some([text.len(), written]),
        (_, 0) | (2, 1) if last_chunk == STOP_BEFORE_PARTIAL => return Some([read, written]),
        (2 | 3, 0) if last_chunk != STRICT => {}
        (2, 2) | (3, 1) if last_chunk != STRICT || bits.trailing_zeros() >= 2 * padding => {}
        _ => return None,
    }
    Some([text.len(), write(written, bits, digits)])
}
