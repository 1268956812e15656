//! Runs each program in `tests/programs` in every configuration, against the output recorded from Node.
//!
//! A trial is named like `json/parse::wasm-O2`, so either half works as a filter.

use std::fs;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use aotc::{Level, Options, Outcome, RunOptions, Status, Stress, Target};
use aotc_tests::{Program, first_difference};
use libtest_mimic::{Arguments, Failed, Trial};

const TIMEOUT: Duration = Duration::from_secs(120);
const RUNS_NATIVE_CODE: bool = cfg!(all(target_os = "linux", target_arch = "x86_64"));
/// Under `--trim` a program may stop early, but only with this in its message, and what it has printed must be right.
const TRIMMED: &str = "x86_64-trim";
const LEFT_OUT: &str = " was left out ";

const CONFIGURATIONS: [(&str, Target, Level, Option<Stress>); 8] = [
    ("wasm-O0", Target::Wasm, Level::O0, None),
    ("wasm-O2", Target::Wasm, Level::O2, None),
    ("wasm-Os", Target::Wasm, Level::Os, None),
    (TRIMMED, Target::X86_64, Level::Os, None),
    ("x86_64-O0", Target::X86_64, Level::O0, None),
    ("x86_64-O2", Target::X86_64, Level::O2, None),
    ("stress-collector", Target::X86_64, Level::O2, Some(Stress::Collector)),
    ("stress-exits", Target::X86_64, Level::O2, Some(Stress::Exits)),
];

fn check(program: &Program, options: &Options) -> Result<(), Failed> {
    // Only the optimising compiler is held to the size of the stack.
    let quick_start = options.machine_stack_bytes.is_none();
    let how = RunOptions { capture: true, quick_start, timeout: Some(TIMEOUT), ..RunOptions::default() };
    let outcome = aotc::run(&program.entry, options, &how)?;
    let has_stopped =
        outcome.status == Status::Exited(70) && String::from_utf8_lossy(&outcome.stderr).contains(LEFT_OUT);
    if options.trim && has_stopped && fs::read(&program.expected)?.starts_with(&outcome.stdout) {
        return Ok(());
    }
    judge(program, &outcome)
}

/// The training build must be right, and so must the one that uses its profile.
fn check_profiled(program: &Program) -> Result<(), Failed> {
    let how = RunOptions { capture: true, timeout: Some(TIMEOUT), ..RunOptions::default() };
    let options = Options { target: Target::X86_64, verify: true, ..Options::default() };
    let (profile, outcome) = aotc::profile(&program.entry, &options, &how)?;
    judge(program, &outcome)?;
    check(program, &Options { profile: Some(profile), ..options })
}

fn judge(program: &Program, outcome: &Outcome) -> Result<(), Failed> {
    let status = program.expected_status()?;
    let wrong_status = (outcome.status != Status::Exited(status)).then(|| format!("it {}", outcome.status));
    let wrong_output = first_difference(&fs::read(&program.expected)?, &outcome.stdout);
    let faults: Vec<String> = wrong_status.into_iter().chain(wrong_output).collect();
    if faults.is_empty() {
        return Ok(());
    }
    Err(format!("{}\n{}", faults.join("\n"), String::from_utf8_lossy(&outcome.stderr)).trim_end().into())
}

fn main() -> anyhow::Result<ExitCode> {
    let mut trials = Vec::new();
    for program in aotc_tests::programs()?.into_iter().filter(|program| program.expected.exists()).map(Arc::new) {
        for (label, target, level, stress) in CONFIGURATIONS {
            // Programs that fill the stack get that of a stock wasmtime, which is tighter, and quicker to fill.
            let machine_stack_bytes = program.name.starts_with("limits/").then_some(512 << 10);
            let options = Options {
                target,
                level,
                stress,
                machine_stack_bytes,
                trim: label == TRIMMED,
                verify: true,
                ..Options::default()
            };
            let (name, program) = (format!("{}::{label}", program.name), program.clone());
            let trial = Trial::test(name, move || check(&program, &options));
            trials.push(trial.with_ignored_flag(target == Target::X86_64 && !RUNS_NATIVE_CODE));
        }
        if program.name.starts_with("optimiser/") {
            let trial = Trial::test(format!("{}::profiled", program.name), move || check_profiled(&program));
            trials.push(trial.with_ignored_flag(!RUNS_NATIVE_CODE));
        }
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}
