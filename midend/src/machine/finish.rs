//! The last rewrites of a function, into the forms that machines run best.
//!
//! They come after all folding, since each hides something that folding looks for.

use super::{branches, halves, tables};
use crate::graph::{remove_dead, simplify_cfg};
use aotc_ir::Value;
use aotc_ir::low::Body;
use cranelift_entity::SecondaryMap;

/// How many operands name each value.
pub type Uses = SecondaryMap<Value, u32>;

/// The function must be simplified, so that its unreachable blocks are empty.
pub fn run(body: &mut Body) {
    let uses = count_uses(body);
    let widened = halves::run(body, &uses);
    if branches::skip_boolean_joins(body, &uses) | branches::split_logic(body, &uses) | widened {
        clean(body);
    }
    if tables::run(body) {
        clean(body);
    }
}

fn clean(body: &mut Body) {
    remove_dead(body, |node| node.op.has_side_effects());
    simplify_cfg(body);
}

fn count_uses(body: &Body) -> Uses {
    let mut uses = Uses::with_capacity(body.nodes.len());
    for data in body.blocks.values() {
        let operands = data.insts.iter().flat_map(|&inst| body[inst].args.iter().copied());
        operands.chain(data.term.uses()).for_each(|used| uses[used] += 1);
    }
    uses
}
