//! Keeps an allocation from merging with the value that stands for "none", where a test tells them apart at once.
//!
//! ```text
//! b1: jump b3(new_array)                  b1: jump b5(new_array)
//! b2: jump b3(hole)                 =>    b2: jump b3(hole)
//! b3(v0): branch is_type[hole] v0, …      b3(v0), b5(v1): each a copy of the test, which then folds
//! ```

use super::step::Form;
use crate::graph;
use crate::passes::copies;
use crate::passes::flow::{is_alias, root};
use crate::resume::is_rematerialised;
use aotc_ir::high::{Body, Op};
use aotc_ir::{Block, Cfg, Exit, Value};

/// How many joins may lie before the test, as they do where inlined functions return.
const MAX_JOINS: usize = 6;
const MAX_INSTRUCTIONS: usize = 6;

fn is_light(body: &Body, block: Block) -> bool {
    let ops = body[block].insts.iter().map(|&inst| body[inst].op).filter(|&op| !is_rematerialised(op));
    let is_test = |op| is_alias(op) || matches!(op, Op::IsType(_) | Op::Truthy | Op::Not | Op::Likely);
    ops.clone().count() <= MAX_INSTRUCTIONS && ops.into_iter().all(is_test)
}

/// Whether the parameter soon meets a branch on its type.
fn is_tested(body: &Body, cfg: &Cfg, mut block: Block, mut param: Value) -> bool {
    for _ in 0..MAX_JOINS {
        if cfg.loop_headed_by(block).is_some() || !is_light(body, block) {
            return false;
        }
        let term = &body[block].term;
        if let (Exit::Branch, Some(test)) = (term.exit, term.operand) {
            return matches!(body[test].op, Op::IsType(_) | Op::Truthy) && root(body, body[test].args[0]) == param;
        }
        let (Exit::Jump, Some(edge)) = (term.exit, term.edges.first()) else { return false };
        let Some(index) = edge.args.iter().position(|&arg| root(body, arg) == param) else { return false };
        (block, param) = (edge.to, body[edge.to].params[index]);
    }
    false
}

/// Returns whether it changed anything.
pub fn run(body: &mut Body) -> bool {
    for round in 0..MAX_JOINS {
        let cfg = Cfg::new(body);
        let mut edges = Vec::new();
        for &from in &cfg.order {
            for (index, edge) in body[from].term.edges.iter().enumerate() {
                let brings_allocation = |(&arg, &param): (&Value, &Value)| {
                    Form::of(body, &body[root(body, arg)]).is_some() && is_tested(body, &cfg, edge.to, param)
                };
                if edge.args.iter().zip(&body[edge.to].params).any(brings_allocation) {
                    edges.push((from, index, edge.to));
                }
            }
        }
        let mut joins: Vec<Block> = edges.iter().map(|edge| edge.2).collect();
        joins.sort_unstable();
        joins.dedup();
        if joins.is_empty() {
            return round > 0;
        }
        copies::close(body, &joins.chunks(1).collect::<Vec<_>>());
        for (from, index, to) in edges {
            body[from].term.edges[index].to = copies::duplicate(body, &[to]);
        }
        graph::simplify_cfg(body);
    }
    true
}
