//! Allocation and the write barrier.
//!
//! The nursery is two survivor areas and then the eden, where cells are born. Filling the eden up to
//! its slack asks for a collection, and the slack serves until the next poll. Whatever does not fit is
//! born old, and is remembered whole, so that its first stores need no barrier. When the old space is
//! short of room only part of the eden is used, since all of it may have to be promoted.

use aotc_layout::vm;

use super::memory::{read, read_u32, write, write_u32};
use super::space;
use super::words::Words;
use crate::link;
use crate::value::Value;

pub const SURVIVOR_BYTES: u32 = vm::NURSERY_BYTES / 8;
const SLACK_BYTES: u32 = 128 << 10;
const EDEN_BYTES: u32 = vm::NURSERY_BYTES - 2 * SURVIVOR_BYTES;
/// A loop that only stores would otherwise grow the remembered set for ever.
const MAX_REMEMBERED: u32 = 1 << 18;

/// The low bits of a remembered address, where zero means a value's slot.
pub const POINTER_FIELD: u32 = 1;
pub const WHOLE_CELL: u32 = 2;

/// Every place outside the nursery, other than a root, that may point into it.
pub static REMEMBERED: Words = Words::new();

#[inline(always)]
pub fn start() -> u32 {
    read_u32(vm::NURSERY)
}

#[inline(always)]
pub fn eden() -> u32 {
    start() + 2 * SURVIVOR_BYTES
}

#[inline(always)]
pub fn is_young(address: u32) -> bool {
    address.wrapping_sub(start()) < vm::NURSERY_BYTES
}

#[inline(always)]
pub fn request_collection() {
    write_u32(vm::POLL_LIMIT, 0);
}

/// Zero until the first allocation has set the top.
pub fn eden_bytes() -> u32 {
    let top = read_u32(vm::ALLOCATION_TOP);
    if top.wrapping_sub(eden()) <= EDEN_BYTES { top - eden() } else { 0 }
}

#[inline(always)]
pub fn count_allocation(bytes: u32) {
    write(vm::ALLOCATED_BYTES, read::<u64>(vm::ALLOCATED_BYTES) + u64::from(bytes));
}

/// Adds the eden to the counter, when nothing more will be allocated in it.
pub fn count_eden() {
    count_allocation(eden_bytes());
}

/// Takes that back, when a library is called again.
pub fn uncount_eden() {
    write(vm::ALLOCATED_BYTES, read::<u64>(vm::ALLOCATED_BYTES) - u64::from(eden_bytes()));
}

pub fn empty_eden() {
    count_eden();
    write_u32(vm::ALLOCATION_TOP, eden());
    write_u32(vm::ALLOCATION_LIMIT, eden() + (space::allowance() / 2).min(EDEN_BYTES - SLACK_BYTES) / 8 * 8);
    if link::stress_collector() {
        request_collection();
    }
}

/// Room for one cell, which the caller must initialise. It is *fresh*: until the kernel returns,
/// stores into it need no barrier.
#[inline]
pub fn allocate(bytes: u32) -> u32 {
    allocate_in_line(bytes)
}

/// As [`allocate`], for the few places where a call would cost much.
#[inline(always)]
pub fn allocate_in_line(bytes: u32) -> u32 {
    let cell = read_u32(vm::ALLOCATION_TOP);
    if bytes > read_u32(vm::ALLOCATION_LIMIT) - cell {
        return allocate_slowly(bytes);
    }
    write_u32(vm::ALLOCATION_TOP, cell + space::whole_words(bytes));
    cell
}

/// As [`allocate`], if `room` bytes from the cell on are free. Those past the cell may be overwritten with anything.
#[inline(always)]
pub fn allocate_before_spare(bytes: u32, room: u32) -> Option<u32> {
    let cell = read_u32(vm::ALLOCATION_TOP);
    (room <= read_u32(vm::ALLOCATION_LIMIT) - cell).then(|| {
        write_u32(vm::ALLOCATION_TOP, cell + space::whole_words(bytes));
        cell
    })
}

#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn allocate_slowly(bytes: u32) -> u32 {
    if eden_bytes() == 0 {
        empty_eden();
    }
    let cell = read_u32(vm::ALLOCATION_TOP);
    if bytes <= SLACK_BYTES {
        if bytes > read_u32(vm::ALLOCATION_LIMIT) - cell {
            request_collection();
            write_u32(vm::ALLOCATION_LIMIT, start() + vm::NURSERY_BYTES);
        }
        if bytes <= read_u32(vm::ALLOCATION_LIMIT) - cell {
            write_u32(vm::ALLOCATION_TOP, cell + space::whole_words(bytes));
            return cell;
        }
    }
    let cell = allocate_pinned(bytes);
    remember(cell | WHOLE_CELL);
    cell
}

/// Room for a cell that never moves. Stores into it need the barrier.
#[inline(never)]
pub fn allocate_pinned(bytes: u32) -> u32 {
    if bytes > space::MAX_BYTES {
        space::out_of_memory();
    }
    count_allocation(bytes);
    space::take_cell(space::whole_words(bytes))
}

/// `place` may carry [`POINTER_FIELD`] or [`WHOLE_CELL`].
#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn remember(place: u32) {
    let count = REMEMBERED.len();
    if count >= MAX_REMEMBERED {
        request_collection();
    }
    if count == 0 || REMEMBERED.get(count - 1) != place {
        REMEMBERED.push(place);
    }
}

/// The barrier for any number of stores into one cell. The next collection reads all of it.
#[inline]
pub fn remember_cell(cell: u32) {
    if !is_young(cell) {
        remember(cell | WHOLE_CELL);
    }
}

#[inline]
pub fn store_value(slot: u32, value: Value) {
    write(slot, value);
    if value.is_pointer() && is_young(value.address()) && !is_young(slot) {
        remember(slot);
    }
}

/// For the prototype, overflow and elements of an object.
#[inline]
pub fn store_pointer(field: u32, target: u32) {
    write_u32(field, target);
    if is_young(target) && !is_young(field) {
        remember(field | POINTER_FIELD);
    }
}
