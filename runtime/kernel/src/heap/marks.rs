//! The marks of a major collection: a bit for each word of the old space, set for all of a live cell.
//!
//! So every run of clear bits is free, and sweeping never looks at a cell.

use super::memory::{read, slice_mut, write};
use super::{limit, malloc, space};
use crate::global::Global;
use crate::link;

static BITMAP: Global<u32> = Global::new(0);
/// The part of the old space that has marks. Blocks that are made beyond it meanwhile are left alone.
static START: Global<u32> = Global::new(0);
static WORDS: Global<u32> = Global::new(0);

#[inline(always)]
pub fn begin() {
    START.set(limit::start());
    WORDS.set(space::extent() / 8);
    let bytes = (WORDS.get() / 64 + 1) * 8;
    BITMAP.set(malloc::allocate(bytes));
    slice_mut::<u8>(BITMAP.get(), bytes).fill(0);
}

#[inline(always)]
fn word_of(address: u32) -> u32 {
    (address - START.get()) / 8
}

/// The address of the 64 bits that hold this one.
#[inline(always)]
fn group_of(word: u32) -> u32 {
    BITMAP.get() + word / 64 * 8
}

#[inline(always)]
pub fn is_marked(cell: u32) -> bool {
    let word = word_of(cell);
    read::<u64>(group_of(word)) >> (word % 64) & 1 != 0
}

pub fn mark(address: u32, bytes: u32) {
    let first = word_of(address);
    let last = first + bytes / 8 - 1;
    let (mut group, last_group) = (group_of(first), group_of(last));
    let mut bits = u64::MAX << (first % 64);
    while group != last_group {
        write(group, read::<u64>(group) | bits);
        bits = u64::MAX;
        group += 8;
    }
    write(group, read::<u64>(group) | bits & u64::MAX >> (63 - last % 64));
}

/// The first word from `word` on whose bit differs from those of `skipped`, or else the end.
fn skip(mut word: u32, skipped: u64) -> u32 {
    while word < WORDS.get() {
        let others = (read::<u64>(group_of(word)) ^ skipped) >> (word % 64);
        if others != 0 {
            return (word + others.trailing_zeros()).min(WORDS.get());
        }
        word = (word | 63) + 1;
    }
    WORDS.get()
}

#[inline(always)]
pub fn sweep() {
    malloc::for_each_block(|block, bytes| {
        if word_of(block) < WORDS.get() {
            mark(block, bytes);
        }
    });
    space::sweep(|| {
        // Its contents stay as they are. If it lies at the end, what is dead below it can now shorten the space too.
        malloc::free(BITMAP.get());
        let mut end = 0;
        while end < WORDS.get() {
            let first = skip(end, u64::MAX);
            end = skip(first, 0);
            let (run, bytes) = (START.get() + 8 * first, 8 * (end - first));
            if link::stress_collector() {
                super::collect::poison(run, bytes.min(4096));
            }
            space::release(run, bytes);
        }
    });
}
