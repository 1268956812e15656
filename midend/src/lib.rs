//! Turns a program in high SSA into a linked module in low SSA.

mod context;
pub mod explain;
mod graph;
mod link;
mod lower;
mod machine;
mod passes;
mod pattern;
mod pipeline;
mod predict;
pub mod profile;
mod resume;
mod speculate;

use aotc_ir::{high, low, text};
use context::Cx;
pub use link::{Inventory, Owner};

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
    pub profiling: profile::Profiling,
    /// Is told the name of each phase as it starts.
    pub on_phase: Option<fn(Option<&'static str>)>,
    /// Is told what the passes do.
    pub journal: Option<std::sync::Arc<explain::Journal>>,
    /// Optimises for size before speed.
    pub prefers_size: bool,
    /// Drops source text, symbols, and the built-ins that only a computed key could reach.
    pub trim: bool,
    /// Names from [`optional_passes`].
    pub disabled_passes: Vec<String>,
    /// Runs the verifier after every pass.
    pub verify: bool,
    pub stress: Option<Stress>,
    /// Makes the program end standard error with its counters.
    pub stats: bool,
    /// The machine stack that the host allows. Deeper recursion throws `RangeError`.
    pub machine_stack_bytes: u32,
    /// How large the old space may grow.
    pub max_heap_bytes: Option<u32>,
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
    let per_function = pipeline::all().filter(|pass| pass.is_optional).map(|pass| pass.name);
    let names: indexmap::IndexSet<_> =
        speculate::PASSES.into_iter().chain(per_function).chain([pattern::NAME]).collect();
    names.into_iter().collect()
}

pub fn compile(program: high::Program, options: &Options) -> Result<low::Module, Error> {
    compile_with_inventory(program, options, None)
}

/// Also fills in the inventory, if there is one.
pub fn compile_with_inventory(
    program: high::Program,
    options: &Options,
    inventory: Option<&mut Inventory>,
) -> Result<low::Module, Error> {
    let mut cx = Cx::new(program, options);
    let fast = speculate::fast_bodies(&mut cx);
    cx.check()?;
    let unlinked = link::prepare(&mut cx, &fast)?;
    // Linking needs the most memory, so high SSA is freed first unless there is a report to make from it.
    let survey = inventory.map(move |inventory| (inventory, cx, fast));
    let (module, makeup) = unlinked.link(options)?;
    if let Some((inventory, cx, fast)) = survey {
        *inventory = makeup.survey(&cx, &fast);
    }
    Ok(module)
}

/// The program's own functions as text, as they are just before lowering.
pub fn high_ir(program: high::Program, options: &Options) -> Result<String, Error> {
    let mut cx = Cx::new(program, options);
    let fast = speculate::fast_bodies(&mut cx);
    let own = cx.program.funcs.iter().filter(|(_, func)| !func.is_builtin);
    let texts: Vec<String> = own
        .map(|(id, _)| text::high_func(&cx.program, fast.bodies.get(&id).unwrap_or_else(|| cx.generic(id))))
        .collect();
    cx.check().map(|()| texts.join("\n"))
}

/// Infers types in every function, and then runs one pass on each. For tests of that pass.
pub fn run_pass(program: &mut high::Program, name: &str) -> Result<(), Error> {
    let options = Options {
        host: Host::Wasi,
        optimise: true,
        profiling: Default::default(),
        on_phase: None,
        journal: None,
        prefers_size: false,
        trim: false,
        disabled_passes: Vec::new(),
        verify: true,
        stress: None,
        stats: false,
        machine_stack_bytes: 0,
        max_heap_bytes: None,
    };
    let unknown = || Error { pass: "none", function: String::new(), message: format!("no pass is called `{name}`") };
    let pass = pipeline::all().find(|pass| pass.name == name).ok_or_else(unknown)?;
    let cx = Cx::new(program.clone(), &options);
    for (id, func) in program.funcs.iter_mut() {
        passes::infer::run(func, &cx);
        pipeline::run(&cx, id, func, std::slice::from_ref(pass));
    }
    cx.check()
}
