//! Builds and runs each of the large programs at a tenth of its size. `cargo xtask long growth` takes the full size.

use std::process::ExitCode;

use aotc::{Level, Options, RunOptions, Target};
use aotc_tests::{Shape, expect_same};
use libtest_mimic::{Arguments, Failed, Trial};

const RUNS_NATIVE_CODE: bool = cfg!(all(target_os = "linux", target_arch = "x86_64"));

fn check(shape: &Shape) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let entry = shape.write(folder.path(), shape.size / 10)?;
    let target = if RUNS_NATIVE_CODE { Target::X86_64 } else { Target::Wasm };
    for (target, level) in [(target, Level::O2), (Target::Wasm, Level::O0)] {
        let how = RunOptions { capture: true, quick_start: true, ..RunOptions::default() };
        let outcome = aotc::run(&entry, &Options { target, level, ..Options::default() }, &how)?;
        expect_same(Shape::OUTPUT, &[outcome.stdout, outcome.stderr].concat())
            .map_err(|difference| format!("{target} {level}: {difference:#}"))?;
    }
    Ok(())
}

fn main() -> anyhow::Result<ExitCode> {
    let trials = aotc_tests::shapes()?.into_iter().map(|shape| Trial::test(shape.name, move || check(&shape)));
    Ok(libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code())
}
