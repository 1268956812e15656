//! Regular expressions: searching, and the record of the latest match. A program is a `BYTES` cell from `aotc_regexp`.
//!
//! The built-ins read a match from that record before any other code can run. It also backs `RegExp.$1` and its kin.

mod bulk;
mod native;
mod objects;
mod source;

use alloc::vec::Vec;
use core::ops::Range;

use aotc_regexp::{Flags, Matcher, Overflow, Program, UNSET};

use crate::global::Global;
use crate::heap::{self, Bytes};
use crate::string::{Str, Units};
use crate::value::Value;

static MATCHER: Global<Matcher> = Global::new(Matcher::new());
static LATEST: Global<Latest> = Global::new(Latest { subject: Str(0), input: Str(0), bounds: Vec::new() });

/// The latest successful match. The strings are at address zero until [`Latest::prepare`].
pub struct Latest {
    subject: Str,
    /// `RegExp.input`, which programs may assign.
    input: Str,
    /// The start and end of each capture.
    bounds: Vec<u32>,
}

impl Latest {
    #[inline(always)]
    fn prepare(&mut self) {
        if self.subject.0 == 0 {
            (self.subject, self.input) = (Str::empty(), Str::empty());
            heap::on_roots(|_| {
                LATEST.with(|latest| {
                    latest.subject = Str(heap::keep(latest.subject.0));
                    latest.input = Str(heap::keep(latest.input.0));
                });
            });
        }
    }

    #[inline(always)]
    fn span(&self, group: usize) -> Option<Range<usize>> {
        match *self.bounds.get(2 * group..2 * group + 2)? {
            [start, end] if start != UNSET => Some(start as usize..end as usize),
            _ => None,
        }
    }

    fn capture(&self, group: usize) -> Value {
        self.span(group).map_or(Value::UNDEFINED, |span| self.subject.slice(span.start as u32, span.end as u32).value())
    }

    /// Of the groups with one name, the one that took part, or else any.
    fn pick(&self, groups: impl Iterator<Item = usize>) -> usize {
        groups.max_by_key(|&group| self.span(group).is_some()).unwrap_or(0)
    }
}

#[inline(always)]
fn open(program: Value) -> Program<'static> {
    // SAFETY: programs come from `aotc_regexp::compile`, at build time or in `regexp_compile`, and never change.
    unsafe { Program::new(Bytes(program.address()).as_slice()) }
}

/// Finds a match, records it and gives its extent.
#[inline(never)]
fn search(program: Program, subject: Str, start: usize, sticky: bool) -> Result<Option<Range<usize>>, Overflow> {
    if native::exists(program)
        && let Units::Latin1(text) = subject.units()
        && let Some(found) = native::search(program, text, start, sticky)
    {
        return Ok(found.map(|bounds| record(subject, bounds)));
    }
    interpret(program, subject, start, sticky)
}

#[inline(never)]
fn interpret(program: Program, subject: Str, start: usize, sticky: bool) -> Result<Option<Range<usize>>, Overflow> {
    MATCHER.with(|matcher| {
        let found = with_units!(subject.units(), |units| matcher.search(program, units, start, sticky))?;
        Ok(found.map(|bounds| record(subject, bounds)))
    })
}

/// Makes a match the latest, and gives its extent.
#[inline(always)]
fn record(subject: Str, bounds: &[u32]) -> Range<usize> {
    LATEST.with(|latest| {
        latest.prepare();
        (latest.subject, latest.input) = (subject, subject);
        latest.bounds.clear();
        latest.bounds.reserve(bounds.len());
        let copy = latest.bounds.as_mut_ptr();
        // SAFETY: there is room for them all, and each is written before the length covers it. The writes are
        // volatile to keep these few words from becoming a bulk copy, which on Wasm is a call into the host.
        unsafe {
            bounds.iter().enumerate().for_each(|(index, &bound)| copy.add(index).write_volatile(bound));
            latest.bounds.set_len(bounds.len());
        }
    });
    bounds[0] as usize..bounds[1] as usize
}

/// ECMA-262 AdvanceStringIndex.
fn advance(units: Units, index: usize, unicode: bool) -> usize {
    let half = |index: usize| units.get(index) & 0xFC00;
    index + 1 + usize::from(unicode && index + 1 < units.len() && half(index) == 0xD800 && half(index + 1) == 0xDC00)
}

#[unsafe(no_mangle)]
pub extern "C" fn inline_regexp_flags(program: Value) -> u32 {
    open(program).flags().0.into()
}

/// The end of the match; -1 if there is none; -2 if the backtrack stack overflowed.
#[unsafe(no_mangle)]
pub extern "C" fn regexp_search(program: Value, subject: Value, start: u32) -> i32 {
    let program = open(program);
    match search(program, subject.as_string(), start as usize, program.flags().has(Flags::STICKY)) {
        Ok(span) => span.map_or(-1, |span| span.end as i32),
        Err(Overflow) => -2,
    }
}

/// Where the latest match starts (0) or ends (1); zero if there has been none.
#[unsafe(no_mangle)]
pub extern "C" fn regexp_bound(index: u32) -> u32 {
    LATEST.with(|latest| latest.bounds.get(index as usize).copied().unwrap_or(0))
}

/// Counting the whole match.
#[unsafe(no_mangle)]
pub extern "C" fn regexp_capture_count() -> u32 {
    LATEST.with(|latest| latest.bounds.len() as u32 / 2)
}

#[unsafe(no_mangle)]
pub extern "C" fn regexp_capture(group: u32) -> Value {
    LATEST.with(|latest| latest.capture(group as usize))
}

#[unsafe(no_mangle)]
pub extern "C" fn regexp_subject() -> Value {
    LATEST.with(Latest::prepare);
    LATEST.with(|latest| latest.subject.value())
}

#[unsafe(no_mangle)]
pub extern "C" fn regexp_input() -> Value {
    LATEST.with(Latest::prepare);
    LATEST.with(|latest| latest.input.value())
}

#[unsafe(no_mangle)]
pub extern "C" fn regexp_set_input(input: Value) {
    LATEST.with(Latest::prepare);
    LATEST.with(|latest| latest.input = input.as_string());
}
