//! Finding one string in another, and splitting and replacing by it.

use alloc::vec::Vec;

use aotc_regexp::Unit;

use super::new_list;
use super::template::{Found, Template};
use crate::string::{Builder, Str, Units};
use crate::value::Value;
use crate::vector::{self, Lane};

/// The first of `starts` that holds `first`, and `last` so many units later. The text must go on that far.
#[inline(always)]
fn find_ends<T: Lane>(starts: &[T], first: u16, last: u16, distance: usize) -> Option<usize> {
    if first.max(last) > T::MAX {
        return None;
    }
    let offset = (distance * size_of::<T>()) as u32;
    let at = vector::count_until(starts, |address| T::equal(first, address) & T::equal(last, address + offset));
    (at < starts.len()).then_some(at)
}

/// How many units of `part` agree with the text from `at` on.
fn agreement(text: Units, part: Units, at: usize) -> usize {
    text.slice(at..text.len()).common_prefix(part)
}

/// Skips to each place where both ends agree and compares, until false starts cost more than a linear search would.
pub fn find(text: Units, part: Units, mut from: usize) -> Option<usize> {
    let last = text.len().checked_sub(part.len())?;
    let Some(distance) = part.len().checked_sub(1) else { return (from <= last).then_some(from) };
    let (head, tail) = (part.get(0), part.get(distance));
    let mut wasted = 0;
    let start = from;
    while from <= last {
        from += with_units!(text, |units| find_ends(&units[from..last + 1], head, tail, distance))?;
        let agreed = if part.len() <= 2 { part.len() } else { agreement(text, part, from) };
        if agreed == part.len() {
            return Some(from);
        }
        wasted += agreed;
        if wasted / 4 > from - start + part.len() {
            return find_linearly(text, part, from);
        }
        from += 1;
    }
    None
}

/// Knuth, Morris and Pratt's search.
#[cold]
fn find_linearly(text: Units, part: Units, from: usize) -> Option<usize> {
    let extend = |borders: &[usize], mut matched: usize, unit: u16| {
        while matched > 0 && part.get(matched) != unit {
            matched = borders[matched - 1];
        }
        matched + usize::from(part.get(matched) == unit)
    };
    let mut borders = alloc::vec![0];
    for index in 1..part.len() {
        borders.push(extend(&borders, borders[index - 1], part.get(index)));
    }
    let mut matched = 0;
    let end = (from..text.len()).find(|&index| {
        matched = extend(&borders, matched, text.get(index));
        matched == part.len()
    })?;
    Some(end + 1 - part.len())
}

#[unsafe(no_mangle)]
pub extern "C" fn text_index_of(text: Value, part: Value, from: u32) -> i32 {
    let (text, part) = (text.as_string(), part.as_string());
    if part.len() == 1
        && let Some(Units::Latin1(&[unit])) = part.flat_units()
        && let Some(Units::Latin1(units)) = text.flat_units()
    {
        let starts = units.get(from as usize..).unwrap_or_default();
        let found = Some(vector::count_until(starts, |at| u8::equal(unit.into(), at))).filter(|&at| at < starts.len());
        return found.map_or(-1, |index| (from + index as u32) as i32);
    }
    index_of_any(text, part, from)
}

#[inline(never)]
fn index_of_any(text: Str, part: Str, from: u32) -> i32 {
    find(text.units(), part.units(), from as usize).map_or(-1, |index| index as i32)
}

/// The last place of `part` that starts at or before `from`.
pub fn find_last(text: Units, part: Units, from: usize) -> Option<usize> {
    let mut end = text.len().checked_sub(part.len())?.min(from) + 1;
    if part.is_empty() {
        return Some(end - 1);
    }
    loop {
        end = with_units!(text.slice(0..end), |units| Unit::last_position(units, part.get(0).into()))?;
        if agreement(text, part, end) == part.len() {
            return Some(end);
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn text_last_index_of(text: Value, part: Value, from: u32) -> i32 {
    find_last(text.as_string().units(), part.as_string().units(), from as usize).map_or(-1, |index| index as i32)
}

/// Whether `part` lies at `at`, which may be negative but not past the end.
#[unsafe(no_mangle)]
pub extern "C" fn text_has_at(text: Value, part: Value, at: i32) -> bool {
    let (text, part) = (text.as_string().units(), part.as_string().units());
    at >= 0 && agreement(text, part, at as usize) == part.len()
}

/// `limit` is not zero.
#[unsafe(no_mangle)]
pub extern "C" fn text_split(text: Value, separator: Value, limit: u32) -> Value {
    let (text, separator, limit) = (text.as_string(), separator.as_string().units(), limit as usize);
    let units = text.units();
    let mut pieces = Vec::new();
    if separator.is_empty() {
        pieces.extend(units.iter().take(limit).map(|unit| Str::from_unit(unit).value()));
        return new_list(&pieces);
    }
    let mut start = 0;
    while start <= units.len() && pieces.len() < limit {
        let end = find(units, separator, start).unwrap_or(units.len());
        pieces.push(text.slice(start as u32, end as u32).value());
        start = end + separator.len();
    }
    new_list(&pieces)
}

/// Replaces the first or each place of `part` by a template.
#[unsafe(no_mangle)]
pub extern "C" fn text_replace(text: Value, part: Value, template: Value, all: bool) -> Value {
    let (subject, part) = (text.as_string().units(), part.as_string().units());
    let mut next = find(subject, part, 0);
    if next.is_none() {
        return text;
    }
    let template = Template::parse(template.as_string().units(), 1, false);
    let mut result = Builder::with_capacity(subject.len());
    let mut copied = 0;
    while let Some(position) = next.filter(|_| !result.is_too_long()) {
        result.push_units(subject.slice(copied..position));
        template.expand(&mut result, Found { subject, position, matched: part }, |_| None);
        copied = position + part.len();
        next = if all { find(subject, part, copied.max(position + 1)) } else { None };
    }
    result.push_units(subject.slice(copied..subject.len()));
    result.finish_value()
}
