//! ECMAScript regular expressions: one compiler, shared by aotc and the kernel, and a backtracking matcher.
//!
//! ```text
//! pattern ─ parse ─▶ tree ─ emit ─▶ instructions ─ guards, encode ─▶ bytes ─▶ Program ─ Matcher
//! ```
//!
//! All that depends on Unicode tables is settled while compiling, so [`Matcher`] and [`Program`] refer to neither the
//! tables nor the parser, and a program whose patterns are all literals links only those two.

#![no_std]

extern crate alloc;

mod case;
mod encode;
mod error;
mod flags;
mod guard;
mod inst;
mod matcher;
pub mod native;
mod parse;
mod program;
mod property;
mod set;
mod source;
mod tree;

use alloc::vec::Vec;

pub use error::Error;
pub use flags::Flags;
pub use matcher::{Budget, Matcher, Overflow, UNSET, Unit};
pub use program::{GroupName, Program};
pub use source::{ESCAPED_IN_SOURCE, escape_source};

/// How deeply groups and classes may nest.
pub const MAX_DEPTH: usize = 256;

/// Compiles a pattern to position-independent bytecode, which also holds its flags, capture count and group names.
pub fn compile(pattern: &[u16], flags: &str) -> Result<Vec<u8>, Error> {
    compile_with(pattern, Flags::parse(flags.chars().map(u32::from)).ok_or(Error::Flags)?)
}

/// [`compile`], for flags that are parsed already.
pub fn compile_with(pattern: &[u16], flags: Flags) -> Result<Vec<u8>, Error> {
    compile_within(pattern, flags, MAX_DEPTH)
}

/// [`compile_with`], for a caller that has the stack for only so many levels of nesting.
pub fn compile_within(pattern: &[u16], flags: Flags, max_depth: usize) -> Result<Vec<u8>, Error> {
    let tree = parse::parse(pattern, flags, max_depth)?;
    encode::encode(&tree, &inst::emit(&tree))
}
