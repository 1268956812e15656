//! Finds the variable that each name means, where it lives, and where it may be read too early.
//!
//! `collect`, with `visit`, `declare`, `function` and `class`, notes each file's scopes and references. `resolve`
//! draws the conclusions once all modules are linked. What the language keeps in hidden places (`this`, home
//! objects, private names, the object of a `with`) is a variable here, and is captured like any other.

mod class;
mod collect;
mod declare;
mod eval;
mod function;
mod maker;
mod resolve;
mod visit;

pub use collect::RequestKind;
pub use maker::Maker;

use aotc_ir::high::Type;
use cranelift_entity::{PrimaryMap, entity_impl};
use oxc::ast::ast::{self, ArrowFunctionExpression, Class, FormalParameters, Program, TSType};
use oxc::span::Span;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VarId(u32);
entity_impl!(VarId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ScopeId(u32);
entity_impl!(ScopeId);

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(u32);
entity_impl!(FunctionId);

/// Identifies a node of a syntax tree by its address, since generated nodes have no span of their own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node(usize);

pub fn node<T>(node: &T) -> Node {
    Node(std::ptr::from_ref(node).addr())
}

/// A place in the order in which a function's code first runs.
type Time = u32;
const NEVER: Time = Time::MAX;

/// The variable behind `export default`, when it has no name.
pub const DEFAULT_EXPORT: &str = "*default*";
/// The parameters of a CommonJS module.
pub const COMMONJS_NAMES: [&str; 5] = ["exports", "require", "module", "__filename", "__dirname"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VarKind {
    Var,
    /// Also a class, a parameter in a list that is not simple, and a `var` that is set once before any use.
    Let,
    Const,
    /// A function that is declared in a block.
    BlockFunction,
    /// It has its value from the start of its scope.
    Parameter,
    /// The plain parameter of `catch`, which a `var` may repeat.
    Caught,
    /// The name of a function expression, as seen from inside it.
    OwnName,
    /// Set by generated code before any use.
    Internal,
    /// The `this` of a derived class's constructor.
    LateThis,
    PrivateName,
    /// The object that takes the `var`s of a sloppy `eval`.
    EvalObject,
    Import,
    /// A `var` or function of a script, which is a property of the global object, or of a sloppy `eval`.
    Global,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    Local,
    Slot(u32),
    /// A static function or private symbol.
    Static,
    /// In the global object or another module.
    Elsewhere,
}

pub struct Var<'a> {
    pub name: &'a str,
    pub scope: ScopeId,
    pub kind: VarKind,
    pub storage: Storage,
    /// The hoisted function that it starts as.
    pub function: Option<FunctionId>,
    /// The function expression that it is initialised with.
    pub bound_function: Option<FunctionId>,
    pub annotation: Option<&'a TSType<'a>>,
    /// How many places set it, apart from its initialisation.
    writes: u32,
    pub is_used: bool,
    pub is_exported: bool,
    is_captured: bool,
    /// Its scope has so many variables that this one stays in its slot between uses.
    pub is_spilled: bool,
    /// Code between these times runs only after it is initialised.
    ready: (Time, Time),
}

impl Var<'_> {
    pub fn is_constant(&self) -> bool {
        self.writes == 0
    }

    /// Whether it is static if its scope runs once.
    fn is_fixed(&self) -> bool {
        self.kind == VarKind::PrivateName || self.function.is_some() && self.is_constant()
    }

    pub fn has_dead_zone(&self) -> bool {
        matches!(self.kind, VarKind::Let | VarKind::Const | VarKind::LateThis)
    }
}

pub struct Scope<'a> {
    pub parent: Option<ScopeId>,
    pub function: FunctionId,
    /// The scope that gives `this` its meaning.
    pub receiver: ReceiverId,
    names: FxHashMap<&'a str, VarId>,
    pub vars: Vec<VarId>,
    /// The variables in its environment.
    pub slots: Vec<VarId>,
    /// The object of a `with` statement, or that for the `var`s of an `eval`.
    pub object: Option<VarId>,
    pub is_strict: bool,
    in_loop: bool,
    /// It is entered at most once in a run, so its environment is static.
    pub is_once: bool,
    /// Its environment has one more slot, for the environment around it.
    pub has_link: bool,
    /// It belongs to a `for` statement that makes a closure before its first iteration.
    pub is_captured_early: bool,
}

impl Scope<'_> {
    pub fn allocates(&self) -> bool {
        !self.is_once && !self.slots.is_empty()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ReceiverId(u32);
entity_impl!(ReceiverId);

/// What a function that is no arrow, or a class's initialiser, binds. Each is there only if it is used.
pub struct Receiver {
    pub scope: ScopeId,
    pub this: Option<VarId>,
    pub new_target: Option<VarId>,
    pub callee: Option<VarId>,
    pub home: Option<VarId>,
    /// The class that this is the constructor of.
    pub class: Option<Node>,
    mentions_arguments: bool,
    /// `arguments` is used for more than reading its properties.
    shares_arguments: bool,
    calls_super_from_arrow: bool,
    /// The names in `this.name = …`.
    assigned: Vec<String>,
}

impl Receiver {
    pub fn assigned_names(&self) -> BTreeSet<String> {
        self.assigned.iter().cloned().collect()
    }
}

#[derive(Clone, Copy)]
pub enum Code<'a> {
    Function(&'a ast::Function<'a>),
    Arrow(&'a ArrowFunctionExpression<'a>),
    DefaultConstructor,
    /// Initialises the fields of an instance, where the constructor cannot do so in place.
    Fields(Node),
    TopLevel(&'a Program<'a>),
    Eval {
        program: &'a Program<'a>,
        is_direct: bool,
    },
}

impl<'a> Code<'a> {
    pub fn params(self) -> Option<&'a FormalParameters<'a>> {
        match self {
            Code::Function(it) => Some(&it.params),
            Code::Arrow(it) => Some(&it.params),
            _ => None,
        }
    }
}

pub struct Function<'a> {
    pub code: Code<'a>,
    pub file: u32,
    pub span: Span,
    pub scope: ScopeId,
    /// Differs from `scope` when the parameters are not simple.
    pub body_scope: ScopeId,
    pub own_name: Option<VarId>,
    pub arguments: Option<VarId>,
    pub maps_arguments: bool,
    /// Its code assigns a parameter that `arguments` is mapped to.
    pub assigns_arguments: bool,
    pub is_async: bool,
    pub is_generator: bool,
    pub is_method: bool,
    pub needs_environment: bool,
    /// It is a module's top level, or is called where it stands.
    pub is_immediate: bool,
    /// It is a module whose exports may be used before it has run.
    pub is_exposed: bool,
    is_hoisted: bool,
    /// No code of the function around it can get hold of it before this time.
    available: Time,
}

pub struct ClassInfo<'a> {
    pub syntax: &'a Class<'a>,
    pub scope: ScopeId,
    pub name: Option<VarId>,
    pub constructor: FunctionId,
    /// The home objects.
    pub prototype: VarId,
    pub itself: VarId,
    /// The private names that mark who has the private methods.
    pub brand: Option<VarId>,
    pub static_brand: Option<VarId>,
    /// The scope of the instance fields' initialisers.
    pub fields_scope: ScopeId,
    /// Where a separate function runs them: it, and the variable that holds it.
    pub fields_function: Option<(FunctionId, VarId)>,
    pub instance_properties: usize,
}

/// A `#name`. For a field, `key` is its own; for anything else, that is the brand.
#[derive(Clone, Copy)]
pub struct Private {
    pub key: VarId,
    pub method: Option<VarId>,
    pub getter: Option<VarId>,
    pub setter: Option<VarId>,
}

/// What one identifier means.
#[derive(Clone, Copy)]
pub struct Use<'a> {
    pub name: &'a str,
    pub span: Span,
    /// Nothing for a free name.
    pub var: Option<VarId>,
    pub may_be_early: bool,
    pub initializes: bool,
    /// The object of a `with` statement may have it.
    pub is_dynamic: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Read,
    Write,
    /// The write in a `var` declaration.
    Declare,
    Initialize,
}

struct Reference<'a> {
    node: Option<Node>,
    scope: ScopeId,
    time: Time,
    access: Access,
    meaning: Use<'a>,
}

/// Where a `var` of a sloppy `eval` goes.
#[derive(Clone, Copy)]
pub enum EvalTarget {
    Variable(VarId),
    Object(VarId),
    Global,
    Nowhere,
}

/// A call of what seems to be `Function` or its like, whose arguments are all constant text.
pub struct FunctionText {
    pub node: Node,
    pub arguments: Vec<String>,
    pub is_async: bool,
    pub is_generator: bool,
    /// The scope of the script that has the call.
    pub globals: Option<ScopeId>,
}

#[derive(Default)]
pub struct Scopes<'a> {
    pub vars: PrimaryMap<VarId, Var<'a>>,
    pub scopes: PrimaryMap<ScopeId, Scope<'a>>,
    pub functions: PrimaryMap<FunctionId, Function<'a>>,
    pub receivers: PrimaryMap<ReceiverId, Receiver>,
    pub uses: FxHashMap<Node, Use<'a>>,
    pub scope_of: FxHashMap<Node, ScopeId>,
    pub function_of: FxHashMap<Node, FunctionId>,
    pub classes: FxHashMap<Node, ClassInfo<'a>>,
    pub privates: FxHashMap<Node, Private>,
    /// The variable that keeps a field's computed key.
    pub field_keys: FxHashMap<Node, VarId>,
    /// For a function in a block of sloppy code: its own variable, and the `var` that it is copied to.
    pub copied_functions: FxHashMap<Node, (VarId, VarId)>,
    pub regexps: FxHashMap<Node, Vec<u8>>,
    /// The likely types of parameters, by file and offset.
    pub hints: FxHashMap<(u32, u32), Type>,
    /// What each call of `eval` or `Function` with constant text compiles to, or its syntax error.
    pub compiled_texts: FxHashMap<Node, Result<FunctionId, String>>,
    /// What the callee must be for that to hold.
    pub makers: FxHashMap<Node, Maker>,
    pub eval_targets: FxHashMap<VarId, EvalTarget>,
    /// The `var`s that nothing declares but a function in a block.
    copied_only: FxHashSet<VarId>,
    pub function_texts: Vec<FunctionText>,
    /// The module and the name in each `$coreExport` of the built-ins.
    pub core_exports: Vec<(&'a str, &'a str)>,
    references: Vec<Reference<'a>>,
}

impl<'a> Scopes<'a> {
    /// The scope and those around it.
    pub fn chain(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }

    pub fn declared(&self, scope: ScopeId, name: &str) -> Option<VarId> {
        self.scopes[scope].names.get(name).copied()
    }

    pub fn lookup(&self, scope: ScopeId, name: &str) -> Option<VarId> {
        self.chain(scope).find_map(|scope| self.declared(scope, name))
    }

    /// The nearest scope around this one that has an environment at run time.
    pub fn enclosing_environment(&self, scope: ScopeId) -> Option<ScopeId> {
        self.chain(scope).skip(1).find(|&scope| self.scopes[scope].allocates())
    }

    pub fn receiver(&self, scope: ScopeId) -> &Receiver {
        &self.receivers[self.scopes[scope].receiver]
    }

    pub fn owner(&self, var: VarId) -> FunctionId {
        self.scopes[self.vars[var].scope].function
    }

    /// Adds a variable that no name finds.
    fn add_var(&mut self, scope: ScopeId, name: &'a str, kind: VarKind) -> VarId {
        let var = self.vars.push(Var {
            name,
            scope,
            kind,
            storage: Storage::Local,
            function: None,
            bound_function: None,
            annotation: None,
            writes: 0,
            is_used: false,
            is_exported: false,
            is_captured: false,
            is_spilled: false,
            ready: (NEVER, NEVER),
        });
        self.scopes[scope].vars.push(var);
        var
    }

    /// Finds or adds a variable.
    fn declare(&mut self, scope: ScopeId, name: &'a str, kind: VarKind) -> VarId {
        self.declared(scope, name).unwrap_or_else(|| {
            let var = self.add_var(scope, name, kind);
            self.scopes[scope].names.insert(name, var);
            var
        })
    }

    /// Adds a variable to a top level, for an `import` of CommonJS to read.
    pub fn add_export(&mut self, module: FunctionId, name: &'a str) -> VarId {
        let var = self.add_var(self.functions[module].scope, name, VarKind::Let);
        self.vars[var].is_exported = true;
        var
    }
}

pub fn has_simple_parameters(params: &FormalParameters) -> bool {
    params.rest.is_none()
        && params.items.iter().all(|it| it.pattern.is_binding_identifier() && it.initializer.is_none())
}
