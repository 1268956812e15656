//! A view of code units of either width.

use core::cmp::Ordering;
use core::ops::Range;

use aotc_layout::string::WIDE;

use super::{unit_at, unit_bytes};
use crate::heap;
use crate::vector::{self, Lane};

pub const REPLACEMENT: u16 = 0xFFFD;

/// Expands `body` once for each width, with `slice` bound to the units.
macro_rules! with_units {
    ($units:expr, |$slice:ident| $body:expr) => {
        match $units {
            $crate::string::Units::Latin1($slice) => $body,
            $crate::string::Units::Wide($slice) => $body,
        }
    };
}

#[derive(Clone, Copy)]
pub enum Units<'a> {
    Latin1(&'a [u8]),
    Wide(&'a [u16]),
}

impl<'a> Units<'a> {
    #[inline(always)]
    pub(super) fn at(data: u32, length: u32, width: u32) -> Units<'static> {
        if width == 0 { Units::Latin1(heap::slice(data, length)) } else { Units::Wide(heap::slice(data, length)) }
    }

    #[inline(always)]
    fn data(self) -> u32 {
        with_units!(self, |units| units.as_ptr() as u32)
    }

    #[inline(always)]
    fn width(self) -> u32 {
        if matches!(self, Units::Wide(_)) { WIDE } else { 0 }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        with_units!(self, |units| units.len())
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> u16 {
        match self {
            Units::Latin1(units) => units[index].into(),
            Units::Wide(units) => units[index],
        }
    }

    #[inline(always)]
    fn get_within(self, index: usize) -> u16 {
        unit_at(self.data(), index as u32, self.width())
    }

    #[inline]
    pub fn slice(self, range: Range<usize>) -> Units<'a> {
        match self {
            Units::Latin1(units) => Units::Latin1(&units[range]),
            Units::Wide(units) => Units::Wide(&units[range]),
        }
    }

    #[inline(always)]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = u16> + ExactSizeIterator + Clone + use<'a> {
        (0..self.len()).map(move |index| self.get_within(index))
    }

    /// `WIDE` if some unit needs it, or else zero.
    #[inline]
    pub(super) fn least_width(self) -> u32 {
        let Units::Wide(units) = self else { return 0 };
        if vector::count_until(units, |address| u16::above(0xFF, address)) < units.len() { WIDE } else { 0 }
    }

    /// Writes them with a width that they fit.
    #[inline(always)]
    pub(super) fn copy_to(self, to: u32, width: u32) {
        copy_units(to, width, self.data(), self.width(), self.len() as u32);
    }

    /// How many units the two share at their start.
    #[inline(always)]
    pub fn common_prefix(self, other: Units) -> usize {
        let length = self.len().min(other.len()) as u32;
        common_prefix(self.data(), self.width(), other.data(), other.width(), length) as usize
    }

    pub fn compare(self, other: Units) -> Ordering {
        let common = self.common_prefix(other);
        if common == self.len().min(other.len()) {
            self.len().cmp(&other.len())
        } else {
            self.get_within(common).cmp(&other.get_within(common))
        }
    }
}

#[inline(never)]
pub(super) fn copy_units(to: u32, to_width: u32, from: u32, from_width: u32, length: u32) {
    if to_width == from_width {
        return heap::copy(to, from, unit_bytes(length, to_width));
    }
    let whole = length & !7;
    for index in (0..whole / 8).map(|step| 8 * step) {
        if to_width == 0 {
            vector::narrow(to + index, from + 2 * index);
        } else {
            vector::widen(to + 2 * index, from + index);
        }
    }
    for index in whole..length {
        if to_width == 0 {
            heap::write(to + index, heap::read::<u8>(from + 2 * index));
        } else {
            heap::write(to + 2 * index, u16::from(heap::read::<u8>(from + index)));
        }
    }
}

#[inline(never)]
fn common_prefix(left: u32, left_width: u32, right: u32, right_width: u32, length: u32) -> u32 {
    if left_width == right_width {
        return vector::common_bytes(heap::slice(left, unit_bytes(length, left_width)), right) as u32
            >> (left_width / WIDE);
    }
    let mut index = 0;
    while index < length && unit_at(left, index, left_width) == unit_at(right, index, right_width) {
        index += 1;
    }
    index
}

/// Each lone surrogate becomes U+FFFD.
#[inline(always)]
pub fn encode_utf8(units: Units, mut put: impl FnMut(u8)) {
    let mut index = 0;
    while index < units.len() {
        let mut point = u32::from(units.get_within(index));
        index += 1;
        if point < 0x80 {
            put(point as u8);
            continue;
        }
        if point & 0xF800 == 0xD800 {
            let next = if index < units.len() { u32::from(units.get_within(index)) } else { 0 };
            if point < 0xDC00 && next & 0xFC00 == 0xDC00 {
                point = 0x1_0000 + ((point & 0x3FF) << 10 | next & 0x3FF);
                index += 1;
            } else {
                point = REPLACEMENT.into();
            }
        }
        let mut following = 1 + u32::from(point >= 0x800) + u32::from(point >= 0x1_0000);
        put((0xFF80 >> following | point >> (6 * following)) as u8);
        while following != 0 {
            following -= 1;
            put(0x80 | (point >> (6 * following)) as u8 & 0x3F);
        }
    }
}
