//! Builds and runs the discount function and the library in `examples/`, as their users would.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, io};

use anyhow::{Context, Result, ensure};

use crate::bench::contender::Peers;
use crate::compiler::Compiler;
use crate::process::{self, capture};
use crate::{npm, record, root};

const MOST_DISCOUNT_BYTES: u64 = 200_000;
const SHOPIFY_FUEL: u64 = 11_000_000;
/// How many times as much fuel QuickJS must take.
const LEAST_GAIN: u64 = 5;
const LIBRARY_OUTPUT: &str =
    "Hello, Ada!\n1499\n300286872\n1: 1600 for 2 × tea, 1 × crème\n2: 2280 for 2 × tea, 1 × crème\n";

#[derive(clap::Args)]
pub struct Options {
    /// Run only this example
    #[arg(value_parser = ["discount", "library"])]
    only: Option<String>,
    #[command(flatten)]
    compiler: Compiler,
}

pub fn run(options: &Options) -> Result<()> {
    let aotc = options.compiler.find()?;
    let wants = |name| options.only.as_deref().is_none_or(|only| only == name);
    if wants("discount") {
        check_discount(aotc.path()).context("the discount function")?;
    }
    if wants("library") {
        check_library(aotc.path()).context("the library")?;
    }
    Ok(())
}

fn expect(what: &str, command: &mut Command, expected: &[u8]) -> Result<Output> {
    let output = capture(command)?;
    aotc_tests::expect_same(expected, &output.stdout).context(what.to_owned())?;
    println!("{what} ... ok");
    Ok(output)
}

fn check_discount(aotc: &Path) -> Result<()> {
    let (folder, scratch) = (root().join("examples/discount"), tempfile::tempdir()?);
    let (source, module) = (folder.join("discount.js"), scratch.path().join("discount.wasm"));
    let with_cart = |program: &Path| -> io::Result<Command> {
        let mut command = Command::new(program);
        command.stdin(File::open(folder.join("cart.json"))?);
        Ok(command)
    };
    let shim = folder.join("javy-for-node.mjs");
    let expected = capture(with_cart(&record::node())?.arg("--import").arg(shim).arg(&source))?.stdout;
    let fuel = |what: &str, module: &Path| -> Result<u64> {
        let counted = expect(what, with_cart(aotc)?.args(["run", "--stats"]).arg(module), &expected)?;
        serde_json::from_slice::<serde_json::Value>(&counted.stderr)?["fuel"].as_u64().context("no fuel was counted")
    };
    expect("discount x86_64", with_cart(aotc)?.args(["run", "--target", "x86_64"]).arg(&source), &expected)?;

    capture(Command::new(aotc).args(["build", "-Os", "--trim"]).arg(&source).arg("-o").arg(&module))?;
    let (own, bytes) = (fuel("discount wasm", &module)?, fs::metadata(&module)?.len());
    println!("  {bytes} bytes with -Os --trim, and {own} fuel of Shopify's {SHOPIFY_FUEL}");
    ensure!(bytes < MOST_DISCOUNT_BYTES && own < SHOPIFY_FUEL, "it is over a limit");

    let Ok(Some(peers)) = Peers::find() else {
        println!("discount quickjs-wasm ... skipped, since the peers are not installed");
        return Ok(());
    };
    capture(Command::new(peers.scripts.join("quickjs-wasm")).arg(&source).arg(scratch.path()))?;
    let module = scratch.path().join("artefact.wasm");
    let theirs = fuel("discount quickjs-wasm", &module)?;
    println!(
        "  {} bytes, and {theirs} fuel: {:.1} times ours",
        fs::metadata(&module)?.len(),
        theirs as f64 / own as f64
    );
    ensure!(own * LEAST_GAIN <= theirs, "it takes more than 1/{LEAST_GAIN} of the fuel of QuickJS");
    Ok(())
}

fn check_library(aotc: &Path) -> Result<()> {
    let (folder, expected) = (root().join("examples/library"), LIBRARY_OUTPUT.as_bytes());
    let here = |program: &Path| {
        let mut command = Command::new(program);
        command.current_dir(&folder);
        command
    };
    expect(
        "library api.wit",
        here(aotc).args(["build", "--lib", "api.ts", "--emit", "wit"]),
        &fs::read(folder.join("api.wit"))?,
    )?;
    capture(here(aotc).args(["build", "--lib", "--component", "api.ts"]))?;
    let host = ["run", "--quiet", "--release", "--package", "aotc", "--example", "host"];
    expect("library from Rust", process::cargo().args(host).arg(folder.join("api.wasm")), expected)?;

    npm::install(&folder)?;
    capture(here("npm".as_ref()).args(["run", "transpile"]))?;
    expect("library from Node", here(&record::node()).arg("host.js"), expected)?;
    expect("library from a page", here(&record::node()).arg("check-page.js").arg(chromium()?), expected).map(drop)
}

/// `$CHROMIUM`, or the one on the path. Where there is none, root installs Debian's.
fn chromium() -> Result<PathBuf> {
    let find = || {
        let paths = env::var_os("PATH")?;
        env::split_paths(&paths).map(|folder| folder.join("chromium")).find(|path| path.is_file())
    };
    if let Some(path) = env::var_os("CHROMIUM").map(PathBuf::from).or_else(find) {
        return Ok(path);
    }
    // SAFETY: `geteuid` has no preconditions.
    if unsafe { libc::geteuid() } == 0 {
        eprintln!("installing Chromium");
        capture(Command::new("apt-get").arg("update"))?;
        let install = ["install", "--yes", "--no-install-recommends", "chromium"];
        capture(Command::new("apt-get").args(install).env("DEBIAN_FRONTEND", "noninteractive"))?;
    }
    find().context("there is no `chromium` on the path: install it, or set CHROMIUM")
}
