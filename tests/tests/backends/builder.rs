//! Builds test modules. Each case folds what it observes into a checksum of its own.

use aotc_ir::low::{BinaryOp, Body, Func, FuncId, LoadKind, Module, Op, StoreKind, Type, UnaryOp};
use aotc_ir::{Block, Edge, Terminator, Value};

pub const DATA_START: u32 = 0x10000;
pub const MEMORY_BYTES: u32 = 0x10000;
const CHECKSUM: u32 = DATA_START;
/// How many more times a generated program may jump backwards.
pub const FUEL: u32 = DATA_START + 8;
/// A table of [`edge_values`] for each of [`TYPES`].
const EDGES: u32 = DATA_START + 0x1000;
pub const SCRATCH: u32 = DATA_START + 0x2000;
pub const SCRATCH_BYTES: u32 = 0x2000;
pub const RESULTS: u32 = SCRATCH + SCRATCH_BYTES;

pub const TYPES: [Type; 4] = [Type::I32, Type::I64, Type::F32, Type::F64];

#[rustfmt::skip]
pub fn edge_values(ty: Type) -> Vec<u64> {
    const INTEGERS: [i64; 34] = [
        0, 1, 2, 3, 5, 7, 10, 31, 32, 63, 64, 127, 128, 255, 0xffff, 46341, 1_000_000_007, 0x7fff_ffff, 0x8000_0000,
        0xffff_ffff, 1 << 32, 0x1234_5678_9abc_def1, i64::MAX, i64::MIN, i64::MIN + 1, i64::MIN + 1025, -7 << 32,
        -0x8000_0000, -0x7fff_ffff, -129, -8, -7, -2, -1,
    ];
    const FLOATS: [f64; 26] = [
        0.0, -0.0, 0.5, -0.5, 1.0, -1.0, 1.5, 2.5, -2.5, 0.1, 5e-324, 1e-40, 2147483647.5, 2147483648.0, -2147483648.5,
        -2147483649.0, 4294967295.5, 4294967296.0, 9223372036854775808.0, -9223372036854775808.0, 1.5e19,
        18446744073709551616.0, 1e300, f64::INFINITY, f64::NEG_INFINITY, f64::NAN,
    ];
    match ty {
        Type::I32 => INTEGERS.iter().map(|&value| u64::from(value as u32)).collect(),
        Type::F32 => FLOATS.iter().map(|&value| u64::from((value as f32).to_bits())).collect(),
        Type::F64 => FLOATS.iter().map(|value| value.to_bits()).collect(),
        _ => INTEGERS.iter().map(|&value| value as u64).collect(),
    }
}

pub struct Random(pub u64);

impl Random {
    /// SplitMix64.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.bits() % end as u64) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

pub struct Builder {
    pub body: Body,
    pub block: Block,
}

impl Builder {
    pub fn new(params: &[Type]) -> (Builder, Vec<Value>) {
        let mut body = Body::default();
        let params = params.iter().map(|&ty| body.add_param(Block::ENTRY, ty)).collect();
        (Builder { body, block: Block::ENTRY }, params)
    }

    /// Ends a function that returns nothing.
    pub fn finish(mut self, name: &str) -> Func {
        self.end(Terminator::ret(None));
        Func { name: name.into(), result: Type::Void, body: self.body }
    }

    pub fn end(&mut self, term: Terminator) {
        self.body[self.block].term = term;
    }

    pub fn op(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
        self.body.append(self.block, op, args, ty, ())
    }

    pub fn constant(&mut self, ty: Type, bits: u64) -> Value {
        self.op(Op::Const(bits), &[], ty)
    }

    pub fn i32(&mut self, value: u32) -> Value {
        self.constant(Type::I32, value.into())
    }

    pub fn unary(&mut self, op: UnaryOp, mut value: Value) -> Value {
        if matches!(op, UnaryOp::I32ReinterpretF32 | UnaryOp::I64ReinterpretF64) {
            value = self.canonical(value);
        }
        self.op(Op::Unary(op), &[value], op.result())
    }

    /// Replaces operands for which the result is not defined.
    pub fn binary(&mut self, op: BinaryOp, left: Value, mut right: Value) -> Value {
        use BinaryOp::*;
        let ty = op.operand();
        let (equal, minus_one) = if ty == Type::I32 { (I32Eq, u32::MAX.into()) } else { (I64Eq, u64::MAX) };
        let forbidden: &[u64] = match op {
            I32DivS | I64DivS => &[0, minus_one],
            I32DivU | I64DivU | I32RemS | I64RemS | I32RemU | I64RemU => &[0],
            F32Copysign | F64Copysign => {
                right = self.canonical(right);
                &[]
            }
            _ => &[],
        };
        for &bits in forbidden {
            if !matches!(self.body[right].op, Op::Const(known) if known != bits) {
                let (is_forbidden, other) = (self.with_constant(equal, right, bits), self.constant(ty, 3));
                right = self.select(is_forbidden, other, right);
            }
        }
        self.op(Op::Binary(op), &[left, right], op.result())
    }

    pub fn with_constant(&mut self, op: BinaryOp, left: Value, bits: u64) -> Value {
        let right = self.constant(op.operand(), bits);
        self.binary(op, left, right)
    }

    pub fn select(&mut self, test: Value, yes: Value, no: Value) -> Value {
        self.op(Op::Select, &[test, yes, no], self.body[yes].ty)
    }

    pub fn load(&mut self, kind: LoadKind, address: Value, offset: u32) -> Value {
        self.op(Op::Load(kind, offset), &[address], kind.result())
    }

    pub fn store(&mut self, kind: StoreKind, address: Value, offset: u32, value: Value) {
        let value = self.canonical(value);
        self.op(Op::Store(kind, offset), &[address, value], Type::Void);
    }

    /// WebAssembly leaves the bits of a NaN open, so they must not be seen.
    fn canonical(&mut self, value: Value) -> Value {
        let (differs, nan) = match self.body[value].ty {
            Type::F32 => (BinaryOp::F32Ne, 0x7fc0_0000),
            Type::F64 => (BinaryOp::F64Ne, 0x7ff8 << 48),
            _ => return value,
        };
        let (is_nan, nan) = (self.binary(differs, value, value), self.constant(differs.operand(), nan));
        self.select(is_nan, nan, value)
    }

    /// The same `i32`, as the low half of an `i64` whose high half is not zero.
    pub fn through_i64(&mut self, value: Value) -> Value {
        let wide = self.unary(UnaryOp::I64ExtendI32U, value);
        let tagged = self.with_constant(BinaryOp::I64Or, wide, 0xffff_fff9 << 32);
        self.unary(UnaryOp::I32WrapI64, tagged)
    }

    pub fn observe(&mut self, value: Value) {
        let next = match self.body[value].ty {
            Type::I32 => UnaryOp::I64ExtendI32U,
            Type::F32 => UnaryOp::I32ReinterpretF32,
            Type::F64 => UnaryOp::I64ReinterpretF64,
            _ => {
                let address = self.i32(CHECKSUM);
                let sum = self.load(LoadKind::I64Load, address, 0);
                let sum = self.with_constant(BinaryOp::I64Mul, sum, 0x5851_f42d);
                let sum = self.with_constant(BinaryOp::I64Rotl, sum, 23);
                let sum = self.binary(BinaryOp::I64Add, sum, value);
                return self.store(StoreKind::I64Store, address, 0, sum);
            }
        };
        let converted = self.unary(next, value);
        self.observe(converted);
    }

    /// Observes `test` through a branch, and runs `then` if it holds.
    pub fn when(&mut self, test: Value, cold: bool, then: impl FnOnce(&mut Builder)) {
        let (yes, join) = (self.body.add_block(), self.body.add_block());
        let (taken, zero, one) = (self.body.add_param(join, Type::I32), self.i32(0), self.i32(1));
        self.body[yes].cold = cold;
        self.end(Terminator::branch(test, yes, Edge::new(join, &[zero])));
        self.block = yes;
        then(self);
        self.end(Terminator::jump(Edge::new(join, &[one])));
        self.block = join;
        self.observe(taken);
    }

    pub fn for_each(&mut self, count: usize, round: impl FnOnce(&mut Builder, Value)) {
        let [header, inside, after] = [(); 3].map(|()| self.body.add_block());
        let (index, zero) = (self.body.add_param(header, Type::I32), self.i32(0));
        self.end(Terminator::jump(Edge::new(header, &[zero])));
        self.block = header;
        let more = self.with_constant(BinaryOp::I32LtU, index, count as u64);
        self.end(Terminator::branch(more, inside, after));
        self.block = inside;
        round(self, index);
        let next = self.with_constant(BinaryOp::I32Add, index, 1);
        self.end(Terminator::jump(Edge::new(header, &[next])));
        self.block = after;
    }

    /// Loads one of [`edge_values`].
    pub fn edge(&mut self, ty: Type, index: Value) -> Value {
        let table = TYPES.iter().position(|&other| other == ty).unwrap();
        let kind = [LoadKind::I32Load, LoadKind::I64Load, LoadKind::F32Load, LoadKind::F64Load][table];
        let offset = self.with_constant(BinaryOp::I32Shl, index, 3);
        self.load(kind, offset, EDGES + 0x400 * table as u32)
    }
}

pub struct Suite {
    pub module: Module,
    entry: Builder,
    names: Vec<String>,
}

impl Suite {
    pub fn new() -> Suite {
        let mut data = vec![0; (EDGES - DATA_START) as usize];
        for ty in TYPES {
            data.extend(edge_values(ty).iter().flat_map(|bits| bits.to_le_bytes()));
            data.resize(data.len().next_multiple_of(0x400), 0);
        }
        let mut random = Random(1);
        data.resize_with((RESULTS - DATA_START) as usize, || random.bits() as u8);
        let module = Module {
            funcs: Default::default(),
            imports: Default::default(),
            table: Vec::new(),
            data_start: DATA_START,
            data,
            memory_end: DATA_START + MEMORY_BYTES,
            entry: FuncId::from_u32(0),
            exports: Vec::new(),
            prefers_size: false,
            machine_stack_bytes: 1 << 19,
        };
        Suite { module, entry: Builder::new(&[]).0, names: Vec::new() }
    }

    pub fn case(&mut self, name: &str, build: impl FnOnce(&mut Builder)) {
        let mut case = Builder::new(&[]).0;
        build(&mut case);
        let func = self.module.funcs.push(case.finish(name));
        let (checksum, start) = (self.entry.i32(CHECKSUM), self.entry.constant(Type::I64, 1));
        self.entry.store(StoreKind::I64Store, checksum, 0, start);
        self.entry.op(Op::Call(func), &[], Type::Void);
        let sum = self.entry.load(LoadKind::I64Load, checksum, 0);
        self.entry.store(StoreKind::I64Store, checksum, RESULTS - CHECKSUM + 8 * self.names.len() as u32, sum);
        self.names.push(name.into());
    }

    /// The module, and the name of each checksum at [`RESULTS`].
    pub fn finish(mut self) -> (Module, Vec<String>) {
        self.module.entry = self.module.funcs.push(self.entry.finish("entry"));
        self.module.exports.push(("_start".into(), self.module.entry));
        (self.module, self.names)
    }
}
