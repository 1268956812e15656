//! The SSE sequence for each vector operation.
//!
//! Spill slots hold eight bytes, so a vector never lives from one machine instruction to the next. Each sequence
//! works in the scratch register and one temporary, and leaves the flags alone.

use crate::abi::FLOAT_SCRATCH;
use crate::assembler::Assembler;
use crate::x86::{self, Address, Imm, Opcode, Rm};
use aotc_ir::low::{Type, VectorOp};
use regalloc2::PReg;

const fn packed(code: u32) -> Opcode {
    Opcode { prefix: 0x66, code, ..x86::LOAD }
}

const PSHUFD: Opcode = packed(0x0f70);
const PCMPEQB: Opcode = packed(0x0f74);
const PCMPEQW: Opcode = packed(0x0f75);
const PMINUB: Opcode = packed(0x0fda);
const PMINUW: Opcode = packed(0x0f383a);
const PMOVMSKB: Opcode = packed(0x0fd7);
const PMOVZXBW: Opcode = packed(0x0f3830);
const PACKUSWB: Opcode = packed(0x0f67);

/// `first` is a register for a pattern, and otherwise an address. A mask has a temporary and a result in `outputs`.
pub fn emit(asm: &mut Assembler, op: VectorOp, first: Rm<PReg>, second: Address<PReg>, outputs: &[PReg]) {
    asm.binary(if op == VectorOp::Widen { PMOVZXBW } else { x86::LOAD_XMM }, FLOAT_SCRATCH, second);
    let &[temporary, result] = outputs else {
        if op == VectorOp::Widen {
            return asm.binary(x86::STORE_XMM, FLOAT_SCRATCH, first);
        }
        asm.binary(PACKUSWB, FLOAT_SCRATCH, FLOAT_SCRATCH);
        return asm.binary(x86::STORE_XMM.scalar(Type::F64), FLOAT_SCRATCH, first);
    };
    if op == VectorOp::Same {
        asm.binary(x86::LOAD_XMM, temporary, first);
    } else {
        asm.binary(x86::MOV_TO_XMM, temporary, first);
        asm.encode(PSHUFD, Some(temporary), temporary.into(), Imm::Byte(0));
    }
    let has_words = matches!(op, VectorOp::Equal16 | VectorOp::AtMost16);
    if matches!(op, VectorOp::AtMost8 | VectorOp::AtMost16) {
        asm.binary(if has_words { PMINUW } else { PMINUB }, temporary, FLOAT_SCRATCH);
    }
    asm.binary(if has_words { PCMPEQW } else { PCMPEQB }, temporary, FLOAT_SCRATCH);
    asm.binary(PMOVMSKB, result, temporary);
}
