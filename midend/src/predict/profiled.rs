//! Lets a profile overrule the analysis.
//!
//! While it solves, each watched value takes in only what the profile saw there, and all of that in place of the
//! unknown. What is not watched, such as merges and the insides of built-ins, then follows by itself. Layouts are
//! left out of that flow, since an object's layout changes on its way: they come from [`Prediction::operand`].

use super::guess::{self, ContextId, Guess, Thing};
use super::heap::Place;
use super::solver::Solver;
use super::{Prediction, code_of, type_of};
use crate::context::Cx;
use crate::profile::Room;
use crate::profile::observed::{ANY_OBJECT, Heat, Seen, is_told_apart};
use crate::profile::sites::{Subject, is_call};
use aotc_ir::Value;
use aotc_ir::high::{CompareOp, FuncId, FuncKind, Key, LayoutId, Op, Shape, Type};
use aotc_layout::cell::kind;
use aotc_layout::object::{MAX_CAPACITY, attributes};
use cranelift_entity::EntityRef;

/// The layouts of a profile may have this many keys together, since the kernel can number only so many.
const MAX_KEYS: usize = 30_000;
/// Marks the thing that holds the getters which a receiver of the profile's inherits.
const PROTOTYPE: u32 = 1 << 31;

fn merge(into: &mut Guess, other: &Guess) {
    into.absorb(other, &mut |_| {});
}

/// Whether the analysis knows where all of its objects come from.
fn is_traced(guess: &Guess) -> bool {
    guess.only_things().is_some_and(|things| !things.contains(&ANY_OBJECT))
}

impl Prediction {
    /// The thing that stands for this one in a profile.
    fn as_recorded(&self, cx: &Cx, thing: Thing) -> Thing {
        match thing {
            _ if code_of(cx, thing).is_some() => thing,
            _ if type_of(cx, thing) == Type::ARRAY => Thing::AnyArray,
            Thing::Builtin(prototype, _) if self.kind(thing).is_some_and(is_told_apart) => {
                Thing::Builtin(prototype, None)
            }
            _ => ANY_OBJECT,
        }
    }

    /// The part of a guess that was seen. `is_for_all_callers` is false where the guess is for some calls only,
    /// and so may know better than a profile, which mixes them all.
    fn confirmed(&self, cx: &Cx, guess: &Guess, seen: &Seen, is_for_all_callers: bool) -> Guess {
        let mut result = Guess::from(guess.bits & (seen.guess.bits | guess::HOLE) & !guess::NUMBERS);
        if guess.has(guess::NUMBERS) {
            let knows_better = seen.has_ints_and_fractions && !is_for_all_callers && !guess.has(guess::UNKNOWN);
            result.bits |= if knows_better { guess.bits } else { seen.guess.bits } & guess::NUMBERS;
        }
        let may_be_any_function = seen.guess.has(guess::UNKNOWN) && !guess.has(guess::UNKNOWN);
        let was_seen = |&thing: &Thing| {
            seen.guess.things.contains(&self.as_recorded(cx, thing))
                || (may_be_any_function && code_of(cx, thing).is_some())
        };
        result.things = guess.things.iter().copied().filter(was_seen).collect();
        if guess.has(guess::UNKNOWN) {
            merge(&mut result, &seen.guess);
        }
        result
    }

    /// The part of what was seen that a guess lacks.
    fn missed(&self, cx: &Cx, guess: &Guess, seen: &Seen) -> Guess {
        let known = guess.bits | if guess.has(guess::NUMBERS) { guess::NUMBERS } else { 0 };
        let is_missed = |&thing: &Thing| guess.things.iter().all(|&other| self.as_recorded(cx, other) != thing);
        Guess { bits: seen.guess.bits & !known, things: seen.guess.things.iter().copied().filter(is_missed).collect() }
    }

    /// What the profile saw as an operand of an instruction of the generic body.
    fn seen_operand(&self, cx: &Cx, func: FuncId, inst: Value, index: usize) -> Option<&Seen> {
        self.observed.at(func, Subject::operand(&cx.generic(func).body[inst], inst, index))
    }

    /// What is likely of an operand, as this very instruction of the generic body gets it.
    pub fn operand(&self, cx: &Cx, func: FuncId, view: &[ContextId], inst: Value, index: usize) -> Guess {
        let node = &cx.generic(func).body[inst];
        let guess = node.args.get(index).map(|&operand| self.guess(view, operand)).unwrap_or_default();
        let Some(seen) = self.seen_operand(cx, func, inst, index) else { return guess };
        let is_for_all_callers = view.iter().any(|&context| self.contexts[context].caller.is_none());
        // An empty guess leaves the operation generic, where any other would exit time after time.
        let converts_absent = seen.guess.has(guess::ABSENT)
            && !matches!(node.op, Op::Compare(CompareOp::StrictEqual | CompareOp::LooseEqual))
            && matches!(node.op, Op::Arith(_) | Op::Unary(_) | Op::Compare(_));
        if let Subject::Receiver(_, key) = Subject::operand(node, inst, index) {
            let has_accessor = |&thing: &Thing| !self.accessors_of(thing, key).is_empty();
            let is_unusual = (seen.runs_accessor && !seen.guess.things.iter().any(has_accessor))
                || (seen.is_watched && !matches!(node.op, Op::GetNamed(_)));
            return match () {
                _ if is_unusual => Guess::default(),
                // Functions and objects with private names, say, have no layout in a profile.
                _ if seen.guess.things.contains(&ANY_OBJECT) && !seen.runs_accessor && is_traced(&guess) => guess,
                _ if !is_for_all_callers && self.is_among(cx, &guess, seen, func) => guess,
                _ => seen.guess.clone(),
            };
        } else if converts_absent {
            return Guess::default();
        }
        let mut result = self.confirmed(cx, &guess, seen, is_for_all_callers);
        if is_call(node.op) && seen.guess.has(guess::UNKNOWN) && (is_for_all_callers || result.things.len() > 1) {
            return seen.guess.clone();
        } else if is_for_all_callers || result.is_empty() {
            let missed = self.missed(cx, &result, seen);
            merge(&mut result, &missed);
        }
        result
    }

    /// Whether a guess names only receivers that were seen, each with its layout.
    fn is_among(&self, cx: &Cx, guess: &Guess, seen: &Seen, func: FuncId) -> bool {
        let was_seen = |&thing: &Thing| match self.shape(thing, func) {
            Some(shape) => seen.guess.things.iter().any(|&other| self.shape(other, func) == Some(shape)),
            None => {
                Some(self.as_recorded(cx, thing)).is_some_and(|it| it != ANY_OBJECT && seen.guess.things.contains(&it))
            }
        };
        let is_text = guess.is(guess::STRING) && seen.guess.has(guess::STRING);
        is_text || guess.only_things().is_some_and(|things| things.iter().all(was_seen))
    }

    /// Replaces the estimate of what is hot, for the functions that the profile has.
    pub(super) fn take_observed_heat(&mut self) {
        let (funcs, ids) = (&self.observed.funcs, || self.funcs.keys().copied());
        let is_hot = |id: &FuncId| funcs.get(id).map_or(self.hot.contains(*id), |it| it.heat == Heat::Hot);
        let has_escaped = |id: &FuncId| funcs.get(id).map_or(self.escaped.contains(*id), |it| it.has_unseen_callers);
        let (hot, escaped): (Vec<_>, Vec<_>) = (ids().filter(is_hot).collect(), ids().filter(has_escaped).collect());
        self.hot.clear();
        self.hot.extend(hot);
        self.escaped.clear();
        self.escaped.extend(escaped);
    }

    /// Makes the layouts that the profile saw. The constructors' capacities must be settled.
    pub(super) fn make_observed_shapes(&mut self, cx: &mut Cx) {
        let mut budget = MAX_KEYS;
        for (thing, names, room) in std::mem::take(&mut self.observed.layouts) {
            let strings = &mut cx.program.strings;
            let texts: indexmap::IndexSet<_> = names.iter().map(|name| strings.intern(name)).collect();
            // Only a file that was edited fails these tests, but a layout that did would be unsound.
            let is_valid = texts.len() == names.len() && texts.iter().all(|&text| !strings.may_be_numeric(text));
            let capacity = match room {
                Room::Slots(capacity) => capacity.min(MAX_CAPACITY),
                Room::Constructor(class) => cx.capacity_for(class),
            };
            if let Some(left) = budget.checked_sub(texts.len()).filter(|_| is_valid) {
                budget = left;
                let mut layout = LayoutId::EMPTY;
                for key in texts.into_iter().map(Key::String) {
                    layout = cx.program.layouts.extend(layout, key, attributes::PLAIN);
                    self.places.insert(Place::Field(thing, key), guess::UNKNOWN.into());
                }
                self.shapes.insert(thing, Shape { kind: kind::ORDINARY, capacity, layout });
            }
        }
    }
}

impl Solver<'_> {
    /// What a value may take in of a guess, if the profile has a say.
    pub(super) fn overrule(&self, context: ContextId, value: Value, guess: &Guess) -> Option<Guess> {
        let context = &self.found.contexts[context];
        let seen = self.found.observed.at(context.func, Subject::Value(value))?;
        Some(self.found.confirmed(self.cx, guess, seen, context.caller.is_none()))
    }

    /// Runs the callees and getters that the profile saw at the current instruction, and gives their results.
    pub(super) fn follow_profile(&mut self, inst: Value) -> Guess {
        let (cx, context) = (self.cx, self.task.0);
        let (func, node) = (self.found.contexts[context].func, &self.body(context)[inst]);
        let Some(seen) = self.found.seen_operand(cx, func, inst, 0) else { return Guess::default() };
        match node.op {
            Op::GetNamed(key) if seen.runs_accessor => {
                let receiver = seen.guess.clone();
                if let (&[thing @ Thing::Seen(number @ 1..)], Some(getter)) = (&receiver.things[..], seen.getter) {
                    let prototype = Thing::Seen(number | PROTOTYPE);
                    self.found.accessors.insert(key);
                    self.write(Place::Prototype(thing), &prototype.into());
                    self.write(Place::Getter(prototype, key), &getter.into());
                }
                self.get(&receiver, key)
            }
            Op::Call(_) | Op::Construct => {
                let callee = self.found.confirmed(cx, &self.value(node.args[0]), seen, true);
                let mut args: Vec<Guess> = node.args[1..].iter().map(|&arg| self.value(arg)).collect();
                if node.op != Op::Construct {
                    // The analysis gives each of the receivers that it knows to its own method.
                    args[0]
                        .things
                        .retain(|thing| matches!(thing, Thing::Seen(_) | Thing::AnyArray | Thing::Builtin(..)));
                    args.insert(1, guess::UNDEFINED.into());
                }
                self.call(&Guess { bits: 0, ..callee }, &args[0], &args[1], &args[2..])
            }
            _ => Guess::default(),
        }
    }

    /// Adds what the profile saw and the analysis has not found. Returns whether there was any.
    pub(super) fn fill_from_profile(&mut self) -> bool {
        let (cx, funcs) = (self.cx, &self.found.observed.funcs);
        let is_callable = |id: FuncId| cx.program.funcs[id].kind != FuncKind::Routine;
        let unreached = funcs.iter().filter(|&(id, function)| {
            let is_missing = function.heat != Heat::Cold && !self.found.funcs.contains_key(id);
            is_callable(*id)
                && (function.has_unseen_callers || is_missing)
                && !self.things.escaped.contains(&Thing::Function(*id))
        });
        let unreached: Vec<FuncId> = unreached.map(|(&id, _)| id).collect();
        if !unreached.is_empty() {
            unreached.into_iter().for_each(|id| self.lose(Thing::Function(id)));
            return true;
        }
        let mut any = false;
        for context in self.found.contexts.keys() {
            let data = &self.found.contexts[context];
            let missed = |(&subject, seen): (&Subject, &Seen)| {
                let Subject::Value(value) = subject else { return None };
                let guess = &data.values[value.index()];
                (data.caller.is_none() || guess.is_empty()).then(|| (value, self.found.missed(cx, guess, seen)))
            };
            let sites = self.found.observed.funcs.get(&data.func).into_iter().flat_map(|function| &function.sites);
            for (value, missed) in sites.filter_map(missed).filter(|found| !found.1.is_empty()).collect::<Vec<_>>() {
                let before = self.found.contexts[context].values[value.index()].clone();
                self.grow(context, value, &missed);
                any |= before != self.found.contexts[context].values[value.index()];
            }
        }
        any
    }
}
