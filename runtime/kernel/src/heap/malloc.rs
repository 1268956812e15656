//! Rust's allocator. Its blocks lie in the old space, on a list by which a major collection spares them.

use core::alloc::{GlobalAlloc, Layout};

use super::memory::{read_u32, write_u32};
use super::space;
use crate::global::Global;

const NEXT: u32 = 0;
/// The address of the word that points at this block.
const LINK: u32 = 4;
const BYTES: u32 = 8;
const HEADER_BYTES: u32 = 16;

static FIRST: Global<u32> = Global::new(0);

/// Gives zero if there is no room.
#[inline(never)]
fn try_allocate(bytes: u32) -> u32 {
    // Sizes keep three leading bits, so that a freed block fits the next request of about its size.
    let bytes = bytes.min(space::MAX_BYTES) + HEADER_BYTES;
    let spare = (u32::MAX >> 3 >> bytes.leading_zeros()) | 7;
    let bytes = (bytes + spare) & !spare;
    let block = space::take(bytes);
    if block == 0 {
        return 0;
    }
    let next = FIRST.get();
    write_u32(block + NEXT, next);
    write_u32(block + LINK, FIRST.address());
    write_u32(block + BYTES, bytes);
    if next != 0 {
        write_u32(next + LINK, block + NEXT);
    }
    FIRST.set(block);
    block + HEADER_BYTES
}

pub fn allocate(bytes: u32) -> u32 {
    match try_allocate(bytes) {
        0 => space::out_of_memory(),
        address => address,
    }
}

#[inline(never)]
pub fn free(address: u32) {
    let block = address - HEADER_BYTES;
    let (next, link) = (read_u32(block + NEXT), read_u32(block + LINK));
    write_u32(link, next);
    if next != 0 {
        write_u32(next + LINK, link);
    }
    space::release(block, read_u32(block + BYTES));
}

#[inline(always)]
pub fn for_each_block(mut action: impl FnMut(u32, u32)) {
    let mut block = FIRST.get();
    while block != 0 {
        action(block, read_u32(block + BYTES));
        block = read_u32(block + NEXT);
    }
}

struct Allocator;

// SAFETY: blocks are disjoint, aligned to eight bytes, and stay until they are freed.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let address = if layout.align() <= 8 { try_allocate(layout.size() as u32) } else { 0 };
        address as *mut u8
    }

    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        free(block as u32);
    }
}

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;
