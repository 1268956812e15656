//! The words at fixed addresses that compiled code and the kernel share. Fields are 32 bits unless
//! they say otherwise. The linker fills in those that hold addresses.

pub const START: u32 = 0x1_0000;

/// Compiled code allocates by raising this, up to [`ALLOCATION_LIMIT`].
pub const ALLOCATION_TOP: u32 = START;
/// Starts equal to the top, so the first allocation goes to the kernel.
pub const ALLOCATION_LIMIT: u32 = START + 4;
/// [`STACK_END`], or zero when the kernel asks for a collection at the next poll.
pub const POLL_LIMIT: u32 = START + 8;
/// A frame that ends above this overflows. There is room beyond it for raising the error.
pub const STACK_END: u32 = START + 12;
pub const KERNEL_STACK_POINTER: u32 = START + 16;
/// The start of [`NURSERY_BYTES`] zeros.
pub const NURSERY: u32 = START + 20;
/// The end of initial memory. The kernel owns all that it gets from the host above this.
pub const HEAP_START: u32 = START + 24;
/// Static cells that can hold pointers lie one after another between these two. They are roots, and
/// stores to them take the barrier. Other static cells are elsewhere below [`HEAP_START`].
pub const STATIC_CELLS: u32 = START + 28;
pub const STATIC_CELLS_END: u32 = START + 32;
/// A table of the static strings' addresses, probed linearly from `hash & mask` up to a zero.
pub const STATIC_STRINGS: u32 = START + 36;
pub const STATIC_STRINGS_MASK: u32 = START + 40;
/// An array of `object::layouts::Static`.
pub const STATIC_LAYOUTS: u32 = START + 44;
pub const STATIC_LAYOUT_COUNT: u32 = START + 48;
/// The number of the loop at which a fast body is about to be entered, or zero.
pub const REENTRY: u32 = START + 52;
/// A value, and a root.
pub const EXCEPTION: u32 = START + 56;
/// A value. It is read on entry, before anything can collect, except at the entry poll.
pub const NEW_TARGET: u32 = START + 64;
/// 64-bit counters, all up to date once the program has exited.
pub const ALLOCATED_BYTES: u32 = START + 72;
pub const COLLECTIONS: u32 = START + 80;
pub const SIDE_EXITS: u32 = START + 88;
/// A `VALUES` cell of length zero.
pub const EMPTY_VALUES: u32 = START + 96;
const FUSES: u32 = START + 104;
/// The directory of [packed data](crate::packed), if there is any.
pub const PACKED: u32 = START + 120;
/// The list of built-in properties that were left out, if the kernel must check for them.
pub const DROPPED: u32 = START + 124;
/// Where buffered output lies, how many bytes of it there are, and the descriptor that they are for. A host that stops
/// the program can write them out.
pub const OUTPUT_BUFFER: u32 = START + 108;
pub const OUTPUT_LENGTH: u32 = START + 112;
pub const OUTPUT_DESCRIPTOR: u32 = START + 116;
pub const END: u32 = START + 128;

pub const NURSERY_BYTES: u32 = 4 << 20;
/// So many bytes past the end of any data or cell can be read, though they may hold anything.
pub const READABLE_SLACK: u32 = 16;
pub const KERNEL_STACK_BYTES: u32 = 256 << 10;

/// A byte that is zero until something rare has happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fuse {
    /// `Array.prototype` and `Object.prototype` have their first prototypes and no index keys, so a
    /// hole in a plain array reads as `undefined` and may be filled.
    ArrayHoles,
    /// `Array.prototype[Symbol.iterator]` and the array iterator's `next` are the originals, and
    /// that iterator inherits no `return`.
    ArrayIteration,
    /// `Array.prototype.constructor` and `Array[Symbol.species]` are the originals.
    ArraySpecies,
}

impl Fuse {
    pub const ALL: [Fuse; 3] = [Fuse::ArrayHoles, Fuse::ArrayIteration, Fuse::ArraySpecies];

    pub const fn address(self) -> u32 {
        FUSES + self as u32
    }
}
