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
//! any path between may write a region that it reads, unless `alias` tells the two apart. A guard's
//! state plays no part in what it proves.

use super::alias;
use super::flow::{self, Flow, root};
use crate::context::Cx;
use crate::graph::Aliases;
use aotc_ir::high::{Body, Element, Func, Node, Op, Regions, Slot, Type};
use aotc_ir::{Args, Block, Cfg, Exit, Value};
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
    /// As they were written, with the checks that say more about them.
    operands: Args,
    reads: Regions,
    value: Value,
}

struct Forwarder<'a> {
    cx: &'a Cx,
    cfg: &'a Cfg,
    pure: FxHashMap<Expression, SmallVec<[(Block, Value); 1]>>,
    /// Loads of constant slots that might see the hole, which a later load would not.
    tested_for_hole: EntitySet<Value>,
    /// An operator among these may turn out to be pure, but its handler never sees its value until `fold` has run.
    caught: EntitySet<Value>,
    aliases: Aliases,
}

pub fn run(func: &mut Func, cx: &Cx) {
    let body = &mut func.body;
    let cfg = Cfg::new(body);
    let (mut tested_for_hole, mut caught) = (EntitySet::new(), EntitySet::new());
    for data in body.blocks.values() {
        for node in data.insts.iter().map(|&inst| &body[inst]) {
            let rules_out_hole = matches!(node.op, Op::Assume(ty) | Op::CheckType(ty) if !ty.may_be(Type::HOLE));
            if !rules_out_hole && matches!(node.op, Op::IsType(_) | Op::Initialized(_) | Op::Assume(_) | Op::Compare(_))
            {
                tested_for_hole.extend(node.args.iter().copied());
            }
        }
        tested_for_hole.extend(data.term.uses());
        caught.extend(data.insts.last().copied().filter(|_| data.term.exit == Exit::Catch));
    }
    let mut forwarder =
        Forwarder { cx, cfg: &cfg, pure: FxHashMap::default(), tested_for_hole, caught, aliases: Aliases::default() };
    flow::walk(body, &cfg, &mut forwarder);
    forwarder.aliases.apply(body);
}

/// The load that would give just what a store writes, and how many operands say where.
fn load_for(body: &Body, store: &Node) -> Option<(Op, usize)> {
    let ty = |index: usize| body[store.args[index]].ty;
    match store.op {
        Op::StoreField(key, slot) | Op::AddField(key, slot, _) => Some((Op::LoadField(key, slot), 1)),
        Op::StoreSlot(slot) => Some((Op::LoadSlot(slot), 1)),
        Op::StoreHidden(slot) => Some((Op::LoadHidden(slot, Type::ANY), 1)),
        // A typed array converts what it is given.
        Op::TrySetKeyed if ty(0) == Type::ARRAY => Some((Op::TryGetKeyed, 2)),
        Op::StoreTyped(Element::Float32) => None,
        Op::StoreTyped(element) if ty(2).is(element.value_type()) => Some((Op::LoadTyped(element), 2)),
        _ => None,
    }
}

impl Expression {
    fn new(body: &Body, op: Op, operands: &[Value]) -> Expression {
        // An operator's result has the type that its own operands give it, so those are compared as they are.
        let is_operator =
            matches!(op, Op::Assume(_) | Op::Compare(_) | Op::Truthy | Op::IsType(_) | Op::ConstructResult);
        let op = if let Op::LoadHidden(slot, _) = op { Op::LoadHidden(slot, Type::ANY) } else { op };
        Expression(op, operands.iter().map(|&arg| if is_operator { arg } else { root(body, arg) }).collect())
    }
}

fn remember(body: &Body, facts: &mut Vec<Fact>, op: Op, operands: &[Value], reads: Regions, value: Value) {
    if facts.len() == MAX_FACTS {
        facts.drain(..MAX_FACTS / 4);
    }
    facts.push(Fact { expression: Expression::new(body, op, operands), operands: operands.into(), reads, value });
}

impl Forwarder<'_> {
    /// What a fresh cell is known to hold.
    fn remember_contents(&self, body: &Body, facts: &mut Vec<Fact>, cell: Value) {
        let (args, layouts) = (&body[cell].args, &self.cx.program.layouts);
        match body[cell].op {
            Op::NewObject(shape) => {
                let keys = layouts.lineage(shape.layout).filter_map(|layout| layouts.last(layout));
                for ((_, key, _), (slot, &value)) in keys.zip(args[1..].iter().enumerate().rev()) {
                    remember(body, facts, Op::LoadField(key, slot as u8), &[cell], Regions::field(key), value);
                }
            }
            Op::NewEnvironment(scope) => {
                for (slot, &value) in (0..).map(|index| Slot { scope, index }).zip(args) {
                    remember(body, facts, Op::LoadSlot(slot), &[cell], Regions::slot(slot), value);
                }
            }
            _ => {}
        }
    }

    /// Returns whether the store is needed.
    fn store(&self, body: &Body, facts: &mut Vec<Fact>, inst: Value, (load, count): (Op, usize)) -> bool {
        let (node, writes) = (&body[inst], self.cx.program.effects(body, inst).writes);
        let (place, value) = (&node.args[..count], node.args[count]);
        let expression = Expression::new(body, load, place);
        let is_there = |fact: &Fact| fact.expression == expression && fact.value == root(body, value);
        // An element that reads as a value may be absent or read-only all the same.
        if !matches!(node.op, Op::AddField(..) | Op::TrySetKeyed) && facts.iter().any(is_there) {
            return false;
        }
        self.forget(body, facts, inst);
        let reads = match load {
            Op::LoadField(key, _) => Regions::field(key),
            _ => writes,
        };
        remember(body, facts, load, place, reads, value);
        true
    }

    fn is_constant_slot(&self, op: Op, inst: Value) -> bool {
        let is_constant = |slot: Slot| self.cx.program.scopes[slot.scope].slots[slot.index as usize].is_constant;
        matches!(op, Op::LoadSlot(slot) if is_constant(slot) && !self.tested_for_hole.contains(inst))
    }
}

impl Flow for Forwarder<'_> {
    type Facts = Vec<Fact>;

    fn meet(facts: &mut Vec<Fact>, other: &Vec<Fact>) {
        facts.retain(|fact| other.iter().any(|same| same.value == fact.value && same.expression == fact.expression));
    }

    fn forget(&self, body: &Body, facts: &mut Vec<Fact>, inst: Value) {
        let writes = self.cx.program.effects(body, inst).writes;
        if !writes.is_empty() {
            let is_apart = |fact: &Fact| alias::is_apart(self.cx, body, fact.expression.0, &fact.operands, &body[inst]);
            facts.retain(|fact| !fact.reads.overlaps(writes) || is_apart(fact));
        }
    }

    fn visit(&mut self, body: &mut Body, facts: &mut Vec<Fact>, block: Block, inst: Value, kept: &mut Vec<Value>) {
        body[inst].args.iter_mut().for_each(|arg| *arg = self.aliases.resolve(*arg));
        let (node, effects) = (&body[inst], self.cx.program.effects(body, inst));
        if let Some(load) = load_for(body, node) {
            return kept.extend(self.store(body, facts, inst, load).then_some(inst));
        }
        if effects.ends_state() || effects.has_identity || node.op == Op::SideExit || self.caught.contains(inst) {
            self.forget(body, facts, inst);
            self.remember_contents(body, facts, inst);
            return kept.push(inst);
        }
        let operands = &node.args[..node.args.len() - usize::from(effects.exits)];
        let expression = Expression::new(body, node.op, operands);
        let is_known = |fact: &&Fact| !effects.reads.is_empty() && fact.expression == expression;
        let mut earlier = facts.iter().rev().find(is_known).map(|fact| fact.value);
        if effects.reads.is_empty() || (self.is_constant_slot(node.op, inst) && earlier.is_none()) {
            let seen = self.pure.entry(expression).or_default();
            earlier =
                seen.iter().rev().take(8).find(|&&(above, _)| self.cfg.dominates(above, block)).map(|found| found.1);
            seen.extend(earlier.is_none().then_some((block, inst)));
        } else if earlier.is_none() {
            remember(body, facts, node.op, operands, effects.reads, inst);
        }
        let Some(value) = earlier else { return kept.push(inst) };
        // The load keeps its own type where that says more, and its own way of holding a Number.
        let op = match node.op {
            Op::LoadHidden(_, ty) if !body[value].ty.is(ty) => Op::Assume(ty),
            Op::LoadTyped(Element::Float64) if body[value].ty != Type::DOUBLE => Op::ToDouble,
            _ => return self.aliases.set(inst, value),
        };
        (body[inst].op, body[inst].args) = (op, smallvec![value]);
        kept.push(inst);
    }
}
