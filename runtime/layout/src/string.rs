//! Strings: a header, a length in code units, a hash and the address of the first code unit.
//!
//! A flat string has its units right after these fields. The kernel defines slices and ropes.

/// Zero until it is computed. Static strings have theirs.
pub const HASH: u32 = 8;
/// Zero for a rope that has not been flattened. The collector keeps it current.
pub const DATA: u32 = 12;
pub const FLAT_UNITS: u32 = 16;

/// In the header: UTF-16, not Latin-1. A wide string may still hold only Latin-1 characters.
pub const WIDE: u32 = 1 << 8;
/// In the header: the only interned string with this text, so two of them compare by address.
/// Every static string is interned.
pub const INTERNED: u32 = 1 << 9;

pub const MAX_LENGTH: u32 = (1 << 29) - 24;
/// A longer string is never hashed just to be compared with constants.
pub const LONGEST_CASE: u32 = 64;

/// Never zero, and the same for both widths.
pub fn hash(units: impl Iterator<Item = u16>) -> u32 {
    let mixed = units.fold(0x9E37_79B9_u32, |h, unit| (h.rotate_left(5) ^ u32::from(unit)).wrapping_mul(0x2722_0A95));
    (mixed ^ mixed >> 15).max(1)
}
