//! Objects: a header, three pointers, then inline slots.
//!
//! Slots are numbered from zero. The first are hidden and hold internal state; each named property
//! has one of the rest, in the order of its layout. Slot `n` is inline if `n` is below the capacity,
//! and otherwise at `n - capacity` in the overflow cell. An unused slot holds no pointer.
//! So equal headers mean equal keys, attributes and places.

use crate::cell::KIND_MASK;

/// The prototype's address, or zero. With the header before it, it forms the 64-bit *shape*.
pub const PROTOTYPE: u32 = 4;
/// A `VALUES` cell, or `vm::EMPTY_VALUES`. In dictionary mode, the kernel's table.
pub const OVERFLOW: u32 = 8;
/// A cell whose `length` is the capacity for dense elements, which may be `vm::EMPTY_VALUES`. Sparse
/// and exotic elements are holes here. Any value in it but the hole is an own data property, and an array has holes
/// from its length on. Such a value may be overwritten in place if the header is exactly `VALUES`.
pub const ELEMENTS: u32 = 12;
pub const SLOTS: u32 = 16;

pub const fn slot(index: u32) -> u32 {
    SLOTS + 8 * index
}

pub const MAX_CAPACITY: u8 = 63;
const CAPACITY_SHIFT: u32 = 7;
/// Caches rest on this object's properties, so only the kernel may write them.
pub const WATCHED: u32 = 1 << 13;
/// A built-in object that has not been changed in any way. It is also `WATCHED`.
pub const PRISTINE: u32 = 1 << 14;
pub const LAYOUT_SHIFT: u32 = 15;

pub const fn header(kind: u8, capacity: u8, layout: u32) -> u32 {
    kind as u32 | (capacity as u32) << CAPACITY_SHIFT | layout << LAYOUT_SHIFT
}

pub const fn kind(header: u32) -> u8 {
    (header & KIND_MASK) as u8
}

pub const fn capacity(header: u32) -> u32 {
    header >> CAPACITY_SHIFT & MAX_CAPACITY as u32
}

pub const fn layout(header: u32) -> u32 {
    header >> LAYOUT_SHIFT
}

/// Layouts form trees. Ids below `ROOTS` have no properties and that many hidden slots.
/// An object with a root or static layout is extensible and, if an array, has a writable length.
pub mod layouts {
    pub const ROOTS: u32 = 16;
    pub const DICTIONARY: u32 = 16;
    /// A function whose `length`, `name` and (for kind `CONSTRUCTOR`) `prototype` are not made yet.
    pub const LAZY_FUNCTION: u32 = 17;
    /// The id of the first [`Static`] record. The kernel numbers its own layouts after the last.
    pub const FIRST_STATIC: u32 = 18;
    pub const LIMIT: u32 = 1 << (32 - super::LAYOUT_SHIFT);

    /// A layout known at build time: its parent, which comes earlier, and one more property.
    /// Adding that property to an object with the parent layout must give this very layout.
    #[repr(C)]
    #[derive(Clone, Copy)]
    pub struct Static {
        /// The parent's id, shifted left by eight, with the property's attributes below it.
        pub parent_and_attributes: u32,
        /// An interned string that is no array index, or a symbol.
        pub key: u32,
    }
}

pub mod attributes {
    pub const WRITABLE: u8 = 1;
    pub const ENUMERABLE: u8 = 2;
    pub const CONFIGURABLE: u8 = 4;
    /// The slot holds a `VALUES` cell of a getter and a setter, each a function or `undefined`.
    pub const ACCESSOR: u8 = 8;
    /// What assignment, literals and class fields give, private ones too.
    pub const PLAIN: u8 = WRITABLE | ENUMERABLE | CONFIGURABLE;
}

/// An array has one hidden slot, and a capacity of one.
pub mod array {
    /// An `Int` whose payload is unsigned.
    pub const LENGTH: u32 = 0;
    /// The most elements that a program can store densely, which take 1 GiB.
    pub const MAX_DENSE_LENGTH: u32 = 1 << 27;
    /// The header of an array with no named properties.
    pub const PLAIN_HEADER: u32 = super::header(crate::cell::kind::ARRAY, 1, 1);
}

/// The hidden slots of typed arrays and `DataView`. The kernel keeps the first two current when
/// the buffer is resized or detached.
pub mod view {
    /// An `Int`: elements (for `DataView`, bytes), or zero when detached or out of bounds.
    pub const LENGTH: u32 = 0;
    /// An `Int` whose payload is the address of the first element, outside the moving heap.
    pub const DATA: u32 = 1;
}

/// The hidden slots of anything callable.
pub mod function {
    /// The code's table index, with the address of its [`Info`] in the high half. That address is
    /// below 2 GiB, so the slot reads as a double.
    pub const CODE: u32 = 0;
    /// The environment, or `undefined`.
    pub const ENVIRONMENT: u32 = 1;
    /// Constructors only: the hole, or the current value of the own data property `prototype`.
    pub const PROTOTYPE: u32 = 2;

    #[repr(C)]
    pub struct Info {
        /// An interned string.
        pub name: u32,
        pub length: u16,
        /// The inline capacity of objects for which this function is `new.target`.
        pub instance_capacity: u8,
        pub flags: u8,
        /// The address of the UTF-8 source text, or zero for a built-in or if no code can ask for it.
        pub source: u32,
        /// With no address, more than zero means that the text was dropped.
        pub source_bytes: u32,
    }

    pub const CLASS: u8 = 1;
    pub const STRICT: u8 = 2;
}

/// The first hidden slots of a generator or a running async function.
pub mod coroutine {
    /// The saved frame. Only `Suspend` and `Resume` touch it; it starts as `undefined`.
    pub const FRAME: u32 = 0;
    /// How it is being resumed: 0 for next, 1 for throw, 2 for return.
    pub const MODE: u32 = 1;
    /// A Boolean that `Suspend` sets and `Resume` clears, so it is false once the function has ended.
    pub const SUSPENDED: u32 = 2;
}
