//! Runs an executable as a child process, and measures it.
//!
//! Linux counts the memory of the process that started a child in that child's peak, and ours has
//! just run a compiler. So a measured child is traced, and its own peak is read as it exits.

use super::{Outcome, RunOptions, Stats, Status};
use crate::Error;
use rustix::fs::{MemfdFlags, memfd_create};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// No line of counters is longer.
const LONGEST_REPORT: usize = 256;

pub struct Executable {
    /// It lies in memory, so that an interrupted run leaves nothing behind.
    file: File,
    /// Whether it ends standard error with its counters.
    reports: bool,
}

fn cannot_run(error: io::Error) -> Error {
    Error::Request(format!("cannot run the executable: {error}"))
}

impl Executable {
    pub fn new(bytes: &[u8], reports: bool) -> Result<Executable, Error> {
        let file = memfd_create("program", MemfdFlags::CLOEXEC).map_err(|error| cannot_run(error.into()))?;
        let mut file = File::from(file);
        file.write_all(bytes).map_err(cannot_run)?;
        Ok(Executable { file, reports })
    }

    fn start(&self, how: &RunOptions) -> io::Result<Child> {
        let mut command = Command::new(format!("/proc/self/fd/{}", self.file.as_raw_fd()));
        command.arg0("program").args(&how.args);
        if how.capture {
            // What is captured is to be compared, so it must not depend on the machine.
            command.env_clear().env("TZ", "UTC");
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        }
        command.envs(how.variables.iter().cloned());
        if self.reports {
            command.stderr(Stdio::piped());
            let trace_me = || {
                ptrace(libc::PTRACE_TRACEME, 0, 0);
                Ok(())
            };
            // SAFETY: the closure makes one system call, and neither allocates nor takes a lock.
            unsafe { command.pre_exec(trace_me) };
        }
        command.spawn()
    }

    pub fn run(&self, how: &RunOptions) -> Result<Outcome, Error> {
        let mut child = self.start(how).map_err(cannot_run)?;
        let pid = child.id() as libc::pid_t;
        let (out_pipe, error_pipe) = (child.stdout.take(), child.stderr.take());
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let ((ended, was_late), report) = std::thread::scope(|scope| {
            if let Some(mut pipe) = child.stdin.take().filter(|_| !how.input.is_empty()) {
                scope.spawn(move || pipe.write_all(&how.input));
            }
            scope.spawn(|| out_pipe.map(|mut pipe| pipe.read_to_end(&mut stdout)));
            let report = scope.spawn(|| {
                let sink: &mut dyn Write = if how.capture { &mut stderr } else { &mut io::stderr() };
                forward(error_pipe?, sink, self.reports).ok()?
            });
            let kill = || {
                // SAFETY: `kill` touches no memory of ours.
                unsafe { libc::kill(pid, libc::SIGKILL) };
            };
            (with_watchdog(how.timeout, kill, || wait(pid)), report.join().ok().flatten())
        });
        let (exit, peak_memory_bytes) = ended.map_err(cannot_run)?;
        let status = match exit.code() {
            Some(code) => Status::Exited(code),
            None if was_late => Status::TimedOut,
            None => Status::Crashed(exit.to_string()),
        };
        let stats = exit.code().and(report).map(|stats| Stats { peak_memory_bytes, ..stats });
        Ok(Outcome { status, stdout, stderr, stats })
    }
}

/// Runs `work`, and calls `interrupt` from another thread if it takes longer than `timeout`.
/// Also returns whether it did.
fn with_watchdog<T>(timeout: Option<Duration>, interrupt: impl FnOnce() + Send, work: impl FnOnce() -> T) -> (T, bool) {
    let Some(timeout) = timeout else { return (work(), false) };
    std::thread::scope(|scope| {
        let (working, finished) = mpsc::channel::<()>();
        let watchdog = scope.spawn(move || {
            (finished.recv_timeout(timeout) == Err(RecvTimeoutError::Timeout)).then(interrupt).is_some()
        });
        let result = work();
        drop(working);
        (result, watchdog.join().expect("the watchdog does not panic"))
    })
}

/// Copies `from` to `to`, but for the line of counters that it ends with if it `reports`.
fn forward(mut from: impl Read, to: &mut dyn Write, reports: bool) -> io::Result<Option<Stats>> {
    let mut held = Vec::new();
    let mut chunk = [0; 8192];
    loop {
        match from.read(&mut chunk) {
            Ok(0) => break,
            Ok(length) => held.extend_from_slice(&chunk[..length]),
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Err(error) => return Err(error),
        }
        let brace = held.iter().rposition(|&byte| byte == b'{');
        let ready = brace.filter(|&at| reports && held.len() - at <= LONGEST_REPORT).unwrap_or(held.len());
        to.write_all(held.drain(..ready).as_slice())?;
    }
    let stats = parse_report(&held);
    if stats.is_none() {
        to.write_all(&held)?;
    }
    Ok(stats)
}

fn parse_report(line: &[u8]) -> Option<Stats> {
    let report: serde_json::Value = serde_json::from_slice(line).ok()?;
    Some(Stats {
        allocated_bytes: report["allocated_bytes"].as_u64()?,
        collections: report["collections"].as_u64()?,
        side_exits: report["side_exits"].as_u64()?,
        peak_memory_bytes: 0,
        fuel: None,
    })
}

/// A failure is ignored: where tracing is not allowed, the child runs untraced.
fn ptrace(request: libc::c_uint, pid: libc::pid_t, data: libc::c_int) {
    // SAFETY: the requests that we make take a number as their data, and touch no memory of ours.
    unsafe { libc::ptrace(request as _, pid, 0usize, data as usize) };
}

/// Waits for the child to end. Returns its peak memory too, which is an upper bound if it is not traced.
fn wait(pid: libc::pid_t) -> io::Result<(ExitStatus, u64)> {
    let (mut peak_kib, mut has_started) = (None, false);
    loop {
        let mut status = 0;
        // SAFETY: `rusage` holds only integers, for which zero is valid.
        let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
        // SAFETY: both pointers are to live values of the right type.
        if unsafe { libc::wait4(pid, &mut status, 0, &mut usage) } < 0 {
            match io::Error::last_os_error() {
                error if error.kind() == ErrorKind::Interrupted => continue,
                error => return Err(error),
            }
        }
        if !libc::WIFSTOPPED(status) {
            return Ok((ExitStatus::from_raw(status), 1024 * peak_kib.unwrap_or(usage.ru_maxrss as u64)));
        }
        let mut signal = 0;
        if !std::mem::replace(&mut has_started, true) {
            ptrace(libc::PTRACE_SETOPTIONS, pid, libc::PTRACE_O_TRACEEXIT | libc::PTRACE_O_EXITKILL);
        } else if status >> 16 == libc::PTRACE_EVENT_EXIT {
            peak_kib = resident_peak_kib(pid);
        } else {
            signal = libc::WSTOPSIG(status);
        }
        ptrace(libc::PTRACE_CONT, pid, signal);
    }
}

fn resident_peak_kib(pid: libc::pid_t) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const REPORT: &str = r#"{"allocated_bytes":1,"collections":2,"side_exits":3}"#;

    fn run_script(script: &str, how: RunOptions) -> Outcome {
        let shell = Executable::new(&std::fs::read("/bin/sh").unwrap(), how.stats).unwrap();
        shell.run(&RunOptions { args: vec!["-c".into(), script.into()], capture: true, ..how }).unwrap()
    }

    #[test]
    fn takes_the_report_out_of_standard_error_and_measures_only_the_child() {
        let ballast = std::hint::black_box(vec![1u8; 200 << 20]);
        let script = format!("echo out; echo '{{a}}' >&2; echo '{REPORT}' >&2; exit 3");
        let outcome = run_script(&script, RunOptions { stats: true, ..RunOptions::default() });
        assert_eq!(
            (outcome.status, &*outcome.stdout, &*outcome.stderr),
            (Status::Exited(3), &b"out\n"[..], &b"{a}\n"[..])
        );
        let stats = outcome.stats.unwrap();
        assert_eq!((stats.allocated_bytes, stats.collections, stats.side_exits), (1, 2, 3));
        assert!((1..ballast.len() as u64).contains(&stats.peak_memory_bytes));
    }

    #[test]
    fn stops_a_program_that_runs_too_long() {
        let how = RunOptions { timeout: Some(Duration::from_millis(50)), ..RunOptions::default() };
        assert_eq!(run_script("while :; do :; done", how).status, Status::TimedOut);
    }
}
