//! Copies blocks within a body, and keeps it in SSA form.

use crate::resume::is_rematerialised;
use aotc_ir::high::Body;
use aotc_ir::{Block, BlockData, Cfg, Liveness, Value, ValueSet};
use rustc_hash::FxHashMap;

pub fn defined_in(body: &Body, blocks: &[Block]) -> ValueSet {
    blocks.iter().flat_map(|&block| body[block].params.iter().chain(&body[block].insts)).copied().collect()
}

struct Localiser<'a, F> {
    body: &'a mut Body,
    is_foreign: F,
    made: FxHashMap<Value, Value>,
    insts: Vec<Value>,
}

impl<F: Fn(Value) -> bool> Localiser<'_, F> {
    /// Copies a description or a constant, and those that it uses, into the current block.
    fn local(&mut self, value: Value) -> Value {
        if !(self.is_foreign)(value) || !is_rematerialised(self.body[value].op) {
            return value;
        }
        if let Some(&copy) = self.made.get(&value) {
            return copy;
        }
        let mut node = self.body[value].clone();
        node.args.iter_mut().for_each(|arg| *arg = self.local(*arg));
        let copy = self.body.nodes.push(node);
        self.insts.push(copy);
        self.made.insert(value, copy);
        copy
    }
}

/// Makes what each region defines leave it only through block parameters, so that the region can be copied.
pub fn close(body: &mut Body, regions: &[&[Block]]) {
    let cfg = Cfg::new(body);
    let (mut of_block, mut of_value) = (FxHashMap::default(), FxHashMap::default());
    for (index, &blocks) in regions.iter().enumerate() {
        of_block.extend(blocks.iter().map(|&block| (block, index)));
        of_value.extend(defined_in(body, blocks).into_iter().map(|value| (value, index)));
    }
    let is_foreign = |value, block| of_value.get(&value).is_some_and(|home| of_block.get(&block) != Some(home));
    // A state cannot be a parameter, but it may sink: nothing lies between it and its guards that could end it.
    for &block in &cfg.order {
        let old = std::mem::take(&mut body[block].insts);
        let is_foreign = |value| is_foreign(value, block);
        let mut localiser = Localiser { body, is_foreign, made: FxHashMap::default(), insts: Vec::new() };
        for inst in old {
            for index in 0..localiser.body[inst].args.len() {
                localiser.body[inst].args[index] = localiser.local(localiser.body[inst].args[index]);
            }
            localiser.insts.push(inst);
        }
        body[block].insts = localiser.insts;
    }
    let liveness = Liveness::new(body, &cfg, |value| of_value.contains_key(&value));
    let passed = |block| liveness.live_in(block).iter().copied().filter(move |&value| is_foreign(value, block));
    for &block in &cfg.order {
        let names: FxHashMap<Value, Value> =
            passed(block).map(|value| (value, body.add_param(block, body[value].ty))).collect();
        let data = &mut body.blocks[block];
        data.term.edges.iter_mut().for_each(|edge| edge.args.extend(passed(edge.to)));
        let rename = |used: &mut Value| *used = names.get(used).copied().unwrap_or(*used);
        data.insts.iter().for_each(|&inst| body.nodes[inst].args.iter_mut().for_each(rename));
        data.term.uses_mut().for_each(rename);
    }
}

/// Copies a closed region, and gives the copy of its first block. Edges back to that block go to the original.
pub fn duplicate(body: &mut Body, blocks: &[Block]) -> Block {
    let values: FxHashMap<Value, Value> =
        defined_in(body, blocks).into_iter().map(|value| (value, body.nodes.push(body[value].clone()))).collect();
    let rename = |used: &mut Value| *used = values.get(used).copied().unwrap_or(*used);
    let copies: FxHashMap<Block, Block> =
        blocks.iter().map(|&block| (block, body.blocks.push(BlockData::default()))).collect();
    for &block in blocks {
        let mut copy = body[block].clone();
        copy.params.iter_mut().chain(&mut copy.insts).chain(copy.term.uses_mut()).for_each(rename);
        copy.insts.iter().for_each(|&inst| body.nodes[inst].args.iter_mut().for_each(rename));
        for edge in copy.term.edges.iter_mut().filter(|edge| edge.to != blocks[0]) {
            edge.to = copies.get(&edge.to).copied().unwrap_or(edge.to);
        }
        body[copies[&block]] = copy;
    }
    copies[&blocks[0]]
}
