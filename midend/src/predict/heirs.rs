//! Follows which objects inherit from each of the program's prototypes, for where the analysis loses a receiver.
//!
//! A method is likely called on the heirs of the prototype that holds it, whoever calls it. And a name is unlikely to
//! mean the method of a class that has no instances.

use super::guess::{self, ContextId, Guess, Thing};
use super::heap::{MAX_CHAIN, Place};
use super::solver::{Solver, User};
use aotc_ir::high::{Func, FuncKind};
use aotc_ir::{Block, Value};

impl Solver<'_> {
    /// Notes an object that the program makes. The current task is repeated if its chain of prototypes grows.
    pub fn add_heir(&mut self, heir: Thing) {
        let (mut chain, mut done) = (self.prototype_of(heir).things.to_vec(), 0);
        while let Some(&prototype) = chain.get(done).filter(|_| done < MAX_CHAIN) {
            done += 1;
            if let Thing::Static(_) = prototype {
                continue;
            }
            let is_first = self.found.at(Place::Heirs(prototype)).is_none();
            self.write(Place::Heirs(prototype), &heir.into());
            for key in self.things.keys.get(&prototype).filter(|_| is_first).cloned().unwrap_or_default() {
                let value = self.found.at(Place::Field(prototype, key)).cloned().unwrap_or_default();
                self.write(Place::Named(key), &value);
            }
            let parents = self.prototype_of(prototype).things;
            chain.extend(parents.into_iter().filter(|parent| !chain.contains(parent)).collect::<Vec<_>>());
        }
    }

    /// Whether a name can lead to the thing's properties where the receiver is unknown.
    pub fn can_be_met(&self, holder: Thing) -> bool {
        !matches!(holder, Thing::Prototype(_)) || self.found.at(Place::Heirs(holder)).is_some()
    }

    pub fn note_methods(&mut self, holder: Thing, value: &Guess) {
        if let (Thing::Prototype(class), &[Thing::Function(method)]) = (holder, &value.things[..])
            && method != class
        {
            self.write(Place::Home(method), &holder.into());
        }
    }

    /// What to take a value for in place of a guess that has lost track, if it is the `this` of a method.
    pub fn as_receiver(&mut self, context: ContextId, value: Value, guess: &Guess) -> Option<Guess> {
        let id = self.found.contexts[context].func;
        let func = self.cx.generic(id);
        let is_this = func.kind != FuncKind::Routine && value == func.params()[Func::THIS];
        let has_heirs = |homes: &Guess| homes.things.iter().any(|&home| self.found.at(Place::Heirs(home)).is_some());
        if !is_this || !guess.has(guess::UNKNOWN) || !self.found.at(Place::Home(id)).is_some_and(has_heirs) {
            return None;
        }
        self.schedule((context, User::Receiver));
        Some(Guess { bits: guess.bits & guess::STRING, things: guess.things.clone() })
    }

    /// Gives the current context the `this` that callers who pass something unknown are likely to mean.
    pub fn add_likely_receivers(&mut self) {
        let context = self.task.0;
        for home in self.read(Place::Home(self.found.contexts[context].func)).things {
            let heirs = self.read(Place::Heirs(home));
            self.add(context, self.body(context)[Block::ENTRY].params[Func::THIS], &heirs);
        }
    }

    /// Unseen code that has a class, or a function with methods, is likely to make instances of it.
    pub fn construct_unseen(&mut self) {
        let context = self.task.0;
        let (class, params) = (self.found.contexts[context].func, &self.body(context)[Block::ENTRY].params);
        if self.cx.generic(class).is_class || !self.read(Place::Everything(Thing::Prototype(class))).is_empty() {
            let instance = self.instance_of(Thing::Function(class));
            self.add(context, params[Func::THIS], &instance);
            self.add(context, params[Func::NEW_TARGET], &Thing::Function(class).into());
        }
    }
}
