//! The order of blocks in memory.
//!
//! Blocks that turned out empty are skipped, cold ones go last, equal cold edges are kept once, and a loop
//! that tests at its top is turned so that each round takes one jump.

use super::frame::Frame;
use super::steps::Step;
use crate::machine::{Function, Inst};
use rustc_hash::FxHashMap;

pub struct Layout {
    pub order: Vec<usize>,
    /// The first block with any code that a jump to each block reaches.
    pub destination: Vec<usize>,
    /// Whether each block is the first in memory of a hot innermost loop.
    pub is_loop_top: Vec<bool>,
}

impl Layout {
    pub fn new(function: &Function, steps: &[Vec<Step>], frame: &Frame) -> Layout {
        let count = function.blocks.len();
        let only_moves = |block: usize| {
            matches!(function.terminator(block), Inst::Jump)
                && function.blocks[block].insts.len() == 1
                && !frame.opens_at_start(function, block)
                && !frame.opens_at_end(function, block)
        };
        let is_empty = |block: usize| only_moves(block) && steps[block].len() == 1;
        let mut destination: Vec<usize> = (0..count).collect();
        let mut cold_edges = FxHashMap::default();
        for block in (1..count).rev().filter(|&block| only_moves(block)) {
            let next = function.blocks[block].succs[0].index();
            if is_empty(block) {
                // Going back only to a block that stays means that an empty loop keeps one of its blocks.
                if next > block || !only_moves(next) {
                    destination[block] = destination[next];
                }
            } else if function.blocks[block].cold {
                let moves = &steps[block][..steps[block].len() - 1];
                destination[block] = *cold_edges.entry((destination[next], moves)).or_insert(block);
            }
        }
        let (mut order, cold): (Vec<usize>, Vec<usize>) =
            (0..count).filter(|&block| destination[block] == block).partition(|&block| !function.blocks[block].cold);
        let targets = |block: usize| function.blocks[block].succs.iter().map(|next| destination[next.index()]);

        let mut position = vec![usize::MAX; count];
        for (index, &block) in order.iter().enumerate() {
            position[block] = index;
        }
        let mut is_loop_top = vec![false; count];
        let mut last_loop_end = 0;
        for end in 0..order.len() {
            let latch = order[end];
            let Some(start) = targets(latch).map(|to| position[to]).filter(|&start| start <= end).max() else {
                continue;
            };
            let header = order[start];
            let leads_to = |index: usize| order.get(index).is_some_and(|&block| targets(header).any(|to| to == block));
            if matches!((function.terminator(header), function.terminator(latch)), (Inst::Branch { .. }, Inst::Jump))
                && leads_to(start + 1)
                && leads_to(end + 1)
            {
                order[start..=end].rotate_left(1);
                (start..=end).for_each(|index| position[order[index]] = index);
            }
            is_loop_top[order[start]] |= start > last_loop_end;
            last_loop_end = end;
        }
        order.extend(cold);
        Layout { order, destination, is_loop_top }
    }
}
