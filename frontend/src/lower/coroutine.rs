//! `yield`, `yield*` and `await`, by the protocol in `contract.d.ts`.

use super::Lower;
use super::iteration::Iteration;
use aotc_ir::Value;
use aotc_ir::high::{Func, Op, Type};
use aotc_layout::object::coroutine;
use oxc::ast::ast::YieldExpression;

const NEXT: usize = 0;
const THROW: usize = 1;
const RETURN: usize = 2;
/// Set by a generator whose yielded value is an iterator result already.
const DELEGATED: usize = 3;

impl<'a> Lower<'_, 'a> {
    pub(super) fn is_async_generator(&self) -> bool {
        self.function.map(|id| &self.scopes.functions[id]).is_some_and(|it| it.is_async && it.is_generator)
    }

    fn running(&mut self) -> Value {
        self.coroutine.unwrap_or_else(|| self.undefined())
    }

    pub(super) fn start_generator(&mut self) {
        let create = if self.is_async_generator() { "asyncGeneratorCreate" } else { "generatorCreate" };
        let generator = self.routine(create, &[self.parameter(Func::CALLEE)]);
        self.coroutine = Some(generator);
        self.emit(Op::Suspend, &[generator, generator]);
    }

    /// Gives what was sent, and the mode.
    fn suspend(&mut self, result: Value) -> (Value, Value) {
        let running = self.running();
        let sent = self.emit(Op::Suspend, &[running, result]);
        (sent, self.emit(Op::LoadHidden(coroutine::MODE as u8, Type::int(0, RETURN as i64)), &[running]))
    }

    fn start_await(&mut self, value: Value) -> (Value, Value) {
        let running = self.running();
        let result = self.routine("awaitValue", &[running, value]);
        self.suspend(result)
    }

    pub(super) fn await_value(&mut self, value: Value) -> Value {
        let (sent, mode) = self.start_await(value);
        let is_fulfilled = self.equals(mode, NEXT);
        self.when(is_fulfilled, false, |this| this.throw(sent));
        sent
    }

    fn yield_to_queue(&mut self, value: Value) -> (Value, Value) {
        let running = self.running();
        self.routine("asyncGeneratorYield", &[running, value]);
        let undefined = self.undefined();
        self.suspend(undefined)
    }

    pub(super) fn yield_expression(&mut self, it: &'a YieldExpression<'a>) -> Value {
        let value = self.optional_expression(it.argument.as_ref());
        self.at(it.span);
        if it.delegate {
            return self.delegate(value);
        }
        let is_async = self.is_async_generator();
        let (sent, mode) = if is_async {
            let value = self.await_value(value);
            self.yield_to_queue(value)
        } else {
            self.suspend(value)
        };
        let goes_on = self.equals(mode, NEXT);
        self.when(goes_on, false, |this| {
            let throws = this.equals(mode, THROW);
            this.when(throws, true, |this| this.throw(sent));
            let result = if is_async { this.await_value(sent) } else { sent };
            this.return_value(result);
        });
        sent
    }

    fn delegate(&mut self, iterable: Value) -> Value {
        let is_async = self.is_async_generator();
        let inner = if is_async { self.open_async(iterable) } else { self.open_iterator(iterable) };
        let (sent_local, mode_local) = (self.b.temporary(), self.b.temporary());
        let receive = |this: &mut Self, (sent, mode)| {
            this.b.write(sent_local, sent);
            this.b.write(mode_local, mode);
        };
        let first = (self.undefined(), self.integer(NEXT));
        receive(self, first);

        let (header, finished) = (self.b.open_loop(), self.b.block());
        let (sent, mode) = (self.b.read(sent_local), self.b.read(mode_local));
        let result = self.routine("delegateStep", &[inner.iterator, inner.next, mode, sent]);
        let has_no_method = self.is(result, Type::HOLE);
        self.when(has_no_method, true, |this| this.end_delegation(inner, sent, mode));
        let result = self.assume(result, Type::VALUE);
        let result = if is_async { self.await_value(result) } else { result };
        let is_done = self.is_finished(result);
        self.expect(is_done, false, finished);
        if is_async {
            let value = self.get(result, "value");
            let (sent, mode) = self.yield_to_queue(value);
            receive(self, (sent, mode));
            let returns = self.equals(mode, RETURN);
            self.when(returns, true, |this| {
                let await_sent = |this: &mut Self| {
                    let value = this.await_value(sent);
                    receive(this, (value, mode));
                };
                this.try_catch(await_sent, |this, error| {
                    let throw = this.integer(THROW);
                    receive(this, (error, throw));
                });
            });
        } else {
            let (running, delegated) = (self.running(), self.integer(DELEGATED));
            self.emit(Op::StoreHidden(coroutine::MODE as u8), &[running, delegated]);
            let received = self.suspend(result);
            receive(self, received);
        }
        self.repeat(header);

        self.b.enter(finished);
        let value = self.get(result, "value");
        let returns = self.equals(mode, RETURN);
        self.when(returns, true, |this| this.return_value(value));
        value
    }

    /// The inner iterator lacks the `return` or `throw` method that was called for.
    fn end_delegation(&mut self, inner: Iteration, sent: Value, mode: Value) {
        let returns = self.equals(mode, RETURN);
        self.when(returns, true, |this| {
            let result = if this.is_async_generator() { this.await_value(sent) } else { sent };
            this.return_value(result);
        });
        self.close(inner);
        self.throw_error("throwTypeError", "The iterator does not provide a 'throw' method");
    }
}
