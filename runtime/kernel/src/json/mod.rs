//! JSON, for whatever runs no user code.

mod error;
mod parse;
mod stringify;

use crate::string::Units;

/// Each character that has a short escape, with the letter that stands for it.
const ESCAPES: [(u8, u8); 7] =
    [(b'"', b'"'), (b'\\', b'\\'), (b'\n', b'n'), (b'\t', b't'), (b'\r', b'r'), (8, b'b'), (12, b'f')];

/// A code unit of either width.
trait Unit: Copy + Into<u16> {
    fn units(slice: &[Self]) -> Units<'_>;

    /// How many units come before the first quote, backslash, control character or surrogate.
    fn plain_prefix(slice: &[Self]) -> usize;
}

#[inline(always)]
fn is_plain(unit: u16) -> bool {
    unit >= 0x20 && unit != b'"'.into() && unit != b'\\'.into() && unit & 0xF800 != 0xD800
}

impl Unit for u8 {
    #[inline(always)]
    fn units(slice: &[u8]) -> Units<'_> {
        Units::Latin1(slice)
    }

    #[inline(always)]
    fn plain_prefix(slice: &[u8]) -> usize {
        const EACH: u64 = 0x0101_0101_0101_0101;
        let mut rest = slice;
        while let Some((chunk, after)) = rest.split_first_chunk() {
            let word = u64::from_le_bytes(*chunk);
            // A subtraction borrows first at the lowest byte that is too small. Flipping bit 1 puts the quote just
            // above the control characters.
            let low = (word ^ (2 * EACH)).wrapping_sub(0x21 * EACH);
            let backslash = (word ^ (u64::from(b'\\') * EACH)).wrapping_sub(EACH);
            let found = (low | backslash) & !word & (0x80 * EACH);
            if found != 0 {
                return slice.len() - rest.len() + found.trailing_zeros() as usize / 8;
            }
            rest = after;
        }
        slice.len() - rest.len() + rest.iter().take_while(|&&unit| is_plain(unit.into())).count()
    }
}

impl Unit for u16 {
    #[inline(always)]
    fn units(slice: &[u16]) -> Units<'_> {
        Units::Wide(slice)
    }

    #[inline(always)]
    fn plain_prefix(slice: &[u16]) -> usize {
        slice.iter().position(|&unit| !is_plain(unit)).unwrap_or(slice.len())
    }
}
