//! The `aotc` command.

mod arguments;
mod diff;
mod examples;
mod explain;
mod messages;
mod panics;
mod profile;
mod progress;
mod sandbox;

use aotc::{Error, RunOptions, Runnable, Target};
use arguments::{Arguments, Build, Command, Run};
use clap::{CommandFactory, Parser};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// A build makes many small allocations on several threads, where the system's allocator takes a third of its time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let Arguments { command, message_format } =
        Arguments::try_parse().unwrap_or_else(|refusal| messages::refuse(refusal));
    messages::choose(message_format);
    let result = panics::as_errors(|| match command {
        Command::Build(arguments) => build(arguments).map(|()| ExitCode::SUCCESS),
        Command::Run(arguments) => run(arguments),
        Command::Diff(arguments) => diff::run(arguments),
        Command::Profile(arguments) => profile::run(arguments),
        Command::Explain(arguments) => explain::run(arguments).map(|()| ExitCode::SUCCESS),
        Command::Completions { shell } => completions(shell).map(|()| ExitCode::SUCCESS),
    });
    result.unwrap_or_else(|error| {
        messages::error(&error);
        ExitCode::FAILURE
    })
}

/// Writes to standard output. A reader that leaves early, as `head` does, is no error.
fn print(text: &str) -> Result<(), Error> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Request(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

fn completions(shell: clap_complete::Shell) -> Result<(), Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "aotc", &mut script);
    print(&String::from_utf8_lossy(&script))
}

fn build(Build { entry, output, emit, rewrites, size_report, configuration }: Build) -> Result<(), Error> {
    let mut options = configuration.options()?;
    options.on_embed = Some(|name, bytes| messages::note(format_args!("embedded {name} ({bytes} bytes)")));
    let _rewrites = rewrites.then(|| explain::Rewrites::of(&mut options));
    let Some(form) = emit else {
        let output = output.unwrap_or_else(|| default_output(&entry, options.target));
        if size_report {
            return print(&aotc::build_file_with_report(&entry, &output, &options)?.to_string());
        }
        return aotc::build_file(&entry, &output, &options).map(drop);
    };
    if let Some((needed, given)) = form.target().zip(configuration.target).filter(|(needed, given)| needed != given) {
        return Err(Error::Request(format!("that `--emit` form is for `--target {needed}`, not `{given}`")));
    }
    match output {
        Some(output) => aotc::emit_file(&entry, &output, &options, form),
        None => print(&aotc::emit(&entry, &options, form)?),
    }
}

fn default_output(entry: &Path, target: Target) -> PathBuf {
    Path::new(entry.file_name().unwrap_or_default()).with_extension(if target == Target::Wasm { "wasm" } else { "" })
}

fn run(Run { entry, stats, invoke, sandbox, configuration, args }: Run) -> Result<ExitCode, Error> {
    let (options, how) = (configuration.options()?, RunOptions { args, stats, invoke, ..sandbox.options() });
    let program = if entry.extension().is_none_or(|extension| extension != "wasm") {
        Runnable::build(&entry, &options, &how)?
    } else if options.machine_stack_bytes.is_some() {
        let message = "a module's stack size is fixed when it is built\nhelp: give `--stack-size` to `aotc build`";
        return Err(Error::Request(message.into()));
    } else if options.target == Target::Wasm {
        let unreadable = |error| Error::Request(format!("cannot read {}: {error}", entry.display()));
        Runnable::from_wasm(&std::fs::read(&entry).map_err(unreadable)?, &how)?
    } else {
        return Err(Error::Request(format!("a Wasm module cannot run with `--target {}`", options.target)));
    };
    let outcome = program.run(&how)?;
    let code = sandbox::exit_code(&outcome.status, &how);
    outcome.stats.into_iter().for_each(messages::line);
    Ok(code.into())
}
