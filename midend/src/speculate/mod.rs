//! Makes the fast bodies: copies of generic ones in which what is likely has become certain.
//!
//! Each instruction of the copy takes one of four forms. What is proven stays as it is. What is
//! likely gets a guard, after which it is proven. An access about which little is known gets an
//! inline cache that exits only if user code would run. The rest stays a call.

mod access;
mod bigints;
mod budget;
mod direct;
mod inline;
mod lists;
mod numbers;
mod objects;
mod profiled;
mod reentry;
mod required;
mod specialise;
pub mod states;
mod weight;

use crate::context::Cx;
use crate::passes::{signatures, statics, summaries};
use crate::pipeline;
use crate::predict::{self, Prediction};
use crate::resume::Point;
use aotc_ir::high::{Func, FuncId, Op};
use aotc_ir::{Block, Cfg};
use cranelift_entity::{EntityRef, EntitySet};
use rayon::prelude::*;
use required::Required;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

/// The passes that are not in the pipeline's tables, since they look at the whole program.
pub const PASSES: [&str; 8] =
    [signatures::NAME, "constants", summaries::NAME, statics::NAME, "speculate", "inline", "reenter", direct::NAME];

/// A larger function is only compiled generically. This keeps points, plans and build time in bounds.
const MAX_INSTRUCTIONS: usize = 8000;

pub fn is_too_large(body: &aotc_ir::high::Body) -> bool {
    body.size() > MAX_INSTRUCTIONS.min(Point::MAX_INDEX) || body.blocks.len() > Point::MAX_BLOCKS
}

#[derive(Default)]
pub struct FastBodies {
    pub bodies: BTreeMap<FuncId, Func>,
    /// Where their side exits enter each generic body.
    pub points: BTreeMap<FuncId, BTreeSet<Point>>,
    /// The headers of the loops at which generic bodies hand back.
    pub loops: BTreeMap<FuncId, Vec<Block>>,
    /// The program's functions that are not predicted to run at all.
    pub unlikely: EntitySet<FuncId>,
}

/// What the specialising of all functions shares.
pub struct Sources<'a> {
    pub cx: &'a Cx,
    pub prediction: &'a Prediction,
    /// How much weight one function may gain by inlining outside loops, and in all.
    pub growth_limits: [usize; 2],
    with_states: Vec<OnceLock<Func>>,
    required: Vec<OnceLock<Required>>,
}

impl Sources<'_> {
    pub fn with_states(&self, id: FuncId) -> &Func {
        let has_getter = |key| self.prediction.may_be_accessor(key);
        self.with_states[id.index()].get_or_init(|| states::with_states(self.cx, id, has_getter))
    }

    fn required(&self, id: FuncId) -> &Required {
        self.required[id.index()].get_or_init(|| Required::new(&self.cx.generic(id).body))
    }

    pub fn reentered_loops(&self, id: FuncId) -> Vec<Block> {
        if self.prediction.hot.contains(id) { Vec::new() } else { reentry::headers(self.cx, id) }
    }

    /// The fast body, unless the function is too large, and what that leaves to be called.
    fn optimise(&self, id: FuncId) -> (Option<Func>, Vec<FuncId>) {
        let body = &self.cx.generic(id).body;
        let stays_generic = || {
            let callees = |call| self.prediction.program_callees(self.cx, &self.prediction.funcs[&id], call, &[]);
            (None, body.nodes.keys().flat_map(callees).collect())
        };
        if is_too_large(body) || (self.cx.options.prefers_size && !self.has_loop(id)) {
            return stays_generic();
        }
        let (mut func, callees) = specialise::run(self, id);
        crate::explain::note(self.cx, id, "speculate", &func);
        pipeline::run(self.cx, id, &mut func, pipeline::FAST);
        if self.cx.options.prefers_size && !budget::clearly_pays(self.cx, &func) {
            return stays_generic();
        }
        crate::graph::compact(&mut func.body);
        (Some(func), callees)
    }
}

pub fn fast_bodies(cx: &mut Cx) -> FastBodies {
    if cx.is_enabled(signatures::NAME) {
        signatures::run(cx);
    }
    let mut fast = FastBodies::default();
    if !cx.is_enabled("speculate") {
        return fast;
    } else if let crate::profile::Profiling::Train(_) = cx.options.profiling {
        // This sizes the objects whose layouts are to be recorded.
        predict::predict(cx);
        return fast;
    }
    if cx.is_enabled(summaries::NAME) {
        summaries::run(cx);
    }
    let prediction = predict::predict(cx);
    direct::assign_signatures(cx, &prediction);
    if cx.is_enabled(statics::NAME) {
        statics::run(cx);
    }
    let cx = &*cx;
    let is_unlikely = |id: &FuncId| !cx.program.funcs[*id].is_builtin && !prediction.funcs.contains_key(id);
    fast.unlikely.extend(cx.program.funcs.keys().filter(is_unlikely));
    let sources = Sources {
        cx,
        prediction: &prediction,
        growth_limits: budget::growth_limits(cx, &prediction),
        with_states: cx.program.funcs.keys().map(|_| OnceLock::new()).collect(),
        required: cx.program.funcs.keys().map(|_| OnceLock::new()).collect(),
    };
    // A hot function that is inlined at all its calls needs no fast body of its own.
    let own = prediction.funcs.keys().copied().filter(|&id| !cx.program.funcs[id].is_builtin);
    let (hot, cold): (Vec<FuncId>, Vec<FuncId>) = own.partition(|&id| prediction.hot.contains(id));
    let mut wave: Vec<FuncId> = hot.into_iter().filter(|&id| prediction.escaped.contains(id)).collect();
    for id in cold {
        let callees = |call| prediction.program_callees(cx, &prediction.funcs[&id], call, &[]);
        let is_cold = prediction.observed.heat(id) == Some(crate::profile::observed::Heat::Cold);
        let cfg = Cfg::new(&cx.generic(id).body);
        let straight = cfg.order.iter().filter(|&&block| cfg.loop_depth(block) == 0);
        let called = straight.flat_map(|&block| &cx.generic(id).body[block].insts).flat_map(|&call| callees(call));
        wave.extend(
            called
                .filter(|&callee| prediction.hot.contains(callee))
                .chain((!cfg.loops.is_empty() && !is_cold).then_some(id)),
        );
    }
    cx.begin("optimising");
    let mut seen = EntitySet::new();
    loop {
        wave.retain(|&id| seen.insert(id));
        if wave.is_empty() {
            break;
        }
        let results: Vec<_> = wave.par_iter().map(|&id| (id, sources.optimise(id))).collect();
        wave.clear();
        for (id, (func, callees)) in results {
            fast.bodies.extend(func.map(|func| (id, func)));
            wave.extend(callees.into_iter().filter(|&callee| prediction.hot.contains(callee)));
        }
    }
    for (&id, func) in &fast.bodies {
        let headers = sources.reentered_loops(id);
        if !headers.is_empty() {
            fast.points.entry(id).or_default().extend(headers.iter().map(|&header| Point::before(header, 0)));
            fast.loops.insert(id, headers);
        }
        for &inst in func.body.blocks.values().flat_map(|block| &block.insts) {
            if let Op::State(owner, point) = func.body[inst].op {
                fast.points.entry(owner).or_default().insert(Point(point));
            }
        }
    }
    crate::explain::finish(cx, &fast, prediction);
    fast
}
