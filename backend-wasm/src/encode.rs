//! Writes the bytes of one function.

use crate::indices::Indices;
use crate::locals::Locals;
use crate::stack::Step;
use crate::vector;
use aotc_ir::Value;
use aotc_ir::low::{BinaryOp, Body, LoadKind, Op, StoreKind, Type, UnaryOp};
use wasm_encoder::{BranchHint, Encode, Ieee32, Ieee64, Instruction, MemArg, MemArgTarget, ValType};

pub struct Encoded {
    /// The locals and the code.
    pub bytes: Vec<u8>,
    pub hints: Vec<BranchHint>,
    pub locals: u32,
}

pub struct Encoder<'a> {
    body: &'a Body,
    locals: &'a Locals,
    indices: &'a Indices,
    out: Encoded,
    ends_in_return: bool,
}

impl<'a> Encoder<'a> {
    pub fn new(body: &'a Body, locals: &'a Locals, indices: &'a Indices) -> Encoder<'a> {
        let declared = locals.declared().iter().filter_map(|&ty| value_type(ty));
        let declared = declared.chain(vector::needs_local(body).then_some(ValType::V128));
        let bytes = wasm_encoder::Function::new_with_locals_types(declared).into_raw_body();
        Encoder {
            body,
            locals,
            indices,
            out: Encoded { bytes, hints: Vec::new(), locals: locals.count() },
            ends_in_return: false,
        }
    }

    pub fn finish(mut self, result: Type) -> Encoded {
        if self.ends_in_return {
            self.out.bytes.pop();
        } else if result != Type::Void {
            // The validator cannot see that control never runs off the last construct.
            self.control(Instruction::Unreachable);
        }
        self.control(Instruction::End);
        self.out
    }

    pub fn control(&mut self, instruction: Instruction) {
        self.ends_in_return = matches!(instruction, Instruction::Return);
        instruction.encode(&mut self.out.bytes);
    }

    /// Says whether the `if` or `br_if` that comes next is likely to be taken.
    pub fn hint(&mut self, likely: bool) {
        let branch_func_offset = self.out.bytes.len() as u32;
        self.out.hints.push(BranchHint { branch_func_offset, branch_hint_value: likely.into() });
    }

    pub fn steps(&mut self, steps: &[Step]) {
        for &step in steps {
            if let Step::Run(inst) = step
                && let Op::Vector(op) = self.body[inst].op
            {
                vector::instructions(op, self.locals.count()).into_iter().for_each(|each| self.control(each));
                continue;
            }
            let local = |value| self.locals.of(value).expect("a value that is stored has a local");
            self.control(match step {
                Step::Run(inst) => self.instruction(inst),
                Step::Get(value) => Instruction::LocalGet(local(value)),
                Step::Set(value) => Instruction::LocalSet(local(value)),
                Step::Tee(value) => Instruction::LocalTee(local(value)),
                Step::Drop => Instruction::Drop,
            });
        }
    }

    /// Writes steps that end in a branch's test, and turns that round if asked to.
    pub fn test(&mut self, steps: &[Step], inverted: bool) {
        if !inverted {
            return self.steps(steps);
        }
        match steps {
            [before @ .., Step::Run(last)] if self.body[*last].op == Op::Unary(UnaryOp::I32Eqz) => self.steps(before),
            [before @ .., Step::Run(last)]
                if let Op::Binary(compare) = self.body[*last].op
                    && let Some(opposite) = compare.negated() =>
            {
                self.steps(before);
                self.control(binary(opposite));
            }
            _ => {
                self.steps(steps);
                self.control(Instruction::I32Eqz);
            }
        }
    }

    fn instruction(&self, inst: Value) -> Instruction<'static> {
        let node = &self.body[inst];
        let access = |width: u32, offset: u32| MemArg {
            offset: offset.into(),
            align: width.ilog2(),
            target: MemArgTarget::Memory(0),
            ordering: None,
        };
        match node.op {
            Op::Const(bits) => match self.indices.global(node.ty, bits) {
                Some(global) => Instruction::GlobalGet(global),
                None => constant(node.ty, bits),
            },
            Op::Unary(op) => unary(op),
            Op::Binary(op) => binary(op),
            Op::TruncateLoosely => Instruction::I64TruncSatF64S,
            Op::Select => Instruction::Select,
            Op::Load(kind, offset) => load(kind, access(kind.width(), offset)),
            Op::Store(kind, offset) => store(kind, access(kind.width(), offset)),
            Op::Call(func) => Instruction::Call(self.indices.func(func)),
            Op::CallImport(import) => Instruction::Call(import.as_u32()),
            Op::CallIndirect => {
                Instruction::CallIndirect { type_index: self.indices.callee_type(self.body, inst), table_index: 0 }
            }
            Op::MemoryCopy => Instruction::MemoryCopy { src_mem: 0, dst_mem: 0 },
            Op::MemoryFill => Instruction::MemoryFill(0),
            Op::MemorySize => Instruction::MemorySize(0),
            Op::MemoryGrow => Instruction::MemoryGrow(0),
            Op::Vector(_) => unreachable!("it takes several instructions"),
            Op::Param | Op::Symbol(_) | Op::Syscall | Op::LoadFar => {
                unreachable!("`Indices::new` rejects {:?}", node.op)
            }
        }
    }
}

pub fn constant(ty: Type, bits: u64) -> Instruction<'static> {
    match ty {
        Type::I32 | Type::Void => Instruction::I32Const(bits as i32),
        Type::I64 => Instruction::I64Const(bits as i64),
        Type::F32 => Instruction::F32Const(Ieee32::new(bits as u32)),
        Type::F64 => Instruction::F64Const(Ieee64::new(bits)),
    }
}

pub fn value_type(ty: Type) -> Option<ValType> {
    match ty {
        Type::Void => None,
        Type::I32 => Some(ValType::I32),
        Type::I64 => Some(ValType::I64),
        Type::F32 => Some(ValType::F32),
        Type::F64 => Some(ValType::F64),
    }
}

macro_rules! define_encodings {
    (
        $(#[$_a:meta])* UnaryOp { $($unary:ident $_b:literal $_c:tt -> $_d:ident;)* }
        $(#[$_e:meta])* BinaryOp { $($binary:ident $_f:literal $_g:tt -> $_h:ident;)* }
        LoadKind { $($load:ident $_i:literal $_j:tt -> $_k:ident;)* }
        StoreKind { $($store:ident $_l:literal $_m:tt -> $_n:ident;)* }
    ) => {
        fn unary(op: UnaryOp) -> Instruction<'static> {
            match op { $(UnaryOp::$unary => Instruction::$unary),* }
        }

        fn binary(op: BinaryOp) -> Instruction<'static> {
            match op { $(BinaryOp::$binary => Instruction::$binary),* }
        }

        fn load(kind: LoadKind, access: MemArg) -> Instruction<'static> {
            match kind { $(LoadKind::$load => Instruction::$load(access)),* }
        }

        fn store(kind: StoreKind, access: MemArg) -> Instruction<'static> {
            match kind { $(StoreKind::$store => Instruction::$store(access)),* }
        }
    };
}

aotc_ir::with_wasm_ops!(define_encodings);
