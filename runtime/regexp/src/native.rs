//! What aotc needs to translate a pattern to machine code, and how the kernel finds and calls that code.
//!
//! The code searches Latin-1 text. It takes `(text, length, start, sticky)`, with `start` at most `length`, and gives
//! [`NO_MATCH`], [`GAVE_UP`] or the address of the captures' bounds, which stay there until the next search.

use alloc::vec::Vec;

pub use crate::guard::Guard;
pub use crate::inst::Inst;
pub use crate::program::{GUARD_END, GUARD_WIDE};
pub use crate::tree::{Assertion, UNBOUNDED};
use crate::{Error, Flags, case, encode, guard, inst, parse};

pub const NO_MATCH: u32 = 0;
/// The code's backtrack stack is full, so the matcher must do this search.
pub const GAVE_UP: u32 = 1;

/// The offset in a program of a 16-bit number: the place of its [`Entry`], counting from one, or else zero.
pub const NUMBER_OFFSET: usize = 2;

/// One translated pattern. A program's table is a count and then that many of these.
#[repr(C)]
pub struct Entry {
    pub function: u32,
    /// From [`matching_flags`].
    pub flags: u32,
    /// The address and number of the source's UTF-16 units.
    pub source: u32,
    pub length: u32,
}

/// Without the flags that only say where searches start and what their results hold.
pub fn matching_flags(flags: Flags) -> Flags {
    Flags(flags.0 & !(Flags::HAS_INDICES.0 | Flags::GLOBAL.0 | Flags::STICKY.0))
}

/// A pattern's instructions, with all that is known about them.
pub struct Plan {
    pub insts: Vec<Inst>,
    /// What must lie at the position for each instruction to have any chance.
    pub guards: Vec<Guard>,
    pub capture_count: u32,
    pub register_count: u32,
    pub is_anchored: bool,
    /// After a failed attempt, no match starts further along a run of these.
    pub leading_run: Option<Guard>,
    /// A width that every match has, and what the units within it may be.
    pub window: Option<(u32, Guard)>,
}

pub fn plan(pattern: &[u16], flags: Flags) -> Result<Plan, Error> {
    let tree = parse::parse(pattern, flags, crate::MAX_DEPTH)?;
    let code = inst::emit(&tree);
    Ok(Plan {
        guards: guard::guards(&code.insts),
        capture_count: tree.capture_count,
        register_count: code.register_count,
        is_anchored: tree.root.is_anchored(),
        leading_run: encode::leading_run(&tree, &code).map(Guard::of),
        window: guard::window(&code.insts),
        insts: code.insts,
    })
}

/// For each Latin-1 character, the first that it matches when case is ignored. The flag `u` changes none of these.
pub fn case_classes() -> Vec<u8> {
    let forms: Vec<u32> = (0..256).map(|c| case::canonical(c, false)).collect();
    forms.iter().map(|form| forms.iter().take_while(|&other| other != form).count() as u8).collect()
}
