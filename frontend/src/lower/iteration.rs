//! `for…in`, `for…of`, and the stepping and closing of iterators that destructuring shares with them.

use super::Lower;
use super::control::Control;
use crate::scope::{Node, node};
use crate::ssa::Local;
use aotc_ir::high::{CompareOp, Op, Type, UnaryOp};
use aotc_ir::{Block, Value};
use oxc::ast::ast::{Expression, ForInStatement, ForOfStatement, ForStatementLeft, Statement};
use oxc::span::GetSpan;

/// An open iterator, in the form that `contract.d.ts` describes.
#[derive(Clone, Copy)]
pub struct Iteration {
    pub iterator: Value,
    pub next: Value,
    /// The number of steps so far. Only an asynchronous iteration has none.
    index: Option<Local>,
    /// For destructuring, which goes on after the end.
    pub is_done: Option<Local>,
}

impl<'a> Lower<'_, 'a> {
    pub(super) fn open(&mut self, iterable: Value) -> Iteration {
        let iterator = self.routine("iterateOpen", &[iterable]);
        let next = self.routine("iterateNext", &[iterator, iterable]);
        self.counted(iterator, next)
    }

    /// As `open`, with a real iterator even for an array.
    pub(super) fn open_iterator(&mut self, iterable: Value) -> Iteration {
        let iterator = self.routine("getIterator", &[iterable]);
        let next = self.get(iterator, "next");
        self.counted(iterator, next)
    }

    fn counted(&mut self, iterator: Value, next: Value) -> Iteration {
        let (index, zero) = (self.b.temporary(), self.integer(0));
        self.b.write(index, zero);
        Iteration { iterator, next, index: Some(index), is_done: None }
    }

    pub(super) fn open_async(&mut self, iterable: Value) -> Iteration {
        let iterator = self.routine("getAsyncIterator", &[iterable]);
        Iteration { iterator, next: self.get(iterator, "next"), index: None, is_done: None }
    }

    /// The arguments that the contract's routines take for a synchronous iteration.
    pub(super) fn state(&mut self, it: Iteration) -> [Value; 3] {
        let index = match it.index {
            Some(index) => self.b.read(index),
            None => self.integer(0),
        };
        [it.iterator, it.next, index]
    }

    /// Gives the next value, or goes to `end`.
    pub(super) fn step(&mut self, it: Iteration, end: Block) -> Value {
        let Some(index) = it.index else {
            let text = self.out.intern("iterator.next");
            let result = self.emit(Op::Call(text), &[it.next, it.iterator]);
            let result = self.await_value(result);
            let is_done = self.is_finished(result);
            self.expect(is_done, false, end);
            return self.get(result, "value");
        };
        self.advance("iterateStep", it, index, end)
    }

    /// Steps past a value without reading it.
    pub(super) fn skip(&mut self, it: Iteration, end: Block) -> Value {
        match it.index {
            Some(index) => self.advance("iterateSkip", it, index, end),
            None => self.step(it, end),
        }
    }

    fn advance(&mut self, routine: &'static str, it: Iteration, index: Local, end: Block) -> Value {
        let state = self.state(it);
        let value = self.routine(routine, &state);
        let is_end = self.is(value, Type::HOLE);
        self.expect(is_end, false, end);
        let count = self.unary(UnaryOp::Increment, state[2]);
        let count = self.assume(count, Type::int(1, Type::MAX_SAFE));
        self.b.write(index, count);
        self.assume(value, Type::VALUE)
    }

    /// Checks an iterator's result, and gives its `done`.
    pub(super) fn is_finished(&mut self, result: Value) -> Value {
        self.routine("requireIterResult", &[result]);
        let done = self.get(result, "done");
        self.truthy(done)
    }

    pub(super) fn unless_done(&mut self, it: Iteration, code: impl FnOnce(&mut Self)) {
        match it.is_done {
            Some(is_done) => {
                let is_done = self.b.read(is_done);
                let is_done = self.truthy(is_done);
                self.when(is_done, false, code);
            }
            None => code(self),
        }
    }

    pub(super) fn close(&mut self, it: Iteration) {
        if it.index.is_some() {
            return self.unless_done(it, |this| {
                let state = this.state(it);
                this.routine("iterateClose", &state);
            });
        }
        let result = self.routine("callIteratorReturn", &[it.iterator]);
        let has_no_method = self.is(result, Type::HOLE);
        self.when(has_no_method, false, |this| {
            let result = this.await_value(result);
            this.routine("requireIterResult", &[result]);
        });
    }

    /// Runs code, and closes the iterator if a jump or an exception leaves it.
    pub(super) fn while_open(&mut self, it: Iteration, code: impl FnOnce(&mut Self)) {
        self.control.push(Control::Iterating(it, self.handler));
        let handler = self.protect(code);
        self.control.pop();
        if !self.b.is_reached(handler) {
            return;
        }
        let after = self.b.block();
        self.b.jump(after);
        let error = self.catch(handler);
        match it.index {
            Some(_) => self.unless_done(it, |this| {
                let state = this.state(it);
                this.routine("iterateAbort", &state);
            }),
            None => self.try_catch(|this| this.close(it), |_, _| {}),
        }
        self.throw(error);
        self.b.enter(after);
    }

    fn subject(&mut self, left: &'a ForStatementLeft<'a>, right: &'a Expression<'a>) -> Value {
        let subject = self.in_scope(self.scopes.scope_of[&node(left)], &[], |this| this.expression(right));
        self.at(right.span());
        subject
    }

    fn turn(
        &mut self,
        it: Node,
        left: &'a ForStatementLeft<'a>,
        value: Value,
        body: &'a Statement<'a>,
        labels: &[&'a str],
    ) {
        self.in_scope(self.scopes.scope_of[&it], &[], |this| match left {
            ForStatementLeft::VariableDeclaration(it) => {
                this.declare_for(it, Some(value), &mut |this| this.loop_body(body, labels))
            }
            _ => {
                this.assign(left.to_assignment_target(), value);
                this.loop_body(body, labels);
            }
        });
    }

    pub(super) fn for_of(&mut self, it: &'a ForOfStatement<'a>, labels: &[&'a str], exit: Block) {
        self.forbid_in_builtins(it.span, "`for…of`");
        let iterable = self.subject(&it.left, &it.right);
        let iteration = if it.r#await { self.open_async(iterable) } else { self.open(iterable) };
        let header = self.b.open_loop();
        let value = self.step(iteration, exit);
        self.while_open(iteration, |this| this.turn(node(it), &it.left, value, &it.body, labels));
        self.repeat(header);
    }

    pub(super) fn for_in(&mut self, it: &'a ForInStatement<'a>, labels: &[&'a str], exit: Block) {
        // Annex B lets a `var` have an initialiser here.
        if let ForStatementLeft::VariableDeclaration(declaration) = &it.left
            && declaration.kind.is_var()
        {
            self.variables(declaration);
        }
        let object = self.subject(&it.left, &it.right);
        let keys = self.routine("forInKeys", &[object]);
        let count = self.emit(Op::ArrayLength, &[keys]);
        let (counter, zero) = (self.b.temporary(), self.integer(0));
        self.b.write(counter, zero);

        let header = self.b.open_loop();
        let index = self.b.read(counter);
        let has_more = self.emit(Op::Compare(CompareOp::Less), &[index, count]);
        self.expect(has_more, true, exit);
        let index = self.assume(index, Type::int(0, i64::from(i32::MAX) - 1));
        let key = self.emit(Op::DenseElement, &[keys, index]);
        let key = self.assume(key, Type::STRING);
        let following = self.unary(UnaryOp::Increment, index);
        self.b.write(counter, following);
        let is_present = self.routine("forInHas", &[object, key]);
        let is_present = self.truthy(is_present);
        self.when(is_present, true, |this| this.turn(node(it), &it.left, key, &it.body, labels));
        self.repeat(header);
    }
}
