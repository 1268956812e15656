//! Numbers values, forwards stores to loads, and removes loads, guards and stores that repeat.
//!
//! ```text
//! store_field["x", 0] v0, v1              store_field["x", 0] v0, v1
//! v2 = load_field["y", 1] v0              v2 = load_field["y", 1] v0
//! v3 = load_field["x", 0] v0        =>    (v3 is v1)
//! store_field["y", 1] v0, v2              (gone)
//! ```
//!
//! Invariant: a value is reused only where its instruction dominates, and only if no instruction on
//! any path between may write a region that it reads. A write to a field drops that field of every
//! object, so aliasing needs no thought. A guard's state plays no part in what it proves.

use super::flow::{self, Flow, root};
use crate::context::Cx;
use crate::graph::Aliases;
use aotc_ir::high::{Body, Func, Op, Regions, Type};
use aotc_ir::{Args, Block, Cfg, Value};
use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

/// Older facts are dropped beyond this, which keeps the pass linear.
const MAX_FACTS: usize = 128;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Expression(Op, Args);

#[derive(Clone, PartialEq)]
struct Fact {
    expression: Expression,
    reads: Regions,
    value: Value,
}

struct Forwarder<'a> {
    cx: &'a Cx,
    cfg: &'a Cfg,
    pure: FxHashMap<Expression, SmallVec<[(Block, Value); 1]>>,
    /// Loads of constant slots that might see the hole, which a later load would not.
    tested_for_hole: EntitySet<Value>,
    aliases: Aliases,
}

pub fn run(func: &mut Func, cx: &Cx) {
    let body = &mut func.body;
    let cfg = Cfg::new(body);
    let mut tested_for_hole = EntitySet::new();
    for data in body.blocks.values() {
        for node in data.insts.iter().map(|&inst| &body[inst]) {
            let rules_out_hole = matches!(node.op, Op::Assume(ty) | Op::CheckType(ty) if !ty.may_be(Type::HOLE));
            if !rules_out_hole && matches!(node.op, Op::IsType(_) | Op::Initialized(_) | Op::Assume(_) | Op::Compare(_))
            {
                tested_for_hole.extend(node.args.iter().copied());
            }
        }
        tested_for_hole.extend(data.term.uses());
    }
    let mut forwarder =
        Forwarder { cx, cfg: &cfg, pure: FxHashMap::default(), tested_for_hole, aliases: Aliases::default() };
    flow::walk(body, &cfg, &mut forwarder);
    forwarder.aliases.apply(body);
}

/// The load that would see what a store writes.
fn load_for(op: Op) -> Option<Op> {
    match op {
        Op::StoreField(key, slot) | Op::AddField(key, slot, _) => Some(Op::LoadField(key, slot)),
        Op::StoreSlot(slot) => Some(Op::LoadSlot(slot)),
        _ => None,
    }
}

impl Forwarder<'_> {
    fn remember(&self, facts: &mut Vec<Fact>, expression: Expression, value: Value) {
        let reads = match expression.0 {
            Op::LoadField(key, _) => Regions::field(key),
            Op::LoadSlot(slot) => Regions::slot(slot),
            _ => Regions::ALL,
        };
        push(facts, Fact { expression, reads, value });
    }

    /// What a fresh cell is known to hold.
    fn remember_contents(&self, body: &Body, facts: &mut Vec<Fact>, cell: Value) {
        let (args, layouts) = (&body[cell].args, &self.cx.program.layouts);
        match body[cell].op {
            Op::NewObject(shape) => {
                let keys = layouts.lineage(shape.layout).filter_map(|layout| layouts.last(layout));
                for ((_, key, _), (slot, &value)) in keys.zip(args[1..].iter().enumerate().rev()) {
                    self.remember(facts, Expression(Op::LoadField(key, slot as u8), smallvec![cell]), value);
                }
            }
            Op::NewEnvironment(scope) => {
                for (index, &value) in args.iter().enumerate() {
                    let slot = aotc_ir::high::Slot { scope, index: index as u32 };
                    self.remember(facts, Expression(Op::LoadSlot(slot), smallvec![cell]), value);
                }
            }
            _ => {}
        }
    }
}

fn push(facts: &mut Vec<Fact>, fact: Fact) {
    if facts.len() == MAX_FACTS {
        facts.drain(..MAX_FACTS / 4);
    }
    facts.push(fact);
}

impl Flow for Forwarder<'_> {
    type Facts = Vec<Fact>;

    fn meet(facts: &mut Vec<Fact>, other: &Vec<Fact>) {
        facts.retain(|fact| other.iter().any(|same| same.value == fact.value && same.expression == fact.expression));
    }

    fn forget(&self, body: &Body, facts: &mut Vec<Fact>, inst: Value) {
        let writes = self.cx.program.effects(body, inst).writes;
        if !writes.is_empty() {
            facts.retain(|fact| !fact.reads.overlaps(writes));
        }
    }

    fn visit(&mut self, body: &mut Body, facts: &mut Vec<Fact>, block: Block, inst: Value, kept: &mut Vec<Value>) {
        body[inst].args.iter_mut().for_each(|arg| *arg = self.aliases.resolve(*arg));
        let (node, effects) = (&body[inst], self.cx.program.effects(body, inst));
        if let Some(load) = load_for(node.op) {
            let (expression, value) = (Expression(load, smallvec![root(body, node.args[0])]), node.args[1]);
            let is_there = |fact: &Fact| fact.expression == expression && fact.value == root(body, value);
            if matches!(node.op, Op::AddField(..)) || !facts.iter().any(is_there) {
                self.forget(body, facts, inst);
                self.remember(facts, expression, value);
                kept.push(inst);
            }
            return;
        }
        if effects.ends_state() || effects.has_identity || node.op == Op::SideExit {
            self.forget(body, facts, inst);
            self.remember_contents(body, facts, inst);
            return kept.push(inst);
        }
        // An operator's result has the type that its own operands give it, so those are compared as they are.
        let is_operator =
            matches!(node.op, Op::Assume(_) | Op::Compare(_) | Op::Truthy | Op::IsType(_) | Op::ConstructResult);
        let operands = &node.args[..node.args.len() - usize::from(effects.exits)];
        let expression =
            Expression(node.op, operands.iter().map(|&arg| if is_operator { arg } else { root(body, arg) }).collect());
        let is_constant_slot = matches!(node.op, Op::LoadSlot(slot)
            if self.cx.program.scopes[slot.scope].slots[slot.index as usize].is_constant && !self.tested_for_hole.contains(inst));
        let mut earlier = facts
            .iter()
            .rev()
            .find(|fact| !effects.reads.is_empty() && fact.expression == expression)
            .map(|fact| fact.value);
        if effects.reads.is_empty() || (is_constant_slot && earlier.is_none()) {
            let seen = self.pure.entry(expression).or_default();
            earlier =
                seen.iter().rev().take(8).find(|&&(above, _)| self.cfg.dominates(above, block)).map(|found| found.1);
            seen.extend(earlier.is_none().then_some((block, inst)));
        } else if earlier.is_none() {
            push(facts, Fact { expression, reads: effects.reads, value: inst });
        }
        match earlier {
            Some(value) => self.aliases.set(inst, value),
            None => kept.push(inst),
        }
    }
}
