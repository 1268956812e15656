//! The host calls on WASI preview 1.

mod files;
mod paths;

use alloc::vec;
use alloc::vec::Vec;
use core::arch::wasm32;
use core::mem::MaybeUninit;

pub use files::*;
pub use paths::{change_folder, current_folder};

use super::{Clock, Errno, PAGE_BYTES};

const AGAIN: Errno = Errno(6);
const BAD_DESCRIPTOR: Errno = Errno(8);
const INTERRUPTED: Errno = Errno(27);
const IO: Errno = Errno(29);
const IS_FOLDER: Errno = Errno(31);
const NO_ENTRY: Errno = Errno(44);
const NOT_IMPLEMENTED: Errno = Errno(52);
const NOT_FOLDER: Errno = Errno(54);
const PIPE: Errno = Errno(64);

/// Linux's number for each of WASI's errors. The last, a lack of capability, is `EACCES`.
const LINUX_ERRORS: [u8; 77] = [
    0, 7, 13, 98, 99, 97, 11, 114, 9, 74, 16, 125, 10, 103, 111, 104, 35, 89, 33, 122, 17, 14, 27, 113, 43, 84, 115, 4,
    22, 5, 106, 21, 40, 24, 31, 90, 72, 36, 100, 102, 101, 23, 105, 19, 2, 8, 37, 67, 12, 42, 92, 28, 38, 107, 20, 39,
    131, 88, 95, 25, 6, 75, 130, 1, 32, 71, 93, 91, 34, 30, 29, 3, 116, 110, 26, 18, 13,
];

const LAST_STANDARD_DESCRIPTOR: u32 = 2;
const EVENT_CLOCK: u64 = 0;
const EVENT_READ: u64 = 1;
const CHARACTER_DEVICE: u8 = 2;
const FOLDER: u8 = 3;

/// An `iovec`: an address and a length.
type Vector = [usize; 2];

#[link(wasm_import_module = "wasi_snapshot_preview1")]
unsafe extern "C" {
    fn fd_write(descriptor: u32, vectors: &Vector, count: u32, written: &mut usize) -> u32;
    fn fd_read(descriptor: u32, vectors: &Vector, count: u32, read: &mut usize) -> u32;
    fn fd_pwrite(descriptor: u32, vectors: &Vector, count: u32, position: u64, written: &mut usize) -> u32;
    fn fd_pread(descriptor: u32, vectors: &Vector, count: u32, position: u64, read: &mut usize) -> u32;
    fn poll_oneoff(subscriptions: *const [u64; 6], events: *mut [u64; 4], count: usize, happened: &mut usize) -> u32;
    safe fn args_sizes_get(count: &mut usize, bytes: &mut usize) -> u32;
    fn args_get(starts: *mut usize, text: *mut u8) -> u32;
    fn fd_fdstat_get(descriptor: u32, status: *mut [u64; 3]) -> u32;
    safe fn environ_sizes_get(count: &mut usize, bytes: &mut usize) -> u32;
    fn environ_get(starts: *mut usize, text: *mut u8) -> u32;
    fn random_get(buffer: *mut u8, length: usize) -> u32;
    safe fn clock_time_get(clock: u32, precision: u64, time: &mut u64) -> u32;
    safe fn proc_exit(status: i32) -> !;
}

#[inline(always)]
fn check(errno: u32) -> Result<usize, Errno> {
    if errno == 0 { Ok(0) } else { Err(Errno(errno)) }
}

pub fn error_number(error: Errno) -> u32 {
    LINUX_ERRORS.get(error.0 as usize).copied().unwrap_or(LINUX_ERRORS[IO.0 as usize]).into()
}

/// A host that would block is asked again at once, which spares every program the import for waiting.
pub fn write(descriptor: u32, bytes: &[u8]) -> Result<usize, Errno> {
    let mut count = 0;
    // SAFETY: the vector describes `bytes`.
    match check(unsafe { fd_write(descriptor, &[bytes.as_ptr() as usize, bytes.len()], 1, &mut count) }) {
        Ok(_) => Ok(count),
        Err(AGAIN | INTERRUPTED) => Ok(0),
        // That is how Wasmtime reports a closed pipe.
        Err(IO) if descriptor <= LAST_STANDARD_DESCRIPTOR => Err(PIPE),
        error => error,
    }
}

pub fn read(descriptor: u32, buffer: &mut [u8]) -> Result<usize, Errno> {
    let mut count = 0;
    loop {
        // SAFETY: the vector describes `buffer`.
        match check(unsafe { fd_read(descriptor, &[buffer.as_mut_ptr() as usize, buffer.len()], 1, &mut count) }) {
            Ok(_) => return Ok(count),
            Err(AGAIN | INTERRUPTED) => _ = poll(&[subscription(0, descriptor)], &mut [[0; 4]]),
            Err(BAD_DESCRIPTOR) if file_type(descriptor) == Some(FOLDER) => return Err(IS_FOLDER),
            error => return error,
        }
    }
}

pub fn write_at(descriptor: u32, bytes: &[u8], position: u64) -> Result<usize, Errno> {
    let mut count = 0;
    // SAFETY: the vector describes `bytes`.
    check(unsafe { fd_pwrite(descriptor, &[bytes.as_ptr() as usize, bytes.len()], 1, position, &mut count) })?;
    Ok(count)
}

pub fn read_at(descriptor: u32, buffer: &mut [u8], position: u64) -> Result<usize, Errno> {
    let mut count = 0;
    // SAFETY: the vector describes `buffer`.
    check(unsafe { fd_pread(descriptor, &[buffer.as_mut_ptr() as usize, buffer.len()], 1, position, &mut count) })?;
    Ok(count)
}

fn subscription(index: usize, descriptor: u32) -> [u64; 6] {
    [index as u64, EVENT_READ, descriptor.into(), 0, 0, 0]
}

/// How many of `events` it has filled.
fn poll(subscriptions: &[[u64; 6]], events: &mut [[u64; 4]]) -> Result<usize, Errno> {
    let (count, mut happened) = (subscriptions.len().min(events.len()), 0);
    // SAFETY: both lists have at least `count` items, of the sizes of a `subscription` and an `event`.
    check(unsafe { poll_oneoff(subscriptions.as_ptr(), events.as_mut_ptr(), count, &mut happened) })?;
    Ok(happened)
}

/// The places in the list of those that can be read.
pub fn wait(descriptors: &[u32], nanoseconds: Option<u64>) -> Vec<usize> {
    let mut subscriptions: Vec<_> =
        descriptors.iter().enumerate().map(|(index, &it)| subscription(index, it)).collect();
    subscriptions.extend(nanoseconds.map(|time| [u64::MAX, EVENT_CLOCK, Clock::Monotonic as u64, time, 0, 0]));
    let mut events = vec![[0; 4]; subscriptions.len()];
    match poll(&subscriptions, &mut events) {
        Ok(count) => events.iter().take(count).filter(|it| it[0] != u64::MAX).map(|it| it[0] as usize).collect(),
        // Reading will show which descriptor is at fault.
        Err(_) => (0..descriptors.len()).collect(),
    }
}

/// `fill` is given room for the starts and the text that `measure` asks for.
#[inline(always)]
fn strings(
    measure: impl FnOnce(&mut usize, &mut usize) -> u32,
    fill: impl FnOnce(*mut usize, *mut u8) -> u32,
) -> Vec<u8> {
    let (mut count, mut bytes) = (0, 0);
    let is_measured = measure(&mut count, &mut bytes) == 0;
    let (mut starts, mut text) = (vec![0; count], vec![0; bytes]);
    if !is_measured || count != 0 && fill(starts.as_mut_ptr(), text.as_mut_ptr()) != 0 {
        super::fail("the host gave no arguments or environment");
    }
    text
}

/// Each `NAME=value` ends with a zero.
pub fn environment() -> Vec<u8> {
    // SAFETY: both have the sizes that the host asked for.
    strings(|count, bytes| environ_sizes_get(count, bytes), |starts, text| unsafe { environ_get(starts, text) })
}

/// Each ends with a zero.
pub fn arguments() -> Vec<u8> {
    // SAFETY: both have the sizes that the host asked for.
    strings(|count, bytes| args_sizes_get(count, bytes), |starts, text| unsafe { args_get(starts, text) })
}

#[inline(always)]
fn file_type(descriptor: u32) -> Option<u8> {
    let mut status = MaybeUninit::uninit();
    // SAFETY: there is room for an `fdstat`, and on success its first byte is the type of file.
    unsafe { (fd_fdstat_get(descriptor, status.as_mut_ptr()) == 0).then(|| *status.as_ptr().cast::<u8>()) }
}

pub fn is_terminal(descriptor: u32) -> bool {
    file_type(descriptor) == Some(CHARACTER_DEVICE)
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
