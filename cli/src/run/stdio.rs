//! Connects a module's standard descriptors straight to ours.
//!
//! Wasmtime's own calls write in pieces of 4 KiB, and read on another thread that takes input before it is asked for.
//! They still serve every other descriptor, and all three when output is captured.

use super::wasm::{Host, WASI};
use std::io::{self, ErrorKind};
use std::time::Duration;
use wasmtime::{AsContextMut, Caller, Extern, Linker, format_err};
use wasmtime_wasi::p1::WasiP1Ctx;
use wasmtime_wasi::p1::wasi_snapshot_preview1::{self as preview1, WasiSnapshotPreview1};
use wasmtime_wasi::runtime::in_tokio;
use wiggle::GuestMemory;

const SUCCESS: i32 = 0;
const BAD_DESCRIPTOR: i32 = 8;
const FAULT: i32 = 21;
const IO: i32 = 29;
const IS_FOLDER: i32 = 31;
const NO_SPACE: i32 = 51;
const PIPE: i32 = 64;

const SUBSCRIPTION_BYTES: usize = 48;
const EVENT_BYTES: usize = 32;
const EVENT_CLOCK: u8 = 0;
const EVENT_READ: u8 = 1;

pub fn add_to_linker(linker: &mut Linker<Host>) -> wasmtime::Result<()> {
    linker.func_wrap(WASI, "fd_read", |mut caller: Caller<Host>, fd: i32, vectors: i32, count: i32, done: i32| {
        let (memory, wasi, is_shared) = parts(&mut caller)?;
        if is_shared && fd == 0 {
            return Ok(transfer(memory, fd, vectors, count, done).unwrap_or(FAULT));
        }
        in_tokio(preview1::fd_read(wasi, &mut GuestMemory::Unshared(memory), fd, vectors, count, done))
    })?;
    linker.func_wrap(WASI, "fd_write", |mut caller: Caller<Host>, fd: i32, vectors: i32, count: i32, done: i32| {
        let (memory, wasi, is_shared) = parts(&mut caller)?;
        if is_shared && matches!(fd, 1 | 2) {
            return Ok(transfer(memory, fd, vectors, count, done).unwrap_or(FAULT));
        }
        in_tokio(preview1::fd_write(wasi, &mut GuestMemory::Unshared(memory), fd, vectors, count, done))
    })?;
    linker.func_wrap(
        WASI,
        "poll_oneoff",
        |mut caller: Caller<Host>, wanted: i32, events: i32, count: i32, done: i32| {
            let (memory, wasi, is_shared) = parts(&mut caller)?;
            if is_shared && wait_for_input(memory, wanted, events, count, done).is_some() {
                return Ok(SUCCESS);
            }
            in_tokio(preview1::poll_oneoff(wasi, &mut GuestMemory::Unshared(memory), wanted, events, count, done))
        },
    )?;
    Ok(())
}

/// The module's memory, its context, and whether it shares our streams.
fn parts<'c>(caller: &'c mut Caller<Host>) -> wasmtime::Result<(&'c mut [u8], &'c mut WasiP1Ctx, bool)> {
    let memory = caller.get_export("memory").and_then(Extern::into_memory);
    let allowance = caller.as_context_mut().hostcall_fuel();
    let (memory, host) = memory.ok_or_else(|| format_err!("the module exports no memory"))?.data_and_store_mut(caller);
    host.wasi.set_hostcall_fuel(allowance);
    Ok((memory, &mut host.wasi, !host.execution.how.capture))
}

fn range(memory: &mut [u8], address: i32, length: usize) -> Option<&mut [u8]> {
    memory.get_mut(address as u32 as usize..)?.get_mut(..length)
}

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |high, &byte| high << 8 | u64::from(byte))
}

/// Says whether the descriptor is ready. An interruption counts as the time having passed.
fn poll(fd: i32, limit: Option<Duration>) -> bool {
    let mut request = libc::pollfd { fd, events: if fd == 0 { libc::POLLIN } else { libc::POLLOUT }, revents: 0 };
    let milliseconds = limit.map_or(-1, |limit| limit.as_nanos().div_ceil(1_000_000).try_into().unwrap_or(i32::MAX));
    // SAFETY: it points at one `pollfd`.
    unsafe { libc::poll(&mut request, 1, milliseconds) > 0 }
}

/// Reads or writes the first vector that is not empty, as WASI allows. Gives nothing if an address is bad.
fn transfer(memory: &mut [u8], fd: i32, vectors: i32, count: i32, done: i32) -> Option<i32> {
    let mut all = range(memory, vectors, (count as u32 as usize).checked_mul(8)?)?.chunks(8);
    let first = all.find(|vector| number(&vector[4..]) != 0).map(|it| (number(&it[..4]), number(&it[4..])));
    let (address, length) = first.unwrap_or((0, 0));
    let bytes = range(memory, address as i32, length as usize)?;
    let moved = loop {
        let start = bytes.as_mut_ptr().cast();
        // SAFETY: it touches only `bytes`.
        let result =
            unsafe { if fd == 0 { libc::read(fd, start, bytes.len()) } else { libc::write(fd, start, bytes.len()) } };
        if let Ok(moved) = u32::try_from(result) {
            break moved;
        }
        let error = io::Error::last_os_error();
        match error.kind() {
            ErrorKind::Interrupted | ErrorKind::WouldBlock => _ = poll(fd, None),
            ErrorKind::BrokenPipe => return Some(PIPE),
            ErrorKind::IsADirectory => return Some(IS_FOLDER),
            ErrorKind::StorageFull => return Some(NO_SPACE),
            _ => return Some(if error.raw_os_error() == Some(libc::EBADF) { BAD_DESCRIPTOR } else { IO }),
        }
    };
    range(memory, done, 4)?.copy_from_slice(&moved.to_le_bytes());
    Some(SUCCESS)
}

/// Serves a poll that waits for standard input, and gives nothing for any other. Other descriptors are files, which
/// are always ready.
fn wait_for_input(memory: &mut [u8], wanted: i32, events: i32, count: i32, done: i32) -> Option<()> {
    let all = range(memory, wanted, (count as u32 as usize).checked_mul(SUBSCRIPTION_BYTES)?)?.to_vec();
    let all = all.chunks(SUBSCRIPTION_BYTES);
    let is_input = |it: &[u8]| it[8] == EVENT_READ && number(&it[16..20]) == 0;
    let delay = |it: &[u8]| Duration::from_nanos(if it[8] == EVENT_CLOCK { number(&it[24..32]) } else { 0 });
    all.clone().find(|it| is_input(it))?;
    let limit = all.clone().filter(|it| !is_input(it)).map(delay).min();
    let has_input = poll(0, limit);
    let waited = limit.filter(|_| !has_input).unwrap_or_default();
    let happened: Vec<_> = all.filter(|it| if is_input(it) { has_input } else { delay(it) <= waited }).collect();
    for (event, wanted) in range(memory, events, happened.len() * EVENT_BYTES)?.chunks_mut(EVENT_BYTES).zip(&happened) {
        event.fill(0);
        event[..8].copy_from_slice(&wanted[..8]);
        event[10] = wanted[8];
    }
    range(memory, done, 4)?.copy_from_slice(&(happened.len() as u32).to_le_bytes());
    Some(())
}
