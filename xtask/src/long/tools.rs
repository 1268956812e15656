//! Compiles the command-line tools in `tests/tools` unchanged, and compares what they do with what they do in Node.
//!
//! `NAME.txt` is a transcript for `node_modules/.bin/NAME`. Each line that starts with `$ ` is a Bash command, and is
//! followed by its standard output and any status other than zero. The commands share a fresh copy of `inputs/`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use crate::compiler::{Aotc, TARGETS};
use crate::process::{self, CHECK_LIMIT};
use crate::tally::Tally;
use crate::{npm, record};

const PROMPT: &str = "$ ";
/// `closed COMMAND` gives the command a standard output whose reader has already gone.
const PRELUDE: &str = r#"set -o pipefail; closed() { exec 3> >(:); wait $!; "$@" >&3; }"#;

pub fn folder() -> PathBuf {
    crate::root().join("tests/tools")
}

struct Tool {
    name: String,
    transcript: PathBuf,
    entry: PathBuf,
}

fn tools() -> Result<Vec<Tool>> {
    npm::install(&folder())?;
    let mut paths = fs::read_dir(folder())?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    let tool = |transcript: PathBuf| {
        let name = transcript.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Tool { entry: folder().join("node_modules/.bin").join(&name), name, transcript }
    };
    Ok(paths.into_iter().map(tool).collect())
}

fn quoted(path: &Path) -> String {
    format!("'{}'", path.to_string_lossy().replace('\'', r"'\''"))
}

impl Tool {
    /// Gives the transcript of its commands. `launch` is the start of a Bash command that runs the tool.
    fn play(&self, launch: &str) -> Result<Vec<u8>> {
        let scratch = tempfile::tempdir()?;
        process::complete(Command::new("cp").arg("-R").arg(folder().join("inputs/.")).arg(scratch.path()))?;
        let define = format!(r#"{}() {{ timeout {} {launch} "$@"; }}"#, self.name, CHECK_LIMIT.as_secs());
        let mut transcript = Vec::new();
        for line in fs::read_to_string(&self.transcript)?.lines() {
            let Some(command) = line.strip_prefix(PROMPT) else { continue };
            let mut bash = Command::new("bash");
            bash.arg("-c").arg(format!("{PRELUDE}\n{define}\n{command}")).current_dir(&scratch).stdin(Stdio::null());
            // Tools take their colours and their width from the environment.
            bash.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
            let output = bash.output().context("cannot run bash")?;
            transcript.extend([line.as_bytes(), b"\n", &output.stdout].concat());
            if !transcript.ends_with(b"\n") {
                transcript.extend(b"[no line end]\n");
            }
            if !output.status.success() {
                transcript.extend(format!("[{}]\n", output.status).bytes());
            }
        }
        Ok(transcript)
    }

    fn check(&self, aotc: &Aotc, target: &str) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        let built = scratch.path().join(&self.name).with_extension(if target == "wasm" { "wasm" } else { "" });
        let mut build = Command::new(aotc.path());
        process::complete(build.arg("build").arg(&self.entry).args(["--target", target, "-o"]).arg(&built))?;
        let launch = match target {
            "wasm" => format!("{} run --dir . {} --", quoted(aotc.path()), quoted(&built)),
            _ => quoted(&built),
        };
        aotc_tests::expect_same(&fs::read(&self.transcript)?, &self.play(&launch)?)
    }
}

pub fn check(aotc: &Aotc) -> Result<()> {
    let mut tally = Tally::default();
    for tool in tools()? {
        for target in TARGETS {
            tally.add(&format!("{} {target}", tool.name), tool.check(aotc, target));
        }
    }
    tally.finish("tools")
}

/// Rewrites each transcript with what Node does.
pub fn record() -> Result<()> {
    for tool in tools()? {
        let transcript = tool.play(&format!("{} {}", quoted(&record::node()), quoted(&tool.entry)))?;
        if fs::read(&tool.transcript)? != transcript {
            fs::write(&tool.transcript, transcript)?;
            println!("recorded {}", tool.name);
        }
    }
    Ok(())
}
