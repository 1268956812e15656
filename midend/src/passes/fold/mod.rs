//! Simplifies instructions and branches by their operands' proven types and constants.
//!
//! Each rule gives a value that is the same on every run, or an instruction that does less. Types
//! are inferred again after each round, since a folded branch sharpens them.

mod operators;

use super::clean;
use super::infer::{self, Relations};
use crate::context::Cx;
use crate::graph::Aliases;
use aotc_ir::high::{
    ArithOp, Body, CompareOp, Constant, Func, FuncId, FuncKind, Key, MathOp, Op, Type, UnaryOp, Variant,
};
use aotc_ir::{Args, Block, Cfg, Exit, Terminator, Value};
use smallvec::smallvec;

/// Real functions settle in two or three.
const MAX_ROUNDS: usize = 8;

enum Rewrite {
    Value(Value),
    Constant(Constant),
    Instruction(Op, Args),
    Remove,
    /// The guard always fails.
    Exit,
}

pub fn run(func: &mut Func, cx: &Cx) {
    for _ in 0..MAX_ROUNDS {
        infer::run(func, cx);
        let changed = round(&mut func.body, cx);
        clean::run(func, cx);
        if !changed {
            return;
        }
    }
    infer::run(func, cx);
}

struct Folder<'a> {
    cx: &'a Cx,
    body: &'a mut Body,
    cfg: Cfg,
    relations: Relations,
    block: Block,
    /// The block's instructions so far.
    kept: Vec<Value>,
}

fn round(body: &mut Body, cx: &Cx) -> bool {
    let cfg = Cfg::new(body);
    let relations = Relations::new(body, &cfg);
    let mut folder = Folder { cx, body, cfg, relations, block: Block::ENTRY, kept: Vec::new() };
    let (mut aliases, mut changed) = (Aliases::default(), false);
    for block in folder.cfg.order.clone() {
        folder.block = block;
        changed |= folder.fold_block(&mut aliases);
    }
    aliases.apply(body);
    changed
}

impl Folder<'_> {
    fn fold_block(&mut self, aliases: &mut Aliases) -> bool {
        let (block, mut changed) = (self.block, false);
        for inst in std::mem::take(&mut self.body[block].insts) {
            self.body[inst].args.iter_mut().for_each(|arg| *arg = aliases.resolve(*arg));
            changed |= self.use_constant_variables(inst);
            let rewrite = self.rewrite(inst);
            changed |= rewrite.is_some();
            let node = &mut self.body[inst];
            match rewrite {
                None => {}
                Some(Rewrite::Value(value)) => {
                    aliases.set(inst, value);
                    continue;
                }
                Some(Rewrite::Remove) => continue,
                Some(Rewrite::Constant(constant)) => {
                    (node.op, node.args, node.ty) = (Op::Const(constant), Args::new(), self.cx.type_of(constant));
                }
                Some(Rewrite::Instruction(op, args)) => (node.op, node.args) = (op, args),
                Some(Rewrite::Exit) => {
                    (node.op, node.args) = (Op::SideExit, node.args.last().copied().into_iter().collect())
                }
            }
            self.kept.push(inst);
            if self.never_finishes(inst) {
                changed |= self.stop_after(inst);
                break;
            }
        }
        self.body[block].insts = std::mem::take(&mut self.kept);
        self.body[block].term.uses_mut().for_each(|used| *used = aliases.resolve(*used));
        changed | self.fold_terminator()
    }

    /// The read stays for as long as its test for the hole does.
    fn use_constant_variables(&mut self, inst: Value) -> bool {
        let mut changed = false;
        for index in 0..self.body[inst].args.len() {
            let assigned = self.cx.constants.read_by(self.body, self.body[inst].args[index]);
            if let Some(constant) = assigned.and_then(|assigned| assigned.constant) {
                (self.body[inst].args[index], changed) = (self.add_constant(constant), true);
            }
        }
        changed
    }

    fn never_finishes(&self, inst: Value) -> bool {
        match self.body[inst].op {
            Op::SideExit | Op::Throw => true,
            Op::CallRoutine(id) => self.cx.program.funcs[id].result.is_none(),
            _ => false,
        }
    }

    fn stop_after(&mut self, inst: Value) -> bool {
        let (block, throws) = (self.block, self.body[inst].op != Op::SideExit);
        self.body[block].cold |= block != Block::ENTRY;
        if throws && self.body[block].term.exit == Exit::Catch {
            let next = &self.body[self.body[block].term.edges[0].to];
            if next.insts.is_empty() && next.term.exit == Exit::Unreachable {
                return false;
            }
            self.body[block].term.edges[0] = self.body.add_block().into();
            return true;
        }
        std::mem::take(&mut self.body[block].term).exit != Exit::Unreachable
    }

    fn fold_terminator(&mut self) -> bool {
        let data = &self.body[self.block];
        let taken = match (data.term.exit, data.term.operand.map(|test| &self.body[test])) {
            (Exit::Catch, _)
                if !data.insts.last().is_some_and(|&last| self.cx.program.effects(self.body, last).throws) =>
            {
                0
            }
            (Exit::Branch, Some(test)) => match test.op {
                Op::Const(Constant::Bool(truth)) => usize::from(!truth),
                Op::Not => {
                    let negated = test.args[0];
                    let term = &mut self.body[self.block].term;
                    term.operand = Some(negated);
                    term.edges.swap(0, 1);
                    return true;
                }
                _ => return false,
            },
            _ => return false,
        };
        self.body[self.block].term = Terminator::jump(data.term.edges[taken].clone());
        true
    }

    fn constant(&self, value: Value) -> Option<Constant> {
        if let Op::Const(constant) = self.body[value].op { Some(constant) } else { None }
    }

    fn ty(&self, value: Value) -> Type {
        self.relations.type_at(self.body, &self.cfg, value, self.block)
    }

    fn add(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
        let inst = self.body.add_node(op, args, ty, Default::default());
        self.kept.push(inst);
        inst
    }

    fn add_constant(&mut self, constant: Constant) -> Value {
        self.add(Op::Const(constant), &[], self.cx.type_of(constant))
    }

    /// The code of a value that is known to be a closure.
    fn code_of(&self, value: Value) -> Option<FuncId> {
        match self.body[value].op {
            Op::Const(constant) => self.cx.static_function(constant).map(|function| function.0),
            Op::NewClosure(code) | Op::CheckCode(code) => Some(code),
            Op::CheckMethod(_, code) | Op::CheckInherited(_, code) => Some(code),
            Op::CheckGetter(_, code) | Op::CheckInheritedGetter(_, code) => Some(code),
            _ => self.cx.constants.read_by(self.body, value)?.code,
        }
    }

    fn kinds_of(&self, value: Value) -> Option<(u8, u8)> {
        let kind = match self.body[value].op {
            Op::Const(constant) => self.cx.static_object(constant).filter(|object| object.function.is_none())?.kind,
            Op::NewObject(shape) | Op::CheckShape(shape) | Op::CheckFields(shape) => shape.kind,
            Op::CheckKind(first, last) => return Some((first, last)),
            _ if self.ty(value) == Type::ARRAY => aotc_layout::cell::kind::ARRAY,
            _ => self.cx.program.funcs[self.code_of(value)?].closure_shape().kind,
        };
        Some((kind, kind))
    }

    fn has_type(&self, value: Value, wanted: Type) -> Option<bool> {
        let ty = self.ty(value);
        (!ty.is_none() && (ty.is(wanted) || !ty.may_be(wanted))).then(|| ty.is(wanted))
    }

    fn has_kind(&self, value: Value, first: u8, last: u8) -> Option<bool> {
        match self.kinds_of(value) {
            Some((low, high)) if first <= low && high <= last => Some(true),
            Some((low, high)) if high < first || last < low => Some(false),
            _ => self.has_type(value, Type::of_kinds(first..=last)).filter(|&has| !has),
        }
    }

    fn has_code(&self, value: Value, code: FuncId) -> Option<bool> {
        self.code_of(value).map(|known| known == code).or(self.has_type(value, Type::FUNCTION).filter(|&has| !has))
    }

    fn rewrite(&mut self, inst: Value) -> Option<Rewrite> {
        let (op, args, result) = (self.body[inst].op, self.body[inst].args.clone(), self.body[inst].ty);
        let truth = |known: Option<bool>| known.map(|truth| Rewrite::Constant(Constant::Bool(truth)));
        let check =
            |known: Option<bool>| known.map(|passes| if passes { Rewrite::Value(args[0]) } else { Rewrite::Exit });
        let becomes = |op, args: &[Value]| Some(Rewrite::Instruction(op, args.into()));
        if !matches!(op, Op::Const(_)) && !self.cx.program.effects(self.body, inst).is_needed() {
            let only_value = match result.range() {
                Some((min, max)) if min == max => Some(Constant::number(min as f64)),
                _ if result == Type::UNDEFINED => Some(Constant::Undefined),
                _ if result == Type::NULL => Some(Constant::Null),
                _ => (result == Type::HOLE).then_some(Constant::Hole),
            };
            if let Some(constant) = only_value {
                return Some(Rewrite::Constant(constant));
            }
        }
        let x = args.first().copied().unwrap_or(inst);
        match op {
            // A boxed Number is not yet a double, though every Number is of that type.
            Op::CheckType(Type::DOUBLE) if self.ty(x).is(Type::NUMBER) => becomes(Op::ToDouble, &[x]),
            Op::ToDouble if self.body[x].ty == Type::DOUBLE => Some(Rewrite::Value(x)),
            Op::ToDouble | Op::CheckType(_) if self.body[x].op == Op::Compact && result != Type::NUMBER => {
                becomes(op, &[&self.body[x].args[..], &args[1..]].concat())
            }
            Op::CheckType(wanted) if self.body[x].ty.is(wanted) => check(self.has_type(x, wanted)),
            Op::CheckType(wanted) => match self.has_type(x, wanted)? {
                true => becomes(Op::Assume(wanted), &[x]),
                false => Some(Rewrite::Exit),
            },
            Op::Assume(ty) if self.body[x].ty.is(ty) => Some(Rewrite::Value(x)),
            Op::Initialized(_) if !self.ty(x).may_be(Type::HOLE) => Some(Rewrite::Value(x)),
            Op::Math(MathOp::Saturate) if self.body[x].ty.is(Type::INT32) => Some(Rewrite::Value(x)),
            Op::Compact if self.body[x].ty.is(Type::INT) => Some(Rewrite::Value(x)),
            Op::IsType(wanted @ (Type::STRING | Type::UNDEFINED)) if self.body[x].op == Op::Character => {
                let op = if wanted == Type::STRING { CompareOp::GreaterOrEqual } else { CompareOp::Less };
                becomes(Op::Compare(op), &[self.body[x].args[0], self.add_constant(Constant::number(0.0))])
            }
            Op::IsType(wanted) => truth(self.has_type(x, wanted)),
            Op::HasKind(first, last) => truth(self.has_kind(x, first, last)),
            Op::CheckKind(first, last) => check(self.has_kind(x, first, last)),
            Op::HasCode(code) => truth(self.has_code(x, code)),
            Op::CheckCode(code) => check(self.has_code(x, code)),
            Op::IsPlainArray => truth(self.has_type(x, Type::ARRAY).filter(|&has| !has)),
            Op::KindOf => {
                self.kinds_of(x).filter(|k| k.0 == k.1).map(|k| Rewrite::Constant(Constant::number(k.0.into())))
            }
            Op::Truthy if self.ty(x) == Type::BOOL => Some(Rewrite::Value(x)),
            Op::Truthy => truth(self.truthiness(x)),
            Op::Not if self.body[x].op == Op::Not => Some(Rewrite::Value(self.body[x].args[0])),
            Op::Not | Op::Likely => truth(self.truthiness(x).map(|truth| truth ^ (op == Op::Not))),
            Op::Guard(expected) if self.body[x].op == Op::Not => {
                becomes(Op::Guard(!expected), &[self.body[x].args[0], args[1]])
            }
            Op::Guard(expected) => Some(if self.truthiness(x)? == expected { Rewrite::Remove } else { Rewrite::Exit }),
            Op::Compare(op) => self.compare(op, x, args[1]),
            Op::Arith(op) => self.arith(op, x, args[1]),
            Op::Unary(op) => self.unary(op, x),
            Op::ConstructResult => Some(Rewrite::Value(if self.has_type(x, Type::OBJECT)? { x } else { args[1] })),

            Op::GetGlobal(name, _) => self.cx.globals.value(name).map(Rewrite::Constant),
            Op::GetNamed(key) | Op::TryGet(key) if key == self.cx.names.length => match self.ty(x) {
                Type::ARRAY => becomes(Op::ArrayLength, &[x]),
                Type::STRING => becomes(Op::StringLength, &[x]),
                _ => None,
            },
            Op::GetNamed(key) if let Some(method) = super::prototypes::method(self.cx, self.ty(x), key) => {
                Some(Rewrite::Constant(method))
            }
            Op::GetNamed(key) => match self.constant(x)? {
                Constant::Cell(holder) => self.cx.globals.member(&self.cx.program, holder, key).map(Rewrite::Constant),
                _ => None,
            },
            // A literal's computed key, such as `[Symbol.iterator]`.
            Op::CallRoutine(id)
                if matches!(self.body[x].op, Op::NewObject(_)) && self.cx.is_routine(id, "createDataProperty") =>
            {
                let key = self.cx.key_of(self.constant(args[1])?).filter(|key| matches!(key, Key::Symbol(_)))?;
                becomes(Op::DefineNamed(key), &[x, args[2]])
            }
            Op::GetKeyed => becomes(Op::GetNamed(self.cx.key_of(self.constant(args[1])?)?), &[x]),
            Op::SetKeyed(strict) => {
                becomes(Op::SetNamed(self.cx.key_of(self.constant(args[1])?)?, strict), &[x, args[2]])
            }
            Op::StringLength => match self.constant(x)? {
                Constant::String(text) => {
                    Some(Rewrite::Constant(Constant::number(self.cx.program.strings.units(text).len() as f64)))
                }
                _ => None,
            },
            Op::Environment => match self.body[x].op {
                Op::NewClosure(_) => Some(Rewrite::Value(self.body[x].args[0])),
                _ => self.cx.static_function(self.constant(x)?).map(|function| Rewrite::Constant(function.1)),
            },
            Op::InstancePrototype => {
                self.cx.class_prototype(self.constant(x)?).map(|prototype| Rewrite::Constant(Constant::Cell(prototype)))
            }
            Op::InChain if x == args[1] => truth(Some(true)),
            Op::Pick => self.pick(&args),
            Op::NewList => becomes(Op::NewArray, args.get(1..1 + self.count(x)?)?),
            Op::CallCounted(text) => {
                let passed = args.get(4..4 + self.count(args[3])?)?;
                match self.has_type(args[2], Type::UNDEFINED)? {
                    true => becomes(Op::Call(text), &[&args[..2], passed].concat()),
                    false => becomes(Op::Construct, &[&args[..3], passed].concat()),
                }
            }
            Op::Call(_) => self.known_call(self.code_of(x)?, &args),
            Op::CallKnown(code) if self.ty(args[2]) == Type::UNDEFINED => self.variant_call(code, &args[3..]),
            Op::Construct => becomes(Op::CallKnown(self.code_of(x)?), &args),
            _ => None,
        }
    }

    fn count(&self, value: Value) -> Option<usize> {
        usize::try_from(self.constant(value)?.as_number()? as i64).ok()
    }

    fn pick(&self, args: &[Value]) -> Option<Rewrite> {
        let (index, (least, most)) = (self.count(args[0])?, self.ty(args[1]).range()?);
        match args.get(3 + index).filter(|_| (index as i64) < most) {
            Some(&value) => ((index as i64) < least).then_some(Rewrite::Value(value)),
            None => Some(Rewrite::Value(args[2])),
        }
    }

    fn variant_call(&mut self, code: FuncId, passed: &[Value]) -> Option<Rewrite> {
        let variant = self.cx.program.funcs[code].variants.iter().find(|variant| self.fits(variant, passed))?;
        let mut args: Args = match variant.element {
            Some(_) => smallvec![self.add(Op::NewArray, passed, Type::ARRAY)],
            None => passed.into(),
        };
        while args.len() < self.cx.program.funcs[variant.routine].params().len() {
            args.push(self.add_constant(Constant::Undefined));
        }
        Some(Rewrite::Instruction(Op::CallRoutine(variant.routine), args))
    }

    fn fits(&self, variant: &Variant, passed: &[Value]) -> bool {
        let routine = &self.cx.program.funcs[variant.routine];
        let has_types = match variant.element {
            Some(element) => passed.iter().all(|&arg| self.ty(arg).is(element)),
            None => {
                (routine.length.into()..=routine.params().len()).contains(&passed.len())
                    && passed.iter().zip(routine.params()).all(|(&arg, &param)| self.ty(arg).is(routine.body[param].ty))
            }
        };
        has_types && variant.without.zip(passed.first()).is_none_or(|(unit, &first)| self.lacks_unit(first, unit))
    }

    /// Whether the value is surely no string with this code unit, which must occur in the text of no Number.
    fn lacks_unit(&self, value: Value, unit: u16) -> bool {
        const MAX_PIECES: usize = 64;
        let mut pending = vec![value];
        for _ in 0..MAX_PIECES {
            let Some(piece) = pending.pop() else { return true };
            match self.body[piece].op {
                Op::Const(Constant::String(text)) if !self.cx.program.strings.units(text).contains(&unit) => {}
                _ if self.ty(piece).is(Type::PRIMITIVE.without(Type::STRING)) => {}
                Op::Arith(ArithOp::Add) | Op::Unary(UnaryOp::ToString) => pending.extend(&self.body[piece].args),
                _ => return false,
            }
        }
        false
    }

    fn known_call(&mut self, code: FuncId, args: &[Value]) -> Option<Rewrite> {
        debug_assert!(self.cx.program.funcs[code].kind != FuncKind::Routine);
        let passed = &args[2..];
        if let Some(rewrite) = self.variant_call(code, passed) {
            return Some(rewrite);
        }
        let no_new_target = self.add_constant(Constant::Undefined);
        Some(Rewrite::Instruction(Op::CallKnown(code), [&args[..2], &[no_new_target], passed].concat().into()))
    }

    fn truthiness(&self, value: Value) -> Option<bool> {
        match self.constant(value) {
            Some(Constant::Bool(truth)) => Some(truth),
            Some(Constant::Number(bits)) => Some(f64::from_bits(bits).abs() > 0.0),
            Some(Constant::String(text)) => Some(!self.cx.program.strings.units(text).is_empty()),
            _ if self.has_type(value, Type::NULLISH) == Some(true) => Some(false),
            _ => self.has_type(value, Type::OBJECT | Type::SYMBOL).filter(|&has| has),
        }
    }
}
