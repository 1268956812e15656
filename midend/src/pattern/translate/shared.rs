//! The memory that the code of all patterns shares. One search ends before another begins.

use super::flow::Registers;
use crate::machine::Linker;
use aotc_ir::low::{Data, DataId, Symbol};
use aotc_regexp::native::{Guard, case_classes};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

pub const MAX_INSTRUCTIONS: usize = 1000;
/// How many words a pattern's frames may take in all.
pub const MAX_FRAME_WORDS: usize = 8000;

// Offsets in the scratch memory, which starts with a word for each register.
/// A second word for each register, in which a lookaround keeps its position.
pub const LOOK_POSITIONS: u32 = 4 * Registers::BITS;
/// Below it there is room for one of each frame.
pub const STACK_LIMIT: u32 = 2 * LOOK_POSITIONS + 4 * MAX_FRAME_WORDS as u32;
pub const STACK_BOTTOM: u32 = 256 << 10;

pub struct Shared {
    pub(super) scratch: DataId,
    pub(super) case_classes: DataId,
    /// Tables of a byte for each character, in which eight sets have a bit each.
    tables: DataId,
    sets: IndexSet<Guard, FxBuildHasher>,
}

impl Shared {
    pub fn declare(linker: &mut Linker) -> Shared {
        let [scratch, case_classes, tables] = [(); 3].map(|()| linker.declare_data());
        Shared { scratch, case_classes, tables, sets: IndexSet::default() }
    }

    /// The table that has the set, and its bit there.
    pub(super) fn table_of(&mut self, set: Guard) -> (Symbol, u32) {
        let (index, _) = self.sets.insert_full(set);
        (Symbol::Data(self.tables, (index / 8 * 256) as i32), 1 << (index % 8))
    }

    pub fn define(self, linker: &mut Linker) {
        let mut tables = vec![0; self.sets.len().div_ceil(8) * 256];
        for (index, set) in self.sets.iter().enumerate() {
            (0..256).for_each(|c| tables[index / 8 * 256 + c] |= u8::from(set.has(c as u32)) << (index % 8));
        }
        for (id, bytes) in [(self.tables, tables), (self.case_classes, case_classes())] {
            linker.define_data(id, Data { size: bytes.len() as u32, bytes, align: 1, ..Data::default() });
        }
        linker.define_data(self.scratch, Data { size: STACK_BOTTOM + 4, align: 4, ..Data::default() });
    }
}
