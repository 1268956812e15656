//! Direct calls, which pass Numbers unboxed and need no count of arguments.
//!
//! A function gets a signature if each call that is likely to reach it is likely to reach nothing else. Its fast body
//! then takes its formals in those types. Fast callers guard the arguments, and other callers go through an entry that does.

use super::specialise::Specialiser;
use crate::context::Cx;
use crate::passes::callees::instructions;
use crate::predict::Prediction;
use crate::predict::guess::{self, Form, Guess};
use aotc_ir::Value;
use aotc_ir::high::{Constant, FuncId, FuncKind, Op, Type};
use aotc_layout::frame::REGISTER_ARGUMENTS;

pub const NAME: &str = "direct-calls";
const MAX_FORMALS: usize = 8;

fn formal_type(guess: &Guess) -> Type {
    match guess.form().filter(|_| guess.is(guess::NUMBERS) && !guess.has(guess::ABSENT)) {
        // A guess of 32 bits is only a way to get an integer.
        Some(Form::Int32 | Form::Wide) => Type::INT,
        Some(Form::Double) => Type::DOUBLE,
        _ => Type::VALUE,
    }
}

fn signature(cx: &Cx, prediction: &Prediction, id: FuncId) -> Option<Vec<Type>> {
    let (func, calls) = (cx.generic(id), prediction.calls_of(id));
    let is_plain = !func.is_builtin && func.kind != FuncKind::Routine && func.rest.is_none();
    let is_called_directly = !prediction.escaped.contains(id) && calls.iter().all(|call| call.is_direct);
    if !is_plain || !is_called_directly || func.formals().len() > MAX_FORMALS || super::is_too_large(&func.body) {
        return None;
    }
    let view = prediction.funcs.get(&id)?;
    let types: Vec<Type> = func.formals().iter().map(|&formal| formal_type(&prediction.guess(view, formal))).collect();
    let gains = types.len() > REGISTER_ARGUMENTS as usize || types.iter().any(|&ty| ty != Type::VALUE);
    (gains && !instructions(&func.body).any(|(_, node)| node.op == Op::Suspend)).then_some(types)
}

pub fn assign_signatures(cx: &mut Cx, prediction: &Prediction) {
    for id in prediction.hot.iter().filter(|_| cx.is_enabled(NAME)).collect::<Vec<_>>() {
        cx.signatures[id] = signature(cx, prediction, id);
    }
}

impl Specialiser<'_> {
    /// Turns the current call into a direct one, if its callee has a signature.
    pub fn make_direct(&mut self, callee: &Guess) {
        let (op, args) = (self.body[self.inst].op, self.body[self.inst].args.clone());
        let Some(code) = self.only_code(callee).filter(|_| !self.body.constructs(self.inst)) else { return };
        let (Some(types), Op::Call(_) | Op::CallKnown(_)) = (&self.cx.signatures[code], op) else { return };
        let given = &args[if op == Op::CallKnown(code) { 3 } else { 2 }..];
        if types.iter().skip(given.len()).any(|&ty| ty != Type::VALUE) {
            return;
        }
        let mut passed: Vec<Value> = vec![args[0], args[1]];
        if op != Op::CallKnown(code) {
            passed[0] = self.guard(Op::CheckCode(code), &[args[0]]);
        }
        for (index, &ty) in types.iter().enumerate() {
            passed.push(match given.get(index) {
                Some(&arg) if ty == Type::VALUE => arg,
                Some(&arg) => self.guard(Op::CheckType(ty), &[arg]),
                None => self.constant(Constant::Undefined),
            });
        }
        self.callees.push(code);
        (self.body[self.inst].op, self.body[self.inst].args) = (Op::CallDirect(code), passed.into());
    }
}
