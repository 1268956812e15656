//! Makes ten gigabytes of garbage, in little memory.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::MOST_MEMORY_BYTES;
use crate::compiler::{Aotc, TARGETS};
use crate::process::capture;

const LEAST_GARBAGE_BYTES: u64 = 10_000_000_000;

pub fn check(aotc: &Aotc) -> Result<()> {
    TARGETS.into_iter().try_for_each(|target| check_on(aotc, target).context(target))
}

/// The count of bytes shows that the optimiser has left the garbage in.
fn check_on(aotc: &Aotc, target: &str) -> Result<()> {
    let program = crate::root().join("tests/long/garbage.js");
    let output = capture(Command::new(aotc.path()).arg("run").arg(&program).args(["--target", target, "--stats"]))?;
    aotc_tests::expect_same(&std::fs::read(program.with_extension("out"))?, &output.stdout)?;
    let errors = String::from_utf8_lossy(&output.stderr);
    let stats: serde_json::Value = serde_json::from_str(errors.lines().last().unwrap_or_default())?;
    let counter = |name: &str| stats[name].as_u64().with_context(|| format!("the counters lack {name}"));
    let (allocated, peak) = (counter("allocated_bytes")?, counter("peak_memory_bytes")?);
    println!("garbage {target} ... {:.1} GB allocated in {:.1} MB", allocated as f64 / 1e9, peak as f64 / 1e6);
    ensure!(allocated >= LEAST_GARBAGE_BYTES, "the program made too little garbage to show anything");
    ensure!(peak < MOST_MEMORY_BYTES, "it took too much memory");
    Ok(())
}
