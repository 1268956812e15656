//! Allocation and stores for code that is compiled for size.

use aotc_layout::object::{self, function};

use crate::heap::{self, Values};
use crate::value::Value;

/// The caller fills in every value.
#[unsafe(no_mangle)]
pub extern "C" fn values_allocate(length: u32) -> u32 {
    Values::uninitialized(length).0
}

#[unsafe(no_mangle)]
pub extern "C" fn object_allocate(header: u32, prototype: u32) -> u32 {
    heap::allocate_object(header, prototype)
}

#[unsafe(no_mangle)]
pub extern "C" fn closure_allocate(header: u32, prototype: u32, code: u32, info: u32, environment: Value) -> u32 {
    let closure = heap::allocate_object(header, prototype);
    heap::write(closure + object::slot(function::CODE), [code, info]);
    heap::write(closure + object::slot(function::ENVIRONMENT), environment);
    if object::capacity(header) > function::PROTOTYPE {
        heap::write(closure + object::slot(function::PROTOTYPE), Value::HOLE);
    }
    closure
}

#[unsafe(no_mangle)]
pub extern "C" fn store_with_barrier(slot: u32, value: Value) {
    heap::store_value(slot, value);
}
