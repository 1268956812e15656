//! `--timings`, and the line that shows on a terminal what a long build is doing.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A shorter build shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(200);
/// Returns to the start of the line, and erases it.
const ERASE: &str = "\r\x1b[K";

struct Progress {
    /// Those of the build that is under way, each with its start.
    phases: Vec<(&'static str, Instant)>,
    is_shown: bool,
}

static PROGRESS: Mutex<Progress> = Mutex::new(Progress { phases: Vec::new(), is_shown: false });

/// Erases the line. It stays away for as long as the result is held.
pub fn pause() -> impl Sized {
    erased()
}

fn erased() -> MutexGuard<'static, Progress> {
    let mut progress = PROGRESS.lock().unwrap_or_else(PoisonError::into_inner);
    if std::mem::take(&mut progress.is_shown) {
        _ = write!(io::stderr(), "{ERASE}");
    }
    progress
}

fn show_until_done() {
    std::thread::sleep(PATIENCE);
    loop {
        let mut progress = erased();
        let Some((&(_, start), &(phase, _))) = progress.phases.first().zip(progress.phases.last()) else { return };
        progress.is_shown = write!(io::stderr(), "{phase}... {} s", start.elapsed().as_secs()).is_ok();
        drop(progress);
        std::thread::sleep(TICK);
    }
}

fn can_show() -> bool {
    io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|it| it != "dumb") && !crate::messages::is_json()
}

pub fn follow(phase: Option<&'static str>) {
    let mut progress = erased();
    let Some(phase) = phase else { return progress.phases.clear() };
    if progress.phases.is_empty() && can_show() {
        // Without the thread, the build merely shows nothing.
        _ = std::thread::Builder::new().spawn(show_until_done);
    }
    progress.phases.push((phase, Instant::now()));
}

/// As [`follow`], and at the end it reports how long each phase took.
pub fn follow_and_time(phase: Option<&'static str>) {
    if phase.is_none() {
        let (phases, now) = (std::mem::take(&mut erased().phases), Instant::now());
        let ends = phases.iter().skip(1).map(|&(_, start)| start).chain([now]);
        let all = phases.first().map(|&(_, start)| (("in all", start), now));
        for ((name, start), end) in phases.iter().copied().zip(ends).chain(all) {
            crate::messages::note(format_args!("{:8.3} s  {name}", (end - start).as_secs_f64()));
        }
    }
    follow(phase);
}
