//! Interning. The static strings have a table from the linker, and the rest a weak one like it.
//! An interned string is flat, as narrow as it can be, and never moves.

use aotc_layout::string::{self, DATA, FLAT_UNITS, HASH, INTERNED};
use aotc_layout::vm;

use super::{ALIAS, Str, Units, unit_bytes};
use crate::global::Global;
use crate::heap::{self, Collection, read_u32, write_u32};
use crate::spill::{LONGEST_CHAIN, Spill};

const MIN_SLOTS: u32 = 256;
/// A string that finds so many slots taken is spilled. Runs of slots are longer than chains would be.
const MOST_PROBES: u32 = 2 * LONGEST_CHAIN;

/// A block of addresses, at most half full, or zero.
static TABLE: Global<u32> = Global::new(0);
static SLOTS: Global<u32> = Global::new(0);
static COUNT: Global<u32> = Global::new(0);
/// Zero, or a block with room for the addresses of half as many strings as there are slots, and then their tree.
static SPILLED: Global<u32> = Global::new(0);
static SPILLED_COUNT: Global<u32> = Global::new(0);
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
        self.become_alias(look_up(self.units(), self.hash()))
    }

    /// Shares the units of its interned twin, which the next search then finds at once.
    #[inline(always)]
    fn become_alias(self, interned: u32) -> u32 {
        if Str(interned).width() == self.width() {
            write_u32(self.0, self.header() | ALIAS);
            write_u32(self.0 + DATA, interned + FLAT_UNITS);
        }
        interned
    }
}

/// For a string that is not interned: the address of the static string with its text, if there is one and it is short.
/// Anything else gives no static string's address.
#[unsafe(no_mangle)]
pub extern "C" fn string_case(address: u32) -> u32 {
    let text = Str(address);
    if text.header() & ALIAS != 0 {
        return text.data() - FLAT_UNITS;
    } else if text.len() > string::LONGEST_CASE {
        return 0;
    }
    match find_static(text.units(), text.hash()) {
        0 => 0,
        fixed => text.become_alias(fixed),
    }
}

#[inline(always)]
fn found(address: u32) -> Option<Str> {
    (address != 0).then_some(Str(address))
}

pub(super) fn hash(units: Units) -> u32 {
    match units {
        Units::Latin1(units) => string::hash(units.iter().map(|&unit| unit.into())),
        Units::Wide(units) => string::hash(units.iter().copied()),
    }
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

/// The slot that has this text, or else the empty one where it belongs. It is zero if neither is within reach.
#[inline(always)]
fn probe(table: u32, mask: u32, reach: u32, hash: u32, is_same: impl Fn(Str) -> bool) -> u32 {
    for step in 0..reach {
        let slot = table + 4 * (hash.wrapping_add(step) & mask);
        if found(read_u32(slot)).is_none_or(|text| read_u32(text.0 + HASH) == hash && is_same(text)) {
            return slot;
        }
    }
    0
}

#[inline(always)]
fn interned_units(text: Str) -> Units<'static> {
    Units::at(text.data(), text.len(), text.width())
}

/// As [`probe`], among the spilled strings. A slot that is empty must be filled before the next call.
#[cold]
#[inline(never)]
fn spilled_slot(units: Units) -> u32 {
    let (room, is_first) = (SLOTS.get() / 2, SPILLED.get() == 0);
    if is_first {
        SPILLED.set(heap::allocate_block(4 * room + Spill::bytes_for(room)));
    }
    let (spill, slot) = (Spill(SPILLED.get() + 4 * room), |item: u32| SPILLED.get() + 4 * item);
    if is_first {
        spill.clear();
    }
    let compare = |item| units.compare(interned_units(Str(read_u32(slot(item)))));
    slot(spill.find(&compare).unwrap_or_else(|| {
        let item = SPILLED_COUNT.get();
        SPILLED_COUNT.set(item + 1);
        spill.insert(item, &compare);
        write_u32(slot(item), 0);
        item
    }))
}

#[inline(always)]
fn has_units(text: Str, units: Units) -> bool {
    text.len() as usize == units.len() && interned_units(text).common_prefix(units) == units.len()
}

/// Zero if there is none.
#[inline(always)]
fn find_static(units: Units, hash: u32) -> u32 {
    let (table, mask) = (read_u32(vm::STATIC_STRINGS), read_u32(vm::STATIC_STRINGS_MASK));
    read_u32(probe(table, mask, u32::MAX, hash, |text| has_units(text, units)))
}

/// Adds the text if it is not there.
fn look_up(units: Units, hash: u32) -> u32 {
    let fixed = find_static(units, hash);
    if fixed != 0 {
        return fixed;
    }
    if 2 * COUNT.get() >= SLOTS.get() {
        if TABLE.get() == 0 {
            heap::on_weak(forget_dead);
        }
        rebuild();
    }
    let slot = match probe(TABLE.get(), SLOTS.get() - 1, MOST_PROBES, hash, |text| has_units(text, units)) {
        0 => spilled_slot(units),
        slot => slot,
    };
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

/// The address and length of each list of strings. Zero stands for none.
#[inline(always)]
fn lists() -> [(u32, u32); 2] {
    [(TABLE.get(), SLOTS.get()), (SPILLED.get(), SPILLED_COUNT.get())]
}

/// Moves the strings to a table that is at most a quarter full.
#[inline(never)]
fn rebuild() {
    let old = lists();
    let slots = (4 * COUNT.get()).max(MIN_SLOTS).next_power_of_two();
    let table = heap::allocate_block(4 * slots);
    heap::slice_mut::<u32>(table, slots).fill(0);
    TABLE.set(table);
    SLOTS.set(slots);
    SPILLED.set(0);
    SPILLED_COUNT.set(0);
    for &(list, length) in &old {
        for text in (0..length).filter_map(|index| found(read_u32(list + 4 * index))) {
            let slot = probe(table, slots - 1, MOST_PROBES, read_u32(text.0 + HASH), |_| false);
            write_u32(if slot == 0 { spilled_slot(interned_units(text)) } else { slot }, text.0);
        }
        if list != 0 {
            heap::free_block(list);
        }
    }
}

fn forget_dead(collection: Collection) {
    if collection == Collection::Major {
        SINGLES.set([0; _]);
        for &(list, length) in &lists() {
            for slot in (0..length).map(|index| list + 4 * index) {
                if heap::survivor(read_u32(slot)).is_none() {
                    write_u32(slot, 0);
                    COUNT.set(COUNT.get() - 1);
                }
            }
        }
        rebuild();
    }
}
