//! Estimates how much machine stack a body takes, which its shadow frame is then made large enough to stand for.
//!
//! The frames that count are those of the host's Wasm compiler, which we cannot see. The constants are fitted to
//! Cranelift's on x86-64, the largest of those that run our code with a default stack.

use super::homes::Homes;
use aotc_ir::Cfg;
use aotc_ir::high::{Body, Op, Program};
use aotc_layout::frame::{MACHINE_BYTES_PER_BYTE, SITE_BELOW_FRAME};
use std::collections::BTreeSet;

/// The return address, saved registers and outgoing arguments. A stub's whole frame is no larger.
pub const BASE_BYTES: u32 = 128;
/// For each value that is live at one time.
const VALUE_BYTES: u32 = 16;
/// In a long body, a register allocator hoists values and fails to share slots. So the first few values each take
/// up to twice as much again.
const CROWDED_VALUES: u32 = 32;
const CROWDING_BYTES: u32 = 2 * VALUE_BYTES;
const INSTRUCTIONS_PER_CROWDING_BYTE: u32 = 12;

fn own_bytes(body: &Body, homes: &Homes) -> u32 {
    let values = homes.pressure as u32;
    let instructions = body.blocks.values().map(|block| block.insts.len() as u32).sum::<u32>();
    let crowding = (instructions / INSTRUCTIONS_PER_CROWDING_BYTE).min(CROWDING_BYTES);
    BASE_BYTES + VALUE_BYTES * values + crowding * values.min(CROWDED_VALUES)
}

/// The stubs that may lie between the body and a callee. They have no shadow frames of their own.
fn stub_bytes(body: &Body) -> u32 {
    let bytes = body.blocks.values().flat_map(|block| &block.insts).map(|&inst| match body[inst].op {
        Op::Apply(_) => 2 * BASE_BYTES,
        Op::Call(_) | Op::CallCounted(_) | Op::CallKnown(_) | Op::Construct | Op::Resume => BASE_BYTES,
        _ => 0,
    });
    bytes.max().unwrap_or(0)
}

/// The size of the shadow frame. A generic body runs at the same `fp` as the `fast` one that has given up, whose
/// machine frame is still there.
pub fn frame_bytes(program: &Program, body: &Body, homes: &Homes, fast: Option<&Body>) -> u32 {
    let fast_bytes = |fast| own_bytes(fast, &Homes::new(program, fast, &Cfg::new(fast), &BTreeSet::new()));
    let machine_bytes = own_bytes(body, homes) + stub_bytes(body) + fast.map_or(0, fast_bytes);
    (8 * homes.slot_count + SITE_BELOW_FRAME).max(machine_bytes.div_ceil(MACHINE_BYTES_PER_BYTE)).next_multiple_of(8)
}
