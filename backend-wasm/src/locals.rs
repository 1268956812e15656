//! Gives a local to each value that does not stay on the operand stack.
//!
//! All steps are numbered in one sequence, and a value's life is a set of ranges in it. Values share
//! a local if their lives are disjoint. A block parameter is first joined with its arguments where it
//! can be, hottest edge first, so that most edges need no copy. The graph need not be reducible.

use crate::stack::{Code, Step, is_constant};
use aotc_ir::low::{Body, Type};
use aotc_ir::{Block, Cfg, Liveness, Value};
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use smallvec::SmallVec;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The locals whose index takes one byte.
const SHORT_INDICES: usize = 128;
/// How many of the first and of the last locals a value tries, which keeps huge functions linear.
const PROBES: usize = 96;

pub struct Locals {
    /// Of every local, the function's parameters first.
    types: Vec<Type>,
    param_count: usize,
    assigned: SecondaryMap<Value, Option<u32>>,
}

/// Disjoint half-open ranges of positions, and how often the code names their owner.
#[derive(Clone, Default)]
struct Life {
    ranges: SmallVec<[(u32, u32); 2]>,
    mentions: u32,
}

/// The union of disjoint lives, as a map from the start of each range to its end.
#[derive(Clone, Default)]
struct Occupancy(BTreeMap<u32, u32>);

impl Occupancy {
    fn is_free(&self, life: &Life) -> bool {
        life.ranges.iter().all(|&(start, end)| self.0.range(..end).next_back().is_none_or(|(_, &last)| last <= start))
    }

    fn add(&mut self, life: &Life) {
        self.0.extend(life.ranges.iter().copied());
    }
}

impl Locals {
    pub fn allocate(body: &Body, cfg: &Cfg, code: &Code) -> Locals {
        let mut groups = Groups { lives: lives(body, cfg, code), leaders: SecondaryMap::new(), taken: BTreeMap::new() };
        groups.coalesce(body, cfg);
        let params = &body[Block::ENTRY].params;
        let mut leaders: Vec<Value> = params.iter().map(|&param| groups.leader(param)).collect();
        let mut others: Vec<Value> = (groups.lives.iter())
            .filter(|(value, life)| !life.ranges.is_empty() && !leaders.contains(value))
            .map(|(value, _)| value)
            .collect();
        others.sort_by_key(|&value| Reverse(groups.lives[value].mentions));
        leaders.extend(others);

        let mut slots: Vec<(Type, Occupancy, u32)> = Vec::new();
        let mut slots_by_type: [Vec<usize>; 5] = Default::default();
        let mut slot_of = SecondaryMap::<Value, Option<usize>>::new();
        for (rank, leader) in leaders.into_iter().enumerate() {
            let (life, ty) = (&groups.lives[leader], body[leader].ty);
            let (first, rest) = slots_by_type[ty as usize].split_at(PROBES.min(slots_by_type[ty as usize].len()));
            let mut tried = first.iter().chain(rest.iter().rev().take(PROBES)).copied();
            let free = tried.find(|&slot| rank >= params.len() && slots[slot].1.is_free(life));
            let slot = free.unwrap_or_else(|| {
                slots_by_type[ty as usize].push(slots.len());
                slots.push((ty, Occupancy::default(), 0));
                slots.len() - 1
            });
            slots[slot].1.add(life);
            slots[slot].2 += life.mentions;
            slot_of[leader] = Some(slot);
        }

        // The busiest locals get short indices, and locals of one type are declared together.
        let mut order: Vec<usize> = (0..slots.len()).collect();
        order[params.len()..].sort_by_key(|&slot| Reverse(slots[slot].2));
        let (short, long) = order.split_at_mut(SHORT_INDICES.clamp(params.len(), slots.len()));
        short[params.len()..].sort_by_key(|&slot| slots[slot].0 as u8);
        long.sort_by_key(|&slot| slots[slot].0 as u8);
        let mut index_of = vec![0; slots.len()];
        for (index, &slot) in order.iter().enumerate() {
            index_of[slot] = index as u32;
        }
        let mut assigned = SecondaryMap::with_capacity(body.nodes.len());
        for value in body.nodes.keys() {
            assigned[value] = slot_of[groups.leader(value)].map(|slot| index_of[slot]);
        }
        Locals { types: order.iter().map(|&slot| slots[slot].0).collect(), param_count: params.len(), assigned }
    }

    /// `None` for a value that is never stored, such as a constant.
    pub fn of(&self, value: Value) -> Option<u32> {
        self.assigned[value]
    }

    /// Gives `value` a local of its own, which starts as zero.
    pub fn add(&mut self, value: Value, ty: Type) {
        self.assigned[value] = Some(self.types.len() as u32);
        self.types.push(ty);
    }

    pub fn declared(&self) -> &[Type] {
        &self.types[self.param_count..]
    }

    /// With the parameters.
    pub fn count(&self) -> u32 {
        self.types.len() as u32
    }
}

fn lives(body: &Body, cfg: &Cfg, code: &Code) -> SecondaryMap<Value, Life> {
    let liveness = Liveness::new(body, cfg, |value| !is_constant(body, value));
    let mut lives = SecondaryMap::<Value, Life>::with_capacity(body.nodes.len());
    let begin = |life: &mut Life, position: u32| match life.ranges.last_mut() {
        Some((_, end)) if *end == position => *end += 1,
        _ => life.ranges.push((position, position + 1)),
    };
    let reach = |life: &mut Life, position: u32| {
        if let Some((_, end)) = life.ranges.last_mut() {
            *end = position + 1;
        }
    };
    let mut position = 0;
    for &block in &cfg.order {
        let data = &body[block];
        for &value in data.params.iter().chain(liveness.live_in(block)) {
            begin(&mut lives[value], position);
        }
        for &step in &code[block] {
            position += 1;
            let (Step::Get(value) | Step::Set(value) | Step::Tee(value)) = step else { continue };
            lives[value].mentions += 1;
            if step == Step::Get(value) {
                reach(&mut lives[value], position);
            } else {
                begin(&mut lives[value], position);
            }
        }
        position += 1;
        for edge in &data.term.edges {
            for &value in edge.args.iter().chain(liveness.live_in(edge.to)) {
                reach(&mut lives[value], position);
            }
        }
        position += 1;
    }
    lives
}

/// Sets of values that will share a local. A set's leader holds the life of all of it.
struct Groups {
    lives: SecondaryMap<Value, Life>,
    leaders: SecondaryMap<Value, PackedOption<Value>>,
    /// The lives of the leaders of several values, ready to be searched.
    taken: BTreeMap<Value, Occupancy>,
}

impl Groups {
    fn leader(&self, mut value: Value) -> Value {
        while let Some(next) = self.leaders[value].expand() {
            value = next;
        }
        value
    }

    fn coalesce(&mut self, body: &Body, cfg: &Cfg) {
        let mut copies = Vec::new();
        for &block in &cfg.order {
            for edge in &body[block].term.edges {
                let heat = (!body[block].cold, cfg.loop_depth(block).min(cfg.loop_depth(edge.to)));
                let pairs = body[edge.to].params.iter().zip(&edge.args).filter(|(_, arg)| !is_constant(body, **arg));
                copies.extend(pairs.map(|(&param, &arg)| (Reverse(heat), param, arg)));
            }
        }
        copies.sort_by_key(|&(heat, ..)| heat);
        for (_, param, arg) in copies {
            self.try_join(self.leader(param), self.leader(arg));
        }
    }

    /// The smaller life moves, so each range moves a logarithmic number of times.
    fn try_join(&mut self, a: Value, b: Value) {
        if a == b {
            return;
        }
        let (small, large) = if self.lives[a].ranges.len() < self.lives[b].ranges.len() { (a, b) } else { (b, a) };
        let taken =
            self.taken.entry(large).or_insert_with(|| Occupancy(self.lives[large].ranges.iter().copied().collect()));
        if taken.is_free(&self.lives[small]) {
            let life = std::mem::take(&mut self.lives[small]);
            taken.add(&life);
            self.lives[large].ranges.extend(life.ranges);
            self.lives[large].mentions += life.mentions;
            self.leaders[small] = large.into();
            self.taken.remove(&small);
        }
    }
}
