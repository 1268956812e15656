//! What the kernel asks of the system. Each call has a form for WASI and one for Linux, and the linker
//! keeps one of them.

mod descriptors;
mod files;
mod linux;
mod output;
mod process;
mod wasi;

use alloc::vec::Vec;

use aotc_layout::vm;
pub use output::{flush, host_write, write};

use crate::{heap, link};

/// Memory grows in multiples of this.
pub const PAGE_BYTES: u32 = 1 << 16;
pub const STANDARD_ERROR: u32 = 2;
/// The status of a program that the runtime itself had to end.
pub const FAILURE: i32 = 70;

/// An error, as the system numbers it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Errno(u32);

/// Both systems number them alike.
#[derive(Clone, Copy)]
enum Clock {
    Real = 0,
    Monotonic = 1,
}

macro_rules! system {
    ($call:ident($($argument:expr),*)) => {
        if link::is_wasi() { wasi::$call($($argument),*) } else { linux::$call($($argument),*) }
    };
}
use system;

/// Makes zeroed memory from `start`, which is where it ends so far.
#[inline(always)]
pub fn grow_memory(start: u32, bytes: u32) -> bool {
    system!(grow_memory(start, bytes))
}

/// What the built-ins get: a count, or the negative of Linux's number for the error, on both systems.
fn status(result: Result<usize, Errno>) -> i32 {
    result.map_or_else(|error| -(system!(error_number(error)) as i32), |count| count as i32)
}

/// The value of an environment variable.
pub fn variable(name: &str) -> Option<Vec<u8>> {
    let all = system!(environment());
    all.split(|&byte| byte == 0)
        .find_map(|entry| Some(entry.strip_prefix(name.as_bytes())?.strip_prefix(b"=")?.to_vec()))
}

/// The contents of a small file. There are none on WASI.
pub fn read_file(path: &str) -> Option<Vec<u8>> {
    if link::is_wasi() { None } else { linux::read_file(path) }
}

/// Makes or replaces a file. After a failure it is missing or cut short.
pub fn write_file(path: &[u8], bytes: &[u8]) {
    /// `O_WRONLY | O_CREAT | O_TRUNC`.
    const REPLACE: u32 = 0x241;
    _ = system!(open(path, REPLACE, 0o600)).and_then(|descriptor| descriptors::write_all(descriptor as u32, bytes));
}

pub fn random(buffer: &mut [u8]) {
    if !system!(random(buffer)) {
        fail("the host gave no random bytes");
    }
}

fn milliseconds(clock: Clock) -> f64 {
    let nanoseconds = system!(nanoseconds(clock));
    (nanoseconds / 1000) as f64 / 1000.0
}

/// Milliseconds since 1970, with a fraction.
#[unsafe(export_name = "host_now")]
pub extern "C" fn now() -> f64 {
    milliseconds(Clock::Real)
}

/// Milliseconds since some fixed moment.
#[unsafe(export_name = "host_monotonic")]
pub extern "C" fn monotonic() -> f64 {
    milliseconds(Clock::Monotonic)
}

#[unsafe(export_name = "host_exit")]
pub extern "C" fn exit(status: i32) -> ! {
    heap::count_eden();
    crate::object::save_records();
    if link::print_stats() {
        write_counter("{\"allocated_bytes\":", heap::read(vm::ALLOCATED_BYTES));
        write_counter(",\"collections\":", heap::collections());
        write_counter(",\"side_exits\":", heap::read(vm::SIDE_EXITS));
        write(STANDARD_ERROR, b"}\n");
    }
    output::flush();
    system!(exit(status))
}

fn write_counter(label: &str, count: u64) {
    write(STANDARD_ERROR, label.as_bytes());
    write(STANDARD_ERROR, decimal(count, &mut [0; 20]));
}

pub fn decimal(mut number: u64, digits: &mut [u8; 20]) -> &[u8] {
    for start in (0..digits.len()).rev() {
        digits[start] = b'0' + (number % 10) as u8;
        number /= 10;
        if number == 0 {
            return &digits[start..];
        }
    }
    digits
}

#[cold]
#[inline(never)]
pub fn fail(reason: &str) -> ! {
    if link::is_library() {
        crate::boundary::fail(&[b"fatal error: ", reason.as_bytes()]);
    }
    write(STANDARD_ERROR, b"fatal error: ");
    write(STANDARD_ERROR, reason.as_bytes());
    write(STANDARD_ERROR, b"\n");
    exit(FAILURE)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    kernel_fault()
}

/// The linker calls this directly in place of most panics.
#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn kernel_fault() -> ! {
    fail("a fault in the runtime")
}
