//! The opcodes, operand forms and condition codes of x86-64 that we use.

use aotc_ir::low::Type;

/// All of an instruction that has a ModRM byte, but for its operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Opcode {
    /// Zero if there is none.
    pub prefix: u8,
    /// One to three bytes, the first in the highest place.
    pub code: u32,
    /// Extends the opcode in the place of a register operand.
    pub digit: Option<u8>,
    pub wide: bool,
    /// Names a byte register, which may need a REX prefix.
    pub byte: bool,
}

impl Opcode {
    const fn new(code: u32) -> Opcode {
        Opcode { prefix: 0, code, digit: None, wide: false, byte: false }
    }

    const fn digit(self, digit: u8) -> Opcode {
        Opcode { digit: Some(digit), ..self }
    }

    const fn prefix(self, prefix: u8) -> Opcode {
        Opcode { prefix, ..self }
    }

    const fn byte(self) -> Opcode {
        Opcode { byte: true, ..self }
    }

    pub const fn wide(self) -> Opcode {
        Opcode { wide: true, ..self }
    }

    /// The form whose integer operands have the size of `ty`.
    pub const fn sized(self, ty: Type) -> Opcode {
        Opcode { wide: matches!(ty, Type::I64 | Type::F64), ..self }
    }

    /// The scalar SSE form for `ty`.
    pub const fn scalar(self, ty: Type) -> Opcode {
        self.prefix(if matches!(ty, Type::F32) { 0xf3 } else { 0xf2 })
    }
}

pub const LOAD: Opcode = Opcode::new(0x8b);
pub const STORE: Opcode = Opcode::new(0x89);
pub const STORE8: Opcode = Opcode::new(0x88).byte();
pub const STORE16: Opcode = STORE.prefix(0x66);
pub const STORE_IMM: Opcode = Opcode::new(0xc7).digit(0);
pub const STORE8_IMM: Opcode = Opcode::new(0xc6).digit(0);
pub const STORE16_IMM: Opcode = STORE_IMM.prefix(0x66);
pub const MOVZX8: Opcode = Opcode::new(0x0fb6).byte();
pub const MOVZX16: Opcode = Opcode::new(0x0fb7);
pub const MOVSX8: Opcode = Opcode::new(0x0fbe).byte();
pub const MOVSX16: Opcode = Opcode::new(0x0fbf);
pub const MOVSXD: Opcode = Opcode::new(0x63).wide();
pub const XCHG: Opcode = Opcode::new(0x87).wide();
pub const LEA: Opcode = Opcode::new(0x8d);
pub const TEST: Opcode = Opcode::new(0x85);
pub const TEST_IMM: Opcode = Opcode::new(0xf7).digit(0);
pub const TEST8_IMM: Opcode = Opcode::new(0xf6).digit(0).byte();
pub const CMP8_IMM: Opcode = Opcode::new(0x80).digit(7).byte();
pub const NOT: Opcode = Opcode::new(0xf7).digit(2);
pub const NEG: Opcode = Opcode::new(0xf7).digit(3);
pub const MUL_LONG: Opcode = Opcode::new(0xf7).digit(4).wide();
pub const IMUL_LONG: Opcode = Opcode::new(0xf7).digit(5).wide();
pub const DIV: Opcode = Opcode::new(0xf7).digit(6);
pub const IDIV: Opcode = Opcode::new(0xf7).digit(7);
pub const IMUL: Opcode = Opcode::new(0x0faf);
pub const BSF: Opcode = Opcode::new(0x0fbc);
pub const BSR: Opcode = Opcode::new(0x0fbd);
pub const POPCNT: Opcode = Opcode::new(0x0fb8).prefix(0xf3);
pub const CALL_INDIRECT: Opcode = Opcode::new(0xff).digit(2);
pub const JUMP_INDIRECT: Opcode = Opcode::new(0xff).digit(4);

pub const MOVAPS: Opcode = Opcode::new(0x0f28);
/// Sixteen bytes, unless made [`Opcode::scalar`].
pub const LOAD_XMM: Opcode = Opcode::new(0x0f10);
pub const STORE_XMM: Opcode = Opcode::new(0x0f11);
pub const MOV_TO_XMM: Opcode = Opcode::new(0x0f6e).prefix(0x66);
pub const MOV_FROM_XMM: Opcode = Opcode::new(0x0f7e).prefix(0x66);
pub const MOVLHPS: Opcode = Opcode::new(0x0f16);
pub const ANDPS: Opcode = Opcode::new(0x0f54);
pub const ORPS: Opcode = Opcode::new(0x0f56);
pub const XORPS: Opcode = Opcode::new(0x0f57);
pub const INT_TO_FLOAT: Opcode = Opcode::new(0x0f2a);
pub const FLOAT_TO_INT: Opcode = Opcode::new(0x0f2c);
pub const FLOAT_TO_FLOAT: Opcode = Opcode::new(0x0f5a);
pub const FSQRT: Opcode = Opcode::new(0x0f51);
pub const FADD: Opcode = Opcode::new(0x0f58);
pub const FMUL: Opcode = Opcode::new(0x0f59);
pub const FSUB: Opcode = Opcode::new(0x0f5c);
pub const FMIN: Opcode = Opcode::new(0x0f5d);
pub const FDIV: Opcode = Opcode::new(0x0f5e);
pub const FMAX: Opcode = Opcode::new(0x0f5f);

pub const RET: &[u8] = &[0xc3];
pub const UD2: &[u8] = &[0x0f, 0x0b];
pub const SYSCALL: &[u8] = &[0x0f, 0x05];
pub const CDQ: &[u8] = &[0x99];
pub const CQO: &[u8] = &[0x48, 0x99];
pub const REP_MOVSB: &[u8] = &[0xf3, 0xa4];
pub const REP_STOSB: &[u8] = &[0xf3, 0xaa];
pub const INT3: u8 = 0xcc;

pub fn ucomis(ty: Type) -> Opcode {
    Opcode::new(0x0f2e).prefix(if ty == Type::F32 { 0 } else { 0x66 })
}

pub fn round(ty: Type) -> Opcode {
    Opcode::new(if ty == Type::F32 { 0x0f3a0a } else { 0x0f3a0b }).prefix(0x66)
}

pub fn imul_imm(factor: i32) -> (Opcode, Imm) {
    match i8::try_from(factor) {
        Ok(small) => (Opcode::new(0x6b), Imm::Byte(small)),
        Err(_) => (Opcode::new(0x69), Imm::Dword(factor)),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alu {
    Add = 0,
    Or = 1,
    And = 4,
    Sub = 5,
    Xor = 6,
    Cmp = 7,
}

impl Alu {
    /// `op reg, r/m`
    pub fn reg_rm(self, ty: Type) -> Opcode {
        Opcode::new(self as u32 * 8 + 3).sized(ty)
    }

    /// `op r/m, reg`
    pub fn rm_reg(self, ty: Type) -> Opcode {
        Opcode::new(self as u32 * 8 + 1).sized(ty)
    }

    /// `op r/m, value`
    pub fn rm_imm(self, ty: Type, value: i32) -> (Opcode, Imm) {
        let (code, imm) = i8::try_from(value).map_or((0x81, Imm::Dword(value)), |small| (0x83, Imm::Byte(small)));
        (Opcode::new(code).digit(self as u8).sized(ty), imm)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shift {
    Rol = 0,
    Ror = 1,
    Shl = 4,
    Shr = 5,
    Sar = 7,
}

impl Shift {
    pub fn by_imm(self, ty: Type) -> Opcode {
        Opcode::new(0xc1).digit(self as u8).sized(ty)
    }

    pub fn by_cl(self, ty: Type) -> Opcode {
        Opcode::new(0xd3).digit(self as u8).sized(ty)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Imm {
    None,
    Byte(i8),
    Word(i16),
    Dword(i32),
}

/// A condition code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cc(pub u8);

impl Cc {
    pub const OVERFLOW: Cc = Cc(0);
    pub const BELOW: Cc = Cc(2);
    pub const ABOVE_EQUAL: Cc = Cc(3);
    pub const EQUAL: Cc = Cc(4);
    pub const NOT_EQUAL: Cc = Cc(5);
    pub const BELOW_EQUAL: Cc = Cc(6);
    pub const ABOVE: Cc = Cc(7);
    pub const SIGN: Cc = Cc(8);
    pub const UNORDERED: Cc = Cc(10);
    pub const LESS: Cc = Cc(12);
    pub const GREATER_EQUAL: Cc = Cc(13);
    pub const LESS_EQUAL: Cc = Cc(14);
    pub const GREATER: Cc = Cc(15);

    pub fn negated(self) -> Cc {
        Cc(self.0 ^ 1)
    }

    /// The same question about a comparison whose operands have changed places.
    pub fn swapped(self) -> Cc {
        match self {
            Cc::BELOW => Cc::ABOVE,
            Cc::ABOVE => Cc::BELOW,
            Cc::BELOW_EQUAL => Cc::ABOVE_EQUAL,
            Cc::ABOVE_EQUAL => Cc::BELOW_EQUAL,
            Cc::LESS => Cc::GREATER,
            Cc::GREATER => Cc::LESS,
            Cc::LESS_EQUAL => Cc::GREATER_EQUAL,
            Cc::GREATER_EQUAL => Cc::LESS_EQUAL,
            symmetric => symmetric,
        }
    }

    pub fn is_equality(self) -> bool {
        matches!(self, Cc::EQUAL | Cc::NOT_EQUAL)
    }

    pub fn is_signed(self) -> bool {
        self.0 >= Cc::LESS.0
    }

    pub fn cmov(self, ty: Type) -> Opcode {
        Opcode::new(0x0f40 + u32::from(self.0)).sized(ty)
    }

    pub fn set(self) -> Opcode {
        Opcode::new(0x0f90 + u32::from(self.0)).digit(0).byte()
    }
}

/// `base + (index << shift) + offset`, over registers of type `R`.
#[derive(Clone, Copy)]
pub struct Address<R> {
    pub base: Option<R>,
    pub index: Option<R>,
    pub shift: u8,
    pub offset: i32,
    /// Takes the sum modulo 2^32, so that the upper halves of the registers do not matter.
    pub wraps: bool,
}

impl<R> Address<R> {
    pub fn at(base: R, offset: i32) -> Self {
        Address { base: Some(base), index: None, shift: 0, offset, wraps: false }
    }

    pub fn indexed(base: R, index: R, shift: u8, offset: i32) -> Self {
        Address { base: Some(base), index: Some(index), shift, offset, wraps: false }
    }

    pub fn plus(self, bytes: i32) -> Self {
        let (offset, overflowed) = self.offset.overflowing_add(bytes);
        Address { offset, wraps: self.wraps || overflowed, ..self }
    }

    /// Visits the base before the index.
    pub fn map<T>(self, mut convert: impl FnMut(R) -> T) -> Address<T> {
        let base = self.base.map(&mut convert);
        Address { base, index: self.index.map(convert), shift: self.shift, offset: self.offset, wraps: self.wraps }
    }
}

/// The operand that may be a register or memory.
#[derive(Clone, Copy)]
pub enum Rm<R> {
    Reg(R),
    Mem(Address<R>),
    /// These bits in the constant pool, aligned to sixteen bytes.
    Constant(u64),
}

impl<R> From<Address<R>> for Rm<R> {
    fn from(address: Address<R>) -> Self {
        Rm::Mem(address)
    }
}

impl<R> From<R> for Rm<R> {
    fn from(reg: R) -> Self {
        Rm::Reg(reg)
    }
}
