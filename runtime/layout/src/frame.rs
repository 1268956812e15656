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
/// One byte of shadow stack stands for this many of machine stack, so one limit guards both.
pub const MACHINE_BYTES_PER_BYTE: u32 = 4;

/// In `count`: called by `new`, with `new.target` in `vm::NEW_TARGET`.
pub const CONSTRUCT: u32 = 1 << 30;
/// In `count`, whose low bits then number a resume point: the frame is filled in already, and
/// `a0` is the value or exception that the function was waiting for.
pub const RESUME: u32 = 1 << 31;

/// How far below the callee's `fp` the site's address lies.
pub const SITE_BELOW_FRAME: u32 = 8;

/// A site describes a frame during one call. It is a row of *numbers*, in unsigned LEB128, and *byte strings*,
/// each a number for its length and then the bytes. It has:
///
/// - the frame's size in slots;
/// - a byte string with a bit for each slot that holds a live value, lowest bit first;
/// - if an error can be made during the call, a record for the function that runs and for each that it was
///   inlined into.
///
/// Such a record starts with a number: these flags, and above them the distance back to the function's record.
/// That is zero for a function that traces leave out. Otherwise the line, less the function's first, and the
/// column follow.
///
/// A function's record has the address of its `Info` or zero, the address of its file's name as a byte string,
/// its first line, and its name as a byte string. Names are UTF-8.
pub mod call {
    /// The function is running a `new`.
    pub const CONSTRUCTS: u32 = 1;
    /// Another record follows.
    pub const INLINED: u32 = 2;
    pub const FLAG_BITS: u32 = 2;
}
