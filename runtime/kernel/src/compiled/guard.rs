//! The slow halves of optimised code's guards. A refusal makes that code take a side exit.

use aotc_layout::cell::{KIND_MASK, kind};
use aotc_layout::object::{self, function};
use aotc_layout::{cache, vm};

use crate::heap;
use crate::object::{Layout, Name, Object, Site, cache_define, cache_load, cache_store, cache_watch, keyed_store};
use crate::value::Value;

/// A guard's cache may only ever hold the answer that the guard expects.
fn expect(found: Value, is_expected: bool, site: Site) -> Value {
    if !is_expected {
        heap::write(site.0 + cache::SHAPE, 0u64);
    }
    if is_expected { found } else { Value::HOLE }
}

fn guard_function(receiver: Value, name: Name, site: Site, info: u32, getter: bool) -> Value {
    let found = cache_watch(receiver, name, site, getter);
    let has_code = found.is_object()
        && Object::of(found).kind() >= kind::FIRST_CALLABLE
        && Object::of(found).hidden(function::CODE).high() == info;
    expect(found, has_code, site)
}

#[unsafe(no_mangle)]
pub extern "C" fn guard_method(receiver: Object, name: Name, site: Site, info: u32) -> Value {
    guard_function(receiver.value(), name, site, info, false)
}

#[unsafe(no_mangle)]
pub extern "C" fn guard_getter(receiver: Object, name: Name, site: Site, info: u32) -> Value {
    guard_function(receiver.value(), name, site, info, true)
}

/// For an object that was optimised away: a stand-in with the same prototype gives the same answer.
/// No lookup keeps its receiver, so the stand-in need not be on the heap.
fn with_stand_in(prototype: u32, look_up: impl FnOnce(Value) -> Value) -> Value {
    #[repr(align(8))]
    struct Cell(#[allow(dead_code)] [u32; 4]);
    let cell = Cell([object::header(kind::ORDINARY, 0, 0), prototype, vm::EMPTY_VALUES, vm::EMPTY_VALUES]);
    look_up(Value::object((&raw const cell).expose_provenance() as u32))
}

#[unsafe(no_mangle)]
pub extern "C" fn guard_inherited(prototype: u32, name: Name, site: Site, info: u32) -> Value {
    with_stand_in(prototype, |stand_in| guard_function(stand_in, name, site, info, false))
}

#[unsafe(no_mangle)]
pub extern "C" fn guard_inherited_getter(prototype: u32, name: Name, site: Site, info: u32) -> Value {
    with_stand_in(prototype, |stand_in| guard_function(stand_in, name, site, info, true))
}

#[unsafe(no_mangle)]
pub extern "C" fn guarded_load_inherited(prototype: u32, name: Name, site: Site) -> Value {
    with_stand_in(prototype, |stand_in| cache_load(stand_in, name, site))
}

#[unsafe(no_mangle)]
pub extern "C" fn guard_builtin(holder: Object, name: Name, site: Site, expected: Value) -> bool {
    let found = cache_watch(holder.value(), name, site, false);
    !expect(found, found.0 == expected.0, site).is_hole()
}

/// Whether an object with the first header has the properties of one with the second, in the same inline slots.
#[unsafe(no_mangle)]
pub extern "C" fn guard_fields(header: u32, wanted: u32, entry: u32) -> bool {
    let passes = header & (KIND_MASK | object::WATCHED) == wanted & KIND_MASK
        && object::capacity(header) >= object::capacity(wanted)
        && Layout(object::layout(header)).starts_with(Layout(object::layout(wanted)));
    if passes {
        heap::write_u32(entry, header);
    }
    passes
}

/// Optimised code takes a store not to change what its guards on prototypes found.
fn is_unwatched(receiver: Value) -> bool {
    receiver.is_object() && Object::of(receiver).header() & object::WATCHED == 0
}

#[unsafe(no_mangle)]
pub extern "C" fn guarded_store(receiver: Value, name: Name, site: Site, value: Value) -> bool {
    is_unwatched(receiver) && cache_store(receiver, name, site, value)
}

#[unsafe(no_mangle)]
pub extern "C" fn guarded_define(receiver: Value, name: Name, site: Site, value: Value) -> bool {
    is_unwatched(receiver) && cache_define(receiver, name, site, value)
}

/// It also takes an element store to leave the header alone. If one did not, the generic body
/// repeats it, which changes nothing more. Nor does it expect a store to assign a variable.
#[unsafe(no_mangle)]
pub extern "C" fn guarded_keyed_store(receiver: Value, key: Value, value: Value) -> bool {
    is_unwatched(receiver) && Object::of(receiver).kind() != kind::MAPPED_ARGUMENTS && {
        let header = Object::of(receiver).header();
        keyed_store(receiver, key, value) && Object::of(receiver).header() == header
    }
}
