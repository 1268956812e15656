//! The options of `aotc run` that grant a program access, or limit it.

use aotc::{Error, Grant, RunOptions, Status};
use clap::Args;
use std::time::Duration;

/// The status when the program ends by a trap or a signal, as a shell reports an abort.
const CRASHED: u8 = 134;
/// The status when a limit stops it, as `timeout` has it.
const STOPPED: u8 = 124;

const SIZES: [(&str, f64); 11] = [
    ("", 1.0),
    ("b", 1.0),
    ("kb", 1e3),
    ("mb", 1e6),
    ("gb", 1e9),
    ("k", 1024.0),
    ("kib", 1024.0),
    ("m", 1_048_576.0),
    ("mib", 1_048_576.0),
    ("g", 1_073_741_824.0),
    ("gib", 1_073_741_824.0),
];
const TIMES: [(&str, f64); 5] = [("", 1.0), ("ms", 1e-3), ("s", 1.0), ("m", 60.0), ("h", 3600.0)];

#[derive(Args)]
pub struct Sandbox {
    /// Let a Wasm program use this folder, at its own path or with FOLDER::GUEST at another; may be repeated
    #[arg(long, value_name = "FOLDER", value_hint = clap::ValueHint::DirPath, value_parser = grant)]
    dir: Vec<Grant>,
    /// Set a variable, or pass on ours; may be repeated
    #[arg(long, value_name = "NAME[=VALUE]")]
    env: Vec<String>,
    /// Stop a Wasm program after this many instructions
    #[arg(long, value_name = "COUNT")]
    fuel: Option<u64>,
    /// Stop a Wasm program that needs more memory, as in 64M or 1G
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_memory: Option<u64>,
    /// Stop the program after this long, as in 500ms or 10s
    #[arg(long, value_name = "TIME", value_parser = time)]
    timeout: Option<Duration>,
}

fn grant(text: &str) -> Result<Grant, &'static str> {
    let (folder, seen_as) = text.split_once("::").map_or((text, None), |(folder, name)| (folder, Some(name)));
    let grant = Grant { folder: folder.into(), seen_as: seen_as.map(str::to_owned) };
    if folder.is_empty() || seen_as == Some("") {
        Err("it must have the form FOLDER or FOLDER::GUEST")
    } else {
        Ok(grant)
    }
}

/// A positive number, times its unit.
fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    let &(_, factor) = units.iter().find(|(unit, _)| text[digits.len()..].eq_ignore_ascii_case(unit))?;
    digits.trim().parse::<f64>().ok().map(|number| number * factor).filter(|&amount| amount > 0.0)
}

pub fn size(text: &str) -> Result<u64, &'static str> {
    quantity(text, &SIZES).map(|bytes| bytes as u64).ok_or("it must be a number of bytes, or end in K, M or G")
}

fn time(text: &str) -> Result<Duration, &'static str> {
    let time = quantity(text, &TIMES).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("it must be a number of seconds, or end in ms, s, m or h")
}

impl Sandbox {
    pub fn options(self) -> RunOptions {
        let variable = |text: &String| match text.split_once('=') {
            Some((name, value)) => Some((name.to_owned(), value.to_owned())),
            None => Some((text.clone(), std::env::var_os(text)?.to_string_lossy().into_owned())),
        };
        RunOptions {
            variables: self.env.iter().filter_map(variable).collect(),
            folders: self.dir,
            fuel: self.fuel,
            max_memory_bytes: self.max_memory,
            timeout: self.timeout,
            ..RunOptions::default()
        }
    }
}

/// The status to exit with. It reports an ending that the program did not choose.
pub fn exit_code(status: &Status, how: &RunOptions) -> u8 {
    let limit = match status {
        Status::Exited(code) => return *code as u8,
        Status::Crashed(_) => None,
        Status::TimedOut => how.timeout.map(|time| format!("`--timeout` allows {time:?}")),
        Status::OutOfFuel => how.fuel.map(|fuel| format!("`--fuel` allows {fuel} instructions")),
        Status::OutOfMemory => how.max_memory_bytes.map(|bytes| format!("`--max-memory` allows {bytes} bytes")),
    };
    let note = limit.as_ref().map(|limit| format!("\nnote: {limit}")).unwrap_or_default();
    crate::messages::error(&Error::Request(format!("the program {status}{note}")));
    if limit.is_some() { STOPPED } else { CRASHED }
}
