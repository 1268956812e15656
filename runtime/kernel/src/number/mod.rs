//! Numbers: the operators that are no machine instruction, `Math`, and conversion to and from text.

mod digits;
mod format;
mod hyperbolic;
mod math;
mod natural;
mod parse;
mod power;
mod radix;

pub use digits::group_thousands;
pub use format::{Buffer, to_str};
pub use natural::Natural;
pub use parse::{ascii_at, decimal_prefix, digit_value, from_str, radix_prefix, trim};

const FRACTION_BITS: u32 = 52;
/// The weight of the lowest bit of a subnormal.
const MIN_EXPONENT: i32 = -1074;
/// Every integer up to this is a double.
const MAX_EXACT: u64 = 1 << 53;

/// The magnitude of a finite number, as `mantissa * 2^exponent`.
#[inline]
pub fn decompose(number: f64) -> (u64, i32) {
    let bits = number.abs().to_bits();
    let biased = (bits >> FRACTION_BITS).max(1) - 1;
    (bits - (biased << FRACTION_BITS), biased as i32 + MIN_EXPONENT)
}

/// The quotient and remainder of a number below 2^31, by a multiplication, which is several times faster.
#[inline(always)]
pub fn divide<const BY: u32>(number: u32) -> (u32, u32) {
    let shift = const { 32 + (BY - 1).ilog2() };
    let quotient = ((u64::from(number) * (1_u64 << shift).div_ceil(BY.into())) >> shift) as u32;
    (quotient, number - quotient * BY)
}

#[unsafe(no_mangle)]
pub extern "C" fn number_to_int32(number: f64) -> i32 {
    let (mantissa, exponent) = decompose(number);
    // NaN and the infinities have the greatest exponent, so they give zero too.
    let low = match exponent {
        -63..0 => mantissa >> -exponent,
        0..32 => mantissa << exponent,
        _ => 0,
    } as i32;
    if number < 0.0 { low.wrapping_neg() } else { low }
}

#[unsafe(no_mangle)]
pub extern "C" fn number_remainder(dividend: f64, divisor: f64) -> f64 {
    // For small integers, the product of the nearest quotient is exact.
    const LIMIT: f64 = (MAX_EXACT / 2) as f64;
    let nearest = |number: f64| (number + LIMIT) - LIMIT;
    let (left, right) = (dividend.abs(), divisor.abs());
    if left < LIMIT && (1.0..LIMIT).contains(&right) && nearest(left) == left && nearest(right) == right {
        let rest = left - nearest(left / right) * right;
        return (rest + if rest < 0.0 { right } else { 0.0 }).copysign(dividend);
    }
    // A cast that saturated can survive the round trip, hence the last test.
    let (high, low) = (left as i64, right as i64);
    if high as f64 == left && low as f64 == right && low > 0 && high.max(low) < i64::MAX {
        return ((high % low) as f64).copysign(dividend);
    }
    if !dividend.is_finite() || divisor.is_nan() || divisor == 0.0 {
        return f64::NAN;
    }
    if dividend.abs() < divisor.abs() {
        return dividend;
    }
    let ((mut rest, high), (modulus, low)) = (decompose(dividend), decompose(divisor));
    let mut shift = high - low;
    // Long division, by as many bits at a time as fit above a mantissa.
    loop {
        let step = shift.min(11);
        rest = (rest << step) % modulus.max(1);
        shift -= step;
        if shift == 0 {
            break;
        }
    }
    let unit = divisor.abs() / modulus as f64;
    (rest as f64 * unit).copysign(dividend)
}
