//! The functions through which a Wasm host and a program call each other, besides those of WASI.
//!
//! Compiled code never sees their parameters and results as such. They lie in memory, each in a slot of
//! [`Boundary::SLOT_BYTES`], and the result replaces the first parameter.

use super::{Import, Signature};

#[derive(Clone, Debug, Default)]
pub struct Boundary {
    /// Each runs the routine `libraryMain`, which is told its index. Without any, the program is a command.
    pub entry_points: Vec<EntryPoint>,
    /// The built-ins call each by [`Boundary::import_name`], with the address of its slots.
    pub imports: Vec<Import>,
    /// Exports of the kernel that the module exports too.
    pub kernel_exports: Vec<&'static str>,
    /// A library writes its failures to standard error even if that takes an import of its own.
    pub always_reports: bool,
    /// Encoded custom sections, for the end of the module.
    pub sections: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct EntryPoint {
    /// It is exported under each of these.
    pub names: Vec<String>,
    pub signature: Signature,
}

impl Boundary {
    pub const SLOT_BYTES: u32 = 8;
    /// The function in which a library traps when a call has failed. Hosts show it in their traces.
    pub const FAILURE: &str = "uncaught JavaScript exception";

    pub fn is_library(&self) -> bool {
        !self.entry_points.is_empty()
    }

    /// What the built-ins declare an import as, as if the kernel exported it.
    pub fn import_name(index: usize) -> String {
        format!("boundary_import_{index}")
    }
}
