//! One test in one mode: the code that it runs, and whether what happened counts as a pass.

use crate::suite::{Suite, Test};
use aotc::{Diagnostic, Outcome, Part, PartFault, SourceType, Status};

/// The first line of what went wrong.
pub type Verdict = Result<(), String>;

const HOST: &str = include_str!("host.js");

pub struct Case<'t> {
    pub test: &'t Test,
    pub is_strict: bool,
    /// The scripts that run first.
    pub harness: Vec<Part>,
    pub main: Part,
}

impl<'t> Case<'t> {
    /// One for each mode that the test's flags ask for.
    pub fn all_of(suite: &Suite, test: &'t Test) -> anyhow::Result<Vec<Case<'t>>> {
        let script = |name: &str, text| Part { path: suite.root.join(name), text, source_type: SourceType::Script };
        let (mut harness, mut joined) = (Vec::new(), String::new());
        if !test.has_flag("raw") {
            let first =
                ["assert.js", "sta.js"].into_iter().chain(test.has_flag("async").then_some("doneprintHandle.js"));
            for name in first.chain(test.includes.iter().map(String::as_str)) {
                let name = format!("harness/{name}");
                let text = std::fs::read_to_string(suite.root.join(&name))?;
                // Parts do not share lexical declarations, so a file is joined to a test that may use one.
                if lexical_names(&text).any(|name| test.text.contains(name)) {
                    joined += &text;
                } else {
                    harness.push(script(&name, text));
                }
            }
        }
        let needs_host = |text: &str| text.contains("$262") || text.contains("print");
        if needs_host(&test.text) || needs_host(&joined) || harness.iter().any(|part| needs_host(&part.text)) {
            harness.insert(0, script("host.js", HOST.to_owned()));
        }
        let modes: &[bool] = match () {
            _ if test.has_flag("onlyStrict") => &[true],
            _ if ["noStrict", "module", "raw"].iter().any(|flag| test.has_flag(flag)) => &[false],
            _ => &[false, true],
        };
        let source_type = if test.has_flag("module") { SourceType::Module } else { SourceType::Script };
        let case = |&is_strict| {
            let text = [directive(is_strict), &joined, &test.text].concat();
            Case {
                test,
                is_strict,
                harness: harness.clone(),
                main: Part { path: test.path.clone(), text, source_type },
            }
        };
        Ok(modes.iter().map(case).collect())
    }

    /// The text of an ordinary entry that lies beside the test and runs it, if there can be one.
    pub fn as_entry(&self) -> Option<String> {
        if self.main.source_type == SourceType::Module {
            let name = self.main.path.file_name()?.to_string_lossy();
            return (self.main.text == self.test.text).then(|| format!("import {:?};", format!("./{name}")));
        }
        // A directive of the test's own would lose its meaning behind the harness.
        let is_directive = |line: &str| line.get(1..).is_some_and(|it| it.starts_with("use strict"));
        (self.is_strict || !self.test.text.lines().any(is_directive))
            .then(|| [directive(self.is_strict), &self.harness_text(), &self.main.text].concat())
    }

    pub fn harness_text(&self) -> String {
        self.harness.iter().flat_map(|part| [part.text.as_str(), "\n"]).collect()
    }

    /// The verdict, if it can be given without running anything.
    pub fn judge_source(&self) -> Option<Verdict> {
        let expected = self.test.negative.as_ref().filter(|it| it.phase != "runtime");
        let Ok(checked) = std::panic::catch_unwind(|| self.main.check()) else {
            return Some(Err("the compiler panicked".to_owned()));
        };
        let (phase, errors) = match checked {
            Ok(()) => return expected.map(|it| Err(format!("no {} in the {} phase", it.error, it.phase))),
            Err(PartFault::Parse(errors)) => ("parse", errors),
            Err(PartFault::Resolution(errors)) => ("resolution", errors),
        };
        let is_named = |name: &str| errors.iter().any(|error| error.message.starts_with(&format!("{name}: ")));
        let is_expected = expected.is_some_and(|it| it.phase == phase && is_named(&it.error));
        Some(if is_expected { Ok(()) } else { Err(format!("in the {phase} phase: {}", describe(&errors))) })
    }

    /// The program writes the line `end` when the test's code has run to its end.
    pub fn judge_run(&self, outcome: &Outcome, end: &str) -> Verdict {
        let (stdout, stderr) = (String::from_utf8_lossy(&outcome.stdout), String::from_utf8_lossy(&outcome.stderr));
        let error = stderr.lines().find(|line| !line.is_empty()).unwrap_or("");
        let has_ended = stdout.lines().any(|line| line == end);
        // After the end, status 1 means a rejection that nothing handled, which the language allows.
        if !matches!(outcome.status, Status::Exited(0 | 1)) {
            return Err(format!("{} {error}", outcome.status.to_string().lines().next().unwrap_or("")));
        }
        if let Some(negative) = &self.test.negative {
            let thrown = error.trim_start_matches("Uncaught ").trim_start_matches("#<").split([':', '>', ' ']).next();
            let is_expected = !has_ended && outcome.status == Status::Exited(1) && thrown == Some(&negative.error);
            return if is_expected { Ok(()) } else { Err(format!("no {} was thrown. {error}", negative.error)) };
        }
        if !has_ended {
            return Err(if error.is_empty() { "it stopped before its end" } else { error }.to_owned());
        }
        if let Some(failure) = stdout.lines().find(|line| line.starts_with("Test262:AsyncTestFailure:")) {
            return Err(failure.to_owned());
        }
        if self.test.has_flag("async") && !stdout.lines().any(|line| line == "Test262:AsyncTestComplete") {
            return Err(format!("it never reported completion. {error}"));
        }
        Ok(())
    }
}

/// The names that a harness file declares at its top level, other than by `var` and `function`.
fn lexical_names(text: &str) -> impl Iterator<Item = &str> {
    let declared =
        text.lines().filter_map(|line| ["let ", "const ", "class "].iter().find_map(|it| line.strip_prefix(it)));
    declared.filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next())
}

fn directive(is_strict: bool) -> &'static str {
    if is_strict { "\"use strict\";\n" } else { "" }
}

pub fn describe(errors: &[Diagnostic]) -> String {
    errors.first().map_or(String::new(), |error| format!("{} (line {})", error.message, error.line))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Judges a test with this metadata and code, given its status, standard output and standard error.
    fn passes(metadata: &str, code: &str, (status, stdout, stderr): (i32, &str, &str)) -> bool {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(folder.path().join("given/test")).unwrap();
        std::fs::create_dir_all(folder.path().join("given/harness")).unwrap();
        let test = format!("/*---\n{metadata}\n---*/\n{code}");
        for (name, text) in [("features.txt", ""), ("test/a.js", &test)] {
            std::fs::write(folder.path().join("given").join(name), text).unwrap();
        }
        let suite = Suite::open(&folder.path().join("given"), folder.path()).unwrap();
        let test = suite.read("a.js").unwrap();
        let case = Case::all_of(&suite, &test).unwrap().remove(0);
        let outcome =
            Outcome { status: Status::Exited(status), stdout: stdout.into(), stderr: stderr.into(), stats: None };
        case.judge_source().unwrap_or_else(|| case.judge_run(&outcome, "end")).is_ok()
    }

    #[test]
    fn a_test_must_reach_its_end() {
        assert!(passes("flags: [raw]", "", (0, "end\n", "")));
        assert!(!passes("flags: [raw]", "", (0, "", "")));
        assert!(!passes("flags: [raw]", "", (70, "end\n", "")));
        assert!(!passes("flags: [raw, async]", "", (0, "end\n", "")));
        assert!(passes("flags: [raw, async]", "", (0, "end\nTest262:AsyncTestComplete\n", "")));
    }

    #[test]
    fn a_negative_test_must_fail_in_its_phase_and_with_its_error() {
        let negative = |phase| format!("flags: [raw, module]\nnegative:\n  phase: {phase}\n  type: SyntaxError");
        let thrown = (1, "", "Uncaught SyntaxError: x\n");
        let unlinkable = "import { x } from './a.js';";
        assert!(passes(&negative("parse"), "let a, a;", thrown));
        assert!(!passes(&negative("parse"), "", thrown));
        assert!(!passes(&negative("parse"), unlinkable, thrown));
        assert!(passes(&negative("resolution"), unlinkable, thrown));
        assert!(!passes(&negative("runtime"), "let a, a;", thrown));
        assert!(passes(&negative("runtime"), "", thrown));
        assert!(!passes(&negative("runtime"), "", (1, "", "Uncaught TypeError: SyntaxError\n")));
    }
}
