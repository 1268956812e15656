//! The old space: one range that grows upwards, and lists of its free runs by size class.
//!
//! Cells and Rust's blocks share it. Few runs are merged here: a major collection rebuilds the lists
//! from its marks, which merges them all.

use aotc_layout::vm;

use super::memory::{read_u32, slice_mut, write_u32};
use super::nursery::request_collection;
use crate::global::Global;
use crate::host;

/// The largest single request.
pub const MAX_BYTES: u32 = 0x8000_0000;
const ADDRESS_LIMIT: u32 = 0xFF00_0000;
/// The space may grow by this much between major collections, or by as much as was alive.
const MIN_ALLOWANCE: u32 = 8 << 20;
/// Shorter runs are left until they merge with their neighbours.
const MIN_RUN: u32 = 24;
/// Cells up to `SMALL_BYTES` are cut from a run of at most `BUMP_BYTES`.
const SMALL_BYTES: u32 = 512;
const BUMP_BYTES: u32 = 32 << 10;
/// How many runs of a request's own class are tried, before one that is sure to fit.
const FIT_ATTEMPTS: u32 = 8;

const RUN_BYTES: u32 = 0;
const RUN_NEXT: u32 = 4;

/// The first run of each class. Class `n` has the runs whose size has `n` as its highest bit.
static CLASSES: Global<[u32; 32]> = Global::new([0; 32]);
static BUMP_TOP: Global<u32> = Global::new(0);
static BUMP_LIMIT: Global<u32> = Global::new(0);
/// Bytes from the start: those ever handed out, and those that the host has given.
static EXTENT: Global<u32> = Global::new(0);
static MAPPED: Global<u32> = Global::new(0);
static USED: Global<u32> = Global::new(0);
/// `USED` and `EXTENT` after the last major collection.
static LIVE: Global<u32> = Global::new(0);
static SWEPT_EXTENT: Global<u32> = Global::new(0);

#[cold]
pub fn out_of_memory() -> ! {
    host::fail("out of memory")
}

#[inline(always)]
pub fn start() -> u32 {
    read_u32(vm::HEAP_START).next_multiple_of(host::PAGE_BYTES)
}

#[inline(always)]
pub fn extent() -> u32 {
    EXTENT.get()
}

#[inline(always)]
pub fn used_bytes() -> u32 {
    USED.get()
}

#[inline(always)]
pub fn live_bytes() -> u32 {
    LIVE.get()
}

#[inline(always)]
pub fn whole_words(bytes: u32) -> u32 {
    (bytes + 7) & !7
}

/// The extent counts too, since freed blocks that fit nothing are only merged by a collection.
pub fn wants_major_collection() -> bool {
    let live = LIVE.get();
    let allowance = live.max(MIN_ALLOWANCE).min((ADDRESS_LIMIT - live) / 4);
    USED.get() > live + allowance || EXTENT.get() - SWEPT_EXTENT.get() > allowance
}

#[inline(always)]
fn class_list(class: u32) -> u32 {
    CLASSES.address() + 4 * class
}

#[inline(always)]
fn class_of(bytes: u32) -> u32 {
    (bytes | 1).ilog2()
}

pub fn release(run: u32, bytes: u32) {
    USED.set(USED.get() - bytes);
    if bytes >= MIN_RUN {
        let list = class_list(class_of(bytes));
        write_u32(run + RUN_BYTES, bytes);
        write_u32(run + RUN_NEXT, read_u32(list));
        write_u32(list, run);
    }
}

/// Joins the block with the run after it, if that heads its list, as the rest of the run that it was cut from tends to.
/// Otherwise short-lived blocks of many sizes would grind all free runs down, and the space would keep growing.
#[inline(always)]
pub fn release_block(block: u32, mut bytes: u32) {
    let (next, next_bytes) = (block + bytes, read_u32(block + bytes + RUN_BYTES));
    let list = class_list(class_of(next_bytes));
    if read_u32(list) == next {
        write_u32(list, read_u32(next + RUN_NEXT));
        USED.set(USED.get() + next_bytes);
        bytes += next_bytes;
    }
    release(block, bytes);
}

/// Unlinks a run of at least `bytes`, or gives zero.
fn find_run(bytes: u32) -> u32 {
    for class in class_of(bytes)..32 {
        let mut link = class_list(class);
        for _ in 0..FIT_ATTEMPTS {
            let run = read_u32(link);
            if run == 0 {
                break;
            }
            if read_u32(run + RUN_BYTES) >= bytes {
                write_u32(link, read_u32(run + RUN_NEXT));
                return run;
            }
            link = run + RUN_NEXT;
        }
    }
    0
}

/// Makes a run of memory that has never been used, or gives zero.
fn extend(bytes: u32) -> u32 {
    let run = start() + EXTENT.get();
    if bytes > ADDRESS_LIMIT - run {
        return 0;
    }
    let extent = EXTENT.get() + bytes;
    if extent + vm::READABLE_SLACK > MAPPED.get() {
        let mapped = (extent + vm::READABLE_SLACK).next_multiple_of(1 << 20);
        if !host::grow_memory(start() + MAPPED.get(), mapped - MAPPED.get()) {
            return 0;
        }
        MAPPED.set(mapped);
    }
    EXTENT.set(extent);
    write_u32(run + RUN_BYTES, bytes);
    run
}

/// A run of `least` to `most` bytes, whose first word says how many, or zero.
fn take_run(least: u32, most: u32) -> u32 {
    let mut run = find_run(least);
    if run == 0 {
        run = extend(most);
        if run == 0 {
            return 0;
        }
    }
    let found = read_u32(run + RUN_BYTES);
    let taken = found.min(most);
    write_u32(run + RUN_BYTES, taken);
    USED.set(USED.get() + found);
    release(run + taken, found - taken);
    if wants_major_collection() {
        request_collection();
    }
    run
}

/// Gives zero if there is no room.
pub fn take(bytes: u32) -> u32 {
    if bytes > MAX_BYTES { 0 } else { take_run(whole_words(bytes), whole_words(bytes)) }
}

/// All but the first word is zero. New memory is so already, and is left untouched.
pub fn take_zeroed(bytes: u32) -> Option<u32> {
    let untouched = start() + EXTENT.get();
    let run = take(bytes);
    if run != 0 && run < untouched {
        slice_mut::<u8>(run, bytes).fill(0);
    }
    (run != 0).then_some(run)
}

/// `bytes` is a multiple of eight.
#[inline(always)]
pub fn take_cell(bytes: u32) -> u32 {
    let cell = BUMP_TOP.get();
    if bytes > BUMP_LIMIT.get() - cell {
        return take_cell_slowly(bytes);
    }
    BUMP_TOP.set(cell + bytes);
    cell
}

#[inline(never)]
fn take_cell_slowly(bytes: u32) -> u32 {
    let small = bytes <= SMALL_BYTES;
    let cell = take_run(bytes, if small { BUMP_BYTES } else { bytes });
    if cell == 0 {
        out_of_memory();
    }
    if small {
        release(BUMP_TOP.get(), BUMP_LIMIT.get() - BUMP_TOP.get());
        BUMP_TOP.set(cell + bytes);
        BUMP_LIMIT.set(cell + read_u32(cell + RUN_BYTES));
    }
    cell
}

/// Counts everything as used while `release_dead` releases what is not.
#[inline(always)]
pub fn sweep(release_dead: impl FnOnce()) {
    CLASSES.set([0; 32]);
    BUMP_LIMIT.set(BUMP_TOP.get());
    USED.set(EXTENT.get());
    release_dead();
    LIVE.set(USED.get());
    SWEPT_EXTENT.set(EXTENT.get());
}
