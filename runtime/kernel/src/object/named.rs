//! Where an object keeps its named properties: in the slots of a layout, or in a dictionary.
//!
//! These functions only store. Their callers check attributes and tell the caches.

use aotc_layout::cell::kind;
use aotc_layout::object::{self as format, attributes, layouts};

use super::dictionary::{Dictionary, Entry};
use super::layout::{self, Growth, Layout};
use super::{Name, Object};
use crate::heap::{self, Values};
use crate::string::Str;
use crate::value::Value;

/// To change one property's attributes in a longer layout, a dictionary is cheaper than a new branch.
const MOST_SLOTS_TO_REBUILD: u32 = 32;

/// An own property.
#[derive(Clone, Copy)]
pub struct Property {
    /// For an accessor, the cell of its getter and setter.
    pub value: Value,
    /// The address of the value, or zero if it is computed: a length, a character or a typed element.
    pub slot: u32,
    pub attributes: u8,
}

impl Property {
    #[inline(always)]
    pub fn at(slot: u32, attributes: u8) -> Property {
        Property { value: heap::read_value(slot), slot, attributes }
    }

    #[inline(always)]
    pub fn of_entry(entry: Entry) -> Property {
        Property::at(entry.slot(), entry.attributes())
    }

    #[inline(always)]
    pub fn computed(value: Value, attributes: u8) -> Property {
        Property { value, slot: 0, attributes }
    }

    #[inline(always)]
    pub fn is(self, attribute: u8) -> bool {
        self.attributes & attribute != 0
    }

    #[inline(always)]
    pub fn getter(self) -> Value {
        Values(self.value.address()).get(0)
    }

    #[inline(always)]
    pub fn setter(self) -> Value {
        Values(self.value.address()).get(1)
    }

    /// The hole for an accessor.
    #[inline(always)]
    pub fn data(self) -> Value {
        if self.is(attributes::ACCESSOR) { Value::HOLE } else { self.value }
    }
}

impl Object {
    #[inline(always)]
    pub(super) fn dictionary(self) -> Option<Dictionary> {
        self.is_dictionary().then(|| Dictionary(self.overflow()))
    }

    /// The entry of a dictionary that is found with no conversion.
    #[inline(always)]
    pub(super) fn evident_entry(self, key: Value) -> Option<Entry> {
        self.dictionary()?.find(Value::string(Str(Name::evident(key)?.0)))
    }

    /// The address of a slot.
    #[inline(always)]
    pub(super) fn slot(self, number: u32) -> u32 {
        let capacity = format::capacity(self.header());
        if number < capacity { self.0 + format::slot(number) } else { self.overflow().slot(number - capacity) }
    }

    /// The property that this ancestor of the object's layout added.
    #[inline(always)]
    pub(super) fn property_of(self, layout: Layout) -> Property {
        Property::at(self.slot(layout.slots() - 1), layout.attributes())
    }

    pub(super) fn own_named(self, name: Name) -> Option<Property> {
        self.check_dropped(Some(name));
        if name == Name::length() {
            if self.is_array() {
                let attributes = if self.is_restricted(layout::FIXED_LENGTH) { 0 } else { attributes::WRITABLE };
                return Some(Property::computed(Value::uint(self.length()), attributes));
            } else if self.kind() == kind::STRING_OBJECT {
                return Some(Property::computed(Value::uint(self.hidden(0).as_string().len()), 0));
            }
        }
        if let Some(dictionary) = self.dictionary() {
            return dictionary.find(name.value()).map(Property::of_entry);
        }
        if self.layout_id() == layouts::LAZY_FUNCTION {
            if name != Name::length() && name != Name::prototype() && name.0 != atom!("name").0 {
                return None;
            }
            self.materialize();
            return self.own_named(name);
        }
        Layout::of(self).find(name).map(|layout| self.property_of(layout))
    }

    /// The name must be new.
    pub(super) fn add_named(self, name: Name, value: Value, attributes: u8, growth: Growth) {
        self.materialize();
        if !self.is_dictionary()
            && let Some(layout) = Layout::of(self).extend(name.value(), attributes, growth)
        {
            self.set_layout_id(layout.0);
            self.fill_slot(layout.slots() - 1, value);
        } else {
            self.add_to_dictionary(name.value(), value, attributes);
        }
    }

    /// Stores in the first unused slot, making room for it.
    pub(super) fn fill_slot(self, number: u32, value: Value) {
        let overflow = self.overflow();
        if number == format::capacity(self.header()) + overflow.len() {
            self.set_overflow(Values::with_prefix(overflow.as_slice(), (2 * overflow.len()).max(4), Value::UNDEFINED));
        }
        heap::store_value(self.slot(number), value);
    }

    /// Gives an object that has no slots in use the layout and the values of another.
    pub(super) fn take_layout(self, layout: Layout, source: Object) {
        /// A copy is often made in order to add something.
        const SPARE: u32 = 2;
        self.set_layout_id(layout.0);
        if let Some(outside @ 1..) = layout.slots().checked_sub(format::capacity(self.header())) {
            self.set_overflow(Values::new(outside + SPARE, Value::UNDEFINED));
        }
        for number in 0..layout.slots() {
            let (slot, value) = (self.slot(number), heap::read_value(source.slot(number)));
            if heap::is_young(slot) { heap::write(slot, value) } else { heap::store_value(slot, value) }
        }
    }

    pub(super) fn add_to_dictionary(self, key: Value, value: Value, attributes: u8) {
        self.set_overflow(self.become_dictionary().insert(key, value, attributes).0);
    }

    pub(super) fn become_dictionary(self) -> Dictionary {
        self.materialize();
        if let Some(dictionary) = self.dictionary() {
            return dictionary;
        }
        let layout = Layout::of(self);
        let dictionary = Dictionary::new(layout.lineage().len() as u32 + 1, layout.restrictions());
        for &ancestor in layout.lineage() {
            let property = self.property_of(ancestor);
            dictionary.append(ancestor.key(), property.value, property.attributes);
            heap::write(property.slot, Value::UNDEFINED);
        }
        self.set_layout_id(layouts::DICTIONARY);
        self.set_overflow(dictionary.0);
        dictionary
    }

    /// Replaces a stored property, which keeps its place in the order.
    pub(super) fn reconfigure_named(self, name: Name, slot: u32, value: Value, attributes: u8) {
        heap::store_value(slot, value);
        let layout = Layout::of(self);
        if !self.is_dictionary()
            && layout.slots() <= MOST_SLOTS_TO_REBUILD
            && let Some(layout) = layout.rebuild(&|each, old| if each == name { attributes } else { old })
        {
            self.set_layout_id(layout.0);
        } else if let Some(entry) = self.become_dictionary().find(name.value()) {
            entry.set_attributes(attributes);
        }
    }

    pub(super) fn remove_named(self, name: Name) {
        let layout = Layout::of(self);
        if layout.name() == name {
            heap::write(self.property_of(layout).slot, Value::UNDEFINED);
            self.set_layout_id(layout.parent().0);
        } else {
            self.remove_from_dictionary(name.value());
        }
    }

    pub(super) fn remove_from_dictionary(self, key: Value) {
        let dictionary = self.become_dictionary();
        dictionary.remove(key);
        self.set_overflow(dictionary.compacted().0);
    }

    pub(super) fn is_restricted(self, restriction: u8) -> bool {
        let restrictions = match self.dictionary() {
            Some(dictionary) => dictionary.counts().restrictions as u8,
            None => Layout::of(self).restrictions(),
        };
        restrictions & restriction != 0
    }

    pub(super) fn restrict(self, restriction: u8) {
        if self.is_restricted(restriction) {
            return;
        }
        self.materialize();
        self.soil();
        if !self.is_dictionary()
            && let Some(layout) = Layout::of(self).restrict(restriction)
        {
            self.set_layout_id(layout.0);
        } else {
            self.become_dictionary().counts().restrictions |= u32::from(restriction);
        }
    }
}
