//! Compiles the TypeScript compiler, 9 MB of JavaScript, within limits of time and memory, and runs it.

use std::fs;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::compiler::{Aotc, TARGETS};
use crate::npm;
use crate::process::{CHECK_LIMIT, measure_command};

const MOST_BUILD_TIME: Duration = Duration::from_secs(180);
const MOST_BUILD_BYTES: u64 = 4_000_000_000;

pub fn check(aotc: &Aotc) -> Result<()> {
    let (folder, outputs) = (crate::root().join("tests/scale"), tempfile::tempdir()?);
    npm::install(&folder)?;
    for target in TARGETS {
        let output = outputs.path().join(if target == "wasm" { "transpile.wasm" } else { "transpile" });
        let mut build = Command::new(aotc.path());
        build.arg("build").arg(folder.join("transpile.js")).args(["--target", target, "-o"]).arg(&output);
        let (_, usage) = measure_command(&mut build, CHECK_LIMIT)?;
        println!(
            "typescript {target} ... {:.1} MB, built in {:.0} s and {:.1} GB",
            fs::metadata(&output)?.len() as f64 / 1e6,
            usage.time.as_secs_f64(),
            usage.peak_bytes as f64 / 1e9
        );
        ensure!(usage.time <= MOST_BUILD_TIME && usage.peak_bytes <= MOST_BUILD_BYTES, "the build took too much");

        let mut run = Command::new(if target == "wasm" { aotc.path() } else { &output });
        if target == "wasm" {
            run.arg("run").arg(&output);
        }
        let (printed, _) = measure_command(&mut run, CHECK_LIMIT)?;
        aotc_tests::expect_same(&fs::read(folder.join("transpile.out"))?, &printed)?;
    }
    Ok(())
}
