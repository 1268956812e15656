//! The checks that are too slow for the test suite.

mod copy;
mod garbage;
mod growth;
mod heap;
mod hostile;
mod install;
mod limits;
pub mod packages;
mod scale;
pub mod tools;

use std::ffi::OsString;
use std::process::Command;

use anyhow::Result;
use clap::builder::PossibleValuesParser;

use crate::compiler::{Aotc, Compiler};
use crate::process::{cargo, execute};
use crate::tally::Tally;
use crate::{bench, fuzz};

/// What a program may take if it keeps little alive.
const MOST_MEMORY_BYTES: u64 = 64_000_000;

type Check = fn(&Aotc) -> Result<()>;

const CHECKS: &[(&str, Check)] = &[
    ("garbage", garbage::check),
    ("stack", limits::check_stack),
    ("oversized", limits::check_sizes),
    ("large-heap", heap::check_large),
    ("exhaustion", heap::check_exhaustion),
    ("soak", heap::soak),
    ("parsers", hostile::check_parsers),
    ("misuse", hostile::check_misuse),
    ("test262-stress", hostile::check_test262),
    ("growth", growth::check),
    ("nesting", |_| ignored_tests("aotc-frontend", "limits")),
    ("mutants", |_| ignored_tests("aotc-tests", "mutants")),
    ("libraries", |_| ignored_tests("aotc", "libraries")),
    ("install-git", install::check_from_git),
    ("install-packages", install::check_from_packages),
    ("copy", copy::check),
    ("packages", packages::check),
    ("typescript", scale::check),
    ("tools", tools::check),
    ("workloads", |aotc| bench::check(aotc, &bench::workload::select(&[])?)),
    ("fuzz", fuzz::run_long),
];

#[derive(clap::Args)]
pub struct Options {
    /// Run only these [default: all]
    #[arg(value_parser = PossibleValuesParser::new(CHECKS.iter().map(|&(name, _)| name)))]
    checks: Vec<String>,
    #[command(flatten)]
    compiler: Compiler,
}

pub fn run(options: &Options) -> Result<()> {
    let mut tally = Tally::default();
    for (name, check) in CHECKS {
        if options.checks.is_empty() || options.checks.iter().any(|wanted| wanted == name) {
            // Found afresh, since an installation leaves its own build in the target folder.
            tally.add(name, check(&options.compiler.find()?));
        }
    }
    tally.finish("long checks")
}

/// `$WASMTIME`, or the one on the path.
fn stock_wasmtime() -> Option<OsString> {
    let found = || Command::new("wasmtime").arg("--version").output().ok().map(|_| "wasmtime".into());
    std::env::var_os("WASMTIME").or_else(found)
}

fn ignored_tests(package: &str, test: &str) -> Result<()> {
    let test = ["test", "--quiet", "--release", "--package", package, "--test", test];
    execute(cargo().args(test).args(["--", "--ignored", "--nocapture"]))
}
