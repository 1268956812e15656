//! Finds and calls the machine code that aotc has made for a pattern.

use aotc_regexp::native::{Entry, GAVE_UP, NO_MATCH, NUMBER_OFFSET, matching_flags};
use aotc_regexp::{Flags, Program};

use crate::heap;

/// Zero if no pattern was translated, and then all of this folds away.
#[inline(always)]
fn table() -> u32 {
    link_constant!("optional:patterns")
}

#[inline(always)]
fn entry(number: u32) -> &'static Entry {
    // SAFETY: the linker writes the table, which never changes, and numbers come from it or from its count.
    unsafe { &*((table() + 4) as *const Entry).add(number as usize - 1) }
}

/// Marks a new program as translated, if aotc foresaw its text.
pub fn adopt(program: &mut [u8], pattern: &[u16], flags: Flags) {
    let is_it = |&number: &u32| {
        let entry = entry(number);
        // SAFETY: an entry's source is that many aligned units of static data.
        let source = unsafe { core::slice::from_raw_parts(entry.source as *const u16, entry.length as usize) };
        entry.flags == matching_flags(flags).0.into() && source == pattern
    };
    if table() != 0
        && let Some(number) = (1..heap::read_u32(table()) + 1).find(is_it)
    {
        program[NUMBER_OFFSET..][..2].copy_from_slice(&(number as u16).to_le_bytes());
    }
}

#[inline(always)]
pub fn exists(program: Program) -> bool {
    table() != 0 && program.native_number() != 0
}

/// As `Matcher::search`, for a program whose code [`exists`]. The outer `None` leaves the search to the matcher.
#[inline(always)]
pub fn search(program: Program, text: &[u8], start: usize, sticky: bool) -> Option<Option<&'static [u32]>> {
    if start > text.len() {
        return Some(None);
    }
    type Code = extern "C" fn(*const u8, usize, usize, u32) -> u32;
    // SAFETY: on Wasm a function pointer is an index in the table, and the entry's function has this signature.
    let code = unsafe { core::mem::transmute::<usize, Code>(entry(program.native_number()).function as usize) };
    match code(text.as_ptr(), text.len(), start, sticky.into()) {
        NO_MATCH => Some(None),
        GAVE_UP => None,
        // SAFETY: the code has left two bounds for each capture there, and the caller copies them at once.
        bounds => Some(Some(unsafe { core::slice::from_raw_parts(bounds as *const u32, 2 * program.capture_count()) })),
    }
}
