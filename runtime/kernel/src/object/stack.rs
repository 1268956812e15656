//! Stack traces: noting the calls under way when an error is made, and putting them into words later.
//!
//! An object with a trace has a private property, which at first holds the addresses of the calls' records
//! in a cell of bytes. The accessor `stack` replaces that by the text, or by whatever is assigned.

use alloc::vec::Vec;

use aotc_layout::frame::call;
use aotc_layout::object::attributes::{PLAIN, WRITABLE};
use aotc_layout::object::function::CODE;

use super::layout::Growth;
use super::named::Property;
use super::{Name, Object};
use crate::compiled::site::{Reader, Site};
use crate::heap::{self, Bytes, Words};
use crate::string::Str;
use crate::value::{Tag, Value};
use crate::{host, link};

const DEFAULT_LIMIT: u32 = 10;
/// In a noted address: the function was called by `new`.
const CONSTRUCTED: u32 = 1 << 31;

#[inline(always)]
fn trace_name() -> Name {
    Name(builtin!("symbolTrace"))
}

/// `Error.stackTraceLimit`, if it is a Number.
#[inline(always)]
fn limit() -> Option<u32> {
    match link_constant!("optional:ErrorConstructor") {
        0 => Some(DEFAULT_LIMIT),
        error => {
            let limit = Object(error).own_named(Name(atom!("stackTraceLimit").0))?.value;
            limit.is_number().then(|| limit.as_number() as u32)
        }
    }
}

/// The program's own calls below `fp`, innermost first. If `above` is a function, they start with its caller.
fn capture(mut fp: u32, above: Value) -> Value {
    static NOTED: Words = Words::new();
    let Some(limit) = limit() else { return Value::UNDEFINED };
    let mut awaited = if above.is_object() { Object::of(above).hidden(CODE).high() } else { 0 };
    // A call is noted once its caller has said how it was made.
    let mut callee = 0;
    while NOTED.len() < limit
        && let Some(Site { frame_bytes, mut calls, .. }) = Site::below(fp)
    {
        fp -= frame_bytes;
        while NOTED.len() < limit {
            let (start, head) = (calls.0, calls.number());
            if callee != 0 {
                NOTED.push(core::mem::take(&mut callee) | if head & call::CONSTRUCTS != 0 { CONSTRUCTED } else { 0 });
            }
            if let distance @ 1.. = head >> call::FLAG_BITS {
                let _position = [calls.number(), calls.number()];
                if awaited == 0 {
                    callee = start;
                } else if awaited == Reader(start - distance).number() {
                    awaited = 0;
                }
            }
            if head & call::INLINED == 0 {
                break;
            }
        }
    }
    let trace = Bytes::uninitialized(4 * NOTED.len());
    while let Some(noted) = NOTED.pop() {
        heap::write_u32(trace.data() + 4 * NOTED.len(), noted);
    }
    trace.value()
}

/// Gives a new error its trace and its `stack`.
#[unsafe(no_mangle)]
pub extern "C" fn frame_start_error(fp: u32, error: Value, above: Value) {
    if !link::has_traces() {
        return;
    }
    let (error, name) = (Object::of(error), Name(atom!("stack").0));
    error.add_named(trace_name(), capture(fp, above), PLAIN, Growth::Named);
    // The linker drops the accessor if no code can read it.
    let model = Object(builtin!("stackModel")).own_named(name);
    let model = model.unwrap_or(Property::computed(Value::UNDEFINED, WRITABLE));
    error.add_named(name, model.value, model.attributes, Growth::Named);
}

/// Gives any object a trace, or replaces the one it has.
#[unsafe(no_mangle)]
pub extern "C" fn frame_capture_trace(fp: u32, object: Value, above: Value) {
    let (object, trace) = (Object::of(object), capture(fp, above));
    match object.own_named(trace_name()) {
        Some(old) => heap::store_value(old.slot, trace),
        None => object.add_named(trace_name(), trace, PLAIN, Growth::Named),
    }
}

/// The object itself or the first of its prototypes that has a trace, or else `undefined`.
#[unsafe(no_mangle)]
pub extern "C" fn trace_holder(object: Value) -> Value {
    let holder = Object::of(object).chain().find(|holder| holder.own_named(trace_name()).is_some());
    holder.map_or(Value::UNDEFINED, Object::value)
}

#[inline(always)]
fn trace_of(holder: Value) -> Value {
    Object::of(holder).own_named(trace_name()).map_or(Value::UNDEFINED, |trace| trace.value)
}

/// What `stack` holds, or the hole if that is not made yet.
#[unsafe(no_mangle)]
pub extern "C" fn trace_value(holder: Value) -> Value {
    let trace = if link::has_traces() { trace_of(holder) } else { Value::UNDEFINED };
    if trace.high() == Tag::Cell as u32 { Value::HOLE } else { trace }
}

#[unsafe(no_mangle)]
pub extern "C" fn trace_replace(holder: Value, value: Value) {
    if let Some(trace) = Object::of(holder).own_named(trace_name()) {
        heap::store_value(trace.slot, value);
    }
}

/// A line for each call, unless the text has been made already. Each line starts with its break.
#[unsafe(no_mangle)]
pub extern "C" fn trace_lines(holder: Value) -> Value {
    let mut text = Vec::new();
    write_lines(holder, &mut |bytes| text.extend_from_slice(bytes));
    Str::from_utf8(&text).value()
}

/// Writes [`trace_lines`] to standard error, which links less.
#[unsafe(no_mangle)]
pub extern "C" fn trace_report(holder: Value) {
    if link::has_traces() {
        write_lines(holder, &mut |bytes| host::write(host::STANDARD_ERROR, bytes));
    }
}

#[inline(never)]
fn write_lines(holder: Value, write: &mut dyn FnMut(&[u8])) {
    let trace = trace_of(holder);
    if trace.high() != Tag::Cell as u32 {
        return;
    }
    let trace = Bytes(trace.address());
    for &noted in heap::slice::<u32>(trace.data(), trace.len() / 4) {
        let mut position = Reader(noted & !CONSTRUCTED);
        let mut function = Reader(position.0 - (position.number() >> call::FLAG_BITS));
        let _info = function.number();
        let file = Reader(function.number()).bytes();
        let (first_line, name) = (function.number(), function.bytes());
        write(b"\n    at ");
        if noted & CONSTRUCTED != 0 {
            write(if name.is_empty() { b"new <anonymous>" } else { b"new " });
        }
        let is_named = noted & CONSTRUCTED != 0 || !name.is_empty();
        write(name);
        write(if is_named { b" (" } else { b"" });
        write(file);
        for number in [first_line.wrapping_add(position.number()), position.number()] {
            write(b":");
            write(host::decimal(number.into(), &mut [0; 20]));
        }
        write(if is_named { b")" } else { b"" });
    }
}
