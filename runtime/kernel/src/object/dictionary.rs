//! The table of an object that no layout describes: one used as a hash table, or with sparse elements.
//!
//! It is one `VALUES` cell: some counts, a tree of the keys that found their chain full, the heads of the hash chains, then the entries in order of
//! insertion. Every word but a key, a value or the tree has a small high half, and so reads as a double.
//! A removed entry stays as a hole until the table is rebuilt.

use super::key::hash_of_word;
use crate::heap::{self, Bytes, Values};
use crate::spill::{LONGEST_CHAIN, Spill};
use crate::value::Value;

/// The word after the counts: the cell of a [`Spill`], or zero.
const SPILL: u32 = 3;
const HEADS: u32 = 4;
const ENTRY_WORDS: u32 = 3;

/// A program that can cause no error cannot be taking its keys from outside, and links no tree.
#[inline(always)]
fn may_spill() -> bool {
    crate::link::has_traces()
}

#[repr(C)]
pub struct Counts {
    /// No index key is greater.
    pub highest_index: u32,
    /// A power of two: how many entries and chains there is room for.
    capacity: u32,
    used: u32,
    pub live: u32,
    pub indices: u32,
    pub restrictions: u32,
}

/// The address of an entry.
#[derive(Clone, Copy)]
pub struct Entry(u32);

impl Entry {
    /// A `Key::word`.
    #[inline(always)]
    pub fn key(self) -> Value {
        heap::read_value(self.0)
    }

    #[inline(always)]
    pub fn slot(self) -> u32 {
        self.0 + 8
    }

    #[inline(always)]
    pub fn value(self) -> Value {
        heap::read_value(self.slot())
    }

    /// Holds the next entry's distance from the start of the cell, or zero.
    #[inline(always)]
    fn link(self) -> u32 {
        self.0 + 16
    }

    #[inline(always)]
    pub fn attributes(self) -> u8 {
        heap::read(self.0 + 20)
    }

    #[inline(always)]
    pub fn set_attributes(self, attributes: u8) {
        heap::write(self.0 + 20, attributes);
    }
}

#[derive(Clone, Copy)]
pub struct Dictionary(pub Values);

impl Dictionary {
    pub fn new(entries: u32, restrictions: u8) -> Dictionary {
        let capacity = entries.max(4).next_power_of_two();
        let table = Dictionary(Values::new(HEADS + capacity / 2 + ENTRY_WORDS * capacity, Value(0)));
        table.counts().capacity = capacity;
        table.counts().restrictions = restrictions.into();
        table
    }

    #[inline(always)]
    pub fn counts(self) -> &'static mut Counts {
        &mut heap::slice_mut(self.0.slot(0), 1)[0]
    }

    #[inline(always)]
    fn head(self, key: Value) -> u32 {
        self.0.slot(HEADS) + 4 * (hash_of_word(key) & (self.counts().capacity - 1))
    }

    #[inline(always)]
    fn entry(self, number: u32) -> Entry {
        Entry(self.0.slot(HEADS + self.counts().capacity / 2 + ENTRY_WORDS * number))
    }

    /// The link that leads to the key's entry, or that ends its chain.
    #[inline(always)]
    fn link_to(self, key: Value) -> u32 {
        let mut link = self.head(key);
        while let Some(entry) = self.follow(link)
            && entry.key() != key
        {
            link = entry.link();
        }
        link
    }

    #[inline(always)]
    fn follow(self, link: u32) -> Option<Entry> {
        let distance = heap::read_u32(link);
        (distance != 0).then_some(Entry(self.0.0 + distance))
    }

    #[inline(always)]
    pub fn find(self, key: Value) -> Option<Entry> {
        match self.follow(self.link_to(key)) {
            None if self.has_spill() => self.find_spilled(key),
            found => found,
        }
    }

    #[inline(always)]
    fn has_spill(self) -> bool {
        may_spill() && self.0.get(SPILL).address() != 0
    }

    #[inline(always)]
    fn spill(self) -> Spill {
        Spill(Bytes(self.0.get(SPILL).address()).data())
    }

    #[cold]
    #[inline(never)]
    fn find_spilled(self, key: Value) -> Option<Entry> {
        self.spill().find(&|number| key.0.cmp(&self.entry(number).key().0)).map(|number| self.entry(number))
    }

    #[cold]
    #[inline(never)]
    fn enter_spilled(self, number: u32, key: Value) {
        if !self.has_spill() {
            self.0.set(SPILL, Spill::new_cell(self.counts().capacity).value());
        }
        self.spill().insert(number, &|other| key.0.cmp(&self.entry(other).key().0));
    }

    /// In order of insertion. Entries may be removed meanwhile.
    pub fn entries(self) -> impl Iterator<Item = Entry> {
        (0..self.counts().used).map(move |number| self.entry(number)).filter(|entry| !entry.key().is_hole())
    }

    /// The key must be new. Gives the table to use from now on.
    #[must_use]
    pub fn insert(self, key: Value, value: Value, attributes: u8) -> Dictionary {
        let table = if self.counts().used == self.counts().capacity { self.rebuilt() } else { self };
        table.append(key, value, attributes);
        table
    }

    /// [`Dictionary::insert`] where there is room.
    pub fn append(self, key: Value, value: Value, attributes: u8) {
        let (entry, head) = (self.entry(self.counts().used), self.head(key));
        heap::store_value(entry.0, key);
        heap::store_value(entry.slot(), value);
        entry.set_attributes(attributes);
        let (mut link, mut length) = (head, 0);
        while let Some(other) = self.follow(link) {
            (link, length) = (other.link(), length + 1);
        }
        if !may_spill() || length < LONGEST_CHAIN {
            heap::write_u32(link, entry.0 - self.0.0);
        } else {
            self.enter_spilled(self.counts().used, key);
        }
        let counts = self.counts();
        counts.used += 1;
        counts.live += 1;
        if key.is_int() {
            counts.indices += 1;
            counts.highest_index = counts.highest_index.max(key.address());
        }
    }

    pub fn remove(self, key: Value) {
        let link = self.link_to(key);
        let Some(entry) = self.find(key) else { return };
        if self.follow(link).is_some() {
            heap::write_u32(link, heap::read_u32(entry.link()));
        } else {
            self.spill().remove_found();
        }
        heap::write(entry.0, [Value::HOLE; 2]);
        let counts = self.counts();
        counts.live -= 1;
        counts.indices -= u32::from(key.is_int());
    }

    /// Sheds the holes once they are most of it, so that a walk costs no more than what is left.
    #[must_use]
    pub fn compacted(self) -> Dictionary {
        if self.counts().used > 16 + 4 * self.counts().live { self.rebuilt() } else { self }
    }

    fn rebuilt(self) -> Dictionary {
        let live = self.counts().live;
        let table = Dictionary::new(live + live / 2 + 1, self.counts().restrictions as u8);
        self.entries().for_each(|entry| table.append(entry.key(), entry.value(), entry.attributes()));
        table
    }
}
