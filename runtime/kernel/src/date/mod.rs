//! The calendar behind `Date`: the proleptic Gregorian one, with days of 86,400 seconds.

mod parse;
mod zone;

use libm::{floor, trunc};

use crate::global::Global;
use crate::number::divide;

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
#[inline(always)]
fn civil(day_number: i32) -> [i32; 3] {
    // Enough to make every valid day positive.
    const SPARE_ERAS: i32 = 1000;
    let (era, day) =
        divide::<{ ERA_DAYS as u32 }>((day_number + EPOCH_DAY as i32 + SPARE_ERAS * ERA_DAYS as i32) as u32);
    let leap_days = divide::<1460>(day).0 - divide::<36_524>(day).0 + u32::from(day == ERA_DAYS as u32 - 1);
    let year = divide::<365>(day - leap_days).0;
    let day = day - (year * 365 + year / 4 - divide::<100>(year).0);
    let month = divide::<153>(5 * day + 2).0;
    let year = (era as i32 - SPARE_ERAS) * 400 + year as i32 + i32::from(month >= 10);
    [year, divide::<12>(month + 2).1 as i32, (day - divide::<5>(153 * month + 2).0 + 1) as i32]
}

/// The time that was last asked about, and its fields, since programs read several in a row.
static LAST: Global<(f64, [i32; 8])> = Global::new((f64::NAN, [0; 8]));

/// `field` counts through the arguments of [`date_make`], and then the day of the week.
#[unsafe(no_mangle)]
pub extern "C" fn date_field(time: f64, field: u32) -> i32 {
    if LAST.with(|last| last.0 != time) {
        split(time);
    }
    LAST.with(|last| last.1[field as usize % 8])
}

#[inline(never)]
fn split(time: f64) {
    // Within a day of the valid times, the rounded product is at most a day off.
    let guess = (time * (1.0 / DAY_MILLISECONDS as f64)) as i64;
    let rest = time as i64 - guess * DAY_MILLISECONDS;
    let carry = i64::from(rest >= DAY_MILLISECONDS) - i64::from(rest < 0);
    let days = (guess + carry) as i32;
    let (seconds, ms) = divide::<1000>((rest - carry * DAY_MILLISECONDS) as u32);
    let (minutes, seconds) = divide::<60>(seconds);
    let (hours, minutes) = divide::<60>(minutes);
    let [year, month, day] = civil(days);
    let weekday = divide::<7>((days + 4 + 7 * (1 << 24)) as u32).1;
    LAST.set((time, [year, month, day, hours as i32, minutes as i32, seconds as i32, ms as i32, weekday as i32]));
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
