//! Checks the heap before a collection, under `--stress gc`. It shares no walk with the collector.
//!
//! Every pointer that can be reached must lead to a cell of the kind that its holder expects, which lies wholly in
//! memory that is in use and overlaps no other. Every pointer into the nursery from outside must be remembered.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::ops::Range;

use aotc_layout::cell::{CONTENTS, SYMBOL_DESCRIPTION, kind};
use aotc_layout::value::Tag;
use aotc_layout::{object, vm};

use super::memory::{read_u32, read_value};
use super::nursery::{self, POINTER_FIELD, REMEMBERED, WHOLE_CELL, is_young};
use super::trace::{self, WEAK_PAIRS, cell_bytes};
use super::{collect, limit, malloc, space};
use crate::global::Global;
use crate::object::Object;
use crate::string::{self, Str};
use crate::{buffer, host};

/// Each collection pays for checking so many words, so a large heap is checked less often.
const WORDS_PER_COLLECTION: u32 = 256;
/// Noting a cell costs as much as checking so many words.
const WORDS_PER_CELL: u32 = 24;

static DEBT: Global<u32> = Global::new(0);
/// While the roots hooks run for the verifier, the cells that they keep.
static HOOKED_ROOTS: Global<Option<Vec<u32>>> = Global::new(None);

/// What a pointer must lead to.
#[derive(Clone, Copy)]
enum Expected {
    Kind(u8),
    Object,
    /// Anything but an object.
    Internal,
    Any,
}

#[derive(Default)]
struct Verifier {
    /// From the start to the end of each cell that has been reached, other than static ones.
    cells: BTreeMap<u32, u32>,
    unchecked: Vec<u32>,
    /// Without their low bits.
    remembered_places: BTreeSet<u32>,
    /// From start to end. These overlap where an array has dropped a prefix.
    remembered_cells: BTreeMap<u32, u32>,
    words: u32,
}

#[cold]
fn report(fault: &str, address: u32) -> ! {
    let mut digits = [0; 20];
    let address = core::str::from_utf8(host::decimal(address.into(), &mut digits)).unwrap_or_default();
    host::fail(&["the heap is damaged: ", fault, ", at address ", address].concat())
}

#[inline(always)]
fn require(holds: bool, fault: &str, address: u32) {
    if !holds {
        report(fault, address);
    }
}

fn is_static(address: u32) -> bool {
    address < read_u32(vm::HEAP_START) && !is_young(address)
}

/// The part of memory in which a cell at this address would have to lie.
fn area_of(address: u32) -> Range<u32> {
    let (start, bytes) = if is_static(address) {
        (vm::START, read_u32(vm::HEAP_START) - vm::START)
    } else if !is_young(address) {
        (limit::start(), space::extent())
    } else if address >= nursery::eden() {
        (nursery::eden(), nursery::eden_bytes())
    } else {
        trace::survivors()
    };
    start..start + bytes
}

impl Verifier {
    fn note_remembered(&mut self) {
        for entry in (0..REMEMBERED.len()).map(|index| REMEMBERED.get(index)) {
            let place = entry & !(POINTER_FIELD | WHOLE_CELL);
            if entry & WHOLE_CELL == 0 {
                self.remembered_places.insert(place);
            } else {
                self.remembered_cells.insert(place, place + cell_bytes(place));
            }
        }
    }

    fn is_remembered(&self, place: u32) -> bool {
        self.remembered_places.contains(&place)
            || self.remembered_cells.range(..=place).next_back().is_some_and(|(_, &end)| place < end)
    }

    fn overlaps_a_cell(&self, start: u32, bytes: u32) -> bool {
        bytes != 0 && self.cells.range(..start + bytes).next_back().is_some_and(|(_, &end)| end > start)
    }

    /// `place` is where the pointer lies, for the message.
    fn reach(&mut self, cell: u32, expected: Expected, place: u32) {
        let area = area_of(cell);
        require(area.contains(&cell), "a pointer leads to no cell", place);
        let found = super::kind(cell);
        let is_internal = (kind::VALUES..=WEAK_PAIRS).contains(&found);
        let is_right = match expected {
            Expected::Kind(kind) => found == kind,
            Expected::Object => found >= kind::FIRST_OBJECT,
            Expected::Internal => is_internal,
            Expected::Any => is_internal || found >= kind::FIRST_OBJECT,
        };
        require(is_right, "a pointer leads to the wrong kind of cell", place);
        if is_static(cell) || self.cells.contains_key(&cell) {
            return;
        }
        let bytes = cell_bytes(cell);
        require(cell.is_multiple_of(8) && bytes <= area.end - cell, "a cell is out of bounds", cell);
        require(!self.overlaps_a_cell(cell, bytes), "two cells overlap", cell);
        self.cells.insert(cell, cell + bytes);
        self.unchecked.push(cell);
        self.words += WORDS_PER_CELL;
    }

    fn reach_value(&mut self, slot: u32) {
        const EXPECTED: [(Tag, Expected); 5] = [
            (Tag::Object, Expected::Object),
            (Tag::String, Expected::Kind(kind::STRING)),
            (Tag::Symbol, Expected::Kind(kind::SYMBOL)),
            (Tag::BigInt, Expected::Kind(kind::BIGINT)),
            (Tag::Cell, Expected::Internal),
        ];
        let value = read_value(slot);
        if let Some(&(_, expected)) = EXPECTED.iter().find(|&&(tag, _)| value.is(tag)) {
            self.reach(value.address(), expected, slot);
        }
    }

    fn check_barrier(&self, place: u32) {
        let is_known = is_young(place) || !is_young(read_u32(place)) || self.is_remembered(place);
        require(is_known, "a pointer into the nursery was not remembered", place);
    }

    fn check_field(&mut self, field: u32, expected: Expected) {
        self.check_barrier(field);
        self.reach(read_u32(field), expected, field);
    }

    fn check_slots(&mut self, slots: Range<u32>) {
        self.words += (slots.end - slots.start) / 8;
        for slot in slots.step_by(8).filter(|&slot| read_value(slot).is_pointer()) {
            self.check_barrier(slot);
            self.reach_value(slot);
        }
    }

    fn check_object(&mut self, object: Object, end: u32) {
        if read_u32(object.0 + object::PROTOTYPE) != 0 {
            self.check_field(object.0 + object::PROTOTYPE, Expected::Object);
        }
        self.check_field(object.0 + object::OVERFLOW, Expected::Kind(kind::VALUES));
        self.check_field(object.0 + object::ELEMENTS, Expected::Kind(kind::VALUES));
        self.check_slots(object.0 + object::SLOTS..end);
        let is_view = object.is_typed_array() || object.kind() == kind::DATA_VIEW;
        require(!is_view || buffer::is_within_buffer(object), "a view reaches beyond its buffer", object.0);
    }

    fn check_string(&mut self, text: Str) {
        match string::form(text) {
            string::Form::Rope(halves) => {
                halves.into_iter().for_each(|field| self.check_field(field, Expected::Kind(kind::STRING)));
                let length: u32 = halves.into_iter().map(|field| Str(read_u32(field)).len()).sum();
                require(length == text.len(), "a rope is not as long as its halves", text.0);
            }
            string::Form::Units { owner, field, bytes } => {
                field.inspect(|&field| self.check_barrier(field));
                self.reach(owner, Expected::Internal, text.0);
                let is_within = owner < bytes.start && bytes.end <= owner + cell_bytes(owner);
                require(is_within, "a string's units lie outside their cell", text.0);
            }
        }
    }

    fn check_cell(&mut self, cell: u32) {
        let end = cell + cell_bytes(cell);
        match super::kind(cell) {
            kind::FIRST_OBJECT.. => self.check_object(Object(cell), end),
            kind::VALUES | WEAK_PAIRS => self.check_slots(cell + CONTENTS..end),
            kind::SYMBOL => self.check_slots(cell + SYMBOL_DESCRIPTION..end),
            kind::STRING => self.check_string(Str(cell)),
            _ => {}
        }
    }

    fn check_all(&mut self, fp: u32) {
        self.note_remembered();
        collect::for_each_static_cell(|cell| self.check_cell(cell));
        collect::for_each_root_slot(fp, |slot| self.reach_value(slot));
        HOOKED_ROOTS.set(Some(Vec::new()));
        trace::condemn_all();
        collect::run_root_hooks(collect::Collection::Minor);
        for root in HOOKED_ROOTS.with(Option::take).into_iter().flatten() {
            self.reach(root, Expected::Any, root);
        }
        while let Some(cell) = self.unchecked.pop() {
            self.check_cell(cell);
        }
        let require_apart = |start, bytes| require(!self.overlaps_a_cell(start, bytes), "a live cell was freed", start);
        space::for_each_free_run(require_apart);
        malloc::for_each_block(require_apart);
    }
}

/// Notes a cell that a roots hook keeps, if the hook runs for the verifier.
pub fn takes_root(cell: u32) -> bool {
    HOOKED_ROOTS.with(|roots| roots.as_mut().map(|roots| roots.push(cell)).is_some())
}

#[inline(never)]
pub fn when_due(fp: u32) {
    DEBT.set(DEBT.get().saturating_sub(WORDS_PER_COLLECTION));
    if DEBT.get() == 0 {
        let mut verifier = Verifier::default();
        verifier.check_all(fp);
        DEBT.set(verifier.words);
    }
}
