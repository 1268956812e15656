//! What a program can learn of its process and its machine. `runtime/builtins/host/kernel.d.ts` describes each export.

use alloc::vec::Vec;

use aotc_layout::vm;

use super::{Clock, linux, system, wasi};
use crate::global::Global;
use crate::object::Object;
use crate::string::Str;
use crate::value::Value;
use crate::{heap, link};

/// The monotonic clock when the program started, or zero.
static ORIGIN: Global<u64> = Global::new(0);

fn string_list(text: Vec<u8>) -> Value {
    let list = Object::array_with_capacity(0);
    for entry in text.split_inclusive(|&byte| byte == 0) {
        list.push(Str::from_utf8(entry.strip_suffix(b"\0").unwrap_or(entry)).value());
    }
    list.value()
}

fn number_list(numbers: &[f64]) -> Value {
    let list = Object::array_with_capacity(numbers.len() as u32);
    numbers.iter().for_each(|&number| list.push(Value::number(number)));
    list.value()
}

#[unsafe(no_mangle)]
pub extern "C" fn host_arguments() -> Value {
    string_list(system!(arguments()))
}

#[unsafe(no_mangle)]
pub extern "C" fn host_environment() -> Value {
    string_list(system!(environment()))
}

#[unsafe(no_mangle)]
pub extern "C" fn host_is_wasi() -> bool {
    link::is_wasi()
}

/// Only a program that can ask how long it has run reads the clock.
#[unsafe(no_mangle)]
pub extern "C" fn host_start() {
    if link_constant!("optional:uptimeClock") != 0 {
        host_uptime(Value::UNDEFINED);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn host_uptime(_clock: Value) -> f64 {
    let now = system!(nanoseconds(Clock::Monotonic));
    if ORIGIN.get() == 0 {
        ORIGIN.set(now);
    }
    (now - ORIGIN.get()) as f64
}

#[unsafe(no_mangle)]
pub extern "C" fn host_random(address: u32, length: u32) {
    super::random(heap::slice_mut(address, length));
}

/// A WASI program is alone in its world.
#[unsafe(no_mangle)]
pub extern "C" fn host_process_id(of_parent: bool) -> u32 {
    if link::is_wasi() { u32::from(!of_parent) } else { linux::process_id(of_parent) }
}

/// WASI has no permissions to mask, so it only remembers.
#[unsafe(no_mangle)]
pub extern "C" fn host_set_umask(mask: u32) -> u32 {
    static MASK: Global<Option<u32>> = Global::new(None);
    if link::is_wasi() { MASK.with(|old| old.replace(mask)).unwrap_or(0o022) } else { linux::set_umask(mask) }
}

#[unsafe(no_mangle)]
pub extern "C" fn host_memory_usage() -> Value {
    let resident = if link::is_wasi() { Some(wasi_memory_bytes()) } else { linux::resident_bytes() };
    let young = heap::read_u32(vm::ALLOCATION_TOP).wrapping_sub(heap::read_u32(vm::NURSERY));
    let used = f64::from(heap::used_bytes()) + f64::from(if young <= vm::NURSERY_BYTES { young } else { 0 });
    let total = f64::from(heap::extent()) + f64::from(vm::NURSERY_BYTES);
    number_list(&[resident.unwrap_or(total), total, used])
}

fn wasi_memory_bytes() -> f64 {
    core::arch::wasm32::memory_size::<0>() as f64 * f64::from(super::PAGE_BYTES)
}

#[unsafe(no_mangle)]
pub extern "C" fn host_system_name(field: u32) -> Value {
    let name = if link::is_wasi() { Vec::new() } else { linux::system_name(field as usize) };
    Str::from_utf8(&name).value()
}

#[unsafe(no_mangle)]
pub extern "C" fn host_machine() -> Value {
    number_list(&if link::is_wasi() { [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0] } else { linux::machine() })
}
