//! The text of patterns: compiling it at run time, and escaping it. Only `regexp_compile` links the parser.

use alloc::vec::Vec;

use aotc_regexp::{Error, Flags, MAX_DEPTH};

use crate::heap::Bytes;
use crate::string::{Builder, Str, Units};
use crate::text::search::find;
use crate::text::{characters, is_space};
use crate::value::Value;

/// The machine stack that one level of nesting may take.
const LEVEL_BYTES: u32 = 1280;

/// The bits of the flags, or -1.
#[unsafe(no_mangle)]
pub extern "C" fn regexp_parse_flags(flags: Value) -> i32 {
    Flags::parse(flags.as_string().units().iter().map(u32::from)).map_or(-1, |flags| flags.0.into())
}

/// The program, or the reason for a `SyntaxError` as a string, or the hole if the stack has no room.
#[unsafe(no_mangle)]
pub extern "C" fn regexp_compile(source: Value, flags: u32, stack_room: u32) -> Value {
    let pattern: Vec<u16> = source.as_string().units().iter().collect();
    let flags = Flags(flags as u8);
    let max_depth = MAX_DEPTH.min((stack_room / LEVEL_BYTES) as usize);
    match aotc_regexp::compile_within(&pattern, flags, max_depth) {
        Ok(mut program) => {
            super::native::adopt(&mut program, &pattern, flags);
            Bytes::from_slice(&program).value()
        }
        Err(Error::TooDeep) if max_depth < MAX_DEPTH => Value::HOLE,
        Err(error) => Str::from_ascii(error.message()).value(),
    }
}

/// ECMA-262 EscapeRegExpPattern, for a pattern that is not empty.
#[unsafe(no_mangle)]
pub extern "C" fn regexp_escape_source(source: Value) -> Value {
    // Libraries build patterns from the sources of long ones, which seldom have anything to escape.
    let units = source.as_string().units();
    if aotc_regexp::ESCAPED_IN_SOURCE.iter().all(|&unit| find(units, Units::Wide(&[unit]), 0).is_none()) {
        return source;
    }
    let mut result = Builder::new();
    aotc_regexp::escape_source(units.iter(), |unit| result.push(unit));
    result.finish_value()
}

/// `RegExp.escape`.
#[unsafe(no_mangle)]
pub extern "C" fn regexp_escape(text: Value) -> Value {
    let mut result = Builder::new();
    for (index, decoded) in characters(text.as_string().units()).enumerate() {
        let c = decoded.map_or_else(u32::from, u32::from);
        let byte = c.min(255) as u8;
        if b"^$\\.*+?()[]{}|/".contains(&byte) {
            result.push_latin1(&[b'\\', byte]);
        } else if let 9..=13 = byte {
            result.push_latin1(&[b'\\', b"tnvfr"[usize::from(byte - 9)]]);
        } else if (index == 0 && byte.is_ascii_alphanumeric())
            || b",-=<>#&!%:;@~'`\"".contains(&byte)
            || u16::try_from(c).is_ok_and(is_space)
            || decoded.is_err()
        {
            let (prefix, digits) = if c < 256 { ("\\x", 2) } else { ("\\u", 4) };
            result.push_ascii(prefix);
            (0..digits)
                .rev()
                .for_each(|digit| result.push(b"0123456789abcdef"[(c as usize >> (4 * digit)) & 15].into()));
        } else {
            result.push_code_point(c);
        }
    }
    result.finish_value()
}
