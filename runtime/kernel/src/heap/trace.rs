//! Finds the cells that can be reached. Both kinds of collection use this one walk, and differ in the
//! range of addresses that they condemn and in how they keep a cell there: by copying or by marking.
//!
//! A cell in the eden is copied to the empty survivor area while that has room. Any other is promoted.

use aotc_layout::cell::{CONTENTS, KIND_MASK, SYMBOL_BYTES, SYMBOL_DESCRIPTION, kind};
use aotc_layout::value::Tag;
use aotc_layout::{object, vm};

use super::cell::length;
use super::memory::{read, read_u32, write, write_u32};
use super::nursery::{self, POINTER_FIELD, SURVIVOR_BYTES, WHOLE_CELL, is_young, remember};
use super::words::Words;
use super::{limit, marks, space, verify};
use crate::global::Global;
use crate::link;
use crate::string::{self, Str};
use crate::value::Value;

/// Like `VALUES`, but pairs of a key and a value, which a major collection treats as ephemerons.
pub const WEAK_PAIRS: u8 = 6;
/// Where a `FORWARDED` cell has its new address.
const FORWARD: u32 = 4;
/// A long cell of values is scanned so much at a time, which keeps [`PENDING`] short.
const SLICE_BYTES: u32 = 4096;
/// In [`PENDING`]: the address is where the rest of such a cell starts, and the word below it is where that ends.
const REST: u32 = 1;

static MARKING: Global<bool> = Global::new(false);
static CONDEMNED_START: Global<u32> = Global::new(0);
static CONDEMNED_BYTES: Global<u32> = Global::new(0);
static SURVIVORS_START: Global<u32> = Global::new(0);
static SURVIVORS_TOP: Global<u32> = Global::new(0);
static SURVIVORS_END: Global<u32> = Global::new(0);
/// Cells that are kept but not yet scanned.
pub static PENDING: Words = Words::new();

#[inline(always)]
pub fn begin_copying(promote_all: bool) {
    CONDEMNED_START.set(nursery::start());
    CONDEMNED_BYTES.set(vm::NURSERY_BYTES);
    let start = nursery::start() + if SURVIVORS_START.get() == nursery::start() { SURVIVOR_BYTES } else { 0 };
    SURVIVORS_START.set(start);
    SURVIVORS_TOP.set(start);
    SURVIVORS_END.set(if promote_all { start } else { start + SURVIVOR_BYTES });
}

#[inline(always)]
pub fn begin_marking() {
    MARKING.set(true);
    CONDEMNED_START.set(limit::start());
    CONDEMNED_BYTES.set(space::extent());
    marks::begin();
}

#[inline(always)]
pub fn end_marking() {
    MARKING.set(false);
}

#[inline(always)]
pub fn is_marking() -> bool {
    MARKING.get()
}

/// Makes [`keep`] offer every cell to the verifier.
pub fn condemn_all() {
    CONDEMNED_START.set(1);
    CONDEMNED_BYTES.set(u32::MAX);
}

/// The start and size of what the last copying left in the nursery.
pub fn survivors() -> (u32, u32) {
    (SURVIVORS_START.get(), SURVIVORS_TOP.get() - SURVIVORS_START.get())
}

#[inline(always)]
fn is_condemned(address: u32) -> bool {
    address.wrapping_sub(CONDEMNED_START.get()) < CONDEMNED_BYTES.get()
}

#[inline(always)]
fn is_copy(address: u32) -> bool {
    address.wrapping_sub(SURVIVORS_START.get()) < SURVIVOR_BYTES
}

#[inline(always)]
fn is_object(header: u32) -> bool {
    header & KIND_MASK >= kind::FIRST_OBJECT.into()
}

#[inline(always)]
fn object_bytes(header: u32) -> u32 {
    object::slot(object::capacity(header))
}

pub fn cell_bytes(cell: u32) -> u32 {
    let header = read_u32(cell);
    match object::kind(header) {
        kind::FIRST_OBJECT.. => object_bytes(header),
        kind::STRING => string::cell_bytes(Str(cell)),
        kind::BYTES => CONTENTS + space::whole_words(length(cell)),
        kind::SYMBOL => SYMBOL_BYTES,
        _ => CONTENTS + 8 * length(cell),
    }
}

/// Copies or marks a condemned cell, and gives its address from now on.
#[inline(never)]
fn rescue(cell: u32) -> u32 {
    if link::stress_collector() && verify::takes_root(cell) {
        return cell;
    }
    if MARKING.get() {
        if !marks::is_marked(cell) {
            marks::mark(cell, cell_bytes(cell));
            PENDING.push(cell);
        }
        return cell;
    }
    let header = read_u32(cell);
    if header == kind::FORWARDED.into() {
        return read_u32(cell + FORWARD);
    }
    // A place may be remembered twice.
    if is_copy(cell) {
        return cell;
    }
    let bytes = match object::kind(header) {
        kind::FIRST_OBJECT.. => object_bytes(header),
        kind::VALUES => CONTENTS + 8 * length(cell),
        _ => cell_bytes(cell),
    };
    let mut copy = SURVIVORS_TOP.get();
    if cell >= nursery::eden() && copy + bytes <= SURVIVORS_END.get() {
        SURVIVORS_TOP.set(copy + bytes);
    } else {
        copy = space::take_cell(bytes);
    }
    let mut offset = 0;
    while offset != bytes {
        write(copy + offset, read::<u64>(cell + offset));
        offset += 8;
    }
    write(cell, u64::from(copy) << (8 * FORWARD) | u64::from(kind::FORWARDED));
    PENDING.push(copy);
    copy
}

/// For a roots hook: keeps a cell alive, and gives its address from now on. Zero stays zero.
pub fn keep(cell: u32) -> u32 {
    if is_condemned(cell) { rescue(cell) } else { cell }
}

pub fn keep_value(value: Value) -> Value {
    if value.is_pointer() { Value(value.0 >> 32 << 32 | u64::from(keep(value.address()))) } else { value }
}

/// For a weak hook: the cell's address from now on, unless it is dead.
pub fn survivor(cell: u32) -> Option<u32> {
    if !is_condemned(cell) || is_copy(cell) {
        Some(cell)
    } else if MARKING.get() {
        marks::is_marked(cell).then_some(cell)
    } else {
        (read_u32(cell) == kind::FORWARDED.into()).then(|| read_u32(cell + FORWARD))
    }
}

/// `form` is how the place is remembered, if it still points into the nursery from outside.
#[inline(always)]
fn visit_pointer(place: u32, form: u32) {
    let cell = read_u32(place);
    if is_condemned(cell) {
        let cell = rescue(cell);
        write_u32(place, cell);
        if is_copy(cell) && !is_copy(place) {
            remember(place | form);
        }
    }
}

#[inline(always)]
fn visit_values(mut slot: u32, end: u32) {
    while slot != end {
        if read_u32(slot + 4) >= Tag::Cell as u32 {
            visit_pointer(slot, 0);
        }
        slot += 8;
    }
}

#[inline(always)]
pub fn visit_remembered(entry: u32) {
    let place = entry & !(POINTER_FIELD | WHOLE_CELL);
    if entry & WHOLE_CELL != 0 {
        scan(place);
    } else if is_copy(read_u32(place)) {
        // A repeat. Keeping it would leave the list full for as long as the place is given young cells.
    } else if entry & POINTER_FIELD != 0 || read::<Value>(place).is_pointer() {
        visit_pointer(place, entry & POINTER_FIELD);
    }
}

/// Keeps all that a cell points at, or leaves part of that on [`PENDING`]. It takes any entry from there.
#[inline(never)]
pub fn scan(entry: u32) {
    let cell = entry & !REST;
    let header = read_u32(cell);
    let (first, mut end) = if entry & REST != 0 {
        (0, PENDING.pop().unwrap_or(cell) - cell)
    } else if is_object(header) {
        let mut field = cell + object::PROTOTYPE;
        while field != cell + object::SLOTS {
            visit_pointer(field, POINTER_FIELD);
            field += 4;
        }
        (object::SLOTS, object_bytes(header))
    } else {
        match object::kind(header) {
            WEAK_PAIRS if MARKING.get() => return super::ephemeron::FOUND.push_by_call(cell),
            kind::VALUES | WEAK_PAIRS => (CONTENTS, CONTENTS + 8 * length(cell)),
            kind::SYMBOL => (SYMBOL_DESCRIPTION, SYMBOL_BYTES),
            kind::STRING => {
                // Flattening changes what the fields mean, so they are never remembered singly.
                if string::trace(Str(cell)) && !is_young(cell) {
                    remember(cell | WHOLE_CELL);
                }
                return;
            }
            _ => return,
        }
    };
    if end > SLICE_BYTES {
        PENDING.push_by_call(cell + end);
        end = SLICE_BYTES;
        PENDING.push_by_call((cell + end) | REST);
    }
    visit_values(cell + first, cell + end);
}
