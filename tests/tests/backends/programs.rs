//! Seeded programs with arbitrary control flow, many live values and calls of every signature.
//!
//! They end because every jump backwards uses up fuel, and a function calls only earlier ones.

use crate::builder::{Builder, FUEL, Random, SCRATCH, Suite, TYPES, edge_values};
use crate::opcodes::checked;
use aotc_ir::low::{BinaryOp, Func, FuncId, LoadKind, Op, Signature, StoreKind, Type, UnaryOp};
use aotc_ir::{Block, Cfg, Edge, Exit, Terminator, Value};
use std::ops::Range;

struct Callee {
    func: FuncId,
    table_index: u32,
    signature: Signature,
}

struct Generator<'a> {
    b: &'a mut Builder,
    random: &'a mut Random,
    callees: &'a [Callee],
    /// The values that the current block may use.
    visible: Vec<Value>,
}

pub fn generate(seeds: Range<u64>) -> Suite {
    let mut suite = Suite::new();
    for seed in seeds {
        let random = &mut Random(seed);
        let mut callees = Vec::new();
        for index in 0..3 {
            let func = function(format!("seed {seed}, function {index}"), random, &callees);
            let signature = func.signature();
            let func = suite.module.funcs.push(func);
            suite.module.table.push(func);
            callees.push(Callee { func, table_index: suite.module.table.len() as u32, signature });
        }
        suite.case(&format!("seed {seed}"), |b| {
            let mut generator = Generator { b, random, callees: &callees, visible: Vec::new() };
            for callee in callees.iter().chain(&callees) {
                let (address, fuel) = (generator.b.i32(FUEL), generator.b.i32(20));
                generator.b.store(StoreKind::I32Store, address, 0, fuel);
                generator.call(callee).into_iter().for_each(|result| generator.b.observe(result));
            }
        });
    }
    suite
}

fn types(random: &mut Random, most: usize) -> Vec<Type> {
    (0..random.below(most + 1)).map(|_| random.pick(&TYPES)).collect()
}

/// Gives the blocks their parameters and edges, without operands yet.
fn control_flow(b: &mut Builder, random: &mut Random) {
    let mut blocks = vec![Block::ENTRY];
    blocks.extend((0..random.below(14)).map(|_| b.body.add_block()));
    for (index, &block) in blocks.iter().enumerate() {
        if index > 0 {
            let most = random.pick(&[0, 2, 4, 20]);
            for ty in types(random, most) {
                b.body.add_param(block, ty);
            }
            b.body[block].cold = random.one_in(4);
        }
        let later = &blocks[index + 1..];
        let (exit, targets) = match random.below(12) {
            _ if later.is_empty() => (Exit::Return, vec![]),
            0 => (Exit::Return, vec![]),
            1 | 2 => (Exit::Jump, vec![random.pick(later)]),
            3 | 4 => (Exit::Switch, (0..=random.below(9)).map(|_| random.pick(later)).collect()),
            5..=7 if index > 0 => (Exit::Branch, vec![random.pick(&blocks[1..=index]), later[0]]),
            8 | 9 => (Exit::Branch, vec![later[0], random.pick(later)]),
            _ => (Exit::Branch, vec![random.pick(later), later[0]]),
        };
        b.body[block].term = Terminator { exit, operand: None, edges: targets.into_iter().map(Edge::from).collect() };
    }
}

fn function(name: String, random: &mut Random, callees: &[Callee]) -> Func {
    let most = random.pick(&[3, 7, 24]);
    let mut b = Builder::new(&types(random, most)).0;
    let result = if random.one_in(6) { Type::Void } else { random.pick(&TYPES) };
    control_flow(&mut b, random);
    let cfg = Cfg::new(&b.body);
    for (block, data) in b.body.blocks.iter_mut() {
        if !cfg.is_reachable(block) {
            data.term = Terminator::default();
        }
    }
    let length = random.pick(&[3, 12, 40]);
    let mut visible_at_end = vec![Vec::new(); b.body.blocks.len()];
    for &block in &cfg.order {
        let mut visible = cfg.idom(block).map_or(Vec::new(), |idom| visible_at_end[idom.as_u32() as usize].clone());
        visible.extend(&b.body[block].params);
        b.block = block;
        let mut generator = Generator { b: &mut b, random, callees, visible };
        (0..generator.random.below(length)).for_each(|_| generator.statement());
        generator.terminator(result);
        visible_at_end[block.as_u32() as usize] = generator.visible;
    }
    Func { name, result, body: b.body }
}

impl Generator<'_> {
    fn value(&mut self, ty: Type) -> Value {
        let fitting: Vec<_> = self.visible.iter().copied().filter(|&value| self.b.body[value].ty == ty).collect();
        match self.random.below(8) {
            0 => self.b.constant(ty, self.random.pick(&edge_values(ty))),
            1 | 2 => self.expression(ty),
            _ if fitting.is_empty() => self.load(ty),
            3 => fitting[fitting.len() - 1],
            _ => self.random.pick(&fitting),
        }
    }

    /// An address in the first 4 KiB of the scratch area, and an offset.
    fn address(&mut self) -> (Value, u32) {
        let offset = self.random.pick(&[0, 4, 8, 200]);
        if self.random.one_in(2) {
            return (self.b.i32(SCRATCH + self.random.below(32) as u32), offset);
        }
        let index = self.value(Type::I32);
        let index = self.b.with_constant(BinaryOp::I32And, index, 15);
        let scaled = self.b.with_constant(BinaryOp::I32Shl, index, self.random.below(5) as u64);
        let base = self.b.i32(SCRATCH);
        let address = match self.random.below(4) {
            0 => return (scaled, SCRATCH + offset),
            1 => self.b.binary(BinaryOp::I32Add, base, scaled),
            2 => {
                // A sum that wraps.
                let below_zero = self.b.with_constant(BinaryOp::I32Sub, scaled, 1000);
                self.b.with_constant(BinaryOp::I32Add, below_zero, u64::from(SCRATCH) + 1000)
            }
            _ => {
                let base = self.b.through_i64(base);
                self.b.binary(BinaryOp::I32Add, scaled, base)
            }
        };
        (if self.random.one_in(3) { self.b.through_i64(address) } else { address }, offset)
    }

    fn pick_where<T: Copy>(&mut self, all: &[T], fits: impl Fn(T) -> bool) -> T {
        self.random.pick(&all.iter().copied().filter(|&choice| fits(choice)).collect::<Vec<_>>())
    }

    fn load(&mut self, ty: Type) -> Value {
        let first = *LoadKind::ALL.iter().find(|kind| kind.result() == ty).unwrap();
        let kind =
            if self.random.one_in(2) { first } else { self.pick_where(LoadKind::ALL, |kind| kind.result() == ty) };
        let (address, offset) = self.address();
        self.b.load(kind, address, offset)
    }

    fn expression(&mut self, ty: Type) -> Value {
        match self.random.below(12) {
            0 | 1 => self.load(ty),
            2 | 3 => {
                let op = self.pick_where(UnaryOp::ALL, |op| op.result() == ty);
                let value = self.value(op.operand());
                self.b.unary(op, value)
            }
            4 => {
                let (test, yes, no) = (self.value(Type::I32), self.value(ty), self.value(ty));
                self.b.select(test, yes, no)
            }
            5 | 6 if ty == Type::I32 => {
                let mut wide = self.value(Type::I64);
                if self.random.one_in(2) {
                    wide = self.b.with_constant(BinaryOp::I64ShrU, wide, self.random.pick(&[31, 32, 32, 40, 64]));
                }
                self.b.unary(UnaryOp::I32WrapI64, wide)
            }
            7 if ty == Type::I32 || ty == Type::I64 => {
                let [add, shl] = if ty == Type::I32 {
                    [BinaryOp::I32Add, BinaryOp::I32Shl]
                } else {
                    [BinaryOp::I64Add, BinaryOp::I64Shl]
                };
                let (base, index) = (self.value(ty), self.value(ty));
                let index = self.b.with_constant(shl, index, self.random.below(5) as u64);
                let base = self.b.with_constant(add, base, self.random.pick(&edge_values(ty)));
                let sum = self.b.binary(add, base, index);
                self.b.with_constant(add, sum, self.random.pick(&edge_values(ty)))
            }
            _ => {
                // Most operations on `i32` are comparisons, which would soon leave only zero and one.
                let same_type = !self.random.one_in(3);
                let op = self.pick_where(BinaryOp::ALL, |op| op.result() == ty && (!same_type || op.operand() == ty));
                let (left, right) = (self.value(op.operand()), self.value(op.operand()));
                self.b.binary(op, left, right)
            }
        }
    }

    fn call(&mut self, callee: &Callee) -> Option<Value> {
        let mut args: Vec<_> = callee.signature.params.iter().map(|&ty| self.value(ty)).collect();
        let mut op = Op::Call(callee.func);
        if self.random.one_in(2) {
            let index = self.b.i32(callee.table_index);
            args.insert(0, if self.random.one_in(3) { index } else { self.b.through_i64(index) });
            op = Op::CallIndirect;
        }
        Some(self.b.op(op, &args, callee.signature.result)).filter(|_| callee.signature.result != Type::Void)
    }

    fn statement(&mut self) {
        let ty = self.random.pick(&TYPES);
        match self.random.below(20) {
            0 | 1 => {
                let kind = self.random.pick(StoreKind::ALL);
                let (value, (address, offset)) = (self.value(kind.operand()), self.address());
                self.b.store(kind, address, offset, value);
            }
            2 => {
                let ((address, offset), operand) = (self.address(), self.value(Type::I32));
                let old = self.b.load(LoadKind::I32Load, address, offset);
                let op = self.random.pick(&[BinaryOp::I32Add, BinaryOp::I32Sub, BinaryOp::I32Xor]);
                let new = self.b.binary(op, old, operand);
                self.b.store(StoreKind::I32Store, address, offset, new);
            }
            3 if !self.callees.is_empty() => {
                let callee = &self.callees[self.random.below(self.callees.len())];
                let result = self.call(callee);
                self.visible.extend(result);
            }
            4 if self.random.one_in(3) => {
                let [to, from] = [(); 2].map(|()| self.b.i32(SCRATCH + self.random.below(256) as u32));
                let (to, length) = (self.b.through_i64(to), self.value(Type::I32));
                let length = self.b.with_constant(BinaryOp::I32And, length, 63);
                let length = if self.random.one_in(2) { length } else { self.b.i32(self.random.below(40) as u32) };
                let (op, second) = if self.random.one_in(4) {
                    (Op::MemoryFill, self.value(Type::I32))
                } else {
                    (Op::MemoryCopy, from)
                };
                self.b.op(op, &[to, second, length], Type::Void);
            }
            5..=9 => {
                let value = self.value(ty);
                self.b.observe(value);
            }
            _ => {
                let value = self.expression(ty);
                self.visible.push(value);
            }
        }
    }

    fn terminator(&mut self, result: Type) {
        let mut term = std::mem::take(&mut self.b.body[self.b.block].term);
        term.operand = match term.exit {
            Exit::Branch if term.edges[0].to <= self.b.block => {
                let address = self.b.i32(FUEL);
                let fuel = self.b.load(LoadKind::I32Load, address, 0);
                let less = self.b.with_constant(BinaryOp::I32Sub, fuel, 1);
                self.b.store(StoreKind::I32Store, address, 0, less);
                Some(self.b.with_constant(BinaryOp::I32GtS, fuel, 0))
            }
            Exit::Branch if self.random.one_in(3) => {
                let op = self.random.pick(&[BinaryOp::I64Add, BinaryOp::I64Sub, BinaryOp::I64Mul]);
                let (left, right) = (self.value(Type::I32), self.value(Type::I32));
                let (wide, overflowed) = checked(self.b, op, left, right);
                self.visible.extend([wide, self.b.unary(UnaryOp::I32WrapI64, wide)]);
                Some(overflowed)
            }
            Exit::Branch => Some(self.expression(Type::I32)),
            Exit::Switch => {
                let index = self.value(Type::I32);
                let index = self.b.with_constant(BinaryOp::I32RemU, index, 11);
                Some(self.b.through_i64(index))
            }
            Exit::Return => match self.callees.iter().find(|callee| callee.signature.result == result) {
                Some(callee) if self.random.one_in(2) => self.call(callee),
                _ => (result != Type::Void).then(|| self.value(result)),
            },
            _ => None,
        };
        for edge in &mut term.edges {
            for param in self.b.body[edge.to].params.clone() {
                edge.args.push(self.value(self.b.body[param].ty));
            }
        }
        self.b.end(term);
    }
}
