//! High SSA: JavaScript's operations, and the heap that a program starts with.
//!
//! Every value here is a JavaScript value, the hole, or an internal cell. How it is held in a
//! machine is chosen during lowering, from its [`Type`], so no pass deals in boxing.

mod effects;
mod heap;
mod ops;
mod types;

pub use effects::{Effects, Regions, Summary};
pub use heap::{CellId, Constant, Key, LayoutId, Layouts, Property, Shape, StaticCell, StaticObject, StrId, Strings};
pub use ops::{ArithOp, CompareOp, Element, MathOp, Op, Slot, UnaryOp};
pub use types::Type;

use crate::{Block, Value};
use cranelift_entity::{PrimaryMap, entity_impl};
use indexmap::IndexMap;

pub type Body = crate::Body<Op>;
pub type Node = crate::Node<Op>;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FuncId(u32);
entity_impl!(FuncId, "fn");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ScopeId(u32);
entity_impl!(ScopeId, "scope");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct KernelId(u32);
entity_impl!(KernelId, "kernel");

/// A byte offset in one of [`Program::files`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Origin {
    pub file: u32,
    pub offset: u32,
    /// For inlined code, its place in [`Func::copies`], counting from one.
    pub copy: u32,
}

impl Origin {
    pub fn new(file: u32, offset: u32) -> Origin {
        Origin { file, offset, copy: 0 }
    }
}

/// A copy of a function that has replaced a call.
#[derive(Clone, Copy, Debug)]
pub struct InlinedCopy {
    pub callee: FuncId,
    pub call: Origin,
    pub is_constructed: bool,
}

impl Body {
    /// Whether the instruction calls a function as `new` does.
    pub fn constructs(&self, inst: Value) -> bool {
        let is_undefined = |node: &Node| node.ty == Type::UNDEFINED || node.op == Op::Const(Constant::Undefined);
        let Node { op, args, .. } = &self[inst];
        matches!(op, Op::Construct | Op::CallKnown(_) | Op::Apply(_) | Op::CallCounted(_))
            && !is_undefined(&self[args[2]])
    }
}

#[derive(Clone, Debug, Default)]
pub struct SourceFile {
    /// Relative to the entry's folder, so that output does not depend on where it was built.
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub funcs: PrimaryMap<FuncId, Func>,
    pub strings: Strings,
    pub layouts: Layouts,
    pub cells: PrimaryMap<CellId, StaticCell>,
    pub scopes: PrimaryMap<ScopeId, Scope>,
    pub kernel: PrimaryMap<KernelId, KernelFunction>,
    /// The built-ins' routines by name. The program starts in `main`.
    pub routines: IndexMap<String, FuncId>,
    /// The built-ins' named objects, functions and symbols, such as `globalObject`.
    pub builtins: IndexMap<String, CellId>,
    pub files: Vec<SourceFile>,
    pub boundary: crate::low::Boundary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FuncKind {
    /// Only ever called directly, by [`Op::CallRoutine`], with exactly its parameters, whose types
    /// are trusted. It has no closure and no `this`.
    Routine,
    /// Callable only.
    Function,
    /// Also a constructor, whose caller makes `this`.
    Constructor,
    /// Also a constructor, which gets `undefined` for `this` and returns an object.
    SelfConstructor,
}

/// The entry block of anything but a routine has the parameters named by [`Func::CALLEE`] and the
/// constants after it, then the formals, and last an array of arguments if `rest` is set.
#[derive(Clone, Debug)]
pub struct Func {
    /// The `name` property.
    pub name: StrId,
    /// What stack traces call it, if not that.
    pub label: Option<StrId>,
    /// The `length` property.
    pub length: u16,
    pub kind: FuncKind,
    /// The index of the first argument in the last parameter, a fresh array.
    pub rest: Option<u32>,
    /// Proven: anything but [`Type::VALUE`] comes from a built-in's annotation or from the midend.
    pub result: Type,
    /// Proven by the midend, for calls that name the function.
    pub summary: Summary,
    /// Likely types of the formals, from a program's annotations. May be shorter than the formals.
    pub hints: Vec<Type>,
    /// How many properties a constructor's own code seems to add to `this`.
    pub instance_properties: u8,
    pub is_class: bool,
    pub is_strict: bool,
    pub is_builtin: bool,
    /// The top level of a module or script.
    pub runs_once: bool,
    /// A built-in's `@inline`: worth analysing and inlining at each call.
    pub prefers_inlining: bool,
    /// A built-in's `@ifKnown`: inlining it gains nothing unless its arguments are well predicted.
    pub needs_known_arguments: bool,
    /// A built-in's `@reflects`: it can reach a non-enumerable property that no code names.
    pub reflects: bool,
    pub variants: Vec<Variant>,
    /// Where the source text starts, and its length in bytes.
    pub origin: Origin,
    pub source_bytes: u32,
    pub copies: Vec<InlinedCopy>,
    pub body: Body,
}

impl Func {
    pub const CALLEE: usize = 0;
    /// As it was passed: sloppy functions coerce it themselves.
    pub const THIS: usize = 1;
    pub const NEW_TARGET: usize = 2;
    pub const ARGUMENT_COUNT: usize = 3;
    pub const FIRST_FORMAL: usize = 4;

    /// A function with no formals and no code yet.
    pub fn new(name: StrId, kind: FuncKind) -> Func {
        let mut body = Body::default();
        if kind != FuncKind::Routine {
            let count = Type::int(0, aotc_layout::frame::MAX_ARGUMENTS.into());
            for ty in [Type::FUNCTION, Type::VALUE, Type::FUNCTION | Type::UNDEFINED, count] {
                body.add_param(Block::ENTRY, ty);
            }
        }
        Func {
            name,
            label: None,
            length: 0,
            kind,
            rest: None,
            result: Type::VALUE,
            summary: Summary::ANYTHING,
            hints: Vec::new(),
            instance_properties: 0,
            is_class: false,
            is_strict: true,
            is_builtin: false,
            runs_once: false,
            prefers_inlining: false,
            needs_known_arguments: false,
            reflects: false,
            variants: Vec::new(),
            origin: Origin::default(),
            source_bytes: 0,
            copies: Vec::new(),
            body,
        }
    }

    /// Whether stack traces show it: they leave out built-ins and generated code.
    pub fn is_traced(&self) -> bool {
        !self.is_builtin && (self.source_bytes > 0 || self.label.is_some())
    }

    /// The shape of a closure that has just been made.
    pub fn closure_shape(&self) -> Shape {
        use aotc_layout::cell::kind;
        let (kind, capacity) = match self.kind {
            FuncKind::Routine | FuncKind::Function => (kind::FUNCTION, 2),
            FuncKind::Constructor => (kind::CONSTRUCTOR, 3),
            FuncKind::SelfConstructor => (kind::SELF_CONSTRUCTOR, 3),
        };
        Shape { kind, capacity, layout: LayoutId(aotc_layout::object::layouts::LAZY_FUNCTION) }
    }

    pub fn params(&self) -> &[Value] {
        &self.body[Block::ENTRY].params
    }

    /// The parameters that take one argument each.
    pub fn formals(&self) -> &[Value] {
        let params = self.params();
        let first = if self.kind == FuncKind::Routine { 0 } else { Func::FIRST_FORMAL };
        &params[first..params.len() - usize::from(self.rest.is_some())]
    }
}

/// A built-in's `@variant`: a smaller routine that does the same job for certain arguments.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    pub routine: FuncId,
    /// If the routine takes all arguments as one array, what each must be. Otherwise they must fit its parameters.
    pub element: Option<Type>,
    /// The routine's `@without`: a code unit that the first argument must not contain, if it is a string.
    pub without: Option<u16>,
}

/// The captured variables of one scope. A link to the environment around it is a slot like any other.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub slots: Vec<ScopeSlot>,
}

#[derive(Clone, Debug)]
pub struct ScopeSlot {
    pub name: String,
    /// Once it holds something other than the hole, it never changes.
    pub is_constant: bool,
}

/// An export of the kernel, as the built-ins declare it.
#[derive(Clone, Debug)]
pub struct KernelFunction {
    pub name: String,
    /// Each is passed as the export's own signature asks: `i32` (a number modulo 2^32, or a
    /// Boolean), `f64`, or `i64` (a boxed value).
    pub params: Vec<Type>,
    /// An `i32` result is read as this says: Boolean, signed or unsigned.
    pub result: Type,
    pub purity: Purity,
}

/// What a kernel function does besides returning its result. Any of them may allocate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purity {
    /// `@pure`: depends on nothing that can change, and returns no fresh object.
    Pure,
    /// `@reads`: changes nothing that existed before, as far as JavaScript or hidden slots show.
    Reads,
    Writes,
}
