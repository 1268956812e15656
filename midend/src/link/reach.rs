//! Finds what a program can reach, by lowering functions and following what they refer to.
//!
//! A built-in object's properties are not enumerable, so a program can find one only by its key.
//! Such a property is therefore live only if its key is, or if live code can read a key that it
//! computes. A key that is merely a property's name does not count: nothing can read it from there
//! without reflection. No computed key reaches an object that `exposure` shows to be confined, and
//! under `--trim` none is taken to reach any but `Object.prototype`.

use super::bodies::lower_one;
use super::exposure::Exposure;
use super::keys::{Keys, Need, Reader};
use crate::Error;
use crate::context::Cx;
use crate::lower::{Body, ExitPlan, Lowered, Ref, Source, Stub, Symbols};
use crate::passes::callees::{function_in, instructions};
use crate::speculate::FastBodies;
use aotc_ir::high::{CellId, Constant, Func, FuncId, Key, LayoutId, Op, Origin, Property, StaticCell, StrId, Type};
use aotc_layout::object::attributes;
use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::collections::hash_map::Entry;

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
    /// The properties of live objects that are left out.
    pub dropped: FxHashSet<(CellId, Key)>,
    /// Those of them that the program is not proven never to ask for.
    pub listed: Vec<(CellId, Key)>,
    /// The built-in functions that are there but can never be called, and so have no code and no properties.
    pub shells: FxHashSet<CellId>,
    pub causes: FxHashMap<Item, Cause>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Body(Body),
    Cell(CellId),
}

/// Why something became live.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cause {
    /// What refers to it, or has the key that it is a property under. `None` for the roots.
    pub by: Option<Item>,
    pub key: Option<Key>,
    pub is_computed: bool,
    /// Whether `by` is what lets the global object get to other code.
    pub exposes_global: bool,
    pub origin: Option<Origin>,
}

impl From<Item> for Cause {
    fn from(item: Item) -> Cause {
        Cause { by: Some(item), ..Cause::default() }
    }
}

struct Search<'a> {
    cx: &'a Cx,
    live: Live,
    /// Of whatever is kept next.
    cause: Cause,
    bodies: Set<Body>,
    layouts: FxHashSet<LayoutId>,
    cells_done: usize,
    bigint_prototype: CellId,
    bigint_sources: Vec<CellId>,
    global: CellId,
    object_prototype: CellId,
    function_prototype: CellId,
    /// The keys that live code or data holds as values, and what held each first.
    named: FxHashMap<Key, Option<Item>>,
    any_key: Option<(Need, Cause)>,
    keys: Keys<'a>,
    exposure: Exposure<'a>,
    /// The functions that those two have seen, each with the live body that led to it.
    analysed: FxHashMap<FuncId, Body>,
    /// The properties of live built-in objects that are not kept so far.
    waiting: Vec<(CellId, Key, Property)>,
}

pub fn lower_reachable(
    cx: &Cx,
    fast: &FastBodies,
    symbols: &Symbols,
    kernel_needs: &[Constant],
    primitive_names: &[Key],
) -> Result<(Live, IndexMap<Body, Lowered>), Error> {
    let kernel_keys: Vec<Key> = kernel_needs.iter().filter_map(|&constant| cx.key_of(constant)).collect();
    let mut search = Search {
        cx,
        live: Live::default(),
        cause: Cause::default(),
        bodies: [Stub::Start, Stub::Overflow].into_iter().map(Body::Stub).collect(),
        layouts: FxHashSet::default(),
        cells_done: 0,
        bigint_prototype: cx.builtin("BigIntPrototype"),
        bigint_sources: BIGINT_SOURCES.map(|name| cx.builtin(name)).into(),
        global: cx.builtin("globalObject"),
        object_prototype: cx.builtin("ObjectPrototype"),
        function_prototype: cx.builtin("FunctionPrototype"),
        named: primitive_names.iter().map(|&key| (key, None)).collect(),
        any_key: None,
        keys: Keys::new(cx, [&kernel_keys, primitive_names].concat()),
        exposure: Exposure::new(cx),
        analysed: FxHashMap::default(),
        waiting: Vec::new(),
    };
    kernel_needs.iter().for_each(|&constant| search.keep(constant));
    let source_reader = symbols.linker.kernel_function("function_source").map(|found| aotc_ir::low::Op::Call(found.0));
    let mut lowered = IndexMap::new();
    loop {
        search.follow_data();
        let wave: Vec<Body> = search.bodies[lowered.len()..].iter().copied().collect();
        if wave.is_empty() && !search.find_any_key(&kernel_keys) {
            return Ok((search.finish(), lowered));
        }
        // From here on, only a computed key leads to what is found.
        let is_rare = cx.options.prefers_size || search.any_key.is_some();
        let results: Vec<Lowered> = wave.par_iter().map(|&body| lower_one(cx, fast, symbols, body, is_rare)).collect();
        cx.check()?;
        search.analyse(&wave);
        for (body, mut result) in wave.into_iter().zip(results) {
            if let Some(message) = result.faults.pop() {
                return Err(Error { pass: "lower", function: result.func.name, message });
            }
            if let Body::Entry(id) | Body::Fallback(id) | Body::Direct(id) = body {
                let mut funcs = fast.bodies.get(&id).into_iter().chain([cx.generic(id)]);
                search.live.throws_primitives |= funcs.any(throws_primitives);
            }
            search.live.needs_source |= result.func.body.nodes.values().any(|node| Some(node.op) == source_reader);
            search.cause = Item::Body(body).into();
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

impl Search<'_> {
    /// Looks at the functions of these bodies, and whatever may have been inlined into them.
    fn analyse(&mut self, wave: &[Body]) {
        let mut fresh = Vec::new();
        for &body in wave {
            let (Body::Entry(root) | Body::Fallback(root)) = body else { continue };
            let mut pending = vec![root];
            while let Some(id) = pending.pop() {
                if let Entry::Vacant(entry) = self.analysed.entry(id) {
                    entry.insert(body);
                    fresh.push(id);
                    let code = instructions(&self.cx.simplified(id).body);
                    pending.extend(code.filter_map(|(_, node)| function_in(self.cx, node.op)));
                }
            }
        }
        if self.any_key.is_none_or(|found| found.0 < Need::Value) {
            fresh.iter().for_each(|&id| self.keys.add(id));
        }
        self.exposure.add(&fresh);
    }

    /// The body to blame for what a function does.
    fn body_of(&self, id: FuncId) -> Item {
        Item::Body(if self.bodies.contains(&Body::Entry(id)) { Body::Entry(id) } else { self.analysed[&id] })
    }

    /// Returns whether it has found that computed keys need more than was known.
    fn find_any_key(&mut self, kernel_keys: &[Key]) -> bool {
        let is_news = |reader: &Reader| self.any_key.is_none_or(|known| known.0 < reader.need);
        let Some(Reader { need, func, origin }) = self.keys.neediest_reader().filter(is_news) else { return false };
        self.any_key = Some((need, Cause { is_computed: true, origin, ..self.body_of(func).into() }));
        // The kernel's own searches must not pass for the program's. That for `constructor` says what it is.
        for &key in kernel_keys.iter().filter(|&&key| self.cx.options.trim && key != self.cx.names.constructor) {
            self.named.entry(key).or_insert(None);
        }
        true
    }

    /// Why a property of a built-in object must be kept, if it must.
    fn need_for(&self, holder: CellId, key: Key, property: Property) -> Option<Cause> {
        let (Property::Data { attributes, .. } | Property::Accessor { attributes, .. }) = property;
        let is_confined = self.exposure.is_confined(holder);
        let namer = match is_confined && holder == self.global {
            true => self.exposure.global_names.get(&key).map(|&id| Some(self.body_of(id))),
            false => self.named.get(&key).copied(),
        };
        match namer {
            Some(by) => Some(Cause { by, key: Some(key), ..Cause::default() }),
            None if is_confined => None,
            None if attributes & attributes::ENUMERABLE != 0 => Some(Item::Cell(holder).into()),
            None => {
                let (need, cause) = self.any_key.filter(|_| self.is_open(holder))?;
                let exposure = self.exposure.global_exposer.filter(|_| holder == self.global);
                let exposure =
                    exposure.map(|(id, origin)| Cause { exposes_global: true, origin, ..self.body_of(id).into() });
                (need == Need::Value || self.shell_in(property).is_none()).then_some(exposure.unwrap_or(cause))
            }
        }
    }

    /// Whether a computed key is taken to reach the object.
    fn is_open(&self, holder: CellId) -> bool {
        !self.exposure.is_confined(holder) && (!self.cx.options.trim || holder == self.object_prototype)
    }

    /// The function in a property, if nothing but calling it or reading its own properties can tell it from a shell.
    fn shell_in(&self, property: Property) -> Option<(CellId, FuncId)> {
        let Property::Data { value: value @ Constant::Cell(cell), .. } = property else { return None };
        let object = self.cx.static_object(value).filter(|it| it.prototype == Some(self.function_prototype))?;
        Some((cell, object.function?.0))
    }

    fn finish(mut self) -> Live {
        let (may_leak, waiting) = (self.exposure.may_leak(), std::mem::take(&mut self.waiting));
        let (present, absent): (Vec<_>, Vec<_>) =
            waiting.into_iter().partition(|&(holder, ..)| self.any_key.is_some() && self.is_open(holder));
        present.iter().for_each(|&(_, key, _)| self.keep(key.into()));
        self.follow_data();
        for (_, _, property) in present {
            let (cell, id) = self.shell_in(property).expect("anything else has been kept");
            self.keep_info(id);
            self.live.shells.extend(self.live.cells.insert(cell).then_some(cell));
        }
        for (holder, key, _) in absent {
            self.live.dropped.insert((holder, key));
            if if self.exposure.is_confined(holder) { may_leak } else { self.any_key.is_some() } {
                self.live.listed.push((holder, key));
            }
        }
        self.live
    }

    fn keep_body(&mut self, body: Body) {
        if self.bodies.insert(body) {
            self.live.causes.insert(Item::Body(body), self.cause);
        }
    }

    fn keep_cell(&mut self, cell: CellId) {
        if self.live.cells.insert(cell) {
            self.live.causes.insert(Item::Cell(cell), self.cause);
        }
    }

    fn follow(&mut self, reference: &Ref) {
        match *reference {
            Ref::Calls(body) | Ref::TableIndex(body) => self.keep_body(body),
            Ref::Constant(constant) => self.name(constant),
            Ref::Info(id) => self.keep_info(id),
            Ref::Header(shape) => self.keep_layout(shape.layout),
            Ref::Layout(layout) => self.keep_layout(layout),
            Ref::Exit(ref plan) => self.follow_exit(plan),
            Ref::Access(key, _) => self.name(key.into()),
            Ref::AccessCaches
            | Ref::Cache
            | Ref::Headers(_)
            | Ref::ExitBalance(_)
            | Ref::Site(_)
            | Ref::Nursery
            | Ref::ShadowStack => {}
        }
    }

    fn follow_exit(&mut self, plan: &ExitPlan) {
        plan.frames.iter().for_each(|frame| self.keep_body(Body::Fallback(frame.0)));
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
            Constant::Cell(cell) if cell != self.bigint_prototype => self.keep_cell(cell),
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
        self.named.entry(key).or_insert(self.cause.by);
    }

    fn keep_info(&mut self, id: FuncId) {
        self.live.closures.insert(id);
        self.live.strings.insert(self.cx.program.funcs[id].name);
    }

    fn keep_function(&mut self, id: FuncId) {
        self.keep_info(id);
        self.keep_body(Body::Entry(id));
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
        let mut is_growing = true;
        while is_growing {
            while let Some(&cell) = self.live.cells.get_index(self.cells_done) {
                self.cells_done += 1;
                self.cause = Item::Cell(cell).into();
                self.follow_cell(cell);
            }
            let waiting = std::mem::take(&mut self.waiting);
            for &(holder, key, property) in &waiting {
                match self.need_for(holder, key, property) {
                    Some(cause) => {
                        self.cause = cause;
                        self.keep_property(holder, key, property);
                    }
                    None => self.waiting.push((holder, key, property)),
                }
            }
            is_growing = self.waiting.len() < waiting.len();
        }
    }

    fn keep_property(&mut self, holder: CellId, key: Key, property: Property) {
        self.keep(key.into());
        match property {
            Property::Data { value: value @ Constant::Cell(_), .. } => self.hold(holder, value),
            Property::Data { value, .. } => self.keep(value),
            Property::Accessor { get, set, .. } => [get, set].into_iter().for_each(|half| self.keep(half)),
        }
    }

    fn hold(&mut self, holder: CellId, value: Constant) {
        self.exposure.hold(holder, value);
        self.name(value);
    }

    fn follow_cell(&mut self, cell: CellId) {
        if self.bigint_sources.contains(&cell) || self.cx.type_of(Constant::Cell(cell)) == Type::BIGINT {
            self.live.has_bigint = true;
            self.keep_cell(self.bigint_prototype);
        }
        match &self.cx.program.cells[cell] {
            StaticCell::Object(object) => {
                if let Some(prototype) = object.prototype {
                    self.exposure.hold(cell, Constant::Cell(prototype));
                    self.keep_cell(prototype);
                }
                if let Some((id, environment)) = object.function {
                    self.keep_function(id);
                    self.keep(environment);
                }
                object.hidden.iter().chain(&object.elements).for_each(|&value| self.hold(cell, value));
                for &(key, property) in &object.properties {
                    // The kernel reads a constructor's `prototype` without any code naming it.
                    let is_implicit = object.function.is_some() && key == self.cx.names.prototype;
                    if is_implicit {
                        self.name(key.into());
                    }
                    // A literal names what it would have named had it been made at run time.
                    if let (Some(_), Property::Data { value, .. }) = (object.capacity, property) {
                        [key.into(), value].into_iter().for_each(|constant| self.name(constant));
                    }
                    if object.is_builtin && !is_implicit {
                        self.waiting.push((cell, key, property));
                    } else {
                        self.keep_property(cell, key, property);
                    }
                }
            }
            StaticCell::Environment { slots, .. } => slots.iter().for_each(|&value| self.hold(cell, value)),
            StaticCell::Symbol { description, .. } => self.live.strings.extend(*description),
            StaticCell::BigInt { .. } | StaticCell::Bytes(_) => {}
        }
    }
}
