//! Operations on whole ranges of a typed array.

use alloc::vec::Vec;

use aotc_layout::cell::kind;

use super::element::{Element, address_of, element};
use crate::heap::{self, Bytes};
use crate::object::Object;
use crate::value::{Value, same_value_zero, strict_equal};

/// The addresses of a range of elements.
#[inline(always)]
fn addresses(array: Object, start: u32, end: u32) -> impl Iterator<Item = u32> {
    let (first, shift) = (address_of(array, 0), Element::of(array).shift());
    (start..end).map(move |index| first + (index << shift))
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_copy_elements(target: Value, at: u32, source: Value, start: u32, count: u32) {
    let (target, source) = (Object::of(target), Object::of(source));
    let (to, from) = (Element::of(target), Element::of(source));
    let (mut address, bytes) = (address_of(source, start), count << from.shift());
    if to == from {
        return heap::copy(address_of(target, at), address, bytes);
    }
    if target.hidden(super::BUFFER) == source.hidden(super::BUFFER) {
        address = Bytes::from_slice(heap::slice(address, bytes)).data();
    }
    for place in addresses(target, at, at + count) {
        to.write(place, to.encode(from.decode(from.read(address))));
        address += 1 << from.shift();
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_copy_numbers(target: Value, at: u32, source: Value, count: u32) -> u32 {
    let (target, values) = (Object::of(target), Object::of(source).elements());
    let count = count.min(values.len()).min(target.length().saturating_sub(at));
    let element = Element::of(target);
    if element.is_bigint() {
        return 0;
    }
    let wraps = !element.is_float() && element.0 != kind::UINT8_CLAMPED_ARRAY;
    for (done, place) in (0..).zip(addresses(target, at, at + count)) {
        match values.get(done) {
            value if value.is_int() && wraps => element.write(place, value.0),
            value if value.is_number() => element.write(place, element.encode(value)),
            _ => return done,
        }
    }
    count
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_fill(array: Value, value: Value, start: u32, end: u32) {
    let array = Object::of(array);
    let element = Element::of(array);
    let (bits, first, count) = (element.encode(value), address_of(array, start), end - start);
    let bytes = count << element.shift();
    if element.shift() == 0 || (bits << element.spare_bits() == 0 && bytes > 64) {
        return heap::slice_mut(first, bytes).fill(bits as u8);
    }
    match element.shift() {
        1 => heap::slice_mut(first, count).fill(bits as u16),
        2 => heap::slice_mut(first, count).fill(bits as u32),
        _ => heap::slice_mut(first, count).fill(bits),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_reverse(array: Value) {
    let array = Object::of(array);
    let (first, count) = (address_of(array, 0), array.length());
    match Element::of(array).shift() {
        _ if count == 0 => {}
        0 => heap::slice_mut::<u8>(first, count).reverse(),
        1 => heap::slice_mut::<u16>(first, count).reverse(),
        2 => heap::slice_mut::<u32>(first, count).reverse(),
        _ => heap::slice_mut::<u64>(first, count).reverse(),
    }
}

/// Every kind is sorted as unsigned keys in the same order, so that only one sort is linked.
#[unsafe(no_mangle)]
pub extern "C" fn buffer_sort(array: Value) {
    const SIGN: u64 = 1 << 63;
    let array = Object::of(array);
    let element = Element::of(array);
    let flipped = |negative: bool| match element.is_float() {
        true if negative => u64::MAX,
        false if !element.is_signed_integer() => 0,
        _ => SIGN,
    };
    let key_at = |address| {
        let bits = element.read(address);
        let is_nan = element.is_float() && element.decode(bits) == Value::NAN;
        let aligned = bits << element.spare_bits() & if is_nan { !SIGN } else { u64::MAX };
        aligned ^ flipped(aligned & SIGN != 0)
    };
    let mut keys: Vec<u64> = addresses(array, 0, array.length()).map(key_at).collect();
    super::sort::sort(&mut keys);
    for (address, key) in addresses(array, 0, array.length()).zip(keys) {
        element.write(address, (key ^ flipped(key & SIGN == 0)) >> element.spare_bits());
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_index_of(array: Value, wanted: Value, start: u32, end: u32, finds_nan: bool) -> i32 {
    let array = Object::of(array);
    let (kind, end) = (Element::of(array), end.min(array.length()));
    if if kind.is_bigint() { !wanted.is_bigint() } else { !wanted.is_number() } {
        return -1;
    }
    let found = if kind.is_float() {
        let equal = if finds_nan { same_value_zero } else { strict_equal };
        (start..end).position(|index| equal(wanted, element(array.0, index)))
    } else {
        let bits = kind.encode(wanted) & u64::MAX >> kind.spare_bits();
        if !strict_equal(wanted, kind.decode(bits)) {
            return -1;
        }
        addresses(array, start, end).position(|address| kind.read(address) == bits)
    };
    found.map_or(-1, |offset| (start + offset as u32) as i32)
}
