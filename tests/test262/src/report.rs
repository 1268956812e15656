//! Rates by folder, the file of failures, and the list of failures that are known.

use crate::case::Verdict;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fmt, fs};

const KNOWN_FAILURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/known-failures.txt");

pub struct Row {
    pub name: String,
    pub is_in_scope: bool,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Default)]
struct Rate {
    passed: usize,
    total: usize,
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Rounded down, so that only a clean sheet shows as 100.
        let percent = (self.passed * 10_000).checked_div(self.total).map(|it| format!("{:.2}%", it as f64 / 100.0));
        write!(f, "{:>6} of {:>5} {:>7}", self.passed, self.total, percent.unwrap_or_default())
    }
}

/// `depth` is how many levels of folders get a line.
pub fn print_rates(title: &str, rows: &[Row], depth: usize) {
    let mut rates = BTreeMap::<&str, [Rate; 2]>::new();
    for row in rows {
        let folders = row.name.match_indices('/').take(depth).map(|(at, _)| &row.name[..at]);
        for folder in folders.chain([""]) {
            for rate in &mut rates.entry(folder).or_default()[..1 + usize::from(row.is_in_scope)] {
                rate.passed += usize::from(row.verdict.is_ok());
                rate.total += 1;
            }
        }
    }
    let total = rates.remove("").unwrap_or_default();
    println!("\n{title:<44} {:>23} {:>23}", "all tests", "in scope");
    for (folder, [all, in_scope]) in rates.into_iter().chain([("total", total)]) {
        println!("{folder:<44} {all} {in_scope}");
    }
}

pub fn write_failures(path: &Path, rows: &[Row]) -> Result<()> {
    let line = |row: &Row| {
        let scope = if row.is_in_scope { "in" } else { "out" };
        Some(format!("{}\t{scope}\t{}\n", row.name, row.verdict.as_ref().err()?))
    };
    Ok(fs::write(path, rows.iter().filter_map(line).collect::<String>())?)
}

/// Prints how the tests in scope differ from the list, and gives the number of regressions.
pub fn compare_with_known(rows: &[Row]) -> Result<usize> {
    let known = fs::read_to_string(KNOWN_FAILURES)?;
    let known: BTreeSet<&str> = known.lines().collect();
    let mut regressions = 0;
    for row in rows.iter().filter(|row| row.is_in_scope) {
        match (&row.verdict, known.contains(row.name.as_str())) {
            (Err(reason), false) => {
                println!("regression: {}: {reason}", row.name);
                regressions += 1;
            }
            (Ok(()), true) => println!("passes now, so --bless should take it off the list: {}", row.name),
            _ => {}
        }
    }
    Ok(regressions)
}

/// Tests that did not run keep their place on the list.
pub fn update_known(rows: &[Row]) -> Result<()> {
    let known = fs::read_to_string(KNOWN_FAILURES)?;
    let mut known: BTreeSet<&str> = known.lines().collect();
    for row in rows {
        if row.is_in_scope && row.verdict.is_err() {
            known.insert(&row.name);
        } else {
            known.remove(row.name.as_str());
        }
    }
    Ok(fs::write(KNOWN_FAILURES, known.into_iter().flat_map(|name| [name, "\n"]).collect::<String>())?)
}
