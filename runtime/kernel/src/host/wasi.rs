//! The host calls on WASI preview 1.

use alloc::vec;
use alloc::vec::Vec;
use core::arch::wasm32;
use core::mem::MaybeUninit;

use super::{Clock, Error, PAGE_BYTES};

const AGAIN: u32 = 6;
const INTERRUPTED: u32 = 27;
const IO: u32 = 29;
const PIPE: u32 = 64;
const CHARACTER_DEVICE: u8 = 2;

/// An `iovec`: an address and a length.
type Vector = [usize; 2];

#[link(wasm_import_module = "wasi_snapshot_preview1")]
unsafe extern "C" {
    fn fd_write(descriptor: u32, vectors: &Vector, count: u32, written: &mut usize) -> u32;
    fn fd_read(descriptor: u32, vectors: &Vector, count: u32, read: &mut usize) -> u32;
    fn fd_fdstat_get(descriptor: u32, status: *mut [u64; 3]) -> u32;
    safe fn environ_sizes_get(count: &mut usize, bytes: &mut usize) -> u32;
    fn environ_get(starts: *mut usize, text: *mut u8) -> u32;
    fn random_get(buffer: *mut u8, length: usize) -> u32;
    safe fn clock_time_get(clock: u32, precision: u64, time: &mut u64) -> u32;
    safe fn proc_exit(status: i32) -> !;
}

#[inline(always)]
fn outcome(errno: u32, count: usize) -> Result<usize, Error> {
    match errno {
        0 => Ok(count),
        AGAIN | INTERRUPTED => Err(Error::Retry),
        // Wasmtime reports a closed pipe as `IO`.
        PIPE | IO => Err(Error::ClosedPipe),
        _ => Err(Error::Other),
    }
}

pub fn write(descriptor: u32, bytes: &[u8]) -> Result<usize, Error> {
    let mut count = 0;
    // SAFETY: the vector describes `bytes`.
    let errno = unsafe { fd_write(descriptor, &[bytes.as_ptr() as usize, bytes.len()], 1, &mut count) };
    outcome(errno, count)
}

pub fn read(descriptor: u32, buffer: &mut [u8]) -> Result<usize, Error> {
    let mut count = 0;
    // SAFETY: the vector describes `buffer`.
    let errno = unsafe { fd_read(descriptor, &[buffer.as_mut_ptr() as usize, buffer.len()], 1, &mut count) };
    outcome(errno, count)
}

/// Each `NAME=value` ends with a zero.
pub fn environment() -> Option<Vec<u8>> {
    let (mut count, mut bytes) = (0, 0);
    if environ_sizes_get(&mut count, &mut bytes) != 0 {
        return None;
    }
    let (mut starts, mut text) = (vec![0; count], vec![0; bytes]);
    // SAFETY: both have the sizes that the host asked for.
    (unsafe { environ_get(starts.as_mut_ptr(), text.as_mut_ptr()) } == 0).then_some(text)
}

pub fn is_terminal(descriptor: u32) -> bool {
    let mut status = MaybeUninit::uninit();
    // SAFETY: there is room for an `fdstat`, and on success its first byte is the type of file.
    unsafe { fd_fdstat_get(descriptor, status.as_mut_ptr()) == 0 && *status.as_ptr().cast::<u8>() == CHARACTER_DEVICE }
}

pub fn random(buffer: &mut [u8]) -> bool {
    // SAFETY: it writes only `buffer`.
    unsafe { random_get(buffer.as_mut_ptr(), buffer.len()) == 0 }
}

pub fn nanoseconds(clock: Clock) -> u64 {
    let mut time = 0;
    clock_time_get(clock as u32, 1, &mut time);
    time
}

pub fn grow_memory(start: u32, bytes: u32) -> bool {
    let pages = (start / PAGE_BYTES + bytes / PAGE_BYTES) as usize;
    wasm32::memory_grow::<0>(pages.saturating_sub(wasm32::memory_size::<0>())) != usize::MAX
}

pub fn exit(status: i32) -> ! {
    proc_exit(status)
}
