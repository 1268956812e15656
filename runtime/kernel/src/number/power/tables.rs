//! The logarithms and powers of two that `**` starts from, summed from their series as the kernel is compiled.

/// The sums are in fixed point, with this many bits after the point.
const POINT: u32 = 84;
const ONE: u128 = 1 << POINT;

pub const LOGARITHM_BITS: u32 = 7;
pub const INVERSE_BITS: u32 = 8;
pub const POWER_BITS: u32 = 5;
const STEPS: usize = 1 << LOGARITHM_BITS;

/// A number as `[high, low]`, where `high` has only so many bits after the point.
const fn split(fixed: u128, bits: u32) -> [f64; 2] {
    let low = fixed % (ONE >> bits);
    [(fixed - low) as f64 / ONE as f64, low as f64 / ONE as f64]
}

/// `ln(2^INVERSE_BITS / inverse)`, by the series for `2 atanh`.
const fn logarithm(inverse: u128) -> u128 {
    let (above, below) = ((1 << INVERSE_BITS) - inverse, (1 << INVERSE_BITS) + inverse);
    let (mut sum, mut power, mut n) = (0, 2 * ONE * above / below, 1);
    while power != 0 {
        (sum, power, n) = (sum + power / n, power * above * above / (below * below), n + 2);
    }
    sum
}

const fn exponential(x: u128) -> u128 {
    const HALF: u32 = POINT / 2;
    let (mut sum, mut term, mut n) = (0, ONE, 1);
    while term != 0 {
        sum += term;
        term = (((term * (x >> HALF)) >> HALF) + ((term * (x % (1 << HALF))) >> POINT)) / n;
        n += 1;
    }
    sum
}

const FIXED_LOG_TWO: u128 = logarithm(1 << (INVERSE_BITS - 1));

/// Its high part times any exponent is exact, and so is that plus the high part of one of [`LOGARITHMS`].
pub const LOG_TWO: [f64; 2] = split(FIXED_LOG_TWO, 32);

/// For each step from one to two, the integer nearest to `2^INVERSE_BITS` divided by it.
pub static INVERSES: [u16; STEPS + 1] = {
    let (mut table, mut index) = ([0; STEPS + 1], 0);
    while index <= STEPS {
        table[index] = ((STEPS << (INVERSE_BITS + 1)) / (STEPS + index)).div_ceil(2) as u16;
        index += 1;
    }
    table
};

/// The logarithm of the number that each of [`INVERSES`] is exactly the inverse of.
pub static LOGARITHMS: [[f64; 2]; STEPS + 1] = {
    let (mut table, mut index) = ([[0.0; 2]; STEPS + 1], 0);
    while index <= STEPS {
        table[index] = split(logarithm(INVERSES[index] as u128), 32);
        index += 1;
    }
    table
};

/// `2^(index / 2^POWER_BITS)`, with a high part of 26 bits.
pub static POWERS: [[f64; 2]; 1 << POWER_BITS] = {
    let (mut table, mut index) = ([[0.0; 2]; 1 << POWER_BITS], 0);
    while index < table.len() {
        table[index] = split(exponential((FIXED_LOG_TWO * index as u128) >> POWER_BITS), 25);
        index += 1;
    }
    table
};
