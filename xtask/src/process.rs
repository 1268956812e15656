//! Running other programs, and measuring what they use.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus, Output, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// Unoptimised code is slow, and a check's time includes wasmtime's compilation.
pub const CHECK_LIMIT: Duration = Duration::from_secs(600);
const SHOWN_ERROR_LINES: usize = 12;
/// The unit of `ru_maxrss`.
const RESIDENT_UNIT_BYTES: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

#[derive(Clone, Copy)]
pub struct Usage {
    pub time: Duration,
    /// Of all its threads, and of the kernel on their behalf.
    pub processor_time: Duration,
    pub peak_bytes: u64,
}

fn require_success(status: ExitStatus, errors: &[u8]) -> Result<()> {
    let errors = String::from_utf8_lossy(errors);
    ensure!(status.success(), "{status}\n{}", errors.lines().take(SHOWN_ERROR_LINES).collect::<Vec<_>>().join("\n"));
    Ok(())
}

/// The Cargo that started us, in the root of the repository.
pub fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(crate::root());
    cargo
}

/// Runs a tool that must succeed, and lets it print.
pub fn execute(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} failed: {status}");
    Ok(())
}

/// Runs a tool that must succeed, and gives what it printed.
pub fn capture(command: &mut Command) -> Result<Output> {
    let output = command.output().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    require_success(output.status, &output.stderr).with_context(|| format!("{command:?} failed"))?;
    Ok(output)
}

/// Runs a tool quietly, and says how long it took.
pub fn complete(command: &mut Command) -> Result<Duration> {
    let start = Instant::now();
    capture(command)?;
    Ok(start.elapsed())
}

/// Runs a program that must exit with 0 within the limit, and gives its standard output.
pub fn measure(program: &Path, limit: Duration) -> Result<(Vec<u8>, Usage)> {
    measure_command(&mut Command::new(program), limit)
}

pub fn measure_command(command: &mut Command, limit: Duration) -> Result<(Vec<u8>, Usage)> {
    let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(errors.try_clone()?);
    // The alarm outlasts `exec`. A hook also rules out `vfork`, whose child would start with our own peak memory.
    let set_alarm = move || {
        // SAFETY: `alarm` has no preconditions.
        unsafe { libc::alarm(limit.as_secs() as u32) };
        Ok(())
    };
    // SAFETY: the hook makes one system call, which is safe between `fork` and `exec`.
    unsafe { command.pre_exec(set_alarm) };

    let start = Instant::now();
    let child = command.spawn().with_context(|| format!("cannot run {}", command.get_program().display()))?.id();
    let (status, resources) = wait(child)?;
    let duration = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let processor_time = duration(resources.ru_utime) + duration(resources.ru_stime);
    let usage =
        Usage { time: start.elapsed(), processor_time, peak_bytes: resources.ru_maxrss as u64 * RESIDENT_UNIT_BYTES };
    ensure!(status.signal() != Some(libc::SIGALRM), "it took more than {} s", limit.as_secs());
    require_success(status, &contents(errors)?)?;
    Ok((contents(output)?, usage))
}

fn wait(child: u32) -> io::Result<(ExitStatus, libc::rusage)> {
    // SAFETY: `rusage` holds only integers, so zeros are valid.
    let (mut status, mut resources) = (0, unsafe { std::mem::zeroed() });
    // SAFETY: both pointers are to live locals.
    if unsafe { libc::wait4(child as libc::pid_t, &mut status, 0, &mut resources) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok((ExitStatus::from_raw(status), resources))
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
