//! Reads the signatures of the functions that a library exports, as far as values can cross to a host.
//!
//! There is no type checker here. A type is what its annotation spells out, through aliases, interfaces and
//! imports, and anything else is an error. Nothing rests on an annotation being true: results are checked when
//! they cross.

mod files;
mod functions;
mod types;

use crate::{Diagnostic, Options, with_large_stack};
use files::Files;
use oxc::allocator::Allocator;
use std::path::Path;

/// An index in [`Signatures::types`].
pub type TypeIndex = usize;

#[derive(Debug, Default)]
pub struct Signatures {
    pub functions: Vec<Signature>,
    /// Each comes after those that it is made of. Some may be unused.
    pub types: Vec<ValueType>,
}

#[derive(Debug)]
pub struct Signature {
    pub name: String,
    pub params: Vec<(String, TypeIndex)>,
    pub result: Option<TypeIndex>,
    /// It returns a promise of its result.
    pub is_async: bool,
    /// Where it is declared, with no message.
    pub place: Diagnostic,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ValueType {
    Boolean,
    String,
    Numeric(Numeric),
    TypedArray(Numeric),
    Array(TypeIndex),
    Tuple(Vec<TypeIndex>),
    /// If it is absent it is `undefined`, or with the flag `null`.
    Optional(TypeIndex, bool),
    /// The name is that of its declaration, or one made from where it is used.
    Record(String, Vec<Field>),
    /// A name, and the strings that it may be.
    Choice(String, Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub name: String,
    pub ty: TypeIndex,
    /// It is written with `?`, so its type is optional and the property may be missing.
    pub may_be_missing: bool,
}

/// The 64-bit integers are BigInts, and the rest Numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Numeric {
    S8,
    U8,
    S16,
    U16,
    S32,
    U32,
    S64,
    U64,
    F32,
    F64,
}

impl Numeric {
    pub const ALL: [Numeric; 10] = {
        use Numeric::*;
        [S8, U8, S16, U16, S32, U32, S64, U64, F32, F64]
    };

    /// The name of its typed array, less `Array`.
    pub fn element(self) -> &'static str {
        ["Int8", "Uint8", "Int16", "Uint16", "Int32", "Uint32", "BigInt64", "BigUint64", "Float32", "Float64"]
            [self as usize]
    }

    pub fn is_bigint(self) -> bool {
        matches!(self, Numeric::S64 | Numeric::U64)
    }
}

/// The functions that the ES module `entry` exports, in order.
pub fn signatures(entry: &Path, options: &Options) -> Result<Signatures, Vec<Diagnostic>> {
    with_large_stack(entry, || functions::read(Files::new(&Allocator::default(), entry, options)?, options))?
}

/// The names of all that the ES module `entry` exports.
pub fn exported_names(entry: &Path, options: &Options) -> Result<Vec<String>, Vec<Diagnostic>> {
    with_large_stack(entry, || {
        let allocator = Allocator::default();
        let names = Files::new(&allocator, entry, options)?.exported_names();
        Ok(names.into_iter().map(str::to_owned).collect())
    })?
}
