//! The analysis's picture of the heap: what each thing's properties and elements may hold.

use super::guess::{self, ContextId, Guess, Thing};
use super::solver::{Solver, User};
use crate::context::Cx;
use aotc_ir::Value;
use aotc_ir::high::{CellId, Constant, Func, FuncId, FuncKind, Key, Property, Shape, Slot, StaticCell, Type};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Field(Thing, Key),
    Getter(Thing, Key),
    Setter(Thing, Key),
    Prototype(Thing),
    /// What is stored under computed keys; also a collection's values.
    Elements(Thing),
    /// All the fields of a thing together.
    Everything(Thing),
    /// The field of this name in any thing.
    Named(Key),
    /// What is stored under this name in receivers that the analysis has lost track of.
    Stray(Key),
    /// True for an array that is surely given a named property, and so is not plain.
    Adorned(Thing),
    /// The objects that inherit from a prototype.
    Heirs(Thing),
    /// The prototypes that have the function as a method.
    Home(FuncId),
    Hidden(Thing, u8),
    Slot(Slot),
    Result(ContextId),
}

#[derive(Default)]
pub struct Things {
    /// The names that are written to each thing.
    pub keys: IndexMap<Thing, IndexSet<Key, FxBuildHasher>, FxBuildHasher>,
    /// Those that may gain, lose or redefine properties in other ways.
    pub irregular: FxHashSet<Thing>,
    /// Of those, the ones whose layouts may not even start as they did.
    pub reshaped: FxHashSet<Thing>,
    /// Those that code the analysis cannot see may use.
    pub escaped: IndexSet<Thing, FxBuildHasher>,
    described: FxHashSet<Thing>,
    /// The `module` objects whose `exports` have not been looked at, each with the function that makes it.
    pub modules: Vec<(Thing, FuncId)>,
    /// The classes that have a method of each name.
    pub classes_with: FxHashMap<Key, Vec<FuncId>>,
    /// The names of the methods lately called on unknown receivers.
    pub called_by_name: IndexSet<Key, FxBuildHasher>,
    /// The reads that nothing was found for.
    pub read_by_name: FxHashSet<(ContextId, Value)>,
}

impl Things {
    /// Whether the thing is likely never to have a property that the shape lacks.
    pub fn has_only(&self, cx: &Cx, thing: Thing, shape: Shape) -> bool {
        let is_in_shape = |&key: &Key| cx.program.layouts.find(shape.layout, key).is_some();
        !self.irregular.contains(&thing) && self.keys[&thing].iter().all(is_in_shape)
    }
}

/// Prototype chains are short; a longer one is a cycle in the analysis's picture.
pub const MAX_CHAIN: usize = 16;

/// Whose methods a name is taken to mean when nothing is known of the receiver.
const COMMON_PROTOTYPES: [&str; 4] = ["StringPrototype", "ArrayPrototype", "FunctionPrototype", "DataViewPrototype"];

impl Solver<'_> {
    pub fn builtin(&self, name: &str) -> Guess {
        self.cx.program.builtins.get(name).map_or(guess::UNKNOWN.into(), |&cell| Thing::Static(cell).into())
    }

    pub fn constant(&self, constant: Constant) -> Guess {
        match constant {
            Constant::Number(bits) => Guess::of_number(f64::from_bits(bits)),
            Constant::Bool(truth) => if truth { guess::TRUE } else { guess::FALSE }.into(),
            Constant::Cell(cell) => match self.cx.static_object(constant) {
                Some(object) if object.is_builtin => Thing::Static(cell).into(),
                Some(object) => object.function.map_or(Thing::Static(cell), |(id, _)| Thing::Function(id)).into(),
                None => Guess::of_type(self.cx.type_of(constant)),
            },
            _ => Guess::of_type(self.cx.type_of(constant)),
        }
    }

    pub fn note_builtin_names(&mut self) {
        let cx = self.cx;
        let prototype = |name: &str| cx.program.builtins.get(&format!("{name}Prototype")).copied();
        self.found.kinds =
            aotc_layout::cell::kind::NAMES.iter().filter_map(|&(name, kind)| Some((prototype(name)?, kind))).collect();
        for cell in cx.program.cells.values() {
            match cell {
                StaticCell::Object(object) => {
                    let accessors =
                        object.properties.iter().filter(|found| matches!(found.1, Property::Accessor { .. }));
                    self.found.accessors.extend(accessors.map(|found| found.0));
                }
                StaticCell::Environment { scope, slots } => {
                    for (index, &value) in slots.iter().enumerate() {
                        self.write(Place::Slot(Slot { scope: *scope, index: index as u32 }), &self.constant(value));
                    }
                }
                _ => {}
            }
        }
        let common = COMMON_PROTOTYPES
            .iter()
            .filter_map(|&name| cx.static_object(Constant::Cell(*cx.program.builtins.get(name)?)));
        for &(key, property) in common.flat_map(|object| &object.properties) {
            if let Property::Data { value: value @ Constant::Cell(_), .. } = property {
                self.write(Place::Named(key), &self.constant(value));
            }
        }
    }

    /// Writes down what a thing has from the start, when it is first looked at.
    fn describe(&mut self, thing: Thing) {
        if !self.things.described.insert(thing) {
            return;
        }
        let prototype = match thing {
            Thing::AnyArray => {
                self.write(Place::Elements(thing), &guess::UNKNOWN.into());
                self.builtin("ArrayPrototype")
            }
            Thing::Array(..) => self.builtin("ArrayPrototype"),
            Thing::Function(id) => {
                self.write(Place::Field(Thing::Prototype(id), self.cx.names.constructor), &thing.into());
                Guess::default()
            }
            Thing::Builtin(prototype, _) => Thing::Static(prototype).into(),
            Thing::Static(cell) => self.describe_static(cell),
            Thing::Arguments(..) => self.builtin("ObjectPrototype"),
            Thing::Iterator(..) => Guess::default(),
            Thing::Prototype(_) | Thing::Instance(_) | Thing::Literal(..) | Thing::Created(..) => Guess::default(),
            Thing::Exports(_) | Thing::Seen(_) => Guess::default(),
        };
        self.write(Place::Prototype(thing), &prototype);
    }

    fn describe_static(&mut self, cell: CellId) -> Guess {
        let (thing, Some(object)) = (Thing::Static(cell), self.cx.static_object(Constant::Cell(cell))) else {
            return Guess::default();
        };
        for &(key, property) in &object.properties {
            match property {
                Property::Data { value, .. } => self.write(Place::Field(thing, key), &self.constant(value)),
                Property::Accessor { get, .. } => self.write(Place::Getter(thing, key), &self.constant(get)),
            }
        }
        object.elements.iter().for_each(|&value| self.write(Place::Elements(thing), &self.constant(value)));
        object.prototype.map_or(Guess::default(), |prototype| Thing::Static(prototype).into())
    }

    pub fn prototype_of(&mut self, thing: Thing) -> Guess {
        self.describe(thing);
        let mut found = self.read(Place::Prototype(thing));
        match thing {
            Thing::Function(_) if found.is_empty() => found = self.builtin("FunctionPrototype"),
            Thing::Prototype(_) if found.is_empty() => found = self.builtin("ObjectPrototype"),
            _ => {}
        }
        found
    }

    /// Reads a property from one thing, running its getters.
    pub fn lookup(&mut self, receiver: Thing, key: Key) -> Guess {
        let (mut chain, mut result) = (vec![receiver], Guess::default());
        let mut done = 0;
        while let Some(&holder) = chain.get(done).filter(|_| done < MAX_CHAIN) {
            done += 1;
            let prototypes = self.prototype_of(holder);
            let mut own = self.read(Place::Field(holder, key));
            match holder {
                Thing::Function(id) if key == self.cx.names.prototype && !self.replaces_prototype(id) => {
                    self.merge(&mut own, &Thing::Prototype(id).into());
                }
                Thing::Function(_) | Thing::AnyArray | Thing::Array(..) | Thing::Arguments(..)
                    if key == self.cx.names.length =>
                {
                    own = guess::INT32.into();
                }
                _ => {}
            }
            let mut is_found = !own.is_empty();
            if self.found.accessors.contains(&key) {
                let getters = self.read(Place::Getter(holder, key));
                is_found |= !getters.is_empty();
                let got = self.call(&getters, &receiver.into(), &guess::UNDEFINED.into(), &[]);
                self.merge(&mut own, &got);
            }
            self.merge(&mut result, &own);
            // An object's own property may come and go, but one prototype's hides the next's.
            if !is_found || (holder == receiver && matches!(holder, Thing::Instance(_) | Thing::Created(..))) {
                chain.extend(prototypes.things.iter().filter(|next| !chain.contains(next)).collect::<Vec<_>>());
                result.bits |= if is_found { 0 } else { prototypes.bits & guess::UNKNOWN };
            }
        }
        result
    }

    /// Whether the program has been seen to assign the function's `prototype`.
    fn replaces_prototype(&self, id: FuncId) -> bool {
        self.things.keys.get(&Thing::Function(id)).is_some_and(|keys| keys.contains(&self.cx.names.prototype))
    }

    pub fn get(&mut self, receiver: &Guess, key: Key) -> Guess {
        let mut result = Guess::default();
        let wrappers = [(guess::STRING, "StringPrototype"), (guess::NUMBERS, "NumberPrototype")];
        let wrappers = wrappers.into_iter().filter(|&(bits, _)| receiver.has(bits) && key != self.cx.names.length);
        let holders: Vec<Thing> = wrappers.flat_map(|(_, name)| self.builtin(name).things).collect();
        for &thing in receiver.things.iter().chain(&holders) {
            let found = self.lookup(thing, key);
            self.merge(&mut result, &found);
        }
        if key == self.cx.names.length {
            result.bits |= if receiver.has(guess::STRING | guess::UNKNOWN) { guess::INT32 } else { 0 };
        } else if receiver.has(guess::UNKNOWN) {
            let named = self.read(Place::Named(key));
            self.merge(&mut result, &named);
            result.bits |= guess::UNKNOWN;
        } else if receiver
            .things
            .iter()
            .any(|thing| !matches!(thing, Thing::Static(_) | Thing::Builtin(..)) && !thing.is_array())
        {
            let stray = self.read(Place::Stray(key));
            self.merge(&mut result, &stray);
        }
        result
    }

    pub fn define(&mut self, thing: Thing, key: Key, value: &Guess) {
        self.describe(thing);
        if self.things.keys.entry(thing).or_default().insert(key) {
            self.wake(Place::Everything(thing));
            if let Thing::Prototype(class) = thing {
                self.things.classes_with.entry(key).or_default().push(class);
            }
        }
        self.note_methods(thing, value);
        let named = self.can_be_met(thing).then_some(Place::Named(key));
        for place in [Place::Field(thing, key), Place::Everything(thing)].into_iter().chain(named) {
            self.write(place, value);
        }
    }

    pub fn set(&mut self, receiver: &Guess, key: Key, value: &Guess) {
        if let Some(&[array]) = receiver.only_things()
            && array.is_array()
            && array != Thing::AnyArray
            && key != self.cx.names.length
        {
            self.write(Place::Adorned(array), &guess::TRUE.into());
        }
        for &thing in &receiver.things {
            let setters = if self.found.accessors.contains(&key) { self.setters(thing, key) } else { Guess::default() };
            if setters.is_empty() {
                self.define(thing, key, value);
            } else {
                self.call(&setters, &thing.into(), &guess::UNDEFINED.into(), std::slice::from_ref(value));
            }
        }
        if receiver.has(guess::UNKNOWN) {
            self.write(Place::Stray(key), value);
            self.write(Place::Named(key), value);
        }
    }

    fn setters(&mut self, mut holder: Thing, key: Key) -> Guess {
        for _ in 0..MAX_CHAIN {
            let setters = self.read(Place::Setter(holder, key));
            match self.prototype_of(holder).things.first() {
                Some(&next) if setters.is_empty() => holder = next,
                _ => return setters,
            }
        }
        Guess::default()
    }

    pub fn elements(&mut self, receiver: &Guess) -> Guess {
        let mut result = Guess::from(receiver.bits & (guess::STRING | guess::UNKNOWN));
        for &thing in &receiver.things {
            self.describe(thing);
            let found = match self.found.kind(thing).filter(|kind| aotc_layout::cell::kind::TYPED_ARRAYS.contains(kind))
            {
                Some(kind) => super::transfer::typed_element(kind).into(),
                None => self.read(Place::Elements(thing)),
            };
            self.merge(&mut result, &found);
        }
        result
    }

    pub fn get_keyed(&mut self, receiver: &Guess, key: &Guess) -> Guess {
        let mut result = self.elements(receiver);
        if key.has(guess::STRING | guess::SYMBOL | guess::UNKNOWN) {
            for &thing in
                receiver.things.iter().filter(|thing| !thing.is_array() && !matches!(thing, Thing::Builtin(..)))
            {
                // Exports are mostly read so in order to be exported again, and are then found by their names.
                if let Thing::Exports(_) = thing {
                    result.bits |= guess::UNKNOWN;
                    continue;
                }
                let mut fields = self.read(Place::Everything(thing));
                fields.bits |= if matches!(thing, Thing::Literal(..)) { 0 } else { guess::UNKNOWN };
                if fields.has(guess::UNKNOWN) {
                    self.lose_methods(thing);
                }
                self.merge(&mut result, &fields);
            }
        }
        result
    }

    fn lose_methods(&mut self, thing: Thing) {
        for key in self.things.keys.get(&thing).cloned().unwrap_or_default() {
            let found = self.read(Place::Field(thing, key));
            self.lose_functions(&found);
        }
    }

    pub fn set_elements(&mut self, receiver: &Guess, value: &Guess) {
        for &thing in &receiver.things {
            match thing {
                Thing::AnyArray => self.lose_functions(value),
                _ => self.write(Place::Elements(thing), value),
            }
        }
        if receiver.has(guess::UNKNOWN) {
            self.lose_functions(value);
        }
    }

    pub fn make_irregular(&mut self, receiver: &Guess) {
        self.things.irregular.extend(&receiver.things);
    }

    pub fn reshape(&mut self, receiver: &Guess) {
        self.make_irregular(receiver);
        self.things.reshaped.extend(&receiver.things);
    }

    /// Copies every field, as a spread or `Object.assign` does.
    pub fn copy_fields(&mut self, target: &Guess, source: &Guess) {
        for &from in &source.things {
            self.read(Place::Everything(from));
            for key in self.things.keys.get(&from).cloned().unwrap_or_default() {
                let value = self.read(Place::Field(from, key));
                target.things.iter().for_each(|&to| self.define(to, key, &value));
            }
        }
    }

    pub fn lose_functions(&mut self, value: &Guess) {
        value.things.iter().filter(|thing| matches!(thing, Thing::Function(_))).for_each(|&thing| self.lose(thing));
    }

    /// A built-in such as `Object.values` can take functions out of a table or a list.
    pub fn lose_functions_within(&mut self, value: &Guess) {
        self.lose_functions(value);
        for &thing in value.things.iter().filter(|thing| matches!(thing, Thing::Literal(..) | Thing::Array(..))) {
            let elements = self.read(Place::Elements(thing));
            self.lose_functions(&elements);
            self.lose_methods(thing);
        }
    }

    /// Unseen code may call the thing with anything and then call its result, or put anything in it.
    pub fn escape(&mut self, thing: Thing) {
        if !self.things.escaped.insert(thing) {
            return;
        }
        match thing {
            Thing::Function(id) if !self.cx.program.funcs[id].is_builtin => {
                let context = self.shared_context(id);
                let params = self.cx.generic(id).params();
                self.grow(context, params[0], &thing.into());
                if self.cx.generic(id).kind != FuncKind::Function {
                    self.schedule((context, User::Constructed));
                }
                let returned = self.found.at(Place::Result(context)).cloned().unwrap_or_default();
                self.lose_functions(&returned);
                // An annotation is the only word on what such a caller passes.
                let hints = [Type::VALUE; Func::FIRST_FORMAL - 1].into_iter().chain(self.cx.generic(id).hints.clone());
                for (&param, hint) in params[1..].iter().zip(hints.chain(std::iter::repeat(Type::VALUE))) {
                    self.grow(context, param, &Guess::of_type(hint));
                }
            }
            Thing::Array(..) => self.write(Place::Elements(thing), &guess::UNKNOWN.into()),
            _ => {}
        }
    }
}
