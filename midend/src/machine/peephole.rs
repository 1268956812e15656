//! Algebraic rules on one instruction, whose operands are already simplified.
//!
//! Every rule holds for all inputs, bit for bit. They end because each one moves towards a canonical
//! form: constants on the right, no subtraction of a constant, and operands from earlier in the graph.

use super::evaluate::{self, mask};
use super::fold::Folder;
use aotc_ir::low::{BinaryOp, Op, StoreKind, Symbol, Type, UnaryOp};
use aotc_ir::{Args, Value};

pub enum Rewrite {
    /// An existing value takes the instruction's place.
    Value(Value),
    /// The instruction changes, keeping its type.
    Op(Op, Args),
}

impl Rewrite {
    pub fn to(op: Op, args: &[Value]) -> Rewrite {
        Rewrite::Op(op, args.into())
    }
}

pub fn rewrite(folder: &mut Folder, inst: Value) -> Option<Rewrite> {
    let node = &folder.body[inst];
    match (node.op, &node.args[..]) {
        (Op::Unary(op), &[x]) => unary(folder, op, x),
        (Op::Binary(op), &[x, y]) if matches!(op.operand(), Type::I32 | Type::I64) => binary(folder, op, x, y),
        (Op::Select, &[test, yes, no]) => select(folder, test, yes, no),
        (Op::Load(kind, offset), &[address]) => {
            let (base, offset) = split_address(folder, address, offset)?;
            Some(Rewrite::to(Op::Load(kind, offset), &[base]))
        }
        (Op::Store(kind, offset), &[address, value]) => match split_address(folder, address, offset) {
            Some((base, offset)) => Some(Rewrite::to(Op::Store(kind, offset), &[base, value])),
            None => {
                let kind = match (kind, folder.body[value].op) {
                    (StoreKind::I64Store, Op::Unary(UnaryOp::I64ReinterpretF64)) => StoreKind::F64Store,
                    (StoreKind::F64Store, Op::Unary(UnaryOp::F64ReinterpretI64)) => StoreKind::I64Store,
                    _ => return None,
                };
                Some(Rewrite::to(Op::Store(kind, offset), &[address, folder.body[value].args[0]]))
            }
        },
        (Op::CallIndirect, [callee, args @ ..]) => match folder.body[*callee].op {
            Op::Symbol(Symbol::Func(func)) => Some(Rewrite::to(Op::Call(func), args)),
            _ => None,
        },
        _ => None,
    }
}

/// `load[k] (base + c)` => `load[k + c] base`, unless the sum may wrap.
fn split_address(folder: &Folder, address: Value, offset: u32) -> Option<(Value, u32)> {
    let (base, addend) = with_constant(folder, address, BinaryOp::I32Add)?;
    let offset = offset.checked_add(addend as u32).filter(|&sum| sum < 1 << 31)?;
    // If a small sum wrapped, the access would lie below all memory in use.
    let cannot_wrap = offset < aotc_layout::vm::START || folder.bits(base).max + addend <= u32::MAX.into();
    cannot_wrap.then_some((base, offset))
}

/// Matches `op(x, constant)`.
fn with_constant(folder: &Folder, value: Value, op: BinaryOp) -> Option<(Value, u64)> {
    let node = &folder.body[value];
    if node.op != Op::Binary(op) {
        return None;
    }
    Some((node.args[0], folder.bits(node.args[1]).constant()?))
}

fn select(folder: &Folder, test: Value, yes: Value, no: Value) -> Option<Rewrite> {
    let (bare, inverted) = folder.bare_test(test);
    if bare != test {
        return Some(Rewrite::to(Op::Select, &if inverted { [bare, no, yes] } else { [bare, yes, no] }));
    }
    let truth = folder.truth(test).or((folder.number(yes) == folder.number(no)).then_some(true))?;
    Some(Rewrite::Value(if truth { yes } else { no }))
}

fn unary(folder: &Folder, op: UnaryOp, x: Value) -> Option<Rewrite> {
    use BinaryOp::{I64Add, I64And, I64Or, I64Xor};
    use UnaryOp::*;
    let inner = &folder.body[x];
    let low_half = |value: Value| (folder.bits(value).min as u32, folder.bits(value).max as u32);
    let again_on = |value: Value| Some(Rewrite::to(Op::Unary(op), &[value]));
    match (op, inner.op, &inner.args[..]) {
        (I32WrapI64, Op::Unary(I64ExtendI32U | I64ExtendI32S), &[a])
        | (I64ReinterpretF64, Op::Unary(F64ReinterpretI64), &[a])
        | (F64ReinterpretI64, Op::Unary(I64ReinterpretF64), &[a])
        | (I32ReinterpretF32, Op::Unary(F32ReinterpretI32), &[a])
        | (F32ReinterpretI32, Op::Unary(I32ReinterpretF32), &[a])
        | (I32TruncSatF64S, Op::Unary(F64ConvertI32S), &[a])
        | (I32TruncSatF64U, Op::Unary(F64ConvertI32U), &[a]) => Some(Rewrite::Value(a)),
        // wrap(a | tag << 32) => wrap(a)
        (I32WrapI64, Op::Binary(I64Or | I64Xor | I64Add), &[a, b]) if low_half(b).1 == 0 => again_on(a),
        (I32WrapI64, Op::Binary(I64Or | I64Xor | I64Add), &[a, b]) if low_half(a).1 == 0 => again_on(b),
        (I32WrapI64, Op::Binary(I64And), &[a, b]) if low_half(b).0 == u32::MAX => again_on(a),
        (I64ExtendI32U, Op::Unary(I32WrapI64), &[a]) if folder.bits(a).max <= u32::MAX.into() => {
            Some(Rewrite::Value(a))
        }
        (I64Eqz, Op::Unary(I64ExtendI32U | I64ExtendI32S), &[a]) => Some(Rewrite::to(Op::Unary(I32Eqz), &[a])),
        (I32Eqz, Op::Unary(I32Eqz), &[a]) if folder.bits(a).max == 1 => Some(Rewrite::Value(a)),
        (I32Eqz, Op::Binary(compare), args) => Some(Rewrite::to(Op::Binary(compare.negated()?), args)),
        _ => None,
    }
}

fn binary(folder: &mut Folder, op: BinaryOp, x: Value, y: Value) -> Option<Rewrite> {
    use BinaryOp::*;
    if let Some(constant) = folder.bits(y).constant() {
        return binary_with_constant(folder, op, x, constant);
    }
    let is_symbol = |value: Value| matches!(folder.body[value].op, Op::Symbol(_));
    if folder.bits(x).constant().is_some() || (is_symbol(x) && !is_symbol(y)) {
        return Some(Rewrite::to(Op::Binary(op.mirrored()?), &[y, x]));
    }
    if folder.number(x) != folder.number(y) {
        return None;
    }
    match op {
        I32And | I64And | I32Or | I64Or => Some(Rewrite::Value(x)),
        // The answer is the same for any two equal operands.
        _ if op.is_comparison() || matches!(op, I32Sub | I64Sub | I32Xor | I64Xor) => {
            Some(Rewrite::to(Op::Const(evaluate::binary(op, 0, 0)?), &[]))
        }
        _ => None,
    }
}

fn binary_with_constant(folder: &mut Folder, op: BinaryOp, x: Value, c: u64) -> Option<Rewrite> {
    use BinaryOp::*;
    let (ty, bits) = (op.operand(), folder.bits(x));
    let sized = |narrow, wide| if ty == Type::I32 { narrow } else { wide };
    let (op, x, c) = match op {
        I32Add | I64Add | I32Xor | I64Xor | I32Shl | I64Shl | I32ShrU | I64ShrU | I32ShrS | I64ShrS if c == 0 => {
            return Some(Rewrite::Value(x));
        }
        I32Mul | I64Mul | I32DivU | I64DivU | I32DivS | I64DivS if c == 1 => return Some(Rewrite::Value(x)),
        I32And | I64And if bits.max & !c == 0 => return Some(Rewrite::Value(x)),
        I32Or | I64Or if c & !bits.min == 0 => return Some(Rewrite::Value(x)),
        I32Ne if c == 0 && bits.max == 1 => return Some(Rewrite::Value(x)),
        I32Eq if c == 1 && bits.max == 1 => return Some(Rewrite::Value(x)),
        I32Xor | I32Ne if c == 1 && bits.max == 1 => return Some(Rewrite::to(Op::Unary(UnaryOp::I32Eqz), &[x])),
        I32Eq if c == 0 => return Some(Rewrite::to(Op::Unary(UnaryOp::I32Eqz), &[x])),
        I64Eq if c == 0 => return Some(Rewrite::to(Op::Unary(UnaryOp::I64Eqz), &[x])),
        I32Add if let Op::Symbol(Symbol::Data(data, offset)) = folder.body[x].op => {
            return Some(Rewrite::to(Op::Symbol(Symbol::Data(data, offset.wrapping_add(c as i32))), &[]));
        }
        // The high halves are known to be equal, as when a boxed boolean is compared with `true`.
        I64Eq | I64Ne if (bits.min ^ c) >> 32 == 0 && (bits.max ^ c) >> 32 == 0 => {
            let low_half = folder.emit(Op::Unary(UnaryOp::I32WrapI64), &[x], Type::I32);
            (if op == I64Eq { I32Eq } else { I32Ne }, low_half, c)
        }
        I32Sub | I64Sub => (sized(I32Add, I64Add), x, c.wrapping_neg()),
        I32Mul | I64Mul if c.is_power_of_two() => (sized(I32Shl, I64Shl), x, c.ilog2().into()),
        I32DivU | I64DivU if c.is_power_of_two() => (sized(I32ShrU, I64ShrU), x, c.ilog2().into()),
        I32RemU | I64RemU if c.is_power_of_two() => (sized(I32And, I64And), x, c - 1),
        // (a + k) + c => a + (k + c)
        I32Add | I64Add | I32And | I64And | I32Or | I64Or | I32Xor | I64Xor => {
            let (a, k) = with_constant(folder, x, op)?;
            (op, a, evaluate::binary(op, k, c)?)
        }
        _ => return None,
    };
    let constant = folder.emit(Op::Const(c & mask(op.operand())), &[], op.operand());
    Some(Rewrite::to(Op::Binary(op), &[x, constant]))
}
