//! [[Set]], [[DefineOwnProperty]] and [[Delete]] for every object but a proxy, with no cache.

use aotc_layout::cell::kind;
use aotc_layout::object::array::MAX_DENSE_LENGTH;
use aotc_layout::object::attributes::{ACCESSOR, CONFIGURABLE, ENUMERABLE, PLAIN, WRITABLE};

use super::layout::{self, FIXED_LENGTH, Growth, NOT_EXTENSIBLE};
use super::lookup::{Found, first_holder};
use super::named::Property;
use super::{Key, Name, Object, Status, cache};
use crate::buffer;
use crate::heap::{self, Values};
use crate::value::{Value, same_value};

/// In a descriptor's flags, an attribute shifted by this much says that the field is absent.
const ABSENT_SHIFT: u32 = 4;

#[derive(Clone, Copy)]
pub struct Descriptor {
    /// The value or, with `ACCESSOR`, the getter. The hole if it is absent.
    value: Value,
    setter: Value,
    flags: u8,
}

impl Descriptor {
    pub fn plain(value: Value) -> Descriptor {
        Descriptor { value, setter: Value::HOLE, flags: PLAIN }
    }

    fn is_accessor(self) -> bool {
        self.flags & ACCESSOR != 0
    }

    /// The attributes that it mentions.
    fn given(self) -> u8 {
        PLAIN & !(self.flags >> ABSENT_SHIFT) & if self.is_accessor() { !WRITABLE } else { PLAIN }
    }

    fn is_generic(self) -> bool {
        !self.is_accessor() && self.value.is_hole() && self.given() & WRITABLE == 0
    }

    /// The checks of ValidateAndApplyPropertyDescriptor.
    fn may_replace(self, old: Property) -> bool {
        let keeps = |new: Value, old: Value| new.is_hole() || same_value(new, old);
        let changed = (self.flags ^ old.attributes) & self.given();
        if old.is(CONFIGURABLE) {
            true
        } else if changed & (CONFIGURABLE | ENUMERABLE) != 0 {
            false
        } else if self.is_generic() {
            true
        } else if self.is_accessor() {
            old.is(ACCESSOR) && keeps(self.value, old.getter()) && keeps(self.setter, old.setter())
        } else {
            !old.is(ACCESSOR) && (old.is(WRITABLE) || changed == 0 && keeps(self.value, old.value))
        }
    }

    /// The value and attributes that result from applying it.
    fn applied_to(self, old: Property) -> (Value, u8) {
        let or = |new: Value, old: Value| if new.is_hole() { old } else { new };
        let attributes = old.attributes & !self.given() | self.flags & self.given();
        if self.is_generic() {
            (old.value, attributes)
        } else if self.is_accessor() {
            let [getter, setter] = if old.is(ACCESSOR) { [old.getter(), old.setter()] } else { [Value::UNDEFINED; 2] };
            let pair = Values::from_slice(&[or(self.value, getter), or(self.setter, setter)]);
            (pair.value(), attributes & !WRITABLE | ACCESSOR)
        } else {
            (or(self.value, or(old.data(), Value::UNDEFINED)), attributes & !ACCESSOR)
        }
    }

    /// Whether it is the missing half of a private accessor.
    fn completes(self, old: Property) -> bool {
        let fits = |new: Value, old: Value| new.is_hole() || old.is_undefined();
        self.is_accessor() && old.is(ACCESSOR) && fits(self.value, old.getter()) && fits(self.setter, old.setter())
    }
}

fn as_length(value: Value) -> Option<u32> {
    let number = if value.is_number() { value.as_number() } else { return None };
    (f64::from(number as u32) == number).then_some(number as u32)
}

impl Object {
    /// CreateDataProperty, on an ordinary object or array whose properties are all configurable.
    pub fn put(self, key: Key, value: Value) {
        match key {
            Key::Name(name) => super::access::define(self, name, value, Growth::Keyed),
            Key::Index(_) => self.define(key, Descriptor::plain(value), Growth::Keyed),
        };
    }

    /// Adds a property that the object lacks, if it may.
    fn add(self, key: Key, value: Value, attributes: u8, growth: Growth) -> Status {
        if self.is_restricted(NOT_EXTENSIBLE) && !key.is_private() {
            return Status::NotExtensible;
        }
        match key {
            Key::Index(index) if self.is_array() && index >= self.length() && self.is_restricted(FIXED_LENGTH) => {
                return Status::NotExtensible;
            }
            Key::Index(index) if index.min(self.elements().len()) >= MAX_DENSE_LENGTH => {
                return Status::TooManyElements;
            }
            Key::Index(index) => self.add_element(index, value, attributes),
            Key::Name(name) => {
                self.note_change(key);
                if attributes & WRITABLE == 0 {
                    self.note_new_obstacle();
                }
                self.add_named(name, value, attributes, growth);
                self.update_mirror(name, value, attributes);
            }
        }
        Status::Done
    }

    /// Gives a writable data property another value.
    fn overwrite(self, key: Key, old: Property, value: Value) -> Status {
        self.note_change(key);
        match key {
            Key::Index(index) if old.slot == 0 => return self.set_typed(index, value),
            Key::Name(_) if old.slot == 0 => {
                let Some(length) = as_length(value) else { return Status::ConvertValue.with(self.value()) };
                self.set_length(length);
                return if self.length() == length { Status::Done } else { Status::NotConfigurable };
            }
            Key::Name(name) => self.update_mirror(name, value, old.attributes),
            Key::Index(_) => {}
        }
        heap::store_value(old.slot, value);
        Status::Done
    }

    /// TypedArraySetElement, which converts the value even if the index is out of range.
    #[inline(always)]
    pub(super) fn set_typed(self, index: u32, value: Value) -> Status {
        if !if self.kind() >= kind::BIGINT64_ARRAY { value.is_bigint() } else { value.is_number() } {
            layout::prepare();
            return Status::ConvertValue.with(self.value());
        }
        if index < self.length() {
            buffer::set_element(self.0, index, value);
        }
        Status::Done
    }

    /// OrdinarySet, after the search from this object.
    pub(super) fn assign(self, found: Found, key: Key, value: Value, receiver: Value, growth: Growth) -> Status {
        match found {
            _ if self.is_variables() && self.value() == receiver && !key.is_private() => Status::Proxy.with(receiver),
            Found::Proxy(proxy) => Status::Proxy.with(proxy.value()),
            Found::OutOfRange(array) if array.value() == receiver => array.set_typed(u32::MAX, value),
            Found::OutOfRange(_) => Status::Done,
            Found::Absent if key.is_private() => Status::MissingPrivate,
            Found::At(_, old) if old.is(ACCESSOR) && old.setter().is_undefined() => Status::NoSetter,
            Found::At(_, old) if old.is(ACCESSOR) => Status::Call.with(old.setter()),
            Found::At(_, old) if !old.is(WRITABLE) => Status::ReadOnly,
            _ if !receiver.is_object() => Status::Primitive,
            Found::At(holder, old) if holder.value() == receiver => holder.overwrite(key, old, value),
            _ if receiver != self.value() => Status::OtherReceiver,
            _ => self.add(key, value, PLAIN, growth),
        }
    }

    pub(super) fn define(self, key: Key, descriptor: Descriptor, growth: Growth) -> Status {
        layout::prepare();
        if (self.is_proxy() || self.is_variables()) && !key.is_private() {
            return Status::Proxy.with(self.value());
        }
        let Some(old) = self.own(key) else {
            if self.is_typed_array() && !matches!(key, Key::Name(name) if !name.is_numeric()) {
                return Status::NotExtensible;
            }
            let (value, attributes) = descriptor.applied_to(Property::computed(Value::UNDEFINED, 0));
            return self.add(key, value, attributes, growth);
        };
        if old.slot == 0 {
            return self.redefine_computed(key, old, descriptor);
        }
        if key.is_private() {
            if !descriptor.completes(old) {
                return Status::DuplicatePrivate;
            }
        } else if !descriptor.may_replace(old) {
            return Status::NotConfigurable;
        }
        let (value, attributes) = descriptor.applied_to(old);
        if attributes == old.attributes {
            return self.overwrite(key, old, value);
        }
        self.note_change(key);
        match key {
            Key::Index(index) => self.reconfigure_element(index, value, attributes),
            Key::Name(name) => {
                self.note_new_obstacle();
                self.reconfigure_named(name, old.slot, value, attributes);
                self.update_mirror(name, value, attributes);
            }
        }
        Status::Done
    }

    /// For a typed array's element, an array's length, or a string's length or character.
    fn redefine_computed(self, key: Key, old: Property, descriptor: Descriptor) -> Status {
        let has_value = !descriptor.is_accessor() && !descriptor.value.is_hole();
        let mut descriptor = descriptor;
        if self.is_array() && has_value {
            let Some(length) = as_length(descriptor.value) else { return Status::ConvertValue.with(self.value()) };
            descriptor.value = Value::uint(length);
        }
        let (value, attributes) = descriptor.applied_to(old);
        if !descriptor.may_replace(old) || self.is_typed_array() && attributes != PLAIN {
            return Status::NotConfigurable;
        }
        let status = if has_value && old.is(WRITABLE) { self.overwrite(key, old, value) } else { Status::Done };
        if self.is_array() && attributes & WRITABLE == 0 {
            self.note_change(key);
            self.restrict(FIXED_LENGTH);
        }
        status
    }

    /// An addition that the caches assume to be free may now meet a setter or a read-only property.
    pub(super) fn note_new_obstacle(self) {
        if self.is_watched() {
            cache::forget_additions();
        }
    }
}

/// The search for an assignment to any value, with the object that it started from.
pub fn search_to_assign(receiver: Value, key: Key) -> Result<(Object, Found), Status> {
    let holder = first_holder(receiver).ok_or(Status::Nullish)?;
    let is_of_string = receiver.is_string()
        && match key {
            Key::Index(index) => index < receiver.as_string().len(),
            Key::Name(name) => name == Name::length(),
        };
    if is_of_string { Err(Status::ReadOnly) } else { Ok((holder, holder.search(key))) }
}

#[unsafe(no_mangle)]
pub extern "C" fn object_set(object: Value, key: Value, value: Value, receiver: Value) -> Status {
    let (object, key) = (Object::of(object), Key::from_value(key));
    object.assign(object.search(key), key, value, receiver, Growth::Keyed)
}

/// `flags` are the attributes, with the absent ones above them. `value` is the getter of an accessor.
#[unsafe(no_mangle)]
pub extern "C" fn object_define(object: Value, key: Value, value: Value, setter: Value, flags: u32) -> Status {
    let object = Object::of(object);
    match Key::from_value(key) {
        Key::Name(name) if flags == PLAIN.into() && !value.is_hole() => {
            super::access::define(object, name, value, Growth::Keyed)
        }
        key => object.define(key, Descriptor { value, setter, flags: flags as u8 }, Growth::Named),
    }
}

/// Adds a property with a constant key to a new object that lacks it.
#[unsafe(no_mangle)]
pub extern "C" fn object_append(object: Value, name: Value, value: Value, attributes: u32) {
    Object::of(object).add_named(Name(name.address()), value, attributes as u8, Growth::Named);
}

#[unsafe(no_mangle)]
pub extern "C" fn object_delete(object: Value, key: Value) -> bool {
    let (object, key) = (Object::of(object), Key::from_value(key));
    let Some(old) = object.own(key) else { return true };
    if !old.is(CONFIGURABLE) || old.slot == 0 {
        return false;
    }
    object.note_change(key);
    match key {
        Key::Index(index) => object.remove_element(index),
        Key::Name(name) => {
            object.note_new_obstacle();
            object.remove_named(name);
        }
    }
    true
}
