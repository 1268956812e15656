//! Installs aotc as its users would, from a git URL and from packaged crates, and uses it away from the checkout.
//!
//! The git URL gives the last commit, and the packages the files as they are. Both builds use the workspace's target
//! folder, so that the dependencies are not compiled again.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::compiler::Aotc;
use crate::process::{capture, cargo, execute};
use crate::root;

/// It needs the kernel, the built-ins and one of Node's modules, each of which is embedded in its own way.
const PROGRAM: &str = r#"
import { EventEmitter } from "node:events";
const squares: number[] = [];
const emitter = new EventEmitter().on("number", (n: number) => squares.push(n * n));
for (let n = 1; n <= 4; n++) emitter.emit("number", n);
console.log(JSON.stringify(squares).replace(/\d+/g, "<$&>"));
"#;
const OUTPUT: &[u8] = b"[<1>,<4>,<9>,<16>]\n";
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

pub fn check_from_git(_: &Aotc) -> Result<()> {
    let (workspace, home) = (Workspace::read()?, tempfile::tempdir()?);
    // Cargo would take what it compiled from another commit's checkout for fresh.
    capture(cargo().args(["clean", "--release"]).args(workspace.selection()))?;
    let url = format!("file://{}", root().display());
    execute(workspace.install(home.path()).args(["--git", &url, "aotc"]))?;
    use_installed(home.path())
}

pub fn check_from_packages(_: &Aotc) -> Result<()> {
    let (workspace, home, sources) = (Workspace::read()?, tempfile::tempdir()?, tempfile::tempdir()?);
    capture(cargo().args(["package", "--locked", "--no-verify", "--allow-dirty"]).args(workspace.selection()))?;

    let mut install = workspace.install(home.path());
    // Packaging drops the workspace's profile, with which the dependencies were compiled.
    install.args(["--config", r#"profile.release.package."*".opt-level=3"#]);
    for name in &workspace.published {
        let folder = sources.path().join(name);
        workspace.unpack(name, &folder)?;
        if name == "aotc" {
            install.arg("--path").arg(&folder);
        } else {
            // This stands in for the registry.
            install.arg("--config").arg(format!("patch.crates-io.{name}.path={folder:?}"));
        }
        // Cargo compiles the dependencies of a build script like this, and nothing else tries aotc so.
        for setting in ["opt-level=0", "debug-assertions=true", "overflow-checks=true"] {
            install.arg("--config").arg(format!("profile.release.package.{name}.{setting}"));
        }
    }
    execute(&mut install)?;
    sources.close()?;
    use_installed(home.path())
}

struct Workspace {
    target_folder: String,
    /// The names of the crates that are for a registry.
    published: Vec<String>,
}

impl Workspace {
    fn read() -> Result<Workspace> {
        let metadata = capture(cargo().args(["metadata", "--no-deps", "--format-version", "1"]))?.stdout;
        let metadata: Value = serde_json::from_slice(&metadata)?;
        let text = |value: &Value| value.as_str().map(str::to_owned).context("Cargo's metadata lacks a field");
        let packages = metadata["packages"].as_array().into_iter().flatten();
        let published = packages.filter(|package| package["publish"].is_null()).map(|package| text(&package["name"]));
        Ok(Workspace {
            target_folder: text(&metadata["target_directory"])?,
            published: published.collect::<Result<_>>()?,
        })
    }

    fn selection(&self) -> impl Iterator<Item = &str> {
        self.published.iter().flat_map(|name| ["--package", name])
    }

    fn install(&self, home: &Path) -> Command {
        let mut cargo = cargo();
        cargo.current_dir(home).args(["install", "--locked", "--target-dir", &self.target_folder, "--root"]).arg(home);
        cargo
    }

    fn unpack(&self, name: &str, folder: &Path) -> Result<()> {
        let archive = format!("{}/package/{name}-{}.crate", self.target_folder, env!("CARGO_PKG_VERSION"));
        fs::create_dir(folder)?;
        capture(Command::new("tar").args(["-xzf", &archive, "--strip-components=1", "-C"]).arg(folder))?;
        for licence in LICENCES {
            ensure!(
                fs::read(folder.join(licence)).ok() == Some(fs::read(root().join(licence))?),
                "{name} lacks {licence}"
            );
        }
        Ok(())
    }
}

/// Builds and runs a program for both targets, with nothing in the environment but a path to `aotc`.
fn use_installed(home: &Path) -> Result<()> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("main.ts"), PROGRAM)?;
    let steps: [(&str, &[&str], &[u8]); 5] = [
        ("aotc", &["build", "main.ts"], b""),
        ("aotc", &["run", "main.wasm"], OUTPUT),
        ("aotc", &["build", "main.ts", "--target", "x86_64"], b""),
        ("./main", &[], OUTPUT),
        ("aotc", &["run", "main.ts", "--target", "x86_64", "-O0"], OUTPUT),
    ];
    for (program, arguments, expected) in steps {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&folder).env_clear().env("PATH", home.join("bin"));
        aotc_tests::expect_same(expected, &capture(&mut command)?.stdout).with_context(|| format!("{command:?}"))?;
    }
    Ok(())
}
