//! Gives addresses to data and table indices to functions, and builds the initial memory.
//!
//! Data with contents comes first, so that the zeros after it need no room in the output. Within each
//! kind small pieces come before large ones, which keeps most addresses short.

use aotc_ir::low::{Data, DataId, FuncId, Symbol};
use aotc_layout::vm::START;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

const PAGE_SIZE: u64 = 1 << 16;
/// Native code uses static addresses as signed displacements.
const ADDRESS_LIMIT: u64 = 1 << 31;

pub type Table = IndexSet<FuncId, FxBuildHasher>;

pub struct Placement {
    addresses: FxHashMap<DataId, u32>,
    pub table: Table,
    /// The contents of memory from [`START`] on.
    pub image: Vec<u8>,
    pub memory_end: u32,
}

impl Placement {
    /// Puts `first` at [`START`], and `end` after everything else.
    pub fn new(mut data: Vec<(DataId, &Data)>, table: Table, first: DataId, end: DataId) -> Result<Placement, String> {
        data.retain(|&(id, _)| id != end);
        data.sort_by_cached_key(|&(id, piece)| {
            let is_zero = piece.relocations.is_empty() && piece.bytes.iter().all(|&byte| byte == 0);
            // Pieces of like size keep their order, and those of one alignment need no padding.
            (id != first, is_zero, (piece.size / 256).checked_ilog2(), std::cmp::Reverse(piece.align), id)
        });
        let mut addresses = FxHashMap::default();
        let mut next = u64::from(START);
        for &(id, piece) in &data {
            next = next.next_multiple_of(piece.align.max(1).into());
            addresses.insert(id, next as u32);
            next += u64::from(piece.size).max(piece.bytes.len() as u64);
        }
        let memory_end = next.next_multiple_of(PAGE_SIZE);
        if memory_end >= ADDRESS_LIMIT {
            return Err(format!("the program's static data takes {memory_end} bytes, and the limit is 2 GiB"));
        }
        addresses.insert(end, memory_end as u32);
        let mut placement = Placement { addresses, table, image: Vec::new(), memory_end: memory_end as u32 };
        for (id, piece) in data {
            let address = placement.addresses[&id];
            let used = piece.bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
            placement.write(address, &piece.bytes[..used]);
            for &(offset, symbol) in &piece.relocations {
                placement.write(address + offset, &placement.resolve(symbol).to_le_bytes());
            }
        }
        Ok(placement)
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
