//! Finds the properties that a function takes for granted, which tell what a receiver is unlikely to be.
//!
//! `a.b.c` throws if `a` has no `b`, and `a.x * 2` is `NaN` if it has no `x`. So where the analysis has let objects
//! without such a property flow into `a`, it is likely wrong about those.

use aotc_ir::high::{ArithOp, Body, Key, Op};
use aotc_ir::{Block, Cfg, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

/// More say nothing new about one receiver.
const MAX_KEYS: usize = 16;

pub struct Required {
    cfg: Cfg,
    blocks: SecondaryMap<Value, Option<Block>>,
    /// For each receiver, where it is read under a key with no test of the result.
    reads: FxHashMap<Value, Vec<(Block, Key)>>,
}

impl Required {
    pub fn new(body: &Body) -> Required {
        let mut found = Required { cfg: Cfg::new(body), blocks: SecondaryMap::new(), reads: FxHashMap::default() };
        for &block in &found.cfg.order {
            for &inst in &body[block].insts {
                found.blocks[inst] = Some(block);
                let node = &body[inst];
                let operands = match node.op {
                    Op::GetNamed(_) | Op::SetNamed(..) | Op::GetKeyed | Op::SetKeyed(_) | Op::Call(_) => {
                        &node.args[..1]
                    }
                    Op::Arith(ArithOp::Subtract | ArithOp::Multiply | ArithOp::Divide) => &node.args[..],
                    _ => &[],
                };
                for &operand in operands.iter().filter(|&&operand| found.blocks[operand] == Some(block)) {
                    let Op::GetNamed(key) = body[operand].op else { continue };
                    let reads = found.reads.entry(body[operand].args[0]).or_default();
                    if reads.len() < MAX_KEYS && !reads.contains(&(block, key)) {
                        reads.push((block, key));
                    }
                }
            }
        }
        found
    }

    /// The keys that the receiver must have wherever the instruction runs.
    pub fn keys(&self, inst: Value, receiver: Value) -> impl Iterator<Item = Key> + '_ {
        let is_above = move |block| self.blocks[inst].is_some_and(|here| self.cfg.dominates(block, here));
        self.reads.get(&receiver).into_iter().flatten().filter(move |read| is_above(read.0)).map(|read| read.1)
    }
}
