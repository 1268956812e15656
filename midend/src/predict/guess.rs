//! What a value is likely to be. Nothing here is proven: a wrong guess costs a side exit.

use aotc_ir::Value;
use aotc_ir::high::{ArithOp, CellId, FuncId, Type};
use cranelift_entity::entity_impl;
use smallvec::SmallVec;

/// One analysis of a function: for all its callers, or for one call.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ContextId(u32);
entity_impl!(ContextId, "context");

/// Stands for all the objects that come from one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Thing {
    /// A plain array about whose elements nothing is known.
    AnyArray,
    Array(ContextId, Value),
    /// A closure of the program's, or any function of the built-ins that is not static.
    Function(FuncId),
    /// The `prototype` that a constructor starts with.
    Prototype(FuncId),
    /// Made with this `new.target`.
    Instance(FuncId),
    Literal(FuncId, Value),
    /// Made by `Object.create`.
    Created(FuncId, Value),
    /// The first `exports` of the CommonJS module that this function loads.
    Exports(FuncId),
    Static(CellId),
    /// An `arguments` object.
    Arguments(ContextId, Value),
    /// A built-in iterator of this kind.
    Iterator(u8, ContextId, Value),
    /// An instance of a built-in class, by its prototype. A collection is told apart by where it is made.
    Builtin(CellId, Option<(FuncId, Value)>),
    /// Objects that only a profile knows of.
    Seen(u32),
}

impl Thing {
    pub fn is_array(self) -> bool {
        matches!(self, Thing::AnyArray | Thing::Array(..))
    }
}

/// An integer that comes from small literals alone. Among doubles it is just one of them.
pub const LITERAL: u16 = 1;
/// A product of such integers, which may be `-0` or large.
pub const PRODUCT: u16 = 1 << 1;
pub const INT32: u16 = 1 << 2;
/// An integer that may need more than 32 bits, or their sign.
pub const WIDE: u16 = 1 << 3;
/// A Number that is usually an integer.
pub const MIXED: u16 = 1 << 4;
pub const DOUBLE: u16 = 1 << 5;
pub const TRUE: u16 = 1 << 6;
pub const FALSE: u16 = 1 << 7;
pub const UNDEFINED: u16 = 1 << 8;
pub const NULL: u16 = 1 << 9;
pub const HOLE: u16 = 1 << 10;
pub const STRING: u16 = 1 << 11;
pub const SYMBOL: u16 = 1 << 12;
pub const BIGINT: u16 = 1 << 13;
/// The analysis lost track: it may be anything besides.
pub const UNKNOWN: u16 = 1 << 14;

/// A sum of integers, which may be a running total and so outgrow 32 bits. Among doubles it is just one of them.
pub const TOTAL: u16 = 1 << 15;

pub const NUMBERS: u16 = TOTAL | LITERAL | PRODUCT | INT32 | WIDE | MIXED | DOUBLE;
pub const BOOL: u16 = TRUE | FALSE;
/// These mostly stand for "not yet", and are gone by the time that a value is used.
pub const ABSENT: u16 = UNDEFINED | NULL | HOLE;

pub const PRIMITIVES: [(u16, Type); 8] = [
    (NUMBERS, Type::NUMBER),
    (BOOL, Type::BOOL),
    (UNDEFINED, Type::UNDEFINED),
    (NULL, Type::NULL),
    (HOLE, Type::HOLE),
    (STRING, Type::STRING),
    (SYMBOL, Type::SYMBOL),
    (BIGINT, Type::BIGINT),
];

/// The largest literal that is taken to be a count or an index, and not part of a hash.
pub const SMALL: f64 = (1 << 22) as f64;

/// A counter that goes up by no more than this at a time is taken to stay within 32 bits.
const LARGEST_STEP: f64 = 16.0;

/// How to hold a likely Number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Int32,
    Wide,
    /// Boxed, with a test at each operation.
    Either,
    Double,
}

impl Form {
    pub fn ty(self) -> Type {
        match self {
            Form::Int32 => Type::INT32,
            Form::Wide => Type::INT,
            Form::Either => Type::NUMBER,
            Form::Double => Type::DOUBLE,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Guess {
    pub bits: u16,
    /// Sorted.
    pub things: SmallVec<[Thing; 1]>,
}

/// Beyond this, a set says too little to be worth its cost.
const MAX_THINGS: usize = 12;

impl From<u16> for Guess {
    fn from(bits: u16) -> Guess {
        Guess { bits, things: SmallVec::new() }
    }
}

impl From<Thing> for Guess {
    fn from(thing: Thing) -> Guess {
        Guess { bits: 0, things: [thing].into() }
    }
}

impl Guess {
    /// From a type that a built-in declares.
    pub fn of_type(ty: Type) -> Guess {
        let mut guess = if ty.may_be(Type::OTHER_OBJECT | Type::FUNCTION) {
            return UNKNOWN.into();
        } else if ty.may_be(Type::ARRAY) {
            Guess::from(Thing::AnyArray)
        } else {
            Guess::default()
        };
        for (bits, _) in PRIMITIVES.into_iter().filter(|&(_, all)| ty.may_be(all)) {
            guess.bits |= match bits {
                NUMBERS if ty.numbers().is(Type::INT32) => INT32,
                NUMBERS if ty.numbers() == Type::DOUBLE => DOUBLE,
                NUMBERS => MIXED,
                _ => bits,
            };
        }
        guess
    }

    pub fn of_number(n: f64) -> Guess {
        match Type::of_number(n).range() {
            Some(_) if n.abs() <= SMALL => LITERAL,
            Some(_) => WIDE,
            // These mark "none" among integers as often as among doubles.
            None if !n.is_finite() => PRODUCT,
            None => DOUBLE,
        }
        .into()
    }

    pub fn has(&self, bits: u16) -> bool {
        self.bits & bits != 0
    }

    pub fn is_empty(&self) -> bool {
        self.bits & !HOLE == 0 && self.things.is_empty()
    }

    /// Whether it is some of these primitives and, absence aside, nothing else.
    pub fn is(&self, bits: u16) -> bool {
        self.has(bits) && self.bits & !(bits | ABSENT) == 0 && self.things.is_empty()
    }

    /// The things, if absence aside it is nothing else.
    pub fn only_things(&self) -> Option<&[Thing]> {
        (self.bits & !ABSENT == 0 && !self.things.is_empty()).then_some(&self.things)
    }

    /// Returns whether it grew. Things for which there is no room go to `lost`.
    pub fn absorb(&mut self, other: &Guess, lost: &mut impl FnMut(Thing)) -> bool {
        let before = (self.bits, self.things.len());
        self.bits |= other.bits;
        for &thing in &other.things {
            let Err(index) = self.things.binary_search(&thing) else { continue };
            if self.things.len() < MAX_THINGS || thing == Thing::AnyArray {
                self.things.insert(index, thing);
                continue;
            }
            lost(thing);
            if !thing.is_array() {
                self.bits |= UNKNOWN;
            } else if self.things[0] != Thing::AnyArray {
                self.things.insert(0, Thing::AnyArray);
            }
        }
        before != (self.bits, self.things.len())
    }

    /// The form for an operand that must be a Number. Programs seldom do arithmetic on anything else,
    /// so where the analysis has lost track, what else it has gathered is ignored.
    pub fn form(&self) -> Option<Form> {
        let has_other = self.has(STRING | BOOL | SYMBOL) || !self.things.is_empty();
        if !self.has(NUMBERS | UNKNOWN) || self.has(BIGINT) || (has_other && !self.has(UNKNOWN)) {
            None
        } else if self.has(DOUBLE) && !self.has(INT32 | WIDE | MIXED) {
            Some(Form::Double)
        } else if self.has(DOUBLE | PRODUCT | MIXED | UNKNOWN) {
            Some(Form::Either)
        } else {
            Some(if self.has(WIDE | TOTAL) { Form::Wide } else { Form::Int32 })
        }
    }

    /// What ToNumber makes of it.
    pub fn as_numbers(&self) -> u16 {
        let is_other = self.has(STRING | UNKNOWN) || !self.things.is_empty();
        let converted = if is_other && !self.has(DOUBLE) { MIXED } else { 0 };
        self.bits & NUMBERS | converted | if self.has(BOOL) { LITERAL } else { 0 }
    }
}

/// The likely result on Numbers. `factor` is a literal operand.
pub fn on_numbers(op: ArithOp, x: u16, y: u16, factor: Option<f64>) -> u16 {
    let is_double = |bits: u16| Guess::from(bits).form() == Some(Form::Double);
    let both = x | y;
    match op {
        _ if x == 0 || y == 0 => 0,
        ArithOp::ShiftRightUnsigned => WIDE,
        _ if op.is_bitwise() => INT32,
        ArithOp::Divide => DOUBLE,
        _ if is_double(x) || is_double(y) || (op == ArithOp::Multiply && both & DOUBLE != 0) => DOUBLE,
        ArithOp::Add if factor.is_none_or(|step| step.abs() > LARGEST_STEP) => both | TOTAL,
        ArithOp::Add | ArithOp::Subtract => both,
        ArithOp::Remainder if y & !(LITERAL | INT32) == 0 && x & WIDE != 0 => x & !(WIDE | TOTAL) | INT32,
        ArithOp::Remainder if y & !(LITERAL | INT32) == 0 => both & !TOTAL,
        ArithOp::Remainder => both,
        ArithOp::Multiply if factor.is_some_and(is_safe_factor) => both | if both & INT32 != 0 { WIDE } else { TOTAL },
        _ if both & (INT32 | WIDE | MIXED) != 0 => MIXED,
        _ => PRODUCT,
    }
}

/// Whether multiplying an integer by this is likely to give a safe integer, and never gives `-0`.
pub fn is_safe_factor(n: f64) -> bool {
    (1.0..=SMALL).contains(&n) && n.fract() == 0.0
}
