//! For each instruction, what must lie at the position for the code from there on to have any chance.
//!
//! The matcher tests these guards to pick starting positions, to leave out choices that would fail at once, and to
//! know when a run need never give characters back. A guard may allow too much but never too little. Success within a
//! lookaround means reaching its end, since that is where its choices are dropped.

use alloc::{vec, vec::Vec};

use crate::inst::Inst;
use crate::program::{GUARD_END, GUARD_WIDE};
use crate::set::CharSet;
use crate::tree::Assertion;

/// A bit for each Latin-1 character, one for all other code units, and one for the end of the input.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Guard(pub [u32; 9]);

impl Guard {
    pub const NONE: Guard = Guard([0; 9]);
    const ALL: Guard = Guard([u32::MAX; 9]);

    pub fn with(mut self, bit: u32) -> Guard {
        self.0[bit as usize / 32] |= 1 << (bit % 32);
        self
    }

    pub fn of(set: &CharSet) -> Guard {
        let mut guard = Guard::NONE;
        for &(first, last) in set.ranges() {
            let (first, last) = (first.min(GUARD_WIDE), last.min(GUARD_WIDE));
            for word in first / 32..=last / 32 {
                let (low, high) = (first.saturating_sub(32 * word), (last - 32 * word).min(31));
                guard.0[word as usize] |= (u32::MAX << low) & (u32::MAX >> (31 - high));
            }
        }
        guard
    }

    pub fn or(self, other: Guard) -> Guard {
        Guard(core::array::from_fn(|i| self.0[i] | other.0[i]))
    }

    pub fn and(self, other: Guard) -> Guard {
        Guard(core::array::from_fn(|i| self.0[i] & other.0[i]))
    }

    pub fn without(self, other: Guard) -> Guard {
        Guard(core::array::from_fn(|i| self.0[i] & !other.0[i]))
    }

    pub fn has(self, bit: u32) -> bool {
        self.0[bit as usize / 32] >> (bit % 32) & 1 != 0
    }

    pub fn excludes(self, set: &CharSet) -> bool {
        self.and(Guard::of(set)) == Guard::NONE
    }

    /// The one Latin-1 character that passes, if nothing else does.
    pub fn single(self) -> Option<u32> {
        let word = self.0.iter().position(|&word| word != 0)?;
        let bit = 32 * word as u32 + self.0[word].trailing_zeros();
        (bit < GUARD_WIDE && self == Guard::NONE.with(bit)).then_some(bit)
    }
}

/// The least solution, found by sweeping backwards. Each sweep carries facts over one more loop's back edge.
pub fn guards(insts: &[Inst]) -> Vec<Guard> {
    let mut guards = vec![Guard::NONE; insts.len()];
    let mut changed = true;
    while changed {
        changed = false;
        for (index, inst) in insts.iter().enumerate().rev() {
            let guard = transfer(inst, index, &guards);
            changed |= guard != guards[index];
            guards[index] = guard;
        }
    }
    guards
}

fn transfer(inst: &Inst, index: usize, guards: &[Guard]) -> Guard {
    let next = || guards[index + 1];
    match inst {
        Inst::Match | Inst::LookEnd(_) | Inst::Backreference { .. } | Inst::Set { backward: true, .. } => Guard::ALL,
        Inst::Unit(unit) => Guard::NONE.with(GUARD_WIDE.min(*unit)),
        Inst::Run { set, min: 0, .. } => Guard::of(set).or(next()),
        Inst::Set { set, .. } | Inst::Run { set, .. } => Guard::of(set),
        Inst::Assert(Assertion::InputEnd) => next().and(Guard::NONE.with(GUARD_END)),
        Inst::Assert(Assertion::LineEnd) => next().and(Guard::NONE.with(10).with(13).with(GUARD_WIDE).with(GUARD_END)),
        Inst::Jump(target) => guards[*target],
        Inst::Fork { first, second } => guards[*first].or(guards[*second]),
        Inst::JumpIfBelow { target, .. } => guards[*target].or(next()),
        Inst::Look { negated: true, exit, .. } => guards[*exit],
        Inst::Look { negated: false, exit, .. } => guards[*exit].and(next()),
        Inst::Assert(_)
        | Inst::Skip { .. }
        | Inst::SavePosition(_)
        | Inst::Clear { .. }
        | Inst::Progress(_)
        | Inst::Zero(_)
        | Inst::Increment(_) => next(),
    }
}

/// A width that every match has, and what the units within it may be, if that would let a search skip much.
pub fn window(insts: &[Inst]) -> Option<(u32, Guard)> {
    const WIDTHS: core::ops::RangeInclusive<u32> = 3..=8;
    const MOST_UNITS: u32 = 24;
    let (mut allowed, mut states, mut found) = (Guard::NONE, vec![0], None);
    for width in 1..=*WIDTHS.end() {
        let Some(guard) = advance(insts, &mut states) else { break };
        allowed = allowed.or(guard);
        if allowed.0.iter().map(|word| word.count_ones()).sum::<u32>() > MOST_UNITS {
            break;
        }
        found = WIDTHS.contains(&width).then_some((width, allowed));
    }
    found
}

/// Moves all states over one character and gives what it may be, unless a match could end or look around first.
fn advance(insts: &[Inst], states: &mut Vec<usize>) -> Option<Guard> {
    let (mut pending, mut seen, mut guard) = (core::mem::take(states), vec![false; insts.len()], Guard::NONE);
    while let Some(index) = pending.pop() {
        if core::mem::replace(&mut seen[index], true) {
            continue;
        }
        let mut consume = |units: Guard| {
            guard = guard.or(units);
            states.push(index + 1);
        };
        match &insts[index] {
            Inst::Unit(unit) => consume(Guard::NONE.with(GUARD_WIDE.min(*unit))),
            Inst::Set { set, backward: false } => consume(Guard::of(set)),
            Inst::Run { set, min, .. } => {
                consume(Guard::of(set));
                states.push(index);
                pending.extend((*min == 0).then_some(index + 1));
            }
            Inst::Jump(target) => pending.push(*target),
            Inst::Fork { first, second } => pending.extend([*first, *second]),
            Inst::JumpIfBelow { target, .. } => pending.extend([*target, index + 1]),
            Inst::Assert(_)
            | Inst::SavePosition(_)
            | Inst::Clear { .. }
            | Inst::Progress(_)
            | Inst::Zero(_)
            | Inst::Increment(_) => pending.push(index + 1),
            Inst::Match
            | Inst::Skip { .. }
            | Inst::Look { .. }
            | Inst::LookEnd(_)
            | Inst::Backreference { .. }
            | Inst::Set { backward: true, .. } => return None,
        }
    }
    Some(guard)
}
