//! Low SSA: machine values, loads, stores and calls, with WebAssembly's meaning.
//!
//! Nothing here knows about JavaScript or the collector. Addresses are `i32`, and mean the same on
//! both targets. The graph may be irreducible.

mod algebra;
mod boundary;
mod ops;
mod vector;

pub use boundary::{Boundary, EntryPoint};
pub use ops::{BinaryOp, LoadKind, Op, StoreKind, Type, UnaryOp};
pub use vector::VectorOp;

use cranelift_entity::{PrimaryMap, entity_impl};

pub type Body = crate::Body<Op>;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FuncId(u32);
entity_impl!(FuncId, "f");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DataId(u32);
entity_impl!(DataId, "d");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ImportId(u32);
entity_impl!(ImportId, "import");

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub params: Vec<Type>,
    /// [`Type::Void`] if there is none.
    pub result: Type,
}

#[derive(Clone, Debug)]
pub struct Func {
    /// For symbols and the name section. Not unique. If all are empty, the output has no names.
    pub name: String,
    pub result: Type,
    pub body: Body,
}

impl Func {
    pub fn signature(&self) -> Signature {
        let params = self.body[crate::Block::ENTRY].params.iter().map(|&param| self.body[param].ty).collect();
        Signature { params, result: self.result }
    }
}

/// A function of the Wasm host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import {
    pub module: String,
    pub name: String,
    pub signature: Signature,
}

/// What a 32-bit word of data refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    /// An address, with an offset.
    Data(DataId, i32),
    /// An index in [`Module::table`].
    Func(FuncId),
}

/// A piece of memory that has no address yet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Data {
    /// The start of the contents. Zeros follow, up to `size`.
    pub bytes: Vec<u8>,
    pub size: u32,
    pub align: u32,
    /// Offsets of little-endian words that the linker overwrites.
    pub relocations: Vec<(u32, Symbol)>,
}

/// A whole program after linking, as the backends get it.
///
/// Every function is reachable, and has no [`Op::Symbol`]. One for Linux has no imports,
/// [`Op::MemorySize`] or [`Op::MemoryGrow`]; one for WASI has no [`Op::Syscall`] or [`Op::LoadFar`].
#[derive(Clone, Debug)]
pub struct Module {
    pub funcs: PrimaryMap<FuncId, Func>,
    pub imports: PrimaryMap<ImportId, Import>,
    /// The targets of indirect calls. Index zero is null, so `table[0]` has index one.
    pub table: Vec<FuncId>,
    /// Where `data` lies. It is a multiple of 65,536, and nothing lies below it.
    pub data_start: u32,
    pub data: Vec<u8>,
    /// Memory from the end of `data` up to here starts as zeros. A multiple of 65,536.
    pub memory_end: u32,
    /// If it returns, the process exits with status zero. On Linux it may take the first stack pointer, as an `i64`.
    pub entry: FuncId,
    /// What a Wasm module exports, besides its memory.
    pub exports: Vec<(String, FuncId)>,
    /// What only makes it faster, such as hints for branches, may be left out.
    pub prefers_size: bool,
    /// How much machine stack the program may use.
    pub machine_stack_bytes: u32,
}
