//! Walking an object's own properties in the specification's order, and the quick ways of listing
//! and copying them. None of this is for proxies.

use alloc::vec::Vec;

use aotc_layout::cell::kind;
use aotc_layout::object::PRISTINE;
use aotc_layout::object::attributes::ENUMERABLE;

use super::layout::{Growth, Layout};
use super::named::Property;
use super::{Key, Name, Object, Status, access};
use crate::value::Value;

/// Gives whether to go on.
type Visit<'a> = &'a mut dyn FnMut(Key, Property) -> bool;

impl Object {
    /// Visits the enumerable string keys until `visit` gives false, and says whether it never did.
    /// The value of an accessor is the hole.
    pub fn for_each_enumerable(self, mut visit: impl FnMut(Key, Value) -> bool) -> bool {
        let layout = Layout::of(self);
        if !layout.is_root() && layout.is_regular() && self.kind() == kind::ORDINARY && self.elements().len() == 0 {
            return layout.lineage().iter().all(|&each| visit(Key::Name(each.name()), self.property_of(each).value));
        }
        let mut filtered = |key, property: Property| !property.is(ENUMERABLE) || visit(key, property.data());
        self.walk_elements(&mut filtered) && self.walk_named(false, &mut filtered)
    }

    /// How many indices from zero on may be own properties without being sparse.
    fn element_bound(self) -> u32 {
        let dense = self.elements().len();
        match self.kind() {
            kind::ARRAY => dense.min(self.length()),
            kind::STRING_OBJECT => dense.max(self.hidden(0).as_string().len()),
            kind::MAPPED_ARGUMENTS => dense.max(self.mapped_count()),
            _ if self.is_typed_array() => self.length(),
            _ => dense,
        }
    }

    fn may_have_elements(self) -> bool {
        self.element_bound() != 0 || self.sparse().is_some()
    }

    fn walk_elements(self, visit: Visit) -> bool {
        let bound = self.element_bound();
        let mut far = Vec::new();
        if let Some(sparse) = self.sparse() {
            let keys = sparse.entries().map(|entry| entry.key());
            far.extend(keys.filter(|key| key.is_int() && key.address() >= bound).map(Value::address));
            heapsort(&mut far);
        }
        let mut indices = (0..bound).chain(far);
        indices.all(|index| self.own_element(index).is_none_or(|property| visit(Key::Index(index), property)))
    }

    /// Visits either the string keys or the symbols that are not private.
    fn walk_named(self, symbols: bool, visit: Visit) -> bool {
        self.materialize();
        if !symbols
            && matches!(self.kind(), kind::ARRAY | kind::STRING_OBJECT)
            && self.own_named(Name::length()).is_some_and(|length| !visit(Key::Name(Name::length()), length))
        {
            return false;
        }
        let mut step = |key: Value, property| {
            let is_wanted =
                if symbols { key.is_symbol() && !Name(key.address()).is_private() } else { key.is_string() };
            !is_wanted || visit(Key::from_word(key), property)
        };
        match self.dictionary() {
            Some(dictionary) => dictionary.entries().all(|entry| step(entry.key(), Property::of_entry(entry))),
            None => Layout::of(self).lineage().iter().all(|&layout| step(layout.key(), self.property_of(layout))),
        }
    }

    /// Appends either the own symbols or the own strings to a list.
    fn list_keys(self, list: Object, symbols: bool) {
        self.check_dropped(None);
        let mut collect = |key: Key, _| {
            list.push(key.to_value());
            true
        };
        if !symbols {
            self.walk_elements(&mut collect);
        }
        if !symbols || self.is_dictionary() || !Layout::of(self).is_regular() {
            self.walk_named(symbols, &mut collect);
        }
    }

    /// The layout's list of enumerable string keys, if the object has no others.
    fn shared_keys(self) -> Option<Object> {
        (!self.is_dictionary() && !self.may_have_elements()).then(|| Layout::of(self).enumerable_keys())
    }

    /// A new array of what `item` makes of each enumerable string key. It is the hole if any item is.
    fn list_enumerable(self, item: fn(Key, Value) -> Value) -> Value {
        let list = Object::array_with_capacity(self.shared_keys().map_or(0, Object::length));
        let is_whole = self.for_each_enumerable(|key, value| {
            let item = item(key, value);
            list.push(item);
            !item.is_hole()
        });
        if is_whole { list.value() } else { Value::HOLE }
    }

    fn has_enumerable(self) -> bool {
        if self.0 == builtin!("ObjectPrototype") && self.header() & PRISTINE != 0 {
            return false;
        }
        self.shared_keys().map_or_else(|| !self.for_each_enumerable(|_, _| false), |keys| keys.length() != 0)
    }
}

/// A fraction of the size of the standard library's sorts, and as good for this rare use.
fn heapsort(items: &mut [u32]) {
    let count = items.len();
    for step in (0..count + count / 2).rev() {
        let (mut parent, end) = if step >= count { (step - count, count) } else { (0, step) };
        if step < count {
            items.swap(0, step);
        }
        loop {
            let left = 2 * parent + 1;
            let child = left + usize::from(left + 1 < end && items[left] < items[left + 1]);
            if child >= end || items[parent] >= items[child] {
                break;
            }
            items.swap(parent, child);
            parent = child;
        }
    }
}

/// [[OwnPropertyKeys]].
#[unsafe(no_mangle)]
pub extern "C" fn object_own_keys(object: Value) -> Value {
    let keys = Object::array_with_capacity(0);
    Object::of(object).list_keys(keys, false);
    Object::of(object).list_keys(keys, true);
    keys.value()
}

/// Either the symbols among [[OwnPropertyKeys]], or the strings.
#[unsafe(no_mangle)]
pub extern "C" fn object_own_keys_of_type(object: Value, symbols: bool) -> Value {
    let keys = Object::array_with_capacity(0);
    Object::of(object).list_keys(keys, symbols);
    keys.value()
}

/// The own keys that are not indices.
#[unsafe(no_mangle)]
pub extern "C" fn object_named_keys(object: Value) -> Value {
    let keys = Object::array_with_capacity(0);
    Object::of(object).walk_named(false, &mut |key, _| {
        keys.push(key.to_value());
        true
    });
    Object::of(object).list_keys(keys, true);
    keys.value()
}

/// `Object.keys`.
#[unsafe(no_mangle)]
pub extern "C" fn object_enumerable_keys(object: Value) -> Value {
    match Object::of(object).shared_keys() {
        Some(keys) => Object::array(keys.values()).value(),
        None => Object::of(object).list_enumerable(|key, _| key.to_value()),
    }
}

/// `Object.values`, or the hole if there is an accessor.
#[unsafe(no_mangle)]
pub extern "C" fn object_values(object: Value) -> Value {
    Object::of(object).list_enumerable(|_, value| value)
}

/// `Object.entries`, or the hole if there is an accessor.
#[unsafe(no_mangle)]
pub extern "C" fn object_entries(object: Value) -> Value {
    Object::of(object).list_enumerable(|key, value| {
        if value.is_hole() { value } else { Object::array(&[key.to_value(), value]).value() }
    })
}

/// The keys for `for…in`, which may be shared. It is the hole if a prototype adds any, or user code may run.
#[unsafe(no_mangle)]
pub extern "C" fn object_for_in_keys(value: Value) -> Value {
    let object = Object::of(value);
    if object
        .chain()
        .any(|each| each.is_proxy() || each.kind() == kind::NAMESPACE || each != object && each.has_enumerable())
    {
        return Value::HOLE;
    }
    object.shared_keys().map_or_else(|| object_enumerable_keys(value), Object::value)
}

/// Copies by definition or by assignment, so far as that runs no user code. Gives -1 when all is done,
/// or else how many of the source's own keys are. `excluded` is a list of keys, or `undefined`.
#[unsafe(no_mangle)]
pub extern "C" fn object_copy(target: Value, source: Value, excluded: Value, assign: bool) -> i32 {
    let (target, source) = (Object::of(target), Object::of(source));
    let layout = Layout::of(source);
    if source.kind() != kind::ORDINARY || source.is_dictionary() || source.may_have_elements() || !layout.is_regular() {
        return 0;
    }
    let lineage = layout.lineage();
    let excluded = if excluded.is_object() { Object::of(excluded).values() } else { &[] };
    let is_blank = target.kind() == kind::ORDINARY && target.layout_id() == 0 && !target.is_watched();
    if !assign
        && is_blank
        && excluded.is_empty()
        && layout.restrictions() == 0
        && layout.slots() as usize == lineage.len()
    {
        target.take_layout(layout, source);
        return -1;
    }
    let stopped = lineage.iter().position(|&each| {
        let (name, value) = (each.name(), source.property_of(each).value);
        if excluded.iter().any(|&key| Key::from_value(key) == Key::Name(name)) {
            return false;
        }
        let status = if assign {
            access::store(target, name, value)
        } else {
            access::define(target, name, value, Growth::Keyed)
        };
        status != Status::Done
    });
    stopped.map_or(-1, |done| done as i32)
}
