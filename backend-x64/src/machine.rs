//! Machine instructions over virtual registers, as regalloc2 sees them.
//!
//! An instruction does not name its registers. They are its operands, in the order given here.
//! The flags may be live between two instructions: the allocator inserts only moves, which keep them.

use crate::abi;
use crate::routines::Routine;
use crate::x86::{Address, Cc, Imm, Opcode, Rm};
use aotc_ir::low::{FuncId, Type, VectorOp};
use regalloc2::{Block, InstRange, Operand, OperandConstraint, OperandKind, PReg, PRegSet, RegClass, VReg};
use smallvec::SmallVec;

/// A question about the flags.
#[derive(Clone, Copy)]
pub enum Condition {
    Flags(Cc),
    /// Equal and ordered, or if `false` the opposite.
    FloatEqual(bool),
}

impl Condition {
    pub fn negated(self) -> Condition {
        match self {
            Condition::Flags(cc) => Condition::Flags(cc.negated()),
            Condition::FloatEqual(wanted) => Condition::FloatEqual(!wanted),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Callee {
    Func(FuncId),
    Routine(Routine),
    /// Through the function table, at the index in [`abi::TABLE_INDEX`].
    Indirect,
    Kernel,
}

impl Callee {
    pub fn clobbers(self) -> PRegSet {
        if matches!(self, Callee::Routine(_)) { Routine::CLOBBERS } else { abi::CALLER_SAVED }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CallKind {
    /// The allocator keeps nothing in the registers that the callee clobbers.
    Ordinary,
    /// The arguments may be anywhere, and a thunk saves what is live. To the allocator this
    /// is like any other instruction, so a cold call costs the hot code around it nothing.
    Preserving,
    Tail,
}

/// Operands: one for each of `registers`, then the result if it is used.
pub struct Call {
    pub callee: Callee,
    pub kind: CallKind,
    pub registers: SmallVec<[PReg; 8]>,
    pub constants: SmallVec<[(PReg, u64); 4]>,
}

/// One instruction. Operands: the register unless the opcode has a digit, those of `rm`, then any implied ones.
#[derive(Clone, Copy)]
pub struct Plain {
    pub opcode: Opcode,
    pub rm: Rm<()>,
    pub imm: Imm,
}

pub enum Inst {
    Plain(Plain),
    /// Operands: the result, and its source.
    Copy,
    /// Like `Plain`, but clears its result first, which ends a false dependency on it.
    ClearFirst {
        opcode: Opcode,
    },
    /// `op reg, reg`. Operands: the input, and the result in its place.
    InPlace {
        opcode: Opcode,
        imm: Imm,
    },
    /// Defines its operand. May change the flags.
    Constant(u64),
    /// Operands: the result, then those of the address. May change the flags.
    Sum {
        ty: Type,
        address: Address<()>,
    },
    /// Defines its operand as zero or one.
    Set(Cc),
    /// Operands: the old float, the new one, the result in place of the old.
    MoveFloatIf(Cc),
    /// Operands: two floats, then the result in place of the first.
    MinMax {
        ty: Type,
        is_max: bool,
    },
    /// Operands: the result of type `to`, and an `f64`.
    TruncateSaturating {
        to: Type,
    },
    /// Operands: the divisor, the dividend in `rax`, the result in `rax` or `rdx`.
    Divide {
        ty: Type,
        signed: bool,
        remainder: bool,
    },
    /// The high half of a product. Operands: a factor in `rax`, the result in `rdx`.
    MultiplyHigh {
        signed: bool,
        factor: u64,
    },
    /// Stores these 64 bits. Operands: those of the address.
    StoreConstant {
        address: Address<()>,
        bits: u64,
    },
    /// Operands: a pattern or those of `first`, those of `second`, then for a mask a temporary and the result.
    Vector {
        op: VectorOp,
        first: Option<Address<()>>,
        second: Address<()>,
    },
    /// Defines the parameters that arrive in registers.
    Parameters,
    LoadParameter(u32),
    StoreArgument(u32),
    Call(Box<Call>),
    Jump,
    /// Goes to the first successor if the condition holds.
    Branch {
        test: Option<Plain>,
        condition: Condition,
    },
    /// Goes to the block that its operand indexes, or else to the last.
    Switch(Box<[Block]>),
    /// Returns its operand, if it has one, in this register.
    Return(PReg),
    Trap,
}

pub struct Instruction {
    pub inst: Inst,
    /// A range in [`Function::operands`].
    pub operands: std::ops::Range<u32>,
}

#[derive(Clone, Default)]
pub struct BlockData {
    pub insts: std::ops::Range<usize>,
    pub params: Vec<VReg>,
    /// For the parameters of the only successor.
    pub arguments: Vec<VReg>,
    pub succs: SmallVec<[Block; 2]>,
    pub preds: SmallVec<[Block; 2]>,
    pub cold: bool,
}

#[derive(Default)]
pub struct Function {
    pub blocks: Vec<BlockData>,
    pub insts: Vec<Instruction>,
    pub operands: Vec<Operand>,
    pub vregs: usize,
    /// Room at the bottom of the frame for arguments that go on the stack.
    pub argument_bytes: u32,
}

impl Function {
    pub fn terminator(&self, block: usize) -> &Inst {
        &self.insts[self.blocks[block].insts.end - 1].inst
    }
}

impl regalloc2::Function for Function {
    fn num_insts(&self) -> usize {
        self.insts.len()
    }

    fn num_blocks(&self) -> usize {
        self.blocks.len()
    }

    fn entry_block(&self) -> Block {
        Block::new(0)
    }

    fn block_insns(&self, block: Block) -> InstRange {
        let insts = &self.blocks[block.index()].insts;
        InstRange::new(regalloc2::Inst::new(insts.start), regalloc2::Inst::new(insts.end))
    }

    fn block_succs(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].succs
    }

    fn block_preds(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].preds
    }

    fn block_params(&self, block: Block) -> &[VReg] {
        &self.blocks[block.index()].params
    }

    fn is_block_cold(&self, block: Block) -> bool {
        self.blocks[block.index()].cold
    }

    fn is_ret(&self, inst: regalloc2::Inst) -> bool {
        match &self.insts[inst.index()].inst {
            Inst::Call(call) => call.kind == CallKind::Tail,
            other => matches!(other, Inst::Return(_) | Inst::Trap),
        }
    }

    fn is_branch(&self, inst: regalloc2::Inst) -> bool {
        matches!(self.insts[inst.index()].inst, Inst::Jump | Inst::Branch { .. } | Inst::Switch(_))
    }

    fn branch_blockparams(&self, block: Block, _: regalloc2::Inst, _: usize) -> &[VReg] {
        &self.blocks[block.index()].arguments
    }

    fn inst_operands(&self, inst: regalloc2::Inst) -> &[Operand] {
        let range = &self.insts[inst.index()].operands;
        &self.operands[range.start as usize..range.end as usize]
    }

    fn inst_clobbers(&self, inst: regalloc2::Inst) -> PRegSet {
        let mut clobbers = match &self.insts[inst.index()].inst {
            Inst::Call(call) if call.kind == CallKind::Ordinary => call.callee.clobbers(),
            Inst::Divide { .. } | Inst::MultiplyHigh { .. } => PRegSet::empty().with(abi::RAX).with(abi::RDX),
            _ => return PRegSet::empty(),
        };
        if let Some(result) = self.inst_operands(inst).last().filter(|operand| operand.kind() == OperandKind::Def)
            && let OperandConstraint::FixedReg(reg) = result.constraint()
        {
            clobbers.remove(reg);
        }
        clobbers
    }

    fn num_vregs(&self) -> usize {
        self.vregs
    }

    fn spillslot_size(&self, _: RegClass) -> usize {
        1
    }
}
