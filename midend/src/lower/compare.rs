//! Comparisons.

use super::Lowering;
use super::emit::Emitter;
use super::held::{Held, Rep};
use aotc_ir::high::{CompareOp, Type};
use aotc_ir::low::{self, BinaryOp as B, UnaryOp as U};
use aotc_ir::{Edge, Value};
use aotc_layout::value::{self, Tag};
use aotc_layout::{cell, string};

/// For signed `i32`, unsigned `i32`, `i64` and `f64`.
fn machine_ops(op: CompareOp) -> [B; 4] {
    match op {
        CompareOp::Less => [B::I32LtS, B::I32LtU, B::I64LtS, B::F64Lt],
        CompareOp::LessOrEqual => [B::I32LeS, B::I32LeU, B::I64LeS, B::F64Le],
        CompareOp::Greater => [B::I32GtS, B::I32GtU, B::I64GtS, B::F64Gt],
        CompareOp::GreaterOrEqual => [B::I32GeS, B::I32GeU, B::I64GeS, B::F64Ge],
        CompareOp::LooseEqual | CompareOp::StrictEqual => [B::I32Eq, B::I32Eq, B::I64Eq, B::F64Eq],
    }
}

/// Whether equal values of this type always have equal bits.
fn has_one_form(ty: Type) -> bool {
    !ty.may_be(Type::NUMERIC | Type::STRING)
}

impl Emitter<'_> {
    fn compare_as(&mut self, op: CompareOp, x: Held, y: Held) -> Value {
        let both = x.ty | y.ty;
        let forms = [(Type::INT32, Rep::Int32), (Type::UINT32, Rep::Uint32), (Type::INT, Rep::Int64)];
        let form = forms.iter().position(|&(ty, _)| both.is(ty));
        let rep = form.map_or(Rep::Double, |index| forms[index].1);
        let (x, y) = (self.convert(x, rep), self.convert(y, rep));
        self.binary(machine_ops(op)[form.unwrap_or(3)], x, y)
    }

    /// Compares in place if both are int32, and else goes on in a block that must jump to the join.
    fn compare_tagged_ints(&mut self, op: CompareOp, x: Held, y: Held) -> aotc_ir::Block {
        let (other, join) = (self.new_block(), self.new_join(low::Type::I32));
        let (left, right) = (self.tagged_int32(x, other), self.tagged_int32(y, other));
        let result = self.compare_as(op, left, right);
        self.jump(join, &[result], other);
        join
    }

    fn compare_numbers(&mut self, op: CompareOp, x: Held, y: Held) -> Value {
        if x.rep == Rep::Double || y.rep == Rep::Double || (x.rep != Rep::Boxed && y.rep != Rep::Boxed) {
            return self.compare_as(op, x, y);
        }
        let join = self.compare_tagged_ints(op, x, y);
        let result = self.compare_as(op, x, y);
        self.join(join, result)
    }

    /// An integer other than zero has two boxed forms.
    fn equals_integer(&mut self, boxed: Value, n: i32) -> Value {
        let (yes, join) = (self.i32(1), self.new_join(low::Type::I32));
        let as_int = self.with(B::I64Eq, boxed, value::number(n.into()));
        self.leave_if(as_int, Edge::new(join, &[yes]));
        // Shifting the sign out lets -0 equal zero.
        let bits = if n == 0 { self.with(B::I64Shl, boxed, 1u64) } else { boxed };
        let as_double = self.with(B::I64Eq, bits, f64::from(n).to_bits());
        self.join(join, as_double)
    }

    pub fn integer_case(&mut self, x: Held) -> Value {
        let (other, join, boxed) = (self.cold_block(), self.new_join(low::Type::I32), self.boxed(x));
        self.body[other].cold = x.rep != Rep::Double;
        let int = self.tagged_int32(Rep::Boxed.holding(boxed, x.ty), other);
        self.jump(join, &[int.value], other);
        // Any other tag reads as NaN, which equals nothing.
        let double = self.unary(U::F64ReinterpretI64, boxed);
        let wide = self.op(low::Op::TruncateLoosely, &[double], low::Type::I64);
        let (truncated, none) = (self.payload(wide), self.i32(i32::MIN as u32));
        let back = self.unary(U::F64ConvertI32S, truncated);
        let is_exact = self.binary(B::F64Eq, back, double);
        let case = self.select(is_exact, truncated, none);
        self.join(join, case)
    }

    /// The address of the interned string with the same text, where that may be a static one.
    pub fn string_case(&mut self, x: Held) -> Value {
        let (none, join) = (self.i32(0), self.new_join(low::Type::I32));
        let is_string = self.is_type(x, Type::STRING);
        self.leave_unless(is_string, Edge::new(join, &[none]));
        let address = self.pointer(x);
        let header = self.load32(address, 0);
        let is_interned = self.with(B::I32And, header, string::INTERNED);
        self.leave_if(is_interned, Edge::new(join, &[address]));
        let found = self.kernel("string_case", &[address]);
        self.join(join, found)
    }

    fn equals_string(&mut self, x: Held, text: Held, is_static: bool) -> Value {
        let (yes, no, join) = (self.i32(1), self.i32(0), self.new_join(low::Type::I32));
        let differ = Edge::new(join, &[no]);
        let is_string = self.is_type(x, Type::STRING);
        self.leave_unless(is_string, differ.clone());
        let (left, right) = (self.pointer(x), self.pointer(text));
        let is_same = self.binary(B::I32Eq, left, right);
        self.leave_if(is_same, Edge::new(join, &[yes]));
        let mut headers = self.load32(left, 0);
        if !is_static {
            let other = self.load32(right, 0);
            headers = self.binary(B::I32And, headers, other);
        }
        let both_interned = self.with(B::I32And, headers, string::INTERNED);
        self.leave_if(both_interned, differ.clone());
        let lengths = [left, right].map(|text| self.load32(text, cell::LENGTH));
        let same_length = self.binary(B::I32Eq, lengths[0], lengths[1]);
        self.leave_unless(same_length, differ);
        let boxed = [left, right].map(|text| self.tagged(Tag::String, text));
        let result = self.kernel("strict_equal", &boxed);
        self.join(join, result)
    }

    fn strict_equal(&mut self, x: Held, y: Held, y_is_constant: bool, inline: bool) -> Value {
        if matches!(x.rep, Rep::Bool | Rep::Pointer(Tag::Object | Tag::Symbol)) && x.rep == y.rep {
            return self.binary(B::I32Eq, x.value, y.value);
        }
        if inline && y.ty == Type::STRING {
            return self.equals_string(x, y, y_is_constant);
        }
        let left = self.boxed(x);
        if let Some((n, _)) = y.ty.range().filter(|&(min, max)| inline && min == max && y.ty.is(Type::INT32)) {
            return self.equals_integer(left, n as i32);
        }
        let right = self.boxed(y);
        if has_one_form(x.ty) || has_one_form(y.ty) {
            return self.binary(B::I64Eq, left, right);
        }
        if !inline {
            return self.kernel("strict_equal", &[left, right]);
        }
        // Bits decide if both are `Int`, or if either has one form. Objects and `Int` are the usual.
        let (by_bits, join) = (self.new_block(), self.new_join(low::Type::I32));
        let tags = [left, right].map(|boxed| self.tag_of(boxed));
        let is_object = self.with(B::I32Eq, tags[0], Tag::Object as u32);
        self.leave_if(is_object, by_bits);
        let (slow, immediates) = (self.new_block(), self.within(tags[0], Tag::Int as u32, Tag::Hole as u32));
        self.leave_unless(immediates, slow);
        let is_tagged = self.with(B::I32GeU, tags[1], Tag::Int as u32);
        self.end(aotc_ir::Terminator::branch(is_tagged, by_bits, slow), slow);
        let result = self.kernel("strict_equal", &[left, right]);
        self.jump(join, &[result], by_bits);
        let result = self.binary(B::I64Eq, left, right);
        self.join(join, result)
    }
}

impl Lowering<'_> {
    pub(super) fn compare(&mut self, op: CompareOp, x: Held, y: Held) -> Held {
        let both = x.ty | y.ty;
        let result = if both.is(Type::NUMBER) {
            self.out.compare_numbers(op, x, y)
        } else if op == CompareOp::StrictEqual || (op == CompareOp::LooseEqual && both == Type::STRING) {
            let is_constant = matches!(self.high[self.high[self.inst].args[1]].op, aotc_ir::high::Op::Const(_));
            self.out.strict_equal(x, y, is_constant, self.is_hot)
        } else if both == Type::STRING {
            let boxed = [x, y].map(|text| self.out.boxed(text));
            let sign = self.out.kernel("string_compare", &boxed);
            self.out.with(machine_ops(op)[0], sign, 0u32)
        } else if self.is_hot && x.ty.may_be(Type::INT) && y.ty.may_be(Type::INT) {
            let join = self.out.compare_tagged_ints(op, x, y);
            let result = self.routine(op.name(), &[x, y]);
            let result = self.out.word(result);
            self.out.join(join, result)
        } else {
            return self.routine(op.name(), &[x, y]);
        };
        Rep::Bool.holding(result, Type::BOOL)
    }
}
