//! The shadow stack, which holds the roots, and the calling convention.
//!
//! The stack grows upwards. A function gets `fp`, the start of its frame, and keeps values in
//! eight-byte slots from there. Before a call that may collect it writes the address of a *site*
//! in its last slot, just below the callee's `fp`. The site below the first frame is zero.
//!
//! Every JavaScript function is `(fp, callee, count, this, a0, a1, a2) -> value`. Missing arguments
//! among those three are `undefined`. Further ones lie at `fp`, and the callee reads them before it
//! uses its frame.

pub const REGISTER_ARGUMENTS: u32 = 3;
pub const MAX_ARGUMENTS: u32 = 1 << 17;

/// In `count`: called by `new`, with `new.target` in `vm::NEW_TARGET`.
pub const CONSTRUCT: u32 = 1 << 30;
/// In `count`, whose low bits then number a resume point: the frame is filled in already, and
/// `a0` is the value or exception that the function was waiting for.
pub const RESUME: u32 = 1 << 31;

/// How far below the callee's `fp` the site's address lies.
pub const SITE_BELOW_FRAME: u32 = 8;

/// Describes a frame during one call: 32 bits for its size in bytes, 32 for a count, and then that
/// many 32-bit words of a bitmap, lowest bit first, of the slots that hold live values.
pub mod site {
    pub const FRAME_BYTES: u32 = 0;
    pub const BITMAP_WORDS: u32 = 4;
    pub const BITMAP: u32 = 8;
}
