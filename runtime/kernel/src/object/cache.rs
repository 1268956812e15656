//! The memory of inline caches: each site's entries, two tables that all sites share, and forgetting.
//!
//! An answer about an own property depends on a header alone, and stays true for ever. Any other
//! depends on prototypes, and holds pointers that the collector does not follow. Such answers are
//! grouped by key. A group lists the sites that hold one and has an epoch, which each entry of the
//! shared tables copies; forgetting clears the sites and moves the epoch on.

use aotc_layout::cache::{BYTES, HEADER, SHAPE, VALUE};

use super::Name;
use crate::global::Global;
use crate::heap::{self, Collection};

// The kernel's fields of a site. A *place* is a header with a byte offset above it, as at `HEADER`.
/// The inline place that `HEADER` held before.
const SECOND: u32 = 24;
/// A place in the overflow cell.
const OVERFLOW: u32 = 32;
/// The key, while the site is in a group's list.
const KEY: u32 = 40;
const NEXT: u32 = 44;
const _: () = assert!(NEXT + 4 == BYTES);

const GROUPS: u32 = 512;
const ENTRIES: u32 = 2048;

/// Stands for every key in the caches of `cache_watch_additions`. It is no address.
pub const ANY_ADDITION: Name = Name(8);

#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Group {
    epoch: u32,
    first_site: u32,
    /// Some answer holds a pointer that the next minor collection may move.
    is_young: bool,
}

static GROUP_TABLE: Global<[Group; GROUPS as usize]> =
    Global::new([Group { epoch: 0, first_site: 0, is_young: false }; GROUPS as usize]);

#[inline(always)]
fn group(name: Name) -> &'static mut Group {
    &mut heap::slice_mut(GROUP_TABLE.address() + (name.0 >> 3 & (GROUPS - 1)) * size_of::<Group>() as u32, 1)[0]
}

/// What to do with an entry's `data`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Action {
    /// It is the place of an own data property.
    Inline,
    Overflow,
    /// It is the value, which is inherited.
    Constant,
    /// It is `undefined`.
    Absent,
    /// It is an inherited getter or setter.
    Call,
    /// It is the number of the slot of an own accessor.
    OwnAccessor,
    /// It is the new header with the offset of the new slot, as at `VALUE`.
    AddInline,
    /// It is the new header with the number of the new slot.
    AddOverflow,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Entry {
    shape: u64,
    pub data: u64,
    /// The name's address, plus one for a definition.
    key: u32,
    epoch: u32,
    pub action: Action,
}

pub struct Table(Global<[Entry; ENTRIES as usize]>);

pub static LOADS: Table = Table::new();
pub static STORES: Table = Table::new();

impl Table {
    const fn new() -> Table {
        Table(Global::new([Entry { shape: 0, data: 0, key: 0, epoch: 0, action: Action::Inline }; ENTRIES as usize]))
    }

    #[inline(always)]
    fn entry(&self, shape: u64, key: u32) -> &'static mut Entry {
        let hash = (shape as u32 ^ ((shape >> 32) as u32).rotate_left(9)).wrapping_add(key).wrapping_mul(0x9E37_79B1);
        &mut heap::slice_mut(self.0.address() + (hash >> (32 - ENTRIES.ilog2())) * size_of::<Entry>() as u32, 1)[0]
    }

    #[inline(always)]
    pub fn find(&self, shape: u64, name: Name, is_definition: bool) -> Option<&'static Entry> {
        let key = name.0 + u32::from(is_definition);
        let entry = self.entry(shape, key);
        (entry.shape == shape && entry.key == key && entry.epoch == group(name).epoch).then_some(entry)
    }

    pub fn insert(&self, shape: u64, name: Name, is_definition: bool, action: Action, data: u64) {
        let key = name.0 + u32::from(is_definition);
        *self.entry(shape, key) = Entry { shape, data, key, epoch: group(name).epoch, action };
        note_pointers(name, shape, data);
    }
}

/// `data` may be no pointer at all, which at worst costs a refill.
pub fn note_pointers(name: Name, shape: u64, data: u64) {
    group(name).is_young |= heap::is_young((shape >> 32) as u32) || heap::is_young(data as u32);
}

/// The address of a site's cache, or zero for an access that has none.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Site(pub u32);

impl Site {
    pub const NONE: Site = Site(0);

    #[inline(always)]
    fn offset_at(self, field: u32, header: u32) -> Option<u32> {
        (heap::read_u32(self.0 + field) == header).then(|| heap::read_u32(self.0 + field + 4))
    }

    #[inline(always)]
    pub fn first(self, header: u32) -> Option<u32> {
        self.offset_at(HEADER, header)
    }

    #[inline(always)]
    pub fn second(self, header: u32) -> Option<u32> {
        self.offset_at(SECOND, header)
    }

    #[inline(always)]
    pub fn overflow(self, header: u32) -> Option<u32> {
        self.offset_at(OVERFLOW, header)
    }

    #[inline(always)]
    pub fn answer(self, shape: u64) -> Option<u64> {
        (heap::read::<u64>(self.0 + SHAPE) == shape).then(|| heap::read(self.0 + VALUE))
    }

    #[inline(always)]
    pub fn learn_inline(self, place: u64) {
        if self.0 != 0 {
            heap::write(self.0 + SECOND, heap::read::<u64>(self.0 + HEADER));
            heap::write(self.0 + HEADER, place);
        }
    }

    #[inline(always)]
    pub fn learn_overflow(self, place: u64) {
        if self.0 != 0 {
            heap::write(self.0 + OVERFLOW, place);
        }
    }

    /// The answer's pointers must have been noted since the group was last forgotten.
    #[inline(always)]
    pub fn learn_answer(self, name: Name, shape: u64, answer: u64) {
        if self.0 == 0 {
            return;
        }
        heap::write(self.0 + SHAPE, shape);
        heap::write(self.0 + VALUE, answer);
        if heap::read_u32(self.0 + KEY) == 0 {
            heap::write(self.0 + KEY, name);
            heap::write_u32(self.0 + NEXT, core::mem::replace(&mut group(name).first_site, self.0));
        }
    }
}

impl Group {
    /// Clears the sites of one key, or all of them.
    fn forget(&mut self, only: Option<Name>) {
        self.epoch = self.epoch.wrapping_add(1);
        let mut link = &raw mut self.first_site as u32;
        while let site @ 1.. = heap::read_u32(link) {
            if only.is_none_or(|name| name.0 == heap::read_u32(site + KEY)) {
                heap::write(site + SHAPE, 0_u64);
                heap::write_u32(site + KEY, 0);
                heap::write_u32(link, heap::read_u32(site + NEXT));
            } else {
                link = site + NEXT;
            }
        }
    }
}

pub fn forget(name: Name) {
    group(name).forget(Some(name));
}

pub fn forget_additions() {
    forget(ANY_ADDITION);
}

pub fn forget_all() {
    forget_groups(false);
}

pub fn before_collection(collection: Collection) {
    forget_groups(matches!(collection, Collection::Minor));
}

fn forget_groups(only_young: bool) {
    GROUP_TABLE.with(|groups| {
        for group in groups.iter_mut().filter(|group| group.is_young || !only_young) {
            group.forget(None);
            group.is_young = false;
        }
    });
}
