//! Computes operations on constants, which are given as their zero-extended bits.
//!
//! Left alone: a division that low SSA forbids, arithmetic that gives NaN, whose bits are the target's
//! choice, and the rarer operations on floats.

use aotc_ir::low::{BinaryOp, Type, UnaryOp};

/// All the bits that a value of the type has.
pub fn mask(ty: Type) -> u64 {
    if matches!(ty, Type::I32 | Type::F32) { u32::MAX.into() } else { u64::MAX }
}

fn signed(bits: u64, ty: Type) -> i64 {
    if ty == Type::I32 { (bits as i32).into() } else { bits as i64 }
}

fn number(value: f64) -> Option<u64> {
    (!value.is_nan()).then(|| value.to_bits())
}

pub fn unary(op: UnaryOp, x: u64) -> Option<u64> {
    use UnaryOp::*;
    let float = f64::from_bits(x);
    let bits = match op {
        I32Eqz | I64Eqz => (x == 0).into(),
        I32Clz => (x as u32).leading_zeros().into(),
        I32Ctz => (x as u32).trailing_zeros().into(),
        I64Clz => x.leading_zeros().into(),
        I64Ctz => x.trailing_zeros().into(),
        I32Popcnt | I64Popcnt => x.count_ones().into(),
        I32Extend8S | I64Extend8S => x as i8 as u64,
        I32Extend16S | I64Extend16S => x as i16 as u64,
        I64Extend32S | I64ExtendI32S => x as i32 as u64,
        I32WrapI64 | I64ExtendI32U => x,
        I32ReinterpretF32 | I64ReinterpretF64 | F32ReinterpretI32 | F64ReinterpretI64 => x,
        F64Abs => x & !(1 << 63),
        F64Neg => x ^ (1 << 63),
        F64Ceil => number(float.ceil())?,
        F64Floor => number(float.floor())?,
        F64Trunc => number(float.trunc())?,
        F64Sqrt => number(float.sqrt())?,
        I32TruncSatF64S => float as i32 as u64,
        I32TruncSatF64U => (float as u32).into(),
        I64TruncSatF64S => float as i64 as u64,
        I64TruncSatF64U => float as u64,
        F64ConvertI32S | F64ConvertI64S => (signed(x, op.operand()) as f64).to_bits(),
        F64ConvertI32U | F64ConvertI64U => (x as f64).to_bits(),
        _ => return None,
    };
    Some(bits & mask(op.result()))
}

pub fn binary(op: BinaryOp, x: u64, y: u64) -> Option<u64> {
    use BinaryOp::*;
    let ty = op.operand();
    let (signed_x, signed_y) = (signed(x, ty), signed(y, ty));
    let (float_x, float_y) = (f64::from_bits(x), f64::from_bits(y));
    let shift = y as u32 % mask(ty).count_ones();
    let bits = match op {
        I32Add | I64Add => x.wrapping_add(y),
        I32Sub | I64Sub => x.wrapping_sub(y),
        I32Mul | I64Mul => x.wrapping_mul(y),
        I32DivS | I64DivS => signed_x.checked_div(signed_y)? as u64,
        I32DivU | I64DivU => x.checked_div(y)?,
        I32RemS | I64RemS => signed_x.checked_rem(signed_y)? as u64,
        I32RemU | I64RemU => x.checked_rem(y)?,
        I32And | I64And => x & y,
        I32Or | I64Or => x | y,
        I32Xor | I64Xor => x ^ y,
        I32Shl | I64Shl => x << shift,
        I32ShrS | I64ShrS => (signed_x >> shift) as u64,
        I32ShrU | I64ShrU => x >> shift,
        I32Rotl => (x as u32).rotate_left(shift).into(),
        I32Rotr => (x as u32).rotate_right(shift).into(),
        I64Rotl => x.rotate_left(shift),
        I64Rotr => x.rotate_right(shift),
        I32Eq | I64Eq => (x == y).into(),
        I32Ne | I64Ne => (x != y).into(),
        I32LtS | I64LtS => (signed_x < signed_y).into(),
        I32GtS | I64GtS => (signed_x > signed_y).into(),
        I32LeS | I64LeS => (signed_x <= signed_y).into(),
        I32GeS | I64GeS => (signed_x >= signed_y).into(),
        I32LtU | I64LtU => (x < y).into(),
        I32GtU | I64GtU => (x > y).into(),
        I32LeU | I64LeU => (x <= y).into(),
        I32GeU | I64GeU => (x >= y).into(),
        F64Add => number(float_x + float_y)?,
        F64Sub => number(float_x - float_y)?,
        F64Mul => number(float_x * float_y)?,
        F64Div => number(float_x / float_y)?,
        F64Eq => (float_x == float_y).into(),
        F64Ne => (float_x != float_y).into(),
        F64Lt => (float_x < float_y).into(),
        F64Gt => (float_x > float_y).into(),
        F64Le => (float_x <= float_y).into(),
        F64Ge => (float_x >= float_y).into(),
        _ => return None,
    };
    Some(bits & mask(op.result()))
}
