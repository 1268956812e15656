//! Copies of a workload with another amount of work, or another seed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::workload::{self, Workload};
use crate::process::capture;
use crate::record;

/// No workload has a seed this large.
const TRAINING_SEED: u64 = 7919;
/// A training run is slow, and sees enough in this share of the rounds.
const TRAINING_SHARE: u64 = 5;

/// It lies beside the workloads, so that their imports are found from it.
pub fn folder() -> Result<TempDir> {
    Ok(tempfile::tempdir_in(workload::folder())?)
}

/// The same program with so many times the rounds. Node gives its output.
pub fn scaled(workload: Workload, factor: u64, folder: &Path) -> Result<Workload> {
    let text = change_number(&fs::read_to_string(&workload.entry)?, "const ROUNDS = ", |rounds| rounds * factor)?;
    let entry = write(&workload, &text, folder)?;
    let expected = capture(Command::new(record::node()).arg(&entry))?.stdout;
    Ok(Workload { entry, expected, ..workload })
}

/// The entry of the same program on other input.
pub fn for_training(workload: &Workload, folder: &Path) -> Result<PathBuf> {
    let text = change_number(&fs::read_to_string(&workload.entry)?, "new Random(", |_| TRAINING_SEED)?;
    write(workload, &change_number(&text, "const ROUNDS = ", |rounds| rounds.div_ceil(TRAINING_SHARE))?, folder)
}

fn write(workload: &Workload, text: &str, folder: &Path) -> Result<PathBuf> {
    let entry = folder.join(workload.entry.file_name().unwrap_or_default());
    fs::write(&entry, text)?;
    Ok(entry)
}

/// Changes the digits after the first `prefix`.
fn change_number(text: &str, prefix: &str, change: impl Fn(u64) -> u64) -> Result<String> {
    let (before, after) = text.split_once(prefix).with_context(|| format!("the workload has no `{prefix}`"))?;
    let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
    Ok(format!("{before}{prefix}{}{rest}", change(after[..after.len() - rest.len()].parse()?)))
}

#[test]
fn only_the_first_number_changes() {
    assert_eq!(change_number("f(12); f(3);", "f(", |n| n * 10).unwrap(), "f(120); f(3);");
    assert!(change_number("f(n);", "f(", |n| n).is_err());
}
