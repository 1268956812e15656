//! Builds high SSA from syntax trees, one function at a time.
//!
//! A function is queued when code that has been built first refers to it, so what a program never
//! mentions costs nothing. This file has the state, and the means of emitting that all parts share.

mod arguments;
mod call;
mod class;
mod control;
mod core_module;
mod coroutine;
mod data;
mod eval;
mod expression;
mod function;
mod import;
mod intrinsic;
mod iteration;
mod module;
mod module_glue;
mod object;
mod operator;
mod pattern;
mod place;
mod require;
mod statement;
mod trace;
mod using;
mod variable;

use crate::library::{Item, Library};
use crate::modules::Modules;
use crate::output::{Output, StaticVariable};
use crate::scope::{FunctionId, ScopeId, Scopes, VarId};
use crate::ssa::{Builder, Local};
use aotc_ir::high::{self, CellId, CompareOp, Constant, FuncId, Op, Origin, Type, UnaryOp};
use aotc_ir::{Block, Terminator, Value};
use control::Control;
use cranelift_entity::EntityRef;
use oxc::span::Span;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Input<'a> {
    pub scopes: Scopes<'a>,
    pub library: Library<'a>,
    pub modules: Modules<'a>,
}

/// What has been made so far, so that nothing is made twice.
#[derive(Default)]
struct Made {
    funcs: FxHashMap<FunctionId, FuncId>,
    statics: FxHashMap<VarId, CellId>,
    layouts: FxHashMap<ScopeId, high::ScopeId>,
    environments: FxHashMap<ScopeId, CellId>,
    templates: FxHashMap<crate::scope::Node, StaticVariable>,
    missing: FxHashSet<&'static str>,
    modules: module::Plan,
}

/// The state of the function being built.
struct Lower<'l, 'a> {
    scopes: &'l Scopes<'a>,
    library: &'l Library<'a>,
    modules: &'l Modules<'a>,
    out: &'l mut Output,
    made: &'l mut Made,
    b: Builder,
    func: FuncId,
    /// Nothing for generated code.
    function: Option<FunctionId>,
    scope: ScopeId,
    origin: Origin,
    /// The values of constant variables, which dominate their unchecked uses.
    known: FxHashMap<VarId, Value>,
    control: Vec<Control<'a>>,
    /// Where an exception goes, if not to the caller.
    handler: Option<Block>,
    /// Where an optional chain goes when it is cut short.
    chain_exit: Option<Block>,
    coroutine: Option<Value>,
    /// The function's `arguments`, if it is made only when something needs it.
    deferred_arguments: Option<arguments::Deferred>,
    /// In the text of an `eval`: the value of the statements so far.
    completion: Option<Local>,
}

pub fn program(input: &Input, out: &mut Output) {
    let mut made = Made::default();
    let start = module::plan(input, out, &mut made);
    drain(input, out, &mut made);
    // Only now is it known which modules must run.
    build(input, out, &mut made, start, |lower| lower.run_modules());
    drain(input, out, &mut made);
    core_module::hide_functions(&input.modules, out);
}

fn drain(input: &Input, out: &mut Output, made: &mut Made) {
    loop {
        if let Some((function, func)) = out.queue.pop() {
            build(input, out, made, func, |lower| lower.function_body(function));
        } else if let Some((glue, func)) = made.modules.queue.pop() {
            build(input, out, made, func, |lower| lower.glue_body(glue));
        } else {
            return;
        }
    }
}

fn build(input: &Input, out: &mut Output, made: &mut Made, func: FuncId, fill: impl FnOnce(&mut Lower)) {
    let mut lower = Lower {
        scopes: &input.scopes,
        library: &input.library,
        modules: &input.modules,
        b: Builder::new(std::mem::take(&mut out.program.funcs[func].body)),
        origin: out.program.funcs[func].origin,
        out,
        made,
        func,
        function: None,
        scope: ScopeId::new(0),
        known: FxHashMap::default(),
        control: Vec::new(),
        handler: None,
        chain_exit: None,
        coroutine: None,
        deferred_arguments: None,
        completion: None,
    };
    fill(&mut lower);
    out.program.funcs[func].body = lower.b.finish();
}

impl Lower<'_, '_> {
    fn is_builtin(&self) -> bool {
        self.origin.file < self.library.files
    }

    fn is_strict(&self) -> bool {
        self.scopes.scopes[self.scope].is_strict
    }

    /// Says where the next instructions come from.
    fn at(&mut self, span: Span) {
        self.origin.offset = span.start;
    }

    /// Gives a value to go on with, so that further errors are found too.
    fn error(&mut self, span: Span, message: impl Into<String>) -> Value {
        self.out.error(self.origin.file, span, message);
        self.undefined()
    }

    fn unsupported(&mut self, span: Span, construct: &str) -> Value {
        self.error(span, format!("{construct} is not supported"))
    }

    /// For what would let a patched built-in reach into another.
    fn forbid_in_builtins(&mut self, span: Span, construct: &str) {
        if self.is_builtin() {
            self.error(span, format!("a built-in cannot use {construct}"));
        }
    }

    fn result_type(&self, op: Op) -> Type {
        match op {
            Op::Const(Constant::Bool(_)) | Op::Compare(_) | Op::Truthy | Op::Not | Op::IsType(_) => Type::BOOL,
            Op::InstanceOf | Op::HasKind(..) | Op::IsPlainArray | Op::IsPristine | Op::IsIntact(_) => Type::BOOL,
            Op::Likely | Op::HasNoHoles => Type::BOOL,
            Op::SetNamed(..) | Op::DefineNamed(_) | Op::SetKeyed(_) | Op::StoreSlot(_) | Op::Throw => Type::NONE,
            Op::StoreHidden(_) | Op::ArrayPush | Op::ArrayExtend | Op::StoreTyped(_) => Type::NONE,
            Op::Const(_) | Op::LoadSlot(_) | Op::DenseElement | Op::Environment | Op::NewEnvironment(_) => Type::ANY,
            // A built-in's function may give the hole to another built-in.
            Op::Call(_) | Op::GetKeyed | Op::GetNamed(_) | Op::Resume if self.is_builtin() => Type::ANY,
            Op::Assume(ty) | Op::LoadHidden(_, ty) => ty,
            Op::CallRoutine(func) => self.out.program.funcs[func].result,
            Op::CallKernel(id) => self.out.program.kernel[id].result,
            _ => Type::VALUE,
        }
    }

    fn emit(&mut self, op: Op, args: &[Value]) -> Value {
        let ty = self.result_type(op);
        let value = self.b.body.add_node(op, args, ty, self.origin);
        let throws = self.out.program.effects(&self.b.body, value).throws;
        self.b.append(value, throws, self.handler.is_some());
        let never_returns = op == Op::Throw || ty.is_none() && matches!(op, Op::CallRoutine(_) | Op::CallKernel(_));
        if never_returns {
            self.b.mark_cold();
        }
        if let Some(handler) = self.handler.filter(|_| throws) {
            let next = self.b.block();
            self.b.end(Terminator::catch(next, handler));
            self.b.enter(next);
        }
        if never_returns {
            self.b.end(Terminator::default());
        }
        value
    }

    fn constant(&mut self, constant: Constant) -> Value {
        self.emit(Op::Const(constant), &[])
    }

    fn undefined(&mut self) -> Value {
        self.constant(Constant::Undefined)
    }

    fn hole(&mut self) -> Value {
        self.constant(Constant::Hole)
    }

    fn boolean(&mut self, value: bool) -> Value {
        self.constant(Constant::Bool(value))
    }

    fn integer(&mut self, value: usize) -> Value {
        self.constant(Constant::number(value as f64))
    }

    fn string(&mut self, text: &str) -> Value {
        let text = self.out.intern(text);
        self.constant(Constant::String(text))
    }

    fn cell(&mut self, cell: CellId) -> Value {
        self.constant(Constant::Cell(cell))
    }

    fn assume(&mut self, value: Value, ty: Type) -> Value {
        if ty == Type::ANY { value } else { self.emit(Op::Assume(ty), &[value]) }
    }

    fn get(&mut self, object: Value, name: &str) -> Value {
        let key = self.out.key(name);
        self.emit(Op::GetNamed(key), &[object])
    }

    fn unary(&mut self, op: UnaryOp, value: Value) -> Value {
        self.emit(Op::Unary(op), &[value])
    }

    fn is(&mut self, value: Value, ty: Type) -> Value {
        self.emit(Op::IsType(ty), &[value])
    }

    fn equals(&mut self, value: Value, number: usize) -> Value {
        let number = self.integer(number);
        self.emit(Op::Compare(CompareOp::StrictEqual), &[value, number])
    }

    fn truthy(&mut self, value: Value) -> Value {
        if self.b.body[value].ty == Type::BOOL { value } else { self.emit(Op::Truthy, &[value]) }
    }

    fn report_missing(&mut self, name: &'static str) {
        if self.made.missing.insert(name) {
            self.out.errors.push(crate::Diagnostic::in_file("builtins", format!("the built-ins lack `{name}`")));
        }
    }

    fn builtin_cell(&mut self, name: &'static str) -> Option<CellId> {
        let cell = self.out.program.builtins.get(name).copied();
        if cell.is_none() {
            self.report_missing(name);
        }
        cell
    }

    fn builtin(&mut self, name: &'static str) -> Value {
        let cell = self.builtin_cell(name);
        self.constant(cell.map_or(Constant::Null, Constant::Cell))
    }

    fn routine(&mut self, name: &'static str, args: &[Value]) -> Value {
        match self.library.items.get(name) {
            Some(&Item::Routine { func, params }) if args.len() <= params => {
                self.call_padded(Op::CallRoutine(func), args, params)
            }
            _ => {
                self.report_missing(name);
                self.undefined()
            }
        }
    }

    fn call_padded(&mut self, op: Op, args: &[Value], count: usize) -> Value {
        let mut args = aotc_ir::Args::from(args);
        args.resize_with(count, || self.undefined());
        self.emit(op, &args)
    }

    fn throw_error(&mut self, routine: &'static str, message: &str) {
        let message = self.string(message);
        self.routine(routine, &[message]);
    }

    fn branch(&mut self, test: Value, yes: Block, no: Block) {
        self.b.end(Terminator::branch(test, yes, no));
    }

    /// Goes on if the test gives `expected`, and else to the block.
    fn expect(&mut self, test: Value, expected: bool, otherwise: Block) {
        let next = self.b.block();
        let (yes, no) = if expected { (next, otherwise) } else { (otherwise, next) };
        self.branch(test, yes, no);
        self.b.enter(next);
    }

    /// Runs the code if the test gives `expected`.
    fn when(&mut self, test: Value, expected: bool, code: impl FnOnce(&mut Self)) {
        let after = self.b.block();
        self.expect(test, expected, after);
        code(self);
        self.b.fall_into(after);
    }

    /// The value, or what the code gives if the test gives `expected`.
    fn replace_when(
        &mut self,
        value: Value,
        test: Value,
        expected: bool,
        code: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let result = self.b.temporary();
        self.b.write(result, value);
        self.when(test, expected, |this| {
            let value = code(this);
            this.b.write(result, value);
        });
        self.b.read(result)
    }

    /// Joins what the two pieces of code give, each starting in its block.
    fn either(
        &mut self,
        (yes, no): (Block, Block),
        first: impl FnOnce(&mut Self) -> Value,
        second: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let (result, after) = (self.b.temporary(), self.b.block());
        self.b.enter(yes);
        let value = first(self);
        self.b.write(result, value);
        self.b.jump(after);
        self.b.enter(no);
        let value = second(self);
        self.b.write(result, value);
        self.b.fall_into(after);
        self.b.read(result)
    }

    fn select(
        &mut self,
        test: Value,
        first: impl FnOnce(&mut Self) -> Value,
        second: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let (yes, no) = (self.b.block(), self.b.block());
        self.branch(test, yes, no);
        self.either((yes, no), first, second)
    }

    fn load_static(&mut self, variable: StaticVariable) -> Value {
        let environment = self.cell(variable.environment);
        self.emit(Op::LoadSlot(variable.slot), &[environment])
    }

    fn store_static(&mut self, variable: StaticVariable, value: Value) {
        let environment = self.cell(variable.environment);
        self.emit(Op::StoreSlot(variable.slot), &[environment, value]);
    }

    /// The variable's value, which the code makes the first time.
    fn cached(&mut self, variable: StaticVariable, make: impl FnOnce(&mut Self) -> Value) -> Value {
        let value = self.load_static(variable);
        let is_absent = self.is(value, Type::HOLE);
        self.replace_when(value, is_absent, true, |this| {
            let value = make(this);
            this.store_static(variable, value);
            value
        })
    }
}
