//! Encodes instructions. Jumps and padding are kept apart from the other bytes, as marks, until `jumps` sizes them.

mod jumps;

use crate::routines::Routine;
use crate::x86::{self, Address, Alu, Cc, Imm, Opcode, Rm};
use aotc_ir::low::{FuncId, Type};
use regalloc2::{PReg, RegClass};

/// Of functions and of loops.
pub const CODE_ALIGNMENT: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Label(u32);

/// Something whose address only the linker knows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Target {
    Func(FuncId),
    Routine(Routine),
    Constant(u64),
    FunctionTable,
    /// One of [`Code::thunks`].
    Thunk(u32),
}

/// Four bytes at `at`, to which the distance from their end to `target` must be added.
#[derive(PartialEq, Eq, Hash)]
pub struct Relocation {
    pub at: usize,
    pub target: Target,
}

#[derive(PartialEq, Eq, Hash)]
pub struct Code {
    /// Instructions, then jump tables: 64-bit offsets from the start, which the linker makes addresses.
    pub bytes: Vec<u8>,
    pub instruction_bytes: usize,
    pub tables_start: usize,
    pub relocations: Vec<Relocation>,
    pub thunks: Vec<Code>,
}

#[derive(Clone, Copy)]
enum Mark {
    Label(Label),
    Jump {
        when: Option<Cc>,
        to: Label,
        long: bool,
    },
    Align,
    /// The next four bytes refer to this.
    Refer(Target),
    /// The last four bytes refer to the jump table that starts with this entry.
    Table(usize),
}

#[derive(Default)]
pub struct Assembler {
    bytes: Vec<u8>,
    marks: Vec<(usize, Mark)>,
    /// For each label.
    is_cold: Vec<bool>,
    table_entries: Vec<Label>,
    thunks: Vec<Code>,
}

fn number(reg: PReg) -> u8 {
    reg.hw_enc() as u8
}

const RIP_RELATIVE: u8 = 0b101;
const HAS_SIB: u8 = 0b100;

impl Assembler {
    pub fn raw(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    fn mark(&mut self, mark: Mark) {
        self.marks.push((self.bytes.len(), mark));
    }

    pub fn label(&mut self) -> Label {
        self.is_cold.push(false);
        Label(self.is_cold.len() as u32 - 1)
    }

    pub fn cold_label(&mut self) -> Label {
        self.is_cold.push(true);
        Label(self.is_cold.len() as u32 - 1)
    }

    pub fn bind(&mut self, label: Label) {
        self.mark(Mark::Label(label));
    }

    pub fn align(&mut self) {
        self.mark(Mark::Align);
    }

    pub fn jump(&mut self, to: Label) {
        self.mark_jump(None, to);
    }

    pub fn jump_if(&mut self, when: Cc, to: Label) {
        self.mark_jump(Some(when), to);
    }

    fn mark_jump(&mut self, when: Option<Cc>, to: Label) {
        if self.is_cold[to.0 as usize] {
            let here = self.label();
            self.bind(here);
        }
        self.mark(Mark::Jump { when, to, long: false });
    }

    fn refer(&mut self, target: Target, addend: i32) {
        self.mark(Mark::Refer(target));
        self.raw(&addend.to_le_bytes());
    }

    pub fn call(&mut self, target: Target) {
        self.raw(&[0xe8]);
        self.refer(target, 0);
    }

    pub fn tail_call(&mut self, target: Target) {
        self.raw(&[0xe9]);
        self.refer(target, 0);
    }

    /// Makes a short run of code that is kept once for all the functions that have it.
    pub fn thunk(&mut self, write: impl FnOnce(&mut Assembler)) -> Target {
        let mut asm = Assembler::default();
        write(&mut asm);
        self.thunks.push(asm.finish());
        Target::Thunk(self.thunks.len() as u32 - 1)
    }

    fn lea_relative(&mut self, to: PReg) {
        self.raw(&[0x48 | (number(to) >> 3) << 2, 0x8d, (number(to) & 7) << 3 | RIP_RELATIVE]);
    }

    pub fn load_address(&mut self, to: PReg, target: Target) {
        self.lea_relative(to);
        self.refer(target, 0);
    }

    /// Makes a table of the addresses of `entries`, and loads its own address.
    pub fn load_jump_table(&mut self, to: PReg, entries: impl IntoIterator<Item = Label>) {
        self.lea_relative(to);
        self.raw(&[0; 4]);
        self.mark(Mark::Table(self.table_entries.len()));
        self.table_entries.extend(entries);
    }

    /// `reg` is ignored if the opcode has a digit.
    pub fn encode(&mut self, opcode: Opcode, reg: Option<PReg>, rm: Rm<PReg>, imm: Imm) {
        let field = opcode.digit.or(reg.map(number)).expect("an opcode without a digit has a register operand");
        let high = |reg: Option<PReg>| reg.map_or(0, |reg| number(reg) >> 3);
        let mut rex = u8::from(opcode.wide) << 3 | (field >> 3) << 2;
        // Without a REX prefix, byte registers 4 to 7 are `ah` to `bh`.
        let mut needs_rex = opcode == x86::STORE8 && field >= 4;
        match rm {
            Rm::Reg(reg) => {
                rex |= high(Some(reg));
                needs_rex |= opcode.byte && number(reg) >= 4;
            }
            Rm::Mem(address) => {
                rex |= high(address.index) << 1 | high(address.base);
                if address.wraps {
                    self.bytes.push(0x67);
                }
            }
            Rm::Constant(_) => {}
        }
        if opcode.prefix != 0 {
            self.bytes.push(opcode.prefix);
        }
        if rex != 0 || needs_rex {
            self.bytes.push(0x40 | rex);
        }
        self.raw(&opcode.code.to_be_bytes()[opcode.code.leading_zeros() as usize / 8..]);
        let (value, size) = match imm {
            Imm::None => (0, 0),
            Imm::Byte(value) => (value.into(), 1),
            Imm::Word(value) => (value.into(), 2),
            Imm::Dword(value) => (value, 4),
        };
        let field = (field & 7) << 3;
        match rm {
            Rm::Reg(reg) => self.bytes.push(0xc0 | field | number(reg) & 7),
            Rm::Mem(address) => self.address(field, address),
            Rm::Constant(bits) => {
                self.bytes.push(field | RIP_RELATIVE);
                self.refer(Target::Constant(bits), -size);
            }
        }
        self.raw(&value.to_le_bytes()[..size as usize]);
    }

    fn address(&mut self, field: u8, address: Address<PReg>) {
        let scaled = address.shift << 6 | address.index.map_or(0b100, |index| number(index) & 7) << 3;
        let offset = address.offset.to_le_bytes();
        let Some(base) = address.base.map(|base| number(base) & 7) else {
            self.raw(&[field | HAS_SIB, scaled | 0b101]);
            return self.raw(&offset);
        };
        let (mode, size) = match address.offset {
            0 if base != RIP_RELATIVE => (0x00, 0),
            -128..=127 => (0x40, 1),
            _ => (0x80, 4),
        };
        if address.index.is_some() || base == HAS_SIB {
            self.raw(&[mode | field | HAS_SIB, scaled | base]);
        } else {
            self.bytes.push(mode | field | base);
        }
        self.raw(&offset[..size]);
    }

    pub fn binary(&mut self, opcode: Opcode, reg: PReg, rm: impl Into<Rm<PReg>>) {
        self.encode(opcode, Some(reg), rm.into(), Imm::None);
    }

    pub fn unary(&mut self, opcode: Opcode, rm: impl Into<Rm<PReg>>) {
        self.encode(opcode, None, rm.into(), Imm::None);
    }

    pub fn alu_imm(&mut self, op: Alu, ty: Type, rm: impl Into<Rm<PReg>>, value: i32) {
        let (opcode, imm) = op.rm_imm(ty, value);
        self.encode(opcode, None, rm.into(), imm);
    }

    /// An instruction with its register in the last byte of the opcode.
    fn short_form(&mut self, code: u8, reg: PReg, wide: bool) {
        let rex = u8::from(wide) << 3 | number(reg) >> 3;
        if rex != 0 {
            self.bytes.push(0x40 | rex);
        }
        self.bytes.push(code | number(reg) & 7);
    }

    pub fn push(&mut self, reg: PReg) {
        self.short_form(0x50, reg, false);
    }

    pub fn pop(&mut self, reg: PReg) {
        self.short_form(0x58, reg, false);
    }

    /// May change the flags.
    pub fn constant(&mut self, to: PReg, bits: u64) {
        if to.class() == RegClass::Float {
            match bits {
                0 => self.binary(x86::XORPS, to, to),
                _ => self.load(to, Rm::Constant(bits)),
            }
        } else if bits == 0 {
            self.binary(Alu::Xor.reg_rm(Type::I32), to, to);
        } else if let Ok(small) = u32::try_from(bits) {
            self.short_form(0xb8, to, false);
            self.raw(&small.to_le_bytes());
        } else if let Ok(negative) = i32::try_from(bits as i64) {
            self.encode(x86::STORE_IMM.wide(), None, to.into(), Imm::Dword(negative));
        } else {
            self.short_form(0xb8, to, true);
            self.raw(&bits.to_le_bytes());
        }
    }

    /// Copies 64 bits into a register of either class.
    pub fn load(&mut self, to: PReg, from: impl Into<Rm<PReg>>) {
        match (to.class(), from.into()) {
            (_, Rm::Reg(from)) if from == to => {}
            (RegClass::Int, from) => self.binary(x86::LOAD.wide(), to, from),
            (_, Rm::Reg(from)) => self.binary(x86::MOVAPS, to, from),
            (_, from) => self.binary(x86::LOAD_XMM.scalar(Type::F64), to, from),
        }
    }

    /// Copies 64 bits out of a register of either class.
    pub fn store(&mut self, to: Address<PReg>, from: PReg) {
        let opcode = if from.class() == RegClass::Int { x86::STORE.wide() } else { x86::STORE_XMM.scalar(Type::F64) };
        self.binary(opcode, from, to);
    }
}
