//! Differential testing: generated programs must print the same however they are compiled, and the same as in Node.

mod coverage;
mod grammar;
mod program;
mod shrink;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use coverage::Coverage;
use grammar::Grammar;
use program::{Case, Language};
use rayon::prelude::*;

use crate::compiler::{Aotc, Compiler};
use crate::process::measure_command;
use crate::{record, root};

const TIME_LIMIT: Duration = Duration::from_secs(60);
/// Older versions lack built-ins that the programs use.
const LEAST_NODE_VERSION: u32 = 22;
const CASES_IN_BATCH: usize = 25;
const LONG_BATCHES: u64 = 800;

#[derive(clap::Args)]
pub struct Options {
    /// The seed of the first batch. Each further batch takes the next
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many programs to build, each of 25 cases
    #[arg(long, default_value_t = 8)]
    batches: u64,
    /// How to compile them [default: every way]
    #[arg(long, value_delimiter = ',')]
    modes: Vec<Mode>,
    /// Compile each batch in the first way, and in one of the others by turns
    #[arg(long)]
    rotate: bool,
    /// Stop at the first batch that fails
    #[arg(long)]
    fail_fast: bool,
    /// Only report the seeds that fail
    #[arg(long)]
    no_shrink: bool,
    /// Only print the first program
    #[arg(long)]
    print: bool,
    #[command(flatten)]
    compiler: Compiler,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Mode {
    /// x86-64 at -O2
    Native,
    /// The same, failing guards on purpose
    Exits,
    /// The same, collecting at every poll
    Gc,
    /// Wasm at -O2
    Wasm,
    /// x86-64 at -O0
    Unoptimised,
}

impl Mode {
    fn flags(self) -> &'static [&'static str] {
        match self {
            Mode::Native => &["--target", "x86_64"],
            Mode::Exits => &["--target", "x86_64", "--stress", "exits"],
            Mode::Gc => &["--target", "x86_64", "--stress", "gc"],
            Mode::Wasm => &["--target", "wasm"],
            Mode::Unoptimised => &["--target", "x86_64", "-O0"],
        }
    }
}

/// The 20,000 cases of `cargo xtask long`.
pub fn run_long(aotc: &Aotc) -> Result<()> {
    let compiler = Compiler::from(aotc);
    let [rotate, fail_fast, no_shrink, print] = [false; 4];
    run(&Options {
        seed: 1000,
        batches: LONG_BATCHES,
        modes: Vec::new(),
        rotate,
        fail_fast,
        no_shrink,
        print,
        compiler,
    })
}

pub fn run(options: &Options) -> Result<()> {
    let grammar = &Grammar::new();
    let batch = |seed| program::generate(grammar, seed, CASES_IN_BATCH);
    if options.print {
        print!("{}", program::text(grammar, &batch(options.seed), Language::TypeScript));
        return Ok(());
    }
    let aotc = options.compiler.find()?;
    let has_node = record::node_version().is_ok_and(|version| version >= LEAST_NODE_VERSION);
    let modes = if options.modes.is_empty() { Mode::value_variants() } else { &options.modes };
    let (failures, coverage) = (AtomicU64::new(0), Mutex::new(Coverage::default()));
    let check = |index: u64| -> Result<u64> {
        if options.fail_fast && failures.load(Relaxed) > 0 {
            return Ok(0);
        }
        let (seed, folder) = (options.seed.wrapping_add(index), tempfile::tempdir()?);
        let tester = Tester { grammar, aotc: &aotc, folder: folder.path(), has_node, coverage: Some(&coverage) };
        let cases = batch(seed);
        let expected = tester.expected(&cases).with_context(|| format!("the judge cannot run seed {seed}"))?;
        let has_turn = |at: u64| !options.rotate || at == 0 || at - 1 == seed % (modes.len() as u64 - 1);
        let mut chosen = (0..).zip(modes).filter(|&(at, _)| has_turn(at)).map(|(_, &mode)| mode);
        let Some((mode, fault)) = chosen.find_map(|mode| Some((mode, tester.fault(&cases, mode, &[], &expected)?)))
        else {
            return Ok(CASES_IN_BATCH as u64);
        };
        failures.fetch_add(1, Relaxed);
        println!("seed {seed} fails with `{}`: {fault}", mode.flags().join(" "));
        if !options.no_shrink {
            let tester = Tester { coverage: None, ..tester };
            tester.explain(seed, tester.shrink(cases, mode), mode)?;
        }
        Ok(0)
    };
    // Seeds are taken in order, so that the first failure says how many cases it took.
    let clean = (0..options.batches).par_bridge().map(check).sum::<Result<u64>>()?;
    let ways = if options.rotate { "the first and, by turns, another of" } else { "each of" };
    println!("{clean} cases agree with {} in {ways} the modes {modes:?}", if has_node { "Node" } else { "-O0" });
    print!("{}", coverage.lock().expect("no batch panics"));
    ensure!(failures.load(Relaxed) == 0, "{} batches failed", failures.load(Relaxed));
    Ok(())
}

struct Tester<'a> {
    grammar: &'a Grammar,
    aotc: &'a Aotc,
    folder: &'a Path,
    has_node: bool,
    coverage: Option<&'a Mutex<Coverage>>,
}

fn output(command: &mut Command) -> Result<Vec<u8>> {
    Ok(measure_command(command, TIME_LIMIT)?.0)
}

impl Tester<'_> {
    fn expected(&self, cases: &[Case]) -> Result<Vec<u8>> {
        if !self.has_node {
            return self.actual(cases, Mode::Unoptimised, &[]);
        }
        let source = self.folder.join("batch.cjs");
        fs::write(&source, program::text(self.grammar, cases, Language::JavaScript))?;
        // Node's own optimisers are no part of the comparison.
        output(Command::new(record::node()).arg("--jitless").arg(source))
    }

    fn actual(&self, cases: &[Case], mode: Mode, flags: &[&str]) -> Result<Vec<u8>> {
        let (source, built) = (self.folder.join("batch.cts"), self.folder.join("batch"));
        fs::write(&source, program::text(self.grammar, cases, Language::TypeScript))?;
        let aotc = |action| {
            let mut command = Command::new(self.aotc.path());
            command.arg(action).arg(&source).arg("--verify").args(mode.flags()).args(flags);
            command
        };
        if mode == Mode::Wasm {
            return output(&mut aotc("run"));
        }
        let mut build = aotc("build");
        build.arg("-o").arg(&built);
        match self.coverage.filter(|_| mode == Mode::Native) {
            Some(coverage) => {
                let report = build.arg("--rewrites").output()?;
                let errors = String::from_utf8_lossy(&report.stderr);
                ensure!(report.status.success(), "the build failed: {}", errors.split_once('\n').unwrap_or_default().1);
                let first_lines = program::first_lines(self.grammar, cases);
                coverage.lock().expect("no batch panics").add("batch.cts", &first_lines, &errors)?;
            }
            None => _ = output(&mut build).context("the build failed")?,
        }
        output(&mut Command::new(built))
    }

    fn fault(&self, cases: &[Case], mode: Mode, flags: &[&str], expected: &[u8]) -> Option<String> {
        match self.actual(cases, mode, flags) {
            Ok(actual) => aotc_tests::first_difference(expected, &actual),
            Err(error) => Some(format!("{error:#}")),
        }
    }

    fn shrink(&self, cases: Vec<Case>, mode: Mode) -> Vec<Case> {
        let mut verdicts = BTreeMap::new();
        shrink::shrink(self.grammar, cases, &mut |cases| {
            let fails = || self.expected(cases).is_ok_and(|expected| self.fault(cases, mode, &[], &expected).is_some());
            *verdicts.entry(program::text(self.grammar, cases, Language::TypeScript)).or_insert_with(fails)
        })
    }

    /// Keeps the program, and names the passes without which it is right.
    fn explain(&self, seed: u64, cases: Vec<Case>, mode: Mode) -> Result<()> {
        let folder = root().join("target/fuzz");
        let path = folder.join(format!("{seed}.cts"));
        fs::create_dir_all(folder)?;
        fs::write(&path, program::text(self.grammar, &cases, Language::TypeScript))?;
        let expected = self.expected(&cases)?;
        let mut passes = self.aotc.optional_passes()?;
        passes.retain(|pass| self.fault(&cases, mode, &["--disable-pass", pass], &expected).is_none());
        println!("  kept as {}\n  right without any one of the passes: [{}]", path.display(), passes.join(", "));
        Ok(())
    }
}
