//! Reads and writes at addresses, with no barrier. An address must lie in a cell or block that is alive.

use crate::value::Value;

#[inline(always)]
pub fn read<T: Copy>(address: u32) -> T {
    // SAFETY: the rule of this module.
    unsafe { (address as *const T).read_unaligned() }
}

#[inline(always)]
pub fn write<T>(address: u32, value: T) {
    // SAFETY: the rule of this module.
    unsafe { (address as *mut T).write_unaligned(value) }
}

#[inline(always)]
pub fn read_u32(address: u32) -> u32 {
    read(address)
}

#[inline(always)]
pub fn write_u32(address: u32, word: u32) {
    write(address, word);
}

#[inline(always)]
pub fn read_value(address: u32) -> Value {
    read(address)
}

/// `count` aligned items. The slice is good until the kernel returns.
#[inline(always)]
pub fn slice<T>(address: u32, count: u32) -> &'static [T] {
    // SAFETY: the rule of this module, and no cell moves during a call.
    unsafe { core::slice::from_raw_parts(address as *const T, count as usize) }
}

/// As [`slice`]. No other slice of the same memory may be in use.
#[inline(always)]
pub fn slice_mut<T>(address: u32, count: u32) -> &'static mut [T] {
    // SAFETY: as for `slice`, and the caller keeps it unique.
    unsafe { core::slice::from_raw_parts_mut(address as *mut T, count as usize) }
}

/// The two ranges may overlap. Short copies avoid `memory.copy`, which hosts make a call.
pub fn copy(to: u32, from: u32, bytes: u32) {
    #[inline(always)]
    fn copy_ends<T: Copy>(to: u32, from: u32, bytes: u32) {
        let last = bytes - size_of::<T>() as u32;
        let ends: (T, T) = (read(from), read(from + last));
        write(to, ends.0);
        write(to + last, ends.1);
    }
    if bytes > 16 {
        // SAFETY: the rule of this module.
        unsafe { core::ptr::copy(from as *const u8, to as *mut u8, bytes as usize) }
    } else if bytes >= 8 {
        copy_ends::<u64>(to, from, bytes);
    } else if bytes >= 4 {
        copy_ends::<u32>(to, from, bytes);
    } else if bytes >= 2 {
        copy_ends::<u16>(to, from, bytes);
    } else if bytes == 1 {
        write(to, read::<u8>(from));
    }
}
