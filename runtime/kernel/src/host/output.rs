//! Buffered output. The one buffer holds bytes for one descriptor at a time, so writes keep their order.
//! Only standard output stays in it between calls, and then only if it is not a terminal.

use aotc_layout::vm;

use super::{Errno, linux, system, wasi};
use crate::global::Global;
use crate::string::encode_utf8;
use crate::value::Value;
use crate::{heap, link};

const STANDARD_OUTPUT: u32 = 1;
const BUFFER_BYTES: u32 = 16 << 10;

static BUFFER: Global<[u8; BUFFER_BYTES as usize]> = Global::new([0; _]);
const LENGTH: Word = Word(vm::OUTPUT_LENGTH);
const DESCRIPTOR: Word = Word(vm::OUTPUT_DESCRIPTOR);
static MAY_WAIT: Global<bool> = Global::new(false);
/// The last error in writing to each of the two descriptors, by its lowest bit, or zero.
static ERRORS: Global<[Errno; 2]> = Global::new([Errno(0); 2]);

/// A variable at a fixed address.
struct Word(u32);

impl Word {
    #[inline(always)]
    fn get(&self) -> u32 {
        heap::read_u32(self.0)
    }

    #[inline(always)]
    fn set(&self, value: u32) {
        heap::write_u32(self.0, value);
    }
}

/// What cannot be written is dropped, as `console` ignores errors.
#[inline(never)]
#[unsafe(export_name = "host_flush")]
pub extern "C" fn flush() {
    let (mut written, length) = (0, LENGTH.get());
    // Emptied first, so that a host that stops the program here writes nothing twice.
    LENGTH.set(0);
    while written < length {
        let rest = heap::slice(BUFFER.address() + written, length - written);
        match system!(write(DESCRIPTOR.get(), rest)) {
            Ok(count) => written += count as u32,
            Err(error) => {
                ERRORS.with(|errors| errors[DESCRIPTOR.get() as usize & 1] = error);
                break;
            }
        }
    }
}

#[inline(never)]
fn select(descriptor: u32) {
    if descriptor != DESCRIPTOR.get() {
        flush();
        DESCRIPTOR.set(descriptor);
        heap::write_u32(vm::OUTPUT_BUFFER, BUFFER.address());
        MAY_WAIT.set(descriptor == STANDARD_OUTPUT && !system!(is_terminal(descriptor)));
    }
}

fn put(byte: u8) {
    if LENGTH.get() == BUFFER_BYTES {
        flush();
    }
    heap::write(BUFFER.address() + LENGTH.get(), byte);
    LENGTH.set(LENGTH.get() + 1);
}

#[inline(always)]
fn write_with(descriptor: u32, put_all: impl FnOnce()) {
    select(descriptor);
    put_all();
    if !MAY_WAIT.get() {
        flush();
    }
}

#[inline(never)]
pub fn write(descriptor: u32, bytes: &[u8]) {
    write_with(descriptor, || bytes.iter().copied().for_each(put));
}

#[unsafe(no_mangle)]
pub extern "C" fn host_write(descriptor: u32, text: Value) {
    let units = text.as_string().units();
    write_with(descriptor, || encode_utf8(units, put));
}

#[unsafe(no_mangle)]
pub extern "C" fn host_write_bytes(descriptor: u32, address: u32, length: u32) {
    write_with(descriptor, || {
        if length > BUFFER_BYTES - LENGTH.get() {
            flush();
        }
        if length < BUFFER_BYTES {
            heap::copy(BUFFER.address() + LENGTH.get(), address, length);
            LENGTH.set(LENGTH.get() + length);
        } else if let Err(error) = super::descriptors::write_all(descriptor, heap::slice(address, length)) {
            ERRORS.with(|errors| errors[descriptor as usize & 1] = error);
        }
    });
}

/// Takes the error that writing to standard output or standard error has met, or gives zero.
#[unsafe(no_mangle)]
pub extern "C" fn host_take_output_error(descriptor: u32) -> i32 {
    match ERRORS.with(|errors| core::mem::replace(&mut errors[descriptor as usize & 1], Errno(0))) {
        Errno(0) => 0,
        error => super::status(Err(error)),
    }
}

/// A library never reaches its end, and must import nothing for it.
#[unsafe(no_mangle)]
pub extern "C" fn host_warn_at_exit(text: Value) {
    if !crate::link::is_library() {
        host_write(super::STANDARD_ERROR, text);
    }
}
