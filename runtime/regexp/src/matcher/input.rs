//! Reading the input, which is Latin-1 or UTF-16: characters, guards, runs and assertions.

use crate::case::{KELVIN, LONG_S};
use crate::program::{GUARD_END, GUARD_WIDE, Program, header, mode};

/// A code unit of the input.
pub trait Unit: Copy + Into<u32> {
    /// Whether it can exceed Latin-1.
    const WIDE: bool;

    /// The first place of a code unit.
    fn position(units: &[Self], unit: u32) -> Option<usize>;

    #[inline]
    fn last_position(units: &[Self], unit: u32) -> Option<usize> {
        units.iter().rposition(|&other| other.into() == unit)
    }
}

/// The top bit of each byte of `word` that equals `byte`.
#[inline(always)]
fn equal_bytes(word: [u8; 8], byte: u8) -> u64 {
    const ONES: u64 = u64::MAX / 255;
    const LOW: u64 = ONES * 0x7F;
    let differences = u64::from_le_bytes(word) ^ (ONES * u64::from(byte));
    !(((differences & LOW) + LOW) | differences | LOW)
}

impl Unit for u8 {
    const WIDE: bool = false;

    /// Tests eight bytes at a time.
    #[inline]
    fn position(units: &[u8], unit: u32) -> Option<usize> {
        let byte = u8::try_from(unit).ok()?;
        let (words, rest) = units.as_chunks::<8>();
        for (index, word) in words.iter().enumerate() {
            let equal = equal_bytes(*word, byte);
            if equal != 0 {
                return Some(8 * index + equal.trailing_zeros() as usize / 8);
            }
        }
        rest.iter().position(|&other| other == byte).map(|index| 8 * words.len() + index)
    }

    #[inline]
    fn last_position(mut units: &[u8], unit: u32) -> Option<usize> {
        let byte = u8::try_from(unit).ok()?;
        while let Some((earlier, &word)) = units.split_last_chunk() {
            if let Some(bit) = equal_bytes(word, byte).checked_ilog2() {
                return Some(earlier.len() + bit as usize / 8);
            }
            units = earlier;
        }
        units.iter().rposition(|&other| other == byte)
    }
}

impl Unit for u16 {
    const WIDE: bool = true;

    #[inline]
    fn position(units: &[u16], unit: u32) -> Option<usize> {
        units.iter().position(|&other| u32::from(other) == unit)
    }
}

pub fn join_pair(lead: u32, trail: u32) -> Option<u32> {
    (lead & !0x3FF == 0xD800 && trail & !0x3FF == 0xDC00).then(|| ((lead - 0xD7C0) << 10) + (trail & 0x3FF))
}

#[derive(Clone, Copy)]
pub struct Input<'a, U> {
    pub program: Program<'a>,
    pub units: &'a [U],
}

impl<U: Unit> Input<'_, U> {
    #[inline(always)]
    pub fn at(self, position: usize) -> Option<u32> {
        self.units.get(position).map(|&unit| unit.into())
    }

    #[inline(always)]
    pub fn before(self, position: usize) -> Option<u32> {
        self.at(position.wrapping_sub(1))
    }

    /// The bit of a guard that stands for this position.
    #[inline(always)]
    pub fn guard_bit(self, position: usize) -> u32 {
        self.at(position).map_or(GUARD_END, |unit| unit.min(GUARD_WIDE))
    }

    #[inline(always)]
    pub fn passes(self, guard: usize, position: usize) -> bool {
        self.program.bit(guard, self.guard_bit(position))
    }

    /// The character whose two halves lie either side of `position`.
    #[inline(always)]
    pub fn pair_around(self, position: usize) -> Option<u32> {
        if U::WIDE { join_pair(self.before(position)?, self.at(position)?) } else { None }
    }

    /// The next character in the direction of `mode`, and the position beyond it.
    #[inline(always)]
    pub fn read(self, position: usize, mode: u32) -> Option<(u32, usize)> {
        let (unit, step) =
            if mode & mode::BACKWARD == 0 { (self.at(position)?, 1) } else { (self.before(position)?, -1) };
        let next = position.wrapping_add_signed(step);
        if mode & mode::PAIRS != 0
            && let Some(c) = self.pair_around(next)
        {
            return Some((c, next.wrapping_add_signed(step)));
        }
        Some((unit, next))
    }

    /// The first position from `start` on at which the program's guard lets a match begin.
    #[inline(always)]
    pub fn next_candidate(self, start: usize) -> Option<usize> {
        let rest = self.units.get(start..)?;
        let (guard, first) = (self.program.offset(header::START_GUARD), self.program.word(header::START_UNIT));
        if first != u32::MAX {
            return U::position(rest, first).map(|skipped| start + skipped);
        }
        let width = self.program.offset(header::WINDOW_WIDTH);
        if width != 0 {
            return self.next_window(start, width, guard);
        }
        match rest.iter().position(|&unit| self.program.bit(guard, unit.into().min(GUARD_WIDE))) {
            Some(skipped) => Some(start + skipped),
            None => self.program.bit(guard, GUARD_END).then_some(self.units.len()),
        }
    }

    /// Reads each window from its end, and starts the next one after the first unit that no match could have there.
    fn next_window(self, mut start: usize, width: usize, guard: usize) -> Option<usize> {
        let allowed = self.program.offset(header::WINDOW_GUARD);
        loop {
            let window = self.units.get(start..start + width)?;
            match window.iter().rposition(|&unit| !self.program.bit(allowed, unit.into().min(GUARD_WIDE))) {
                Some(index) => start += index + 1,
                None if self.passes(guard, start) => return Some(start),
                None => start += 1,
            }
        }
    }

    /// Where to look next when no match begins at `position`.
    #[inline(always)]
    pub fn after_failure(self, mut position: usize) -> usize {
        let set = self.program.offset(header::START_RUN);
        while set != 0 && self.at(position).is_some_and(|c| c < 256 && self.program.bit(set, c)) {
            position += 1;
        }
        position + 1
    }

    /// Passes over `min` to `max` members of a set. Gives the positions after the fewest and after the most.
    #[inline(always)]
    pub fn run(self, set: usize, mode: u32, min: usize, max: usize, start: usize) -> Option<(usize, usize)> {
        if U::WIDE && mode & mode::PAIRS != 0 {
            return self.run_of_code_points(set, min, max, start);
        }
        let rest = self.units.get(start..)?;
        let rest = &rest[..rest.len().min(max)];
        let count = rest.iter().position(|&unit| !self.program.set_contains(set, unit.into())).unwrap_or(rest.len());
        (count >= min).then(|| (start + min, start + count))
    }

    fn run_of_code_points(self, set: usize, min: usize, max: usize, start: usize) -> Option<(usize, usize)> {
        let (mut count, mut least, mut most) = (0, start, start);
        while count < max
            && let Some((c, next)) = self.read(most, mode::PAIRS)
            && self.program.set_contains(set, c)
        {
            (count, most) = (count + 1, next);
            if count == min {
                least = most;
            }
        }
        (count >= min).then_some((least, most))
    }

    /// The last position from `most` down to `least` from which the code after a run could go on.
    #[inline(always)]
    pub fn give_back(self, guard: usize, mode: u32, least: usize, mut most: usize) -> Option<usize> {
        while !self.passes(guard, most) || (mode & mode::PAIRS != 0 && self.pair_around(most).is_some()) {
            if most == least {
                return None;
            }
            most -= 1;
        }
        Some(most)
    }

    /// Passes over Latin-1 members of the set that fail the guard.
    #[inline(always)]
    pub fn skip(self, set: usize, guard: usize, mut position: usize) -> usize {
        while self.at(position).is_some_and(|c| c < 256 && self.program.bit(set, c) && !self.program.bit(guard, c)) {
            position += 1;
        }
        position
    }

    #[inline(always)]
    pub fn is_word_boundary(self, position: usize, mode: u32) -> bool {
        let is_word = |c: u32| match u8::try_from(c) {
            Ok(byte) => byte.is_ascii_alphanumeric() || byte == b'_',
            Err(_) => mode & mode::FOLDED != 0 && (c == LONG_S || c == KELVIN),
        };
        self.before(position).is_some_and(is_word) != self.at(position).is_some_and(is_word)
    }

    /// Matches the text from `start` to `end` again, and gives the position beyond it.
    pub fn repeat_text(
        self,
        start: usize,
        end: usize,
        mode: u32,
        case_table: usize,
        mut position: usize,
    ) -> Option<usize> {
        let backward = mode & mode::BACKWARD != 0;
        let mut source = if backward { end } else { start };
        while if backward { source > start } else { source < end } {
            let (expected, found);
            (expected, source) = self.read(source, mode)?;
            (found, position) = self.read(position, mode)?;
            let canonical = |c| self.program.canonical(case_table, c);
            if expected != found && (case_table == 0 || canonical(expected) != canonical(found)) {
                return None;
            }
        }
        Some(position)
    }
}

#[inline(always)]
pub fn is_line_terminator(c: u32) -> bool {
    matches!(c, 10 | 13 | 0x2028 | 0x2029)
}
