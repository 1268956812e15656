//! The places where a side exit may enter a generic body.

use aotc_ir::Block;
use aotc_ir::high::Op;
use cranelift_entity::EntityRef;

/// Before an instruction or a terminator, or after a call with its outcome still to be delivered.
///
/// The values that it needs are those live there, less the call's own and those for which
/// [`is_rematerialised`] holds, in the order of their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point(pub u32);

const INDEX_BITS: u32 = 15;

impl Point {
    /// A function with more blocks, or with a longer block, is only compiled generically.
    pub const MAX_BLOCKS: usize = 1 << (31 - INDEX_BITS);
    pub const MAX_INDEX: usize = (1 << INDEX_BITS) - 1;

    pub fn before(block: Block, index: usize) -> Point {
        Point(((block.index() << INDEX_BITS | index) << 1) as u32)
    }

    pub fn after(block: Block, index: usize) -> Point {
        Point(Point::before(block, index).0 | 1)
    }

    pub fn is_after(self) -> bool {
        self.0 & 1 == 1
    }
}

/// Whether the value is made again at each use, so is never live.
pub fn is_rematerialised(op: Op) -> bool {
    matches!(op, Op::Const(_) | Op::Header(_) | Op::Code(_)) || describes_exit(op)
}

/// Whether the instruction only tells a side exit what to build.
pub fn describes_exit(op: Op) -> bool {
    matches!(op, Op::State(..) | Op::VirtualObject(_) | Op::VirtualArray(_) | Op::VirtualEnvironment(_))
}
