//! Concatenation, and the flattening that it puts off.
//!
//! A rope is flattened into a buffer, which may have room to spare. A later rope that starts with the
//! buffer's last units just adds to them. So a loop that appends is linear even if it reads as it goes.

use aotc_layout::cell::kind;
use aotc_layout::string::{DATA, MAX_LENGTH};

use super::units::copy_units;
use super::{LEFT, MIN_INDIRECT_LENGTH, PARENT, RIGHT, Str, unit_bytes};
use crate::heap::{self, Bytes, Words, read_u32, write_u32};
use crate::value::Value;

/// A buffer starts with how many of its bytes are taken, these included.
const USED_BYTES: u32 = 4;

/// The left halves that are still to be copied.
static PENDING: Words = Words::new();

impl Str {
    #[inline(always)]
    fn half(self, field: u32) -> Str {
        Str(read_u32(self.0 + field))
    }

    /// Of a string that is no rope.
    #[inline(always)]
    fn copy_to(self, to: u32, width: u32) {
        if width == 0 {
            heap::copy(to, self.data(), self.len());
        } else {
            copy_units(to, width, self.data(), self.width(), self.len());
        }
    }
}

/// The hole if the result would be too long.
#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn string_concat(left: Value, right: Value) -> Value {
    let (left, right) = (left.as_string(), right.as_string());
    let (length, width) = (left.len() + right.len(), left.width() | right.width());
    let result = if left.is_empty() {
        right
    } else if right.is_empty() {
        left
    } else if length < MIN_INDIRECT_LENGTH
        && width == 0
        && let Some(text) = Str::short(length)
    {
        text.write_short(0, left.data());
        text.write_short(left.len(), right.data());
        text
    } else if length < MIN_INDIRECT_LENGTH {
        let text = Str::flat(length, width);
        left.copy_to(text.data(), width);
        right.copy_to(text.data() + unit_bytes(left.len(), width), width);
        text
    } else if length <= MAX_LENGTH {
        Str::indirect(length, width, 0, left.0, right.0)
    } else {
        return Value::HOLE;
    };
    result.value()
}

#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn string_flatten(rope: Str) -> u32 {
    if rope.data() != 0 {
        return rope.data();
    }
    let mut first = rope;
    while first.data() == 0 {
        first = first.half(LEFT);
    }
    let width = rope.width();
    let (bytes, first_bytes) = (unit_bytes(rope.len(), width), unit_bytes(first.len(), width));
    let mut buffer = Bytes(first.owner());
    let is_growing = heap::kind(buffer.0) == kind::BYTES && first.width() == width;
    let mut data = first.data();
    let fits = is_growing
        && data + first_bytes == buffer.data() + read_u32(buffer.data())
        && data - buffer.data() + bytes <= buffer.len();
    if !fits {
        buffer = Bytes::uninitialized(USED_BYTES + bytes + if is_growing { first_bytes / 2 } else { 0 });
        data = buffer.data() + USED_BYTES;
    }
    write_u32(buffer.data(), data + bytes - buffer.data());
    copy_backwards(rope, if fits { data + first_bytes } else { data }, data + bytes);
    write_u32(rope.0 + DATA, data);
    write_u32(rope.0 + PARENT, buffer.0);
    write_u32(rope.0 + RIGHT, 0);
    heap::remember_cell(rope.0);
    data
}

/// Fills a range with the rope's last pieces. Going backwards, a rope made by appending needs no stack.
#[inline(always)]
fn copy_backwards(rope: Str, start: u32, mut end: u32) {
    let width = rope.width();
    let mut piece = rope;
    loop {
        while piece.data() == 0 {
            PENDING.push(piece.half(LEFT).0);
            piece = piece.half(RIGHT);
        }
        if end != start {
            end -= unit_bytes(piece.len(), width);
            piece.copy_to(end, width);
        }
        let Some(next) = PENDING.pop() else { break };
        piece = Str(next);
    }
}
