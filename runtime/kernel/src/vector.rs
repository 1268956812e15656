//! Scans and copies that take sixteen bytes at a step. The imports become `aotc_ir::low::VectorOp`, which describes them.
//!
//! A scan may read up to [`aotc_layout::vm::READABLE_SLACK`] bytes past its range, and ignores what it finds there.
//! So short text needs no loop of its own.

#[link(wasm_import_module = "vector")]
unsafe extern "C" {
    pub safe fn equal8(pattern: u32, address: u32) -> u32;
    pub safe fn equal16(pattern: u32, address: u32) -> u32;
    pub safe fn at_most8(pattern: u32, address: u32) -> u32;
    pub safe fn at_most16(pattern: u32, address: u32) -> u32;
    pub safe fn same(left: u32, right: u32) -> u32;
    pub safe fn widen(to: u32, from: u32);
    pub safe fn narrow(to: u32, from: u32);
}

const ALL_LANES: u32 = 0xFFFF;

/// A code unit of either width.
pub trait Lane: Copy + Into<u16> {
    const MAX: u16;

    /// The mask of the units that equal `unit`, which is at most [`Lane::MAX`].
    fn equal(unit: u16, address: u32) -> u32;
    fn at_most(unit: u16, address: u32) -> u32;

    #[inline(always)]
    fn above(unit: u16, address: u32) -> u32 {
        Self::at_most(unit, address) ^ ALL_LANES
    }
}

impl Lane for u8 {
    const MAX: u16 = 0xFF;

    #[inline(always)]
    fn equal(unit: u16, address: u32) -> u32 {
        equal8(u32::from(unit).wrapping_mul(0x0101_0101), address)
    }

    #[inline(always)]
    fn at_most(unit: u16, address: u32) -> u32 {
        at_most8(u32::from(unit).wrapping_mul(0x0101_0101), address)
    }
}

impl Lane for u16 {
    const MAX: u16 = 0xFFFF;

    #[inline(always)]
    fn equal(unit: u16, address: u32) -> u32 {
        equal16(u32::from(unit) * 0x1_0001, address)
    }

    #[inline(always)]
    fn at_most(unit: u16, address: u32) -> u32 {
        at_most16(u32::from(unit) * 0x1_0001, address)
    }
}

/// How many units come before the first that `mask_at` marks, given the address of each sixteen bytes.
#[inline(always)]
pub fn count_until<T>(units: &[T], mask_at: impl Fn(u32) -> u32) -> usize {
    let (start, bytes) = (units.as_ptr() as u32, size_of_val(units) as u32);
    let mut address = start;
    while address < start + bytes {
        let mask = mask_at(address);
        if mask != 0 {
            return (address - start + mask.trailing_zeros()).min(bytes) as usize / size_of::<T>();
        }
        address += 16;
    }
    units.len()
}

/// How many bytes from the start of `left` are the same at `right`.
#[inline(always)]
pub fn common_bytes(left: &[u8], right: u32) -> usize {
    let distance = right.wrapping_sub(left.as_ptr() as u32);
    count_until(left, |address| same(address, address.wrapping_add(distance)) ^ ALL_LANES)
}

/// How many units come before the first that is not ASCII.
#[inline(always)]
pub fn ascii_prefix<T: Lane>(units: &[T]) -> usize {
    count_until(units, |address| T::above(0x7F, address))
}

pub fn is_ascii(bytes: &[u8]) -> bool {
    ascii_prefix(bytes) == bytes.len()
}
