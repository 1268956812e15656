//! What compiled code calls directly, where doing the work in place would be too much code.

mod allocate;
mod arguments;
mod convert;
mod coroutine;
mod exit;
mod guard;
pub mod site;

use aotc_layout::cell::LENGTH;
use aotc_layout::value::Tag;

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
