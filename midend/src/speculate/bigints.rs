//! Guards on the operands of operators that are likely given BigInts, after which the kernel is called directly.

use super::specialise::Specialiser;
use crate::passes::words::kernel_function;
use crate::predict::guess::{self, Guess};
use aotc_ir::Value;
use aotc_ir::high::{ArithOp, Constant, Op, Type};

impl Specialiser<'_> {
    /// Whatever would throw takes an exit, so the operation has no side effect.
    pub fn bigint_arith(&mut self, op: ArithOp, x: &(Value, Guess), y: &(Value, Guess)) -> Option<Value> {
        // Only `+` takes a BigInt with anything but another.
        let joins_text = |side: &Guess| op == ArithOp::Add && (side.has(guess::STRING) || !side.has(guess::BIGINT));
        if !(x.1.is(guess::BIGINT) || y.1.is(guess::BIGINT)) || joins_text(&x.1) || joins_text(&y.1) {
            return None;
        }
        let kernel = kernel_function(self.cx, "bigint_arithmetic")?;
        let operator = self.constant(Constant::number(f64::from(op as u8)));
        let [left, right] = [x.0, y.0].map(|value| self.guard(Op::CheckType(Type::BIGINT), &[value]));
        let result = self.emit(Op::CallKernel(kernel), &[operator, left, right]);
        Some(self.guard(Op::CheckType(Type::BIGINT), &[result]))
    }
}
