//! Removes the checks for overflow, `-0` and bounds that what is known of integers rules out.
//!
//! ```text
//! branch (i < length - 1), b1, …          branch (i < length - 1), b1, …
//! b1: v1 = checked[add] i, 1, s     =>    b1: v1 = arith[add] i, 1
//!     v2 = check_bounds v1, length, s         v2 = assume[int[0,…]] v1
//! ```
//!
//! Invariant: each bound is a value's range, or a comparison with another value on a branch that dominates.

use super::alias::with_offset;
use super::infer::Relations;
use super::ranges;
use crate::context::Cx;
use aotc_ir::high::{ArithOp, Body, CompareOp, Func, MathOp, Op, Type};
use aotc_ir::{Block, Cfg, Value};

/// How many bounds are chained.
const MAX_DEPTH: u32 = 3;

/// What is known in one block.
struct Bounds<'a> {
    body: &'a Body,
    cfg: &'a Cfg,
    relations: &'a Relations,
    block: Block,
}

pub fn run(func: &mut Func, _: &Cx) {
    let body = &mut func.body;
    let cfg = Cfg::new(body);
    let relations = Relations::new(body, &cfg);
    for &block in &cfg.order {
        for index in 0..body[block].insts.len() {
            let inst = body[block].insts[index];
            if let Some((op, operands)) = (Bounds { body, cfg: &cfg, relations: &relations, block }).unchecked(inst) {
                body[inst].op = op;
                body[inst].args.truncate(operands);
            }
        }
    }
}

impl Bounds<'_> {
    fn ty(&self, value: Value) -> Type {
        self.relations.type_at(self.body, self.cfg, value, self.block)
    }

    /// The instruction without its check, and how many operands that leaves.
    fn unchecked(&self, inst: Value) -> Option<(Op, usize)> {
        let node = &self.body[inst];
        match (node.op, &node.args[..]) {
            (Op::CheckedArith(op), &[x, y, _]) => {
                ranges::on_numbers(op, self.ty(x), self.ty(y)).range().map(|_| (Op::Arith(op), 2))
            }
            (Op::CheckBounds, &[index, length, _]) => self.is_below(index, length).then_some((Op::Assume(node.ty), 1)),
            _ => None,
        }
    }

    /// Whether an index is known to lie from zero to below a length.
    fn is_below(&self, index: Value, length: Value) -> bool {
        let (Some((min, max)), Some((least, _))) = (self.ty(index).range(), self.ty(length).range()) else {
            return false;
        };
        let (limit, offset) = with_offset(self.body, length);
        min >= 0 && (max < least || self.is_at_most(index, limit, offset - 1, MAX_DEPTH))
    }

    /// Whether `value` is an integer, and no more than `limit + slack`.
    fn is_at_most(&self, value: Value, limit: Value, slack: i64, depth: u32) -> bool {
        let (base, offset) = with_offset(self.body, value);
        if self.body[value].ty.range().is_none() || base == limit || depth == 0 {
            return base == limit && offset <= slack;
        }
        let is_within = |other, slack| self.is_at_most(other, limit, slack, depth - 1);
        let is_bounded = |(subject, slack): (Value, i64)| {
            self.relations.at(self.cfg, subject, self.block).any(|relation| match (relation.op, relation.holds) {
                (CompareOp::Less, true) | (CompareOp::GreaterOrEqual, false) => is_within(relation.other, slack + 1),
                (CompareOp::LessOrEqual, true) | (CompareOp::Greater, false) => is_within(relation.other, slack),
                _ => false,
            })
        };
        if [(value, slack), (base, slack - offset)].into_iter().any(is_bounded) {
            return true;
        }
        let (node, slack) = (&self.body[base], slack - offset);
        match node.op {
            Op::Arith(ArithOp::Remainder) | Op::CheckedArith(ArithOp::Remainder) => {
                self.ty(node.args[1]).range().is_some_and(|(min, _)| min >= 0) && is_within(node.args[1], slack + 1)
            }
            Op::Math(MathOp::Min) => node.args.iter().any(|&arg| is_within(arg, slack)),
            Op::Param => self.starts_of_countdown(base).is_some_and(|all| all.into_iter().all(|v| is_within(v, slack))),
            _ => false,
        }
    }

    /// The values that a loop's parameter starts with, if it never grows.
    fn starts_of_countdown(&self, param: Value) -> Option<Vec<Value>> {
        let around = std::iter::successors(self.cfg.innermost_loop(self.block), |&id| self.cfg.loops[id].parent);
        let (header, index) = around
            .map(|id| self.cfg.loops[id].header)
            .find_map(|header| Some((header, self.body[header].params.iter().position(|&found| found == param)?)))?;
        let mut starts = Vec::new();
        for &from in &self.cfg.preds[header] {
            for edge in self.body[from].term.edges.iter().filter(|edge| edge.to == header) {
                match with_offset(self.body, edge.args[index]) {
                    _ if !self.cfg.dominates(header, from) => starts.push(edge.args[index]),
                    (base, step) if base == param && step <= 0 => {}
                    _ => return None,
                }
            }
        }
        Some(starts)
    }
}
