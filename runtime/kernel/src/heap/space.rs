//! The old space: one range that grows upwards, and lists of its free runs by size class.
//!
//! Cells and Rust's blocks share it. No runs are merged here: a major collection rebuilds the lists
//! from its marks, which merges them all.

use aotc_layout::vm;

use super::memory::{read_u32, slice_mut, write_u32};
use super::nursery::request_collection;
use super::{limit, trace};
use crate::global::Global;
use crate::host;

/// The largest single request.
pub const MAX_BYTES: u32 = 0x8000_0000;
/// The space may grow by this much between major collections, or by as much as was alive.
const MIN_ALLOWANCE: u32 = 8 << 20;
/// Near its limit it may take one part in so many of the room that is left, which keeps the rest for large cells.
const ROOM_PARTS: u32 = 4;
/// It may always take this part of the limit, so that a heap that is all but full fails rather than crawls.
const LIMIT_PARTS: u32 = 64;
/// This part of the extent is kept free beyond it, for the marks and work lists of a major collection.
const RESERVE_PARTS: u32 = 32;
/// Shorter runs are left until they merge with their neighbours.
const MIN_RUN: u32 = 24;
/// Cells up to `SMALL_BYTES` are cut from a run of at most `BUMP_BYTES`.
const SMALL_BYTES: u32 = 512;
const BUMP_BYTES: u32 = 32 << 10;
/// How many runs of a request's own class are tried, before one that is sure to fit.
const FIT_ATTEMPTS: u32 = 8;

const RUN_BYTES: u32 = 0;
const RUN_NEXT: u32 = 4;

const CLASS_COUNT: u32 = class_of(u32::MAX) + 1;

/// The first run of each class.
static CLASSES: Global<[u32; CLASS_COUNT as usize]> = Global::new([0; _]);
static BUMP_TOP: Global<u32> = Global::new(0);
static BUMP_LIMIT: Global<u32> = Global::new(0);
/// Bytes from the start: those that are in use or on a list, and the most that there have been.
static EXTENT: Global<u32> = Global::new(0);
static TOUCHED: Global<u32> = Global::new(0);
static USED: Global<u32> = Global::new(0);
/// `USED` and `EXTENT` after the last major collection.
static LIVE: Global<u32> = Global::new(0);
static SWEPT_EXTENT: Global<u32> = Global::new(0);

/// The linker also calls this in place of the panic of a `Vec` that cannot grow.
#[cold]
#[unsafe(export_name = "kernel_out_of_memory")]
pub extern "C" fn out_of_memory() -> ! {
    host::fail("out of memory")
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

/// How much the space may grow between major collections.
#[inline(never)]
pub fn allowance() -> u32 {
    let (live, limit) = (LIVE.get(), limit::bytes());
    live.max(MIN_ALLOWANCE).min(((limit - live) / ROOM_PARTS).max(limit / LIMIT_PARTS))
}

/// The extent counts too, since freed blocks that fit nothing are only merged by a collection.
pub fn wants_major_collection() -> bool {
    USED.get().saturating_sub(LIVE.get()).max(EXTENT.get().saturating_sub(SWEPT_EXTENT.get())) > allowance()
}

#[inline(always)]
fn class_list(class: u32) -> u32 {
    CLASSES.address() + 4 * class
}

/// Sizes of one class have the same three leading bits. Each size of block thus has a class to itself, and short-lived
/// blocks take each other's places. With coarser classes they would split each other, and grind all free runs down.
#[inline(always)]
const fn class_of(bytes: u32) -> u32 {
    let dropped_bits = 29 - (bytes | 4).leading_zeros();
    4 * dropped_bits + (bytes >> dropped_bits)
}

/// A run at the end shortens the space, unless there are marks for it.
pub fn release(run: u32, bytes: u32) {
    USED.set(USED.get() - bytes);
    if run + bytes == limit::start() + EXTENT.get() && !trace::is_marking() {
        EXTENT.set(EXTENT.get() - bytes);
    } else if bytes >= MIN_RUN {
        let list = class_list(class_of(bytes));
        write_u32(run + RUN_BYTES, bytes);
        write_u32(run + RUN_NEXT, read_u32(list));
        write_u32(list, run);
    }
}

/// Unlinks a run of at least `bytes`, or gives zero.
fn find_run(bytes: u32) -> u32 {
    for class in class_of(bytes)..CLASS_COUNT {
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

/// Makes a run at the end of the space, or gives zero.
fn extend(bytes: u32) -> u32 {
    let (run, extent) = (limit::start() + EXTENT.get(), EXTENT.get().saturating_add(bytes));
    let reserve = if trace::is_marking() { 0 } else { extent / RESERVE_PARTS };
    if limit::map_beyond(extent).saturating_sub(reserve + vm::READABLE_SLACK) < extent {
        return 0;
    }
    EXTENT.set(extent);
    TOUCHED.set(TOUCHED.get().max(extent));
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
///
/// After a refusal the next poll collects, as if nothing were known to be alive, so the caller may try again.
pub fn take_zeroed(bytes: u32) -> Option<u32> {
    let untouched = limit::start() + TOUCHED.get();
    let run = take(bytes);
    if run == 0 {
        LIVE.set(0);
        SWEPT_EXTENT.set(0);
        request_collection();
        return None;
    }
    slice_mut::<u8>(run, bytes.min(untouched.saturating_sub(run))).fill(0);
    Some(run)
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

/// Gives the address and size of each.
pub fn for_each_free_run(mut action: impl FnMut(u32, u32)) {
    action(BUMP_TOP.get(), BUMP_LIMIT.get() - BUMP_TOP.get());
    for mut run in CLASSES.get() {
        while run != 0 {
            action(run, read_u32(run + RUN_BYTES));
            run = read_u32(run + RUN_NEXT);
        }
    }
}

/// Counts everything as used while `release_dead` releases what is not.
#[inline(always)]
pub fn sweep(release_dead: impl FnOnce()) {
    CLASSES.set([0; _]);
    BUMP_LIMIT.set(BUMP_TOP.get());
    USED.set(EXTENT.get());
    release_dead();
    LIVE.set(USED.get());
    SWEPT_EXTENT.set(EXTENT.get());
}
