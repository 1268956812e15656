//! Gives every loop a single entry, since Wasm cannot jump into one.
//!
//! A cycle with several entries gets a gate in front of its usual header. An edge from outside to any
//! other entry sets a selector and goes to the gate, where a table takes it on and the selector is
//! cleared. The selector is zero at all other times, so back edges set nothing and each trip round
//! the loop pays one test. No code is duplicated. Nested loops are treated from the outside in.
//!
//! Cost: one search for strongly connected components per level of nesting.

use crate::flow::Flow;
use crate::locals::Locals;
use crate::stack::Step;
use aotc_ir::low::{Body, Op, Type};
use aotc_ir::{Block, Cfg, Edge, Terminator, Value};
use cranelift_entity::SecondaryMap;

/// `cfg` describes the function as it was in SSA, which has the same cycles.
pub fn run(flow: &mut Flow, cfg: &Cfg, locals: &mut Locals) {
    if has_single_entries(&flow.body, cfg) {
        return;
    }
    let selector = flow.body.add_node(Op::Param, &[], Type::I32, ());
    locals.add(selector, Type::I32);
    let order = usual_order(&flow.body);
    let mut router = Router { flow, selector, preds: SecondaryMap::new(), marks: SecondaryMap::new(), last_mark: 0 };
    let mut rank = SecondaryMap::<Block, usize>::with_default(usize::MAX);
    for (index, &block) in order.iter().enumerate() {
        rank[block] = index;
        router.record_edges(block);
    }
    let mut regions = vec![order];
    while let Some(region) = regions.pop() {
        for mut cycle in router.cycles(&region) {
            cycle.sort_unstable_by_key(|&block| rank[block]);
            let header = router.give_one_entry(&cycle);
            cycle.retain(|&block| block != header);
            regions.push(cycle);
        }
    }
}

/// Blocks that `cfg` does not know lie on one edge, and are judged by where they lead.
fn has_single_entries(body: &Body, cfg: &Cfg) -> bool {
    let known = |block: Block| if cfg.is_reachable(block) { block } else { body[block].term.edges[0].to };
    cfg.order.iter().all(|&from| {
        body[from].term.successors().map(known).all(|to| cfg.rank(to) > cfg.rank(from) || cfg.dominates(to, from))
    })
}

/// Depth-first preorder, taking first edges first and cold blocks last. The block by which it enters
/// a cycle is taken to be the usual way in.
fn usual_order(body: &Body) -> Vec<Block> {
    let mut seen = SecondaryMap::<Block, bool>::new();
    let (mut order, mut hot, mut cold) = (Vec::new(), vec![Block::ENTRY], Vec::new());
    while let Some(block) = hot.pop().or_else(|| cold.pop()) {
        if !std::mem::replace(&mut seen[block], true) {
            order.push(block);
            for next in body[block].term.successors().rev() {
                if body[next].cold { &mut cold } else { &mut hot }.push(next);
            }
        }
    }
    order
}

struct Router<'a> {
    flow: &'a mut Flow,
    selector: Value,
    /// Each incoming edge, as its source and its index there.
    preds: SecondaryMap<Block, Vec<(Block, usize)>>,
    /// A block belongs to the set that was last marked on it.
    marks: SecondaryMap<Block, u32>,
    last_mark: u32,
}

impl Router<'_> {
    fn record_edges(&mut self, block: Block) {
        for (index, next) in self.flow.body[block].term.successors().enumerate() {
            self.preds[next].push((block, index));
        }
    }

    fn mark(&mut self, blocks: &[Block]) -> u32 {
        self.last_mark += 1;
        blocks.iter().for_each(|&block| self.marks[block] = self.last_mark);
        self.last_mark
    }

    /// The strongly connected components of several blocks within `region`, by Kosaraju's algorithm.
    fn cycles(&mut self, region: &[Block]) -> Vec<Vec<Block>> {
        let (unseen, seen) = (self.mark(region), self.mark(&[]));
        let mut postorder = Vec::with_capacity(region.len());
        let mut stack: Vec<(Block, bool)> = region.iter().map(|&block| (block, false)).collect();
        while let Some((block, finished)) = stack.pop() {
            if finished {
                postorder.push(block);
            } else if self.marks[block] == unseen {
                self.marks[block] = seen;
                stack.push((block, true));
                stack.extend(self.flow.body[block].term.successors().map(|next| (next, false)));
            }
        }
        let mut cycles = Vec::new();
        for root in postorder.into_iter().rev() {
            let (mut component, mut pending) = (Vec::new(), vec![root]);
            while let Some(block) = pending.pop() {
                if self.marks[block] == seen {
                    self.marks[block] = 0;
                    component.push(block);
                    pending.extend(self.preds[block].iter().map(|&(from, _)| from));
                }
            }
            cycles.extend((component.len() > 1).then_some(component));
        }
        cycles
    }

    /// Returns the usual header, which is the first entry in `cycle`. No cycle within passes through it.
    fn give_one_entry(&mut self, cycle: &[Block]) -> Block {
        let inside = self.mark(cycle);
        let is_entry = |&block: &Block| self.preds[block].iter().any(|&(from, _)| self.marks[from] != inside);
        let entries: Vec<Block> = cycle.iter().copied().filter(is_entry).collect();
        let (header, side_entries) = (entries[0], &entries[1..]);
        if side_entries.is_empty() {
            return header;
        }
        let gate = self.flow.add_block(vec![Step::Get(self.selector)], Terminator::default(), false);
        self.flow.body[gate].cold = self.flow.body[header].cold;
        for edge in std::mem::take(&mut self.preds[header]) {
            self.redirect(edge, gate);
        }
        let mut arrivals: Vec<Edge> = Vec::new();
        for (index, &entry) in side_entries.iter().enumerate() {
            let (within, without): (Vec<_>, Vec<_>) =
                std::mem::take(&mut self.preds[entry]).into_iter().partition(|&(from, _)| self.marks[from] == inside);
            self.preds[entry] = within;
            let mut departure = None;
            for edge in without {
                // An outer gate's arrival block can choose this gate's way at once, instead of clearing.
                if self.flow.code[edge.0].last() == Some(&Step::Set(self.selector)) {
                    self.flow.code[edge.0] = self.selecting(index + 1);
                    self.redirect(edge, gate);
                } else {
                    let departure = *departure.get_or_insert_with(|| self.add_selecting_block(index + 1, gate));
                    self.redirect(edge, departure);
                }
            }
            arrivals.push(self.add_selecting_block(0, entry).into());
        }
        let mut sideways = arrivals[0].to;
        if arrivals.len() > 1 {
            // The table's first edge is never taken, as the selector is not zero here.
            let table = Terminator::switch(self.selector, [sideways.into()].into_iter().chain(arrivals));
            sideways = self.flow.add_block(vec![Step::Get(self.selector)], table, true);
            self.record_edges(sideways);
        }
        self.flow.body[gate].term = Terminator::branch(self.selector, sideways, header);
        self.record_edges(gate);
        header
    }

    fn redirect(&mut self, (from, index): (Block, usize), to: Block) {
        self.flow.body[from].term.edges[index].to = to;
        self.preds[to].push((from, index));
    }

    fn selecting(&mut self, way: usize) -> Vec<Step> {
        vec![Step::Run(self.flow.body.add_node(Op::Const(way as u64), &[], Type::I32, ())), Step::Set(self.selector)]
    }

    fn add_selecting_block(&mut self, way: usize, to: Block) -> Block {
        let steps = self.selecting(way);
        let block = self.flow.add_block(steps, Terminator::jump(to), true);
        self.record_edges(block);
        block
    }
}
