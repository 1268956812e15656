//! The `aotc` command that chores run.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process::cargo;

pub const TARGETS: [&str; 2] = ["x86_64", "wasm"];

#[derive(clap::Args)]
pub struct Compiler {
    /// Use this compiler, rather than building one
    #[arg(long, value_name = "FILE")]
    aotc: Option<PathBuf>,
}

impl Compiler {
    pub fn find(&self) -> Result<Aotc> {
        if let Some(path) = &self.aotc {
            return Ok(Aotc(path.canonicalize().with_context(|| format!("cannot find {}", path.display()))?));
        }
        ensure!(cargo().args(["build", "--release", "--package", "aotc"]).status()?.success(), "cannot build aotc");
        // `cargo xtask` is a release build too, so the two lie side by side.
        Ok(Aotc(env::current_exe()?.with_file_name("aotc")))
    }
}

impl From<&Aotc> for Compiler {
    fn from(aotc: &Aotc) -> Compiler {
        Compiler { aotc: Some(aotc.0.clone()) }
    }
}

/// The compiler's executable.
pub struct Aotc(PathBuf);

impl Aotc {
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The compiler lists them when it is given a name that it does not know.
    pub fn optional_passes(&self) -> Result<Vec<String>> {
        let errors = Command::new(&self.0).args(["run", "main.js", "--disable-pass", "?"]).output()?.stderr;
        let errors = String::from_utf8_lossy(&errors);
        let (_, names) = errors.split_once("the passes are ").context("aotc does not list its passes")?;
        Ok(names.trim().split(", ").map(String::from).collect())
    }
}
