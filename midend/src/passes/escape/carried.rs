//! Peels the loops that hand a temporary from one trip to the next.
//!
//! What enters such a loop may be any object. After one trip ahead of the loop, it is an allocation like the rest.

use super::step::Form;
use crate::passes::flow::root;
use crate::passes::peel;
use crate::resume::{describes_exit, is_rematerialised};
use aotc_ir::high::{Body, Op};
use aotc_ir::{Block, Cfg, Loop, Value, ValueSet};
use rustc_hash::FxHashSet;

/// Whether the instruction only looks into its first operand.
fn looks_into(op: Op) -> bool {
    let is_field = matches!(op, Op::LoadField(..) | Op::StoreField(..) | Op::TryGet(_) | Op::TrySet(_));
    let is_slot = matches!(op, Op::LoadSlot(_) | Op::StoreSlot(_) | Op::Environment | Op::PrototypeOf);
    let is_element = matches!(op, Op::TryGetKeyed | Op::DenseElement | Op::ArrayLength | Op::IsPlainArray);
    let is_test = matches!(op, Op::IsType(_) | Op::Truthy | Op::HasShape(_) | Op::HasElements | Op::CheckMethod(..));
    is_field || is_slot || is_element || is_test || crate::passes::flow::is_alias(op)
}

fn carries_temporary(body: &Body, cycle: &Loop) -> bool {
    let mut handed_on = ValueSet::new();
    for &inst in cycle.blocks.iter().filter(|&&block| !body[block].cold).flat_map(|&block| &body[block].insts) {
        let node = &body[inst];
        let kept = if describes_exit(node.op) { usize::MAX } else { looks_into(node.op).into() };
        handed_on.extend(node.args.iter().skip(kept).map(|&arg| root(body, arg)));
    }
    let inside = crate::passes::copies::defined_in(body, &cycle.blocks);
    let is_temporary =
        |value: Value| inside.contains(&value) && Form::of(body, &body[value]).is_some() && !handed_on.contains(&value);
    let edges = cycle.blocks.iter().flat_map(|&block| &body[block].term.edges).filter(|edge| edge.to == cycle.header);
    let mut passed = edges.flat_map(|edge| edge.args.iter().zip(&body[cycle.header].params));
    passed.any(|(&arg, param)| is_temporary(root(body, arg)) && !handed_on.contains(param))
}

/// Returns whether it peeled any.
pub fn peel(body: &mut Body) -> bool {
    let cfg = Cfg::new(body);
    let mut peeled = FxHashSet::<Block>::default();
    for cycle in cfg.loops.values() {
        let insts = cycle.blocks.iter().flat_map(|&block| &body[block].insts);
        let is_small = insts.filter(|&&inst| !is_rematerialised(body[inst].op)).count() <= peel::MAX_LOOP;
        // Inner loops come first, and peeling one changes the blocks of those around it.
        if is_small && !cycle.blocks.iter().any(|block| peeled.contains(block)) && carries_temporary(body, cycle) {
            peel::peel(body, cycle);
            peeled.insert(cycle.header);
        }
    }
    !peeled.is_empty()
}
