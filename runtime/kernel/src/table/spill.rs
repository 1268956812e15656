//! The keys that find their chain full. Objects, symbols and the keys of weak tables hash by address, which no
//! input chooses, and never spill.

use core::cmp::Ordering;

use super::{Link, NONE, SPILL, Table};
use crate::heap::{self, Bytes};
use crate::spill::{LONGEST_CHAIN, Spill};
use crate::value::{Value, bigint_bytes};

/// In place of a link to the next position.
pub const SPILLED: u32 = NONE - 1;

/// A total order on normalised keys, since the bits of two with different tags compare as the tags do.
fn compare(left: Value, right: Value) -> Ordering {
    if left.is_string() && right.is_string() {
        left.as_string().compare(right.as_string())
    } else if left.is_bigint() && right.is_bigint() {
        bigint_bytes(left.address()).iter().cmp(bigint_bytes(right.address()))
    } else {
        left.0.cmp(&right.0)
    }
}

impl Table {
    pub(super) fn spill(&self) -> Spill {
        Spill(Bytes(self.cell.get(SPILL).address()).data())
    }

    #[cold]
    #[inline(never)]
    pub(super) fn find_spilled(cell: Value, key: Value) -> Option<u32> {
        let table = Table::of(cell);
        table.spill().find(&|position| compare(key, table.key(position)))
    }

    /// Makes a new position known under its key.
    #[inline(always)]
    pub(super) fn enter(&mut self, position: u32, key: Value, hash: u32) {
        let (mut other, mut length) = (heap::read_u32(self.bucket(hash)), 0);
        while other != NONE {
            (other, length) = (heap::read::<Link>(self.link(other)).next, length + 1);
        }
        if length < LONGEST_CHAIN || key.is_object() || key.is_symbol() || self.header.is_weak {
            self.chain(position, hash);
        } else {
            Table::enter_spilled(self.cell.value(), position, key, hash);
        }
    }

    #[cold]
    #[inline(never)]
    fn enter_spilled(cell: Value, position: u32, key: Value, hash: u32) {
        let table = Table::of(cell);
        if !core::mem::replace(&mut table.header.has_spill, true) {
            table.cell.set(SPILL, Spill::new_cell(table.header.capacity).value());
        }
        heap::write(table.link(position), Link { hash, next: SPILLED });
        table.spill().insert(position, &|other| compare(key, table.key(other)));
    }
}
