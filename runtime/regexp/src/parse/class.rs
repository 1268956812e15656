//! Character classes, with the set operations and strings of the `v` flag.
//!
//! When case is ignored, every operand is closed over case as it is read. Union, intersection, difference and
//! complement keep a set closed, so they need not know about case.

use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::mem;

use super::{Parser, Result};
use crate::set::CharSet;
use crate::tree::Node;
use crate::{Error, Flags, case};

/// A nested class takes several stack frames, so it counts as this many groups.
const CLASS_DEPTH: usize = 8;

#[derive(Default)]
pub struct Class {
    chars: CharSet,
    /// The members whose length is not one; in canonical form when case is ignored.
    strings: Vec<Vec<u32>>,
    /// ECMA-262 MayContainStrings, which goes by syntax and not by the members.
    may_contain_strings: bool,
}

impl From<CharSet> for Class {
    fn from(chars: CharSet) -> Class {
        Class { chars, ..Class::default() }
    }
}

/// A single character, unlike a class, can be one end of a range.
enum Operand {
    Char(u32),
    Class(Class),
}

/// The members of a union while it is read. Only `ranges` still needs closing over case.
#[derive(Default)]
struct Union {
    ranges: Vec<(u32, u32)>,
    classes: Class,
}

impl Union {
    fn add(&mut self, operand: Operand) {
        match operand {
            Operand::Char(c) => self.ranges.push((c, c)),
            Operand::Class(class) => {
                self.classes.chars = self.classes.chars.union(&class.chars);
                self.classes.strings.extend(class.strings);
                self.classes.may_contain_strings |= class.may_contain_strings;
            }
        }
    }

    fn add_range(&mut self, first: u32, last: u32) -> Result<()> {
        if first > last {
            return Err(Error::RangeOrder);
        }
        self.ranges.push((first, last));
        Ok(())
    }
}

impl Parser<'_> {
    /// Reads what follows `[`.
    pub(super) fn class(&mut self) -> Result<Node> {
        let class = self.bracketed(0)?;
        Ok(self.class_node(class))
    }

    /// Longer members are tried first.
    pub(super) fn class_node(&mut self, mut class: Class) -> Node {
        let by_length: BinaryHeap<_> = class.strings.drain(..).map(|text| (text.len(), text)).collect();
        class.strings.extend(by_length.into_sorted_vec().into_iter().rev().map(|(_, text)| text));
        class.strings.dedup();
        let mut choices: Vec<Node> =
            class.strings.iter().map(|text| Node::Sequence(text.iter().map(|&c| self.literal(c)).collect())).collect();
        choices.insert(class.strings.partition_point(|text| !text.is_empty()), Node::set(class.chars));
        Node::alternatives(choices)
    }

    pub(super) fn class_with_strings(&mut self, chars: CharSet, mut strings: Vec<Vec<u32>>) -> Class {
        if self.ignore_case() {
            strings.iter_mut().flatten().for_each(|c| *c = case::canonical(*c, true));
        }
        Class { chars: self.close(chars), may_contain_strings: !strings.is_empty(), strings }
    }

    fn finish(&mut self, mut union: Union) -> Class {
        let chars = self.close(CharSet::new(mem::take(&mut union.ranges)));
        union.add(Operand::Class(chars.into()));
        union.classes
    }

    fn operand_class(&mut self, operand: Operand) -> Class {
        match operand {
            Operand::Char(c) => self.close(CharSet::range(c, c)).into(),
            Operand::Class(class) => class,
        }
    }

    fn bracketed(&mut self, depth: usize) -> Result<Class> {
        if depth > self.max_depth {
            return Err(Error::TooDeep);
        }
        let negated = self.eat("^");
        let class = if self.flags.has(Flags::UNICODE_SETS) { self.set_expression(depth)? } else { self.ranges()? };
        match negated {
            true if class.may_contain_strings => Err(Error::NegatedStrings),
            true => Ok(class.chars.complement().into()),
            false => Ok(class),
        }
    }

    fn ranges(&mut self) -> Result<Class> {
        let mut union = Union::default();
        while !self.eat("]") {
            let first = self.class_atom()?;
            if self.looking_at("-]") || !self.eat("-") {
                union.add(first);
                continue;
            }
            match (first, self.class_atom()?) {
                (Operand::Char(first), Operand::Char(last)) => union.add_range(first, last)?,
                _ if self.unicode => return Err(Error::CharacterClass),
                (first, last) => [first, Operand::Char(b'-'.into()), last].into_iter().for_each(|one| union.add(one)),
            }
        }
        Ok(self.finish(union))
    }

    fn class_atom(&mut self) -> Result<Operand> {
        if !self.eat("\\") {
            return self.next_char(self.unicode).map(Operand::Char).ok_or(Error::UnterminatedClass);
        }
        match self.class_escape(Error::ClassPropertyName)? {
            Some(class) => Ok(Operand::Class(class)),
            None => self.character_escape(true).map(Operand::Char),
        }
    }

    fn at_set_operator(&self) -> bool {
        self.looking_at("--") || self.looking_at("&&")
    }

    fn set_expression(&mut self, depth: usize) -> Result<Class> {
        let mut union = Union::default();
        let start = self.at;
        while !self.eat("]") {
            let is_first = self.at == start;
            if !is_first && self.at_set_operator() {
                return Err(Error::SetOperation);
            }
            let first = self.set_operand(depth)?;
            if self.at_set_operator() {
                return if is_first { self.set_operation(first, depth) } else { Err(Error::SetOperation) };
            }
            if !self.eat("-") {
                union.add(first);
                continue;
            }
            match (first, self.set_operand(depth)?) {
                (Operand::Char(first), Operand::Char(last)) => union.add_range(first, last)?,
                _ => return Err(Error::CharacterClass),
            }
        }
        Ok(self.finish(union))
    }

    /// Reads the rest of `a--b--c]` or `a&&b&&c]`.
    fn set_operation(&mut self, first: Operand, depth: usize) -> Result<Class> {
        let intersect = self.looking_at("&&");
        let mut class = self.operand_class(first);
        while !self.eat("]") {
            if !self.eat(if intersect { "&&" } else { "--" }) {
                return Err(if self.peek().is_none() { Error::UnterminatedClass } else { Error::SetOperation });
            }
            if intersect && self.looking_at("&") {
                return Err(Error::ClassCharacter);
            }
            let operand = self.set_operand(depth)?;
            let other = self.operand_class(operand);
            class.chars =
                if intersect { class.chars.intersect(&other.chars) } else { class.chars.subtract(&other.chars) };
            class.strings.retain(|text| other.strings.contains(text) == intersect);
            class.may_contain_strings &= !intersect || other.may_contain_strings;
        }
        Ok(class)
    }

    fn set_operand(&mut self, depth: usize) -> Result<Operand> {
        if self.eat("[") {
            return self.bracketed(depth + CLASS_DEPTH).map(Operand::Class);
        }
        if self.eat("\\q{") {
            return self.string_disjunction().map(Operand::Class);
        }
        let start = self.at;
        if self.eat("\\")
            && let Some(class) = self.class_escape(Error::ClassPropertyName)?
        {
            return Ok(Operand::Class(class));
        }
        self.at = start;
        self.set_character().map(Operand::Char)
    }

    fn set_character(&mut self) -> Result<u32> {
        if self.eat("\\") {
            if !self.peek().is_some_and(|byte| b"&-!#%,:;<=>@`~".contains(&byte)) {
                return self.character_escape(true);
            }
        } else if let Some(byte) = self.peek() {
            if b"()[]{}/-|".contains(&byte) {
                return Err(Error::ClassCharacter);
            }
            if self.peek_at(1) == Some(byte) && b"&!#$%*+,.:;<=>?@^`~".contains(&byte) {
                return Err(Error::SetOperation);
            }
        }
        self.next_char(true).ok_or(Error::UnterminatedClass)
    }

    /// Reads what follows `\q{`.
    fn string_disjunction(&mut self) -> Result<Class> {
        let (mut chars, mut strings, mut text) = (vec![], vec![], vec![]);
        loop {
            let done = self.eat("}");
            if !done && !self.eat("|") {
                text.push(self.set_character()?);
                continue;
            }
            match mem::take(&mut text) {
                single if single.len() == 1 => chars.push((single[0], single[0])),
                other => strings.push(other),
            }
            if done {
                return Ok(self.class_with_strings(CharSet::new(chars), strings));
            }
        }
    }
}
