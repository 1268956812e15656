//! Every operation on every edge value, with operands in registers, in memory and constant.

use crate::builder::{Builder, SCRATCH, Suite, edge_values};
use aotc_ir::Value;
use aotc_ir::low::{BinaryOp, LoadKind, Op, Type, UnaryOp};

#[derive(Clone, Copy)]
enum Form {
    Memory,
    Register,
    Wrapped,
}

fn operand(b: &mut Builder, ty: Type, index: Value, form: Form) -> Value {
    let value = b.edge(ty, index);
    match form {
        Form::Memory => value,
        Form::Wrapped if ty == Type::I32 => b.through_i64(value),
        _ => {
            b.observe(value);
            value
        }
    }
}

/// Observes a result, and if it is an `i32`, also a branch and a select on it.
fn use_in_every_way(b: &mut Builder, compute: impl Fn(&mut Builder) -> Value) {
    let result = compute(b);
    b.observe(result);
    if b.body[result].ty == Type::I32 {
        let test = compute(b);
        b.when(test, false, |_| {});
        let (test, yes, no) = (compute(b), b.i32(0), b.i32(9));
        let test = b.unary(UnaryOp::I32Eqz, test);
        let chosen = b.select(test, yes, no);
        b.observe(chosen);
    }
}

pub fn unary() -> Suite {
    let mut suite = Suite::new();
    for &op in UnaryOp::ALL {
        let edges = edge_values(op.operand());
        suite.case(op.name(), |b| {
            b.for_each(edges.len(), |b, index| {
                for form in [Form::Memory, Form::Register, Form::Wrapped] {
                    use_in_every_way(b, |b| {
                        let value = operand(b, op.operand(), index, form);
                        b.unary(op, value)
                    });
                }
            });
            for &bits in &edges {
                let value = b.constant(op.operand(), bits);
                let result = b.unary(op, value);
                b.observe(result);
            }
        });
    }
    suite.case("truncate loosely", |b| {
        b.for_each(edge_values(Type::F64).len(), |b, index| {
            let value = b.edge(Type::F64, index);
            let size = b.unary(UnaryOp::F64Abs, value);
            let fits = b.with_constant(BinaryOp::F64Lt, size, 9e18f64.to_bits());
            b.when(fits, false, |b| {
                let result = b.op(Op::TruncateLoosely, &[value], Type::I64);
                b.observe(result);
            });
        });
    });
    suite
}

pub fn binary() -> Suite {
    use Form::*;
    let mut suite = Suite::new();
    for &op in BinaryOp::ALL {
        let (ty, edges) = (op.operand(), edge_values(op.operand()));
        suite.case(op.name(), |b| {
            b.for_each(edges.len(), |b, i| {
                b.for_each(edges.len(), |b, j| {
                    for (left, right) in [(Memory, Memory), (Register, Memory), (Wrapped, Wrapped)] {
                        use_in_every_way(b, |b| {
                            let (left, right) = (operand(b, ty, i, left), operand(b, ty, j, right));
                            b.binary(op, left, right)
                        });
                    }
                });
                let value = operand(b, ty, i, Wrapped);
                use_in_every_way(b, |b| b.binary(op, value, value));
                for &bits in &edges {
                    let (constant, loaded) = (b.constant(ty, bits), b.edge(ty, i));
                    for (left, right) in [(loaded, constant), (value, constant), (constant, value)] {
                        let result = b.binary(op, left, right);
                        b.observe(result);
                    }
                }
            });
        });
    }
    suite
}

/// Arithmetic on two `i32` in 64 bits, and whether the result needs more than 32.
pub fn checked(b: &mut Builder, op: BinaryOp, left: Value, right: Value) -> (Value, Value) {
    let [left, right] = [left, right].map(|value| match b.body[value].op {
        Op::Const(bits) => b.constant(Type::I64, i64::from(bits as i32) as u64),
        _ => b.unary(UnaryOp::I64ExtendI32S, value),
    });
    let result = b.binary(op, left, right);
    let narrowed = b.unary(UnaryOp::I64Extend32S, result);
    (result, b.binary(BinaryOp::I64Ne, narrowed, result))
}

pub fn overflow() -> Suite {
    let mut suite = Suite::new();
    let edges = edge_values(Type::I32);
    for op in [BinaryOp::I64Add, BinaryOp::I64Sub, BinaryOp::I64Mul] {
        let check = |b: &mut Builder, left, right| {
            let (result, overflowed) = checked(b, op, left, right);
            let low = b.unary(UnaryOp::I32WrapI64, result);
            b.when(overflowed, true, |b| b.observe(result));
            b.observe(low);
        };
        suite.case(op.name(), |b| {
            b.for_each(edges.len(), |b, i| {
                let left = operand(b, Type::I32, i, Form::Wrapped);
                b.for_each(edges.len(), |b, j| {
                    let right = b.edge(Type::I32, j);
                    check(b, left, right);
                });
                for &bits in &edges {
                    let constant = b.constant(Type::I32, bits);
                    check(b, left, constant);
                    check(b, constant, left);
                }
            });
        });
    }
    suite
}

pub fn block_operations() -> Suite {
    let mut suite = Suite::new();
    let observe_range = |b: &mut Builder, start: u32, bytes: usize| {
        b.for_each(bytes / 8, |b, word| {
            let offset = b.with_constant(BinaryOp::I32Shl, word, 3);
            let value = b.load(LoadKind::I64Load, offset, start);
            b.observe(value);
            // New contents, so that a later copy that does too little or too much still shows.
            let scrambled = b.with_constant(BinaryOp::I64Mul, value, 0x2545_f491_4f6c_dd1d);
            let (word, address) = (b.unary(UnaryOp::I64ExtendI32U, word), b.i32(start));
            let scrambled = b.binary(BinaryOp::I64Add, scrambled, word);
            let address = b.binary(BinaryOp::I32Add, address, offset);
            b.store(aotc_ir::low::StoreKind::I64Store, address, 0, scrambled);
        });
    };
    let middle = SCRATCH + 0x1000;
    let at_lengths = |b: &mut Builder, op: Op, second: u32| {
        let run = |b: &mut Builder, length| {
            let (to, second) = (b.i32(middle), b.i32(second));
            b.op(op, &[to, second, length], Type::Void);
        };
        b.for_each(1100, |b, length| {
            run(b, length);
            observe_range(b, middle - 64, 1280);
        });
        for length in [0, 1, 2, 3, 4, 7, 8, 13, 16, 31, 32, 33, 64] {
            let length = b.i32(length);
            run(b, length);
            observe_range(b, middle - 64, 192);
        }
    };
    for distance in [-2000, -40, -17, -1, 0, 1, 9, 33, 2000] {
        let from = middle.wrapping_add_signed(distance);
        suite.case(&format!("copy from {distance}"), |b| at_lengths(b, Op::MemoryCopy, from));
    }
    for byte in [0, 0x1a5] {
        suite.case(&format!("fill with {byte}"), |b| at_lengths(b, Op::MemoryFill, byte));
    }
    suite
}
