//! The hyperbolic functions and their inverses, by the usual identities.
//!
//! `libm` has them too, but picks other identities than V8 for some ranges, and so rounds differently.

use core::f64::consts::LN_2;

use libm::{expm1, log, log1p, sqrt};

use super::math::math_exp as exp;

/// Beyond this, `x * x + 1` is `x * x`. Below its inverse, it is 1.
const HUGE: f64 = (1 << 28) as f64;
/// Beyond this, `e^-x` is lost beside `e^x`.
const ONE_SIDED: f64 = 22.0;

/// `e^size / 2`, which may be finite when `e^size` is not.
fn half_exp(size: f64) -> f64 {
    if size <= 709.782_226_562_5 {
        return exp(size) / 2.0;
    }
    let root = exp(size / 2.0);
    root / 2.0 * root
}

/// An odd function with a slope of one at zero, given its values for positive arguments.
fn odd(x: f64, positive: impl FnOnce(f64) -> f64) -> f64 {
    if x.abs() < 1.0 / HUGE { x } else { positive(x.abs()).copysign(x) }
}

#[unsafe(no_mangle)]
pub extern "C" fn math_sinh(x: f64) -> f64 {
    odd(x, |size| {
        if size >= ONE_SIDED {
            return half_exp(size);
        }
        let rise = expm1(size);
        (if size < 1.0 { 2.0 * rise - rise * rise / (rise + 1.0) } else { rise + rise / (rise + 1.0) }) / 2.0
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn math_cosh(x: f64) -> f64 {
    let size = x.abs();
    if size < LN_2 / 2.0 {
        let rise = expm1(size);
        1.0 + rise * rise / (2.0 * (1.0 + rise))
    } else if size < ONE_SIDED {
        let power = exp(size);
        power / 2.0 + 0.5 / power
    } else {
        half_exp(size)
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn math_tanh(x: f64) -> f64 {
    odd(x, |size| {
        if size >= 1.0 {
            return 1.0 - 2.0 / (expm1(2.0 * size) + 2.0);
        }
        let fall = expm1(-2.0 * size);
        -fall / (fall + 2.0)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn math_asinh(x: f64) -> f64 {
    odd(x, |size| match size {
        HUGE.. => log(size) + LN_2,
        ..=2.0 => log1p(size + x * x / (1.0 + sqrt(1.0 + x * x))),
        _ => log(2.0 * size + 1.0 / (sqrt(x * x + 1.0) + size)),
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn math_acosh(x: f64) -> f64 {
    let excess = x - 1.0;
    match x {
        ..1.0 => f64::NAN,
        1.0..=2.0 => log1p(excess + sqrt(2.0 * excess + excess * excess)),
        HUGE.. => log(x) + LN_2,
        _ => log(2.0 * x - 1.0 / (x + sqrt(x * x - 1.0))),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn math_atanh(x: f64) -> f64 {
    odd(x, |size| {
        let twice = 2.0 * size;
        log1p(if size < 0.5 { twice + twice * size / (1.0 - size) } else { twice / (1.0 - size) }) / 2.0
    })
}
