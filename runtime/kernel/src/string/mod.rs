//! Strings, in three forms. A flat string holds its units, a slice points into those of a parent, and a
//! rope is two strings end to end, until someone needs its units and it becomes a slice.

#[macro_use]
mod units;

mod builder;
mod intern;
mod rope;
mod symbol;

use core::cmp::Ordering;
use core::ops::Range;

use aotc_layout::cell::{LENGTH, kind};
use aotc_layout::string::{DATA, FLAT_UNITS, HASH, INTERNED, MAX_LENGTH, WIDE};
pub use builder::Builder;
pub use intern::intern_units;
pub use units::{Units, encode_utf8};

use crate::heap::{self, read_u32, write_u32};
use crate::value::Value;
use crate::vector;

/// In the header: a slice or, while its `DATA` is zero, a rope.
const INDIRECT: u32 = 1 << 10;
/// In the header: `DATA` points at the units of the equal interned string, which is thus found at once.
const ALIAS: u32 = 1 << 11;

/// Of a slice: a flat string, or the buffer of a rope.
const PARENT: u32 = 16;
const LEFT: u32 = 16;
const RIGHT: u32 = 20;
const INDIRECT_BYTES: u32 = 24;

/// Shorter strings are always flat, which is about as small and keeps nothing else alive.
const MIN_INDIRECT_LENGTH: u32 = 17;

/// The address of a string. `==` compares addresses, which is enough for interned strings.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Str(pub u32);

impl Str {
    #[inline(always)]
    pub fn empty() -> Str {
        atom!("")
    }

    /// Makes the cell at `address` a flat string whose units are still to be written.
    #[inline(always)]
    fn flat_at(address: u32, length: u32, flags: u32) -> Str {
        heap::write(address, u64::from(length) << 32 | u64::from(flags | u32::from(kind::STRING)));
        write_u32(address + HASH, 0);
        write_u32(address + DATA, address + FLAT_UNITS);
        Str(address)
    }

    /// `width` is `WIDE` or zero.
    fn flat(length: u32, width: u32) -> Str {
        if length > MAX_LENGTH {
            heap::out_of_memory();
        }
        Str::flat_at(heap::allocate(FLAT_UNITS + unit_bytes(length, width)), length, width)
    }

    #[inline(always)]
    fn indirect(length: u32, width: u32, data: u32, left: u32, right: u32) -> Str {
        let text = Str::flat_at(heap::allocate_in_line(INDIRECT_BYTES), length, width | INDIRECT);
        write_u32(text.0 + DATA, data);
        write_u32(text.0 + LEFT, left);
        write_u32(text.0 + RIGHT, right);
        text
    }

    /// A Latin-1 string of up to sixteen units, if the nursery has room to copy sixteen to any place in it.
    #[inline(always)]
    fn short(length: u32) -> Option<Str> {
        heap::allocate_before_spare(FLAT_UNITS + length, FLAT_UNITS + 32).map(|cell| Str::flat_at(cell, length, 0))
    }

    /// Writes a piece of a [`Str::short`], and whatever follows it in memory.
    #[inline(always)]
    fn write_short(self, at: u32, from: u32) {
        let words: (u64, u64) = (heap::read(from), heap::read(from + 8));
        heap::write(self.0 + FLAT_UNITS + at, words.0);
        heap::write(self.0 + FLAT_UNITS + at + 8, words.1);
    }

    /// The caller writes all the units.
    #[inline]
    pub fn new_latin1(length: u32) -> (Str, &'static mut [u8]) {
        let text = Str::flat(length, 0);
        (text, heap::slice_mut(text.0 + FLAT_UNITS, length))
    }

    /// The caller writes all the units.
    #[inline]
    pub fn new_wide(length: u32) -> (Str, &'static mut [u16]) {
        let text = Str::flat(length, WIDE);
        (text, heap::slice_mut(text.0 + FLAT_UNITS, length))
    }

    pub fn from_latin1(units: &[u8]) -> Str {
        let text = Str::flat(units.len() as u32, 0);
        heap::copy(text.0 + FLAT_UNITS, units.as_ptr() as u32, units.len() as u32);
        text
    }

    #[inline(always)]
    pub fn from_ascii(text: &str) -> Str {
        Str::from_latin1(text.as_bytes())
    }

    /// The result is Latin-1 if it can be.
    pub fn from_units(units: Units) -> Str {
        let width = units.least_width();
        let text = Str::flat(units.len() as u32, width);
        units.copy_to(text.0 + FLAT_UNITS, width);
        text
    }

    /// Each ill-formed sequence becomes U+FFFD.
    pub fn from_utf8(bytes: &[u8]) -> Str {
        crate::bytes::utf8::decode(bytes).unwrap_or_else(|| heap::out_of_memory())
    }

    #[inline]
    pub fn from_unit(unit: u16) -> Str {
        match u8::try_from(unit) {
            Ok(unit) => intern::single(unit),
            Err(_) => {
                let text = Str::flat(1, WIDE);
                heap::write(text.0 + FLAT_UNITS, unit);
                text
            }
        }
    }

    #[inline(always)]
    pub fn value(self) -> Value {
        Value::string(self)
    }

    #[inline(always)]
    fn header(self) -> u32 {
        read_u32(self.0)
    }

    #[inline(always)]
    fn width(self) -> u32 {
        self.header() & WIDE
    }

    #[inline(always)]
    fn data(self) -> u32 {
        read_u32(self.0 + DATA)
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        read_u32(self.0 + LENGTH)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn is_wide(self) -> bool {
        self.width() != 0
    }

    #[inline(always)]
    pub fn is_interned(self) -> bool {
        self.header() & INTERNED != 0
    }

    /// The address of the first unit.
    #[inline(always)]
    fn flatten(self) -> u32 {
        match self.data() {
            0 => rope::string_flatten(self),
            data => data,
        }
    }

    #[inline(always)]
    pub fn units(self) -> Units<'static> {
        Units::at(self.flatten(), self.len(), self.width())
    }

    /// The units, unless it is a rope.
    #[inline(always)]
    pub fn flat_units(self) -> Option<Units<'static>> {
        (self.data() != 0).then(|| Units::at(self.data(), self.len(), self.width()))
    }

    /// The index is not checked.
    #[inline(always)]
    pub fn at(self, index: u32) -> u16 {
        unit_at(self.flatten(), index, self.width())
    }

    /// The equal interned string if that is known, or else the string itself. It leaves a symbol's address alone too.
    #[inline(always)]
    pub fn known_interned(self) -> Str {
        if self.header() & ALIAS != 0 { Str(self.data() - FLAT_UNITS) } else { self }
    }

    /// The cell that holds the units of a string that is no rope.
    fn owner(self) -> u32 {
        if self.header() & ALIAS != 0 {
            self.data() - FLAT_UNITS
        } else if self.header() & INDIRECT != 0 {
            read_u32(self.0 + PARENT)
        } else {
            self.0
        }
    }

    #[inline]
    pub fn hash(self) -> u32 {
        match read_u32(self.0 + HASH) {
            0 => self.compute_hash(),
            hash => hash,
        }
    }

    #[inline(never)]
    fn compute_hash(self) -> u32 {
        let hash = intern::hash(self.units());
        write_u32(self.0 + HASH, hash);
        hash
    }

    pub fn equals(self, other: Str) -> bool {
        if self == other {
            return true;
        }
        if self.len() != other.len() || self.header() & other.header() & INTERNED != 0 {
            return false;
        }
        let (data, other_data) = (self.data(), other.data());
        if data == 0 || other_data == 0 || self.width() != other.width() {
            return self.compare(other).is_eq();
        }
        let bytes = unit_bytes(self.len(), self.width());
        vector::common_bytes(heap::slice(data, bytes), other_data) == bytes as usize
    }

    #[inline(never)]
    pub fn compare(self, other: Str) -> Ordering {
        self.units().compare(other.units())
    }

    /// The caller has seen to it that `start <= end <= self.len()`.
    pub fn slice(self, start: u32, end: u32) -> Str {
        let length = end - start;
        if length == self.len() {
            return self;
        }
        let width = self.width();
        let data = self.flatten() + unit_bytes(start, width);
        match length {
            0 => Str::empty(),
            1 => Str::from_unit(unit_at(data, 0, width)),
            2..MIN_INDIRECT_LENGTH
                if width == 0
                    && let Some(text) = Str::short(length) =>
            {
                text.write_short(0, data);
                text
            }
            2..MIN_INDIRECT_LENGTH => Str::from_units(Units::at(data, length, width)),
            _ => Str::indirect(length, width, data, self.owner(), 0),
        }
    }
}

#[inline(always)]
fn unit_bytes(count: u32, width: u32) -> u32 {
    count << (width / WIDE)
}

#[inline(always)]
fn unit_at(data: u32, index: u32, width: u32) -> u16 {
    if width == 0 { heap::read::<u8>(data + index).into() } else { heap::read(data + 2 * index) }
}

#[inline(always)]
pub fn cell_bytes(text: Str) -> u32 {
    if text.header() & INDIRECT != 0 {
        INDIRECT_BYTES
    } else {
        (FLAT_UNITS + unit_bytes(text.len(), text.width()) + 7) & !7
    }
}

/// For the collector: keeps what a string points at, and brings its `DATA` up to date.
/// Says whether it still points into the nursery.
#[inline(always)]
pub fn trace(text: Str) -> bool {
    let (cell, data) = (text.0, text.data());
    if text.header() & ALIAS != 0 {
        heap::keep(data - FLAT_UNITS);
        return false;
    }
    if text.header() & INDIRECT == 0 {
        write_u32(cell + DATA, cell + FLAT_UNITS);
        return false;
    }
    // A slice's parent lies where a rope's left half does, and its right half is zero.
    let old_left = read_u32(cell + LEFT);
    let (left, right) = (heap::keep(old_left), heap::keep(read_u32(cell + RIGHT)));
    write_u32(cell + LEFT, left);
    write_u32(cell + RIGHT, right);
    if data != 0 {
        write_u32(cell + DATA, left + (data - old_left));
    }
    heap::is_young(left) || heap::is_young(right)
}

/// What a string points at, for the heap's verifier.
pub enum Form {
    /// The addresses of the two fields.
    Rope([u32; 2]),
    /// The cell that has the units, the field that points at it if there is one, and the addresses of the units.
    Units { owner: u32, field: Option<u32>, bytes: Range<u32> },
}

pub fn form(text: Str) -> Form {
    if text.data() == 0 {
        return Form::Rope([text.0 + LEFT, text.0 + RIGHT]);
    }
    let field = (text.header() & (INDIRECT | ALIAS) == INDIRECT).then_some(text.0 + PARENT);
    Form::Units { owner: text.owner(), field, bytes: text.data()..text.data() + unit_bytes(text.len(), text.width()) }
}

#[unsafe(no_mangle)]
pub extern "C" fn string_compare(left: Value, right: Value) -> i32 {
    left.as_string().compare(right.as_string()) as i32
}
