//! Unpacks packed data when it is first needed. See `aotc_layout::packed`.

use aotc_layout::packed::{self, END, ENTRY_BYTES, Model, SOURCE, START};
use aotc_layout::vm;

use crate::global::Global;
use crate::heap;

/// Makes the bytes from `first` to `last` readable. The linker calls it for the kernel's own tables.
#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn unpack(first: u32, last: u32) {
    let directory = heap::read_u32(vm::PACKED);
    let (count, entry) = (heap::read_u32(directory), |index: u32| directory + 4 + ENTRY_BYTES * index);
    let (mut low, mut high) = (0, count);
    while low < high {
        let middle = (low + high) / 2;
        (low, high) = if heap::read_u32(entry(middle) + END) <= first { (middle + 1, high) } else { (low, middle) };
    }
    while low < count && heap::read_u32(entry(low) + START) <= last {
        if heap::read_u32(entry(low) + SOURCE) != 0 {
            unpack_unit(entry(low));
        }
        low += 1;
    }
}

#[cold]
#[inline(never)]
fn unpack_unit(entry: u32) {
    static MODEL: Global<Model> = Global::new(Model::START);
    let [start, end, mut source] = [START, END, SOURCE].map(|field| heap::read_u32(entry + field));
    heap::write_u32(entry + SOURCE, 0);
    let next_byte = move || {
        source += 1;
        heap::read(source - 1)
    };
    heap::slice_mut::<u8>(MODEL.address(), size_of::<Model>() as u32).fill(0);
    MODEL.with(|model| packed::unpack(next_byte, model, heap::slice_mut(start, end - start)));
}

/// For source text and exit plans, which are packed only where there are many.
#[inline(always)]
pub fn unpack_record(address: u32, bytes: u32) {
    if link_constant!("packs_records") != 0 {
        unpack(address, address + bytes - 1);
    }
}
