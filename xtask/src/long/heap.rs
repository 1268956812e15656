//! The heap at full size and over a long time. The programs are in `tests/heap`.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::MOST_MEMORY_BYTES;
use crate::compiler::{Aotc, TARGETS};
use crate::process::{CHECK_LIMIT, capture, measure_command};

/// Wasm has the same collector, and a shorter turn.
const SOAK_SECONDS: [(&str, u64); 2] = [("x86_64", 600), ("wasm", 60)];

/// The command that runs one of the programs. Its own arguments come next.
pub fn run(aotc: &Aotc, program: &str, options: &[&str]) -> Command {
    let mut command = Command::new(aotc.path());
    command.arg("run").arg(crate::root().join("tests/heap").join(program)).args(options).arg("--");
    command
}

fn numbers(output: &[u8]) -> Result<Vec<u64>> {
    String::from_utf8_lossy(output).split_whitespace().map(|word| Ok(word.parse()?)).collect()
}

pub fn check_large(aotc: &Aotc) -> Result<()> {
    for target in TARGETS {
        let mut times = Vec::new();
        for megabytes in [200, 2000] {
            let mut command = run(aotc, "large.js", &["--target", target]);
            let (output, usage) = measure_command(command.arg(megabytes.to_string()), CHECK_LIMIT).context(target)?;
            let live_megabytes = numbers(&output)?.first().context("it printed nothing")? / 1_000_000;
            println!("large heap {target} ... {live_megabytes} MB in {:.1} s", usage.time.as_secs_f64());
            ensure!(live_megabytes >= megabytes, "the program kept too little to show anything");
            times.push(usage.time);
        }
        ensure!(times[1] < 25 * times[0], "ten times the heap took far more than ten times as long");
    }
    Ok(())
}

/// Only the addresses limit these runs.
pub fn check_exhaustion(aotc: &Aotc) -> Result<()> {
    for target in TARGETS {
        for way in ["list", "flattening"] {
            let output = run(aotc, "exhaust.js", &["--target", target]).arg(way).output()?;
            let has_said_so = output.stdout == b"started\n" && output.stderr == b"fatal error: out of memory\n";
            ensure!(has_said_so && output.status.code() == Some(70), "{way} on {target}: {output:?}");
        }
        let output = capture(run(aotc, "chains.js", &["--target", target]).arg("1000000"))?;
        aotc_tests::expect_same(b"done\n", &output.stdout).context(target)?;
    }
    Ok(())
}

pub fn soak(aotc: &Aotc) -> Result<()> {
    for (target, seconds) in SOAK_SECONDS {
        let mut command = run(aotc, "churn.mjs", &["--target", target]);
        let limit = CHECK_LIMIT + Duration::from_secs(seconds);
        let peaks = numbers(&measure_command(command.args(["all", &seconds.to_string()]), limit).context(target)?.0)?;
        println!("soak {target} ... {:?} MB", Vec::from_iter(peaks.iter().map(|bytes| bytes / 1_000_000)));
        let (earlier, later) = peaks.split_at(peaks.len() / 2);
        let [earlier, later] = [earlier, later].map(|half| half.iter().copied().max().unwrap_or(u64::MAX));
        ensure!(later < MOST_MEMORY_BYTES && later < earlier + earlier / 5, "the heap kept growing on {target}");
    }
    Ok(())
}
