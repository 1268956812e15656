//! Constants, and the cells that exist before a program starts.

use super::{FuncId, ScopeId};
use aotc_layout::object::{attributes, layouts};
use cranelift_entity::{EntityRef, entity_impl};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StrId(u32);
entity_impl!(StrId, "str");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CellId(u32);
entity_impl!(CellId, "cell");

/// Interned UTF-16 text.
#[derive(Clone, Debug, Default)]
pub struct Strings(IndexSet<Box<[u16]>, FxBuildHasher>);

impl Strings {
    pub fn intern_units(&mut self, units: &[u16]) -> StrId {
        StrId::new(self.0.get_index_of(units).unwrap_or_else(|| self.0.insert_full(units.into()).0))
    }

    pub fn intern(&mut self, text: &str) -> StrId {
        self.intern_units(&text.encode_utf16().collect::<Vec<_>>())
    }

    pub fn units(&self, id: StrId) -> &[u16] {
        &self.0[id.index()]
    }

    /// For messages: a lone surrogate is replaced.
    pub fn text(&self, id: StrId) -> String {
        String::from_utf16_lossy(self.units(id))
    }

    /// Whether the text could be an array index or a typed array's numeric key. It errs towards yes.
    pub fn may_be_numeric(&self, id: StrId) -> bool {
        let starts_like_number = |&unit: &u16| u8::try_from(unit).is_ok_and(|c| c.is_ascii_digit() || c == b'-');
        self.units(id).first().is_some_and(starts_like_number)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Undefined,
    Null,
    Hole,
    Bool(bool),
    /// The bits of a double.
    Number(u64),
    String(StrId),
    Cell(CellId),
}

impl Constant {
    pub fn number(n: f64) -> Constant {
        Constant::Number(if n.is_nan() { aotc_layout::value::NAN } else { n.to_bits() })
    }

    pub fn as_number(self) -> Option<f64> {
        match self {
            Constant::Number(bits) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }
}

/// The name of a property. Text for which [`Strings::may_be_numeric`] holds is never one:
/// it goes through the keyed operations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    String(StrId),
    Symbol(CellId),
}

impl From<Key> for Constant {
    fn from(key: Key) -> Constant {
        match key {
            Key::String(text) => Constant::String(text),
            Key::Symbol(cell) => Constant::Cell(cell),
        }
    }
}

/// A list of hidden slots and then keys. The linker renumbers the layouts that it keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LayoutId(pub u32);

impl LayoutId {
    pub const EMPTY: LayoutId = LayoutId(0);

    pub fn root(hidden_slots: usize) -> LayoutId {
        assert!(hidden_slots < layouts::ROOTS as usize, "too many hidden slots");
        LayoutId(hidden_slots as u32)
    }
}

/// The transition tree: each layout but a root is its parent and one more property.
#[derive(Clone, Debug, Default)]
pub struct Layouts(IndexSet<(LayoutId, Key, u8), FxBuildHasher>);

impl Layouts {
    /// `parent` must not have the key yet.
    pub fn extend(&mut self, parent: LayoutId, key: Key, attributes: u8) -> LayoutId {
        LayoutId(layouts::FIRST_STATIC + self.0.insert_full((parent, key, attributes)).0 as u32)
    }

    /// The layout that assigning a new key leads to, if it has been made.
    pub fn transition(&self, parent: LayoutId, key: Key) -> Option<LayoutId> {
        let index = self.0.get_index_of(&(parent, key, attributes::PLAIN))?;
        Some(LayoutId(layouts::FIRST_STATIC + index as u32))
    }

    /// The parent, and the last key with its attributes.
    pub fn last(&self, layout: LayoutId) -> Option<(LayoutId, Key, u8)> {
        layout.0.checked_sub(layouts::FIRST_STATIC).map(|index| self.0[index as usize])
    }

    /// The layout and its ancestors, up to the root.
    pub fn lineage(&self, layout: LayoutId) -> impl Iterator<Item = LayoutId> + '_ {
        std::iter::successors(Some(layout), |&id| self.last(id).map(|(parent, ..)| parent))
    }

    /// The longest layout that both start with. A parent is numbered before its children.
    pub fn common_ancestor(&self, mut a: LayoutId, mut b: LayoutId) -> Option<LayoutId> {
        while a != b {
            (a, b) = (a.min(b), self.last(a.max(b))?.0);
        }
        Some(a)
    }

    /// In the order of their slots.
    pub fn keys(&self, layout: LayoutId) -> Vec<Key> {
        let mut keys: Vec<Key> = self.lineage(layout).filter_map(|id| self.last(id)).map(|last| last.1).collect();
        keys.reverse();
        keys
    }

    pub fn slot_count(&self, layout: LayoutId) -> u32 {
        let (depth, root) = self.lineage(layout).enumerate().last().unwrap();
        root.0 + depth as u32
    }

    /// The slot and attributes of a key.
    pub fn find(&self, layout: LayoutId, key: Key) -> Option<(u32, u8)> {
        let (parent, _, attributes) = self.lineage(layout).filter_map(|id| self.last(id)).find(|last| last.1 == key)?;
        Some((self.slot_count(parent), attributes))
    }
}

/// What an object's header says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    /// One of `aotc_layout::cell::kind`.
    pub kind: u8,
    pub capacity: u8,
    pub layout: LayoutId,
}

impl Shape {
    pub const PLAIN_ARRAY: Shape = Shape { kind: aotc_layout::cell::kind::ARRAY, capacity: 1, layout: LayoutId(1) };
}

#[derive(Clone, Debug)]
pub enum StaticCell {
    Object(StaticObject),
    Environment {
        scope: ScopeId,
        slots: Vec<Constant>,
    },
    Symbol {
        description: Option<StrId>,
        private: bool,
    },
    /// 64-bit digits, lowest first, the last not zero.
    BigInt {
        negative: bool,
        digits: Vec<u64>,
    },
    Bytes(Vec<u8>),
}

impl StaticCell {
    /// The values in it, apart from its keys and a function's environment.
    pub fn held(&self) -> Vec<Constant> {
        match self {
            StaticCell::Environment { slots, .. } => slots.clone(),
            StaticCell::Object(object) => {
                let mut held = [&object.hidden[..], &object.elements].concat();
                held.extend(object.prototype.map(Constant::Cell));
                object.properties.iter().for_each(|&(_, property)| match property {
                    Property::Data { value, .. } => held.push(value),
                    Property::Accessor { get, set, .. } => held.extend([get, set]),
                });
                held
            }
            StaticCell::Symbol { .. } | StaticCell::BigInt { .. } | StaticCell::Bytes(_) => Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct StaticObject {
    pub kind: u8,
    pub prototype: Option<CellId>,
    /// For a function, its code and environment. The linker makes the hidden slots from them.
    /// A function with no `properties` gets `length`, `name` and `prototype` when first asked;
    /// otherwise they must be listed.
    pub function: Option<(FuncId, Constant)>,
    /// For anything else. An array's is its length.
    pub hidden: Vec<Constant>,
    pub properties: Vec<(Key, Property)>,
    pub elements: Vec<Constant>,
    /// It starts `PRISTINE`, and properties that no code can ask for are left out.
    pub is_builtin: bool,
    /// It starts `WATCHED`, as what is known to be a prototype does.
    pub is_watched: bool,
    /// For a literal, which must have the header that was predicted: the number of its inline slots.
    pub capacity: Option<u8>,
}

#[derive(Clone, Copy, Debug)]
pub enum Property {
    Data {
        value: Constant,
        attributes: u8,
    },
    /// `attributes` includes `ACCESSOR`.
    Accessor {
        get: Constant,
        set: Constant,
        attributes: u8,
    },
}
