//! How a JavaScript value is held in a machine value, and the conversions between those forms.
//!
//! The form follows from the proven type. A boxed Number may have either tag, so unboxing handles
//! both; a conversion to a narrower form is exact only because the type says that the value fits.

use super::emit::Emitter;
use aotc_ir::high::Type;
use aotc_ir::low::{self, BinaryOp as B, Op, UnaryOp as U};
use aotc_ir::{Block, Value};
use aotc_layout::value::Tag;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rep {
    Boxed,
    Int32,
    Uint32,
    Int64,
    Double,
    Bool,
    Pointer(Tag),
}

pub const POINTER_TAGS: [(Type, Tag); 5] = [
    (Type::CELL, Tag::Cell),
    (Type::BIGINT, Tag::BigInt),
    (Type::SYMBOL, Tag::Symbol),
    (Type::STRING, Tag::String),
    (Type::OBJECT, Tag::Object),
];

impl Rep {
    pub fn of(ty: Type) -> Rep {
        match ty.range() {
            Some(_) if ty.is(Type::INT32) => Rep::Int32,
            Some(_) if ty.is(Type::UINT32) => Rep::Uint32,
            Some(_) => Rep::Int64,
            None if ty == Type::DOUBLE => Rep::Double,
            None if ty == Type::BOOL => Rep::Bool,
            None if ty.is_none() => Rep::Boxed,
            None => POINTER_TAGS.iter().find(|(all, _)| ty.is(*all)).map_or(Rep::Boxed, |&(_, tag)| Rep::Pointer(tag)),
        }
    }

    pub fn machine_type(self) -> low::Type {
        match self {
            Rep::Boxed | Rep::Int64 => low::Type::I64,
            Rep::Double => low::Type::F64,
            Rep::Int32 | Rep::Uint32 | Rep::Bool | Rep::Pointer(_) => low::Type::I32,
        }
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Rep::Int32 | Rep::Uint32 | Rep::Int64)
    }

    pub fn holding(self, value: Value, ty: Type) -> Held {
        Held { value, rep: self, ty }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    pub value: Value,
    pub rep: Rep,
    pub ty: Type,
}

impl Emitter<'_> {
    pub fn convert(&mut self, x: Held, rep: Rep) -> Value {
        match rep {
            _ if x.rep == rep => x.value,
            Rep::Boxed => self.boxed(x),
            Rep::Int32 | Rep::Uint32 | Rep::Bool | Rep::Pointer(_) => self.word(x),
            Rep::Int64 => self.int64(x),
            Rep::Double => self.double(x),
        }
    }

    /// In the form that `ty` asks for. A pointer stays boxed, as unboxing it later costs nothing.
    pub fn settle(&mut self, x: Held, ty: Type) -> Held {
        match Rep::of(ty) {
            Rep::Pointer(_) if x.rep == Rep::Boxed => Held { ty, ..x },
            rep => rep.holding(self.convert(x, rep), ty),
        }
    }

    /// Takes a boxed value of which it is known that an int32 has the `Int` tag.
    pub fn unbox_canonical(&mut self, boxed: Value, ty: Type) -> Held {
        match Rep::of(ty) {
            Rep::Int32 => Rep::Int32.holding(self.payload(boxed), ty),
            _ => self.settle(Rep::Boxed.holding(boxed, ty), ty),
        }
    }

    pub fn boxed(&mut self, x: Held) -> Value {
        match x.rep {
            Rep::Boxed => x.value,
            Rep::Int32 => self.tagged(Tag::Int, x.value),
            Rep::Bool => self.tagged(Tag::Bool, x.value),
            Rep::Pointer(tag) => self.tagged(tag, x.value),
            Rep::Double => self.unary(U::I64ReinterpretF64, x.value),
            Rep::Uint32 | Rep::Int64 => {
                let wide = self.int64(x);
                if self.is_compact && !x.ty.is(Type::INT32) {
                    return self.kernel("outline_from_int64", &[wide]);
                }
                let narrow = self.unary(U::I64Extend32S, wide);
                let fits = self.binary(B::I64Eq, narrow, wide);
                let as_int = |out: &mut Self| {
                    let word = out.payload(wide);
                    out.tagged(Tag::Int, word)
                };
                self.usually(fits, low::Type::I64, as_int, |out| {
                    let double = out.unary(U::F64ConvertI64S, wide);
                    out.unary(U::I64ReinterpretF64, double)
                })
            }
        }
    }

    /// Boxed, with the `Int` tag if it is a Number that can have it.
    pub fn boxed_canonically(&mut self, x: Held) -> Value {
        if !x.ty.is(Type::NUMBER) || x.ty.is(Type::INT) {
            let settled = self.settle(x, x.ty);
            return self.boxed(settled);
        }
        let (not_int, join) = (self.new_block(), self.new_join(low::Type::I64));
        let int = self.checked_integer(x, Type::INT32, not_int);
        let boxed = self.boxed(int);
        self.jump(join, &[boxed], not_int);
        let boxed = self.boxed(x);
        self.join(join, boxed)
    }

    /// An address, a Boolean, or a Number modulo 2^32.
    pub fn word(&mut self, x: Held) -> Value {
        match x.rep {
            Rep::Int32 | Rep::Uint32 | Rep::Bool | Rep::Pointer(_) => x.value,
            Rep::Int64 => self.payload(x.value),
            Rep::Boxed if !x.ty.may_be(Type::NUMBER) => self.payload(x.value),
            Rep::Boxed => {
                let tag = self.tag_of(x.value);
                let is_tagged = self.with(B::I32GeU, tag, Tag::Int as u32);
                let truncate = |out: &mut Self| {
                    let double = out.unary(U::F64ReinterpretI64, x.value);
                    out.kernel("number_to_int32", &[double])
                };
                self.usually(is_tagged, low::Type::I32, |out| out.payload(x.value), truncate)
            }
            Rep::Double => {
                let wide = self.op(Op::TruncateLoosely, &[x.value], low::Type::I64);
                let biased = self.with(B::I64Add, wide, 1u64 << 62);
                let is_exact = self.with(B::I64GeS, biased, 0u64);
                let slowly = |out: &mut Self| out.kernel("number_to_int32", &[x.value]);
                self.usually(is_exact, low::Type::I32, |out| out.payload(wide), slowly)
            }
        }
    }

    pub fn int64(&mut self, x: Held) -> Value {
        match x.rep {
            Rep::Int64 => x.value,
            Rep::Int32 if x.ty.is(Type::UINT32) => self.unary(U::I64ExtendI32U, x.value),
            Rep::Int32 => self.unary(U::I64ExtendI32S, x.value),
            Rep::Uint32 | Rep::Bool | Rep::Pointer(_) => self.unary(U::I64ExtendI32U, x.value),
            Rep::Double => self.op(Op::TruncateLoosely, &[x.value], low::Type::I64),
            Rep::Boxed if self.is_compact => self.kernel("outline_to_int64", &[x.value]),
            Rep::Boxed => {
                let is_int = self.has_tag(x.value, Tag::Int);
                self.usually(
                    is_int,
                    low::Type::I64,
                    |out| out.unary(U::I64Extend32S, x.value),
                    |out| {
                        let double = out.unary(U::F64ReinterpretI64, x.value);
                        out.op(Op::TruncateLoosely, &[double], low::Type::I64)
                    },
                )
            }
        }
    }

    pub fn double(&mut self, x: Held) -> Value {
        match x.rep {
            Rep::Double => x.value,
            Rep::Int32 => self.unary(U::F64ConvertI32S, x.value),
            Rep::Uint32 | Rep::Int64 | Rep::Bool | Rep::Pointer(_) => {
                let wide = self.int64(x);
                self.unary(U::F64ConvertI64S, wide)
            }
            Rep::Boxed if self.is_compact => self.kernel("outline_to_double", &[x.value]),
            Rep::Boxed => {
                let is_int = self.has_tag(x.value, Tag::Int);
                let from_int = |out: &mut Self| {
                    let int = out.payload(x.value);
                    out.unary(U::F64ConvertI32S, int)
                };
                self.choose(is_int, low::Type::F64, from_int, |out| out.unary(U::F64ReinterpretI64, x.value))
            }
        }
    }

    /// Any Number as a double. Leaves for `fail` with anything else.
    pub fn checked_double(&mut self, x: Held, fail: Block) -> Value {
        if x.rep != Rep::Boxed {
            self.require_type(x, Type::NUMBER, fail);
            return self.double(x);
        }
        let is_double = self.with(B::I64LtU, x.value, Tag::Int.with(0));
        self.usually(
            is_double,
            low::Type::F64,
            |out| out.unary(U::F64ReinterpretI64, x.value),
            |out| {
                let is_int = out.has_tag(x.value, Tag::Int);
                out.leave_unless(is_int, fail);
                let int = out.payload(x.value);
                out.unary(U::F64ConvertI32S, int)
            },
        )
    }

    /// The value as an integer of the type. Leaves for `fail` if it is not one.
    pub fn checked_integer(&mut self, x: Held, ty: Type, fail: Block) -> Held {
        let rep = Rep::of(ty);
        match x.rep {
            Rep::Boxed => {
                let is_int = self.has_tag(x.value, Tag::Int);
                let from_int = |out: &mut Self| {
                    let int = Rep::Int32.holding(out.payload(x.value), Type::INT32);
                    out.checked_integer(int, ty, fail).value
                };
                // Any other tag reads as NaN, which is no integer.
                let from_double = |out: &mut Self| {
                    let double = out.unary(U::F64ReinterpretI64, x.value);
                    out.checked_integer(Rep::Double.holding(double, Type::DOUBLE), ty, fail).value
                };
                rep.holding(self.usually(is_int, rep.machine_type(), from_int, from_double), ty)
            }
            Rep::Double => {
                // Comparing bits rejects -0 and NaN too.
                let wide = self.op(Op::TruncateLoosely, &[x.value], low::Type::I64);
                let back = self.unary(U::F64ConvertI64S, wide);
                let bits = [back, x.value].map(|double| self.unary(U::I64ReinterpretF64, double));
                let is_exact = self.binary(B::I64Eq, bits[0], bits[1]);
                self.leave_unless(is_exact, fail);
                self.checked_range(wide, ty, fail)
            }
            Rep::Int32 | Rep::Uint32 | Rep::Int64 if x.ty.is(ty) => rep.holding(self.convert(x, rep), ty),
            Rep::Int32 | Rep::Uint32 | Rep::Int64 => {
                let wide = self.int64(x);
                self.checked_range(wide, ty, fail)
            }
            Rep::Bool | Rep::Pointer(_) => {
                let never = self.new_block();
                self.jump(fail, &[], never);
                rep.holding(self.op(Op::Const(0), &[], rep.machine_type()), ty)
            }
        }
    }

    pub fn checked_range(&mut self, wide: Value, ty: Type, fail: Block) -> Held {
        let (min, max) = ty.range().expect("an integer type");
        let fits = if ty == Type::INT32 {
            let narrow = self.unary(U::I64Extend32S, wide);
            self.binary(B::I64Eq, narrow, wide)
        } else {
            let above = self.with(B::I64Sub, wide, min as u64);
            self.with(B::I64LeU, above, (max - min) as u64)
        };
        self.leave_unless(fits, fail);
        self.settle(Rep::Int64.holding(wide, ty), ty)
    }

    /// The index as an `i32`. Leaves for `fail` unless it is an integer from zero and below `limit`.
    pub fn checked_index(&mut self, index: Held, limit: Value, fail: Block) -> Value {
        let index = if index.rep.is_integer() { index } else { self.checked_integer(index, Type::INT32, fail) };
        let is_below = if index.rep == Rep::Int64 {
            let limit = self.unary(U::I64ExtendI32U, limit);
            self.binary(B::I64LtU, index.value, limit)
        } else {
            self.binary(B::I32LtU, index.value, limit)
        };
        self.leave_unless(is_below, fail);
        self.word(index)
    }
}
