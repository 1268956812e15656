//! Compile errors, as data for the caller to render.

use oxc::diagnostics::OxcDiagnostic;
use oxc::span::Span;
use std::fmt;

/// Each error costs a search for its line and a copy of it, so further ones are left out.
pub const MAX_ERRORS: usize = 100;

/// An error or a warning. Displays as its place and message, on one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostic {
    /// What is wrong.
    pub message: String,
    /// Empty if the fault is in no source file.
    pub file: String,
    /// Counted from one. Zero if the fault is in the file as a whole.
    pub line: u32,
    /// Counted from one, in characters.
    pub column: u32,
    /// The text of that line, without its ending.
    pub source_line: String,
    /// How many characters of the line are at fault.
    pub length: u32,
    /// Further facts, such as the imports that lead to the file.
    pub notes: Vec<String>,
    /// What to do about it.
    pub help: Option<String>,
}

impl Diagnostic {
    pub(crate) fn in_file(file: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic { message: message.into(), file: file.to_owned(), ..Diagnostic::default() }
    }

    pub(crate) fn at(file: &str, text: &str, span: Span, message: impl Into<String>) -> Diagnostic {
        let start = text.floor_char_boundary(span.start as usize);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |length| start + length);
        let end = text.floor_char_boundary(span.end as usize).clamp(start, line_end);
        let has_nul = text[line_start..line_end].contains('\0');
        Diagnostic {
            help: has_nul.then(|| "this line has a NUL character; if the file is UTF-16, save it as UTF-8".into()),
            line: text[..start].matches('\n').count() as u32 + 1,
            column: text[line_start..start].chars().count() as u32 + 1,
            source_line: text[line_start..line_end].to_owned(),
            length: text[start..end].chars().count().max(1) as u32,
            ..Diagnostic::in_file(file, message)
        }
    }

    pub(crate) fn syntax(file: &str, text: &str, error: &OxcDiagnostic) -> Diagnostic {
        let labels = &error.labels;
        let label = labels.iter().find(|label| label.primary()).or(labels.iter().last());
        let span = label.map_or(Span::default(), |label| Span::sized(label.offset(), label.len()));
        let place = Diagnostic::at(file, text, span, format!("SyntaxError: {}", error.message));
        Diagnostic {
            notes: error.note.iter().map(ToString::to_string).collect(),
            help: match &*error.message {
                "Unexpected JSX expression" => Some("JSX needs a file that ends in .jsx or .tsx".into()),
                _ => place.help.or(error.help.as_ref().map(ToString::to_string)),
            },
            ..place
        }
    }

    /// Fails if there are any errors.
    pub(crate) fn check_syntax<'e>(
        file: &str,
        text: &str,
        errors: impl Iterator<Item = &'e OxcDiagnostic>,
    ) -> Result<(), Vec<Diagnostic>> {
        let errors: Vec<_> = errors.take(MAX_ERRORS).map(|error| Diagnostic::syntax(file, text, error)).collect();
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }

    pub(crate) fn is_syntax_error(&self) -> bool {
        self.message.starts_with("SyntaxError: ")
    }

    /// The message of the `SyntaxError` that a program would see.
    pub(crate) fn reason(&self) -> String {
        self.message.trim_start_matches("SyntaxError: ").to_owned()
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Diagnostic {
        Diagnostic { help: Some(help.into()), ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            0 if self.file.is_empty() => f.write_str(&self.message),
            0 => write!(f, "{}: {}", self.file, self.message),
            line => write!(f, "{}:{line}:{}: {}", self.file, self.column, self.message),
        }
    }
}
