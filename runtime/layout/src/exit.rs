//! The plan of a side exit: how to turn a fast body's frame into generic ones.
//!
//! It starts with 32-bit words: the address of the function's exit balance, the number of frames,
//! and a record for each frame, outermost first. Steps follow, each a [`Step`] byte and 16-bit
//! operands. A step that gives a value pushes it on a list, to which later steps refer by index.

pub const BALANCE: u32 = 0;
pub const FRAME_COUNT: u32 = 4;
pub const FRAMES: u32 = 8;

/// In a frame's record: the generic body's table index.
pub const CODE: u32 = 0;
/// The resume point's number.
pub const NUMBER: u32 = 4;
/// Where the frame starts, from the fast body's `fp`.
pub const OFFSET: u32 = 8;
/// The site of the frame before it, or zero for the outermost.
pub const OUTER_SITE: u32 = 12;
pub const FRAME_BYTES: u32 = 16;

/// What an exit adds to the balance, from which each call takes one until it is zero.
pub const WEIGHT: i64 = 16;
/// While the balance is above this, calls run the generic body.
pub const BALANCE_LIMIT: i64 = 256 * WEIGHT;
/// What an exit adds besides when it passes that limit, so that the fast body is tried again only now and then.
pub const REST: i64 = 1 << 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Step {
    End,
    // Each of these reads the slot of the fast frame that its operand numbers.
    Boxed,
    Int32,
    Uint32,
    Int64,
    Bool,
    Object,
    /// Followed by the 64 bits of a value.
    Constant,
    // Each of these has a count, and then that many indices.
    /// The header as an integer, the prototype, and the slots.
    NewObject,
    /// The length, and at least so many elements.
    NewArray,
    NewEnvironment,
    /// A slot from the fast body's `fp`, and the index of the value for it. These come last.
    Put,
}
