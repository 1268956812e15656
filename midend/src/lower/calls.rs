//! Calls of functions, routines and the kernel; throwing; suspending.

use super::Lowering;
use super::emit::Emitter;
use super::held::{Held, Rep};
use super::refs::{Body, Ref, Stub};
use aotc_ir::high::{self, Constant, FuncId, KernelId, StrId, Type};
use aotc_ir::low::{self, BinaryOp as B, Op};
use aotc_ir::{Terminator, Value};
use aotc_layout::frame::{CONSTRUCT, MAX_ARGUMENTS, REGISTER_ARGUMENTS};
use aotc_layout::object::{self, function};
use aotc_layout::{value, vm};

/// Leaves the number of arguments without the flags above it.
pub const COUNT_MASK: u32 = 2 * MAX_ARGUMENTS - 1;

/// Whom a call goes to.
#[derive(Clone, Copy)]
pub enum Target {
    Known(FuncId),
    /// Known to be callable.
    Callable,
    /// Anything, with its name for the error.
    Unchecked(StrId),
}

impl Emitter<'_> {
    /// `passed` is the common signature, whose callee must be callable.
    pub fn call_closure(&mut self, passed: [Value; 7]) -> Value {
        let code = self.load32(passed[1], object::slot(function::CODE));
        self.call_code(code, passed)
    }

    /// One of the arguments of a call with the common signature.
    pub fn argument(&mut self, &[fp, _, flags, _, a0, a1, a2]: &[Value; 7], index: u32) -> Value {
        [a0, a1, a2].get(index as usize).copied().unwrap_or_else(|| {
            let (count, undefined) = (self.with(B::I32And, flags, COUNT_MASK), self.i64(value::UNDEFINED));
            let was_passed = self.with(B::I32GtU, count, index);
            let argument = self.load64(fp, 8 * (index - REGISTER_ARGUMENTS));
            self.select(was_passed, argument, undefined)
        })
    }

    /// Gives the arguments that go in registers, and stores the rest in the callee's frame.
    pub fn pass_arguments(&mut self, fp: Value, args: &[Held]) -> [Value; REGISTER_ARGUMENTS as usize] {
        let mut first = [self.i64(value::UNDEFINED); REGISTER_ARGUMENTS as usize];
        for (index, &arg) in args.iter().enumerate() {
            let boxed = self.boxed(arg);
            match first.get_mut(index) {
                Some(register) => *register = boxed,
                None => self.store(fp, 8 * (index as u32 - REGISTER_ARGUMENTS), boxed),
            }
        }
        first
    }

    pub fn call_code(&mut self, code: Value, passed: [Value; 7]) -> Value {
        self.op(Op::CallIndirect, &[&[code], &passed[..]].concat(), low::Type::I64)
    }
}

impl Lowering<'_> {
    /// `fixed` is the callee, `this` and `new.target`. With a count, only the first so many arguments are passed.
    pub(super) fn call(&mut self, target: Target, fixed: [Held; 3], args: &[Held], given: Option<Held>) -> Held {
        let [callee, this, new_target] = fixed;
        if let Target::Unchecked(text) = target
            && given.is_none()
            && new_target.ty == Type::UNDEFINED
            && args.len() <= REGISTER_ARGUMENTS as usize
            && self.takes_short_calls()
        {
            let text = self.out.address_of(Constant::String(text));
            let result = self.short_call(callee, this, args, text);
            self.check_thrown(result);
            return self.out.unbox_canonical(result, self.high[self.inst].ty);
        }
        let fp = self.open_call();
        let out = &mut self.out;
        let (this, mut first) = (out.boxed(this), out.pass_arguments(fp, args));
        let mut count = out.i32(args.len() as u32);
        if let Some(given) = given {
            count = out.word(given);
            for (index, register) in (0u32..).zip(&mut first) {
                let (is_passed, undefined) = (out.with(B::I32GtU, count, index), out.i64(value::UNDEFINED));
                *register = out.select(is_passed, *register, undefined);
            }
        }
        if new_target.ty != Type::UNDEFINED {
            let boxed = out.boxed(new_target);
            out.store_fixed(vm::NEW_TARGET, boxed);
            count = out.with(B::I32Or, count, CONSTRUCT);
        }
        let passing = |callee| [fp, callee, count, this, first[0], first[1], first[2]];
        let checked_call = |out: &mut Emitter, text| {
            let (boxed, text) = (out.boxed(callee), out.address_of(Constant::String(text)));
            out.call(Body::Stub(Stub::Call), &[&passing(boxed)[..], &[text]].concat())
        };
        let result = match target {
            Target::Known(id) => {
                let address = out.pointer(callee);
                out.call(Body::Entry(id), &passing(address))
            }
            Target::Unchecked(text) if !callee.ty.is(Type::FUNCTION) && !self.is_hot => checked_call(out, text),
            Target::Unchecked(text) if !callee.ty.is(Type::FUNCTION) => {
                let (not_callable, join) = (out.cold_block(), out.new_join(low::Type::I64));
                let address = out.require_callable(callee, not_callable);
                let result = out.call_closure(passing(address));
                out.jump(join, &[result], not_callable);
                let text = out.address_of(Constant::String(text));
                let result = out.call(Body::Entry(self.cx.program.routines["throwNotCallable"]), &[fp, text]);
                out.join(join, result)
            }
            Target::Unchecked(_) | Target::Callable => {
                let address = out.pointer(callee);
                out.call_closure(passing(address))
            }
        };
        self.check_thrown(result);
        self.out.unbox_canonical(result, self.high[self.inst].ty)
    }

    pub(super) fn call_stub(&mut self, stub: Stub, args: &[Value]) -> Held {
        let fp = self.open_call();
        let result = self.out.call(Body::Stub(stub), &[&[fp], args].concat());
        self.check_thrown(result);
        Rep::Boxed.holding(result, Type::VALUE)
    }

    pub(super) fn call_routine(&mut self, id: FuncId, args: &[Held]) -> Held {
        let routine = &self.cx.program.funcs[id];
        // A stub pays only for the routines that are called from all over.
        let is_common = !self.job.func.is_builtin || !matches!(self.high[self.inst].op, high::Op::CallRoutine(_));
        let (body, mut passed) = match is_common && routine.is_builtin && self.takes_short_calls() {
            true => (Body::Sited(id), self.open_short_call(None).to_vec()),
            false => (Body::Entry(id), vec![self.open_call()]),
        };
        for (&arg, &param) in args.iter().zip(routine.params()) {
            let ty = routine.body[param].ty;
            passed.push(self.out.convert(Held { ty: arg.ty.meet(ty), ..arg }.or_wider(arg), Rep::of(ty)));
        }
        self.finish_routine_call(id, body, &passed)
    }

    pub(super) fn finish_routine_call(&mut self, id: FuncId, body: Body, passed: &[Value]) -> Held {
        // The search for recursion looks through stubs.
        self.out.refs.push(Ref::Calls(Body::Entry(id)));
        let result = self.out.call(body, passed);
        self.check_thrown(result);
        self.out.unbox_canonical(result, self.cx.program.funcs[id].result)
    }

    /// Calls a routine of the contract.
    pub(super) fn routine(&mut self, name: &str, args: &[Held]) -> Held {
        match self.cx.program.routines.get(name) {
            Some(&id) => self.call_routine(id, args),
            None => {
                self.out.faults.push(format!("the built-ins have no routine `{name}`"));
                self.constant(Constant::Undefined)
            }
        }
    }

    pub(super) fn call_kernel(&mut self, id: KernelId, args: &[Held]) -> Option<Held> {
        let declared = &self.cx.program.kernel[id];
        let mut passed = Vec::from_iter(declared.name.starts_with("frame_").then(|| self.open_call()));
        let out = &mut self.out;
        let types = out.symbols.linker.kernel_function(&declared.name).map_or(&[][..], |found| &found.1.params);
        for ((&arg, &ty), &machine_type) in args.iter().zip(&declared.params).zip(types.iter().skip(passed.len())) {
            let arg = Held { ty: arg.ty.meet(ty), ..arg }.or_wider(arg);
            passed.push(match machine_type {
                low::Type::I32 => out.word(arg),
                low::Type::F64 => out.double(arg),
                _ => out.boxed(arg),
            });
        }
        let (result, ty) = (out.kernel(&declared.name, &passed), declared.result);
        let rep = match out.body[result].ty {
            low::Type::Void => return None,
            low::Type::I32 if ty == Type::BOOL => Rep::Bool,
            low::Type::I32 if ty.is(Type::UINT32) => Rep::Uint32,
            low::Type::I32 => Rep::Int32,
            low::Type::F64 => Rep::Double,
            _ => Rep::Boxed,
        };
        Some(rep.holding(result, ty))
    }

    pub(super) fn throw(&mut self, thrown: Held) {
        let boxed = self.out.boxed(thrown);
        self.out.store_fixed(vm::EXCEPTION, boxed);
        let (handler, never) = (self.thrown(), self.out.cold_block());
        self.out.jump(handler, &[], never);
    }

    pub(super) fn suspend(&mut self, coroutine: Held, result: Held) -> Held {
        let site = self.site(&self.homes.crossing[&self.inst]);
        let (entry, number) = self.add_reentry();
        let out = &mut self.out;
        let args = [
            out.pointer(coroutine),
            self.fp,
            out.late(Ref::Site(site), low::Type::I32),
            out.late(Ref::TableIndex(self.job.body), low::Type::I32),
            out.i32(number),
        ];
        out.kernel("coroutine_save", &args);
        let result = out.boxed(result);
        out.end(Terminator::ret(Some(result)), entry);
        out.body[entry].cold = false;
        Rep::Boxed.holding(self.sent.expect("a coroutine has the common signature"), Type::VALUE)
    }
}

impl Held {
    /// Narrowing by a declared type gives nothing where a Number is passed modulo 2^32.
    fn or_wider(self, original: Held) -> Held {
        if self.ty.is_none() { original } else { self }
    }
}
