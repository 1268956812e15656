//! Runs programs into the limits of the stack and of sizes, which must never end in a trap or a signal.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::compiler::{Aotc, TARGETS};
use crate::process::{capture, complete};

const RECURSIVE: [&str; 2] = ["tests/programs/limits/runaway-recursion.mjs", "tests/long/deep.cjs"];

fn expect(program: &Path, command: &mut Command) -> Result<()> {
    let output = capture(command)?;
    aotc_tests::expect_same(&std::fs::read(program.with_extension("out"))?, &output.stdout)
        .with_context(|| format!("{command:?}"))
}

fn expect_of_run(aotc: &Aotc, program: &Path, options: &[&str]) -> Result<()> {
    expect(program, Command::new(aotc.path()).arg("run").arg(program).args(options))
}

/// Without a stock wasmtime, the embedded one stands in with the same stack.
fn expect_of_stock(aotc: &Aotc, program: &Path, options: &[&str]) -> Result<()> {
    let Some(wasmtime) = super::stock_wasmtime() else {
        return expect_of_run(aotc, program, &[options, &["--stack-size", "512K"]].concat());
    };
    let folder = tempfile::tempdir()?;
    let module = folder.path().join("program.wasm");
    complete(Command::new(aotc.path()).arg("build").arg(program).args(options).arg("-o").arg(&module))?;
    expect(program, Command::new(wasmtime).arg(module))
}

pub fn check_stack(aotc: &Aotc) -> Result<()> {
    for program in RECURSIVE.map(|path| crate::root().join(path)) {
        for target in TARGETS {
            expect_of_run(aotc, &program, &["--target", target])?;
        }
        for options in [&["-O0"][..], &["-Os"], &["-O2"], &["--component"], &["--stress", "exits"]] {
            expect_of_stock(aotc, &program, options)?;
        }
    }
    Ok(())
}

/// The program lists its cases, and each prints lines that must end in the error's name.
pub fn check_sizes(aotc: &Aotc) -> Result<()> {
    let program = crate::root().join("tests/long/oversized.cjs");
    for target in TARGETS {
        let run = |arguments: &[&str]| -> Result<String> {
            let mut command = Command::new(aotc.path());
            command.arg("run").arg(&program).args(["--target", target, "--"]).args(arguments);
            Ok(String::from_utf8(capture(&mut command)?.stdout)?)
        };
        for case in run(&[])?.lines() {
            let output = run(&[case])?;
            let is_refused = !output.is_empty() && output.lines().all(|line| line.ends_with(" RangeError"));
            ensure!(is_refused, "{case} on {target} printed: {output}");
        }
    }
    Ok(())
}
