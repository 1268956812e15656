//! Cursors that survive any change to a table, though the table knows nothing of them.
//!
//! Entries are numbered as they are added, and a cursor is such a serial number, as a double. Positions
//! follow serials at a fixed distance, except for those that a rebuild has closed up: their serials are
//! listed in the table's `SERIALS`, and searched.

use super::{SERIALS, Table};
use crate::heap::{self, Bytes};
use crate::value::Value;

#[derive(Default)]
pub struct State {
    /// The serial of any position that is not listed, less that position.
    distance: f64,
    /// How many of the first positions are listed.
    listed: u32,
    /// The position that a cursor was last at.
    recent: u32,
    /// All earlier positions are holes, which a table that serves as a queue would pass over each time.
    first: u32,
}

impl Table {
    #[inline(always)]
    fn listed_serials(&self) -> &'static [f64] {
        heap::slice(Bytes(self.cell.get(SERIALS).address()).data(), self.header.cursors.listed)
    }

    #[inline(always)]
    fn serial(&self, position: u32) -> f64 {
        let listed = self.listed_serials().get(position as usize);
        listed.copied().unwrap_or(f64::from(position) + self.header.cursors.distance)
    }

    /// The first position whose serial is at least `cursor`.
    #[inline(always)]
    pub(super) fn position_of(&self, cursor: f64) -> u32 {
        let State { distance, listed, recent, .. } = self.header.cursors;
        let position = ((cursor - distance) as i32).max(0) as u32;
        if position >= listed {
            return position;
        }
        let serials = self.listed_serials();
        match serials.get(recent as usize) {
            Some(&serial) if serial == cursor => recent,
            Some(&serial) if serial + 1.0 == cursor => recent + 1,
            _ => serials.partition_point(|&serial| serial < cursor) as u32,
        }
    }

    /// The first entry from `cursor` on.
    #[inline(always)]
    pub(super) fn next(&mut self, cursor: f64) -> Option<f64> {
        let start = self.position_of(cursor).max(self.header.cursors.first);
        let position = (start..self.header.used).find(|&position| !self.key(position).is_hole());
        if start == self.header.cursors.first {
            self.header.cursors.first = position.unwrap_or(self.header.used);
        }
        self.header.cursors.recent = position?;
        Some(self.serial(position?))
    }

    /// Numbers the entries as they were in `old`, whose cell this table has taken over with all of them or none.
    pub(super) fn inherit_serials(self, old: &Table) {
        let used = self.header.used;
        let distance = old.header.cursors.distance + f64::from(old.header.used - used);
        let mut listed = 0;
        let mut serials = Value::UNDEFINED;
        // Serials only rise, so if the first is at that distance, all are.
        if used != 0
            && !self.header.is_weak
            && old.positions().next().is_some_and(|first| old.serial(first) != distance)
        {
            let list = Bytes::uninitialized(8 * used);
            for (serial, position) in heap::slice_mut(list.data(), used).iter_mut().zip(old.positions()) {
                *serial = old.serial(position);
            }
            (listed, serials) = (used, list.value());
        }
        self.cell.set(SERIALS, serials);
        self.header.cursors = State { distance, listed, ..State::default() };
    }
}
