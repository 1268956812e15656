//! The `**` operator.
//!
//! V8 calls the C library here, whose result is nearly always the correctly rounded one. The `pow` of `libm` is
//! often one bit from that, so this works in pairs of doubles, to some 66 bits, and rounds once.

mod tables;

use core::f64::consts::LOG2_E;

use tables::{INVERSE_BITS, INVERSES, LOG_TWO, LOGARITHM_BITS, LOGARITHMS, POWER_BITS, POWERS};

use super::{FRACTION_BITS, decompose};

/// The leading 26 bits, so that the product of two such is exact.
#[inline(always)]
fn top(value: f64) -> f64 {
    f64::from_bits(value.to_bits() & !0x7FF_FFFF)
}

/// A sum and what rounding took from it. `large` is zero, or no smaller than `small`.
#[inline(always)]
fn exact_sum(large: f64, small: f64) -> (f64, f64) {
    let sum = large + small;
    (sum, small - (sum - large))
}

/// The natural logarithm of a positive finite number, as an unevaluated sum.
///
/// A short inverse from the table takes the mantissa to exactly `1 + r`, with `r` below 2^-7, where a few terms of
/// the series are enough.
#[inline(always)]
fn logarithm(number: f64) -> (f64, f64) {
    const ONE: i64 = 1 << (FRACTION_BITS + INVERSE_BITS);
    let (mut mantissa, mut exponent) = decompose(number);
    while mantissa >> FRACTION_BITS == 0 {
        (mantissa, exponent) = (mantissa << 1, exponent - 1);
    }
    let half_steps = (mantissa >> (FRACTION_BITS - LOGARITHM_BITS - 1)) as u8;
    let index = usize::from(half_steps).div_ceil(2);
    let r = (mantissa as i64 * i64::from(INVERSES[index]) - ONE) as f64 * (1.0 / ONE as f64);
    let (twos, [high, low]) = (f64::from(exponent + FRACTION_BITS as i32), LOGARITHMS[index]);
    let (linear, first_error) = exact_sum(twos * LOG_TWO[0] + high, r);
    let (sum, second_error) = exact_sum(linear, -0.5 * top(r) * top(r));
    let square = r * r;
    let near = (1.0 / 3.0 - r * 0.25) + square * (0.2 - r * (1.0 / 6.0));
    let far = (1.0 / 7.0 - r * 0.125) + square * (1.0 / 9.0 - r * 0.1);
    let tail = r * square * (near + square * square * far) - 0.5 * (r - top(r)) * (r + top(r));
    (sum, (twos * LOG_TWO[1] + low) + (first_error + second_error) + tail)
}

/// `e^(high + low)`, for a power below 1000 in size, as `2^(steps / 32) e^r`.
#[inline(always)]
fn exponential(high: f64, low: f64) -> f64 {
    const STEP: f64 = 1.0 / (1 << POWER_BITS) as f64;
    // Adding this rounds to an integer, and leaves it in the low bits.
    const ROUNDER: f64 = (3_u64 << (FRACTION_BITS - 1)) as f64;
    let rounded = (high + low) * (LOG2_E / STEP) + ROUNDER;
    let (steps, count) = (rounded - ROUNDER, rounded.to_bits() as i32);
    let (high, low) = (high - steps * (LOG_TWO[0] * STEP), low - steps * (LOG_TWO[1] * STEP));
    let r = high + low;
    let square = r * r;
    let near = (0.5 + r * (1.0 / 6.0)) + square * (1.0 / 24.0 + r * (1.0 / 120.0));
    let far = (1.0 / 720.0 + r * (1.0 / 5040.0)) + square * (1.0 / 40320.0);
    let tail = square * (near + square * square * far) + ((high - top(r)) + low);
    let [scale, scale_rest] = POWERS[count as usize % POWERS.len()];
    let (sum, error) = exact_sum(scale, scale * top(r));
    let result = sum + (error + scale_rest * (1.0 + top(r)) + (scale + scale_rest) * tail);
    times_power_of_two(result, count >> POWER_BITS)
}

#[inline(always)]
fn times_power_of_two(number: f64, twos: i32) -> f64 {
    match twos {
        -1022..=1023 => number * f64::from_bits(((twos + 1023) as u64) << FRACTION_BITS),
        _ => libm::scalbn(number, twos),
    }
}

/// The power, if integers can give it without rounding on the way.
fn exact_power(base: f64, count: i32) -> Option<f64> {
    let (mantissa, exponent) = decompose(base);
    let zeros = mantissa.trailing_zeros();
    let (odd, times) = (mantissa >> zeros, count.unsigned_abs());
    // Testing each product for overflow is slow, and seldom needed.
    let surely_fits = u64::from(64 - odd.leading_zeros()) * u64::from(times) <= 64;
    let odd = if surely_fits { odd.wrapping_pow(times) } else { odd.checked_pow(times)? };
    let twos = i32::try_from(i64::from(exponent + zeros as i32) * i64::from(count)).ok()?;
    if count >= 0 {
        Some(times_power_of_two(odd as f64, twos))
    } else {
        (odd <= super::MAX_EXACT).then(|| times_power_of_two(1.0 / odd as f64, twos))
    }
}

/// For a base that is not negative, and no NaN.
fn magnitude(base: f64, power: f64) -> f64 {
    let limit = if (base > 1.0) == (power > 0.0) { f64::INFINITY } else { 0.0 };
    if base == 1.0 {
        return if power.is_finite() { 1.0 } else { f64::NAN };
    }
    if base == 0.0 || base == f64::INFINITY {
        return limit;
    }
    if f64::from(power as i32) == power
        && let Some(result) = exact_power(base, power as i32)
    {
        return result;
    }
    let (high, low) = logarithm(base);
    if (high * power).abs() >= 1000.0 {
        return limit;
    }
    exponential(top(high) * top(power), top(high) * (power - top(power)) + (high - top(high) + low) * power)
}

#[unsafe(no_mangle)]
pub extern "C" fn number_power(base: f64, power: f64) -> f64 {
    if power == 2.0 {
        return base * base;
    }
    if power == 0.0 {
        return 1.0;
    }
    if base > 0.0 && !power.is_nan() {
        return magnitude(base, power);
    }
    // All doubles from 2^53 on are even integers.
    let whole = if power.abs() < super::MAX_EXACT as f64 { power as i64 } else { 0 };
    let fractional = power.abs() < super::MAX_EXACT as f64 && whole as f64 != power;
    if base.is_nan() || power.is_nan() || fractional && base < 0.0 && base.is_finite() {
        return f64::NAN;
    }
    let result = magnitude(base.abs(), power);
    if !fractional && whole % 2 != 0 { result.copysign(base) } else { result }
}
