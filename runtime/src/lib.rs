//! The runtime that aotc links into programs: the kernel, and the built-ins' source.

/// The kernel, compiled from `kernel/` by `cargo xtask kernel`.
pub static KERNEL: &[u8] = include_bytes!("../kernel.wasm");

/// The path and text of each file under `builtins/`, sorted by path.
pub static BUILTINS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/builtins.rs"));

/// The same for `modules/`: those of Node's modules that are ordinary TypeScript.
pub static MODULES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/modules.rs"));
