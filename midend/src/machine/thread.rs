//! Sends an edge past a block whose branch it already decides.
//!
//! ```text
//! b1: jump b3(0)                    b1: jump b5
//! b2: jump b3(v1)             =>    b2: jump b3(v1)
//! b3(v2): branch v2, b4, b5         b3(v2): branch v2, b4, b5
//! ```
//!
//! Inlining leaves this shape wherever a callee returns a flag or a reserved value. The block must be
//! short and pure. Its values may be used further down only under a successor that has no other way
//! in, which then receives them as parameters. Loop headers stay, so no loop gains a second entry.

use super::bits::Bits;
use crate::graph::incoming_edges;
use aotc_ir::low::{Body, Op};
use aotc_ir::{Block, Cfg, Edge, Exit, Value};
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

const MAX_INSTRUCTIONS: usize = 8;

/// Returns whether an edge moved.
pub fn run(body: &mut Body) -> bool {
    if !body.blocks.keys().any(|block| only_decides(body, block)) {
        return false;
    }
    let cfg = Cfg::new(body);
    let incoming = incoming_edges(body, &cfg.order);
    let is_join = |block: Block| {
        incoming[block].len() > 1 && incoming[block].iter().all(|&(from, _)| cfg.rank(from) < cfg.rank(block))
    };
    let candidates: Vec<Block> = cfg.order.iter().copied().filter(|&b| only_decides(body, b) && is_join(b)).collect();
    let uses = outside_uses(body, &cfg, &candidates);
    let mut changed = false;
    // In reverse postorder, what one block's threading does to `cfg` and `uses` concerns no later block.
    for block in candidates {
        let decided = incoming[block].iter().filter_map(|&(from, edge)| {
            Some((from, edge as usize, decide(body, &body[from].term.edges[edge as usize])?))
        });
        let decided: Vec<_> = decided.collect();
        if decided.is_empty() {
            continue;
        }
        let gate = |user: Block| {
            body[block].term.successors().position(|next| cfg.preds[next].len() == 1 && cfg.dominates(next, user))
        };
        let gated: Option<Vec<_>> = uses[block].iter().map(|&(value, user)| Some((gate(user)?, value, user))).collect();
        let Some(mut gated) = gated else { continue };
        for (from, edge, taken) in decided {
            let users = gated.extract_if(.., |(gate, ..)| *gate == taken).map(|(_, value, user)| (value, user));
            pass_as_params(body, block, taken, users.collect());
            bypass(body, from, edge, taken);
            changed = true;
        }
    }
    changed
}

fn only_decides(body: &Body, block: Block) -> bool {
    let data = &body[block];
    let is_pure = |&inst: &Value| !body[inst].op.has_side_effects() && !body[inst].op.reads_memory();
    matches!(data.term.exit, Exit::Branch | Exit::Switch)
        && !data.params.is_empty()
        && data.insts.len() <= MAX_INSTRUCTIONS
        && data.insts.iter().all(is_pure)
}

/// For each candidate, its values that other blocks use, with those blocks.
fn outside_uses(body: &Body, cfg: &Cfg, candidates: &[Block]) -> SecondaryMap<Block, Vec<(Value, Block)>> {
    let mut home = SecondaryMap::<Value, PackedOption<Block>>::new();
    for &block in candidates {
        for &value in body[block].params.iter().chain(&body[block].insts) {
            home[value] = block.into();
        }
    }
    let mut uses = SecondaryMap::<Block, Vec<_>>::new();
    for &user in &cfg.order {
        let data = &body[user];
        for value in data.insts.iter().flat_map(|&inst| body[inst].args.iter().copied()).chain(data.term.uses()) {
            if let Some(block) = home[value].expand().filter(|&block| block != user) {
                uses[block].push((value, user));
            }
        }
    }
    uses
}

/// What a value's own expression says about its bits, to a given depth.
fn shallow_bits(body: &Body, value: Value, depth: u32) -> Bits {
    let node = &body[value];
    match depth {
        0 => Bits::unknown(node.ty),
        _ => Bits::of(node.op, node.ty, |index| shallow_bits(body, node.args[index], depth - 1)),
    }
}

/// Which edge the target of `edge` takes when entered that way.
fn decide(body: &Body, edge: &Edge) -> Option<usize> {
    let data = &body[edge.to];
    let mut known: Vec<(Value, Bits)> = Vec::new();
    let bits = |known: &[(Value, Bits)], value: Value| match known.iter().find(|(other, _)| *other == value) {
        Some(&(_, bits)) => bits,
        None => shallow_bits(body, data.params.iter().position(|&p| p == value).map_or(value, |at| edge.args[at]), 3),
    };
    for &inst in &data.insts {
        let node = &body[inst];
        known.push((inst, Bits::of(node.op, node.ty, |index| bits(&known, node.args[index]))));
    }
    let operand = bits(&known, data.term.operand?);
    match data.term.exit {
        Exit::Branch => operand.truth().map(|truth| usize::from(!truth)),
        _ => operand.constant().map(|index| (index as usize).min(data.term.edges.len() - 1)),
    }
}

/// Makes the users read each value from a new parameter of the target of edge number `taken`.
fn pass_as_params(body: &mut Body, block: Block, taken: usize, mut uses: Vec<(Value, Block)>) {
    uses.sort_unstable();
    uses.dedup();
    for group in uses.chunk_by(|a, b| a.0 == b.0) {
        let value = group[0].0;
        let param = body.add_param(body[block].term.edges[taken].to, body[value].ty);
        body[block].term.edges[taken].args.push(value);
        for &(_, user) in group {
            let data = &mut body.blocks[user];
            for &inst in &data.insts {
                body.nodes[inst].args.iter_mut().filter(|arg| **arg == value).for_each(|arg| *arg = param);
            }
            data.term.uses_mut().filter(|arg| **arg == value).for_each(|arg| *arg = param);
        }
    }
}

/// Leads an edge through a copy of its target that ends in a jump. Most of the copy is dead.
fn bypass(body: &mut Body, from: Block, edge: usize, taken: usize) {
    let copy = body.add_block();
    let Edge { to, args } = std::mem::replace(&mut body[from].term.edges[edge], copy.into());
    let mut copies: Vec<(Value, Value)> = body[to].params.iter().copied().zip(args).collect();
    let copied = |copies: &[(Value, Value)], values: &[Value]| -> aotc_ir::Args {
        values.iter().map(|&value| copies.iter().find(|(old, _)| *old == value).map_or(value, |pair| pair.1)).collect()
    };
    for inst in body[to].insts.clone() {
        let (op, args): (Op, _) = (body[inst].op, copied(&copies, &body[inst].args));
        copies.push((inst, body.append(copy, op, &args, body[inst].ty, ())));
    }
    let onward = &body[to].term.edges[taken];
    body[copy].term = aotc_ir::Terminator::jump(Edge { to: onward.to, args: copied(&copies, &onward.args) });
    body[copy].cold = body[from].cold || body[to].cold;
}
