//! Jumps out of statements, and exceptions.
//!
//! A `finally` block is built once. Each way into it sets a code, and branches on that code afterwards
//! go on with the jump, return or throw that it interrupted. An iterator is closed where the jump is.

use super::Lower;
use super::iteration::Iteration;
use crate::scope::{VarKind, node};
use crate::ssa::Local;
use aotc_ir::high::Op;
use aotc_ir::{Block, Value};
use oxc::ast::ast::{BindingPattern, TryStatement};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Jump {
    Break,
    Continue,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Completion {
    /// To the target at this depth of the control stack.
    Goto(usize),
    Return,
    Throw,
}

pub enum Control<'a> {
    /// `is_default` says that a jump without a label may go here.
    Target {
        jump: Jump,
        labels: Vec<&'a str>,
        is_default: bool,
        block: Block,
    },
    /// With the handler outside the loop.
    Iterating(Iteration, Option<Block>),
    Finally(Finally),
}

pub struct Finally {
    entry: Block,
    /// Zero for a normal end, or one more than an index into `pending`.
    code: Local,
    value: Local,
    pending: Vec<Completion>,
}

impl<'a> Lower<'_, 'a> {
    /// Runs code, and gives the block where its exceptions arrive.
    pub(super) fn protect(&mut self, code: impl FnOnce(&mut Self)) -> Block {
        let handler = self.b.block();
        let outer = self.handler.replace(handler);
        code(self);
        self.handler = outer;
        handler
    }

    pub(super) fn throw(&mut self, error: Value) {
        self.emit(Op::Throw, &[error]);
    }

    pub(super) fn catch(&mut self, handler: Block) -> Value {
        self.b.enter(handler);
        self.b.mark_cold();
        self.emit(Op::Caught, &[])
    }

    pub(super) fn try_catch(&mut self, code: impl FnOnce(&mut Self), handle: impl FnOnce(&mut Self, Value)) {
        let (handler, after) = (self.protect(code), self.b.block());
        self.b.jump(after);
        let error = self.catch(handler);
        handle(self, error);
        self.b.fall_into(after);
    }

    /// Runs code from which a jump may go to its end.
    pub(super) fn with_target(
        &mut self,
        jump: Jump,
        labels: &[&'a str],
        is_default: bool,
        code: impl FnOnce(&mut Self, Block),
    ) {
        let block = self.b.block();
        self.control.push(Control::Target { jump, labels: labels.to_vec(), is_default, block });
        code(self, block);
        self.control.pop();
        if self.b.is_reached(block) {
            self.b.fall_into(block);
        }
    }

    pub(super) fn jump_out(&mut self, wanted: Jump, label: Option<&str>) {
        let target = self.control.iter().rposition(|control| match control {
            Control::Target { jump, labels, is_default, .. } => {
                *jump == wanted && label.map_or(*is_default, |label| labels.contains(&label))
            }
            _ => false,
        });
        if let Some(target) = target {
            self.complete(Completion::Goto(target), None);
        }
    }

    pub(super) fn return_value(&mut self, value: Value) {
        self.complete(Completion::Return, Some(value));
    }

    fn complete(&mut self, completion: Completion, value: Option<Value>) {
        let handler = self.handler;
        self.unwind(completion, value);
        self.handler = handler;
    }

    fn unwind(&mut self, completion: Completion, value: Option<Value>) {
        if let (Completion::Throw, Some(error)) = (completion, value) {
            return self.throw(error);
        }
        for depth in (0..self.control.len()).rev() {
            match self.control[depth] {
                Control::Target { block, .. } if completion == Completion::Goto(depth) => return self.b.jump(block),
                Control::Target { .. } => {}
                Control::Iterating(iteration, outer) => {
                    self.handler = outer;
                    self.close(iteration);
                }
                Control::Finally(_) => return self.enter_finally(depth, Some(completion), value),
            }
        }
        if let Some(value) = value {
            self.leave_function(value);
        }
    }

    fn enter_finally(&mut self, depth: usize, completion: Option<Completion>, value: Option<Value>) {
        let Control::Finally(finally) = &mut self.control[depth] else { return };
        if self.b.is_live() {
            finally.pending.extend(completion.filter(|completion| !finally.pending.contains(completion)));
        }
        let index = finally.pending.iter().position(|&pending| Some(pending) == completion);
        let (entry, code_local, value_local) = (finally.entry, finally.code, finally.value);
        let (code, value) =
            (self.integer(index.map_or(0, |index| index + 1)), value.unwrap_or_else(|| self.undefined()));
        self.b.write(code_local, code);
        self.b.write(value_local, value);
        self.b.jump(entry);
    }

    pub(super) fn try_finally(&mut self, code: impl FnOnce(&mut Self), cleanup: impl FnOnce(&mut Self)) {
        let depth = self.control.len();
        let (entry, pending) = (self.b.block(), Vec::new());
        self.control.push(Control::Finally(Finally {
            entry,
            code: self.b.temporary(),
            value: self.b.temporary(),
            pending,
        }));
        let handler = self.protect(code);
        let ends_normally = self.b.is_live();
        self.enter_finally(depth, None, None);
        let error = self.catch(handler);
        self.enter_finally(depth, Some(Completion::Throw), Some(error));
        let Some(Control::Finally(finally)) = self.control.pop() else { return };

        self.b.enter(entry);
        let (code, value) = (self.b.read(finally.code), self.b.read(finally.value));
        cleanup(self);
        for (index, &completion) in finally.pending.iter().enumerate() {
            if !ends_normally && index + 1 == finally.pending.len() {
                self.complete(completion, Some(value));
            } else {
                let is_this = self.equals(code, index + 1);
                self.when(is_this, true, |this| this.complete(completion, Some(value)));
            }
        }
    }

    pub(super) fn try_statement(&mut self, it: &'a TryStatement<'a>) {
        let guarded = |this: &mut Self| {
            let Some(clause) = &it.handler else { return this.block(&it.block) };
            let handle = |this: &mut Self, error| {
                this.complete_with(None);
                let scope = this.scopes.scope_of[&node(&**clause)];
                let vars = this.scopes.scopes[scope].vars.iter();
                let initial: Vec<_> = vars
                    .filter(|&&var| this.scopes.vars[var].kind == VarKind::Caught)
                    .map(|&var| (var, error))
                    .collect();
                this.in_scope(scope, &initial, |this| {
                    match clause.param.as_ref().map(|param| &param.pattern) {
                        None | Some(BindingPattern::BindingIdentifier(_)) => {}
                        Some(pattern) => this.bind_with_default(pattern, None, error),
                    }
                    this.block(&clause.body);
                });
            };
            this.try_catch(|this| this.block(&it.block), handle);
        };
        match &it.finalizer {
            Some(finalizer) => self.try_finally(guarded, |this| {
                let completion = this.completion.map(|completion| this.b.read(completion));
                this.complete_with(None);
                this.block(finalizer);
                this.complete_with(completion);
            }),
            None => guarded(self),
        }
    }
}
