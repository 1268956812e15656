//! Runs compiled programs: Wasm in the embedded wasmtime, and native code as a child process.

mod component;
mod invoke;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod native;
mod sandbox;
#[cfg(unix)]
mod stdio;
mod wasm;

#[cfg(not(all(target_os = "linux", target_arch = "x86_64")))]
mod native {
    use crate::{Error, Outcome, RunOptions};

    pub enum Executable {}

    impl Executable {
        pub fn new(_: &[u8], _: bool) -> Result<Executable, Error> {
            Err(Error::Request("a program for x86_64 runs only on x86-64 Linux".into()))
        }

        pub fn run(&self, _: &RunOptions) -> Result<Outcome, Error> {
            match *self {}
        }
    }
}

use crate::options::{LARGE_STACK_BYTES, STOCK_WASM_STACK_BYTES};
use crate::{Error, Interface, Options, Target};
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What a program is given, and what limits it.
#[derive(Clone, Debug, Default)]
pub struct RunOptions {
    /// The arguments after the program's name.
    pub args: Vec<String>,
    /// A call to make of a library, such as `greet("Ada")`. Its result ends standard output.
    pub invoke: Option<String>,
    /// Collects output in the [`Outcome`] and gives `input`, rather than sharing our own streams.
    pub capture: bool,
    /// All of standard input, if `capture` is set.
    pub input: Vec<u8>,
    /// Fills in [`Outcome::stats`]. Counting fuel slows Wasm down.
    pub stats: bool,
    /// Prepares Wasm with wasmtime's baseline compiler, which starts sooner but runs slower.
    pub quick_start: bool,
    /// The only folders that a Wasm program can reach. A native one is not confined.
    pub folders: Vec<Grant>,
    /// All the environment of a Wasm program. A native one also inherits ours, unless its output is captured.
    pub variables: Vec<(String, String)>,
    /// How many instructions a Wasm program may run.
    pub fuel: Option<u64>,
    /// How large a Wasm program's memory may grow.
    pub max_memory_bytes: Option<u64>,
    /// How long the program may take, waiting included.
    pub timeout: Option<Duration>,
}

/// A folder that a program may read and change.
#[derive(Clone, Debug)]
pub struct Grant {
    /// Its path for us.
    pub folder: PathBuf,
    /// The path that the program knows it by. Without one it lies where it does for us, and the program starts in our
    /// working folder.
    pub seen_as: Option<String>,
}

impl RunOptions {
    /// A part of the stack lies in linear memory, so a small memory gets a small stack.
    fn affordable_stack_bytes(&self) -> u32 {
        let share = self.max_memory_bytes.map_or(u64::MAX, |bytes| bytes / 8);
        share.clamp(STOCK_WASM_STACK_BYTES.into(), LARGE_STACK_BYTES.into()).next_power_of_two() as u32
    }

    /// Refuses what only Wasm can honour.
    fn check_native(&self) -> Result<(), Error> {
        let refused = [
            (self.fuel.is_some(), "`--fuel`"),
            (self.max_memory_bytes.is_some(), "`--max-memory`"),
            (self.folders.iter().any(|grant| grant.seen_as.is_some()), "`--dir` with `::`"),
        ];
        refused.iter().find(|(is_given, _)| *is_given).map_or(Ok(()), |(_, option)| {
            Err(Error::Request(format!("{option} needs `--target wasm`: a native program runs in no sandbox")))
        })
    }
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// It ended by itself, with this status. That of an uncaught exception is 1.
    Exited(i32),
    /// Ended by a Wasm trap or a signal.
    Crashed(String),
    /// It needed more than [`RunOptions::timeout`].
    TimedOut,
    /// It needed more than [`RunOptions::fuel`].
    OutOfFuel,
    /// It needed more than [`RunOptions::max_memory_bytes`].
    OutOfMemory,
}

/// What a run cost. Displays as one line of JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stats {
    /// All that the program allocated.
    pub allocated_bytes: u64,
    /// How often the collector ran.
    pub collections: u64,
    /// How often optimised code had to leave for generic code.
    pub side_exits: u64,
    /// The size of linear memory on Wasm, and the largest resident set natively.
    pub peak_memory_bytes: u64,
    /// Wasmtime's count of instructions. Wasm only.
    pub fuel: Option<u64>,
}

/// What came of a run.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// How it ended.
    pub status: Status,
    /// Empty unless captured.
    pub stdout: Vec<u8>,
    /// Empty unless captured.
    pub stderr: Vec<u8>,
    /// Present if asked for, provided that the program exited.
    pub stats: Option<Stats>,
}

/// A program that is ready to run, any number of times.
///
/// Whether `invoke`, `stats`, `quick_start`, `fuel` and `timeout` are set is fixed when it is made, so give the same
/// settings then as to [`Runnable::run`].
pub struct Runnable(Kind);

enum Kind {
    Wasm(Box<wasm::Module>),
    Component(Box<component::Component>),
    Native(native::Executable),
}

/// Compiles the program that starts in `entry`, and runs it once.
///
/// ```no_run
/// let how = aotc::RunOptions { capture: true, ..Default::default() };
/// let outcome = aotc::run("main.ts".as_ref(), &aotc::Options::default(), &how)?;
/// println!("it {}, and printed {} bytes", outcome.status, outcome.stdout.len());
/// # Ok::<(), aotc::Error>(())
/// ```
pub fn run(entry: &Path, options: &Options, how: &RunOptions) -> Result<Outcome, Error> {
    Runnable::build(entry, options, how)?.run(how)
}

/// To invoke a function of the source, it is built as a library that says why a call fails.
fn for_invoking(mut options: Options, how: &RunOptions) -> Result<Options, Error> {
    if how.invoke.is_some() && options.target != Target::Wasm {
        return Err(Error::Request(format!("`--invoke` is for `--target wasm`, not `{}`", options.target)));
    }
    if how.invoke.is_some() && options.interface == Interface::Command {
        options.interface = Interface::Library;
    }
    Ok(Options { reports_failures: true, ..options })
}

impl Kind {
    /// Wasmtime has the host's side of the canonical ABI only for components, so a library is made one.
    fn of_wasm(bytes: &[u8], stack_bytes: u32, how: &RunOptions) -> Result<Kind, Error> {
        let component =
            |bytes: &[u8]| Ok(Kind::Component(Box::new(component::Component::new(bytes, stack_bytes, how)?)));
        if aotc_bindings::is_component(bytes) {
            component(bytes)
        } else if how.invoke.is_some() && !how.stats && aotc_bindings::has_world(bytes) {
            component(&aotc_bindings::to_component(bytes, false).map_err(Error::Request)?)
        } else {
            Ok(Kind::Wasm(Box::new(wasm::Module::new(bytes, stack_bytes, how)?)))
        }
    }
}

impl Runnable {
    /// Compiles the program that starts in `entry`.
    pub fn build(entry: &Path, options: &Options, how: &RunOptions) -> Result<Runnable, Error> {
        if options.target == Target::X86_64 {
            how.check_native()?;
        }
        let stack_bytes = options.machine_stack_bytes.unwrap_or(how.affordable_stack_bytes());
        // A native program reports its own counters. Those of a Wasm module can be read from its memory.
        let reports = how.stats && options.target == Target::X86_64;
        let options =
            Options { machine_stack_bytes: Some(stack_bytes), stats: options.stats || reports, ..options.clone() };
        let bytes = crate::build(entry, &for_invoking(options.clone(), how)?)?;
        Ok(Runnable(match options.target {
            Target::Wasm => Kind::of_wasm(&bytes, stack_bytes, how)?,
            Target::X86_64 => Kind::Native(native::Executable::new(&bytes, reports)?),
        }))
    }

    /// Takes a module or a component that [`build`](crate::build()) made earlier.
    pub fn from_wasm(bytes: &[u8], how: &RunOptions) -> Result<Runnable, Error> {
        Kind::of_wasm(bytes, crate::stack::noted_in(bytes).unwrap_or(LARGE_STACK_BYTES), how).map(Runnable)
    }

    /// Starts the program afresh.
    pub fn run(&self, how: &RunOptions) -> Result<Outcome, Error> {
        match &self.0 {
            Kind::Wasm(module) => module.run(how),
            Kind::Component(component) => component.run(how),
            Kind::Native(executable) => how.check_native().and_then(|()| executable.run(how)),
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Status::Exited(code) => write!(f, "exited with status {code}"),
            Status::Crashed(cause) => write!(f, "crashed: {cause}"),
            Status::TimedOut => f.write_str("ran out of time"),
            Status::OutOfFuel => f.write_str("ran out of fuel"),
            Status::OutOfMemory => f.write_str("ran out of memory"),
        }
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Stats { allocated_bytes, collections, side_exits, peak_memory_bytes, fuel } = self;
        write!(f, r#"{{"allocated_bytes":{allocated_bytes},"collections":{collections},"side_exits":{side_exits}"#)?;
        write!(f, r#","peak_memory_bytes":{peak_memory_bytes}"#)?;
        fuel.iter().try_for_each(|fuel| write!(f, r#","fuel":{fuel}"#))?;
        f.write_str("}")
    }
}
