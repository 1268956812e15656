//! Percent-encoding, and the URL Standard's sets of what is encoded.

use alloc::vec::Vec;

/// Some bytes below 128.
#[derive(Clone, Copy)]
pub struct Set([u32; 4]);

impl Set {
    pub const EMPTY: Set = Set([0; 4]);

    pub const fn with(mut self, mut bytes: &[u8]) -> Set {
        while let [byte, rest @ ..] = bytes {
            self.0[(*byte as usize >> 5) & 3] |= 1 << (*byte & 31);
            bytes = rest;
        }
        self
    }

    #[inline(always)]
    pub fn has(&self, byte: u8) -> bool {
        byte < 0x80 && self.0[usize::from(byte >> 5) & 3] >> (byte & 31) & 1 != 0
    }
}

pub const CONTROLS: Set = Set([u32::MAX, 0, 0, 1 << 31]);
pub const FRAGMENT: Set = CONTROLS.with(b" \"<>`");
pub const QUERY: Set = CONTROLS.with(b" \"#<>");
pub const SPECIAL_QUERY: Set = QUERY.with(b"'");
pub const PATH: Set = QUERY.with(b"?^`{}");
pub const USER_INFO: Set = PATH.with(b"/:;=@[\\]|");
pub const FORM: Set = USER_INFO.with(b"$%&+,!'()~");
/// What Node escapes in the path of a file.
pub const FILE_PATH: Set = PATH.with(b"%[\\]|~");

/// Appends the bytes, escaping those in the set and all that are not ASCII.
pub fn encode_onto(encoded: &mut Vec<u8>, mut bytes: &[u8], set: &Set) {
    let digit = |value: u8| b"0123456789ABCDEF"[usize::from(value & 15)];
    while let Some(index) = bytes.iter().position(|&byte| byte >= 0x80 || set.has(byte)) {
        encoded.extend_from_slice(&bytes[..index]);
        encoded.extend_from_slice(&[b'%', digit(bytes[index] >> 4), digit(bytes[index])]);
        bytes = &bytes[index + 1..];
    }
    encoded.extend_from_slice(bytes);
}

pub fn encode(bytes: &[u8], set: &Set) -> Vec<u8> {
    let mut encoded = Vec::with_capacity(bytes.len());
    encode_onto(&mut encoded, bytes, set);
    encoded
}

/// A `%` without two digits stands for itself.
pub fn decode(mut bytes: &[u8]) -> Vec<u8> {
    let mut decoded = Vec::with_capacity(bytes.len());
    let digit = |byte: u8| char::from(byte).to_digit(16);
    while let Some(index) = bytes.iter().position(|&byte| byte == b'%') {
        decoded.extend_from_slice(&bytes[..index]);
        bytes = &bytes[index + 1..];
        let escaped = bytes.first_chunk().and_then(|&[high, low]| Some(digit(high)? << 4 | digit(low)?));
        decoded.push(escaped.map_or(b'%', |byte| byte as u8));
        bytes = &bytes[if escaped.is_some() { 2 } else { 0 }..];
    }
    decoded.extend_from_slice(bytes);
    decoded
}
