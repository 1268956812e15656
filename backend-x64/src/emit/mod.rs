//! Writes the code of a function whose registers have been allocated.

mod calls;
mod frame;
mod layout;
mod sequences;
mod steps;

use crate::abi::{RSP, SCRATCH};
use crate::assembler::{Assembler, Code, Label};
use crate::machine::{Condition, Function, Inst, Plain};
use crate::x86::{self, Address, Alu, Cc, Rm};
use aotc_ir::low::Type;
use frame::Frame;
use layout::Layout;
use regalloc2::{Allocation, Block, Output, PReg, PRegSet};
use steps::Step;

/// A switch with more runs of equal targets than this uses a table.
const LONGEST_COMPARE_CHAIN: usize = 3;

struct Emitter<'a> {
    function: &'a Function,
    allocation: &'a Output,
    frame: &'a Frame,
    layout: &'a Layout,
    labels: Vec<Label>,
    block: usize,
    /// The label of the block that comes next in memory.
    next: Option<Label>,
    asm: Assembler,
}

pub fn emit(function: &Function, allocation: &Output) -> Code {
    let steps = steps::steps(function, allocation);
    let frame = Frame::new(function, allocation, &steps);
    let layout = Layout::new(function, &steps, &frame);
    let mut asm = Assembler::default();
    let labels = function.blocks.iter().map(|block| if block.cold { asm.cold_label() } else { asm.label() }).collect();
    let mut emitter =
        Emitter { function, allocation, frame: &frame, layout: &layout, labels, block: 0, next: None, asm };
    for (position, &block) in layout.order.iter().enumerate() {
        emitter.block = block;
        emitter.next = layout.order.get(position + 1).map(|&next| emitter.labels[next]);
        emitter.emit_block(&steps[block]);
    }
    emitter.asm.finish()
}

fn register(allocation: &Allocation) -> PReg {
    allocation.as_reg().expect("the operand is constrained to a register")
}

fn resolve(address: Address<()>, operands: &[Allocation]) -> Address<PReg> {
    let mut registers = operands.iter().map(register);
    address.map(|()| registers.next().expect("each register of an address is an operand"))
}

impl Emitter<'_> {
    fn emit_block(&mut self, steps: &[Step]) {
        if self.layout.is_loop_top[self.block] {
            self.asm.align();
        }
        self.asm.bind(self.labels[self.block]);
        if self.frame.opens_at_start(self.function, self.block) {
            self.frame.open(&mut self.asm);
        }
        for &step in steps {
            match step {
                Step::Inst(inst, live) => self.instruction(inst, live),
                Step::Move { from, to } => match to.as_stack() {
                    Some(slot) => self.asm.store(self.frame.slot(slot), register(&from)),
                    None => self.asm.load(register(&to), self.rm(from)),
                },
            }
        }
    }

    fn rm(&self, allocation: Allocation) -> Rm<PReg> {
        allocation.as_stack().map_or_else(|| register(&allocation).into(), |slot| self.frame.slot(slot).into())
    }

    fn instruction(&mut self, inst: regalloc2::Inst, live: PRegSet) {
        let operands = self.allocation.inst_allocs(inst);
        let reg = |index: usize| register(&operands[index]);
        let succs = &self.function.blocks[self.block].succs;
        match self.function.insts[inst.index()].inst {
            Inst::Plain(plain) => self.plain(plain, operands),
            Inst::Copy => self.asm.load(reg(0), self.rm(operands[1])),
            Inst::ClearFirst { opcode } => {
                self.asm.constant(reg(0), 0);
                self.asm.binary(opcode, reg(0), self.rm(operands[1]));
            }
            Inst::InPlace { opcode, imm } => self.asm.encode(opcode, Some(reg(0)), reg(0).into(), imm),
            Inst::Constant(bits) => self.asm.constant(reg(0), bits),
            Inst::Sum { ty, address } => sequences::sum(&mut self.asm, ty, reg(0), resolve(address, &operands[1..])),
            Inst::Set(cc) => {
                self.asm.unary(cc.set(), reg(0));
                self.asm.binary(x86::MOVZX8, reg(0), reg(0));
            }
            Inst::MoveFloatIf(cc) => {
                let done = self.asm.label();
                self.asm.jump_if(cc.negated(), done);
                self.asm.load(reg(0), self.rm(operands[1]));
                self.asm.bind(done);
            }
            Inst::MinMax { ty, is_max } => sequences::min_max(&mut self.asm, ty, is_max, reg(0), reg(1)),
            Inst::TruncateSaturating { to } => sequences::truncate_saturating(&mut self.asm, to, reg(0), reg(1)),
            Inst::Divide { ty, signed, remainder } => {
                let divisor = self.rm(operands[0]);
                sequences::divide(&mut self.asm, ty, signed, remainder, divisor);
            }
            Inst::MultiplyHigh { signed, factor } => {
                self.asm.unary(if signed { x86::IMUL_LONG } else { x86::MUL_LONG }, Rm::Constant(factor));
            }
            Inst::StoreConstant { address, bits } => {
                self.asm.load(SCRATCH, Rm::Constant(bits));
                self.asm.store(resolve(address, operands), SCRATCH);
            }
            Inst::Vector { op, first, second } => {
                let mut registers = operands.iter().map(register);
                let mut next = |()| registers.next().expect("each register is an operand");
                let first = match first {
                    Some(address) => address.map(&mut next).into(),
                    None => next(()).into(),
                };
                let second = second.map(next);
                crate::vector::emit(&mut self.asm, op, first, second, &registers.collect::<Vec<_>>());
            }
            Inst::Parameters => {}
            Inst::LoadParameter(offset) => self.asm.load(reg(0), self.frame.parameter(offset)),
            Inst::StoreArgument(offset) => self.asm.store(Address::at(RSP, offset as i32), reg(0)),
            Inst::Call(ref call) => self.call(call, operands, live),
            Inst::Jump => {
                if self.frame.opens_at_end(self.function, self.block) {
                    self.frame.open(&mut self.asm);
                }
                self.go_to(self.label(succs[0]));
            }
            Inst::Branch { test, condition } => {
                test.into_iter().for_each(|test| self.plain(test, operands));
                self.branch(condition, self.label(succs[0]), self.label(succs[1]));
            }
            Inst::Switch(ref targets) => self.switch(reg(0), targets),
            Inst::Return(register) => {
                operands.iter().for_each(|&result| self.asm.load(register, self.rm(result)));
                self.leave();
            }
            Inst::Trap => self.asm.raw(x86::UD2),
        }
    }

    fn plain(&mut self, Plain { opcode, rm, imm }: Plain, operands: &[Allocation]) {
        let (field, rest) = operands.split_at(usize::from(opcode.digit.is_none()));
        let rm = match rm {
            Rm::Reg(()) => self.rm(rest[0]),
            Rm::Mem(address) => resolve(address, rest).into(),
            Rm::Constant(bits) => Rm::Constant(bits),
        };
        self.asm.encode(opcode, field.first().map(register), rm, imm);
    }

    fn label(&self, block: Block) -> Label {
        self.labels[self.layout.destination[block.index()]]
    }

    fn go_to(&mut self, label: Label) {
        if self.next != Some(label) {
            self.asm.jump(label);
        }
    }

    fn branch(&mut self, mut condition: Condition, mut yes: Label, mut no: Label) {
        // If neither target is next, a jump back round a loop deserves to be the only one taken.
        let no_loops = self.layout.destination[self.function.blocks[self.block].succs[1].index()] <= self.block;
        if self.next == Some(yes) || (self.next != Some(no) && no_loops) {
            (condition, yes, no) = (condition.negated(), no, yes);
        }
        let cc = match condition {
            Condition::Flags(cc) => cc,
            Condition::FloatEqual(wanted) => {
                self.asm.jump_if(Cc::UNORDERED, if wanted { no } else { yes });
                if wanted { Cc::EQUAL } else { Cc::NOT_EQUAL }
            }
        };
        self.asm.jump_if(cc, yes);
        self.go_to(no);
    }

    fn switch(&mut self, index: PReg, targets: &[Block]) {
        let mut cases: Vec<Label> = targets.iter().map(|&target| self.label(target)).collect();
        let default = cases.pop().expect("a switch has a default");
        while cases.pop_if(|last| *last == default).is_some() {}
        if cases.chunk_by(Label::eq).count() <= LONGEST_COMPARE_CHAIN {
            let mut end = 0;
            for run in cases.chunk_by(Label::eq) {
                end += run.len() as i32;
                self.asm.alu_imm(Alu::Cmp, Type::I32, index, end);
                self.asm.jump_if(Cc::BELOW, run[0]);
            }
            return self.go_to(default);
        }
        self.asm.alu_imm(Alu::Cmp, Type::I32, index, cases.len() as i32);
        self.asm.jump_if(Cc::ABOVE_EQUAL, default);
        self.asm.load_jump_table(SCRATCH, cases);
        self.asm.unary(x86::JUMP_INDIRECT, Address::indexed(SCRATCH, index, 3, 0));
    }
}
