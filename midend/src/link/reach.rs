//! Finds what a program can reach, by lowering functions and following what they refer to.
//!
//! A built-in object's properties are not enumerable, so a program can find one only by its key.
//! Such a property is therefore live only if its key is, or if live code can read a key that it
//! computes. A key that is merely a property's name does not count: nothing can read it from there
//! without reflection.

use crate::Error;
use crate::context::Cx;
use crate::lower::{self, Body, ExitPlan, Job, Lowered, Ref, Source, Stub, Symbols};
use crate::speculate::FastBodies;
use aotc_ir::high::{CellId, Constant, FuncId, Key, LayoutId, Op, Property, StaticCell, StrId, Type};
use aotc_layout::object::attributes;
use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::collections::BTreeSet;

type Set<T> = IndexSet<T, FxBuildHasher>;

#[derive(Default)]
pub struct Live {
    pub cells: Set<CellId>,
    pub strings: Set<StrId>,
    /// Whether any code can ask for a function's source text.
    pub needs_source: bool,
    /// The keys that live code or data holds as values.
    named: FxHashSet<Key>,
    reads_any_key: bool,
}

impl Live {
    pub fn keeps(&self, is_builtin: bool, key: Key, property: Property) -> bool {
        let (Property::Data { attributes, .. } | Property::Accessor { attributes, .. }) = property;
        !is_builtin || self.reads_any_key || attributes & attributes::ENUMERABLE != 0 || self.named.contains(&key)
    }
}

struct Search<'a> {
    cx: &'a Cx,
    live: Live,
    bodies: Set<Body>,
    layouts: FxHashSet<LayoutId>,
    cells_done: usize,
    /// Properties of live objects that are kept as soon as their key is named.
    waiting: IndexMap<Key, Vec<Property>, FxBuildHasher>,
    woken: Vec<(Key, Property)>,
}

pub fn lower_reachable(
    cx: &Cx,
    fast: &FastBodies,
    symbols: &Symbols,
    kernel_needs: impl Iterator<Item = Constant>,
) -> Result<(Live, IndexMap<Body, Lowered>), Error> {
    let mut search = Search {
        cx,
        live: Live::default(),
        bodies: [Stub::Start, Stub::Overflow].into_iter().map(Body::Stub).collect(),
        layouts: FxHashSet::default(),
        cells_done: 0,
        waiting: IndexMap::default(),
        woken: Vec::new(),
    };
    kernel_needs.for_each(|constant| search.keep(constant));
    let source_reader = symbols.linker.kernel_function("function_source").map(|found| aotc_ir::low::Op::Call(found.0));
    let mut lowered = IndexMap::new();
    loop {
        search.follow_data();
        let wave: Vec<Body> = search.bodies[lowered.len()..].iter().copied().collect();
        if wave.is_empty() {
            return Ok((search.live, lowered));
        }
        let results: Vec<Lowered> = wave.par_iter().map(|&body| lower_one(cx, fast, symbols, body)).collect();
        cx.check()?;
        for (body, mut result) in wave.into_iter().zip(results) {
            if let Some(message) = result.faults.pop() {
                return Err(Error { pass: "lower", function: result.func.name, message });
            }
            if !search.live.reads_any_key && matches!(body, Body::Entry(id) | Body::Fallback(id) if uses_any_key(cx, id)) {
                search.read_any_key();
            }
            search.live.needs_source |= result.func.body.nodes.values().any(|node| Some(node.op) == source_reader);
            result.refs.iter().for_each(|reference| search.follow(reference));
            lowered.insert(body, result);
        }
    }
}

/// The routines that the frontend calls with a key of the program's, and that key's position.
const KEYED_ROUTINES: [(&str, usize); 4] = [("hasIn", 0), ("deleteKeyed", 1), ("getWithReceiver", 1), ("setWithReceiver", 1)];

/// Whether the function may look up a name that no code holds as a constant.
fn uses_any_key(cx: &Cx, id: FuncId) -> bool {
    let func = cx.generic(id);
    if func.is_builtin {
        return func.reflects;
    }
    let mut nodes = func.body.blocks.values().flat_map(|block| &block.insts).map(|&inst| &func.body[inst]);
    nodes.any(|node| {
        let position = match node.op {
            Op::GetKeyed | Op::SetKeyed(_) => Some(1),
            Op::CallRoutine(callee) => {
                KEYED_ROUTINES.iter().find(|(name, _)| cx.program.routines.get(*name) == Some(&callee)).map(|found| found.1)
            }
            _ => None,
        };
        position.map(|position| &func.body[node.args[position]]).is_some_and(|key| {
            key.ty.may_be(Type::STRING | Type::SYMBOL | Type::OBJECT) && !matches!(key.op, Op::Const(_))
        })
    })
}

fn lower_one(cx: &Cx, fast: &FastBodies, symbols: &Symbols, body: Body) -> Lowered {
    let no_points = BTreeSet::new();
    let job = match body {
        Body::Stub(stub) => return lower::stub(cx, symbols, stub),
        Body::Entry(id) => {
            let func = fast.bodies.get(&id);
            Job { id, func: func.unwrap_or_else(|| cx.generic(id)), body, is_fast: func.is_some(), points: &no_points }
        }
        Body::Fallback(id) => Job { id, func: cx.generic(id), body, is_fast: false, points: fast.points.get(&id).unwrap_or(&no_points) },
    };
    lower::lower(cx, symbols, job)
}

impl Search<'_> {
    fn follow(&mut self, reference: &Ref) {
        match *reference {
            Ref::Calls(body) | Ref::TableIndex(body) => _ = self.bodies.insert(body),
            Ref::Constant(constant) => self.name(constant),
            Ref::Info(id) => self.keep_info(id),
            Ref::Header(shape) => self.keep_layout(shape.layout),
            Ref::Layout(layout) => self.keep_layout(layout),
            Ref::Exit(ref plan) => self.follow_exit(plan),
            Ref::Cache | Ref::ExitBalance(_) | Ref::Site(_) | Ref::Nursery | Ref::ShadowStack => {}
        }
    }

    fn follow_exit(&mut self, plan: &ExitPlan) {
        self.bodies.extend(plan.frames.iter().map(|frame| Body::Fallback(frame.0)));
        for source in &plan.sources {
            match *source {
                Source::Constant(constant) => self.name(constant),
                Source::Header(shape) => self.keep_layout(shape.layout),
                Source::Code(id) => self.keep_function(id),
                Source::Slot(..) | Source::New(..) => {}
            }
        }
    }

    fn keep(&mut self, constant: Constant) {
        match constant {
            Constant::String(text) => _ = self.live.strings.insert(text),
            Constant::Cell(cell) => _ = self.live.cells.insert(cell),
            _ => {}
        }
    }

    fn name(&mut self, constant: Constant) {
        self.keep(constant);
        let key = match constant {
            Constant::String(text) => Key::String(text),
            Constant::Cell(cell) => Key::Symbol(cell),
            _ => return,
        };
        if self.live.named.insert(key) {
            self.woken.extend(self.waiting.swap_remove(&key).into_iter().flatten().map(|property| (key, property)));
        }
    }

    fn read_any_key(&mut self) {
        self.live.reads_any_key = true;
        self.woken.extend(self.waiting.drain(..).flat_map(|(key, all)| all.into_iter().map(move |found| (key, found))));
    }

    fn keep_info(&mut self, id: FuncId) {
        self.live.strings.insert(self.cx.program.funcs[id].name);
    }

    fn keep_function(&mut self, id: FuncId) {
        self.keep_info(id);
        self.bodies.insert(Body::Entry(id));
    }

    /// A key in a layout counts as named: `for…in` can hand it to code, and assigning it looks it up.
    fn keep_layout(&mut self, layout: LayoutId) {
        let layouts = &self.cx.program.layouts;
        for id in layouts.lineage(layout) {
            match layouts.last(id) {
                Some((_, key, _)) if self.layouts.insert(id) => self.name(key.into()),
                _ => break,
            }
        }
    }

    fn follow_data(&mut self) {
        loop {
            if let Some((key, property)) = self.woken.pop() {
                self.keep(key.into());
                match property {
                    Property::Data { value: value @ Constant::Cell(_), .. } => self.name(value),
                    Property::Data { value, .. } => self.keep(value),
                    Property::Accessor { get, set, .. } => [get, set].into_iter().for_each(|half| self.keep(half)),
                }
            } else if let Some(&cell) = self.live.cells.get_index(self.cells_done) {
                self.cells_done += 1;
                self.follow_cell(cell);
            } else {
                return;
            }
        }
    }

    fn follow_cell(&mut self, cell: CellId) {
        match &self.cx.program.cells[cell] {
            StaticCell::Object(object) => {
                self.live.cells.extend(object.prototype);
                if let Some((id, environment)) = object.function {
                    self.keep_function(id);
                    self.keep(environment);
                }
                object.hidden.iter().chain(&object.elements).for_each(|&value| self.name(value));
                for &(key, property) in &object.properties {
                    // The kernel reads a constructor's `prototype` without any code naming it.
                    let is_implicit = object.function.is_some() && key == self.cx.names.prototype;
                    if is_implicit {
                        self.name(key.into());
                    }
                    if self.live.keeps(object.is_builtin, key, property) {
                        self.woken.push((key, property));
                    } else {
                        self.waiting.entry(key).or_default().push(property);
                    }
                }
            }
            StaticCell::Environment { slots, .. } => slots.iter().for_each(|&value| self.name(value)),
            StaticCell::Symbol { description, .. } => self.live.strings.extend(*description),
            StaticCell::BigInt { .. } | StaticCell::Bytes(_) => {}
        }
    }
}
