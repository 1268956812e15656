//! Loads, and tests of whether a property is there.

use aotc_layout::cell::kind;
use aotc_layout::object as format;
use aotc_layout::object::attributes::ACCESSOR;
use aotc_layout::vm::Fuse;

use super::{high, pair};
use crate::object::cache::{Action, LOADS, Site};
use crate::object::key::is_key;
use crate::object::layout::Layout;
use crate::object::lookup::{Found, NumericTest, call_getter, first_holder, get_element};
use crate::object::named::Property;
use crate::object::{Key, Name, Object, Status, watch};
use crate::value::{Tag, Value};
use crate::{buffer, heap};

/// A primitive's type stands in for a shape, with a kind that no object has.
#[inline(always)]
fn shape_of(value: Value) -> u64 {
    if value.is_object() {
        Object::of(value).shape()
    } else {
        pair(kind::BYTES.into(), value.high().max(Tag::Int as u32))
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn inline_object_get_named(receiver: Value, name: Name, site: Site) -> Value {
    if receiver.is_object() {
        let object = Object::of(receiver);
        if let Some(offset) = site.first(object.header()) {
            return heap::read_value(object.0 + offset);
        } else if let Some(answer) = site.answer(object.shape()) {
            return Value(answer);
        }
    }
    load_named(receiver, name, site)
}

#[inline(never)]
fn load_named(receiver: Value, name: Name, site: Site) -> Value {
    if receiver.is_object() {
        if let Some(slot) = Object::of(receiver).slot_known_to(site) {
            return heap::read_value(slot);
        }
    } else if let Some(answer) = site.answer(shape_of(receiver)) {
        return Value(answer);
    }
    load(receiver, name, site, Name::is_numeric_word)
}

#[inline(always)]
fn load(receiver: Value, name: Name, site: Site, is_numeric: NumericTest) -> Value {
    let (object, shape) = (Object::of(receiver), shape_of(receiver));
    if name == Name::length() {
        if format::kind(shape as u32) == kind::ARRAY {
            return Value::uint(object.length());
        } else if receiver.is_string() {
            return Value::int(receiver.as_string().len() as i32);
        }
    }
    if format::layout(shape as u32) == format::layouts::DICTIONARY {
        return load_from_dictionary(object, name, is_numeric);
    }
    let Some(entry) = LOADS.find(shape, name, false) else { return search_to_load(receiver, name, is_numeric) };
    let data = entry.data;
    if entry.action == Action::Inline {
        site.learn_inline(data);
        heap::read_value(object.0 + high(data))
    } else if matches!(entry.action, Action::Constant | Action::Absent) {
        site.learn_answer(name, shape, data);
        Value(data)
    } else if entry.action == Action::Overflow {
        site.learn_overflow(data);
        heap::read_value(object.overflow().0 + high(data))
    } else if entry.action == Action::Call {
        call_getter(Value(data))
    } else {
        call_getter(Property::at(object.slot(data as u32), ACCESSOR).getter())
    }
}

#[inline(never)]
fn load_from_dictionary(object: Object, name: Name, is_numeric: NumericTest) -> Value {
    match object.dictionary().and_then(|dictionary| dictionary.find(name.value())) {
        Some(entry) if entry.attributes() & ACCESSOR == 0 => entry.value(),
        _ => search_to_load(object.value(), name, is_numeric),
    }
}

#[inline(never)]
fn search_to_load(receiver: Value, name: Name, is_numeric: NumericTest) -> Value {
    let Some(start) = first_holder(receiver) else { return Status::Nullish.refuse() };
    let found = start.search_named(name, is_numeric);
    if matches!(found, Found::Absent) && name.is_private() {
        return Status::MissingPrivate.refuse();
    }
    note_load(receiver, start, name, found);
    found.read()
}

/// Records where a search from `start` ended, if it would for any receiver of that shape.
fn note_load(receiver: Value, start: Object, name: Name, found: Found) {
    let is_own = receiver.is_object() && matches!(found, Found::At(holder, _) if holder == start);
    let (action, data) = match found {
        _ if receiver.is_object() && start.is_dictionary() => return,
        Found::Absent if !name.is_private() => (Action::Absent, Value::UNDEFINED.0),
        Found::At(_, property) if property.slot != 0 => match (is_own, property.is(ACCESSOR)) {
            (true, false) => start.place_of(property.slot),
            (true, true) => (Action::OwnAccessor, Layout::of(start).find(name).map_or(0, |own| own.slots() - 1).into()),
            (false, false) => (Action::Constant, property.value.0),
            (false, true) => (Action::Call, property.getter().0),
        },
        _ => return,
    };
    if !is_own && let Some(first) = if receiver.is_object() { start.prototype() } else { Some(start) } {
        first.watch_until(found);
    }
    LOADS.insert(shape_of(receiver), name, false, action, data);
}

#[unsafe(no_mangle)]
pub extern "C" fn inline_object_get_keyed(receiver: Value, key: Value) -> Value {
    if receiver.is_object() && key.is_int() && key.as_int() >= 0 {
        let element = Object::of(receiver).dense(key.address());
        if !element.is_hole() {
            return element;
        }
    }
    object_get(receiver, key)
}

/// [[Get]] on any value, with any key.
#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn object_get(receiver: Value, key: Value) -> Value {
    let object = Object::of(receiver);
    if receiver.is_object()
        && let Some(name) = Name::presumed(key)
        && let Some(entry) = LOADS.find(object.shape(), name, false)
    {
        if entry.action == Action::Inline {
            return heap::read_value(object.0 + high(entry.data));
        } else if entry.action == Action::Overflow {
            return heap::read_value(object.overflow().0 + high(entry.data));
        } else if matches!(entry.action, Action::Constant | Action::Absent) {
            return Value(entry.data);
        }
    }
    load_keyed(receiver, key)
}

/// A Boolean, or the hole with a proxy pending.
#[unsafe(no_mangle)]
pub extern "C" fn object_has(object: Value, key: Value) -> Value {
    match Name::presumed(key).and_then(|name| LOADS.find(Object::of(object).shape(), name, false)) {
        Some(entry) => Value::bool(entry.action != Action::Absent),
        None => search_to_test(object, key),
    }
}

#[inline(never)]
fn search_to_test(object: Value, key: Value) -> Value {
    if Object::of(object).evident_entry(key).is_some() {
        return Value::TRUE;
    }
    let (start, key) = (Object::of(object), Key::from_value(key));
    let found = start.search(key);
    if let Key::Name(name) = key {
        note_load(object, start, name, found);
    }
    match found {
        Found::Proxy(proxy) => Status::Proxy.with(proxy.value()).refuse(),
        _ => Value::bool(matches!(found, Found::At(..))),
    }
}

#[inline(never)]
fn load_keyed(receiver: Value, key: Value) -> Value {
    let object = Object::of(receiver);
    let index = if key.is_int() && key.as_int() >= 0 {
        key.address()
    } else if !is_key(key) {
        return if receiver.is_undefined() || receiver.is_null() { Status::Nullish } else { Status::ConvertKey }
            .refuse();
    } else {
        match Key::from_value(key) {
            Key::Index(index) => index,
            Key::Name(name) => return load(receiver, name, Site::NONE, Name::is_numeric),
        }
    };
    if receiver.is_object() {
        if object.is_typed_array() {
            return if index < object.length() { buffer::element(object.0, index) } else { Value::UNDEFINED };
        } else if !object.dense(index).is_hole() {
            return object.dense(index);
        } else if object.is_plain_array() && watch::is_intact(Fuse::ArrayHoles) {
            return Value::UNDEFINED;
        }
    }
    get_element(receiver, index)
}
