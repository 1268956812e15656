//! Starts the Test262 runner. It is a crate of its own, so that other chores need not build the compiler.

use std::ffi::OsString;
use std::process::Command;

#[derive(clap::Args)]
pub struct Options {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let status = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--release", "--package", "aotc-test262", "--"])
        .args(&options.arguments)
        .status()?;
    std::process::exit(status.code().unwrap_or(1))
}
