//! `Date.parse`: the specification's format and, where text departs from it, the loose forms that Node takes,
//! such as `Tue, 1 Mar 2022 10:00 PM EST` and `3/1/2022 10:00:00 GMT+0100 (comment)`.

use alloc::vec::Vec;

use super::date_make;
use super::zone::date_local_offset;
use crate::number::ascii_at;
use crate::string::Units;
use crate::text::is_space;
use crate::value::Value;

const MONTHS: [&[u8; 3]; 12] =
    [b"jan", b"feb", b"mar", b"apr", b"may", b"jun", b"jul", b"aug", b"sep", b"oct", b"nov", b"dec"];

#[derive(Clone, Copy, PartialEq)]
enum Token {
    /// `value` is of the first nine significant digits.
    Number {
        value: i32,
        length: u32,
    },
    Symbol(u8),
    /// The first three letters in lower case, padded with zeros.
    Word {
        start: [u8; 3],
        length: u32,
    },
    Space,
    /// A comment in parentheses, or a character with no meaning.
    Other,
    End,
}

const T: Token = Token::Word { start: *b"t\0\0", length: 1 };
const Z: Token = Token::Word { start: *b"z\0\0", length: 1 };

fn tokenize(units: Units) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut index = 0;
    let at = |index| ascii_at(units, index);
    let in_word = |index| at(index) >= b'A' && !is_space(units.get(index));
    while at(index) != 0 {
        let first = index;
        index += 1;
        tokens.push(match at(first) {
            b'0'..=b'9' => {
                while at(index).is_ascii_digit() {
                    index += 1;
                }
                let digits = (first..index).map(|index| i32::from(at(index) - b'0'));
                let value = digits.skip_while(|&digit| digit == 0).take(9).fold(0, |value, digit| value * 10 + digit);
                Token::Number { value, length: (index - first) as u32 }
            }
            symbol @ (b':' | b'-' | b'+' | b'.' | b')') => Token::Symbol(symbol),
            b'(' => {
                let mut depth = 1;
                while depth > 0 && at(index) != 0 {
                    depth += i32::from(at(index) == b'(') - i32::from(at(index) == b')');
                    index += 1;
                }
                Token::Other
            }
            _ if in_word(first) => {
                while in_word(index) {
                    index += 1;
                }
                let letter = |offset| if first + offset < index { at(first + offset).to_ascii_lowercase() } else { 0 };
                Token::Word { start: [letter(0), letter(1), letter(2)], length: (index - first) as u32 }
            }
            _ if is_space(units.get(first)) => Token::Space,
            _ => Token::Other,
        });
    }
    tokens
}

/// Hours ahead of UTC.
fn zone_named(start: &[u8; 3]) -> Option<i32> {
    Some(match start {
        b"ut\0" | b"utc" | b"z\0\0" | b"gmt" => 0,
        b"edt" => -4,
        b"est" | b"cdt" => -5,
        b"cst" | b"mdt" => -6,
        b"mst" | b"pdt" => -7,
        b"pst" => -8,
        _ => return None,
    })
}

#[derive(Clone, Copy)]
struct Zone {
    sign: i32,
    hours: i32,
    /// `None` between the colon and the minutes.
    minutes: Option<i32>,
}

const UTC: Zone = Zone { sign: 1, hours: 0, minutes: Some(0) };

#[derive(Default)]
struct Parser<'a> {
    rest: &'a [Token],
    /// Up to three numbers, whose order is decided at the end.
    day: Vec<i32>,
    named_month: Option<i32>,
    /// The numbers are known to be the year, the month and the day.
    standard: bool,
    /// Hours, minutes, seconds and milliseconds, as far as they have come.
    clock: Vec<i32>,
    /// 0 after `AM`, and 12 after `PM`.
    half_day: Option<i32>,
    zone: Option<Zone>,
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

impl Parser<'_> {
    fn peek(&self) -> Token {
        self.rest.first().copied().unwrap_or(Token::End)
    }

    fn next(&mut self) -> Token {
        self.rest.split_off_first().copied().unwrap_or(Token::End)
    }

    fn eat(&mut self, token: Token) -> bool {
        self.peek() == token && self.next() == token
    }

    fn eat_symbol(&mut self, symbol: u8) -> bool {
        self.eat(Token::Symbol(symbol))
    }

    fn sign(&mut self) -> Option<i32> {
        if self.eat_symbol(b'-') { Some(-1) } else { self.eat_symbol(b'+').then_some(1) }
    }

    fn number(&mut self) -> Option<(i32, u32)> {
        let Token::Number { value, length } = self.peek() else { return None };
        self.next();
        Some((value, length))
    }

    /// Takes a number of just so many digits, from `least` to `most`.
    fn fixed(&mut self, digits: u32, least: i32, most: i32) -> Option<i32> {
        let Token::Number { value, length } = self.peek() else { return None };
        require(length == digits && (least..=most).contains(&value))?;
        Some(self.number()?.0)
    }

    fn milliseconds(&mut self) -> Option<i32> {
        let (value, length) = self.number()?;
        Some(if length < 3 { value * 10_i32.pow(3 - length) } else { value / 10_i32.pow(length.min(9) - 3) })
    }

    /// Takes as much of `YYYY-MM-DD` as is there, and says whether the standard format can go on from it.
    fn standard_day(&mut self) -> Option<()> {
        let start = self.rest;
        let year = match self.sign() {
            Some(sign) => {
                let year = self.fixed(6, 0, i32::MAX);
                if year.is_none() {
                    self.rest = start;
                }
                sign * year.filter(|&year| sign > 0 || year != 0)?
            }
            None => self.fixed(4, 0, i32::MAX)?,
        };
        self.day.push(year);
        for most in [12, 31] {
            if self.eat_symbol(b'-') {
                let part = self.fixed(2, 1, most)?;
                self.day.push(part);
            }
        }
        require(matches!(self.peek(), T | Token::End))
    }

    /// What follows the `T`, to the end.
    fn standard_clock(&mut self) -> Option<()> {
        let hours = self.fixed(2, 0, 24)?;
        require(self.eat_symbol(b':'))?;
        let minutes = self.fixed(2, 0, 59)?;
        self.clock.extend([hours, minutes]);
        if self.eat_symbol(b':') {
            let seconds = self.fixed(2, 0, 59)?;
            let milliseconds = if self.eat_symbol(b'.') { self.milliseconds()? } else { 0 };
            self.clock.extend([seconds, milliseconds]);
        }
        if self.eat(Z) {
            self.zone = Some(UTC);
        } else if let Some(sign) = self.sign() {
            let (hours, minutes) = if let Some(both) = self.fixed(4, 0, 2359) {
                (both / 100, both % 100)
            } else {
                let hours = self.fixed(2, 0, 23)?;
                require(self.eat_symbol(b':'))?;
                (hours, self.fixed(2, 0, 59)?)
            };
            require(minutes < 60)?;
            self.zone = Some(Zone { sign, hours, minutes: Some(minutes) });
        }
        require(self.rest.is_empty())
    }

    fn clock_expects(&self, value: i32) -> bool {
        matches!((self.clock.len(), value), (1 | 2, 0..60) | (3, 0..1000))
    }

    fn end_clock(&mut self, value: i32) {
        self.clock.push(value);
        self.clock.resize(4, 0);
    }

    fn loose_number(&mut self, value: i32) -> Option<()> {
        if self.eat_symbol(b':') {
            let doubled = self.eat_symbol(b':');
            require(self.clock.len() < if doubled { 1 } else { 4 })?;
            self.clock.push(value);
            if doubled {
                self.clock.push(0);
            } else {
                self.eat_symbol(b'.');
            }
        } else if self.eat_symbol(b'.') && self.clock_expects(value) {
            self.clock.push(value);
            let milliseconds = self.milliseconds()?;
            self.end_clock(milliseconds);
        } else if let Some(zone) = self.zone.as_mut().filter(|zone| zone.minutes.is_none() && value < 60) {
            zone.minutes = Some(value);
        } else if self.clock_expects(value) {
            self.end_clock(value);
            require(matches!(self.peek(), Token::End | Token::Space | Z | Token::Symbol(b'+' | b'-')))?;
        } else {
            require(self.day.len() < 3)?;
            self.day.push(value);
            self.eat_symbol(b'-');
        }
        Some(())
    }

    fn loose_word(&mut self, start: [u8; 3], length: u32, after_number: bool) -> Option<()> {
        if matches!(&start, b"am\0" | b"pm\0") && !self.clock.is_empty() {
            self.half_day = Some(if start[0] == b'p' { 12 } else { 0 });
        } else if let Some(month) = MONTHS.iter().position(|&month| *month == start) {
            self.named_month = Some(month as i32 + 1);
            self.eat_symbol(b'-');
        } else if let Some(hours) = zone_named(&start).filter(|_| length <= 3 && after_number) {
            self.zone = Some(Zone { hours, ..UTC });
        } else {
            // Other words, such as the day of the week, may only come first.
            require(!after_number && !matches!(self.peek(), Token::Number { .. }))?;
        }
        Some(())
    }

    fn loose_offset(&mut self, sign: i32) -> Option<()> {
        let (value, length) = self.number().unwrap_or((0, 0));
        let (hours, minutes) = match length {
            _ if self.peek() == Token::Symbol(b':') => (value, None),
            1 | 2 => (value, Some(0)),
            3 | 4 => (value / 100, Some(value % 100)),
            _ => return None,
        };
        self.zone = Some(Zone { sign, hours, minutes });
        Some(())
    }

    fn loose(&mut self) -> Option<()> {
        let mut after_number = !self.day.is_empty();
        loop {
            let in_utc = self.zone.is_some_and(|zone| zone.hours == 0 && zone.minutes == Some(0));
            match self.next() {
                Token::End => return Some(()),
                Token::Number { value, .. } => {
                    after_number = true;
                    self.loose_number(value)?;
                }
                Token::Word { start, length } => self.loose_word(start, length, after_number)?,
                Token::Symbol(sign @ (b'+' | b'-')) if in_utc || !self.clock.is_empty() => {
                    after_number = true;
                    self.loose_offset(if sign == b'-' { -1 } else { 1 })?;
                }
                Token::Symbol(b'+' | b'-' | b')') => require(!after_number)?,
                _ => {}
            }
        }
    }

    fn calendar_fields(&self) -> Option<[i32; 3]> {
        let part = |index: usize| self.day.get(index).copied().unwrap_or(1);
        let year_first = self.standard || !(1..=31).contains(self.day.first()?);
        let [year, month, day] = match (self.named_month, year_first) {
            (None, true) => [part(0), part(1), part(2)],
            (None, false) => [part(2), part(0), part(1)],
            (Some(month), true) => [part(0), month, part(1)],
            (Some(month), false) => [part(1), month, part(0)],
        };
        let century = match year {
            0..50 if !self.standard => 2000,
            50..100 if !self.standard => 1900,
            _ => 0,
        };
        ((1..=12).contains(&month) && (1..=31).contains(&day)).then_some([year + century, month - 1, day])
    }

    fn clock_fields(&self) -> Option<[i32; 4]> {
        let mut fields: [i32; 4] = core::array::from_fn(|index| self.clock.get(index).copied().unwrap_or(0));
        if let Some(half) = self.half_day {
            require(fields[0] <= 12)?;
            fields[0] = fields[0] % 12 + half;
        }
        matches!(fields, [0..24, 0..60, 0..60, 0..1000] | [24, 0, 0, 0]).then_some(fields)
    }

    fn parse(&mut self) -> Option<f64> {
        self.standard = self.standard_day().is_some();
        if !self.standard {
            self.loose()?;
        } else if self.eat(T) {
            self.standard_clock()?;
        } else {
            self.zone = Some(UTC);
        }
        let [year, month, day] = self.calendar_fields()?.map(f64::from);
        let [hours, minutes, seconds, milliseconds] = self.clock_fields()?.map(f64::from);
        let time = date_make(year, month, day, hours, minutes, seconds, milliseconds);
        let offset = |zone: Zone| {
            f64::from(zone.sign) * (f64::from(zone.hours) * 60.0 + f64::from(zone.minutes.unwrap_or(0))) * 60_000.0
        };
        Some(time - self.zone.map_or_else(|| date_local_offset(time, true), offset))
    }
}

/// The result is still to be clipped.
#[unsafe(no_mangle)]
pub extern "C" fn date_parse(text: Value) -> f64 {
    let tokens = tokenize(text.as_string().units());
    Parser { rest: &tokens, ..Parser::default() }.parse().unwrap_or(f64::NAN)
}
