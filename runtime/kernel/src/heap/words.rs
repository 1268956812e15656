//! A static stack of 32-bit words. Every program links it, so it does without `Vec` and its panics.

use super::malloc;
use super::memory::{copy, read_u32, write_u32};
use crate::global::Global;

const FIRST_BYTES: u32 = 1000;

pub struct Words {
    start: Global<u32>,
    top: Global<u32>,
    end: Global<u32>,
}

impl Words {
    pub const fn new() -> Words {
        Words { start: Global::new(0), top: Global::new(0), end: Global::new(0) }
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        (self.top.get() - self.start.get()) / 4
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> u32 {
        read_u32(self.start.get() + 4 * index)
    }

    #[inline(always)]
    pub fn push(&self, word: u32) {
        if self.top.get() == self.end.get() {
            self.grow();
        }
        let top = self.top.get();
        self.top.set(top + 4);
        write_u32(top, word);
    }

    /// The same in less code.
    #[inline(never)]
    pub fn push_by_call(&self, word: u32) {
        self.push(word);
    }

    #[inline(always)]
    pub fn pop(&self) -> Option<u32> {
        let top = self.top.get();
        (top != self.start.get()).then(|| {
            self.top.set(top - 4);
            read_u32(top - 4)
        })
    }

    /// Removes the first `count` words.
    #[inline(always)]
    pub fn drop_first(&self, count: u32) {
        let start = self.start.get();
        self.top.set(self.top.get() - 4 * count);
        copy(start, start + 4 * count, self.top.get() - start);
    }

    #[cold]
    #[inline(never)]
    fn grow(&self) {
        let old = self.start.get();
        let bytes = self.top.get() - old;
        let capacity = 2 * bytes + FIRST_BYTES;
        let new = malloc::allocate(capacity);
        if old != 0 {
            copy(new, old, bytes);
            malloc::free(old);
        }
        self.start.set(new);
        self.top.set(new + bytes);
        self.end.set(new + capacity);
    }
}
