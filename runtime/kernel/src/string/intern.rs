//! Interning. The static strings have a table from the linker, and the rest a weak one like it.
//! An interned string is flat, as narrow as it can be, and never moves.

use aotc_layout::string::{self, DATA, FLAT_UNITS, HASH, INTERNED};
use aotc_layout::vm;

use super::{ALIAS, Str, Units, unit_bytes};
use crate::global::Global;
use crate::heap::{self, Collection, read_u32, write_u32};

const MIN_SLOTS: u32 = 256;

/// A block of addresses, at most half full, or zero.
static TABLE: Global<u32> = Global::new(0);
static SLOTS: Global<u32> = Global::new(0);
static COUNT: Global<u32> = Global::new(0);
/// The strings of one Latin-1 unit that have been asked for since the last major collection.
static SINGLES: Global<[u32; 256]> = Global::new([0; _]);

impl Str {
    #[inline]
    pub fn intern(self) -> Str {
        if self.is_interned() { self } else { Str(self.look_up()) }
    }

    #[inline(never)]
    fn look_up(self) -> u32 {
        if self.header() & ALIAS != 0 {
            return self.data() - FLAT_UNITS;
        }
        let interned = look_up(self.units(), self.hash());
        if Str(interned).width() == self.width() {
            write_u32(self.0, self.header() | ALIAS);
            write_u32(self.0 + DATA, interned + FLAT_UNITS);
        }
        interned
    }
}

#[inline(always)]
fn found(address: u32) -> Option<Str> {
    (address != 0).then_some(Str(address))
}

pub(super) fn hash(units: Units) -> u32 {
    string::hash(units.iter())
}

pub fn intern_units(units: Units) -> Str {
    Str(look_up(units, hash(units)))
}

#[inline(always)]
pub(super) fn single(unit: u8) -> Str {
    let slot = SINGLES.address() + 4 * u32::from(unit);
    found(read_u32(slot)).unwrap_or_else(|| intern_single(unit, slot))
}

#[cold]
#[inline(never)]
fn intern_single(unit: u8, slot: u32) -> Str {
    let text = intern_units(Units::Latin1(&[unit]));
    write_u32(slot, text.0);
    text
}

/// The slot that has this text, or else the empty one where it belongs.
#[inline(never)]
fn probe(table: u32, mask: u32, units: &Units, hash: u32) -> u32 {
    let mut index = hash;
    loop {
        let slot = table + 4 * (index & mask);
        let Some(text) = found(read_u32(slot)) else { return slot };
        if read_u32(text.0 + HASH) == hash
            && text.len() as usize == units.len()
            && Units::at(text.data(), text.len(), text.width()).common_prefix(*units) == units.len()
        {
            return slot;
        }
        index = index.wrapping_add(1);
    }
}

/// Adds the text if it is not there.
fn look_up(units: Units, hash: u32) -> u32 {
    let fixed = read_u32(probe(read_u32(vm::STATIC_STRINGS), read_u32(vm::STATIC_STRINGS_MASK), &units, hash));
    if fixed != 0 {
        return fixed;
    }
    if 2 * COUNT.get() >= SLOTS.get() {
        if TABLE.get() == 0 {
            heap::on_weak(forget_dead);
        }
        rebuild();
    }
    let slot = probe(TABLE.get(), SLOTS.get() - 1, &units, hash);
    if read_u32(slot) == 0 {
        let (length, width) = (units.len() as u32, units.least_width());
        let cell = heap::allocate_pinned(FLAT_UNITS + unit_bytes(length, width));
        units.copy_to(Str::flat_at(cell, length, width | INTERNED).data(), width);
        write_u32(cell + HASH, hash);
        write_u32(slot, cell);
        COUNT.set(COUNT.get() + 1);
    }
    read_u32(slot)
}

/// Moves the strings to a table that is at most a quarter full.
#[inline(never)]
fn rebuild() {
    let (old, old_slots) = (TABLE.get(), SLOTS.get());
    let slots = (4 * COUNT.get()).max(MIN_SLOTS).next_power_of_two();
    let table = heap::allocate_block(4 * slots);
    heap::slice_mut::<u32>(table, slots).fill(0);
    for old_index in 0..old_slots {
        let Some(text) = found(read_u32(old + 4 * old_index)) else { continue };
        let mut index = read_u32(text.0 + HASH) & (slots - 1);
        while read_u32(table + 4 * index) != 0 {
            index = (index + 1) & (slots - 1);
        }
        write_u32(table + 4 * index, text.0);
    }
    if old != 0 {
        heap::free_block(old);
    }
    TABLE.set(table);
    SLOTS.set(slots);
}

fn forget_dead(collection: Collection) {
    if collection == Collection::Major {
        SINGLES.set([0; _]);
        for text in heap::slice_mut::<u32>(TABLE.get(), SLOTS.get()) {
            if heap::survivor(*text).is_none() {
                *text = 0;
                COUNT.set(COUNT.get() - 1);
            }
        }
        rebuild();
    }
}
