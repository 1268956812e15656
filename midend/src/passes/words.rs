//! Does BigInt arithmetic in machine words wherever only its low 64 bits are used.
//!
//! ```text
//! BigInt.asUintN(64, (a ^ b) * c)    =>    to_bigint((word(a) ^ word(b)) * word(c))
//! (a + b) & 0xffffn                  =>    to_bigint((word(a) + word(b)) & word(0xffffn))
//! ```
//!
//! Invariant: the low bits of a sum, a product, a bitwise result or a left shift follow from the low bits of the
//! operands. A right shift needs the rest too, so it is taken only of a BigInt that was made from an unsigned word.
//! Words go straight from one kernel function to the next, and never into a state.
//!
//! A BigInt that is no longer made cannot be found too big, so the guard for that goes with it.

use crate::context::Cx;
use crate::graph::{self, Aliases};
use crate::predict::literal;
use aotc_ir::high::{ArithOp, Body, Constant, Func, KernelId, Op, StaticCell, Type};
use aotc_ir::{Cfg, Value};
use rustc_hash::FxHashMap;

/// How many operators deep one expression is followed.
const MAX_DEPTH: u32 = 12;

const ARITHMETIC: &str = "bigint_arithmetic";
const TO_WORD: &str = "inline_word_of_bigint";
const TO_BIGINT: &str = "inline_word_to_bigint";

pub fn kernel_function(cx: &Cx, name: &str) -> Option<KernelId> {
    cx.program.kernel.iter().find(|(_, declared)| declared.name == name).map(|(id, _)| id)
}

struct Rewriter<'a> {
    cx: &'a Cx,
    body: &'a mut Body,
    /// The current block, so far.
    insts: Vec<Value>,
    /// The words made for the current expression.
    words: FxHashMap<Value, Value>,
}

/// The operands, if the value is a result of that kernel function.
fn operands<'a>(cx: &Cx, body: &'a Body, mut value: Value, name: &str) -> Option<&'a [Value]> {
    while let Op::Assume(_) | Op::CheckType(_) = body[value].op {
        value = body[value].args[0];
    }
    matches!(body[value].op, Op::CallKernel(id) if cx.program.kernel[id].name == name).then(|| &body[value].args[..])
}

/// The value of a literal BigInt that is an unsigned word.
fn literal_word(cx: &Cx, body: &Body, value: Value) -> Option<u64> {
    let Op::Const(Constant::Cell(cell)) = body[value].op else { return None };
    let StaticCell::BigInt { negative: false, digits } = &cx.program.cells[cell] else { return None };
    (digits.len() <= 1).then(|| digits.first().copied().unwrap_or(0))
}

/// The operator and `bigint_arithmetic`'s three operands, if the value's word follows from their words.
fn word_operation(cx: &Cx, body: &Body, value: Value) -> Option<(ArithOp, [Value; 3])> {
    let args: [Value; 3] = operands(cx, body, value, ARITHMETIC)?.try_into().ok()?;
    let op = *ArithOp::ALL.get(literal(body, args[0])? as usize)?;
    let is_short_shift = || literal_word(cx, body, args[2]).is_some_and(|count| count < 64);
    let is_unsigned = |made: &[Value]| body[made[1]].op == Op::Const(Constant::Bool(false));
    let follows = match op {
        ArithOp::Add | ArithOp::Subtract | ArithOp::Multiply => true,
        ArithOp::BitAnd | ArithOp::BitOr | ArithOp::BitXor => true,
        ArithOp::ShiftLeft => is_short_shift(),
        ArithOp::ShiftRight => is_short_shift() && operands(cx, body, args[1], TO_BIGINT).is_some_and(is_unsigned),
        ArithOp::Divide | ArithOp::Remainder | ArithOp::Exponentiate | ArithOp::ShiftRightUnsigned => false,
    };
    follows.then_some((op, args))
}

impl Rewriter<'_> {
    fn kernel(&self, name: &str) -> (Op, Type) {
        let id = kernel_function(self.cx, name).expect("it is declared beside `bigint_arithmetic`");
        (Op::CallKernel(id), self.cx.program.kernel[id].result)
    }

    fn emit(&mut self, (op, ty): (Op, Type), args: &[Value]) -> Value {
        let value = self.body.add_node(op, args, ty, Default::default());
        self.insts.push(value);
        value
    }

    fn word(&mut self, big: Value, depth: u32) -> Value {
        if let Some(&word) = self.words.get(&big) {
            return word;
        }
        let (cx, body) = (self.cx, &*self.body);
        let word = if let Some(&[word, _]) = operands(cx, body, big, TO_BIGINT) {
            word
        } else if let Some(&[number]) = operands(cx, body, big, "bigint_from_number")
            && body[number].ty.is(Type::INT)
        {
            self.emit(self.kernel("inline_word_of_integer"), &[number])
        } else if let Some((_, [operator, left, right])) = word_operation(cx, body, big).filter(|_| depth < MAX_DEPTH) {
            let args = [operator, self.word(left, depth + 1), self.word(right, depth + 1)];
            self.emit(self.kernel("inline_word_arithmetic"), &args)
        } else {
            self.emit(self.kernel(TO_WORD), &[big])
        };
        self.words.insert(big, word);
        word
    }

    /// What replaces the instruction, if it cuts a BigInt down to a word.
    fn replacement(&mut self, inst: Value) -> Option<Value> {
        let (cx, body) = (self.cx, &*self.body);
        let Op::CallKernel(_) = body[inst].op else { return None };
        self.words.clear();
        if let Some(&[big]) = operands(cx, body, inst, TO_WORD) {
            return Some(self.word(big, 0));
        }
        let (op, [_, left, right]) = word_operation(cx, body, inst)?;
        if op != ArithOp::BitAnd || literal_word(cx, body, left).or(literal_word(cx, body, right)).is_none() {
            return None;
        }
        let args = [self.word(inst, 0), self.emit((Op::Const(Constant::Bool(false)), Type::BOOL), &[])];
        Some(self.emit(self.kernel(TO_BIGINT), &args))
    }
}

pub fn run(func: &mut Func, cx: &Cx) {
    let body = &mut func.body;
    let is_arithmetic = |op: Op| matches!(op, Op::CallKernel(id) if cx.program.kernel[id].name == ARITHMETIC);
    if !body.nodes.values().any(|node| is_arithmetic(node.op)) {
        return;
    }
    let mut aliases = Aliases::default();
    let order = Cfg::new(body).order;
    let mut rewriter = Rewriter { cx, body, insts: Vec::new(), words: FxHashMap::default() };
    for block in order {
        for inst in std::mem::take(&mut rewriter.body[block].insts) {
            // An expression may go on from one that has just been rewritten.
            rewriter.body[inst].args.iter_mut().for_each(|arg| *arg = aliases.resolve(*arg));
            match rewriter.replacement(inst) {
                Some(value) => aliases.set(inst, value),
                None => rewriter.insts.push(inst),
            }
        }
        rewriter.body[block].insts = std::mem::take(&mut rewriter.insts);
    }
    if aliases.apply(body) {
        graph::remove_dead_by(body, |body, inst| {
            let guards_size = body[inst].op == Op::CheckType(Type::BIGINT) && word_operation(cx, body, inst).is_some();
            !guards_size && cx.program.effects(body, inst).is_needed()
        });
    }
}
