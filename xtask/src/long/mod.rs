//! The checks that are too slow for the test suite.

mod copy;
mod garbage;
pub mod packages;
pub mod tools;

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
    ("libraries", ignored_tests_of_libraries),
    ("copy", copy::check),
    ("packages", packages::check),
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
    let aotc = options.compiler.find()?;
    let mut tally = Tally::default();
    for (name, check) in CHECKS {
        if options.checks.is_empty() || options.checks.iter().any(|wanted| wanted == name) {
            tally.add(name, check(&aotc));
        }
    }
    tally.finish("long checks")
}

fn ignored_tests_of_libraries(_: &Aotc) -> Result<()> {
    let test = ["test", "--quiet", "--release", "--package", "aotc", "--test", "libraries"];
    execute(cargo().args(test).args(["--", "--ignored", "--nocapture"]))
}
