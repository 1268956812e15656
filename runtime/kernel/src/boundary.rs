//! A library's side of calls from its host, and the memory in which the canonical ABI passes values.
//!
//! That memory is a stack. A place on it is a *mark*, and releasing a mark frees all that was allocated
//! since. Arguments go once the function has run, and a result goes during the next call, so a host
//! never has to free anything.

use core::arch::wasm32::unreachable;

use crate::global::Global;
use crate::value::Value;
use crate::{bigint, heap, host};

const MAX_FLAT_PARAMETERS: usize = 16;
/// The first bytes of the stack. Each allocation beyond them is a block of its own.
const NEAR_BYTES: u32 = 16 << 10;
/// Before the contents of such a block: the block below it, and its mark.
const BELOW: u32 = 0;
const MARK: u32 = 4;
const HEADER_BYTES: u32 = 8;

static SLOTS: Global<[u64; MAX_FLAT_PARAMETERS]> = Global::new([0; _]);
static NEAR: Global<[u64; NEAR_BYTES as usize / 8]> = Global::new([0; _]);
static TOP: Global<u32> = Global::new(0);
static LAST_BLOCK: Global<u32> = Global::new(0);

static ENTRY_POINT: Global<u32> = Global::new(0);
static IS_RUNNING: Global<bool> = Global::new(false);
static HAS_FAILED: Global<bool> = Global::new(false);
/// The address and length of the last failure's message.
static MESSAGE: Global<[u32; 2]> = Global::new([0; 2]);

/// Gives the address of the slots. There is one shadow stack, so a call within a call is refused. So is any call
/// after a trap has cut one short, which may have left the heap half changed.
#[unsafe(no_mangle)]
pub extern "C" fn boundary_enter(entry_point: u32) -> u32 {
    if IS_RUNNING.get() {
        fail(&[b"fatal error: the library was called before an earlier call had finished"]);
    }
    IS_RUNNING.set(true);
    heap::uncount_eden();
    HAS_FAILED.set(false);
    MESSAGE.set([0; 2]);
    ENTRY_POINT.set(entry_point);
    SLOTS.address()
}

/// Whether the call has failed.
#[unsafe(no_mangle)]
pub extern "C" fn boundary_leave() -> bool {
    hosted_flush();
    heap::count_eden();
    IS_RUNNING.set(false);
    HAS_FAILED.get()
}

#[unsafe(no_mangle)]
pub extern "C" fn boundary_entry_point() -> u32 {
    ENTRY_POINT.get()
}

#[unsafe(no_mangle)]
pub extern "C" fn boundary_slots() -> u32 {
    SLOTS.address()
}

/// `message` holds the address and length of UTF-8.
#[unsafe(no_mangle)]
pub extern "C" fn boundary_fail(message: u32) {
    HAS_FAILED.set(true);
    MESSAGE.set(heap::read(message));
    hosted_report();
}

/// Ends a call for a reason of the runtime's own, given in parts. It takes no memory, which may have run out.
#[cold]
#[inline(never)]
pub fn fail(reason: &[&[u8]]) -> ! {
    static TEXT: Global<[u8; 256]> = Global::new([0; _]);
    let bytes = reason.iter().copied().flatten();
    let length = TEXT.with(|text| {
        text.iter_mut().zip(bytes).fold(0, |length, (place, &byte)| {
            *place = byte;
            length + 1
        })
    });
    MESSAGE.set([TEXT.address(), length]);
    hosted_report();
    unreachable()
}

/// For the host: why the last call failed, as the canonical ABI returns a string.
#[unsafe(no_mangle)]
pub extern "C" fn aotc_error() -> u32 {
    MESSAGE.address()
}

#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn hosted_flush() {
    host::flush();
}

#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn hosted_report() {
    let [address, length] = MESSAGE.get();
    host::write(host::STANDARD_ERROR, heap::slice(address, length));
    host::write(host::STANDARD_ERROR, b"\n");
}

#[unsafe(no_mangle)]
pub extern "C" fn boundary_mark() -> u32 {
    TOP.get()
}

/// Aligned to eight bytes, which is enough for every type.
#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn boundary_allocate(bytes: u32) -> u32 {
    let mark = TOP.get();
    if mark < NEAR_BYTES && bytes <= NEAR_BYTES - mark {
        TOP.set(mark + bytes.next_multiple_of(8));
        return NEAR.address() + mark;
    }
    let block = heap::allocate_block(bytes.saturating_add(HEADER_BYTES));
    heap::write_u32(block + BELOW, LAST_BLOCK.get());
    heap::write_u32(block + MARK, mark);
    LAST_BLOCK.set(block);
    TOP.set(mark + 8);
    block + HEADER_BYTES
}

/// Zeroed slots for a call of an import.
#[unsafe(no_mangle)]
pub extern "C" fn boundary_new_slots(count: u32) -> u32 {
    let slots = boundary_allocate(8 * count);
    heap::slice_mut::<u64>(slots, count).fill(0);
    slots
}

#[unsafe(no_mangle)]
pub extern "C" fn boundary_release(mark: u32) {
    while let block @ 1.. = LAST_BLOCK.get()
        && heap::read_u32(block + MARK) >= mark
    {
        LAST_BLOCK.set(heap::read_u32(block + BELOW));
        heap::free_block(block);
    }
    TOP.set(mark);
}

#[unsafe(no_mangle)]
pub extern "C" fn cabi_realloc(old: u32, old_bytes: u32, _align: u32, bytes: u32) -> u32 {
    if old_bytes != 0 && bytes <= old_bytes {
        return old;
    }
    let new = boundary_allocate(bytes);
    heap::copy(new, old, old_bytes);
    new
}

/// The adapter to WASI 0.2 takes its stack and its state from here, and keeps them. Otherwise it would grow
/// the memory, all of which the heap takes for its own.
#[unsafe(no_mangle)]
pub extern "C" fn cabi_realloc_adapter(_old: u32, _old_bytes: u32, _align: u32, bytes: u32) -> u32 {
    heap::allocate_block(bytes)
}

/// The hole stands for zero.
#[unsafe(no_mangle)]
pub extern "C" fn boundary_load_bigint(address: u32, is_signed: bool) -> Value {
    match heap::read::<i64>(address) {
        0 => Value::HOLE,
        bits @ ..0 if is_signed => bigint::from_digit(true, bits.unsigned_abs()),
        bits => bigint::from_digit(false, bits as u64),
    }
}

/// Stores a BigInt modulo 2^64, and says whether that is the same number.
#[unsafe(no_mangle)]
pub extern "C" fn boundary_store_bigint(address: u32, value: Value, is_signed: bool) -> bool {
    let bits = bigint::low_bits(value);
    heap::write(address, bits);
    bigint::is_digit(value, is_signed && (bits as i64) < 0)
}
