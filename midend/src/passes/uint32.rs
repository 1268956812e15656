//! Keeps integers as 32 raw bits wherever only those bits are used.
//!
//! ```text
//! v2 = arith[shiftRightUnsigned] v0, 0
//! v3 = arith[add] v2, v1            ; up to 2^33     =>    v3 = wrapping[add] v0, v1
//! v4 = arith[bitXor] v3, v5                                v4 = arith[bitXor] v3, v5
//! ```
//!
//! A value of type uint32 is held in 32 bits already, and compared, divided and boxed as unsigned.
//! This pass deals with the rest: sums and products that outgrow 32 bits, and parameters that merge
//! signed and unsigned values. All are assumed to be truncated, and withdrawn to a fixpoint by each
//! use that sees more. A state sees more, since the generic body goes on with the whole value.
//!
//! Invariant: an integer type means that the Number is exact, so its low bits are those of the
//! wrapped result. A product that may round, or a sum of doubles, is left alone.

use super::ranges;
use crate::context::Cx;
use crate::graph::{self, Aliases};
use aotc_ir::high::{ArithOp, Body, Constant, Element, Func, MathOp, Op, Type};
use aotc_ir::{Block, Cfg, Value};
use cranelift_entity::{EntitySet, SecondaryMap};

/// The operator of an exact sum, difference or product of integers.
fn ring_operator(body: &Body, value: Value) -> Option<ArithOp> {
    let node = &body[value];
    let (Op::Arith(op) | Op::CheckedArith(op)) = node.op else { return None };
    let is_ring = matches!(op, ArithOp::Add | ArithOp::Subtract | ArithOp::Multiply);
    (is_ring && ranges::is_safe(op, body[node.args[0]].ty, body[node.args[1]].ty)).then_some(op)
}

/// The operand of `x >>> 0`.
fn unsigned_operand(body: &Body, value: Value) -> Option<Value> {
    let node = &body[value];
    let is_by_zero = || crate::predict::literal(body, node.args[1]) == Some(0.0);
    (node.op == Op::Arith(ArithOp::ShiftRightUnsigned) && is_by_zero() && body[node.args[0]].ty.is(Type::INT))
        .then(|| node.args[0])
}

/// Whether the instruction sees only the low 32 bits of this operand.
fn truncates(body: &Body, inst: Value, operand: usize) -> bool {
    match body[inst].op {
        Op::Arith(op) => op.is_bitwise() && body[inst].args.iter().all(|&arg| body[arg].ty.is(Type::NUMBER)),
        Op::Wrapping(_) | Op::Math(MathOp::Imul | MathOp::Clz32) => true,
        Op::StoreTyped(element) => {
            operand == 2 && element != Element::Uint8Clamped && element.value_type() != Type::DOUBLE
        }
        _ => false,
    }
}

pub fn run(func: &mut Func, _: &Cx) {
    let body = &mut func.body;
    let cfg = Cfg::new(body);
    let incoming = graph::incoming_edges(body, &cfg.order);
    let mut sources = SecondaryMap::<Value, Vec<Value>>::new();
    let (mut raw, mut seen_whole) = (EntitySet::new(), Vec::new());
    for &block in &cfg.order {
        for (index, &param) in body[block].params.iter().enumerate() {
            sources[param] =
                incoming[block].iter().map(|&(from, edge)| body[from].term.edges[edge as usize].args[index]).collect();
            if block != Block::ENTRY && body[param].ty.range().is_some() {
                raw.insert(param);
            } else {
                seen_whole.extend(&sources[param]);
            }
        }
        for &inst in &body[block].insts {
            let args = body[inst].args.iter().copied();
            if ring_operator(body, inst).is_some() {
                raw.insert(inst);
                sources[inst] = args.collect();
            } else {
                raw.extend(unsigned_operand(body, inst).map(|_| inst));
                seen_whole
                    .extend(args.enumerate().filter(|&(index, _)| !truncates(body, inst, index)).map(|(_, arg)| arg));
            }
        }
        seen_whole.extend(body[block].term.operand);
    }
    while let Some(value) = seen_whole.pop() {
        if raw.remove(value) {
            seen_whole.extend(&sources[value]);
        }
    }
    rewrite(body, &cfg, &raw);
}

fn rewrite(body: &mut Body, cfg: &Cfg, raw: &EntitySet<Value>) {
    let mut aliases = Aliases::default();
    let operators: Vec<_> =
        raw.iter().map(|value| (value, ring_operator(body, value), unsigned_operand(body, value))).collect();
    for (value, operator, operand) in operators {
        if let Some(op) = operator {
            body[value].op = Op::Wrapping(op);
            body[value].args.truncate(2);
        } else if let Some(operand) = operand {
            aliases.set(value, operand);
        }
    }
    // What enters a raw parameter is made signed, so that the parameter is an int32.
    for &block in &cfg.order {
        let mut term = std::mem::take(&mut body[block].term);
        for edge in &mut term.edges {
            for index in
                (0..edge.args.len()).filter(|&index| raw.contains(body[edge.to].params[index])).collect::<Vec<_>>()
            {
                let at = body[block].insts.len() - usize::from(term.exit == aotc_ir::Exit::Catch);
                let zero = body.add_node(Op::Const(Constant::number(0.0)), &[], Type::int(0, 0), Default::default());
                let signed = body.add_node(
                    Op::Wrapping(ArithOp::Add),
                    &[edge.args[index], zero],
                    Type::INT32,
                    Default::default(),
                );
                let is_own_result = body[block].insts.get(at) == Some(&edge.args[index]);
                if !is_own_result {
                    body[block].insts.splice(at..at, [zero, signed]);
                    edge.args[index] = signed;
                }
            }
        }
        body[block].term = term;
    }
    aliases.apply(body);
}
