//! What all passes share: the program, the options, and each function's generic body.

use crate::passes::constants::ConstantSlots;
use crate::passes::globals::{FixedGlobals, own_data};
use crate::{Error, Options, lower, pipeline};
use aotc_ir::high::{CellId, Constant, Func, FuncId, Key, Op, Program, Shape, StaticCell, StaticObject, Type};
use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::{Mutex, OnceLock};

/// A larger function is compiled for size, so that it stays within what Wasm engines accept.
const HUGE_INSTRUCTIONS: usize = 50_000;

/// The keys that the midend looks for.
pub struct Names {
    pub length: Key,
    pub name: Key,
    pub prototype: Key,
    pub constructor: Key,
    pub exports: Key,
    /// A descriptor's fields.
    pub value: Key,
    pub get: Key,
    pub set: Key,
}

pub struct Cx {
    /// Its functions stay as the frontend made them.
    pub program: Program,
    pub options: Options,
    pub names: Names,
    pub globals: FixedGlobals,
    /// Whether the prototypes of Numbers, strings and Booleans are proven never to change.
    pub primitives_are_fixed: bool,
    /// The inline capacity of each constructor's instances, where analysis knows better than the frontend.
    pub instance_capacity: SecondaryMap<FuncId, Option<u8>>,
    /// For a shape that a constructor passes through, one that it ends with.
    pub completed: FxHashMap<Shape, Shape>,
    /// The types in which each function that is called directly takes its formals.
    pub signatures: SecondaryMap<FuncId, Option<Vec<Type>>>,
    pub constant_fields: FxHashSet<Key>,
    /// Empty while the functions that it is found in are simplified.
    pub constants: ConstantSlots,
    simplified: Vec<OnceLock<Func>>,
    generic: Vec<OnceLock<Func>>,
    failure: Mutex<Option<Error>>,
}

impl Cx {
    pub fn new(mut program: Program, options: &Options) -> Cx {
        let mut key = |text| Key::String(program.strings.intern(text));
        let names = Names {
            length: key("length"),
            name: key("name"),
            prototype: key("prototype"),
            constructor: key("constructor"),
            exports: key("exports"),
            value: key("value"),
            get: key("get"),
            set: key("set"),
        };
        let empty = || program.funcs.keys().map(|_| OnceLock::new()).collect();
        let mut cx = Cx {
            names,
            globals: FixedGlobals::new(&program),
            primitives_are_fixed: false,
            instance_capacity: SecondaryMap::new(),
            completed: FxHashMap::default(),
            signatures: SecondaryMap::new(),
            constant_fields: crate::passes::alias::constant_fields(&program),
            constants: ConstantSlots::default(),
            simplified: empty(),
            generic: empty(),
            options: options.clone(),
            failure: Mutex::new(None),
            program,
        };
        if cx.is_enabled("constants") {
            cx.constants = ConstantSlots::new(&cx);
        }
        cx
    }

    /// The function with its types inferred, before anything is inlined into it.
    pub fn simplified(&self, id: FuncId) -> &Func {
        self.simplified[id.index()].get_or_init(|| pipeline::simplified(self, id))
    }

    /// For use before any generic body has been made.
    pub fn replace_simplified(&mut self, id: FuncId, func: Func) {
        self.simplified[id.index()] = func.into();
    }

    /// The body that handles everything. It never changes, so side exits can name places in it.
    pub fn generic(&self, id: FuncId) -> &Func {
        self.generic[id.index()].get_or_init(|| pipeline::generic(self, id))
    }

    /// For a change that moves no instruction, before any fast body has been made.
    pub fn generic_mut(&mut self, id: FuncId) -> &mut Func {
        self.generic(id);
        self.generic[id.index()].get_mut().expect("it has just been made")
    }

    pub fn is_enabled(&self, pass: &str) -> bool {
        let only_grows = self.options.prefers_size && matches!(pass, "peel" | "patterns" | "inline-routines");
        self.options.optimise && !only_grows && !self.options.disabled_passes.iter().any(|name| name == pass)
    }

    /// Notes a broken invariant. The build stops at the next call of [`Cx::check`].
    pub fn fail(&self, pass: &'static str, function: String, message: String) {
        self.failure.lock().expect("no pass panics").get_or_insert(Error { pass, function, message });
    }

    pub fn check(&self) -> Result<(), Error> {
        self.failure.lock().expect("no pass panics").take().map_or(Ok(()), Err)
    }

    pub fn begin(&self, phase: &'static str) {
        self.options.on_phase.inspect(|tell| tell(Some(phase)));
    }

    pub fn builtin(&self, name: &str) -> CellId {
        self.program.builtins[name]
    }

    /// Whether the function is the built-ins' routine of that name.
    pub fn is_routine(&self, id: FuncId, name: &str) -> bool {
        self.program.routines.get(name) == Some(&id)
    }

    /// Whether the operation calls that routine.
    pub fn calls_routine(&self, op: Op, name: &str) -> bool {
        matches!(op, Op::CallRoutine(id) if self.is_routine(id, name))
    }

    pub fn static_object(&self, constant: Constant) -> Option<&StaticObject> {
        match constant {
            Constant::Cell(cell) => match &self.program.cells[cell] {
                StaticCell::Object(object) => Some(object),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn static_function(&self, constant: Constant) -> Option<(FuncId, Constant)> {
        self.static_object(constant)?.function
    }

    /// The `prototype` of one of the program's static classes, which never changes.
    pub fn class_prototype(&self, class: Constant) -> Option<CellId> {
        let object = self.static_object(class).filter(|object| !object.is_builtin)?;
        match own_data(object, self.names.prototype)? {
            Constant::Cell(prototype) if self.program.funcs[object.function?.0].is_class => Some(prototype),
            _ => None,
        }
    }

    /// The function that runs the program's modules.
    pub fn start(&self) -> Option<FuncId> {
        self.program.funcs.keys().find(|&id| self.program.funcs[id].runs_once && self.function_name(id) == "$program")
    }

    /// The name that a constant is, unless it could be an index.
    pub fn key_of(&self, constant: Constant) -> Option<Key> {
        match constant {
            Constant::String(text) if !self.program.strings.may_be_numeric(text) => Some(Key::String(text)),
            Constant::Cell(cell) if self.type_of(constant) == Type::SYMBOL => Some(Key::Symbol(cell)),
            _ => None,
        }
    }

    pub fn type_of(&self, constant: Constant) -> Type {
        match constant {
            Constant::Undefined => Type::UNDEFINED,
            Constant::Null => Type::NULL,
            Constant::Hole => Type::HOLE,
            Constant::Bool(_) => Type::BOOL,
            Constant::Number(bits) => Type::of_number(f64::from_bits(bits)),
            Constant::String(_) => Type::STRING,
            Constant::Cell(cell) => match &self.program.cells[cell] {
                StaticCell::Object(StaticObject { function: Some(_), .. }) => Type::FUNCTION,
                StaticCell::Object(object) => Type::of_kind(object.kind),
                StaticCell::Environment { .. } | StaticCell::Bytes(_) => Type::CELL,
                StaticCell::Symbol { .. } => Type::SYMBOL,
                StaticCell::BigInt { .. } => Type::BIGINT,
            },
        }
    }

    /// How many inline slots an object gets when this function is `new.target`.
    pub fn capacity_for(&self, id: FuncId) -> u8 {
        /// For what a parent class or other code adds.
        const SPARE: u8 = 4;
        let own = self.program.funcs[id].instance_properties;
        self.instance_capacity[id].unwrap_or(own.saturating_add(SPARE)).min(aotc_layout::object::MAX_CAPACITY)
    }

    pub fn is_huge(&self, id: FuncId) -> bool {
        self.program.funcs[id].body.nodes.len() > HUGE_INSTRUCTIONS
    }

    pub fn function_name(&self, id: FuncId) -> String {
        let name = self.program.strings.text(self.program.funcs[id].name);
        if name.is_empty() { format!("anonymous.{}", id.index()) } else { name }
    }

    pub fn display_name(&self, id: FuncId, body: lower::Body) -> String {
        let mut name = self.function_name(id);
        if self.is_huge(id) {
            // An engine's limit may refuse it, and the message must say where it is.
            let origin = self.program.funcs[id].origin;
            if let Some(file) = self.program.files.get(origin.file as usize) {
                let line = file.text.bytes().take(origin.offset as usize).filter(|&byte| byte == b'\n').count() + 1;
                name = format!("{name} ({}:{line})", file.name);
            }
        }
        let name = self.options.journal.as_ref().and_then(|journal| journal.symbol(&name, id)).unwrap_or(name);
        name + if body == lower::Body::Fallback(id) { ".generic" } else { "" }
    }
}
