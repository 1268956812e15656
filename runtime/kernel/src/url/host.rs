//! The URL Standard's host parser. A host is kept as it is serialised.

use alloc::vec::Vec;

use super::percent::{self, CONTROLS, Set};

const FORBIDDEN_IN_HOSTS: Set = Set::EMPTY.with(b"\0\t\n\r #/:<>?@[\\]^|");
const FORBIDDEN_IN_DOMAINS: Set = CONTROLS.with(b" #%/:<>?@[\\]^|");

/// Turns an international domain into ASCII. It is a parameter so that its tables are linked only where it is given.
pub type ToAscii = fn(&[u8]) -> Option<Vec<u8>>;

pub fn international_to_ascii(domain: &[u8]) -> Option<Vec<u8>> {
    idna::domain_to_ascii_cow(domain, idna::AsciiDenyList::URL).ok().map(|ascii| ascii.as_bytes().to_vec())
}

pub fn parse(input: &[u8], is_special: bool, to_ascii: ToAscii) -> Option<Vec<u8>> {
    if let [b'[', rest @ ..] = input {
        return parse_ipv6(rest.strip_suffix(b"]")?).map(ipv6_text);
    }
    if !is_special {
        return (!input.iter().any(|&byte| FORBIDDEN_IN_HOSTS.has(byte))).then(|| percent::encode(input, &CONTROLS));
    }
    let mut domain = percent::decode(input);
    domain.make_ascii_lowercase();
    if !domain.is_ascii() {
        domain = to_ascii(&domain)?;
    }
    if domain.is_empty() || domain.iter().any(|&byte| FORBIDDEN_IN_DOMAINS.has(byte)) {
        return None;
    }
    let labels = domain.strip_suffix(b".").unwrap_or(&domain);
    let last = labels.rsplit(|&byte| byte == b'.').next()?;
    if last.is_empty() || !last.iter().all(u8::is_ascii_digit) && ipv4_number(last).is_none() {
        return Some(domain);
    }
    let mut text = Vec::new();
    for byte in parse_ipv4(labels)?.to_be_bytes() {
        push_number(&mut text, byte.into(), 10);
        text.push(b'.');
    }
    text.pop();
    Some(text)
}

pub fn push_number(text: &mut Vec<u8>, number: u32, radix: u32) {
    if number >= radix {
        push_number(text, number / radix, radix);
    }
    text.push(b"0123456789abcdef"[(number % radix) as usize & 15]);
}

/// No digits make zero, and too many the largest number.
pub fn number(digits: &[u8], radix: u32) -> Option<u64> {
    digits.iter().try_fold(0u64, |value, &digit| {
        Some((value * u64::from(radix) + u64::from(char::from(digit).to_digit(radix)?)).min(1 << 32))
    })
}

fn ipv4_number(part: &[u8]) -> Option<u64> {
    match part {
        [] => None,
        [b'0', b'x', digits @ ..] => number(digits, 16),
        [b'0', digits @ ..] => number(digits, 8),
        _ => number(part, 10),
    }
}

/// The last of up to four numbers fills the bytes that are left.
fn parse_ipv4(text: &[u8]) -> Option<u32> {
    let mut parts = text.split(|&byte| byte == b'.');
    let last = ipv4_number(parts.next_back()?)?;
    let (mut address, mut bits_left) = (0, 32);
    for part in parts {
        bits_left = Some(bits_left - 8).filter(|&bits| bits > 0)?;
        address |= ipv4_number(part).filter(|&number| number < 256)? << bits_left;
    }
    (last >> bits_left == 0).then_some((address | last) as u32)
}

/// The pieces on one side of `::`. Only at the end of the address may two be written as in IPv4.
fn ipv6_pieces(text: &[u8], is_at_end: bool) -> Option<Vec<u16>> {
    let mut pieces = Vec::new();
    let mut parts = text.split(|&byte| byte == b':').filter(|_| !text.is_empty()).peekable();
    while let Some(part) = parts.next() {
        if is_at_end && parts.peek().is_none() && part.contains(&b'.') {
            let decimals = || part.split(|&byte| byte == b'.');
            if decimals().count() != 4 || decimals().any(|it| matches!(it, [b'0', _, ..])) {
                return None;
            }
            let address = parse_ipv4(part)?;
            pieces.extend_from_slice(&[(address >> 16) as u16, address as u16]);
        } else {
            pieces.push(number(part, 16).filter(|_| (1..=4).contains(&part.len()))? as u16);
        }
    }
    Some(pieces)
}

fn parse_ipv6(text: &[u8]) -> Option<[u16; 8]> {
    let Some(gap) = text.windows(2).position(|two| two == b"::") else {
        return ipv6_pieces(text, true)?.try_into().ok();
    };
    let (mut pieces, last) = (ipv6_pieces(&text[..gap], false)?, ipv6_pieces(&text[gap + 2..], true)?);
    pieces.resize(8usize.checked_sub(last.len()).filter(|&length| length > pieces.len())?, 0);
    pieces.extend_from_slice(&last);
    pieces.try_into().ok()
}

/// `::` stands for the first of the longest runs of two or more zeros.
fn ipv6_text(pieces: [u16; 8]) -> Vec<u8> {
    let zeros_from = |start: usize| start..start + pieces.iter().skip(start).take_while(|&&piece| piece == 0).count();
    let gap = (0..8).rev().map(zeros_from).max_by_key(|run| run.len()).filter(|run| run.len() > 1).unwrap_or(8..8);
    let mut text = alloc::vec![b'['];
    for (index, piece) in pieces.into_iter().enumerate() {
        if index == gap.start {
            text.extend_from_slice(b"::");
        } else if !gap.contains(&index) {
            if index != 0 && index != gap.end {
                text.push(b':');
            }
            push_number(&mut text, piece.into(), 16);
        }
    }
    text.push(b']');
    text
}
