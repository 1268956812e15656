//! Turns a chain of comparisons of one value with constants into a jump table.
//!
//! ```text
//! b1: branch (i32.eq v0, 40), b7, b2             b1: switch (i32.sub v0, 40), b7, b8, b3, b9, b3
//! b2: branch (i32.eq v0, 41), b8, b3        =>   b3: branch (i32.eq v0, 900), b6, b5
//! b3: branch (i32.eq v0, 900), b6, b4
//! b4: branch (i32.eq v0, 43), b9, b5
//! ```
//!
//! The table takes the most constants that lie close enough together, and the others stay a chain behind its
//! default. Only the first test of each constant counts, and the blocks after the head hold nothing but their test,
//! so the order of the tests cannot be seen.

use crate::graph::incoming_edges;
use aotc_ir::low::{BinaryOp, Body, Op, Type, UnaryOp};
use aotc_ir::{Block, Edge, Exit, Terminator, Value};
use cranelift_entity::EntitySet;

/// Fewer tests cost less than an indirect jump.
const MIN_CASES: usize = 5;
const MAX_ENTRIES_PER_CASE: u64 = 6;
/// Bounds the search for the best table.
const MAX_CASES: usize = 512;

/// A block that branches on whether `subject` is `constant`.
#[derive(Clone, Copy)]
struct Case {
    block: Block,
    subject: Value,
    constant: u64,
    /// The index of the edge that is taken if so.
    equal: usize,
}

/// Returns whether it made a table.
pub fn run(body: &mut Body) -> bool {
    let order = body.reverse_postorder();
    let incoming = incoming_edges(body, &order);
    let (mut seen, mut changed) = (EntitySet::new(), false);
    for head in order {
        let Some(first) = case_at(body, head).filter(|_| !body[head].cold && seen.insert(head)) else { continue };
        let next = |case: &Case| {
            let block = body[case.block].term.edges[1 - case.equal].to;
            let is_idle = |&inst: &Value| matches!(body[inst].op, Op::Const(_)) || body[inst].op.is_test();
            let is_link = incoming[block].len() == 1 && body[block].params.is_empty();
            case_at(body, block)
                .filter(|it| is_link && it.subject == case.subject && body[block].insts.iter().all(is_idle))
        };
        let chain: Vec<Case> = std::iter::successors(Some(first), next).take(MAX_CASES).collect();
        chain.iter().for_each(|case| _ = seen.insert(case.block));
        if let Some((lowest, highest)) = densest(&chain) {
            make_table(body, &chain, lowest, highest);
            changed = true;
        }
    }
    changed
}

fn case_at(body: &Body, block: Block) -> Option<Case> {
    use BinaryOp::*;
    let test = body[block].term.operand.filter(|_| body[block].term.exit == Exit::Branch)?;
    let node = &body[test];
    let (subject, constant, equal) = match (node.op, &node.args[..]) {
        (Op::Binary(op @ (I32Eq | I64Eq | I32Ne | I64Ne)), &[x, y]) if let Op::Const(bits) = body[y].op => {
            (x, bits, usize::from(matches!(op, I32Ne | I64Ne)))
        }
        (Op::Unary(UnaryOp::I32Eqz | UnaryOp::I64Eqz), &[x]) => (x, 0, 0),
        _ => (test, 0, 1),
    };
    Some(Case { block, subject, constant, equal })
}

/// The ends of the range with the most constants among those that deserve a table.
fn densest(chain: &[Case]) -> Option<(u64, u64)> {
    if chain.len() < MIN_CASES {
        return None;
    }
    let mut constants: Vec<u64> = chain.iter().map(|case| case.constant).collect();
    constants.sort_unstable();
    constants.dedup();
    let mut windows = (MIN_CASES..=constants.len()).rev().flat_map(|count| constants.windows(count));
    let found = windows.find(|all| all[all.len() - 1] - all[0] < MAX_ENTRIES_PER_CASE * all.len() as u64)?;
    Some((found[0], found[found.len() - 1]))
}

fn make_table(body: &mut Body, chain: &[Case], lowest: u64, highest: u64) {
    let Case { block: head, subject, .. } = chain[0];
    let rest = body.add_block();
    body[rest].term = std::mem::take(&mut body[head].term);
    let count = highest - lowest + 1;
    let mut edges = vec![Edge::from(rest); count as usize + 1];
    // Backwards, so that the first test of a constant wins.
    for case in chain.iter().rev() {
        let block = if case.block == head { rest } else { case.block };
        let is_taken = (lowest..=highest).contains(&case.constant);
        if is_taken {
            let old = std::mem::take(&mut body[block].term).edges;
            edges[(case.constant - lowest) as usize] = old[case.equal].clone();
            body[block].term = Terminator::jump(old[1 - case.equal].clone());
        }
    }
    // The table's edges, and the code that they lead to, may use what the chain defines.
    for case in &chain[1..] {
        let insts = std::mem::take(&mut body[case.block].insts);
        body[head].insts.extend(insts);
        let Some(test) = body[case.block].term.operand.filter(|&test| body[test].op.is_test()) else { continue };
        let node = body[test].clone();
        body[case.block].term.operand = Some(body.append(case.block, node.op, &node.args, node.ty, ()));
    }
    let ty = body[subject].ty;
    let with = |body: &mut Body, op: BinaryOp, x: Value, bits: u64| {
        let constant = body.append(head, Op::Const(bits), &[], ty, ());
        body.append(head, Op::Binary(op), &[x, constant], op.result(), ())
    };
    let index = if ty == Type::I64 {
        let wide = with(body, BinaryOp::I64Sub, subject, lowest);
        let fits = with(body, BinaryOp::I64LtU, wide, count);
        let narrow = body.append(head, Op::Unary(UnaryOp::I32WrapI64), &[wide], Type::I32, ());
        let default = body.append(head, Op::Const(count), &[], Type::I32, ());
        body.append(head, Op::Select, &[fits, narrow, default], Type::I32, ())
    } else if lowest == 0 {
        subject
    } else {
        with(body, BinaryOp::I32Sub, subject, lowest)
    };
    body[head].term = Terminator::switch(index, edges);
}
