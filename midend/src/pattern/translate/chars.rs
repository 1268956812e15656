//! The code that reads the text: tests of one character, fixed sequences, assertions and scans.
//!
//! A position is an address between `text` and `end`. A [`Guard`] named `known` has all that may lie at a position,
//! which saves testing for the rest.

use super::Writer;
use aotc_ir::low::{BinaryOp as B, LoadKind, Op, Symbol, Type, UnaryOp as U, VectorOp};
use aotc_ir::{Edge, Terminator, Value};
use aotc_regexp::native::{Assertion, GUARD_END, Guard, Inst};

const FULL: u32 = u32::MAX;
pub const CHARS: Guard = Guard([FULL, FULL, FULL, FULL, FULL, FULL, FULL, FULL, 0]);
pub const END: Guard = Guard([0, 0, 0, 0, 0, 0, 0, 0, 1 << (GUARD_END % 32)]);
pub const ANY: Guard = Guard([FULL, FULL, FULL, FULL, FULL, FULL, FULL, FULL, END.0[8]]);

/// A scan for at most this many characters reads sixteen at a time.
const MAX_SOUGHT: usize = 3;

fn listed(chars: Guard) -> Vec<u32> {
    (0..256).filter(|&c| chars.has(c)).collect()
}

fn chars_where(is_member: impl Fn(u8) -> bool) -> Guard {
    (0..=255).filter(|&c| is_member(c)).fold(Guard::NONE, |all, c| all.with(c.into()))
}

/// What a step that reads forwards accepts.
fn accepted(inst: &Inst) -> Option<Guard> {
    match inst {
        &Inst::Unit(unit) => Some(if unit < 256 { Guard::NONE.with(unit) } else { Guard::NONE }),
        Inst::Set { set, backward: false } => Some(Guard::of(set).and(CHARS)),
        _ => None,
    }
}

impl Writer<'_> {
    /// Leaves for good. Whatever is written next is never reached.
    fn leave(&mut self, to: Edge) {
        let dead = self.out.new_block();
        self.out.end(Terminator::jump(to), dead);
    }

    /// Not zero if `c` is among `yes`, and zero if it is among `no`. Neither is empty.
    fn tell_apart(&mut self, c: Value, yes: Guard, no: Guard) -> Value {
        let (inside, outside) = (listed(yes), listed(no));
        let bounds = |these: &[u32], others: Guard| {
            let (first, last) = (these[0], these[these.len() - 1]);
            (first..=last).all(|c| !others.has(c)).then_some((first, last))
        };
        if let Some((first, last)) = bounds(&inside, no) {
            return self.out.within(c, first, last);
        }
        if let Some((first, last)) = bounds(&outside, yes) {
            let is_outside = self.out.within(c, first, last);
            return self.out.unary(U::I32Eqz, is_outside);
        }
        // The two cases of a letter.
        if let [upper, lower] = inside[..]
            && (upper ^ lower).is_power_of_two()
        {
            let folded = self.out.with(B::I32Or, c, upper ^ lower);
            return self.out.with(B::I32Eq, folded, lower);
        }
        let (table, bit) = self.shared.table_of(yes);
        let bits = self.look_up(table, c);
        self.out.with(B::I32And, bits, bit)
    }

    pub(super) fn look_up(&mut self, table: Symbol, c: Value) -> Value {
        let table = self.out.op(Op::Symbol(table), &[], Type::I32);
        let address = self.out.binary(B::I32Add, c, table);
        self.out.load(LoadKind::I32Load8U, address, 0)
    }

    /// Goes on only if the character at `at + offset`, which must exist, is wanted.
    pub(super) fn require_char(&mut self, (at, offset): (Value, u32), wanted: Guard, known: Guard, fail: &Edge) {
        let (yes, no) = (known.and(CHARS).and(wanted), known.and(CHARS).without(wanted));
        if yes == Guard::NONE {
            self.leave(fail.clone());
        } else if no != Guard::NONE {
            let c = self.out.load(LoadKind::I32Load8U, at, offset);
            let is_wanted = self.tell_apart(c, yes, no);
            self.out.leave_unless(is_wanted, fail.clone());
        }
    }

    /// Goes on only if what lies at the position, which may be the end, is wanted.
    pub(super) fn require(&mut self, at: Value, wanted: Guard, known: Guard, fail: &Edge) {
        if known.without(wanted) == Guard::NONE {
            return;
        }
        let passed = self.out.new_block();
        if known.has(GUARD_END) {
            let is_end = self.out.binary(B::I32Eq, at, self.end);
            self.out.leave_if(is_end, if wanted.has(GUARD_END) { passed.into() } else { fail.clone() });
        }
        self.require_char((at, 0), wanted, known, fail);
        self.out.jump(passed, &[], passed);
    }

    /// As [`Self::require`] for what lies before the position, where [`END`] stands for the start.
    fn require_before(&mut self, at: Value, wanted: Guard, fail: &Edge) -> Value {
        let (passed, before) = (self.out.new_block(), self.out.with(B::I32Sub, at, 1u32));
        let is_start = self.out.binary(B::I32Eq, at, self.text);
        self.out.leave_if(is_start, if wanted.has(GUARD_END) { passed.into() } else { fail.clone() });
        self.require_char((before, 0), wanted, ANY, fail);
        self.out.jump(passed, &[], passed);
        before
    }

    pub(super) fn require_room(&mut self, at: Value, count: u32, fail: &Edge) {
        let room = self.out.binary(B::I32Sub, self.end, at);
        let is_short = self.out.with(B::I32LtU, room, count);
        self.out.leave_if(is_short, fail.clone());
    }

    /// One if the code gets to its end, and zero if it leaves.
    fn holds(&mut self, code: impl FnOnce(&mut Self, &Edge)) -> Value {
        let (join, no, yes) = (self.out.new_join(Type::I32), self.out.i32(0), self.out.i32(1));
        code(self, &Edge::new(join, &[no]));
        self.out.join(join, yes)
    }

    /// Runs instructions that neither choose nor write. Gives the position after them, and what may lie there.
    pub(super) fn steps(&mut self, insts: &[Inst], mut at: Value, mut known: Guard, fail: &Edge) -> (Value, Guard) {
        for group in insts.chunk_by(|a, b| accepted(a).is_some() && accepted(b).is_some()) {
            (at, known) = match &group[0] {
                &Inst::Assert(assertion) => (at, self.assert(assertion, at, known, fail)),
                Inst::Set { set, backward: true } => (self.require_before(at, Guard::of(set).and(CHARS), fail), ANY),
                _ => {
                    self.sequence(&group.iter().filter_map(accepted).collect::<Vec<_>>(), at, known, fail);
                    (self.out.with(B::I32Add, at, group.len() as u32), ANY)
                }
            };
        }
        (at, known)
    }

    /// Tests the room once, and literal text up to four characters at a time.
    fn sequence(&mut self, sets: &[Guard], at: Value, known: Guard, fail: &Edge) {
        if let [only] = *sets {
            return self.require(at, only, known, fail);
        }
        self.require_room(at, sets.len() as u32, fail);
        let mut offset = usize::from(known.and(CHARS).without(sets[0]) == Guard::NONE);
        while offset < sets.len() {
            let literal: Vec<u32> = sets[offset..].iter().map_while(|set| set.single()).take(4).collect();
            let (kind, count) = match literal.len() {
                4 => (LoadKind::I32Load, 4),
                2 | 3 => (LoadKind::I32Load16U, 2),
                _ => {
                    self.require_char((at, offset as u32), sets[offset], ANY, fail);
                    offset += 1;
                    continue;
                }
            };
            let found = self.out.load(kind, at, offset as u32);
            let differs = self.out.with(B::I32Ne, found, literal[..count].iter().rfold(0, |all, c| all << 8 | c));
            self.out.leave_if(differs, fail.clone());
            offset += count;
        }
    }

    fn assert(&mut self, assertion: Assertion, at: Value, known: Guard, fail: &Edge) -> Guard {
        let line_ends = END.with(b'\n'.into()).with(b'\r'.into());
        match assertion {
            Assertion::InputStart => _ = self.require_before(at, END, fail),
            Assertion::LineStart => _ = self.require_before(at, line_ends, fail),
            Assertion::InputEnd | Assertion::LineEnd => {
                let wanted = if assertion == Assertion::InputEnd { END } else { line_ends };
                self.require(at, wanted, known, fail);
                return known.and(wanted);
            }
            Assertion::WordBoundary { negated, .. } => {
                let word = chars_where(|c| c.is_ascii_alphanumeric() || c == b'_');
                let before = self.holds(|this, no| _ = this.require_before(at, word, no));
                let after = self.holds(|this, no| this.require(at, word, known, no));
                let fails = self.out.binary(if negated { B::I32Ne } else { B::I32Eq }, before, after);
                self.out.leave_if(fails, fail.clone());
            }
        }
        known
    }

    /// The first position from `from` that holds none of `passed`, or else `limit`.
    pub(super) fn scan(&mut self, mut from: Value, limit: Value, passed: Guard) -> Value {
        let sought = listed(CHARS.without(passed));
        match sought.len() {
            0 => return limit,
            256 => return from,
            _ => {}
        }
        let (done, head) = (self.out.new_join(Type::I32), self.out.new_join(Type::I32));
        if sought.len() <= MAX_SOUGHT && limit == self.end {
            from = self.scan_vectors(from, &sought, done);
        }
        let at = self.out.join(head, from);
        let (is_limit, stop) = (self.out.binary(B::I32Eq, at, limit), Edge::new(done, &[at]));
        self.out.leave_if(is_limit, stop.clone());
        self.require_char((at, 0), passed, ANY, &stop);
        let next = self.out.with(B::I32Add, at, 1u32);
        self.out.jump(head, &[next], done);
        self.out.body[done].params[0]
    }

    /// Goes to `found` with the first place of a sought character, or on with a position near the end.
    fn scan_vectors(&mut self, from: Value, sought: &[u32], found: aotc_ir::Block) -> Value {
        let (head, hit, rest) = (self.out.new_join(Type::I32), self.out.new_block(), self.out.new_block());
        let at = self.out.join(head, from);
        self.require_room(at, 16, &rest.into());
        let out = &mut self.out;
        let mut marks = out.i32(0);
        for &c in sought {
            let repeated = out.i32(c * 0x0101_0101);
            let equal = out.op(Op::Vector(VectorOp::Equal8), &[repeated, at], Type::I32);
            marks = out.binary(B::I32Or, marks, equal);
        }
        out.leave_if(marks, hit);
        let next = out.with(B::I32Add, at, 16u32);
        out.jump(head, &[next], hit);
        let skipped = out.unary(U::I32Ctz, marks);
        let place = out.binary(B::I32Add, at, skipped);
        out.jump(found, &[place], rest);
        at
    }
}
