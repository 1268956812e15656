//! Case-insensitive matching, settled at compile time: a set is widened to every character that ECMA-262's
//! Canonicalize maps to the same place as one of its members.

use alloc::vec::Vec;

use icu_properties::{CodePointSetData, props::ChangesWhenCasemapped};

use crate::set::CharSet;

pub const LONG_S: u32 = 0x17F;
pub const KELVIN: u32 = 0x212A;

fn only(mut mapped: impl ExactSizeIterator<Item = char>) -> Option<char> {
    if mapped.len() == 1 { mapped.next() } else { None }
}

/// One fixed member of the characters that match `c` when case is ignored.
pub fn canonical(c: u32, unicode: bool) -> u32 {
    let Some(character) = char::from_u32(c) else { return c };
    let upper = only(character.to_uppercase()).unwrap_or(character);
    if !unicode {
        return if c > 0xFFFF || (c >= 128 && upper.is_ascii()) { c } else { upper.into() };
    }
    // Simple case folding joins the same characters as upper-casing and then lower-casing, but for these.
    match c {
        0x131 => c,
        0x1FD3 => 0x390,
        0x1FE3 => 0x3B0,
        0xFB05 => 0xFB06,
        _ => only(upper.to_lowercase()).unwrap_or(upper).into(),
    }
}

/// Each character that is not its own canonical form, with that form, in ascending order.
pub fn mappings(unicode: bool) -> Vec<(u32, u32)> {
    let cased = CodePointSetData::new::<ChangesWhenCasemapped>().iter_ranges().flatten();
    cased.map(|c| (c, canonical(c, unicode))).filter(|(c, form)| c != form).collect()
}

/// Widens sets. The table of mappings is built only when a set goes beyond ASCII.
pub struct Closer {
    unicode: bool,
    mappings: Vec<(u32, u32)>,
}

impl Closer {
    pub fn new(unicode: bool) -> Closer {
        Closer { unicode, mappings: Vec::new() }
    }

    pub fn close(&mut self, set: &CharSet) -> CharSet {
        if !set.overlaps(128, u32::MAX) {
            return self.close_ascii(set);
        }
        if self.mappings.is_empty() {
            self.mappings = mappings(self.unicode);
        }
        let forms = self.mappings.iter().filter(|(c, _)| set.contains(*c)).map(|&(_, form)| (form, form));
        let set = set.union(&CharSet::new(forms.collect()));
        let variants = self.mappings.iter().filter(|(_, form)| set.contains(*form)).map(|&(c, _)| (c, c));
        set.union(&CharSet::new(variants.collect()))
    }

    fn close_ascii(&self, set: &CharSet) -> CharSet {
        let mut ranges = set.ranges().to_vec();
        for &(first, last) in set.ranges() {
            for a in [u32::from(b'A'), u32::from(b'a')] {
                let (first, last) = (first.max(a), last.min(a + 25));
                if first <= last {
                    ranges.push((first ^ 32, last ^ 32));
                }
            }
        }
        for (letter, variant) in [(u32::from(b's'), LONG_S), (u32::from(b'k'), KELVIN)] {
            if self.unicode && (set.contains(letter) || set.contains(letter ^ 32)) {
                ranges.push((variant, variant));
            }
        }
        CharSet::new(ranges)
    }
}
