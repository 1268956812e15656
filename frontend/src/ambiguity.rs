//! Refuses TypeScript that the parser would take exponential time over.
//!
//! After `a <` it reads what follows as types, and reads it again as an expression if that fails. A type can hold an
//! expression in two places, a computed key and a parameter's default, so each level of `a<{[a<{[…` doubles the work.

use crate::Diagnostic;
use oxc::span::Span;

/// Real code has one or two.
const MAX_LEVELS: usize = 16;

/// What lies between two brackets.
#[derive(Clone, Copy, Default)]
struct Group {
    opener: u8,
    /// How many `<` in it have not been closed.
    angles: u32,
    /// Whether the parser may take it for a type.
    may_be_type: bool,
    /// How many times types and expressions may have alternated around it.
    levels: usize,
}

impl Group {
    fn into_expression(self) -> Group {
        Group { may_be_type: false, levels: self.levels + usize::from(self.may_be_type), ..self }
    }
}

/// It goes by the signs alone, and starts anew at each quote so that those in strings do not add up.
pub fn check(name: &str, text: &str) -> Result<(), Vec<Diagnostic>> {
    let (bytes, mut group, mut around) = (text.as_bytes(), Group::default(), Vec::new());
    for (offset, &byte) in bytes.iter().enumerate() {
        match byte {
            b'(' | b'[' | b'{' => {
                let may_be_type = group.may_be_type || group.angles > 0;
                let inner = Group { opener: byte, angles: 0, may_be_type, ..group };
                around.push(group);
                group = if (group.opener, byte) == (b'{', b'[') { inner.into_expression() } else { inner };
            }
            b')' | b']' | b'}' => group = around.pop().unwrap_or_default(),
            b'=' if group.opener == b'(' && bytes.get(offset + 1) != Some(&b'>') => group = group.into_expression(),
            b'<' => group.angles += 1,
            b'>' => group.angles = group.angles.saturating_sub(1),
            b';' => group.angles = 0,
            b'"' | b'\'' => (group, around) = Default::default(),
            _ => {}
        }
        if group.levels > MAX_LEVELS {
            let message = format!("type arguments and expressions lie within each other more than {MAX_LEVELS} times");
            return Err(vec![Diagnostic::at(name, text, Span::sized(offset as u32, 1), message)]);
        }
    }
    Ok(())
}
