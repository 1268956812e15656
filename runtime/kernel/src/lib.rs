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

mod global;
mod heap;
mod host;
mod table;
mod object;
mod number;
mod array;
mod buffer;
mod bigint;
mod regexp;
mod text;
mod compiled;
mod console;
mod date;
mod json;
mod value;
