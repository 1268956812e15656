//! Predicts, for the whole program, the types, shapes and callees that each operation will meet.
//!
//! It is a points-to analysis that need not be sound, since every use of it is guarded. That lets
//! it give up cheaply: where it loses track of a receiver it goes by the property's name, and it
//! knows the larger built-ins only by the short descriptions in `models`.
//!
//! Small functions, and built-ins marked `@inline`, are analysed once for each call, so that what
//! is inlined has its own predictions.

mod calls;
mod gaps;
pub mod guess;
mod heap;
mod heat;
mod heirs;
mod literals;
mod models;
mod profiled;
mod shapes;
mod solver;
mod transfer;

pub use calls::key_in;
pub use heap::Place;
pub use transfer::literal;

use crate::context::Cx;
use aotc_ir::high::{FuncId, Key, LayoutId, Shape};
use aotc_ir::{Block, Value};
use cranelift_entity::{EntitySet, PrimaryMap};
use guess::{ContextId, Guess, Thing};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::collections::BTreeMap;

pub struct Context {
    pub func: FuncId,
    /// The call that it is for. `None` if it stands for all that have no context of their own.
    pub caller: Option<(ContextId, Value)>,
    pub values: Vec<Guess>,
    pub reached: EntitySet<Block>,
}

/// A call that is likely to run some function.
pub struct CallOf {
    /// How many arguments it passes, if that is fixed.
    pub count: Option<usize>,
    /// Whether it is a plain call in the program's own code, and likely to run no other function.
    pub is_direct: bool,
}

/// The contexts that one copy of a function's code may run as.
pub type View = SmallVec<[ContextId; 2]>;

#[derive(Default)]
pub struct Prediction {
    contexts: PrimaryMap<ContextId, Context>,
    /// The contexts of each function that was reached.
    pub funcs: BTreeMap<FuncId, View>,
    callees: FxHashMap<(ContextId, Value), SmallVec<[ContextId; 1]>>,
    places: FxHashMap<Place, Guess>,
    /// The shape of each thing that keeps one from the end of its construction on.
    shapes: FxHashMap<Thing, Shape>,
    /// For a thing that may gain properties later, the layout that it always starts with.
    first_fields: FxHashMap<Thing, LayoutId>,
    /// The functions that see a thing before it is complete.
    builders: FxHashSet<(Thing, FuncId)>,
    /// The shape of a literal just before each spread into it.
    pub spreads: FxHashMap<(FuncId, Value), Shape>,
    calls: FxHashMap<FuncId, Vec<CallOf>>,
    /// The names that something has as an accessor.
    accessors: FxHashSet<Key>,
    /// The kinds of the instances of built-in classes, by their prototypes.
    kinds: FxHashMap<aotc_ir::high::CellId, u8>,
    /// The functions that may run many times.
    pub hot: EntitySet<FuncId>,
    /// The functions that are likely to throw whenever they are called.
    throwers: EntitySet<FuncId>,
    /// The functions that unseen code may call.
    pub escaped: EntitySet<FuncId>,
    /// What a profile saw, which overrules the rest.
    pub observed: crate::profile::observed::Observed,
}

/// Also makes the layouts that constructors lead to, and sizes their instances.
pub fn predict(cx: &mut Cx) -> Prediction {
    let observed = crate::profile::observed::Observed::new(cx);
    observed.resize_literals(cx);
    let mut solver = solver::Solver::new(cx);
    solver.found.observed = observed;
    solver.solve();
    let (mut prediction, things) = solver.finish();
    prediction.escaped.extend(things.escaped.iter().filter_map(|&thing| code_of(cx, thing)));
    heat::find_throwers(cx, &mut prediction);
    prediction.hot = heat::hot_functions(cx, &prediction);
    prediction.take_observed_heat();
    prediction.calls = calls::by_callee(cx, &prediction);
    shapes::assign(cx, &mut prediction, &things);
    prediction.make_observed_shapes(cx);
    prediction
}

impl Prediction {
    pub fn guess(&self, view: &[ContextId], value: Value) -> Guess {
        let mut guess = Guess::default();
        for &context in view {
            guess.absorb(&self.contexts[context].values[value.as_u32() as usize], &mut |_| {});
        }
        guess
    }

    pub fn reaches(&self, view: &[ContextId], block: Block) -> bool {
        view.iter().any(|&context| self.contexts[context].reached.contains(block))
    }

    fn callee_contexts<'a>(&'a self, view: &'a [ContextId], call: Value) -> impl Iterator<Item = ContextId> + 'a {
        view.iter().filter_map(move |&context| self.callees.get(&(context, call))).flatten().copied()
    }

    /// Whether a call is only likely to run functions that always throw.
    pub fn never_returns(&self, view: &[ContextId], call: Value) -> bool {
        let mut callees = self.callee_contexts(view, call).peekable();
        callees.peek().is_some() && callees.all(|context| self.throwers.contains(self.contexts[context].func))
    }

    /// The functions that an instruction runs, apart from opaque built-ins.
    pub fn callees_of(&self, view: &[ContextId], call: Value) -> Vec<FuncId> {
        let mut found: Vec<FuncId> =
            self.callee_contexts(view, call).map(|context| self.contexts[context].func).collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The contexts of the program's functions that an instruction runs, directly or through built-ins.
    fn program_contexts(&self, cx: &Cx, mut pending: Vec<ContextId>) -> Vec<ContextId> {
        let mut found = Vec::new();
        while let Some(context) = pending.pop() {
            let func = cx.generic(self.contexts[context].func);
            if func.is_builtin {
                let calls = func.body.blocks.values().flat_map(|block| &block.insts);
                pending.extend(calls.filter_map(|&inst| self.callees.get(&(context, inst))).flatten());
            } else {
                found.push(context);
            }
        }
        found
    }

    /// Those functions, leaving out what is reached through the direct callees in `except`.
    pub fn program_callees(&self, cx: &Cx, view: &[ContextId], call: Value, except: &[FuncId]) -> Vec<FuncId> {
        let direct = self.callee_contexts(view, call).filter(|&context| !except.contains(&self.contexts[context].func));
        self.program_contexts(cx, direct.collect()).into_iter().map(|context| self.contexts[context].func).collect()
    }

    /// The contexts in which a call runs a function.
    pub fn callee_view(&self, view: &[ContextId], call: Value, callee: FuncId) -> View {
        let mut found: View =
            self.callee_contexts(view, call).filter(|&context| self.contexts[context].func == callee).collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Whether a read from the thing finds its own property.
    pub fn has_own(&self, thing: Thing, key: Key) -> bool {
        self.at(Place::Field(thing, key)).is_some()
    }

    pub fn at(&self, place: Place) -> Option<&Guess> {
        self.places.get(&place).filter(|guess| !guess.is_empty())
    }

    /// The shape of a thing, as the code of `func` sees it.
    pub fn shape(&self, thing: Thing, func: FuncId) -> Option<Shape> {
        self.shapes.get(&thing).copied().filter(|_| !self.builders.contains(&(thing, func)))
    }

    /// A layout that the thing's own starts with, and whose slots are all inline.
    pub fn first_fields(&self, thing: Thing, func: FuncId) -> Option<LayoutId> {
        self.first_fields.get(&thing).copied().filter(|_| !self.builders.contains(&(thing, func)))
    }

    /// Whether neither the thing nor its prototypes are ever seen to get the property.
    pub fn lacks(&self, thing: Thing, key: Key) -> bool {
        let parent = |&holder: &Thing| self.at(Place::Prototype(holder)).and_then(|found| Some(*found.things.first()?));
        let has = |holder| self.has_own(holder, key) || self.at(Place::Getter(holder, key)).is_some();
        matches!(thing, Thing::Instance(_) | Thing::Literal(..))
            && !std::iter::successors(Some(thing), parent).take(heap::MAX_CHAIN).any(has)
    }

    /// The kind of an instance of a built-in class.
    pub fn kind(&self, thing: Thing) -> Option<u8> {
        match thing {
            Thing::Builtin(prototype, _) => self.kinds.get(&prototype).copied(),
            Thing::Iterator(kind, ..) => Some(kind),
            _ => None,
        }
    }

    pub fn calls_of(&self, id: FuncId) -> &[CallOf] {
        self.calls.get(&id).map_or(&[], Vec::as_slice)
    }

    pub fn may_be_accessor(&self, key: Key) -> bool {
        self.accessors.contains(&key)
    }

    /// The getter that the thing inherits. It is unknown if there is none, or if the thing has its own.
    pub fn inherited_getter(&self, thing: Thing, key: Key) -> Guess {
        match self.accessors_of(thing, key)[..] {
            [getter, ..] if self.at(Place::Getter(thing, key)).is_none() && !self.has_own(thing, key) => getter.clone(),
            _ => guess::UNKNOWN.into(),
        }
    }

    /// The getters and setters for a key that the thing has or inherits.
    pub fn accessors_of(&self, thing: Thing, key: Key) -> Vec<&Guess> {
        let (mut chain, mut found) = (vec![thing], Vec::new());
        let mut done = 0;
        while let Some(&holder) = chain.get(done) {
            done += 1;
            let own: Vec<_> = [Place::Getter(holder, key), Place::Setter(holder, key)]
                .into_iter()
                .filter_map(|p| self.at(p))
                .collect();
            if own.is_empty() {
                let parents = self.at(Place::Prototype(holder)).into_iter().flat_map(|guess| &guess.things);
                chain.extend(parents.filter(|parent| !chain.contains(parent)).collect::<Vec<_>>());
            }
            found.extend(own);
        }
        found
    }
}

/// The code of a thing that can be called.
pub fn code_of(cx: &Cx, thing: Thing) -> Option<FuncId> {
    match thing {
        Thing::Function(id) => Some(id),
        Thing::Static(cell) => cx.static_function(aotc_ir::high::Constant::Cell(cell)).map(|function| function.0),
        _ => None,
    }
}

/// The type that a thing has.
pub fn type_of(cx: &Cx, thing: Thing) -> aotc_ir::high::Type {
    use aotc_ir::high::{Constant, Type};
    match thing {
        Thing::AnyArray | Thing::Array(..) => Type::ARRAY,
        Thing::Function(_) => Type::FUNCTION,
        Thing::Static(cell) => cx.type_of(Constant::Cell(cell)),
        _ => Type::OTHER_OBJECT,
    }
}
