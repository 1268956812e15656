//! The host calls on x86-64 Linux, where an address in the kernel's memory is the process's own.

mod files;
mod machine;
mod start;

use alloc::vec::Vec;

pub use files::*;
pub use machine::*;
pub use start::{arguments, environment};

use super::{Clock, Errno};
use crate::global::Global;

const READ: u64 = 0;
const WRITE: u64 = 1;
const POLL: u64 = 7;
const MMAP: u64 = 9;
const RT_SIGACTION: u64 = 13;
const PREAD: u64 = 17;
const PWRITE: u64 = 18;
const CLOCK_GETTIME: u64 = 228;
const EXIT_GROUP: u64 = 231;
const PPOLL: u64 = 271;
const GETRANDOM: u64 = 318;

const EINTR: Errno = Errno(4);
const EAGAIN: Errno = Errno(11);

const MOST_FILE_BYTES: usize = 16 << 20;

const POLLIN: u32 = 1;
const POLLOUT: u32 = 4;
const SIGPIPE: u64 = 13;
const SIG_IGN: u64 = 1;
const PROT_READ_WRITE: u64 = 3;
const MAP_PRIVATE_FIXED_ANONYMOUS: u64 = 0x32;

static IGNORES_SIGPIPE: Global<bool> = Global::new(false);
static AT_EXIT: Global<Option<fn()>> = Global::new(None);

#[link(wasm_import_module = "linux")]
unsafe extern "C" {
    fn syscall(number: u64, a: u64, b: u64, c: u64, d: u64, e: u64, f: u64) -> i64;
}

/// # Safety
///
/// Each address among the arguments must be of memory that is large enough for the call, and that it may use.
#[inline(always)]
unsafe fn call<const N: usize>(number: u64, arguments: [u64; N]) -> Result<usize, Errno> {
    let argument = |index: usize| if index < N { arguments[index] } else { 0 };
    // SAFETY: the caller's promise.
    let result = unsafe { syscall(number, argument(0), argument(1), argument(2), argument(3), argument(4), 0) };
    if result < 0 { Err(Errno(-result as u32)) } else { Ok(result as usize) }
}

/// Reads or writes the `length` bytes at `address`, which the caller has borrowed. It waits even if the
/// descriptor is set not to.
fn transfer(number: u64, descriptor: u32, address: usize, length: usize, position: u64) -> Result<usize, Errno> {
    loop {
        // SAFETY: it touches only those bytes.
        match unsafe { call(number, [descriptor.into(), address as u64, length as u64, position]) } {
            Err(EINTR | EAGAIN) => {
                let mut request = [descriptor, if matches!(number, READ | PREAD) { POLLIN } else { POLLOUT }];
                // SAFETY: `request` is one `pollfd`.
                _ = unsafe { call(POLL, [&raw mut request as u64, 1, u64::MAX]) };
            }
            result => return result,
        }
    }
}

pub fn write(descriptor: u32, bytes: &[u8]) -> Result<usize, Errno> {
    // A closed pipe is then an error that the program can see.
    if !IGNORES_SIGPIPE.get() {
        IGNORES_SIGPIPE.set(true);
        let action = [SIG_IGN, 0, 0, 0];
        // SAFETY: `action` is a `sigaction`, whose mask has eight bytes.
        _ = unsafe { call(RT_SIGACTION, [SIGPIPE, &raw const action as u64, 0, 8]) };
    }
    transfer(WRITE, descriptor, bytes.as_ptr() as usize, bytes.len(), 0)
}

pub fn read(descriptor: u32, buffer: &mut [u8]) -> Result<usize, Errno> {
    transfer(READ, descriptor, buffer.as_mut_ptr() as usize, buffer.len(), 0)
}

pub fn write_at(descriptor: u32, bytes: &[u8], position: u64) -> Result<usize, Errno> {
    transfer(PWRITE, descriptor, bytes.as_ptr() as usize, bytes.len(), position)
}

pub fn read_at(descriptor: u32, buffer: &mut [u8], position: u64) -> Result<usize, Errno> {
    transfer(PREAD, descriptor, buffer.as_mut_ptr() as usize, buffer.len(), position)
}

pub fn error_number(error: Errno) -> u32 {
    error.0
}

/// The places in the list of those that can be read.
pub fn wait(descriptors: &[u32], nanoseconds: Option<u64>) -> Vec<usize> {
    let mut requests: Vec<[u32; 2]> = descriptors.iter().map(|&descriptor| [descriptor, POLLIN]).collect();
    let mut time = nanoseconds.map(|time| [time / 1_000_000_000, time % 1_000_000_000]);
    let time = time.as_mut().map_or(0, |time| time.as_mut_ptr() as u64);
    // SAFETY: each request is a `pollfd`, and `time` is null or a `timespec`.
    _ = unsafe { call(PPOLL, [requests.as_mut_ptr() as u64, requests.len() as u64, time]) };
    (0..requests.len()).filter(|&index| requests[index][1] != POLLIN).collect()
}

pub fn read_file(path: &str) -> Option<Vec<u8>> {
    let descriptor = open(path.as_bytes(), 0, 0).ok()? as u32;
    let (mut contents, mut buffer) = (Vec::new(), [0; 4096]);
    let whole = loop {
        match read(descriptor, &mut buffer) {
            Ok(0) => break true,
            Ok(count) if contents.len() < MOST_FILE_BYTES => contents.extend_from_slice(&buffer[..count]),
            _ => break false,
        }
    };
    _ = close(descriptor);
    whole.then_some(contents)
}

pub fn random(buffer: &mut [u8]) -> bool {
    // Requests of up to 256 bytes are never cut short.
    buffer.chunks_mut(256).all(|chunk| {
        // SAFETY: it writes only `chunk`.
        unsafe { syscall(GETRANDOM, chunk.as_mut_ptr() as u64, chunk.len() as u64, 0, 0, 0, 0) == chunk.len() as i64 }
    })
}

pub fn nanoseconds(clock: Clock) -> u64 {
    let mut time = [0_u64; 2];
    // SAFETY: `time` is a `timespec`.
    unsafe { syscall(CLOCK_GETTIME, clock as u64, &raw mut time as u64, 0, 0, 0, 0) };
    time[0] * 1_000_000_000 + time[1]
}

pub fn grow_memory(start: u32, bytes: u32) -> bool {
    let (start, bytes) = (start.into(), bytes.into());
    // SAFETY: nothing else lies between the initial memory and 4 GiB.
    unsafe { syscall(MMAP, start, bytes, PROT_READ_WRITE, MAP_PRIVATE_FIXED_ANONYMOUS, u64::MAX, 0) == start as i64 }
}

pub fn exit(status: i32) -> ! {
    AT_EXIT.get().inspect(|action| action());
    // SAFETY: it touches no memory.
    unsafe { syscall(EXIT_GROUP, status as u64, 0, 0, 0, 0, 0) };
    core::arch::wasm32::unreachable()
}
