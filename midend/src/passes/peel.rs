//! Runs the first iteration of small inner loops ahead of them.
//!
//! Whatever a loop checks or loads on every trip is then dominated by the same check or load, and
//! `forward` and `shapes` remove it unless the loop can change it. That hoists it without moving
//! anything, so nothing runs that would not have run, even if the loop has no trips.

use super::copies;
use super::flow::root;
use crate::context::Cx;
use crate::resume::is_rematerialised;
use aotc_ir::high::{Body, Func, Op};
use aotc_ir::{Block, Cfg, Loop, Value};
use rustc_hash::FxHashSet;

/// In instructions that give code.
pub const MAX_LOOP: usize = 400;
const MAX_GROWTH: usize = 1500;

pub fn run(func: &mut Func, cx: &Cx) {
    let body = &mut func.body;
    let cfg = Cfg::new(body);
    let outer: FxHashSet<_> = cfg.loops.values().filter_map(|cycle| cycle.parent).collect();
    let mut innermost: Vec<&Loop> =
        cfg.loops.iter().filter(|(id, _)| !outer.contains(id)).map(|(_, cycle)| cycle).collect();
    innermost.sort_by_key(|cycle| std::cmp::Reverse(cycle.depth));
    let mut growth = 0;
    for cycle in innermost {
        if let Some(size) = worth(body, cx, cycle).filter(|size| growth + size <= MAX_GROWTH) {
            growth += size;
            peel(body, cycle);
        }
    }
}

/// The loop's size, if it calls nothing and repeats some check or load of a value from outside it.
fn worth(body: &Body, cx: &Cx, cycle: &Loop) -> Option<usize> {
    let inside = copies::defined_in(body, &cycle.blocks);
    let is_invariant = |value: Value| !inside.contains(&root(body, value)) || is_rematerialised(body[value].op);
    let (mut size, mut gains) = (0, false);
    for &block in &cycle.blocks {
        for &inst in body[block].insts.iter().filter(|&&inst| !is_rematerialised(body[inst].op)) {
            let effects = cx.program.effects(body, inst);
            if effects.collects && body[inst].op != Op::Poll && !body[block].cold {
                return None;
            }
            gains |=
                (effects.exits || !effects.reads.is_empty()) && body[inst].args.iter().all(|&arg| is_invariant(arg));
            size += 1;
        }
    }
    (gains && size <= MAX_LOOP && !body[cycle.header].cold).then_some(size)
}

pub fn peel(body: &mut Body, cycle: &Loop) {
    copies::close(body, &[&cycle.blocks]);
    let (inside, first_copy) = (cycle.blocks.iter().copied().collect::<FxHashSet<Block>>(), body.blocks.len());
    let first_trip = copies::duplicate(body, &cycle.blocks);
    for (_, data) in body.blocks.iter_mut().take(first_copy).filter(|(block, _)| !inside.contains(block)) {
        data.term.edges.iter_mut().filter(|edge| edge.to == cycle.header).for_each(|edge| edge.to = first_trip);
    }
}
