//! Reading, writing and waiting for descriptors. `runtime/builtins/host/kernel.d.ts` describes each export.
//!
//! Each call first empties the buffer of output, so that writes keep their order and a prompt shows before a wait.

use alloc::vec::Vec;

use super::{Errno, linux, output, status, system, wasi};
use crate::object::Object;
use crate::value::Value;
use crate::{heap, link};

pub(super) fn write_all(descriptor: u32, bytes: &[u8]) -> Result<usize, Errno> {
    let mut written = 0;
    while let Some(rest @ [_, ..]) = bytes.get(written..) {
        written += system!(write(descriptor, rest))?;
    }
    Ok(written)
}

#[unsafe(no_mangle)]
pub extern "C" fn host_fd_read(descriptor: u32, address: u32, length: u32) -> i32 {
    output::flush();
    status(if length == 0 { Ok(0) } else { system!(read(descriptor, heap::slice_mut(address, length))) })
}

#[unsafe(no_mangle)]
pub extern "C" fn host_fd_write(descriptor: u32, address: u32, length: u32) -> i32 {
    output::flush();
    status(write_all(descriptor, heap::slice(address, length)))
}

#[unsafe(no_mangle)]
pub extern "C" fn host_fd_read_at(descriptor: u32, address: u32, length: u32, position: f64) -> i32 {
    output::flush();
    status(system!(read_at(descriptor, heap::slice_mut(address, length), position as u64)))
}

#[unsafe(no_mangle)]
pub extern "C" fn host_fd_write_at(descriptor: u32, address: u32, length: u32, position: f64) -> i32 {
    output::flush();
    status(system!(write_at(descriptor, heap::slice(address, length), position as u64)))
}

/// The next byte of standard input, or -1.
#[unsafe(no_mangle)]
pub extern "C" fn host_read_byte() -> i32 {
    output::flush();
    let mut byte = [0];
    if system!(read(0, &mut byte)) == Ok(1) { byte[0].into() } else { -1 }
}

#[unsafe(no_mangle)]
pub extern "C" fn host_wait(descriptors: Value, milliseconds: f64) {
    output::flush();
    let list = Object::of(descriptors);
    let descriptors: Vec<u32> = (0..list.length()).map(|index| list.dense(index).as_number() as u32).collect();
    let nanoseconds = milliseconds.is_finite().then_some((milliseconds * 1e6) as u64);
    for index in system!(wait(&descriptors, nanoseconds)) {
        list.elements().set(index as u32, Value::int(-1));
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn host_is_terminal(descriptor: u32) -> bool {
    system!(is_terminal(descriptor))
}

/// WASI cannot tell.
#[unsafe(no_mangle)]
pub extern "C" fn host_terminal_size(descriptor: u32, in_rows: bool) -> u32 {
    let size = if link::is_wasi() { None } else { linux::terminal_size(descriptor) };
    size.map_or(0, |[rows, columns]| if in_rows { rows } else { columns }).into()
}

#[unsafe(no_mangle)]
pub extern "C" fn host_set_raw_mode(descriptor: u32, is_raw: bool) -> i32 {
    status(system!(set_raw_mode(descriptor, is_raw)))
}
