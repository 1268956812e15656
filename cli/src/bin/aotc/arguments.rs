//! The command line.

use crate::{examples, messages};
use aotc::{Emit, Interface, Level, Options, SourceType, Stress, Target};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;

/// Compiles JavaScript and TypeScript ahead of time, to WebAssembly or x86-64.
#[derive(Parser)]
#[command(name = "aotc", version, after_help = examples::OVERVIEW)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// How to write errors and warnings; json gives one object a line
    #[arg(long, global = true, value_name = "FORMAT", default_value = "human", display_order = 100)]
    pub message_format: messages::Format,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write a WASI module or a static Linux executable
    #[command(after_help = examples::BUILD)]
    Build(Build),
    /// Compile a program and run it, or run a module built earlier
    #[command(after_help = examples::RUN)]
    Run(Run),
    /// Run programs on both targets at both levels, and show the first difference
    #[command(after_help = examples::DIFF)]
    Diff(Diff),
    /// Run a program to record a profile, which makes later builds faster
    #[command(after_help = examples::PROFILE)]
    Profile(crate::profile::Profile),
    /// Say, by source line, what stayed slow and why
    #[command(after_help = examples::EXPLAIN)]
    Explain(crate::explain::Explain),
    /// Print a script that completes this command in a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Build {
    /// The JavaScript or TypeScript file that the program starts in
    pub entry: PathBuf,
    /// Where to write [default: the entry's name, in this folder; standard output with --emit]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write this text form instead
    #[arg(long, value_name = "FORM", value_parser = one_of(EMITS))]
    pub emit: Option<Emit>,
    /// End standard error with a line of JSON that lists the functions that each optional pass changed
    #[arg(long, hide = true)]
    pub rewrites: bool,
    /// Also print where the bytes went, and what keeps each built-in
    #[arg(long, conflicts_with = "emit")]
    pub size_report: bool,
    #[command(flatten)]
    pub configuration: Configuration,
}

#[derive(Args)]
pub struct Run {
    /// The file that the program starts in, or a module
    #[arg(value_name = "ENTRY|FILE.wasm")]
    pub entry: PathBuf,
    /// End standard error with a line of JSON on memory and speed
    #[arg(long)]
    pub stats: bool,
    /// Call an export, as in 'greet("Ada")', and print its result
    #[arg(long, value_name = "CALL")]
    pub invoke: Option<String>,
    #[command(flatten)]
    pub sandbox: crate::sandbox::Sandbox,
    #[command(flatten)]
    pub configuration: Configuration,
    /// Arguments for the program
    #[arg(last = true)]
    pub args: Vec<String>,
}

#[derive(Args)]
pub struct Diff {
    /// The files that the programs start in
    #[arg(required = true, value_name = "ENTRY")]
    pub entries: Vec<PathBuf>,
    #[command(flatten)]
    pub compiler: Compiler,
}

#[derive(Args)]
pub struct Configuration {
    /// What to compile for [default: wasm]
    #[arg(long, value_parser = one_of(TARGETS))]
    pub target: Option<Target>,
    /// How hard to optimise; s is for size
    #[arg(short = 'O', value_name = "LEVEL", default_value = "2", value_parser = one_of(LEVELS))]
    level: Level,
    /// Drop source text, symbols, and built-ins that no code names; asking for one stops the program
    #[arg(long)]
    trim: bool,
    /// The stack that the program may use before it throws RangeError [default: 64M; 512K for a Wasm file]
    #[arg(long, value_name = "SIZE", value_parser = crate::sandbox::size)]
    stack_size: Option<u64>,
    /// Export the entry's functions, typed by their TypeScript signatures
    #[arg(long, conflicts_with = "wit")]
    lib: bool,
    /// Bind the imports and exports of a world in this WIT file or folder
    #[arg(long, value_name = "PATH")]
    wit: Option<PathBuf>,
    /// The world to bind [default: the only one]
    #[arg(long, value_name = "NAME", requires = "wit")]
    world: Option<String>,
    /// Make a component for WASI 0.2
    #[arg(long)]
    component: bool,
    /// End the program with "out of memory" if its heap needs more than this, as in 64M [default: 4G]
    #[arg(long, value_name = "SIZE", value_parser = heap_size)]
    max_heap: Option<u32>,
    /// Optimise for what `aotc profile` recorded in this file
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Say on standard error how long each phase of the build took
    #[arg(long)]
    timings: bool,
    #[command(flatten)]
    compiler: Compiler,
}

#[derive(Args)]
pub struct Compiler {
    /// How to parse the entry [default: as Node decides]
    #[arg(long, value_name = "TYPE", value_parser = one_of(SOURCE_TYPES))]
    source_type: Option<SourceType>,
    /// Also match this condition in the `exports` and `imports` of packages; may be repeated
    #[arg(short = 'C', long, value_name = "NAME", value_delimiter = ',')]
    conditions: Vec<String>,
    /// Replace a global name, as in 'process.env.NODE_ENV="production"'; may be repeated
    #[arg(long, value_name = "NAME=JSON", value_parser = definition)]
    define: Vec<(String, String)>,
    /// Switch off an optimisation pass; may be repeated
    #[arg(long, value_name = "NAME")]
    disable_pass: Vec<String>,
    /// Check the IR after every pass
    #[arg(long, hide = true)]
    verify: bool,
    /// Collect at every poll, or fail guards on purpose
    #[arg(long, hide = true, value_parser = one_of(STRESSES))]
    stress: Option<Stress>,
}

type Choices<T> = &'static [(&'static str, T)];

pub const TARGETS: Choices<Target> = &[("wasm", Target::Wasm), ("x86_64", Target::X86_64)];
const LEVELS: Choices<Level> = &[("0", Level::O0), ("s", Level::Os), ("2", Level::O2)];
const EMITS: Choices<Emit> =
    &[("high-ir", Emit::HighIr), ("low-ir", Emit::LowIr), ("wat", Emit::Wat), ("asm", Emit::Asm), ("wit", Emit::Wit)];
const SOURCE_TYPES: Choices<SourceType> =
    &[("module", SourceType::Module), ("commonjs", SourceType::CommonJs), ("script", SourceType::Script)];
const STRESSES: Choices<Stress> = &[("gc", Stress::Collector), ("exits", Stress::Exits)];

pub fn one_of<T: Copy + Send + Sync>(choices: Choices<T>) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name))
        .map(move |given| choices.iter().find(|&&(name, _)| name == given).expect("only listed names get here").1)
}

fn definition(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.into(), value.into())).ok_or("it must have the form NAME=JSON")
}

fn heap_size(text: &str) -> Result<u32, &'static str> {
    match crate::sandbox::size(text)? {
        bytes @ 1_000_000..=0x1_0000_0000 => Ok(bytes.try_into().unwrap_or(u32::MAX)),
        _ => Err("it must be from 1M to 4G"),
    }
}

impl Configuration {
    pub fn options(&self) -> Result<Options, aotc::Error> {
        let options = Options { trim: self.trim, ..self.compiler.options(self.target.unwrap_or_default(), self.level) };
        let interface = match self.wit.clone() {
            Some(path) => Interface::Wit { path, world: self.world.clone() },
            None if self.lib => Interface::Library,
            None => Interface::Command,
        };
        let options = Options { interface, component: self.component, ..options };
        let machine_stack_bytes = self.stack_size.map(|bytes| bytes.try_into().unwrap_or(u32::MAX));
        let options = Options { machine_stack_bytes, max_heap_bytes: self.max_heap, ..options };
        let profile = self.profile.as_deref().map(aotc::Profile::read).transpose()?;
        let on_phase = if self.timings { crate::progress::follow_and_time } else { crate::progress::follow };
        Ok(Options { on_warning: Some(messages::warning), on_phase: Some(on_phase), profile, ..options })
    }
}

impl Compiler {
    pub fn options(&self, target: Target, level: Level) -> Options {
        let Compiler { source_type, verify, stress, .. } = *self;
        let disabled_passes = self.disable_pass.clone();
        let (conditions, defines) = (self.conditions.clone(), self.define.clone());
        Options {
            target,
            level,
            source_type,
            conditions,
            defines,
            disabled_passes,
            verify,
            stress,
            ..Options::default()
        }
    }
}
