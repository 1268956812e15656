//! Writes the memory that a program starts with, at the addresses where it will lie.
//!
//! First come the shared words, then the cells that hold pointers, then strings and other leaves,
//! and last the records that lowered code asks for as it is resolved.

use super::reach::Live;
use crate::context::Cx;
use crate::lower::{Body, FuncIds};
use aotc_ir::high::{CellId, Constant, FuncId, Key, LayoutId, Property, Shape, StaticCell, StaticObject, StrId};
use aotc_ir::low::{Data, Symbol};
use aotc_layout::cell::{self, kind};
use aotc_layout::object::{self, function, layouts};
use aotc_layout::value::{self, Tag};
use aotc_layout::{string, vm};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::mem::offset_of;

pub struct Image<'a> {
    cx: &'a Cx,
    live: &'a Live,
    ids: FuncIds,
    data: Data,
    addresses: FxHashMap<Constant, u32>,
    infos: FxHashMap<FuncId, u32>,
    sources: FxHashMap<FuncId, Symbol>,
    /// Where the objects, the strings and the other leaves end.
    ends: [u32; 3],
    /// Each static layout's parent with its attributes, and its key's address.
    layouts: IndexSet<(u32, u32), FxBuildHasher>,
}

/// The parts of a static object that need memory beside the object itself.
struct Parts {
    hidden: u32,
    capacity: u32,
    properties: Vec<(Key, Property)>,
}

fn values_bytes(count: usize) -> u32 {
    if count == 0 { 0 } else { cell::CONTENTS + 8 * count as u32 }
}

impl<'a> Image<'a> {
    pub fn new(cx: &'a Cx, live: &'a Live, ids: FuncIds, sources: FxHashMap<FuncId, Symbol>) -> Image<'a> {
        let mut image = Image {
            cx,
            live,
            ids,
            data: Data { bytes: vec![0; (vm::END - vm::START) as usize], align: 16, ..Default::default() },
            addresses: FxHashMap::default(),
            infos: FxHashMap::default(),
            sources,
            ends: [0; 3],
            layouts: IndexSet::default(),
        };
        image.write32(vm::EMPTY_VALUES, kind::VALUES.into());
        image.write32(vm::STATIC_CELLS, vm::END);
        let (roots, leaves): (Vec<CellId>, Vec<CellId>) = live.cells.iter().partition(|&&cell| {
            matches!(cx.program.cells[cell], StaticCell::Object(_) | StaticCell::Environment { .. })
        });
        for &cell in &roots {
            let address = image.reserve(image.root_bytes(cell));
            image.addresses.insert(Constant::Cell(cell), address);
        }
        image.write32(vm::STATIC_CELLS_END, image.end());
        image.addresses.entry(Constant::Cell(cx.builtin("BigIntPrototype"))).or_insert(0);
        image.ends[0] = image.end();
        image.write_strings();
        image.ends[1] = image.end();
        leaves.into_iter().for_each(|cell| image.write_leaf(cell));
        image.ends[2] = image.end();
        roots.into_iter().for_each(|cell| image.write_root(cell));
        image
    }

    pub fn finish(mut self) -> Data {
        let words: Vec<u32> = self.layouts.iter().flat_map(|&(parent, key)| [parent, key]).collect();
        let table = self.append_words(&words);
        self.write32(vm::STATIC_LAYOUTS, table);
        self.write32(vm::STATIC_LAYOUT_COUNT, self.layouts.len() as u32);
        Data { size: self.data.bytes.len() as u32, ..self.data }
    }

    /// What the bytes so far are for.
    pub fn shares(&self) -> [(&'static str, u32); 4] {
        let [objects, strings, leaves] = self.ends;
        [
            ("static objects", objects - vm::START),
            ("strings", strings - objects),
            ("patterns, symbols and BigInts", leaves - strings),
            ("sites, layouts and function records", self.end() - leaves + 8 * self.layouts.len() as u32),
        ]
    }

    /// Takes away all that lies from the address on. Nothing before it may have been relocated since.
    pub fn split_off(&mut self, address: u32) -> Data {
        let start = address - vm::START;
        let kept = self.data.relocations.iter().rposition(|found| found.0 < start).map_or(0, |last| last + 1);
        let relocations =
            self.data.relocations.drain(kept..).map(|(offset, symbol)| (offset - start, symbol)).collect();
        Data { bytes: self.data.bytes.split_off(start as usize), relocations, ..Data::default() }
    }

    pub fn end(&self) -> u32 {
        vm::START + self.data.bytes.len() as u32
    }

    /// Zeros, aligned as a cell.
    fn reserve(&mut self, bytes: u32) -> u32 {
        let start = self.data.bytes.len().next_multiple_of(8);
        self.data.bytes.resize(start + bytes as usize, 0);
        vm::START + start as u32
    }

    pub fn append(&mut self, bytes: &[u8]) {
        self.data.bytes.extend(bytes);
    }

    pub fn append_words(&mut self, words: &[u32]) -> u32 {
        self.data.bytes.resize(self.data.bytes.len().next_multiple_of(4), 0);
        let address = self.end();
        self.data.bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        address
    }

    pub fn write(&mut self, address: u32, bytes: &[u8]) {
        self.data.bytes[(address - vm::START) as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn write32(&mut self, address: u32, word: u32) {
        self.write(address, &word.to_le_bytes());
    }

    fn write64(&mut self, address: u32, bits: u64) {
        self.write(address, &bits.to_le_bytes());
    }

    pub fn relocate(&mut self, address: u32, symbol: Symbol) {
        self.data.relocations.push((address - vm::START, symbol));
    }

    pub fn table_index(&self, body: Body) -> Symbol {
        Symbol::Func(self.ids.get(body))
    }

    /// Of a string or a cell, if it is live.
    pub fn address(&self, constant: Constant) -> Option<u32> {
        self.addresses.get(&constant).copied()
    }

    pub fn boxed(&self, constant: Constant) -> u64 {
        let tag = match constant {
            Constant::Undefined => return value::UNDEFINED,
            Constant::Null => return value::NULL,
            Constant::Hole => return value::HOLE,
            Constant::Bool(truth) => return Tag::Bool.with(truth.into()),
            Constant::Number(bits) => return value::number(f64::from_bits(bits)),
            Constant::String(_) => Tag::String,
            Constant::Cell(cell) => match self.cx.program.cells[cell] {
                StaticCell::Object(_) => Tag::Object,
                StaticCell::Environment { .. } | StaticCell::Bytes(_) => Tag::Cell,
                StaticCell::Symbol { .. } => Tag::Symbol,
                StaticCell::BigInt { .. } => Tag::BigInt,
            },
        };
        tag.with(self.addresses[&constant])
    }

    fn extend_layout(&mut self, parent: u32, key: Key, attributes: u8) -> u32 {
        let record = (parent << 8 | u32::from(attributes), self.addresses[&key.into()]);
        layouts::FIRST_STATIC + self.layouts.insert_full(record).0 as u32
    }

    pub fn layout(&mut self, layout: LayoutId) -> u32 {
        let all = &self.cx.program.layouts;
        let lineage: Vec<LayoutId> = all.lineage(layout).collect();
        let steps = lineage.iter().rev().filter_map(|&id| all.last(id));
        steps.fold(lineage[lineage.len() - 1].0, |parent, (_, key, attributes)| {
            self.extend_layout(parent, key, attributes)
        })
    }

    pub fn header(&mut self, shape: Shape) -> u32 {
        object::header(shape.kind, shape.capacity, self.layout(shape.layout))
    }

    pub fn info_if_value(&mut self, id: FuncId) -> Option<u32> {
        self.live.closures.contains(&id).then(|| self.info(id))
    }

    pub fn info(&mut self, id: FuncId) -> u32 {
        if let Some(&address) = self.infos.get(&id) {
            return address;
        }
        let func = &self.cx.program.funcs[id];
        let source = self.sources.get(&id).copied();
        let flags = (u8::from(func.is_class) * function::CLASS) | (u8::from(func.is_strict) * function::STRICT);
        let address = self.append_words(&[
            self.addresses[&Constant::String(func.name)],
            u32::from(func.length) | u32::from(self.cx.capacity_for(id)) << 16 | u32::from(flags) << 24,
            0,
            if self.live.needs_source && !func.is_builtin { func.source_bytes } else { 0 },
        ]);
        source.into_iter().for_each(|text| self.relocate(address + offset_of!(function::Info, source) as u32, text));
        self.infos.insert(id, address);
        address
    }

    fn write_string(&mut self, text: StrId) -> (u32, u32) {
        let units = self.cx.program.strings.units(text);
        let is_wide = units.iter().any(|&unit| unit > 0xFF);
        let header = u32::from(kind::STRING) | string::INTERNED | (u32::from(is_wide) * string::WIDE);
        let (address, hash) = (self.reserve(0), string::hash(units.iter().copied()));
        self.append_words(&[header, units.len() as u32, hash, address + string::FLAT_UNITS]);
        units.iter().for_each(|unit| self.append(&unit.to_le_bytes()[..1 + usize::from(is_wide)]));
        self.addresses.insert(Constant::String(text), address);
        (address, hash)
    }

    fn write_strings(&mut self) {
        let mut table = vec![0; (self.live.strings.len() * 4 / 3 + 1).next_power_of_two()];
        let mask = table.len() - 1;
        for &text in &self.live.strings {
            let (address, hash) = self.write_string(text);
            let free = (hash as usize & mask..).map(|index| index & mask).find(|&index| table[index] == 0);
            table[free.expect("the table has room")] = address;
        }
        let address = self.append_words(&table);
        self.write32(vm::STATIC_STRINGS, address);
        self.write32(vm::STATIC_STRINGS_MASK, mask as u32);
    }

    fn write_leaf(&mut self, id: CellId) {
        let address = self.reserve(0);
        self.addresses.insert(Constant::Cell(id), address);
        match &self.cx.program.cells[id] {
            StaticCell::Symbol { description, private } => {
                let header = u32::from(kind::SYMBOL) | (u32::from(*private) * cell::PRIVATE);
                self.append_words(&[header, string::hash([address as u16, (address >> 16) as u16].into_iter())]);
                self.append(&self.boxed(description.map_or(Constant::Undefined, Constant::String)).to_le_bytes());
            }
            StaticCell::BigInt { negative, digits } => {
                self.append_words(&[
                    u32::from(kind::BIGINT) | (u32::from(*negative) * cell::NEGATIVE),
                    digits.len() as u32,
                ]);
                digits.iter().for_each(|digit| self.append(&digit.to_le_bytes()));
            }
            StaticCell::Bytes(bytes) => {
                self.append_words(&[kind::BYTES.into(), bytes.len() as u32]);
                self.append(bytes);
            }
            StaticCell::Object(_) | StaticCell::Environment { .. } => unreachable!("these hold pointers"),
        }
    }

    fn parts(&self, id: CellId, object: &StaticObject) -> Parts {
        let hidden = match object.function {
            Some((id, _)) => self.cx.program.funcs[id].closure_shape().capacity.into(),
            None => object.hidden.len() as u32,
        };
        let is_shell = self.live.shells.contains(&id);
        let keeps = |&(key, _): &(Key, Property)| !is_shell && !self.live.dropped.contains(&(id, key));
        let properties: Vec<_> = object.properties.iter().copied().filter(keeps).collect();
        let inline = if object.kind == kind::ARRAY { 0 } else { properties.len() as u32 };
        let capacity = object.capacity.map_or((hidden + inline).min(object::MAX_CAPACITY.into()), u32::from);
        Parts { hidden, capacity, properties }
    }

    fn root_bytes(&self, id: CellId) -> u32 {
        match &self.cx.program.cells[id] {
            StaticCell::Object(object) => {
                let Parts { hidden, capacity, properties } = self.parts(id, object);
                let accessors = properties.iter().filter(|found| matches!(found.1, Property::Accessor { .. })).count();
                object::slot(capacity)
                    + values_bytes((properties.len() + hidden as usize).saturating_sub(capacity as usize))
                    + values_bytes(object.elements.len())
                    + values_bytes(2) * accessors as u32
            }
            StaticCell::Environment { slots, .. } => values_bytes(slots.len()).max(cell::CONTENTS),
            _ => unreachable!("a leaf"),
        }
    }

    /// Writes a cell at `next` and moves that on, unless there are no values.
    fn write_values(&mut self, next: &mut u32, values: &[u64]) -> u32 {
        if values.is_empty() {
            return vm::EMPTY_VALUES;
        }
        let address = std::mem::replace(next, *next + values_bytes(values.len()));
        self.write64(address, u64::from(kind::VALUES) | (values.len() as u64) << 32);
        values
            .iter()
            .enumerate()
            .for_each(|(index, &bits)| self.write64(address + cell::CONTENTS + 8 * index as u32, bits));
        address
    }

    fn box_all(&self, constants: &[Constant]) -> Vec<u64> {
        constants.iter().map(|&constant| self.boxed(constant)).collect()
    }

    fn write_root(&mut self, id: CellId) {
        let mut address = self.addresses[&Constant::Cell(id)];
        match &self.cx.program.cells[id] {
            StaticCell::Object(object) => self.write_object(id, address, object),
            StaticCell::Environment { slots, .. } => {
                self.write32(address, kind::VALUES.into());
                self.write_values(&mut address, &self.box_all(slots));
            }
            _ => unreachable!("a leaf"),
        }
    }

    fn write_object(&mut self, id: CellId, address: u32, object: &StaticObject) {
        let Parts { hidden, capacity, properties } = self.parts(id, object);
        let (mut kind, mut layout, mut slots) = (object.kind, hidden, self.box_all(&object.hidden));
        let is_shell = self.live.shells.contains(&id);
        if let Some((id, environment)) = object.function {
            kind = self.cx.program.funcs[id].closure_shape().kind;
            let mirror = crate::passes::globals::own_data(object, self.cx.names.prototype)
                .filter(|_| (object.is_builtin || self.cx.program.funcs[id].is_class) && !is_shell);
            slots = vec![
                u64::from(self.info(id)) << 32,
                self.boxed(if is_shell { Constant::Undefined } else { environment }),
                self.boxed(mirror.unwrap_or(Constant::Hole)),
            ];
            slots.truncate(hidden as usize);
            if !is_shell {
                self.relocate(address + object::slot(function::CODE), self.table_index(Body::Entry(id)));
            }
            if is_shell || object.properties.is_empty() {
                layout = layouts::LAZY_FUNCTION;
            }
        }
        let mut next = address + object::slot(capacity);
        for (key, property) in properties {
            let (bits, attributes) = match property {
                Property::Data { value, attributes } => (self.boxed(value), attributes),
                Property::Accessor { get, set, attributes } => {
                    (Tag::Cell.with(self.write_values(&mut next, &self.box_all(&[get, set]))), attributes)
                }
            };
            slots.push(bits);
            layout = self.extend_layout(layout, key, attributes);
        }
        let (inline, overflow) = slots.split_at(slots.len().min(capacity as usize));
        inline.iter().enumerate().for_each(|(index, &bits)| self.write64(address + object::slot(index as u32), bits));
        let flags = (u32::from(object.is_builtin || object.is_watched) * object::WATCHED)
            | (u32::from(object.is_builtin) * object::PRISTINE);
        let words = [
            object::header(kind, capacity as u8, layout) | flags,
            object.prototype.map_or(0, |cell| self.addresses[&Constant::Cell(cell)]),
            self.write_values(&mut next, overflow),
            self.write_values(&mut next, &self.box_all(&object.elements)),
        ];
        words.into_iter().enumerate().for_each(|(index, word)| self.write32(address + 4 * index as u32, word));
    }
}
