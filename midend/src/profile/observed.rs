//! A profile in the terms of the program that is being compiled: guesses at its sites, and what is hot.

use super::sites::{self, Subject};
use super::{Callee, Layout, Profile, Profiling, Room, Site, names};
use crate::context::Cx;
use crate::predict::guess::{self, Guess, Thing};
use aotc_ir::high::{CellId, Func, FuncId, Op};
use aotc_ir::{Block, Cfg, Value};
use aotc_layout::cell::kind;
use aotc_layout::object::MAX_CAPACITY;
use aotc_layout::profile::{ENTRIES, kind as seen};
use cranelift_entity::SecondaryMap;
use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::collections::BTreeMap;

/// A function is cold if it does less than this share of all the work. Even a thousand such are little.
const COLD_SHARE: u64 = 50_000;
/// One that runs this many instructions is never cold, however long the training took.
const ENOUGH_WORK: u64 = 20_000;
/// With fewer calls, a function is optimised in its loops alone.
const MANY_CALLS: u32 = 8;
/// A site that ran less often keeps its static guess.
const MIN_COUNT: u32 = 8;
/// A branch that was not taken in this many chances becomes a side exit.
const MIN_CHANCES: u32 = 256;
/// A site with more callees keeps only those that have a good share of its calls.
const MAX_CALLEES: usize = 3;
const CALLEE_SHARE: u32 = 6;
/// A Number that is a fraction once in this many times is held as a double.
const FRACTION_SHARE: u32 = 16;

/// An object of which the profile says no more.
pub const ANY_OBJECT: Thing = Thing::Seen(0);

/// Whether built-in objects of this kind have a thing of their own. The analysis knows more about iterators.
pub fn is_told_apart(kind: u8) -> bool {
    kind < kind::ARRAY_ITERATOR
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heat {
    Cold,
    /// It is called a few times, and its loops do the work.
    Loops,
    Hot,
}

/// What one site met.
#[derive(Default)]
pub struct Seen {
    /// Objects stand for their whole kind, except a receiver's layouts. It is unknown if it may be more functions.
    pub guess: Guess,
    pub has_ints_and_fractions: bool,
    pub is_watched: bool,
    pub runs_accessor: bool,
    pub getter: Option<Thing>,
}

pub struct Function {
    pub heat: Heat,
    /// Whether much of its work comes from calls that no fast body will know of.
    pub has_unseen_callers: bool,
    pub sites: IndexMap<Subject, Seen, FxBuildHasher>,
    /// How often each block ran. Where that is not known, it is the count of the block that dominates it.
    pub counts: SecondaryMap<Block, u32>,
    /// The blocks that are taken never to run.
    pub unused: SecondaryMap<Block, bool>,
    /// Their instructions.
    pub unused_insts: SecondaryMap<Value, bool>,
}

/// Empty without a profile. A function that has changed since the training is not in it.
#[derive(Default)]
pub struct Observed {
    pub funcs: BTreeMap<FuncId, Function>,
    /// The receivers that are more than [`ANY_OBJECT`], each with its keys and its room.
    pub layouts: Vec<(Thing, Vec<String>, Room<FuncId>)>,
    /// The capacity that each object literal had in training.
    pub literals: BTreeMap<(FuncId, Value), u8>,
    /// The most properties that a constructor's instances often have.
    pub instance_keys: FxHashMap<FuncId, usize>,
}

struct Resolver<'a> {
    cx: &'a Cx,
    profile: &'a Profile,
    ids: Vec<Option<FuncId>>,
    builtins: FxHashMap<String, CellId>,
    /// Of each kind of built-in object.
    prototypes: FxHashMap<u8, CellId>,
}

/// The objects that have a layout and, of the prototypes that a site met with it, the one with this index.
fn receiver(layout: usize, prototype: usize) -> Thing {
    Thing::Seen((1 + layout * ENTRIES + prototype % ENTRIES) as u32)
}

/// A site's layouts as things, each with the layout's index and its count.
fn receivers(site: &Site) -> impl Iterator<Item = (Thing, usize, u32)> {
    site.layouts.iter().take(ENTRIES).enumerate().map(|(index, &(layout, count))| {
        (receiver(layout, site.layouts[..index].iter().filter(|other| other.0 == layout).count()), layout, count)
    })
}

impl Resolver<'_> {
    fn callee(&self, callee: &Callee) -> Option<Thing> {
        match callee {
            Callee::Function(index) => self.ids.get(*index).copied()?.map(Thing::Function),
            Callee::Builtin(name) => self.builtins.get(name).copied().map(Thing::Static),
        }
    }

    /// Its keys and its room. `None` if its constructor has changed.
    fn layout(&self, index: usize) -> Option<(&[String], Room<FuncId>)> {
        let Layout { keys, room } = self.profile.layouts.get(index)?;
        let room = match *room {
            Room::Slots(capacity) => Room::Slots(capacity),
            Room::Constructor(function) => Room::Constructor(self.ids.get(function).copied()??),
        };
        Some((keys, room))
    }

    /// The callees that are worth testing for.
    fn callees<'s>(&'s self, site: &'s Site) -> impl Iterator<Item = (Thing, u32)> + 's {
        let are_few = site.callees.len() <= MAX_CALLEES && site.others == 0;
        let mut worthy: Vec<_> =
            site.callees.iter().filter(|it| are_few || it.1 >= site.count / CALLEE_SHARE).collect();
        worthy.sort_by_key(|it| std::cmp::Reverse(it.1));
        worthy.into_iter().take(MAX_CALLEES).filter_map(|(callee, count)| Some((self.callee(callee)?, *count)))
    }

    fn seen(&self, site: &Site, is_receiver: bool) -> Seen {
        let has = |kind: u8| site.kinds >> kind & 1 == 1;
        let primitives = [
            (seen::BOOLEAN, guess::BOOL),
            (seen::UNDEFINED, guess::UNDEFINED),
            (seen::NULL, guess::NULL),
            (seen::STRING, guess::STRING),
            (seen::SYMBOL, guess::SYMBOL),
            (seen::BIGINT, guess::BIGINT),
        ];
        let numbers = match () {
            _ if has(seen::FRACTION) && site.fractions >= site.count / FRACTION_SHARE => guess::DOUBLE,
            _ if has(seen::FRACTION) => guess::MIXED,
            _ if has(seen::WIDE) => guess::WIDE,
            _ if has(seen::INT32) => guess::INT32,
            _ => 0,
        };
        let mut guess =
            Guess::from(primitives.into_iter().filter(|it| has(it.0)).fold(numbers, |bits, it| bits | it.1));
        let mut things = Vec::new();
        for kind in (kind::FIRST_OBJECT..128).filter(|&kind| has(kind)) {
            match (kind, self.prototypes.get(&kind)) {
                (kind::ARRAY, _) => things.push(Thing::AnyArray),
                (kind::ORDINARY, _) if is_receiver && site.others == 0 && !site.layouts.is_empty() => {
                    things.extend(receivers(site).map(|found| found.0));
                }
                (kind::FIRST_CALLABLE.., _) if !is_receiver => {
                    things.extend(self.callees(site).map(|found| found.0));
                    let is_open = site.others > 0 || self.callees(site).count() < site.callees.len().max(1);
                    guess.bits |= if is_open { guess::UNKNOWN } else { 0 };
                }
                (_, Some(&prototype)) if is_told_apart(kind) => things.push(Thing::Builtin(prototype, None)),
                _ => things.push(ANY_OBJECT),
            }
        }
        things.into_iter().for_each(|thing| _ = guess.absorb(&thing.into(), &mut |_| {}));
        Seen {
            guess,
            has_ints_and_fractions: has(seen::FRACTION) && (has(seen::INT32) || has(seen::WIDE)),
            is_watched: has(seen::WATCHED) || site.kinds >> kind::FIRST_CALLABLE != 0,
            runs_accessor: has(seen::ACCESSOR),
            getter: site.getter.as_ref().and_then(|getter| self.callee(getter)),
        }
    }

    /// Also gives how many instructions it ran, and the profile's record of each site.
    fn function<'p>(&self, id: FuncId, recorded: &'p super::Function) -> (Function, u64, Vec<(Subject, &'p Site)>) {
        let mut function = Function {
            heat: Heat::Cold,
            has_unseen_callers: false,
            sites: IndexMap::default(),
            counts: SecondaryMap::new(),
            unused: SecondaryMap::new(),
            unused_insts: SecondaryMap::new(),
        };
        if recorded.calls == 0 {
            return (function, 0, Vec::new());
        }
        let (func, mut known, mut records) = (self.cx.generic(id), SecondaryMap::new(), Vec::new());
        for (key, subject) in sites::sites(self.cx, func) {
            match subject {
                Subject::Block(Block::ENTRY) => known[Block::ENTRY] = Some(recorded.calls),
                Subject::Block(block) => known[block] = recorded.blocks.get(&key).copied(),
                _ => records.extend(recorded.sites.get(&key).map(|site| (subject, site))),
            }
        }
        records.retain(|(_, site)| site.count >= MIN_COUNT);
        let seen = records.iter().map(|&(it, site)| (it, self.seen(site, matches!(it, Subject::Receiver(..)))));
        function.sites = seen.filter(|(_, seen)| !seen.guess.is_empty()).collect();
        let work = function.spread_counts(func, &known);
        (function, work, records)
    }
}

impl Function {
    /// Gives the number of instructions that ran.
    fn spread_counts(&mut self, func: &Func, known: &SecondaryMap<Block, Option<u32>>) -> u64 {
        let (body, cfg, mut work) = (&func.body, Cfg::new(&func.body), 0);
        for &block in &cfg.order {
            let (above, insts) = (cfg.idom(block).unwrap_or(block), &body[block].insts);
            self.counts[block] = known[block].unwrap_or(self.counts[above]);
            work += u64::from(known[block].unwrap_or(0)) * (1 + insts.len() as u64);
            // A handler must fetch its exception before anything else happens.
            let is_handler = insts.iter().any(|&inst| body[inst].op == Op::Caught);
            let was_passed_over = known[block] == Some(0) && self.counts[above] >= MIN_CHANCES && !is_handler;
            self.unused[block] = self.unused[above] || was_passed_over;
            insts.iter().for_each(|&inst| self.unused_insts[inst] = self.unused[block]);
        }
        work
    }
}

impl Observed {
    pub fn new(cx: &Cx) -> Observed {
        let Profiling::Use(profile) = &cx.options.profiling else { return Observed::default() };
        let prototype = |name: &str| cx.program.builtins.get(&format!("{name}Prototype")).copied();
        let resolver = Resolver {
            cx,
            profile,
            ids: names::find_functions(profile, &cx.program),
            builtins: names::builtins(&cx.program).into_iter().map(|(name, cell, _)| (name, cell)).collect(),
            prototypes: kind::NAMES.iter().filter_map(|&(name, kind)| Some((kind, prototype(name)?))).collect(),
        };
        let found = resolver.ids.par_iter().zip(&profile.functions);
        let found: Vec<_> = found.filter_map(|(&id, it)| Some((id?, it.calls, resolver.function(id?, it)))).collect();
        let total: u64 = found.iter().fold(0, |total, (.., (_, work, _))| total.saturating_add(*work));
        let threshold = (total / COLD_SHARE).clamp(1, ENOUGH_WORK);

        let mut observed = Observed::default();
        let (mut seen_calls, mut layouts) = (FxHashMap::<Thing, u64>::default(), IndexSet::new());
        for (id, _, (.., records)) in found.iter().filter(|(.., (_, work, _))| *work >= threshold) {
            for &(subject, site) in records {
                if let Subject::Operand(inst, 0) = subject
                    && sites::is_call(cx.generic(*id).body[inst].op)
                {
                    resolver
                        .callees(site)
                        .for_each(|(it, count)| *seen_calls.entry(it).or_default() += u64::from(count));
                }
                for (thing, layout, count) in receivers(site) {
                    if layouts.insert(thing) {
                        observed
                            .layouts
                            .extend(resolver.layout(layout).map(|(keys, room)| (thing, keys.to_vec(), room)));
                    }
                    if let Some((keys, Room::Constructor(class))) =
                        resolver.layout(layout).filter(|_| count >= site.count / 8)
                    {
                        let most = observed.instance_keys.entry(class).or_default();
                        *most = keys.len().max(*most);
                    }
                }
            }
        }
        for (id, recorded) in resolver.ids.iter().zip(&profile.functions).filter(|(_, it)| !it.literals.is_empty()) {
            let Some(id) = *id else { continue };
            let capacities = sites::literals(cx.generic(id))
                .filter_map(|(key, inst, _)| Some(((id, inst), *recorded.literals.get(&key)?)));
            observed.literals.extend(capacities);
        }
        for (id, calls, (mut function, work, _)) in found {
            if work >= threshold {
                function.heat =
                    if calls >= MANY_CALLS && !cx.program.funcs[id].runs_once { Heat::Hot } else { Heat::Loops };
                let unseen =
                    u64::from(calls).saturating_sub(seen_calls.get(&Thing::Function(id)).copied().unwrap_or(0));
                function.has_unseen_callers =
                    function.heat == Heat::Hot && unseen * (work / u64::from(calls)) >= threshold / 2 && unseen > 0;
            }
            observed.funcs.insert(id, function);
        }
        observed
    }

    /// Gives the literals the room that they had in training, if their own properties fit in it.
    pub fn resize_literals(&self, cx: &mut Cx) {
        for (&(id, inst), &capacity) in &self.literals {
            let node = &mut cx.generic_mut(id).body[inst];
            if let Op::NewObject(shape) = &mut node.op
                && (node.args.len() - 1..=MAX_CAPACITY.into()).contains(&usize::from(capacity))
            {
                shape.capacity = capacity;
            }
        }
    }

    pub fn at(&self, id: FuncId, subject: Subject) -> Option<&Seen> {
        self.funcs.get(&id)?.sites.get(&subject)
    }

    pub fn heat(&self, id: FuncId) -> Option<Heat> {
        self.funcs.get(&id).map(|function| function.heat)
    }

    pub fn is_unused(&self, id: FuncId, block: Block) -> bool {
        self.funcs.get(&id).is_some_and(|function| function.unused[block])
    }
}
