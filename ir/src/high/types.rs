//! Proven types: a set of kinds of value, and a range for integers.
//!
//! `INT` means an integer within the range, never `-0`. `DOUBLE` means any Number, so it covers
//! `INT`; a type with both says no more, but asks for a box that keeps integers as integers.

use std::fmt;
use std::ops::BitOr;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type {
    bits: u16,
    /// Both zero without `INT`.
    min: i64,
    max: i64,
}

const INT: u16 = 1;
const DOUBLE: u16 = 2;

const fn of(bits: u16) -> Type {
    let limit = if bits & INT == 0 { 0 } else { Type::MAX_SAFE };
    Type { bits, min: -limit, max: limit }
}

impl Type {
    pub const MAX_SAFE: i64 = (1 << 53) - 1;

    /// No value: the instruction has none, or never finishes.
    pub const NONE: Type = of(0);
    pub const INT: Type = of(INT);
    pub const INT32: Type = Type::int(i32::MIN as i64, i32::MAX as i64);
    pub const UINT32: Type = Type::int(0, u32::MAX as i64);
    pub const DOUBLE: Type = of(DOUBLE);
    pub const NUMBER: Type = of(INT | DOUBLE);
    pub const BOOL: Type = of(1 << 2);
    pub const UNDEFINED: Type = of(1 << 3);
    pub const NULL: Type = of(1 << 4);
    pub const STRING: Type = of(1 << 5);
    pub const SYMBOL: Type = of(1 << 6);
    pub const BIGINT: Type = of(1 << 7);
    /// An object of kind `ARRAY`; not a proxy for one.
    pub const ARRAY: Type = of(1 << 8);
    /// Anything callable.
    pub const FUNCTION: Type = of(1 << 9);
    pub const OTHER_OBJECT: Type = of(1 << 10);
    pub const HOLE: Type = of(1 << 11);
    /// An environment or another internal cell.
    pub const CELL: Type = of(1 << 12);

    pub const NULLISH: Type = of(Type::UNDEFINED.bits | Type::NULL.bits);
    pub const NUMERIC: Type = of(Type::NUMBER.bits | Type::BIGINT.bits);
    /// What ToInt32 takes without a call: a Number, or a value whose payload is its result.
    pub const BITS: Type = of(Type::NUMBER.bits | Type::BOOL.bits | Type::NULLISH.bits);
    /// What `ToPropertyKey` gives, and leaves as it is.
    pub const PROPERTY_KEY: Type = of(Type::NUMBER.bits | Type::STRING.bits | Type::SYMBOL.bits);
    pub const PRIMITIVE: Type = of((1 << 8) - 1);
    pub const OBJECT: Type = of(Type::ARRAY.bits | Type::FUNCTION.bits | Type::OTHER_OBJECT.bits);
    /// Whatever a program can see.
    pub const VALUE: Type = of(Type::PRIMITIVE.bits | Type::OBJECT.bits);
    pub const ANY: Type = of((1 << 13) - 1);
    /// What the collector must know about.
    pub const POINTER: Type =
        of(Type::STRING.bits | Type::SYMBOL.bits | Type::BIGINT.bits | Type::OBJECT.bits | Type::CELL.bits);

    /// Wider names first.
    pub const NAMES: &[(&str, Type)] = &[
        ("any", Type::ANY),
        ("value", Type::VALUE),
        ("primitive", Type::PRIMITIVE),
        ("object", Type::OBJECT),
        ("number", Type::NUMBER),
        ("double", Type::DOUBLE),
        ("int", Type::INT),
        ("bool", Type::BOOL),
        ("undefined", Type::UNDEFINED),
        ("null", Type::NULL),
        ("string", Type::STRING),
        ("symbol", Type::SYMBOL),
        ("bigint", Type::BIGINT),
        ("array", Type::ARRAY),
        ("function", Type::FUNCTION),
        ("other", Type::OTHER_OBJECT),
        ("hole", Type::HOLE),
        ("cell", Type::CELL),
    ];

    /// The bounds are inclusive, and safe integers.
    pub const fn int(min: i64, max: i64) -> Type {
        if min > max { Type::NONE } else { Type { bits: INT, min, max } }
    }

    pub fn of_number(n: f64) -> Type {
        let int = n as i64;
        let exact = (int as f64).to_bits() == n.to_bits() && int.unsigned_abs() <= Type::MAX_SAFE as u64;
        if exact { Type::int(int, int) } else { Type::DOUBLE }
    }

    pub fn of_kind(kind: u8) -> Type {
        use aotc_layout::cell::kind;
        match kind {
            kind::ARRAY => Type::ARRAY,
            kind::FIRST_CALLABLE.. => Type::FUNCTION,
            _ => Type::OTHER_OBJECT,
        }
    }

    /// An object of any of these kinds.
    pub fn of_kinds(kinds: impl IntoIterator<Item = u8>) -> Type {
        kinds.into_iter().map(Type::of_kind).fold(Type::NONE, Type::join)
    }

    /// The bounds, if this is a type of integers alone.
    pub fn range(self) -> Option<(i64, i64)> {
        (self.bits == INT).then_some((self.min, self.max))
    }

    pub fn is_none(self) -> bool {
        self.bits == 0
    }

    /// Whether every value of this type is also of `other`.
    pub fn is(self, other: Type) -> bool {
        if other.bits & DOUBLE != 0 {
            return self.bits & !(other.bits | INT) == 0;
        }
        self.bits & !other.bits == 0 && (self.bits & INT == 0 || (other.min <= self.min && self.max <= other.max))
    }

    pub fn may_be(self, other: Type) -> bool {
        !self.meet(other).is_none()
    }

    pub fn join(self, other: Type) -> Type {
        let bits = self.bits | other.bits;
        match (self.bits & INT != 0, other.bits & INT != 0) {
            _ if bits & DOUBLE != 0 => of(bits),
            (true, true) => Type { bits, min: self.min.min(other.min), max: self.max.max(other.max) },
            (true, false) => Type { bits, ..self },
            (false, _) => Type { bits, ..other },
        }
    }

    pub fn meet(self, other: Type) -> Type {
        let rest = of(self.bits & other.bits & !(INT | DOUBLE));
        let (a, b) = (self.numbers(), other.numbers());
        let numbers = match (a.range(), b.range()) {
            _ if a.is_none() || b.is_none() => Type::NONE,
            (Some(a), Some(b)) => Type::int(a.0.max(b.0), a.1.min(b.1)),
            (Some(_), None) => a,
            (None, Some(_)) => b,
            (None, None) => of(a.bits & b.bits),
        };
        rest.join(numbers)
    }

    /// What is left when a value is known not to be of `other`.
    pub fn without(self, other: Type) -> Type {
        let rest = of(self.bits & !other.bits & !(INT | DOUBLE));
        if self.numbers().is(other) { rest } else { rest.join(self.numbers()) }
    }

    /// The part of this type that is numbers.
    pub fn numbers(self) -> Type {
        Type { bits: self.bits & (INT | DOUBLE), ..self }
    }
}

impl BitOr for Type {
    type Output = Type;
    fn bitor(self, other: Type) -> Type {
        self.join(other)
    }
}

impl fmt::Debug for Type {
    /// Prints such as `int[0,255]|undefined`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut left = self.bits;
        let mut parts = Vec::new();
        for &(name, ty) in Type::NAMES {
            if ty.bits & !left == 0 {
                left &= !ty.bits;
                let bounded = ty.bits == INT && self.numbers() != Type::INT;
                parts.push(if bounded { format!("int[{},{}]", self.min, self.max) } else { name.to_owned() });
            }
        }
        f.write_str(&if parts.is_empty() { "none".to_owned() } else { parts.join("|") })
    }
}
