//! Just enough exact arithmetic to convert between binary and decimal without tables.

use super::{FRACTION_BITS, MIN_EXPONENT};

/// Room for the longest decimal expansion of a double, with some to spare.
const LIMBS: usize = 96;

/// A natural number below `2^(32 * LIMBS)`. Callers keep it there.
pub struct Natural {
    /// Lowest first. Those from `length` on are zero.
    limbs: [u32; LIMBS],
    length: usize,
    /// Whether a division left a remainder, so that the true value is a little greater.
    pub inexact: bool,
}

impl Natural {
    pub fn new(value: u64) -> Natural {
        let length = usize::from(value != 0) + usize::from(value >> 32 != 0);
        let mut natural = Natural { limbs: [0; LIMBS], length, inexact: false };
        natural.limbs[0] = value as u32;
        natural.limbs[1] = (value >> 32) as u32;
        natural
    }

    pub fn bits(&self) -> i32 {
        let top = self.limbs.get(self.length.wrapping_sub(1));
        top.map_or(0, |top| 32 * self.length as i32 - top.leading_zeros() as i32)
    }

    #[inline(never)]
    pub fn multiply_add(&mut self, factor: u32, addend: u32) {
        let mut carry = u64::from(addend);
        for limb in self.limbs.iter_mut().take(self.length) {
            carry += u64::from(*limb) * u64::from(factor);
            *limb = carry as u32;
            carry >>= 32;
        }
        if let Some(top) = self.limbs.get_mut(self.length).filter(|_| carry != 0) {
            *top = carry as u32;
            self.length += 1;
        }
    }

    /// Gives the remainder.
    pub fn divide(&mut self, divisor: u32) -> u32 {
        let divisor = u64::from(divisor.max(1));
        let mut rest = 0;
        for limb in self.limbs.iter_mut().take(self.length).rev() {
            let part = rest << 32 | u64::from(*limb);
            *limb = (part / divisor) as u32;
            rest = part - u64::from(*limb) * divisor;
        }
        if self.limbs.get(self.length.wrapping_sub(1)) == Some(&0) {
            self.length -= 1;
        }
        self.inexact |= rest != 0;
        rest as u32
    }

    /// Multiplies by `base^exponent`, rounding down. The base is 2 or 5.
    #[inline(never)]
    pub fn scale(&mut self, base: u32, exponent: i32) {
        let mut left = exponent.unsigned_abs();
        while left != 0 {
            let step = left.min(if base == 2 { 31 } else { 13 });
            let factor = if base == 2 { 1 << step } else { base.pow(step) };
            if exponent > 0 {
                self.multiply_add(factor, 0);
            } else {
                self.divide(factor);
            }
            left -= step;
        }
    }

    /// The double nearest to `self * 2^exponent`. If `self` is inexact, it must have at least 54 bits.
    #[inline(never)]
    pub fn round(&mut self, exponent: i32) -> f64 {
        if self.length == 0 {
            return 0.0;
        }
        // Keep the bits of the result, and one more to round by.
        let lowest = (exponent + self.bits() - 53).max(MIN_EXPONENT);
        self.scale(2, exponent - lowest + 1);
        let kept = u64::from(self.limbs[1]) << 32 | u64::from(self.limbs[0]);
        let mantissa = (kept + u64::from(self.inexact || kept & 2 != 0)) >> 1;
        // The mantissa's leading bit, and any carry out of it, add to the exponent field.
        let bits = (((lowest - MIN_EXPONENT).min(0x7FF) as u64) << FRACTION_BITS) + mantissa;
        f64::from_bits(bits.min(f64::INFINITY.to_bits()))
    }
}
