//! Replaces objects, arrays, closures and environments that never escape by their contents.
//!
//! ```text
//! v1 = new_object[{"x"}] v0, v2
//! store_field["x", 0] v1, v3              v5 = virtual_object[1] header, v0, v3
//! s = state[…] v1                   =>    s = state[…] v5
//! v4 = load_field["x", 0] v1              (v4 is v3)
//! ```
//!
//! Invariant: every use of such an allocation reads or writes a known part of it, or is a side exit,
//! which builds it from its contents at that place. Nothing else can see it, so calls do not matter.
//! One that is stored in another is replaced in a later round, once that other one is gone.
//!
//! Left alone: an allocation that reaches a block parameter, and an array that is written.

use super::flow::{is_alias, root};
use super::{clean, fold};
use crate::context::Cx;
use crate::graph::Aliases;
use crate::resume::describes_exit;
use aotc_ir::high::{Body, Constant, Func, Op, Type};
use aotc_ir::{Block, Cfg, Liveness, Value, ValueSet};
use cranelift_entity::SecondaryMap;
use std::collections::BTreeMap;

/// Enough for a closure, its environment, and objects nested in that.
const MAX_ROUNDS: usize = 5;
const MAX_PARTS: usize = 32;
/// An object's parts start with its header and its prototype.
const FIRST_SLOT: usize = 2;

/// The current contents of each replaced allocation.
type Contents = BTreeMap<Value, Vec<Value>>;

enum Access {
    Read(usize),
    Write(usize),
    Constant(Constant),
}

pub fn run(func: &mut Func, cx: &Cx) {
    for _ in 0..MAX_ROUNDS {
        let cfg = Cfg::new(&func.body);
        let candidates = candidates(&func.body, &cfg);
        if candidates.is_empty() {
            return;
        }
        Replacer { cx, body: &mut func.body, candidates, aliases: Aliases::default() }.replace(&cfg);
        clean::run(func, cx);
        fold::run(func, cx);
    }
}

/// What an instruction does to the allocation that is its first operand, if that is known.
fn access(body: &Body, cell: Value, inst: Value) -> Option<Access> {
    let (made, node) = (&body[cell], &body[inst]);
    let index =
        || crate::predict::literal(body, node.args[1]).filter(|n| n.fract() == 0.0 && *n >= 0.0).map(|n| n as usize);
    match (made.op, node.op) {
        (Op::NewObject(_), Op::LoadField(_, slot) | Op::LoadHidden(slot, _)) => {
            Some(Access::Read(FIRST_SLOT + usize::from(slot)))
        }
        (Op::NewObject(_), Op::StoreField(_, slot) | Op::AddField(_, slot, _) | Op::StoreHidden(slot)) => {
            Some(Access::Write(FIRST_SLOT + usize::from(slot)))
        }
        (Op::NewObject(_), Op::PrototypeOf) => Some(Access::Read(1)),
        (Op::NewClosure(_), Op::Environment) => Some(Access::Read(FIRST_SLOT + 1)),
        (Op::NewEnvironment(_), Op::LoadSlot(slot)) => Some(Access::Read(slot.index as usize)),
        (Op::NewEnvironment(_), Op::StoreSlot(slot)) => Some(Access::Write(slot.index as usize)),
        (Op::NewArray, Op::IsPlainArray) => Some(Access::Constant(Constant::Bool(true))),
        (Op::NewArray, Op::ArrayLength) => Some(Access::Constant(Constant::number(made.args.len() as f64))),
        (Op::NewArray, Op::DenseElement) => index()
            .map(|index| if index < made.args.len() { Access::Read(index) } else { Access::Constant(Constant::Hole) }),
        (Op::NewArray, Op::TryGetKeyed) => {
            let is_present = |&index: &usize| {
                made.args.get(index).is_some_and(|&element| body[element].op != Op::Const(Constant::Hole))
            };
            index().filter(is_present).map(Access::Read)
        }
        _ => None,
    }
}

fn candidates(body: &Body, cfg: &Cfg) -> ValueSet {
    let insts = || cfg.order.iter().flat_map(|&block| &body[block].insts).copied();
    let is_allocation = |&inst: &Value| match body[inst].op {
        Op::NewObject(shape) => usize::from(shape.capacity) <= MAX_PARTS,
        Op::NewArray | Op::NewClosure(_) | Op::NewEnvironment(_) => body[inst].args.len() <= MAX_PARTS,
        _ => false,
    };
    let mut found: ValueSet = insts().filter(is_allocation).collect();
    for inst in insts().filter(|&inst| {
        !describes_exit(body[inst].op) && !matches!(body[inst].op, Op::Assume(_) if is_alias(body[inst].op))
    }) {
        for (index, &arg) in body[inst].args.iter().enumerate() {
            let cell = root(body, arg);
            if found.contains(&cell) && (index > 0 || access(body, cell, inst).is_none()) {
                found.remove(&cell);
            }
        }
    }
    for used in cfg.order.iter().flat_map(|&block| body[block].term.uses()) {
        found.remove(&root(body, used));
    }
    found
}

struct Replacer<'a> {
    cx: &'a Cx,
    body: &'a mut Body,
    candidates: ValueSet,
    aliases: Aliases,
}

impl Replacer<'_> {
    fn replace(mut self, cfg: &Cfg) {
        // Uses name the allocation itself from here on, so that its liveness is that of all its names.
        let roots: Vec<Value> = self.body.nodes.keys().map(|value| root(self.body, value)).collect();
        let candidates = &self.candidates;
        self.body.map_uses(|value| {
            Some(roots[value.as_u32() as usize]).filter(|cell| candidates.contains(cell)).unwrap_or(value)
        });
        let liveness = Liveness::new(self.body, cfg, |value| candidates.contains(&value));
        // Every part passes through every join as a parameter. Cleaning up removes those that never differ.
        let mut leaving = SecondaryMap::<Block, Contents>::new();
        for &block in &cfg.order {
            let mut contents = Contents::new();
            for &cell in liveness.live_in(block) {
                let parts = match cfg.preds[block][..] {
                    [from] => leaving[from][&cell].clone(),
                    _ => (0..self.part_count(cell)).map(|_| self.body.add_param(block, Type::ANY)).collect(),
                };
                contents.insert(cell, parts);
            }
            let mut kept = Vec::new();
            for inst in std::mem::take(&mut self.body[block].insts) {
                self.visit(inst, &mut contents, &mut kept);
            }
            self.body[block].insts = kept;
            for edge in self.body[block].term.edges.iter_mut().filter(|edge| cfg.preds[edge.to].len() > 1) {
                edge.args.extend(liveness.live_in(edge.to).iter().flat_map(|cell| &contents[cell]).copied());
            }
            leaving[block] = contents;
        }
        self.aliases.apply(self.body);
    }

    fn part_count(&self, cell: Value) -> usize {
        match self.body[cell].op {
            Op::NewObject(shape) => FIRST_SLOT + usize::from(shape.capacity),
            Op::NewClosure(code) => FIRST_SLOT + usize::from(self.cx.program.funcs[code].closure_shape().capacity),
            _ => self.body[cell].args.len(),
        }
    }

    fn add(&mut self, op: Op, args: &[Value], kept: &mut Vec<Value>) -> Value {
        kept.push(self.body.add_node(op, args, Type::ANY, Default::default()));
        kept[kept.len() - 1]
    }

    fn initial_parts(&mut self, cell: Value, kept: &mut Vec<Value>) -> Vec<Value> {
        let args = self.body[cell].args.to_vec();
        let (mut parts, filler) = match self.body[cell].op {
            Op::NewObject(shape) => {
                ([vec![self.add(Op::Header(shape), &[], kept)], args].concat(), Constant::Undefined)
            }
            Op::NewClosure(code) => {
                let header = self.add(Op::Header(self.cx.program.funcs[code].closure_shape()), &[], kept);
                (vec![header, args[1], self.add(Op::Code(code), &[], kept), args[0]], Constant::Hole)
            }
            _ => return args,
        };
        let filler = self.add(Op::Const(filler), &[], kept);
        parts.resize(self.part_count(cell), filler);
        parts
    }

    fn visit(&mut self, inst: Value, contents: &mut Contents, kept: &mut Vec<Value>) {
        let (op, args) = (self.body[inst].op, self.body[inst].args.clone());
        if self.candidates.contains(&inst) {
            let parts = self.initial_parts(inst, kept);
            contents.insert(inst, parts);
        } else if describes_exit(op) {
            for (index, cell) in args.iter().enumerate().filter(|(_, cell)| contents.contains_key(cell)) {
                let described = match self.body[*cell].op {
                    Op::NewArray => Op::VirtualArray,
                    Op::NewEnvironment(_) => Op::VirtualEnvironment,
                    _ => Op::VirtualObject,
                };
                self.body[inst].args[index] = self.add(described(cell.as_u32()), &contents[cell], kept);
            }
            kept.push(inst);
        } else if let Some((&cell, parts)) = args.first().and_then(|cell| Some((cell, contents.get_mut(cell)?))) {
            match access(self.body, cell, inst) {
                Some(Access::Read(part)) => self.aliases.set(inst, parts[part]),
                Some(Access::Write(part)) => {
                    parts[part] = args[1];
                    if let Op::AddField(.., shape) = op {
                        parts[0] = self.add(Op::Header(shape), &[], kept);
                    }
                }
                Some(Access::Constant(constant)) => {
                    let value = self.add(Op::Const(constant), &[], kept);
                    self.aliases.set(inst, value);
                }
                // Another name for it, which nothing uses any more.
                None => {}
            }
        } else {
            kept.push(inst);
        }
    }
}
