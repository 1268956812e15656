//! The code of each instruction. `inst.rs` of `aotc_regexp` says what they do.

use super::Writer;
use super::chars::{ANY, CHARS, END};
use super::flow::{Frame, Top, is_plain_look, is_step, ways_in};
use super::shared::LOOK_POSITIONS;
use aotc_ir::low::{BinaryOp as B, LoadKind, Symbol, Type};
use aotc_ir::{Edge, Terminator, Value};
use aotc_regexp::UNSET;
use aotc_regexp::native::{Guard, Inst, UNBOUNDED};

/// The machine on reaching an instruction.
#[derive(Clone, Copy)]
struct State {
    index: usize,
    at: Value,
    stack: Value,
    known: Guard,
}

impl Writer<'_> {
    pub(super) fn write_instructions(&mut self) {
        let (insts, ways_in) = (&self.plan.insts, ways_in(self.plan));
        let mut next = 0;
        while let Some(index) = (next..insts.len()).find(|&index| self.flow.top[index] != Top::Unreached) {
            self.out.block = self.blocks[index];
            let (params, (_, heads_loop)) = (&self.out.body[self.out.block].params, ways_in[index]);
            let known = if heads_loop { ANY } else { self.known[index] };
            let mut state = State { index, at: params[0], stack: params[1], known };
            if self.flow.top[index] == Top::Known(Frame::Bottom) {
                state.stack = self.empty_stack();
            } else if heads_loop {
                self.require_stack(state.stack);
            }
            next = index + 1;
            if !is_step(&insts[index]) {
                self.instruction(state);
                continue;
            }
            while is_step(&insts[next]) && ways_in[next].0 == 1 {
                next += 1;
            }
            let fail = self.failure(self.flow.top[index], state.stack);
            let (at, known) = self.steps(&insts[index..next], state.at, known, &fail);
            self.go_to(next, at, state.stack, known);
        }
    }

    fn offset_of(&mut self, at: Value) -> Value {
        self.out.binary(B::I32Sub, at, self.text)
    }

    fn instruction(&mut self, state: State) {
        let State { index, at, known, .. } = state;
        let stack = self.push_undo(index, state.stack);
        let (state, fail) = (State { stack, ..state }, self.failure(self.flow.below_choice(index), stack));
        match self.plan.insts[index] {
            Inst::Match => {
                for (register, bound) in [(0, self.start), (1, at)] {
                    let offset = self.offset_of(bound);
                    self.write(register, offset);
                }
                let bounds = self.scratch(0);
                return self.out.ret(bounds, self.out.block);
            }
            Inst::Run { ref set, min, max } => return self.run(state, Guard::of(set).and(CHARS), min, max, &fail),
            Inst::Skip { ref set, exit } => {
                let passed = Guard::of(set).and(CHARS).without(self.plan.guards[exit]);
                let at = self.scan(at, self.end, passed);
                return self.go_to(index + 1, at, stack, ANY.without(passed));
            }
            Inst::Jump(target) => return self.go_to(target, at, stack, known),
            Inst::Fork { first, second } => return self.fork(state, first, second),
            Inst::Look { register, negated, exit } => return self.look(state, register, negated, exit, &fail),
            Inst::LookEnd(register) => return self.end_look(index, register),
            Inst::Backreference { group, ignore_case, .. } => {
                return self.repeat_text(state, group, ignore_case, &fail);
            }
            Inst::SavePosition(register) => {
                let offset = self.offset_of(at);
                self.write(register, offset);
            }
            Inst::Clear { first, end } => {
                let (unset, live) = (self.out.i32(UNSET), self.flow.live[index + 1]);
                (first..end).filter(|register| live >> register & 1 != 0).for_each(|it| self.write(it, unset));
            }
            Inst::Progress(register) => {
                let (saved, offset) = (self.read(register), self.offset_of(at));
                let is_stuck = self.out.binary(B::I32Eq, saved, offset);
                self.out.leave_if(is_stuck, fail);
            }
            Inst::Zero(register) => {
                let zero = self.out.i32(0);
                self.write(register, zero);
            }
            Inst::Increment(register) => {
                let count = self.read(register);
                let count = self.out.with(B::I32Add, count, 1u32);
                self.write(register, count);
            }
            Inst::JumpIfBelow { register, limit, target } => {
                let (count, taken) = (self.read(register), self.edge(target, at, stack, known));
                let is_below = self.out.with(B::I32LtU, count, limit);
                self.out.leave_if(is_below, taken);
            }
            Inst::Unit(_) | Inst::Set { .. } | Inst::Assert(_) => unreachable!("steps are written together"),
        }
        self.go_to(index + 1, at, stack, known);
    }

    /// Goes to `first` if it has any chance, and to `second` otherwise or once that has failed.
    fn fork(&mut self, State { index, at, mut stack, known }: State, first: usize, second: usize) {
        let guard = self.plan.guards[first];
        let other = self.edge(second, at, stack, known.without(guard));
        self.require(at, guard, known, &other);
        if self.flow.chooses[index] {
            stack = self.push(Frame::Choice(index), stack, &[at]);
        }
        self.go_to(first, at, stack, known.and(guard));
        if self.flow.chooses[index] {
            let (saved, below) = self.pop(Frame::Choice(index), 1);
            self.go_to(second, saved[0], below, known.and(guard));
        }
    }

    fn run(&mut self, State { index, at, stack, known }: State, set: Guard, min: u32, max: u32, fail: &Edge) {
        let most = if (min, max) == (0, 1) {
            let join = self.out.new_join(Type::I32);
            self.require(at, set, known, &Edge::new(join, &[at]));
            let next = self.out.with(B::I32Add, at, 1u32);
            self.out.join(join, next)
        } else {
            let limit = if max == UNBOUNDED { self.end } else { self.at_most(at, max) };
            let is_first_known = known.without(set) == Guard::NONE;
            let from = self.out.with(B::I32Add, at, u32::from(is_first_known));
            let most = self.scan(from, limit, set);
            if min > is_first_known.into() {
                let count = self.out.binary(B::I32Sub, most, at);
                let is_short = self.out.with(B::I32LtU, count, min);
                self.out.leave_if(is_short, fail.clone());
            }
            most
        };
        if !self.flow.chooses[index] {
            let known = if max == UNBOUNDED { CHARS.without(set).or(END) } else { ANY };
            return self.go_to(index + 1, most, stack, known);
        }
        let least = self.out.with(B::I32Add, at, min);
        self.give_back(index, [most, least, stack]);
    }

    /// `count` characters on, or else the end.
    fn at_most(&mut self, at: Value, count: u32) -> Value {
        let (room, bound) = (self.out.binary(B::I32Sub, self.end, at), self.out.with(B::I32Add, at, count));
        let is_short = self.out.with(B::I32LtU, room, count);
        self.out.select(is_short, self.end, bound)
    }

    /// Tries each end of a run, from the most down to the least, at which the code after it has a chance.
    fn give_back(&mut self, index: usize, ends_and_stack: [Value; 3]) {
        let (frame, guard) = (Frame::Choice(index), self.plan.guards[index + 1]);
        let [(try_it, tried), (retreat, failed)] = [(); 2].map(|()| {
            let block = self.out.new_block();
            (block, [(); 3].map(|()| self.out.body.add_param(block, Type::I32)))
        });
        self.out.jump(try_it, &ends_and_stack, try_it);
        let [at, least, stack] = tried;
        self.require(at, guard, ANY, &Edge::new(retreat, &tried));
        let stack = self.push(frame, stack, &[at, least]);
        self.go_to(index + 1, at, stack, guard.and(ANY));

        let (saved, below) = self.pop(frame, 2);
        self.out.jump(retreat, &[saved[0], saved[1], below], retreat);
        let [at, least, stack] = failed;
        let (is_last, fail) = (self.out.binary(B::I32Eq, at, least), self.failure(self.flow.top[index], stack));
        self.out.leave_if(is_last, fail);
        let at = self.out.with(B::I32Sub, at, 1u32);
        self.out.jump(try_it, &[at, least, stack], try_it);
    }

    fn look(&mut self, state: State, register: u32, negated: bool, exit: usize, fail: &Edge) {
        let State { index, at, stack, known } = state;
        let onward = self.edge(exit, at, stack, known);
        if is_plain_look(self.plan, index, exit) {
            let (matched, failed) = if negated { (fail, &onward) } else { (&onward, fail) };
            self.steps(&self.plan.insts[index + 1..exit - 1], at, known, failed);
            return self.out.end(Terminator::jump(matched.clone()), self.out.block);
        }
        self.write(register, stack);
        if negated {
            return self.fork(state, index + 1, exit);
        }
        self.write(LOOK_POSITIONS / 4 + register, at);
        self.go_to(index + 1, at, stack, known);
    }

    fn end_look(&mut self, index: usize, register: u32) {
        let is_start = |inst: &Inst| matches!(*inst, Inst::Look { exit, register: own, .. } if (exit, own) == (index + 1, register));
        let start = self.plan.insts.iter().position(is_start).expect("a lookaround has a start");
        let stack = self.read(register);
        if self.flow.chooses[start] {
            let fail = self.failure(self.flow.below_choice(start), stack);
            return self.out.end(Terminator::jump(fail), self.out.block);
        }
        // The start has said what may lie there.
        let at = self.read(LOOK_POSITIONS / 4 + register);
        self.go_to(index + 1, at, stack, Guard::NONE);
    }

    fn repeat_text(&mut self, State { index, at, stack, .. }: State, group: u32, ignore_case: bool, fail: &Edge) {
        let (first, last) = (self.read(2 * group), self.read(2 * group + 1));
        let (is_unset, onward) = (self.out.with(B::I32Eq, last, UNSET), self.edge(index + 1, at, stack, ANY));
        self.out.leave_if(is_unset, onward);
        let head = self.out.new_block();
        let [offset, next] = [(); 2].map(|()| self.out.body.add_param(head, Type::I32));
        self.out.jump(head, &[first, at], head);
        // A start that is unset is above every end.
        let (is_done, onward) = (self.out.binary(B::I32GeU, offset, last), self.edge(index + 1, next, stack, ANY));
        self.out.leave_if(is_done, onward);
        self.require(next, CHARS, ANY, fail);
        let [expected, found] = [self.out.binary(B::I32Add, self.text, offset), next].map(|address| {
            let c = self.out.load(LoadKind::I32Load8U, address, 0);
            if ignore_case { self.look_up(Symbol::Data(self.shared.case_classes, 0), c) } else { c }
        });
        let differ = self.out.binary(B::I32Ne, expected, found);
        self.out.leave_if(differ, fail.clone());
        let moved = [offset, next].map(|value| self.out.with(B::I32Add, value, 1u32));
        self.out.jump(head, &moved, head);
    }
}
