//! Loads, stores and definitions, through the caches.
//!
//! Each tries the site's own entries, then the shared table, and only then searches. A search fills
//! the table, and a hit in the table fills the site, so code that runs once costs its site nothing.
//! The first two steps need no stack frame.

use aotc_layout::cell::kind;
use aotc_layout::object as format;
use aotc_layout::object::attributes::{ACCESSOR, PLAIN, WRITABLE};
use aotc_layout::vm::Fuse;

use super::cache::{Action, LOADS, STORES, Site};
use super::define::{Descriptor, search_to_assign};
use super::key::is_key;
use super::layout::{Growth, Layout};
use super::lookup::{Found, NumericTest, call_getter, first_holder, get_element};
use super::named::Property;
use super::{Key, Name, Object, Status, elements, watch};
use crate::value::{Tag, Value};
use crate::{buffer, heap};

#[inline(always)]
fn pair(low: u32, high: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[inline(always)]
fn high(pair: u64) -> u32 {
    (pair >> 32) as u32
}

/// A primitive's type stands in for a shape, with a kind that no object has.
#[inline(always)]
fn shape_of(value: Value) -> u64 {
    if value.is_object() {
        Object::of(value).shape()
    } else {
        pair(kind::BYTES.into(), value.high().max(Tag::Int as u32))
    }
}

impl Object {
    /// How to reach a slot of any object with this header.
    fn place_of(self, slot: u32) -> (Action, u64) {
        let offset = slot.wrapping_sub(self.0);
        if offset < format::slot(format::capacity(self.header())) {
            (Action::Inline, pair(self.header(), offset))
        } else {
            (Action::Overflow, pair(self.header(), slot - self.overflow().0))
        }
    }

    /// The slot that a site's other two places give.
    #[inline(always)]
    fn slot_known_to(self, site: Site) -> Option<u32> {
        match site.second(self.header()) {
            Some(offset) => Some(self.0 + offset),
            None => Some(self.overflow().0 + site.overflow(self.header())?),
        }
    }

    #[inline(always)]
    fn add_inline(self, addition: u64, value: Value) {
        self.set_header(addition as u32);
        heap::store_value(self.0 + high(addition), value);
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
        Key::Index(index) if object.is_plain_array() && watch::is_intact(Fuse::ArrayHoles) => {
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

/// The string or symbol at the address that a named access was given.
#[unsafe(no_mangle)]
pub extern "C" fn object_key_at(name: Name) -> Value {
    name.value()
}
