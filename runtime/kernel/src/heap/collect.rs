//! Runs collections, and finds the roots.
//!
//! A major collection starts with a minor one that promotes everything. It then has only the old space
//! to mark, and no remembered place can outlive its cell.

use aotc_layout::vm;

use super::memory::{read, read_u32, read_value, slice_mut, write, write_u32};
use super::nursery::{self, REMEMBERED};
use super::trace::{self, PENDING};
use super::words::Words;
use super::{ephemeron, marks, space, verify};
use crate::compiled::site::Site;
use crate::link;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Collection {
    /// Moves or frees the young cells. One that moves may still be young.
    Minor,
    /// Frees old cells. Nothing is young, and nothing moves.
    Major,
}

type Hook = fn(Collection);

static ROOT_HOOKS: Words = Words::new();
static WEAK_HOOKS: Words = Words::new();

/// From now on `hook` passes its roots to `keep` in every collection. It must not allocate cells.
pub fn on_roots(hook: Hook) {
    ROOT_HOOKS.push_by_call(hook as usize as u32);
}

/// From now on `hook` passes its weak pointers to `survivor` in every collection. It must not allocate cells.
pub fn on_weak(hook: Hook) {
    WEAK_HOOKS.push_by_call(hook as usize as u32);
}

#[inline(never)]
fn run_hooks(hooks: &Words, collection: Collection) {
    for index in 0..hooks.len() {
        // SAFETY: only the two functions above add to these lists.
        let hook = unsafe { core::mem::transmute::<usize, Hook>(hooks.get(index) as usize) };
        hook(collection);
    }
}

/// It changes whenever young cells may have moved.
#[inline(always)]
pub fn collections() -> u64 {
    read(vm::COLLECTIONS)
}

#[unsafe(no_mangle)]
pub extern "C" fn collect(fp: u32) {
    if link::stress_collector() {
        verify::when_due(fp);
    }
    // Under stress, the gaps between major collections grow with the heap, to keep their cost bounded.
    let stressed = link::stress_collector() && collections().is_multiple_of(u64::from(space::live_bytes() / 1024 + 16));
    let major = stressed || space::wants_major_collection();
    collect_nursery(fp, major);
    if major {
        collect_old_space(fp);
    }
    write(vm::COLLECTIONS, collections() + 1);
    write_u32(vm::POLL_LIMIT, read_u32(vm::STACK_END));
    nursery::empty_eden();
}

#[inline(always)]
fn collect_nursery(fp: u32, promote_all: bool) {
    let (survivors, survivor_bytes) = trace::survivors();
    trace::begin_copying(promote_all);
    // Places that still point into the nursery are remembered again. The zero keeps `remember` from
    // taking the first of them for a repeat.
    nursery::remember(0);
    let count = REMEMBERED.len();
    for index in 0..count - 1 {
        trace::visit_remembered(REMEMBERED.get(index));
    }
    REMEMBERED.drop_first(count);
    trace_from_roots(fp, Collection::Minor);
    run_hooks(&WEAK_HOOKS, Collection::Minor);
    if link::stress_collector() {
        poison(survivors, survivor_bytes);
        poison(nursery::eden(), nursery::eden_bytes());
    }
}

#[inline(always)]
fn collect_old_space(fp: u32) {
    trace::begin_marking();
    for_each_static_cell(trace::scan);
    trace_from_roots(fp, Collection::Major);
    if let Some(resolve) = ephemeron::RESOLVER.get() {
        resolve();
    }
    run_hooks(&WEAK_HOOKS, Collection::Major);
    trace::end_marking();
    marks::sweep();
}

#[inline(always)]
pub fn for_each_static_cell(mut action: impl FnMut(u32)) {
    let mut cell = read_u32(vm::STATIC_CELLS);
    while cell < read_u32(vm::STATIC_CELLS_END) {
        action(cell);
        cell += trace::cell_bytes(cell);
    }
}

#[inline(always)]
pub fn for_each_root_slot(mut fp: u32, mut action: impl FnMut(u32)) {
    action(vm::EXCEPTION);
    action(vm::NEW_TARGET);
    while let Some(site) = Site::below(fp) {
        fp -= site.frame_bytes;
        for (index, mut live) in (0..).zip(site.bitmap.iter().copied()) {
            while live != 0 {
                action(fp + 8 * (8 * index + live.trailing_zeros()));
                live &= live - 1;
            }
        }
    }
}

#[inline(always)]
pub fn run_root_hooks(collection: Collection) {
    run_hooks(&ROOT_HOOKS, collection);
}

#[inline(never)]
fn keep_root(slot: u32) {
    let value = read_value(slot);
    if value.is_pointer() {
        write_u32(slot, trace::keep(value.address()));
    }
}

#[inline(never)]
fn trace_from_roots(fp: u32, collection: Collection) {
    for_each_root_slot(fp, keep_root);
    run_root_hooks(collection);
    while let Some(cell) = PENDING.pop() {
        trace::scan(cell);
    }
}

/// Makes any use of freed memory go wrong at once: it reads as pointers to nowhere.
pub fn poison(address: u32, bytes: u32) {
    slice_mut::<u8>(address, bytes).fill(0xFF);
}
