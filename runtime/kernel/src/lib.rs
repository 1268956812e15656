//! The kernel of aotc's runtime: memory, strings, the object model and the host. See `docs/runtime.md`.
//!
//! It trusts the addresses and values that it is given, as the built-ins' intrinsics do, and runs on
//! one thread. Nothing moves or is freed during a call, unless that call is `collect`.

#![no_std]

extern crate alloc;

#[macro_use]
mod link;
#[macro_use]
mod string;

mod array;
mod bigint;
mod boundary;
mod buffer;
mod bytes;
mod compiled;
mod console;
mod date;
mod global;
mod heap;
mod host;
mod json;
mod number;
mod object;
mod packed;
mod path;
mod regexp;
mod spill;
mod table;
mod text;
mod url;
mod value;
mod vector;
