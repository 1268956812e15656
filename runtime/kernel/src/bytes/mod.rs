//! Loops over runs of bytes, for `Buffer` and the text codecs. `runtime/builtins/web/kernel.d.ts` describes each export.
//!
//! A run is an address and a length. The bytes of a buffer never move, so allocating does not spoil one.

mod codec;
pub mod utf8;

use crate::heap;
use crate::string::Units;
use crate::text::search;
use crate::vector::Lane;

fn run(address: u32, length: u32) -> Units<'static> {
    Units::Latin1(heap::slice(address, length))
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_compare(left: u32, left_length: u32, right: u32, right_length: u32) -> i32 {
    let common = run(left, left_length).common_prefix(run(right, right_length)) as u32;
    if common == left_length.min(right_length) {
        left_length.cmp(&right_length) as i32
    } else {
        heap::read::<u8>(left + common).cmp(&heap::read(right + common)) as i32
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_find(address: u32, length: u32, part: u32, part_length: u32, from: u32, forward: bool) -> i32 {
    let (bytes, wanted) = (run(address, length), run(part, part_length));
    let found = match forward {
        true => search::find(bytes, wanted, skip_blocks(address, from, length, heap::read(part)) as usize),
        false => search::find_last(bytes, wanted, from as usize),
    };
    found.map_or(-1, |index| index as i32)
}

/// Passes the blocks of 64 bytes that lack a byte. Buffers are often searched much further than strings.
fn skip_blocks(address: u32, mut from: u32, length: u32, byte: u8) -> u32 {
    let marks = |offset| u8::equal(byte.into(), address + offset);
    while from + 64 <= length && marks(from) | marks(from + 16) | marks(from + 32) | marks(from + 48) == 0 {
        from += 64;
    }
    from
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_find_byte(address: u32, length: u32, byte: u32, from: u32, forward: bool) -> i32 {
    let part = [byte as u8];
    bytes_find(address, length, part.as_ptr() as u32, 1, from, forward)
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_repeat(address: u32, length: u32, pattern: u32, pattern_length: u32) {
    let mut filled = pattern_length.min(length);
    heap::copy(address, pattern, filled);
    while filled < length {
        let count = filled.min(length - filled);
        heap::copy(address + filled, address, count);
        filled += count;
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn bytes_swap(address: u32, length: u32, size: u32) {
    const PAIRS: u64 = 0x00FF_00FF_00FF_00FF;
    const QUADS: u64 = 0x0000_FFFF_0000_FFFF;
    let (words, rest) = heap::slice_mut::<u8>(address, length).as_chunks_mut();
    for place in words {
        let mut word = u64::from_le_bytes(*place);
        word = (word & PAIRS) << 8 | word >> 8 & PAIRS;
        if size > 2 {
            word = (word & QUADS) << 16 | word >> 16 & QUADS;
        }
        *place = if size > 4 { word.rotate_left(32) } else { word }.to_le_bytes();
    }
    rest.chunks_mut(size.max(1) as usize).for_each(<[u8]>::reverse);
}
