//! Whole `match`, `replace` and `split` loops, for patterns whose steps no program can observe.
//!
//! Each gives the hole if the backtrack stack overflows or the result is too long.

use alloc::vec::Vec;
use core::ops::Range;

use aotc_regexp::{Flags, Overflow, Program};

use super::objects::groups;
use super::{LATEST, advance, open, search};
use crate::object::Object;
use crate::string::{Builder, Str};
use crate::text::template::{Found, Reference, Template};
use crate::value::Value;

/// The match that a global search finds after `previous`, or its first.
fn next_match(
    program: Program,
    subject: Str,
    previous: Option<Range<usize>>,
) -> Result<Option<Range<usize>>, Overflow> {
    let start = match previous {
        Some(span) if span.is_empty() => advance(subject.units(), span.end, program.flags().either_unicode()),
        Some(span) => span.end,
        None => 0,
    };
    search(program, subject, start, program.flags().has(Flags::STICKY))
}

/// The text of every match, or `null`.
#[unsafe(no_mangle)]
pub extern "C" fn regexp_match_all(program: Value, subject: Value) -> Value {
    let (mut texts, mut span) = (Vec::new(), None);
    loop {
        span = match next_match(open(program), subject.as_string(), span) {
            Ok(None) if texts.is_empty() => return Value::NULL,
            Ok(None) => return Object::array(&texts).value(),
            Ok(span) => span,
            Err(Overflow) => return Value::HOLE,
        };
        texts.push(LATEST.with(|latest| latest.capture(0)));
    }
}

/// Replaces the latest match by a template and, if the program is global, all matches after it too.
#[unsafe(no_mangle)]
pub extern "C" fn regexp_replace(program: Value, template: Value) -> Value {
    let program = open(program);
    let (text, mut next) = LATEST.with(|latest| (latest.subject, latest.span(0)));
    let subject = text.units();
    let template = Template::parse(template.as_string().units(), program.capture_count(), program.names().len() > 0);
    let mut result = Builder::with_capacity(subject.len());
    let mut copied = 0;
    while let Some(span) = next {
        result.push_units(subject.slice(copied..span.start.max(copied)));
        let found = Found { subject, position: span.start, matched: subject.slice(span.clone()) };
        template.expand(&mut result, found, |reference| {
            LATEST.with(|latest| {
                let group = match reference {
                    Reference::Numbered(group) => group,
                    Reference::Named(name) => {
                        latest.pick(program.names().find(|other| other.units().eq(name.iter()))?.groups())
                    }
                };
                latest.span(group).map(|span| subject.slice(span))
            })
        });
        copied = span.end;
        if !program.flags().has(Flags::GLOBAL) || result.is_too_long() {
            break;
        }
        let Ok(found) = next_match(program, text, Some(span)) else { return Value::HOLE };
        next = found;
    }
    result.push_units(subject.slice(copied..subject.len()));
    result.finish_value()
}

/// What a replacer function is given for the latest match and, if the program is global, for all matches after it.
/// The list has the captures, the position and the `groups` object (or `undefined`) of each in turn.
#[unsafe(no_mangle)]
pub extern "C" fn regexp_replacer_arguments(program: Value) -> Value {
    let program = open(program);
    let (subject, mut next) = LATEST.with(|latest| (latest.subject, latest.span(0)));
    let arguments = Object::array_with_capacity(program.capture_count() as u32 + 2);
    while let Some(span) = next {
        LATEST.with(|latest| {
            (0..program.capture_count()).for_each(|group| arguments.push(latest.capture(group)));
            arguments.push(Value::int(span.start as i32));
            arguments.push(groups(program, latest, &|group| latest.capture(group)));
        });
        if !program.flags().has(Flags::GLOBAL) {
            break;
        }
        let Ok(found) = next_match(program, subject, Some(span)) else { return Value::HOLE };
        next = found;
    }
    arguments.value()
}

/// `limit` is not zero. One search stands for the specification's sticky attempts at each position in turn.
#[unsafe(no_mangle)]
pub extern "C" fn regexp_split(program: Value, subject: Value, limit: u32) -> Value {
    split(open(program), subject.as_string(), limit as usize)
        .map_or(Value::HOLE, |pieces| Object::array(&pieces).value())
}

fn split(program: Program, subject: Str, limit: usize) -> Result<Vec<Value>, Overflow> {
    let mut pieces = Vec::new();
    let length = subject.len() as usize;
    if length == 0 && search(program, subject, 0, true)?.is_some() {
        return Ok(pieces);
    }
    let (mut piece_start, mut position) = (0, 0);
    while position < length && pieces.len() < limit {
        let Some(span) = search(program, subject, position, false)?.filter(|span| span.start < length) else { break };
        if span.end == piece_start {
            position = advance(subject.units(), position, program.flags().either_unicode());
        } else {
            pieces.push(subject.slice(piece_start as u32, span.start as u32).value());
            LATEST.with(|latest| pieces.extend((1..program.capture_count()).map(|group| latest.capture(group))));
            (piece_start, position) = (span.end, span.end);
        }
    }
    pieces.push(subject.slice(piece_start as u32, length as u32).value());
    pieces.truncate(limit);
    Ok(pieces)
}
