//! The likely result of each instruction, and what it adds to the picture of the heap.

use super::calls::{Call, key_in};
use super::guess::{self, Guess, Thing};
use super::heap::Place;
use super::solver::Solver;
use super::type_of;
use crate::passes::ranges;
use aotc_ir::Value;
use aotc_ir::high::{
    ArithOp, Body, CompareOp, Constant, Element, Func, FuncKind, Key, MathOp, Op, Slot, Type, UnaryOp,
};
use aotc_layout::cell::kind;

pub fn typed_element(kind: u8) -> u16 {
    match Element::of_kind(kind) {
        Some(Element::Uint32) => guess::WIDE,
        Some(Element::Float32 | Element::Float64) => guess::DOUBLE,
        Some(_) => guess::INT32,
        None if kind == kind::FLOAT16_ARRAY => guess::DOUBLE,
        None => guess::BIGINT,
    }
}

pub fn literal(body: &Body, value: Value) -> Option<f64> {
    if let Op::Const(constant) = body[value].op { constant.as_number() } else { None }
}

fn is_iterator(guess: &Guess) -> bool {
    !guess.has(guess::UNKNOWN) && guess.things.iter().all(|thing| matches!(thing, Thing::Iterator(..)))
}

fn arith(op: ArithOp, x: &Guess, y: &Guess, literals: [Option<f64>; 2]) -> Guess {
    let is_text = |side: &Guess| side.is(guess::STRING);
    if op == ArithOp::Add && (is_text(x) || is_text(y)) {
        return guess::STRING.into();
    }
    let numbers = |side: &Guess| if op == ArithOp::Add { side.bits & guess::NUMBERS } else { side.as_numbers() };
    let mut bits = guess::on_numbers(op, numbers(x), numbers(y), literals[1].or(literals[0]));
    if op == ArithOp::ShiftRightUnsigned && bits != 0 && literals[1].is_some_and(|shift| (1.0..32.0).contains(&shift)) {
        bits = guess::INT32;
    }
    let either = x.bits | y.bits;
    if op == ArithOp::Add {
        bits |= either & (guess::STRING | guess::UNKNOWN) | if either & guess::BOOL == 0 { 0 } else { guess::MIXED };
    }
    (bits | either & guess::BIGINT).into()
}

fn math(op: MathOp, x: u16, y: u16) -> u16 {
    match op {
        _ if x == 0 || y == 0 => 0,
        MathOp::Imul | MathOp::Clz32 | MathOp::Saturate => guess::INT32,
        MathOp::Sqrt | MathOp::Fround => guess::DOUBLE,
        _ => x | y,
    }
}

impl Solver<'_> {
    /// The part of a guess that is of a type.
    fn filter(&self, mut found: Guess, ty: Type) -> Guess {
        for (bits, _) in guess::PRIMITIVES.into_iter().filter(|&(_, all)| !ty.may_be(all)) {
            found.bits &= !bits;
        }
        found.things.retain(|&mut thing| type_of(self.cx, thing).may_be(ty));
        if found.has(guess::UNKNOWN) && !ty.may_be(Type::OTHER_OBJECT | Type::FUNCTION) {
            found.bits &= !guess::UNKNOWN;
            found.absorb(&Guess::of_type(ty), &mut |_| {});
        }
        found
    }

    /// The outcomes of a test that holds for the primitives of a type, and for some things.
    fn test(&self, x: &Guess, primitives: Type, holds: impl Fn(Thing) -> bool) -> Guess {
        let for_primitives = guess::PRIMITIVES.into_iter().filter(|&(bits, _)| x.has(bits));
        // Absence tells nothing about a test for something else.
        let telling = for_primitives.filter(|&(bits, _)| {
            bits & guess::ABSENT == 0 || primitives.may_be(Type::NULLISH | Type::HOLE) || x.is(bits)
        });
        let outcomes = telling.map(|(_, ty)| ty.is(primitives)).chain(x.things.iter().map(|&thing| holds(thing)));
        let unknown =
            if x.has(guess::UNKNOWN) { if primitives == Type::HOLE { guess::FALSE } else { guess::BOOL } } else { 0 };
        outcomes.fold(unknown, |bits, outcome| bits | if outcome { guess::TRUE } else { guess::FALSE }).into()
    }

    fn compare(&self, op: CompareOp, body: &Body, args: &[Value]) -> u16 {
        let is_count = body[aotc_ir::Block::ENTRY].params.get(Func::ARGUMENT_COUNT) == Some(&args[0]);
        let Some((count, other)) = self.argument_count().filter(|_| is_count).zip(literal(body, args[1])) else {
            return guess::BOOL;
        };
        let count = count as f64;
        let holds = match op {
            CompareOp::Less => count < other,
            CompareOp::LessOrEqual => count <= other,
            CompareOp::Greater => count > other,
            CompareOp::GreaterOrEqual => count >= other,
            CompareOp::LooseEqual | CompareOp::StrictEqual => count == other,
        };
        if holds { guess::TRUE } else { guess::FALSE }
    }

    /// Gives each target of a method call only the receivers that lead to it.
    fn call_method(&mut self, key: Key, receiver: &Guess, args: &[Guess]) -> Guess {
        let mut result = Guess::default();
        if receiver.has(guess::UNKNOWN) {
            self.things.called_by_name.insert(key);
        }
        let primitives = Guess::from(receiver.bits & !guess::ABSENT);
        for this in receiver.things.iter().map(|&thing| Guess::from(thing)).chain([primitives]) {
            let callee = self.get(&this, key);
            let returned = self.call(&callee, &this, &guess::UNDEFINED.into(), args);
            self.merge(&mut result, &returned);
        }
        result
    }

    fn create_this(&mut self, callee: &Guess, new_target: &Guess) -> Guess {
        let mut result = Guess::from((callee.bits | new_target.bits) & guess::UNKNOWN);
        let is_base = |thing: &Thing| {
            self.code_of(*thing).is_some_and(|id| self.cx.program.funcs[id].kind == FuncKind::Constructor)
        };
        if callee.things.iter().any(is_base) {
            for &target in &new_target.things {
                let instance = self.instance_of(target);
                self.merge(&mut result, &instance);
            }
        }
        result
    }

    pub fn instance_of(&mut self, new_target: Thing) -> Guess {
        let Thing::Function(id) = new_target else { return guess::UNKNOWN.into() };
        let prototype = self.lookup(new_target, self.cx.names.prototype);
        self.write(Place::Prototype(Thing::Instance(id)), &prototype);
        self.things.keys.entry(Thing::Instance(id)).or_default();
        self.add_heir(Thing::Instance(id));
        Thing::Instance(id).into()
    }

    pub fn transfer(&mut self, inst: Value) -> Guess {
        let (cx, context) = (self.cx, self.task.0);
        let (func, body) = (self.found.contexts[context].func, self.body(context));
        let node = &body[inst];
        let args: Vec<Guess> = node.args.iter().map(|&arg| self.value(arg)).collect();
        let undefined = Guess::from(guess::UNDEFINED);
        match node.op {
            Op::Const(constant) => return self.constant(constant),
            Op::Assume(ty) => return self.filter(args[0].clone(), ty),
            Op::Initialized(_) => return self.filter(args[0].clone(), Type::VALUE),
            Op::Arith(op) => return arith(op, &args[0], &args[1], [0, 1].map(|side| literal(body, node.args[side]))),
            Op::Unary(op) => match (op, ranges::as_binary(op)) {
                (_, Some((binary, n))) => {
                    let operand = Guess::from(args[0].as_numbers() | args[0].bits & guess::BIGINT);
                    return arith(binary, &operand, &guess::LITERAL.into(), [None, Some(n)]);
                }
                (UnaryOp::ToNumber | UnaryOp::ToNumeric, _) => {
                    return (args[0].as_numbers() | args[0].bits & guess::BIGINT).into();
                }
                (UnaryOp::ToPropertyKey, _) => return args[0].clone(),
                _ => {}
            },
            Op::Math(op) => return math(op, args[0].as_numbers(), args[args.len() - 1].as_numbers()).into(),
            Op::Compact if args[0].has(guess::DOUBLE) => return guess::MIXED.into(),
            Op::Compact => return args[0].clone(),
            Op::Compare(op) => return self.compare(op, body, &node.args).into(),
            Op::Not => return ((args[0].bits & guess::TRUE) << 1 | (args[0].bits & guess::FALSE) >> 1).into(),
            Op::Truthy if args[0].things.is_empty() && args[0].bits & !guess::BOOL == 0 => return args[0].clone(),
            Op::Likely | Op::IsIntact(_) | Op::IsPristine => return guess::TRUE.into(),
            Op::IsType(ty) => return self.test(&args[0], ty, |thing| type_of(cx, thing).is(ty)),
            Op::IsPlainArray => {
                let mut outcomes = self.test(&args[0], Type::NONE, Thing::is_array);
                if args[0].things.iter().any(|&it| it.is_array() && !self.read(Place::Adorned(it)).is_empty()) {
                    outcomes.bits |= guess::FALSE;
                }
                return outcomes;
            }
            Op::HasKind(first, last) => {
                let has_kind = |thing| self.found.kind(thing).is_some_and(|kind| (first..=last).contains(&kind));
                let mut outcomes = self.test(&args[0], Type::NONE, has_kind);
                // Few things have a known kind, so "no" says little.
                let is_known = |it: &Thing| it.is_array() || matches!(it, Thing::Literal(..) | Thing::Iterator(..));
                if !args[0].only_things().is_some_and(|things| things.iter().all(is_known)) {
                    outcomes.bits |= guess::TRUE;
                }
                return outcomes;
            }

            Op::GetNamed(key) => return self.get_at(inst, &args[0], key),
            Op::SetNamed(key, _) => self.set(&args[0], key, &args[1]),
            Op::DefineNamed(key) => args[0].things.iter().for_each(|&thing| self.define(thing, key, &args[1])),
            Op::GetKeyed if let Some(key) = key_in(cx, body, node.args[1]) => return self.get(&args[0], key),
            Op::SetKeyed(_) if let Some(key) = key_in(cx, body, node.args[1]) => self.set(&args[0], key, &args[2]),
            Op::GetKeyed => return self.get_keyed(&args[0], &args[1]),
            Op::SetKeyed(_) => {
                if !args[1].is(guess::NUMBERS) {
                    self.make_irregular(&args[0]);
                }
                self.set_elements(&args[0], &args[2]);
            }
            Op::GetGlobal(name, _) => return self.get(&self.builtin("globalObject"), Key::String(name)),
            Op::DenseElement => {
                let mut element = self.elements(&args[0]);
                element.bits |= guess::HOLE;
                return element;
            }
            Op::ArrayPush => self.set_elements(&args[0], &args[1]),
            Op::ArrayExtend => {
                let added = self.elements(&args[1]);
                self.set_elements(&args[0], &added);
            }
            Op::LoadHidden(slot, ty) if ty.may_be(Type::OBJECT) && is_iterator(&args[0]) => {
                let mut result = Guess::default();
                for &thing in &args[0].things {
                    let held = self.read(Place::Hidden(thing, slot));
                    self.merge(&mut result, &held);
                }
                return result;
            }
            Op::ArrayLength => return guess::INT32.into(),
            Op::LoadTyped(element) => return typed_element(kind::INT8_ARRAY + element as u8).into(),
            Op::PrototypeOf => {
                let mut result = Guess::from(args[0].bits & guess::UNKNOWN);
                for &thing in &args[0].things {
                    let prototype = self.prototype_of(thing);
                    self.merge(&mut result, &prototype);
                }
                return result;
            }

            Op::NewObject(shape) if shape.kind == kind::ORDINARY => {
                let (thing, layouts) = (Thing::Literal(func, inst), &cx.program.layouts);
                self.write(Place::Prototype(thing), &args[0]);
                self.things.keys.entry(thing).or_default();
                let keys = layouts.lineage(shape.layout).filter_map(|layout| layouts.last(layout));
                keys.zip(args.iter().rev()).for_each(|((_, key, _), value)| self.define(thing, key, value));
                return thing.into();
            }
            Op::NewObject(shape) if (kind::ARRAY_ITERATOR..=kind::STRING_ITERATOR).contains(&shape.kind) => {
                let thing = Thing::Iterator(shape.kind, context, inst);
                self.write(Place::Prototype(thing), &args[0]);
                (0..).zip(&args[1..]).for_each(|(slot, value)| self.write(Place::Hidden(thing, slot), value));
                return thing.into();
            }
            Op::NewArray => {
                args.iter().for_each(|element| self.write(Place::Elements(Thing::Array(context, inst)), element));
                return Thing::Array(context, inst).into();
            }
            Op::NewClosure(id) => {
                if !matches!(body[node.args[1]].op, Op::Const(_)) || cx.program.funcs[id].is_class {
                    self.write(Place::Prototype(Thing::Function(id)), &args[1]);
                }
                return Thing::Function(id).into();
            }
            Op::NewEnvironment(scope) => {
                for (index, value) in args.iter().enumerate() {
                    self.write(Place::Slot(Slot { scope, index: index as u32 }), value);
                }
            }
            Op::LoadSlot(slot) => return self.read(Place::Slot(slot)),
            Op::StoreSlot(slot) => self.write(Place::Slot(slot), &args[1]),

            Op::Call(_) => {
                return match body[node.args[0]].op {
                    Op::GetNamed(key) if body[node.args[0]].args[0] == node.args[1] => {
                        let mut result = self.call_method(key, &args[1], &args[2..]);
                        let missed = self.missed_by(node.args[0], key);
                        let returned = self.call(&missed, &guess::UNKNOWN.into(), &undefined, &args[2..]);
                        self.merge(&mut result, &returned);
                        result
                    }
                    _ => self.call(&args[0], &args[1], &undefined, &args[2..]),
                };
            }
            Op::Construct | Op::CallKnown(_) => return self.call(&args[0], &args[1], &args[2], &args[3..]),
            Op::Apply(_) => {
                let spread = self.elements(&args[3]);
                return self.call_with(&args[0], &args[1], &args[2], &[], Some(&spread));
            }
            Op::CreateThis(_) => return self.create_this(&args[0], &args[1]),
            Op::ConstructResult => {
                let mut result = self.filter(args[0].clone(), Type::OBJECT);
                self.merge(&mut result, &args[1]);
                return result;
            }
            Op::CallRoutine(id) => {
                let call = Call {
                    callee: Thing::Function(id),
                    this: &undefined,
                    new_target: &undefined,
                    args: &args,
                    more: None,
                };
                return self.enter(id, &call);
            }
            Op::Suspend => {
                self.write(Place::Result(context), &guess::UNKNOWN.into());
                self.lose_functions(&args[1]);
            }
            Op::CallKernel(_) | Op::StoreHidden(_) | Op::NewObject(_) | Op::Throw => {
                args.iter().for_each(|arg| self.lose_functions(arg));
            }
            _ => {}
        }
        Guess::of_type(node.ty)
    }
}

/// The static object under a constant's own data property.
pub fn own_object(cx: &crate::context::Cx, holder: Constant, key: Key) -> Option<aotc_ir::high::CellId> {
    match crate::passes::globals::own_data(cx.static_object(holder)?, key)? {
        Constant::Cell(cell) => Some(cell),
        _ => None,
    }
}
