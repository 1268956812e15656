//! ECMA-262 Number::toString in base ten.

use crate::string::Str;
use crate::value::Value;

/// A sign and the digits of a safe integer.
const INTEGER_BYTES: usize = 17;

/// Room for the text of one number.
pub struct Buffer {
    integer: [u8; INTEGER_BYTES],
    shortest: ryu_js::Buffer,
}

impl Buffer {
    #[inline(always)]
    pub fn new() -> Buffer {
        Buffer { integer: [0; _], shortest: ryu_js::Buffer::new() }
    }

    #[inline(never)]
    pub fn format(&mut self, number: f64) -> &[u8] {
        let integer = number as i64;
        let mut rest = integer.unsigned_abs();
        if integer as f64 != number || rest > super::MAX_EXACT {
            return self.shortest.format(number).as_bytes();
        }
        let mut start = INTEGER_BYTES;
        for place in self.integer.iter_mut().rev() {
            if rest == 0 && start < INTEGER_BYTES {
                *place = b'-';
                break;
            }
            let tenth = if rest < 1 << 31 { super::divide::<10>(rest as u32).0.into() } else { rest / 10 };
            *place = b'0' + (rest - 10 * tenth) as u8;
            rest = tenth;
            start -= 1;
        }
        self.integer.get(start - usize::from(integer < 0)..).unwrap_or_default()
    }
}

pub fn to_str(number: f64) -> Str {
    Str::from_latin1(Buffer::new().format(number))
}

#[unsafe(no_mangle)]
pub extern "C" fn number_to_string(number: f64) -> Value {
    to_str(number).value()
}
