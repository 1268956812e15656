//! Runs the drivers in `tests/packages`, each of which uses one npm package, against the output recorded from Node.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail, ensure};
use aotc_tests::Program;

use super::contender::{Aotc, TARGETS};
use super::{CHECK_LIMIT, process, workload};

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
    if program.entry.starts_with(folder()) { workload::install_packages(&folder()) } else { Ok(()) }
}

pub fn check(aotc: &Aotc) -> Result<()> {
    workload::install_packages(&folder())?;
    let (mut passed, mut failed) = (0, 0);
    for driver in drivers()? {
        for (target, level) in TARGETS.into_iter().flat_map(|target| [(target, "-O0"), (target, "-O2")]) {
            let result = run(aotc, &driver, target, level);
            *if result.is_ok() { &mut passed } else { &mut failed } += 1;
            let verdict = result.map_or_else(|error| format!("FAILED: {error:#}"), |()| "ok".to_string());
            println!("{} {target} {level} ... {verdict}", driver.name);
        }
    }
    println!("packages: {passed} passed, {failed} failed");
    ensure!(failed == 0, "some packages were wrong");
    Ok(())
}

fn run(aotc: &Aotc, driver: &Program, target: &str, level: &str) -> Result<()> {
    let mut command = Command::new(aotc.path());
    command.arg("run").arg(&driver.entry).args(["--target", target, level]);
    command.arg(format!("--define=process.env.NODE_ENV=\"{NODE_ENV}\""));
    let (output, _) = process::measure_command(&mut command, CHECK_LIMIT)?;
    if let Some(difference) = aotc_tests::first_difference(&fs::read(&driver.expected)?, &output) {
        bail!(difference);
    }
    Ok(())
}
