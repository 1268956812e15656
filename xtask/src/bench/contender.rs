//! The ways of building a workload. Each leaves a shell script that runs it, so that all pay the same to start.

use std::ffi::OsStr;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Result, bail, ensure};

use super::variant;
use super::workload::{self, Workload};
use crate::compiler::Aotc;
use crate::process::complete;
use crate::{npm, record, root};

/// What the others are compared with.
pub const BASELINE: &str = "node";
const DEFAULT_PEERS: [&str; 3] = [BASELINE, "bun", "quickjs-wasm"];

/// The peers' scripts, and their tools.
pub struct Peers {
    pub scripts: PathBuf,
    pub wasmtime: PathBuf,
}

impl Peers {
    pub fn find() -> Result<Option<Peers>> {
        let Ok(scripts) = root().join("../shared/peers").canonicalize() else { return Ok(None) };
        let tools = env::var_os("PEERS").map_or_else(|| env::temp_dir().join("peers"), PathBuf::from);
        let wasmtime = std::path::absolute(tools.join("py/wasmtime_cli/wasmtime"))?;
        ensure!(wasmtime.exists(), "the peers are not installed: run {}", scripts.join("install").display());
        Ok(Some(Peers { scripts, wasmtime }))
    }
}

pub enum Contender<'a> {
    /// Wasm is precompiled if there is a stock wasmtime, and otherwise runs in the embedded one.
    Aotc {
        aotc: &'a Aotc,
        target: &'static str,
        level: u8,
        is_profiled: bool,
        wasmtime: Option<&'a Path>,
    },
    Peer {
        name: String,
        peers: &'a Peers,
    },
    LocalNode,
}

pub struct Built {
    pub run: PathBuf,
    pub bytes: u64,
    pub time: Duration,
}

impl<'a> Contender<'a> {
    pub fn peers(peers: Option<&'a Peers>, names: Option<&[String]>) -> Result<Vec<Contender<'a>>> {
        let defaults = DEFAULT_PEERS.map(String::from);
        let names = names.unwrap_or(if peers.is_some() { &defaults } else { &defaults[..1] });
        let find = |name: &String| match peers {
            Some(peers) if peers.scripts.join(name).is_file() => Ok(Contender::Peer { name: name.clone(), peers }),
            None if name == BASELINE => record::node_version().map(|_| Contender::LocalNode),
            _ => bail!("there is no peer named `{name}`"),
        };
        names.iter().map(find).collect()
    }

    pub fn name(&self) -> String {
        match self {
            Contender::Aotc { target, is_profiled: true, .. } => format!("aotc-{target}-profile"),
            Contender::Aotc { target, .. } => format!("aotc-{target}"),
            Contender::Peer { name, .. } => name.clone(),
            Contender::LocalNode => BASELINE.to_string(),
        }
    }

    pub fn build(&self, workload: &Workload) -> Result<Built> {
        let folder = root().join("target/bench").join(self.name()).join(&workload.name);
        fs::create_dir_all(&folder)?;
        let time = match self {
            Contender::Aotc { aotc, target, level, is_profiled, wasmtime } => {
                let artefact = folder.join(if *target == "wasm" { "artefact.wasm" } else { "artefact.elf" });
                let mut build = Command::new(aotc.path());
                build.arg("build").arg(&workload.entry).args(["--target", target, &format!("-O{level}")]);
                if *is_profiled {
                    build.arg("--profile").arg(train(aotc, workload, &folder)?);
                }
                let time = complete(build.arg("-o").arg(&artefact))?;
                match (*target, wasmtime) {
                    ("wasm", Some(wasmtime)) => precompile(wasmtime, &artefact, &folder)?,
                    ("wasm", None) => {
                        write_script(&folder, &[aotc.path().as_ref(), "run".as_ref(), artefact.as_ref()])?
                    }
                    _ => write_script(&folder, &[artefact.as_ref()])?,
                }
                time
            }
            Contender::Peer { name, peers } => build_with_peer(peers, name, workload, &folder)?,
            Contender::LocalNode => bundle_for_node(workload, &folder)?,
        };
        let mut bytes = 0;
        for entry in fs::read_dir(&folder)? {
            let entry = entry?;
            if entry.path().file_stem() == Some("artefact".as_ref()) {
                bytes += entry.metadata()?.len();
            }
        }
        Ok(Built { run: folder.join("run"), bytes, time })
    }
}

/// Gives the profile's path. One from either target serves both, and native training is the quicker.
fn train(aotc: &Aotc, workload: &Workload, folder: &Path) -> Result<PathBuf> {
    let (copies, profile) = (variant::folder()?, folder.join("training.profile"));
    let mut command = Command::new(aotc.path());
    command.arg("profile").arg(variant::for_training(workload, copies.path())?).args(["--target", "x86_64", "-o"]);
    complete(command.arg(&profile)).map(|_| profile)
}

fn write_script(folder: &Path, words: &[&OsStr]) -> Result<()> {
    let quoted: Vec<String> = words.iter().map(|word| word.to_string_lossy().replace('\'', r"'\''")).collect();
    let script = folder.join("run");
    fs::write(&script, format!("#!/bin/sh\nexec '{}'\n", quoted.join("' '")))?;
    Ok(fs::set_permissions(script, fs::Permissions::from_mode(0o755))?)
}

/// With the same options as the peers' Wasm gets.
fn precompile(wasmtime: &Path, module: &Path, folder: &Path) -> Result<()> {
    let compiled = folder.join("compiled.cwasm");
    complete(Command::new(wasmtime).arg("compile").arg(module).arg("-o").arg(&compiled))?;
    let options = ["run", "-W", "max-wasm-stack=1800000", "--allow-precompiled"].map(OsStr::new);
    write_script(folder, &[&[wasmtime.as_ref()], &options[..], &[compiled.as_ref()]].concat())
}

/// A build that worked is kept, with its time, until something that it was made from changes.
fn build_with_peer(peers: &Peers, name: &str, workload: &Workload, folder: &Path) -> Result<Duration> {
    let (script, stamp) = (peers.scripts.join(name), folder.join("stamp"));
    let mut hasher = DefaultHasher::new();
    (fs::read(&script)?, &peers.wasmtime, folder).hash(&mut hasher);
    workload.hash_sources(&mut hasher)?;
    let key = format!("{:016x} ", hasher.finish());
    if let Some(milliseconds) = fs::read_to_string(&stamp).ok().and_then(|text| text.strip_prefix(&key)?.parse().ok()) {
        return Ok(Duration::from_millis(milliseconds));
    }
    fs::write(&stamp, "")?;
    let time = complete(Command::new(script).arg(&workload.entry).arg(folder))?;
    fs::write(stamp, format!("{key}{}", time.as_millis()))?;
    Ok(time)
}

/// A bundle runs in a Node that is too old for TypeScript, and spares it the search for modules.
fn bundle_for_node(workload: &Workload, folder: &Path) -> Result<Duration> {
    npm::install(&workload::folder())?;
    let artefact = folder.join("artefact.mjs");
    let mut esbuild = Command::new(workload::folder().join("node_modules/.bin/esbuild"));
    esbuild.arg(&workload.entry).args(["--bundle", "--format=esm", "--platform=neutral", "--main-fields=module,main"]);
    let time = complete(esbuild.arg(format!("--outfile={}", artefact.display())))?;
    write_script(folder, &[record::node().as_ref(), artefact.as_ref()])?;
    // A peer of the same name shares the folder.
    fs::write(folder.join("stamp"), "")?;
    Ok(time)
}
