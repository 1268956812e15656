//! Runs the first iteration of small inner loops ahead of them.
//!
//! Whatever a loop checks or loads on every trip is then dominated by the same check or load, and
//! `forward` and `shapes` remove it unless the loop can change it. That hoists it without moving
//! anything, so nothing runs that would not have run, even if the loop has no trips.

use super::flow::root;
use crate::context::Cx;
use crate::resume::is_rematerialised;
use aotc_ir::high::{Body, Func, Op};
use aotc_ir::{Block, BlockData, Cfg, Liveness, Loop, Value, ValueSet};
use rustc_hash::{FxHashMap, FxHashSet};

/// In instructions that give code.
const MAX_LOOP: usize = 400;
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

fn defined_in(body: &Body, cycle: &Loop) -> ValueSet {
    cycle.blocks.iter().flat_map(|&block| body[block].params.iter().chain(&body[block].insts)).copied().collect()
}

/// The loop's size, if it calls nothing and repeats some check or load of a value from outside it.
fn worth(body: &Body, cx: &Cx, cycle: &Loop) -> Option<usize> {
    let inside = defined_in(body, cycle);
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

/// Copies a description or a constant, and those that it uses, to the end of `into`.
fn copy_here(body: &mut Body, value: Value, inside: &ValueSet, into: &mut Vec<Value>) -> Value {
    if !inside.contains(&value) || !is_rematerialised(body[value].op) {
        return value;
    }
    let mut node = body[value].clone();
    node.args.iter_mut().for_each(|arg| *arg = copy_here(body, *arg, inside, into));
    into.push(body.nodes.push(node));
    into[into.len() - 1]
}

/// Makes every use outside the loop of a value from inside it go through block parameters.
fn close(body: &mut Body, blocks: &FxHashSet<Block>, inside: &ValueSet) {
    let cfg = Cfg::new(body);
    let outside = || cfg.order.iter().copied().filter(|block| !blocks.contains(block));
    // A state cannot be a parameter, but it may sink: nothing lies between it and its guards that could end it.
    for block in outside() {
        let mut insts = Vec::with_capacity(body[block].insts.len());
        for inst in std::mem::take(&mut body[block].insts) {
            for index in 0..body[inst].args.len() {
                if inside.contains(&body[inst].args[index]) {
                    body[inst].args[index] = copy_here(body, body[inst].args[index], inside, &mut insts);
                }
            }
            insts.push(inst);
        }
        body[block].insts = insts;
    }
    let liveness = Liveness::new(body, &cfg, |value| inside.contains(&value));
    for &block in &cfg.order {
        let passed = if blocks.contains(&block) { &[][..] } else { liveness.live_in(block) };
        let names: FxHashMap<Value, Value> =
            passed.iter().map(|&value| (value, body.add_param(block, body[value].ty))).collect();
        let data = &mut body.blocks[block];
        for edge in data.term.edges.iter_mut().filter(|edge| !blocks.contains(&edge.to)) {
            edge.args.extend(liveness.live_in(edge.to).iter().copied());
        }
        let rename = |used: &mut Value| *used = names.get(used).copied().unwrap_or(*used);
        data.insts.iter().for_each(|&inst| body.nodes[inst].args.iter_mut().for_each(rename));
        data.term.uses_mut().for_each(rename);
    }
}

fn peel(body: &mut Body, cycle: &Loop) {
    let (inside, blocks) = (defined_in(body, cycle), cycle.blocks.iter().copied().collect::<FxHashSet<Block>>());
    close(body, &blocks, &inside);
    let values: FxHashMap<Value, Value> =
        inside.iter().map(|&value| (value, body.nodes.push(body[value].clone()))).collect();
    let rename = |used: &mut Value| *used = values.get(used).copied().unwrap_or(*used);
    let first_copy = body.blocks.len();
    let copies: FxHashMap<Block, Block> =
        cycle.blocks.iter().map(|&block| (block, body.blocks.push(BlockData::default()))).collect();
    for &block in &cycle.blocks {
        let mut copy = body[block].clone();
        copy.params.iter_mut().chain(&mut copy.insts).chain(copy.term.uses_mut()).for_each(rename);
        copy.insts.iter().for_each(|&inst| body.nodes[inst].args.iter_mut().for_each(rename));
        // The copy's back edges enter the loop itself.
        for edge in copy.term.edges.iter_mut().filter(|edge| edge.to != cycle.header) {
            edge.to = copies.get(&edge.to).copied().unwrap_or(edge.to);
        }
        body[copies[&block]] = copy;
    }
    for (_, data) in body.blocks.iter_mut().take(first_copy).filter(|(block, _)| !blocks.contains(block)) {
        data.term
            .edges
            .iter_mut()
            .filter(|edge| edge.to == cycle.header)
            .for_each(|edge| edge.to = copies[&cycle.header]);
    }
}
