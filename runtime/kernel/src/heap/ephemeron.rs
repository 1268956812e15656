//! Weak pairs, whose value is kept only while their key is. A minor collection keeps both.
//!
//! A value whose key is not yet marked waits under that key, and each cell that is marked later looks
//! for its waiters. So a chain of pairs takes linear time, in whatever order they were added.

use alloc::vec;
use alloc::vec::Vec;

use super::cell::Values;
use super::memory::{read_value, write, write_u32};
use super::trace::{self, PENDING, WEAK_PAIRS};
use super::words::Words;
use crate::global::Global;
use crate::value::Value;

/// The cells of weak pairs that marking has come to.
pub static FOUND: Words = Words::new();
/// Set by the first weak cell, so that other programs do not link it.
pub static RESOLVER: Global<Option<fn()>> = Global::new(None);

static CLEARINGS: Global<u16> = Global::new(0);

/// It changes whenever pairs may have become holes.
#[inline(always)]
pub fn clearings() -> u16 {
    CLEARINGS.get()
}

/// From now on, a pair whose key dies becomes two holes. Each key is a cell or the hole.
pub fn make_weak(pairs: Values) {
    // Hidden from the optimiser, which would otherwise have `collect` call it directly.
    RESOLVER.set(core::hint::black_box(Some(resolve)));
    write_u32(pairs.0, WEAK_PAIRS.into());
}

/// The addresses of pairs, chained by the address of their key. Links count from one.
struct Waiting {
    buckets: Vec<u32>,
    pairs: Vec<(u32, u32)>,
}

impl Waiting {
    fn bucket(&self, key: u32) -> usize {
        (key / 8).wrapping_mul(0x9E37_79B1) as usize >> (self.buckets.len().leading_zeros() + 1)
    }

    fn add(&mut self, pair: u32) {
        self.pairs.push((pair, 0));
        let mut unlinked = self.pairs.len() - 1;
        if self.pairs.len() > self.buckets.len() {
            self.buckets = vec![0; 4 * self.buckets.len()];
            unlinked = 0;
        }
        for index in unlinked..self.pairs.len() {
            let bucket = self.bucket(read_value(self.pairs[index].0).address());
            self.pairs[index].1 = core::mem::replace(&mut self.buckets[bucket], index as u32 + 1);
        }
    }

    fn wake(&self, key: u32) {
        let mut link = self.buckets[self.bucket(key)];
        while let Some(&(pair, next)) = self.pairs.get((link as usize).wrapping_sub(1)) {
            if read_value(pair).address() == key {
                trace::keep_value(read_value(pair + 8));
            }
            link = next;
        }
    }
}

fn is_dead(key: Value) -> bool {
    key.is_pointer() && trace::survivor(key.address()).is_none()
}

fn resolve() {
    CLEARINGS.set(clearings().wrapping_add(1));
    let mut waiting = Waiting { buckets: vec![0; 64], pairs: Vec::new() };
    while let Some(pairs) = FOUND.pop().map(Values) {
        for index in (0..pairs.len()).step_by(2) {
            if is_dead(pairs.get(index)) {
                waiting.add(pairs.slot(index));
            } else {
                trace::keep_value(pairs.get(index + 1));
            }
        }
        while let Some(cell) = PENDING.pop() {
            trace::scan(cell);
            waiting.wake(cell);
        }
    }
    for (pair, _) in waiting.pairs {
        if is_dead(read_value(pair)) {
            write(pair, [Value::HOLE; 2]);
        }
    }
}
