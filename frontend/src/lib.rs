//! Turns a JavaScript or TypeScript program, and the built-ins, into high SSA.
//!
//! `modules` finds and links the files, `scope` decides where each variable lives, `library` reads
//! the built-ins' declarations, and `lower` builds the code of each function that can be reached.

mod ambiguity;
mod call_target;
mod diagnostic;
mod inputs;
mod library;
mod literal;
mod lower;
mod modules;
mod nesting;
mod output;
mod parse;
mod parts;
mod scope;
mod signatures;
mod ssa;
mod transform;

pub use diagnostic::Diagnostic;
pub use inputs::Inputs;
pub use modules::{Glue, GlueModule};
pub use parts::{Part, PartFault};
pub use signatures::{Field, Numeric, Signature, Signatures, TypeIndex, ValueType, exported_names, signatures};

use aotc_ir::high::Program;
use library::Library;
use modules::Modules;
use output::Output;
use oxc::allocator::Allocator;
use scope::Scopes;
use std::path::Path;

/// How to parse a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SourceType {
    /// With `import` and `export`.
    Module,
    /// With `require` and `module`.
    CommonJs,
    /// With neither. Its top-level variables are globals.
    Script,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// How to read the entry. Without it, aotc decides as Node does.
    pub source_type: Option<SourceType>,
    /// Further entries, of which the program runs those that its standard input names.
    pub parts: Vec<Part>,
    /// Further conditions to match in the `exports` and `imports` of packages.
    pub conditions: Vec<String>,
    /// Global names, such as `process.env.NODE_ENV`, each with the JSON or the other name that replaces it.
    pub defines: Vec<(String, String)>,
    /// Is told of code that will throw if it is reached.
    pub on_warning: Option<fn(&Diagnostic)>,
    /// Is told the name and size of each file that is embedded for `fs` to read.
    pub on_embed: Option<fn(&str, usize)>,
    pub glue: Glue,
    /// Gains each file that is read.
    pub inputs: Inputs,
}

/// The parser and the walks over its tree recurse, as far as `nesting` lets code nest.
/// Only the pages that they touch cost memory.
const STACK_BYTES: usize = 1 << 30;

/// Compiles the program that starts at `entry`, with all that it imports.
pub fn compile(entry: &Path, options: &Options) -> Result<Program, Vec<Diagnostic>> {
    with_large_stack(entry, || compile_here(entry, options))?
}

fn with_large_stack<T: Send>(entry: &Path, work: impl FnOnce() -> T + Send) -> Result<T, Vec<Diagnostic>> {
    on_stack(STACK_BYTES, work).map_err(|error| {
        let message = format!("cannot reserve a stack for the parser: {error}");
        vec![Diagnostic::in_file(&entry.to_string_lossy(), message)]
    })
}

fn on_stack<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
    std::thread::scope(|threads| {
        let thread =
            std::thread::Builder::new().name("frontend".into()).stack_size(bytes).spawn_scoped(threads, work)?;
        Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

fn compile_here(entry: &Path, options: &Options) -> Result<Program, Vec<Diagnostic>> {
    let allocator = Allocator::default();
    let mut out = Output::default();
    let mut scopes = Scopes::default();
    let mut builtins = aotc_runtime::BUILTINS.to_vec();
    builtins.extend(Some(("bindings", options.glue.builtins.as_str())).filter(|file| !file.1.is_empty()));
    let library = Library::read(&allocator, &builtins, &mut scopes, &mut out);
    let Some(modules) = Modules::load(&allocator, entry, None, options, &mut scopes, &mut out) else {
        return Err(out.errors);
    };
    scopes.resolve(|scopes| modules.mark_reruns(scopes));
    lower::program(&lower::Input { scopes, library, modules }, &mut out);
    if out.errors.is_empty() { Ok(out.program) } else { Err(out.errors) }
}
