//! Times the cases in `bench/builtins` beside Node, by CPU time.
//!
//! A program marks the start and the end of each timed stretch with a line on standard error that is longer than a
//! pipe holds. It is therefore still waiting in that write when its clock is read, however busy the machine is.

use std::io::{BufRead, BufReader};
use std::os::fd::AsRawFd;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::compiler::{Compiler, TARGETS};

/// How many times slower than Node a case may be.
const MOST_RATIO: f64 = 5.0;
const MOST_WAIT_MILLISECONDS: i32 = 60_000;
const SIZES: usize = 2;
/// Node would otherwise queue what a full pipe does not take, and run on.
const BLOCKING_ERRORS: &str = "data:text/javascript,process.stderr._handle.setBlocking(true)";

#[derive(clap::Args)]
pub struct Options {
    /// Families [default: all]
    names: Vec<String>,
    #[arg(long, default_value = "x86_64", value_parser = TARGETS)]
    target: String,
    #[command(flatten)]
    compiler: Compiler,
}

struct Timing {
    name: String,
    result: String,
    /// For each element of the input.
    nanoseconds: f64,
}

pub fn run(options: &Options) -> Result<()> {
    let aotc = options.compiler.find()?;
    let folder = crate::root().join("bench/builtins");
    let mut names = options.names.clone();
    if names.is_empty() {
        for entry in folder.read_dir()? {
            names.extend(entry?.path().file_stem().map(|stem| stem.to_string_lossy().into_owned()));
        }
        names.sort();
    }
    println!(
        "| Family | Case | Small, ns | To Node | Large, ns | To Node |\n| --- | --- | ---: | ---: | ---: | ---: |"
    );
    let (mut cases, mut slow) = (0, 0);
    for family in &names {
        let program = folder.join(family).with_extension("js");
        let theirs = time(Command::new(crate::record::node()).args(["--import", BLOCKING_ERRORS]).arg(&program))
            .with_context(|| format!("{family} in Node"))?;
        let ours = time_compiled(aotc.path(), &program, &options.target).with_context(|| family.clone())?;
        ensure!(ours.len() == theirs.len(), "{family} ran other cases than in Node");
        for (ours, theirs) in ours.chunks(SIZES).zip(theirs.chunks(SIZES)) {
            let mut row = format!("| {family} | {} |", ours[0].name);
            let mut worst = 0_f64;
            for (ours, theirs) in ours.iter().zip(theirs) {
                ensure!(ours.result == theirs.result, "{} gave {}, and not {}", ours.name, ours.result, theirs.result);
                let ratio = ours.nanoseconds / theirs.nanoseconds;
                row += &format!(" {:.1} | {ratio:.1} |", ours.nanoseconds);
                worst = worst.max(ratio);
            }
            println!("{row}");
            cases += 1;
            slow += usize::from(worst > MOST_RATIO);
        }
    }
    println!("\n{slow} of {cases} cases took more than {MOST_RATIO} times as long as in Node.");
    Ok(())
}

fn time_compiled(aotc: &Path, program: &Path, target: &str) -> Result<Vec<Timing>> {
    if target == "wasm" {
        return time(Command::new(aotc).arg("run").arg(program).args(["--target", target]));
    }
    let folder = tempfile::tempdir()?;
    let built = folder.path().join("program");
    let output = Command::new(aotc).arg("build").arg(program).args(["--target", target, "-o"]).arg(&built).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    time(&mut Command::new(built))
}

fn time(command: &mut Command) -> Result<Vec<Timing>> {
    let mut child = command.stderr(Stdio::piped()).spawn().with_context(|| format!("cannot start {command:?}"))?;
    let timings = read_timings(&mut child);
    if timings.is_err() {
        child.kill()?;
    }
    let status = child.wait()?;
    let timings = timings?;
    ensure!(status.success(), "{status}");
    Ok(timings)
}

fn read_timings(child: &mut Child) -> Result<Vec<Timing>> {
    let mut errors = BufReader::new(child.stderr.take().expect("it is piped"));
    let (mut timings, mut start) = (Vec::<Timing>::new(), 0.0);
    loop {
        let mut request = libc::pollfd { fd: errors.get_ref().as_raw_fd(), events: libc::POLLIN, revents: 0 };
        // SAFETY: `request` is one `pollfd`.
        let stalled = unsafe { libc::poll(&mut request, 1, MOST_WAIT_MILLISECONDS) } == 0;
        ensure!(!stalled, "it stalled after `{}`", timings.last().map_or("starting", |timing| &timing.name));
        let now = cpu_nanoseconds(child)?;
        let mut line = String::new();
        if errors.read_line(&mut line)? == 0 {
            return Ok(timings);
        }
        if line.trim().is_empty() {
            start = now;
            continue;
        }
        let mark: serde_json::Value = serde_json::from_str(&line).with_context(|| line.trim().to_string())?;
        let text = |key: &str| mark[key].as_str().unwrap_or_default().to_string();
        let number = |key: &str| mark[key].as_f64().unwrap_or(f64::NAN);
        let nanoseconds = (now - start) / number("rounds") / number("size");
        timings.push(Timing { name: text("name"), result: text("result"), nanoseconds });
    }
}

fn cpu_nanoseconds(child: &Child) -> Result<f64> {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: each call writes only the variable that it is given.
    let found = unsafe {
        libc::clock_getcpuclockid(child.id() as libc::pid_t, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    ensure!(found, "cannot read the program's CPU clock");
    Ok(time.tv_sec as f64 * 1e9 + time.tv_nsec as f64)
}
