//! Programs of many parts, which choose at run time which of them to run.
//!
//! Linking the runtime costs more than compiling a small script, so a tool with thousands of scripts
//! compiles them together. After its entry, such a program reads a line of part numbers from standard
//! input, runs those parts in order, and writes the line back once the last has finished.

use crate::modules::Modules;
use crate::output::Output;
use crate::scope::Scopes;
use crate::{Diagnostic, Options, SourceType, parse, with_large_stack};
use oxc::allocator::Allocator;
use std::path::PathBuf;

/// Scripts share the global object, but each keeps its `let`, `const` and `class` declarations to itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    /// Names it, and is where its imports start from. If it is a module, others import it by this path.
    pub path: PathBuf,
    pub text: String,
    pub source_type: SourceType,
}

/// Why a part would stop a build.
#[derive(Debug)]
pub enum PartFault {
    /// Its own text has a syntax error or an early error.
    Parse(Vec<Diagnostic>),
    /// What it imports is missing or wrong.
    Resolution(Vec<Diagnostic>),
}

impl Part {
    /// Finds such faults in far less time than a build takes. It knows no modules of the host.
    pub fn check(&self) -> Result<(), PartFault> {
        let name = self.path.to_string_lossy();
        let check = || {
            let (allocator, mut out) = (Allocator::default(), Output::default());
            let text = allocator.alloc_str(&self.text);
            let parsed = parse::parse(&allocator, &name, text, Some(self.source_type), Default::default())
                .map_err(PartFault::Parse)?;
            let file = out.add_file(&name, text);
            let (_, requests, _) =
                Scopes::default().add_top_level(&allocator, &mut out, file, parsed.program, self.source_type);
            if !out.errors.is_empty() {
                return Err(PartFault::Parse(out.errors));
            }
            if self.source_type == SourceType::Script && requests.is_empty() {
                return Ok(());
            }
            let options = Options { source_type: Some(self.source_type), ..Options::default() };
            let loaded = Modules::load(&allocator, &self.path, Some(text), &options, &mut Scopes::default(), &mut out);
            loaded.map(drop).ok_or(PartFault::Resolution(out.errors))
        };
        with_large_stack(&self.path, check).map_err(PartFault::Parse)?
    }
}
