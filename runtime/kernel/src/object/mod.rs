//! The object model: properties, elements, prototypes and the caches that rest on them.
//!
//! Nothing here runs user code. An operation that meets a getter, a setter or a proxy stops before it
//! has changed anything and reports a [`Status`], and `runtime/builtins/core` carries on from there.

mod access;
mod arguments;
mod cache;
mod define;
mod dictionary;
mod dropped;
mod elements;
mod enumerate;
mod function;
mod guarded;
mod integrity;
mod key;
pub mod layout;
mod lookup;
mod named;
mod stack;
mod status;
mod training;
mod variables;
mod watch;

use aotc_layout::cell::kind;
use aotc_layout::object::{self as format, ELEMENTS, OVERFLOW, PROTOTYPE, layouts};
pub use cache::Site;
pub use guarded::{cache_define, cache_load, cache_store, keyed_store};
pub use key::{Key, Name};
pub use layout::Layout;
use status::Status;
pub use training::save_records;
pub use watch::cache_watch;

use crate::heap::{self, Values};
use crate::value::Value;

/// The address of an object.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Object(pub u32);

impl Object {
    #[inline(always)]
    pub fn of(value: Value) -> Object {
        Object(value.address())
    }

    /// An empty ordinary object with inline room for `capacity` properties. The prototype may be zero.
    pub fn ordinary(prototype: u32, capacity: u32) -> Object {
        let capacity = capacity.min(format::MAX_CAPACITY.into()) as u8;
        Object(heap::allocate_object(format::header(kind::ORDINARY, capacity, 0), prototype))
    }

    /// What `{}` makes.
    pub fn plain(capacity: u32) -> Object {
        Object::ordinary(builtin!("ObjectPrototype"), capacity)
    }

    #[inline(always)]
    pub fn value(self) -> Value {
        Value::object(self.0)
    }

    #[inline(always)]
    pub fn header(self) -> u32 {
        heap::read_u32(self.0)
    }

    #[inline(always)]
    fn set_header(self, header: u32) {
        heap::write_u32(self.0, header);
    }

    /// The header and the prototype.
    #[inline(always)]
    fn shape(self) -> u64 {
        heap::read(self.0)
    }

    #[inline(always)]
    pub fn kind(self) -> u8 {
        heap::kind(self.0)
    }

    #[inline(always)]
    pub fn prototype(self) -> Option<Object> {
        let address = heap::read_u32(self.0 + PROTOTYPE);
        (address != 0).then_some(Object(address))
    }

    #[inline(always)]
    pub fn hidden(self, index: u32) -> Value {
        heap::read_value(self.0 + format::slot(index))
    }

    #[inline(always)]
    pub fn set_hidden(self, index: u32, value: Value) {
        heap::store_value(self.0 + format::slot(index), value);
    }

    /// As long as the capacity, with holes where there is no dense element.
    #[inline(always)]
    pub fn elements(self) -> Values {
        Values(heap::read_u32(self.0 + ELEMENTS))
    }

    #[inline(always)]
    pub fn set_elements(self, elements: Values) {
        heap::store_pointer(self.0 + ELEMENTS, elements.0);
    }

    #[inline(always)]
    fn overflow(self) -> Values {
        Values(heap::read_u32(self.0 + OVERFLOW))
    }

    fn set_overflow(self, overflow: Values) {
        heap::store_pointer(self.0 + OVERFLOW, overflow.0);
    }

    #[inline(always)]
    fn layout_id(self) -> u32 {
        format::layout(self.header())
    }

    #[inline(always)]
    fn set_layout_id(self, id: u32) {
        self.set_header(self.header() & ((1 << format::LAYOUT_SHIFT) - 1) | id << format::LAYOUT_SHIFT);
    }

    #[inline(always)]
    fn is_dictionary(self) -> bool {
        self.layout_id() == layouts::DICTIONARY
    }

    #[inline(always)]
    pub fn is_array(self) -> bool {
        self.kind() == kind::ARRAY
    }

    #[inline(always)]
    pub fn is_typed_array(self) -> bool {
        kind::TYPED_ARRAYS.contains(&self.kind())
    }

    #[inline(always)]
    pub fn is_proxy(self) -> bool {
        matches!(self.kind(), kind::PROXY | kind::FUNCTION_PROXY | kind::CONSTRUCTOR_PROXY)
    }

    /// The object and its prototypes, as far as a proxy, whose prototype field is zero.
    #[inline(always)]
    fn chain(self) -> impl Iterator<Item = Object> {
        core::iter::successors(Some(self), |object| object.prototype())
    }
}
