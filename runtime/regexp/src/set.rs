//! Sets of code points, as sorted inclusive ranges that neither overlap nor touch.

use alloc::{collections::BinaryHeap, vec::Vec};

pub const MAX_CODE_POINT: u32 = 0x10_FFFF;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CharSet(Vec<(u32, u32)>);

impl CharSet {
    /// The union of ranges given in any order.
    pub fn new(ranges: Vec<(u32, u32)>) -> CharSet {
        // A heap sorts in a tenth of the code, and most programs link this.
        let mut ranges = BinaryHeap::from(ranges).into_sorted_vec();
        ranges.dedup_by(|next, kept| {
            let joins = next.0 <= kept.1 + 1;
            if joins {
                kept.1 = kept.1.max(next.1);
            }
            joins
        });
        CharSet(ranges)
    }

    pub fn range(first: u32, last: u32) -> CharSet {
        CharSet(alloc::vec![(first, last)])
    }

    pub fn of(ranges: &[(u32, u32)]) -> CharSet {
        CharSet::new(ranges.to_vec())
    }

    pub fn ranges(&self) -> &[(u32, u32)] {
        &self.0
    }

    /// The only member, if there is exactly one.
    pub fn single(&self) -> Option<u32> {
        match self.0[..] {
            [(first, last)] if first == last => Some(first),
            _ => None,
        }
    }

    pub fn contains(&self, c: u32) -> bool {
        self.overlaps(c, c)
    }

    pub fn overlaps(&self, first: u32, last: u32) -> bool {
        self.0.get(self.0.partition_point(|range| range.1 < first)).is_some_and(|range| range.0 <= last)
    }

    pub fn complement(&self) -> CharSet {
        let mut gaps = Vec::with_capacity(self.0.len() + 1);
        let mut next = 0;
        for &(first, last) in &self.0 {
            if next < first {
                gaps.push((next, first - 1));
            }
            next = last + 1;
        }
        if next <= MAX_CODE_POINT {
            gaps.push((next, MAX_CODE_POINT));
        }
        CharSet(gaps)
    }

    pub fn union(&self, other: &CharSet) -> CharSet {
        CharSet::new([&self.0[..], &other.0[..]].concat())
    }

    pub fn subtract(&self, other: &CharSet) -> CharSet {
        self.complement().union(other).complement()
    }

    pub fn intersect(&self, other: &CharSet) -> CharSet {
        self.subtract(&other.complement())
    }
}
