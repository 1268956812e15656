//! Mutated texts for the parsers and wrong arguments for the built-ins, in greater numbers than the test suite has.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::heap::run;
use crate::compiler::Aotc;
use crate::process::{capture, cargo, execute};
use crate::record::node;

const NATIVE: [&str; 2] = ["--target", "x86_64"];
const STRESSED: [&str; 4] = ["--target", "x86_64", "--stress", "gc"];
/// The seed, and the number of texts for each parser.
const PARSER_ARGUMENTS: [&str; 2] = ["2", "300000"];
const PATTERN_PROGRAMS: u32 = 20;

pub fn check_parsers(aotc: &Aotc) -> Result<()> {
    let program = crate::root().join("tests/heap/parsers.cjs");
    let expected = capture(Command::new(node()).arg(program).args(PARSER_ARGUMENTS).env("TZ", "UTC"))?;
    let output = capture(run(aotc, "parsers.cjs", &NATIVE).args(PARSER_ARGUMENTS).env("TZ", "UTC"))?;
    aotc_tests::expect_same(&expected.stdout, &output.stdout)?;

    for seed in 2..2 + PATTERN_PROGRAMS {
        check_compiled_patterns(aotc, seed).with_context(|| format!("the patterns of seed {seed}"))?;
    }

    let test = ["test", "--quiet", "--release", "--package", "aotc-tests", "--test", "heap", "fuzz"];
    execute(cargo().args(test).env("AOTC_FUZZ_SCALE", "30"))
}

/// The generated program compares each pattern's machine code with its bytecode.
fn check_compiled_patterns(aotc: &Aotc, seed: u32) -> Result<()> {
    let (generator, folder) = (crate::root().join("runtime/regexp/tests/generate.mjs"), tempfile::tempdir()?);
    let program = folder.path().join("patterns.js");
    std::fs::write(&program, capture(Command::new(node()).arg(generator).arg(seed.to_string()))?.stdout)?;
    let expected = capture(Command::new(node()).arg(&program))?;
    let output = capture(Command::new(aotc.path()).arg("run").arg(&program).args(NATIVE))?;
    aotc_tests::expect_same(&expected.stdout, &output.stdout)
}

pub fn check_misuse(aotc: &Aotc) -> Result<()> {
    let folder = tempfile::tempdir()?;
    for (options, seed, calls) in [(&NATIVE[..], "5", "300000"), (&NATIVE, "8", "200000"), (&STRESSED, "3", "5000")] {
        let output = capture(run(aotc, "misuse.cjs", options).args([seed, calls]).arg(folder.path().join("data")))?;
        ensure!(output.stdout.ends_with(b"done\n"), "the calls of seed {seed} ended early");
    }
    Ok(())
}

/// A sample of Test262 with the collector under stress and the heap verified.
pub fn check_test262(_: &Aotc) -> Result<()> {
    let Some(suite) = std::env::var_os("TEST262") else {
        println!("test262-stress ... skipped: set TEST262 to a folder that holds the suite");
        return Ok(());
    };
    let runner = ["run", "--quiet", "--release", "--package", "aotc-test262", "--"];
    let sample = ["--target", "x86_64", "--in-scope", "--sample", "20", "--stress", "--check", "--suite"];
    execute(cargo().args(runner).args(sample).arg(suite))
}
