//! The host calls on x86-64 Linux, where an address in the kernel's memory is the process's own.

use alloc::vec::Vec;

use super::{Clock, Error};

const READ: u64 = 0;
const WRITE: u64 = 1;
const OPEN: u64 = 2;
const CLOSE: u64 = 3;
const POLL: u64 = 7;
const MMAP: u64 = 9;
const IOCTL: u64 = 16;
const CLOCK_GETTIME: u64 = 228;
const EXIT_GROUP: u64 = 231;
const GETRANDOM: u64 = 318;

const EINTR: i64 = 4;
const EAGAIN: i64 = 11;
const EPIPE: i64 = 32;

const MOST_FILE_BYTES: usize = 4 << 20;

const O_RDONLY_CLOEXEC: u64 = 0x8_0000;
const POLLIN: u32 = 1;
const POLLOUT: u32 = 4;
const TIOCGWINSZ: u64 = 0x5413;
const PROT_READ_WRITE: u64 = 3;
const MAP_PRIVATE_FIXED_ANONYMOUS: u64 = 0x32;

#[link(wasm_import_module = "linux")]
unsafe extern "C" {
    fn syscall(number: u64, a: u64, b: u64, c: u64, d: u64, e: u64, f: u64) -> i64;
}

/// Reads or writes the `length` bytes at `address`, which the caller has borrowed.
fn transfer(call: u64, readiness: u32, descriptor: u32, address: usize, length: usize) -> Result<usize, Error> {
    // SAFETY: it touches only those bytes.
    let result = unsafe { syscall(call, descriptor.into(), address as u64, length as u64, 0, 0, 0) };
    match -result {
        ..=0 => Ok(result as usize),
        EINTR | EAGAIN => {
            let mut request = [descriptor, readiness];
            // SAFETY: `request` is one `pollfd`.
            unsafe { syscall(POLL, &raw mut request as u64, 1, u64::MAX, 0, 0, 0) };
            Err(Error::Retry)
        }
        EPIPE => Err(Error::ClosedPipe),
        _ => Err(Error::Other),
    }
}

pub fn write(descriptor: u32, bytes: &[u8]) -> Result<usize, Error> {
    transfer(WRITE, POLLOUT, descriptor, bytes.as_ptr() as usize, bytes.len())
}

pub fn read(descriptor: u32, buffer: &mut [u8]) -> Result<usize, Error> {
    transfer(READ, POLLIN, descriptor, buffer.as_mut_ptr() as usize, buffer.len())
}

pub fn read_file(path: &str) -> Option<Vec<u8>> {
    let path = [path.as_bytes(), b"\0"].concat();
    // SAFETY: `path` ends with a zero.
    let descriptor =
        u32::try_from(unsafe { syscall(OPEN, path.as_ptr() as u64, O_RDONLY_CLOEXEC, 0, 0, 0, 0) }).ok()?;
    let (mut contents, mut buffer) = (Vec::new(), [0; 4096]);
    let whole = loop {
        match read(descriptor, &mut buffer) {
            Ok(0) => break true,
            Ok(count) if contents.len() < MOST_FILE_BYTES => contents.extend_from_slice(&buffer[..count]),
            Err(Error::Retry) => {}
            _ => break false,
        }
    };
    // SAFETY: it touches no memory.
    unsafe { syscall(CLOSE, descriptor.into(), 0, 0, 0, 0, 0) };
    whole.then_some(contents)
}

/// Each `NAME=value` ends with a zero. The process's own copy lies beyond the addresses that the kernel can reach.
pub fn environment() -> Option<Vec<u8>> {
    read_file("/proc/self/environ")
}

pub fn is_terminal(descriptor: u32) -> bool {
    let mut size = [0_u16; 4];
    // SAFETY: `size` is a `winsize`.
    unsafe { syscall(IOCTL, descriptor.into(), TIOCGWINSZ, &raw mut size as u64, 0, 0, 0) == 0 }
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
    // SAFETY: it touches no memory.
    unsafe { syscall(EXIT_GROUP, status as u64, 0, 0, 0, 0, 0) };
    core::arch::wasm32::unreachable()
}
