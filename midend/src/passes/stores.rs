//! Removes stores that are overwritten before anything could see them.
//!
//! ```text
//! store_field["x", 0] v0, v1        =>    (gone)
//! store_field["x", 0] v0, v2              store_field["x", 0] v0, v2
//! ```
//!
//! Invariant: between the two lies no instruction that may read the region, throw or take a side exit.

use super::flow::root;
use crate::context::Cx;
use aotc_ir::high::{Func, Op, Regions};
use aotc_ir::{Args, Value};

/// This keeps the pass linear.
const MAX_PENDING: usize = 32;

pub fn run(func: &mut Func, cx: &Cx) {
    let body = &mut func.body;
    for block in body.reverse_postorder() {
        let mut overwritten: Vec<(Op, Args, Regions)> = Vec::new();
        let mut kept: Vec<Value> = Vec::with_capacity(body[block].insts.len());
        for &inst in body[block].insts.iter().rev() {
            let (node, effects) = (&body[inst], cx.program.effects(body, inst));
            if let Op::StoreField(..) | Op::StoreSlot(_) | Op::StoreHidden(_) | Op::StoreTyped(_) = node.op {
                let place: Args = node.args[..node.args.len() - 1].iter().map(|&arg| root(body, arg)).collect();
                if overwritten.iter().any(|later| later.0 == node.op && later.1 == place) {
                    continue;
                }
                overwritten.extend((overwritten.len() < MAX_PENDING).then_some((node.op, place, effects.writes)));
            } else {
                let may_leave = effects.exits || effects.throws || effects.collects;
                overwritten.retain(|later| !may_leave && !later.2.overlaps(effects.reads));
            }
            kept.push(inst);
        }
        kept.reverse();
        body[block].insts = kept;
    }
}
