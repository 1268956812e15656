//! Collects the generated routines, and says where the parts of a value lie.
//!
//! The canonical ABI has two forms of each value: in memory, and *flat*, as parameters and results. The linker
//! keeps flat values in slots of eight bytes, so the two differ only in their offsets and in the width of small
//! integers. Memory is little-endian, so a slot that the cases of a variant share needs no conversion.

use crate::world::{Compound, Form, World};
use aotc_ir::low::Boundary;
use indexmap::IndexSet;
use std::fmt;
use wit_parser::abi::{FlatTypes, WasmType};
use wit_parser::{Int, Resolve, SizeAlign, Type, TypeId};

const SLOT_BYTES: usize = Boundary::SLOT_BYTES as usize;

/// Displays as the expression for its address.
#[derive(Clone, Copy)]
pub struct Place {
    base: &'static str,
    offset: usize,
    pub is_flat: bool,
}

impl Place {
    pub fn memory(base: &'static str) -> Place {
        Place { base, offset: 0, is_flat: false }
    }

    pub fn slots(base: &'static str) -> Place {
        Place { base, offset: 0, is_flat: true }
    }

    fn after(self, bytes: usize) -> Place {
        Place { offset: self.offset + bytes, ..self }
    }

    pub fn slot(self, index: usize) -> Place {
        self.after(index * SLOT_BYTES)
    }

    /// Of a string or a list, whose address lies here.
    pub fn length(self) -> Place {
        self.after(if self.is_flat { SLOT_BYTES } else { 4 })
    }

    /// The element that a tag, a Boolean or flags are held as.
    pub fn element(self, width: Int) -> &'static str {
        match width {
            Int::U8 if !self.is_flat => "Uint8",
            Int::U16 if !self.is_flat => "Uint16",
            _ => "Int32",
        }
    }

    pub fn load(self, element: &str) -> String {
        format!("$load(\"{element}\", {self}, 0)")
    }

    pub fn store(self, element: &str, value: impl fmt::Display) -> String {
        format!("$store(\"{element}\", {self}, 0, {value});\n")
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.offset == 0 { f.write_str(self.base) } else { write!(f, "({} + {}) | 0", self.base, self.offset) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    /// From the host's form to JavaScript's.
    Lift,
    Lower,
}

pub struct Routines<'w> {
    pub world: &'w World,
    pub text: String,
    /// Whether the host must allocate, to pass some value.
    pub host_allocates: bool,
    sizes: SizeAlign,
    /// With whether each is for the flat form.
    wanted: IndexSet<(Direction, TypeId, bool)>,
}

pub fn flags_width(count: usize) -> Int {
    match count {
        ..=8 => Int::U8,
        9..=16 => Int::U16,
        _ => Int::U32,
    }
}

impl<'w> Routines<'w> {
    pub fn new(world: &'w World) -> Routines<'w> {
        let mut sizes = SizeAlign::default();
        sizes.fill(&world.resolve);
        Routines { world, text: String::new(), host_allocates: false, sizes, wanted: IndexSet::new() }
    }

    /// The name of the routine for a type, which is written later.
    pub fn routine(&mut self, direction: Direction, id: TypeId, at: Place) -> String {
        let index = self.wanted.insert_full((direction, id, at.is_flat)).0;
        format!("abiConvert{index}")
    }

    pub fn finish(mut self) -> (String, bool) {
        let mut done = 0;
        while let Some(&(direction, id, is_flat)) = self.wanted.get_index(done) {
            let at = Place { is_flat, ..Place::memory("address") };
            let name = self.routine(direction, id, at);
            let routine = match direction {
                // Analysed with its caller, so that the program's code is made for these shapes.
                Direction::Lift => {
                    let (result, body) = (self.annotation(Type::Id(id)), self.lift_body(id, at));
                    format!("/** @inline */\nfunction {name}(address: i32): {result} {{\n{body}}}\n")
                }
                Direction::Lower => {
                    let body = self.lower_body(id, at);
                    format!("function {name}(value: unknown, address: i32, what: string): void {{\n{body}}}\n")
                }
            };
            self.text += &routine;
            done += 1;
        }
        (self.text, self.host_allocates)
    }

    /// What lifting a value of the type is proven to give.
    pub fn annotation(&self, ty: Type) -> String {
        let plain = match self.world.form(ty) {
            Form::Boolean => "boolean",
            Form::Numeric(numeric) if numeric.is_bigint() => "bigint",
            Form::Numeric(_) => "number",
            Form::Char | Form::String => "string",
            Form::Compound(id) => match self.world.compound(id) {
                Compound::List(_, Some(numeric)) => return format!("Js{}Array", numeric.element()),
                Compound::List(..) | Compound::Tuple(_) => "unknown[]",
                Compound::Text(_) | Compound::Enum(..) => "string",
                Compound::Nullable(inner, absent) => return format!("{} | {absent}", self.annotation(inner)),
                Compound::Record(_) | Compound::Flags(_) | Compound::Tagged(..) => "JsObject",
            },
        };
        plain.into()
    }

    pub fn size(&self, ty: Type) -> usize {
        self.sizes.size(&ty).size_wasm32()
    }

    pub fn size_of_all(&self, types: &[Type]) -> usize {
        self.sizes.record(types).size.size_wasm32()
    }

    /// The places of the fields of a record, or of a function's parameters.
    pub fn fields(&self, types: &[Type], at: Place) -> Vec<Place> {
        if !at.is_flat {
            return self.sizes.field_offsets(types).into_iter().map(|field| at.after(field.0.size_wasm32())).collect();
        }
        let mut storage = [WasmType::I32; Resolve::MAX_FLAT_PARAMS];
        let mut before = FlatTypes::new(&mut storage);
        let place = |ty| {
            let place = at.slot(before.to_vec().len());
            self.world.resolve.push_flat(ty, &mut before);
            place
        };
        types.iter().map(place).collect()
    }

    /// The place of whichever of these follows a tag.
    pub fn payload(&self, tag: Int, cases: &[Option<Type>], at: Place) -> Place {
        if at.is_flat {
            at.slot(1)
        } else {
            at.after(self.sizes.payload_offset(tag, cases.iter().map(Option::as_ref)).size_wasm32())
        }
    }
}
