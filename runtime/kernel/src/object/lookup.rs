//! Finding a property on an object or along its prototypes, with no cache.

use aotc_layout::object::attributes::ACCESSOR;
use aotc_layout::object::function::PROTOTYPE;

use super::elements::character;
use super::layout::Layout;
use super::named::Property;
use super::{Key, Name, Object, Status, layout};
use crate::link::has_bigint;
use crate::value::Value;

/// Where a search ended.
#[derive(Clone, Copy)]
pub enum Found {
    Absent,
    At(Object, Property),
    Proxy(Object),
    /// A typed array answers for every numeric key, even one that it lacks.
    OutOfRange(Object),
}

/// [`Name::is_numeric`], or a cheaper test that keeps the conversions of Numbers from being linked.
pub type NumericTest = fn(Name) -> bool;

/// Where the search for a value's property starts. There is none for `undefined` and `null`.
pub fn first_holder(value: Value) -> Option<Object> {
    Some(Object(if value.is_object() {
        value.address()
    } else if value.is_string() {
        builtin!("StringPrototype")
    } else if value.is_number() {
        builtin!("NumberPrototype")
    } else if value.is_bool() {
        builtin!("BooleanPrototype")
    } else if value.is_symbol() {
        builtin!("SymbolPrototype")
    } else if has_bigint() && value.is_bigint() {
        builtin!("BigIntPrototype")
    } else {
        return None;
    }))
}

impl Found {
    /// The value, or the hole and a status if user code must give it.
    pub fn read(self) -> Value {
        match self {
            Found::At(_, property) if property.is(ACCESSOR) => call_getter(property.getter()),
            Found::At(_, property) => property.value,
            Found::Proxy(proxy) => Status::Proxy.with(proxy.value()).refuse(),
            Found::Absent | Found::OutOfRange(_) => Value::UNDEFINED,
        }
    }
}

#[inline(always)]
pub fn call_getter(getter: Value) -> Value {
    if getter.is_undefined() { getter } else { Status::Call.with(getter).refuse() }
}

impl Object {
    #[inline(always)]
    pub(super) fn own(self, key: Key) -> Option<Property> {
        match key {
            Key::Index(index) => self.own_element(index),
            Key::Name(name) => self.own_named(name),
        }
    }

    /// A private name is never inherited, and no proxy sees it.
    pub(super) fn search_named(self, name: Name, is_numeric: NumericTest) -> Found {
        layout::prepare();
        for holder in self.chain() {
            if let Some(property) = holder.own_named(name) {
                return Found::At(holder, property);
            } else if name.is_private() {
                break;
            } else if holder.is_proxy() {
                return Found::Proxy(holder);
            } else if holder.is_typed_array() && is_numeric(name) {
                return Found::OutOfRange(holder);
            }
        }
        Found::Absent
    }

    fn search_element(self, index: u32) -> Found {
        layout::prepare();
        for holder in self.chain() {
            if let Some(property) = holder.own_element(index) {
                return Found::At(holder, property);
            } else if holder.is_proxy() {
                return Found::Proxy(holder);
            } else if holder.is_typed_array() {
                return Found::OutOfRange(holder);
            }
        }
        Found::Absent
    }

    #[inline(always)]
    pub(super) fn search(self, key: Key) -> Found {
        match key {
            Key::Index(index) => self.search_element(index),
            Key::Name(name) => self.search_named(name, Name::is_numeric),
        }
    }

    pub fn get_own_data(self, key: Key) -> Option<Value> {
        self.own(key).map(Property::data).filter(|value| !value.is_hole())
    }

    /// The value, inherited or not. It is the hole if a getter or a proxy is in the way.
    pub fn get(self, key: Key) -> Value {
        self.search(key).read()
    }
}

#[inline(never)]
pub fn get_element(receiver: Value, index: u32) -> Value {
    if receiver.is_string()
        && let Some(text) = character(receiver.as_string(), index)
    {
        return text;
    }
    match first_holder(receiver) {
        Some(holder) => holder.search_element(index).read(),
        None => Status::Nullish.refuse(),
    }
}

/// The data property of that name, inherited or not, or else `undefined`. The key is a constant.
#[unsafe(no_mangle)]
pub extern "C" fn object_peek(object: Value, name: Value) -> Value {
    match Object::of(object).search_named(Name(name.address()), Name::is_numeric_word) {
        Found::At(_, property) if !property.is(ACCESSOR) => property.value,
        _ => Value::UNDEFINED,
    }
}

/// [`object_peek`] for `constructor`. As the key is not in the caller, it keeps no built-in constructor alive.
#[unsafe(no_mangle)]
pub extern "C" fn object_peek_constructor(object: Value) -> Value {
    super::dropped::peeking(|| object_peek(object, Value::string(atom!("constructor"))))
}

/// The attributes of an own property, or -1.
#[unsafe(no_mangle)]
pub extern "C" fn object_attributes(object: Value, key: Value) -> i32 {
    // No search is ever made in the layout of a dictionary or a lazy function.
    let name = Name::presumed(key);
    match name.and_then(|name| Layout(Object::of(object).layout_id()).recent_attributes(name.0)) {
        Some(attributes @ 0..) => attributes,
        // A `length` may lie outside the layout, and a built-in may have been trimmed.
        Some(_) if name != Some(Name::length()) && !Object::of(object).is_watched() => -1,
        _ => search_attributes(object, key),
    }
}

#[inline(never)]
fn search_attributes(object: Value, key: Value) -> i32 {
    if let Some(entry) = Object::of(object).evident_entry(key) {
        return entry.attributes().into();
    }
    Object::of(object).own(Key::from_value(key)).map_or(-1, |property| property.attributes.into())
}

/// The value or getter of an own property, or with `setter` its setter.
#[unsafe(no_mangle)]
pub extern "C" fn object_own_part(object: Value, key: Value, setter: bool) -> Value {
    match Object::of(object).own(Key::from_value(key)) {
        Some(property) if !property.is(ACCESSOR) => property.value,
        Some(property) if setter => property.setter(),
        Some(property) => property.getter(),
        None => Value::UNDEFINED,
    }
}

/// Whether `prototype` is among the object's prototypes, or the hole if that depends on a proxy.
#[unsafe(no_mangle)]
pub extern "C" fn object_inherits(object: Value, prototype: Value) -> Value {
    let mut object = Object::of(object);
    while let Some(next) = object.prototype() {
        if next == Object::of(prototype) {
            return Value::TRUE;
        }
        object = next;
    }
    if object.is_proxy() { Value::HOLE } else { Value::FALSE }
}

/// OrdinaryHasInstance, or the hole unless the function's `prototype` is at hand and no proxy has a say.
#[unsafe(no_mangle)]
pub extern "C" fn function_has_instance(function: Value, value: Value) -> Value {
    let function = Object::of(function);
    if !function.has_mirror() || !function.hidden(PROTOTYPE).is_object() {
        Value::HOLE
    } else if value.is_object() {
        object_inherits(value, function.hidden(PROTOTYPE))
    } else {
        Value::FALSE
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn inline_has_bigint() -> bool {
    has_bigint()
}
