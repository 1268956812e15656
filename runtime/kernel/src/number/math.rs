//! The functions of `Math` that are no machine instruction. The last bit of a result may differ from V8's.

use super::{MIN_EXPONENT, Natural, decompose};
use crate::global::Global;
use crate::host;
use crate::object::Object;
use crate::value::Value;

macro_rules! from_libm {
    ($($export:ident = $function:ident,)*) => {$(
        #[unsafe(no_mangle)]
        pub extern "C" fn $export(x: f64) -> f64 {
            libm::$function(x)
        }
    )*};
}

from_libm! {
    math_acos = acos, math_asin = asin, math_atan = atan, math_cbrt = cbrt, math_cos = cos, math_expm1 = expm1,
    math_log = log, math_log1p = log1p, math_log2 = log2, math_sin = sin, math_tan = tan,
}

/// The exponent and the natural logarithm of the rest are scaled apart, which rounds as V8 does.
#[unsafe(no_mangle)]
pub extern "C" fn math_log10(x: f64) -> f64 {
    // log10(2) in two parts. The first has 40 bits, so its product with an exponent is exact.
    const HIGH: f64 = f64::from_bits(core::f64::consts::LOG10_2.to_bits() & !0x1FFF);
    const LOW: f64 = 3.694_239_077_158_931e-13;
    if !(x > 0.0 && x.is_finite()) {
        return libm::log(x);
    }
    let exponent = libm::ilogb(x) + i32::from(x < 1.0);
    let rest = core::f64::consts::LOG10_E * libm::log(libm::scalbn(x, -exponent));
    f64::from(exponent) * LOW + rest + f64::from(exponent) * HIGH
}

/// `libm` is one bit off `Math.E`, which programs notice.
#[unsafe(no_mangle)]
pub extern "C" fn math_exp(x: f64) -> f64 {
    if x == 1.0 { core::f64::consts::E } else { libm::exp(x) }
}

#[unsafe(no_mangle)]
pub extern "C" fn math_atan2(y: f64, x: f64) -> f64 {
    libm::atan2(y, x)
}

#[unsafe(no_mangle)]
pub extern "C" fn math_f16round(x: f64) -> f64 {
    const FIRST_TO_OVERFLOW: f64 = 65520.0;
    const MIN_NORMAL: f64 = 1.0 / 16384.0;
    if x.abs() >= FIRST_TO_OVERFLOW {
        return f64::INFINITY.copysign(x);
    }
    // Beside a number 2^42 times greater, a double keeps just the ten bits of fraction that binary16 has.
    let binade = f64::from_bits(x.to_bits() & f64::INFINITY.to_bits()).max(MIN_NORMAL);
    let anchor = binade * (1_u64 << 42) as f64;
    (x.abs() + anchor - anchor).copysign(x)
}

/// The exact sum of a dense array of finite numbers, rounded once.
#[unsafe(no_mangle)]
pub extern "C" fn math_sum(numbers: Value) -> f64 {
    // Digits of 16 bits in units of the least subnormal. Carries wait until the end, and have room above.
    let mut digits = [0_i64; 136];
    let numbers = Object::of(numbers);
    for number in (0..numbers.length()).map(|index| numbers.dense(index).as_number()) {
        let (mantissa, exponent) = decompose(number);
        let place = (exponent - MIN_EXPONENT) as usize;
        let mut rest = u128::from(mantissa) << (place % 16);
        for digit in &mut digits[place / 16..][..5] {
            *digit += i64::from(rest as u16) * number.signum() as i64;
            rest >>= 16;
        }
    }
    let sign = if digits.iter().fold(0, |carry, digit| (carry + digit) >> 16) < 0 { -1 } else { 1 };
    let mut carry = 0;
    for digit in &mut digits {
        carry += sign * *digit;
        (*digit, carry) = (carry & 0xFFFF, carry >> 16);
    }
    let mut magnitude = Natural::new(0);
    digits.iter().rev().for_each(|&digit| magnitude.multiply_add(1 << 16, digit as u32));
    sign as f64 * magnitude.round(MIN_EXPONENT)
}

/// The state of xorshift128+, which is all zeros only until it is seeded.
static RANDOM: Global<[u64; 2]> = Global::new([0; 2]);

#[cold]
fn seed() -> [u64; 2] {
    let mut bytes = [0; 16];
    host::random(&mut bytes);
    let bits = u128::from_le_bytes(bytes);
    [bits as u64 | 1, (bits >> 64) as u64]
}

#[unsafe(no_mangle)]
pub extern "C" fn math_random() -> f64 {
    let state = RANDOM.get();
    let [mut mixed, kept] = if state[0] | state[1] == 0 { seed() } else { state };
    mixed ^= mixed << 23;
    mixed ^= mixed >> 17 ^ kept ^ kept >> 26;
    RANDOM.set([kept, mixed]);
    (mixed.wrapping_add(kept) >> 11) as i64 as f64 / super::MAX_EXACT as f64
}
