//! Puts the sections of the module together.

use crate::encode::{Encoded, constant, value_type};
use crate::indices::Indices;
use aotc_ir::low;
use std::ops::Range;
use wasm_encoder::{
    BranchHints, CodeSection, ConstExpr, DataSection, ElementSection, Elements, EntityType, ExportKind, ExportSection,
    FunctionSection, GlobalSection, GlobalType, ImportSection, MemorySection, MemoryType, Module, NameMap, NameSection,
    RefType, TableSection, TableType, TypeSection,
};

const PAGE_SIZE: u32 = 1 << 16;
/// A new segment takes about eight bytes, so shorter runs of zeros are written out.
const MIN_GAP: usize = 10;
/// Half of what engines accept.
const MAX_SEGMENTS: usize = 50_000;

/// `functions` are in the order that `indices` gives.
pub fn write(program: &low::Module, indices: &Indices, functions: &[Encoded]) -> Vec<u8> {
    let mut module = Module::new();
    write_signatures(&mut module, program, indices);
    write_storage(&mut module, program, indices);
    let mut exports = ExportSection::new();
    exports.export("memory", ExportKind::Memory, 0);
    for (name, func) in &program.exports {
        exports.export(name, ExportKind::Func, indices.func(*func));
    }
    module.section(&exports);
    if !program.table.is_empty() {
        let targets = Elements::Functions(program.table.iter().map(|&func| indices.func(func)).collect());
        module.section(ElementSection::new().active(None, &ConstExpr::i32_const(1), targets));
    }
    write_code(&mut module, program, indices, functions);
    module.finish()
}

fn write_signatures(module: &mut Module, program: &low::Module, indices: &Indices) {
    let mut types = TypeSection::new();
    for signature in &indices.types {
        let params: Vec<_> = signature.params.iter().filter_map(|&ty| value_type(ty)).collect();
        types.ty().function(params, value_type(signature.result));
    }
    let mut imports = ImportSection::new();
    for import in program.imports.values() {
        imports.import(&import.module, &import.name, EntityType::Function(indices.type_of(&import.signature)));
    }
    let mut functions = FunctionSection::new();
    for &func in &indices.order {
        functions.function(indices.type_of(&program.funcs[func].signature()));
    }
    module.section(&types).section(&imports).section(&functions);
}

fn write_storage(module: &mut Module, program: &low::Module, indices: &Indices) {
    // A table that cannot grow has a constant bound, which makes each indirect call cheaper.
    let size = program.table.len() as u64 + 1;
    let table =
        TableType { element_type: RefType::FUNCREF, table64: false, minimum: size, maximum: Some(size), shared: false };
    let minimum = program.memory_end.div_ceil(PAGE_SIZE).into();
    let memory = MemoryType { minimum, maximum: None, memory64: false, shared: false, page_size_log2: None };
    let mut globals = GlobalSection::new();
    for &(ty, bits) in &indices.globals {
        let val_type = value_type(ty).expect("a constant has a type");
        let initial = ConstExpr::extended([constant(ty, bits)]);
        globals.global(GlobalType { val_type, mutable: false, shared: false }, &initial);
    }
    module.section(TableSection::new().table(table)).section(MemorySection::new().memory(memory)).section(&globals);
}

fn write_code(module: &mut Module, program: &low::Module, indices: &Indices, functions: &[Encoded]) {
    let (mut hints, mut code, mut names) = (BranchHints::new(), CodeSection::new(), NameMap::new());
    for (&func, encoded) in indices.order.iter().zip(functions) {
        if !encoded.hints.is_empty() {
            hints.function_hints(indices.func(func), encoded.hints.iter().copied());
        }
        code.raw(&encoded.bytes);
        if !program.funcs[func].name.is_empty() {
            names.append(indices.func(func), &program.funcs[func].name);
        }
    }
    if !hints.is_empty() && !program.prefers_size {
        module.section(&hints);
    }
    let mut data = DataSection::new();
    for range in segments(&program.data) {
        let address = ConstExpr::i32_const((program.data_start + range.start as u32) as i32);
        data.active(0, &address, program.data[range].iter().copied());
    }
    let mut name_section = NameSection::new();
    name_section.functions(&names);
    module.section(&code).section(&data);
    if program.funcs.values().any(|func| !func.name.is_empty()) {
        module.section(&name_section);
    }
}

/// The parts of `data` that are worth writing, given that memory starts as zeros.
pub fn segments(data: &[u8]) -> Vec<Range<usize>> {
    let mut min_gap = MIN_GAP;
    loop {
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for (index, _) in data.iter().enumerate().filter(|&(_, &byte)| byte != 0) {
            match ranges.last_mut() {
                Some(last) if index - last.end < min_gap => last.end = index + 1,
                _ => ranges.push(index..index + 1),
            }
        }
        if ranges.len() <= MAX_SEGMENTS {
            return ranges;
        }
        min_gap *= 2;
    }
}
