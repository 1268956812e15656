//! The saved frame of a generator or an async function: where to resume, and then its slots.

use aotc_layout::object::coroutine::{FRAME, SUSPENDED};

use super::site::Site;
use crate::heap::{self, Values};
use crate::object::Object;
use crate::value::Value;

#[unsafe(no_mangle)]
pub extern "C" fn coroutine_save(coroutine: Object, fp: u32, live: u32, code: u32, number: u32) {
    let bitmap = Site::at(live).bitmap;
    let count = bitmap.last().map_or(0, |last| 8 * bitmap.len() as u32 - last.leading_zeros());
    let old = coroutine.hidden(FRAME);
    let mut saved = Values(old.address());
    if old.is_undefined() || saved.len() <= count {
        // Later suspensions tend to have a little more to save.
        saved = Values::new(count + 3, Value::UNDEFINED);
        coroutine.set_hidden(FRAME, saved.value());
    }
    // With the small number in its high half, this reads as a double.
    heap::write(saved.slot(0), [code, number]);
    for slot in 0..saved.len() - 1 {
        let is_live = bitmap.get(slot as usize / 8).is_some_and(|byte| byte >> (slot % 8) & 1 != 0);
        saved.set(slot + 1, if is_live { heap::read_value(fp + 8 * slot) } else { Value::UNDEFINED });
    }
    coroutine.set_hidden(SUSPENDED, Value::TRUE);
}

/// Gives the code's table index, with the resume point's number in the high half.
#[unsafe(no_mangle)]
pub extern "C" fn coroutine_restore(coroutine: Object, fp: u32) -> u64 {
    let saved = Values(coroutine.hidden(FRAME).address());
    coroutine.set_hidden(SUSPENDED, Value::FALSE);
    for slot in 1..saved.len() {
        // Volatile, so that this short loop does not become a call of the host's `memory.copy`.
        // SAFETY: the shadow stack has room for a frame beyond its limit.
        unsafe { ((fp + 8 * (slot - 1)) as *mut u64).write_volatile(saved.get(slot).0) };
    }
    saved.get(0).0
}
