//! Puts each comparison right before a branch of its own, where a machine fuses the two and makes no Boolean.
//!
//! ```text
//! b1: jump b3(i32.lt_s v0, v1)             b1: branch (i32.lt_s v0, v1), b4, b5
//! b3(v2): branch v2, b4, b5           =>
//!
//! b1: branch (i32.or v0, v1), b2, b3  =>   b1: branch v0, b2, b4
//!                                          b4: branch v1, b2, b3
//! ```
//!
//! Comparisons are pure, so they may be repeated or skipped. Cold blocks stay as they are.

use super::finish::Uses;
use crate::graph::incoming_edges;
use aotc_ir::low::{BinaryOp, Body, Op};
use aotc_ir::{Block, Exit, Terminator, Value};
use cranelift_entity::EntitySet;

/// How deep a tree of `and` and `or` may be.
const MAX_DEPTH: u32 = 8;

/// Gives the branch of a block that does nothing else to each predecessor that hands it a comparison.
pub fn skip_boolean_joins(body: &mut Body, uses: &Uses) -> bool {
    if !body.blocks.keys().any(|block| tested_param(body, uses, block).is_some()) {
        return false;
    }
    let order = body.reverse_postorder();
    let incoming = incoming_edges(body, &order);
    let (mut earlier, mut changed) = (EntitySet::new(), false);
    // Counts and edges go stale only for a join that has gained edges, and so no longer has just these.
    let mut is_stale = EntitySet::new();
    for &join in &order {
        // A loop's header stays, so that no loop gains a second entry.
        let is_header = incoming[join].iter().any(|&(from, _)| !earlier.contains(from));
        earlier.insert(join);
        let Some(index) = tested_param(body, uses, join).filter(|_| !is_header && !is_stale.contains(join)) else {
            continue;
        };
        for &(from, _) in &incoming[join] {
            let Terminator { exit: Exit::Jump, edges, .. } = &body[from].term else { continue };
            if body[from].cold || !body[edges[0].args[index]].op.is_test() {
                continue;
            }
            let (mut term, params) = (body[join].term.clone(), &body[join].params);
            for used in term.uses_mut() {
                *used = params.iter().position(|param| param == used).map_or(*used, |at| edges[0].args[at]);
            }
            term.successors().for_each(|next| _ = is_stale.insert(next));
            // The join no longer dominates the users of its constants.
            let constants = std::mem::take(&mut body[join].insts);
            body[Block::ENTRY].insts.extend(constants);
            (body[from].term, changed) = (term, true);
        }
    }
    changed
}

/// Which parameter the block branches on, if it computes nothing and no other block sees its parameters.
fn tested_param(body: &Body, uses: &Uses, block: Block) -> Option<usize> {
    let data = &body[block];
    let index = data.params.iter().position(|&param| Some(param) == data.term.operand)?;
    let is_local = |&param: &Value| data.term.uses().filter(|&used| used == param).count() == uses[param] as usize;
    let only_branches =
        data.term.exit == Exit::Branch && data.insts.iter().all(|&inst| matches!(body[inst].op, Op::Const(_)));
    (only_branches && data.params.iter().all(is_local)).then_some(index)
}

/// Turns a branch on an `and` or an `or` of comparisons into one branch for each.
pub fn split_logic(body: &mut Body, uses: &Uses) -> bool {
    let splits = |body: &Body, block: Block| {
        let term = &body[block].term;
        term.exit == Exit::Branch && term.operand.is_some_and(|test| is_logic(body, uses, test, MAX_DEPTH))
    };
    let mut pending: Vec<Block> =
        body.blocks.keys().filter(|&block| !body[block].cold && splits(body, block)).collect();
    let changed = !pending.is_empty();
    while let Some(block) = pending.pop() {
        let Terminator { operand: Some(test), edges, .. } = body[block].term.clone() else { continue };
        let node = body[test].clone();
        if node.op.is_test() {
            body[block].term.operand = Some(body.append(block, node.op, &node.args, node.ty, ()));
            continue;
        }
        let (second, yes, no) = (body.add_block(), edges[0].clone(), edges[1].clone());
        body[second].term = Terminator::branch(node.args[1], yes.clone(), no.clone());
        body[block].term = match node.op {
            Op::Binary(BinaryOp::I32Or) => Terminator::branch(node.args[0], yes, second),
            _ => Terminator::branch(node.args[0], second, no),
        };
        pending.extend([block, second]);
    }
    changed
}

/// Whether it is an `and` or an `or` of comparisons, which nothing else uses.
fn is_logic(body: &Body, uses: &Uses, value: Value, depth: u32) -> bool {
    let node = &body[value];
    matches!(node.op, Op::Binary(BinaryOp::I32And | BinaryOp::I32Or))
        && uses[value] == 1
        && depth > 0
        && node.args.iter().all(|&arg| body[arg].op.is_test() || is_logic(body, uses, arg, depth - 1))
}
