//! A JavaScript value, as `aotc_layout::value` defines it, and the ways of comparing two.

pub use aotc_layout::value::Tag;
use aotc_layout::{cell, value};

use crate::heap;
use crate::string::Str;

/// `==` compares the bits, which is identity for all but numbers, strings and BigInts.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Value(pub u64);

impl Value {
    pub const UNDEFINED: Value = Value(value::UNDEFINED);
    pub const NULL: Value = Value(value::NULL);
    pub const HOLE: Value = Value(value::HOLE);
    pub const NAN: Value = Value(value::NAN);
    pub const TRUE: Value = Value::bool(true);
    pub const FALSE: Value = Value::bool(false);

    #[inline(always)]
    pub const fn tagged(tag: Tag, payload: u32) -> Value {
        Value(tag.with(payload))
    }

    #[inline(always)]
    pub const fn int(n: i32) -> Value {
        Value::tagged(Tag::Int, n as u32)
    }

    #[inline(always)]
    pub const fn uint(n: u32) -> Value {
        if n as i32 >= 0 { Value::int(n as i32) } else { Value((n as f64).to_bits()) }
    }

    /// In the preferred form, and with any NaN made canonical.
    #[inline(always)]
    pub const fn number(n: f64) -> Value {
        Value(value::number(n))
    }

    #[inline(always)]
    pub const fn bool(truth: bool) -> Value {
        Value::tagged(Tag::Bool, truth as u32)
    }

    #[inline(always)]
    pub const fn object(address: u32) -> Value {
        Value::tagged(Tag::Object, address)
    }

    #[inline(always)]
    pub const fn symbol(address: u32) -> Value {
        Value::tagged(Tag::Symbol, address)
    }

    #[inline(always)]
    pub const fn bigint(address: u32) -> Value {
        Value::tagged(Tag::BigInt, address)
    }

    #[inline(always)]
    pub const fn cell(address: u32) -> Value {
        Value::tagged(Tag::Cell, address)
    }

    #[inline(always)]
    pub const fn string(text: Str) -> Value {
        Value::tagged(Tag::String, text.0)
    }

    /// The tag, unless it is a double.
    #[inline(always)]
    pub const fn high(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// The payload.
    #[inline(always)]
    pub const fn address(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub const fn is(self, tag: Tag) -> bool {
        self.high() == tag as u32
    }

    #[inline(always)]
    pub const fn is_number(self) -> bool {
        self.high() <= Tag::Int as u32
    }

    #[inline(always)]
    pub const fn is_pointer(self) -> bool {
        self.high() >= Tag::Cell as u32
    }

    #[inline(always)]
    pub const fn is_int(self) -> bool {
        self.is(Tag::Int)
    }

    #[inline(always)]
    pub const fn is_bool(self) -> bool {
        self.is(Tag::Bool)
    }

    #[inline(always)]
    pub const fn is_undefined(self) -> bool {
        self.is(Tag::Undefined)
    }

    #[inline(always)]
    pub const fn is_null(self) -> bool {
        self.is(Tag::Null)
    }

    #[inline(always)]
    pub const fn is_hole(self) -> bool {
        self.is(Tag::Hole)
    }

    #[inline(always)]
    pub const fn is_bigint(self) -> bool {
        self.is(Tag::BigInt)
    }

    #[inline(always)]
    pub const fn is_symbol(self) -> bool {
        self.is(Tag::Symbol)
    }

    #[inline(always)]
    pub const fn is_string(self) -> bool {
        self.is(Tag::String)
    }

    #[inline(always)]
    pub const fn is_object(self) -> bool {
        self.is(Tag::Object)
    }

    /// Of an `Int`. An integer may be a double too, which only [`Value::as_number`] allows for.
    #[inline(always)]
    pub const fn as_int(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub const fn as_bool(self) -> bool {
        self.0 as u32 != 0
    }

    #[inline(always)]
    pub const fn as_number(self) -> f64 {
        if self.is_int() { self.as_int() as f64 } else { f64::from_bits(self.0) }
    }

    #[inline(always)]
    pub const fn as_string(self) -> Str {
        Str(self.address())
    }
}

/// The sign, length and digits of a BigInt.
pub fn bigint_bytes(address: u32) -> &'static [u8] {
    heap::slice(address, cell::CONTENTS + 8 * heap::length(address))
}

#[unsafe(no_mangle)]
pub extern "C" fn strict_equal(left: Value, right: Value) -> bool {
    if left.is_number() {
        right.is_number() && left.as_number() == right.as_number()
    } else if left == right {
        true
    } else if left.high() != right.high() {
        false
    } else if left.is_string() {
        left.as_string().equals(right.as_string())
    } else {
        left.is_bigint() && bigint_bytes(left.address()) == bigint_bytes(right.address())
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn same_value(left: Value, right: Value) -> bool {
    if left.is_number() && right.is_number() {
        Value::number(left.as_number()) == Value::number(right.as_number())
    } else {
        strict_equal(left, right)
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn same_value_zero(left: Value, right: Value) -> bool {
    strict_equal(left, right) || same_value(left, right)
}
