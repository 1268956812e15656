//! The report for a terminal: remarks under their source lines.

use super::{Explanation, Selection, count, label, package_of, summary};
use crate::Error;
use aotc_midend::explain::{File, Kind, Remark};
use std::collections::{BTreeMap, BTreeSet};

/// Unless all are asked for.
const MAX_LINES: usize = 15;
const MAX_REMARKS_OF_LINE: usize = 4;
const MAX_PACKAGES: usize = 8;
/// A longer line, as in minified code, is treated as several of this many columns.
const WIDTH: u32 = 120;

/// The remarks on one line.
struct Group<'a> {
    file: &'a File,
    remarks: &'a [Remark],
}

impl Group<'_> {
    fn weight(&self) -> u64 {
        self.remarks.iter().map(|remark| remark.weight).sum()
    }
}

pub fn report(explanation: &Explanation, selection: &Selection) -> Result<String, Error> {
    let files = selection.files(explanation)?;
    let same_line = |a: &Remark, b: &Remark| (a.line, a.column / WIDTH) == (b.line, b.column / WIDTH);
    let groups = files.iter().flat_map(|&file| file.remarks.chunk_by(same_line).map(|remarks| Group { file, remarks }));
    let mut groups: Vec<Group> = groups.collect();
    let total = groups.len();
    if !selection.all {
        groups.sort_by_key(|group| std::cmp::Reverse(group.weight()));
        groups.truncate(MAX_LINES);
    }
    groups.sort_by_key(|group| (package_of(&group.file.name), &group.file.name, group.remarks[0].offset));

    let mut lines = vec![summary(&files)];
    let mut given_help = BTreeSet::new();
    for group in &groups {
        lines.push(String::new());
        describe(group, selection.all, &mut given_help, &mut lines);
    }
    let mut notes = Vec::new();
    if total == 0 {
        notes.push("No generic operation, call, allocation or check is left in a loop.".into());
    } else if groups.len() < total {
        notes.push(format!(
            "These are the {} lines that seem costliest, of {total}. `--all` shows the rest.",
            groups.len()
        ));
    }
    notes.extend(packages_left_out(explanation, selection));
    lines.extend((!notes.is_empty()).then(String::new).into_iter().chain(notes));
    // Names and source text may hold anything, and must not steer the terminal.
    let visible = |c: char| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c };
    Ok(lines.iter().flat_map(|line| line.chars().map(visible).chain(['\n'])).collect())
}

/// Each piece of help is given once.
fn describe(group: &Group, shows_all: bool, given_help: &mut BTreeSet<&'static str>, lines: &mut Vec<String>) {
    let mut remarks: Vec<&Remark> = group.remarks.iter().collect();
    remarks.sort_by_key(|remark| std::cmp::Reverse(remark.weight));
    let Remark { kind, line, column, function, loop_in, runs, .. } = remarks[0];
    let when = match loop_in {
        _ if *kind == Kind::Function => String::new(),
        Some(owner) if owner == function => ", in a loop".into(),
        Some(owner) => format!(", inlined into a loop of {owner}"),
        None => ", on each call".into(),
    };
    let runs = runs.map_or_else(String::new, |runs| format!(", run {}", count(runs as usize, "time")));
    lines.push(format!("{}:{line}:{column} in {function}{when}{runs}", group.file.name));
    lines.push(format!("  | {}", excerpt(&group.file.text, group.remarks[0].offset as usize)));

    let (checks, mut others): (Vec<&Remark>, Vec<&Remark>) = remarks.iter().partition(|it| it.kind == Kind::Check);
    let mut seen = BTreeSet::new();
    others.retain(|remark| seen.insert((&remark.what, &remark.why)));
    let shown = if shows_all { others.len() } else { others.len().min(MAX_REMARKS_OF_LINE) };
    for remark in &others[..shown] {
        lines.push(format!("  {}: {}, because {}", label(remark.kind), remark.what, remark.why));
        lines.extend(remark.help.filter(|help| given_help.insert(help)).map(|help| format!("    help: {help}")));
    }
    if shown < others.len() {
        lines.push(format!("  and {} more", others.len() - shown));
    }
    let mut by_reason = BTreeMap::<&str, BTreeMap<&str, usize>>::new();
    checks.iter().for_each(|check| *by_reason.entry(&check.why).or_default().entry(&check.what).or_default() += 1);
    for (why, checks) in by_reason {
        let counted =
            |(what, times): (&str, usize)| if times > 1 { format!("{what} ({times} times)") } else { what.into() };
        let checks: Vec<String> = checks.into_iter().map(counted).collect();
        lines.push(format!("  {}: {}, because {why}", label(Kind::Check), checks.join("; ")));
    }
}

/// The line around an offset, or as much of it as fits.
fn excerpt(text: &str, offset: usize) -> String {
    let (before, after) = text.split_at_checked(offset).unwrap_or((text, ""));
    let in_line = |c: &char| !matches!(c, '\n' | '\r' | '\u{2028}' | '\u{2029}');
    let limit = WIDTH as usize;
    let mut before: Vec<char> = before.chars().rev().take_while(in_line).take(limit + 1).collect();
    let mut after: Vec<char> = after.chars().take_while(in_line).take(limit + 1).collect();
    for (side, kept) in [(&mut before, limit / 6), (&mut after, limit)] {
        if side.len() > limit {
            side.splice(kept.., ['.'; 3]);
        }
    }
    before.into_iter().rev().chain(after).collect::<String>().trim().replace('\t', " ")
}

fn packages_left_out(explanation: &Explanation, selection: &Selection) -> Vec<String> {
    let mut packages = BTreeMap::<&str, Vec<&File>>::new();
    for file in explanation.files.iter().filter(|file| selection.file.is_none() && !selection.covers(&file.name)) {
        packages.entry(package_of(&file.name).unwrap_or_default()).or_default().push(file);
    }
    if packages.is_empty() {
        return Vec::new();
    }
    let mut packages = Vec::from_iter(packages);
    let remarks = |files: &[&File]| files.iter().flat_map(|file| &file.remarks).map(|it| it.weight).sum::<u64>();
    packages.sort_by_cached_key(|(_, files)| std::cmp::Reverse(remarks(files)));
    let heading = format!("This leaves out {}. Add `--packages`, or `--file NAME`.", count(packages.len(), "package"));
    let listed = packages.iter().take(MAX_PACKAGES).map(|(name, files)| format!("  {name}: {}", summary(files)));
    [heading].into_iter().chain(listed).collect()
}
