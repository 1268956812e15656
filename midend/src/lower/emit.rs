//! Writes low SSA, one block at a time.

use super::refs::{Ref, Symbols};
use aotc_ir::high::{Constant, Key};
use aotc_ir::low::{self, BinaryOp as B, LoadKind, Op, StoreKind, Symbol, Type, UnaryOp as U};
use aotc_ir::{Block, Edge, Terminator, Value};
use aotc_layout::value::Tag;
use cranelift_entity::EntityRef;

pub struct Emitter<'a> {
    pub body: low::Body,
    pub block: Block,
    pub refs: Vec<Ref>,
    pub symbols: &'a Symbols<'a>,
    /// Kernel exports that were called but do not exist, or not with those parameters.
    pub faults: Vec<String>,
    /// Whether a call is better than a few instructions.
    pub is_compact: bool,
}

impl<'a> Emitter<'a> {
    pub fn new(symbols: &'a Symbols<'a>) -> Self {
        Emitter {
            body: low::Body::default(),
            block: Block::ENTRY,
            refs: Vec::new(),
            symbols,
            faults: Vec::new(),
            is_compact: false,
        }
    }

    pub fn param(&mut self, ty: Type) -> Value {
        self.body.add_param(Block::ENTRY, ty)
    }

    pub fn op(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
        self.body.append(self.block, op, args, ty, ())
    }

    pub fn i32(&mut self, n: u32) -> Value {
        self.op(Op::Const(n.into()), &[], Type::I32)
    }

    pub fn i64(&mut self, n: u64) -> Value {
        self.op(Op::Const(n), &[], Type::I64)
    }

    pub fn f64(&mut self, n: f64) -> Value {
        self.op(Op::Const(n.to_bits()), &[], Type::F64)
    }

    /// A constant that is known once the program is laid out.
    pub fn late(&mut self, reference: Ref, ty: Type) -> Value {
        self.refs.push(reference);
        self.op(Op::Symbol(Symbol::Data(low::DataId::new(self.refs.len() - 1), 0)), &[], ty)
    }

    pub fn key(&mut self, key: Key) -> Value {
        self.address_of(key.into())
    }

    pub fn address_of(&mut self, constant: Constant) -> Value {
        self.late(Ref::Constant(constant), Type::I32)
    }

    pub fn unary(&mut self, op: U, x: Value) -> Value {
        self.op(Op::Unary(op), &[x], op.result())
    }

    pub fn binary(&mut self, op: B, x: Value, y: Value) -> Value {
        self.op(Op::Binary(op), &[x, y], op.result())
    }

    /// An integer operation whose right operand is a constant.
    pub fn with(&mut self, op: B, x: Value, constant: impl Into<u64>) -> Value {
        let y = self.op(Op::Const(constant.into()), &[], op.operand());
        self.binary(op, x, y)
    }

    pub fn select(&mut self, test: Value, yes: Value, no: Value) -> Value {
        self.op(Op::Select, &[test, yes, no], self.body[yes].ty)
    }

    pub fn load(&mut self, kind: LoadKind, address: Value, offset: u32) -> Value {
        self.op(Op::Load(kind, offset), &[address], kind.result())
    }

    pub fn load32(&mut self, address: Value, offset: u32) -> Value {
        self.load(LoadKind::I32Load, address, offset)
    }

    pub fn load64(&mut self, address: Value, offset: u32) -> Value {
        self.load(LoadKind::I64Load, address, offset)
    }

    /// Stores the whole value.
    pub fn store(&mut self, address: Value, offset: u32, value: Value) {
        let kind = match self.body[value].ty {
            Type::I32 => StoreKind::I32Store,
            Type::F32 => StoreKind::F32Store,
            Type::F64 => StoreKind::F64Store,
            Type::I64 | Type::Void => StoreKind::I64Store,
        };
        self.op(Op::Store(kind, offset), &[address, value], Type::Void);
    }

    pub fn load_fixed(&mut self, kind: LoadKind, address: u32) -> Value {
        let address = self.i32(address);
        self.load(kind, address, 0)
    }

    pub fn store_fixed(&mut self, address: u32, value: Value) {
        let address = self.i32(address);
        self.store(address, 0, value);
    }

    /// `base + (index << shift)`.
    pub fn indexed(&mut self, base: Value, index: Value, shift: u32) -> Value {
        let offset = self.with(B::I32Shl, index, shift);
        self.binary(B::I32Add, base, offset)
    }

    pub fn payload(&mut self, boxed: Value) -> Value {
        self.unary(U::I32WrapI64, boxed)
    }

    pub fn tag_of(&mut self, boxed: Value) -> Value {
        let high = self.with(B::I64ShrU, boxed, 32u64);
        self.unary(U::I32WrapI64, high)
    }

    pub fn has_tag(&mut self, boxed: Value, tag: Tag) -> Value {
        let found = self.tag_of(boxed);
        self.with(B::I32Eq, found, tag as u32)
    }

    pub fn tagged(&mut self, tag: Tag, payload: Value) -> Value {
        let wide = self.unary(U::I64ExtendI32U, payload);
        self.with(B::I64Or, wide, tag.with(0))
    }

    /// Two 32-bit words as they lie in memory.
    pub fn pair(&mut self, low: Value, high: Value) -> Value {
        let (low, high) = (self.unary(U::I64ExtendI32U, low), self.unary(U::I64ExtendI32U, high));
        let high = self.with(B::I64Shl, high, 32u64);
        self.binary(B::I64Or, low, high)
    }

    /// Whether `first <= x <= last`, unsigned.
    pub fn within(&mut self, x: Value, first: u32, last: u32) -> Value {
        match (first, last) {
            _ if first == last => self.with(B::I32Eq, x, first),
            (0, _) => self.with(B::I32LeU, x, last),
            (_, u32::MAX) => self.with(B::I32GeU, x, first),
            _ => {
                let above = self.with(B::I32Sub, x, first);
                self.with(B::I32LeU, above, last - first)
            }
        }
    }

    pub fn kernel(&mut self, name: &str, args: &[Value]) -> Value {
        let types = args.iter().map(|&arg| self.body[arg].ty);
        match self.symbols.linker.kernel_function(name) {
            Some((id, signature)) if signature.params.iter().copied().eq(types) => {
                self.op(Op::Call(id), args, signature.result)
            }
            _ => {
                self.faults.push(format!("the kernel has no export `{name}` with these {} parameters", args.len()));
                self.i64(0)
            }
        }
    }

    /// Calls a function that the midend makes. They all return a boxed value.
    pub fn call(&mut self, callee: super::Body, args: &[Value]) -> Value {
        self.refs.push(Ref::Calls(callee));
        self.op(Op::Call(self.symbols.func(callee)), args, Type::I64)
    }

    /// A block that is as cold as the current one.
    pub fn new_block(&mut self) -> Block {
        let block = self.body.add_block();
        self.body[block].cold = self.body[self.block].cold;
        block
    }

    pub fn cold_block(&mut self) -> Block {
        let block = self.body.add_block();
        self.body[block].cold = true;
        block
    }

    /// A block where paths meet, each with one value.
    pub fn new_join(&mut self, ty: Type) -> Block {
        let block = self.new_block();
        self.body.add_param(block, ty);
        block
    }

    /// Ends the current block, and goes on in `next`.
    pub fn end(&mut self, terminator: Terminator, next: Block) {
        self.body[self.block].term = terminator;
        self.block = next;
    }

    pub fn jump(&mut self, to: Block, args: &[Value], next: Block) {
        self.end(Terminator::jump(Edge::new(to, args)), next);
    }

    /// Jumps to a join and goes on there.
    pub fn join(&mut self, join: Block, value: Value) -> Value {
        self.jump(join, &[value], join);
        self.body[join].params[0]
    }

    pub fn leave_if(&mut self, test: Value, to: impl Into<Edge>) {
        let next = self.new_block();
        self.end(Terminator::branch(test, to, next), next);
    }

    pub fn leave_unless(&mut self, test: Value, to: impl Into<Edge>) {
        let next = self.new_block();
        self.end(Terminator::branch(test, next, to), next);
    }

    pub fn ret(&mut self, value: Value, next: Block) {
        self.end(Terminator::ret(Some(value)), next);
    }

    /// `usual` if the test holds, or else `rare`.
    pub fn choose(
        &mut self,
        test: Value,
        ty: Type,
        usual: impl FnOnce(&mut Self) -> Value,
        rare: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let (other, join) = (self.new_block(), self.new_join(ty));
        self.leave_unless(test, other);
        let value = usual(self);
        self.jump(join, &[value], other);
        let value = rare(self);
        self.join(join, value)
    }

    /// As [`Emitter::choose`], with the second way out of line.
    pub fn usually(
        &mut self,
        test: Value,
        ty: Type,
        usual: impl FnOnce(&mut Self) -> Value,
        rare: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        self.choose(test, ty, usual, |out| {
            out.body[out.block].cold = true;
            rare(out)
        })
    }

    /// Whether code that may leave for the given block gets to its end.
    pub fn passes(&mut self, tests: impl FnOnce(&mut Self, Block)) -> Value {
        let (failed, join) = (self.new_block(), self.new_join(Type::I32));
        tests(self, failed);
        let yes = self.i32(1);
        self.jump(join, &[yes], failed);
        let no = self.i32(0);
        self.join(join, no)
    }
}
