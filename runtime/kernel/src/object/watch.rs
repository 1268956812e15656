//! Keeping assumptions about prototypes and built-ins true: `WATCHED`, `PRISTINE`, the fuses, and
//! the caches that guard optimised code.

use aotc_layout::object::attributes::{ACCESSOR, WRITABLE};
use aotc_layout::object::{PRISTINE, WATCHED};
use aotc_layout::vm::Fuse;

use super::cache::{self, ANY_ADDITION, Site};
use super::layout::{self, Layout};
use super::lookup::{Found, first_holder};
use super::{Key, Name, Object};
use crate::heap;
use crate::value::Value;

/// In place of a shape: one type of primitive, or one watched object.
const FIXED_RECEIVER: u64 = 1;

/// The address of a built-in if something else links it, and otherwise zero.
macro_rules! optional {
    ($name:literal) => {
        link_constant!(concat!("optional:", $name))
    };
}

#[inline(always)]
pub fn is_intact(fuse: Fuse) -> bool {
    heap::read::<u8>(fuse.address()) == 0
}

fn blow_if(fuse: Fuse, condition: bool) {
    if condition {
        heap::write(fuse.address(), 1_u8);
    }
}

impl Object {
    #[inline(always)]
    pub(super) fn is_watched(self) -> bool {
        self.header() & WATCHED != 0
    }

    /// An object is marked when it becomes a prototype, so that loads need never change a header.
    #[inline(always)]
    pub(super) fn watch(self) {
        self.set_header(self.header() | WATCHED);
    }

    /// Makes sure of the marks that a cache is about to rest on: from this prototype to where a search ended.
    pub(super) fn watch_until(self, found: Found) {
        for object in self.chain() {
            object.watch();
            if matches!(found, Found::At(holder, _) if holder == object) {
                break;
            }
        }
    }

    #[inline(always)]
    pub(super) fn soil(self) {
        self.set_header(self.header() & !PRISTINE);
    }

    /// Must come with every addition, change or removal of a property.
    #[inline(always)]
    pub(super) fn note_change(self, key: Key) {
        if self.is_watched() {
            self.note_watched_change(key);
        }
    }

    #[inline(never)]
    fn note_watched_change(self, key: Key) {
        self.soil();
        let is_array_prototype = self.0 == optional!("ArrayPrototype");
        let is_object_prototype = self.0 == builtin!("ObjectPrototype");
        let Key::Name(name) = key else { return blow_if(Fuse::ArrayHoles, is_array_prototype || is_object_prototype) };
        cache::forget(name);
        blow_if(
            Fuse::ArrayIteration,
            is_array_prototype && name.0 == optional!("symbolIterator")
                || self.0 == optional!("ArrayIteratorPrototype") && name.0 == atom!("next").0
                || (self.is_above_array_iterators() || is_object_prototype) && name.0 == atom!("return").0,
        );
        blow_if(
            Fuse::ArraySpecies,
            is_array_prototype && name.0 == atom!("constructor").0
                || self.0 == optional!("ArrayConstructor") && name.0 == optional!("symbolSpecies"),
        );
    }

    fn is_above_array_iterators(self) -> bool {
        self.0 == optional!("ArrayIteratorPrototype") || self.0 == optional!("IteratorPrototype")
    }

    pub(super) fn note_new_prototype(self) {
        if self.is_watched() {
            self.soil();
            cache::forget_all();
            blow_if(Fuse::ArrayHoles, self.0 == optional!("ArrayPrototype"));
            blow_if(Fuse::ArrayIteration, self.is_above_array_iterators());
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn inline_object_watch(object: Value) {
    Object::of(object).watch();
}

/// See "Inline caches" in `docs/runtime.md`.
pub fn cache_watch(receiver: Value, name: Name, site: Site, getter: bool) -> Value {
    let Some(start) = first_holder(receiver) else { return Value::HOLE };
    let found = start.search_named(name, Name::is_numeric_word);
    let Found::At(holder, property) = found else { return Value::HOLE };
    if property.is(ACCESSOR) != getter || property.slot == 0 {
        return Value::HOLE;
    }
    let answer = if getter { property.getter() } else { property.value };
    let (shape, first_watched) = match start.prototype() {
        _ if !receiver.is_object() || holder == start && start.is_watched() => (FIXED_RECEIVER, start),
        Some(prototype) if holder != start && !start.is_dictionary() => (start.shape(), prototype),
        _ => return answer,
    };
    first_watched.watch_until(found);
    cache::note_pointers(name, shape, answer.0);
    site.learn_answer(name, shape, answer.0);
    answer
}

/// See "Inline caches" in `docs/runtime.md`.
#[unsafe(no_mangle)]
pub extern "C" fn cache_watch_additions(prototype: Value, layout: Layout, site: Site) -> bool {
    layout::prepare();
    if prototype.is_object() {
        let start = Object::of(prototype);
        let is_free = |name: Name| match start.search_named(name, Name::is_numeric_word) {
            Found::Absent => true,
            Found::At(_, property) => property.is(WRITABLE) && property.slot != 0,
            Found::Proxy(_) | Found::OutOfRange(_) => false,
        };
        if !layout.lineage().iter().all(|each| each.name().is_private() || is_free(each.name())) {
            return false;
        }
        start.watch_until(Found::Absent);
    }
    cache::note_pointers(ANY_ADDITION, 0, prototype.0);
    site.learn_answer(ANY_ADDITION, prototype.0, 0);
    true
}
