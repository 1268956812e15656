//! Each of the last rewrites, beside its nearest neighbour that must stay as it is.

use super::{Builder, ops, run};
use crate::machine::finish;
use aotc_ir::low::{BinaryOp, BinaryOp::*, Func, Op, Type, UnaryOp};
use aotc_ir::{Edge, Exit, Terminator, Value, text, verify};

/// The finished function, which must agree with the original on every pair of inputs.
fn finished(before: Func, inputs: &[u64]) -> Func {
    let mut after = before.clone();
    finish::run(&mut after.body);
    verify::low(&after).unwrap_or_else(|error| panic!("{error}\n{}", text::low_func(&after)));
    for arguments in inputs.iter().flat_map(|&x| inputs.iter().map(move |&y| [x, y])) {
        assert_eq!(run(&before, arguments), run(&after, arguments), "{arguments:?}\n{}", text::low_func(&after));
    }
    after
}

fn count(func: &Func, exit: Exit) -> usize {
    func.body.blocks.values().filter(|data| data.term.exit == exit).count()
}

/// Returns `result` if the test holds, and otherwise goes on.
fn return_if(b: &mut Builder, test: Value, result: u64) {
    let [yes, no] = [(); 2].map(|()| b.body.add_block());
    let result = b.op(Op::Const(result), &[], Type::I32);
    b.end(Terminator::branch(test, yes, no), yes);
    b.end(Terminator::ret(Some(result)), no);
}

#[test]
fn an_ordering_of_a_high_half_compares_the_whole() {
    let top = u64::from(u32::MAX);
    let inputs = [0, (7 << 32) - 1, 7 << 32, (8 << 32) - 1, 8 << 32, (top << 32) - 1, top << 32, u64::MAX];
    let widened = [(I32LtU, 7), (I32LeU, 7), (I32GtU, 7), (I32GeU, 7), (I32Eq, top), (I32Ne, top)];
    for (op, limit) in widened.into_iter().chain([(I32Eq, 7), (I32LtS, 7), (I32LeU, top), (I32GtU, top)]) {
        let (mut b, [whole]) = Builder::new([Type::I64]);
        let shifted = b.with_constant(I64ShrU, whole, 32);
        let half = b.unary(UnaryOp::I32WrapI64, shifted);
        let test = b.with_constant(op, half, limit);
        let func = finished(b.finish(Some(test)), &inputs);
        assert_eq!(!ops(&func).contains(&Op::Binary(I64ShrU)), widened.contains(&(op, limit)), "{op:?}");
    }
}

#[test]
fn logic_becomes_branches_only_between_comparisons() {
    for (logic, second, branches) in [(I32Or, I32LtU, 2), (I32And, I32LtU, 2), (I32And, I32Add, 1)] {
        let (mut b, [x, y]) = Builder::new([Type::I32, Type::I32]);
        let parts = [b.with_constant(I32Eq, x, 1), b.with_constant(second, y, 2)];
        let test = b.op(Op::Binary(logic), &parts, Type::I32);
        return_if(&mut b, test, 9);
        assert_eq!(count(&finished(b.finish(Some(x)), &[0, 1, 2]), Exit::Branch), branches);
    }
}

#[test]
fn a_join_of_booleans_is_skipped_unless_its_value_is_used() {
    for is_used in [false, true] {
        let (mut b, [x, y]) = Builder::new([Type::I32, Type::I32]);
        let [left, right, join] = [(); 3].map(|()| b.body.add_block());
        b.end(Terminator::branch(x, left, right), left);
        for (op, next) in [(I32LtU, right), (I32GtU, join)] {
            let test = b.with_constant(op, y, 1);
            b.end(Terminator::jump(Edge::new(join, &[test])), next);
        }
        let merged = b.body.add_param(join, Type::I32);
        return_if(&mut b, merged, 9);
        let func = finished(b.finish(Some(if is_used { merged } else { y })), &[0, 1, 2]);
        assert_eq!(func.body[join].params.len(), usize::from(is_used));
    }
}

/// Tests the first parameter against each constant in turn. With `other`, the third test is of the second.
fn chain(equal: BinaryOp, constants: &[u64], other: bool) -> Func {
    let (mut b, [x, y]) = Builder::new([equal.operand(); 2]);
    for (index, &constant) in constants.iter().enumerate() {
        let test = b.with_constant(equal, if other && index == 2 { y } else { x }, constant);
        return_if(&mut b, test, index as u64);
    }
    let default = b.op(Op::Const(99), &[], Type::I32);
    finished(b.finish(Some(default)), &[0, 39, 40, 41, 42, 43, 44, 45, 46, 47, 900, 1 << 32 | 41, u64::MAX])
}

#[test]
fn close_constants_of_one_value_become_a_table() {
    for equal in [I32Eq, I64Eq] {
        let func = chain(equal, &[43, 40, 900, 41, 40, 46, 45], false);
        assert_eq!((count(&func, Exit::Switch), count(&func, Exit::Branch)), (1, 1));
        assert_eq!(count(&chain(equal, &[40, 41, 42, 43, 44, 45], true), Exit::Switch), 0);
        assert_eq!(count(&chain(equal, &[0, 40, 300, 600, 900], false), Exit::Switch), 0);
    }
}
