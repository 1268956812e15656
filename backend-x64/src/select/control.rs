//! Parameters, calls and the ends of blocks.

use super::{Selector, class_of};
use crate::abi::{self, Location, Locations};
use crate::machine::{Call, CallKind, Callee, Inst};
use crate::routines::Routine;
use aotc_ir::low::Op;
use aotc_ir::{BlockData, Edge, Exit, Terminator, Value};
use regalloc2::{Block, Operand, VReg};
use smallvec::{SmallVec, smallvec};

impl Selector<'_> {
    pub(super) fn parameters(&mut self, params: &[Value]) {
        let mut locations = Locations::default();
        let (mut in_registers, mut on_stack) = (Vec::new(), Vec::new());
        for &param in params {
            match (locations.next(class_of(self.type_of(param))), self.values[param].vreg) {
                (Location::Register(reg), Some(vreg)) => in_registers.push(Operand::reg_fixed_def(vreg, reg)),
                (Location::Stack(offset), Some(vreg)) => on_stack.push((offset, vreg)),
                (_, None) => {}
            }
        }
        self.emit(Inst::Parameters, &in_registers);
        for (offset, vreg) in on_stack {
            self.emit(Inst::LoadParameter(offset), &[Operand::reg_def(vreg)]);
        }
    }

    pub(super) fn jump(&mut self, place: usize, edge: &Edge) {
        self.out.blocks[place].arguments = edge.args.iter().map(|&arg| self.clean_reg(arg)).collect();
        self.out.blocks[place].succs = smallvec![Block::new(self.order.position(edge.to))];
        self.emit(Inst::Jump, &[]);
    }

    pub(super) fn terminator(&mut self, place: usize, term: &Terminator) {
        let mut targets: SmallVec<_> = self.order.targets(self.place.block).iter().map(|&to| Block::new(to)).collect();
        match (term.exit, term.operand) {
            (Exit::Jump, _) => return self.jump(place, &term.edges[0]),
            (Exit::Branch, Some(test)) => {
                let condition = self.branch_condition(test);
                self.emit(Inst::Branch(condition), &[]);
            }
            (Exit::Switch, Some(index)) => {
                let index = self.clean_reg(index);
                self.emit(Inst::Switch(targets[..].into()), &[Operand::reg_use(index)]);
                targets.sort_unstable();
                targets.dedup();
            }
            (Exit::Return, result) => {
                let result = result.map(|result| self.clean_reg(result));
                let result = result.map(|reg| Operand::reg_fixed_use(reg, abi::result_register(reg.class())));
                self.emit(Inst::Return, result.as_slice());
            }
            (Exit::Unreachable, _) => self.emit(Inst::Trap, &[]),
            (exit, _) => unreachable!("this {exit:?} is not valid low SSA"),
        }
        self.out.blocks[place].succs = targets;
    }

    /// The call that ends the block, if the block only returns its result.
    pub(super) fn tail_call(&self, block: &BlockData) -> Option<Value> {
        let &last = block.insts.last()?;
        let returns_it = block.term.exit == Exit::Return && block.term.operand.is_none_or(|result| result == last);
        let is_call = matches!(self.body[last].op, Op::Call(_) | Op::CallIndirect);
        (returns_it && is_call && self.argument_locations(last).1 == 0).then_some(last)
    }

    /// Where each operand of a call goes, and how much stack they need.
    fn argument_locations(&self, call: Value) -> (SmallVec<[Location; 8]>, u32) {
        let node = &self.body[call];
        let mut locations = Locations::default();
        let locate = |(index, &arg): (usize, &Value)| match node.op {
            Op::Syscall => Location::Register(abi::SYSCALL_ARGUMENTS[index]),
            Op::CallIndirect if index == 0 => Location::Register(abi::TABLE_INDEX),
            _ => locations.next(class_of(self.type_of(arg))),
        };
        (node.args.iter().enumerate().map(locate).collect(), locations.stack_bytes)
    }

    pub(super) fn call(&mut self, value: Value, result: Option<VReg>, is_tail: bool) {
        let node = &self.body[value];
        let callee = match node.op {
            Op::Call(func) => Callee::Func(func),
            Op::CallIndirect => Callee::Indirect,
            Op::Syscall => Callee::Kernel,
            Op::MemoryCopy => Callee::Routine(Routine::Copy),
            Op::MemoryFill => Callee::Routine(Routine::Fill),
            other => unreachable!("{other:?} has no place in a linked module for Linux"),
        };
        let (locations, stack_bytes) = self.argument_locations(value);
        self.out.argument_bytes = self.out.argument_bytes.max(stack_bytes);
        let kind = if is_tail {
            CallKind::Tail
        } else if self.place.cold && stack_bytes == 0 {
            CallKind::Preserving
        } else {
            CallKind::Ordinary
        };

        let mut call = Call { callee, kind, registers: SmallVec::new(), constants: SmallVec::new() };
        let mut operands = SmallVec::<[Operand; 8]>::new();
        for (&arg, location) in node.args.iter().zip(locations) {
            match (location, self.constant(arg)) {
                (Location::Register(reg), Some(bits)) => call.constants.push((reg, bits)),
                (Location::Register(reg), None) => {
                    let arg = self.clean_reg(arg);
                    call.registers.push(reg);
                    operands.push(match kind {
                        CallKind::Preserving => Operand::any_use(arg),
                        _ => Operand::reg_fixed_use(arg, reg),
                    });
                }
                (Location::Stack(offset), _) => {
                    let arg = self.clean_reg(arg);
                    self.emit(Inst::StoreArgument(offset), &[Operand::reg_use(arg)]);
                }
            }
        }
        operands.extend(result.map(|result| match kind {
            CallKind::Preserving => Operand::reg_def(result),
            _ => Operand::reg_fixed_def(result, abi::result_register(result.class())),
        }));
        self.emit(Inst::Call(Box::new(call)), &operands);
    }
}
