//! Gives the collector a chance in every loop that may allocate.
//!
//! Each loop of a generic body starts with a poll. A fast body keeps it as a place to resume, and
//! drops it once the loop is known not to allocate.

use crate::context::Cx;
use aotc_ir::high::{Func, Op, Type};
use aotc_ir::{Block, Cfg};

fn allocates(func: &Func, cx: &Cx, blocks: &[Block]) -> bool {
    blocks.iter().flat_map(|&block| &func.body[block].insts).any(|&inst| cx.program.effects(&func.body, inst).allocates)
}

pub fn insert(func: &mut Func, cx: &Cx) {
    for cycle in Cfg::new(&func.body).loops.values() {
        if allocates(func, cx, &cycle.blocks) {
            let poll = func.body.add_node(Op::Poll, &[], Type::NONE, func.origin);
            func.body[cycle.header].insts.insert(0, poll);
        }
    }
}

pub fn prune(func: &mut Func, cx: &Cx) {
    let cfg = Cfg::new(&func.body);
    let needed: Vec<bool> = cfg.loops.values().map(|cycle| allocates(func, cx, &cycle.blocks)).collect();
    for &block in &cfg.order {
        if !cfg.innermost_loop(block).is_some_and(|id| needed[id.as_u32() as usize]) {
            let nodes = &func.body.nodes;
            func.body.blocks[block].insts.retain(|&inst| nodes[inst].op != Op::Poll);
        }
    }
}
