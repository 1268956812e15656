//! Drops the test of a result that is returned either way, as a call at the end of a function has.
//!
//! ```text
//! v1 = i64.eq v0, 7
//! branch v1, b1, b2       =>   return v0
//! b1: return 7
//! b2: return v0
//! ```
//!
//! It is the same if the second way traps, as after a call that can only throw.

use aotc_ir::low::{BinaryOp, Body, Op};
use aotc_ir::{Edge, Exit, Terminator, Value};

/// What taking the edge returns at once. `Some(None)` if it traps.
fn outcome(body: &Body, edge: &Edge) -> Option<Option<Value>> {
    let data = &body[edge.to];
    if data.insts.iter().any(|&inst| !matches!(body[inst].op, Op::Const(_))) {
        return None;
    }
    let passed = |value| data.params.iter().position(|&param| param == value).map_or(value, |at| edge.args[at]);
    match data.term.exit {
        Exit::Return => data.term.operand.map(|value| Some(passed(value))),
        Exit::Unreachable => Some(None),
        _ => None,
    }
}

fn returned(body: &Body, term: &Terminator) -> Option<Value> {
    let test = &body[term.operand.filter(|_| term.exit == Exit::Branch)?];
    let equal = [BinaryOp::I64Eq, BinaryOp::I64Ne].iter().position(|&op| test.op == Op::Binary(op))?;
    let (value, constant) = (test.args[0], &body[test.args[1]]);
    let if_equal = &body[outcome(body, &term.edges[equal])??];
    let is_same = matches!(constant.op, Op::Const(_)) && (if_equal.op, if_equal.ty) == (constant.op, constant.ty);
    (is_same && outcome(body, &term.edges[1 - equal])?.is_none_or(|other| other == value)).then_some(value)
}

/// Returns whether it changed anything.
pub fn run(body: &mut Body) -> bool {
    let mut changed = false;
    for block in body.blocks.keys() {
        if let Some(value) = returned(body, &body[block].term) {
            (body[block].term, changed) = (Terminator::ret(Some(value)), true);
        }
    }
    changed
}
