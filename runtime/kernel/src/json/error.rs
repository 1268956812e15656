//! The messages of `JSON.parse`, in V8's words.

use crate::number::{self, ascii_at};
use crate::string::{Builder, Str, Units};
use crate::value::Value;

/// How many units are quoted on each side of an unexpected one.
const CONTEXT: usize = 10;

/// What is wrong at the parser's position.
#[derive(Clone, Copy)]
pub enum Fault {
    Unexpected,
    Trailing,
    Described(&'static &'static str),
}

pub fn message(text: Str, position: usize, fault: Fault) -> Value {
    let units = text.units();
    let mut message = Builder::new();
    let description = match (fault, ascii_at(units, position)) {
        (Fault::Described(description), _) => *description,
        (Fault::Trailing, _) => "Unexpected non-whitespace character",
        _ if position >= units.len() => return Str::from_ascii("Unexpected end of JSON input").value(),
        (_, b'-' | b'0'..=b'9') => "Unexpected number",
        (_, b'"') => "Unexpected string",
        _ => {
            quote_context(&mut message, text, position);
            return message.finish_value();
        }
    };
    message.push_ascii(description);
    message.push_ascii(if matches!(fault, Fault::Trailing) { " after JSON" } else { " in JSON" });
    let (line, column) = line_and_column(text.slice(0, position as u32).units());
    for (label, count) in [(" at position ", position), (" (line ", line), (" column ", column)] {
        message.push_ascii(label);
        message.push_latin1(number::Buffer::new().format(count as f64));
    }
    message.push_ascii(")");
    message.finish_value()
}

fn quote_context(message: &mut Builder, text: Str, position: usize) {
    let units = text.units();
    // These come of passing something that is no string, so the whole text says more than one character.
    let mistakes = ["undefined", "NaN", "Infinity", "[object Object]"];
    if !mistakes.iter().any(|mistake| text.equals(Str::from_ascii(mistake))) {
        message.push_ascii("Unexpected token '");
        message.push(units.get(position));
        message.push_ascii("', ");
    }
    let long = units.len() > 2 * CONTEXT;
    let (cut_start, cut_end) = (long && position >= CONTEXT, long && position + CONTEXT < units.len());
    let start = if cut_start { position - CONTEXT } else { 0 };
    message.push_ascii(if cut_start { "...\"" } else { "\"" });
    message.push_str(text.slice(start as u32, if cut_end { position + CONTEXT } else { units.len() } as u32));
    message.push_ascii(if cut_end { "\"..." } else { "\"" });
    message.push_ascii(" is not valid JSON");
}

#[inline(never)]
fn line_and_column(before: Units) -> (usize, usize) {
    let (mut line, mut start) = (1, 0);
    for index in 0..before.len() {
        let byte = ascii_at(before, index);
        if byte == b'\n' || byte == b'\r' && ascii_at(before, index + 1) != b'\n' {
            (line, start) = (line + 1, index + 1);
        }
    }
    (line, before.len() - start + 1)
}
