//! Resolves `.` and `..` in a file's path, going by its text alone.

use alloc::vec::Vec;
use core::ops::Range;

use crate::string::Builder;
use crate::value::Value;

/// Gives the parts that are left, with one separator between each two and none at the ends. A `..` with
/// nothing to undo stays if `keeps_parents`. On Windows either slash separates, and a backslash is written.
#[unsafe(no_mangle)]
pub extern "C" fn path_normalize(path: Value, keeps_parents: bool, is_windows: bool) -> Value {
    let units = path.as_string().units();
    let separator = if is_windows { b'\\' } else { b'/' }.into();
    let parts = with_units!(units, |units| kept_parts(units, separator, keeps_parents));
    let is_one_run = parts.windows(2).all(|two| two[0].end + 1 == two[1].start && units.get(two[0].end) == separator);
    if is_one_run {
        let (start, end) = (parts.first().map_or(0, |part| part.start), parts.last().map_or(0, |part| part.end));
        return path.as_string().slice(start as u32, end as u32).value();
    }
    let mut normal = Builder::with_capacity(units.len());
    for part in parts {
        if normal.len() > 0 {
            normal.push(separator);
        }
        normal.push_units(units.slice(part));
    }
    normal.finish_value()
}

fn kept_parts<U: Copy + Into<u16>>(units: &[U], separator: u16, keeps_parents: bool) -> Vec<Range<usize>> {
    let is_dot = |unit: U| unit.into() == u16::from(b'.');
    let (mut parts, mut parents, mut start) = (Vec::with_capacity(16), 0, 0);
    for part in units.split(|&unit| unit.into() == u16::from(b'/') || unit.into() == separator) {
        let range = start..start + part.len();
        start = range.end + 1;
        match *part {
            [] => {}
            [only] if is_dot(only) => {}
            [first, second] if is_dot(first) && is_dot(second) => {
                if parts.len() > parents {
                    parts.pop();
                } else if keeps_parents {
                    parts.push(range);
                    parents += 1;
                }
            }
            _ => parts.push(range),
        }
    }
    parts
}
