//! `aotc diff`: every configuration of a program must behave as the first does.

use crate::arguments::Diff;
use aotc::{Error, Level, Outcome, RunOptions, Status, Target};
use std::process::ExitCode;

const CONFIGURATIONS: [(Target, Level); 4] =
    [(Target::Wasm, Level::O0), (Target::Wasm, Level::O2), (Target::X86_64, Level::O0), (Target::X86_64, Level::O2)];

/// What differs, and how each side shows it.
#[derive(Debug, PartialEq)]
struct Difference {
    place: String,
    sides: [String; 2],
}

pub fn run(Diff { entries, compiler }: Diff) -> Result<ExitCode, Error> {
    let how = RunOptions { capture: true, ..RunOptions::default() };
    let mut code = ExitCode::SUCCESS;
    for entry in &entries {
        match compare(|target, level| aotc::run(entry, &compiler.options(target, level), &how)) {
            Ok(None) => crate::print(&format!("{}: same\n", entry.display()))?,
            Ok(Some(fault)) => {
                crate::print(&format!("{}: {fault}\n", entry.display()))?;
                code = ExitCode::FAILURE;
            }
            Err(error) => {
                crate::messages::error(&error);
                code = ExitCode::FAILURE;
            }
        }
    }
    Ok(code)
}

/// Describes the first difference, if there is one.
fn compare(run: impl Fn(Target, Level) -> Result<Outcome, Error>) -> Result<Option<String>, Error> {
    let [(first_target, first_level), others @ ..] = CONFIGURATIONS;
    let first = run(first_target, first_level)?;
    for (target, level) in others {
        if let Some(Difference { place, sides: [expected, found] }) = difference(&first, &run(target, level)?) {
            let names = [format!("{first_target} {first_level}:"), format!("{target} {level}:")];
            return Ok(Some(format!("{place} differs\n  {:11} {expected}\n  {:11} {found}", names[0], names[1])));
        }
    }
    Ok(None)
}

fn difference(a: &Outcome, b: &Outcome) -> Option<Difference> {
    // No crash counts as agreement, since none is the meaning of any program.
    let agree = a.status == b.status && matches!(a.status, Status::Exited(_));
    let status = Difference { place: "the exit status".into(), sides: [a.status.to_string(), b.status.to_string()] };
    first_different_line("standard output", &a.stdout, &b.stdout)
        .or_else(|| first_different_line("standard error", &a.stderr, &b.stderr))
        .or((!agree).then_some(status))
}

fn first_different_line(stream: &str, a: &[u8], b: &[u8]) -> Option<Difference> {
    let lines = |text| <[u8]>::split_inclusive(text, |&byte| byte == b'\n').map(Some).chain([None]);
    let (index, (a, b)) = lines(a).zip(lines(b)).enumerate().find(|(_, (a, b))| a != b)?;
    let show = |line: Option<&[u8]>| {
        line.map_or("no more lines".into(), |line| format!("{:?}", String::from_utf8_lossy(line)))
    };
    Some(Difference { place: format!("line {} of {stream}", index + 1), sides: [show(a), show(b)] })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Compares runs that print "a\nb\n" and succeed, except that the last is as given.
    fn against(stdout: &str, code: i32) -> Option<String> {
        let outcome = |target, level| {
            let (stdout, code) = if (target, level) == CONFIGURATIONS[3] { (stdout, code) } else { ("a\nb\n", 0) };
            Ok(Outcome { status: Status::Exited(code), stdout: stdout.into(), stderr: Vec::new(), stats: None })
        };
        compare(outcome).unwrap()
    }

    #[test]
    fn finds_the_first_difference() {
        assert_eq!(against("a\nb\n", 0), None);
        let expected = "line 2 of standard output differs\n  wasm -O0:   \"b\\n\"\n  x86_64 -O2: \"c\\n\"";
        assert_eq!(against("a\nc\n", 1).unwrap(), expected);
        assert!(against("a\n", 0).unwrap().ends_with("no more lines"));
        assert!(against("a\nb", 0).unwrap().starts_with("line 2"));
        assert!(against("a\nb\n", 1).unwrap().ends_with("exited with status 1"));
    }
}
