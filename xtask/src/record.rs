//! Records what Node prints for the test programs, in their `.out` files.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use aotc_tests::Program;

use crate::bench::workload;
use crate::long::{packages, tools};
use crate::{npm, process};

/// Older versions print some values differently, and lack features that the programs use.
const LEAST_NODE_VERSION: u32 = 26;

#[derive(clap::Args)]
pub struct Options {
    /// Programs or folders of them, or else tests/tools [default: every program that has a .out file]
    paths: Vec<PathBuf>,
}

/// `$NODE`, or else the one on the `PATH`.
pub fn node() -> PathBuf {
    std::env::var_os("NODE").map_or_else(|| "node".into(), PathBuf::from)
}

pub fn node_version() -> Result<u32> {
    let output = Command::new(node()).arg("--version").output().context("cannot run Node: set $NODE")?;
    let text = String::from_utf8_lossy(&output.stdout);
    text.trim_start_matches('v').split('.').next().and_then(|major| major.parse().ok()).context("that is not Node")
}

pub fn run(options: &Options) -> Result<()> {
    let version = node_version()?;
    ensure!(version >= LEAST_NODE_VERSION, "this is Node {version}: set $NODE to version {LEAST_NODE_VERSION}");
    if matches!(&options.paths[..], [path] if path.canonicalize().ok() == tools::folder().canonicalize().ok()) {
        return tools::record();
    }
    let mut programs = aotc_tests::programs()?;
    programs.extend(packages::drivers()?);
    if options.paths.is_empty() {
        programs.retain(|program| program.expected.exists());
    } else {
        let lies_in = |program: &Program, path: &PathBuf| {
            path.canonicalize()
                .is_ok_and(|path| program.entry.canonicalize().is_ok_and(|entry| entry.starts_with(path)))
        };
        for path in &options.paths {
            ensure!(programs.iter().any(|program| lies_in(program, path)), "no test program in {}", path.display());
        }
        programs.retain(|program| options.paths.iter().any(|path| lies_in(program, path)));
    }
    let failures = programs.iter().filter_map(|program| record(program).err()).inspect(|error| eprintln!("{error:#}"));
    let count = failures.count();
    ensure!(count == 0, "{count} of {} programs were not recorded", programs.len());
    Ok(())
}

fn record(program: &Program) -> Result<()> {
    packages::install_for(program)?;
    let scratch = tempfile::tempdir()?;
    let entry = for_node(&program.entry, scratch.path()).with_context(|| program.name.clone())?;
    let output = Command::new(node())
        .arg(entry)
        .envs([("TZ", "UTC"), ("NODE_ENV", packages::NODE_ENV)])
        .stdin(Stdio::null())
        .output()?;
    let (name, errors) = (&program.name, String::from_utf8_lossy(&output.stderr));
    ensure!(output.status.code() == Some(program.expected_status()?), "{name}: {}\n{errors}", output.status);
    if fs::read(&program.expected).ok().as_ref() != Some(&output.stdout) {
        fs::write(&program.expected, output.stdout).with_context(|| format!("cannot write the output of {name}"))?;
        println!("recorded {name}");
    }
    Ok(())
}

/// Node ignores a `tsconfig.json`, so a program that has one is compiled first. Only esbuild follows `paths`, and only
/// tsc emits the metadata of decorators.
fn for_node(entry: &Path, scratch: &Path) -> Result<PathBuf> {
    let tsconfig = entry.with_file_name("tsconfig.json");
    let Ok(settings) = fs::read_to_string(&tsconfig) else { return Ok(entry.to_owned()) };
    let (compiled, by_tsc) = (scratch.join("main.js"), settings.contains("emitDecoratorMetadata"));
    let (folder, tool) = if by_tsc { (crate::root().to_owned(), "tsc") } else { (workload::folder(), "esbuild") };
    npm::install(&folder)?;
    let mut command = Command::new(folder.join("node_modules/.bin").join(tool));
    if by_tsc {
        command.arg("--project").arg(tsconfig).args(["--noCheck", "--outDir"]).arg(scratch);
    } else {
        command.arg(entry).args(["--bundle", "--platform=node"]).arg(format!("--outfile={}", compiled.display()));
    }
    process::complete(&mut command)?;
    Ok(compiled)
}
