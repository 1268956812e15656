//! Makes the fast bodies: copies of generic ones in which what is likely has become certain.
//!
//! Each instruction of the copy takes one of four forms. What is proven stays as it is. What is
//! likely gets a guard, after which it is proven. An access about which little is known gets an
//! inline cache that exits only if user code would run. The rest stays a call.

mod access;
mod inline;
mod numbers;
mod specialise;
pub mod states;

use crate::context::Cx;
use crate::pipeline;
use crate::predict::{self, Prediction};
use crate::resume::Point;
use aotc_ir::Cfg;
use aotc_ir::high::{Func, FuncId, Op};
use cranelift_entity::EntityRef;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

/// The passes that are not in the pipeline's tables, since they need the predictions.
pub const PASSES: [&str; 2] = ["speculate", "inline"];

/// A larger function is only compiled generically. This keeps points, plans and build time in bounds.
const MAX_INSTRUCTIONS: usize = 8000;

#[derive(Default)]
pub struct FastBodies {
    pub bodies: BTreeMap<FuncId, Func>,
    /// Where their side exits enter each generic body.
    pub points: BTreeMap<FuncId, BTreeSet<Point>>,
}

/// What the specialising of all functions shares.
pub struct Sources<'a> {
    pub cx: &'a Cx,
    pub prediction: &'a Prediction,
    with_states: Vec<OnceLock<Func>>,
}

impl Sources<'_> {
    pub fn with_states(&self, id: FuncId) -> &Func {
        let has_getter = |key| self.prediction.may_be_accessor(key);
        self.with_states[id.index()].get_or_init(|| states::with_states(self.cx, id, has_getter))
    }

    pub fn is_small_enough(&self, id: FuncId) -> bool {
        let body = &self.cx.generic(id).body;
        body.size() <= MAX_INSTRUCTIONS.min(Point::MAX_INDEX) && body.blocks.len() <= Point::MAX_BLOCKS
    }

    fn is_worthwhile(&self, id: FuncId) -> bool {
        let func = self.cx.generic(id);
        !func.is_builtin && self.is_small_enough(id) && (self.prediction.hot.contains(id) || !Cfg::new(&func.body).loops.is_empty())
    }
}

pub fn fast_bodies(cx: &mut Cx) -> FastBodies {
    let mut fast = FastBodies::default();
    if !cx.is_enabled("speculate") {
        return fast;
    }
    let prediction = predict::predict(cx);
    let cx = &*cx;
    let sources = Sources { cx, prediction: &prediction, with_states: cx.program.funcs.keys().map(|_| OnceLock::new()).collect() };
    let chosen: Vec<FuncId> = prediction.funcs.keys().copied().filter(|&id| sources.is_worthwhile(id)).collect();
    let optimise = |&id: &FuncId| {
        let mut func = specialise::run(&sources, id);
        pipeline::run(cx, id, &mut func, pipeline::FAST);
        (id, func)
    };
    fast.bodies = chosen.par_iter().map(optimise).collect();
    for func in fast.bodies.values() {
        for &inst in func.body.blocks.values().flat_map(|block| &block.insts) {
            if let Op::State(owner, point) = func.body[inst].op {
                fast.points.entry(owner).or_default().insert(Point(point));
            }
        }
    }
    fast
}
