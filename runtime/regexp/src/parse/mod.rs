//! The pattern grammar of ECMA-262 with Annex B: disjunctions, groups and quantifiers.
//!
//! Open groups are kept on a list, so this does not recurse. Later stages do, hence [`crate::MAX_DEPTH`].

mod class;
mod escape;

use alloc::{boxed::Box, collections::BTreeMap, string::String, vec::Vec};
use core::mem;

use crate::case::Closer;
use crate::set::CharSet;
use crate::tree::{Assertion, Node, Repeat, Tree, UNBOUNDED};
use crate::{Error, Flags};

const MAX_CAPTURES: u32 = 1 << 15;
const LINE_TERMINATORS: &[(u32, u32)] = &[(10, 10), (13, 13), (0x2028, 0x2029)];

type Result<T> = core::result::Result<T, Error>;

#[derive(Clone, Copy, Default)]
enum GroupKind {
    #[default]
    Plain,
    Capture(u32),
    Look {
        behind: bool,
        negated: bool,
    },
}

/// A group whose `)` has not been read, or the pattern itself.
#[derive(Default)]
struct Group {
    kind: GroupKind,
    outer_flags: Flags,
    choices: Vec<Node>,
    terms: Vec<Node>,
    /// The number of the first capture inside the group, and inside its current alternative.
    first_capture: u32,
    first_capture_of_choice: u32,
}

impl Group {
    fn into_body(mut self) -> Node {
        self.choices.push(Node::sequence(self.terms));
        Node::alternatives(self.choices)
    }
}

struct Parser<'a> {
    pattern: &'a [u16],
    at: usize,
    max_depth: usize,
    /// As changed by the enclosing modifiers.
    flags: Flags,
    unicode: bool,
    closer: Closer,
    group: Group,
    outer_groups: Vec<Group>,
    next_capture: u32,
    /// Of the whole pattern: Annex B reads `\2` and `\k` by what comes later too.
    total_groups: u32,
    has_names: bool,
    names: Vec<(Vec<u16>, Vec<u32>)>,
    name_indices: BTreeMap<Vec<u16>, usize>,
    referenced_names: Vec<Vec<u16>>,
    /// The lone properties named so far. Each takes a walk over all of Unicode.
    properties: Vec<(String, Option<CharSet>)>,
}

pub fn parse(pattern: &[u16], flags: Flags, max_depth: usize) -> Result<Tree> {
    let mut parser = Parser {
        pattern,
        at: 0,
        max_depth,
        flags,
        unicode: flags.either_unicode(),
        closer: Closer::new(flags.either_unicode()),
        group: Group::default(),
        outer_groups: Vec::new(),
        next_capture: 1,
        total_groups: 0,
        has_names: false,
        names: Vec::new(),
        name_indices: BTreeMap::new(),
        referenced_names: Vec::new(),
        properties: Vec::new(),
    };
    parser.count_groups();
    while parser.peek().is_some() {
        parser.term()?;
    }
    if !parser.outer_groups.is_empty() {
        return Err(Error::UnterminatedGroup);
    }
    if !parser.referenced_names.iter().all(|name| parser.name_indices.contains_key(name)) {
        return Err(Error::NamedCapture);
    }
    Ok(Tree { root: parser.group.into_body(), flags, capture_count: parser.next_capture, names: parser.names })
}

impl Parser<'_> {
    /// A code unit further on, for comparing with syntax: any beyond Latin-1 reads as 255.
    fn peek_at(&self, ahead: usize) -> Option<u8> {
        self.pattern.get(self.at + ahead).map(|&unit| unit.min(255) as u8)
    }

    fn peek(&self) -> Option<u8> {
        self.peek_at(0)
    }

    fn looking_at(&self, text: &str) -> bool {
        text.bytes().enumerate().all(|(ahead, byte)| self.peek_at(ahead) == Some(byte))
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.looking_at(text);
        if found {
            self.at += text.len();
        }
        found
    }

    fn next_char(&mut self, join_pairs: bool) -> Option<u32> {
        let unit = u32::from(*self.pattern.get(self.at)?);
        self.at += 1;
        let pair = self.pattern.get(self.at).and_then(|&trail| crate::matcher::join_pair(unit, trail.into()));
        match pair {
            Some(c) if join_pairs => {
                self.at += 1;
                Some(c)
            }
            _ => Some(unit),
        }
    }

    fn decimal(&mut self) -> Option<u64> {
        let mut value = None;
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            value = Some(value.unwrap_or(0u64).saturating_mul(10).saturating_add((digit - b'0').into()));
            self.at += 1;
        }
        value
    }

    fn ignore_case(&self) -> bool {
        self.flags.has(Flags::IGNORE_CASE)
    }

    /// Everything that matches a member of `set` under the current flags.
    fn close(&mut self, set: CharSet) -> CharSet {
        if self.ignore_case() { self.closer.close(&set) } else { set }
    }

    fn literal(&mut self, c: u32) -> Node {
        if self.ignore_case() { Node::set(self.closer.close(&CharSet::range(c, c))) } else { Node::Char(c) }
    }

    fn count_groups(&mut self) {
        let mut class_depth = 0u32;
        while let Some(unit) = self.peek() {
            self.at += 1;
            match unit {
                b'\\' => self.at += 1,
                b'[' if class_depth == 0 || self.flags.has(Flags::UNICODE_SETS) => class_depth += 1,
                b']' => class_depth = class_depth.saturating_sub(1),
                b'(' if class_depth == 0 => {
                    let named = self.looking_at("?<") && !matches!(self.peek_at(2), Some(b'=' | b'!'));
                    self.has_names |= named;
                    self.total_groups += u32::from(named || !self.looking_at("?"));
                }
                _ => {}
            }
        }
        self.at = 0;
    }

    fn term(&mut self) -> Result<()> {
        let start = self.at;
        if self.bounds().is_some() {
            return Err(Error::NothingToRepeat);
        }
        self.at = start;
        if let Some(assertion) = self.assertion() {
            self.group.terms.push(Node::Assert(assertion));
            return Ok(());
        }
        let first_capture = self.next_capture;
        let Some(c) = self.next_char(self.unicode) else { return Ok(()) };
        let atom = match c.min(255) as u8 {
            b'|' => {
                self.group.choices.push(Node::sequence(mem::take(&mut self.group.terms)));
                self.group.first_capture_of_choice = self.next_capture;
                return Ok(());
            }
            b'(' => return self.open_group(),
            b')' => return self.close_group(),
            b'.' if self.flags.has(Flags::DOT_ALL) => Node::Set(CharSet::default().complement()),
            b'.' => Node::Set(CharSet::of(LINE_TERMINATORS).complement()),
            b'[' => self.class()?,
            b'\\' => self.atom_escape()?,
            b'{' | b'}' | b']' if self.unicode => return Err(Error::LoneBracket),
            _ => self.literal(c),
        };
        self.push_quantified(atom, first_capture)
    }

    fn assertion(&mut self) -> Option<Assertion> {
        let multiline = self.flags.has(Flags::MULTILINE);
        let folded = self.unicode && self.ignore_case();
        if self.eat("^") {
            Some(if multiline { Assertion::LineStart } else { Assertion::InputStart })
        } else if self.eat("$") {
            Some(if multiline { Assertion::LineEnd } else { Assertion::InputEnd })
        } else if self.eat("\\b") {
            Some(Assertion::WordBoundary { negated: false, folded })
        } else {
            self.eat("\\B").then_some(Assertion::WordBoundary { negated: true, folded })
        }
    }

    /// Reads `*`, `+`, `?` or `{…}`. On failure the position is anywhere.
    fn bounds(&mut self) -> Option<(u64, u64)> {
        let first = self.peek()?;
        self.at += 1;
        match first {
            b'*' => Some((0, u64::MAX)),
            b'+' => Some((1, u64::MAX)),
            b'?' => Some((0, 1)),
            b'{' => {
                let min = self.decimal()?;
                let max = if self.eat(",") { self.decimal().unwrap_or(u64::MAX) } else { min };
                self.eat("}").then_some((min, max))
            }
            _ => None,
        }
    }

    fn push_quantified(&mut self, body: Node, first_capture: u32) -> Result<()> {
        let start = self.at;
        let Some((min, max)) = self.bounds() else {
            self.at = start;
            if self.unicode && self.looking_at("{") {
                return Err(Error::IncompleteQuantifier);
            }
            self.group.terms.push(body);
            return Ok(());
        };
        if min > max {
            return Err(Error::QuantifierOrder);
        }
        // No input is long enough to tell larger counts apart.
        let [min, max] = [min, max].map(|count| u32::try_from(count).unwrap_or(UNBOUNDED));
        let greedy = !self.eat("?");
        let captures = first_capture..self.next_capture;
        self.group.terms.push(Node::Repeat(Box::new(Repeat { body, min, max, greedy, captures })));
        Ok(())
    }

    fn open_group(&mut self) -> Result<()> {
        if self.outer_groups.len() >= self.max_depth {
            return Err(Error::TooDeep);
        }
        let outer_flags = self.flags;
        let looks = [("?=", false, false), ("?!", false, true), ("?<=", true, false), ("?<!", true, true)];
        let kind = if let Some((_, behind, negated)) = looks.into_iter().find(|look| self.eat(look.0)) {
            GroupKind::Look { behind, negated }
        } else if self.eat("?<") {
            let name = self.group_name()?;
            self.name_next_capture(name)?;
            self.new_capture()?
        } else if self.eat("?") {
            self.modifiers()?;
            GroupKind::Plain
        } else {
            self.new_capture()?
        };
        let first_capture = self.next_capture;
        let group =
            Group { kind, outer_flags, first_capture, first_capture_of_choice: first_capture, ..Group::default() };
        self.outer_groups.push(mem::replace(&mut self.group, group));
        Ok(())
    }

    fn new_capture(&mut self) -> Result<GroupKind> {
        if self.next_capture >= MAX_CAPTURES {
            return Err(Error::TooManyCaptures);
        }
        self.next_capture += 1;
        Ok(GroupKind::Capture(self.next_capture - 1))
    }

    /// A name may recur only if its last bearer lies in an earlier alternative of a group that is still open.
    fn name_next_capture(&mut self, name: Vec<u16>) -> Result<()> {
        let index = *self.name_indices.entry(name.clone()).or_insert(self.names.len());
        if index == self.names.len() {
            self.names.push((name, Vec::new()));
        }
        let bearers = &mut self.names[index].1;
        if let Some(last) = bearers.last() {
            let mut open = self.outer_groups.iter().chain([&self.group]);
            if !open.any(|group| (group.first_capture..group.first_capture_of_choice).contains(last)) {
                return Err(Error::DuplicateGroupName);
            }
        }
        bearers.push(self.next_capture);
        Ok(())
    }

    /// Reads `ims-ims:`, of which all but the colon is optional.
    fn modifiers(&mut self) -> Result<()> {
        let mut seen = Flags(0);
        let mut removing = false;
        while !self.eat(":") {
            match self.peek() {
                Some(b'-') if removing => return Err(Error::MultipleFlagDashes),
                Some(b'-') => removing = true,
                Some(letter @ (b'i' | b'm' | b's')) => {
                    let flag = Flags::from_letter(letter.into()).filter(|&flag| !seen.has(flag));
                    let Flags(bit) = flag.ok_or(Error::RepeatedFlag)?;
                    seen.0 |= bit;
                    self.flags.0 = if removing { self.flags.0 & !bit } else { self.flags.0 | bit };
                }
                _ => return Err(Error::Group),
            }
            self.at += 1;
        }
        if removing && seen.0 == 0 { Err(Error::FlagGroup) } else { Ok(()) }
    }

    fn close_group(&mut self) -> Result<()> {
        let outer = self.outer_groups.pop().ok_or(Error::UnmatchedParenthesis)?;
        let group = mem::replace(&mut self.group, outer);
        self.flags = group.outer_flags;
        let (kind, first_capture) = (group.kind, group.first_capture);
        let body = group.into_body();
        match kind {
            GroupKind::Plain => self.push_quantified(body, first_capture),
            GroupKind::Capture(index) => self.push_quantified(Node::Capture(index, Box::new(body)), index),
            GroupKind::Look { behind, negated } => {
                self.push_quantified(Node::Look { behind, negated, body: Box::new(body) }, first_capture)?;
                // Annex B lets a lookahead be quantified.
                let quantified = matches!(self.group.terms.last(), Some(Node::Repeat(_)));
                if quantified && (behind || self.unicode) { Err(Error::Quantifier) } else { Ok(()) }
            }
        }
    }
}
