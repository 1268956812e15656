//! Guards on the operands of operators, which choose how Numbers are held.

use super::specialise::Specialiser;
use crate::context::Cx;
use crate::graph::Aliases;
use crate::passes::{infer, ranges};
use crate::predict::guess::{self, Form, Guess};
use crate::predict::literal;
use aotc_ir::high::{ArithOp, CompareOp, Constant, Func, MathOp, Op, Type, UnaryOp};
use aotc_ir::{Edge, Value};

impl Specialiser<'_> {
    pub fn number(&mut self, value: Value, form: Form) -> Value {
        self.guard(Op::CheckType(form.ty()), &[value])
    }

    /// Each operand keeps its own form, unless a double makes doubles of both.
    fn numbers(&mut self, operands: [(Value, Form); 2]) -> [Value; 2] {
        let has_double = operands.iter().any(|&(_, form)| form == Form::Double);
        operands.map(|(value, form)| {
            self.number(value, if has_double && form == Form::Either { Form::Double } else { form })
        })
    }

    /// An operand of a bit operation. Programs count on a missing element or property to stand for zero there.
    fn bits(&mut self, value: Value, form: Form) -> Value {
        let source = self.aliases.resolve(value);
        match form {
            Form::Int32 | Form::Either if matches!(self.body[source].op, Op::TryGetKeyed | Op::GetKeyed) => {
                self.guard(Op::CheckType(Type::BITS), &[value])
            }
            _ => self.number(value, if form <= Form::Wide { form } else { Form::Either }),
        }
    }

    pub fn operator(&mut self) -> Option<Value> {
        let (op, x) = (self.body[self.inst].op, (self.arg(0), self.guess_arg(0)));
        let y = (self.body[self.inst].args.len() > 1).then(|| (self.arg(1), self.guess_arg(1)));
        match (op, y) {
            (Op::Arith(op), Some(y)) => self.arith(op, x, y),
            (Op::Compare(op), Some(y)) => self.compare(op, x, y),
            (Op::Math(op), y) => self.math(op, x, y),
            (Op::Unary(op), _) => self.unary(op, x),
            _ => None,
        }
    }

    fn arith(&mut self, op: ArithOp, x: (Value, Guess), y: (Value, Guess)) -> Option<Value> {
        if op == ArithOp::Add
            && x.1.is(guess::STRING)
            && y.1.is(guess::STRING)
            && !x.1.has(guess::ABSENT)
            && !y.1.has(guess::ABSENT)
        {
            let texts = [x.0, y.0].map(|text| self.guard(Op::CheckType(Type::STRING), &[text]));
            return Some(self.emit(Op::Arith(op), &texts));
        }
        if let Some(result) = self.bigint_arith(op, &x, &y) {
            return Some(result);
        }
        // Only `+` is often given strings, so only there does the unknown stay open.
        let may_be_text =
            |side: &Guess| side.has(guess::STRING) || (side.has(guess::UNKNOWN) && !side.has(guess::DOUBLE));
        if op == ArithOp::Add && (may_be_text(&x.1) || may_be_text(&y.1)) {
            return None;
        }
        let forms = [x.1.form()?, y.1.form()?];
        if op.is_bitwise() {
            let operands = [(x.0, forms[0]), (y.0, forms[1])];
            let operands = operands.map(|(value, form)| self.bits(value, form));
            return Some(self.emit(Op::Arith(op), &operands));
        }
        if op == ArithOp::Divide || (op == ArithOp::Multiply && (x.1.bits | y.1.bits) & guess::DOUBLE != 0) {
            let operands = [x.0, y.0].map(|value| self.number(value, Form::Double));
            return Some(self.emit(Op::Arith(op), &operands));
        }
        let factor = literal(&self.body, y.0).or(literal(&self.body, x.0));
        let operands = self.numbers([(x.0, forms[0]), (y.0, forms[1])]);
        let stays_integer = match op {
            ArithOp::Add | ArithOp::Subtract | ArithOp::Remainder => true,
            ArithOp::Multiply => factor.is_some_and(guess::is_safe_factor),
            _ => false,
        };
        if stays_integer && forms.iter().all(|&form| form <= Form::Wide) {
            Some(self.guard(Op::CheckedArith(op), &operands))
        } else {
            Some(self.emit(Op::Arith(op), &operands))
        }
    }

    fn unary(&mut self, op: UnaryOp, x: (Value, Guess)) -> Option<Value> {
        if let Some((binary, n)) = ranges::as_binary(op) {
            // `x++` converts a string, where `x + 1` would join it.
            let number = Guess::from(x.1.form().map(|_| x.1.as_numbers())?);
            let y = self.constant(Constant::number(n));
            return self.arith(binary, (x.0, number), (y, guess::LITERAL.into()));
        }
        match op {
            UnaryOp::ToNumber | UnaryOp::ToNumeric if x.1.is(guess::NUMBERS) || !self.is_explicit_conversion(op) => {
                Some(self.number(x.0, x.1.form()?))
            }
            UnaryOp::ToString | UnaryOp::ToPropertyKey if x.1.bits == guess::STRING && x.1.things.is_empty() => {
                Some(self.guard(Op::CheckType(Type::STRING), &[x.0]))
            }
            UnaryOp::ToPropertyKey if x.1.is(guess::NUMBERS) => Some(self.number(x.0, x.1.form()?)),
            _ => None,
        }
    }

    /// A program writes `+x` because `x` may not be a Number.
    fn is_explicit_conversion(&self, op: UnaryOp) -> bool {
        op == UnaryOp::ToNumber && !self.is_in_builtin()
    }

    /// The value, guarded to be of the types whose bits alone decide `===` and ToBoolean, if that is likely.
    fn plain_bits(&mut self, value: Value, guess: &Guess) -> Option<Value> {
        let is_likely = !guess.is_empty() && guess.bits & !(guess::BOOL | guess::ABSENT) == 0;
        let ty = Type::ANY.without(Type::NUMERIC | Type::STRING);
        is_likely.then(|| self.guard(Op::CheckType(ty), &[value]))
    }

    pub fn truthy(&mut self) -> Option<Value> {
        let guess = self.guess_arg(0);
        // What seems always absent is what the analysis knows least about.
        let value = self.plain_bits(
            self.arg(0),
            Some(&guess).filter(|guess| guess.has(guess::BOOL) || !guess.things.is_empty())?,
        )?;
        Some(self.emit(Op::Truthy, &[value]))
    }

    fn compare(&mut self, op: CompareOp, x: (Value, Guess), y: (Value, Guess)) -> Option<Value> {
        if op == CompareOp::StrictEqual
            && let Some((side, other)) =
                [(&y, x.0), (&x, y.0)].into_iter().find(|(side, _)| side.1.only_things().is_some())
            && let Some(object) = self.plain_bits(side.0, &side.1)
        {
            return Some(self.emit(Op::Compare(op), &[other, object]));
        }
        let is_equality = matches!(op, CompareOp::StrictEqual | CompareOp::LooseEqual);
        if op != CompareOp::StrictEqual
            && [&x.1, &y.1].iter().all(|side| side.bits == guess::STRING && side.things.is_empty())
        {
            return self.compare_character(op, x.0, y.0);
        }
        let is_number = |side: &Guess| side.is(guess::NUMBERS);
        let is_surely_number = |side: &Guess| is_number(side) && !side.has(guess::ABSENT);
        let is_worth_guards = match is_equality {
            // Against a literal, `===` needs no type to be quick.
            true => {
                is_surely_number(&x.1)
                    && is_surely_number(&y.1)
                    && (op == CompareOp::LooseEqual || literal(&self.body, y.0).is_none())
            }
            false => {
                (is_number(&x.1) && is_number(&y.1))
                    || [&x.1, &y.1].iter().any(|side| side.has(guess::NUMBERS) && !side.has(guess::UNKNOWN))
            }
        };
        let is_worth_guards = is_worth_guards && !x.1.has(guess::STRING) && !y.1.has(guess::STRING);
        let forms = [x.1.form()?, y.1.form().filter(|_| is_worth_guards)?];
        let operands = self.numbers([(x.0, forms[0]), (y.0, forms[1])]);
        Some(self.emit(Op::Compare(op), &operands))
    }

    /// `c >= "0"`, where `c` is read from a string and so is `undefined` past its end.
    fn compare_character(&mut self, op: CompareOp, x: Value, y: Value) -> Option<Value> {
        let x = self.aliases.resolve(x);
        let is_one_unit = matches!(self.body[y].op, Op::Const(Constant::String(text)) if self.cx.program.strings.units(text).len() == 1);
        if self.body[x].op != Op::Character || !is_one_unit {
            return None;
        }
        let (join, result) = self.new_join();
        let is_string = self.emit(Op::IsType(Type::STRING), &[x]);
        let past_end = self.branch(is_string);
        let text = self.emit(Op::Assume(Type::STRING), &[x]);
        let holds = self.emit(Op::Compare(op), &[text, y]);
        self.jump(join, holds, past_end);
        let no = self.constant(Constant::Bool(false));
        self.jump(join, no, join);
        Some(result)
    }

    fn math(&mut self, op: MathOp, x: (Value, Guess), y: Option<(Value, Guess)>) -> Option<Value> {
        let is_on_doubles = matches!(op, MathOp::Sqrt | MathOp::Fround);
        let form = |guess: &Guess| guess.form().map(|form| if is_on_doubles { Form::Double } else { form });
        let x = (x.0, form(&x.1)?);
        let operands = match y {
            Some(y) => self.numbers([x, (y.0, form(&y.1)?)]).to_vec(),
            None => vec![self.number(x.0, x.1)],
        };
        Some(self.emit(Op::Math(op), &operands))
    }

    /// Brings what flows into a likely Number to one form, so that it is not boxed on the way round a loop.
    pub fn guard_edge(&mut self, edge: &mut Edge) {
        for index in 0..edge.args.len() {
            let guess = self.guess(self.body[edge.to].params[index]);
            if let Some(form) = guess.form().filter(|_| guess.is(guess::NUMBERS) && !guess.has(guess::ABSENT)) {
                edge.args[index] = self.number(edge.args[index], form);
            }
        }
    }
}

/// A guess of int32 is only a way to get an integer. One that is proven an integer needs no such guard,
/// which could only fail by overflowing. This must come before any pass relies on the narrower type.
pub fn keep_wide_integers(func: &mut Func, cx: &Cx) {
    let mut aliases = Aliases::default();
    let Func { body, .. } = func;
    for block in body.blocks.values_mut() {
        block.insts.retain(|&inst| {
            let node = &body.nodes[inst];
            let is_needless = node.op == Op::CheckType(Type::INT32) && body.nodes[node.args[0]].ty.range().is_some();
            if is_needless {
                aliases.set(inst, node.args[0]);
            }
            !is_needless
        });
    }
    if aliases.apply(body) {
        infer::run(func, cx);
    }
}
