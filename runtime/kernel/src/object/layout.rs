//! The trees of layouts, seeded from the compiler's static table when first needed.
//!
//! A layout is its parent and one more property, or its parent and one more restriction. Layouts
//! never die, so a header in a cache keeps its meaning; their number and the length of their keys are
//! bounded instead, and an object that finds none left becomes a dictionary. All records lie in one
//! `VALUES` cell, which makes the collector keep their keys.

use aotc_layout::object::{attributes, layouts};
use aotc_layout::vm;

use super::key::hash_of_word;
use super::{Name, Object, cache, status};
use crate::global::Global;
use crate::heap::{self, Bytes, Collection, Values};
use crate::value::Value;

/// Restrictions, which dictionaries have too.
pub const NOT_EXTENSIBLE: u8 = 1;
pub const FIXED_LENGTH: u8 = 2;
pub const RESTRICTIONS: u8 = NOT_EXTENSIBLE | FIXED_LENGTH;
/// Some key is a symbol, or some attributes are not `PLAIN`.
const IRREGULAR: u8 = 4;

// The words of a record.
/// A name, a restriction as an `Int`, or `undefined` for a root.
const KEY: u32 = 0;
const FACTS: u32 = 1;
/// A hash table of ancestors by key. Until it is made, `undefined` with a count of searches as its payload.
const INDEX: u32 = 2;
/// The ancestors that have properties, oldest first.
const LINEAGE: u32 = 3;
const ENUMERABLE_KEYS: u32 = 4;
const WORDS: u32 = 5;

/// Up to this many slots, a walk to the root is as quick as hashing.
const SHORT: u32 = 8;
/// A layout that objects merely pass through is searched once or twice, and gets no index.
const SEARCHES_BEFORE_INDEX: u32 = 4;
const MOST_KEYED_PROBES: u32 = 64;
/// In code units.
const LONGEST_KEY: u32 = 256;
/// A heap that is small has at most one layout for so many of its bytes, apart from the static ones.
const HEAP_BYTES_PER_LAYOUT: u32 = 2048;
const RECENT_SEARCHES: usize = 1024;

/// The outcome of looking for a name in a layout. It holds until the name dies, and its address is used again.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Search {
    layout_and_name: u64,
    /// Zero if the name is absent.
    found: Layout,
    attributes: i32,
}

static RECENT: Global<[Search; RECENT_SEARCHES]> =
    Global::new([Search { layout_and_name: 0, found: Layout(0), attributes: 0 }; _]);

/// The top byte is small, so the collector reads it as a double.
#[derive(Clone, Copy)]
#[repr(C)]
struct Facts {
    parent: u32,
    slots: u16,
    attributes: u8,
    flags: u8,
}

/// How freely an addition may make a new layout.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Growth {
    /// The key is in the program's text.
    Named,
    /// The key is computed, so the object may well be a hash table.
    Keyed,
}

static RECORDS: Global<u32> = Global::new(0);
static COUNT: Global<u32> = Global::new(0);
/// A hash table of layouts by parent, key and attributes.
static TRANSITIONS: Global<u32> = Global::new(0);

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Layout(pub u32);

/// An open-addressed table of layouts, at most half full. A root is never in one, so zero is free.
#[derive(Clone, Copy)]
struct Table(Bytes);

impl Table {
    fn new(entries: u32) -> Table {
        Table(Bytes::new(8 * entries.next_power_of_two()))
    }

    /// The address of the first entry from `hash` on that is free or matches.
    #[inline(always)]
    fn probe(self, hash: u32, mut matches: impl FnMut(Layout) -> bool) -> u32 {
        let mask = self.0.len() - 1;
        let mut offset = hash << 2;
        loop {
            let entry = self.0.data() + (offset & mask);
            let id = heap::read_u32(entry);
            if id == 0 || matches(Layout(id)) {
                return entry;
            }
            offset = offset.wrapping_add(4);
        }
    }

    fn insert(self, hash: u32, layout: Layout) {
        heap::write(self.probe(hash, |_| false), layout);
    }
}

fn transition_hash(parent: Layout, key: Value) -> u32 {
    hash_of_word(key).wrapping_add(parent.0.wrapping_mul(0x9E37_79B1) >> 12)
}

/// Makes the tables, and joins the collector. It must come before any use of a layout or a cache.
#[inline(always)]
pub fn prepare() {
    if RECORDS.get() == 0 {
        seed();
    }
}

#[cold]
fn seed() {
    heap::on_roots(keep_roots);
    let statics: &[layouts::Static] =
        heap::slice(heap::read_u32(vm::STATIC_LAYOUTS), heap::read_u32(vm::STATIC_LAYOUT_COUNT));
    RECORDS.set(Values::EMPTY.0);
    resize(layouts::FIRST_STATIC + statics.len() as u32 + 64);
    for id in 0..layouts::FIRST_STATIC {
        let slots = if id < layouts::ROOTS { id as u16 } else { 0 };
        heap::write(Layout(id).word(FACTS), Facts { parent: 0, slots, attributes: 0, flags: 0 });
    }
    COUNT.set(layouts::FIRST_STATIC);
    for record in statics {
        Layout(record.parent_and_attributes >> 8).create(Name(record.key).value(), record.parent_and_attributes as u8);
    }
}

fn keep_roots(collection: Collection) {
    RECORDS.set(heap::keep(RECORDS.get()));
    TRANSITIONS.set(heap::keep(TRANSITIONS.get()));
    status::keep_pending();
    if collection == Collection::Major {
        heap::slice_mut::<u8>(RECENT.address(), size_of::<[Search; RECENT_SEARCHES]>() as u32).fill(0);
    }
    cache::before_collection(collection);
}

fn resize(capacity: u32) {
    RECORDS.set(Values::with_prefix(Values(RECORDS.get()).as_slice(), capacity * WORDS, Value::UNDEFINED).0);
    TRANSITIONS.set(Table::new(capacity).0.0);
    (layouts::FIRST_STATIC..COUNT.get()).map(Layout).for_each(Layout::enter);
}

impl Layout {
    /// A dictionary and a lazy function have layouts with no properties.
    #[inline(always)]
    pub fn of(object: Object) -> Layout {
        prepare();
        Layout(object.layout_id())
    }

    #[inline(always)]
    fn word(self, word: u32) -> u32 {
        Values(RECORDS.get()).slot(self.0 * WORDS + word)
    }

    #[inline(always)]
    fn facts(self) -> Facts {
        heap::read(self.word(FACTS))
    }

    #[inline(always)]
    pub fn is_root(self) -> bool {
        self.0 < layouts::FIRST_STATIC
    }

    #[inline(always)]
    pub fn parent(self) -> Layout {
        Layout(self.facts().parent)
    }

    /// Whether this is that layout, or has grown from it. A parent is numbered before its children.
    pub fn starts_with(mut self, ancestor: Layout) -> bool {
        prepare();
        while self.0 > ancestor.0 && !self.is_root() {
            self = self.parent();
        }
        self == ancestor
    }

    /// Hidden slots included. The last property is in the last slot.
    #[inline(always)]
    pub fn slots(self) -> u32 {
        self.facts().slots.into()
    }

    #[inline(always)]
    pub fn key(self) -> Value {
        heap::read_value(self.word(KEY))
    }

    /// Of the last property.
    #[inline(always)]
    pub fn name(self) -> Name {
        Name(self.key().address())
    }

    /// Of the last property.
    #[inline(always)]
    pub fn attributes(self) -> u8 {
        self.facts().attributes
    }

    #[inline(always)]
    pub fn restrictions(self) -> u8 {
        self.facts().flags & RESTRICTIONS
    }

    /// Whether every property has a string key and is `PLAIN`.
    pub fn is_regular(self) -> bool {
        self.facts().flags & IRREGULAR == 0
    }

    /// The place for a search for what is at this address, and what identifies that search.
    #[inline(always)]
    fn recent(self, address: u32) -> (&'static mut Search, u64) {
        let hash = (address ^ self.0 << 19).wrapping_mul(0x9E37_79B1) >> (32 - RECENT_SEARCHES.ilog2());
        let place = &mut heap::slice_mut(RECENT.address() + hash * size_of::<Search>() as u32, 1)[0];
        (place, u64::from(address) << 32 | u64::from(self.0))
    }

    /// The attributes of a name, or -1, if it was looked for lately. Any other cell's address gives `None`.
    #[inline(always)]
    pub fn recent_attributes(self, address: u32) -> Option<i32> {
        let (search, wanted) = self.recent(address);
        (search.layout_and_name == wanted).then_some(search.attributes)
    }

    /// The ancestor that added this name.
    pub fn find(self, name: Name) -> Option<Layout> {
        let (search, wanted) = self.recent(name.0);
        if search.layout_and_name != wanted {
            self.search_and_note(name);
        }
        let found = self.recent(name.0).0.found;
        (found.0 != 0).then_some(found)
    }

    #[inline(never)]
    fn search_and_note(self, name: Name) {
        let (found, (place, layout_and_name)) = (self.search(name), self.recent(name.0));
        let attributes = found.map_or(-1, |layout| layout.attributes().into());
        *place = Search { layout_and_name, found: found.unwrap_or(Layout(0)), attributes };
    }

    fn search(self, name: Name) -> Option<Layout> {
        if self.slots() > SHORT
            && let Some(index) = self.index()
        {
            let found: Layout = heap::read(index.probe(name.hash(), |layout| layout.name() == name));
            return (found.0 != 0).then_some(found);
        }
        let mut layout = self;
        while !layout.is_root() {
            // A restriction's number is no address, so it never matches.
            if layout.name() == name {
                return Some(layout);
            }
            layout = layout.parent();
        }
        None
    }

    #[inline(always)]
    fn index(self) -> Option<Table> {
        let index = heap::read_value(self.word(INDEX));
        if index.is_pointer() {
            return Some(Table(Bytes(index.address())));
        }
        self.count_search(index.address());
        None
    }

    fn count_search(self, searches: u32) {
        if searches < SEARCHES_BEFORE_INDEX {
            return heap::write_u32(self.word(INDEX), searches + 1);
        }
        let index = Table::new(self.slots());
        self.lineage().iter().for_each(|&layout| index.insert(layout.name().hash(), layout));
        heap::store_value(self.word(INDEX), index.0.value());
    }

    /// For each property in order, the ancestor that added it.
    pub fn lineage(self) -> &'static [Layout] {
        let mut cell = heap::read_value(self.word(LINEAGE));
        if cell.is_undefined() {
            let hidden = self.root().slots();
            let lineage = Bytes::uninitialized(4 * (self.slots() - hidden));
            let mut layout = self;
            while !layout.is_root() {
                if layout.key().is_pointer() {
                    heap::write(lineage.data() + 4 * (layout.slots() - 1 - hidden), layout);
                }
                layout = layout.parent();
            }
            cell = lineage.value();
            heap::store_value(self.word(LINEAGE), cell);
        }
        let lineage = Bytes(cell.address());
        heap::slice(lineage.data(), lineage.len() / 4)
    }

    pub fn root(mut self) -> Layout {
        while !self.is_root() {
            self = self.parent();
        }
        self
    }

    /// An array of the enumerable string keys, shared by all who ask.
    pub fn enumerable_keys(self) -> Object {
        let known = heap::read_value(self.word(ENUMERABLE_KEYS));
        if known.is_object() {
            return Object::of(known);
        }
        let keys = Object::array_with_capacity(0);
        for layout in self.lineage() {
            if layout.attributes() & attributes::ENUMERABLE != 0 && layout.key().is_string() {
                keys.push(layout.key());
            }
        }
        heap::store_value(self.word(ENUMERABLE_KEYS), keys.value());
        keys
    }

    /// The child with one more property or restriction, unless it is new and there are too many.
    pub fn extend(self, key: Value, attributes: u8, growth: Growth) -> Option<Layout> {
        let matches = |child: Layout| child.parent() == self && child.key() == key && child.attributes() == attributes;
        // Computed keys may have been chosen to collide, and a dictionary copes with that.
        let mut patience = if growth == Growth::Keyed { MOST_KEYED_PROBES } else { u32::MAX };
        let known: Layout = heap::read(Table(Bytes(TRANSITIONS.get())).probe(transition_hash(self, key), |child| {
            patience -= 1;
            patience == 0 || matches(child)
        }));
        if known.0 != 0 {
            return (patience != 0).then_some(known);
        }
        let (slots, layouts) = match growth {
            Growth::Named => (1024, layouts::LIMIT),
            Growth::Keyed => (128, layouts::LIMIT / 4),
        };
        let affordable = heap::read_u32(vm::STATIC_LAYOUT_COUNT) + heap::limit_bytes() / HEAP_BYTES_PER_LAYOUT;
        let is_long = key.is_string() && key.as_string().len() > LONGEST_KEY;
        (self.slots() < slots && COUNT.get() < layouts.min(affordable) && !is_long)
            .then(|| self.create(key, attributes))
    }

    pub fn restrict(self, restriction: u8) -> Option<Layout> {
        self.extend(Value::int(restriction.into()), 0, Growth::Named)
    }

    /// The layout with the same keys and restrictions, and the attributes that `change` gives.
    pub fn rebuild(self, change: &dyn Fn(Name, u8) -> u8) -> Option<Layout> {
        let mut result = self.root();
        for layout in self.lineage() {
            result = result.extend(layout.key(), change(layout.name(), layout.attributes()), Growth::Named)?;
        }
        if self.restrictions() == 0 { Some(result) } else { result.restrict(self.restrictions()) }
    }

    fn create(self, key: Value, attributes: u8) -> Layout {
        let child = Layout(COUNT.get());
        if child.0 * WORDS == Values(RECORDS.get()).len() {
            resize(2 * child.0);
        }
        COUNT.set(child.0 + 1);
        let mut facts = Facts { parent: self.0, attributes, ..self.facts() };
        if key.is_int() {
            facts.flags |= key.address() as u8;
        } else {
            facts.slots += 1;
            if key.is_symbol() || attributes != attributes::PLAIN {
                facts.flags |= IRREGULAR;
            }
        }
        heap::store_value(child.word(KEY), key);
        heap::write(child.word(FACTS), facts);
        child.enter();
        child
    }

    fn enter(self) {
        Table(Bytes(TRANSITIONS.get())).insert(transition_hash(self.parent(), self.key()), self);
    }
}
