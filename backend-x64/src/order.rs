//! Orders the blocks of a function, finds the cold ones, and splits edges.
//!
//! The order is reverse postorder with each loop kept together, so a block follows its dominators.
//! An edge out of a branch gets a block of its own if it has arguments or leads to a join, which
//! leaves the register allocator a place for its moves.

use aotc_ir::low::Body;
use aotc_ir::{Block, Cfg, Exit};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

#[derive(Clone, Copy)]
pub struct Place {
    pub block: Block,
    /// If present, this place is not the block but its edge of this index.
    pub edge: Option<usize>,
    pub cold: bool,
}

pub struct Order {
    pub places: Vec<Place>,
    position: SecondaryMap<Block, usize>,
    /// For each edge of each block, the index of the place that it leads to first.
    targets: SecondaryMap<Block, SmallVec<[usize; 2]>>,
}

impl Order {
    pub fn new(body: &Body, cfg: &Cfg) -> Order {
        let cold = cold_blocks(body, cfg);
        let blocks = loops_together(cfg);
        let mut rank = SecondaryMap::<Block, usize>::new();
        for (index, &block) in blocks.iter().enumerate() {
            rank[block] = index;
        }

        // Each place is sorted by the block that it is next to, then by its side of that block.
        let mut keyed = Vec::new();
        let mut first_equal = SecondaryMap::<Block, SmallVec<[usize; 2]>>::new();
        for &block in &blocks {
            keyed.push(((rank[block], 0), Place { block, edge: None, cold: cold[block] }));
            let term = &body[block].term;
            let mut seen = FxHashMap::default();
            for (index, edge) in term.edges.iter().enumerate() {
                let first =
                    if term.exit == Exit::Switch { *seen.entry((edge.to, &edge.args)).or_insert(index) } else { index };
                first_equal[block].push(first);
                let is_plain = edge.args.is_empty() && cfg.preds[edge.to].len() == 1;
                if term.exit == Exit::Jump || is_plain || first != index {
                    continue;
                }
                let key = if rank[edge.to] <= rank[block] || cold[block] {
                    (rank[block], 1)
                } else {
                    // The nearest source comes first, so that it can fall through.
                    (rank[edge.to], -1 - rank[block] as isize)
                };
                keyed.push((key, Place { block, edge: Some(index), cold: cold[block] || cold[edge.to] }));
            }
        }
        keyed.sort_by_key(|&(key, _)| key);
        let places: Vec<Place> = keyed.into_iter().map(|(_, place)| place).collect();

        let mut position = SecondaryMap::new();
        for (index, place) in places.iter().enumerate().filter(|(_, place)| place.edge.is_none()) {
            position[place.block] = index;
        }
        let mut targets = SecondaryMap::<Block, SmallVec<[usize; 2]>>::new();
        for &block in &blocks {
            targets[block] = body[block].term.successors().map(|next| position[next]).collect();
        }
        for (index, place) in places.iter().enumerate() {
            if let Some(edge) = place.edge {
                targets[place.block][edge] = index;
            }
        }
        for &block in &blocks {
            for (edge, &first) in first_equal[block].iter().enumerate() {
                targets[block][edge] = targets[block][first];
            }
        }
        Order { places, position, targets }
    }

    pub fn position(&self, block: Block) -> usize {
        self.position[block]
    }

    pub fn targets(&self, block: Block) -> &[usize] {
        &self.targets[block]
    }
}

fn loops_together(cfg: &Cfg) -> Vec<Block> {
    let mut order = Vec::with_capacity(cfg.order.len());
    let mut placed = SecondaryMap::<Block, bool>::new();
    let mut open = vec![cfg.order.iter()];
    while let Some(blocks) = open.last_mut() {
        let Some(&block) = blocks.next() else {
            open.pop();
            continue;
        };
        if !std::mem::replace(&mut placed[block], true) {
            order.push(block);
            open.extend(cfg.loop_headed_by(block).map(|id| cfg.loops[id].blocks.iter()));
        }
    }
    order
}

/// A block that only cold blocks lead to is cold too, unless it heads a loop.
fn cold_blocks(body: &Body, cfg: &Cfg) -> SecondaryMap<Block, bool> {
    let mut cold = SecondaryMap::new();
    for &block in &cfg.order[1..] {
        let data = &body[block];
        cold[block] =
            data.cold || data.term.exit == Exit::Unreachable || cfg.preds[block].iter().all(|&pred| cold[pred]);
    }
    cold
}
