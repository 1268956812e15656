//! What to build, and how.

use crate::{Diagnostic, Interface, Part, SourceType, Stress};
use std::fmt;

/// The limit of a stock wasmtime.
pub(crate) const STOCK_WASM_STACK_BYTES: u32 = 512 << 10;
pub(crate) const LARGE_STACK_BYTES: u32 = 64 << 20;

/// What to compile for. Any host can compile for either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    /// A WASI preview 1 module.
    #[default]
    Wasm,
    /// A static Linux executable.
    X86_64,
}

/// How hard to optimise. It never changes what a program prints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// For a quick build of slow code.
    O0,
    /// For size: only tight loops get fast bodies.
    Os,
    /// For speed.
    #[default]
    O2,
}

/// A readable form of a program.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emit {
    /// The program's own functions, just before lowering.
    HighIr,
    /// The whole linked program, as a backend gets it.
    LowIr,
    /// The WebAssembly text format.
    Wat,
    /// x86-64 instructions.
    Asm,
    /// The world of a library.
    Wit,
}

/// How to build. Set the fields that you need and end with `..Default::default()`, since there are hidden ones.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// By default, Wasm.
    pub target: Target,
    /// By default, for speed.
    pub level: Level,
    /// By default, a command.
    pub interface: Interface,
    /// Writes a component for WASI 0.2, rather than a core module.
    pub component: bool,
    /// Makes a library write its failures to standard error, even if it would otherwise import nothing.
    #[doc(hidden)]
    pub reports_failures: bool,
    /// Drops functions' source text, symbols, and the built-ins that no live code names. Asking for one of those
    /// stops the program.
    pub trim: bool,
    /// How to parse the entry. By default, as Node decides.
    pub source_type: Option<SourceType>,
    /// Further entries. After its own entry, the program reads indices into this list from standard input, each
    /// followed by a space. It runs those parts in order, and then writes the indices back as a line.
    #[doc(hidden)]
    pub parts: Vec<Part>,
    /// Further conditions to match in the `exports` and `imports` of packages.
    pub conditions: Vec<String>,
    /// Global names, such as `process.env.NODE_ENV`, each with the JSON or the other name that replaces it.
    pub defines: Vec<(String, String)>,
    /// Is told of code that will throw if it is reached. [`Warning`](crate::Warning) shows it to a person.
    pub on_warning: Option<fn(&Diagnostic)>,
    /// Is told the name and size of each file that is embedded for `fs` to read.
    #[doc(hidden)]
    pub on_embed: Option<fn(&str, usize)>,
    /// Is told the name of each phase of a build as it starts, and `None` when the build ends in any way.
    #[doc(hidden)]
    pub on_phase: Option<fn(Option<&'static str>)>,
    /// Replaces the optimiser's guesses. `aotc profile` makes one.
    pub profile: Option<crate::Profile>,
    #[doc(hidden)]
    pub training: Option<std::sync::Arc<aotc_midend::profile::Training>>,
    /// Names from `optional_passes`.
    #[doc(hidden)]
    pub disabled_passes: Vec<String>,
    /// Runs the IR verifier after every pass.
    #[doc(hidden)]
    pub verify: bool,
    /// Is told which functions each pass changes.
    #[doc(hidden)]
    pub journal: Option<std::sync::Arc<crate::Journal>>,
    #[doc(hidden)]
    pub stress: Option<Stress>,
    /// Makes the program end standard error with its counters.
    #[doc(hidden)]
    pub stats: bool,
    /// The machine stack that the program may use before it throws `RangeError`, from 128 KiB to 1 GiB. By default
    /// 64 MiB, except that a Wasm module built for another host gets the 512 KiB of a stock wasmtime.
    pub machine_stack_bytes: Option<u32>,
    /// The most memory that the heap may take, apart from its nursery of 4 MiB. A program that needs more ends with
    /// "out of memory". By default it may take all that the host gives, up to 4 GiB of addresses.
    pub max_heap_bytes: Option<u32>,
}

impl Options {
    pub(crate) fn begin(&self, phase: Option<&'static str>) {
        self.on_phase.inspect(|tell| tell(phase));
    }

    pub(crate) fn for_frontend(&self) -> aotc_frontend::Options {
        let Options { source_type, parts, conditions, defines, on_warning, on_embed, .. } = self.clone();
        aotc_frontend::Options { source_type, parts, conditions, defines, on_warning, on_embed, ..Default::default() }
    }

    pub(crate) fn for_midend(&self) -> aotc_midend::Options {
        let (host, stack_bytes) = match self.target {
            Target::Wasm => (aotc_midend::Host::Wasi, STOCK_WASM_STACK_BYTES),
            Target::X86_64 => (aotc_midend::Host::Linux, LARGE_STACK_BYTES),
        };
        aotc_midend::Options {
            host,
            optimise: self.level != Level::O0,
            prefers_size: self.level == Level::Os,
            trim: self.trim,
            disabled_passes: self.disabled_passes.clone(),
            profiling: self.profiling(),
            on_phase: self.on_phase,
            journal: self.journal.clone(),
            verify: self.verify,
            stress: self.stress,
            stats: self.stats,
            machine_stack_bytes: self.machine_stack_bytes.unwrap_or(stack_bytes),
            // To the runtime, zero is no limit.
            max_heap_bytes: self.max_heap_bytes.map(|bytes| bytes.max(1)),
        }
    }
}

impl Emit {
    /// The only target that has this form, if there is just one.
    pub fn target(self) -> Option<Target> {
        match self {
            Emit::HighIr | Emit::LowIr => None,
            Emit::Wat | Emit::Wit => Some(Target::Wasm),
            Emit::Asm => Some(Target::X86_64),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Target::Wasm => "wasm",
            Target::X86_64 => "x86_64",
        })
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "-{self:?}")
    }
}
