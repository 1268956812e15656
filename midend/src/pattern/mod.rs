//! Chooses the regular expressions that are worth machine code, and translates them.
//!
//! The candidates are the literals, and the patterns that a rehearsal of the program's loading assembles. The kernel
//! gives code to a pattern that it compiles only if the text and the flags are the same, so a wrong guess costs bytes
//! and a missing one costs time. Whatever has no code, and all UTF-16 text, is left to the matcher.

mod rehearse;
mod translate;

pub use translate::{Shared, counter, translate};

use crate::context::Cx;
use crate::passes::callees::instructions;
use crate::profile::{self, Profiling};
use aotc_ir::high::{CellId, Constant, Func, FuncId, Key as Name, Op, Slot};
use aotc_ir::{Cfg, Value};
use aotc_regexp::Flags;
use aotc_regexp::native::{self, Plan};
use cranelift_entity::EntitySet;
use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::collections::BTreeSet;
use std::rc::Rc;

pub const NAME: &str = "patterns";

/// In the matcher's instructions, each of which takes about 30 bytes: for all patterns, and for those among them
/// that no hot code seems to use.
const BUDGET: usize = 4000;
const COLD_BUDGET: usize = 150;
/// What a pattern costs besides its instructions.
const OVERHEAD: usize = 5;
/// A pattern that a profile lists is hot from this many searches on.
const HOT_SEARCHES: u32 = 32;

/// What decides a pattern's code.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    pub source: Box<[u16]>,
    pub flags: u8,
}

impl Key {
    fn new(source: &[u16], flags: Flags) -> Key {
        Key { source: source.into(), flags: native::matching_flags(flags).0 }
    }

    /// Names it in a profile.
    pub fn digest(&self) -> u64 {
        let source = self.source.iter().flat_map(|unit| unit.to_le_bytes());
        profile::hash(&Vec::from_iter(source.chain([self.flags])))
    }
}

/// Where code can get a pattern from.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Home {
    /// By the cell of its bytecode.
    Literal(CellId),
    /// The function that constructs it.
    Maker(FuncId),
    Slot(Slot),
    Property(Rc<[u16]>),
}

#[derive(Default)]
struct Candidate {
    homes: FxHashSet<Home>,
    programs: Vec<CellId>,
}

type Candidates = IndexMap<Key, Candidate, FxBuildHasher>;

pub struct Pattern {
    pub key: Key,
    /// The bytecode of its literals.
    pub programs: Vec<CellId>,
    plan: Plan,
    is_hot: bool,
    /// In the profile's run, or else one.
    searches: u32,
}

impl Pattern {
    fn cost(&self) -> usize {
        self.plan.insts.len() + OVERHEAD
    }
}

/// `hot` are the live functions that have a fast body, or are part of one. A training build gets every candidate.
pub fn choose(cx: &Cx, live: &BTreeSet<FuncId>, hot: &BTreeSet<FuncId>) -> Vec<Pattern> {
    let mut candidates = literals(cx, live);
    rehearse::run(cx, live, &mut candidates);
    if candidates.is_empty() {
        return Vec::new();
    }
    let hot_homes = homes_read_by(cx, hot);
    let rate = |(key, it): (Key, Candidate)| (key, it.programs, !it.homes.is_disjoint(&hot_homes));
    let rated: Vec<_> = candidates.into_iter().map(rate).collect();
    let plan = |(key, programs, is_hot): (Key, Vec<CellId>, bool)| {
        let plan = native::plan(&key.source, Flags(key.flags)).ok().filter(translate::is_possible)?;
        let seen = if let Profiling::Use(profile) = &cx.options.profiling {
            profile.patterns.get(&key.digest()).copied()
        } else {
            None
        };
        let is_hot = seen.map_or(is_hot, |searches| searches >= HOT_SEARCHES);
        Some(Pattern { key, programs, plan, is_hot, searches: seen.unwrap_or(1) })
    };
    let mut patterns: Vec<Pattern> = rated.into_par_iter().filter_map(plan).collect();
    if let Profiling::Train(_) = cx.options.profiling {
        // Their numbers have sixteen bits.
        patterns.truncate(usize::from(u16::MAX) - 1);
        return patterns;
    }
    // The most searches for each instruction come first.
    let gain = |pattern: &Pattern, other: &Pattern| u64::from(pattern.searches) * other.cost() as u64;
    patterns.sort_by(|a, b| (b.is_hot, gain(b, a)).cmp(&(a.is_hot, gain(a, b))));
    let (mut spent, mut spent_on_cold) = (0, 0);
    patterns.retain(|pattern| {
        spent += pattern.cost();
        spent_on_cold += if pattern.is_hot { 0 } else { pattern.cost() };
        spent <= BUDGET && spent_on_cold <= COLD_BUDGET
    });
    patterns
}

fn literals(cx: &Cx, live: &BTreeSet<FuncId>) -> Candidates {
    let (program, mut found) = (&cx.program, Candidates::default());
    let makes_literal = Op::CallRoutine(program.routines["regExpFromLiteral"]);
    for &id in live {
        let body = &program.funcs[id].body;
        for (_, node) in instructions(body).filter(|(_, node)| node.op == makes_literal) {
            let args = [0, 1, 2].map(|index| body[node.args[index]].op);
            if let [Op::Const(Constant::String(source)), Op::Const(Constant::String(flags)), Op::Const(cell)] = args
                && let Constant::Cell(cell) = cell
                && let Some(flags) = parse_flags(program.strings.units(flags))
            {
                let candidate = found.entry(Key::new(program.strings.units(source), flags)).or_default();
                candidate.homes.insert(Home::Literal(cell));
                candidate.programs.push(cell);
            }
        }
    }
    found
}

fn parse_flags(letters: &[u16]) -> Option<Flags> {
    Flags::parse(letters.iter().map(|&unit| unit.into()))
}

fn homes_read_by(cx: &Cx, funcs: &BTreeSet<FuncId>) -> FxHashSet<Home> {
    let home = |id: FuncId, op: Op| match op {
        Op::Const(Constant::Cell(cell)) => Some(Home::Literal(cell)),
        Op::LoadSlot(slot) => Some(Home::Slot(slot)),
        Op::GetNamed(Name::String(name)) => Some(Home::Property(cx.program.strings.units(name).into())),
        _ if rehearse::names_regexp(cx, op) => Some(Home::Maker(id)),
        _ => None,
    };
    let homes = |&id: &FuncId| hot_ops(&cx.program.funcs[id]).into_iter().filter_map(move |op| home(id, op));
    funcs.iter().flat_map(homes).collect()
}

/// A top level has a fast body for its loops alone, so only they count, with what they are given.
fn hot_ops(Func { body, runs_once, .. }: &Func) -> Vec<Op> {
    if !runs_once {
        return instructions(body).map(|(_, node)| node.op).collect();
    }
    let cfg = Cfg::new(body);
    let in_loops = cfg.order.iter().filter(|&&block| cfg.loop_depth(block) > 0);
    let mut pending: Vec<Value> = in_loops.flat_map(|&block| body[block].insts.iter().copied()).collect();
    let (mut seen, mut ops) = (EntitySet::new(), Vec::new());
    while let Some(value) = pending.pop() {
        if seen.insert(value) {
            ops.push(body[value].op);
            pending.extend(&body[value].args);
        }
    }
    ops
}
