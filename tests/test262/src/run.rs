//! Compiles cases, in batches or alone, and runs each in a fresh process or instance.

use crate::case::{Case, Verdict, describe};
use crate::suite::Suite;
use aotc::{Error, Level, Options, RunOptions, Runnable, SourceType, Stress, Target};
use indexmap::IndexSet;
use std::time::Duration;

const TIMEOUT: Duration = Duration::from_secs(20);
const END: &str = "the test has run to its end";

pub struct Runner<'s> {
    pub suite: &'s Suite,
    pub target: Target,
    pub level: Level,
    pub verify: bool,
    pub stress: Option<Stress>,
}

fn how(input: &str) -> RunOptions {
    RunOptions {
        capture: true,
        input: input.into(),
        quick_start: true,
        timeout: Some(TIMEOUT),
        ..RunOptions::default()
    }
}

fn refusal(error: &Error) -> String {
    match error {
        Error::Source(errors) => format!("cannot compile: {}", describe(errors)),
        other => other.to_string().lines().next().unwrap_or("").to_owned(),
    }
}

fn judge(case: &Case, program: &Runnable, input: &str, end: &str) -> Verdict {
    case.judge_run(&program.run(&how(input)).map_err(|error| refusal(&error))?, end)
}

impl Runner<'_> {
    fn options(&self) -> Options {
        let Runner { target, level, verify, stress, .. } = *self;
        Options { target, level, verify, stress, source_type: Some(SourceType::Script), ..Options::default() }
    }

    /// A verdict for each case. One that stops the build is set aside, and the rest are built again.
    pub fn together(&self, cases: &[Case]) -> Vec<Verdict> {
        let mut verdicts: Vec<_> = cases.iter().map(Case::judge_source).collect();
        let mut groups = vec![Vec::from_iter((0..cases.len()).filter(|&index| verdicts[index].is_none()))];
        while let Some(group) = groups.pop() {
            if group.is_empty() {
                continue;
            }
            let mut parts = IndexSet::new();
            let line = |&index: &usize| {
                let needed = cases[index].harness.iter().chain([&cases[index].main]);
                needed.map(|part| format!("{} ", parts.insert_full(part).0)).collect::<String>()
            };
            let lines: Vec<String> = group.iter().map(line).collect();
            let options = Options { parts: parts.into_iter().cloned().collect(), ..self.options() };
            match Runnable::build(&self.suite.root.join("empty.js"), &options, &how("")) {
                Ok(program) => {
                    for (&index, line) in group.iter().zip(&lines) {
                        verdicts[index] = Some(judge(&cases[index], &program, line, line));
                    }
                }
                Err(error) if group.len() == 1 => verdicts[group[0]] = Some(Err(refusal(&error))),
                Err(error) => {
                    let errors = if let Error::Source(errors) = &error { errors.as_slice() } else { &[] };
                    let (mut rest, count) = (group, lines.len());
                    rest.retain(|&index| {
                        let own = errors.iter().position(|error| cases[index].main.path.ends_with(&error.file));
                        verdicts[index] = own.map(|at| Err(format!("cannot compile: {}", describe(&errors[at..]))));
                        own.is_none()
                    });
                    if rest.len() == count {
                        groups.push(rest.split_off(count / 2));
                    }
                    groups.push(rest);
                }
            }
        }
        verdicts.into_iter().map(|verdict| verdict.expect("each case ends in some group")).collect()
    }

    /// As an ordinary program where that is possible, so that the compiler knows all that it would of a user's.
    pub fn alone(&self, case: &Case) -> Verdict {
        let Some(mut entry) = case.as_entry() else { return self.together(std::slice::from_ref(case)).remove(0) };
        if let Some(verdict) = case.judge_source() {
            return verdict;
        }
        let write = |text: String| {
            let file = tempfile::Builder::new().tempfile_in(case.main.path.parent().unwrap_or(&self.suite.root));
            file.and_then(|file| std::fs::write(&file, text).map(|()| file)).map_err(|error| error.to_string())
        };
        // An indirect `eval` is how a module declares globals.
        let harness = write(format!("(0, eval)({:?});", case.harness_text()))?;
        if case.main.source_type == SourceType::Module {
            entry.insert_str(0, &format!("import {:?};", harness.path()));
        }
        let entry = write(format!("{entry}\n;console.log({END:?});\n"))?;
        let options = Options { source_type: Some(case.main.source_type), ..self.options() };
        let program = Runnable::build(entry.path(), &options, &how("")).map_err(|error| refusal(&error))?;
        judge(case, &program, "", END)
    }
}
