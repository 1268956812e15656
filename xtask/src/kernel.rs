//! Builds `runtime/kernel.wasm`, to the same bytes on every x86-64 Linux machine.
//!
//! The file is committed, so that a stock toolchain can build aotc. It ends with a hash of its sources,
//! by which a test notices that it is out of date without compiling anything.

use std::hash::Hasher;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::process::execute;
use crate::root;

const RUST_VERSION: &str = "1.96.0";
const TARGET: &str = "wasm32-unknown-unknown";
const OUTPUT: &str = "runtime/kernel.wasm";
const CONFIG: &str = "runtime/kernel/.cargo/config.toml";
const SOURCES: &[&str] = &[
    CONFIG,
    "runtime/kernel/Cargo.lock",
    "runtime/kernel/Cargo.toml",
    "runtime/kernel/src",
    "runtime/layout/Cargo.toml",
    "runtime/layout/src",
    "runtime/regexp/Cargo.toml",
    "runtime/regexp/src",
];
const HASH_SECTION: &str = "aotc.sources";

#[derive(clap::Args)]
pub struct Options {
    /// Write nothing, and fail unless the file is already what a build gives
    #[arg(long)]
    check: bool,
    /// The conda environment with the pinned compiler, which is created if absent [default: target/kernel-rust]
    #[arg(long, value_name = "DIR")]
    toolchain: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let toolchain =
        std::path::absolute(options.toolchain.clone().unwrap_or_else(|| root().join("target/kernel-rust")))?;
    if !toolchain.join("bin/rustc").exists() {
        install(&toolchain)?;
    }
    let section = hash_section()?;
    let module = [build(&toolchain)?, section].concat();
    let output = root().join(OUTPUT);
    if fs::read(&output).is_ok_and(|old| old == module) {
        return Ok(());
    }
    ensure!(!options.check, "{OUTPUT} is out of date: run `cargo xtask kernel`");
    fs::write(output, module).with_context(|| format!("cannot write {OUTPUT}"))
}

fn install(toolchain: &Path) -> Result<()> {
    execute(
        Command::new("micromamba")
            .args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"])
            .arg(toolchain)
            .args([format!("rust={RUST_VERSION}"), format!("rust-std-{TARGET}={RUST_VERSION}")]),
    )
}

fn build(toolchain: &Path) -> Result<Vec<u8>> {
    let target_folder = root().join("target/kernel");
    let workspace = target_folder.join("workspace");
    link_workspace(&workspace)?;
    // A plain `cargo build` in the kernel's folder writes the same file, which Cargo would take for this build's.
    let module = target_folder.join(TARGET).join("release/deps/aotc_kernel.wasm");
    if module.exists() {
        fs::remove_file(&module)?;
    }
    execute(
        Command::new(toolchain.join("bin/cargo"))
            .current_dir(&workspace)
            .env("RUSTC", toolchain.join("bin/rustc"))
            .env_remove("RUSTFLAGS")
            .env_remove("CARGO_ENCODED_RUSTFLAGS")
            .args(["build", "--release", "--locked", "--target-dir"])
            .arg(&target_folder)
            .arg("--config")
            .arg(root().join(CONFIG))
            .arg("--config")
            .arg(format!("target.{TARGET}.rustflags={:?}", path_remappings()?)),
    )?;
    Ok(fs::read(module)?)
}

/// Cargo mixes the absolute path of a dependency into its symbols, unless it lies inside the workspace.
/// So the build runs in a folder of links, where `layout` and `regexp` lie inside the kernel.
fn link_workspace(workspace: &Path) -> Result<()> {
    if workspace.exists() {
        fs::remove_dir_all(workspace)?;
    }
    fs::create_dir_all(workspace)?;
    let runtime = root().join("runtime");
    for path in ["kernel/Cargo.lock", "kernel/src", "layout", "regexp"] {
        symlink(runtime.join(path), workspace.join(path.trim_start_matches("kernel/")))?;
    }
    let outer = fs::read_to_string(root().join("Cargo.toml"))?;
    let inherited = outer.split("\n\n").find(|table| table.starts_with("[workspace.package]"));
    let inherited = inherited.context("Cargo.toml has no [workspace.package]")?;
    let manifest = fs::read_to_string(runtime.join("kernel/Cargo.toml"))?.replace("path = \"../", "path = \"");
    Ok(fs::write(workspace.join("Cargo.toml"), format!("{manifest}\n{inherited}\n"))?)
}

/// Keeps the places of downloaded crates out of the locations of panics.
fn path_remappings() -> Result<Vec<String>> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let registries = sorted_entries(&home.context("cannot find Cargo's home")?.join("registry/src"))?;
    Ok(registries.iter().map(|registry| format!("--remap-path-prefix={}=crates", registry.display())).collect())
}

fn sorted_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// A Wasm custom section with the FNV-1a hash of the sources' names and contents.
fn hash_section() -> Result<Vec<u8>> {
    let mut hasher = fnv::FnvHasher::default();
    let mut pending: Vec<_> = SOURCES.iter().map(|path| root().join(path)).collect();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(sorted_entries(&path)?);
            continue;
        }
        let name = path.strip_prefix(root())?.as_os_str().as_encoded_bytes();
        hasher.write(name);
        hasher.write(&fs::read(&path)?);
    }
    // Both lengths are below 128, so each is one byte of LEB128.
    let contents = [&[HASH_SECTION.len() as u8], HASH_SECTION.as_bytes(), &hasher.finish().to_le_bytes()].concat();
    Ok([vec![0, contents.len() as u8], contents].concat())
}

#[test]
fn committed_kernel_matches_its_sources() -> Result<()> {
    let is_current = fs::read(root().join(OUTPUT))?.ends_with(&hash_section()?);
    ensure!(is_current, "{OUTPUT} is older than its sources: run `cargo xtask kernel`");
    Ok(())
}

#[test]
fn notice_names_every_crate_of_the_kernel() -> Result<()> {
    let notice = fs::read_to_string(root().join("NOTICE.md"))?;
    let lock = fs::read_to_string(root().join("runtime/kernel/Cargo.lock"))?;
    let mut names: Vec<_> = lock.lines().filter_map(|line| line.strip_prefix("name = \"")?.strip_suffix('"')).collect();
    ensure!(!names.is_empty(), "the lock file names no crate");
    names.retain(|name| !notice.contains(&format!("`{name}`")));
    ensure!(names.is_empty(), "NOTICE.md must give the terms of {}", names.join(", "));
    Ok(())
}
