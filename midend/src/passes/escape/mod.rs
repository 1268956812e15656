//! Replaces objects, arrays, closures and environments by their contents, for as long as nothing else can see them.
//!
//! ```text
//! v1 = new_object[{"x"}] v0, v2
//! store_field["x", 0] v1, v3              v5 = virtual_object[1] header, v0, v3
//! s = state[…] v1                   =>    s = state[…] v5
//! v4 = load_field["x", 0] v1              (v4 is v3)
//! branch v6, b1, b2                       branch v6, b1, b2
//! b1: call v7, v8, v1                     b1: v9 = new_object[{"x"}] v0, v3
//!                                             call v7, v8, v9
//! ```
//!
//! Invariant: an allocation is *virtual* while it has one name, and every use of that name reads or writes a known
//! part of it or is a side exit. It is built right before any other use, and is an ordinary value from there on.
//! So it is built at most once, and calls do not matter. Its name may pass to a block parameter, where all edges
//! bring allocations of one form. One that is stored in another is replaced in a later round, once that is gone.

mod carried;
mod plan;
mod rewrite;
mod separate;
mod step;
mod tails;

pub use step::MAX_PICKED;

use super::{fold, forward};
use crate::context::Cx;
use crate::graph;
use aotc_ir::Cfg;
use aotc_ir::high::Func;

/// Enough for an iterator, its closure and environment, its result, and what that holds.
const MAX_ROUNDS: usize = 6;
/// Each may double some code.
const MAX_SPLITS: usize = 2;

pub fn run(func: &mut Func, cx: &Cx) {
    replace_all(func, cx);
    if cx.is_enabled("peel") && carried::peel(&mut func.body) {
        fold::run(func, cx);
        // The loop need not repeat the checks of its first trip, nor be peeled again for them.
        if cx.is_enabled("forward") {
            forward::run(func, cx);
            fold::run(func, cx);
        }
        replace_all(func, cx);
    }
}

fn replace_all(func: &mut Func, cx: &Cx) {
    let mut splits = 0;
    for _ in 0..MAX_ROUNDS + MAX_SPLITS {
        if separate::run(&mut func.body) {
            fold::run(func, cx);
        }
        let cfg = Cfg::new(&func.body);
        let Some(plan) = plan::Plan::new(cx, &func.body, &cfg) else { return };
        if !plan.tails.is_empty() && splits < MAX_SPLITS {
            splits += 1;
            tails::split(&mut func.body, plan.tails);
        } else if plan.allocations.is_empty() {
            return;
        } else {
            rewrite::run(cx, &mut func.body, &cfg, &plan);
        }
        graph::simplify_cfg(&mut func.body);
        fold::run(func, cx);
    }
}
