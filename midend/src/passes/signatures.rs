//! Writes into the program's functions what is proven to be primitive across them.
//!
//! An operator on primitives calls no `valueOf`, and printing one needs no inspector, so this keeps
//! most of the built-ins out of a program that only computes.

use super::across::{self, Place, Proofs, Trust};
use super::callees::instructions;
use super::fold;
use crate::context::Cx;
use crate::graph::Aliases;
use crate::pipeline;
use aotc_ir::high::{Body, Constant, Func, FuncId, FuncKind, Op, Type};
use aotc_ir::{Block, Value};
use rayon::prelude::*;

pub const NAME: &str = "signatures";

fn is_useful(ty: Type) -> bool {
    ty.may_be(Type::PRIMITIVE) && ty.is(Type::PRIMITIVE | Type::HOLE)
}

pub fn run(cx: &mut Cx) {
    let proofs = across::prove(cx, Trust::Nothing, &[]);
    let funcs: Vec<FuncId> = proofs.callees.funcs.iter().copied().collect();
    for &id in &funcs {
        let (func, result) = (&mut cx.program.funcs[id], proofs.get(Place::Result(id)));
        if func.kind != FuncKind::Routine && result.is(Type::PRIMITIVE) {
            func.result = result;
        }
    }
    let improved: Vec<_> = funcs.par_iter().filter_map(|&id| Some((id, improve(cx, &proofs, id)?))).collect();
    improved.into_iter().for_each(|(id, func)| cx.replace_simplified(id, func));
    // The results of the methods that are now known may prove more.
    if super::prototypes::run(cx, &funcs) {
        run(cx);
    }
}

fn improve(cx: &Cx, proofs: &Proofs, id: FuncId) -> Option<Func> {
    let (old, result) = (cx.simplified(id), cx.program.funcs[id].result);
    let proven =
        |value| Some(proofs.get(Place::Value(id, value))).filter(|&ty| is_useful(ty) && !old.body[value].ty.is(ty));
    let mut insts =
        instructions(&old.body).filter(|(_, node)| matches!(node.op, Op::LoadSlot(_) | Op::CallKnown(_) | Op::Call(_)));
    if result == old.result
        && !old.formals().iter().any(|&formal| proven(formal).is_some())
        && !insts.any(|(inst, _)| proven(inst).is_some())
    {
        return None;
    }
    let mut func = Func { result, ..old.clone() };
    let (mut aliases, mut assumptions) = (Aliases::default(), Vec::new());
    for (block, data) in &old.body.blocks {
        let mut insts = Vec::with_capacity(data.insts.len());
        let mut assume = |body: &mut Body, insts: &mut Vec<_>, value| {
            let Some(ty) = proven(value) else { return };
            let assumed = body.add_node(Op::Assume(ty), &[value], ty, Default::default());
            aliases.set(value, assumed);
            assumptions.push((assumed, value));
            insts.push(assumed);
        };
        old.formals()
            .iter()
            .filter(|_| block == Block::ENTRY)
            .for_each(|&formal| assume(&mut func.body, &mut insts, formal));
        for &inst in &data.insts {
            insts.extend(proven(inst).and_then(|_| make_direct(cx, proofs, &mut func.body, inst)));
            insts.push(inst);
            if matches!(old.body[inst].op, Op::LoadSlot(_)) {
                assume(&mut func.body, &mut insts, inst);
            }
        }
        func.body[block].insts = insts;
    }
    aliases.apply(&mut func.body);
    assumptions.into_iter().for_each(|(assumed, value)| func.body[assumed].args[0] = value);
    fold::run(&mut func, cx);
    pipeline::verified(cx, id, &func, NAME);
    crate::explain::note(cx, id, NAME, &func);
    Some(func)
}

/// Names the callee in a call, so that the result has its type. Gives a new instruction to put before it.
fn make_direct(cx: &Cx, proofs: &Proofs, body: &mut Body, call: Value) -> Option<Value> {
    let Op::Call(_) = body[call].op else { return None };
    let callee = body[call].args[0];
    let code = proofs.callees.code_of(cx, body, callee).filter(|_| !body[callee].ty.may_be(Type::HOLE))?;
    let no_new_target = body.add_node(Op::Const(Constant::Undefined), &[], Type::UNDEFINED, Default::default());
    body[call].op = Op::CallKnown(code);
    body[call].args.insert(2, no_new_target);
    Some(no_new_target)
}
