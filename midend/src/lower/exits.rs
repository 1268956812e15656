//! Side exits. The code only stores the values that are in registers; a plan says the rest.

use super::Lowering;
use super::held::Rep;
use super::refs::{Body, Ref, Stub};
use crate::Stress;
use crate::resume::Point;
use aotc_ir::high::{Constant, FuncId, Op, Shape};
use aotc_ir::{Block, Value, low};
use aotc_layout::exit::Step;
use aotc_layout::value::Tag;
use rustc_hash::FxHashMap;

#[derive(Clone, Debug)]
pub enum Source {
    /// How to read a slot of the fast frame.
    Slot(Step, u32),
    Constant(Constant),
    Header(Shape),
    Code(FuncId),
    /// Built from earlier sources.
    New(Step, Vec<usize>),
}

#[derive(Clone, Debug)]
pub struct ExitPlan {
    pub owner: FuncId,
    pub sources: Vec<Source>,
    /// Outermost first, each with the sources of its point's values.
    pub frames: Vec<(FuncId, Point, Vec<usize>)>,
}

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Value(Value),
    Allocation(u32),
}

struct Planner {
    sources: Vec<Source>,
    known: FxHashMap<Identity, usize>,
    next_slot: u32,
}

impl Lowering<'_> {
    /// Makes the exit for a state, if a guard uses it. Nothing between a state and its guards
    /// collects or overwrites a slot, so what holds here holds there.
    pub(super) fn prepare_exit(&mut self, state: Value) {
        if !self.exits.contains_key(&state) {
            return;
        }
        let (exit, path) = (self.out.cold_block(), self.path.clone());
        let here = std::mem::replace(&mut self.out.block, exit);
        let mut planner =
            Planner { sources: Vec::new(), known: FxHashMap::default(), next_slot: self.homes.slot_count };
        let mut frames = Vec::new();
        let mut frame = &self.high[state];
        while let Op::State(func, point) = frame.op {
            frames.push((func, Point(point), frame.args[1..].iter().map(|&v| self.source(&mut planner, v)).collect()));
            frame = &self.high[frame.args[0]];
        }
        frames.reverse();
        let plan = ExitPlan { owner: self.job.id, sources: planner.sources, frames };
        let plan = self.out.late(Ref::Exit(Box::new(plan)), low::Type::I32);
        let result = self.out.call(Body::Stub(Stub::SideExit), &[self.fp, plan]);
        self.out.ret(result, here);
        self.path = path;
        self.exits.insert(state, Some(exit));
    }

    fn source(&mut self, planner: &mut Planner, value: Value) -> usize {
        let node = &self.high[value];
        let (identity, builds) = match node.op {
            Op::VirtualObject(number) => (Identity::Allocation(number), Some(Step::NewObject)),
            Op::VirtualArray(number) => (Identity::Allocation(number), Some(Step::NewArray)),
            Op::VirtualEnvironment(number) => (Identity::Allocation(number), Some(Step::NewEnvironment)),
            _ => (Identity::Value(value), None),
        };
        if let Some(&index) = planner.known.get(&identity) {
            return index;
        }
        let source = match (node.op, builds) {
            (_, Some(step)) => Source::New(step, node.args.iter().map(|&part| self.source(planner, part)).collect()),
            (Op::Const(constant), _) => Source::Constant(constant),
            (Op::Header(shape), _) => Source::Header(shape),
            (Op::Code(func), _) => Source::Code(func),
            _ if self.path.is_stored(value) => Source::Slot(Step::Boxed, self.homes.slot[&value]),
            _ => {
                let held = self.get(value);
                let (step, raw) = match held.rep {
                    Rep::Int32 => (Step::Int32, held.value),
                    Rep::Uint32 => (Step::Uint32, held.value),
                    Rep::Int64 => (Step::Int64, held.value),
                    Rep::Bool => (Step::Bool, held.value),
                    Rep::Pointer(Tag::Object) => (Step::Object, held.value),
                    Rep::Double => (Step::Boxed, held.value),
                    Rep::Boxed | Rep::Pointer(_) => (Step::Boxed, self.out.boxed(held)),
                };
                self.out.store(self.fp, 8 * planner.next_slot, raw);
                planner.next_slot += 1;
                Source::Slot(step, planner.next_slot - 1)
            }
        };
        planner.sources.push(source);
        planner.known.insert(identity, planner.sources.len() - 1);
        planner.sources.len() - 1
    }

    /// Where the current guard goes when it fails.
    pub(super) fn exit(&mut self) -> Block {
        let state = self.high[self.inst].args.last().expect("a guard has a state");
        let exit = self.exits[state].expect("a state comes before its guards");
        if self.cx.options.stress == Some(Stress::Exits) {
            let fails = self.out.kernel("side_exit_stress", &[]);
            self.out.leave_if(fails, exit);
        }
        exit
    }
}
