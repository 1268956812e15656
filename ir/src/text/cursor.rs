//! Reads the words, numbers and strings of one line. A semicolon starts a comment.

use std::str::FromStr;

pub type Parsed<T> = Result<T, String>;

/// Numbered things are stored densely, so a number must not be able to exhaust memory.
const MAX_INDEX: u32 = 1 << 20;

#[derive(Clone, Copy, Default)]
pub struct Cursor<'a> {
    rest: &'a str,
}

pub fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

impl<'a> Cursor<'a> {
    pub fn new(line: &'a str) -> Cursor<'a> {
        Cursor { rest: line.trim_start() }
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest.trim_start();
        taken
    }

    fn take_while(&mut self, accepts: impl Fn(char) -> bool) -> &'a str {
        self.advance(self.rest.find(|c| !accepts(c)).unwrap_or(self.rest.len()))
    }

    pub fn expected<T>(&self, what: &str) -> Parsed<T> {
        let found = if self.at_end() { "the end of the line".into() } else { format!("`{}`", self.rest) };
        Err(format!("expected {what}, but found {found}"))
    }

    pub fn at_end(&self) -> bool {
        self.rest.is_empty() || self.sees(";")
    }

    pub fn sees(&self, punctuation: &str) -> bool {
        self.rest.starts_with(punctuation)
    }

    /// Takes a punctuation mark or a whole word, if it comes next.
    pub fn eat(&mut self, token: &str) -> bool {
        let splits_word = |rest: &str| token.ends_with(is_word_char) && rest.starts_with(is_word_char);
        let found = self.rest.strip_prefix(token).is_some_and(|rest| !splits_word(rest));
        self.advance(if found { token.len() } else { 0 });
        found
    }

    pub fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { self.expected(&format!("`{token}`")) }
    }

    /// Takes one of the names, and returns what goes with it.
    pub fn choose<T>(&mut self, choices: impl IntoIterator<Item = (T, impl AsRef<str>)>) -> Option<T> {
        choices.into_iter().find(|(_, name)| self.eat(name.as_ref())).map(|(choice, _)| choice)
    }

    pub fn word(&mut self) -> Parsed<&'a str> {
        if self.rest.starts_with(is_word_char) { Ok(self.take_while(is_word_char)) } else { self.expected("a name") }
    }

    pub fn number<T: FromStr>(&mut self) -> Parsed<T> {
        let start = *self;
        self.take_while(|c| is_word_char(c) || ".+-".contains(c)).parse().or_else(|_| start.expected("a number"))
    }

    /// Takes a word such as `v12`, if one comes next.
    pub fn indexed(&mut self, prefix: &str) -> Option<u32> {
        let mut after = *self;
        let index = after.word().ok()?.strip_prefix(prefix)?.parse().ok().filter(|&index| index < MAX_INDEX)?;
        *self = after;
        Some(index)
    }

    /// A string in double quotes, whose only escape is `\u` with four digits.
    pub fn string(&mut self) -> Parsed<Vec<u16>> {
        let Some((contents, _)) = self.rest.strip_prefix('"').and_then(|rest| rest.split_once('"')) else {
            return self.expected("a string");
        };
        let mut pieces = contents.split('\\');
        let mut units: Vec<u16> = pieces.next().unwrap_or_default().encode_utf16().collect();
        for piece in pieces {
            let escape = piece.strip_prefix('u').and_then(|piece| piece.split_at_checked(4));
            let Some((Ok(unit), rest)) = escape.map(|(digits, rest)| (u16::from_str_radix(digits, 16), rest)) else {
                return self.expected("a string whose escapes are like `\\u000a`");
            };
            units.extend([unit].into_iter().chain(rest.encode_utf16()));
        }
        self.advance(contents.len() + 2);
        Ok(units)
    }

    /// A word, or any text in quotes.
    pub fn name(&mut self) -> Parsed<String> {
        if self.sees("\"") { Ok(String::from_utf16_lossy(&self.string()?)) } else { self.word().map(str::to_owned) }
    }
}
