//! Bulk operations on dense arrays: plain ones whose length lies within their capacity.
//!
//! Their elements are all writable and a hole is simply absent, so moving values about in memory is
//! exactly what the specification's loops do. `runtime/builtins/array/kernel.d.ts` describes each export.

use aotc_layout::object::array::MAX_DENSE_LENGTH;

use crate::heap::{self, Values};
use crate::object::Object;
use crate::string::Builder;
use crate::value::{Value, same_value_zero, strict_equal};

/// A longer `new Array(n)` is taken to be sparse.
const MAX_PREALLOCATED: u32 = 1 << 25;
/// A shorter queue is moved down, which keeps its capacity.
const MIN_TRIMMED: u32 = 16;

#[inline(always)]
fn values(array: Object) -> &'static mut [Value] {
    heap::slice_mut(array.elements().slot(0), array.length())
}

#[inline(always)]
fn range(array: Object, start: u32, end: u32) -> &'static mut [Value] {
    heap::slice_mut(array.elements().slot(start), end - start)
}

#[inline(always)]
fn or_undefined(value: Value) -> Value {
    if value.is_hole() { Value::UNDEFINED } else { value }
}

/// An empty array gets just what it needs, since most are never added to again.
fn make_room(array: Object, length: u32) {
    let capacity = array.elements().len();
    if length > capacity {
        array.reserve(length.max((capacity + capacity / 2).min(MAX_DENSE_LENGTH)));
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn inline_array_is_dense(array: Value) -> bool {
    let array = Object::of(array);
    array.length() <= array.elements().len()
}

#[unsafe(no_mangle)]
pub extern "C" fn array_has_no_holes(array: Object) -> bool {
    let elements = array.elements().as_slice().get(..array.length() as usize);
    elements.is_some_and(|elements| !elements.iter().any(|value| value.is_hole()))
}

#[unsafe(no_mangle)]
pub extern "C" fn array_extend_from(list: Value, source: Value, start: u32) {
    let end = Object::of(source).length();
    array_extend(list, source, start.min(end), end, true);
}

#[unsafe(no_mangle)]
pub extern "C" fn array_with_holes(length: u32) -> Value {
    let array = Object::array_with_capacity(if length <= MAX_PREALLOCATED { length } else { 0 });
    array.write_length(length);
    array.value()
}

#[unsafe(no_mangle)]
pub extern "C" fn array_lengthen(array: Value, length: u32) {
    Object::of(array).write_length(length);
}

#[unsafe(no_mangle)]
pub extern "C" fn inline_array_drop_last(array: Value) {
    let array = Object::of(array);
    let last = array.length() - 1;
    heap::write(array.elements().slot(last), Value::HOLE);
    array.write_length(last);
}

/// Drops leading elements without moving the others: the place of the last becomes the header of a shorter cell.
#[inline(always)]
fn trim(array: Object, count: u32) {
    let (elements, header) = (array.elements(), array.elements().slot(count - 1));
    heap::write(header, [heap::read_u32(elements.0), elements.len() - count]);
    array.set_elements(Values(header));
}

#[unsafe(no_mangle)]
pub extern "C" fn array_shift(array: Value) -> Value {
    let array = Object::of(array);
    let (elements, rest) = (array.elements(), array.length() - 1);
    let first = elements.get(0);
    if rest >= MIN_TRIMMED {
        trim(array, 1);
    } else {
        (0..rest).for_each(|index| elements.set(index, elements.get(index + 1)));
        heap::write(elements.slot(rest), Value::HOLE);
    }
    array.write_length(rest);
    or_undefined(first)
}

#[unsafe(no_mangle)]
pub extern "C" fn array_slice(array: Value, start: u32, end: u32) -> Value {
    Object::array(range(Object::of(array), start, end)).value()
}

#[unsafe(no_mangle)]
pub extern "C" fn array_extend(list: Value, source: Value, start: u32, end: u32, keep_holes: bool) {
    let list = Object::of(list);
    let (from, to) = (list.length(), list.length() + (end - start));
    make_room(list, to);
    for (place, &value) in range(list, from, to).iter_mut().zip(&*range(Object::of(source), start, end)) {
        *place = if keep_holes { value } else { or_undefined(value) };
    }
    list.elements().written(from..to);
    list.write_length(to);
}

#[unsafe(no_mangle)]
pub extern "C" fn array_replace(array: Value, start: u32, end: u32, items: Value) {
    let (array, items) = (Object::of(array), Object::of(items));
    let (old_length, items_end) = (array.length(), start + items.length());
    let length = items_end + (old_length - end);
    if items_end == 0 && end != 0 && length >= MIN_TRIMMED {
        trim(array, end);
        return array.write_length(length);
    }
    make_room(array, length);
    let elements = array.elements();
    if items_end != end {
        heap::copy(elements.slot(items_end), elements.slot(end), 8 * (old_length - end));
        elements.written(items_end..length);
    }
    heap::copy(elements.slot(start), items.elements().slot(0), 8 * items.length());
    elements.written(start..items_end);
    if length < old_length {
        range(array, length, old_length).fill(Value::HOLE);
    }
    array.write_length(length);
}

#[unsafe(no_mangle)]
pub extern "C" fn array_fill(array: Value, value: Value, start: u32, end: u32) {
    let array = Object::of(array);
    range(array, start, end).fill(value);
    if value.is_pointer() {
        array.elements().written(start..end);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn array_reverse(array: Value) {
    let array = Object::of(array);
    values(array).reverse();
    array.elements().written(0..array.length());
}

/// The first value with either of two patterns of bits.
fn find_bits(values: &[Value], first: u64, second: u64) -> Option<usize> {
    let found = |value: &Value| value.0 == first || value.0 == second;
    let mut rest = values;
    while let [a, b, c, d, e, f, g, h, later @ ..] = rest
        && !(found(a) || found(b) || found(c) || found(d) || found(e) || found(f) || found(g) || found(h))
    {
        rest = later;
    }
    rest.iter().position(found).map(|index| values.len() - rest.len() + index)
}

#[unsafe(no_mangle)]
pub extern "C" fn array_index_of(array: Value, wanted: Value, start: u32) -> i32 {
    let array = Object::of(array);
    let rest = &*range(array, start, array.length());
    let found = if wanted.is_string() || wanted.is_bigint() {
        rest.iter().position(|&value| strict_equal(wanted, value))
    } else if !wanted.is_number() {
        find_bits(rest, wanted.0, wanted.0)
    } else if f64::from(wanted.as_number() as i32) == wanted.as_number() && wanted.as_number() != 0.0 {
        // An integer may be held either way.
        find_bits(rest, Value::int(wanted.as_number() as i32).0, wanted.as_number().to_bits())
    } else {
        // The bits of anything but a number read as NaN.
        rest.iter().position(|value| value.as_number() == wanted.as_number())
    };
    found.map_or(-1, |offset| (start + offset as u32) as i32)
}

#[unsafe(no_mangle)]
pub extern "C" fn array_includes(array: Value, wanted: Value, start: u32) -> bool {
    if wanted.is_undefined() || (wanted.is_number() && wanted.as_number().is_nan()) {
        let array = Object::of(array);
        range(array, start, array.length()).iter().any(|&value| same_value_zero(wanted, or_undefined(value)))
    } else {
        array_index_of(array, wanted, start) >= 0
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn array_join(array: Value, separator: Value) -> Value {
    let (values, separator) = (&*values(Object::of(array)), separator.as_string());
    let is_blank = |value: Value| value.is_hole() || value.is_undefined() || value.is_null();
    let mut length = u64::from(separator.len()) * (values.len() as u64).saturating_sub(1);
    for &value in values {
        if value.is_string() {
            length += u64::from(value.as_string().len());
        } else if !value.is_number() && !is_blank(value) {
            return Value::HOLE;
        }
    }
    if length > aotc_layout::string::MAX_LENGTH.into() {
        return Value::HOLE;
    }
    let mut text = Builder::with_capacity(length as usize);
    for (index, &value) in values.iter().enumerate() {
        if index != 0 && !separator.is_empty() {
            text.push_str(separator);
        }
        if value.is_string() {
            text.push_str(value.as_string());
        } else if value.is_number() {
            text.push_str(crate::number::to_str(value.as_number()));
        }
    }
    text.finish_value()
}
