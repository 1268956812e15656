//! `JSON.stringify` for plain data.
//!
//! Nothing here can be observed, so it may give up at any point and leave the whole job to the specification's steps.
//! It does so for `toJSON`, accessors, proxies, wrappers, holes, BigInts and great depth, which is how cycles end.

use aotc_layout::cell::kind;
use aotc_layout::object::{self as format, layouts};

use super::{ESCAPES, Unit};
use crate::number;
use crate::object::{Key, Object};
use crate::string::{Builder, Str};
use crate::value::Value;

/// It recurses, on a small stack.
const MAX_DEPTH: u32 = 128;
/// The machine stack that one level may take.
const LEVEL_BYTES: u32 = 640;

struct Writer {
    text: Builder,
    gap: Str,
    depth: u32,
    max_depth: u32,
    /// Headers and prototypes of objects that were found to have no `toJSON`.
    plain_shapes: [(u32, Option<Object>); 8],
}

impl Writer {
    #[inline(always)]
    fn push(&mut self, byte: u8) {
        self.text.push(byte.into());
    }

    /// A dictionary's header says nothing of its keys, so each is searched.
    #[inline(always)]
    fn lacks_to_json(&mut self, object: Object) -> bool {
        let layout = format::layout(object.header());
        let known = &mut self.plain_shapes[layout as usize % 8];
        let shape = (object.header(), object.prototype());
        if *known == shape {
            return true;
        }
        let key = Key::name(atom!("toJSON"));
        let lacks = object.get(key).is_undefined() && object.get_own_data(key).is_none();
        if lacks && layout != layouts::DICTIONARY {
            *known = shape;
        }
        lacks
    }

    /// Whether an object leaves this value out, and an array has `null` for it.
    #[inline(always)]
    fn is_omitted(&mut self, value: Value) -> bool {
        if value.is_object() {
            Object::of(value).kind() >= kind::FIRST_CALLABLE && self.lacks_to_json(Object::of(value))
        } else {
            value.is_undefined() || value.is_symbol()
        }
    }

    /// Says whether it could.
    fn value(&mut self, value: Value) -> bool {
        if value.is_string() {
            quote(&mut self.text, value.as_string());
        } else if value.is_object() {
            return self.object(Object::of(value));
        } else if value.is_number() && value.as_number().is_finite() {
            self.text.push_latin1(number::Buffer::new().format(value.as_number()));
        } else if value.is_number() || value.is_null() {
            self.text.push_ascii("null");
        } else if value.is_bool() {
            self.text.push_ascii(if value.as_bool() { "true" } else { "false" });
        } else {
            return false;
        }
        true
    }

    fn object(&mut self, object: Object) -> bool {
        let array = object.is_array();
        let supported = array || object.kind() == kind::ORDINARY;
        if !supported || self.depth == self.max_depth || self.text.is_too_long() || !self.lacks_to_json(object) {
            return false;
        }
        self.push(if array { b'[' } else { b'{' });
        let start = self.text.len();
        self.depth += 1;
        let complete = if array {
            (0..object.length()).all(|index| self.element(start, object.dense(index)))
        } else {
            object.for_each_enumerable(|key, value| self.member(start, key, value))
        };
        self.depth -= 1;
        if complete && self.text.len() != start {
            self.new_line();
        }
        self.push(if array { b']' } else { b'}' });
        complete
    }

    #[inline(always)]
    fn element(&mut self, start: usize, value: Value) -> bool {
        self.separate(start);
        let value = if self.is_omitted(value) { Value::NULL } else { value };
        self.value(value)
    }

    #[inline(always)]
    fn member(&mut self, start: usize, key: Key, value: Value) -> bool {
        if self.is_omitted(value) {
            return true;
        }
        self.separate(start);
        quote(&mut self.text, key.to_value().as_string());
        self.push(b':');
        if !self.gap.is_empty() {
            self.push(b' ');
        }
        self.value(value)
    }

    #[inline(always)]
    fn separate(&mut self, start: usize) {
        if self.text.len() != start {
            self.push(b',');
        }
        self.new_line();
    }

    #[inline(always)]
    fn new_line(&mut self) {
        if !self.gap.is_empty() {
            self.push(b'\n');
            (0..self.depth).for_each(|_| self.text.push_str(self.gap));
        }
    }
}

/// ECMA-262 QuoteJSONString.
fn quote(text: &mut Builder, string: Str) {
    text.push(b'"'.into());
    with_units!(string.units(), |units| push_escaped(text, units));
    text.push(b'"'.into());
}

#[inline(always)]
fn push_escaped<T: Unit>(text: &mut Builder, mut rest: &[T]) {
    loop {
        let (plain, after) = rest.split_at(T::plain_prefix(rest));
        text.push_units(T::units(plain));
        rest = match *after {
            [] => return,
            [lead, trail, ..] if lead.into() & 0xFC00 == 0xD800 && trail.into() & 0xFC00 == 0xDC00 => {
                text.push_units(T::units(&after[..2]));
                &after[2..]
            }
            [unit, ..] => {
                push_escape(text, unit.into());
                &after[1..]
            }
        };
    }
}

fn push_escape(text: &mut Builder, unit: u16) {
    if let Some(&(_, letter)) = ESCAPES.iter().find(|&&(byte, _)| unit == byte.into()) {
        return text.push_latin1(&[b'\\', letter]);
    }
    let hex = |shift: u16| b"0123456789abcdef"[usize::from(unit >> shift & 15)];
    text.push_latin1(&[b'\\', b'u', hex(12), hex(8), hex(4), hex(0)]);
}

#[unsafe(no_mangle)]
pub extern "C" fn json_stringify(value: Value, gap: Value, stack_room: u32) -> Value {
    let (gap, max_depth) = (gap.as_string(), MAX_DEPTH.min(stack_room / LEVEL_BYTES));
    let mut writer = Writer { text: Builder::new(), gap, depth: 0, max_depth, plain_shapes: [(0, None); _] };
    if writer.value(value) { writer.text.finish_value() } else { Value::HOLE }
}

#[unsafe(no_mangle)]
pub extern "C" fn json_quote(string: Value) -> Value {
    let mut text = Builder::new();
    quote(&mut text, string.as_string());
    text.finish_value()
}
