//! `aotc profile`.

use crate::arguments::{Compiler, TARGETS, one_of};
use crate::sandbox::{self, Sandbox};
use crate::{messages, progress};
use aotc::{Error, Level, Options, RunOptions, Target};
use clap::Args;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Args)]
pub struct Profile {
    /// The file that the program starts in
    entry: PathBuf,
    /// Where to write the profile
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Where to run it; the profile serves for both [default: wasm]
    #[arg(long, value_parser = one_of(TARGETS))]
    target: Option<Target>,
    #[command(flatten)]
    sandbox: Sandbox,
    #[command(flatten)]
    compiler: Compiler,
    /// Arguments for the program
    #[arg(last = true)]
    args: Vec<String>,
}

/// Gives the program's exit status.
pub fn run(Profile { entry, output, target, sandbox, compiler, args }: Profile) -> Result<ExitCode, Error> {
    let options = compiler.options(target.unwrap_or_default(), Level::O2);
    let options = Options { on_warning: Some(messages::warning), on_phase: Some(progress::follow), ..options };
    let how = RunOptions { args, ..sandbox.options() };
    let outcome = aotc::profile_file(&entry, &output, &options, &how)?;
    Ok(sandbox::exit_code(&outcome.status, &how).into())
}
