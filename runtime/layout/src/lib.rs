//! How values, cells and frames lie in memory, defined once for the compiler and the kernel.
//!
//! Pointers are 32 bits, everything is little-endian, and every cell is aligned to eight bytes.
//! `docs/runtime.md` explains how the parts work together.

#![no_std]

pub mod cache;
pub mod cell;
pub mod exit;
pub mod frame;
pub mod object;
pub mod packed;
pub mod profile;
pub mod string;
pub mod value;
pub mod vm;
