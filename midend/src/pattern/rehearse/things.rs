//! The values and the heap of a rehearsal.

use super::Rehearsal;
use crate::pattern::Home;
use aotc_ir::high::{CellId, Constant, FuncId, Key, Property, StaticCell, Type};
use aotc_layout::cell::kind;
use aotc_regexp::Flags;
use cranelift_entity::EntityRef;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::rc::Rc;

pub type Text = Rc<[u16]>;

/// Longer text, and a longer array, is not known.
pub const MAX_LENGTH: usize = 1 << 14;
const MAX_PROTOTYPES: usize = 16;

#[derive(Clone, Default, PartialEq)]
pub enum Val {
    #[default]
    Unknown,
    /// Neither a string nor a cell.
    Primitive(Constant),
    Text(Text),
    /// The static cells come first.
    Thing(usize),
}

pub const UNDEFINED: Val = Val::Primitive(Constant::Undefined);
pub const HOLE: Val = Val::Primitive(Constant::Hole);

#[derive(Clone, Default)]
pub enum Kind {
    #[default]
    Object,
    Array,
    /// With its environment.
    Closure(FuncId, Val),
    /// With its source, and its place among the candidates.
    RegExp(Text, Flags, usize),
    /// An environment or a symbol.
    Other,
}

#[derive(Default)]
pub struct Thing {
    pub kind: Kind,
    pub prototype: Option<Val>,
    pub properties: IndexMap<Text, Val, FxBuildHasher>,
    /// Elements or slots.
    pub items: Vec<Val>,
}

pub fn units(text: &str) -> Text {
    text.encode_utf16().collect()
}

impl Val {
    pub fn number(n: f64) -> Val {
        Val::Primitive(Constant::number(n))
    }

    pub fn bool(truth: bool) -> Val {
        Val::Primitive(Constant::Bool(truth))
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Val::Primitive(constant) = self { constant.as_number() } else { None }
    }

    pub fn as_index(&self) -> Option<usize> {
        self.as_number().filter(|&n| n.fract() == 0.0 && (0.0..MAX_LENGTH as f64).contains(&n)).map(|n| n as usize)
    }

    pub fn as_text(&self) -> Option<&Text> {
        if let Val::Text(text) = self { Some(text) } else { None }
    }

    /// ToString, for text and for the numbers that patterns count with.
    pub fn to_text(&self) -> Option<Text> {
        self.as_text().cloned().or_else(|| Some(units(&self.as_index()?.to_string())))
    }

    pub fn truth(&self) -> Option<bool> {
        match self {
            Val::Unknown => None,
            Val::Primitive(Constant::Bool(truth)) => Some(*truth),
            Val::Primitive(constant) => Some(constant.as_number().is_some_and(|n| n != 0.0 && !n.is_nan())),
            Val::Text(text) => Some(!text.is_empty()),
            Val::Thing(_) => Some(true),
        }
    }
}

impl Rehearsal<'_> {
    pub(super) fn constant(&self, constant: Constant) -> Val {
        match constant {
            Constant::String(text) if self.cx.program.strings.units(text).len() > MAX_LENGTH => Val::Unknown,
            Constant::String(text) => Val::Text(self.cx.program.strings.units(text).into()),
            Constant::Cell(cell) => Val::Thing(cell.index()),
            _ => Val::Primitive(constant),
        }
    }

    pub(super) fn builtin(&self, name: &str) -> Val {
        Val::Thing(self.cx.builtin(name).index())
    }

    pub(super) fn name(&self, key: Key) -> Option<Text> {
        self.constant(key.into()).as_text().cloned()
    }

    /// Joins pieces of text, at the price of copying them.
    pub(super) fn join(&mut self, pieces: &[Text], separator: &[u16]) -> Option<Val> {
        let length: usize = pieces.iter().map(|piece| piece.len() + separator.len()).sum();
        self.spend(length / 64);
        (length <= MAX_LENGTH).then(|| Val::Text(pieces.join(separator).into()))
    }

    pub(super) fn make(&mut self, kind: Kind, prototype: Option<Val>, items: Vec<Val>) -> Val {
        self.spend(items.len());
        self.things.insert(self.thing_count, Thing { kind, prototype, items, ..Thing::default() });
        self.thing_count += 1;
        Val::Thing(self.thing_count - 1)
    }

    pub(super) fn object(&mut self) -> Val {
        self.make(Kind::Object, Some(self.builtin("ObjectPrototype")), Vec::new())
    }

    pub(super) fn array(&mut self, items: Vec<Val>) -> Val {
        self.make(Kind::Array, Some(self.builtin("ArrayPrototype")), items)
    }

    pub(super) fn thing(&mut self, value: &Val) -> Option<&mut Thing> {
        let &Val::Thing(index) = value else { return None };
        if !self.things.contains_key(&index) {
            self.things.insert(index, self.copy_of(CellId::new(index)));
        }
        self.things.get_mut(&index)
    }

    fn copy_of(&self, cell: CellId) -> Thing {
        let all = |constants: &[Constant]| constants.iter().map(|&constant| self.constant(constant)).collect();
        let object = match &self.cx.program.cells[cell] {
            StaticCell::Object(object) => object,
            StaticCell::Environment { slots, .. } => {
                return Thing { kind: Kind::Other, items: all(slots), ..Thing::default() };
            }
            _ => return Thing { kind: Kind::Other, ..Thing::default() },
        };
        let properties = object.properties.iter().filter_map(|&(key, property)| {
            let value = if let Property::Data { value, .. } = property { self.constant(value) } else { Val::Unknown };
            Some((self.name(key)?, value))
        });
        Thing {
            kind: match object.function {
                Some((id, environment)) => Kind::Closure(id, self.constant(environment)),
                None if object.kind == kind::ARRAY => Kind::Array,
                None => Kind::Object,
            },
            prototype: object.prototype.map(|cell| Val::Thing(cell.index())),
            properties: properties.collect(),
            items: all(&object.elements),
        }
    }

    pub(super) fn kind(&mut self, value: &Val) -> Option<Kind> {
        Some(self.thing(value)?.kind.clone())
    }

    /// The elements of an array.
    pub(super) fn items(&mut self, value: &Val) -> Option<Vec<Val>> {
        let items = self.thing(value).filter(|thing| matches!(thing.kind, Kind::Array))?.items.clone();
        self.spend(items.len());
        Some(items)
    }

    pub(super) fn type_of(&mut self, value: &Val) -> Option<Type> {
        Some(match *value {
            Val::Primitive(constant) => self.cx.type_of(constant),
            Val::Text(_) => Type::STRING,
            _ => match self.kind(value)? {
                Kind::Array => Type::ARRAY,
                Kind::Closure(..) => Type::FUNCTION,
                Kind::Object | Kind::RegExp(..) => Type::OTHER_OBJECT,
                Kind::Other => return None,
            },
        })
    }

    pub(super) fn get(&mut self, receiver: &Val, name: &Text) -> Option<Val> {
        let is_length = name.iter().copied().eq("length".encode_utf16());
        let mut holder = match receiver {
            Val::Text(text) if is_length => return Some(Val::number(text.len() as f64)),
            Val::Text(_) => self.builtin("StringPrototype"),
            _ => receiver.clone(),
        };
        for _ in 0..MAX_PROTOTYPES {
            let thing = self.thing(&holder)?;
            match (thing.properties.get(name), &thing.prototype) {
                (Some(value), _) => return Some(value.clone()),
                _ if is_length && matches!(thing.kind, Kind::Array) => {
                    return Some(Val::number(thing.items.len() as f64));
                }
                (None, Some(prototype)) => holder = prototype.clone(),
                (None, None) => return Some(UNDEFINED),
            }
        }
        None
    }

    pub(super) fn set(&mut self, receiver: &Val, name: Text, value: &Val) -> Option<Val> {
        self.note_home(value, || Home::Property(name.clone()));
        self.thing(receiver)?.properties.insert(name, value.clone())
    }

    pub(super) fn get_keyed(&mut self, receiver: &Val, key: &Val) -> Option<Val> {
        match key.as_index() {
            Some(index) => Some(self.thing(receiver)?.items.get(index).cloned().unwrap_or(UNDEFINED)),
            None => self.get(receiver, key.as_text()?),
        }
    }

    pub(super) fn set_keyed(&mut self, receiver: &Val, key: &Val, value: &Val) -> Option<Val> {
        let Some(index) = key.as_index() else { return self.set(receiver, key.as_text()?.clone(), value) };
        let items = &mut self.thing(receiver)?.items;
        let added = (index + 1).saturating_sub(items.len());
        items.resize(items.len() + added, UNDEFINED);
        items[index] = value.clone();
        self.spend(added);
        None
    }

    /// If the value is a pattern, or an array of them, notes that code may get it from there.
    pub(super) fn note_home(&mut self, value: &Val, home: impl Fn() -> Home) {
        for value in self.items(value).unwrap_or_else(|| vec![value.clone()]) {
            if let Some(Kind::RegExp(.., candidate)) = self.kind(&value) {
                self.candidates[candidate].homes.insert(home());
            }
        }
    }
}
