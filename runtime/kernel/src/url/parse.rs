//! The URL Standard's parser and setters, over UTF-8 with no tabs or newlines.
//!
//! Every state of the standard's machine ends at the first `#`, and before that at the first `?`. So those
//! two parts are cut off first, and each group of states becomes a function on a slice.

use alloc::vec::Vec;

use super::host::{self, ToAscii};
use super::percent::{self, CONTROLS, FRAGMENT, PATH, QUERY, SPECIAL_QUERY, USER_INFO};

/// Each part is as it is serialised, without its delimiter.
#[derive(Default)]
pub struct Url {
    pub scheme: Vec<u8>,
    pub username: Vec<u8>,
    pub password: Vec<u8>,
    pub host: Option<Vec<u8>>,
    pub port: Vec<u8>,
    /// Each segment has a slash before it, unless the path is opaque.
    pub path: Vec<u8>,
    pub query: Option<Vec<u8>>,
    pub fragment: Option<Vec<u8>>,
}

fn split_off(text: &[u8], mark: u8) -> (&[u8], Option<&[u8]>) {
    match text.iter().position(|&byte| byte == mark) {
        Some(index) => (&text[..index], Some(&text[index + 1..])),
        None => (text, None),
    }
}

fn before(text: &[u8], is_end: impl Fn(u8) -> bool) -> (&[u8], &[u8]) {
    text.split_at(text.iter().position(|&byte| is_end(byte)).unwrap_or(text.len()))
}

fn as_scheme(text: &[u8]) -> Option<Vec<u8>> {
    let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
    (text.first()?.is_ascii_alphabetic() && text.iter().all(is_allowed)).then(|| text.to_ascii_lowercase())
}

/// Only a special scheme has one. That of `file` is empty.
fn default_port(scheme: &[u8]) -> Option<&'static [u8]> {
    match scheme {
        b"http" | b"ws" => Some(b"80"),
        b"https" | b"wss" => Some(b"443"),
        b"ftp" => Some(b"21"),
        b"file" => Some(b""),
        _ => None,
    }
}

fn is_drive(segment: &[u8]) -> bool {
    matches!(segment, [letter, b':' | b'|'] if letter.is_ascii_alphabetic())
}

fn starts_with_drive(path: &[u8]) -> bool {
    is_drive(before(path, |byte| byte == b'/' || byte == b'\\').0)
}

/// How many dots a segment has, if it has nothing else and at most two.
fn dots(segment: &[u8]) -> u32 {
    fn after_dot(text: &[u8]) -> Option<&[u8]> {
        match text {
            [b'.', rest @ ..] | [b'%', b'2', b'e' | b'E', rest @ ..] => Some(rest),
            _ => None,
        }
    }
    match after_dot(segment) {
        Some([]) => 1,
        Some(rest) if matches!(after_dot(rest), Some([])) => 2,
        _ => 0,
    }
}

/// At the first colon outside brackets.
fn split_port(text: &[u8]) -> (&[u8], Option<&[u8]>) {
    let mut is_inside = false;
    for (index, &byte) in text.iter().enumerate() {
        match byte {
            b'[' | b']' => is_inside = byte == b'[',
            b':' if !is_inside => return (&text[..index], Some(&text[index + 1..])),
            _ => {}
        }
    }
    (text, None)
}

impl Url {
    pub fn parse(input: &[u8], base: Option<Url>, to_ascii: ToAscii) -> Option<Url> {
        let (input, fragment) = split_off(input, b'#');
        let (input, query) = split_off(input, b'?');
        let (name, rest) = split_off(input, b':');
        let mut url = match rest.and_then(|rest| Some((as_scheme(name)?, rest))) {
            Some((scheme, rest)) => match base.filter(|base| base.scheme == scheme && base.is_special()) {
                Some(base) => base.resolve(rest, to_ascii)?,
                None => Url { scheme, ..Url::default() }.absolute(rest, query.or(fragment).is_some(), to_ascii)?,
            },
            None => {
                let is_only_fragment = input.is_empty() && query.is_none() && fragment.is_some();
                base.filter(|base| is_only_fragment || !base.has_opaque_path())?.resolve(input, to_ascii)?
            }
        };
        if query.is_some() {
            url.set_query(query);
        }
        url.set_fragment(fragment);
        Some(url)
    }

    fn is_special(&self) -> bool {
        default_port(&self.scheme).is_some()
    }

    fn is_file(&self) -> bool {
        self.scheme == b"file"
    }

    fn has_opaque_path(&self) -> bool {
        self.host.is_none() && self.path.first() != Some(&b'/')
    }

    fn slash(&self) -> impl Fn(u8) -> bool + Copy + use<> {
        let other = if self.is_special() { b'\\' } else { b'/' };
        move |byte| byte == b'/' || byte == other
    }

    fn after_slash<'t>(&self, text: &'t [u8]) -> Option<&'t [u8]> {
        text.split_first().filter(|&(&first, _)| self.slash()(first)).map(|(_, rest)| rest)
    }

    /// What follows the scheme, where no base counts.
    fn absolute(mut self, rest: &[u8], has_more: bool, to_ascii: ToAscii) -> Option<Url> {
        if self.is_file() {
            self.host = Some(Vec::new());
        } else if self.is_special() {
            return self.authority(rest, to_ascii);
        } else if rest.first() != Some(&b'/') {
            self.path = percent::encode(rest, &CONTROLS);
            if has_more && self.path.pop_if(|last| *last == b' ').is_some() {
                self.path.extend_from_slice(b"%20");
            }
            return Some(self);
        }
        let mut url = self.resolve(rest, to_ascii)?;
        if rest.is_empty() {
            url.path.push(b'/');
        }
        Some(url)
    }

    /// What a reference with no scheme of its own makes of this base.
    fn resolve(mut self, reference: &[u8], to_ascii: ToAscii) -> Option<Url> {
        if reference.is_empty() {
            return Some(self);
        }
        self.query = None;
        let Some(rest) = self.after_slash(reference) else {
            if self.is_file() && starts_with_drive(reference) {
                self.path.clear()
            } else {
                self.shorten_path()
            }
            self.append_path(reference);
            return Some(self);
        };
        if let Some(rest) = self.after_slash(rest) {
            return Url { scheme: self.scheme, ..Url::default() }.authority(rest, to_ascii);
        }
        self.path.truncate(if self.has_drive() && !starts_with_drive(rest) { 3 } else { 0 });
        self.append_path(rest);
        Some(self)
    }

    /// The host with what surrounds it, and the path.
    fn authority(mut self, mut text: &[u8], to_ascii: ToAscii) -> Option<Url> {
        let is_slash = self.slash();
        if self.is_special() && !self.is_file() {
            text = before(text, |byte| !is_slash(byte)).1;
        }
        let (mut authority, mut path) = before(text, is_slash);
        if self.is_file() {
            if is_drive(authority) {
                (authority, path) = (&[], text);
            }
            self.set_file_host(authority, to_ascii)?;
        } else {
            let at = authority.iter().rposition(|&byte| byte == b'@');
            if let Some(at) = at {
                let (username, password) = split_off(&authority[..at], b':');
                self.username = percent::encode(username, &USER_INFO);
                self.password = percent::encode(password.unwrap_or(&[]), &USER_INFO);
            }
            let (name, port) = split_port(&authority[at.map_or(0, |at| at + 1)..]);
            if name.is_empty() && (at.is_some() || port.is_some()) {
                return None;
            }
            self.host = Some(host::parse(name, self.is_special(), to_ascii)?);
            self.take_port(port.unwrap_or(&[]))?;
        }
        self.start_path(path);
        Some(self)
    }

    fn set_file_host(&mut self, name: &[u8], to_ascii: ToAscii) -> Option<()> {
        let host = if name.is_empty() { Vec::new() } else { host::parse(name, true, to_ascii)? };
        self.host = Some(if host == b"localhost" { Vec::new() } else { host });
        Some(())
    }

    fn take_port(&mut self, digits: &[u8]) -> Option<()> {
        let number = u16::try_from(host::number(digits, 10)?).ok()?;
        self.port.clear();
        if !digits.is_empty() {
            host::push_number(&mut self.port, number.into(), 10);
        }
        self.drop_default_port();
        Some(())
    }

    fn drop_default_port(&mut self) {
        if default_port(&self.scheme) == Some(&self.port) {
            self.port.clear();
        }
    }

    fn has_drive(&self) -> bool {
        self.is_file() && matches!(self.path[..], [_, _, b':', ..]) && starts_with_drive(&self.path[1..])
    }

    fn shorten_path(&mut self) {
        if !(self.path.len() == 3 && self.has_drive()) {
            self.path.truncate(self.path.iter().rposition(|&byte| byte == b'/').unwrap_or(0));
        }
    }

    fn start_path(&mut self, path: &[u8]) {
        self.path.clear();
        if !path.is_empty() || self.is_special() || self.host.is_none() {
            self.append_path(self.after_slash(path).unwrap_or(path));
        }
    }

    fn append_path(&mut self, segments: &[u8]) {
        let is_slash = self.slash();
        let mut ends_in_dots = false;
        self.path.reserve(segments.len() + 1);
        for segment in segments.split(|&byte| is_slash(byte)) {
            let dots = dots(segment);
            ends_in_dots = dots > 0;
            if dots == 2 {
                self.shorten_path();
            } else if self.path.is_empty() && is_drive(segment) && self.is_file() {
                self.path.extend_from_slice(&[b'/', segment[0], b':']);
            } else if dots == 0 {
                self.path.push(b'/');
                percent::encode_onto(&mut self.path, segment, &PATH);
            }
        }
        if ends_in_dots {
            self.path.push(b'/');
        }
    }

    // The setters. One that cannot do its work changes nothing.

    pub fn set_scheme(&mut self, text: &[u8]) -> Option<()> {
        let scheme = as_scheme(split_off(text, b':').0)?;
        let is_refused = default_port(&scheme).is_some() != self.is_special()
            || scheme == b"file" && self.has_credentials_or_port()
            || self.is_file() && !self.has_host();
        if !is_refused {
            self.scheme = scheme;
            self.drop_default_port();
        }
        Some(())
    }

    fn has_host(&self) -> bool {
        self.host.as_ref().is_some_and(|host| !host.is_empty())
    }

    fn has_credentials_or_port(&self) -> bool {
        !(self.username.is_empty() && self.password.is_empty() && self.port.is_empty())
    }

    pub fn may_have_credentials_or_port(&self) -> bool {
        self.has_host() && !self.is_file()
    }

    pub fn set_host(&mut self, text: &[u8], takes_port: bool) -> Option<()> {
        let is_slash = self.slash();
        let text = before(text, |byte| is_slash(byte) || byte == b'?' || byte == b'#').0;
        if self.is_file() {
            return self.set_file_host(text, host::international_to_ascii);
        }
        let (name, port) = split_port(text);
        let needs_name = port.is_some() || self.has_credentials_or_port();
        if self.has_opaque_path() || name.is_empty() && needs_name || port.is_some() && !takes_port {
            return None;
        }
        self.host = Some(host::parse(name, self.is_special(), host::international_to_ascii)?);
        self.set_port(port?)
    }

    /// Takes the leading digits.
    pub fn set_port(&mut self, text: &[u8]) -> Option<()> {
        self.take_port(Some(before(text, |byte| !byte.is_ascii_digit()).0).filter(|digits| !digits.is_empty())?)
    }

    pub fn set_path(&mut self, text: &[u8]) {
        if !self.has_opaque_path() {
            self.start_path(text);
        }
    }

    pub fn set_query(&mut self, text: Option<&[u8]>) {
        self.query = text.map(|text| percent::encode(text, if self.is_special() { &SPECIAL_QUERY } else { &QUERY }));
    }

    pub fn set_fragment(&mut self, text: Option<&[u8]>) {
        self.fragment = text.map(|text| percent::encode(text, &FRAGMENT));
    }
}
