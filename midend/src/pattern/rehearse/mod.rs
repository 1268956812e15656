//! Guesses the patterns that a program assembles as it loads, and where it keeps its patterns.
//!
//! It walks the program's own code from the start with whatever values follow from constants. Anything else is
//! unknown, and a branch on that takes the way that has been taken least. None of this need be right: only the text
//! of patterns is kept, and the program does all its own work when it runs.
//!
//! Cost: at most twice [`FUEL`] instructions, and none in a program without patterns.

mod models;
mod things;

use super::{Candidates, Home};
use crate::context::Cx;
use crate::passes::callees::instructions;
use aotc_ir::high::{ArithOp, Body, CompareOp, Constant, Func, FuncId, FuncKind, Op, Type, UnaryOp};
use aotc_ir::{Block, Exit, Value};
use aotc_regexp::Matcher;
use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use things::{Kind, Thing, UNDEFINED, Val};

/// For loading, and again for all the functions that make patterns and were not called by then.
const FUEL: usize = 150_000;
/// For one such function, and for a call in a later round of a loop.
const SHORT_FUEL: usize = 2000;
/// For all the searches of `replace`.
const MATCHER_BUDGET: u32 = 100_000;
const MAX_DEPTH: usize = 24;
/// After this many rounds a loop's test counts as unknown, and after twice as many its function is given up.
const MAX_ROUNDS: u32 = 64;

struct Rehearsal<'a> {
    cx: &'a Cx,
    candidates: &'a mut Candidates,
    /// A static cell is copied here when it is first used.
    things: FxHashMap<usize, Thing>,
    thing_count: usize,
    /// The latest closure of each function.
    closures: FxHashMap<FuncId, Val>,
    entered: EntitySet<FuncId>,
    calls: Vec<FuncId>,
    fuel: usize,
    /// The current call ends when the fuel is down to this.
    reserve: usize,
    is_repeating: bool,
    matcher: Matcher<u32>,
}

pub fn run(cx: &Cx, live: &BTreeSet<FuncId>, candidates: &mut Candidates) {
    let funcs = &cx.program.funcs;
    let own = || live.iter().copied().filter(|&id| !funcs[id].is_builtin);
    let constructs = |id: &FuncId| instructions(&funcs[*id].body).any(|(_, node)| names_regexp(cx, node.op));
    let makers: Vec<FuncId> = own().filter(constructs).collect();
    if makers.is_empty() && candidates.is_empty() {
        return;
    }
    let mut rehearsal = Rehearsal {
        cx,
        candidates,
        things: FxHashMap::default(),
        thing_count: cx.program.cells.len(),
        closures: FxHashMap::default(),
        entered: EntitySet::new(),
        calls: Vec::new(),
        fuel: FUEL,
        reserve: 0,
        is_repeating: false,
        matcher: Matcher::within(MATCHER_BUDGET),
    };
    // The first of these calls the others in order, unless their order is settled at run time.
    let mut top_levels: Vec<FuncId> = own().filter(|&id| funcs[id].runs_once).collect();
    top_levels.sort_by_key(|&id| funcs[id].is_traced());
    top_levels.into_iter().for_each(|id| rehearsal.enter_unprompted(id));
    rehearsal.fuel = FUEL;
    for id in makers {
        rehearsal.reserve = rehearsal.fuel.saturating_sub(SHORT_FUEL);
        rehearsal.enter_unprompted(id);
    }
}

/// Whether it calls something that the source calls `RegExp`, as libraries do that keep their own reference to it.
pub fn names_regexp(cx: &Cx, op: Op) -> bool {
    let is_regexp = |name| cx.program.strings.units(name).iter().copied().eq("RegExp".encode_utf16());
    matches!(op, Op::Call(name) | Op::CreateThis(name) if is_regexp(name))
}

impl Rehearsal<'_> {
    fn spend(&mut self, fuel: usize) {
        self.fuel = self.fuel.saturating_sub(fuel);
    }

    fn enter_unprompted(&mut self, id: FuncId) {
        if !self.entered.contains(id) {
            let is_routine = self.cx.program.funcs[id].kind == FuncKind::Routine;
            let callee = self.closures.get(&id).filter(|_| !is_routine).cloned();
            self.enter(id, Vec::from_iter(callee));
        }
    }

    /// `target` is `new.target`.
    fn call(&mut self, callee: &Val, this: &Val, target: &Val, args: &[Val]) -> Option<Val> {
        let Kind::Closure(id, _) = self.kind(callee)? else { return None };
        let func = &self.cx.program.funcs[id];
        self.spend(1);
        if self.calls.len() >= MAX_DEPTH || self.fuel <= self.reserve {
            return None;
        }
        if func.is_builtin {
            return self.call_builtin(id, this, args);
        }
        let mut params = vec![callee.clone(), this.clone(), target.clone(), Val::number(args.len() as f64)];
        params.extend(args.iter().cloned().chain(std::iter::repeat(UNDEFINED)).take(func.formals().len()));
        params.extend(func.rest.map(|first| self.array(args.get(first as usize..).unwrap_or_default().to_vec())));
        self.enter(id, params)
    }

    /// The parameters beyond `params` are unknown. A call may take half of the fuel, which leaves some for the rest.
    fn enter(&mut self, id: FuncId, params: Vec<Val>) -> Option<Val> {
        let func = &self.cx.program.funcs[id];
        if self.calls.len() >= MAX_DEPTH {
            return None;
        }
        let (reserve, is_repeating) = (self.reserve, self.is_repeating);
        let spare = self.fuel.saturating_sub(reserve);
        if !func.runs_once && func.kind != FuncKind::Routine && !self.calls.is_empty() {
            self.reserve = self.fuel - if is_repeating { SHORT_FUEL.min(spare / 2) } else { spare / 2 };
        }
        self.entered.insert(id);
        self.calls.push(id);
        let result = self.walk(func, params);
        self.calls.pop();
        (self.reserve, self.is_repeating) = (reserve, is_repeating);
        result
    }

    fn walk(&mut self, func: &Func, mut passed: Vec<Val>) -> Option<Val> {
        let body = &func.body;
        let (mut values, mut visits) = (FxHashMap::<Value, Val>::default(), FxHashMap::<Block, u32>::default());
        let (mut block, mut args) = (Block::ENTRY, Vec::new());
        loop {
            let (data, rounds) = (&body[block], *visits.entry(block).and_modify(|count| *count += 1).or_insert(1));
            self.spend(1);
            if rounds > 2 * MAX_ROUNDS || self.fuel <= self.reserve {
                return None;
            }
            values.extend(data.params.iter().copied().zip(passed));
            for &inst in &data.insts {
                self.spend(1);
                self.is_repeating = rounds > 1;
                args.clear();
                args.extend(body[inst].args.iter().map(|arg| values.get(arg).cloned().unwrap_or_default()));
                values.insert(inst, self.evaluate(body, inst, &args).unwrap_or_default());
            }
            let value = |value: &Value| values.get(value).cloned().unwrap_or_default();
            let (operand, edges) = (data.term.operand.as_ref().map(value), &data.term.edges);
            let edge = match (data.term.exit, operand.as_ref().and_then(Val::truth)) {
                (Exit::Return, _) => return operand,
                (Exit::Branch, Some(truth)) if rounds <= MAX_ROUNDS => &edges[usize::from(!truth)],
                (Exit::Branch, _) => edges.iter().min_by_key(|edge| {
                    let exit = body[edge.to].term.exit;
                    (exit == Exit::Unreachable, visits.get(&edge.to).copied(), exit == Exit::Return)
                })?,
                _ => edges.first()?,
            };
            (block, passed) = (edge.to, edge.args.iter().map(value).collect());
        }
    }

    /// `None` is unknown.
    fn evaluate(&mut self, body: &Body, inst: Value, args: &[Val]) -> Option<Val> {
        let (cx, node) = (self.cx, &body[inst]);
        match (node.op, args) {
            (Op::Const(constant), _) => Some(self.constant(constant)),
            (Op::Assume(_) | Op::Initialized(_) | Op::Likely | Op::Unary(UnaryOp::ToPropertyKey), [x]) => {
                Some(x.clone())
            }
            (Op::Unary(UnaryOp::ToString), [x]) => x.to_text().map(Val::Text),
            (Op::Unary(op), [x]) => Some(Val::number(match op {
                UnaryOp::ToNumber | UnaryOp::ToNumeric => x.as_number()?,
                UnaryOp::Negate => -x.as_number()?,
                UnaryOp::Increment => x.as_number()? + 1.0,
                UnaryOp::Decrement => x.as_number()? - 1.0,
                _ => return None,
            })),
            (Op::Arith(ArithOp::Add), [x, y]) => match x.as_number().zip(y.as_number()) {
                Some((x, y)) => Some(Val::number(x + y)),
                None => self.join(&[x.to_text()?, y.to_text()?], &[]),
            },
            (Op::Arith(ArithOp::Subtract), [x, y]) => Some(Val::number(x.as_number()? - y.as_number()?)),
            (Op::Compare(op), [x, y]) if !args.contains(&Val::Unknown) => Some(Val::bool(match op {
                CompareOp::StrictEqual | CompareOp::LooseEqual => x == y,
                CompareOp::Less => x.as_number()? < y.as_number()?,
                CompareOp::LessOrEqual => x.as_number()? <= y.as_number()?,
                CompareOp::Greater => x.as_number()? > y.as_number()?,
                CompareOp::GreaterOrEqual => x.as_number()? >= y.as_number()?,
            })),
            (Op::Truthy, [x]) => x.truth().map(Val::bool),
            (Op::Not, [x]) => x.truth().map(|truth| Val::bool(!truth)),
            (Op::IsType(ty), [x]) => Some(Val::bool(self.type_of(x)?.is(ty))),

            (Op::GetNamed(key), [receiver]) => self.get(receiver, &self.name(key)?),
            (Op::GetGlobal(name, _), _) => {
                self.get(&self.builtin("globalObject"), &cx.program.strings.units(name).into())
            }
            (Op::SetNamed(key, _) | Op::DefineNamed(key), [object, value]) => self.set(object, self.name(key)?, value),
            (Op::GetKeyed, [receiver, key]) => self.get_keyed(receiver, key),
            (Op::SetKeyed(_), [receiver, key, value]) => self.set_keyed(receiver, key, value),
            (Op::NewObject(shape), [prototype, slots @ ..]) => {
                let prototype = (self.type_of(prototype) != Some(Type::NULL)).then(|| prototype.clone());
                let (object, layouts) = (self.make(Kind::Object, prototype, Vec::new()), &cx.program.layouts);
                let keys: Vec<_> = layouts.lineage(shape.layout).filter_map(|id| layouts.last(id)).collect();
                for (&(_, key, _), value) in keys.iter().zip(slots.iter().rev()).rev() {
                    self.name(key).and_then(|name| self.set(&object, name, value));
                }
                Some(object)
            }
            (Op::NewArray, items) => Some(self.array(items.to_vec())),
            (Op::ArrayPush, [array, item]) => self.append(array, vec![item.clone()]),
            (Op::NewClosure(id), [environment, prototype]) => {
                let closure = self.make(Kind::Closure(id, environment.clone()), Some(prototype.clone()), Vec::new());
                self.closures.insert(id, closure.clone());
                Some(closure)
            }
            (Op::NewEnvironment(scope), slots) => {
                for (value, index) in slots.iter().zip(0..) {
                    self.note_home(value, || Home::Slot(aotc_ir::high::Slot { scope, index }));
                }
                Some(self.make(Kind::Other, None, slots.to_vec()))
            }
            (Op::Environment, [callee]) => match self.kind(callee)? {
                Kind::Closure(_, environment) => Some(environment),
                _ => None,
            },
            (Op::LoadSlot(slot), [environment]) => self.thing(environment)?.items.get(slot.index as usize).cloned(),
            (Op::StoreSlot(slot), [environment, value]) => {
                self.note_home(value, || Home::Slot(slot));
                *self.thing(environment)?.items.get_mut(slot.index as usize)? = value.clone();
                None
            }

            (Op::Call(_), [_, _, args @ ..]) if names_regexp(cx, node.op) => self.construct_regexp(args),
            (Op::Construct, [_, _, _, args @ ..]) if names_regexp(cx, body[node.args[1]].op) => {
                self.construct_regexp(args)
            }
            (Op::Call(_), [callee, this, args @ ..]) => self.call(callee, this, &UNDEFINED, args),
            (Op::Construct | Op::CallKnown(_), [callee, this, target, args @ ..]) => {
                self.call(callee, this, target, args)
            }
            (Op::Apply(_), [callee, this, target, list]) => {
                let args = self.items(list)?;
                self.call(callee, this, target, &args)
            }
            (Op::CreateThis(_), [_, target]) => {
                let prototype = self.get(target, &things::units("prototype")).filter(|found| *found != UNDEFINED);
                Some(self.make(Kind::Object, prototype, Vec::new()))
            }
            (Op::ConstructResult, [returned, this]) => {
                Some(if matches!(returned, Val::Primitive(Constant::Undefined)) { this } else { returned }.clone())
            }
            (Op::CallRoutine(id), args) if cx.program.funcs[id].is_builtin => self.call_routine(id, args),
            (Op::CallRoutine(id), args) => self.enter(id, args.to_vec()),
            _ => None,
        }
    }
}
