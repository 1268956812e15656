//! The host's time zone, found when local time is first used, and again if the program changes `TZ`.
//!
//! `TZ` names a file of the zone database or holds a POSIX rule. Without it the zone is `/etc/localtime`. On WASI no
//! file is read. What cannot be understood means UTC, as in Node.

use alloc::boxed::Box;
use alloc::vec::Vec;

use tz::{LocalTimeType, TimeZone, TimeZoneSettings};

use super::DAY_MILLISECONDS;
use crate::global::Global;
use crate::host;
use crate::string::{Str, encode_utf8};
use crate::value::Value;

static ZONE: Global<Option<Option<TimeZone>>> = Global::new(None);
/// A range of times and their offset, since programs ask for several fields of one date in a row.
static KNOWN: Global<(f64, f64, f64)> = Global::new((0.0, 0.0, 0.0));
/// What the program has made of `TZ`, until the zone has been found by it.
static CHANGED: Global<Option<Option<Vec<u8>>>> = Global::new(None);

fn database_file(name: &str) -> Option<Vec<u8>> {
    if name.starts_with('/') {
        return host::read_file(name);
    }
    TimeZoneSettings::DEFAULT_DIRECTORIES.iter().find_map(|folder| host::read_file(&[folder, "/", name].concat()))
}

#[cold]
fn find() -> Option<TimeZone> {
    let variable = CHANGED.with(Option::take).unwrap_or_else(|| host::variable("TZ"));
    let name = variable.as_deref().map_or(Ok("/etc/localtime"), str::from_utf8).ok()?;
    let name = name.strip_prefix(':').unwrap_or(name);
    match database_file(name) {
        Some(bytes) => TimeZone::from_tz_data(&bytes).ok(),
        None => TimeZoneSettings::new(&[], |_| Err(Box::new(core::fmt::Error))).parse_posix_tz(name).ok(),
    }
}

fn in_force(time: f64) -> Option<LocalTimeType> {
    ZONE.with(|zone| {
        let zone = zone.get_or_insert_with(find).as_ref()?;
        // A file with no rule for the future ends with its last change.
        let last =
            || Some(&zone.as_ref().local_time_types()[zone.as_ref().transitions().last()?.local_time_type_index()]);
        zone.find_local_time_type((time as i64).div_euclid(1000)).ok().or_else(last).copied()
    })
}

#[inline(always)]
fn offset_at(time: f64) -> f64 {
    let (from, to, offset) = KNOWN.get();
    if from <= time && time < to { offset } else { look_up_offset(time) }
}

#[inline(never)]
fn look_up_offset(time: f64) -> f64 {
    let offset = in_force(time).map_or(0.0, |kind| f64::from(kind.ut_offset()) * 1000.0);
    let is_fixed = ZONE.with(|zone| zone.iter().flatten().all(|zone| zone.as_ref().local_time_types().len() == 1));
    KNOWN.set(if is_fixed { (f64::NEG_INFINITY, f64::INFINITY, offset) } else { (time, time + 1.0, offset) });
    offset
}

/// How far local time is ahead of UTC. A local time that is skipped or repeated takes the offset before the change.
#[unsafe(no_mangle)]
pub extern "C" fn date_local_offset(time: f64, time_is_local: bool) -> f64 {
    if !time_is_local {
        return offset_at(time);
    }
    let before = offset_at(time - DAY_MILLISECONDS as f64);
    let after = offset_at(time - before);
    if after != before && offset_at(time - after) == after { after } else { before }
}

#[unsafe(no_mangle)]
pub extern "C" fn date_change_zone(name: Value) {
    let bytes = name.is_string().then(|| {
        let mut bytes = Vec::new();
        encode_utf8(name.as_string().units(), |byte| bytes.push(byte));
        bytes
    });
    CHANGED.with(|changed| *changed = Some(bytes));
    ZONE.with(|zone| *zone = None);
    KNOWN.set((0.0, 0.0, 0.0));
}

/// The database's abbreviation, where Node has a long name from ICU.
#[unsafe(no_mangle)]
pub extern "C" fn date_zone_name(time: f64) -> Value {
    match in_force(time).as_ref().map(LocalTimeType::time_zone_designation) {
        None | Some("UTC") => atom!("Coordinated Universal Time").value(),
        Some(name) => Str::from_ascii(name).value(),
    }
}
