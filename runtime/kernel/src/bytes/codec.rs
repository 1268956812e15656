//! The encodings other than UTF-8. Like Node's, the writers look only at the low byte of a code unit
//! where they want a byte, and never fail.

use aotc_layout::string::MAX_LENGTH;

use super::utf8::bytes_are_ascii;
use crate::heap;
use crate::string::{Builder, Str, Units};
use crate::value::Value;

/// What windows-1252 has from 0x80 to 0x9F. Elsewhere it is Latin-1.
const WINDOWS_1252: [u16; 32] = [
    0x20AC, 0x81, 0x201A, 0x192, 0x201E, 0x2026, 0x2020, 0x2021, 0x2C6, 0x2030, 0x160, 0x2039, 0x152, 0x8D, 0x17D,
    0x8F, 0x90, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014, 0x2DC, 0x2122, 0x161, 0x203A, 0x153, 0x9D,
    0x17E, 0x178,
];

const NO_DIGIT: u8 = 0xFF;

/// The value of each byte as a digit. Each alphabet lists the digits in order.
const fn digit_values(alphabets: [&[u8]; 2]) -> [u8; 256] {
    let (mut values, mut value) = ([NO_DIGIT; 256], 0);
    while value < alphabets[0].len() {
        values[alphabets[0][value] as usize] = value as u8;
        values[alphabets[1][value] as usize] = value as u8;
        value += 1;
    }
    values
}

static HEX: [u8; 256] = digit_values([b"0123456789abcdef", b"0123456789ABCDEF"]);
static BASE64: [u8; 256] = digit_values([
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_",
]);

#[unsafe(no_mangle)]
pub extern "C" fn bytes_latin1_text(address: u32, length: u32) -> Value {
    if length > MAX_LENGTH { Value::HOLE } else { Str::from_latin1(heap::slice(address, length)).value() }
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_ascii_text(address: u32, length: u32) -> Value {
    if length > MAX_LENGTH || bytes_are_ascii(address, length) {
        return bytes_latin1_text(address, length);
    }
    let (text, units) = Str::new_latin1(length);
    units.iter_mut().zip(heap::slice::<u8>(address, length)).for_each(|(unit, byte)| *unit = byte & 0x7F);
    text.value()
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_windows_1252_text(address: u32, length: u32) -> Value {
    let bytes = heap::slice::<u8>(address, length);
    let decode = |byte: u8| WINDOWS_1252.get(usize::from(byte ^ 0x80)).copied().unwrap_or(byte.into());
    if length > MAX_LENGTH || bytes_are_ascii(address, length) || bytes.iter().all(|&byte| decode(byte) <= 0xFF) {
        return bytes_latin1_text(address, length);
    }
    let (text, units) = Str::new_wide(length);
    units.iter_mut().zip(bytes).for_each(|(unit, &byte)| *unit = decode(byte));
    text.value()
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_utf16_text(address: u32, length: u32) -> Value {
    let count = length / 2;
    if count > MAX_LENGTH {
        return Value::HOLE;
    }
    if address.is_multiple_of(2) {
        return Str::from_units(Units::Wide(heap::slice(address, count))).value();
    }
    let aligned = heap::Bytes::from_slice(heap::slice(address, length));
    bytes_utf16_text(aligned.data(), length)
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_write_latin1(text: Value, address: u32, room: u32) -> u32 {
    let count = text.as_string().len().min(room);
    match text.as_string().units() {
        Units::Latin1(units) => heap::copy(address, units.as_ptr() as u32, count),
        Units::Wide(units) => {
            heap::slice_mut(address, count).iter_mut().zip(units).for_each(|(byte, &unit)| *byte = unit as u8);
        }
    }
    count
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_write_utf16(text: Value, address: u32, room: u32) -> u32 {
    let count = text.as_string().len().min(room / 2);
    match text.as_string().units() {
        Units::Latin1(units) => {
            heap::slice_mut(address, count).iter_mut().zip(units).for_each(|(pair, &unit)| *pair = [unit, 0]);
        }
        Units::Wide(units) => heap::copy(address, units.as_ptr() as u32, 2 * count),
    }
    2 * count
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_write_hex(text: Value, address: u32, room: u32) -> u32 {
    with_units!(text.as_string().units(), |units| write_hex(units, heap::slice_mut(address, room)))
}

#[inline(always)]
fn digit<U: Into<u16>>(values: &[u8; 256], unit: U) -> u8 {
    values[usize::from(unit.into() as u8)]
}

fn write_hex<U: Copy + Into<u16>>(units: &[U], target: &mut [u8]) -> u32 {
    let mut count = 0;
    for (byte, &[high, low]) in target.iter_mut().zip(units.as_chunks().0) {
        let (high, low) = (digit(&HEX, high), digit(&HEX, low));
        if high | low == NO_DIGIT {
            break;
        }
        *byte = high << 4 | low;
        count += 1;
    }
    count
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_write_base64(text: Value, address: u32, room: u32) -> u32 {
    with_units!(text.as_string().units(), |units| write_base64(units, address, address + room) - address)
}

/// Gives the end of what it wrote.
fn write_base64<U: Copy + Into<u16>>(mut units: &[U], mut to: u32, end: u32) -> u32 {
    let (mut bits, mut bit_count) = (0u32, 0);
    loop {
        while let Some((&[a, b, c, d], rest)) = units.split_first_chunk().filter(|_| bit_count == 0 && end - to >= 3) {
            let value = |unit| i32::from(digit(&BASE64, unit) as i8);
            let group = value(a) << 18 | value(b) << 12 | value(c) << 6 | value(d);
            if group < 0 {
                break;
            }
            heap::write(to, [(group >> 16) as u8, (group >> 8) as u8, group as u8]);
            (units, to) = (rest, to + 3);
        }
        let Some((&unit, rest)) = units.split_first().filter(|&(&unit, _)| to < end && unit.into() as u8 != b'=')
        else {
            return to;
        };
        units = rest;
        if digit(&BASE64, unit) != NO_DIGIT {
            (bits, bit_count) = (bits << 6 | u32::from(digit(&BASE64, unit)), bit_count + 6);
        }
        if bit_count >= 8 {
            bit_count -= 8;
            heap::write(to, (bits >> bit_count) as u8);
            to += 1;
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_fit_latin1(text: Value) -> bool {
    !matches!(text.as_string().units(), Units::Wide(units) if units.iter().any(|&unit| unit > 0xFF))
}

/// For the names of encodings, which must not link Unicode's tables.
#[unsafe(no_mangle)]
pub extern "C" fn bytes_ascii_lower_case(text: Value) -> Value {
    let mut lower = Builder::new();
    let units = text.as_string().units().iter();
    units.for_each(|unit| lower.push(if (0x41..=0x5A).contains(&unit) { unit | 0x20 } else { unit }));
    lower.finish_value()
}
