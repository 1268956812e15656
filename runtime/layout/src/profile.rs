//! What a training build records, and the file that it leaves for the compiler as it exits.
//!
//! The file is little-endian 32-bit words, and holds three lists, each after its length:
//!
//! - the sites that ran, as [`Site`]s;
//! - the classes of ordinary objects: a header, a prototype, and the list of the keys' addresses, which has
//!   just a zero if the object is a dictionary or has a restriction or an unusual property;
//! - pairs of a constructor's `Info` and a prototype that it gave its instances.

/// How many functions or classes one site tells apart.
pub const ENTRIES: usize = 6;

/// The kinds of value that are no objects. They lie below `cell::kind::FIRST_OBJECT`, and share a set with those.
pub mod kind {
    pub const INT32: u8 = 0;
    /// A safe integer beyond those.
    pub const WIDE: u8 = 1;
    /// Any other Number, such as `-0`.
    pub const FRACTION: u8 = 2;
    pub const BOOLEAN: u8 = 3;
    pub const UNDEFINED: u8 = 4;
    pub const NULL: u8 = 5;
    pub const STRING: u8 = 6;
    pub const SYMBOL: u8 = 7;
    pub const BIGINT: u8 = 8;
    /// Of a receiver: caches rest on it.
    pub const WATCHED: u8 = 9;
    /// Of a receiver: a getter, a setter or a proxy answered for it.
    pub const ACCESSOR: u8 = 10;

    /// In the order of their numbers.
    pub const NAMES: [&str; 11] = [
        "int32",
        "wide",
        "fraction",
        "boolean",
        "undefined",
        "null",
        "string",
        "symbol",
        "bigint",
        "watched",
        "accessor",
    ];
}

/// Every count stops at `u32::MAX`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Site {
    pub number: u32,
    pub count: u32,
    /// How often the value was of the kind `FRACTION`.
    pub fractions: u32,
    /// How often it found no room among the entries.
    pub others: u32,
    /// The `Info` of the inherited getter that answered last, or zero.
    pub getter: u32,
    /// A set of kinds, lowest word first.
    pub kinds: [u32; 4],
    /// A receiver's class, or another value's `Info` if it is a function; each with a count, which is zero if it is free.
    pub entries: [[u32; 2]; ENTRIES],
}

impl Site {
    pub const WORDS: usize = 9 + 2 * ENTRIES;

    pub fn to_words(&self) -> impl Iterator<Item = u32> {
        let Site { number, count, fractions, others, getter, kinds, entries } = *self;
        [number, count, fractions, others, getter].into_iter().chain(kinds).chain(entries.into_iter().flatten())
    }

    pub fn from_words(words: &[u32; Site::WORDS]) -> Site {
        let [number, count, fractions, others, getter, ref rest @ ..] = *words;
        let kinds = core::array::from_fn(|index| rest[index]);
        let entries = core::array::from_fn(|index| [rest[4 + 2 * index], rest[5 + 2 * index]]);
        Site { number, count, fractions, others, getter, kinds, entries }
    }
}
