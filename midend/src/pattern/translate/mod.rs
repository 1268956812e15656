//! Translates a pattern's instructions to a low function that searches Latin-1 text.
//!
//! It tries the same choices in the same order as the matcher, whose instructions these are, and so finds the same
//! match. `aotc_regexp::native` has its signature. The position and the stack pointer are SSA values; the registers
//! are words of scratch memory, and hold offsets in the text.
//!
//! Left to the matcher: a backreference within a lookbehind, and a pattern with very many instructions or groups.

mod chars;
mod flow;
mod instructions;
mod shared;
mod stack;

pub use shared::Shared;

use super::Pattern;
use crate::lower::{Emitter, Symbols};
use aotc_ir::low::{BinaryOp as B, Func, Op, Symbol, Type};
use aotc_ir::{Block, Edge, Value};
use aotc_regexp::UNSET;
use aotc_regexp::native::{GAVE_UP, Guard, Inst, NO_MATCH, Plan};
use chars::{ANY, CHARS, END};
use flow::{Flow, Frame, Registers, members};
use std::collections::BTreeMap;

/// How much of a pattern's source goes into the name of its function.
const NAME_UNITS: usize = 24;

struct Writer<'a> {
    out: Emitter<'a>,
    shared: &'a mut Shared,
    plan: &'a Plan,
    flow: &'a Flow,
    text: Value,
    end: Value,
    /// Where the current attempt began.
    start: Value,
    /// Each instruction's block, which takes the position and the stack pointer.
    blocks: Vec<Block>,
    /// What may lie at the position, on the edges to each instruction so far.
    known: Vec<Guard>,
    resumptions: BTreeMap<Frame, Block>,
    dispatch: Block,
}

pub fn is_possible(plan: &Plan) -> bool {
    let frame_words = || Flow::new(plan).undone.iter().map(|saved| 4 + saved.count_ones() as usize).sum::<usize>();
    plan.insts.len() <= shared::MAX_INSTRUCTIONS
        && plan.register_count <= Registers::BITS
        && !plan.insts.iter().any(|inst| matches!(inst, Inst::Backreference { backward: true, .. }))
        && frame_words() <= shared::MAX_FRAME_WORDS
}

/// The pattern's plan must be [possible](is_possible).
pub fn translate(pattern: &Pattern, symbols: &Symbols, shared: &mut Shared) -> Func {
    let (plan, mut out) = (&pattern.plan, Emitter::new(symbols));
    let [text, length, offset, sticky] = [(); 4].map(|()| out.param(Type::I32));
    let (end, start) = (out.binary(B::I32Add, text, length), out.binary(B::I32Add, text, offset));
    let new_block = |_| {
        let block = out.new_join(Type::I32);
        out.body.add_param(block, Type::I32);
        block
    };
    let blocks = plan.insts.iter().map(new_block).collect();
    let (dispatch, known, flow) = (out.new_join(Type::I32), vec![Guard::NONE; plan.insts.len()], &Flow::new(plan));
    let mut writer =
        Writer { out, shared, plan, flow, text, end, start, blocks, known, resumptions: BTreeMap::new(), dispatch };
    writer.write_search(sticky);
    writer.write_instructions();
    writer.write_dispatch();
    let printable = |&unit: &u16| if (33..127).contains(&unit) { char::from(unit as u8) } else { '.' };
    let source: String = pattern.key.source.iter().take(NAME_UNITS).map(printable).collect();
    Func { name: format!("/{source}/"), result: Type::I32, body: writer.out.body }
}

/// For a training build: counts the search at this site, and leaves it to the matcher.
pub fn counter(site: u32, symbols: &Symbols) -> Func {
    let mut out = Emitter::new(symbols);
    (0..4).for_each(|_| _ = out.param(Type::I32));
    let (site, gave_up) = (out.i32(site), out.i32(GAVE_UP));
    out.kernel("training_count", &[site]);
    out.ret(gave_up, Block::ENTRY);
    Func { name: "pattern.counter".into(), result: Type::I32, body: out.body }
}

impl Writer<'_> {
    /// Writes the loop that makes an attempt at each promising position.
    fn write_search(&mut self, sticky: Value) {
        let plan = self.plan;
        let (head, attempt) = (self.out.new_join(Type::I32), self.out.new_join(Type::I32));
        let (none, seek) = (Edge::from(self.out.new_block()), self.out.new_block());
        let once = if plan.is_anchored { self.out.i32(1) } else { sticky };
        let from = self.out.join(head, self.start);
        self.out.leave_unless(once, seek);
        self.require(from, plan.guards[0], ANY, &none);
        self.out.jump(attempt, &[from], seek);
        let candidate = self.seek(from, &none);
        self.start = self.out.join(attempt, candidate);
        let unset = self.out.i32(UNSET);
        members(self.flow.live[0]).for_each(|register| self.write(register, unset));
        let stack = self.empty_stack();
        self.go_to(0, self.start, stack, plan.guards[0].and(ANY));

        self.out.block = self.resumption(Frame::Bottom);
        self.out.leave_if(once, none.clone());
        let tried = plan.leading_run.map_or(self.start, |run| self.scan(self.start, self.end, run));
        self.require(tried, CHARS, ANY, &none);
        let next = self.out.with(B::I32Add, tried, 1u32);
        self.out.jump(head, &[next], none.to);
        let no_match = self.out.i32(NO_MATCH);
        self.out.ret(no_match, none.to);
    }

    /// The first position from `from` at which a match could begin.
    fn seek(&mut self, from: Value, none: &Edge) -> Value {
        let first = self.plan.guards[0];
        let Some((width, allowed)) = self.plan.window.filter(|_| first.single().is_none()) else {
            let at = self.scan(from, self.end, CHARS.without(first));
            self.require(at, first, first.and(CHARS).or(END), none);
            return at;
        };
        // Reads each window from its end, and starts the next one after a character that no match could have there.
        let head = self.out.new_join(Type::I32);
        let at = self.out.join(head, from);
        self.require_room(at, width, none);
        for offset in (0..width).rev() {
            let next = self.out.with(B::I32Add, at, offset + 1);
            self.require_char((at, offset), if offset == 0 { first } else { allowed }, ANY, &Edge::new(head, &[next]));
        }
        at
    }

    fn scratch(&mut self, offset: u32) -> Value {
        self.out.op(Op::Symbol(Symbol::Data(self.shared.scratch, offset as i32)), &[], Type::I32)
    }

    fn read(&mut self, register: u32) -> Value {
        let address = self.scratch(4 * register);
        self.out.load32(address, 0)
    }

    fn write(&mut self, register: u32, value: Value) {
        let address = self.scratch(4 * register);
        self.out.store(address, 0, value);
    }

    /// An edge to an instruction, at a position where only what is `known` may lie.
    fn edge(&mut self, index: usize, at: Value, stack: Value, known: Guard) -> Edge {
        self.known[index] = self.known[index].or(known);
        Edge::new(self.blocks[index], &[at, stack])
    }

    /// Ends the current block.
    fn go_to(&mut self, index: usize, at: Value, stack: Value, known: Guard) {
        let edge = self.edge(index, at, stack, known);
        self.out.body[self.out.block].term = aotc_ir::Terminator::jump(edge);
    }
}
