//! Finds what a program can reach, by lowering functions and following what they refer to.
//!
//! A built-in object's properties are not enumerable, so a program can find one only by its key.
//! Such a property is therefore live only if its key is, or if live code can read a key that it
//! computes. A key that is merely a property's name does not count: nothing can read it from there
//! without reflection.

use super::keys::Keys;
use crate::Error;
use crate::context::Cx;
use crate::lower::{self, Body, ExitPlan, Job, Lowered, Ref, Source, Stub, Symbols};
use crate::passes::callees::instructions;
use crate::speculate::FastBodies;
use aotc_ir::high::{CellId, Constant, Func, FuncId, Key, LayoutId, Op, Property, StaticCell, StrId, Type};
use aotc_layout::object::attributes;
use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::collections::BTreeSet;

type Set<T> = IndexSet<T, FxBuildHasher>;

/// A program that reaches none of these, and has no literal, can never hold a BigInt.
const BIGINT_SOURCES: [&str; 4] =
    ["BigIntConstructor", "BigInt64ArrayConstructor", "BigUint64ArrayConstructor", "DataViewConstructor"];

#[derive(Default)]
pub struct Live {
    pub cells: Set<CellId>,
    pub strings: Set<StrId>,
    /// The functions that are values.
    pub closures: Set<FuncId>,
    /// Without it `BigInt.prototype` is not live, since the code that refers to that never runs.
    pub has_bigint: bool,
    pub throws_primitives: bool,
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
    bigint_prototype: CellId,
    bigint_sources: Vec<CellId>,
    /// Properties of live objects that are kept as soon as their key is named.
    waiting: IndexMap<Key, Vec<Property>, FxBuildHasher>,
    woken: Vec<(Key, Property)>,
}

pub fn lower_reachable(
    cx: &Cx,
    fast: &FastBodies,
    symbols: &Symbols,
    kernel_needs: &[Constant],
    primitive_names: &[Key],
) -> Result<(Live, IndexMap<Body, Lowered>), Error> {
    let mut search = Search {
        cx,
        live: Live::default(),
        bodies: [Stub::Start, Stub::Overflow].into_iter().map(Body::Stub).collect(),
        layouts: FxHashSet::default(),
        cells_done: 0,
        bigint_prototype: cx.builtin("BigIntPrototype"),
        bigint_sources: BIGINT_SOURCES.map(|name| cx.builtin(name)).into(),
        waiting: IndexMap::default(),
        woken: Vec::new(),
    };
    kernel_needs.iter().for_each(|&constant| search.keep(constant));
    search.live.named.extend(primitive_names);
    let kernel_keys = kernel_needs.iter().filter_map(|&constant| cx.key_of(constant));
    let mut keys = Keys::new(cx, kernel_keys.chain(primitive_names.iter().copied()).collect());
    let source_reader = symbols.linker.kernel_function("function_source").map(|found| aotc_ir::low::Op::Call(found.0));
    let mut lowered = IndexMap::new();
    loop {
        search.follow_data();
        let wave: Vec<Body> = search.bodies[lowered.len()..].iter().copied().collect();
        if wave.is_empty() {
            if search.live.reads_any_key || !keys.reads_any_key() {
                return Ok((search.live, lowered));
            }
            search.read_any_key();
        }
        let results: Vec<Lowered> = wave.par_iter().map(|&body| lower_one(cx, fast, symbols, body)).collect();
        cx.check()?;
        for (body, mut result) in wave.into_iter().zip(results) {
            if let Some(message) = result.faults.pop() {
                return Err(Error { pass: "lower", function: result.func.name, message });
            }
            if let Body::Entry(id) | Body::Fallback(id) = body {
                if !search.live.reads_any_key {
                    keys.add(id);
                }
                let mut funcs = fast.bodies.get(&id).into_iter().chain([cx.generic(id)]);
                search.live.throws_primitives |= funcs.any(throws_primitives);
            }
            search.live.needs_source |= result.func.body.nodes.values().any(|node| Some(node.op) == source_reader);
            result.refs.iter().for_each(|reference| search.follow(reference));
            lowered.insert(body, result);
        }
    }
}

/// Whether the function may throw a primitive that it has not caught.
fn throws_primitives(func: &Func) -> bool {
    let mut thrown =
        instructions(&func.body).filter(|(_, node)| node.op == Op::Throw).map(|(_, node)| &func.body[node.args[0]]);
    thrown.any(|value| value.op != Op::Caught && value.ty.may_be(Type::PRIMITIVE))
}

fn lower_one(cx: &Cx, fast: &FastBodies, symbols: &Symbols, body: Body) -> Lowered {
    let no_points = BTreeSet::new();
    let job = match body {
        Body::Stub(stub) => return lower::stub(cx, symbols, stub),
        Body::Entry(id) if fast.loops.contains_key(&id) => return lower::trampoline(cx, symbols, id),
        Body::Entry(id) | Body::Looping(id) => {
            let func = fast.bodies.get(&id);
            let is_fast = func.is_some();
            Job { id, func: func.unwrap_or_else(|| cx.generic(id)), body, is_fast, points: &no_points, loops: &[] }
        }
        Body::Fallback(id) => {
            let (points, loops) =
                (fast.points.get(&id).unwrap_or(&no_points), fast.loops.get(&id).map_or(&[][..], Vec::as_slice));
            Job { id, func: cx.generic(id), body, is_fast: false, points, loops }
        }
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
            Constant::Cell(cell) if cell != self.bigint_prototype => _ = self.live.cells.insert(cell),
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
        self.live.closures.insert(id);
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
        if self.bigint_sources.contains(&cell) || self.cx.type_of(Constant::Cell(cell)) == Type::BIGINT {
            self.live.has_bigint = true;
            self.live.cells.insert(self.bigint_prototype);
        }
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
