//! A JavaScript value is 64 bits: a double as it is, or a tag above a 32-bit payload.
//!
//! Tags lie above the NaNs that hardware makes, so a NaN from a typed array or the host must be
//! replaced by [`NAN`] before it is boxed. An integer may be boxed either way: `Int` is only
//! the preferred form, and nothing may depend on it.

/// The high half of a value that is not a double. The order makes the common tests comparisons:
/// a number is at most `Int`, and a pointer is at least `Cell`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u32)]
pub enum Tag {
    Int = 0xFFFF_FFF5,
    Bool,
    Undefined,
    Null,
    /// No value: a missing element, an uninitialised binding, a kernel function's refusal.
    Hole,
    /// Signals that a function returns in place of a value.
    Exception,
    /// A cell that programs never see, such as an environment.
    Cell,
    BigInt,
    Symbol,
    String,
    Object,
}

impl Tag {
    pub const fn with(self, payload: u32) -> u64 {
        (self as u64) << 32 | payload as u64
    }
}

pub const UNDEFINED: u64 = Tag::Undefined.with(0);
pub const NULL: u64 = Tag::Null.with(0);
pub const HOLE: u64 = Tag::Hole.with(0);
/// Returned by a function that threw, and never stored. The thrown value is in `vm::EXCEPTION`. No object has
/// this address, and the test after each call is shortest with these bits.
pub const EXCEPTION: u64 = u64::MAX;
pub const NAN: u64 = 0x7FF8_0000_0000_0000;

/// Boxes a number in its preferred form.
pub const fn number(n: f64) -> u64 {
    let int = n as i32;
    if (int as f64).to_bits() == n.to_bits() {
        Tag::Int.with(int as u32)
    } else if n.is_nan() {
        NAN
    } else {
        n.to_bits()
    }
}

/// The hash of an integer key. Neighbours stay neighbours within runs of 64, which suits the cache.
#[inline(always)]
pub const fn hash_integer(n: u32) -> u32 {
    n.wrapping_add((((n >> 6) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32)
}
