//! Binds a program to a WIT world, by the canonical ABI.
//!
//! The world is read from WIT, or made from TypeScript's signatures. From either, `lift` and `lower` write a routine
//! for each type in the built-ins' dialect, and `calls` writes the modules that join those to the program.
//! `runtime/builtins/library` has the parts that are the same for all worlds.

mod calls;
mod component;
mod lift;
mod lower;
mod names;
mod routines;
mod typescript;
mod world;

pub use component::{has_world, is_component, to_component};
pub use names::wit_name;
pub use world::World;

use aotc_frontend::Glue;
use aotc_ir::low::Boundary;

/// What the frontend and the linker must add to a program.
#[derive(Debug, Default)]
pub struct Bindings {
    pub glue: Glue,
    pub boundary: Boundary,
}

impl Bindings {
    /// For a command that uses only WASI, and is to be a component.
    pub fn for_command() -> Bindings {
        let boundary = Boundary { kernel_exports: vec!["cabi_realloc_adapter"], ..Boundary::default() };
        Bindings { glue: Glue::default(), boundary }
    }
}
