//! Counts the cases in which each pass rewrites something, which shows that the generator reaches it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use anyhow::{Context, Result};

#[derive(Default)]
pub struct Coverage {
    cases: usize,
    rewritten: BTreeMap<String, usize>,
}

impl Coverage {
    /// Takes in the standard error of `aotc build --rewrites`. Functions outside the cases do not count.
    pub fn add(&mut self, file: &str, first_lines: &[usize], errors: &str) -> Result<()> {
        let report = errors.lines().last().context("aotc reported no rewrites")?;
        for (pass, functions) in serde_json::from_str::<BTreeMap<String, Vec<String>>>(report)? {
            let case_of = |function: &String| {
                let line: usize = function.strip_prefix(file)?.split(':').nth(1)?.parse().ok()?;
                first_lines.partition_point(|&first| first <= line).checked_sub(1)
            };
            *self.rewritten.entry(pass).or_default() +=
                functions.iter().filter_map(case_of).collect::<BTreeSet<_>>().len();
        }
        self.cases += first_lines.len();
        Ok(())
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.rewritten.iter().try_for_each(|(pass, count)| {
            writeln!(f, "  {pass} rewrote {count} of {} cases ({}%)", self.cases, 100 * count / self.cases)
        })
    }
}
