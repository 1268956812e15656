//! What the command itself says on standard error: as text for a person, or as lines of JSON for a tool.

use crate::progress;
use aotc::{Diagnostic, Error, Warning};
use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Human,
    Json,
}

static FORMAT: OnceLock<Format> = OnceLock::new();

pub fn choose(format: Format) {
    _ = FORMAT.set(format);
}

pub fn is_json() -> bool {
    FORMAT.get() == Some(&Format::Json)
}

pub fn error(error: &Error) {
    if is_json() {
        error.diagnostics().iter().for_each(|diagnostic| json_line("error", diagnostic));
    } else {
        line(error);
    }
}

pub fn warning(warning: &Diagnostic) {
    if is_json() { json_line("warning", warning) } else { line(format_args!("{}\n", Warning(warning))) }
}

/// Says something that is no fault, such as how long a phase took.
pub fn note(text: impl Display) {
    if is_json() {
        json_line("note", &Diagnostic { message: text.to_string().trim().into(), ..Diagnostic::default() });
    } else {
        line(text);
    }
}

/// Ends the process, for a command line that is wrong or that asks for help.
pub fn refuse(refusal: clap::Error) -> ! {
    if !refusal.use_stderr() || !asks_for_json() {
        refusal.exit();
    }
    let text = refusal.render().to_string();
    let mut paragraphs = text.split("\n\n").map(|paragraph| paragraph.split_whitespace().collect::<Vec<_>>().join(" "));
    let message = paragraphs.next().unwrap_or_default().trim_start_matches("error: ").to_owned();
    let help = paragraphs.find_map(|paragraph| Some(paragraph.strip_prefix("tip: ")?.to_owned()));
    json_line("error", &Diagnostic { message, help, ..Diagnostic::default() });
    std::process::exit(refusal.exit_code())
}

/// Looks at the words themselves, since clap gives up at the first wrong one.
fn asks_for_json() -> bool {
    let words: Vec<OsString> = std::env::args_os().take_while(|word| word != "--").collect();
    words.windows(2).any(|pair| pair == ["--message-format", "json"] || pair[1] == "--message-format=json")
}

fn json_line(level: &str, diagnostic: &Diagnostic) {
    let within_line = |number: u32| (diagnostic.line != 0).then_some(number);
    line(serde_json::json!({
        "level": level,
        "message": diagnostic.message,
        "file": (!diagnostic.file.is_empty()).then_some(&diagnostic.file),
        "line": within_line(diagnostic.line),
        "column": within_line(diagnostic.column),
        "length": within_line(diagnostic.length),
        "notes": diagnostic.notes,
        "help": diagnostic.help,
    }));
}

/// Writes a line as it is, in either format. If standard error is closed, there is nobody to tell.
pub fn line(text: impl Display) {
    // One write, so that builds that share the stream do not mix their lines.
    let text = format!("{text}\n");
    let _paused = progress::pause();
    _ = io::stderr().write_all(text.as_bytes());
}
