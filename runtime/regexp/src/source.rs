//! The `source` of a pattern, which can stand between the slashes of a literal.

/// A pattern without these is its own `source`.
pub const ESCAPED_IN_SOURCE: [u16; 5] = [0x0A, 0x0D, 0x2F, 0x2028, 0x2029];

/// ECMA-262 EscapeRegExpPattern, for a pattern that is not empty. The result goes to `push`.
pub fn escape_source(pattern: impl Iterator<Item = u16>, mut push: impl FnMut(u16)) {
    let (mut escaped, mut in_class) = (false, false);
    for unit in pattern {
        let spelling = match unit {
            0x0A => Some("\\n"),
            0x0D => Some("\\r"),
            0x2028 => Some("\\u2028"),
            0x2029 => Some("\\u2029"),
            0x2F if !in_class => Some("\\/"),
            _ => None,
        };
        match spelling {
            Some(spelling) => spelling.bytes().skip(escaped.into()).for_each(|byte| push(byte.into())),
            None => push(unit),
        }
        if !escaped && (unit == u16::from(b'[') || unit == u16::from(b']')) {
            in_class = unit == u16::from(b'[');
        }
        escaped = !escaped && unit == u16::from(b'\\');
    }
}
