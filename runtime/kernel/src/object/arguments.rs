//! `arguments` objects.
//!
//! A mapped argument is a hole among the dense elements, so compiled code leaves it to the kernel,
//! which reads and writes the parameter's slot in the environment.

use aotc_layout::cell::kind;
use aotc_layout::object::attributes::{ACCESSOR, CONFIGURABLE, PLAIN, WRITABLE};
use aotc_layout::object::{self as format, layouts};

use super::layout::Growth;
use super::named::Property;
use super::{Name, Object};
use crate::global::Global;
use crate::heap::{self, Values};
use crate::value::Value;

const ENVIRONMENT: u32 = 0;
/// For each argument, the hole or an `Int`: the slot, shifted left by eight, over the attributes.
const MAP: u32 = 1;
const HIDDEN_SLOTS: u32 = 2;
const PROPERTIES: u32 = 3;

/// The layouts with a `callee` that is data, and that is an accessor, once they are known.
static LAYOUTS: [Global<u32>; 2] = [Global::new(0), Global::new(0)];

impl Object {
    /// How many arguments may be mapped.
    pub(super) fn mapped_count(self) -> u32 {
        self.map().len()
    }

    fn map(self) -> Values {
        Values(self.hidden(MAP).address())
    }

    pub(super) fn mapped_argument(self, index: u32) -> Option<Property> {
        let entry = self.map().as_slice().get(index as usize).filter(|entry| !entry.is_hole())?.address();
        Some(Property::at(Values(self.hidden(ENVIRONMENT).address()).slot(entry >> 8), entry as u8))
    }

    pub(super) fn unmap(self, index: u32) {
        self.map().set(index, Value::HOLE);
    }

    /// Gives whether the argument is still mapped, which it is only while it is writable data.
    pub(super) fn reconfigure_mapped(self, index: u32, value: Value, attributes: u8) -> bool {
        let Some(property) = self.mapped_argument(index).filter(|_| attributes & ACCESSOR == 0) else { return false };
        heap::store_value(property.slot, value);
        self.map().set(index, Value::int(self.map().get(index).as_int() & !0xFF | i32::from(attributes)));
        attributes & WRITABLE != 0
    }
}

/// In strict code, `callee` is the function that throws. `iterator` is `Array.prototype.values`.
#[unsafe(no_mangle)]
pub extern "C" fn arguments_new(list: Value, callee: Value, strict: bool, iterator: Value) -> Value {
    let list = Object::of(list);
    let header = format::header(kind::ARGUMENTS, (HIDDEN_SLOTS + PROPERTIES) as u8, HIDDEN_SLOTS);
    let object = Object(heap::allocate_object(header, builtin!("ObjectPrototype")));
    if list.length() != 0 {
        object.set_elements(Values::from_slice(heap::slice(list.elements().slot(0), list.length())));
    }
    let hidden = WRITABLE | CONFIGURABLE;
    let (callee, callee_attributes) =
        if strict { (Values::new(2, callee).value(), ACCESSOR) } else { (callee, hidden) };
    let length = Value::uint(list.length());
    let known = &LAYOUTS[usize::from(strict)];
    if known.get() >= layouts::FIRST_STATIC {
        object.set_layout_id(known.get());
        heap::write(object.0 + format::slot(HIDDEN_SLOTS), [length, callee, iterator]);
    } else {
        object.add_named(Name::length(), length, hidden, Growth::Named);
        object.add_named(Name(atom!("callee").0), callee, callee_attributes, Growth::Named);
        object.add_named(Name(builtin!("symbolIterator")), iterator, hidden, Growth::Named);
        known.set(object.layout_id());
    }
    object.value()
}

/// Maps the arguments of a new object. `slots` has a slot of the environment for each parameter, or -1.
#[unsafe(no_mangle)]
pub extern "C" fn arguments_map(object: Value, environment: Value, slots: Value) -> Value {
    let (object, slots) = (Object::of(object), Object::of(slots));
    let map = Values::new(slots.length().min(object.elements().len()), Value::HOLE);
    for index in 0..map.len() {
        let slot = slots.dense(index).as_number() as i32;
        if slot >= 0 {
            map.set(index, Value::int(slot << 8 | i32::from(PLAIN)));
            object.elements().set(index, Value::HOLE);
        }
    }
    object.set_hidden(ENVIRONMENT, environment);
    object.set_hidden(MAP, map.value());
    object.set_header(object.header() - u32::from(kind::ARGUMENTS) + u32::from(kind::MAPPED_ARGUMENTS));
    object.value()
}
