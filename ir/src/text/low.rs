//! Prints low SSA.

use super::{blocks, list};
use crate::Value;
use crate::low::{Body, Func, Module, Op, Symbol, Type};

pub fn low_module(module: &Module) -> String {
    let data_end = module.data_start as usize + module.data.len();
    let mut text = format!("data {:#x}..{data_end:#x}, zeros to {:#x}\n", module.data_start, module.memory_end);
    text += &format!("table [{}]\nentry {}\n", list(&module.table), module.entry);
    for (id, import) in module.imports.iter() {
        let params = list(import.signature.params.iter().map(|&ty| type_name(ty)));
        text +=
            &format!("{id} = {}.{}({params}) -> {}\n", import.module, import.name, type_name(import.signature.result));
    }
    for (id, func) in module.funcs.iter() {
        text += &format!("\n{id} = {}", print(func, Some(module)));
    }
    text
}

pub fn low_func(func: &Func) -> String {
    print(func, None)
}

fn print(func: &Func, module: Option<&Module>) -> String {
    let body = &func.body;
    let blocks = blocks(body, |param| type_name(body[param].ty).into(), |inst| instruction(body, inst, module));
    format!("func @{} -> {} {{\n{blocks}}}\n", func.name, type_name(func.result))
}

fn type_name(ty: Type) -> &'static str {
    match ty {
        Type::Void => "void",
        Type::I32 => "i32",
        Type::I64 => "i64",
        Type::F32 => "f32",
        Type::F64 => "f64",
    }
}

fn instruction(body: &Body, inst: Value, module: Option<&Module>) -> String {
    let node = &body[inst];
    let at = |name: &str, offset: u32| if offset == 0 { name.into() } else { format!("{name}[{offset}]") };
    let opcode = match node.op {
        Op::Param => "param".into(),
        Op::Const(bits) => match node.ty {
            Type::I32 | Type::Void => format!("i32.const[{}]", bits as i32),
            Type::I64 => format!("i64.const[{bits:#x}]"),
            Type::F32 => format!("f32.const[{:?}]", f32::from_bits(bits as u32)),
            Type::F64 => format!("f64.const[{:?}]", f64::from_bits(bits)),
        },
        Op::Symbol(Symbol::Data(data, offset)) => format!("address[{data}{offset:+}]"),
        Op::Symbol(Symbol::Func(func)) => format!("table_index[{func}]"),
        Op::Unary(op) => op.name().into(),
        Op::Binary(op) => op.name().into(),
        Op::TruncateLoosely => "truncate_loosely".into(),
        Op::Select => "select".into(),
        Op::Load(kind, offset) => at(kind.name(), offset),
        Op::Store(kind, offset) => at(kind.name(), offset),
        Op::Call(func) => match module.and_then(|module| module.funcs.get(func)) {
            Some(callee) => format!("call[{func} @{}]", callee.name),
            None => format!("call[{func}]"),
        },
        Op::CallIndirect => "call_indirect".into(),
        Op::CallImport(import) => format!("call[{import}]"),
        Op::LoadFar => "load_far".into(),
        Op::Syscall => "syscall".into(),
        Op::MemoryCopy => "memory.copy".into(),
        Op::MemoryFill => "memory.fill".into(),
        Op::Vector(op) => format!("vector.{}", op.name()),
        Op::MemorySize => "memory.size".into(),
        Op::MemoryGrow => "memory.grow".into(),
    };
    let result = if node.ty == Type::Void { String::new() } else { format!("{inst} = ") };
    format!("{result}{opcode} {}", list(&node.args))
}
