//! Gives addresses to data and table indices to functions, and builds the initial memory.
//!
//! Data with contents comes first, so that the zeros after it need no room in the output. Within each
//! kind small pieces come before large ones, which keeps most addresses short. Packed pieces count as
//! zeros and come last, and their packed forms end the contents.

use super::compress::compress;
use aotc_ir::low::{Data, DataId, FuncId, Symbol};
use aotc_layout::packed::ENTRY_BYTES;
use aotc_layout::vm::{self, START};
use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::ops::Range;

const PAGE_SIZE: u64 = 1 << 16;
/// Native code uses static addresses as signed displacements.
const ADDRESS_LIMIT: u64 = 1 << 31;

pub type Table = IndexSet<FuncId, FxBuildHasher>;
/// The packed pieces, each with the most bytes of it that are unpacked at once.
pub type Packed = FxHashMap<DataId, usize>;

pub struct Placement {
    addresses: FxHashMap<DataId, u32>,
    pub table: Table,
    /// The contents of memory from [`START`] on.
    pub image: Vec<u8>,
    pub memory_end: u32,
    /// How many bytes of the image each piece takes, or each of its units.
    pub sizes: Vec<(DataId, usize)>,
}

struct Unit<'a> {
    id: DataId,
    piece: &'a Data,
    range: Range<usize>,
    packed: Vec<u8>,
}

fn is_zero(piece: &Data) -> bool {
    piece.relocations.is_empty() && piece.bytes.iter().all(|&byte| byte == 0)
}

fn size(piece: &Data) -> usize {
    piece.bytes.len().max(piece.size as usize)
}

impl Placement {
    /// Puts `first` at [`START`], and `end` after everything else.
    pub fn new(
        mut data: Vec<(DataId, &Data)>,
        packed: &Packed,
        table: Table,
        [first, end]: [DataId; 2],
    ) -> Result<Placement, String> {
        data.retain(|&(id, _)| id != end);
        data.sort_by_cached_key(|&(id, piece)| {
            // Pieces of like size keep their order, and those of one alignment need no padding.
            let rank =
                (id != first, is_zero(piece), (piece.size / 256).checked_ilog2(), std::cmp::Reverse(piece.align));
            (packed.contains_key(&id).then_some(id), rank, id)
        });
        let (plain, lazy) = data.split_at(data.partition_point(|(id, _)| !packed.contains_key(id)));
        let (filled, zeros) = plain.split_at(plain.partition_point(|&(id, piece)| id == first || !is_zero(piece)));
        let mut units = Vec::new();
        for &(id, piece) in lazy {
            let (all, step) = (size(piece), packed[&id].min(size(piece)));
            let ranges = (0..all).step_by(step).map(|start| start..all.min(start + step));
            units.extend(ranges.map(|range| Unit { id, piece, range, packed: Vec::new() }));
        }
        let mut placement =
            Placement { addresses: FxHashMap::default(), table, image: Vec::new(), memory_end: 0, sizes: Vec::new() };
        let directory = placement.assign(filled, START.into()).next_multiple_of(4);
        // Packed pieces may hold addresses, which depend on the room that they need.
        let mut room = 0;
        loop {
            let zeros_end = placement.assign(zeros, directory + room);
            let memory_end =
                (placement.assign(lazy, zeros_end) + u64::from(vm::READABLE_SLACK)).next_multiple_of(PAGE_SIZE);
            if memory_end >= ADDRESS_LIMIT {
                return Err(format!("the program's static data takes {memory_end} bytes, and the limit is 2 GiB"));
            }
            placement.memory_end = memory_end as u32;
            placement.addresses.insert(end, memory_end as u32);
            let stale = units.par_iter_mut().filter(|unit| room == 0 || !unit.piece.relocations.is_empty());
            stale.for_each(|unit| unit.packed = placement.pack(unit));
            let needed: u64 = units.iter().map(|unit| unit.packed.len() as u64 + u64::from(ENTRY_BYTES)).sum();
            if needed == 0 || needed + 4 <= room {
                break;
            }
            room = needed + needed / 16 + 4;
        }
        for &(id, piece) in filled {
            let contents = placement.contents(piece);
            let used = contents.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
            placement.write(placement.addresses[&id], &contents[..used]);
            placement.sizes.push((id, used));
        }
        placement.write_units(directory as u32, &units);
        Ok(placement)
    }

    /// Gives the end.
    fn assign(&mut self, pieces: &[(DataId, &Data)], mut next: u64) -> u64 {
        for &(id, piece) in pieces {
            next = next.next_multiple_of(piece.align.max(1).into());
            self.addresses.insert(id, next as u32);
            next += size(piece) as u64;
        }
        next
    }

    fn contents(&self, piece: &Data) -> Vec<u8> {
        let mut bytes = piece.bytes.clone();
        bytes.resize(size(piece), 0);
        for &(offset, symbol) in &piece.relocations {
            bytes[offset as usize..][..4].copy_from_slice(&self.resolve(symbol).to_le_bytes());
        }
        bytes
    }

    fn pack(&self, unit: &Unit) -> Vec<u8> {
        match unit.piece.bytes.get(unit.range.clone()).filter(|_| unit.piece.relocations.is_empty()) {
            Some(bytes) => compress(bytes),
            None => compress(&self.contents(unit.piece)[unit.range.clone()]),
        }
    }

    /// In the format of `aotc_layout::packed`.
    fn write_units(&mut self, directory: u32, units: &[Unit]) {
        if units.is_empty() {
            return;
        }
        let (mut words, mut source) = (vec![units.len() as u32], directory + 4 + ENTRY_BYTES * units.len() as u32);
        for unit in units {
            let address = self.addresses[&unit.id];
            words.extend([address + unit.range.start as u32, address + unit.range.end as u32, source]);
            self.write(source, &unit.packed);
            self.sizes.push((unit.id, unit.packed.len()));
            source += unit.packed.len() as u32;
        }
        self.write(directory, &words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>());
        self.write(vm::PACKED, &directory.to_le_bytes());
    }

    fn write(&mut self, address: u32, bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        let start = (address - START) as usize;
        self.image.resize(self.image.len().max(start + bytes.len()), 0);
        self.image[start..start + bytes.len()].copy_from_slice(bytes);
    }

    pub fn resolve(&self, symbol: Symbol) -> u32 {
        match symbol {
            Symbol::Data(data, offset) => self.addresses[&data].wrapping_add_signed(offset),
            Symbol::Func(func) => self.table.get_index_of(&func).expect("every symbol in use was placed") as u32 + 1,
        }
    }
}
