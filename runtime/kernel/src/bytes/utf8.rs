//! UTF-8 to and from strings, as the Encoding Standard has it: each longest start of a sequence that
//! goes wrong, and each lone surrogate, becomes one U+FFFD. Runs of ASCII go sixteen bytes at a time.

use aotc_layout::string::MAX_LENGTH;

use crate::global::Global;
use crate::heap;
use crate::string::{Str, Units};
use crate::value::Value;
use crate::vector::{self, Lane};

const HIGH_BITS: u64 = 0x8080_8080_8080_8080;
const REPLACEMENT: u32 = 0xFFFD;
/// In place of a code point, for a sequence that is wrong and for one that the end cuts short.
const WRONG: u32 = u32::MAX;
const CUT_SHORT: u32 = u32::MAX - 1;

static UNITS_READ: Global<u32> = Global::new(0);

/// The address of the first byte that is not ASCII, or `end`.
fn skip_ascii(at: u32, end: u32) -> u32 {
    at + vector::ascii_prefix::<u8>(heap::slice(at, end - at)) as u32
}

/// The code point that starts with a byte that is not ASCII, and how many bytes it takes.
#[inline(always)]
fn sequence(at: u32, end: u32) -> (u32, u32) {
    if end - at >= 4 {
        let word = heap::read::<u32>(at);
        if word & 0xC0E0 == 0x80C0 && word & 0x1E != 0 {
            return ((word & 0x1F) << 6 | word >> 8 & 0x3F, 2);
        }
        let point = (word & 0xF) << 12 | word >> 2 & 0xFC0 | word >> 16 & 0x3F;
        if word & 0xC0_C0F0 == 0x80_80E0 && point >= 0x800 && point & 0xF800 != 0xD800 {
            return (point, 3);
        }
    }
    let both = any_sequence(at, end);
    (both as u32, (both >> 32) as u32)
}

/// The length is in the high half.
#[inline(never)]
fn any_sequence(at: u32, end: u32) -> u64 {
    let result = |point: u32, length: u32| u64::from(length) << 32 | u64::from(point);
    let lead = heap::read::<u8>(at);
    let (length, mut allowed) = match lead {
        0xC2..=0xDF => (2, 0x80..=0xBF),
        0xE0 => (3, 0xA0..=0xBF),
        0xED => (3, 0x80..=0x9F),
        0xE1..=0xEF => (3, 0x80..=0xBF),
        0xF0 => (4, 0x90..=0xBF),
        0xF1..=0xF3 => (4, 0x80..=0xBF),
        0xF4 => (4, 0x80..=0x8F),
        _ => return result(WRONG, 1),
    };
    let mut point = u32::from(lead) & 0x7F >> length;
    for index in 1..length {
        if at + index == end {
            return result(CUT_SHORT, index);
        }
        let byte = heap::read::<u8>(at + index);
        if !allowed.contains(&byte) {
            return result(WRONG, index);
        }
        (point, allowed) = (point << 6 | u32::from(byte & 0x3F), 0x80..=0xBF);
    }
    result(point, length)
}

/// Nothing if a string cannot be so long.
pub fn decode(bytes: &[u8]) -> Option<Str> {
    let (mut at, length) = (bytes.as_ptr() as u32, bytes.len() as u32);
    let end = at + length;
    if skip_ascii(at, end) == end {
        return (length <= MAX_LENGTH).then(|| Str::from_latin1(bytes));
    }
    // Each byte but a continuation starts at least one unit.
    let starts = || bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() as u32;
    if length > MAX_LENGTH && (length / 3 > MAX_LENGTH || starts() > MAX_LENGTH) {
        return None;
    }
    // No byte gives more than one unit.
    let units = heap::allocate_block(2 * length);
    let mut to = units;
    while at < end {
        let lead = heap::read::<u8>(at);
        if lead < 0x80 {
            if end - at < 8 {
                heap::write(to, u16::from(lead));
                (at, to) = (at + 1, to + 2);
                continue;
            }
            let count = (u8::above(0x7F, at) | 1 << 8).trailing_zeros();
            vector::widen(to, at);
            (at, to) = (at + count, to + 2 * count);
            continue;
        }
        let (point, taken) = sequence(at, end);
        at += taken;
        if (0x1_0000..CUT_SHORT).contains(&point) {
            heap::write(to, (0xD7C0 + (point >> 10)) | (0xDC00 | point & 0x3FF) << 16);
            to += 4;
        } else {
            heap::write(to, if point < CUT_SHORT { point } else { REPLACEMENT } as u16);
            to += 2;
        }
    }
    let count = (to - units) / 2;
    let text = (count <= MAX_LENGTH).then(|| Str::from_units(Units::Wide(heap::slice(units, count))));
    heap::free_block(units);
    text
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_utf8_text(address: u32, length: u32) -> Value {
    decode(heap::slice(address, length)).map_or(Value::HOLE, Str::value)
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_are_ascii(address: u32, length: u32) -> bool {
    skip_ascii(address, address + length) == address + length
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_are_utf8(mut at: u32, length: u32) -> bool {
    let end = at + length;
    while at < end {
        if heap::read::<u8>(at) < 0x80 {
            at = skip_ascii(at, end);
            continue;
        }
        let (point, taken) = sequence(at, end);
        if point >= CUT_SHORT {
            return false;
        }
        at += taken;
    }
    true
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_utf8_unfinished(address: u32, length: u32) -> u32 {
    let end = address + length;
    (1..=length.min(3)).find(|&count| any_sequence(end - count, end) as u32 == CUT_SHORT).unwrap_or(0)
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_utf8_length(text: Value) -> u32 {
    let text = text.as_string();
    text.len() + with_units!(text.units(), |units| extra_bytes(units))
}

/// How many more bytes than units the text takes. A mask has a bit for each byte of a unit.
#[inline(always)]
fn extra_bytes<T: Lane>(units: &[T]) -> u32 {
    let (start, size) = (units.as_ptr() as u32, size_of::<T>() as u32);
    let (mut at, end) = (start + size * vector::ascii_prefix(units) as u32, start + size_of_val(units) as u32);
    let mut extra = 0;
    while at < end {
        // It also has bits for the unit that follows the sixteen bytes.
        let present = if end - at < 18 { (1 << (end - at)) - 1 } else { u32::MAX };
        extra += (T::above(0x7F, at) & present).count_ones();
        if size == 2 {
            extra += (T::above(0x7FF, at) & present).count_ones();
            if T::above(0xD7FF, at) != 0 {
                let half = |first: u16, at| T::above(first - 1, at) & T::at_most(first + 0x3FF, at);
                extra -= 2 * (half(0xD800, at) & half(0xDC00, at + 2) & present >> 2).count_ones();
            }
        }
        at += 16;
    }
    extra / size
}

/// Writes a code point that is not ASCII, and says how many bytes it took: none if it does not fit.
#[inline(always)]
fn write_point(point: u32, to: u32, end: u32) -> u32 {
    let following = |shift: u32| 0x80 | point >> shift & 0x3F;
    match point {
        ..0x800 if end - to >= 2 => {
            heap::write(to, (0xC0 | point >> 6 | following(0) << 8) as u16);
            2
        }
        0x800..0x1_0000 if end - to >= 3 => {
            heap::write(to, (0xE0 | point >> 12 | following(6) << 8) as u16);
            heap::write(to + 2, following(0) as u8);
            3
        }
        0x1_0000.. if end - to >= 4 => {
            heap::write(to, 0xF0 | point >> 18 | following(12) << 8 | following(6) << 16 | following(0) << 24);
            4
        }
        _ => 0,
    }
}

/// Gives the end of what it wrote.
fn write_latin1(units: &[u8], mut to: u32, end: u32) -> u32 {
    let first = units.as_ptr() as u32;
    let plain = skip_ascii(first, first + (units.len() as u32).min(end - to)) - first;
    heap::copy(to, first, plain);
    to += plain;
    let (mut at, last) = (first + plain, first + units.len() as u32);
    while at < last && to < end {
        let unit = heap::read::<u8>(at);
        if unit >= 0x80 {
            match write_point(unit.into(), to, end) {
                0 => break,
                count => (at, to) = (at + 1, to + count),
            }
        } else if last - at >= 8 && end - to >= 8 && heap::read::<u64>(at) & HIGH_BITS == 0 {
            heap::write(to, heap::read::<u64>(at));
            (at, to) = (at + 8, to + 8);
        } else {
            heap::write(to, unit);
            (at, to) = (at + 1, to + 1);
        }
    }
    UNITS_READ.set(at - first);
    to
}

/// Gives the end of what it wrote.
fn write_wide(units: &[u16], mut to: u32, end: u32) -> u32 {
    let first = units.as_ptr() as u32;
    let (mut at, last) = (first, first + 2 * units.len() as u32);
    while at < last && to < end {
        let (mut point, mut taken) = (u32::from(heap::read::<u16>(at)), 2);
        if point < 0x80 {
            // With this much text and room, what is copied beyond the ASCII is sure to be written over.
            if last - at >= 16 && end - to >= 8 + 3 {
                let count = (u16::above(0x7F, at) | 1 << 16).trailing_zeros() / 2;
                vector::narrow(to, at);
                (at, to) = (at + 2 * count, to + count);
            } else {
                heap::write(to, point as u8);
                (at, to) = (at + 2, to + 1);
            }
            continue;
        }
        if point & 0xF800 == 0xD800 {
            let next = if last - at >= 4 { heap::read::<u16>(at + 2).into() } else { 0 };
            (point, taken) = match point < 0xDC00 && next & 0xFC00 == 0xDC00 {
                true => (((point - 0xD7C0) << 10) + (next & 0x3FF), 4),
                false => (REPLACEMENT, 2),
            };
        }
        match write_point(point, to, end) {
            0 => break,
            count => (at, to) = (at + taken, to + count),
        }
    }
    UNITS_READ.set((at - first) / 2);
    to
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_write_utf8(text: Value, address: u32, room: u32) -> u32 {
    let end = match text.as_string().units() {
        Units::Latin1(units) => write_latin1(units, address, address + room),
        Units::Wide(units) => write_wide(units, address, address + room),
    };
    end - address
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_utf8_units_read() -> u32 {
    UNITS_READ.get()
}
