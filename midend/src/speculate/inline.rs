//! Replaces calls by copies of their likely callees, which are then specialised in their turn.

use super::specialise::{Frame, Specialiser, Work};
use super::weight::LIGHT;
use crate::explain::{self, Refusal};
use crate::passes::splice::{self, Continuation};
use crate::predict::guess::{self, Guess};
use crate::predict::{View, code_of};
use aotc_ir::high::{Constant, FuncId, FuncKind, InlinedCopy, Key, Node, Op, Type};
use aotc_ir::{Cfg, Edge, Terminator, Value};

/// The heaviest callee that is inlined in a loop. Elsewhere it is [`LIGHT`].
const HEAVY: usize = 160;
/// A callee this light is no more code than a call of it.
const TINY: usize = 12;
const MAX_DEPTH: usize = 10;
/// How many callees of one call are tested for in turn.
const MAX_TARGETS: usize = 3;

struct Target {
    code: FuncId,
    view: View,
    size: usize,
}

impl Specialiser<'_> {
    /// The callee with its predictions, if it should be inlined at the current instruction.
    fn target(&self, code: FuncId) -> Option<Target> {
        let (prediction, func) = (self.sources.prediction, self.cx.generic(code));
        let (frame, original) = self.copied_from[self.inst].filter(|_| self.cx.is_enabled("inline"))?;
        let view = prediction.callee_view(&self.frames[frame].view, original, code);
        let chain: Vec<&Frame> =
            std::iter::successors(Some(&self.frames[frame]), |f| f.caller.map(|c| &self.frames[c])).collect();
        let is_recursive = !func.is_builtin && chain.iter().any(|outer| outer.func == code);
        // The generic body of a function that is not hot may hand a loop back to its own fast body.
        self.require(prediction.hot.contains(code), code, Refusal::Rare)?;
        self.require(!is_recursive, code, Refusal::Recursive)?;
        self.require(chain.len() <= MAX_DEPTH, code, Refusal::TooDeep)?;
        if !self.sources.gains_from_inlining(code, &view) {
            return None;
        }
        let is_in_loop = self.at.loop_depth > 0;
        let weight = self.sources.weight(code, &view, if is_in_loop || func.is_builtin { HEAVY } else { LIGHT });
        let weight = self.require(weight.is_some(), code, Refusal::TooHeavy).and(weight)?;
        // The weight of what is inlined into a light callee has been counted with it, unless the call has several
        // targets. Those would otherwise multiply at each level.
        let is_counted =
            self.frames[frame].is_paid_for && prediction.callees_of(&self.frames[frame].view, original).len() == 1;
        let size = if is_counted && weight <= LIGHT { 0 } else { weight };
        let has_room = size <= TINY || self.growth + size <= self.sources.growth_limits[usize::from(is_in_loop)];
        // A call is little beside a loop, unless the loop calls a closure that it was given.
        let is_given_closure = (0..self.body[self.inst].args.len())
            .skip(2)
            .any(|index| self.guess_arg(index).things.iter().any(|&thing| code_of(self.cx, thing).is_some()));
        self.require(has_room, code, Refusal::NoRoom)?;
        self.require(is_given_closure || func.is_builtin || !self.sources.has_loop(code), code, Refusal::HasLoop)?;
        Some(Target { code, view, size })
    }

    /// One condition for inlining a callee, with the reason that a user is given if it fails.
    fn require(&self, holds: bool, code: FuncId, refusal: Refusal) -> Option<()> {
        if !holds {
            explain::refuse(self.cx, self.frames[0].func, self.body[self.inst].origin, code, refusal);
        }
        holds.then_some(())
    }

    /// The state in which the current instruction's frame waits for its result. It comes just before it.
    fn waiting_state(&self) -> Option<Value> {
        let last = *self.body[self.at.block].insts.last()?;
        matches!(self.body[last].op, Op::State(_, point) if crate::resume::Point(point).is_after()).then_some(last)
    }

    /// The values of a callee's parameters. `passed` is the callee, `this`, `new.target` and the arguments.
    fn bind(&mut self, code: FuncId, passed: &[Value]) -> Vec<Value> {
        let func = self.cx.generic(code);
        if func.kind == FuncKind::Routine {
            return passed.to_vec();
        }
        let (fixed, args) = passed.split_at(3);
        let mut values = fixed.to_vec();
        values.push(self.constant(Constant::number(args.len() as f64)));
        let undefined = self.constant(Constant::Undefined);
        values.extend((0..func.formals().len()).map(|index| args.get(index).copied().unwrap_or(undefined)));
        if let Some(first) = func.rest {
            values.push(self.emit(Op::NewArray, args.get(first as usize..).unwrap_or_default()));
        }
        values
    }

    fn inline(&mut self, target: Target, passed: &[Value], waiting: Value, next: &Continuation) {
        let (callee, values) = (self.sources.with_states(target.code), self.bind(target.code, passed));
        let copy = splice::call_in_place(self.cx, &mut self.body, self.at.block, callee, &values, next);
        let (frame, generic) = (self.frames.len(), &self.cx.generic(target.code).body);
        let (call, is_constructed) = (self.body[self.inst].origin, self.body.constructs(self.inst));
        self.copies.push(InlinedCopy { callee: target.code, call, is_constructed });
        for (original, copied) in copy.values {
            self.body[copied].origin.copy = self.copies.len() as u32;
            if let Op::State(..) = self.body[copied].op {
                self.body[copied].args[0] = waiting;
            } else if generic.nodes.is_valid(original) {
                self.copied_from[copied] = Some((frame, original));
            }
        }
        let cfg = Cfg::new(generic);
        for (original, block) in copy.blocks {
            if self.sources.prediction.reaches(&target.view, original) {
                self.pending.push_back(Work {
                    block,
                    frame,
                    loop_depth: self.at.loop_depth + cfg.loop_depth(original),
                });
            } else {
                self.body[block].cold = true;
            }
        }
        self.growth += target.size;
        self.frames.push(Frame {
            func: target.code,
            view: target.view,
            caller: Some(self.at.frame),
            is_paid_for: true,
            arguments: Some(passed[if callee.kind == FuncKind::Routine { 0 } else { 3 }..].to_vec()),
        });
    }

    /// Starts the replacing of the current instruction by several ways to its result.
    fn continuation(&mut self, handler: Option<Edge>) -> Continuation {
        let (returned, result) = self.new_join();
        self.copied_from[result] = self.copied_from[self.inst];
        self.aliases.set(self.inst, result);
        Continuation { returned, handler, is_cold: false }
    }

    /// Returns whether it did.
    fn apply_to_call(&mut self) -> bool {
        let Node { op: Op::Apply(text), args, .. } = self.body[self.inst].clone() else { return false };
        let constructs = self.body.constructs(self.inst);
        let is_decided = !constructs || self.body[args[2]].ty == Type::FUNCTION;
        let Some(listed) = is_decided.then(|| self.listed_arguments()).flatten() else { return false };
        let (op, fixed) = if constructs { (Op::Construct, &args[..3]) } else { (Op::Call(text), &args[..2]) };
        (self.body[self.inst].op, self.body[self.inst].args) = (op, [fixed, &listed].concat().into());
        true
    }

    /// Returns whether it has sent exceptions to the handler itself.
    pub fn call(&mut self, handler: Option<Edge>) -> bool {
        if let Op::Apply(_) = self.body[self.inst].op
            && !self.apply_to_call()
        {
            self.keep();
            return false;
        }
        let (op, mut passed) = (self.body[self.inst].op, self.body[self.inst].args.to_vec());
        let callee = match op {
            Op::CallRoutine(code) | Op::CallKnown(code) => guess::Thing::Function(code).into(),
            _ => self.guess_arg(0),
        };
        let codes: Vec<FuncId> = callee.things.iter().filter_map(|&thing| code_of(self.cx, thing)).collect();
        let targets: Vec<Target> =
            codes.iter().filter(|_| codes.len() <= MAX_TARGETS).filter_map(|&code| self.target(code)).collect();
        let Some(waiting) = self.waiting_state().filter(|_| !targets.is_empty()) else {
            self.make_direct(&callee);
            self.keep();
            return false;
        };
        if let Op::Call(_) = op {
            passed.insert(2, self.constant(Constant::Undefined));
        }
        let (original, next) = (self.body[self.inst].clone(), self.continuation(handler));
        let is_sure = self.only_code(&callee).is_some();
        let inlined: Vec<FuncId> = targets.iter().map(|target| target.code).collect();
        self.note_callees(&inlined);
        for target in targets {
            let code = target.code;
            if is_sure {
                if !matches!(op, Op::CallRoutine(_) | Op::CallKnown(_)) {
                    passed[0] = self.guard(Op::CheckCode(code), &[passed[0]]);
                }
                self.inline(target, &passed, waiting, &next);
            } else {
                let test = self.emit(Op::HasCode(code), &[passed[0]]);
                let other = self.branch(test);
                self.inline(target, &passed, waiting, &next);
                self.at.block = other;
            }
        }
        if !is_sure {
            let result = self.emit(original.op, &original.args);
            let returned = Edge::new(next.returned, &[result]);
            self.body[self.at.block].term = match next.handler {
                Some(handler) => {
                    let after = self.new_block(false);
                    self.body[after].term = Terminator::jump(returned);
                    Terminator::catch(after, handler)
                }
                None => Terminator::jump(returned),
            };
        }
        self.at.block = next.returned;
        true
    }

    /// Returns whether it did.
    pub fn inline_getter(&mut self, key: Key, handler: &Option<Edge>) -> bool {
        let (receiver, prediction) = (self.guess_arg(0), self.sources.prediction);
        let mut getters = Guess::default();
        for &thing in receiver.only_things().filter(|_| prediction.may_be_accessor(key)).unwrap_or_default() {
            getters.absorb(&prediction.inherited_getter(thing, key), &mut |_| {});
        }
        let target =
            self.only_code(&getters).filter(|_| self.is_monomorphic(&receiver)).and_then(|code| self.target(code));
        let Some((target, waiting)) = target.zip(self.waiting_state()) else { return false };
        let this = self.arg(0);
        let passed = [self.guard(Op::CheckGetter(key, target.code), &[this]), this, self.constant(Constant::Undefined)];
        let next = self.continuation(handler.clone());
        self.inline(target, &passed, waiting, &next);
        self.at.block = next.returned;
        true
    }
}
