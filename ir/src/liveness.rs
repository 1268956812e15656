//! Which values are live at the start of each block.
//!
//! Each value is walked up from its uses to its definition, so the cost is the total length of
//! the live ranges, and the graph need not be reducible.

use crate::{Block, Body, Cfg, Level, Value};
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

pub type ValueSet = std::collections::BTreeSet<Value>;

pub struct Liveness {
    /// Sorted, and without the block's own parameters.
    live_in: SecondaryMap<Block, Vec<Value>>,
}

impl Liveness {
    /// Considers only the values that `tracked` accepts.
    pub fn new<O: Level>(body: &Body<O>, cfg: &Cfg, tracked: impl Fn(Value) -> bool) -> Liveness {
        Liveness::of_names(body, cfg, |value| tracked(value).then_some(value))
    }

    /// Takes each use to be one of the value that `name` gives, if any. That value must dominate the use.
    pub fn of_names<O: Level>(body: &Body<O>, cfg: &Cfg, name: impl Fn(Value) -> Option<Value>) -> Liveness {
        let mut home = SecondaryMap::<Value, PackedOption<Block>>::new();
        let mut uses = Vec::new();
        for &block in &cfg.order {
            let data = &body[block];
            for &value in data.params.iter().chain(&data.insts) {
                home[value] = block.into();
            }
            let used = data.insts.iter().flat_map(|&inst| body[inst].args.iter().copied()).chain(data.term.uses());
            uses.extend(used.filter_map(&name).filter(|&v| home[v].expand() != Some(block)).map(|v| (v, block)));
        }
        uses.sort_unstable();
        let mut live_in = SecondaryMap::<Block, Vec<Value>>::new();
        let mut pending = Vec::new();
        for (value, block) in uses {
            pending.push(block);
            while let Some(block) = pending.pop() {
                if home[value].expand() != Some(block) && live_in[block].last() != Some(&value) {
                    live_in[block].push(value);
                    pending.extend(&cfg.preds[block]);
                }
            }
        }
        Liveness { live_in }
    }

    pub fn live_in(&self, block: Block) -> &[Value] {
        &self.live_in[block]
    }

    /// What the successors need, not counting the uses in the terminator itself.
    pub fn live_out<O: Level>(&self, body: &Body<O>, block: Block) -> ValueSet {
        body[block].term.successors().flat_map(|next| self.live_in(next)).copied().collect()
    }
}
