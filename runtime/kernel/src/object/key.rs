//! Property keys, in a form that compares by identity.

use aotc_layout::cell::{self, kind};
use aotc_layout::string;

use crate::string::Str;
use crate::value::{Tag, Value};
use crate::{heap, number};

/// The address of a symbol, or of an interned string that is no array index. Neither ever moves.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Name(pub u32);

impl Name {
    #[inline(always)]
    pub fn length() -> Name {
        Name(atom!("length").0)
    }

    #[inline(always)]
    pub fn prototype() -> Name {
        Name(atom!("prototype").0)
    }

    /// The name of an interned string that does not start with a digit, as most computed keys are.
    #[inline(always)]
    pub(super) fn evident(value: Value) -> Option<Name> {
        if !value.is_string() {
            return None;
        }
        let text = value.as_string().known_interned();
        // An interned string is flat. The low byte of a wide unit errs towards a digit.
        let is_name = text.is_interned()
            && !text.is_empty()
            && !heap::read::<u8>(heap::read_u32(text.0 + string::DATA)).is_ascii_digit();
        is_name.then_some(Name(text.0))
    }

    /// What a cache would know a string or a symbol by. It may well be no name, but then no cache has it.
    #[inline(always)]
    pub(super) fn presumed(value: Value) -> Option<Name> {
        (value.is_string() || value.is_symbol()).then(|| Name(value.as_string().known_interned().0))
    }

    #[inline(always)]
    pub fn is_symbol(self) -> bool {
        heap::kind(self.0) == kind::SYMBOL
    }

    #[inline(always)]
    pub fn is_private(self) -> bool {
        heap::read_u32(self.0) & (cell::KIND_MASK | cell::PRIVATE) == u32::from(kind::SYMBOL) | cell::PRIVATE
    }

    #[inline(always)]
    pub fn hash(self) -> u32 {
        heap::read_u32(self.0 + if self.is_symbol() { cell::SYMBOL_HASH } else { string::HASH })
    }

    pub fn value(self) -> Value {
        Value::tagged(if self.is_symbol() { Tag::Symbol } else { Tag::String }, self.0)
    }

    /// Whether it is the canonical text of a Number, which a typed array takes for an index.
    pub(super) fn is_numeric(self) -> bool {
        let text = Str(self.0);
        if self.is_symbol() || text.is_empty() || !matches!(text.at(0), 0x2D | 0x30..=0x39) {
            return self.is_numeric_word();
        }
        self.0 == atom!("-0").0 || number::to_str(number::from_str(text)).equals(text)
    }

    /// [`Name::is_numeric`] for the key of a named access, which never starts with a digit or a sign.
    pub(super) fn is_numeric_word(self) -> bool {
        self.0 == atom!("NaN").0 || self.0 == atom!("Infinity").0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    /// Below 2^32 - 1.
    Index(u32),
    Name(Name),
}

impl Key {
    /// The text must be interned, and no array index.
    #[inline(always)]
    pub fn name(text: Str) -> Key {
        Key::Name(Name(text.0))
    }

    pub fn from_str(text: Str) -> Key {
        Key::from_word(word_of_text(text))
    }

    /// The value must be a string, a symbol or a Number.
    #[inline(always)]
    pub fn from_value(value: Value) -> Key {
        match Name::evident(value) {
            Some(name) => Key::Name(name),
            None => Key::from_word(word_of(value)),
        }
    }

    /// A string or a symbol.
    pub fn to_value(self) -> Value {
        match self {
            Key::Index(index) => Value::string(index_text(index)),
            Key::Name(name) => name.value(),
        }
    }

    /// As a table stores it, so that the collector can follow it: an index is an unsigned `Int`.
    #[inline(always)]
    pub(super) fn word(self) -> Value {
        match self {
            Key::Index(index) => Value::int(index as i32),
            Key::Name(name) => name.value(),
        }
    }

    #[inline(always)]
    pub(super) fn from_word(word: Value) -> Key {
        if word.is_int() { Key::Index(word.address()) } else { Key::Name(Name(word.address())) }
    }

    #[inline(always)]
    pub(super) fn is_private(self) -> bool {
        matches!(self, Key::Name(name) if name.is_private())
    }
}

#[inline(always)]
pub(super) fn is_key(value: Value) -> bool {
    value.is_string() || value.is_number() || value.is_symbol()
}

/// The hash of [`Key::word`].
#[inline(always)]
pub(super) fn hash_of_word(word: Value) -> u32 {
    if word.is_int() { aotc_layout::value::hash_integer(word.address()) } else { Name(word.address()).hash() }
}

fn word_of(value: Value) -> Value {
    if value.is_string() {
        word_of_text(value.as_string())
    } else if value.is_symbol() {
        value
    } else {
        let number = value.as_number();
        let index = number as u32;
        if f64::from(index) == number && index != u32::MAX {
            Value::int(index as i32)
        } else {
            Value::string(number::to_str(number).intern())
        }
    }
}

#[inline(always)]
fn word_of_text(text: Str) -> Value {
    if text.len().wrapping_sub(1) < 10
        && text.at(0).wrapping_sub(0x30) < 10
        && let Some(index) = parse_index(text)
    {
        return Value::int(index as i32);
    }
    Value::string(if text.is_interned() { text } else { text.intern() })
}

fn parse_index(text: Str) -> Option<u32> {
    if text.len() > 1 && text.at(0) == 0x30 {
        return None;
    }
    let mut index = 0_u64;
    for position in 0..text.len() {
        let digit = text.at(position).wrapping_sub(0x30);
        if digit > 9 {
            return None;
        }
        index = index * 10 + u64::from(digit);
    }
    (index < u32::MAX.into()).then_some(index as u32)
}

fn index_text(mut index: u32) -> Str {
    let (text, digits) = Str::new_latin1((index.checked_ilog10().unwrap_or(0) + 1) as _);
    for digit in digits.iter_mut().rev() {
        *digit = b'0' + (index % 10) as u8;
        index /= 10;
    }
    text
}
