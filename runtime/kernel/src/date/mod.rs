//! The calendar behind `Date`: the proleptic Gregorian one, with days of 86,400 seconds.

mod parse;
mod zone;

use libm::{floor, trunc};

const DAY_MILLISECONDS: i64 = 86_400_000;
/// The calendar repeats after 400 years.
const ERA_DAYS: i64 = 146_097;
/// From 1 March of the year 0. Years that start in March have their leap day last.
const EPOCH_DAY: i64 = 719_468;
/// V8's limit on the year that the other fields may still bring back into range.
const MAX_YEAR: f64 = 1_000_000.0;

/// Days from 1970 to the first of a month, which counts from zero.
fn day_number(year: i64, month: i64) -> i64 {
    let (year, month) = if month < 2 { (year - 1, month + 10) } else { (year, month - 2) };
    let (era, year) = (year.div_euclid(400), year.rem_euclid(400));
    era * ERA_DAYS + year * 365 + year / 4 - year / 100 + (153 * month + 2) / 5 - EPOCH_DAY
}

/// The year, the month from zero, and the day from one.
fn civil(day_number: i64) -> [i64; 3] {
    let (era, day) = ((day_number + EPOCH_DAY).div_euclid(ERA_DAYS), (day_number + EPOCH_DAY).rem_euclid(ERA_DAYS));
    let year = (day - day / 1460 + day / 36_524 - day / (ERA_DAYS - 1)) / 365;
    let day = day - (year * 365 + year / 4 - year / 100);
    let month = (5 * day + 2) / 153;
    [era * 400 + year + i64::from(month >= 10), (month + 2) % 12, day - (153 * month + 2) / 5 + 1]
}

/// `field` counts through the arguments of [`date_make`], and then the day of the week.
#[unsafe(no_mangle)]
pub extern "C" fn date_field(time: f64, field: u32) -> i32 {
    let (day, clock) = ((time as i64).div_euclid(DAY_MILLISECONDS), (time as i64).rem_euclid(DAY_MILLISECONDS));
    (match field {
        0..3 => civil(day)[field as usize],
        3 => clock / 3_600_000,
        4 => clock / 60_000 % 60,
        5 => clock / 1000 % 60,
        6 => clock % 1000,
        _ => (day + 4).rem_euclid(7),
    }) as i32
}

/// ECMA-262 MakeDate of MakeDay and MakeTime, with their rounding.
#[unsafe(no_mangle)]
pub extern "C" fn date_make(year: f64, month: f64, day: f64, hours: f64, minutes: f64, seconds: f64, ms: f64) -> f64 {
    let carried = floor(trunc(month) / 12.0);
    let year = trunc(year) + carried;
    if year.is_nan() || year.abs() > MAX_YEAR {
        return f64::NAN;
    }
    let day = day_number(year as i64, (month as i64).rem_euclid(12)) as f64 + trunc(day) - 1.0;
    let clock = trunc(hours) * 3_600_000.0 + trunc(minutes) * 60_000.0 + trunc(seconds) * 1000.0 + trunc(ms);
    let time = day * DAY_MILLISECONDS as f64 + clock;
    if time.is_finite() { time } else { f64::NAN }
}
