//! Stores and definitions.

use aotc_layout::object as format;
use aotc_layout::object::attributes::{PLAIN, WRITABLE};
use aotc_layout::vm::Fuse;

use super::{high, pair};
use crate::heap;
use crate::object::cache::{Action, STORES, Site};
use crate::object::define::{Descriptor, search_to_assign};
use crate::object::key::is_key;
use crate::object::layout::{Growth, Layout};
use crate::object::lookup::Found;
use crate::object::{Key, Name, Object, Status, elements, watch};
use crate::value::Value;

/// Stores by the site's first two entries, if either fits.
#[inline(always)]
fn store_at_site(object: Object, site: Site, value: Value) -> bool {
    if let Some(offset) = site.first(object.header()) {
        heap::store_value(object.0 + offset, value);
    } else if let Some(addition) = site.answer(object.shape()) {
        object.add_inline(addition, value);
    } else {
        return false;
    }
    true
}

/// Stores by the shared table, if it knows how.
#[inline(always)]
fn store_by_table(object: Object, name: Name, is_definition: bool, site: Site, value: Value) -> Option<Status> {
    let shape = object.shape();
    let entry = STORES.find(shape, name, is_definition)?;
    let data = entry.data;
    if entry.action == Action::Inline {
        site.learn_inline(data);
        heap::store_value(object.0 + high(data), value);
    } else if entry.action == Action::AddInline {
        site.learn_answer(name, shape, data);
        object.add_inline(data, value);
    } else if entry.action == Action::Overflow {
        site.learn_overflow(data);
        heap::store_value(object.overflow().0 + high(data), value);
    } else if entry.action == Action::AddOverflow {
        object.set_header(data as u32);
        object.fill_slot(high(data), value);
    } else {
        return Some(Status::Call.with(Value(data)));
    }
    Some(Status::Done)
}

#[unsafe(no_mangle)]
pub extern "C" fn inline_object_set_named(receiver: Value, name: Name, site: Site, value: Value) -> Status {
    if receiver.is_object() && store_at_site(Object::of(receiver), site, value) {
        return Status::Done;
    }
    store_named(receiver, name, site, value)
}

#[inline(never)]
fn store_named(receiver: Value, name: Name, site: Site, value: Value) -> Status {
    if receiver.is_object() {
        let object = Object::of(receiver);
        if let Some(slot) = object.slot_known_to(site) {
            heap::store_value(slot, value);
            return Status::Done;
        } else if let Some(status) = store_by_table(object, name, false, site, value) {
            return status;
        } else if name == Name::length() && object.is_plain_array() && value.is_int() && value.as_int() >= 0 {
            object.set_length(value.address());
            return Status::Done;
        }
    }
    search_to_store(receiver, Key::Name(name), value, Growth::Named)
}

/// An assignment with no site.
#[inline(never)]
pub fn store(object: Object, name: Name, value: Value) -> Status {
    if let Some(dictionary) = object.dictionary() {
        if let Some(entry) = dictionary.find(name.value())
            && entry.attributes() == PLAIN
            && !object.is_watched()
        {
            heap::store_value(entry.slot(), value);
            return Status::Done;
        }
    } else if let Some(status) = store_by_table(object, name, false, Site::NONE, value) {
        return status;
    }
    search_to_store(object.value(), Key::Name(name), value, Growth::Keyed)
}

/// Whether a store to this property of any object with this header needs nothing but the store.
fn is_cacheable(object: Object, name: Name) -> bool {
    !(object.is_watched() || object.is_dictionary() || object.has_mirror() && name == Name::prototype())
}

#[inline(never)]
fn search_to_store(receiver: Value, key: Key, value: Value, growth: Growth) -> Status {
    let (start, found) = match search_to_assign(receiver, key) {
        Ok(search) => search,
        Err(status) => return status,
    };
    let shape = start.shape();
    let status = start.assign(found, key, value, receiver, growth);
    let Key::Name(name) = key else { return status };
    if !receiver.is_object() || !is_cacheable(start, name) {
        return status;
    }
    match found {
        Found::At(_, property) if property.slot == 0 => return status,
        Found::At(holder, property) if holder == start => {
            if property.is(WRITABLE) {
                let (action, place) = start.place_of(property.slot);
                STORES.insert(shape, name, false, action, place);
            }
            return status;
        }
        Found::At(_, property) if status == Status::Call => {
            STORES.insert(shape, name, false, Action::Call, property.setter().0);
        }
        Found::At(..) | Found::Absent if status == Status::Done => note_addition(start, shape, name, false),
        _ => return status,
    }
    if let Some(prototype) = start.prototype() {
        prototype.watch_until(found);
    }
    status
}

/// Records the step from the `old` shape to the object's header, if it added just this property.
fn note_addition(object: Object, old: u64, name: Name, is_definition: bool) {
    let layout = Layout::of(object);
    if layout.name() == name && layout.parent().0 == format::layout(old as u32) {
        let number = layout.slots() - 1;
        let (action, place) = if number < format::capacity(object.header()) {
            (Action::AddInline, format::slot(number))
        } else {
            (Action::AddOverflow, number)
        };
        STORES.insert(old, name, is_definition, action, pair(object.header(), place));
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn inline_object_set_keyed(receiver: Value, key: Value, value: Value) -> Status {
    if receiver.is_object() && key.is_int() && key.as_int() >= 0 {
        let object = Object::of(receiver);
        if !object.dense(key.address()).is_hole() && elements::is_plain(object.elements()) {
            object.elements().set(key.address(), value);
            return Status::Done;
        }
    }
    store_keyed(receiver, key, value)
}

#[inline(never)]
fn store_keyed(receiver: Value, key: Value, value: Value) -> Status {
    if receiver.is_object()
        && let Some(name) = Name::presumed(key)
        && let Some(status) = store_by_table(Object::of(receiver), name, false, Site::NONE, value)
    {
        return status;
    }
    convert_and_store(receiver, key, value)
}

#[inline(never)]
fn convert_and_store(receiver: Value, key: Value, value: Value) -> Status {
    let object = Object::of(receiver);
    let key = if key.is_int() && key.as_int() >= 0 {
        Key::Index(key.address())
    } else if is_key(key) {
        Key::from_value(key)
    } else {
        return if receiver.is_undefined() || receiver.is_null() { Status::Nullish } else { Status::ConvertKey };
    };
    match key {
        _ if !receiver.is_object() => {}
        Key::Name(name) => return store(object, name, value),
        Key::Index(index) if object.is_typed_array() => return object.set_typed(index, value),
        Key::Index(index @ ..format::array::MAX_DENSE_LENGTH)
            if object.is_plain_array() && watch::is_intact(Fuse::ArrayHoles) =>
        {
            if index < object.elements().len() {
                object.elements().set(index, value);
                object.write_length(object.length().max(index + 1));
            } else {
                object.add_element(index, value, PLAIN);
            }
            return Status::Done;
        }
        Key::Index(_) => {}
    }
    search_to_store(receiver, key, value, Growth::Keyed)
}

#[unsafe(no_mangle)]
pub extern "C" fn inline_object_define_named(object: Value, name: Name, site: Site, value: Value) -> Status {
    let object = Object::of(object);
    match site.answer(object.shape()) {
        Some(addition) => {
            object.add_inline(addition, value);
            Status::Done
        }
        None => define_at(object, name, site, value, Growth::Named),
    }
}

/// CreateDataProperty with no site.
#[inline(always)]
pub fn define(object: Object, name: Name, value: Value, growth: Growth) -> Status {
    define_at(object, name, Site::NONE, value, growth)
}

#[inline(never)]
fn define_at(object: Object, name: Name, site: Site, value: Value, growth: Growth) -> Status {
    store_by_table(object, name, true, site, value).unwrap_or_else(|| search_to_define(object, name, value, growth))
}

#[inline(never)]
fn search_to_define(object: Object, name: Name, value: Value, growth: Growth) -> Status {
    let shape = object.shape();
    let status = object.define(Key::Name(name), Descriptor::plain(value), growth);
    if status == Status::Done && is_cacheable(object, name) {
        note_addition(object, shape, name, true);
    }
    status
}
