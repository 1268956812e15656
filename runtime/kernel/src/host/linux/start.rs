//! The arguments and the environment, from the stack that the process started with.
//!
//! That stack holds the count of arguments, their addresses, a zero, the addresses of the variables and another zero.
//! It lies beyond 32 bits, so it is read through an instruction of its own.

use alloc::vec::Vec;

use crate::global::Global;

const WORD_BYTES: u64 = 8;

static STACK: Global<u64> = Global::new(0);

#[link(wasm_import_module = "linux")]
unsafe extern "C" {
    /// Eight bytes at any address of the process.
    fn load_far(address: u64) -> u64;
}

#[unsafe(no_mangle)]
pub extern "C" fn inline_host_note_stack(stack: u64) {
    STACK.set(stack);
}

fn stack_word(index: u64) -> u64 {
    // SAFETY: callers stay within the two lists.
    unsafe { load_far(STACK.get() + WORD_BYTES * index) }
}

/// Joins the strings of the list that starts at this word of the stack. Each ends with a zero.
fn strings(first: u64) -> Vec<u8> {
    let mut text = Vec::new();
    for start in (first..).map(stack_word).take_while(|&start| start != 0) {
        // SAFETY: it reads the aligned word that holds a byte of the string, and so stays in that byte's page.
        let byte = |address: u64| (unsafe { load_far(address & !7) } >> (8 * (address & 7))) as u8;
        text.extend((start..).map(byte).take_while(|&byte| byte != 0));
        text.push(0);
    }
    text
}

pub fn arguments() -> Vec<u8> {
    strings(1)
}

/// Each is `NAME=value`.
pub fn environment() -> Vec<u8> {
    strings(stack_word(0) + 2)
}
