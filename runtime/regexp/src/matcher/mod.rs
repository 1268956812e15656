//! Runs a compiled pattern by backtracking, with a stack on the heap that is kept from one search to the next.
//!
//! The stack holds the choices not yet tried and, between them, the old values of registers. Failing pops it down to
//! the latest choice, so an attempt that fails altogether leaves every capture unset for the next one.

mod input;

use alloc::vec::Vec;

pub use input::Unit;
pub(crate) use input::join_pair;
use input::{Input, is_line_terminator};

use crate::Flags;
use crate::program::{Program, header, mode, op};

/// Both ends of a capture that took no part in the match.
pub const UNSET: u32 = u32::MAX;

/// 256 MiB of backtrack stack.
const MAX_FRAMES: usize = 1 << 24;

/// The backtrack stack reached its limit, or the [`Budget`] ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overflow;

#[derive(Clone, Copy)]
enum Frame {
    Undo {
        register: u32,
        value: u32,
    },
    Choice {
        pc: u32,
        position: u32,
    },
    /// The run at `pc` may still end anywhere from `least` to `most`.
    Run {
        pc: u32,
        least: u32,
        most: u32,
    },
    /// Where a positive lookaround began.
    Look {
        position: u32,
    },
}

/// A bound on the work of all of a matcher's searches. `()` is none, and a number counts attempts and frames.
pub trait Budget {
    fn spend(&mut self) -> Result<(), Overflow>;
}

impl Budget for () {
    #[inline(always)]
    fn spend(&mut self) -> Result<(), Overflow> {
        Ok(())
    }
}

impl Budget for u32 {
    fn spend(&mut self) -> Result<(), Overflow> {
        *self = self.checked_sub(1).ok_or(Overflow)?;
        Ok(())
    }
}

/// Scratch space for matching, which also holds the captures of the latest match.
#[derive(Default)]
pub struct Matcher<B = ()> {
    registers: Vec<u32>,
    stack: Vec<Frame>,
    budget: B,
}

impl Matcher {
    pub const fn new() -> Matcher {
        Matcher::within(())
    }
}

impl<B: Budget> Matcher<B> {
    pub const fn within(budget: B) -> Matcher<B> {
        Matcher { registers: Vec::new(), stack: Vec::new(), budget }
    }

    /// Finds the first match at or after `start`, or exactly there if the program is sticky. The result has the start
    /// and end of each capture, the whole match first. The input must be shorter than 2³² − 1 units.
    pub fn find<U: Unit>(&mut self, program: Program, units: &[U], start: usize) -> Result<Option<&[u32]>, Overflow> {
        self.search(program, units, start, program.flags().has(Flags::STICKY))
    }

    /// [`Matcher::find`], with `sticky` in place of the program's flag.
    pub fn search<U: Unit>(
        &mut self,
        program: Program,
        units: &[U],
        mut start: usize,
        sticky: bool,
    ) -> Result<Option<&[u32]>, Overflow> {
        let input = Input { program, units };
        let unicode = program.flags().either_unicode();
        if unicode && input.pair_around(start).is_some() {
            start -= 1;
        }
        let once = sticky || program.word(header::FLAGS) & header::ANCHORED != 0;
        if start > units.len() || (once && !input.passes(program.offset(header::START_GUARD), start)) {
            return Ok(None);
        }
        self.stack.clear();
        self.reset_registers(program);
        while let Some(candidate) = if once { Some(start) } else { input.next_candidate(start) } {
            if !(unicode && input.pair_around(candidate).is_some())
                && let Some(end) = self.attempt(input, candidate)?
            {
                (*self.register(0), *self.register(1)) = (candidate as u32, end as u32);
                return Ok(self.registers.get(..2 * program.capture_count()));
            }
            if once {
                break;
            }
            start = input.after_failure(candidate);
        }
        Ok(None)
    }

    /// Only captures are read before they are written, and the whole match's is not.
    #[inline(always)]
    fn reset_registers(&mut self, program: Program) {
        let count = program.offset(header::REGISTER_COUNT);
        if self.registers.len() < count {
            self.registers.resize(count, UNSET);
        }
        for register in &mut self.registers[2..2 * program.capture_count()] {
            // SAFETY: it is a reference. The write is volatile to keep these few stores from becoming a bulk fill,
            // which on Wasm is a call into the host.
            unsafe { core::ptr::write_volatile(register, UNSET) };
        }
    }

    #[inline(always)]
    fn register(&mut self, register: u32) -> &mut u32 {
        debug_assert!((register as usize) < self.registers.len());
        // SAFETY: there are as many registers as the program's header asks for, and the program names no others.
        unsafe { self.registers.get_unchecked_mut(register as usize) }
    }

    #[inline(always)]
    fn push(&mut self, frame: Frame) -> Result<(), Overflow> {
        self.budget.spend()?;
        if self.stack.len() == self.stack.capacity() {
            self.grow()?;
        }
        // SAFETY: there was room for another frame, or `grow` has made it.
        unsafe { core::hint::assert_unchecked(self.stack.len() < self.stack.capacity()) };
        self.stack.push(frame);
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Overflow> {
        if self.stack.len() >= MAX_FRAMES {
            return Err(Overflow);
        }
        self.stack.try_reserve(64).map_err(|_| Overflow)
    }

    #[inline(always)]
    fn write(&mut self, register: u32, new: u32) -> Result<(), Overflow> {
        let value = core::mem::replace(self.register(register), new);
        if value == new { Ok(()) } else { self.push(Frame::Undo { register, value }) }
    }

    /// Runs the program from one position, and gives the end of the match.
    #[inline(always)]
    fn attempt<U: Unit>(&mut self, input: Input<U>, mut position: usize) -> Result<Option<usize>, Overflow> {
        self.budget.spend()?;
        let program = input.program;
        let mut pc = header::SIZE;
        loop {
            let word = program.word(pc);
            let operand = word >> 8;
            let argument = move |index: usize| program.word(pc + 4 * index);
            // Goes on to the next instruction, past one of this many words, if the condition holds.
            macro_rules! proceed {
                ($words:literal $(if $condition:expr)?) => {
                    if true $(&& $condition)? {
                        pc += 4 * $words;
                        continue;
                    }
                };
            }
            // An arm that does not `continue` has failed.
            match word as u8 {
                op::UNIT => {
                    position += 1;
                    proceed!(1 if input.before(position) == Some(operand));
                }
                op::SET => {
                    position += 1;
                    proceed!(1 if input.before(position).is_some_and(|c| program.set_contains(operand as usize, c)));
                }
                op::SET_IN_MODE => {
                    if let Some((c, next)) = input.read(position, argument(1)) {
                        position = next;
                        proceed!(2 if program.set_contains(operand as usize, c));
                    }
                }
                op::RUN => {
                    let (mode, min, max) = (argument(1), argument(2) as usize, argument(3) as usize);
                    if let Some((least, most)) = input.run(operand as usize, mode, min, max, position) {
                        position = most;
                        proceed!(5 if mode & mode::POSSESSIVE != 0);
                        if let Some(end) = self.end_run(input, pc, least, most)? {
                            position = end;
                            proceed!(5);
                        }
                    }
                }
                op::SKIP => {
                    position = input.skip(operand as usize, argument(1) as usize, position);
                    proceed!(2);
                }
                op::INPUT_START => proceed!(1 if position == 0),
                op::INPUT_END => proceed!(1 if position == input.units.len()),
                op::LINE_START => proceed!(1 if input.before(position).is_none_or(is_line_terminator)),
                op::LINE_END => proceed!(1 if input.at(position).is_none_or(is_line_terminator)),
                op::WORD_BOUNDARY => {
                    proceed!(1 if input.is_word_boundary(position, operand) == (operand & mode::NEGATED == 0));
                }
                op::JUMP => {
                    pc = operand as usize;
                    continue;
                }
                op::FORK => {
                    let bit = input.guard_bit(position);
                    let second_may_match = program.bit(argument(3) as usize, bit);
                    if program.bit(argument(2) as usize, bit) {
                        if second_may_match {
                            self.push(Frame::Choice { pc: argument(1), position: position as u32 })?;
                        }
                        pc = operand as usize;
                        continue;
                    } else if second_may_match {
                        pc = argument(1) as usize;
                        continue;
                    }
                }
                op::SAVE_POSITION => {
                    self.write(operand, position as u32)?;
                    proceed!(1);
                }
                op::CLEAR => {
                    for register in operand..argument(1) {
                        self.write(register, UNSET)?;
                    }
                    proceed!(2);
                }
                op::PROGRESS => proceed!(1 if *self.register(operand) != position as u32),
                op::ZERO => {
                    self.write(operand, 0)?;
                    proceed!(1);
                }
                op::INCREMENT => {
                    let count = *self.register(operand);
                    self.write(operand, count + 1)?;
                    proceed!(1);
                }
                op::JUMP_IF_BELOW => {
                    proceed!(3 if *self.register(operand) >= argument(1));
                    pc = argument(2) as usize;
                    continue;
                }
                op::LOOK => {
                    // Nothing backtracks into a finished lookaround, so this write needs no undoing.
                    *self.register(operand) = self.stack.len() as u32;
                    let position = position as u32;
                    let negated = argument(1) & mode::NEGATED != 0;
                    self.push(if negated {
                        Frame::Choice { pc: argument(2), position }
                    } else {
                        Frame::Look { position }
                    })?;
                    proceed!(3);
                }
                op::LOOK_END => {
                    let height = *self.register(operand) as usize;
                    if let Some(start) = self.drop_choices(height) {
                        position = start;
                        proceed!(1);
                    }
                }
                op::BACKREFERENCE => {
                    let (start, end) = (*self.register(2 * operand), *self.register(2 * operand + 1));
                    proceed!(3 if (start == UNSET || end == UNSET));
                    let (mode, case_table) = (argument(1), argument(2) as usize);
                    if let Some(next) = input.repeat_text(start as usize, end as usize, mode, case_table, position) {
                        position = next;
                        proceed!(3);
                    }
                }
                opcode => {
                    debug_assert_eq!(opcode, op::MATCH);
                    return Ok(Some(position));
                }
            }
            match self.backtrack(input)? {
                Some(choice) => (pc, position) = choice,
                None => return Ok(None),
            }
        }
    }

    /// Picks the furthest promising end for the run at `pc`, and leaves the nearer ones as a choice.
    #[inline(always)]
    fn end_run<U: Unit>(
        &mut self,
        input: Input<U>,
        pc: usize,
        least: usize,
        most: usize,
    ) -> Result<Option<usize>, Overflow> {
        let end = input.give_back(input.program.offset(pc + 16), input.program.word(pc + 4), least, most);
        if let Some(end) = end.filter(|&end| end > least) {
            self.push(Frame::Run { pc: pc as u32, least: least as u32, most: end as u32 - 1 })?;
        }
        Ok(end)
    }

    /// The instruction and position of the latest choice, with the registers as they were then.
    #[inline(always)]
    fn backtrack<U: Unit>(&mut self, input: Input<U>) -> Result<Option<(usize, usize)>, Overflow> {
        while let Some(frame) = self.stack.pop() {
            match frame {
                Frame::Undo { register, value } => *self.register(register) = value,
                Frame::Choice { pc, position } => return Ok(Some((pc as usize, position as usize))),
                Frame::Run { pc, least, most } => {
                    if let Some(end) = self.end_run(input, pc as usize, least as usize, most as usize)? {
                        return Ok(Some((pc as usize + 20, end)));
                    }
                }
                Frame::Look { .. } => {}
            }
        }
        Ok(None)
    }

    /// Ends a lookaround whose body has matched, keeping only what undoes its writes. Gives the position to go on
    /// from, or `None` if it is a negative one and so has failed.
    fn drop_choices(&mut self, height: usize) -> Option<usize> {
        let first = *self.stack.get(height)?;
        let mut kept = height;
        for index in height..self.stack.len() {
            if let frame @ Frame::Undo { .. } = self.stack[index] {
                self.stack[kept] = frame;
                kept += 1;
            }
        }
        self.stack.truncate(kept);
        if let Frame::Look { position } = first { Some(position as usize) } else { None }
    }
}
