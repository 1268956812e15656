//! The loops over characters that `console.log` needs, with the results that Node gives.

use crate::string::Builder;
use crate::value::Value;

/// As a literal, in whichever quotes spare it escapes. The hole if that is too long.
#[unsafe(no_mangle)]
pub extern "C" fn console_quote(text: Value) -> Value {
    let units = text.as_string().units();
    let at = |index: usize| if index < units.len() { units.get(index) } else { 0 };
    let clashes = |quote: u8| {
        let opens_template = |index| quote == b'`' && at(index) == b'$'.into() && at(index + 1) == b'{'.into();
        (0..units.len()).any(|index| at(index) == quote.into() || opens_template(index))
    };
    let quote = b"'\"`".iter().copied().find(|&quote| !clashes(quote)).unwrap_or(b'\'');
    let mut literal = Builder::new();
    literal.push_latin1(&[quote]);
    for (index, unit) in units.iter().enumerate() {
        let hex = |digits: &[u8; 16], shift: u16| digits[usize::from(unit >> shift & 15)];
        let upper = |shift| hex(b"0123456789ABCDEF", shift);
        let lower = |shift| hex(b"0123456789abcdef", shift);
        match unit {
            8..=10 | 12 | 13 => literal.push_latin1(&[b'\\', b"btn fr  "[usize::from(unit & 7)]]),
            0..0x20 | 0x7F..0xA0 => literal.push_latin1(&[b'\\', b'x', upper(4), upper(0)]),
            0xD800..0xDC00 if at(index + 1) & 0xFC00 == 0xDC00 => literal.push(unit),
            0xDC00..0xE000 if at(index.wrapping_sub(1)) & 0xFC00 == 0xD800 => literal.push(unit),
            0xD800..0xE000 => literal.push_latin1(&[b'\\', b'u', b'd', lower(8), lower(4), lower(0)]),
            _ if unit == quote.into() || unit == b'\\'.into() => literal.push_latin1(&[b'\\', unit as u8]),
            _ => literal.push(unit),
        }
    }
    literal.push_latin1(&[quote]);
    literal.finish_value()
}

/// How many columns a terminal gives the text, going by the main blocks of marks, ideographs and emoji.
#[unsafe(no_mangle)]
pub extern "C" fn console_width(text: Value) -> u32 {
    let width = |point: u32| match point {
        0..0x20 | 0x7F..0xA0 | 0x300..0x370 | 0x1AB0..0x1B00 | 0x1DC0..0x1E00 => 0,
        0x200B..0x2010 | 0x20D0..0x2100 | 0xFE00..0xFE10 | 0xFE20..0xFE30 | 0xE_0100..0xE_01F0 => 0,
        0x1100..0x1160 | 0x2E80..0xA4C7 | 0xAC00..0xD7A4 | 0xF900..0xFB00 | 0xFE30..0xFE6C => 2,
        0xFF01..0xFF61 | 0xFFE0..0xFFE7 | 0x1_F300..0x1_F700 | 0x1_F900..0x1_FB00 | 0x2_0000..0x3_FFFE => 2,
        _ => 1,
    };
    char::decode_utf16(text.as_string().units().iter()).map(|point| point.map_or(1, |point| width(point.into()))).sum()
}
