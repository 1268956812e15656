//! Replacement templates such as `"$1-$<name>"`: ECMA-262 GetSubstitution, parsed once for all matches.

use alloc::vec::Vec;

use super::{list_items, new_list};
use crate::string::{Builder, Str, Units};
use crate::value::Value;

/// A part of a template that stands for a capture.
#[derive(Clone, Copy)]
pub enum Reference {
    Numbered(usize),
    Named(Units<'static>),
}

enum Piece {
    Text(Units<'static>),
    Matched,
    Before,
    After,
    Capture(Reference),
}

#[derive(Clone, Copy)]
pub struct Found {
    pub subject: Units<'static>,
    pub position: usize,
    pub matched: Units<'static>,
}

/// The pieces, and then plain text. A template with no `$` needs no allocation.
pub struct Template {
    pieces: Vec<Piece>,
    tail: Units<'static>,
}

/// The meaning and length of what starts with the `$` at the start of `text`, if it has a meaning.
fn dollar(text: Units<'static>, capture_count: usize, has_names: bool) -> Option<(Piece, usize)> {
    let byte = |index: usize| if index < text.len() { text.get(index).min(255) as u8 } else { 0 };
    match byte(1) {
        b'$' => Some((Piece::Text(text.slice(0..1)), 2)),
        b'&' => Some((Piece::Matched, 2)),
        b'`' => Some((Piece::Before, 2)),
        b'\'' => Some((Piece::After, 2)),
        b'<' if has_names => {
            let end = text.iter().position(|unit| unit == u16::from(b'>'))?;
            Some((Piece::Capture(Reference::Named(text.slice(2..end))), end + 1))
        }
        digit @ b'0'..=b'9' => {
            let one = usize::from(digit - b'0');
            let two = byte(2).is_ascii_digit().then(|| 10 * one + usize::from(byte(2) - b'0'));
            let (group, length) = two.filter(|&two| two < capture_count).map_or((one, 2), |two| (two, 3));
            (1..capture_count).contains(&group).then_some((Piece::Capture(Reference::Numbered(group)), length))
        }
        _ => None,
    }
}

impl Template {
    /// `capture_count` counts the whole match too.
    pub fn parse(text: Units<'static>, capture_count: usize, has_names: bool) -> Template {
        let mut pieces = Vec::new();
        let (mut plain, mut at) = (0, 0);
        while at < text.len() {
            if text.get(at) == u16::from(b'$')
                && let Some((piece, length)) = dollar(text.slice(at..text.len()), capture_count, has_names)
            {
                pieces.extend([Piece::Text(text.slice(plain..at)), piece]);
                at += length;
                plain = at;
            } else {
                at += 1;
            }
        }
        Template { pieces, tail: text.slice(plain..text.len()) }
    }

    pub fn expand(
        &self,
        result: &mut Builder,
        found: Found,
        mut capture: impl FnMut(Reference) -> Option<Units<'static>>,
    ) {
        let Found { subject, position, matched } = found;
        for piece in &self.pieces {
            let units = match *piece {
                Piece::Text(units) => Some(units),
                Piece::Matched => Some(matched),
                Piece::Before => Some(subject.slice(0..position)),
                Piece::After => Some(subject.slice(subject.len().min(position + matched.len())..subject.len())),
                Piece::Capture(reference) => capture(reference),
            };
            if let Some(units) = units {
                result.push_units(units);
            }
        }
        result.push_units(self.tail);
    }
}

/// The name in each `$<name>`, in order. Looking them up may run user code, so the built-ins do that.
#[unsafe(no_mangle)]
pub extern "C" fn text_template_names(template: Value) -> Value {
    let pieces = Template::parse(template.as_string().units(), 1, true).pieces;
    let names = pieces.iter().filter_map(|piece| match piece {
        Piece::Capture(Reference::Named(name)) => Some(Str::from_units(*name).value()),
        _ => None,
    });
    new_list(&names.collect::<Vec<_>>())
}

/// `captures` lists the match and its groups. `named` is `undefined`, or has a value for each of
/// [`text_template_names`]. Each value is a string or `undefined`.
#[unsafe(no_mangle)]
pub extern "C" fn text_substitute(
    template: Value,
    subject: Value,
    position: u32,
    captures: Value,
    named: Value,
) -> Value {
    let captures = list_items(captures);
    let template = Template::parse(template.as_string().units(), captures.len(), !named.is_undefined());
    let mut named = if named.is_undefined() { [].iter() } else { list_items(named).iter() };
    let (subject, matched) = (subject.as_string().units(), captures[0].as_string().units());
    let mut result = Builder::new();
    template.expand(&mut result, Found { subject, position: position as usize, matched }, |reference| {
        let value = match reference {
            Reference::Numbered(group) => captures.get(group)?,
            Reference::Named(_) => named.next()?,
        };
        value.is_string().then(|| value.as_string().units())
    });
    result.finish_value()
}
