//! How guesses flow into a call and out of it.

use super::guess::{self, ContextId, Guess, Thing};
use super::heap::Place;
use super::solver::{Solver, User};
use super::{CallOf, Prediction};
use crate::context::Cx;
use crate::passes::globals::own_data;
use aotc_ir::Value;
use aotc_ir::high::{Body, Constant, FuncId, FuncKind, Key, Node, Op, UnaryOp};
use rustc_hash::FxHashMap;

/// A function of the program's up to this size has a context for each call.
const SMALL_FUNCTION: usize = 48;
/// How many such calls may lie one within another.
const MAX_PROGRAM_DEPTH: usize = 2;
/// The same, counting built-ins too.
const MAX_DEPTH: usize = 8;
/// How many targets of one call get a context of their own.
const MAX_TARGETS: usize = 2;
/// Once all contexts hold this many values, the program's functions get no more.
const MAX_SIZE: usize = 400_000;

pub struct Call<'a> {
    pub callee: Thing,
    pub this: &'a Guess,
    pub new_target: &'a Guess,
    pub args: &'a [Guess],
    /// What may follow `args`, if the count is not known.
    pub more: Option<&'a Guess>,
}

impl Call<'_> {
    pub fn arg(&self, index: usize) -> Guess {
        let mut missing = self.more.cloned().unwrap_or_default();
        missing.bits |= guess::UNDEFINED;
        self.args.get(index).cloned().unwrap_or(missing)
    }
}

fn argument_count(call: &Node) -> Option<usize> {
    match call.op {
        Op::Call(_) => Some(call.args.len() - 2),
        Op::Construct | Op::CallKnown(_) => Some(call.args.len() - 3),
        _ => None,
    }
}

/// The calls that may run each function, in no order.
pub fn by_callee(cx: &Cx, prediction: &Prediction) -> FxHashMap<FuncId, Vec<CallOf>> {
    let mut calls = FxHashMap::<FuncId, Vec<CallOf>>::default();
    for (&(caller, call), targets) in &prediction.callees {
        let func = cx.generic(prediction.contexts[caller].func);
        let node = &func.body[call];
        let callee = argument_count(node).map(|_| prediction.guess(&[caller], node.args[0])).unwrap_or_default();
        for id in targets.iter().map(|&target| prediction.contexts[target].func) {
            // A built-in may call what it is given, with arguments of its own.
            let is_callee = |&thing: &Thing| super::code_of(cx, thing) == Some(id);
            let is_only = callee.only_things().is_some_and(|things| things.iter().all(is_callee));
            calls.entry(id).or_default().push(CallOf {
                count: argument_count(node).filter(|_| callee.things.iter().any(is_callee)),
                is_direct: is_only && !func.is_builtin && !func.body.constructs(call),
            });
        }
    }
    calls
}

impl Solver<'_> {
    pub fn shared_context(&mut self, func: FuncId) -> ContextId {
        let mut known = self.found.funcs.get(&func).into_iter().flatten().copied();
        known.find(|&id| self.found.contexts[id].caller.is_none()).unwrap_or_else(|| self.add_context(func, None))
    }

    pub fn site(&self) -> (ContextId, Value) {
        match self.task {
            (context, User::Inst(inst)) => (context, inst),
            _ => unreachable!("only instructions call and allocate"),
        }
    }

    /// The context in which the current instruction runs the function, unless that is an opaque built-in.
    fn context_for(&mut self, id: FuncId) -> Option<ContextId> {
        let (site, func) = (self.site(), &self.cx.program.funcs[id]);
        let known = self.found.callees.get(&site).map_or(&[][..], |known| known);
        if let Some(&context) = known.iter().find(|&&context| self.found.contexts[context].func == id) {
            return Some(context);
        }
        let contexts = &self.found.contexts;
        let callers =
            std::iter::successors(Some(&contexts[site.0]), |context| context.caller.map(|call| &contexts[call.0]));
        let chain: Vec<FuncId> = callers.map(|context| context.func).collect();
        let can_nest = chain.len() <= MAX_DEPTH && (func.is_builtin || !chain.contains(&id));
        let context = if func.is_builtin {
            (func.prefers_inlining && can_nest).then(|| self.add_context(id, Some(site)))?
        } else if can_nest
            && !func.runs_once
            && known.len() < MAX_TARGETS
            && self.size < MAX_SIZE
            && chain.iter().filter(|&&outer| !self.cx.program.funcs[outer].is_builtin).count() <= MAX_PROGRAM_DEPTH
            && self.cx.generic(id).body.size() <= SMALL_FUNCTION
        {
            self.add_context(id, Some(site))
        } else {
            self.shared_context(id)
        };
        self.found.callees.entry(site).or_default().push(context);
        Some(context)
    }

    pub fn code_of(&self, thing: Thing) -> Option<FuncId> {
        super::code_of(self.cx, thing)
    }

    pub fn call(&mut self, callee: &Guess, this: &Guess, new_target: &Guess, args: &[Guess]) -> Guess {
        self.call_with(callee, this, new_target, args, None)
    }

    pub fn call_with(
        &mut self,
        callee: &Guess,
        this: &Guess,
        new_target: &Guess,
        args: &[Guess],
        more: Option<&Guess>,
    ) -> Guess {
        let mut result = Guess::from(callee.bits & guess::UNKNOWN);
        if callee.has(guess::UNKNOWN) {
            args.iter().chain(more).for_each(|arg| self.lose_functions(arg));
        }
        for &callee in &callee.things {
            if let Some(id) = self.code_of(callee) {
                let returned = self.enter(id, &Call { callee, this, new_target, args, more });
                self.merge(&mut result, &returned);
            }
        }
        result
    }

    pub fn enter(&mut self, id: FuncId, call: &Call) -> Guess {
        let modelled = self.models.get(id).map(|model| self.apply_model(model, id, call));
        let Some(context) = self.context_for(id) else {
            return modelled.unwrap_or_else(|| {
                call.args.iter().chain(call.more).chain([call.this]).for_each(|arg| self.lose_functions_within(arg));
                Guess::of_type(self.cx.program.funcs[id].result)
            });
        };
        let func = self.cx.generic(id);
        if func.kind != FuncKind::Routine {
            let fixed = [&call.callee.into(), call.this, call.new_target, &guess::INT32.into()];
            func.params().iter().zip(fixed).for_each(|(&param, guess)| self.grow(context, param, guess));
        }
        for (index, &param) in func.formals().iter().enumerate() {
            self.grow(context, param, &call.arg(index));
        }
        if let (Some(first), Some(&param)) = (func.rest, func.params().last()) {
            let rest = Thing::Array(context, param);
            call.args
                .iter()
                .skip(first as usize)
                .chain(call.more)
                .for_each(|arg| self.write(Place::Elements(rest), arg));
            self.grow(context, param, &rest.into());
        }
        modelled.unwrap_or_else(|| self.read(Place::Result(context)))
    }

    /// How many arguments the current context is called with, if that is fixed.
    pub fn argument_count(&self) -> Option<usize> {
        let (caller, call) = self.found.contexts[self.task.0].caller?;
        argument_count(&self.body(caller)[call])
    }

    /// The key that an argument of the current call is, if it is a constant. `count` is how many there are.
    pub fn constant_key(&self, index: usize, count: usize) -> Option<Key> {
        let (context, inst) = self.site();
        let body = self.body(context);
        let operand = *body[inst].args.get((body[inst].args.len() + index).checked_sub(count)?)?;
        key_in(self.cx, body, operand)
    }
}

/// The key that a value is likely to be: a constant, or a well-known symbol.
pub fn key_in(cx: &Cx, body: &Body, mut value: Value) -> Option<Key> {
    while let Op::Unary(UnaryOp::ToPropertyKey) = body[value].op {
        value = body[value].args[0];
    }
    let symbol = Constant::Cell(cx.builtin("SymbolConstructor"));
    match body[value].op {
        Op::Const(constant) => cx.key_of(constant),
        Op::GetNamed(name) => match body[body[value].args[0]].op {
            Op::Const(holder) if holder == symbol => cx.key_of(own_data(cx.static_object(symbol)?, name)?),
            Op::GetGlobal(global, _) if cx.program.strings.text(global) == "Symbol" => {
                cx.key_of(own_data(cx.static_object(symbol)?, name)?)
            }
            _ => None,
        },
        _ => None,
    }
}
