//! What compiled code calls directly, where doing the work in place would be too much code.

mod allocate;
mod arguments;
mod convert;
mod coroutine;
mod exit;
mod guard;
pub mod site;

use aotc_layout::cell::LENGTH;
use aotc_layout::frame::MACHINE_BYTES_PER_BYTE;
use aotc_layout::value::Tag;
use aotc_layout::vm;

use crate::heap;
use crate::value::Value;

#[unsafe(no_mangle)]
pub extern "C" fn is_truthy(value: Value) -> bool {
    if value.high() < Tag::Int as u32 {
        f64::from_bits(value.0).abs() > 0.0
    } else if value.is_string() || value.is_bigint() {
        heap::read_u32(value.address() + LENGTH) != 0
    } else {
        value.address() != 0
    }
}

/// The bytes of machine stack that are left, for the few exports that recurse.
#[unsafe(no_mangle)]
pub extern "C" fn frame_stack_room(fp: u32) -> u32 {
    heap::read_u32(vm::STACK_END).saturating_sub(fp) * MACHINE_BYTES_PER_BYTE
}
