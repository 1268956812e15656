//! Carries out the plan of a side exit. See `aotc_layout::exit`.

use alloc::vec::Vec;

use aotc_layout::exit::{self, Step};
use aotc_layout::frame::SITE_BELOW_FRAME;
use aotc_layout::{object, vm};

use crate::global::Global;
use crate::heap::{self, Values};
use crate::object::Object;
use crate::value::Value;

const NEAR_STACK_END: u32 = 16 << 10;

struct Steps(u32);

impl Steps {
    fn take<T: Copy>(&mut self) -> T {
        self.0 += size_of::<T>() as u32;
        heap::read(self.0 - size_of::<T>() as u32)
    }

    fn operand(&mut self) -> u32 {
        self.take::<u16>().into()
    }
}

fn build(step: Step, parts: &[Value]) -> Value {
    match (step, parts) {
        (Step::NewObject, [header, prototype, slots @ ..]) => {
            let cell = heap::allocate_object(header.address(), prototype.address());
            heap::copy(cell + object::SLOTS, slots.as_ptr() as u32, 8 * slots.len() as u32);
            Value::object(cell)
        }
        (Step::NewArray, [length, elements @ ..]) => {
            Object::array(elements.get(..length.as_number() as usize).unwrap_or(elements)).value()
        }
        _ => Values::from_slice(parts).value(),
    }
}

/// Writes the generic frames over the fast one at `fp`. Gives the record of the innermost.
#[unsafe(no_mangle)]
pub extern "C" fn side_exit_rebuild(fp: u32, plan: u32) -> u32 {
    crate::packed::unpack_record(plan, 1);
    heap::write(vm::SIDE_EXITS, heap::read::<u64>(vm::SIDE_EXITS) + 1);
    let balance = heap::read_u32(plan + exit::BALANCE);
    let raised = heap::read::<i64>(balance) + exit::WEIGHT;
    // A fast body that makes no call does not test the stack, so near the end the generic one must take its calls.
    let must_rest = raised > exit::BALANCE_LIMIT || fp + NEAR_STACK_END > heap::read_u32(vm::STACK_END);
    heap::write(balance, if must_rest { raised + exit::REST } else { raised });

    let frames_end = plan + exit::FRAMES + exit::FRAME_BYTES * heap::read_u32(plan + exit::FRAME_COUNT);
    let (mut steps, mut values) = (Steps(frames_end), Vec::<Value>::new());
    let earlier = |values: &[Value], index: u32| values.get(index as usize).copied().unwrap_or(Value::UNDEFINED);
    loop {
        let step: Step = steps.take();
        let value = match step {
            Step::End => break,
            Step::Constant => steps.take(),
            Step::Put => {
                heap::write(fp + 8 * steps.operand(), earlier(&values, steps.operand()));
                continue;
            }
            Step::NewObject | Step::NewArray | Step::NewEnvironment => {
                let parts: Vec<Value> = (0..steps.operand()).map(|_| earlier(&values, steps.operand())).collect();
                build(step, &parts)
            }
            _ => read_slot(step, heap::read_value(fp + 8 * steps.operand())),
        };
        values.push(value);
    }
    for record in (plan + exit::FRAMES..frames_end).step_by(exit::FRAME_BYTES as usize).skip(1) {
        let frame = fp + heap::read_u32(record + exit::OFFSET);
        heap::write_u32(frame - SITE_BELOW_FRAME, heap::read_u32(record + exit::OUTER_SITE));
    }
    frames_end - exit::FRAME_BYTES
}

/// A generic body trusts an int32 to have the `Int` tag, so every Number gets its preferred form.
fn read_slot(step: Step, raw: Value) -> Value {
    match step {
        Step::Int32 => Value::int(raw.as_int()),
        Step::Uint32 => Value::number(raw.address().into()),
        Step::Int64 => Value::number(raw.0 as i64 as f64),
        Step::Bool => Value::bool(raw.address() != 0),
        Step::Object => Value::object(raw.address()),
        _ if raw.is_number() => Value::number(raw.as_number()),
        _ => raw,
    }
}

/// Under exit stress, whether a guard should fail. The gaps vary, so that no guard is always missed.
#[unsafe(no_mangle)]
pub extern "C" fn side_exit_stress() -> bool {
    static STATE: Global<u32> = Global::new(1);
    let state = STATE.get().wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    STATE.set(state);
    state >> 27 == 0
}
