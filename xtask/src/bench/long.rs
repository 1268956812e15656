//! The checks that are too slow for the test suite.

use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use super::contender::{Aotc, TARGETS};
use super::{Compiler, check, packages, tools, workload};

const LEAST_GARBAGE_BYTES: u64 = 10_000_000_000;
const MOST_MEMORY_BYTES: u64 = 64_000_000;

pub fn run(compiler: &Compiler) -> Result<()> {
    let aotc = compiler.find()?;
    TARGETS
        .iter()
        .try_for_each(|target| check_garbage(&aotc, target).with_context(|| format!("garbage on {target}")))?;
    crate::examples::run_long()?;
    super::copy::check(&aotc, MOST_MEMORY_BYTES)?;
    packages::check(&aotc).and(tools::check(&aotc)).and(check(&aotc, &workload::select(&[])?))
}

/// The count of bytes shows that the optimiser has left the garbage in.
fn check_garbage(aotc: &Aotc, target: &str) -> Result<()> {
    let program = crate::root().join("tests/long/garbage.js");
    let output = Command::new(aotc.path()).arg("run").arg(&program).args(["--target", target, "--stats"]).output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}\n{errors}", output.status);
    if let Some(difference) =
        aotc_tests::first_difference(&std::fs::read(program.with_extension("out"))?, &output.stdout)
    {
        bail!(difference);
    }
    let stats: serde_json::Value = serde_json::from_str(errors.lines().last().unwrap_or_default())?;
    let counter = |name: &str| stats[name].as_u64().with_context(|| format!("the counters lack {name}"));
    let (allocated, peak) = (counter("allocated_bytes")?, counter("peak_memory_bytes")?);
    println!("garbage {target} ... {:.1} GB allocated in {:.1} MB", allocated as f64 / 1e9, peak as f64 / 1e6);
    ensure!(allocated >= LEAST_GARBAGE_BYTES, "the program made too little garbage to show anything");
    ensure!(peak < MOST_MEMORY_BYTES, "it took too much memory");
    Ok(())
}
