//! Operations on sixteen bytes in memory. No value is a vector, so only these need know of vector registers.

use super::Type;

/// Each takes two `i32` operands. No address need be aligned.
///
/// A *mask* has a bit for each of the sixteen bytes, the first byte's lowest, so a 16-bit lane has two. A *pattern* is
/// repeated four times to make a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VectorOp {
    /// `(pattern, address)`: the mask of the lanes that equal the pattern's.
    Equal8,
    Equal16,
    /// `(pattern, address)`: the mask of the lanes that are at most the pattern's, both being unsigned.
    AtMost8,
    AtMost16,
    /// `(address, address)`: the mask of the bytes that are the same at both.
    Same,
    /// `(to, from)`: copies eight bytes to 16-bit lanes.
    Widen,
    /// `(to, from)`: copies eight signed 16-bit lanes to unsigned bytes, saturating.
    Narrow,
}

impl VectorOp {
    pub const ALL: [VectorOp; 7] = {
        use VectorOp::*;
        [Equal8, Equal16, AtMost8, AtMost16, Same, Widen, Narrow]
    };

    /// The kernel imports it under this name, from the module `vector`.
    pub fn name(self) -> &'static str {
        match self {
            VectorOp::Equal8 => "equal8",
            VectorOp::Equal16 => "equal16",
            VectorOp::AtMost8 => "at_most8",
            VectorOp::AtMost16 => "at_most16",
            VectorOp::Same => "same",
            VectorOp::Widen => "widen",
            VectorOp::Narrow => "narrow",
        }
    }

    pub fn stores(self) -> bool {
        matches!(self, VectorOp::Widen | VectorOp::Narrow)
    }

    pub fn result(self) -> Type {
        if self.stores() { Type::Void } else { Type::I32 }
    }
}
