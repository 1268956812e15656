//! Records what a training build meets at each site, and saves that as the program exits.
//!
//! `aotc_layout::profile` has the format. Recording runs no user code and changes nothing that a program can
//! see, except that the prototypes of the recorded classes are never collected.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use aotc_layout::cell::kind;
use aotc_layout::object::attributes::{ACCESSOR, PLAIN};
use aotc_layout::object::function::CODE;
use aotc_layout::profile::{Site, kind as seen};

use super::layout::Layout;
use super::lookup::Found;
use super::{Name, Object};
use crate::global::Global;
use crate::heap::{self, Collection};
use crate::value::Value;
use crate::{host, link};

/// These bound the work of each collection, in a program that makes classes without end.
const MAX_CLASSES: usize = 8192;
const MAX_PROTOTYPES: usize = 64;

struct Records {
    /// By their numbers.
    sites: Vec<Site>,
    /// A header and a prototype.
    classes: Vec<[u32; 2]>,
    /// By a constructor's `Info`, the prototypes of its instances.
    prototypes: BTreeMap<u32, Vec<u32>>,
}

static RECORDS: Global<Records> =
    Global::new(Records { sites: Vec::new(), classes: Vec::new(), prototypes: BTreeMap::new() });

fn keep_prototypes(_: Collection) {
    RECORDS.with(|Records { classes, prototypes, .. }| {
        let all = classes.iter_mut().map(|class| &mut class[1]).chain(prototypes.values_mut().flatten());
        all.for_each(|prototype| *prototype = heap::keep(*prototype));
    });
}

#[cold]
fn make_room(sites: &mut Vec<Site>, number: u32) {
    // A block's count comes before anything else is recorded.
    if sites.is_empty() {
        heap::on_roots(keep_prototypes);
    }
    sites.resize(number as usize + 1, Site::default());
}

#[inline(always)]
fn count(counter: &mut u32) {
    *counter = counter.saturating_add(1);
}

#[inline(always)]
fn visit(sites: &mut Vec<Site>, number: u32) -> &mut Site {
    if number as usize >= sites.len() {
        make_room(sites, number);
    }
    let site = &mut sites[number as usize];
    count(&mut site.count);
    site
}

#[inline(always)]
fn add_kind(site: &mut Site, kind: u8) {
    site.kinds[usize::from(kind / 32 % 4)] |= 1 << (kind % 32);
}

fn kind_of(value: Value) -> Option<u8> {
    Some(match value {
        _ if value.is_object() => Object::of(value).kind(),
        _ if value.is_int() || Value::number(value.as_number()).is_int() => seen::INT32,
        _ if value.is_number() => {
            let number = value.as_number();
            let is_wide = number != 0.0 && number.abs() < (1u64 << 53) as f64 && number as i64 as f64 == number;
            if is_wide { seen::WIDE } else { seen::FRACTION }
        }
        _ if value.is_string() => seen::STRING,
        _ if value.is_bool() => seen::BOOLEAN,
        _ if value.is_undefined() => seen::UNDEFINED,
        _ if value.is_null() => seen::NULL,
        _ if value.is_symbol() => seen::SYMBOL,
        _ if value.is_bigint() => seen::BIGINT,
        _ => return None,
    })
}

/// Counts the entry that `matches`. Returns whether there is one.
#[inline(always)]
fn count_entry(site: &mut Site, matches: impl Fn(u32) -> bool) -> bool {
    let found = site.entries.iter_mut().find(|entry| entry[1] != 0 && matches(entry[0]));
    found.map(|entry| count(&mut entry[1])).is_some()
}

fn add_entry(site: &mut Site, make: impl FnOnce() -> Option<u32>) {
    let free = site.entries.iter_mut().find(|entry| entry[1] == 0).filter(|_| site.others == 0);
    match free.and_then(|free| Some((free, make()?))) {
        Some((free, made)) => *free = [made, 1],
        None => count(&mut site.others),
    }
}

/// A proxy has none that says what it runs.
fn info_of(function: Object) -> Option<u32> {
    (!function.is_proxy()).then(|| function.hidden(CODE).high())
}

#[unsafe(no_mangle)]
pub extern "C" fn training_count(number: u32) {
    RECORDS.with(|records| _ = visit(&mut records.sites, number));
}

#[unsafe(no_mangle)]
pub extern "C" fn training_value(number: u32, value: Value) {
    RECORDS.with(|records| {
        let site = visit(&mut records.sites, number);
        let Some(kind) = kind_of(value) else { return };
        add_kind(site, kind);
        if kind == seen::FRACTION {
            count(&mut site.fractions);
        } else if kind >= kind::FIRST_CALLABLE {
            let info = info_of(Object::of(value));
            if !count_entry(site, |known| Some(known) == info) {
                add_entry(site, || info);
            }
        }
    });
}

/// For a value whose property with this name is about to be read or written.
#[unsafe(no_mangle)]
pub extern "C" fn training_receiver(number: u32, value: Value, name: Name) {
    RECORDS.with(|Records { sites, classes, .. }| {
        let site = visit(sites, number);
        let Some(kind) = kind_of(value) else { return };
        add_kind(site, kind);
        if !value.is_object() {
            return;
        }
        let object = Object::of(value);
        if kind == kind::ORDINARY {
            let class = [object.header(), object.prototype().map_or(0, |prototype| prototype.0)];
            if count_entry(site, |index| classes[index as usize] == class) {
                return;
            }
            add_entry(site, || {
                let index = classes.iter().position(|&known| known == class).unwrap_or(classes.len());
                classes.extend((index == classes.len() && index < MAX_CLASSES).then_some(class));
                (index < MAX_CLASSES).then_some(index as u32)
            });
        }
        if object.is_watched() {
            add_kind(site, seen::WATCHED);
        }
        match object.search_named(name, |_| false) {
            Found::At(holder, property) if property.is(ACCESSOR) => {
                add_kind(site, seen::ACCESSOR);
                let getter = Some(property.getter()).filter(|getter| getter.is_object() && holder != object);
                site.getter = getter.and_then(|getter| info_of(Object::of(getter))).unwrap_or(0);
            }
            Found::Proxy(_) => add_kind(site, seen::ACCESSOR),
            _ => {}
        }
    });
}

/// Notes which constructor makes the objects with this prototype, since it chooses their capacity.
#[inline(always)]
pub(super) fn note_instance(new_target: Object, prototype: Object) {
    if link::training_path() != 0 {
        RECORDS.with(|records| {
            let known = records.prototypes.entry(new_target.hidden(CODE).high()).or_default();
            if !known.contains(&prototype.0) && known.len() < MAX_PROTOTYPES {
                known.push(prototype.0);
            }
        });
    }
}

fn keys_of(header: u32) -> Vec<u32> {
    let layout = Layout(aotc_layout::object::layout(header));
    let is_plain = |step: &Layout| step.attributes() == PLAIN;
    let is_usual =
        header & aotc_layout::object::WATCHED == 0 && layout.root() == Layout(0) && layout.restrictions() == 0;
    if is_usual && layout.lineage().iter().all(is_plain) {
        layout.lineage().iter().map(|step| step.name().0).collect()
    } else {
        alloc::vec![0]
    }
}

/// Writes the file, if this is a training build.
#[inline(always)]
pub fn save_records() {
    if link::training_path() != 0 {
        save(heap::slice(link::training_path() + 4, heap::read_u32(link::training_path())));
    }
}

fn save(path: &[u8]) {
    // Failing to allocate below ends the program again.
    static HAS_BEGUN: Global<bool> = Global::new(false);
    if HAS_BEGUN.with(|has_begun| core::mem::replace(has_begun, true)) {
        return;
    }
    let words = RECORDS.with(|Records { sites, classes, prototypes }| {
        let ran = || (0..).zip(&*sites).filter(|(_, site)| site.count != 0);
        let mut words = alloc::vec![ran().count() as u32];
        ran().for_each(|(number, &site)| words.extend(Site { number, ..site }.to_words()));
        words.push(classes.len() as u32);
        for &[header, prototype] in &*classes {
            let keys = keys_of(header);
            words.extend([header, prototype, keys.len() as u32].into_iter().chain(keys));
        }
        let pairs = || prototypes.iter().flat_map(|(&info, all)| all.iter().map(move |&prototype| [info, prototype]));
        words.push(pairs().count() as u32);
        words.extend(pairs().flatten());
        words
    });
    host::write_file(path, heap::slice(words.as_ptr() as u32, 4 * words.len() as u32));
}
