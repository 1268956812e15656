//! Unicode's default case conversion, by `core`'s tables, with a short cut for ASCII.

use alloc::string::String;

use super::characters;
use crate::string::{Builder, Str, Units};
use crate::value::Value;

/// A longer stretch is cut where it can be, so that a huge text is not held several times over.
const STRETCH_BYTES: usize = 4096;

/// For ASCII text, flips the case of the 26 letters from `first` on.
#[inline(always)]
fn convert_ascii(text: Str, first: u8) -> Option<Value> {
    let Units::Latin1(bytes) = text.units() else { return None };
    let changes = |byte: u8| byte.wrapping_sub(first) < 26;
    if !crate::vector::is_ascii(bytes) {
        return None;
    }
    if !bytes.iter().any(|&byte| changes(byte)) {
        return Some(text.value());
    }
    if let [byte] = bytes {
        return Some(Str::from_unit((byte ^ 32).into()).value());
    }
    let (result, converted) = Str::new_latin1(text.len());
    const ONES: u64 = u64::MAX / 255;
    let ((to_words, to_rest), (words, rest)) = (converted.as_chunks_mut(), bytes.as_chunks());
    for (to, &from) in to_words.iter_mut().zip(words) {
        let word = u64::from_le_bytes(from);
        // Each sum sets the top bit of the bytes from that one up, and ASCII carries no further.
        let from_on = |byte: u8| word + ONES * u64::from(128 - byte);
        *to = (word ^ ((from_on(first) ^ from_on(first + 26)) >> 2 & ONES << 5)).to_le_bytes();
    }
    for (to, &from) in to_rest.iter_mut().zip(rest) {
        *to = from ^ u8::from(changes(from)) << 5;
    }
    Some(result.value())
}

/// Neither a sigma nor case-ignorable, so no context reaches across a pair of them.
fn is_plain(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, ' ' | 'À'..='ɏ')
}

/// Converts each stretch between unpaired surrogates. Those are neither cased nor case-ignorable, so the context
/// that decides a final sigma never reaches across one.
fn convert(text: Str, convert: fn(&str) -> String) -> Value {
    let mut result = Builder::with_capacity(text.len() as usize);
    let mut stretch = String::new();
    let flush = |result: &mut Builder, stretch: &mut String| {
        convert(stretch).chars().for_each(|c| result.push_code_point(c.into()));
        stretch.clear();
    };
    for decoded in characters(text.units()) {
        match decoded {
            Ok(c) => {
                if stretch.len() > STRETCH_BYTES && is_plain(c) && stretch.ends_with(is_plain) {
                    flush(&mut result, &mut stretch);
                }
                stretch.push(c);
            }
            Err(surrogate) => {
                flush(&mut result, &mut stretch);
                result.push(surrogate);
            }
        }
    }
    flush(&mut result, &mut stretch);
    result.finish_value()
}

#[unsafe(no_mangle)]
pub extern "C" fn text_to_lower_case(text: Value) -> Value {
    convert_ascii(text.as_string(), b'A').unwrap_or_else(|| convert(text.as_string(), str::to_lowercase))
}

#[unsafe(no_mangle)]
pub extern "C" fn text_to_upper_case(text: Value) -> Value {
    convert_ascii(text.as_string(), b'a').unwrap_or_else(|| convert(text.as_string(), str::to_uppercase))
}
