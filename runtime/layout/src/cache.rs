//! The inline cache of one property access. It starts as zeros, which match nothing.
//!
//! The kernel fills and clears it. Compiled code reads these fields; the rest is the kernel's.

pub const BYTES: u32 = 48;

/// An object with this header has the property as own data, inline at [`OFFSET`].
/// In the cache of a store, it is also writable in place.
pub const HEADER: u32 = 0;
/// In bytes from the start of the object.
pub const OFFSET: u32 = 4;
/// For a load: an object with this shape gives [`VALUE`], which is inherited or absent. If the
/// receiver was a primitive or a `WATCHED` object, the shape is one instead, and stands for that
/// receiver's type or that very object (see `cache_watch`).
///
/// For a store: an object with this shape gains the property by taking the header in the low half
/// of [`VALUE`] and storing inline at the offset in its high half.
pub const SHAPE: u32 = 8;
pub const VALUE: u32 = 16;

/// The size of a table of the headers that have passed a guard, indexed by the low bits of their layouts. No object's
/// header is zero.
pub const HEADERS_BYTES: u32 = 256;
