//! Short descriptions of how values flow through the built-ins that are too large to analyse.
//!
//! They are hints like the rest of the analysis. A built-in that has none gives its declared result,
//! and is taken to call any function that it is given.

use super::calls::Call;
use super::guess::{self, Guess, Thing};
use super::heap::Place;
use super::solver::Solver;
use super::transfer::own_object;
use crate::context::Cx;
use aotc_ir::high::{Constant, FuncId, FuncKind, Key, Property};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
pub enum Model {
    /// Gives something like its receiver.
    Same,
    /// The same, and the arguments from this one on become elements.
    Stores(usize),
    Concatenates,
    /// Calls its first argument with two elements, and gives its receiver.
    Sorts,
    /// Gives an element, or `undefined`.
    Element,
    /// Calls its first argument with an element and an index.
    Visits,
    /// Makes an array of its first argument's elements, or of what the second makes of them.
    ArrayFrom,
    /// Makes an instance of its receiver.
    InstanceOfThis,
    /// A built-in constructor.
    Constructs,
    Gives(u16),
    GivesStrings,
    GivesRegExp,
    /// Gives its first argument, which no longer has a fixed shape.
    Reshapes,
    FirstArgument,
    Create,
    Assign,
    /// The same for a literal, whose shape follows from those of its parts.
    Spread,
    /// Makes an `arguments` object from its first argument.
    Arguments,
    SetPrototype,
    DefineProperty,
    DefineProperties,
    /// Stores its third argument in the first, under the second.
    DefineKeyed,
    DefineGetter,
    DefineSetter,
    MakeClass,
    /// Reads from its first argument, under the second.
    Get,
    /// Makes the `module` of a CommonJS module.
    Module,
    /// Appends the elements of the argument with this index to the first.
    Appends(usize),
    Nothing,
}

const METHODS: &[(&str, &[&str], Model)] = &[
    ("ArrayPrototype", &["slice", "reverse", "toReversed", "copyWithin"], Model::Same),
    ("ArrayPrototype", &["fill"], Model::Stores(0)),
    ("ArrayPrototype", &["splice", "toSpliced"], Model::Stores(2)),
    ("ArrayPrototype", &["concat"], Model::Concatenates),
    ("ArrayPrototype", &["sort", "toSorted"], Model::Sorts),
    ("ArrayPrototype", &["shift"], Model::Element),
    ("ArrayPrototype", &["indexOf", "lastIndexOf"], Model::Gives(guess::INT32)),
    ("ArrayConstructor", &["from"], Model::ArrayFrom),
    ("TypedArrayPrototype", &["subarray", "slice", "fill", "reverse", "copyWithin"], Model::Same),
    ("TypedArrayPrototype", &["map", "filter", "forEach"], Model::Visits),
    ("TypedArrayPrototype", &["sort"], Model::Sorts),
    ("TypedArrayConstructor", &["from", "of"], Model::InstanceOfThis),
    ("MapPrototype", &["set"], Model::Stores(1)),
    ("MapPrototype", &["get"], Model::Element),
    ("WeakMapPrototype", &["set"], Model::Stores(1)),
    ("WeakMapPrototype", &["get"], Model::Element),
    ("StringPrototype", &["split"], Model::GivesStrings),
    ("ObjectConstructor", &["keys", "getOwnPropertyNames"], Model::GivesStrings),
    ("ObjectConstructor", &["freeze", "seal", "preventExtensions"], Model::Reshapes),
    ("ObjectConstructor", &["defineProperties"], Model::DefineProperties),
    ("ObjectConstructor", &["create"], Model::Create),
    ("ObjectConstructor", &["assign"], Model::Assign),
    ("ObjectConstructor", &["setPrototypeOf"], Model::SetPrototype),
    ("ObjectConstructor", &["defineProperty"], Model::DefineProperty),
    (
        "MathObject",
        &["sin", "cos", "tan", "asin", "acos", "atan", "atan2", "exp", "log", "log2", "log10", "hypot", "random"],
        Model::Gives(guess::DOUBLE),
    ),
];

const ROUTINES: &[(&[&str], Model)] = &[
    (&["makeClass"], Model::MakeClass),
    (&["classParent", "copyListFrom"], Model::FirstArgument),
    (&["defineMethod", "createDataProperty", "defineData"], Model::DefineKeyed),
    (&["defineGetter"], Model::DefineGetter),
    (&["defineSetter"], Model::DefineSetter),
    (&["superGet", "commonJsExport"], Model::Get),
    (&["createCommonJsModule"], Model::Module),
    (&["copyDataProperties"], Model::Spread),
    (&["createArguments", "createMappedArguments"], Model::Arguments),
    (&["validateTypedArray"], Model::FirstArgument),
    (&["setLiteralPrototype"], Model::SetPrototype),
    (&["deleteKeyed"], Model::Reshapes),
    (&["spreadInto"], Model::Appends(1)),
    (&["iterateRest"], Model::Appends(2)),
    (&["regExpFromLiteral"], Model::GivesRegExp),
    (&["forInKeys"], Model::GivesStrings),
    (
        &[
            "sloppyThis",
            "makeGeneratorFunction",
            "generatorCreate",
            "asyncGeneratorCreate",
            "setFunctionName",
            "finishCommonJsModule",
        ],
        Model::Nothing,
    ),
];

pub struct Models(FxHashMap<FuncId, Model>);

impl Models {
    pub fn new(cx: &Cx) -> Models {
        let program = &cx.program;
        let mut models = FxHashMap::default();
        let constructors =
            program.funcs.iter().filter(|(_, func)| func.is_builtin && func.kind == FuncKind::SelfConstructor);
        models.extend(constructors.map(|(id, _)| (id, Model::Constructs)));
        for &(holder, names, model) in METHODS {
            let object = program.builtins.get(holder).and_then(|&cell| cx.static_object(Constant::Cell(cell)));
            for &(key, property) in object.iter().flat_map(|object| &object.properties) {
                if let (Key::String(name), Property::Data { value, .. }) = (key, property)
                    && names.contains(&program.strings.text(name).as_str())
                {
                    models.extend(cx.static_function(value).map(|function| (function.0, model)));
                }
            }
        }
        for &(names, model) in ROUTINES {
            models.extend(names.iter().filter_map(|&name| program.routines.get(name)).map(|&id| (id, model)));
        }
        Models(models)
    }

    pub fn get(&self, id: FuncId) -> Option<Model> {
        self.0.get(&id).copied()
    }
}

impl Solver<'_> {
    fn new_array(&mut self, elements: &Guess) -> Guess {
        let (context, inst) = self.site();
        self.write(Place::Elements(Thing::Array(context, inst)), elements);
        Thing::Array(context, inst).into()
    }

    fn call_back(&mut self, callback: &Guess, args: &[Guess]) -> Guess {
        self.call(callback, &guess::UNDEFINED.into(), &guess::UNDEFINED.into(), args)
    }

    fn builtin_instance(&mut self, constructor: Thing) -> Guess {
        let Thing::Static(cell) = constructor else { return self.instance_of(constructor) };
        let Some(prototype) = own_object(self.cx, Constant::Cell(cell), self.cx.names.prototype) else {
            return guess::UNKNOWN.into();
        };
        let (context, inst) = self.site();
        use aotc_layout::cell::kind::{ARRAY, MAP, WEAK_MAP};
        match self.found.kinds.get(&prototype) {
            Some(&ARRAY) => self.new_array(&Guess::default()),
            Some(&(MAP | WEAK_MAP)) => {
                Thing::Builtin(prototype, Some((self.found.contexts[context].func, inst))).into()
            }
            _ if Thing::Static(prototype) == self.builtin("ObjectPrototype").things[0] => guess::UNKNOWN.into(),
            _ => Thing::Builtin(prototype, None).into(),
        }
    }

    fn construct(&mut self, id: FuncId, call: &Call) -> Guess {
        call.args.iter().for_each(|arg| self.lose_functions(arg));
        let mut result = Guess::from(call.new_target.bits & guess::UNKNOWN);
        if call.new_target.has(guess::UNDEFINED) {
            result = match self.cx.function_name(id).as_str() {
                "String" => guess::STRING.into(),
                "Number" => guess::MIXED.into(),
                "Boolean" => guess::BOOL.into(),
                "BigInt" => guess::BIGINT.into(),
                "Symbol" => guess::SYMBOL.into(),
                "Object" => call.arg(0),
                _ => self.builtin_instance(call.callee),
            };
        }
        for &target in &call.new_target.things {
            let instance = self.builtin_instance(target);
            // A subclass of a built-in has hidden slots that the analysis does not know.
            self.reshape(&instance);
            if call.args.len() > 1 || !call.arg(0).is(guess::NUMBERS | guess::UNDEFINED) {
                self.set_elements(&instance, &guess::UNKNOWN.into());
            }
            self.merge(&mut result, &instance);
        }
        result
    }

    fn define_accessor(&mut self, target: &Guess, key: Option<Key>, function: &Guess, place: fn(Thing, Key) -> Place) {
        self.make_irregular(target);
        let Some(key) = key.filter(|_| !function.is_empty()) else { return self.lose_functions(function) };
        if self.found.accessors.insert(key) {
            target.things.iter().for_each(|&thing| self.wake(Place::Field(thing, key)));
        }
        target.things.iter().for_each(|&thing| self.write(place(thing, key), function));
        if target.has(guess::UNKNOWN) {
            self.lose_functions(function);
        }
    }

    fn define_keyed(&mut self, target: &Guess, key: Option<Key>, value: &Guess) {
        self.make_irregular(target);
        match key {
            Some(key) => self.set(target, key, value),
            None => {
                self.set_elements(target, value);
                self.lose_functions(value);
            }
        }
    }

    fn define_property(&mut self, target: &Guess, key: Option<Key>, descriptor: &Guess) {
        let names = &self.cx.names;
        let [value, get, set] = [names.value, names.get, names.set].map(|field| {
            descriptor.things.first().map_or(Guess::default(), |&thing| self.read(Place::Field(thing, field)))
        });
        self.define_accessor(target, key, &get, Place::Getter);
        self.define_accessor(target, key, &set, Place::Setter);
        if !value.is_empty() {
            self.define_keyed(target, key, &value);
        }
    }

    fn set_prototype(&mut self, target: &Guess, prototype: &Guess) {
        self.make_irregular(target);
        self.make_irregular(prototype);
        target.things.iter().for_each(|&thing| self.write(Place::Prototype(thing), prototype));
    }

    pub fn apply_model(&mut self, model: Model, id: FuncId, call: &Call) -> Guess {
        let (this, first, names) = (call.this, call.arg(0), &self.cx.names);
        let key = self.constant_key(1, call.args.len());
        match model {
            Model::Same => {}
            Model::Stores(from) => call
                .args
                .iter()
                .skip(from)
                .chain(call.more)
                .take(if from == 0 { 1 } else { usize::MAX })
                .for_each(|arg| self.set_elements(this, arg)),
            Model::Concatenates => {
                for arg in call.args.iter().chain(call.more) {
                    let (arrays, others) = arg.things.iter().copied().partition(|thing| thing.is_array());
                    let added = self.elements(&Guess { bits: 0, things: arrays });
                    self.set_elements(this, &added);
                    self.set_elements(this, &Guess { bits: arg.bits, things: others });
                }
            }
            Model::Sorts | Model::Visits => {
                let element = self.elements(this);
                let second = if matches!(model, Model::Sorts) { element.clone() } else { guess::INT32.into() };
                self.call_back(&first, &[element, second]);
            }
            Model::Element => {
                let mut element = self.elements(this);
                element.bits |= guess::UNDEFINED;
                return element;
            }
            Model::ArrayFrom => {
                let mut element = if first.only_things().is_some_and(|all| all.iter().all(|thing| thing.is_array())) {
                    self.elements(&first)
                } else {
                    guess::UNKNOWN.into()
                };
                if call.args.len() > 1 {
                    element = self.call_back(&call.arg(1), &[element, guess::INT32.into()]);
                }
                return self.new_array(&element);
            }
            Model::InstanceOfThis => {
                self.lose_functions(&call.arg(1));
                return this
                    .things
                    .first()
                    .map_or((this.bits & guess::UNKNOWN).into(), |&class| self.builtin_instance(class));
            }
            Model::Constructs => return self.construct(id, call),
            Model::Gives(bits) => return bits.into(),
            Model::GivesStrings => return self.new_array(&guess::STRING.into()),
            Model::GivesRegExp => {
                return self
                    .builtin("RegExpConstructor")
                    .things
                    .first()
                    .map_or(guess::UNKNOWN.into(), |&class| self.builtin_instance(class));
            }
            Model::Reshapes => {
                self.reshape(&first);
                return if self.cx.program.funcs[id].kind == FuncKind::Routine { guess::BOOL.into() } else { first };
            }
            Model::FirstArgument => {
                return match first.things[..] {
                    [Thing::Static(_)] if self.cx.program.funcs[id].result == aotc_ir::high::Type::ARRAY => {
                        let elements = self.elements(&first);
                        self.new_array(&elements)
                    }
                    _ => first,
                };
            }
            Model::Create => {
                let (context, inst) = self.site();
                let created = Guess::from(Thing::Created(self.found.contexts[context].func, inst));
                self.set_prototype(&created, &first);
                self.add_heir(created.things[0]);
                return created;
            }
            Model::Arguments => {
                let ((context, inst), elements) = (self.site(), self.elements(&first));
                self.write(Place::Elements(Thing::Arguments(context, inst)), &elements);
                return Thing::Arguments(context, inst).into();
            }
            Model::Assign | Model::Spread => {
                if matches!(model, Model::Assign) || call.arg(2).bits != guess::UNDEFINED {
                    self.make_irregular(&first);
                }
                call.args.iter().skip(1).chain(call.more).for_each(|source| self.copy_fields(&first, source));
                return first;
            }
            Model::SetPrototype => {
                self.set_prototype(&first, &call.arg(1));
                return first;
            }
            Model::DefineProperty => {
                self.define_property(&first, key, &call.arg(2));
                return first;
            }
            Model::DefineProperties => {
                self.make_irregular(&first);
                for &table in &call.arg(1).things {
                    self.read(Place::Everything(table));
                    for key in self.things.keys.get(&table).cloned().unwrap_or_default() {
                        let descriptor = self.read(Place::Field(table, key));
                        self.define_property(&first, Some(key), &descriptor);
                    }
                }
                return first;
            }
            Model::DefineKeyed => self.define_keyed(&first, key, &call.arg(2)),
            Model::DefineGetter => self.define_accessor(&first, key, &call.arg(2), Place::Getter),
            Model::DefineSetter => self.define_accessor(&first, key, &call.arg(2), Place::Setter),
            Model::MakeClass => {
                let (prototype, inherited) =
                    (self.get(&first, names.prototype), self.get(&call.arg(1), names.prototype));
                self.set_prototype(&prototype, &inherited);
                return prototype;
            }
            Model::Get => return key.map_or(guess::UNKNOWN.into(), |key| self.get_at(self.site().1, &first, key)),
            Model::Module => {
                let (context, inst) = self.site();
                let loader = self.found.contexts[context].func;
                self.things.modules.push((Thing::Created(loader, inst), loader));
                return Thing::Created(loader, inst).into();
            }
            Model::Appends(index) => {
                let source = call.arg(index);
                let mut elements = self.elements(&source);
                elements.bits |= if source.things.iter().all(|thing| thing.is_array()) { 0 } else { guess::UNKNOWN };
                self.set_elements(&first, &elements);
            }
            Model::Nothing => return Guess::default(),
        }
        this.clone()
    }
}
