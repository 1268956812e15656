//! Decides which values need a slot in the shadow frame, and where.
//!
//! A value *crosses* an instruction if it is live after it and either may be a pointer while the
//! collector may run there, or control may re-enter the function there. Such a value is stored just
//! before the first crossing on each path, and loaded again when it is next used.

use crate::resume::{Point, is_rematerialised};
use aotc_ir::high::{Body, Op, Program, Type};
use aotc_ir::{Block, Cfg, Exit, Liveness, Value, ValueSet};
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Homes {
    pub slot: FxHashMap<Value, u32>,
    pub slot_count: u32,
    /// What crosses each instruction that anything may cross. The lists are sorted.
    pub crossing: FxHashMap<Value, Vec<Value>>,
    /// What is live at each point where control re-enters before an instruction or a terminator.
    pub entering: FxHashMap<Point, Vec<Value>>,
    /// The values that have crossed something on some path to the block, so are stored on all.
    pub stored_at: SecondaryMap<Block, Vec<Value>>,
    /// The headers of loops that have a crossing.
    pub disturbed: EntitySet<Block>,
    /// The most values that are live at once, which bounds the machine frame.
    pub pressure: usize,
}

impl Homes {
    pub fn new(program: &Program, body: &Body, cfg: &Cfg, points: &BTreeSet<Point>) -> Homes {
        let tracked = |value: Value| !is_rematerialised(body[value].op);
        let liveness = Liveness::new(body, cfg, tracked);
        let mut homes = Homes::default();
        let mut crossed_in: Vec<(Value, Block)> = Vec::new();
        let mut has_crossing = EntitySet::new();
        for &block in &cfg.order {
            let data = &body[block];
            let mut live = liveness.live_out(body, block);
            live.extend(data.term.uses().filter(|&used| tracked(used)));
            let mut crossed = ValueSet::new();
            for index in (0..=data.insts.len()).rev() {
                if let Some(&inst) = data.insts.get(index) {
                    live.remove(&inst);
                    let effects = program.effects(body, inst);
                    let is_caught = data.term.exit == Exit::Catch && index + 1 == data.insts.len();
                    let reenters = body[inst].op == Op::Suspend || points.contains(&Point::after(block, index));
                    if reenters || effects.collects || (effects.throws && is_caught) {
                        let crosses = |value: &Value| reenters || body[*value].ty.may_be(Type::POINTER);
                        let values: Vec<Value> = live.iter().copied().filter(crosses).collect();
                        crossed.extend(&values);
                        homes.crossing.insert(inst, values);
                        has_crossing.insert(block);
                    }
                    live.extend(body[inst].args.iter().copied().filter(|&used| tracked(used)));
                    homes.pressure = homes.pressure.max(live.len());
                }
                if points.contains(&Point::before(block, index)) {
                    crossed.extend(&live);
                    homes.entering.insert(Point::before(block, index), live.iter().copied().collect());
                    has_crossing.insert(block);
                }
            }
            crossed_in.extend(crossed.into_iter().map(|value| (value, block)));
        }
        for cycle in cfg.loops.values().filter(|cycle| cycle.blocks.iter().any(|&block| has_crossing.contains(block))) {
            homes.disturbed.insert(cycle.header);
        }
        crossed_in.sort_unstable();
        homes.spread_stores(body, &liveness, &crossed_in);
        let homed: ValueSet = crossed_in.iter().map(|&(value, _)| value).collect();
        homes.assign_slots(body, cfg, &liveness, &homed);
        homes
    }

    fn spread_stores(&mut self, body: &Body, liveness: &Liveness, crossed_in: &[(Value, Block)]) {
        let mut pending = Vec::new();
        for &(value, block) in crossed_in {
            pending.extend(body[block].term.successors());
            while let Some(next) = pending.pop() {
                if self.stored_at[next].last() != Some(&value) && liveness.live_in(next).binary_search(&value).is_ok() {
                    self.stored_at[next].push(value);
                    pending.extend(body[next].term.successors());
                }
            }
        }
    }

    /// Greedy colouring in an order where definitions come first, which is optimal for SSA.
    fn assign_slots(&mut self, body: &Body, cfg: &Cfg, liveness: &Liveness, homed: &ValueSet) {
        for &block in &cfg.order {
            let data = &body[block];
            let mut last_use = FxHashMap::default();
            for (index, &inst) in data.insts.iter().enumerate() {
                last_use.extend(body[inst].args.iter().map(|&used| (used, index)));
            }
            let outliving = liveness.live_out(body, block).into_iter().chain(data.term.uses());
            last_use.extend(outliving.map(|value| (value, usize::MAX)));
            let mut free: BTreeSet<u32> = (0..self.slot_count).collect();
            for slot in liveness.live_in(block).iter().filter_map(|value| self.slot.get(value)) {
                free.remove(slot);
            }
            let params = data.params.iter().map(|&param| (param, None));
            for (value, index) in params.chain(data.insts.iter().enumerate().map(|(index, &inst)| (inst, Some(index))))
            {
                let dying = body[value].args.iter().filter(|used| last_use.get(used) == index.as_ref());
                free.extend(dying.filter_map(|used| self.slot.get(used)));
                if homed.contains(&value) {
                    let slot = free.pop_first().unwrap_or(self.slot_count);
                    self.slot_count = self.slot_count.max(slot + 1);
                    self.slot.insert(value, slot);
                }
            }
        }
    }
}
