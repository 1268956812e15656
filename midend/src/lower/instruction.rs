//! Sends each high instruction to the code that lowers it, or lowers it here if that takes a line or two.

use super::Lowering;
use super::calls::Target;
use super::emit::Emitter;
use super::held::{Held, Rep};
use super::properties::{Miss, raw};
use super::refs::{Ref, Stub};
use crate::resume::{describes_exit, is_rematerialised};
use aotc_ir::high::{Constant, Key, Op, Type};
use aotc_ir::low::Type::{I32, I64};
use aotc_ir::low::{BinaryOp as B, LoadKind, UnaryOp as U};
use aotc_ir::{Terminator, Value};
use aotc_layout::object::{self, function};
use aotc_layout::value::{self, Tag};
use aotc_layout::{cell, vm};

impl Lowering<'_> {
    pub(super) fn instruction(&mut self, inst: Value) -> Option<Held> {
        let node = &self.high[inst];
        if is_rematerialised(node.op) {
            self.prepare_exit(inst);
            return None;
        }
        let operands = node.args.iter().filter(|&&arg| !describes_exit(self.high[arg].op));
        let args: Vec<Held> = operands.copied().collect::<Vec<_>>().into_iter().map(|arg| self.get(arg)).collect();
        self.save_crossing();
        if self.cx.program.effects(self.high, inst).exits {
            self.guard(node.op, &args, node.ty)
        } else {
            self.operation(node.op, &args, node.ty)
        }
    }

    fn operation(&mut self, op: Op, args: &[Held], ty: Type) -> Option<Held> {
        let boolean = |value| Rep::Bool.holding(value, Type::BOOL);
        let out = &mut self.out;
        Some(match op {
            Op::Assume(_) => Held { ty, ..args[0] },
            Op::Likely => args[0],
            Op::Arith(op) => self.arith(op, args[0], args[1], ty),
            Op::Unary(op) => self.unary(op, args[0], ty),
            Op::Compare(op) => self.compare(op, args[0], args[1]),
            Op::Wrapping(op) => Rep::Int32.holding(out.wrapping(op, args[0], args[1]), ty),
            Op::Math(op) => out.math(op, args, ty),
            Op::Compact if ty.is(Type::INT) => args[0],
            Op::Compact => Rep::Boxed.holding(out.boxed_canonically(Held { ty: Type::NUMBER, ..args[0] }), ty),
            Op::IntegerCase => Rep::Int32.holding(out.integer_case(args[0]), ty),
            Op::StringCase if matches!(self.high[self.high[self.inst].args[0]].op, Op::Const(Constant::String(_))) => {
                Rep::Int32.holding(out.pointer(args[0]), ty)
            }
            Op::StringCase => Rep::Int32.holding(out.string_case(args[0]), ty),
            Op::ToDouble => Rep::Double.holding(out.double(args[0]), ty),
            Op::Truthy => boolean(out.truthy(args[0], self.is_hot)),
            Op::Not => {
                let truth = out.word(args[0]);
                boolean(out.unary(U::I32Eqz, truth))
            }
            Op::IsType(wanted) => boolean(out.is_type(args[0], wanted)),
            Op::HasKind(first, last) => boolean(out.passes(|out, no| _ = out.require_kind(args[0], first, last, no))),
            Op::HasShape(shape) => boolean(out.has_shape(args[0], shape)),
            Op::HasCode(code) => boolean(out.passes(|out, no| out.require_code(args[0], code, no))),
            Op::IsPlainArray => {
                let prototype = self.cx.builtin("ArrayPrototype");
                boolean(out.passes(|out, no| out.require_plain_array(args[0], prototype, no)))
            }
            Op::HasNoHoles => {
                let address = out.pointer(args[0]);
                boolean(out.kernel("array_has_no_holes", &[address]))
            }
            Op::HasElements => {
                let elements = self.load32(args[0], object::ELEMENTS);
                boolean(self.out.with(B::I32Ne, elements, vm::EMPTY_VALUES))
            }
            Op::Pick => out.pick(args, ty),
            Op::IsIntact(fuse) => boolean(out.is_intact(fuse)),
            Op::IsPristine => {
                let header = self.load32(args[0], 0);
                let flag = self.out.with(B::I32And, header, object::PRISTINE);
                boolean(self.out.with(B::I32Ne, flag, 0u32))
            }
            Op::InstanceOf => self.routine("instanceOf", args),

            Op::GetNamed(key) => self.get_named(args[0], key, Miss::Routine("getNamed")),
            Op::GetKeyed => self.get_keyed(args[0], args[1], Miss::Routine("getKeyed")),
            Op::GetGlobal(name, required) => {
                let (key, cache) = (out.key(Key::String(name)), out.late(Ref::Cache, I32));
                let required = self.constant(Constant::Bool(required));
                self.routine("getGlobal", &[raw(key), raw(cache), required])
            }

            Op::NewObject(shape) => self.new_object(shape, args[0], &args[1..]),
            Op::NewArray => self.new_array(args, None),
            Op::NewList => self.new_array(&args[1..], Some(args[0])),
            Op::NewClosure(id) => self.new_closure(id, args[0], args[1]),
            Op::NewEnvironment(_) => self.new_environment(args),

            Op::Environment => self.load_boxed(args[0], object::slot(function::ENVIRONMENT), ty),
            Op::LoadSlot(slot) => self.load_boxed(args[0], cell::CONTENTS + 8 * slot.index, ty),
            Op::LoadField(_, slot) => self.load_boxed(args[0], object::slot(slot.into()), ty),
            Op::LoadHidden(slot, declared) => {
                let boxed = self.load_boxed(args[0], object::slot(slot.into()), ty).value;
                self.out.unbox_canonical(boxed, declared)
            }
            Op::Initialized(name) => {
                if args[0].ty.may_be(Type::HOLE) {
                    let (uninitialized, next) = (out.cold_block(), out.new_block());
                    let is_hole = out.is_type(args[0], Type::HOLE);
                    out.end(Terminator::branch(is_hole, uninitialized, next), uninitialized);
                    let name = self.constant(Constant::String(name));
                    self.routine("throwUninitialized", &[name]);
                    self.out.block = next;
                }
                args[0]
            }

            Op::Call(text) => {
                let undefined = self.constant(Constant::Undefined);
                self.call(Target::Unchecked(text), [args[0], args[1], undefined], &args[2..], None)
            }
            Op::Construct => self.call(
                Target::Callable,
                [args[0], args[1], Held { ty: Type::FUNCTION, ..args[2] }],
                &args[3..],
                None,
            ),
            Op::CallKnown(id) => self.call(Target::Known(id), [args[0], args[1], args[2]], &args[3..], None),
            Op::CallCounted(text) => {
                self.call(Target::Unchecked(text), [args[0], args[1], args[2]], &args[4..], Some(args[3]))
            }
            Op::CallDirect(id) => self.call_directly(id, args),
            Op::CreateThis(text) => {
                let text = self.constant(Constant::String(text));
                self.routine("createThis", &[args[0], args[1], text])
            }
            Op::ConstructResult => {
                let is_object = out.is_type(args[0], Type::OBJECT);
                let (returned, this) = (out.boxed(args[0]), out.boxed(args[1]));
                Rep::Boxed.holding(out.select(is_object, returned, this), ty)
            }
            Op::Apply(text) => {
                let mut passed: Vec<Value> = args.iter().map(|&arg| out.boxed(arg)).collect();
                passed.push(out.address_of(Constant::String(text)));
                self.call_stub(Stub::Apply, &passed)
            }
            Op::Resume => {
                let passed = [out.pointer(args[0]), out.boxed(args[1])];
                self.call_stub(Stub::Resume, &passed)
            }
            Op::Suspend => self.suspend(args[0], args[1]),
            Op::CallRoutine(id) => self.call_routine(id, args),
            Op::CallKernel(id) => return self.call_kernel(id, args),
            Op::Reentry => {
                let (number, none) = (out.load_fixed(LoadKind::I32Load, vm::REENTRY), out.i32(0));
                out.store_fixed(vm::REENTRY, none);
                raw(number)
            }
            Op::Reentered(slot) => Rep::Boxed.holding(out.load64(self.fp, 8 * slot), ty),
            Op::Caught => Rep::Boxed.holding(out.load_fixed(LoadKind::I64Load, vm::EXCEPTION), ty),

            Op::KindOf => {
                let address = out.pointer(args[0]);
                Rep::Int32.holding(out.kind_of(address), ty)
            }
            Op::PrototypeOf => {
                let address = self.load32(args[0], object::PROTOTYPE);
                let (object, null) = (self.out.tagged(Tag::Object, address), self.out.i64(value::NULL));
                Rep::Boxed.holding(self.out.select(address, object, null), ty)
            }
            Op::ArrayLength => {
                let address = out.pointer(args[0]);
                out.array_length(address)
            }
            Op::StringLength => Rep::Int32.holding(self.load32(args[0], cell::LENGTH), ty),
            Op::DenseElement => {
                let (address, beyond, join) = (out.pointer(args[0]), out.cold_block(), out.new_join(I64));
                let element = out.dense_element(address, args[1], beyond);
                out.jump(join, &[element], beyond);
                let hole = out.i64(value::HOLE);
                Rep::Boxed.holding(out.join(join, hole), ty)
            }
            Op::CharCodeAt => {
                let (text, index) = (out.pointer(args[0]), out.word(args[1]));
                Rep::Int32.holding(out.char_code_at(text, index), ty)
            }
            Op::Character => {
                let unit = out.word(args[0]);
                let is_unit = out.with(B::I32GeS, unit, 0u32);
                let text = |out: &mut Emitter| out.kernel("inline_text_from_unit", &[unit]);
                Rep::Boxed.holding(out.usually(is_unit, I64, text, |out| out.i64(value::UNDEFINED)), ty)
            }
            Op::LoadTyped(element) => {
                let (base, index) = (out.word(args[0]), out.word(args[1]));
                out.load_typed(element, base, index, ty)
            }
            _ => {
                self.statement(op, args);
                return None;
            }
        })
    }

    /// The instructions that have no value and take no side exit.
    fn statement(&mut self, op: Op, args: &[Held]) {
        match op {
            Op::SetNamed(key, strict) => {
                self.set_named(
                    args[0],
                    key,
                    args[1],
                    Miss::Routine(if strict { "setNamed" } else { "setNamedSloppy" }),
                );
            }
            Op::DefineNamed(key) => self.set_named(args[0], key, args[1], Miss::Routine("defineNamed")),
            Op::SetKeyed(strict) => {
                let miss = Miss::Routine(if strict { "setKeyed" } else { "setKeyedSloppy" });
                self.set_keyed(args[0], args[1], args[2], miss);
            }
            Op::StoreSlot(slot) => self.store_boxed(args[0], cell::CONTENTS + 8 * slot.index, args[1]),
            Op::StoreField(_, slot) => self.store_boxed(args[0], object::slot(slot.into()), args[1]),
            Op::StoreHidden(slot) => {
                let canonical = Rep::Boxed.holding(self.out.boxed_canonically(args[1]), args[1].ty);
                self.store_boxed(args[0], object::slot(slot.into()), canonical);
            }
            Op::AddField(_, slot, shape) => {
                let (address, header) = (self.out.pointer(args[0]), self.out.late(Ref::Header(shape), I32));
                self.out.store(address, 0, header);
                self.store_boxed(args[0], object::slot(slot.into()), args[1]);
            }
            Op::ArrayPush => self.array_push(args[0], args[1]),
            Op::ArrayExtend => {
                let passed = [self.out.boxed(args[0]), self.out.boxed(args[1]), self.out.word(args[2])];
                self.out.kernel("array_extend_from", &passed);
            }
            Op::StoreTyped(element) => {
                let (base, index) = (self.out.word(args[0]), self.out.word(args[1]));
                self.out.store_typed(element, base, index, args[2]);
            }
            Op::Throw => self.throw(args[0]),
            Op::Poll => {
                let (collect, done) = (self.out.cold_block(), self.out.new_block());
                let limit = self.out.load_fixed(LoadKind::I32Load, vm::POLL_LIMIT);
                self.out.end(Terminator::branch(limit, done, collect), collect);
                let fp = self.open_call();
                self.out.kernel("collect", &[fp]);
                self.out.jump(done, &[], done);
            }
            _ => self.out.faults.push(format!("`{}` has no lowering", op.name())),
        }
    }

    fn guard(&mut self, op: Op, args: &[Held], ty: Type) -> Option<Held> {
        let exit = self.exit();
        let out = &mut self.out;
        match op {
            Op::Guard(expected) => {
                let truth = out.word(args[0]);
                if expected { out.leave_unless(truth, exit) } else { out.leave_if(truth, exit) }
            }
            Op::SideExit => {
                let never = out.cold_block();
                out.jump(exit, &[], never);
            }
            Op::CheckType(wanted) if wanted.is(Type::INT) => return Some(out.checked_integer(args[0], wanted, exit)),
            Op::CheckType(Type::DOUBLE) => return Some(Rep::Double.holding(out.checked_double(args[0], exit), ty)),
            Op::CheckType(wanted) => out.require_type(args[0], wanted, exit),
            Op::CheckKind(first, last) => _ = out.require_kind(args[0], first, last, exit),
            Op::CheckShape(shape) => out.require_shape(args[0], shape, exit),
            Op::CheckFields(shape) => out.check_fields(args[0], shape, exit),
            Op::CheckCode(code) => out.require_code(args[0], code, exit),
            Op::CheckedArith(op) => {
                let ty = if ty.is_none() { Type::INT } else { ty };
                return Some(out.checked_arith(op, args[0], args[1], ty, exit));
            }
            Op::CheckBounds => {
                let length = out.word(args[1]);
                return Some(Rep::Int32.holding(out.checked_index(args[0], length, exit), ty));
            }
            Op::CheckMethod(key, code) => return Some(out.check_method("guard_method", args[0], (key, code), exit)),
            Op::CheckGetter(key, code) => return Some(out.check_method("guard_getter", args[0], (key, code), exit)),
            Op::CheckInherited(key, code) => {
                return Some(out.check_inherited("guard_inherited", args[0], (key, code), exit));
            }
            Op::CheckInheritedGetter(key, code) => {
                return Some(out.check_inherited("guard_inherited_getter", args[0], (key, code), exit));
            }
            Op::TryInherited(key) => return Some(out.try_inherited(args[0], key, exit)),
            Op::InChain => return Some(out.in_chain(args[0], args[1], exit)),
            Op::CheckBuiltin(holder, key, expected) => self.check_builtin(holder, key, expected, exit),
            Op::InstancePrototype => return Some(out.instance_prototype(args[0], exit)),
            Op::CheckAddable(shape) => out.check_addable(args[0], shape, exit),
            Op::TryGet(key) => return Some(self.get_named(args[0], key, Miss::Kernel("cache_load", exit))),
            Op::TryGetKeyed => return Some(self.get_keyed(args[0], args[1], Miss::Kernel("keyed_load", exit))),
            Op::TrySet(key) => self.set_named(args[0], key, args[1], Miss::Kernel("guarded_store", exit)),
            Op::TryDefine(key) => self.set_named(args[0], key, args[1], Miss::Kernel("guarded_define", exit)),
            Op::TrySetKeyed => self.set_keyed(args[0], args[1], args[2], Miss::Kernel("guarded_keyed_store", exit)),
            _ => out.faults.push(format!("`{}` has no lowering", op.name())),
        }
        let passes_operand = matches!(
            op,
            Op::CheckType(_) | Op::CheckKind(..) | Op::CheckShape(_) | Op::CheckFields(_) | Op::CheckCode(_)
        );
        passes_operand.then(|| Held { ty, ..args[0] })
    }

    fn load32(&mut self, cell: Held, offset: u32) -> Value {
        let address = self.out.pointer(cell);
        self.out.load32(address, offset)
    }

    fn load_boxed(&mut self, cell: Held, offset: u32, ty: Type) -> Held {
        let address = self.out.pointer(cell);
        Rep::Boxed.holding(self.out.load64(address, offset), ty)
    }

    fn store_boxed(&mut self, cell: Held, offset: u32, value: Held) {
        let address = self.out.pointer(cell);
        self.store_value(address, offset, value, true);
    }
}
