//! What lowered code refers to. The linker follows these, and then replaces them by constants.

use super::exits::ExitPlan;
use super::site::Site;
use crate::machine::Linker;
use aotc_ir::high::{Constant, FuncId, Key, LayoutId, Shape};
use aotc_ir::low;
use cranelift_entity::EntityRef;

/// A low function that the midend makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Body {
    /// What callers call: the fast body if there is one, or else the generic one.
    Entry(FuncId),
    /// The generic body behind a fast one, or a routine's as side exits enter it.
    Fallback(FuncId),
    /// A fast body that has ways in at its loops. Its entry is then a trampoline.
    Looping(FuncId),
    /// A stub that stores its caller's site, and calls the routine.
    Sited(FuncId),
    /// A fast body that takes its formals unboxed. Its entry then checks and unboxes them.
    Direct(FuncId),
    Stub(Stub),
}

/// Shared code that is written directly in low SSA.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stub {
    Start,
    Call,
    // As `Call`, but they store the site and take only that many arguments.
    Call0,
    Call1,
    Call2,
    Call3,
    Apply,
    Resume,
    EnterSlowly,
    Overflow,
    SideExit,
}

const STUBS: usize = Stub::SideExit as usize + 1;

#[derive(Clone, Debug)]
pub enum Ref {
    /// No value: the function is called.
    Calls(Body),
    /// A string or a cell: its address as an `i32`, or boxed as an `i64`.
    Constant(Constant),
    TableIndex(Body),
    /// The address of a function's `Info`.
    Info(FuncId),
    Header(Shape),
    Layout(LayoutId),
    /// The address of a new inline cache.
    Cache,
    /// The address of the table of headers that have passed `CheckFields` for this shape.
    Headers(Shape),
    /// The address of the balance of a fast body's exits against its calls.
    ExitBalance(FuncId),
    Site(Site),
    /// The address of a key's address, followed by the site. No two accesses share one.
    Access(Key, Site),
    /// What to add to a multiple of such an address to get that of its cache.
    AccessCaches,
    Exit(Box<ExitPlan>),
    Nursery,
    ShadowStack,
}

/// The low ids of all functions, fixed beforehand so that lowering can run in parallel.
pub struct Symbols<'a> {
    pub linker: &'a Linker,
    first: FuncIds,
}

#[derive(Clone, Copy)]
pub struct FuncIds(low::FuncId);

impl FuncIds {
    pub fn declare(linker: &mut Linker, high_funcs: usize) -> FuncIds {
        let first = linker.declare_func();
        for _ in 1..STUBS + 4 * high_funcs {
            linker.declare_func();
        }
        FuncIds(first)
    }

    pub fn get(self, body: Body) -> low::FuncId {
        let offset = match body {
            Body::Stub(stub) => stub as usize,
            Body::Entry(id) => STUBS + 4 * id.index(),
            Body::Fallback(id) => STUBS + 4 * id.index() + 1,
            // A function is called either once or often, so it has at most one of these.
            Body::Looping(id) | Body::Direct(id) => STUBS + 4 * id.index() + 2,
            Body::Sited(id) => STUBS + 4 * id.index() + 3,
        };
        low::FuncId::new(self.0.index() + offset)
    }
}

impl<'a> Symbols<'a> {
    pub fn new(linker: &'a Linker, first: FuncIds) -> Self {
        Symbols { linker, first }
    }

    pub fn func(&self, body: Body) -> low::FuncId {
        self.first.get(body)
    }
}
