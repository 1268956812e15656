//! Decides which fast bodies are worth their bytes.

use crate::context::Cx;
use crate::predict::Prediction;
use aotc_ir::Cfg;
use aotc_ir::high::{Func, Op};

/// Under `-Os`: how many instructions a fast body may have beyond a multiple of those in its tight loops.
const FREE_INSTRUCTIONS: usize = 120;
const INSTRUCTIONS_PER_TIGHT: usize = 3;

/// How much weight one function may gain by inlining outside loops, and in all.
const MAX_GROWTH: [usize; 2] = [300, 700];
/// With more instructions than this in functions that may be hot, few of them really are.
const MANY_HOT_INSTRUCTIONS: usize = 100_000;
const GREATEST_CUT: usize = 6;

/// Inlining is cut back in a very large program, so that its size and its build stay in proportion to its source.
pub fn growth_limits(cx: &Cx, prediction: &Prediction) -> [usize; 2] {
    let hot = prediction.funcs.keys().filter(|&&id| prediction.hot.contains(id));
    let size: usize = hot.map(|&id| cx.generic(id).body.size()).sum();
    MAX_GROWTH.map(|limit| limit / (size / MANY_HOT_INSTRUCTIONS).clamp(1, GREATEST_CUT))
}

/// Whether the fast body is mostly loops that call nothing, which run many times faster than generic code.
pub fn clearly_pays(cx: &Cx, func: &Func) -> bool {
    let (body, cfg) = (&func.body, Cfg::new(&func.body));
    let is_call = |op| matches!(op, Op::Call(_) | Op::CallKnown(_) | Op::CallDirect(_) | Op::Construct | Op::Apply(_));
    let mut is_tight = cranelift_entity::EntitySet::new();
    for cycle in cfg.loops.values() {
        let mut usual = cycle.blocks.iter().filter(|&&block| !body[block].cold).flat_map(|&block| &body[block].insts);
        if usual.all(|&inst| {
            !is_call(body[inst].op) && (body[inst].op == Op::Poll || !cx.program.effects(body, inst).collects)
        }) {
            is_tight.extend(cycle.blocks.iter().copied());
        }
    }
    let size = |only_tight: bool| -> usize {
        let blocks = cfg.order.iter().filter(|&&block| !only_tight || is_tight.contains(block));
        blocks.map(|&block| body[block].insts.len()).sum()
    };
    size(true) > 0 && size(false) <= FREE_INSTRUCTIONS + INSTRUCTIONS_PER_TIGHT * size(true)
}
