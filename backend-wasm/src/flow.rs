//! A function after SSA: stack code in the blocks, and copies between locals on the edges.
//!
//! Since values now live in locals, edges can be rerouted freely without any repair.

use crate::locals::Locals;
use crate::stack::{Code, Step, fetch};
use aotc_ir::low::Body;
use aotc_ir::{Block, Cfg, Exit, Terminator, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

pub struct Flow {
    /// Gives the nodes and the shape of the graph. Its edges have no arguments.
    pub body: Body,
    pub code: Code,
}

impl Flow {
    /// Moves the copies of each edge into its source if that has no other edge, or else into a new block.
    pub fn new(body: Body, cfg: &Cfg, code: Code, locals: &Locals) -> Flow {
        let mut flow = Flow { body, code };
        for &block in &cfg.order {
            let mut term = std::mem::take(&mut flow.body[block].term);
            let mut landings = FxHashMap::default();
            for edge in &mut term.edges {
                let args = std::mem::take(&mut edge.args);
                let steps = copies(&flow.body, locals, &flow.body[edge.to].params, &args);
                if term.exit == Exit::Jump {
                    flow.code[block].extend(steps);
                } else if !steps.is_empty() {
                    let cold = flow.body[block].cold || flow.body[edge.to].cold;
                    let landing = || flow.add_block(steps, Terminator::jump(edge.to), cold);
                    edge.to = *landings.entry((edge.to, args)).or_insert_with(landing);
                }
            }
            flow.body[block].term = term;
        }
        flow.skip_empty_blocks(cfg);
        flow
    }

    pub fn add_block(&mut self, steps: Vec<Step>, term: Terminator, cold: bool) -> Block {
        let block = self.body.add_block();
        (self.code[block], self.body[block].term, self.body[block].cold) = (steps, term, cold);
        block
    }

    /// Blocks that only defined constants, or whose copies were coalesced, have become bare jumps.
    fn skip_empty_blocks(&mut self, cfg: &Cfg) {
        let mut onward = SecondaryMap::<Block, Option<Block>>::new();
        for &block in cfg.order[1..].iter().rev() {
            let term = &self.body[block].term;
            if term.exit == Exit::Jump && self.code[block].is_empty() {
                onward[block] = onward[term.edges[0].to].or(Some(term.edges[0].to));
            }
        }
        for edge in self.body.blocks.values_mut().flat_map(|data| &mut data.term.edges) {
            edge.to = onward[edge.to].unwrap_or(edge.to);
        }
    }
}

/// All sources are pushed before any target is set, so the copies happen at once.
fn copies(body: &Body, locals: &Locals, params: &[Value], args: &[Value]) -> Vec<Step> {
    let needed = || params.iter().zip(args).filter(|&(&param, &arg)| locals.of(param) != locals.of(arg));
    needed().map(|(_, &arg)| fetch(body, arg)).chain(needed().rev().map(|(&param, _)| Step::Set(param))).collect()
}

/// A jump to a bare return becomes that return, which is shorter and needs no local.
pub fn duplicate_returns(body: &mut Body) {
    for block in body.blocks.keys() {
        let Terminator { exit: Exit::Jump, edges, .. } = &body[block].term else { continue };
        let target = &body[edges[0].to];
        if target.insts.is_empty() && target.term.exit == Exit::Return {
            let passed = |value| target.params.iter().position(|&p| p == value).map_or(value, |at| edges[0].args[at]);
            body[block].term = Terminator::ret(target.term.operand.map(passed));
        }
    }
}
