//! Compares a value with several constants through one integer, as a `switch` or a chain of `===` does.
//!
//! ```text
//! v2 = compare[strictEqual] v0, 40            v4 = integer_case v0
//! v3 = compare[strictEqual] v0, 41      =>    v2 = compare[strictEqual] v4, 40
//!                                             v3 = compare[strictEqual] v4, 41
//! ```
//!
//! A Number has two boxed forms and a string may be a copy, so each `===` would otherwise test for those again.
//! Integers that lie close together go on to become a jump table.
//!
//! Invariant: a value's case is that of a constant exactly if the two are strictly equal. So the constant must not
//! be the integer that stands for "none", nor a string too long for the kernel to look for.

use super::flow::root;
use crate::context::Cx;
use aotc_ir::high::{Body, CompareOp, Constant, Func, Op, Type};
use aotc_ir::{Block, Cfg, Value};
use aotc_layout::string::LONGEST_CASE;
use rustc_hash::FxHashMap;

/// Comparisons of one value, of which the first runs before each of the others.
struct Chain {
    start: Block,
    length: usize,
    case: Option<Value>,
}

/// The operation that gives the compared value's case, and how many comparisons it takes to pay for that.
fn case_for(cx: &Cx, body: &Body, inst: Value) -> Option<(Op, usize)> {
    let (Op::Compare(CompareOp::StrictEqual), &[subject, constant]) = (body[inst].op, &body[inst].args[..]) else {
        return None;
    };
    match body[constant].op {
        Op::Const(Constant::String(text)) if cx.program.strings.units(text).len() <= LONGEST_CASE as usize => {
            Some((Op::StringCase, 3))
        }
        Op::Const(_) if body[constant].ty.is(Type::int(-i64::from(i32::MAX), i32::MAX.into())) => {
            body[subject].ty.range().is_none().then_some((Op::IntegerCase, 2))
        }
        _ => None,
    }
}

pub fn run(func: &mut Func, cx: &Cx) {
    let body = &mut func.body;
    let cfg = Cfg::new(body);
    let (mut chains, mut chain_of) = (Vec::<Chain>::new(), FxHashMap::default());
    let mut latest = FxHashMap::<(Value, Op), usize>::default();
    let blocks: Vec<Block> = cfg.order.iter().copied().filter(|&block| !body[block].cold).collect();
    for &block in &blocks {
        for &inst in &body[block].insts {
            let Some((op, least)) = case_for(cx, body, inst) else { continue };
            let index = latest.entry((root(body, body[inst].args[0]), op)).or_insert(chains.len());
            if chains.get(*index).is_none_or(|chain| !cfg.dominates(chain.start, block)) {
                *index = chains.len();
                chains.push(Chain { start: block, length: 0, case: None });
            }
            chains[*index].length += 1;
            chain_of.insert(inst, (*index, op, least));
        }
    }
    for block in blocks {
        for inst in std::mem::take(&mut body[block].insts) {
            if let Some(&(index, op, _)) = chain_of.get(&inst).filter(|found| chains[found.0].length >= found.2) {
                let (operands, origin) = (body[inst].args.clone(), body[inst].origin);
                let mut case_of = |value| body.append(block, op, &[value], Type::INT32, origin);
                let subject = *chains[index].case.get_or_insert_with(|| case_of(operands[0]));
                let constant = if op == Op::StringCase { case_of(operands[1]) } else { operands[1] };
                body[inst].args = [subject, constant][..].into();
            }
            body[block].insts.push(inst);
        }
    }
}
