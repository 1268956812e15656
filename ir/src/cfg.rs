//! Block order, predecessors, dominators and natural loops.
//!
//! Dominators follow Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm".
//! A cycle with several entries is no natural loop, and is not listed as one.

use crate::{Block, Body, Level};
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use smallvec::SmallVec;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LoopId(u32);
entity_impl!(LoopId, "loop");

#[derive(Clone, Debug)]
pub struct Loop {
    pub header: Block,
    pub parent: Option<LoopId>,
    /// One for an outermost loop.
    pub depth: u32,
    /// In reverse postorder, nested loops included.
    pub blocks: Vec<Block>,
}

const UNREACHED: u32 = u32::MAX;

pub struct Cfg {
    /// The reachable blocks in reverse postorder. A first edge's target tends to come first.
    pub order: Vec<Block>,
    /// Reachable predecessors, once for each edge.
    pub preds: SecondaryMap<Block, SmallVec<[Block; 4]>>,
    /// Children in the dominator tree, in reverse postorder.
    pub children: SecondaryMap<Block, SmallVec<[Block; 4]>>,
    /// Inner loops come before the loops around them.
    pub loops: PrimaryMap<LoopId, Loop>,
    rank: SecondaryMap<Block, u32>,
    idom: SecondaryMap<Block, PackedOption<Block>>,
    /// The range of preorder numbers in each block's dominator subtree.
    subtree: SecondaryMap<Block, (u32, u32)>,
    innermost: SecondaryMap<Block, PackedOption<LoopId>>,
}

impl Cfg {
    pub fn new<O: Level>(body: &Body<O>) -> Cfg {
        let mut cfg = Cfg {
            order: body.reverse_postorder(),
            preds: SecondaryMap::new(),
            children: SecondaryMap::new(),
            loops: PrimaryMap::new(),
            rank: SecondaryMap::with_default(UNREACHED),
            idom: SecondaryMap::new(),
            subtree: SecondaryMap::new(),
            innermost: SecondaryMap::new(),
        };
        for (rank, &block) in cfg.order.iter().enumerate() {
            cfg.rank[block] = rank as u32;
            for next in body[block].term.successors() {
                cfg.preds[next].push(block);
            }
        }
        cfg.find_dominators();
        cfg.number_dominator_tree();
        cfg.find_loops();
        cfg
    }

    pub fn is_reachable(&self, block: Block) -> bool {
        self.rank[block] != UNREACHED
    }

    /// The block's index in [`Cfg::order`].
    pub fn rank(&self, block: Block) -> u32 {
        self.rank[block]
    }

    pub fn idom(&self, block: Block) -> Option<Block> {
        self.idom[block].expand()
    }

    /// A block dominates itself.
    pub fn dominates(&self, above: Block, below: Block) -> bool {
        let (first, end) = self.subtree[above];
        (first..end).contains(&self.subtree[below].0)
    }

    /// It walks up from `a` alone, so a fold over many blocks costs one walk.
    pub fn common_dominator(&self, mut a: Block, b: Block) -> Block {
        while !self.dominates(a, b) {
            a = self.idom[a].unwrap();
        }
        a
    }

    pub fn innermost_loop(&self, block: Block) -> Option<LoopId> {
        self.innermost[block].expand()
    }

    pub fn loop_headed_by(&self, block: Block) -> Option<LoopId> {
        self.innermost_loop(block).filter(|&id| self.loops[id].header == block)
    }

    pub fn loop_depth(&self, block: Block) -> u32 {
        self.innermost_loop(block).map_or(0, |id| self.loops[id].depth)
    }

    pub fn loop_contains(&self, outer: LoopId, block: Block) -> bool {
        std::iter::successors(self.innermost_loop(block), |&id| self.loops[id].parent).any(|id| id == outer)
    }

    fn find_dominators(&mut self) {
        let mut is_passed = SecondaryMap::new();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for index in 1..self.order.len() {
                let block = self.order[index];
                let idom = self.dominator_of_preds(block, &mut is_passed);
                changed |= idom != self.idom(block);
                self.idom[block] = idom.into();
            }
        }
    }

    /// All that a walk passes lies below the answer so far, so a later walk stops there, and many edges cost one walk.
    fn dominator_of_preds(&self, block: Block, is_passed: &mut SecondaryMap<Block, bool>) -> Option<Block> {
        let mut seen = self.preds[block].iter().copied().filter(|&p| p == Block::ENTRY || self.idom[p].is_some());
        let mut top = seen.next()?;
        let mut passed = SmallVec::<[Block; 16]>::new();
        for mut other in seen {
            while other != top && !is_passed[other] {
                let lower = if self.rank[other] > self.rank[top] { &mut other } else { &mut top };
                is_passed[*lower] = true;
                passed.push(*lower);
                *lower = self.idom[*lower].unwrap();
            }
        }
        passed.into_iter().for_each(|block| is_passed[block] = false);
        Some(top)
    }

    fn number_dominator_tree(&mut self) {
        let mut size = SecondaryMap::<Block, u32>::with_default(1);
        for &block in self.order[1..].iter().rev() {
            size[self.idom[block].unwrap()] += size[block];
        }
        let mut next_free = SecondaryMap::<Block, u32>::new();
        for &block in &self.order {
            // Numbers start at one, so that nothing dominates an unreachable block.
            let mut first = 1;
            if let Some(parent) = self.idom[block].expand() {
                self.children[parent].push(block);
                first = next_free[parent];
                next_free[parent] += size[block];
            }
            self.subtree[block] = (first, first + size[block]);
            next_free[block] = first + 1;
        }
    }

    fn find_loops(&mut self) {
        for index in (0..self.order.len()).rev() {
            let header = self.order[index];
            let mut pending: Vec<Block> =
                self.preds[header].iter().copied().filter(|&p| self.dominates(header, p)).collect();
            if pending.is_empty() {
                continue;
            }
            let id = self.loops.push(Loop { header, parent: None, depth: 0, blocks: Vec::new() });
            self.innermost[header] = id.into();
            while let Some(block) = pending.pop() {
                let Some(inner) = self.innermost_loop(block) else {
                    self.innermost[block] = id.into();
                    pending.extend(&self.preds[block]);
                    continue;
                };
                let outermost = std::iter::successors(Some(inner), |&l| self.loops[l].parent).last().unwrap();
                if outermost != id {
                    self.loops[outermost].parent = Some(id);
                    pending.extend(&self.preds[self.loops[outermost].header]);
                }
            }
        }
        for id in self.loops.keys().rev() {
            self.loops[id].depth = self.loops[id].parent.map_or(1, |parent| self.loops[parent].depth + 1);
        }
        for &block in &self.order {
            let mut around = self.innermost[block].expand();
            while let Some(id) = around {
                self.loops[id].blocks.push(block);
                around = self.loops[id].parent;
            }
        }
    }
}

impl<O: Level> Body<O> {
    pub fn reverse_postorder(&self) -> Vec<Block> {
        let mut seen = vec![false; self.blocks.len()];
        let mut order = Vec::with_capacity(self.blocks.len());
        let mut stack = vec![(Block::ENTRY, self[Block::ENTRY].term.edges.len())];
        while let Some((block, edges_left)) = stack.last_mut() {
            if *edges_left == 0 {
                order.push(*block);
                stack.pop();
                continue;
            }
            *edges_left -= 1;
            let next = self[*block].term.edges[*edges_left].to;
            if !std::mem::replace(&mut seen[next.as_u32() as usize], true) {
                stack.push((next, self[next].term.edges.len()));
            }
        }
        order.reverse();
        order
    }
}
