//! Predicts the shapes of instances.
//!
//! A constructor is followed along the blocks that every call of it runs, into its parent and the
//! methods that it calls on `this`. A thing keeps the resulting shape if nothing else is ever
//! written to it.

use super::guess::Thing;
use super::heap::Things;
use super::{Prediction, View};
use crate::context::Cx;
use aotc_ir::high::{Body, Func, FuncId, FuncKind, Key, LayoutId, Op, Shape};
use aotc_ir::{Block, Cfg, Exit, Value};
use aotc_layout::cell::kind;
use aotc_layout::object::{MAX_CAPACITY, attributes};
use indexmap::IndexSet;

/// How deep the calls that build one object may go.
const MAX_DEPTH: usize = 6;

struct Construction<'a> {
    cx: &'a Cx,
    prediction: &'a Prediction,
    instance: Thing,
    keys: IndexSet<Key>,
    /// The functions that see it, each with the number of keys that it had then.
    visited: Vec<(FuncId, usize)>,
    /// How many keys it had when something first happened to it that may not, or that is not understood.
    certain_keys: Option<usize>,
    is_regular: bool,
}

/// Whether a value is the object under construction.
fn is_this(func: &Func, mut value: Value) -> bool {
    let body = &func.body;
    loop {
        match body[value].op {
            Op::Assume(_) | Op::Initialized(_) => value = body[value].args[0],
            Op::ConstructResult => return is_this(func, body[value].args[1]),
            Op::CreateThis(_) => return is_new_target(func, body[value].args[1]),
            // Sloppy code merges `this` with its coerced form, and a closure may capture it.
            Op::Param if !func.params().contains(&value) => return true,
            Op::LoadSlot(_) => return true,
            _ => return func.params().get(Func::THIS) == Some(&value),
        }
    }
}

fn is_new_target(func: &Func, value: Value) -> bool {
    let node = &func.body[value];
    func.params().get(Func::NEW_TARGET) == Some(&value)
        || (matches!(node.op, Op::Assume(_)) && is_new_target(func, node.args[0]))
}

/// The last block that every returning run passes.
fn last_common_block(body: &Body, cfg: &Cfg) -> Block {
    let returns = cfg.order.iter().copied().filter(|&block| body[block].term.exit == Exit::Return);
    returns.reduce(|a, b| cfg.common_dominator(a, b)).unwrap_or(Block::ENTRY)
}

impl Construction<'_> {
    fn is_instance(&self, func: &Func, view: &View, value: Value) -> bool {
        is_this(func, value) && self.prediction.guess(view, value).things.contains(&self.instance)
    }

    /// The functions that a call runs on the instance, through `call` and `apply` too.
    fn targets(&self, view: &View, call: Value) -> Vec<(FuncId, View)> {
        let contexts = &self.prediction.contexts;
        let mut found: Vec<(FuncId, View)> = Vec::new();
        for context in self.prediction.program_contexts(self.cx, self.prediction.callee_contexts(view, call).collect())
        {
            let (id, func) = (contexts[context].func, self.cx.generic(contexts[context].func));
            if func.kind != FuncKind::Routine {
                let this = self.prediction.guess(&[context], func.params()[Func::THIS]);
                if func.kind != FuncKind::SelfConstructor && !this.things.contains(&self.instance) {
                    continue;
                }
                match found.iter_mut().find(|known| known.0 == id) {
                    Some(known) => known.1.push(context),
                    None => found.push((id, [context].into_iter().collect())),
                }
            }
        }
        found
    }

    fn doubt_the_rest(&mut self) {
        self.certain_keys.get_or_insert(self.keys.len());
    }

    fn follow(&mut self, id: FuncId, view: &View, is_certain: bool, depth: usize) {
        if depth > MAX_DEPTH || self.visited.iter().any(|&(seen, _)| seen == id) {
            return;
        }
        self.visited.push((id, self.keys.len()));
        let func = self.cx.generic(id);
        let cfg = Cfg::new(&func.body);
        let last = last_common_block(&func.body, &cfg);
        for &block in &cfg.order {
            let is_certain = is_certain && cfg.dominates(block, last);
            for &inst in &func.body[block].insts {
                let node = &func.body[inst];
                match node.op {
                    Op::SetNamed(key, _) | Op::DefineNamed(key) if self.is_instance(func, view, node.args[0]) => {
                        let is_field =
                            self.prediction.has_own(self.instance, key) || matches!(node.op, Op::DefineNamed(_));
                        let is_understood = self.keys.contains(&key) || (is_field && is_certain);
                        if !is_understood {
                            self.doubt_the_rest();
                        }
                        if is_field && self.keys.insert(key) {
                            self.is_regular &= is_certain;
                        }
                    }
                    Op::Call(_) | Op::CallKnown(_) | Op::Construct | Op::Apply(_) => {
                        let is_super = func.body.constructs(inst) && is_new_target(func, node.args[2]);
                        if is_super || node.args[1..].iter().take(2).any(|&arg| self.is_instance(func, view, arg)) {
                            let targets = self.targets(view, inst);
                            if targets.is_empty() {
                                self.doubt_the_rest();
                            }
                            for (target, view) in &targets {
                                self.follow(*target, view, is_certain && targets.len() == 1, depth + 1);
                            }
                        }
                    }
                    Op::SetKeyed(_) | Op::CallRoutine(_)
                        if node.args.first().is_some_and(|&it| self.is_instance(func, view, it))
                            && !self.cx.calls_routine(node.op, "sloppyThis") =>
                    {
                        self.doubt_the_rest();
                    }
                    _ => {}
                }
            }
        }
    }
}

pub fn assign(cx: &mut Cx, prediction: &mut Prediction, things: &Things) {
    for (&thing, written) in &things.keys {
        let Thing::Instance(class) = thing else { continue };
        let Some(view) = prediction.funcs.get(&class) else { continue };
        let mut built = Construction {
            cx,
            prediction,
            instance: thing,
            keys: IndexSet::new(),
            visited: Vec::new(),
            certain_keys: None,
            is_regular: true,
        };
        built.follow(class, view, true, 0);
        let Construction { keys, visited, certain_keys, is_regular, .. } = built;
        let is_early = |&(func, seen): &(FuncId, usize)| seen < keys.len() || func == class;
        prediction.builders.extend(visited.into_iter().filter(is_early).map(|(func, _)| (thing, func)));
        let count = written.len().max(cx.program.funcs[class].instance_properties.into());
        // Where properties come and go, a few that nearly all objects lack should not size them all.
        let capacity = if is_regular && keys.len() == count { count } else { count.min(2 * keys.len() + 6) };
        let capacity = capacity.max(prediction.observed.instance_keys.get(&class).copied().unwrap_or(0));
        let capacity = capacity.min(MAX_CAPACITY.into()) as u8;
        cx.instance_capacity[class] = Some(capacity);
        let layouts = &mut cx.program.layouts;
        let layout = keys.iter().fold(LayoutId::EMPTY, |layout, &key| layouts.extend(layout, key, attributes::PLAIN));
        let shape = Shape { kind: kind::ORDINARY, capacity, layout };
        for layout in layouts.lineage(layout) {
            // Two classes may start alike, and then neither's keys may stand for the other's.
            let partial = Shape { layout, ..shape };
            let known = cx.completed.entry(partial).or_insert(shape);
            *known = if *known == shape { shape } else { partial };
        }
        let unsure = keys.len() - certain_keys.unwrap_or(keys.len()).min(capacity.into());
        let first_fields = layouts.lineage(layout).nth(unsure).filter(|_| !things.reshaped.contains(&thing));
        prediction.first_fields.extend(first_fields.map(|layout| (thing, layout)));
        if is_regular && things.has_only(cx, thing, shape) {
            prediction.shapes.insert(thing, shape);
        }
    }
    super::literals::assign(cx, prediction, things);
    // Whatever serves as a prototype is watched, which changes its header.
    let prototypes = prediction.places.iter().filter(|(place, _)| matches!(place, super::Place::Prototype(_)));
    for thing in prototypes.flat_map(|(_, guess)| &guess.things) {
        prediction.shapes.remove(thing);
        prediction.first_fields.remove(thing);
    }
}
