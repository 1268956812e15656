//! `process.env`, whose stores and definitions all end in [`Status::Proxy`](super::Status).
//!
//! It is a watched dictionary with no dense elements, so no cache or shortcut ever stores to it.

use aotc_layout::cell::kind;
use aotc_layout::object as format;
use aotc_layout::object::attributes::PLAIN;

use super::{Key, Object};
use crate::heap;
use crate::value::Value;

impl Object {
    /// The test folds away in a program that has no `process.env`.
    #[inline(always)]
    pub(super) fn is_variables(self) -> bool {
        link_constant!("optional:VariablesPrototype") != 0 && self.kind() == kind::VARIABLES
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn variables_new(prototype: Value) -> Value {
    let variables = Object(heap::allocate_object(format::header(kind::VARIABLES, 0, 0), prototype.address()));
    variables.become_dictionary();
    variables.watch();
    variables.value()
}

#[unsafe(no_mangle)]
pub extern "C" fn variables_put(variables: Value, name: Value, value: Value) {
    let (variables, key) = (Object::of(variables), Key::from_value(name));
    variables.note_change(key);
    match variables.own(key) {
        Some(old) => heap::store_value(old.slot, value),
        None => variables.add_to_dictionary(key.word(), value, PLAIN),
    }
}
