//! What follows a backslash, and group names, which share the `\u` escapes.

use alloc::{string::String, vec::Vec};

use super::class::Class;
use super::{Parser, Result};
use crate::matcher::join_pair;
use crate::set::{CharSet, MAX_CODE_POINT};
use crate::tree::Node;
use crate::{Error, Flags, property};

const DIGITS: &[(u32, u32)] = &[(0x30, 0x39)];
const WORD: &[(u32, u32)] = &[(0x30, 0x39), (0x41, 0x5A), (0x5F, 0x5F), (0x61, 0x7A)];
const SPACE: &[(u32, u32)] = &[
    (9, 13),
    (0x20, 0x20),
    (0xA0, 0xA0),
    (0x1680, 0x1680),
    (0x2000, 0x200A),
    (0x2028, 0x2029),
    (0x202F, 0x202F),
    (0x205F, 0x205F),
    (0x3000, 0x3000),
    (0xFEFF, 0xFEFF),
];

impl Parser<'_> {
    pub(super) fn atom_escape(&mut self) -> Result<Node> {
        let ignore_case = self.ignore_case();
        if let Some(b'1'..=b'9') = self.peek() {
            let start = self.at;
            match self.decimal() {
                Some(group) if group <= self.total_groups.into() => {
                    return Ok(Node::Backreference { group: group as u32, ignore_case });
                }
                _ if self.unicode => return Err(Error::Escape),
                _ => self.at = start,
            }
        }
        if (self.unicode || self.has_names) && self.eat("k") {
            if !self.eat("<") {
                return Err(Error::NamedReference);
            }
            let name = self.group_name()?;
            self.referenced_names.push(name.clone());
            return Ok(Node::NamedBackreference { name, ignore_case });
        }
        if let Some(class) = self.class_escape(Error::PropertyName)? {
            return Ok(self.class_node(class));
        }
        let c = self.character_escape(false)?;
        Ok(self.literal(c))
    }

    /// Reads `d`, `s`, `w`, `p{…}` or their opposites, if one is next. The result is closed over case.
    pub(super) fn class_escape(&mut self, bad_property: Error) -> Result<Option<Class>> {
        let Some(letter) = self.peek() else { return Ok(None) };
        let negated = letter.is_ascii_uppercase();
        let set = match letter.to_ascii_lowercase() {
            b'd' => CharSet::of(DIGITS),
            b's' => CharSet::of(SPACE),
            b'w' => self.close(CharSet::of(WORD)),
            b'p' if self.unicode => {
                self.at += 1;
                let class = self.property(negated);
                return class
                    .map(Some)
                    .map_err(|error| if error == Error::PropertyName { bad_property } else { error });
            }
            _ => return Ok(None),
        };
        self.at += 1;
        Ok(Some(if negated { set.complement() } else { set }.into()))
    }

    fn property_word(&mut self) -> String {
        let mut word = String::new();
        while let Some(byte) = self.peek().filter(|&byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            word.push(byte.into());
            self.at += 1;
        }
        word
    }

    fn lone_property(&mut self, name: &str) -> Option<CharSet> {
        let index = self.properties.iter().position(|known| known.0 == name).unwrap_or_else(|| {
            self.properties.push((name.into(), property::lone(name)));
            self.properties.len() - 1
        });
        self.properties[index].1.clone()
    }

    fn property(&mut self, negated: bool) -> Result<Class> {
        let opened = self.eat("{");
        let name = self.property_word();
        let value = self.eat("=").then(|| self.property_word());
        if !opened || !self.eat("}") {
            return Err(Error::PropertyName);
        }
        let unicode_sets = self.flags.has(Flags::UNICODE_SETS);
        let set = match &value {
            Some(value) => property::with_value(&name, value),
            None => self.lone_property(&name),
        };
        match set {
            // `u` takes the complement before it folds case, and `v` after.
            Some(set) if negated && unicode_sets => Ok(self.close(set).complement().into()),
            Some(set) => Ok(self.close(if negated { set.complement() } else { set }).into()),
            None if unicode_sets && !negated && value.is_none() => {
                let (chars, strings) = property::of_strings(&name)?;
                Ok(self.class_with_strings(chars, strings))
            }
            None => Err(Error::PropertyName),
        }
    }

    pub(super) fn character_escape(&mut self, in_class: bool) -> Result<u32> {
        let c = self.next_char(self.unicode).ok_or(Error::BackslashAtEnd)?;
        let after = self.at;
        match c.min(255) as u8 {
            b'b' if in_class => Ok(8),
            b't' => Ok(9),
            b'n' => Ok(10),
            b'v' => Ok(11),
            b'f' => Ok(12),
            b'r' => Ok(13),
            b'c' => self.control_escape(in_class),
            b'0' if !matches!(self.peek(), Some(b'0'..=b'9')) => Ok(0),
            b'0'..=b'7' if self.unicode => Err(Error::DecimalEscape),
            b'0'..=b'7' => Ok(self.legacy_octal(c - u32::from(b'0'))),
            letter @ (b'x' | b'u') => {
                match if letter == b'x' { self.hex(2) } else { self.unicode_escape(self.unicode) } {
                    Some(value) => Ok(value),
                    None if self.unicode => Err(if letter == b'x' { Error::Escape } else { Error::UnicodeEscape }),
                    None => {
                        self.at = after;
                        Ok(c)
                    }
                }
            }
            b'-' if in_class => Ok(c),
            byte if b"^$\\.*+?()[]{}|/".contains(&byte) => Ok(c),
            byte if self.unicode || (byte == b'k' && self.has_names) => Err(Error::Escape),
            _ => Ok(c),
        }
    }

    fn control_escape(&mut self, in_class: bool) -> Result<u32> {
        let legacy = in_class && !self.unicode;
        match self.peek() {
            Some(byte) if byte.is_ascii_alphabetic() || (legacy && (byte.is_ascii_digit() || byte == b'_')) => {
                self.at += 1;
                Ok(u32::from(byte % 32))
            }
            _ if self.unicode => Err(Error::UnicodeEscape),
            _ => {
                // The backslash stands for itself, and the `c` is read again.
                self.at -= 1;
                Ok(b'\\'.into())
            }
        }
    }

    fn legacy_octal(&mut self, mut value: u32) -> u32 {
        for _ in 0..if value < 4 { 2 } else { 1 } {
            let Some(digit @ b'0'..=b'7') = self.peek() else { break };
            value = value * 8 + u32::from(digit - b'0');
            self.at += 1;
        }
        value
    }

    fn hex(&mut self, digits: usize) -> Option<u32> {
        let value =
            (0..digits).try_fold(0, |value, i| Some(value * 16 + char::from(self.peek_at(i)?).to_digit(16)?))?;
        self.at += digits;
        Some(value)
    }

    /// Reads what follows `\u`. On failure the position is anywhere.
    fn unicode_escape(&mut self, unicode: bool) -> Option<u32> {
        if unicode && self.eat("{") {
            let mut value = self.hex(1)?;
            while !self.eat("}") {
                value = Some(value * 16 + self.hex(1)?).filter(|&value| value <= MAX_CODE_POINT)?;
            }
            return Some(value);
        }
        let unit = self.hex(4)?;
        let after = self.at;
        if unicode
            && self.eat("\\u")
            && let Some(c) = self.hex(4).and_then(|trail| join_pair(unit, trail))
        {
            return Some(c);
        }
        self.at = after;
        Some(unit)
    }

    /// Reads `name>`.
    pub(super) fn group_name(&mut self) -> Result<Vec<u16>> {
        let mut name = Vec::new();
        while name.is_empty() || !self.eat(">") {
            let c = if self.eat("\\u") {
                self.unicode_escape(true).ok_or(Error::UnicodeEscape)?
            } else {
                self.next_char(true).ok_or(Error::GroupName)?
            };
            let allowed =
                if name.is_empty() { property::starts_identifier(c) } else { property::continues_identifier(c) };
            let c = char::from_u32(c).filter(|_| allowed).ok_or(Error::GroupName)?;
            name.extend_from_slice(c.encode_utf16(&mut [0; 2]));
        }
        Ok(name)
    }
}
