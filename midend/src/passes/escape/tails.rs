//! Keeps an allocation that escapes on one path from being built on the others, where it is used after they meet.
//!
//! ```text
//! if (rare) keep(p);                      if (rare) { keep(p); use(p.x); }
//! use(p.x);                         =>    else use(p.x);
//! ```

use crate::graph;
use crate::passes::copies;
use crate::resume::is_rematerialised;
use aotc_ir::high::Body;
use aotc_ir::{Block, Cfg, Liveness, Value};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// In instructions that give code.
const MAX_TAIL: usize = 80;

/// The code that needs an allocation after a join, and the edges on which that has been built.
pub struct Tail {
    blocks: Vec<Block>,
    edges: Vec<(Block, usize)>,
}

impl Tail {
    /// Nothing unless it is short, and lies within one trip of a loop.
    pub fn new(body: &Body, cfg: &Cfg, liveness: &Liveness, name: Value, edges: Vec<(Block, usize)>) -> Option<Tail> {
        let join = body[edges.first()?.0].term.edges[edges[0].1].to;
        let (mut pending, mut blocks, mut size) = (BTreeSet::from([(cfg.rank(join), join)]), Vec::new(), 0);
        while let Some((_, block)) = pending.pop_first() {
            size += 1 + body[block].insts.iter().filter(|&&inst| !is_rematerialised(body[inst].op)).count();
            if size > MAX_TAIL || cfg.loop_headed_by(block).is_some() {
                return None;
            }
            let needing = body[block].term.successors().filter(|&next| liveness.live_in(next).contains(&name));
            pending.extend(needing.map(|next| (cfg.rank(next), next)));
            blocks.push(block);
        }
        (cfg.loop_depth(join) > 0).then_some(Tail { blocks, edges })
    }
}

/// Gives those edges their own copy of each tail that overlaps no earlier one.
pub fn split(body: &mut Body, mut tails: Vec<Tail>) {
    let mut taken = FxHashSet::<Block>::default();
    tails.retain(|tail| {
        let is_free = !tail.blocks.iter().any(|block| taken.contains(block));
        taken.extend(tail.blocks.iter().filter(|_| is_free));
        is_free
    });
    copies::close(body, &tails.iter().map(|tail| &tail.blocks[..]).collect::<Vec<_>>());
    for Tail { blocks, edges } in tails {
        let copy = copies::duplicate(body, &blocks);
        edges.into_iter().for_each(|(from, index)| body[from].term.edges[index].to = copy);
    }
    graph::simplify_cfg(body);
}
