//! Writes instructions, with their guards and tables, in the format that `program.rs` describes.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use crate::guard::{Guard, guards, window};
use crate::inst::{Code, Inst};
use crate::program::{header, mode, op};
use crate::set::CharSet;
use crate::tree::{Assertion, Tree, UNBOUNDED};
use crate::{Error, case};

/// Offsets must fit beside an opcode.
const MAX_BYTES: usize = 1 << 24;

struct Encoder {
    unicode: bool,
    guards: Vec<Guard>,
    /// Of each instruction, and then of the end of the code.
    offsets: Vec<u32>,
    code: Vec<u32>,
    tables: Vec<u32>,
    table_offsets: BTreeMap<Vec<u32>, u32>,
    case_table: Option<u32>,
}

pub fn encode(tree: &Tree, code: &Code) -> Result<Vec<u8>, Error> {
    if code.insts.len() > MAX_BYTES / 16 {
        return Err(Error::TooLarge);
    }
    let unicode = tree.flags.either_unicode();
    let mut offsets = vec![header::SIZE as u32];
    for (index, inst) in code.insts.iter().enumerate() {
        offsets.push(offsets[index] + 4 * word_count(inst, unicode));
    }
    let guards = guards(&code.insts);
    let start = guards[0];
    let scans = start.single().is_none() && !tree.root.is_anchored();
    let window = scans.then(|| window(&code.insts)).flatten();
    let (tables, table_offsets) = (Vec::new(), BTreeMap::new());
    let mut encoder = Encoder { unicode, guards, offsets, code: Vec::new(), tables, table_offsets, case_table: None };
    for (index, inst) in code.insts.iter().enumerate() {
        encoder.inst(inst, index);
    }
    let head = [
        u32::from(tree.flags.0) | flag(tree.root.is_anchored(), header::ANCHORED),
        tree.capture_count,
        code.register_count,
        encoder.table(name_table(tree)),
        encoder.guard(0),
        start.single().unwrap_or(u32::MAX),
        leading_run(tree, code).map_or(0, |set| encoder.set(set)),
        window.map_or(0, |(width, _)| width),
        window.map_or(0, |(_, guard)| encoder.table(guard.0.to_vec())),
    ];
    let words = [&head[..], &encoder.code, &encoder.tables].concat();
    if 4 * words.len() > MAX_BYTES {
        return Err(Error::TooLarge);
    }
    Ok(words.iter().flat_map(|word| word.to_le_bytes()).collect())
}

/// The run at the start of the code, unless what follows could depend on where it began.
pub fn leading_run<'a>(tree: &Tree, code: &'a Code) -> Option<&'a CharSet> {
    let opens_capture =
        |inst: &&Inst| matches!(inst, Inst::SavePosition(register) if *register < 2 * tree.capture_count);
    let Inst::Run { set, max: UNBOUNDED, .. } = code.insts.iter().find(|inst| !opens_capture(inst))? else {
        return None;
    };
    (!code.insts.iter().any(|inst| matches!(inst, Inst::Backreference { .. }))).then_some(set)
}

fn flag(condition: bool, bit: u32) -> u32 {
    if condition { bit } else { 0 }
}

/// A set without surrogates and astral characters rejects a pair and its halves alike, so units can be tested.
fn pairs_mode(set: &CharSet, unicode: bool) -> u32 {
    flag(unicode && (set.overlaps(0xD800, 0xDFFF) || set.overlaps(0x1_0000, u32::MAX)), mode::PAIRS)
}

fn word_count(inst: &Inst, unicode: bool) -> u32 {
    match inst {
        Inst::Run { .. } => 5,
        Inst::Fork { .. } => 4,
        Inst::JumpIfBelow { .. } | Inst::Look { .. } | Inst::Backreference { .. } => 3,
        Inst::Skip { .. } | Inst::Clear { .. } => 2,
        Inst::Set { set, backward } => 1 + u32::from(*backward || pairs_mode(set, unicode) != 0),
        Inst::Match
        | Inst::Unit(_)
        | Inst::Assert(_)
        | Inst::Jump(_)
        | Inst::SavePosition(_)
        | Inst::Progress(_)
        | Inst::LookEnd(_)
        | Inst::Zero(_)
        | Inst::Increment(_) => 1,
    }
}

fn name_table(tree: &Tree) -> Vec<u32> {
    let mut words = vec![tree.names.len() as u32];
    for (name, groups) in &tree.names {
        words.extend([name.len() as u32, groups.len() as u32]);
        words.extend(name.iter().map(|&unit| u32::from(unit)));
        words.extend(groups);
    }
    words
}

/// Only a backreference has to fold case while matching. It carries the table along, in about 3 KB.
fn case_table(unicode: bool) -> Vec<u32> {
    let mut runs: Vec<[u32; 4]> = Vec::new();
    for (c, form) in case::mappings(unicode) {
        let delta = form.wrapping_sub(c);
        match runs.last_mut() {
            Some([first, last, step, run_delta])
                if *run_delta == delta && (c - *last == *step || (first == last && c - *last == 2)) =>
            {
                (*step, *last) = (c - *last, c);
            }
            _ => runs.push([c, c, 1, delta]),
        }
    }
    [&[runs.len() as u32], runs.as_flattened()].concat()
}

impl Encoder {
    /// The offset of a table with these words; equal tables are shared.
    fn table(&mut self, words: Vec<u32>) -> u32 {
        let next = self.offsets[self.guards.len()].wrapping_add(4 * self.tables.len() as u32);
        *self.table_offsets.entry(words).or_insert_with_key(|words| {
            self.tables.extend(words);
            next
        })
    }

    fn guard(&mut self, index: usize) -> u32 {
        self.table(self.guards[index].0.to_vec())
    }

    fn set(&mut self, set: &CharSet) -> u32 {
        let wide = &set.ranges()[set.ranges().partition_point(|range| range.1 < 256)..];
        let mut words = Guard::of(set).0.to_vec();
        words[8] = wide.len() as u32;
        words.extend(wide.iter().flat_map(|&(first, last)| [first, last]));
        self.table(words)
    }

    fn put(&mut self, opcode: u8, operand: u32, rest: &[u32]) {
        self.code.push(u32::from(opcode) | operand << 8);
        self.code.extend(rest);
    }

    fn inst(&mut self, inst: &Inst, index: usize) {
        match *inst {
            Inst::Match => self.put(op::MATCH, 0, &[]),
            Inst::Unit(unit) => self.put(op::UNIT, unit, &[]),
            Inst::Set { ref set, backward } => {
                match (self.set(set), pairs_mode(set, self.unicode) | flag(backward, mode::BACKWARD)) {
                    (set, 0) => self.put(op::SET, set, &[]),
                    (set, mode) => self.put(op::SET_IN_MODE, set, &[mode]),
                }
            }
            Inst::Run { ref set, min, max } => {
                let possessive = min == max || self.guards[index + 1].excludes(set);
                let mode = pairs_mode(set, self.unicode) | flag(possessive, mode::POSSESSIVE);
                let (set, guard) = (self.set(set), if possessive { 0 } else { self.guard(index + 1) });
                self.put(op::RUN, set, &[mode, min, max, guard]);
            }
            Inst::Skip { ref set, exit } => {
                let (set, guard) = (self.set(set), self.guard(exit));
                self.put(op::SKIP, set, &[guard]);
            }
            Inst::Assert(Assertion::InputStart) => self.put(op::INPUT_START, 0, &[]),
            Inst::Assert(Assertion::InputEnd) => self.put(op::INPUT_END, 0, &[]),
            Inst::Assert(Assertion::LineStart) => self.put(op::LINE_START, 0, &[]),
            Inst::Assert(Assertion::LineEnd) => self.put(op::LINE_END, 0, &[]),
            Inst::Assert(Assertion::WordBoundary { negated, folded }) => {
                self.put(op::WORD_BOUNDARY, flag(negated, mode::NEGATED) | flag(folded, mode::FOLDED), &[]);
            }
            Inst::Jump(target) => self.put(op::JUMP, self.offsets[target], &[]),
            Inst::Fork { first, second } => {
                let rest = [self.offsets[second], self.guard(first), self.guard(second)];
                self.put(op::FORK, self.offsets[first], &rest);
            }
            Inst::SavePosition(register) => self.put(op::SAVE_POSITION, register, &[]),
            Inst::Clear { first, end } => self.put(op::CLEAR, first, &[end]),
            Inst::Progress(register) => self.put(op::PROGRESS, register, &[]),
            Inst::Zero(register) => self.put(op::ZERO, register, &[]),
            Inst::Increment(register) => self.put(op::INCREMENT, register, &[]),
            Inst::JumpIfBelow { register, limit, target } => {
                self.put(op::JUMP_IF_BELOW, register, &[limit, self.offsets[target]]);
            }
            Inst::Look { register, negated, exit } => {
                self.put(op::LOOK, register, &[flag(negated, mode::NEGATED), self.offsets[exit]]);
            }
            Inst::LookEnd(register) => self.put(op::LOOK_END, register, &[]),
            Inst::Backreference { group, ignore_case, backward } => {
                if ignore_case && self.case_table.is_none() {
                    self.case_table = Some(self.table(case_table(self.unicode)));
                }
                let mode = flag(backward, mode::BACKWARD) | flag(self.unicode, mode::PAIRS);
                self.put(op::BACKREFERENCE, group, &[mode, flag(ignore_case, self.case_table.unwrap_or(0))]);
            }
        }
    }
}
