//! Argument lists, which lie partly in registers and partly at the start of the callee's frame.

use aotc_layout::frame::{CONSTRUCT, MAX_ARGUMENTS, REGISTER_ARGUMENTS, SITE_BELOW_FRAME};
use aotc_layout::vm;

use super::site::write_full_site;
use crate::heap::{self, Values};
use crate::object::Object;
use crate::value::Value;

/// An array of the arguments from `first` on.
#[unsafe(no_mangle)]
pub extern "C" fn arguments_to_array(fp: u32, count: u32, first: u32, a0: Value, a1: Value, a2: Value) -> Value {
    let length = count.saturating_sub(first);
    let elements = if length == 0 { Values::EMPTY } else { Values::uninitialized(length) };
    for (slot, index) in elements.as_mut_slice().iter_mut().zip(first..count) {
        *slot = match index {
            0 => a0,
            1 => a1,
            2 => a2,
            _ => heap::read_value(fp + 8 * (index - REGISTER_ARGUMENTS)),
        };
    }
    Object::array_over(elements, length).value()
}

/// Puts the arguments that do not go in registers in place, unless there are too many. Gives the count.
#[unsafe(no_mangle)]
pub extern "C" fn arguments_from_array(fp: u32, list: Value) -> u32 {
    let (list, count) = (Object::of(list), Object::of(list).length());
    if (REGISTER_ARGUMENTS..=MAX_ARGUMENTS).contains(&count) {
        heap::copy(fp, list.elements().slot(REGISTER_ARGUMENTS), 8 * (count - REGISTER_ARGUMENTS));
    }
    count
}

#[unsafe(no_mangle)]
pub extern "C" fn argument_in_array(list: Value, index: u32) -> Value {
    let list = Object::of(list);
    if index < list.length() { list.elements().get(index) } else { Value::UNDEFINED }
}

/// Collects with a call's operands as a frame of roots. Gives the address of the callee, `this` and
/// the first three arguments as they are afterwards.
#[unsafe(no_mangle)]
pub extern "C" fn collect_on_entry(
    fp: u32,
    callee: u32,
    flags: u32,
    this: Value,
    a0: Value,
    a1: Value,
    a2: Value,
) -> u32 {
    let in_frame = (flags & (2 * MAX_ARGUMENTS - 1)).saturating_sub(REGISTER_ARGUMENTS);
    let new_target = if flags & CONSTRUCT == 0 { Value::UNDEFINED } else { heap::read_value(vm::NEW_TARGET) };
    let (saved, slots) = (fp + 8 * in_frame, in_frame + 6);
    heap::write(saved, [Value::object(callee), this, a0, a1, a2, new_target]);
    // The site lies just above the frame that it describes, where nothing else does yet.
    let end = fp + 8 * slots + SITE_BELOW_FRAME;
    heap::write_u32(end - SITE_BELOW_FRAME, end);
    write_full_site(end, slots);
    heap::collect(end);
    heap::write(vm::NEW_TARGET, heap::read_value(saved + 40));
    saved
}
