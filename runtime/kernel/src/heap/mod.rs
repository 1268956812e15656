//! The heap: a nursery whose survivors are copied, and an old space where nothing moves.
//!
//! The collector finds a cell's size and pointers from its kind alone, and never walks the heap. So
//! the header of a `VALUES` or `BYTES` cell may carry flags above the kind, its length may shrink in
//! place, and its only owner may drop a prefix of whole words by writing a new header further on.

mod cell;
mod collect;
mod ephemeron;
mod limit;
mod malloc;
mod marks;
mod memory;
mod nursery;
mod space;
mod trace;
mod verify;
mod words;

pub use cell::{Bytes, Values, allocate_object, kind, length, start_object};
pub use collect::{Collection, collect, collections, on_roots, on_weak};
pub use ephemeron::{clearings, make_weak};
pub use limit::bytes as limit_bytes;
pub use malloc::{allocate as allocate_block, free as free_block};
pub use memory::{copy, read, read_u32, read_value, slice, slice_mut, write, write_u32};
pub use nursery::{
    allocate, allocate_before_spare, allocate_in_line, allocate_pinned, count_eden, is_young, remember_cell,
    store_pointer, store_value, uncount_eden,
};
pub use space::{extent, out_of_memory, used_bytes};
pub use trace::{keep, keep_value, survivor};
pub use words::Words;
