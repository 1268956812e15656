//! Converts between values and the bits of a typed array's elements.

use aotc_layout::cell::kind;
use aotc_layout::object::view;

use crate::number::number_to_int32;
use crate::object::Object;
use crate::value::Value;
use crate::{bigint, heap};

/// The type of an element, as the kind of its typed array. Its bits are held in the low end of a `u64`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Element(pub u8);

impl Element {
    #[inline(always)]
    pub fn of(array: Object) -> Element {
        Element(array.kind())
    }

    /// The base-two logarithm of its size.
    #[inline(always)]
    pub fn shift(self) -> u32 {
        // Two bits for each kind, from `INT8_ARRAY` at the low end.
        const SHIFTS: u32 = 0b11_11_01_11_10_10_10_01_01_00_00_00;
        SHIFTS >> (2 * u32::from(self.0 - kind::INT8_ARRAY)) & 3
    }

    pub fn is_float(self) -> bool {
        matches!(self.0, kind::FLOAT16_ARRAY | kind::FLOAT32_ARRAY | kind::FLOAT64_ARRAY)
    }

    pub fn is_bigint(self) -> bool {
        matches!(self.0, kind::BIGINT64_ARRAY | kind::BIGUINT64_ARRAY)
    }

    pub fn is_signed_integer(self) -> bool {
        matches!(self.0, kind::INT8_ARRAY | kind::INT16_ARRAY | kind::INT32_ARRAY | kind::BIGINT64_ARRAY)
    }

    /// How many bits of a `u64` lie above it.
    pub fn spare_bits(self) -> u32 {
        64 - (8 << self.shift())
    }

    #[inline(always)]
    pub fn read(self, address: u32) -> u64 {
        match self.shift() {
            0 => heap::read::<u8>(address).into(),
            1 => heap::read::<u16>(address).into(),
            2 => heap::read::<u32>(address).into(),
            _ => heap::read(address),
        }
    }

    #[inline(always)]
    pub fn write(self, address: u32, bits: u64) {
        match self.shift() {
            0 => heap::write(address, bits as u8),
            1 => heap::write(address, bits as u16),
            2 => heap::write(address, bits as u32),
            _ => heap::write(address, bits),
        }
    }

    #[inline]
    pub fn decode(self, bits: u64) -> Value {
        match self.0 {
            kind::INT8_ARRAY => Value::int((bits as i8).into()),
            kind::INT16_ARRAY => Value::int((bits as i16).into()),
            kind::UINT32_ARRAY => Value::uint(bits as u32),
            kind::FLOAT16_ARRAY => Value::number(from_half(bits as u16)),
            kind::FLOAT32_ARRAY => Value::number(f32::from_bits(bits as u32).into()),
            kind::FLOAT64_ARRAY => Value::number(f64::from_bits(bits)),
            kind::BIGINT64_ARRAY => bigint::from_digit((bits as i64) < 0, (bits as i64).unsigned_abs()),
            kind::BIGUINT64_ARRAY => bigint::from_digit(false, bits),
            _ => Value::int(bits as i32),
        }
    }

    /// The value must be of the right type. The spare bits of the result are arbitrary.
    #[inline]
    pub fn encode(self, value: Value) -> u64 {
        match self.0 {
            kind::UINT8_CLAMPED_ARRAY => round_to_even(value.as_number().clamp(0.0, 255.0)),
            kind::FLOAT16_ARRAY => to_half(value.as_number()).into(),
            kind::FLOAT32_ARRAY => (value.as_number() as f32).to_bits().into(),
            kind::FLOAT64_ARRAY => value.as_number().to_bits(),
            kind::BIGINT64_ARRAY | kind::BIGUINT64_ARRAY => bigint::low_bits(value),
            _ if value.is_int() => value.0,
            _ => number_to_int32(value.as_number()) as u64,
        }
    }

    fn in_order(self, bits: u64, little_endian: bool) -> u64 {
        if little_endian { bits } else { bits.swap_bytes() >> self.spare_bits() }
    }
}

/// For a small number that is not negative. NaN gives zero.
fn round_to_even(number: f64) -> u64 {
    // At this size a double has no bits left for a fraction.
    const ROUNDER: f64 = (1u64 << 52) as f64;
    (number + ROUNDER - ROUNDER) as u64
}

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

const HALF_SIGN: u16 = 0x8000;
const HALF_INFINITY: u16 = 0x7C00;
const HALF_NAN: u16 = 0x7E00;

fn from_half(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f64::from(bits & 0x3FF));
    let magnitude = match exponent {
        0 => fraction * power_of_two(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * power_of_two(exponent - 25),
    };
    if bits & HALF_SIGN == 0 { magnitude } else { -magnitude }
}

fn to_half(number: f64) -> u16 {
    if number.is_nan() {
        return HALF_NAN;
    }
    let magnitude = number.abs().min(65536.0);
    let exponent = ((magnitude.to_bits() >> 52) as i32 - 1023).max(-14);
    // The significand's leading bit, and any carry from rounding, add to the exponent.
    let bits = (((exponent + 14) as u16) << 10) + round_to_even(magnitude * power_of_two(10 - exponent)) as u16;
    bits.min(HALF_INFINITY) | if number.is_sign_negative() { HALF_SIGN } else { 0 }
}

#[inline(always)]
pub fn address_of(array: Object, index: u32) -> u32 {
    array.hidden(view::DATA).address() + (index << Element::of(array).shift())
}

/// The index must be in bounds.
pub fn element(array: u32, index: u32) -> Value {
    let element = Element::of(Object(array));
    element.decode(element.read(address_of(Object(array), index)))
}

/// The index must be in bounds, and the value of the array's type.
pub fn set_element(array: u32, index: u32, value: Value) {
    let element = Element::of(Object(array));
    element.write(address_of(Object(array), index), element.encode(value));
}

#[unsafe(no_mangle)]
pub extern "C" fn inline_buffer_shift(kind: u32) -> u32 {
    Element(kind as u8).shift()
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_load(kind: u32, address: u32, little_endian: bool) -> Value {
    let element = Element(kind as u8);
    element.decode(element.in_order(element.read(address), little_endian))
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_store(kind: u32, address: u32, value: Value, little_endian: bool) {
    let element = Element(kind as u8);
    element.write(address, element.in_order(element.encode(value), little_endian));
}
