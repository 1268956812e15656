//! Arithmetic. The proven types of the operands and the result choose the machine operation.

use super::Lowering;
use super::emit::Emitter;
use super::held::{Held, Rep};
use crate::passes::ranges;
use aotc_ir::high::{ArithOp, Constant, MathOp, Type, UnaryOp};
use aotc_ir::low::{self, BinaryOp as B, UnaryOp as U};
use aotc_ir::{Block, Value};
use aotc_layout::value::Tag;

fn bitwise(op: ArithOp) -> Option<B> {
    match op {
        ArithOp::BitAnd => Some(B::I32And),
        ArithOp::BitOr => Some(B::I32Or),
        ArithOp::BitXor => Some(B::I32Xor),
        ArithOp::ShiftLeft => Some(B::I32Shl),
        ArithOp::ShiftRight => Some(B::I32ShrS),
        ArithOp::ShiftRightUnsigned => Some(B::I32ShrU),
        _ => None,
    }
}

/// Whether converting such a value can neither run code nor throw.
fn is_plain(ty: Type) -> bool {
    ty.is(Type::NUMBER | Type::STRING | Type::BOOL | Type::NULLISH)
}

/// For `i32` and for `i64`.
fn ring(op: ArithOp) -> Option<(B, B)> {
    match op {
        ArithOp::Add => Some((B::I32Add, B::I64Add)),
        ArithOp::Subtract => Some((B::I32Sub, B::I64Sub)),
        ArithOp::Multiply => Some((B::I32Mul, B::I64Mul)),
        _ => None,
    }
}

impl Emitter<'_> {
    /// An int32 from a value that is held as one or has the `Int` tag. Leaves for `other` otherwise.
    pub fn tagged_int32(&mut self, x: Held, other: Block) -> Held {
        if x.rep != Rep::Boxed {
            return self.checked_integer(x, Type::INT32, other);
        }
        let is_int = self.has_tag(x.value, Tag::Int);
        self.leave_unless(is_int, other);
        Rep::Int32.holding(self.payload(x.value), Type::INT32)
    }

    pub fn wrapping(&mut self, op: ArithOp, x: Held, y: Held) -> Value {
        let (x, y) = (self.word(x), self.word(y));
        self.binary(bitwise(op).or(ring(op).map(|ops| ops.0)).expect("an operation modulo 2^32"), x, y)
    }

    fn bit_operation(&mut self, op: ArithOp, x: Held, y: Held) -> Held {
        let ty = if op == ArithOp::ShiftRightUnsigned { Type::UINT32 } else { Type::INT32 };
        Rep::of(ty).holding(self.wrapping(op, x, y), ty)
    }

    fn on_doubles(&mut self, op: ArithOp, x: Held, y: Held) -> Held {
        let (x, y) = (self.double(x), self.double(y));
        let result = match op {
            ArithOp::Add => self.binary(B::F64Add, x, y),
            ArithOp::Subtract => self.binary(B::F64Sub, x, y),
            ArithOp::Multiply => self.binary(B::F64Mul, x, y),
            ArithOp::Divide => self.binary(B::F64Div, x, y),
            ArithOp::Remainder => self.kernel("number_remainder", &[x, y]),
            _ => self.kernel("number_power", &[x, y]),
        };
        Rep::Double.holding(result, Type::DOUBLE)
    }

    /// For a dividend from zero and a divisor from one.
    fn unsigned_remainder(&mut self, x: Held, y: Held) -> Held {
        if x.rep != Rep::Int64 && y.rep != Rep::Int64 {
            return Rep::Uint32.holding(self.binary(B::I32RemU, x.value, y.value), Type::UINT32);
        }
        let (x, y) = (self.int64(x), self.int64(y));
        Rep::Int64.holding(self.binary(B::I64RemU, x, y), Type::INT)
    }

    /// On integers. Leaves for `fail` unless the result is an integer of the type, and not `-0`.
    pub fn checked_arith(&mut self, op: ArithOp, x: Held, y: Held, ty: Type, fail: Block) -> Held {
        let magnitude = |held: Held| held.ty.range().map_or(i128::MAX >> 64, |(min, max)| max.max(-min).into());
        // A loop that has been rewritten may no longer prove that its operands are the integers that they are.
        let are_integers = x.rep.is_integer() && y.rep.is_integer();
        match ring(op).filter(|_| are_integers) {
            Some((_, wide_op)) if op != ArithOp::Multiply || magnitude(x) * magnitude(y) <= i64::MAX.into() => {
                let (left, right) = (self.int64(x), self.int64(y));
                let wide = self.binary(wide_op, left, right);
                if op == ArithOp::Multiply && ranges::may_give_negative_zero(x.ty, y.ty) {
                    let (zero, next) = (self.cold_block(), self.new_block());
                    let is_zero = self.unary(U::I64Eqz, wide);
                    self.end(aotc_ir::Terminator::branch(is_zero, zero, next), zero);
                    let signs = self.binary(B::I64Or, left, right);
                    let is_negative = self.with(B::I64LtS, signs, 0u64);
                    self.end(aotc_ir::Terminator::branch(is_negative, fail, next), next);
                }
                // A side on which the result cannot pass the type's bound needs no test.
                let (test, bound) = match ranges::checked(op, x.ty, y.ty).range().zip(ty.range()) {
                    Some(((least, _), (min, max))) if least >= min && least > -Type::MAX_SAFE => (B::I64LeS, max),
                    Some(((_, most), (min, max))) if most <= max && most < Type::MAX_SAFE => (B::I64GeS, min),
                    _ => return self.checked_range(wide, ty, fail),
                };
                let fits = self.with(test, wide, bound as u64);
                self.leave_unless(fits, fail);
                self.settle(Rep::Int64.holding(wide, ty), ty)
            }
            None if op == ArithOp::Remainder && are_integers => {
                let (slow, join) = (self.cold_block(), self.new_join(Rep::of(ty).machine_type()));
                for (operand, least) in [(x, 0), (y, 1)] {
                    if !operand.ty.is(Type::int(least, Type::MAX_SAFE)) {
                        let wide = self.int64(operand);
                        let is_too_small = self.with(B::I64LtS, wide, least as u64);
                        self.leave_if(is_too_small, slow);
                    }
                }
                let result = self.unsigned_remainder(x, y);
                let result = self.convert(result, Rep::of(ty));
                self.jump(join, &[result], slow);
                let result = self.on_doubles(op, x, y);
                let result = self.checked_integer(result, ty, fail).value;
                Rep::of(ty).holding(self.join(join, result), ty)
            }
            _ => {
                let result = self.on_doubles(op, x, y);
                self.checked_integer(result, ty, fail)
            }
        }
    }

    /// The case of two int32 operands and an int32 result, boxed. Leaves for `other` otherwise.
    fn on_tagged_ints(&mut self, op: ArithOp, x: Held, y: Held, other: Block) -> Value {
        let (x, y) = (self.tagged_int32(x, other), self.tagged_int32(y, other));
        let result = self.checked_arith(op, x, y, Type::INT32, other);
        self.boxed(result)
    }

    fn on_numbers(&mut self, op: ArithOp, x: Held, y: Held, ty: Type) -> Held {
        match (Rep::of(ty), ring(op)) {
            _ if bitwise(op).is_some() => self.bit_operation(op, x, y),
            (rep @ (Rep::Int32 | Rep::Uint32), Some(_)) => rep.holding(self.wrapping(op, x, y), ty),
            (Rep::Int64, Some((_, wide_op))) => {
                let (x, y) = (self.int64(x), self.int64(y));
                Rep::Int64.holding(self.binary(wide_op, x, y), ty)
            }
            (rep, None) if rep.is_integer() && op == ArithOp::Remainder => {
                let (x, y) = (self.settle(x, x.ty), self.settle(y, y.ty));
                self.unsigned_remainder(x, y)
            }
            (Rep::Boxed, _) if ring(op).is_some() || op == ArithOp::Remainder => {
                let (other, join) = (self.new_block(), self.new_join(low::Type::I64));
                let result = self.on_tagged_ints(op, x, y, other);
                self.jump(join, &[result], other);
                let result = self.on_doubles(op, x, y);
                let result = self.boxed(result);
                Rep::Boxed.holding(self.join(join, result), ty)
            }
            (Rep::Boxed, _) => {
                let result = self.on_doubles(op, x, y);
                Rep::Boxed.holding(self.boxed_canonically(result), ty)
            }
            _ => self.on_doubles(op, x, y),
        }
    }

    pub fn math(&mut self, op: MathOp, args: &[Held], ty: Type) -> Held {
        let x = args[0];
        let on_double = |out: &mut Self, op: U| {
            let double = out.double(x);
            Rep::Double.holding(out.unary(op, double), Type::DOUBLE)
        };
        match op {
            MathOp::Imul => Rep::Int32.holding(self.wrapping(ArithOp::Multiply, x, args[1]), ty),
            MathOp::Clz32 => {
                let word = self.word(x);
                Rep::Int32.holding(self.unary(U::I32Clz, word), ty)
            }
            MathOp::Saturate => {
                let (other, join) = (self.cold_block(), self.new_join(low::Type::I32));
                let int = self.tagged_int32(x, other);
                self.jump(join, &[int.value], other);
                let saturated = on_double(self, U::I32TruncSatF64S).value;
                Rep::Int32.holding(self.join(join, saturated), ty)
            }
            MathOp::Floor | MathOp::Ceil | MathOp::Trunc if ty.is(Type::INT) => x,
            MathOp::Abs | MathOp::Min | MathOp::Max if ty.is(Type::INT) => {
                let x = self.int64(x);
                let zero = self.i64(0);
                let y = if op == MathOp::Abs { self.binary(B::I64Sub, zero, x) } else { self.int64(args[1]) };
                let takes_x = self.binary(if op == MathOp::Min { B::I64LtS } else { B::I64GtS }, x, y);
                Rep::Int64.holding(self.select(takes_x, x, y), ty)
            }
            MathOp::Min | MathOp::Max => {
                let (x, y) = (self.double(x), self.double(args[1]));
                Rep::Double.holding(self.binary(if op == MathOp::Min { B::F64Min } else { B::F64Max }, x, y), ty)
            }
            MathOp::Abs => on_double(self, U::F64Abs),
            MathOp::Floor => on_double(self, U::F64Floor),
            MathOp::Ceil => on_double(self, U::F64Ceil),
            MathOp::Trunc => on_double(self, U::F64Trunc),
            MathOp::Sqrt => on_double(self, U::F64Sqrt),
            MathOp::Fround => {
                let single = on_double(self, U::F32DemoteF64).value;
                Rep::Double.holding(self.unary(U::F64PromoteF32, single), ty)
            }
        }
    }
}

impl Lowering<'_> {
    pub(super) fn arith(&mut self, op: ArithOp, x: Held, y: Held, ty: Type) -> Held {
        let are_numbers = x.ty.is(Type::NUMBER) && y.ty.is(Type::NUMBER);
        if are_numbers && Rep::of(ty) == Rep::Boxed && self.job.is_rare && self.cx.is_huge(self.job.id) {
            // The case of two integers would be most of the function's code.
            let result = self.out.on_doubles(op, x, y);
            Rep::Boxed.holding(self.out.boxed(result), ty)
        } else if are_numbers || (op.is_bitwise() && (x.ty | y.ty).is(Type::BITS)) {
            self.out.on_numbers(op, x, y, ty)
        } else if op == ArithOp::Add && x.ty.is(Type::STRING) && y.ty.is(Type::STRING) {
            self.routine("concat", &[x, y])
        } else if op == ArithOp::Add && is_plain(x.ty | y.ty) {
            self.generic_arith(op, x, y, "addPlain", &[x, y])
        } else {
            self.generic_arith(op, x, y, op.name(), &[x, y])
        }
    }

    fn generic_arith(&mut self, op: ArithOp, x: Held, y: Held, routine: &str, operands: &[Held]) -> Held {
        if !self.is_hot || !x.ty.may_be(Type::NUMBER) || !y.ty.may_be(Type::NUMBER) {
            return self.routine(routine, operands);
        }
        let may_join_text = op == ArithOp::Add && !x.ty.is(Type::NUMBER) && !y.ty.is(Type::NUMBER);
        let other = if may_join_text { self.out.new_block() } else { self.out.cold_block() };
        let join = self.out.new_join(low::Type::I64);
        let [left, right] = [x, y].map(|operand| {
            self.out.require_type(operand, Type::NUMBER, other);
            Held { ty: operand.ty.numbers(), ..operand }
        });
        let result = self.out.on_numbers(op, left, right, crate::passes::ranges::on_numbers(op, left.ty, right.ty));
        let result = self.out.boxed(result);
        self.out.jump(join, &[result], other);
        let result = self.routine(routine, operands);
        let result = self.out.boxed(result);
        Rep::Boxed.holding(self.out.join(join, result), self.high[self.inst].ty)
    }

    pub(super) fn unary(&mut self, op: UnaryOp, x: Held, ty: Type) -> Held {
        let is_number = x.ty.is(Type::NUMBER);
        match crate::passes::ranges::as_binary(op) {
            Some((binary, constant)) => {
                let y = self.constant(Constant::number(constant));
                if is_number {
                    self.out.on_numbers(binary, x, y, ty)
                } else {
                    self.generic_arith(binary, x, y, op.name(), &[x])
                }
            }
            None if x.ty == Type::BOOL && op == UnaryOp::ToNumber => Rep::Int32.holding(self.out.word(x), ty),
            None if is_number && op == UnaryOp::ToString => self.routine("numberToString", &[x]),
            None if is_plain(x.ty) && op == UnaryOp::ToString => self.routine("primitiveToString", &[x]),
            None if is_number && op != UnaryOp::TypeOf => x,
            None => self.routine(op.name(), &[x]),
        }
    }
}
