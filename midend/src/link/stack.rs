//! Sizes the shadow stack, and adds the tests for overflow that a function's own test on entry does not cover.

use crate::context::Cx;
use crate::lower::{self, Body, FuncIds, Lowered, Ref, Symbols};
use crate::machine::Linker;
use aotc_ir::high::FuncKind;
use aotc_ir::low;
use aotc_layout::frame::{MACHINE_BYTES_PER_BYTE, MAX_ARGUMENTS};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};

/// Beyond the stack's end: the longest argument list, and the frames that raise the overflow.
pub const SLACK_BYTES: u32 = 8 * MAX_ARGUMENTS + (256 << 10);
/// Machine stack for what runs past the limit: leaves, routines, the kernel, and the making of the error.
const RESERVED_MACHINE_BYTES: u32 = 24 << 10;
/// One part in so many is kept back too, for frames that outgrow their estimates.
const MARGIN: u32 = 16;
/// The most shadow stack that a frame may take and still fit that reserve easily.
const LARGE_FRAME_BYTES: u32 = 1 << 10;
/// How many of the program's own routines may run within each other untested. Each `require` in a chain adds two.
const MAX_UNTESTED_ROUTINES: u32 = 16;

/// How much of the shadow stack may be used.
pub fn shadow_bytes(machine_bytes: u32) -> u32 {
    let usable = (machine_bytes - machine_bytes / MARGIN).saturating_sub(RESERVED_MACHINE_BYTES);
    (usable / MACHINE_BYTES_PER_BYTE).next_multiple_of(16)
}

pub fn check_recursive_routines(cx: &Cx, symbols: &Symbols, lowered: &mut IndexMap<Body, Lowered>) {
    for body in recursive_routines(cx, lowered) {
        lower::check_stack_on_entry(symbols, &mut lowered[&body]);
    }
}

/// Enough routines that every cycle of direct calls between routines passes through one, and every long chain.
fn recursive_routines(cx: &Cx, lowered: &IndexMap<Body, Lowered>) -> Vec<Body> {
    let is_routine = |body: &Body| matches!(*body, Body::Entry(id) if cx.program.funcs[id].kind == FuncKind::Routine);
    let (mut seen, mut open, mut found) = (FxHashSet::default(), FxHashSet::default(), IndexSet::new());
    let is_own = |body: Body| matches!(body, Body::Entry(id) if !cx.program.funcs[id].is_builtin);
    let mut untested = FxHashMap::<Body, u32>::default();
    for &root in lowered.keys().filter(|body| is_routine(body)) {
        let mut stack = Vec::from_iter(seen.insert(root).then(|| (root, lowered[&root].refs.iter())));
        open.extend(stack.iter().map(|frame| frame.0));
        while let Some((caller, refs)) = stack.last_mut() {
            match refs.next() {
                Some(Ref::Calls(callee)) if open.contains(callee) => _ = found.insert(*callee),
                Some(Ref::Calls(callee)) if is_routine(callee) && seen.insert(*callee) => {
                    open.insert(*callee);
                    stack.push((*callee, lowered[callee].refs.iter()));
                }
                Some(_) => {}
                None => {
                    let below = lowered[&*caller].refs.iter().filter_map(|reference| match reference {
                        Ref::Calls(callee) => untested.get(callee).copied(),
                        _ => None,
                    });
                    let length = below.max().unwrap_or(0) + u32::from(is_own(*caller));
                    if length < MAX_UNTESTED_ROUTINES {
                        untested.insert(*caller, length);
                    } else {
                        found.insert(*caller);
                    }
                    open.remove(caller);
                    stack.pop();
                }
            }
        }
    }
    found.into_iter().collect()
}

/// A machine frame is opened before its function can test anything. So a body with a large one moves, and a small
/// function that makes the test takes its place. Gives the new ids of those that move.
pub fn check_large_frames(
    linker: &mut Linker,
    ids: FuncIds,
    lowered: &IndexMap<Body, Lowered>,
) -> IndexMap<Body, low::FuncId> {
    let mut moved = IndexMap::new();
    for (&body, large) in lowered {
        // A side exit is too late to throw, so a fast body asks for all that the generic one will need.
        let generic = match body {
            Body::Entry(id) | Body::Looping(id) | Body::Direct(id) => lowered.get(&Body::Fallback(id)),
            Body::Fallback(_) | Body::Sited(_) | Body::Stub(_) => None,
        };
        let bytes = generic.map_or(0, |generic| generic.frame_bytes + lower::STUB_FRAME_BYTES).max(large.frame_bytes);
        // Stubs and trampolines have no frames.
        if bytes <= LARGE_FRAME_BYTES || large.frame_bytes == 0 {
            continue;
        }
        let id = linker.declare_func();
        let front = lower::check_stack_before(&Symbols::new(linker, ids), &large.func, id, bytes);
        linker.define_func(ids.get(body), front);
        moved.insert(body, id);
    }
    moved
}
