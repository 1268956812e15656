//! Runs the passes over one low function, and works out which of its blocks are cold.

use super::{fold, tails, thread};
use crate::graph::{compact, incoming_edges, remove_dead, simplify_cfg};
use aotc_ir::low::Body;
use aotc_ir::{Block, Exit};
use cranelift_entity::SecondaryMap;

/// Each round can expose more to the next. The bound keeps the cost linear.
const MAX_ROUNDS: usize = 6;

pub fn run(body: &mut Body, optimise: bool) {
    spread_cold(body);
    simplify_cfg(body);
    for _ in 0..MAX_ROUNDS {
        let folded = fold::run(body);
        remove_dead(body, |node| node.op.has_side_effects());
        simplify_cfg(body);
        if !(folded || (optimise && (thread::run(body) || tails::run(body)))) {
            break;
        }
    }
    compact(body);
    spread_cold(body);
}

/// A block is cold if it traps, or if only cold blocks lead to it. A loop may run long however it was
/// reached, so its header is cold only if it was marked.
fn spread_cold(body: &mut Body) {
    let order = body.reverse_postorder();
    let incoming = incoming_edges(body, &order);
    let mut done = SecondaryMap::<Block, bool>::with_capacity(body.blocks.len());
    body[Block::ENTRY].cold = false;
    for &block in &order[1..] {
        let only_from_cold = incoming[block].iter().all(|&(from, _)| done[from] && body[from].cold);
        let data = &mut body[block];
        data.cold |= only_from_cold || data.term.exit == Exit::Unreachable;
        done[block] = true;
    }
}
