//! JSON, for whatever runs no user code.

mod error;
mod parse;
mod stringify;

use crate::string::Units;
use crate::vector::{self, Lane};

/// Each character that has a short escape, with the letter that stands for it.
const ESCAPES: [(u8, u8); 7] =
    [(b'"', b'"'), (b'\\', b'\\'), (b'\n', b'n'), (b'\t', b't'), (b'\r', b'r'), (8, b'b'), (12, b'f')];

/// A code unit of either width.
trait Unit: Lane {
    fn units(slice: &[Self]) -> Units<'_>;

    /// How many units come before the first quote, backslash, control character or surrogate.
    #[inline(always)]
    fn plain_prefix(slice: &[Self]) -> usize {
        vector::count_until(slice, |at| {
            let surrogates = if Self::MAX > 0xFF { Self::at_most(0xDFFF, at) ^ Self::at_most(0xD7FF, at) } else { 0 };
            Self::at_most(0x1F, at) | Self::equal(b'"'.into(), at) | Self::equal(b'\\'.into(), at) | surrogates
        })
    }
}

impl Unit for u8 {
    #[inline(always)]
    fn units(slice: &[u8]) -> Units<'_> {
        Units::Latin1(slice)
    }
}

impl Unit for u16 {
    #[inline(always)]
    fn units(slice: &[u16]) -> Units<'_> {
        Units::Wide(slice)
    }
}
