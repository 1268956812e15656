//! Copies a gigabyte through a program's standard streams, beside Node.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::MOST_MEMORY_BYTES;
use crate::compiler::{Aotc, TARGETS};
use crate::process::complete;

const BLOCK_BYTES: usize = 100_000;
const BLOCKS: usize = 10_000;
const ATTEMPTS: usize = 3;
/// All of them wait on the same pipes, so their times differ by little more than noise.
const MOST_TIME_RATIO: f64 = 1.25;

/// The time from the first byte out to the last, which leaves out compiling, and the largest resident set in bytes.
fn copy(line: &[OsString]) -> Result<(Duration, u64)> {
    let mut child = Command::new(&line[0]).args(&line[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, mut output) = child.stdin.take().zip(child.stdout.take()).context("the child has no pipes")?;
    let block: Vec<u8> = (0..BLOCK_BYTES).map(|index| (index % 251) as u8).collect();
    let measured = std::thread::scope(|scope| {
        // Input stays open until the memory has been read.
        let writer = scope.spawn(|| (0..BLOCKS).try_for_each(|_| input.write_all(&block)));
        let (mut copied, mut start, mut is_same) = (vec![0; BLOCK_BYTES], None, true);
        for _ in 0..BLOCKS {
            output.read_exact(&mut copied)?;
            start.get_or_insert_with(Instant::now);
            is_same &= copied == block;
        }
        writer.join().expect("writing does not panic")?;
        ensure!(is_same, "the copy differs");
        Ok((start.map(|start| start.elapsed()).unwrap_or_default(), peak_bytes(child.id())?))
    });
    drop(input);
    ensure!(io::copy(&mut output, &mut io::sink())? == 0 && child.wait()?.success(), "it did not end properly");
    measured
}

fn peak_bytes(process: u32) -> Result<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status"))?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    Ok(1024 * kib.context("the status lacks VmHWM")?.parse::<u64>()?)
}

fn best(name: &str, line: &[OsString]) -> Result<(Duration, u64)> {
    let attempts = (0..ATTEMPTS).map(|_| copy(line)).collect::<Result<Vec<_>>>().context(format!("copy {name}"))?;
    let (time, peak) = attempts.into_iter().min().unwrap_or_default();
    println!("copy {name} ... 1 GB in {:.2} s and {:.1} MB", time.as_secs_f64(), peak as f64 / 1e6);
    Ok((time, peak))
}

pub fn check(aotc: &Aotc) -> Result<()> {
    let (source, folder) = (crate::root().join("tests/long/copy.cjs"), tempfile::tempdir()?);
    let node = crate::record::node_version()
        .ok()
        .map(|_| best("node", &[crate::record::node().into(), source.clone().into()]));
    let most_time = node.transpose()?.map_or(Duration::MAX, |(time, _)| time.mul_f64(MOST_TIME_RATIO));
    for target in TARGETS {
        let output = folder.path().join(if target == "wasm" { "copy.wasm" } else { "copy" });
        complete(Command::new(aotc.path()).arg("build").arg(&source).args(["--target", target, "-o"]).arg(&output))?;
        let start: Vec<OsString> = match target {
            "wasm" => vec![aotc.path().into(), "run".into(), output.into(), "--".into()],
            _ => vec![output.into()],
        };
        for interface in ["fs", "javy"] {
            let (time, peak) = best(&format!("{target} {interface}"), &[&start[..], &[interface.into()]].concat())?;
            ensure!(peak < MOST_MEMORY_BYTES, "it took too much memory");
            ensure!(time <= most_time, "it was slower than Node");
        }
    }
    let Some(wasmtime) = super::stock_wasmtime() else { return Ok(()) };
    // Its own reading and writing take longer than all of Node's, so the yardstick is a module that does nothing else.
    let (floor, _) = best("stock bare", &[wasmtime.clone(), source.with_extension("wat").into()])?;
    let (time, _) = best("stock fs", &[wasmtime, folder.path().join("copy.wasm").into()])?;
    ensure!(time <= floor.mul_f64(MOST_TIME_RATIO), "it was slower than the bare module");
    Ok(())
}
