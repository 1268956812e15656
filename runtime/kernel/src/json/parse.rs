//! The parser. It keeps its own stack, so nesting is limited by memory alone.
//!
//! Members wait on a stack until their array or object closes, which is then made at its final size. Meanwhile an
//! object is only a layout. The key that followed that layout last time is compared with the text in place, so
//! most keys are never hashed.
//!
//! All of the syntax is ASCII, so one parser of bytes serves both widths: wide text is scanned in a narrowed copy.

use alloc::vec::Vec;

use aotc_layout::cell::kind;
use aotc_layout::object::{self as format, MAX_CAPACITY, attributes};

use super::error::{self, Fault};
use super::{ESCAPES, Unit};
use crate::global::Global;
use crate::object::layout::{self, Growth, Layout};
use crate::object::{Key, Object};
use crate::string::{Builder, Str, Units, intern_units};
use crate::value::Value;
use crate::vector::{self, Lane};
use crate::{heap, number};

const EMPTY_LAYOUT: Layout = Layout(0);
/// An empty object is likely to be given properties later.
const EMPTY_CAPACITY: u32 = 4;
const GUESS_COUNT: usize = 512;

/// Layouts whose last key needs no escapes, by where they were last seen. Layouts are never freed.
static GUESSES: Global<[u32; GUESS_COUNT]> = Global::new([0; _]);

#[derive(Clone, Copy)]
enum Open {
    Top,
    Array,
    /// Its layout includes the key whose value is being read.
    Shaped(Layout),
    /// An object with an index, a repeated key or very many keys, and the key whose value is being read.
    Built(Object, Key),
}

#[derive(Clone, Copy)]
struct Frame {
    open: Open,
    /// Where its members start on the stack.
    start: usize,
    /// The layout of the nearest enclosing object, which tells apart objects that start with the same keys.
    context: u32,
}

struct Parser<'a> {
    source: Units<'a>,
    /// The source, with 0xFF for each unit that is no byte.
    text: &'a [u8],
    position: usize,
    members: Vec<Value>,
    /// Each primitive is replaced by its source text.
    wants_sources: bool,
}

impl<'a> Parser<'a> {
    /// Zero at the end.
    #[inline(always)]
    fn peek(&self) -> u8 {
        self.text.get(self.position).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        self.position += usize::from(found);
        found
    }

    /// Skips white space, and gives what follows.
    #[inline(always)]
    fn token(&mut self) -> u8 {
        loop {
            let byte = self.peek();
            if byte > b' ' || !matches!(byte, b' ' | b'\n' | b'\r' | b'\t') {
                return byte;
            }
            self.position += 1;
        }
    }

    #[inline(always)]
    fn eat_token(&mut self, byte: u8) -> bool {
        let found = self.token() == byte;
        self.position += usize::from(found);
        found
    }

    #[inline(always)]
    fn expect(&mut self, byte: u8, otherwise: &'static &'static str) -> Result<(), Fault> {
        if self.eat_token(byte) { Ok(()) } else { Err(Fault::Described(otherwise)) }
    }

    fn document(&mut self) -> Result<Value, Fault> {
        let mut outer = Vec::new();
        let mut frame = Frame { open: Open::Top, start: 0, context: 0 };
        loop {
            let (first, start) = (self.token(), self.position);
            let mut value = match first {
                b'"' => {
                    self.position += 1;
                    self.string()?.value()
                }
                b'-' | b'0'..=b'9' => self.number()?,
                b't' => self.word(b"true", Value::TRUE)?,
                b'f' => self.word(b"false", Value::FALSE)?,
                b'n' => self.word(b"null", Value::NULL)?,
                bracket @ (b'[' | b'{') => {
                    self.position += 1;
                    let array = bracket == b'[';
                    if self.eat_token(if array { b']' } else { b'}' }) {
                        if array { Object::array_with_capacity(0) } else { Object::plain(EMPTY_CAPACITY) }.value()
                    } else {
                        outer.push(frame);
                        let context = if let Open::Shaped(layout) = frame.open { layout.0 } else { frame.context };
                        frame = Frame { open: Open::Array, start: self.members.len(), context };
                        if !array {
                            frame.open = Open::Shaped(EMPTY_LAYOUT);
                            self.key(&mut frame, &"Expected property name or '}'")?;
                        }
                        continue;
                    }
                }
                _ => return Err(Fault::Unexpected),
            };
            if self.wants_sources && !value.is_object() {
                value = Str::from_units(self.source.slice(start..self.position)).value();
            }
            // Close whatever ends with this value.
            loop {
                match frame.open {
                    Open::Top => {
                        self.token();
                        return if self.position == self.text.len() { Ok(value) } else { Err(Fault::Trailing) };
                    }
                    Open::Built(object, key) => object.put(key, value),
                    Open::Array | Open::Shaped(_) => self.members.push(value),
                }
                let array = matches!(frame.open, Open::Array);
                if self.eat_token(b',') {
                    if !array {
                        self.key(&mut frame, &"Expected double-quoted property name")?;
                    }
                    break;
                }
                if array {
                    self.expect(b']', &"Expected ',' or ']' after array element")?;
                } else {
                    self.expect(b'}', &"Expected ',' or '}' after property value")?;
                }
                value = self.close(&frame).value();
                frame = outer.pop().unwrap_or(frame);
            }
        }
    }

    #[inline(always)]
    fn close(&mut self, frame: &Frame) -> Object {
        let members = &self.members[frame.start..];
        let object = match frame.open {
            Open::Built(object, _) => object,
            Open::Shaped(layout) => shaped_object(layout, members),
            Open::Array | Open::Top => Object::array(members),
        };
        self.members.truncate(frame.start);
        object
    }

    /// Reads a key and its colon.
    #[inline(always)]
    fn key(&mut self, frame: &mut Frame, otherwise: &'static &'static str) -> Result<(), Fault> {
        self.expect(b'"', otherwise)?;
        match frame.open {
            Open::Shaped(layout) if let Some(next) = self.guessed_key(layout, frame.context) => {
                frame.open = Open::Shaped(next);
            }
            _ => frame.open = self.unguessed_key(*frame)?,
        }
        self.expect(b':', &"Expected ':' after property name")
    }

    #[inline(always)]
    fn guessed_key(&mut self, layout: Layout, context: u32) -> Option<Layout> {
        let guess = Layout(GUESSES.with(|guesses| guesses[guess_index(layout, context)]));
        if guess == EMPTY_LAYOUT || guess.parent() != layout {
            return None;
        }
        let key = guess.key().as_string().units();
        let end = self.position + key.len();
        if *self.text.get(end)? != b'"' || self.source.slice(self.position..end).common_prefix(key) != key.len() {
            return None;
        }
        self.position += key.len() + 1;
        Some(guess)
    }

    #[inline(never)]
    fn unguessed_key(&mut self, frame: Frame) -> Result<Open, Fault> {
        let plain = self.plain_string();
        let key = Key::from_str(match plain {
            Some(text) => intern_units(text),
            None => self.escaped_string()?,
        });
        if let (Open::Shaped(layout), Key::Name(name)) = (frame.open, key)
            && layout.slots() < MAX_CAPACITY.into()
            && layout.find(name).is_none()
            && let Some(next) = layout.extend(name.value(), attributes::PLAIN, Growth::Keyed)
        {
            if plain.is_some() {
                GUESSES.with(|guesses| guesses[guess_index(layout, frame.context)] = next.0);
            }
            return Ok(Open::Shaped(next));
        }
        Ok(Open::Built(self.close(&frame), key))
    }

    fn word(&mut self, word: &[u8], value: Value) -> Result<Value, Fault> {
        if word.iter().all(|&byte| self.eat(byte)) { Ok(value) } else { Err(Fault::Unexpected) }
    }

    /// Takes one or more digits, and gives their value modulo 2^32.
    #[inline(always)]
    fn digits(&mut self, otherwise: &'static &'static str) -> Result<i32, Fault> {
        let (start, mut value) = (self.position, 0_i32);
        while let digit @ b'0'..=b'9' = self.peek() {
            value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
            self.position += 1;
        }
        if self.position == start { Err(Fault::Described(otherwise)) } else { Ok(value) }
    }

    #[inline(always)]
    fn number(&mut self) -> Result<Value, Fault> {
        let start = self.position;
        let negative = self.eat(b'-');
        let whole = if self.eat(b'0') { 0 } else { self.digits(&"No number after minus sign")? };
        match self.peek() {
            b'0'..=b'9' => return Err(Fault::Unexpected),
            b'.' | b'e' | b'E' => {}
            _ if self.position - start > 9 || negative && whole == 0 => {}
            _ => return Ok(Value::int(if negative { -whole } else { whole })),
        }
        if self.eat(b'.') {
            self.digits(&"Unterminated fractional number")?;
        }
        if self.eat(b'e') || self.eat(b'E') {
            _ = self.eat(b'+') || self.eat(b'-');
            self.digits(&"Exponent part is missing a number")?;
        }
        Ok(Value::number(number::decimal_prefix(Units::Latin1(&self.text[start..self.position])).0))
    }

    /// After the opening quote.
    #[inline(always)]
    fn string(&mut self) -> Result<Str, Fault> {
        match self.plain_string() {
            Some(text) if text.is_empty() => Ok(Str::empty()),
            Some(text) if text.len() == 1 => Ok(Str::from_unit(text.get(0))),
            Some(text) => Ok(Str::from_units(text)),
            None => self.escaped_string(),
        }
    }

    #[inline(never)]
    fn escaped_string(&mut self) -> Result<Str, Fault> {
        let mut string = Builder::new();
        loop {
            let rest = &self.text[self.position..];
            let plain = u8::plain_prefix(rest);
            string.push_units(self.source.slice(self.position..self.position + plain));
            self.position += plain;
            let unit = rest.get(plain).copied().ok_or(Fault::Described(&"Unterminated string"))?;
            if unit < 0x20 {
                return Err(Fault::Described(&"Bad control character in string literal"));
            }
            if self.eat(b'"') {
                // It is no longer than the text.
                return Ok(Str::from_units(string.units()));
            }
            self.position += 1;
            string.push(self.escape()?);
        }
    }

    fn escape(&mut self) -> Result<u16, Fault> {
        if self.eat(b'u') {
            return (0..4).try_fold(0, |unit, _| {
                let digit = char::from(self.peek()).to_digit(16).ok_or(Fault::Described(&"Bad Unicode escape"))?;
                self.position += 1;
                Ok(unit << 4 | digit as u16)
            });
        }
        if let Some((byte, _)) = ESCAPES.into_iter().chain([(b'/', b'/')]).find(|&(_, letter)| self.eat(letter)) {
            return Ok(byte.into());
        }
        let is_byte = self.position < self.text.len() && self.source.get(self.position) <= 0xFF;
        Err(if is_byte { Fault::Described(&"Bad escaped character") } else { Fault::Unexpected })
    }

    /// Takes the rest of a string, if it is all plain.
    #[inline(always)]
    fn plain_string(&mut self) -> Option<Units<'a>> {
        let start = self.position;
        let end = start + u8::plain_prefix(self.text.get(start..)?);
        if *self.text.get(end)? != b'"' {
            return None;
        }
        self.position = end + 1;
        Some(self.source.slice(start..end))
    }
}

#[inline(always)]
fn guess_index(layout: Layout, context: u32) -> usize {
    layout.0.wrapping_add(context.wrapping_mul(37)) as usize % GUESS_COUNT
}

#[inline(always)]
fn shaped_object(layout: Layout, members: &[Value]) -> Object {
    let header = format::header(kind::ORDINARY, members.len() as u8, layout.0);
    let object = heap::allocate_object(header, builtin!("ObjectPrototype"));
    heap::copy(object + format::SLOTS, members.as_ptr() as u32, 8 * members.len() as u32);
    Object(object)
}

fn parse(text: Str, wants_sources: bool) -> Result<Value, (usize, Fault)> {
    layout::prepare();
    let source = text.units();
    let (text, copy) = match source {
        Units::Latin1(bytes) => (bytes, None),
        Units::Wide(units) => {
            let copy = narrowed(units);
            (heap::slice(copy, units.len() as u32), Some(copy))
        }
    };
    let mut parser = Parser { source, text, position: 0, members: Vec::new(), wants_sources };
    let result = parser.document().map_err(|fault| (parser.position, fault));
    copy.into_iter().for_each(heap::free_block);
    result
}

/// A new block with a byte for each unit.
fn narrowed(units: &[u16]) -> u32 {
    let (from, length) = (units.as_ptr() as u32, units.len() as u32);
    let to = heap::allocate_block(length + 8);
    for index in (0..length.div_ceil(8)).map(|step| 8 * step) {
        vector::narrow(to + index, from + 2 * index);
        // It takes these for negative numbers, and gives zeros.
        let mut high = u16::above(0x7FFF, from + 2 * index) & 0x5555;
        while high != 0 {
            heap::write(to + index + high.trailing_zeros() / 2, u8::MAX);
            high &= high - 1;
        }
    }
    to
}

#[unsafe(no_mangle)]
pub extern "C" fn json_parse(text: Value, wants_sources: bool) -> Value {
    parse(text.as_string(), wants_sources).unwrap_or(Value::HOLE)
}

/// Parses again, so that success has no state to keep.
#[unsafe(no_mangle)]
pub extern "C" fn json_parse_error(text: Value) -> Value {
    match parse(text.as_string(), false) {
        Ok(_) => Str::empty().value(),
        Err((position, fault)) => error::message(text.as_string(), position, fault),
    }
}
