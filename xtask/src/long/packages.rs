//! Runs the drivers in `tests/packages`, each of which uses one npm package, against the output recorded from Node.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use aotc_tests::Program;

use crate::compiler::{Aotc, TARGETS};
use crate::npm;
use crate::process::{self, CHECK_LIMIT};
use crate::tally::Tally;

/// What the packages find in `process.env.NODE_ENV`.
pub const NODE_ENV: &str = "production";

fn folder() -> PathBuf {
    crate::root().join("tests/packages")
}

pub fn drivers() -> Result<Vec<Program>> {
    aotc_tests::programs_in(&folder().join("drivers"))
}

/// Does nothing unless the program is a driver.
pub fn install_for(program: &Program) -> Result<()> {
    if program.entry.starts_with(folder()) { npm::install(&folder()) } else { Ok(()) }
}

pub fn check(aotc: &Aotc) -> Result<()> {
    npm::install(&folder())?;
    let mut tally = Tally::default();
    for driver in drivers()? {
        for (target, level) in TARGETS.into_iter().flat_map(|target| [(target, "-O0"), (target, "-O2")]) {
            tally.add(&format!("{} {target} {level}", driver.name), run(aotc, &driver, target, level));
        }
    }
    tally.finish("packages")
}

fn run(aotc: &Aotc, driver: &Program, target: &str, level: &str) -> Result<()> {
    let mut command = Command::new(aotc.path());
    command.arg("run").arg(&driver.entry).args(["--target", target, level]);
    command.arg(format!("--define=process.env.NODE_ENV=\"{NODE_ENV}\""));
    let (output, _) = process::measure_command(&mut command, CHECK_LIMIT)?;
    aotc_tests::expect_same(&fs::read(&driver.expected)?, &output)
}
