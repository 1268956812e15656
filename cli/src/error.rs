//! Errors, and how they are shown to a person.

use crate::Diagnostic;
use std::fmt;
use std::path::Path;

/// A longer source line, as in minified code, is cut to this many characters around the fault.
const EXCERPT_WIDTH: usize = 120;

/// Why a build or a run could not be made. Displays as the complete message, starting with `error:`.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The program is wrong, or uses something that aotc cannot compile.
    Source(Vec<Diagnostic>),
    /// The request cannot be carried out: a wrong option, or a fault of a file or of the host.
    Request(String),
    /// A bug in aotc.
    Internal(String),
}

/// Displays as the complete message, starting with `warning:`.
pub struct Warning<'d>(pub &'d Diagnostic);

impl fmt::Display for Warning<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        render("warning", self.0, f)
    }
}

impl Error {
    /// The same as data, one for each fault. Only those of [`Error::Source`] have a file.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        match self {
            Error::Source(diagnostics) => diagnostics.clone(),
            Error::Request(text) => vec![without_place(text)],
            Error::Internal(text) => vec![without_place(&format!("this is a bug in aotc, not in the program: {text}"))],
        }
    }

    pub(crate) fn file(action: &str, path: &Path, cause: impl fmt::Display) -> Error {
        Error::Request(format!("cannot {action} {}: {cause}", path.display()))
    }
}

/// Takes apart a message that may be followed by lines that start with `note:`, and then by one with `help:`.
fn without_place(text: &str) -> Diagnostic {
    let (text, help) = text.split_once("\nhelp: ").map_or((text, None), |(text, help)| (text, Some(help.to_owned())));
    let mut parts = text.split("\nnote: ").map(str::to_owned);
    Diagnostic { message: parts.next().unwrap_or_default(), notes: parts.collect(), help, ..Diagnostic::default() }
}

impl std::error::Error for Error {}

impl From<aotc_midend::Error> for Error {
    fn from(error: aotc_midend::Error) -> Error {
        Error::Internal(format!("{error}\nhelp: `aotc build --emit high-ir` or `--emit low-ir` shows the IR"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.diagnostics().iter().enumerate().try_for_each(|(index, diagnostic)| {
            f.write_str(if index == 0 { "" } else { "\n\n" })?;
            render("error", diagnostic, f)
        })
    }
}

fn render(level: &str, diagnostic: &Diagnostic, f: &mut fmt::Formatter) -> fmt::Result {
    let Diagnostic { message, file, line, column, .. } = diagnostic;
    write!(f, "{level}: {message}")?;
    if *line != 0 {
        let margin = " ".repeat(line.to_string().len());
        let (excerpt, marker) = excerpt(diagnostic);
        write!(f, "\n{margin}--> {file}:{line}:{column}\n{margin} |\n{line} | {excerpt}\n{margin} | {marker}")?;
    } else if !file.is_empty() {
        write!(f, "\n --> {file}")?;
    }
    diagnostic.notes.iter().try_for_each(|note| write!(f, "\nnote: {note}"))?;
    diagnostic.help.iter().try_for_each(|help| write!(f, "\nhelp: {help}"))
}

/// The source line, and the line that marks the fault under it.
fn excerpt(diagnostic: &Diagnostic) -> (String, String) {
    let visible = |c: char| if c.is_control() && c != '\t' { char::REPLACEMENT_CHARACTER } else { c };
    let line: Vec<char> = diagnostic.source_line.chars().map(visible).collect();
    let fault = (diagnostic.column.saturating_sub(1) as usize).min(line.len());
    let start = if line.len() > EXCERPT_WIDTH { fault.saturating_sub(EXCERPT_WIDTH / 2) } else { 0 };
    let end = line.len().min(start + EXCERPT_WIDTH);
    let (before, after) = (if start > 0 { "..." } else { "" }, if end < line.len() { "..." } else { "" });
    let text = before.chars().chain(line[start..end].iter().copied()).chain(after.chars());
    let indent = before.chars().chain(line[start..fault].iter().copied()).map(|c| if c == '\t' { c } else { ' ' });
    let carets = std::iter::repeat_n('^', (diagnostic.length as usize).min(end - fault).max(1));
    (text.collect(), indent.chain(carets).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(source_line: &str, column: u32, length: u32) -> Diagnostic {
        let (message, file) = ("no such export".into(), "main.ts".into());
        Diagnostic { message, file, line: 12, column, length, source_line: source_line.into(), ..Diagnostic::default() }
    }

    #[test]
    fn shows_the_place_notes_and_help() {
        let diagnostic =
            Diagnostic { notes: vec!["a note".into()], help: Some("a fix".into()), ..at("\tf(é, b)", 7, 1) };
        let expected =
            "error: no such export\n  --> main.ts:12:7\n   |\n12 | \tf(é, b)\n   | \t     ^\nnote: a note\nhelp: a fix";
        assert_eq!(Error::Source(vec![diagnostic]).to_string(), expected);
    }

    #[test]
    fn cuts_a_long_line_around_the_fault() {
        let (text, marker) = excerpt(&at(&format!("{0}@{0}", "x".repeat(5000)), 5001, 9000));
        assert_eq!(text.find('@'), marker.find('^'));
        assert_eq!((text.len(), marker.len()), (EXCERPT_WIDTH + 6, EXCERPT_WIDTH + 3));
    }

    #[test]
    fn marks_the_end_of_a_line() {
        assert_eq!(excerpt(&at("f(", 3, 0)), ("f(".into(), "  ^".into()));
    }
}
