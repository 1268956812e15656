//! Chooses machine instructions for one function.
//!
//! The walk goes backwards, so every use of a value is seen before its definition. A use either
//! asks for the value's register or absorbs its computation, and a pure value whose register nobody
//! asked for is never computed. Constants are made anew at each use.
//!
//! Whatever sets the flags is emitted last before the instruction that reads them.

mod conditions;
mod control;
mod division;
mod float;
mod instructions;
mod integer;
mod memory;
mod operands;
mod survivors;
mod vector;

use crate::machine::{BlockData, Function};
use crate::order::{Order, Place};
use aotc_ir::low::{Body, Op, Type};
use aotc_ir::{Block, Cfg, Value};
use cranelift_entity::SecondaryMap;
use regalloc2::{RegClass, VReg};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
struct ValueInfo {
    block: Block,
    uses: u32,
    /// Two instructions with one epoch are in one block, and nothing between them writes memory.
    epoch: u32,
    vreg: Option<VReg>,
    /// Whether later hot code in the same loop has asked for its register.
    is_needed_later: bool,
    survives_call: bool,
}

struct Selector<'a> {
    body: &'a Body,
    cfg: &'a Cfg,
    order: &'a Order,
    values: SecondaryMap<Value, ValueInfo>,
    /// For an `i64` result that a branch tests for 32-bit overflow: that block, and the register
    /// in which the test leaves the low half.
    checked: FxHashMap<Value, (Block, VReg)>,
    /// Dominates every ordinary call.
    calling_region: Block,
    /// The registers in which the copied parameters arrive.
    arrivals: FxHashMap<Value, VReg>,
    place: Place,
    epoch: u32,
    /// How many of the operands in `out` belong to finished instructions.
    operands_taken: u32,
    out: Function,
}

pub fn select(body: &Body) -> Function {
    let cfg = Cfg::new(body);
    let order = Order::new(body, &cfg);
    let mut selector = Selector {
        body,
        cfg: &cfg,
        order: &order,
        values: SecondaryMap::with_default(ValueInfo {
            block: Block::ENTRY,
            uses: 0,
            epoch: 0,
            vreg: None,
            is_needed_later: false,
            survives_call: false,
        }),
        checked: FxHashMap::default(),
        calling_region: Block::ENTRY,
        arrivals: FxHashMap::default(),
        place: order.places[0],
        epoch: 0,
        operands_taken: 0,
        out: Function { blocks: vec![BlockData::default(); order.places.len()], ..Function::default() },
    };
    let final_epochs = selector.survey();
    selector.find_overflow_checks();
    selector.find_survivors();
    for (index, &place) in order.places.iter().enumerate().rev() {
        selector.place = place;
        selector.epoch = if place.edge.is_some() { u32::MAX } else { final_epochs[place.block] };
        selector.select_place(index);
    }

    let mut out = selector.out;
    out.insts.reverse();
    let total = out.insts.len();
    for index in 0..out.blocks.len() {
        let block = &mut out.blocks[index];
        block.insts = total - block.insts.end..total - block.insts.start;
        for next in block.succs.clone() {
            out.blocks[next.index()].preds.push(regalloc2::Block::new(index));
        }
    }
    out
}

fn class_of(ty: Type) -> RegClass {
    if matches!(ty, Type::F32 | Type::F64) { RegClass::Float } else { RegClass::Int }
}

fn bit_width(ty: Type) -> u32 {
    if matches!(ty, Type::I64 | Type::F64) { 64 } else { 32 }
}

impl Selector<'_> {
    /// Fills in `values`, and returns the epoch at the end of each block.
    fn survey(&mut self) -> SecondaryMap<Block, u32> {
        let mut final_epochs = SecondaryMap::new();
        let mut epoch = 0;
        self.values.resize(self.body.nodes.len());
        for &block in &self.cfg.order {
            let data = &self.body[block];
            epoch += 1;
            for &value in data.params.iter().chain(&data.insts) {
                self.values[value].block = block;
                self.values[value].epoch = epoch;
                epoch += u32::from(self.body[value].op.has_side_effects());
                for &arg in &self.body[value].args {
                    self.values[arg].uses += 1;
                }
            }
            for used in data.term.uses() {
                self.values[used].uses += 1;
            }
            final_epochs[block] = epoch;
        }
        final_epochs
    }

    /// Runs `select`, which emits forwards, and turns its instructions round to suit the walk.
    fn step(&mut self, select: impl FnOnce(&mut Self)) {
        let start = self.out.insts.len();
        select(self);
        self.out.insts[start..].reverse();
    }

    fn select_place(&mut self, index: usize) {
        let start = self.out.insts.len();
        let data = &self.body[self.place.block];
        if let Some(edge) = self.place.edge {
            self.step(|this| this.jump(index, &data.term.edges[edge]));
        } else {
            let mut insts = &data.insts[..];
            if let Some(call) = self.tail_call(data) {
                insts = &insts[..insts.len() - 1];
                self.epoch = self.values[call].epoch;
                self.step(|this| this.call(call, None, true));
            } else {
                self.step(|this| this.terminator(index, &data.term));
            }
            for &value in insts.iter().rev() {
                let info = self.values[value];
                if info.vreg.is_some() || self.body[value].op.has_side_effects() {
                    self.epoch = info.epoch;
                    self.step(|this| this.instruction(value, info.vreg));
                }
            }
            if self.place.block == self.calling_region {
                self.step(Self::copy_parameters);
            }
            if self.place.block == Block::ENTRY {
                self.step(|this| this.parameters(&data.params));
            } else {
                self.out.blocks[index].params = data.params.iter().map(|&param| self.own_reg(param)).collect();
            }
        }
        self.out.blocks[index].insts = start..self.out.insts.len();
        self.out.blocks[index].cold = self.place.cold;
    }

    fn instruction(&mut self, value: Value, result: Option<VReg>) {
        let node = &self.body[value];
        match node.op {
            Op::Store(kind, offset) => self.store(kind, node.args[0], offset, node.args[1]),
            Op::MemoryCopy | Op::MemoryFill if self.small_block_operation(node) => {}
            Op::Vector(op) if op.stores() => _ = self.vector(op, node.args[0], node.args[1]),
            op if op.has_side_effects() => self.call(value, result, false),
            _ => {
                let wanted = result.expect("a pure value is computed only on demand");
                let computed = self.compute(value);
                self.rename_result(computed, wanted);
            }
        }
    }

    /// Emits a pure operation, whose last instruction defines the register returned.
    fn compute(&mut self, value: Value) -> VReg {
        let node = &self.body[value];
        if self.is_comparison(value) {
            return self.boolean(value);
        }
        match node.op {
            Op::Unary(op) if class_of(op.operand()) == RegClass::Int && class_of(op.result()) == RegClass::Int => {
                self.integer_unary(op, node.args[0])
            }
            Op::Unary(op) => self.float_unary(op, node.args[0]),
            Op::Binary(op) if class_of(op.operand()) == RegClass::Int => self.integer_binary(value, op),
            Op::Binary(op) => self.float_binary(op, node.args[0], node.args[1]),
            Op::TruncateLoosely => self.truncate_loosely(node.args[0]),
            Op::Select => self.select_value(node.ty, node.args[0], node.args[1], node.args[2]),
            Op::Load(kind, offset) => self.load(kind, node.args[0], offset),
            Op::LoadFar => self.load_far(node.args[0]),
            Op::Vector(op) => self.vector(op, node.args[0], node.args[1]).expect("a pure one gives a mask"),
            other => unreachable!("{other:?} has no place in a linked module for Linux"),
        }
    }
}
