//! The `**` operator.
//!
//! V8 calls the C library here, whose result is nearly always the correctly rounded one. The `pow` of `libm` is
//! often one bit from that, so this works in pairs of doubles, to some 63 bits, and rounds once.

use core::f64::consts::{LN_2, LOG2_E, SQRT_2};
use core::ops::{Add, Mul};

use super::decompose;

/// The unevaluated sum of a double and a far smaller one.
#[derive(Clone, Copy)]
struct Pair(f64, f64);

const LOG_TWO: Pair = Pair(LN_2, 2.319_046_813_846_299_6e-17);
const THIRD: Pair = Pair(1.0 / 3.0, 1.850_371_707_708_594e-17);
const FIFTH: Pair = Pair(0.2, -1.110_223_024_625_156_6e-17);
const SIXTH: Pair = Pair(THIRD.0 / 2.0, THIRD.1 / 2.0);

impl From<f64> for Pair {
    fn from(value: f64) -> Pair {
        Pair(value, 0.0)
    }
}

impl Pair {
    #[inline(always)]
    fn normalized(high: f64, low: f64) -> Pair {
        let sum = high + low;
        Pair(sum, low - (sum - high))
    }
}

impl Add for Pair {
    type Output = Pair;

    /// Knuth's exact sum.
    #[inline(always)]
    fn add(self, other: Pair) -> Pair {
        let sum = self.0 + other.0;
        let share = sum - self.0;
        Pair(sum, (self.0 - (sum - share)) + (other.0 - share) + (self.1 + other.1))
    }
}

impl Mul for Pair {
    type Output = Pair;

    /// Dekker's product. Halves of 26 and 27 bits lose too little to matter here.
    #[inline(always)]
    fn mul(self, other: Pair) -> Pair {
        let top = |value: f64| f64::from_bits(value.to_bits() & !0x7FF_FFFF);
        let (left, right) = (top(self.0), top(other.0));
        Pair::normalized(left * right, left * (other.0 - right + other.1) + (self.0 - left + self.1) * other.0)
    }
}

/// The natural logarithm of a positive finite number, by the series for `2 atanh((m - 1) / (m + 1))`.
fn logarithm(number: f64) -> Pair {
    let (mantissa, exponent) = decompose(number);
    let top = mantissa.ilog2() + u32::from(mantissa as f64 > SQRT_2 * (1_u64 << mantissa.ilog2()) as f64);
    let near_one = mantissa as f64 / (1_u64 << top) as f64;
    let divisor = Pair::from(near_one) + Pair::from(1.0);
    let guess = (near_one - 1.0) / divisor.0;
    let rest = Pair::from(near_one - 1.0) + Pair::from(-guess) * divisor;
    let ratio = Pair(guess, (rest.0 + rest.1) / divisor.0);
    let square = ratio * ratio;
    const TAIL: [f64; 11] = {
        let (mut terms, mut index) = ([0.0; 11], 0);
        while index < terms.len() {
            terms[index] = 1.0 / (27 - 2 * index) as f64;
            index += 1;
        }
        terms
    };
    let tail = TAIL.iter().fold(0.0, |sum, term| (sum + term) * square.0);
    let series = Pair::from(1.0) + square * (THIRD + square * (FIFTH + tail.into()));
    Pair::from(f64::from(exponent + top as i32)) * LOG_TWO + Pair(2.0 * ratio.0, 2.0 * ratio.1) * series
}

/// `e^power` by Taylor's series, for a power below 1000 in size.
fn exponential(power: Pair) -> f64 {
    let twos = (power.0 * LOG2_E + 0.5_f64.copysign(power.0)) as i32;
    let rest = power + Pair::from(f64::from(-twos)) * LOG_TWO;
    let rest = Pair::normalized(rest.0, rest.1);
    const TAIL: [f64; 13] = {
        let (mut terms, mut factorial, mut n) = ([0.0; 13], 6.0, 4);
        while n <= 16 {
            factorial *= n as f64;
            terms[16 - n] = 1.0 / factorial;
            n += 1;
        }
        terms
    };
    let tail = TAIL.iter().fold(0.0, |sum, term| (sum + term) * rest.0);
    let one = Pair::from(1.0);
    let series = one + rest * (one + rest * (Pair::from(0.5) + rest * (SIXTH + tail.into())));
    libm::scalbn(series.0 + series.1, twos)
}

/// The power, if integers can give it without rounding on the way.
fn exact_power(base: f64, count: i32) -> Option<f64> {
    let (mantissa, exponent) = decompose(base);
    let zeros = mantissa.trailing_zeros();
    let odd = (mantissa >> zeros).checked_pow(count.unsigned_abs())?;
    let twos = (exponent + zeros as i32).checked_mul(count)?;
    if count >= 0 {
        Some(libm::scalbn(odd as f64, twos))
    } else {
        (odd <= super::MAX_EXACT).then(|| libm::scalbn(1.0 / odd as f64, twos))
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
    let logarithm = logarithm(base);
    if (logarithm.0 * power).abs() < 1000.0 { exponential(logarithm * power.into()) } else { limit }
}

#[unsafe(no_mangle)]
pub extern "C" fn number_power(base: f64, power: f64) -> f64 {
    if power == 2.0 {
        return base * base;
    }
    if power == 0.0 {
        return 1.0;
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
