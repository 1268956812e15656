//! The backtrack stack, which grows downwards in memory that all patterns share.
//!
//! A frame is a word for its tag, and then its values. The word at the bottom is never written, so it reads as the
//! tag zero. Only a loop can push without bound, so only its head tests for room.

use super::Writer;
use super::flow::{Frame, Top, members};
use super::shared::{STACK_BOTTOM, STACK_LIMIT};
use aotc_ir::low::{BinaryOp as B, Type};
use aotc_ir::{Block, Edge, Terminator, Value};
use aotc_regexp::native::GAVE_UP;
use smallvec::SmallVec;

impl Writer<'_> {
    /// The block that pops the frame. It takes the stack pointer.
    pub(super) fn resumption(&mut self, frame: Frame) -> Block {
        *self.resumptions.entry(frame).or_insert_with(|| self.out.new_join(Type::I32))
    }

    /// Where to go on failing.
    pub(super) fn failure(&mut self, top: Top, stack: Value) -> Edge {
        Edge::new(if let Top::Known(frame) = top { self.resumption(frame) } else { self.dispatch }, &[stack])
    }

    /// The bottom has a tag whether or not it needs one.
    fn frames_by_tag(&self) -> impl Iterator<Item = Frame> {
        [Frame::Bottom].into_iter().chain(self.flow.tagged.iter().copied().filter(|&frame| frame != Frame::Bottom))
    }

    /// Gives the new stack pointer.
    pub(super) fn push(&mut self, frame: Frame, stack: Value, values: &[Value]) -> Value {
        let stack = self.out.with(B::I32Sub, stack, 4 + 4 * values.len() as u32);
        let tag = self.frames_by_tag().position(|other| other == frame);
        if let Some(tag) = tag {
            let tag = self.out.i32(tag as u32);
            self.out.store(stack, 0, tag);
        }
        values.iter().zip(1..).for_each(|(&value, word)| self.out.store(stack, 4 * word, value));
        stack
    }

    /// Goes on in the frame's block. Gives its values, and the stack pointer without it.
    pub(super) fn pop(&mut self, frame: Frame, count: u32) -> (SmallVec<[Value; 2]>, Value) {
        self.out.block = self.resumption(frame);
        let stack = self.out.body[self.out.block].params[0];
        let values = (1..=count).map(|word| self.out.load32(stack, 4 * word)).collect();
        (values, self.out.with(B::I32Add, stack, 4 + 4 * count))
    }

    /// Saves the registers that backtracking over this instruction must restore.
    pub(super) fn push_undo(&mut self, index: usize, stack: Value) -> Value {
        let registers = self.flow.undone[index];
        if registers == 0 {
            return stack;
        }
        let here = self.out.block;
        let (old, below) = self.pop(Frame::Undo(index), registers.count_ones());
        members(registers).zip(old).for_each(|(register, value)| self.write(register, value));
        let fail = self.failure(self.flow.top[index], below);
        self.out.end(Terminator::jump(fail), here);
        let values: Vec<Value> = members(registers).map(|register| self.read(register)).collect();
        self.push(Frame::Undo(index), stack, &values)
    }

    pub(super) fn empty_stack(&mut self) -> Value {
        self.scratch(STACK_BOTTOM)
    }

    pub(super) fn require_stack(&mut self, stack: Value) {
        let (limit, full, next) = (self.scratch(STACK_LIMIT), self.out.cold_block(), self.out.new_block());
        let is_full = self.out.binary(B::I32LtU, stack, limit);
        self.out.end(Terminator::branch(is_full, full, next), full);
        let gave_up = self.out.i32(GAVE_UP);
        self.out.ret(gave_up, next);
    }

    /// Writes the block that finds a frame's code by its tag.
    pub(super) fn write_dispatch(&mut self) {
        self.out.block = self.dispatch;
        let stack = self.out.body[self.dispatch].params[0];
        let tag = self.out.load32(stack, 0);
        let frames: Vec<Frame> = self.frames_by_tag().collect();
        let edges: Vec<Edge> = frames.into_iter().map(|frame| Edge::new(self.resumption(frame), &[stack])).collect();
        self.out.body[self.dispatch].term = Terminator::switch(tag, edges);
    }
}
