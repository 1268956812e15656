//! Run-time tests of a value's type, kind, shape and code.

use super::emit::Emitter;
use super::held::{Held, POINTER_TAGS, Rep};
use super::refs::Ref;
use aotc_ir::high::{FuncId, Shape, Type};
use aotc_ir::low::{self, BinaryOp as B, UnaryOp as U};
use aotc_ir::{Block, Value};
use aotc_layout::cell::{self, kind};
use aotc_layout::object::{self, function};
use aotc_layout::value::Tag;

const IMMEDIATE_TAGS: [(Type, Tag); 5] = [
    (Type::NUMBER, Tag::Int),
    (Type::BOOL, Tag::Bool),
    (Type::UNDEFINED, Tag::Undefined),
    (Type::NULL, Tag::Null),
    (Type::HOLE, Tag::Hole),
];

impl Emitter<'_> {
    /// Tests the tag alone, so `wanted` must not split the objects or the Numbers.
    fn tag_test(&mut self, x: Held, wanted: Type) -> Value {
        if x.ty.is(wanted) || !x.ty.may_be(wanted) {
            return self.i32(x.ty.is(wanted).into());
        }
        let boxed = self.boxed(x);
        let tag = self.tag_of(boxed);
        // A tag that the value cannot have may fall on either side, which merges ranges.
        let possible: Vec<_> = IMMEDIATE_TAGS.iter().chain(&POINTER_TAGS).filter(|(ty, _)| x.ty.may_be(*ty)).collect();
        let runs: Vec<_> = possible.chunk_by(|a, b| a.0.may_be(wanted) == b.0.may_be(wanted)).collect();
        let (yes, no): (Vec<&[_]>, Vec<&[_]>) = runs.iter().partition(|run| run[0].0.may_be(wanted));
        let negated = no.len() < yes.len();
        let mut found = None;
        for run in if negated { no } else { yes } {
            let (first, last) = (run[0].1, run[run.len() - 1].1);
            let inside = self.within(tag, if first == Tag::Int { 0 } else { first as u32 }, last as u32);
            found = Some(found.map_or(inside, |earlier| self.binary(B::I32Or, earlier, inside)));
        }
        let found = found.unwrap_or_else(|| self.i32(0));
        if negated { self.unary(U::I32Eqz, found) } else { found }
    }

    pub fn is_type(&mut self, x: Held, wanted: Type) -> Value {
        let objects = x.ty.meet(Type::OBJECT);
        if objects.is(wanted) || !objects.may_be(wanted) {
            let whole = if objects.may_be(wanted) { wanted | Type::OBJECT } else { wanted.without(Type::OBJECT) };
            return self.tag_test(x, whole);
        }
        let is_object = self.tag_test(x, Type::OBJECT);
        let by_kind = |out: &mut Self| {
            let address = out.pointer(x);
            let found = out.kind_of(address);
            let negated = wanted.may_be(Type::OTHER_OBJECT);
            let mut any = out.i32(0);
            for (ty, first, last) in
                [(Type::ARRAY, kind::ARRAY, kind::ARRAY), (Type::FUNCTION, kind::FIRST_CALLABLE, 127)]
            {
                if objects.may_be(ty) && wanted.may_be(ty) != negated {
                    let inside = out.within(found, first.into(), last.into());
                    any = out.binary(B::I32Or, any, inside);
                }
            }
            if negated { out.unary(U::I32Eqz, any) } else { any }
        };
        let others = Held { ty: x.ty.without(Type::OBJECT), ..x };
        self.choose(is_object, low::Type::I32, by_kind, |out| out.tag_test(others, wanted.without(Type::OBJECT)))
    }

    pub fn require_type(&mut self, x: Held, wanted: Type, fail: Block) {
        if !x.ty.is(wanted) {
            let test = self.is_type(x, wanted);
            self.leave_unless(test, fail);
        }
    }

    /// The address in a value that is known to be a pointer.
    pub fn pointer(&mut self, x: Held) -> Value {
        self.word(Held { ty: x.ty.meet(Type::POINTER), ..x })
    }

    pub fn require_object(&mut self, x: Held, fail: Block) -> Value {
        self.require_type(x, Type::OBJECT, fail);
        self.pointer(x)
    }

    pub fn kind_of(&mut self, cell: Value) -> Value {
        let header = self.load32(cell, 0);
        self.with(B::I32And, header, cell::KIND_MASK)
    }

    pub fn require_kind(&mut self, x: Held, first: u8, last: u8, fail: Block) -> Value {
        let address = self.require_object(x, fail);
        let found = self.kind_of(address);
        let inside = self.within(found, first.into(), if last == 127 { u32::MAX } else { last.into() });
        self.leave_unless(inside, fail);
        address
    }

    pub fn require_callable(&mut self, x: Held, fail: Block) -> Value {
        if x.ty.is(Type::FUNCTION) { self.pointer(x) } else { self.require_kind(x, kind::FIRST_CALLABLE, 127, fail) }
    }

    fn has_header(&mut self, object: Value, shape: Shape) -> Value {
        let (found, wanted) = (self.load32(object, 0), self.late(Ref::Header(shape), low::Type::I32));
        self.binary(B::I32Eq, found, wanted)
    }

    pub fn require_shape(&mut self, x: Held, shape: Shape, fail: Block) {
        let address = self.require_object(x, fail);
        let same = self.has_header(address, shape);
        self.leave_unless(same, fail);
    }

    pub fn has_shape(&mut self, x: Held, shape: Shape) -> Value {
        if !x.ty.is(Type::OBJECT) {
            return self.passes(|out, no| out.require_shape(x, shape, no));
        }
        let address = self.pointer(x);
        self.has_header(address, shape)
    }

    pub fn require_code(&mut self, x: Held, code: FuncId, fail: Block) {
        let address = self.require_callable(x, fail);
        let found = self.load32(address, object::slot(function::CODE) + 4);
        let wanted = self.late(Ref::Info(code), low::Type::I32);
        let same = self.binary(B::I32Eq, found, wanted);
        self.leave_unless(same, fail);
    }

    /// ToBoolean.
    pub fn truthy(&mut self, x: Held, inline: bool) -> Value {
        const BY_PAYLOAD: [Type; 5] = [Type::BOOL, Type::NULLISH, Type::HOLE, Type::OBJECT, Type::SYMBOL];
        match x.rep {
            Rep::Bool => x.value,
            Rep::Int32 | Rep::Uint32 => self.with(B::I32Ne, x.value, 0u32),
            Rep::Int64 => self.with(B::I64Ne, x.value, 0u64),
            Rep::Double => {
                let (magnitude, zero) = (self.unary(U::F64Abs, x.value), self.f64(0.0));
                self.binary(B::F64Gt, magnitude, zero)
            }
            _ if x.ty.is(Type::STRING | Type::BIGINT) => {
                let address = self.pointer(x);
                let length = self.load32(address, cell::LENGTH);
                self.with(B::I32Ne, length, 0u32)
            }
            _ if x.ty.is(BY_PAYLOAD.into_iter().fold(Type::CELL, Type::join)) => {
                let payload = self.word(x);
                self.with(B::I32Ne, payload, 0u32)
            }
            _ if !inline => self.kernel("is_truthy", &[x.value]),
            _ => {
                let (slow, join) = (self.new_block(), self.new_join(low::Type::I32));
                let (tag, by_payload) = (self.tag_of(x.value), self.new_block());
                let is_immediate = self.within(tag, Tag::Int as u32, Tag::Hole as u32);
                self.leave_if(is_immediate, by_payload);
                let is_object = self.with(B::I32Eq, tag, Tag::Object as u32);
                self.end(aotc_ir::Terminator::branch(is_object, by_payload, slow), slow);
                let truth = self.kernel("is_truthy", &[x.value]);
                self.jump(join, &[truth], by_payload);
                let payload = self.payload(x.value);
                let truth = self.with(B::I32Ne, payload, 0u32);
                self.join(join, truth)
            }
        }
    }
}
