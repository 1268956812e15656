//! The worklist: an instruction is looked at again whenever an operand, or a place that it read, grows.

use super::guess::{self, ContextId, Guess, Thing};
use super::heap::{Place, Things};
use super::models::Models;
use super::{Context, Prediction};
use crate::context::Cx;
use aotc_ir::high::{Body, FuncId};
use aotc_ir::{Block, Exit, Value};
use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use std::collections::VecDeque;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum User {
    Inst(Value),
    Terminator(Block),
    /// Gives a method the receivers that it is likely to have.
    Receiver,
    /// Makes an instance of a constructor that unseen code has.
    Constructed,
}

pub type Task = (ContextId, User);

/// For each value, what uses it and in which block.
type Uses = SecondaryMap<Value, SmallVec<[(User, Block); 2]>>;

pub struct Solver<'a> {
    pub cx: &'a Cx,
    pub found: Prediction,
    pub things: Things,
    pub models: Models,
    /// The task being carried out.
    pub task: Task,
    /// How many values all contexts have, which bounds time and memory.
    pub size: usize,
    uses: FxHashMap<FuncId, Rc<Uses>>,
    readers: FxHashMap<Place, IndexSet<Task, FxBuildHasher>>,
    queue: VecDeque<Task>,
    queued: rustc_hash::FxHashSet<Task>,
    /// Things that the analysis has just lost sight of.
    lost: Vec<Thing>,
}

fn find_uses(body: &Body) -> Uses {
    let mut uses = Uses::with_capacity(body.nodes.len());
    for (block, data) in &body.blocks {
        for &inst in &data.insts {
            body[inst].args.iter().for_each(|&arg| uses[arg].push((User::Inst(inst), block)));
        }
        data.term.uses().for_each(|used| uses[used].push((User::Terminator(block), block)));
    }
    uses
}

impl<'a> Solver<'a> {
    pub fn new(cx: &'a Cx) -> Self {
        Solver {
            cx,
            found: Prediction::default(),
            things: Things::default(),
            models: Models::new(cx),
            task: (ContextId::new(0), User::Terminator(Block::ENTRY)),
            size: 0,
            uses: FxHashMap::default(),
            readers: FxHashMap::default(),
            queue: VecDeque::new(),
            queued: Default::default(),
            lost: Vec::new(),
        }
    }

    pub fn solve(&mut self) {
        self.note_builtin_names();
        if let Some(start) = self.cx.start() {
            self.shared_context(start);
        }
        self.drain();
        // What has no source by now has one that was missed. Each round may reach more code.
        while self.fill_gaps() || self.fill_from_profile() {
            self.drain();
        }
    }

    pub fn finish(self) -> (Prediction, Things) {
        (self.found, self.things)
    }

    pub fn body(&self, context: ContextId) -> &'a Body {
        &self.cx.generic(self.found.contexts[context].func).body
    }

    pub fn add_context(&mut self, func: FuncId, caller: Option<(ContextId, Value)>) -> ContextId {
        let body = &self.cx.generic(func).body;
        self.uses.entry(func).or_insert_with(|| Rc::new(find_uses(body)));
        self.size += body.nodes.len();
        let values = vec![Guess::default(); body.nodes.len()];
        let context = self.found.contexts.push(Context { func, caller, values, reached: EntitySet::new() });
        self.found.funcs.entry(func).or_default().push(context);
        self.reach(context, Block::ENTRY);
        context
    }

    pub fn schedule(&mut self, task: Task) {
        if self.queued.insert(task) {
            self.queue.push_back(task);
        }
    }

    fn reach(&mut self, context: ContextId, block: Block) {
        let body = self.body(context);
        let is_builtin = self.cx.program.funcs[self.found.contexts[context].func].is_builtin;
        // The program's own branches are never ruled out, so all of its blocks go in at once, in order.
        for block in if is_builtin { vec![block] } else { body.reverse_postorder() } {
            let is_unused = self.found.observed.is_unused(self.found.contexts[context].func, block);
            if !is_unused && self.found.contexts[context].reached.insert(block) {
                body[block].insts.iter().for_each(|&inst| self.schedule((context, User::Inst(inst))));
                self.schedule((context, User::Terminator(block)));
            }
        }
    }

    fn drain(&mut self) {
        loop {
            if let Some(thing) = self.lost.pop() {
                self.escape(thing);
            } else if let Some(task) = self.queue.pop_front() {
                self.queued.remove(&task);
                self.task = task;
                match task.1 {
                    User::Inst(inst) => {
                        for guess in [self.transfer(inst), self.follow_profile(inst)] {
                            self.grow(task.0, inst, &guess);
                        }
                    }
                    User::Terminator(block) => self.terminator(task.0, block),
                    User::Receiver => self.add_likely_receivers(),
                    User::Constructed => self.construct_unseen(),
                }
            } else {
                return;
            }
        }
    }

    fn terminator(&mut self, context: ContextId, block: Block) {
        let term = &self.body(context)[block].term;
        let operand = term.operand.map_or(guess::UNDEFINED.into(), |operand| self.value(operand));
        if term.exit == Exit::Return {
            self.write(Place::Result(context), &operand);
            if self.things.escaped.contains(&Thing::Function(self.found.contexts[context].func)) {
                self.lose_functions(&operand);
            }
        }
        let is_builtin = self.cx.program.funcs[self.found.contexts[context].func].is_builtin;
        for (edge, taken_if) in term.edges.iter().zip([guess::TRUE, guess::FALSE]) {
            if is_builtin && term.exit == Exit::Branch && !operand.has(taken_if | guess::UNKNOWN) {
                continue;
            }
            if is_builtin {
                self.reach(context, edge.to);
            }
            for (&arg, &param) in edge.args.iter().zip(&self.body(context)[edge.to].params) {
                self.grow(context, param, &self.value(arg));
            }
        }
    }

    /// Of the current context.
    pub fn value(&self, value: Value) -> Guess {
        self.found.contexts[self.task.0].values[value.index()].clone()
    }

    pub fn grow(&mut self, context: ContextId, value: Value, guess: &Guess) {
        let overruled = self.overrule(context, value, guess);
        let guess = overruled.as_ref().unwrap_or(guess);
        let narrowed = self.as_receiver(context, value, guess);
        self.add(context, value, narrowed.as_ref().unwrap_or(guess));
    }

    /// Grows a value by just this guess.
    pub fn add(&mut self, context: ContextId, value: Value, guess: &Guess) {
        let data = &mut self.found.contexts[context];
        if data.values[value.index()].absorb(guess, &mut |thing| self.lost.push(thing)) {
            let uses = self.uses[&data.func].clone();
            for &(user, block) in &uses[value] {
                if self.found.contexts[context].reached.contains(block) {
                    self.schedule((context, user));
                }
            }
        }
    }

    pub fn merge(&mut self, into: &mut Guess, other: &Guess) {
        into.absorb(other, &mut |thing| self.lost.push(thing));
    }

    pub fn lose(&mut self, thing: Thing) {
        self.lost.push(thing);
    }

    /// The current task is repeated when the place grows.
    pub fn read(&mut self, place: Place) -> Guess {
        self.readers.entry(place).or_default().insert(self.task);
        self.found.places.get(&place).cloned().unwrap_or_default()
    }

    pub fn write(&mut self, place: Place, guess: &Guess) {
        // These only sum up other places, so what they have no room for is still in sight.
        let is_summary = matches!(place, Place::Named(_) | Place::Everything(_) | Place::Heirs(_) | Place::Home(_));
        let mut lose = |thing| self.lost.extend((!is_summary).then_some(thing));
        if self.found.places.entry(place).or_default().absorb(guess, &mut lose) {
            self.wake(place);
        }
    }

    pub fn wake(&mut self, place: Place) {
        for task in self.readers.remove(&place).into_iter().flatten() {
            self.schedule(task);
        }
    }
}
