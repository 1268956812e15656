//! Makes a string piece by piece, in Latin-1 until a unit needs more.

use aotc_layout::string::{MAX_LENGTH, WIDE};

use super::{Str, Units, unit_bytes};
use crate::heap;
use crate::value::Value;

const FIRST_CAPACITY: u32 = 64;

/// Once it is too long for a string it takes nothing more, and gives no result.
#[derive(Default)]
pub struct Builder {
    /// A block of Rust's heap, or zero.
    data: u32,
    length: u32,
    capacity: u32,
    width: u32,
    too_long: bool,
}

impl Builder {
    pub fn new() -> Builder {
        Builder::default()
    }

    pub fn with_capacity(capacity: usize) -> Builder {
        let mut builder = Builder::new();
        builder.grow(capacity.min(MAX_LENGTH as usize), 0);
        builder
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length as usize
    }

    #[inline(always)]
    pub fn is_too_long(&self) -> bool {
        self.too_long
    }

    #[inline(always)]
    pub fn units(&self) -> Units<'_> {
        if self.data == 0 { Units::Latin1(&[]) } else { Units::at(self.data, self.length, self.width) }
    }

    /// Makes room for `count` more units of that width, if a string can be so long.
    #[inline(always)]
    fn reserve(&mut self, count: usize, width: u32) -> bool {
        count <= (self.capacity - self.length) as usize && width <= self.width || self.grow(count, width)
    }

    #[inline(never)]
    fn grow(&mut self, count: usize, width: u32) -> bool {
        if count > (MAX_LENGTH - self.length) as usize {
            self.too_long = true;
            return false;
        }
        let (needed, width) = (self.length + count as u32, width | self.width);
        let capacity = needed.max(2 * self.length).clamp(FIRST_CAPACITY, MAX_LENGTH);
        let data = heap::allocate_block(unit_bytes(capacity, width));
        self.units().copy_to(data, width);
        *self = Builder { data, capacity, width, ..*self };
        true
    }

    #[inline]
    pub fn push(&mut self, unit: u16) {
        if self.reserve(1, if unit > 0xFF { WIDE } else { 0 }) {
            if self.width == 0 {
                heap::write(self.data + self.length, unit as u8);
            } else {
                heap::write(self.data + 2 * self.length, unit);
            }
            self.length += 1;
        }
    }

    pub fn push_code_point(&mut self, point: u32) {
        if let Some(offset) = point.checked_sub(0x1_0000) {
            self.push(0xD800 | (offset >> 10) as u16);
            self.push(0xDC00 | (offset & 0x3FF) as u16);
        } else {
            self.push(point as u16);
        }
    }

    pub fn push_units(&mut self, units: Units) {
        if self.reserve(units.len(), if self.width == 0 { units.least_width() } else { WIDE }) {
            units.copy_to(self.data + unit_bytes(self.length, self.width), self.width);
            self.length += units.len() as u32;
        }
    }

    #[inline]
    pub fn push_latin1(&mut self, units: &[u8]) {
        self.push_units(Units::Latin1(units));
    }

    #[inline]
    pub fn push_ascii(&mut self, text: &str) {
        self.push_latin1(text.as_bytes());
    }

    pub fn push_str(&mut self, text: Str) {
        self.push_units(text.units());
    }

    pub fn finish(self) -> Option<Str> {
        (!self.too_long).then(|| Str::from_units(self.units()))
    }

    /// The hole if it is too long.
    pub fn finish_value(self) -> Value {
        self.finish().map_or(Value::HOLE, Str::value)
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        if self.data != 0 {
            heap::free_block(self.data);
        }
    }
}
