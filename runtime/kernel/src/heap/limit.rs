//! How far the old space may reach, and the memory that the host has given for it.
//!
//! No collection can run when an allocation fails, so the limit must be known before it is met. A host tells it only by
//! refusing. Memory is therefore asked for ahead of need, which leaves room to reach the next collection after a refusal.

use aotc_layout::vm;

use super::memory::read_u32;
use crate::global::Global;
use crate::host::{self, PAGE_BYTES};
use crate::link;

const ADDRESS_LIMIT: u32 = 0xFF00_0000;
/// Two nurseries may be promoted between a refusal and the end of the next major collection.
const MOST_FIXED_HEADROOM: u32 = 2 * vm::NURSERY_BYTES;
const STEP_BYTES: u32 = 1 << 20;

/// Bytes from the start: those that the host has given, and those that it may give.
static MAPPED: Global<u32> = Global::new(0);
static OFFERED: Global<u32> = Global::new(u32::MAX);

/// Under stress a native space lies where an address that is taken for a signed number goes wrong.
#[inline(always)]
pub fn start() -> u32 {
    if link::stress_collector() && !link::is_wasi() { 1 << 31 } else { read_u32(vm::HEAP_START) }
}

/// The most that the space can span, as far as is known.
#[inline(never)]
pub fn bytes() -> u32 {
    let available = OFFERED.get().min(ADDRESS_LIMIT - start());
    if link::max_heap_bytes() == 0 { available } else { available.min(link::max_heap_bytes() & !(PAGE_BYTES - 1)) }
}

/// Gets memory for a space of this extent and some more, and says how much there is.
#[inline(always)]
pub fn map_beyond(extent: u32) -> u32 {
    let headroom = extent.min(MOST_FIXED_HEADROOM) + extent / 8;
    let wanted = (extent.saturating_add(headroom + STEP_BYTES) & !(STEP_BYTES - 1)).min(bytes());
    let mut step = u32::MAX;
    while MAPPED.get() < wanted {
        step = step.min(wanted - MAPPED.get());
        if host::grow_memory(start() + MAPPED.get(), step) {
            MAPPED.set(MAPPED.get() + step);
        } else if step > PAGE_BYTES {
            step = (step / 2) & !(PAGE_BYTES - 1);
        } else {
            OFFERED.set(MAPPED.get());
            break;
        }
    }
    MAPPED.get()
}
