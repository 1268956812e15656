//! Both sides of a direct call, and the entry through which other callers reach the same fast body.
//!
//! Such a body takes `fp`, the callee, `this`, and each formal in the form that its type asks for. Whenever it cannot
//! start at once, it boxes them and leaves the call to the generic body.

use super::emit::Emitter;
use super::held::{Held, Rep};
use super::refs::{Body, Symbols};
use super::{Lowered, Lowering};
use crate::Stress;
use crate::context::Cx;
use aotc_ir::Value;
use aotc_ir::high::{Constant, Func, FuncId, Type};
use aotc_ir::low::BinaryOp as B;
use aotc_ir::low::Type::{I32, I64};
use aotc_layout::frame::CONSTRUCT;
use aotc_layout::value::Tag;
use aotc_layout::vm;

fn signature(cx: &Cx, id: FuncId) -> &[Type] {
    cx.signatures[id].as_deref().expect("only a function with a signature is called directly")
}

pub fn entry(cx: &Cx, symbols: &Symbols, id: FuncId) -> Lowered {
    let mut out = Emitter::new(symbols);
    let common = [I32, I32, I32, I64, I64, I64, I64].map(|ty| out.param(ty));
    let [fp, callee, flags, this, ..] = common;
    let (unfit, constructs) = (out.cold_block(), out.with(B::I32And, flags, CONSTRUCT));
    out.leave_if(constructs, unfit);
    let mut passed = vec![fp, callee, this];
    for (index, &ty) in (0..).zip(signature(cx, id)) {
        let argument = Rep::Boxed.holding(out.argument(&common, index), Type::VALUE);
        passed.push(match ty {
            Type::INT => out.checked_integer(argument, ty, unfit).value,
            Type::DOUBLE => out.checked_double(argument, unfit),
            _ => argument.value,
        });
    }
    let result = out.call(Body::Direct(id), &passed);
    out.ret(result, unfit);
    let result = out.call(Body::Fallback(id), &common);
    out.ret(result, unfit);
    out.finish(format!("{}.entry", cx.function_name(id)), I64, Default::default(), 0)
}

/// Stands in for a fast body that turned out not to be worth making.
pub fn adapter(cx: &Cx, symbols: &Symbols, id: FuncId) -> Lowered {
    let mut out = Emitter::new(symbols);
    let fp = out.param(I32);
    let (fixed, formals) = out.direct_params(signature(cx, id));
    let result = out.call_boxed(Body::Entry(id), fp, fixed, &formals);
    out.ret(result, out.block);
    out.finish(format!("{}.direct", cx.function_name(id)), I64, Default::default(), 0)
}

impl Emitter<'_> {
    /// The callee and `this`, and the formals.
    fn direct_params(&mut self, types: &[Type]) -> ([Value; 2], Vec<Held>) {
        let fixed = [self.param(I32), self.param(I64)];
        (fixed, types.iter().map(|&ty| Rep::of(ty).holding(self.param(Rep::of(ty).machine_type()), ty)).collect())
    }

    fn call_boxed(&mut self, body: Body, fp: Value, [callee, this]: [Value; 2], args: &[Held]) -> Value {
        let ([a0, a1, a2], count) = (self.pass_arguments(fp, args), self.i32(args.len() as u32));
        self.call(body, &[fp, callee, count, this, a0, a1, a2])
    }
}

impl Lowering<'_> {
    pub(super) fn call_directly(&mut self, id: FuncId, args: &[Held]) -> Held {
        let mut passed = vec![self.open_call(), self.out.pointer(args[0]), self.out.boxed(args[1])];
        for (&arg, &ty) in args[2..].iter().zip(signature(self.cx, id)) {
            passed.push(self.out.convert(arg, Rep::of(ty)));
        }
        let result = self.out.call(Body::Direct(id), &passed);
        self.check_thrown(result);
        self.out.unbox_canonical(result, self.high[self.inst].ty)
    }

    pub(super) fn direct_prologue(&mut self) {
        let func = self.job.func;
        let ([callee, this], formals) = self.out.direct_params(signature(self.cx, self.job.id));
        let (generic, params) = (self.out.cold_block(), func.params());
        self.check_exit_balance(generic);
        // Under stress a collection is always wanted, and the generic body would only come back after it.
        let is_stressed = self.cx.options.stress == Some(Stress::Collector);
        if let Some((is_over, _)) = self.is_over_limit(if is_stressed { vm::STACK_END } else { vm::POLL_LIMIT }) {
            self.out.leave_if(is_over, generic);
        }
        let start = std::mem::replace(&mut self.out.block, generic);
        let result = self.out.call_boxed(Body::Fallback(self.job.id), self.fp, [callee, this], &formals);
        self.out.ret(result, start);
        self.defined[params[Func::CALLEE]] = Some(Rep::Pointer(Tag::Object).holding(callee, Type::FUNCTION));
        self.defined[params[Func::THIS]] = Some(Rep::Boxed.holding(this, Type::VALUE));
        self.defined[params[Func::NEW_TARGET]] = Some(self.constant(Constant::Undefined));
        func.formals().iter().zip(formals).for_each(|(&formal, held)| self.defined[formal] = Some(held));
    }
}
