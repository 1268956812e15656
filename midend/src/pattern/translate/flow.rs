//! Works out, for each instruction of a pattern, what backtracking needs of it.
//!
//! The matcher pushes a frame for every choice and for every write to a register, and pops them in a loop. Here a
//! choice is pushed only if it could be wanted, a write is undone only if an earlier choice could read the old value,
//! and a failure jumps straight to the top frame's code wherever all paths agree on which frame that is.

use super::chars::ANY;
use aotc_regexp::native::{Guard, Inst, Plan};
use smallvec::{SmallVec, smallvec};
use std::collections::BTreeSet;
use std::ops::Range;

/// A bit for each.
pub type Registers = u128;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Frame {
    /// Below all others: the attempt has failed.
    Bottom,
    /// The old values of the registers that this instruction, or this lookaround, writes.
    Undo(usize),
    /// The other way on from this instruction.
    Choice(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Top {
    Unreached,
    Known(Frame),
    Unknown,
}

pub struct Flow {
    /// Whether each instruction pushes a choice.
    pub chooses: Vec<bool>,
    /// The registers that may be read from each instruction on, before they are written.
    pub live: Vec<Registers>,
    /// The registers that each instruction saves.
    pub undone: Vec<Registers>,
    /// The top frame on reaching each instruction.
    pub top: Vec<Top>,
    /// The frames that may be on top where that is not known, and so need a tag.
    pub tagged: BTreeSet<Frame>,
}

pub fn members(registers: Registers) -> impl Iterator<Item = u32> {
    (0..Registers::BITS).filter(move |register| registers >> register & 1 != 0)
}

fn span(registers: Range<u32>) -> Registers {
    registers.fold(0, |all, register| all | 1 << register)
}

/// Whether it neither chooses nor writes.
pub fn is_step(inst: &Inst) -> bool {
    matches!(inst, Inst::Unit(_) | Inst::Set { .. } | Inst::Assert(_))
}

/// Whether the body of the lookaround at `index` is only steps, and so needs no frame.
pub fn is_plain_look(plan: &Plan, index: usize, exit: usize) -> bool {
    plan.insts[index + 1..exit - 1].iter().all(is_step)
}

fn written(inst: &Inst) -> Registers {
    match *inst {
        Inst::SavePosition(register) | Inst::Zero(register) | Inst::Increment(register) => 1 << register,
        Inst::Clear { first, end } => span(first..end),
        _ => 0,
    }
}

fn read(plan: &Plan, inst: &Inst) -> Registers {
    match *inst {
        Inst::Match => span(2..2 * plan.capture_count),
        Inst::Progress(register) | Inst::Increment(register) | Inst::JumpIfBelow { register, .. } => 1 << register,
        Inst::Backreference { group, .. } => 3 << (2 * group),
        _ => 0,
    }
}

/// Where control goes with the stack as the instruction leaves it, and where it goes with no choice pushed. The end
/// of a lookaround drops the body's frames, so what follows counts as following its start.
fn successors(plan: &Plan, index: usize) -> (Option<usize>, Option<usize>) {
    match plan.insts[index] {
        Inst::Match | Inst::LookEnd(_) => (None, None),
        Inst::Jump(target) => (Some(target), None),
        Inst::Fork { first, second } => (Some(first), Some(second)),
        Inst::JumpIfBelow { target, .. } => (Some(target), Some(index + 1)),
        Inst::Look { exit, .. } => ((!is_plain_look(plan, index, exit)).then_some(index + 1), Some(exit)),
        _ => (Some(index + 1), None),
    }
}

fn both(plan: &Plan, index: usize) -> SmallVec<[usize; 2]> {
    let (first, second) = successors(plan, index);
    first.into_iter().chain(second).collect()
}

/// Visits the instructions in this order, again and again, until `step` reports no change.
fn settle(order: impl Iterator<Item = usize> + Clone, mut step: impl FnMut(usize) -> bool) {
    while order.clone().fold(false, |changed, index| step(index) | changed) {}
}

fn add(registers: &mut Registers, more: Registers) -> bool {
    std::mem::replace(registers, *registers | more) != *registers
}

impl Flow {
    pub fn new(plan: &Plan) -> Flow {
        let (chooses, live) = (choices(plan), liveness(plan));
        let undone = undone(plan, &chooses, &live);
        let mut flow = Flow { top: vec![Top::Unreached; live.len()], tagged: BTreeSet::new(), chooses, live, undone };
        flow.top[0] = Top::Known(Frame::Bottom);
        settle(0..plan.insts.len(), |index| {
            if flow.top[index] == Top::Unreached {
                return false;
            }
            let ((first, second), below) = (successors(plan, index), flow.below_choice(index));
            let above = if flow.chooses[index] { Top::Known(Frame::Choice(index)) } else { below };
            first.is_some_and(|first| flow.meet(first, above)) | second.is_some_and(|second| flow.meet(second, below))
        });
        flow
    }

    /// The top frame once the instruction has saved registers, but before it pushes a choice.
    pub fn below_choice(&self, index: usize) -> Top {
        if self.undone[index] == 0 { self.top[index] } else { Top::Known(Frame::Undo(index)) }
    }

    fn meet(&mut self, index: usize, arriving: Top) -> bool {
        let old = self.top[index];
        if old == Top::Unreached {
            self.top[index] = arriving;
        } else if old != arriving {
            self.top[index] = Top::Unknown;
            let frames = [old, arriving].map(|top| if let Top::Known(frame) = top { Some(frame) } else { None });
            self.tagged.extend(frames.into_iter().flatten());
        }
        self.top[index] != old
    }
}

fn choices(plan: &Plan) -> Vec<bool> {
    // Whether the code from there on is sure to reach the end of the pattern, or of its lookaround.
    let mut succeeds = vec![false; plan.insts.len()];
    for (index, inst) in plan.insts.iter().enumerate().rev() {
        succeeds[index] = match *inst {
            Inst::Match | Inst::LookEnd(_) => true,
            Inst::Fork { first, second } => succeeds[first] || succeeds[second],
            Inst::Jump(target) => succeeds[target],
            Inst::Run { min: 0, .. } | Inst::SavePosition(_) | Inst::Clear { .. } => succeeds[index + 1],
            _ => false,
        };
    }
    let overlap = |a: Guard, b: Guard| a.and(b).and(ANY) != Guard::NONE;
    let chooses = |(index, inst): (usize, &Inst)| match *inst {
        Inst::Fork { first, second } => !succeeds[first] && overlap(plan.guards[first], plan.guards[second]),
        Inst::Run { ref set, min, max } => {
            min != max && !succeeds[index + 1] && overlap(Guard::of(set), plan.guards[index + 1])
        }
        Inst::Look { negated, exit, .. } => negated && !is_plain_look(plan, index, exit),
        _ => false,
    };
    plan.insts.iter().enumerate().map(chooses).collect()
}

fn liveness(plan: &Plan) -> Vec<Registers> {
    let mut onward: Vec<_> = (0..plan.insts.len()).map(|index| both(plan, index)).collect();
    // What the body of a positive lookaround writes does reach the code after it.
    for (index, inst) in plan.insts.iter().enumerate() {
        if let Inst::Look { negated: false, exit, .. } = *inst {
            (onward[index], onward[exit - 1]) = (smallvec![index + 1], smallvec![exit]);
        }
    }
    let mut live = vec![0; plan.insts.len()];
    settle((0..plan.insts.len()).rev(), |index| {
        let (inst, after) = (&plan.insts[index], onward[index].iter().fold(0, |all, &next| all | live[next]));
        add(&mut live[index], after & !written(inst) | read(plan, inst))
    });
    live
}

/// A lookaround saves for its whole body what the choices before it need, since its end drops the body's frames.
fn undone(plan: &Plan, chooses: &[bool], live: &[Registers]) -> Vec<Registers> {
    // The registers that some choice on the stack could read.
    let mut needed: Vec<Registers> = vec![0; plan.insts.len()];
    settle(0..plan.insts.len(), |index| {
        let ((first, second), here) = (successors(plan, index), needed[index]);
        let inherited = if matches!(plan.insts[index], Inst::Look { .. }) { 0 } else { here };
        let own = if chooses[index] { live[second.unwrap_or(index + 1)] } else { 0 };
        first.is_some_and(|first| add(&mut needed[first], inherited | own))
            | second.is_some_and(|second| add(&mut needed[second], here))
    });
    let changed = |index: usize| match plan.insts[index] {
        Inst::Look { exit, .. } => plan.insts[index..exit].iter().fold(0, |all, inst| all | written(inst)),
        ref inst => written(inst),
    };
    (0..plan.insts.len()).map(|index| changed(index) & needed[index]).collect()
}

/// For each instruction, how many edges lead to it, and whether one of them leads back.
pub fn ways_in(plan: &Plan) -> Vec<(u32, bool)> {
    let mut ways = vec![(0, false); plan.insts.len()];
    for index in 0..plan.insts.len() {
        for next in both(plan, index) {
            ways[next] = (ways[next].0 + 1, ways[next].1 || next <= index);
        }
    }
    ways
}
