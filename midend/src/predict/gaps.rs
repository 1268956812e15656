//! Makes up for what the analysis has missed, once nothing more follows from what it has seen.
//!
//! The steps go from the likeliest explanation of an empty guess to the least telling, and each may reach more code.

use super::guess::{self, ContextId, Guess, Thing};
use super::heap::Place;
use super::models::Model;
use super::solver::{Solver, User};
use aotc_ir::Value;
use aotc_ir::high::{Key, Op};
use cranelift_entity::EntityRef;

/// A name that more classes have says too little about which of them has instances.
const MAX_CLASSES: usize = 2;

impl Solver<'_> {
    /// Returns whether it has found any.
    pub fn fill_gaps(&mut self) -> bool {
        self.give_first_exports() || self.find_instances() || self.give_up_on_reads()
    }

    /// A CommonJS module that assigns nothing to `module.exports` uses the object that is there.
    fn give_first_exports(&mut self) -> bool {
        let (modules, key) = (std::mem::take(&mut self.things.modules), self.cx.names.exports);
        for &(module, loader) in &modules {
            if !self.found.has_own(module, key) {
                self.define(module, key, &Thing::Exports(loader).into());
            }
        }
        !modules.is_empty()
    }

    /// A method that is called on something unknown, and that only classes without instances have, shows that they do
    /// have some.
    fn find_instances(&mut self) -> bool {
        let mut any = false;
        for key in std::mem::take(&mut self.things.called_by_name) {
            let classes = self.things.classes_with.get(&key).cloned().unwrap_or_default();
            if classes.len() <= MAX_CLASSES && self.found.at(Place::Named(key)).is_none() {
                for class in classes {
                    self.lose(Thing::Function(class));
                    any = true;
                }
            }
        }
        any
    }

    fn give_up_on_reads(&mut self) -> bool {
        let mut any = false;
        for context in self.found.contexts.keys() {
            let body = self.body(context);
            for block in body.reverse_postorder() {
                for &inst in &body[block].insts {
                    let data = &self.found.contexts[context];
                    let is_source = match body[inst].op {
                        Op::GetNamed(_) | Op::GetKeyed | Op::DenseElement | Op::GetGlobal(..) | Op::Call(_) => true,
                        Op::CallRoutine(id) => matches!(self.models.get(id), Some(Model::Get)),
                        _ => false,
                    };
                    let is_empty = |value: Value| data.values[value.index()].is_empty();
                    if !is_source || !is_empty(inst) || !data.reached.contains(block) {
                        continue;
                    }
                    // An empty operand is a gap further up, and filling that one may be enough.
                    let has_operand = !body[inst].args.first().is_some_and(|&arg| is_empty(arg));
                    if has_operand && !self.found.callees.contains_key(&(context, inst)) {
                        self.give_up_on(context, inst);
                        any = true;
                    }
                }
            }
        }
        any
    }

    fn give_up_on(&mut self, context: ContextId, inst: Value) {
        self.grow(context, inst, &guess::UNKNOWN.into());
        if let Op::GetNamed(_) | Op::CallRoutine(_) = self.body(context)[inst].op {
            self.things.read_by_name.insert((context, inst));
            self.schedule((context, User::Inst(inst)));
        }
    }

    /// The result of a read in the current context.
    pub fn get_at(&mut self, read: Value, receiver: &Guess, key: Key) -> Guess {
        let (mut found, missed) = (self.get(receiver, key), self.missed_by(read, key));
        self.merge(&mut found, &missed);
        found
    }

    /// What a read in the current context may give although its receiver does not seem to have the property.
    pub fn missed_by(&mut self, read: Value, key: Key) -> Guess {
        match self.things.read_by_name.contains(&(self.task.0, read)) {
            true => self.read(Place::Named(key)),
            false => Guess::default(),
        }
    }
}
