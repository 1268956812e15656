//! The cells that have no module of their own, and the making of objects.

use aotc_layout::cell::{CONTENTS, KIND_MASK, LENGTH, kind};
use aotc_layout::{object, vm};

use super::memory::{read_u32, read_value, slice, slice_mut, write};
use super::nursery::{allocate, allocate_in_line, allocate_pinned, count_allocation, is_young, store_value};
use super::space;
use crate::value::Value;

#[inline(always)]
pub fn kind(cell: u32) -> u8 {
    (read_u32(cell) & KIND_MASK) as u8
}

/// Of any cell but an object or a symbol.
#[inline(always)]
pub fn length(cell: u32) -> u32 {
    read_u32(cell + LENGTH)
}

/// An object with no elements, whose inline slots are `undefined`. It is fresh, as from [`allocate`].
pub fn allocate_object(header: u32, prototype: u32) -> u32 {
    let capacity = object::capacity(header);
    let cell = allocate_in_line(object::slot(capacity));
    start_object(cell, header, prototype, vm::EMPTY_VALUES);
    slice_mut(cell + object::SLOTS, capacity).fill(Value::UNDEFINED);
    cell
}

/// Each half is stored whole, since a load that spans two recent stores has to wait for both.
#[inline(always)]
pub fn start_object(cell: u32, header: u32, prototype: u32, elements: u32) {
    write(cell, u64::from(prototype) << 32 | u64::from(header));
    write(cell + object::OVERFLOW, u64::from(elements) << 32 | u64::from(vm::EMPTY_VALUES));
}

#[inline(always)]
fn start_cell(cell: u32, kind: u8, length: u32) -> u32 {
    write(cell, u64::from(length) << (8 * LENGTH) | u64::from(kind));
    cell
}

/// The address of a `VALUES` cell. Indices are not checked.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Values(pub u32);

impl Values {
    pub const EMPTY: Values = Values(vm::EMPTY_VALUES);

    /// It is fresh, as from [`allocate`]. The caller writes all the values.
    #[inline(always)]
    pub fn uninitialized(length: u32) -> Values {
        if length >= space::MAX_BYTES / 8 {
            space::out_of_memory();
        }
        Values(start_cell(allocate_in_line(CONTENTS + 8 * length), kind::VALUES, length))
    }

    pub fn new(length: u32, fill: Value) -> Values {
        Values::with_prefix(&[], length, fill)
    }

    pub fn from_slice(values: &[Value]) -> Values {
        Values::with_prefix(values, values.len() as u32, Value::HOLE)
    }

    /// `prefix`, and then `fill` up to `length`, which is no less.
    pub fn with_prefix(prefix: &[Value], length: u32, fill: Value) -> Values {
        /// A loop is quicker than a call for so few.
        const FEW: usize = 6;
        let values = Values::uninitialized(length);
        let (mut slot, end) = (values.slot(0), values.slot(length));
        if prefix.len() <= FEW {
            for &value in prefix {
                // SAFETY: the slot is within the cell. Being volatile, the store stays out of a `memory.copy`.
                unsafe { (slot as *mut Value).write_volatile(value) };
                slot += 8;
            }
        } else {
            super::copy(slot, prefix.as_ptr() as u32, 8 * prefix.len() as u32);
            slot += 8 * prefix.len() as u32;
        }
        while end - slot >= 32 {
            write(slot, fill);
            write(slot + 8, fill);
            write(slot + 16, fill);
            write(slot + 24, fill);
            slot += 32;
        }
        while slot != end {
            write(slot, fill);
            slot += 8;
        }
        values
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        length(self.0)
    }

    #[inline(always)]
    pub fn slot(self, index: u32) -> u32 {
        self.0 + CONTENTS + 8 * index
    }

    #[inline(always)]
    pub fn get(self, index: u32) -> Value {
        read_value(self.slot(index))
    }

    /// With the barrier.
    #[inline(always)]
    pub fn set(self, index: u32, value: Value) {
        store_value(self.slot(index), value);
    }

    #[inline(always)]
    pub fn as_slice(self) -> &'static [Value] {
        slice(self.slot(0), self.len())
    }

    /// With no barrier: unless the cell is fresh, follow stores of pointers with [`Values::written`].
    #[inline(always)]
    pub fn as_mut_slice(self) -> &'static mut [Value] {
        slice_mut(self.slot(0), self.len())
    }

    /// The barrier for a range that was written without it.
    pub fn written(self, range: core::ops::Range<u32>) {
        if range.len() as u32 > self.len() / 4 {
            super::remember_cell(self.0);
        } else if !is_young(self.0) {
            let nursery = read_u32(vm::NURSERY);
            let mut slot = self.slot(range.start);
            while slot < self.slot(range.end) {
                if read_u32(slot).wrapping_sub(nursery) < vm::NURSERY_BYTES {
                    store_value(slot, read_value(slot));
                }
                slot += 8;
            }
        }
    }

    #[inline(always)]
    pub fn value(self) -> Value {
        Value::cell(self.0)
    }
}

/// The address of a `BYTES` cell. Its contents are aligned to eight bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Bytes(pub u32);

impl Bytes {
    /// Its contents are arbitrary.
    pub fn uninitialized(length: u32) -> Bytes {
        Bytes(start_cell(allocate(length.saturating_add(CONTENTS)), kind::BYTES, length))
    }

    /// Full of zeros.
    pub fn new(length: u32) -> Bytes {
        let bytes = Bytes::uninitialized(length);
        bytes.as_mut_slice().fill(0);
        bytes
    }

    pub fn from_slice(contents: &[u8]) -> Bytes {
        let bytes = Bytes::uninitialized(contents.len() as u32);
        super::copy(bytes.data(), contents.as_ptr() as u32, bytes.len());
        bytes
    }

    /// Zeros that never move, or `None` if there is no room. They are freed like any other cell.
    pub fn pinned(length: u32) -> Option<Bytes> {
        let bytes = length.saturating_add(CONTENTS);
        let cell = if bytes < 1024 {
            let cell = allocate_pinned(bytes);
            slice_mut::<u8>(cell, bytes).fill(0);
            cell
        } else {
            count_allocation(bytes);
            space::take_zeroed(bytes)?
        };
        Some(Bytes(start_cell(cell, kind::BYTES, length)))
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        length(self.0)
    }

    #[inline(always)]
    pub fn data(self) -> u32 {
        self.0 + CONTENTS
    }

    #[inline(always)]
    pub fn as_slice(self) -> &'static [u8] {
        slice(self.data(), self.len())
    }

    #[inline(always)]
    pub fn as_mut_slice(self) -> &'static mut [u8] {
        slice_mut(self.data(), self.len())
    }

    #[inline(always)]
    pub fn value(self) -> Value {
        Value::cell(self.0)
    }
}
