//! Parameters, calls and the ends of blocks.

use super::{Selector, class_of};
use crate::abi::{self, Location, Locations};
use crate::machine::{Call, CallKind, Callee, Condition, Inst};
use crate::routines::Routine;
use aotc_ir::low::Op;
use aotc_ir::{BlockData, Edge, Exit, Terminator, Value};
use regalloc2::{Block, Operand, OperandKind, PReg, RegClass, VReg};
use smallvec::{SmallVec, smallvec};

impl Selector<'_> {
    pub(super) fn parameters(&mut self, params: &[Value]) {
        let mut locations = Locations::default();
        let (mut in_registers, mut on_stack) = (Vec::new(), Vec::new());
        for &param in params {
            let is_copied = self.is_copied_parameter(param);
            let vreg = if is_copied { self.arrivals.get(&param).copied() } else { self.values[param].vreg };
            match (locations.next(class_of(self.type_of(param))), vreg) {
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
                self.branch(condition);
            }
            (Exit::Switch, Some(index)) => {
                let index = self.clean_reg(index);
                self.emit(Inst::Switch(targets[..].into()), &[Operand::reg_use(index)]);
                targets.sort_unstable();
                targets.dedup();
            }
            (Exit::Return, result) => {
                let class = result.map_or(RegClass::Int, |result| class_of(self.type_of(result)));
                let register = abi::result_register(class);
                let operand = result.map(|result| self.passed(result, register, false));
                self.emit(Inst::Return(register), operand.as_slice());
            }
            (Exit::Unreachable, _) => self.emit(Inst::Trap, &[]),
            (exit, _) => unreachable!("this {exit:?} is not valid low SSA"),
        }
        self.out.blocks[place].succs = targets;
    }

    /// Joins the branch to the comparison just emitted. No move can then come between them and stop
    /// the processor from fusing the two.
    fn branch(&mut self, condition: Condition) {
        let last = self.out.insts.last_mut().expect("an instruction has set the flags");
        let operands = &self.out.operands[last.operands.start as usize..];
        match last.inst {
            Inst::Plain(test) if operands.iter().all(|operand| operand.kind() == OperandKind::Use) => {
                last.inst = Inst::Branch { test: Some(test), condition };
            }
            _ => self.emit(Inst::Branch { test: None, condition }, &[]),
        }
    }

    /// The operand for a value that must get to `register`, by the allocator's doing or by a later move.
    fn passed(&mut self, value: Value, register: PReg, from_anywhere: bool) -> Operand {
        let reg = self.clean_reg(value);
        let is_temporary = self.is_dirty(value) || self.constant(value).is_some();
        if from_anywhere || (self.survives_call(value) && !is_temporary) {
            Operand::any_use(reg)
        } else {
            Operand::reg_fixed_use(reg, register)
        }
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
                    call.registers.push(reg);
                    operands.push(self.passed(arg, reg, kind == CallKind::Preserving));
                }
                (Location::Stack(offset), _) => {
                    let arg = self.clean_reg(arg);
                    self.emit(Inst::StoreArgument(offset), &[Operand::reg_use(arg)]);
                }
            }
        }
        let is_copied = kind == CallKind::Ordinary && self.survives_call(value);
        let arrival = result.map(|result| if is_copied { self.fresh(result.class()) } else { result });
        operands.extend(arrival.map(|result| match kind {
            CallKind::Preserving => Operand::reg_def(result),
            _ => Operand::reg_fixed_def(result, abi::result_register(result.class())),
        }));
        self.emit(Inst::Call(Box::new(call)), &operands);
        if let Some((result, arrival)) = result.zip(arrival).filter(|_| is_copied) {
            self.copy(result, arrival);
        }
    }
}
