//! The ordered hash table behind `Map`, `Set` and their weak kin. Keys compare by SameValueZero.
//!
//! Entries lie in the order of their addition. Deleting one leaves a hole until the table is rebuilt.
//! An object hashes by its address, so a table notes where its young keys start, and links those again
//! when it finds that a collection has run. A key is young for at most two of them.

mod cursor;
mod exports;
mod spill;

use aotc_layout::string;
use aotc_layout::value::hash_integer;

use crate::heap::{self, Bytes, Values};
use crate::value::{Value, bigint_bytes, strict_equal};

/// Pairs of a key and a value. A deleted or unused pair is two holes.
const ENTRIES: u32 = 0;
/// A [`Header`], then a [`Link`] for each pair, then as many buckets.
const INDEX: u32 = 1;
/// See [`cursor`].
const SERIALS: u32 = 2;
/// See [`spill`].
const SPILL: u32 = 3;

const MIN_CAPACITY: u32 = 4;
/// The largest that V8 allows too.
const MAX_CAPACITY: u32 = 1 << 24;
/// Ends a chain, and stands for no position.
const NONE: u32 = u32::MAX;

#[derive(Default)]
#[repr(C)]
struct Header {
    /// A power of two.
    capacity: u32,
    /// How many positions have been filled.
    used: u32,
    /// In a weak table this also counts the entries that the collector has cleared.
    size: u32,
    /// No earlier position has a young key.
    first_young: u32,
    /// The number of collections when the young keys were hashed.
    hashed_at: u64,
    cursors: cursor::State,
    is_weak: bool,
    has_spill: bool,
    /// Of a weak table: [`heap::clearings`] when its holes were last counted.
    counted_at: u16,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Link {
    hash: u32,
    next: u32,
}

/// A table's cells, found once for each operation.
struct Table {
    cell: Values,
    entries: Values,
    header: &'static mut Header,
}

/// Keys that are the same Number get the same bits.
#[inline(always)]
fn normalize(key: Value) -> Value {
    if key.is_number() && !key.is_int() { Value::number(key.as_number() + 0.0) } else { key }
}

#[inline(always)]
fn hash(key: Value) -> u32 {
    if key.is_int() {
        hash_integer(key.address())
    } else if key.is_string() {
        key.as_string().hash()
    } else if key.is_object() {
        hash_integer(key.address() / 8)
    } else {
        hash_rare(key)
    }
}

#[inline(never)]
fn hash_rare(key: Value) -> u32 {
    let bits = key.0.to_le_bytes();
    let bytes = if key.is_bigint() { bigint_bytes(key.address()) } else { &bits };
    string::hash(bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes))
}

#[inline(always)]
fn is_movable(key: Value) -> bool {
    key.is_object() && heap::is_young(key.address())
}

impl Table {
    fn new(is_weak: bool) -> Table {
        Table::emptied(Values::new(SPILL + 1, Value::UNDEFINED), MIN_CAPACITY, is_weak)
    }

    /// Gives `cell` new storage with nothing in it.
    fn emptied(cell: Values, capacity: u32, is_weak: bool) -> Table {
        let entries = Values::new(2 * capacity, Value::HOLE);
        if is_weak {
            heap::make_weak(entries);
        }
        let index = Bytes::uninitialized(size_of::<Header>() as u32 + capacity * (size_of::<Link>() as u32 + 4));
        heap::write(index.data(), Header { capacity, first_young: NONE, is_weak, ..Header::default() });
        cell.set(ENTRIES, entries.value());
        cell.set(INDEX, index.value());
        let table = Table::of(cell.value());
        heap::slice_mut(table.bucket(0), capacity).fill(NONE);
        table
    }

    #[inline(always)]
    fn of(table: Value) -> Table {
        let cell = Values(table.address());
        let header = &mut heap::slice_mut(Bytes(cell.get(INDEX).address()).data(), 1)[0];
        Table { cell, entries: Values(cell.get(ENTRIES).address()), header }
    }

    #[inline(always)]
    fn key(&self, position: u32) -> Value {
        self.entries.get(2 * position)
    }

    #[inline(always)]
    fn value(&self, position: u32) -> Value {
        self.entries.get(2 * position + 1)
    }

    /// The address of a position's link.
    #[inline(always)]
    fn link(&self, position: u32) -> u32 {
        &raw const *self.header as u32 + size_of::<Header>() as u32 + position * size_of::<Link>() as u32
    }

    /// The address of the word that has the first position of a hash's chain.
    #[inline(always)]
    fn bucket(&self, hash: u32) -> u32 {
        self.link(self.header.capacity) + 4 * (hash & (self.header.capacity - 1))
    }

    #[inline(always)]
    fn chain(&mut self, position: u32, hash: u32) {
        let bucket = self.bucket(hash);
        heap::write(self.link(position), Link { hash, next: heap::read_u32(bucket) });
        heap::write_u32(bucket, position);
    }

    /// Unless its key is an object, the position must have just been found.
    fn unchain(&mut self, position: u32) {
        let link: Link = heap::read(self.link(position));
        if link.next == spill::SPILLED {
            return self.spill().remove_found();
        }
        let mut from = self.bucket(link.hash);
        while heap::read_u32(from) != position {
            from = self.link(heap::read_u32(from)) + core::mem::offset_of!(Link, next) as u32;
        }
        heap::write_u32(from, link.next);
    }

    #[inline(always)]
    fn has_stale_hashes(&self) -> bool {
        self.header.first_young != NONE && self.header.hashed_at != heap::collections()
    }

    #[cold]
    #[inline(never)]
    fn rehash_moved(table: Value) {
        let mut table = Table::of(table);
        let first = core::mem::replace(&mut table.header.first_young, NONE);
        for position in first..table.header.used {
            let key = table.key(position);
            if key.is_object() {
                table.unchain(position);
                table.chain(position, hash(key));
                table.note_key(position, key);
            }
        }
    }

    /// If earlier keys are stale they stay so, and this one is hashed again with them.
    #[inline(always)]
    fn note_key(&mut self, position: u32, key: Value) {
        if self.header.first_young == NONE && is_movable(key) {
            self.header.first_young = position;
            self.header.hashed_at = heap::collections();
        }
    }

    /// Opens a table to look for `key`, which is normalised.
    #[inline(always)]
    fn for_key(table: Value, key: Value) -> Table {
        if key.is_object() && Table::of(table).has_stale_hashes() {
            Table::rehash_moved(table);
        }
        Table::of(table)
    }

    #[inline(always)]
    fn find(&self, key: Value, hash: u32) -> Option<u32> {
        let mut position = heap::read_u32(self.bucket(hash));
        while position != NONE {
            let link: Link = heap::read(self.link(position));
            if link.hash == hash {
                let other = self.key(position);
                if other == key || strict_equal(other, key) {
                    return Some(position);
                }
            }
            position = link.next;
        }
        if self.header.has_spill { Table::find_spilled(self.cell.value(), key) } else { None }
    }

    /// There must be room.
    #[inline(always)]
    fn append(&mut self, key: Value, value: Value, hash: u32) {
        let position = self.header.used;
        self.header.used += 1;
        self.header.size += 1;
        self.enter(position, key, hash);
        self.note_key(position, key);
        self.entries.set(2 * position, key);
        self.entries.set(2 * position + 1, value);
    }

    fn positions(&self) -> impl Iterator<Item = u32> {
        (0..self.header.used).filter(|&position| !self.key(position).is_hole())
    }

    /// Copies the entries, without the holes, to new storage for `cell` that has room for half as many again.
    fn copy_to(&self, cell: Values) -> Table {
        let size = if self.header.is_weak { self.positions().count() as u32 } else { self.header.size };
        let capacity = (size + size / 2).next_power_of_two().clamp(MIN_CAPACITY, MAX_CAPACITY);
        let mut copy = Table::emptied(cell, capacity, self.header.is_weak);
        let chains_only_split = capacity >= self.header.capacity && !self.header.has_spill;
        for (new, old) in (0..).zip(self.positions()) {
            let key = self.key(old);
            let hash = if key.is_object() { hash(key) } else { heap::read::<Link>(self.link(old)).hash };
            if chains_only_split {
                copy.chain(new, hash);
            } else {
                copy.enter(new, key, hash);
            }
            copy.note_key(new, key);
            // The entries are fresh, and need no barrier.
            heap::write(copy.entries.slot(2 * new), [key, self.value(old)]);
        }
        (copy.header.used, copy.header.size) = (size, size);
        copy
    }

    /// Whether a collection has left a weak table mostly holes. Its room counts as alive, and so puts off the next
    /// collection. A table that kept its room would then fill with yet more dead keys, and grow without end.
    #[inline(always)]
    fn has_been_cleared(&mut self) -> bool {
        self.header.is_weak
            && core::mem::replace(&mut self.header.counted_at, heap::clearings()) != heap::clearings()
            && (self.positions().count() as u32) < self.header.used / 2
    }

    #[inline(never)]
    fn rebuild(table: Value) {
        let old = Table::of(table);
        old.copy_to(old.cell).inherit_serials(&old);
    }
}
