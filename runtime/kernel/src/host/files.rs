//! Files and folders. `runtime/builtins/host/kernel.d.ts` describes each export.
//!
//! Flags, modes and errors have Linux's numbers on both systems.

use alloc::vec::Vec;

use super::{Errno, linux, status, system, wasi};
use crate::link;
use crate::object::Object;
use crate::string::{Str, encode_utf8};
use crate::value::Value;

/// What a call acts on.
pub(super) enum Subject {
    Descriptor(u32),
    /// With whether to follow it if it names a symbolic link.
    Path(Vec<u8>, bool),
}

/// In the order of the fields of `fs.Stats`. Times are in milliseconds.
pub(super) type Statistics = [f64; 14];

/// Seconds and nanoseconds.
pub(super) type Time = [i64; 2];

fn bytes(text: Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    encode_utf8(text.as_string().units(), |byte| bytes.push(byte));
    bytes
}

fn subject(value: Value, follows: bool) -> Subject {
    if value.is_string() { Subject::Path(bytes(value), follows) } else { Subject::Descriptor(value.as_number() as u32) }
}

fn value_or_error(result: Result<Value, Errno>) -> Value {
    result.unwrap_or_else(|error| Value::int(status(Err(error))))
}

fn text_or_error(result: Result<Vec<u8>, Errno>) -> Value {
    value_or_error(result.map(|text| Str::from_utf8(&text).value()))
}

/// To the nearest microsecond, which is all that a double holds of a date.
fn time(seconds: f64) -> Time {
    let microseconds = libm::round(seconds * 1e6) as i64;
    [microseconds.div_euclid(1_000_000), microseconds.rem_euclid(1_000_000) * 1000]
}

#[unsafe(no_mangle)]
pub extern "C" fn host_open(path: Value, flags: u32, mode: u32) -> i32 {
    status(system!(open(&bytes(path), flags, mode)))
}

#[unsafe(no_mangle)]
pub extern "C" fn host_close(descriptor: u32) -> i32 {
    super::output::flush();
    status(system!(close(descriptor)))
}

#[unsafe(no_mangle)]
pub extern "C" fn host_stat(file: Value, follows: bool) -> Value {
    let fields = system!(stat(&subject(file, follows)));
    value_or_error(fields.map(|fields| Object::array(&fields.map(Value::number)).value()))
}

#[unsafe(no_mangle)]
pub extern "C" fn host_access(path: Value, mode: u32) -> i32 {
    status(system!(access(&bytes(path), mode)))
}

#[unsafe(no_mangle)]
pub extern "C" fn host_read_folder(path: Value) -> Value {
    value_or_error(system!(read_folder(&bytes(path))).map(|mut entries| {
        entries.sort_unstable();
        let list = Object::array_with_capacity(2 * entries.len() as u32);
        for (name, format) in entries.iter().filter(|(name, _)| !matches!(name.as_slice(), b"." | b"..")) {
            list.push(Str::from_utf8(name).value());
            list.push(Value::uint(*format));
        }
        list.value()
    }))
}

#[unsafe(no_mangle)]
pub extern "C" fn host_make_folder(path: Value, mode: u32) -> i32 {
    status(system!(make_folder(&bytes(path), mode)))
}

#[unsafe(no_mangle)]
pub extern "C" fn host_remove(path: Value, is_folder: bool) -> i32 {
    status(system!(remove(&bytes(path), is_folder)))
}

#[unsafe(no_mangle)]
pub extern "C" fn host_rename(from: Value, to: Value) -> i32 {
    status(system!(rename(&bytes(from), &bytes(to))))
}

#[unsafe(no_mangle)]
pub extern "C" fn host_link(existing: Value, path: Value, is_symbolic: bool) -> i32 {
    status(system!(make_link(&bytes(existing), &bytes(path), is_symbolic)))
}

#[unsafe(no_mangle)]
pub extern "C" fn host_read_link(path: Value) -> Value {
    text_or_error(system!(read_link(&bytes(path))))
}

#[unsafe(no_mangle)]
pub extern "C" fn host_truncate(descriptor: u32, length: f64) -> i32 {
    status(system!(truncate(descriptor, length as u64)))
}

#[unsafe(no_mangle)]
pub extern "C" fn host_sync(descriptor: u32) -> i32 {
    super::output::flush();
    status(system!(sync(descriptor)))
}

#[unsafe(no_mangle)]
pub extern "C" fn host_set_mode(file: Value, mode: u32) -> i32 {
    status(system!(set_mode(&subject(file, true), mode)))
}

#[unsafe(no_mangle)]
pub extern "C" fn host_set_owner(file: Value, follows: bool, user: u32, group: u32) -> i32 {
    status(system!(set_owner(&subject(file, follows), user, group)))
}

#[unsafe(no_mangle)]
pub extern "C" fn host_set_times(file: Value, follows: bool, accessed: f64, modified: f64) -> i32 {
    status(system!(set_times(&subject(file, follows), [time(accessed), time(modified)])))
}

#[unsafe(no_mangle)]
pub extern "C" fn host_current_folder() -> Value {
    text_or_error(system!(current_folder()))
}

#[unsafe(no_mangle)]
pub extern "C" fn host_change_folder(path: Value) -> i32 {
    status(system!(change_folder(&bytes(path))))
}
