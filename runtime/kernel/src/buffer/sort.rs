//! Sorts unsigned keys by their leading digits. It is linked wherever a program has typed arrays and calls any
//! `sort`, so it is kept small.

use crate::heap;

/// A shorter range is sorted by insertion.
const SHORT: usize = 32;
const MAX_DIGIT_BITS: u32 = 8;

pub fn sort(keys: &mut [u64]) {
    let spare = heap::allocate_block((keys.len() as u32).saturating_mul(8));
    sort_range(keys, heap::slice_mut(spare, keys.len() as u32));
    heap::free_block(spare);
}

/// A digit starts at the highest bit in which the keys differ. It has at least five bits, which bounds the depth.
fn sort_range(keys: &mut [u64], spare: &mut [u64]) {
    if keys.len() < SHORT {
        for sorted in 1..keys.len() {
            let (key, mut place) = (keys[sorted], sorted);
            while place > 0 && keys[place - 1] > key {
                keys[place] = keys[place - 1];
                place -= 1;
            }
            keys[place] = key;
        }
        return;
    }
    if keys.is_sorted() {
        return;
    }
    let differing = keys.iter().fold(0, |bits, key| bits | key ^ keys[0]);
    let bits = keys.len().ilog2().min(MAX_DIGIT_BITS);
    let shift = (u64::BITS - differing.leading_zeros()).saturating_sub(bits);
    let digit = |key: u64| usize::from((key >> shift) as u8 & ((1u32 << bits) - 1) as u8);

    let mut ends = [0; 1 << MAX_DIGIT_BITS];
    keys.iter().for_each(|&key| ends[digit(key)] += 1);
    let mut start = 0;
    for end in &mut ends[..1 << bits] {
        (*end, start) = (start, start + *end);
    }
    for &key in &*keys {
        spare[ends[digit(key)]] = key;
        ends[digit(key)] += 1;
    }
    heap::copy(keys.as_mut_ptr() as u32, spare.as_ptr() as u32, 8 * keys.len() as u32);
    let mut start = 0;
    for &end in &ends[..1 << bits] {
        if end - start > 1 {
            sort_range(&mut keys[start..end], spare);
        }
        start = end;
    }
}
