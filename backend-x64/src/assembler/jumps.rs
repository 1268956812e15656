//! Gives each jump its shortest form, and puts the code together.
//!
//! Every jump starts short and only ever grows, so the search for their sizes ends. A long jump to cold code
//! may go by way of a nearby jump to the same place instead, which the same flags will take.

use super::{Assembler, CODE_ALIGNMENT, Code, Label, Mark, Relocation};
use crate::x86;
use rustc_hash::FxHashMap;

/// After this many rounds every jump is made long, which keeps the time linear.
const RELAXATION_ROUNDS: usize = 12;

/// How many other jumps one may pass through.
const MOST_HOPS: u32 = 4;
/// From the start of a long jump to the furthest place that it reaches once it is short.
const SHORT_REACH: usize = 132;

impl Mark {
    fn size(self, position: usize) -> usize {
        match self {
            Mark::Jump { long: false, .. } => 2,
            Mark::Jump { when, .. } => 5 + usize::from(when.is_some()),
            Mark::Align => position.next_multiple_of(CODE_ALIGNMENT) - position,
            Mark::Label(_) | Mark::Refer(_) | Mark::Table(_) => 0,
        }
    }
}

impl Assembler {
    pub fn finish(mut self) -> Code {
        let mut positions = self.relax();
        if self.chain_jumps(&positions) {
            positions = self.relax();
        }
        let mut bytes = Vec::with_capacity(self.bytes.len() + 3 * self.marks.len());
        let mut relocations = Vec::new();
        let mut table_uses = Vec::new();
        let mut copied = 0;
        for &(at, mark) in &self.marks {
            bytes.extend_from_slice(&self.bytes[copied..at]);
            copied = at;
            let size = mark.size(bytes.len());
            match mark {
                Mark::Label(_) => {}
                Mark::Align => pad_with_nops(&mut bytes, size),
                Mark::Refer(target) => relocations.push(Relocation { at: bytes.len(), target }),
                Mark::Table(entry) => table_uses.push((bytes.len(), entry)),
                Mark::Jump { when, to, long } => {
                    let distance = positions[to.0 as usize] as i32 - (bytes.len() + size) as i32;
                    match (when, long) {
                        (None, false) => bytes.push(0xeb),
                        (None, true) => bytes.push(0xe9),
                        (Some(cc), false) => bytes.push(0x70 + cc.0),
                        (Some(cc), true) => bytes.extend([0x0f, 0x80 + cc.0]),
                    }
                    bytes.extend_from_slice(&distance.to_le_bytes()[..if long { 4 } else { 1 }]);
                }
            }
        }
        bytes.extend_from_slice(&self.bytes[copied..]);
        let instruction_bytes = bytes.len();
        let tables_start = instruction_bytes.next_multiple_of(8);
        bytes.resize(tables_start, x86::INT3);
        bytes.extend(self.table_entries.iter().flat_map(|entry| (positions[entry.0 as usize] as u64).to_le_bytes()));
        for (end, entry) in table_uses {
            bytes[end - 4..end].copy_from_slice(&((tables_start + 8 * entry - end) as u32).to_le_bytes());
        }
        Code { bytes, instruction_bytes, tables_start, relocations, thunks: self.thunks }
    }

    /// Settles the size of each jump, and returns the position of each label.
    fn relax(&mut self) -> Vec<usize> {
        let mut positions = vec![0; self.is_cold.len()];
        let mut ends = Vec::with_capacity(self.marks.len());
        for round in 0.. {
            ends.clear();
            let mut inserted = 0;
            for &(at, mark) in &self.marks {
                inserted += mark.size(at + inserted);
                ends.push(at + inserted);
                if let Mark::Label(label) = mark {
                    positions[label.0 as usize] = at + inserted;
                }
            }
            let mut grew = false;
            for ((_, mark), &end) in self.marks.iter_mut().zip(&ends) {
                if let Mark::Jump { to, long: long @ false, .. } = mark {
                    let distance = positions[to.0 as usize] as isize - end as isize;
                    *long = i8::try_from(distance).is_err() || round == RELAXATION_ROUNDS;
                    grew |= *long;
                }
            }
            if !grew {
                break;
            }
        }
        positions
    }

    /// Sends long jumps to cold code through later ones, and makes all jumps short again. Returns whether it did.
    fn chain_jumps(&mut self, positions: &[usize]) -> bool {
        // For each target and condition, the nearest later jump, and how many more it passes through.
        let mut later = FxHashMap::<(u32, Option<u8>), (Label, u32)>::default();
        let mut has_chained = false;
        for index in (1..self.marks.len()).rev() {
            let [(_, Mark::Label(here)), (_, Mark::Jump { when, to, long })] = &mut self.marks[index - 1..=index]
            else {
                continue;
            };
            if !self.is_cold[to.0 as usize] {
                continue;
            }
            let (key, start) = ((to.0, when.map(|cc| cc.0)), positions[here.0 as usize]);
            let is_near =
                |&(via, hops): &(Label, u32)| hops < MOST_HOPS && positions[via.0 as usize] - start <= SHORT_REACH;
            let via =
                [key, (to.0, None)].iter().filter_map(|key| later.get(key).copied()).find(is_near).filter(|_| *long);
            later.insert(key, (*here, via.map_or(0, |(_, hops)| hops + 1)));
            if let Some((via, _)) = via {
                (*to, has_chained) = (via, true);
            }
        }
        for (_, mark) in self.marks.iter_mut().filter(|_| has_chained) {
            if let Mark::Jump { long, .. } = mark {
                *long = false;
            }
        }
        has_chained
    }
}

fn pad_with_nops(bytes: &mut Vec<u8>, mut size: usize) {
    const NOPS: [&[u8]; 8] = [
        &[0x90],
        &[0x66, 0x90],
        &[0x0f, 0x1f, 0x00],
        &[0x0f, 0x1f, 0x40, 0],
        &[0x0f, 0x1f, 0x44, 0, 0],
        &[0x66, 0x0f, 0x1f, 0x44, 0, 0],
        &[0x0f, 0x1f, 0x80, 0, 0, 0, 0],
        &[0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0],
    ];
    while size > 0 {
        let nop = NOPS[size.min(NOPS.len()) - 1];
        bytes.extend_from_slice(nop);
        size -= nop.len();
    }
}
