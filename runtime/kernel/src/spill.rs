//! Where a hash table puts the keys that would make a chain too long.
//!
//! The hash functions are fixed, so anyone can choose keys that collide. Those go in a splay tree, ordered by the keys
//! themselves, which bounds any series of operations by a logarithm for each. Other keys all but never come here.

use core::cmp::Ordering;

use crate::heap::{self, Bytes, read_u32, write_u32};

/// The most keys that share a chain.
pub const LONGEST_CHAIN: u32 = 16;

const NODE_BYTES: u32 = 8;
/// Its first link is the root. During a splay, it heads the two trees that are set aside.
const HEAD: u32 = 0;

/// How the key that is sought compares with an item's.
pub type Compare<'a> = &'a dyn Fn(u32) -> Ordering;

/// The address of two links for [`HEAD`] and for each item, whose node is its number plus one. Zero is no node.
#[derive(Clone, Copy)]
pub struct Spill(pub u32);

impl Spill {
    pub fn bytes_for(items: u32) -> u32 {
        NODE_BYTES * (items + 1)
    }

    /// A cell that holds an empty tree with room for so many items.
    pub fn new_cell(items: u32) -> Bytes {
        let cell = Bytes::uninitialized(Spill::bytes_for(items));
        Spill(cell.data()).clear();
        cell
    }

    #[inline(always)]
    pub fn clear(self) {
        write_u32(self.link(HEAD, 0), 0);
    }

    /// The address of a node's link to what is less (side 0) or greater (side 1).
    #[inline(always)]
    fn link(self, node: u32, side: u32) -> u32 {
        self.0 + NODE_BYTES * node + 4 * side
    }

    /// Makes the key or a neighbour of it the root. Gives that node, and how the key compares with it.
    #[inline(never)]
    fn splay(self, compare: Compare) -> (u32, Ordering) {
        let mut node = read_u32(self.link(HEAD, 0));
        if node == 0 {
            return (node, Ordering::Less);
        }
        let mut ends = [HEAD; 2];
        let order = loop {
            let order = compare(node - 1);
            let side = u32::from(order.is_gt());
            let mut next = read_u32(self.link(node, side));
            if order.is_eq() || next == 0 {
                break order;
            }
            if compare(next - 1) == order {
                write_u32(self.link(node, side), read_u32(self.link(next, 1 - side)));
                write_u32(self.link(next, 1 - side), node);
                (node, next) = (next, read_u32(self.link(next, side)));
                if next == 0 {
                    break order;
                }
            }
            write_u32(self.link(ends[side as usize], side), node);
            (ends[side as usize], node) = (node, next);
        };
        for side in 0..2 {
            write_u32(self.link(ends[side as usize], side), read_u32(self.link(node, 1 - side)));
            write_u32(self.link(node, 1 - side), read_u32(self.link(HEAD, side)));
        }
        write_u32(self.link(HEAD, 0), node);
        (node, order)
    }

    #[inline(always)]
    pub fn find(self, compare: Compare) -> Option<u32> {
        let (node, order) = self.splay(compare);
        order.is_eq().then(|| node - 1)
    }

    /// The key must be new.
    pub fn insert(self, item: u32, compare: Compare) {
        let ((root, order), node) = (self.splay(compare), item + 1);
        let side = u32::from(order.is_gt());
        heap::write(self.link(node, 0), 0_u64);
        if root != 0 {
            write_u32(self.link(node, side), read_u32(self.link(root, side)));
            write_u32(self.link(node, 1 - side), root);
            write_u32(self.link(root, side), 0);
        }
        write_u32(self.link(HEAD, 0), node);
    }

    /// Removes the item that [`Spill::find`] has just found.
    pub fn remove_found(self) {
        let [less, greater]: [u32; 2] = heap::read(self.link(read_u32(self.link(HEAD, 0)), 0));
        write_u32(self.link(HEAD, 0), less);
        let (last, _) = self.splay(&|_| Ordering::Greater);
        write_u32(self.link(last, u32::from(last != HEAD)), greater);
    }
}
