//! Stops a program that asks for a built-in which was left out of it, where that was not proven impossible.
//!
//! `vm::DROPPED` points to a record for each object that has lost properties, and a zero after the last. A record is
//! the object's address and then byte strings, as in a site: the object's name, and all the lost keys as byte strings.

use super::{Name, Object};
use crate::compiled::site::Reader;
use crate::global::Global;
use crate::host::{self, STANDARD_ERROR};
use crate::string::Str;
use crate::{heap, link};
use aotc_layout::vm;

/// Set while the kernel looks for something whose absence it allows for.
static IS_PEEKING: Global<bool> = Global::new(false);

impl Object {
    /// Goes before a search for the name, or with `None` before a listing of all keys.
    #[inline(always)]
    pub(super) fn check_dropped(self, name: Option<Name>) {
        if link::lists_dropped() && self.0 < heap::read_u32(vm::STATIC_CELLS_END) {
            check(self, name.map_or(0, |name| name.0));
        }
    }
}

#[inline(always)]
pub fn peeking<T>(search: impl FnOnce() -> T) -> T {
    let set = |is_peeking| link::lists_dropped().then(|| IS_PEEKING.set(is_peeking));
    set(true);
    let found = search();
    set(false);
    found
}

#[inline(never)]
fn check(object: Object, name: u32) {
    let mut records = Reader(heap::read_u32(vm::DROPPED));
    while let address @ 1.. = records.number() {
        let (holder, keys) = (records.bytes(), records.bytes());
        if address != object.0 || IS_PEEKING.get() {
            continue;
        } else if name == 0 {
            stop([b"a part of ", holder, b""]);
        }
        let mut keys = Reader(keys.as_ptr() as u32);
        while keys.0 < records.0 && !Name(name).is_symbol() {
            let (key, text) = (keys.bytes(), Str(name));
            if key.len() as u32 == text.len() && (0..).zip(key).all(|(index, &byte)| text.at(index) == byte.into()) {
                stop([holder, b".", key]);
            }
        }
    }
}

/// For a function whose text was dropped.
pub fn stop_for_source(function_name: Str) -> ! {
    if crate::link::is_library() {
        host::fail("the source text of a function was left out by --trim");
    }
    host::write(STANDARD_ERROR, b"fatal error: the source text of the function `");
    host::host_write(STANDARD_ERROR, function_name.value());
    host::write(STANDARD_ERROR, b"` was left out by --trim\n");
    host::exit(host::FAILURE)
}

#[cold]
#[inline(never)]
fn stop(what: [&[u8]; 3]) -> ! {
    let parts = [b"fatal error: ", what[0], what[1], what[2], b" was left out of this program, since no code names it"];
    if crate::link::is_library() {
        crate::boundary::fail(&parts);
    }
    parts.into_iter().for_each(|part| host::write(STANDARD_ERROR, part));
    host::write(STANDARD_ERROR, b"\n");
    host::exit(host::FAILURE)
}
