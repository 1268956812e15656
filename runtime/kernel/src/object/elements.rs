//! Properties whose keys are array indices, and the length of an array.
//!
//! Dense elements share their attributes: the cell's header holds those that sealing or freezing took
//! away. An element that is far from the rest or has other attributes is a hole there, and an entry of
//! the object's dictionary. So an object with a layout has dense elements only.

use aotc_layout::cell::kind;
use aotc_layout::object::attributes::{CONFIGURABLE, ENUMERABLE, PLAIN};
use aotc_layout::object::{self as format, array, view};

use super::dictionary::Dictionary;
use super::layout::{Layout, RESTRICTIONS};
use super::named::Property;
use super::{Key, Object};
use crate::buffer;
use crate::heap::{self, Values};
use crate::string::Str;
use crate::value::Value;

const LOST_ATTRIBUTES_SHIFT: u32 = 8;
/// How far past the capacity a new element may lie and still be dense.
const ARRAY_GAP: u32 = 1024;
const OBJECT_GAP: u32 = 128;
/// An array up to this long gets room for all of its length rather than a sparse element.
const EAGER_LENGTH: u32 = 1 << 22;
/// Sparse elements become dense once they would fill one slot in so many.
const DENSITY: u32 = 16;

/// Whether a value that is no hole may be overwritten in place.
#[inline(always)]
pub fn is_plain(elements: Values) -> bool {
    heap::read_u32(elements.0) == u32::from(kind::VALUES)
}

#[inline(always)]
pub fn attributes_of(elements: Values) -> u8 {
    PLAIN & !(heap::read_u32(elements.0) >> LOST_ATTRIBUTES_SHIFT) as u8
}

pub fn take_attributes(elements: Values, attributes: u8) {
    if elements.len() != 0 {
        heap::write_u32(elements.0, heap::read_u32(elements.0) | u32::from(attributes) << LOST_ATTRIBUTES_SHIFT);
    }
}

/// Whether they are many and nearly all holes, as when an object's keys count up and the earlier ones are deleted.
fn is_wasteful(elements: Values) -> bool {
    let mut present = elements.as_slice().iter().filter(|value| !value.is_hole());
    elements.len() > ARRAY_GAP && present.nth((elements.len() / (2 * DENSITY)) as usize).is_none()
}

fn grown(needed: u32) -> u32 {
    // The built-ins' own lists may pass the limit.
    let most = if needed <= array::MAX_DENSE_LENGTH { array::MAX_DENSE_LENGTH } else { u32::MAX };
    if needed < 4096 { (2 * needed).max(4) } else { (needed + needed / 2).min(most) }
}

impl Object {
    pub fn array(values: &[Value]) -> Object {
        let elements = if values.is_empty() { Values::EMPTY } else { Values::from_slice(values) };
        Object::array_over(elements, elements.len())
    }

    /// Its length is zero.
    pub fn array_with_capacity(capacity: u32) -> Object {
        Object::array_over(if capacity == 0 { Values::EMPTY } else { Values::new(capacity, Value::HOLE) }, 0)
    }

    /// It takes over `elements`, which has holes from `length` on.
    pub fn array_over(elements: Values, length: u32) -> Object {
        let array = Object(heap::allocate_in_line(format::slot(1)));
        heap::start_object(array.0, array::PLAIN_HEADER, builtin!("ArrayPrototype"), elements.0);
        array.write_length(length);
        array
    }

    /// Extensible, with a writable length, no named properties, no sparse elements and `Array.prototype`.
    #[inline(always)]
    pub fn is_plain_array(self) -> bool {
        self.header() == array::PLAIN_HEADER && self.prototype() == Some(Object(builtin!("ArrayPrototype")))
    }

    /// Of an array or a typed array.
    #[inline(always)]
    pub fn length(self) -> u32 {
        const { assert!(array::LENGTH == view::LENGTH) };
        self.hidden(array::LENGTH).address()
    }

    /// Of an array whose length lies within its capacity.
    #[inline(always)]
    pub(super) fn values(self) -> &'static [Value] {
        heap::slice(self.elements().slot(0), self.length())
    }

    /// Changes the number alone.
    #[inline(always)]
    pub fn write_length(self, length: u32) {
        heap::write(self.0 + format::slot(array::LENGTH), Value::int(length as i32));
    }

    /// The dense element, or the hole.
    #[inline(always)]
    pub fn dense(self, index: u32) -> Value {
        let elements = self.elements();
        if index < elements.len() { elements.get(index) } else { Value::HOLE }
    }

    /// Makes room for this many dense elements. The object must be extensible.
    pub fn reserve(self, capacity: u32) {
        let elements = self.elements();
        if capacity > elements.len() {
            self.set_elements(Values::with_prefix(elements.as_slice(), capacity, Value::HOLE));
        }
    }

    /// Appends to an extensible array whose length is writable and below 2^32 - 1.
    #[inline]
    pub fn push(self, value: Value) {
        let (elements, length) = (self.elements(), self.length());
        if length < elements.len() {
            elements.set(length, value);
            self.write_length(length + 1);
        } else {
            self.add_element(length, value, PLAIN);
        }
    }

    /// Sets an array's length, or gets as near as its elements that cannot be deleted allow.
    pub fn set_length(self, wanted: u32) {
        let (old, mut length) = (self.length(), wanted);
        if wanted < old {
            let elements = self.elements();
            let end = old.min(elements.len());
            if attributes_of(elements) & CONFIGURABLE == 0 {
                length = (wanted..end).rfind(|&index| !elements.get(index).is_hole()).map_or(wanted, |last| last + 1);
            }
            if let Some(sparse) = self.sparse() {
                length = truncate(sparse, length, old);
                self.set_overflow(sparse.compacted().0);
            }
            if length < end {
                heap::slice_mut(elements.slot(length), end - length).fill(Value::HOLE);
            }
        }
        self.write_length(length);
    }

    /// The dictionary, if it holds any elements.
    #[inline(always)]
    pub(super) fn sparse(self) -> Option<Dictionary> {
        self.dictionary().filter(|dictionary| dictionary.counts().indices != 0)
    }

    pub(super) fn own_element(self, index: u32) -> Option<Property> {
        if !self.dense(index).is_hole() {
            return Some(Property::at(self.elements().slot(index), attributes_of(self.elements())));
        }
        let exotic = match self.kind() {
            kind::STRING_OBJECT => {
                character(self.hidden(0).as_string(), index).map(|text| Property::computed(text, ENUMERABLE))
            }
            kind::MAPPED_ARGUMENTS => self.mapped_argument(index),
            _ if self.is_typed_array() && index < self.length() => {
                Some(Property::computed(buffer::element(self.0, index), PLAIN))
            }
            _ => None,
        };
        exotic.or_else(|| self.sparse()?.find(Key::Index(index).word()).map(Property::of_entry))
    }

    /// The index must be new, and the object free to take it.
    pub(super) fn add_element(self, index: u32, value: Value, attributes: u8) {
        self.note_change(Key::Index(index));
        if attributes == PLAIN && self.make_room(index) {
            self.elements().set(index, value);
        } else {
            self.add_to_dictionary(Key::Index(index).word(), value, attributes);
            self.consider_dense();
        }
        if self.is_array() && index >= self.length() {
            self.write_length(index + 1);
        }
    }

    fn make_room(self, index: u32) -> bool {
        let Some(gap) = index.checked_sub(self.elements().len()) else { return true };
        let is_near = if self.is_array() { gap < ARRAY_GAP } else { gap < OBJECT_GAP && !is_wasteful(self.elements()) };
        if is_near {
            self.reserve(grown(index + 1));
        } else if self.is_array() && index < self.length() && self.length() <= EAGER_LENGTH {
            self.reserve(self.length());
        }
        index < self.elements().len()
    }

    /// Gives an array that is filled from the end, or in no order, its dense elements back.
    fn consider_dense(self) {
        let Some(sparse) = self.sparse() else { return };
        let (count, highest) = (sparse.counts().indices, sparse.counts().highest_index);
        if count < DENSITY || highest < self.elements().len() || highest / DENSITY > count {
            return;
        }
        self.reserve(grown(highest + 1));
        for entry in sparse.entries().filter(|entry| entry.key().is_int() && entry.attributes() == PLAIN) {
            self.elements().set(entry.key().address(), entry.value());
            sparse.remove(entry.key());
        }
        if self.is_array() && sparse.counts().live == 0 && sparse.counts().restrictions == 0 {
            self.set_layout_id(format::layout(array::PLAIN_HEADER));
            self.set_overflow(Values::EMPTY);
        } else {
            self.set_overflow(sparse.compacted().0);
        }
    }

    /// Replaces a stored element with one that has other attributes.
    pub(super) fn reconfigure_element(self, index: u32, value: Value, attributes: u8) {
        if self.kind() == kind::MAPPED_ARGUMENTS && self.reconfigure_mapped(index, value, attributes) {
            return;
        }
        self.remove_element(index);
        self.add_to_dictionary(Key::Index(index).word(), value, attributes);
    }

    pub(super) fn remove_element(self, index: u32) {
        if !self.dense(index).is_hole() {
            self.elements().set(index, Value::HOLE);
        } else if self.kind() == kind::MAPPED_ARGUMENTS && self.mapped_argument(index).is_some() {
            self.unmap(index);
        } else {
            self.remove_from_dictionary(Key::Index(index).word());
        }
    }
}

pub fn character(text: Str, index: u32) -> Option<Value> {
    (index < text.len()).then(|| Value::string(Str::from_unit(text.at(index))))
}

/// Removes the elements from `wanted` up to `old` that lie above every fixed one, and gives the new length.
fn truncate(sparse: Dictionary, wanted: u32, old: u32) -> u32 {
    // Visit whichever is fewer, the indices or the entries, so that popping stays linear.
    if old - wanted <= sparse.counts().live {
        for index in (wanted..old).rev() {
            let key = Key::Index(index).word();
            if sparse.find(key).is_some_and(|entry| entry.attributes() & CONFIGURABLE == 0) {
                return index + 1;
            }
            sparse.remove(key);
        }
        return wanted;
    }
    let elements = || sparse.entries().filter(|entry| entry.key().is_int());
    let fixed = elements().filter(|entry| entry.attributes() & CONFIGURABLE == 0);
    let length = fixed.fold(wanted, |length, entry| length.max(entry.key().address() + 1));
    elements().filter(|entry| entry.key().address() >= length).for_each(|entry| sparse.remove(entry.key()));
    length
}

#[unsafe(no_mangle)]
pub extern "C" fn array_append(array: Value, value: Value) {
    Object::of(array).push(value);
}

/// Whether the elements of any array, such as one of a subclass or with named properties, may be moved about in memory.
#[unsafe(no_mangle)]
pub extern "C" fn array_is_movable(array: Value) -> bool {
    let array = Object::of(array);
    if array.length() > array.elements().len() || array.is_watched() {
        return false;
    }
    let is_usual = array.dictionary().is_none()
        && array.prototype() == Some(Object(builtin!("ArrayPrototype")))
        && super::watch::is_intact(aotc_layout::vm::Fuse::ArrayHoles);
    if is_usual { Layout::of(array).restrictions() & RESTRICTIONS == 0 } else { is_unusual_array_movable(array) }
}

#[inline(never)]
fn is_unusual_array_movable(array: Object) -> bool {
    let has_no_elements = |object: Object| {
        matches!(object.kind(), kind::ORDINARY | kind::ARRAY)
            && object.elements().len() == 0
            && object.sparse().is_none()
    };
    !array.is_restricted(RESTRICTIONS) && array.sparse().is_none() && array.chain().skip(1).all(has_no_elements)
}

/// A copy of the first `length` elements as a new array, or the hole unless they are all dense.
#[unsafe(no_mangle)]
pub extern "C" fn object_dense_list(object: Value, length: f64) -> Value {
    match Object::of(object).elements().as_slice().get(..length as usize) {
        Some(values) if !values.contains(&Value::HOLE) => Object::array(values).value(),
        _ => Value::HOLE,
    }
}
