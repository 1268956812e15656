//! Tracks the shapes that each object may have, and resolves checks and accesses with them.
//!
//! ```text
//! v1 = new_object[{capacity=2}] v0            v1 = new_object[{capacity=2}] v0
//! try_set["x"] v1, v2, s                =>    check_addable[{capacity=2 "x"}] v0, s
//!                                             add_field["x", 0, {capacity=2 "x"}] v1, v2
//! v3 = check_shape[{capacity=2 "x"}] v1, s    v3 = assume[other] v1
//! ```
//!
//! Invariant: an object's header is one of the shapes in its set. A check narrows the set, and a join
//! takes the union. Adding a field drops the set of whatever could be the same object, which is any
//! that may have the old shape. Other code drops every set but those of objects that it cannot reach.

use super::flow::{self, Flow, is_alias, root};
use super::known::{self, Known};
use crate::context::Cx;
use aotc_ir::high::{Body, Constant, Func, Key, Op, Regions, Shape, Type};
use aotc_ir::{Block, Cfg, Value};
use cranelift_entity::EntitySet;
use smallvec::{SmallVec, smallvec};

const MAX_FACTS: usize = 64;

#[derive(Clone)]
struct Fact {
    object: Value,
    shapes: SmallVec<[Shape; 2]>,
    /// Whether it is an allocation whose prototype is still the one that it was made with.
    is_as_made: bool,
    /// A check of the object that dominates.
    check: Option<Value>,
}

struct Tracker<'a> {
    cx: &'a Cx,
    /// The allocations that no other code can reach.
    private: EntitySet<Value>,
}

pub fn run(func: &mut Func, cx: &Cx) {
    let body = &mut func.body;
    let cfg = Cfg::new(body);
    let insts = || cfg.order.iter().flat_map(|&block| &body[block].insts).copied();
    let mut private: EntitySet<Value> = EntitySet::new();
    private.extend(insts().filter(|&inst| matches!(body[inst].op, Op::NewObject(_))));
    let operands = insts().flat_map(|inst| body[inst].args.iter().skip(kept_operands(body[inst].op)).copied());
    for used in operands.chain(cfg.order.iter().flat_map(|&block| body[block].term.uses())) {
        private.remove(root(body, used));
    }
    flow::walk(body, &cfg, &mut Tracker { cx, private });
}

/// How many leading operands the instruction uses without handing them to anything.
fn kept_operands(op: Op) -> usize {
    match op {
        Op::State(..) | Op::VirtualObject(_) | Op::VirtualArray(_) | Op::VirtualEnvironment(_) => usize::MAX,
        Op::LoadField(..) | Op::StoreField(..) | Op::AddField(..) | Op::HasShape(_) | Op::CheckMethod(..) => 1,
        Op::TryGet(_) | Op::TrySet(_) | Op::TryDefine(_) | Op::CheckGetter(..) | Op::PrototypeOf => 1,
        Op::HasElements => 1,
        _ => is_alias(op).into(),
    }
}

fn learn(facts: &mut Vec<Fact>, object: Value, shape: Shape, is_as_made: bool) {
    match facts.iter_mut().find(|fact| fact.object == object) {
        Some(fact) => fact.shapes = smallvec![shape],
        None => {
            facts.drain(..usize::from(facts.len() == MAX_FACTS));
            facts.push(Fact { object, shapes: smallvec![shape], is_as_made, check: None });
        }
    }
}

impl Tracker<'_> {
    /// Simplifies an instruction whose first operand has known shapes.
    fn resolve(&self, body: &mut Body, fact: &Fact, inst: Value, kept: &mut Vec<Value>) {
        let (op, args, origin) = (body[inst].op, body[inst].args.clone(), body[inst].origin);
        let state = args[args.len() - 1];
        if matches!(op, Op::CheckShape(shape) if !fact.shapes.contains(&shape)) {
            let never = body.add_node(Op::Const(Constant::Bool(false)), &[], Type::BOOL, origin);
            return kept.extend([never, body.add_node(Op::Guard(true), &[never, state], Type::NONE, origin)]);
        }
        let Some(known) = known::on_object(self.cx, &fact.shapes, fact.is_as_made, op) else { return };
        let prototype = body[fact.object].args.first().copied().unwrap_or(fact.object);
        let mut add = |op, args: &[Value], ty| {
            kept.push(body.add_node(op, args, ty, origin));
            kept[kept.len() - 1]
        };
        // Later passes can read the shape from the check.
        let (ty, object) = (Type::of_kinds(fact.shapes.iter().map(|shape| shape.kind)), fact.check.unwrap_or(args[0]));
        let (op, args) = match (known, op) {
            (Known::Passes, _) => (Op::Assume(ty), smallvec![object]),
            (Known::Constant(constant), _) => (Op::Const(constant), SmallVec::new()),
            (Known::Prototype, _) => (Op::Assume(Type::ANY), smallvec![prototype]),
            (Known::OnPrototype(op), _) => (op, smallvec![prototype, state]),
            (Known::Read(slot), Op::TryGet(key)) => {
                (Op::LoadField(key, slot), smallvec![add(Op::Assume(ty), &[object], ty)])
            }
            (Known::Write(slot), Op::TrySet(key) | Op::TryDefine(key)) => {
                (Op::StoreField(key, slot), smallvec![add(Op::Assume(ty), &[object], ty), args[1]])
            }
            (Known::Add(slot, shape, guard), Op::TrySet(key) | Op::TryDefine(key)) => {
                guard.into_iter().for_each(|guard| _ = add(guard, &[prototype, state], Type::NONE));
                (Op::AddField(key, slot, shape), smallvec![add(Op::Assume(ty), &[object], ty), args[1]])
            }
            _ => return,
        };
        (body[inst].op, body[inst].args) = (op, args);
    }

    fn has_field(&self, fact: &Fact, key: Key) -> bool {
        known::slot(self.cx, &fact.shapes, key).is_some()
    }
}

impl Flow for Tracker<'_> {
    type Facts = Vec<Fact>;

    fn meet(facts: &mut Vec<Fact>, other: &Vec<Fact>) {
        facts.retain_mut(|fact| {
            let Some(same) = other.iter().find(|same| same.object == fact.object) else { return false };
            fact.is_as_made &= same.is_as_made;
            fact.check = fact.check.filter(|_| fact.check == same.check);
            let added: Vec<Shape> = same.shapes.iter().copied().filter(|shape| !fact.shapes.contains(shape)).collect();
            fact.shapes.extend(added);
            true
        });
    }

    fn forget(&self, body: &Body, facts: &mut Vec<Fact>, inst: Value) {
        let node = &body[inst];
        let writes = self.cx.program.effects(body, inst).writes;
        if !writes.overlaps(Regions::SHAPES | Regions::GROWTH) {
            return;
        }
        let receiver = node.args.first().map(|&first| root(body, first));
        let is_on_private = matches!(node.op, Op::AddField(..) | Op::TrySet(_) | Op::TryDefine(_))
            && receiver.is_some_and(|object| self.private.contains(object));
        facts.retain(|fact| match node.op {
            _ if Some(fact.object) == receiver && !matches!(node.op, Op::TrySet(key) if self.has_field(fact, key)) => {
                false
            }
            _ if is_on_private || self.private.contains(fact.object) => true,
            Op::AddField(.., shape) => {
                let old = self.cx.program.layouts.last(shape.layout).map(|last| last.0);
                fact.shapes.iter().all(|known| Some(known.layout) != old)
            }
            // It changes only an object that lacks the key.
            Op::TrySet(key) => self.has_field(fact, key),
            _ => false,
        });
    }

    fn assume(&self, body: &Body, facts: &mut Vec<Fact>, test: Value, holds: bool) {
        let Op::HasShape(shape) = body[test].op else { return };
        let object = root(body, body[test].args[0]);
        if holds {
            learn(facts, object, shape, false);
        } else if let Some(fact) = facts.iter_mut().find(|fact| fact.object == object && fact.shapes.len() > 1) {
            fact.shapes.retain(|known| *known != shape);
        }
    }

    fn pass(&self, body: &Body, facts: &mut Vec<Fact>, arg: Value, param: Value) {
        let known = facts.iter().find(|fact| fact.object == root(body, arg));
        let shapes = known.filter(|_| facts.len() < MAX_FACTS).map(|fact| fact.shapes.clone());
        facts.extend(shapes.map(|shapes| Fact { object: param, shapes, is_as_made: false, check: None }));
    }

    fn visit(&mut self, body: &mut Body, facts: &mut Vec<Fact>, _: Block, inst: Value, kept: &mut Vec<Value>) {
        let object = body[inst].args.first().map(|&first| root(body, first));
        let before = facts.iter().find(|fact| Some(fact.object) == object).cloned();
        if let Some(fact) = &before {
            self.resolve(body, fact, inst, kept);
        }
        kept.push(inst);
        self.forget(body, facts, inst);
        match (body[inst].op, object) {
            (Op::NewObject(shape), _) => learn(facts, inst, shape, true),
            (Op::CheckShape(shape), Some(object)) => {
                learn(facts, object, shape, false);
                facts.iter_mut().filter(|fact| fact.object == object).for_each(|fact| fact.check = Some(inst));
            }
            (Op::AddField(.., shape), Some(object)) => {
                learn(facts, object, shape, before.is_some_and(|fact| fact.is_as_made))
            }
            _ => {}
        }
    }
}
