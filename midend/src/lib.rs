//! Turns a program in high SSA into a linked module in low SSA.

use aotc_ir::{high, low};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Wasi,
    Linux,
}

/// Makes rare paths common, for testing. Output must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stress {
    /// Collects at every poll.
    Collector,
    /// Fails guards on purpose.
    Exits,
}

#[derive(Clone, Debug)]
pub struct Options {
    pub host: Host,
    pub optimise: bool,
    /// Names from [`optional_passes`].
    pub disabled_passes: Vec<String>,
    /// Runs the verifier after every pass.
    pub verify: bool,
    pub stress: Option<Stress>,
    /// Makes the program end standard error with its counters.
    pub stats: bool,
    /// The machine stack that the host allows. Deeper recursion throws `RangeError`.
    pub machine_stack_bytes: u32,
}

/// A broken invariant: the fault is in aotc, not in the program.
#[derive(Clone, Debug)]
pub struct Error {
    pub pass: &'static str,
    pub function: String,
    pub message: String,
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "after the pass `{}`, in the function `{}`: {}", self.pass, self.function, self.message)
    }
}

impl std::error::Error for Error {}

/// The names of the passes that can be switched off.
pub fn optional_passes() -> Vec<&'static str> {
    todo!()
}

pub fn compile(_program: high::Program, _options: &Options) -> Result<low::Module, Error> {
    todo!()
}

/// The program's own functions as text, as they are just before lowering.
pub fn high_ir(_program: high::Program, _options: &Options) -> Result<String, Error> {
    todo!()
}
