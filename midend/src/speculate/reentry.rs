//! Lets the generic body hand an outermost loop back to the fast one.
//!
//! A function that is called often recovers from a side exit at its next call. One that is called once,
//! such as a module's top level, would spend the rest of the program in its generic body. Its fast body
//! therefore has a way in at each outermost loop, with the values that are live there. Nothing is lost
//! by that, since such a function has no guards outside its loops.

use crate::context::Cx;
use crate::resume::is_rematerialised;
use aotc_ir::high::{Body, CompareOp, Constant, FuncId, Op, Type};
use aotc_ir::{Block, BlockData, Cfg, Edge, Liveness, Terminator, Value, ValueSet};
use rustc_hash::FxHashMap;

/// The headers of the loops that can be re-entered, in the order of their numbers from one.
pub fn headers(cx: &Cx, id: FuncId) -> Vec<Block> {
    let body = &cx.generic(id).body;
    // A coroutine's frame is entered by its own switch.
    let suspends = body.blocks.values().flat_map(|block| &block.insts).any(|&inst| body[inst].op == Op::Suspend);
    let cfg = Cfg::new(body);
    let outermost = cfg.loops.values().filter(|cycle| cycle.depth == 1 && !suspends && cx.is_enabled("reenter"));
    outermost.map(|cycle| cycle.header).collect()
}

/// Adds the ways in to a copy of the generic body, whose first instruction stays first.
pub fn add_entries(body: &mut Body, generic: &Body, headers: &[Block]) {
    let cfg = Cfg::new(generic);
    let liveness = Liveness::new(generic, &cfg, |value| !is_rematerialised(generic[value].op));
    // The values that a way in defines again pass through parameters wherever they are live. A constant
    // from before the loop is one of them too, as its definition no longer dominates.
    let (own_cfg, kept) = (Cfg::new(body), body[Block::ENTRY].insts[0]);
    let all = Liveness::new(body, &own_cfg, |value| value != kept && !matches!(body[value].op, Op::State(..)));
    let redefined: ValueSet = headers.iter().flat_map(|&header| all.live_in(header)).copied().collect();
    let passed = |block| all.live_in(block).iter().copied().filter(|value| redefined.contains(value));
    for &block in &own_cfg.order {
        let names: FxHashMap<Value, Value> =
            passed(block).map(|value| (value, body.add_param(block, Type::ANY))).collect();
        body[block].term.edges.iter_mut().for_each(|edge| edge.args.extend(passed(edge.to)));
        let rename = |used: &mut Value| *used = names.get(used).copied().unwrap_or(*used);
        let data = &mut body.blocks[block];
        data.insts.iter().for_each(|&inst| body.nodes[inst].args.iter_mut().for_each(rename));
        data.term.uses_mut().for_each(rename);
    }

    let entry = &mut body[Block::ENTRY];
    let start =
        BlockData { insts: entry.insts.split_off(1), term: std::mem::take(&mut entry.term), ..Default::default() };
    let start = body.blocks.push(start);
    let add = |body: &mut Body, block, op, args: &[Value]| body.append(block, op, args, Type::ANY, Default::default());
    let (number, mut test_block) = (add(body, Block::ENTRY, Op::Reentry, &[]), Block::ENTRY);
    for (index, &header) in headers.iter().enumerate() {
        let handed: ValueSet = liveness.live_in(header).iter().chain(&generic[header].params).copied().collect();
        let (way_in, next_test) = (body.add_block(), body.add_block());
        let mut args = Vec::new();
        for value in generic[header].params.iter().copied().chain(passed(header)) {
            args.push(match handed.iter().position(|&found| found == value) {
                Some(slot) => {
                    let loaded = add(body, way_in, Op::Reentered(slot as u32), &[]);
                    add(body, way_in, Op::Assume(generic[value].ty), &[loaded])
                }
                None => add(body, way_in, generic[value].op, &[]),
            });
        }
        // One block leads into the loop, so that what does not change in it is no parameter of its header.
        let before = body.add_block();
        let params: Vec<Value> = args.iter().map(|_| body.add_param(before, Type::ANY)).collect();
        body[before].term = Terminator::jump(Edge::new(header, &params));
        body[way_in].term = Terminator::jump(Edge::new(before, &args));
        for &from in cfg.preds[header].iter().filter(|&&from| !cfg.dominates(header, from)) {
            let edges = &mut body[if from == Block::ENTRY { start } else { from }].term.edges;
            edges.iter_mut().filter(|edge| edge.to == header).for_each(|edge| edge.to = before);
        }
        let wanted = add(body, test_block, Op::Const(Constant::number(index as f64 + 1.0)), &[]);
        let is_wanted = add(body, test_block, Op::Compare(CompareOp::StrictEqual), &[number, wanted]);
        body[std::mem::replace(&mut test_block, next_test)].term = Terminator::branch(is_wanted, way_in, next_test);
    }
    body[test_block].term = Terminator::jump(start);
}
