//! The format of a compiled pattern, and a view of one.
//!
//! It is a sequence of little-endian 32-bit words at any alignment: a header, the code, then tables. Every reference
//! is a byte offset from the start. An instruction's first word has its opcode in the low byte and an operand above it.
//!
//! - A guard is nine words of bits: one for each Latin-1 character, then [`GUARD_WIDE`] and [`GUARD_END`].
//! - A set is eight words of bits for Latin-1, a count, and that many `first, last` ranges beyond Latin-1.
//! - The case table is a count and that many runs `first, last, step, delta`, which map characters to canonical form.
//! - The name table is a count, then for each name its length, its number of groups, its code units and its groups.

use crate::Flags;

pub const GUARD_WIDE: u32 = 256;
pub const GUARD_END: u32 = 257;

/// Offsets of the header's words. The flags come first, so the first byte of a program is its [`Flags`].
pub mod header {
    pub const FLAGS: usize = 0;
    pub const CAPTURE_COUNT: usize = 4;
    pub const REGISTER_COUNT: usize = 8;
    pub const NAMES: usize = 12;
    pub const START_GUARD: usize = 16;
    /// The Latin-1 character that every match starts with, or `u32::MAX`.
    pub const START_UNIT: usize = 20;
    /// The set of an unbounded run that every match starts with, or 0. When an attempt fails, so would any that starts
    /// further along that run, as it could only try fewer of the same ends.
    pub const START_RUN: usize = 24;
    /// Unless it is 0, every match has at least this many units, and these first ones pass the next word's guard.
    pub const WINDOW_WIDTH: usize = 28;
    pub const WINDOW_GUARD: usize = 32;
    pub const SIZE: usize = 36;
    /// In the word of flags: a match can only begin at the start of the input.
    pub const ANCHORED: u32 = 1 << 8;
}

/// Opcodes, each with its inline operand and then its further words. `inst.rs` says what they do.
pub mod op {
    pub const MATCH: u8 = 0;
    /// unit
    pub const UNIT: u8 = 1;
    /// set. Reads one code unit forwards.
    pub const SET: u8 = 2;
    /// set; mode
    pub const SET_IN_MODE: u8 = 3;
    /// set; mode, min, max, guard of what follows
    pub const RUN: u8 = 4;
    /// set; guard of the exit
    pub const SKIP: u8 = 5;
    pub const INPUT_START: u8 = 6;
    pub const INPUT_END: u8 = 7;
    pub const LINE_START: u8 = 8;
    pub const LINE_END: u8 = 9;
    /// mode
    pub const WORD_BOUNDARY: u8 = 10;
    /// target
    pub const JUMP: u8 = 11;
    /// first; second, guard of first, guard of second
    pub const FORK: u8 = 12;
    /// register
    pub const SAVE_POSITION: u8 = 13;
    /// first; end
    pub const CLEAR: u8 = 14;
    /// register
    pub const PROGRESS: u8 = 15;
    /// register
    pub const ZERO: u8 = 16;
    /// register
    pub const INCREMENT: u8 = 17;
    /// register; limit, target
    pub const JUMP_IF_BELOW: u8 = 18;
    /// register; mode, exit
    pub const LOOK: u8 = 19;
    /// register
    pub const LOOK_END: u8 = 20;
    /// group; mode, case table or 0
    pub const BACKREFERENCE: u8 = 21;
}

/// Bits of a `mode` operand.
pub mod mode {
    pub const BACKWARD: u32 = 1;
    /// A surrogate pair is one character.
    pub const PAIRS: u32 = 2;
    /// Giving characters back could not help.
    pub const POSSESSIVE: u32 = 4;
    pub const NEGATED: u32 = 8;
    pub const FOLDED: u32 = 16;
}

/// A compiled pattern.
#[derive(Clone, Copy)]
pub struct Program<'a>(&'a [u8]);

/// One entry of the name table.
#[derive(Clone, Copy)]
pub struct GroupName<'a> {
    program: Program<'a>,
    at: usize,
}

impl<'a> Program<'a> {
    /// # Safety
    ///
    /// `bytes` must be a result of [`crate::compile`], unchanged: offsets and registers in it are not checked again.
    pub unsafe fn new(bytes: &'a [u8]) -> Program<'a> {
        Program(bytes)
    }

    #[inline(always)]
    pub(crate) fn word(self, at: usize) -> u32 {
        debug_assert!(at + 4 <= self.0.len());
        // SAFETY: offsets come from the format and from the program's own words, which `new` requires to be intact.
        u32::from_le(unsafe { self.0.as_ptr().add(at).cast::<u32>().read_unaligned() })
    }

    #[inline(always)]
    pub(crate) fn offset(self, at: usize) -> usize {
        self.word(at) as usize
    }

    /// Tests a bit of the guard or set at `table`.
    #[inline(always)]
    pub(crate) fn bit(self, table: usize, bit: u32) -> bool {
        self.word(table + (bit as usize >> 5) * 4) >> (bit & 31) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn set_contains(self, set: usize, c: u32) -> bool {
        if c < 256 { self.bit(set, c) } else { self.find_range(set + 32, 8, c).is_some() }
    }

    /// The entry that covers `c`, in a counted table whose entries begin with `first, last`.
    fn find_range(self, table: usize, entry_size: usize, c: u32) -> Option<usize> {
        let (mut low, mut high) = (0, self.offset(table));
        while low < high {
            let middle = (low + high) / 2;
            let entry = table + 4 + middle * entry_size;
            if c < self.word(entry) {
                high = middle;
            } else if c > self.word(entry + 4) {
                low = middle + 1;
            } else {
                return Some(entry);
            }
        }
        None
    }

    pub(crate) fn canonical(self, case_table: usize, c: u32) -> u32 {
        match self.find_range(case_table, 16, c) {
            Some(run) if (c - self.word(run)) & (self.word(run + 8) - 1) == 0 => c.wrapping_add(self.word(run + 12)),
            _ => c,
        }
    }

    pub fn flags(self) -> Flags {
        Flags(self.word(header::FLAGS) as u8)
    }

    /// See [`crate::native::NUMBER_OFFSET`].
    #[inline(always)]
    pub fn native_number(self) -> u32 {
        self.word(header::FLAGS) >> (8 * crate::native::NUMBER_OFFSET)
    }

    /// Counting the whole match.
    pub fn capture_count(self) -> usize {
        self.offset(header::CAPTURE_COUNT)
    }

    /// The distinct names, in order of first appearance.
    pub fn names(self) -> impl ExactSizeIterator<Item = GroupName<'a>> {
        let table = self.offset(header::NAMES);
        let mut next = table + 4;
        (0..self.word(table)).map(move |_| {
            let at = next;
            next += 8 + 4 * (self.offset(at) + self.offset(at + 4));
            GroupName { program: self, at }
        })
    }
}

impl GroupName<'_> {
    pub fn units(self) -> impl ExactSizeIterator<Item = u16> {
        (0..self.program.offset(self.at)).map(move |i| self.program.word(self.at + 8 + 4 * i) as u16)
    }

    /// The groups that bear the name. At most one takes part in a match.
    pub fn groups(self) -> impl Iterator<Item = usize> {
        let groups = self.at + 8 + 4 * self.program.offset(self.at);
        (0..self.program.offset(self.at + 4)).map(move |i| self.program.offset(groups + 4 * i))
    }
}
