//! The loops behind `String.prototype` and the URI functions. The built-ins have coerced and clamped the arguments.
//!
//! An export whose result could exceed the longest string gives the hole in that case.

mod case;
mod collate;
mod normalize;
pub mod search;
pub mod template;
mod uri;

use aotc_layout::string::MAX_LENGTH;

use crate::object::Object;
use crate::string::{Builder, Str, Units};
use crate::value::Value;

fn new_list(items: &[Value]) -> Value {
    Object::array(items).value()
}

/// The elements of an array that the built-ins made and that has no holes.
pub fn list_items(list: Value) -> &'static [Value] {
    let list = Object::of(list);
    &list.elements().as_slice()[..list.length() as usize]
}

/// The code points, with each unpaired surrogate as an error.
pub fn characters(units: Units) -> impl Iterator<Item = Result<char, u16>> {
    char::decode_utf16(units.iter()).map(|decoded| decoded.map_err(|error| error.unpaired_surrogate()))
}

/// ECMA-262 WhiteSpace and LineTerminator.
pub fn is_space(unit: u16) -> bool {
    matches!(unit, 9..=13 | 0x20 | 0xA0 | 0x1680 | 0x2000..=0x200A | 0x2028 | 0x2029 | 0x202F | 0x205F | 0x3000 | 0xFEFF)
}

#[unsafe(no_mangle)]
pub extern "C" fn text_slice(text: Value, start: u32, end: u32) -> Value {
    text.as_string().slice(start, end).value()
}

#[unsafe(no_mangle)]
pub extern "C" fn inline_text_from_unit(unit: u32) -> Value {
    Str::from_unit(unit as u16).value()
}

/// `points` is a list of code points.
#[unsafe(no_mangle)]
pub extern "C" fn text_from_code_points(points: Value) -> Value {
    let points = list_items(points);
    if points.iter().all(|point| point.is_int() && point.as_int() <= 0xFF) {
        let (text, units) = Str::new_latin1(points.len() as u32);
        units.iter_mut().zip(points).for_each(|(unit, point)| *unit = point.as_int() as u8);
        return text.value();
    }
    let mut result = Builder::with_capacity(points.len());
    points.iter().for_each(|point| result.push_code_point(point.as_number() as u32));
    result.finish_value()
}

#[unsafe(no_mangle)]
pub extern "C" fn text_trim(text: Value, at_start: bool, at_end: bool) -> Value {
    let text = text.as_string();
    let units = text.units();
    let (mut start, mut end) = (0, units.len());
    while at_start && start < end && is_space(units.get(start)) {
        start += 1;
    }
    while at_end && start < end && is_space(units.get(end - 1)) {
        end -= 1;
    }
    text.slice(start as u32, end as u32).value()
}

/// `pattern`, which is not empty, repeated and cut off at `length`.
#[unsafe(no_mangle)]
pub extern "C" fn text_fill(pattern: Value, length: f64) -> Value {
    fn fill<T: Copy>((result, units): (Str, &mut [T]), pattern: &[T]) -> Value {
        let mut filled = pattern.len();
        units[..filled].copy_from_slice(pattern);
        while filled < units.len() {
            let count = filled.min(units.len() - filled);
            units.copy_within(..count, filled);
            filled += count;
        }
        result.value()
    }
    if length > f64::from(MAX_LENGTH) {
        return Value::HOLE;
    }
    let (pattern, length) = (pattern.as_string(), length as u32);
    if length <= pattern.len() {
        return pattern.slice(0, length).value();
    }
    match pattern.units() {
        Units::Latin1(units) => fill(Str::new_latin1(length), units),
        Units::Wide(units) => fill(Str::new_wide(length), units),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn text_is_well_formed(text: Value) -> bool {
    let text = text.as_string();
    !text.is_wide() || characters(text.units()).all(|decoded| decoded.is_ok())
}

#[unsafe(no_mangle)]
pub extern "C" fn text_to_well_formed(text: Value) -> Value {
    if text_is_well_formed(text) {
        return text;
    }
    let mut result = Builder::new();
    characters(text.as_string().units()).for_each(|decoded| result.push_code_point(decoded.map_or(0xFFFD, u32::from)));
    result.finish_value()
}
