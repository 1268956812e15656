//! Turns one function of the kernel from Wasm into low SSA.
//!
//! Wasm's control flow is structured, so SSA takes one pass. Each branch records the values of all
//! locals, and a label gets a parameter for each local on which its branches disagree. A loop gets one
//! for each local that its body assigns. The kernel is valid Wasm, so the operand stack never runs dry.

use super::kernel::{Fallible, Kernel, value_type};
use aotc_ir::low::{BinaryOp, Body, Func, FuncId, ImportId, LoadKind, Op, StoreKind, Type, UnaryOp, VectorOp};
use aotc_ir::{Block, Edge, Terminator, Value};
use aotc_layout::vm::KERNEL_STACK_POINTER;
use rustc_hash::FxHashMap;
use std::ops::Range;
use wasmparser::{BlockType, Operator};

pub fn lift(kernel: &Kernel, constants: &FxHashMap<String, u32>, id: FuncId) -> Fallible<Func> {
    let code = kernel.body(id).ok_or("it takes the address of an import")?;
    let signature = kernel.signature(id);
    let mut lifter = Lifter {
        kernel,
        constants,
        body: Body::default(),
        current: Some(Block::ENTRY),
        locals: Vec::new(),
        stack: Vec::new(),
        frames: Vec::new(),
    };
    lifter.locals = signature.params.iter().map(|&ty| lifter.body.add_param(Block::ENTRY, ty)).collect();
    for group in code.get_locals_reader()? {
        let (count, ty) = group?;
        let zero = lifter.emit(Op::Const(0), &[], value_type(ty)?);
        lifter.locals.extend(std::iter::repeat_n(zero, count as usize));
    }
    let mut reader = code.get_operators_reader()?;
    let mut operators = Vec::new();
    while !reader.eof() {
        let (operator, start) = reader.read_with_offset()?;
        operators.push((operator, start..reader.original_position()));
    }
    lifter.open(signature.result != Type::Void, Label::Forward(Vec::new()));
    for (index, (operator, range)) in operators.iter().enumerate() {
        if !lifter.nesting(operator, &operators[index..])? && lifter.current.is_some() {
            lifter.instruction(operator, range.clone(), signature.result)?;
        }
    }
    if lifter.current.is_some() {
        let result = lifter.stack.pop();
        lifter.terminate(Terminator::ret(result));
    }
    Ok(Func { name: kernel.name(id), result: signature.result, body: lifter.body })
}

/// An edge whose target does not exist yet.
struct Arrival {
    from: Block,
    edge: usize,
    /// The locals, and then the label's result if it has one.
    values: Vec<Value>,
}

enum Label {
    Forward(Vec<Arrival>),
    Loop { header: Block, assigned: Vec<usize> },
}

struct Frame {
    label: Label,
    has_result: bool,
    stack_height: usize,
    /// Where an `if` goes on when its test fails, and the locals there.
    otherwise: Option<(Block, Vec<Value>)>,
}

struct Lifter<'a> {
    kernel: &'a Kernel<'a>,
    constants: &'a FxHashMap<String, u32>,
    body: Body,
    /// `None` in unreachable code.
    current: Option<Block>,
    locals: Vec<Value>,
    stack: Vec<Value>,
    frames: Vec<Frame>,
}

impl Lifter<'_> {
    fn emit(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
        self.body.append(self.current.expect("only reachable code is lifted"), op, args, ty, ())
    }

    fn pop(&mut self) -> Value {
        self.stack.pop().expect("the kernel is valid Wasm")
    }

    /// Runs `op` on the top of the operand stack.
    fn apply(&mut self, op: Op, operands: usize, ty: Type) {
        let args = self.stack.split_off(self.stack.len() - operands);
        let result = self.emit(op, &args, ty);
        if ty != Type::Void {
            self.stack.push(result);
        }
    }

    fn terminate(&mut self, term: Terminator) {
        if let Some(block) = self.current.take() {
            self.body[block].term = term;
        }
    }

    fn open(&mut self, has_result: bool, label: Label) {
        self.frames.push(Frame { label, has_result, stack_height: self.stack.len(), otherwise: None });
    }

    /// The current block's edge number `edge`, leading to the label at `depth`.
    fn edge_to(&mut self, depth: u32, edge: usize) -> Edge {
        let index = self.frames.len() - 1 - depth as usize;
        let frame = &mut self.frames[index];
        match &mut frame.label {
            Label::Loop { header, assigned } => {
                Edge { to: *header, args: assigned.iter().map(|&local| self.locals[local]).collect() }
            }
            Label::Forward(arrivals) => {
                let result = self.stack.last().filter(|_| frame.has_result);
                let values = self.locals.iter().chain(result).copied().collect();
                arrivals.extend(self.current.map(|from| Arrival { from, edge, values }));
                Block::ENTRY.into()
            }
        }
    }

    fn jump_to(&mut self, depth: u32) {
        let edge = self.edge_to(depth, 0);
        self.terminate(Terminator::jump(edge));
    }

    /// Handles the operators that count even in unreachable code, and says whether this was one.
    fn nesting(&mut self, operator: &Operator, rest: &[(Operator, Range<u64>)]) -> Fallible<bool> {
        match *operator {
            Operator::Loop { blockty } if self.current.is_some() => {
                let (header, assigned) = (self.body.add_block(), assigned_locals(rest));
                let args = assigned.iter().map(|&local| self.locals[local]).collect();
                self.terminate(Terminator::jump(Edge { to: header, args }));
                for &local in &assigned {
                    self.locals[local] = self.body.add_param(header, self.body[self.locals[local]].ty);
                }
                self.current = Some(header);
                self.open(has_result(blockty)?, Label::Loop { header, assigned });
            }
            Operator::If { blockty } if self.current.is_some() => {
                let (test, yes, no) = (self.pop(), self.body.add_block(), self.body.add_block());
                self.terminate(Terminator::branch(test, yes, no));
                self.current = Some(yes);
                let (has_result, otherwise) = (has_result(blockty)?, Some((no, self.locals.clone())));
                let label = Label::Forward(Vec::new());
                self.frames.push(Frame { label, has_result, stack_height: self.stack.len(), otherwise });
            }
            Operator::Block { blockty } | Operator::Loop { blockty } | Operator::If { blockty } => {
                self.open(has_result(blockty)?, Label::Forward(Vec::new()));
            }
            Operator::Else => self.start_else(),
            Operator::End => self.end(),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn start_else(&mut self) {
        self.jump_to(0);
        let frame = self.frames.last_mut().expect("the kernel is valid Wasm");
        self.stack.truncate(frame.stack_height);
        if let Some((block, locals)) = frame.otherwise.take() {
            (self.current, self.locals) = (Some(block), locals);
        }
    }

    fn end(&mut self) {
        if self.frames.last().is_some_and(|frame| frame.otherwise.is_some()) {
            self.start_else();
        }
        if matches!(self.frames.last(), Some(Frame { label: Label::Forward(arrivals), .. }) if !arrivals.is_empty()) {
            self.jump_to(0);
        }
        let frame = self.frames.pop().expect("the kernel is valid Wasm");
        if self.current.is_none() {
            self.stack.truncate(frame.stack_height);
        }
        if let Label::Forward(arrivals) = frame.label
            && !arrivals.is_empty()
        {
            self.join(&arrivals);
            if frame.has_result {
                self.stack.extend(self.locals.pop());
            }
        }
    }

    fn join(&mut self, arrivals: &[Arrival]) {
        let block = self.body.add_block();
        self.current = Some(block);
        self.locals.clone_from(&arrivals[0].values);
        let differs = |&slot: &usize| arrivals.iter().any(|arrival| arrival.values[slot] != self.locals[slot]);
        let differing: Vec<usize> = (0..self.locals.len()).filter(differs).collect();
        for &slot in &differing {
            self.locals[slot] = self.body.add_param(block, self.body[self.locals[slot]].ty);
        }
        for Arrival { from, edge, values } in arrivals {
            let args = differing.iter().map(|&slot| values[slot]).collect();
            self.body[*from].term.edges[*edge] = Edge { to: block, args };
        }
    }

    fn instruction(&mut self, operator: &Operator, range: Range<u64>, result: Type) -> Fallible<()> {
        match *operator {
            Operator::Nop => {}
            Operator::Unreachable => self.terminate(Terminator::default()),
            Operator::Return => {
                let value = (result != Type::Void).then(|| self.pop());
                self.terminate(Terminator::ret(value));
            }
            Operator::Br { relative_depth } => self.jump_to(relative_depth),
            Operator::BrIf { relative_depth } => {
                let (test, next) = (self.pop(), self.body.add_block());
                let taken = self.edge_to(relative_depth, 0);
                self.terminate(Terminator::branch(test, taken, next));
                self.current = Some(next);
            }
            Operator::BrTable { ref targets } => {
                let index = self.pop();
                let mut edges = Vec::new();
                for depth in targets.targets().chain([Ok(targets.default())]) {
                    edges.push(self.edge_to(depth?, edges.len()));
                }
                self.terminate(Terminator::switch(index, edges));
            }
            Operator::Call { function_index } => self.call(function_index)?,
            Operator::CallIndirect { type_index, .. } => {
                let signature = &self.kernel.types[type_index as usize];
                self.raise_top(signature.params.len());
                self.apply(Op::CallIndirect, signature.params.len() + 1, signature.result);
            }
            Operator::Drop => _ = self.pop(),
            Operator::Select | Operator::TypedSelect { .. } => {
                self.raise_top(2);
                self.apply(Op::Select, 3, self.body[self.stack[self.stack.len() - 1]].ty);
            }
            Operator::LocalGet { local_index } => self.stack.push(self.locals[local_index as usize]),
            Operator::LocalSet { local_index } => self.locals[local_index as usize] = self.pop(),
            Operator::LocalTee { local_index } => self.locals[local_index as usize] = self.stack[self.stack.len() - 1],
            Operator::GlobalGet { global_index } if Some(global_index) == self.kernel.stack_pointer => {
                self.apply(Op::Const(KERNEL_STACK_POINTER.into()), 0, Type::I32);
                self.apply(Op::Load(LoadKind::I32Load, 0), 1, Type::I32);
            }
            Operator::GlobalSet { global_index } if Some(global_index) == self.kernel.stack_pointer => {
                self.apply(Op::Const(KERNEL_STACK_POINTER.into()), 0, Type::I32);
                self.raise_top(1);
                self.apply(Op::Store(StoreKind::I32Store, 0), 2, Type::Void);
            }
            Operator::I32Const { value } => {
                let symbol = self.kernel.symbol_in(range, value as u32)?;
                self.apply(symbol.map_or(Op::Const((value as u32).into()), Op::Symbol), 0, Type::I32);
            }
            Operator::I64Const { value } => self.apply(Op::Const(value as u64), 0, Type::I64),
            Operator::F32Const { value } => self.apply(Op::Const(value.bits().into()), 0, Type::F32),
            Operator::F64Const { value } => self.apply(Op::Const(value.bits()), 0, Type::F64),
            Operator::MemoryCopy { .. } => self.apply(Op::MemoryCopy, 3, Type::Void),
            Operator::MemoryFill { .. } => self.apply(Op::MemoryFill, 3, Type::Void),
            Operator::MemorySize { .. } => self.apply(Op::MemorySize, 0, Type::I32),
            Operator::MemoryGrow { .. } => self.apply(Op::MemoryGrow, 1, Type::I32),
            _ => match tabled(operator).or_else(|| saturating(operator).map(Op::Unary)) {
                Some(op @ Op::Unary(unary)) => self.apply(op, 1, unary.result()),
                Some(op @ Op::Binary(binary)) => self.apply(op, 2, binary.result()),
                Some(Op::Load(kind, offset)) => {
                    let offset = self.relocate_address(0, offset, range)?;
                    self.apply(Op::Load(kind, offset), 1, kind.result());
                }
                Some(Op::Store(kind, offset)) => {
                    let offset = self.relocate_address(1, offset, range)?;
                    self.apply(Op::Store(kind, offset), 2, Type::Void);
                }
                _ => return Err(format!("it uses the instruction {operator:?}").into()),
            },
        }
        Ok(())
    }

    /// Moves the last operand in front of the `others` before it.
    fn raise_top(&mut self, others: usize) {
        let first = self.stack.len() - 1 - others;
        self.stack[first..].rotate_right(1);
    }

    /// If `offset` is a symbol, adds it to the address at `depth` in the stack. Returns the offset left.
    fn relocate_address(&mut self, depth: usize, offset: u32, range: Range<u64>) -> Fallible<u32> {
        let Some(symbol) = self.kernel.symbol_in(range, offset)? else { return Ok(offset) };
        let slot = self.stack.len() - 1 - depth;
        let base = self.emit(Op::Symbol(symbol), &[], Type::I32);
        self.stack[slot] = self.emit(Op::Binary(BinaryOp::I32Add), &[self.stack[slot], base], Type::I32);
        Ok(0)
    }

    fn call(&mut self, index: u32) -> Fallible<()> {
        let (func, import) = (FuncId::from_u32(index), ImportId::from_u32(index));
        let signature = self.kernel.signature(func);
        // A panic prints a fixed message, so its arguments would only link their texts and places.
        if let Some(fault) = self.kernel.in_place_of_panic(func) {
            self.stack.truncate(self.stack.len() - signature.params.len());
            self.apply(Op::Call(fault), 0, Type::Void);
            return Ok(());
        }
        let op = match self.kernel.imports.get(import).map(|import| (import.module.as_str(), import.name.as_str())) {
            None => Op::Call(func),
            Some(("wasi_snapshot_preview1", _)) => Op::CallImport(import),
            Some(("linux", "syscall")) if signature.params == [Type::I64; 7] => Op::Syscall,
            Some(("linux", "load_far")) if signature.params == [Type::I64] => Op::LoadFar,
            Some(("vector", name)) if let Some(op) = VectorOp::ALL.into_iter().find(|op| op.name() == name) => {
                Op::Vector(op)
            }
            Some(("link", name)) if signature.params.is_empty() && signature.result == Type::I32 => {
                match self.constants.get(name) {
                    Some(&number) => Op::Const(number.into()),
                    // The linker reports this call if it survives folding.
                    None => Op::CallImport(import),
                }
            }
            Some((module, name)) => return Err(format!("it calls the unknown import {module}.{name}").into()),
        };
        self.apply(op, signature.params.len(), signature.result);
        Ok(())
    }
}

fn has_result(ty: BlockType) -> Fallible<bool> {
    match ty {
        BlockType::Empty => Ok(false),
        BlockType::Type(_) => Ok(true),
        BlockType::FuncType(_) => Err("a block has parameters or several results".into()),
    }
}

/// The locals assigned in the construct that opens `operators`.
fn assigned_locals(operators: &[(Operator, Range<u64>)]) -> Vec<usize> {
    let (mut assigned, mut depth) = (Vec::new(), 0);
    for (operator, _) in operators {
        match *operator {
            Operator::Block { .. } | Operator::Loop { .. } | Operator::If { .. } => depth += 1,
            Operator::End if depth == 1 => break,
            Operator::End => depth -= 1,
            Operator::LocalSet { local_index } | Operator::LocalTee { local_index } => {
                assigned.push(local_index as usize);
            }
            _ => {}
        }
    }
    assigned.sort_unstable();
    assigned.dedup();
    assigned
}

/// Rust uses a trapping conversion only on values that are in range, where both kinds agree.
fn saturating(operator: &Operator) -> Option<UnaryOp> {
    Some(match operator {
        Operator::I32TruncF32S => UnaryOp::I32TruncSatF32S,
        Operator::I32TruncF32U => UnaryOp::I32TruncSatF32U,
        Operator::I32TruncF64S => UnaryOp::I32TruncSatF64S,
        Operator::I32TruncF64U => UnaryOp::I32TruncSatF64U,
        Operator::I64TruncF32S => UnaryOp::I64TruncSatF32S,
        Operator::I64TruncF32U => UnaryOp::I64TruncSatF32U,
        Operator::I64TruncF64S => UnaryOp::I64TruncSatF64S,
        Operator::I64TruncF64U => UnaryOp::I64TruncSatF64U,
        _ => return None,
    })
}

macro_rules! define_tabled {
    (
        $(#[$_a:meta])* UnaryOp { $($unary:ident $_b:literal $_c:tt -> $_d:ident;)* }
        $(#[$_e:meta])* BinaryOp { $($binary:ident $_f:literal $_g:tt -> $_h:ident;)* }
        LoadKind { $($load:ident $_i:literal $_j:tt -> $_k:ident;)* }
        StoreKind { $($store:ident $_l:literal $_m:tt -> $_n:ident;)* }
    ) => {
        fn tabled(operator: &Operator) -> Option<Op> {
            Some(match operator {
                $(Operator::$unary => Op::Unary(UnaryOp::$unary),)*
                $(Operator::$binary => Op::Binary(BinaryOp::$binary),)*
                $(Operator::$load { memarg } => Op::Load(LoadKind::$load, memarg.offset as u32),)*
                $(Operator::$store { memarg } => Op::Store(StoreKind::$store, memarg.offset as u32),)*
                _ => return None,
            })
        }
    };
}

aotc_ir::with_wasm_ops!(define_tabled);
