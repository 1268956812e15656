//! Buffered output. The one buffer holds bytes for one descriptor at a time, so writes keep their order.
//! Only standard output stays in it between calls, and then only if it is not a terminal.

use super::{Error, linux, system, wasi};
use crate::global::Global;
use crate::string::encode_utf8;
use crate::value::Value;
use crate::{heap, link};

const STANDARD_OUTPUT: u32 = 1;
const BUFFER_BYTES: u32 = 16 << 10;

static BUFFER: Global<[u8; BUFFER_BYTES as usize]> = Global::new([0; _]);
static LENGTH: Global<u32> = Global::new(0);
static DESCRIPTOR: Global<u32> = Global::new(0);
static MAY_WAIT: Global<bool> = Global::new(false);

#[inline(never)]
pub fn flush() {
    let mut written = 0;
    while written < LENGTH.get() {
        let rest = heap::slice(BUFFER.address() + written, LENGTH.get() - written);
        match system!(write(DESCRIPTOR.get(), rest)) {
            Ok(count) => written += count as u32,
            Err(Error::Retry) => {}
            // Quietly and without success, as the signal would end it.
            Err(Error::ClosedPipe) => system!(exit(super::FAILURE)),
            Err(Error::Other) => break,
        }
    }
    LENGTH.set(0);
}

#[inline(never)]
fn select(descriptor: u32) {
    if descriptor != DESCRIPTOR.get() {
        flush();
        DESCRIPTOR.set(descriptor);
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
