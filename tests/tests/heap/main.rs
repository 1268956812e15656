//! The heap at its limits, and the safety of memory. The programs are in `tests/heap`; `docs/limits.md` gives the rules.

#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

mod fuzz;
mod limits;
mod safety;

use std::path::{Path, PathBuf};
use std::time::Duration;

use aotc::{Options, Outcome, RunOptions, Runnable, Status, Target};

fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("heap").join(name)
}

fn native() -> Options {
    Options { target: Target::X86_64, ..Options::default() }
}

fn captured() -> RunOptions {
    RunOptions { capture: true, quick_start: true, timeout: Some(Duration::from_secs(120)), ..RunOptions::default() }
}

/// A program that is built once, and run with various arguments.
struct Program {
    runnable: Runnable,
    how: RunOptions,
}

impl Program {
    /// Wasm is built as for a stock wasmtime.
    fn new(entry: &Path, options: &Options, how: RunOptions) -> Program {
        let runnable = match options.target {
            Target::Wasm => Runnable::from_wasm(&aotc::build(entry, options).unwrap(), &how),
            Target::X86_64 => Runnable::build(entry, options, &how),
        };
        Program { runnable: runnable.unwrap(), how }
    }

    fn run(&self, args: &[&str]) -> Outcome {
        let args = args.iter().map(|&arg| arg.to_owned()).collect();
        self.runnable.run(&RunOptions { args, ..self.how.clone() }).unwrap()
    }

    /// Of a run that must succeed.
    #[track_caller]
    fn output(&self, args: &[&str]) -> String {
        let Outcome { status, stdout, stderr, .. } = self.run(args);
        let last_errors = String::from_utf8_lossy(&stderr[stderr.len().saturating_sub(500)..]);
        assert_eq!(status, Status::Exited(0), "with {args:?}: {last_errors}");
        String::from_utf8_lossy(&stdout).into_owned()
    }
}
