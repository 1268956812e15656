//! Extensibility, sealing, freezing and the prototype link.

use aotc_layout::cell::kind;
use aotc_layout::object::PROTOTYPE;
use aotc_layout::object::attributes::WRITABLE;

use super::layout::{FIXED_LENGTH, Layout, NOT_EXTENSIBLE};
use super::{Key, Name, Object, Status, cache, elements};
use crate::heap;
use crate::value::Value;

#[unsafe(no_mangle)]
pub extern "C" fn object_is_extensible(object: Value) -> bool {
    !Object::of(object).is_restricted(NOT_EXTENSIBLE)
}

#[unsafe(no_mangle)]
pub extern "C" fn object_prevent_extensions(object: Value) {
    Object::of(object).restrict(NOT_EXTENSIBLE);
}

/// Takes attributes from every property of an object that is not extensible. An exotic object is left
/// as it is, and gives false.
#[unsafe(no_mangle)]
pub extern "C" fn object_take_attributes(object: Value, lost: u32) -> bool {
    let (object, lost) = (Object::of(object), lost as u8);
    if object.is_proxy() || object.is_typed_array() || matches!(object.kind(), kind::MAPPED_ARGUMENTS | kind::NAMESPACE)
    {
        return false;
    }
    if object.is_watched() {
        object.soil();
        cache::forget_all();
    }
    elements::take_attributes(object.elements(), lost);
    let change = |name: Name, attributes: u8| if name.is_private() { attributes } else { attributes & !lost };
    if !object.is_dictionary()
        && let Some(layout) = Layout::of(object).rebuild(&change)
    {
        object.set_layout_id(layout.0);
    } else {
        for entry in object.become_dictionary().entries().filter(|entry| !Key::from_word(entry.key()).is_private()) {
            entry.set_attributes(entry.attributes() & !lost);
        }
    }
    if object.is_array() && lost & WRITABLE != 0 {
        object.restrict(FIXED_LENGTH);
    }
    true
}

/// OrdinarySetPrototypeOf. A cycle gives `NotConfigurable`, and `Object.prototype` gives `ReadOnly`.
#[unsafe(no_mangle)]
pub extern "C" fn object_set_prototype(object: Value, prototype: Value) -> Status {
    let object = Object::of(object);
    let prototype = prototype.is_object().then(|| Object::of(prototype));
    if object.prototype() == prototype {
        Status::Done
    } else if object.0 == builtin!("ObjectPrototype") {
        Status::ReadOnly
    } else if object.is_restricted(NOT_EXTENSIBLE) {
        Status::NotExtensible
    } else if prototype.is_some_and(|prototype| prototype.chain().any(|each| each == object)) {
        Status::NotConfigurable
    } else {
        object.note_new_prototype();
        prototype.into_iter().for_each(Object::watch);
        heap::store_pointer(object.0 + PROTOTYPE, prototype.map_or(0, |prototype| prototype.0));
        Status::Done
    }
}
