//! Walks a copy of a function, and of whatever is inlined into it, putting guards where guesses are good.

use super::Sources;
use crate::context::Cx;
use crate::graph::Aliases;
use crate::passes::infer;
use crate::predict::View;
use crate::predict::guess::{self, Guess};
use aotc_ir::high::{Body, Constant, Func, FuncId, InlinedCopy, Op, Type};
use aotc_ir::{Block, BlockData, Cfg, Edge, Exit, Terminator, Value};
use cranelift_entity::SecondaryMap;

/// One copy of a function's code within the fast body.
pub struct Frame {
    pub func: FuncId,
    pub view: View,
    pub caller: Option<usize>,
    /// Whether its light callees were part of its weight.
    pub is_paid_for: bool,
    /// What an inlined call passes.
    pub arguments: Option<Vec<Value>>,
}

/// A block that is still to be specialised.
#[derive(Clone, Copy)]
pub struct Work {
    pub block: Block,
    pub frame: usize,
    pub loop_depth: u32,
}

pub struct Specialiser<'a> {
    pub cx: &'a Cx,
    pub sources: &'a Sources<'a>,
    pub body: Body,
    pub frames: Vec<Frame>,
    /// One for each frame but the first.
    pub copies: Vec<InlinedCopy>,
    /// The frame of each copied value, and its number in that frame's generic body.
    pub copied_from: SecondaryMap<Value, Option<(usize, Value)>>,
    pub pending: std::collections::VecDeque<Work>,
    /// Where instructions go. A rewrite that branches leaves it at the block where paths meet again.
    pub at: Work,
    /// The instruction being rewritten.
    pub inst: Value,
    /// Stands for a guard's state until states are assigned.
    pub no_state: Value,
    pub aliases: Aliases,
    /// How many instructions have been inlined.
    pub growth: usize,
    /// The functions that the fast body is still likely to call.
    pub callees: Vec<FuncId>,
}

/// Also gives the functions that the result is still likely to call.
pub fn run(sources: &Sources, id: FuncId) -> (Func, Vec<FuncId>) {
    let (cx, prediction) = (sources.cx, sources.prediction);
    let mut func = sources.with_states(id).clone();
    sources.list_rest_parameter(id, &mut func);
    if let Some(types) = &cx.signatures[id] {
        let params = func.params().to_vec();
        func.body[params[Func::NEW_TARGET]].ty = Type::UNDEFINED;
        params[Func::FIRST_FORMAL..].iter().zip(types).for_each(|(&formal, &ty)| func.body[formal].ty = ty);
    }
    let entry = Work { block: Block::ENTRY, frame: 0, loop_depth: 0 };
    let no_state = func.body[Block::ENTRY].insts[0];
    let mut specialiser = Specialiser {
        cx,
        sources,
        body: std::mem::take(&mut func.body),
        frames: vec![Frame {
            func: id,
            view: prediction.funcs[&id].clone(),
            caller: None,
            is_paid_for: false,
            arguments: None,
        }],
        copies: Vec::new(),
        copied_from: SecondaryMap::new(),
        pending: Default::default(),
        at: entry,
        inst: no_state,
        no_state,
        aliases: Aliases::default(),
        growth: 0,
        callees: Vec::new(),
    };
    for value in cx.generic(id).body.nodes.keys() {
        specialiser.copied_from[value] = Some((0, value));
    }
    // Code that runs once gains nothing from guards.
    let cfg = Cfg::new(&specialiser.body);
    let headers = sources.reentered_loops(id);
    if !headers.is_empty() {
        super::reentry::add_entries(&mut specialiser.body, &cx.generic(id).body, &headers);
    }
    for &block in &cfg.order {
        let loop_depth = cfg.loop_depth(block);
        if loop_depth > 0 || prediction.hot.contains(id) {
            specialiser.pending.push_back(Work { block, frame: 0, loop_depth });
        }
    }
    while let Some(work) = specialiser.pending.pop_front() {
        specialiser.block(work);
    }
    specialiser.leave_unused_code();
    (func.body, func.copies) = (specialiser.body, specialiser.copies);
    specialiser.aliases.apply(&mut func.body);
    crate::graph::simplify_cfg(&mut func.body);
    infer::run(&mut func, cx);
    super::numbers::keep_wide_integers(&mut func, cx);
    super::states::assign(&mut func, cx);
    (func, specialiser.callees)
}

impl Specialiser<'_> {
    fn block(&mut self, work: Work) {
        let only_throws = |&inst: &Value| {
            let never_returns =
                |(frame, call): (usize, Value)| self.sources.prediction.never_returns(&self.frames[frame].view, call);
            self.copied_from[inst].is_some_and(never_returns)
        };
        if self.body[work.block].cold || self.body[work.block].insts.iter().any(only_throws) {
            self.body[work.block].cold = work.block != Block::ENTRY;
            return;
        }
        self.at = work;
        let insts = std::mem::take(&mut self.body[work.block].insts);
        let term = std::mem::take(&mut self.body[work.block].term);
        for (index, &inst) in insts.iter().enumerate() {
            self.inst = inst;
            let handler = (term.exit == Exit::Catch && index + 1 == insts.len()).then(|| term.edges[1].clone());
            if self.instruction(handler) && term.exit == Exit::Catch && index + 1 == insts.len() {
                // The next state is in the next block, so no guard can go on this edge.
                self.body[self.at.block].term = Terminator::jump(term.edges[0].clone());
                return;
            }
        }
        self.terminator(term);
    }

    /// Returns whether it has sent exceptions to the handler itself.
    fn instruction(&mut self, handler: Option<Edge>) -> bool {
        let op = self.body[self.inst].op;
        let replaced = match op {
            _ if self.copied_from[self.inst].is_none() => None,
            Op::CallRoutine(_) if let Some(nothing) = self.spread_object() => Some(nothing),
            Op::Call(_) | Op::CallKnown(_) | Op::Construct | Op::CallRoutine(_) | Op::Apply(_) => {
                return self.call(handler);
            }
            Op::GetNamed(key) if self.inline_getter(key, &handler) => return true,
            Op::GetNamed(key) => self.get_named(key),
            Op::SetNamed(key, _) => self.set_named(key, Op::TrySet(key)),
            Op::DefineNamed(key) => self.set_named(key, Op::TryDefine(key)),
            Op::GetKeyed => self.get_keyed(),
            Op::SetKeyed(_) => self.set_keyed(),
            Op::GetGlobal(name, _) => self.get_global(name),
            Op::CreateThis(_) => self.create_this(),
            Op::InstanceOf => self.instance_of(),
            Op::Initialized(_) => Some(self.guard(Op::CheckType(Type::ANY.without(Type::HOLE)), &[self.arg(0)])),
            Op::Arith(_) | Op::Unary(_) | Op::Compare(_) | Op::Math(_) => self.operator(),
            Op::Truthy => self.truthy(),
            _ => None,
        };
        match replaced {
            Some(value) => self.aliases.set(self.inst, value),
            None => self.keep(),
        }
        false
    }

    pub fn keep(&mut self) {
        self.body[self.at.block].insts.push(self.inst);
        self.note_callees(&[]);
    }

    /// Notes what the current instruction may call, apart from what has been inlined there.
    pub fn note_callees(&mut self, inlined: &[FuncId]) {
        if let Some((frame, original)) = self.copied_from[self.inst] {
            self.callees.extend(self.sources.prediction.program_callees(
                self.cx,
                &self.frames[frame].view,
                original,
                inlined,
            ));
            // A fast body spares a built-in the array of its arguments.
            let spares_array =
                |&id: &FuncId| self.cx.program.funcs[id].is_builtin && self.cx.program.funcs[id].rest.is_some();
            if let Op::Apply(_) = self.body[self.inst].op {
                let callees = self.sources.prediction.callees_of(&self.frames[frame].view, original);
                self.callees.extend(callees.into_iter().filter(spares_array));
            }
        }
    }

    fn terminator(&mut self, mut term: Terminator) {
        if let Some(test) = term.operand.filter(|_| term.exit == Exit::Branch)
            && let Some(expected) = self.expected_outcome(test)
        {
            self.guard(Op::Guard(expected), &[test]);
            term = Terminator::jump(term.edges[usize::from(!expected)].clone());
        }
        let (from, is_only_edge) = (self.at.block, term.exit == Exit::Jump);
        for edge in term.edges.iter_mut().filter(|_| term.exit != Exit::Catch) {
            if !is_only_edge && !edge.args.is_empty() {
                self.at.block = self.new_block(false);
            }
            self.guard_edge(edge);
            if self.at.block != from {
                self.body[self.at.block].term = Terminator::jump(std::mem::replace(edge, self.at.block.into()));
                self.at.block = from;
            }
        }
        self.body[from].term = term;
    }

    /// The outcome of a built-in's test for its usual case, if the other outcome was never predicted.
    fn expected_outcome(&self, test: Value) -> Option<bool> {
        let is_for_usual_case = match self.body[test].op {
            Op::Likely | Op::IsIntact(_) | Op::IsPristine | Op::IsPlainArray => true,
            Op::IsType(ty) => !ty.may_be(Type::NULLISH | Type::HOLE),
            _ => false,
        };
        match self.guess(test).bits {
            guess::TRUE if self.is_in_builtin() && is_for_usual_case => Some(true),
            // An iterator would otherwise merge with what stands for an array's.
            guess::FALSE
                if self.cx.is_routine(self.frames[self.at.frame].func, "iterateOpen")
                    && self.body[test].op == Op::IsPlainArray =>
            {
                Some(false)
            }
            _ => None,
        }
    }

    pub fn is_in_builtin(&self) -> bool {
        self.cx.program.funcs[self.frames[self.at.frame].func].is_builtin
    }

    pub fn arg(&self, index: usize) -> Value {
        self.body[self.inst].args[index]
    }

    pub fn guess(&self, value: Value) -> Guess {
        match (self.copied_from[value], self.body[value].op) {
            (Some((frame, original)), _) => self.sources.prediction.guess(&self.frames[frame].view, original),
            (None, Op::Assume(_)) => self.guess(self.body[value].args[0]),
            (None, Op::Const(Constant::Number(bits))) => Guess::of_number(f64::from_bits(bits)),
            (None, _) => Guess::default(),
        }
    }

    /// What is likely of an operand of the current instruction. A callee's view of its own parameter is
    /// lost when that is replaced by the argument, so this asks about the original operand.
    pub fn guess_arg(&self, index: usize) -> Guess {
        let Some((frame, original)) = self.copied_from[self.inst] else { return self.guess(self.arg(index)) };
        let frame = &self.frames[frame];
        self.sources.prediction.operand(self.cx, frame.func, &frame.view, original, index)
    }

    pub fn emit(&mut self, op: Op, args: &[Value]) -> Value {
        let origin = self.body[self.inst].origin;
        self.body.append(self.at.block, op, args, Type::ANY, origin)
    }

    pub fn guard(&mut self, op: Op, args: &[Value]) -> Value {
        self.emit(op, &[args, &[self.no_state]].concat())
    }

    pub fn constant(&mut self, constant: Constant) -> Value {
        self.emit(Op::Const(constant), &[])
    }

    pub fn new_block(&mut self, cold: bool) -> Block {
        self.body.blocks.push(BlockData { cold, ..Default::default() })
    }

    /// A block where the ways of doing the current instruction meet, with its result.
    pub fn new_join(&mut self) -> (Block, Value) {
        let join = self.new_block(false);
        let result = self.body.add_param(join, Type::ANY);
        (join, result)
    }

    /// Goes on where the test holds, and gives the block for where it does not.
    pub fn branch(&mut self, test: Value) -> Block {
        let (yes, no) = (self.new_block(false), self.new_block(false));
        self.body[self.at.block].term = Terminator::branch(test, yes, no);
        self.at.block = yes;
        no
    }

    pub fn jump(&mut self, to: Block, result: Value, next: Block) {
        self.body[self.at.block].term = Terminator::jump(Edge::new(to, &[result]));
        self.at.block = next;
    }
}
