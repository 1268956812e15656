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

/// From this many groups up, it pays to make a table that does more in each step.
const MANY_GROUPS: usize = 1024;

/// The digits of a kind of base64, and the value of each byte, which is negative if it is no digit.
struct Alphabet {
    digits: [u8; 64],
    values: [i8; 256],
}

impl Alphabet {
    const fn ending_with(last: [u8; 2]) -> Alphabet {
        let mut digits = *b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789..";
        [digits[62], digits[63]] = last;
        let (mut values, mut value) = ([-1; 256], 0);
        while value < digits.len() {
            values[digits[value] as usize] = value as i8;
            value += 1;
        }
        Alphabet { digits, values }
    }

    fn of(encoding: u32) -> &'static Alphabet {
        const BOTH: &[Alphabet; 2] = &[Alphabet::ending_with(*b"+/"), Alphabet::ending_with(*b"-_")];
        &BOTH[usize::from(encoding == BASE64_URL)]
    }

    #[inline(always)]
    fn encode(&self, [a, b, c]: [u8; 3]) -> [u8; 4] {
        let bits = usize::from(a) << 16 | usize::from(b) << 8 | usize::from(c);
        let digit = |shift: usize| self.digits[bits >> shift & 63];
        [digit(18), digit(12), digit(6), digit(0)]
    }

    /// Encodes two digits at a step and four groups at a trip, and says how many groups it has done.
    #[inline(never)]
    fn encode_many(&self, target: &mut [[u8; 4]], groups: &[[u8; 3]]) -> usize {
        let mut pairs = [[0_u16; 64]; 64];
        for (row, &first) in pairs.iter_mut().zip(&self.digits) {
            row.iter_mut().zip(&self.digits).for_each(|(pair, &second)| *pair = u16::from_le_bytes([first, second]));
        }
        let pairs = pairs.as_flattened();
        for (places, groups) in target.as_chunks_mut::<4>().0.iter_mut().zip(groups.as_chunks::<4>().0) {
            macro_rules! encode {
                ($($index:literal)*) => {$(
                    let [a, b, c] = groups[$index];
                    let halves = [usize::from(a) << 4 | usize::from(b >> 4), usize::from(b & 15) << 8 | usize::from(c)];
                    places[$index] = (u32::from(pairs[halves[0]]) | u32::from(pairs[halves[1]]) << 16).to_le_bytes();
                )*};
            }
            encode!(0 1 2 3);
        }
        groups.len() / 4 * 4
    }

    /// Decodes leading chunks, four at a trip, by tables that have each digit's bits in their final place.
    #[inline(never)]
    fn decode_many(&self, target: &mut [u8], text: &[u8]) -> usize {
        let mut tables = [[0_i32; 256]; 4];
        for (table, shift) in tables.iter_mut().zip([26, 20, 14, 8]) {
            for (bits, &value) in table.iter_mut().zip(&self.values) {
                *bits = if value < 0 { -1 } else { (i32::from(value) << shift).swap_bytes() };
            }
        }
        let mut count = 0;
        for (place, digits) in target.as_chunks_mut::<12>().0.iter_mut().zip(text.as_chunks::<16>().0) {
            macro_rules! chunk {
                ($at:literal) => {
                    tables[0][usize::from(digits[$at])]
                        | tables[1][usize::from(digits[$at + 1])]
                        | tables[2][usize::from(digits[$at + 2])]
                        | tables[3][usize::from(digits[$at + 3])]
                };
            }
            let [a, b, c, d] = [chunk!(0), chunk!(4), chunk!(8), chunk!(12)];
            if a | b | c | d < 0 {
                break;
            }
            heap::write(place.as_mut_ptr() as u32, [a | b << 24, b >> 8 | c << 16, c >> 16 | d << 8]);
            count += 4;
        }
        count
    }

    /// Decodes the leading chunks of four plain digits, and says how many there were.
    fn decode_plain(&self, target: &mut [u8], text: Units) -> usize {
        let Units::Latin1(text) = text else { return 0 };
        let value = |byte: u8| i32::from(self.values[usize::from(byte)]);
        let mut count = if text.len() / 4 >= MANY_GROUPS { self.decode_many(target, text) } else { 0 };
        let (target, text) = (&mut target[3 * count..], &text[4 * count..]);
        for (place, &[a, b, c, d]) in target.as_chunks_mut().0.iter_mut().zip(text.as_chunks().0) {
            let bits = value(a) << 18 | value(b) << 12 | value(c) << 6 | value(d);
            if bits < 0 {
                break;
            }
            *place = [(bits >> 16) as u8, (bits >> 8) as u8, bits as u8];
            count += 1;
        }
        count
    }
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
        let alphabet = Alphabet::of(encoding);
        let (groups, rest) = bytes.as_chunks();
        let places = units.as_chunks_mut().0;
        let done = if groups.len() >= MANY_GROUPS { alphabet.encode_many(places, groups) } else { 0 };
        for (place, &group) in places[done..].iter_mut().zip(&groups[done..]) {
            *place = alphabet.encode(group);
        }
        let last = alphabet.encode([0, 1, 2].map(|index| rest.get(index).copied().unwrap_or(0)));
        for (index, (place, digit)) in units[4 * groups.len()..].iter_mut().zip(last).enumerate() {
            *place = if index > rest.len() { b'=' } else { digit };
        }
    }
    text.value()
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_decode(target: Value, text: Value, encoding: u32, last_chunk: u32) -> Value {
    let (target, text) = (bytes_of(target), text.as_string().units());
    let counts = match encoding {
        HEX => decode_hex(target, text),
        _ => decode_base64(target, text, Alphabet::of(encoding), last_chunk),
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

/// FromBase64. A chunk is up to four digits, and is written whole or not at all.
fn decode_base64(target: &mut [u8], text: Units, alphabet: &Alphabet, last_chunk: u32) -> Option<[usize; 2]> {
    const PADDING: u16 = b'=' as u16;
    let (room, plain) = (target.len(), alphabet.decode_plain(target, text));
    let mut write = |at: usize, bits: u32, digits: usize| {
        let bytes = (bits << (32 - 6 * digits)).to_be_bytes();
        target.iter_mut().skip(at).zip(bytes).take(digits - 1).for_each(|(place, byte)| *place = byte);
        at + digits - 1
    };
    let mut units = (4 * plain..)
        .zip(text.slice(4 * plain..text.len()).iter())
        .filter(|&(_, unit)| !matches!(unit, 9 | 10 | 12 | 13 | 32));
    let (mut read, mut written, mut bits, mut digits) = (4 * plain, 3 * plain, 0, 0);
    let padding = loop {
        if written == room {
            return Some([read, written]);
        }
        let Some((index, unit)) = units.next() else { break 0 };
        if unit == PADDING {
            break units.try_fold(1, |count, (_, unit)| (unit == PADDING).then_some(count + 1))?;
        }
        bits = bits << 6 | u32::try_from(*alphabet.values.get(usize::from(unit))?).ok()?;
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
