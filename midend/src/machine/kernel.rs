//! Reads the sections of the kernel's Wasm module, without looking inside any function.
//!
//! The module keeps its relocations, which say which numbers are addresses or table indices. So each
//! data segment can be moved or dropped alone. A function's [`FuncId`] is its Wasm index, and a
//! segment's [`DataId`] is its index too.

use aotc_ir::low::{Data, DataId, FuncId, Import, ImportId, Signature, Symbol, Type};
use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;
use wasmparser::{
    DataKind, ExternalKind, FunctionBody, KnownCustom, Linking, Operator, Parser, Payload, RelocationEntry,
    RelocationType, SymbolFlags, SymbolInfo, TypeRef, ValType,
};

pub type Fallible<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

struct Segment<'a> {
    address: u32,
    bytes: &'a [u8],
    /// Where `bytes` lies in the module.
    position: u64,
    align: u32,
}

/// A relocation, at a position in the module.
struct Relocation {
    position: u64,
    symbol: u32,
}

#[derive(Default)]
pub struct Kernel<'a> {
    pub types: Vec<Signature>,
    /// These come first among the functions, so an [`ImportId`] is a Wasm index too.
    pub imports: PrimaryMap<ImportId, Import>,
    pub exports: FxHashMap<&'a str, FuncId>,
    /// The index of the global `__stack_pointer`.
    pub stack_pointer: Option<u32>,
    func_types: Vec<u32>,
    names: FxHashMap<u32, &'a str>,
    bodies: Vec<FunctionBody<'a>>,
    segments: Vec<Segment<'a>>,
    symbols: Vec<SymbolInfo<'a>>,
    /// Those of addresses and table indices, sorted by position.
    relocations: Vec<Relocation>,
}

impl<'a> Kernel<'a> {
    pub fn parse(wasm: &'a [u8]) -> Fallible<Kernel<'a>> {
        let mut kernel = Kernel::default();
        let mut section_starts = Vec::new();
        for payload in Parser::new(0).parse_all(wasm) {
            let payload = payload?;
            section_starts.extend(payload.as_section().map(|(_, range)| range.start));
            kernel.read_section(payload, &section_starts)?;
        }
        if kernel.symbols.is_empty() {
            return Err("it has no symbol table: link it with --emit-relocs, and do not strip it".into());
        }
        kernel.relocations.sort_unstable_by_key(|relocation| relocation.position);
        Ok(kernel)
    }

    fn read_section(&mut self, payload: Payload<'a>, section_starts: &[u64]) -> Fallible<()> {
        match payload {
            Payload::TypeSection(types) => {
                for ty in types.into_iter_err_on_gc_types() {
                    let ty = ty?;
                    let params = ty.params().iter().map(|&param| value_type(param)).collect::<Fallible<_>>()?;
                    let result = match ty.results() {
                        [] => Type::Void,
                        [only] => value_type(*only)?,
                        _ => return Err("a function has several results".into()),
                    };
                    self.types.push(Signature { params, result });
                }
            }
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    let wasmparser::Import { module, name, ty } = import?;
                    let TypeRef::Func(ty) = ty else {
                        return Err(format!("the import {module}.{name} is not a function").into());
                    };
                    self.func_types.push(ty);
                    let signature = self.types[ty as usize].clone();
                    self.imports.push(Import { module: module.into(), name: name.into(), signature });
                }
            }
            Payload::FunctionSection(types) => {
                for ty in types {
                    self.func_types.push(ty?);
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    let export = export?;
                    if export.kind == ExternalKind::Func {
                        self.exports.insert(export.name, FuncId::from_u32(export.index));
                        self.names.insert(export.index, export.name);
                    }
                }
            }
            Payload::CodeSectionEntry(body) => self.bodies.push(body),
            Payload::DataSection(segments) => {
                for segment in segments {
                    let wasmparser::Data { kind, data, range } = segment?;
                    let DataKind::Active { offset_expr, .. } = kind else {
                        return Err("a data segment is passive".into());
                    };
                    let Operator::I32Const { value } = offset_expr.get_operators_reader().read()? else {
                        return Err("a data segment has no fixed address".into());
                    };
                    let position = range.end - data.len() as u64;
                    self.segments.push(Segment { address: value as u32, bytes: data, position, align: 1 });
                }
            }
            Payload::CustomSection(section) => match section.as_known() {
                KnownCustom::Linking(linking) => {
                    for subsection in linking {
                        self.read_linking(subsection?)?;
                    }
                }
                KnownCustom::Reloc(relocations) => {
                    let start = section_starts[relocations.section_index() as usize];
                    for entry in relocations.entries() {
                        self.add_relocation(start, entry?)?;
                    }
                }
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }

    fn read_linking(&mut self, subsection: Linking<'a>) -> Fallible<()> {
        match subsection {
            Linking::SegmentInfo(infos) => {
                for (segment, info) in self.segments.iter_mut().zip(infos) {
                    segment.align = 1 << info?.alignment;
                }
            }
            Linking::SymbolTable(symbols) => {
                for symbol in symbols {
                    let symbol = symbol?;
                    match symbol {
                        SymbolInfo::Func { index, name: Some(name), .. } => _ = self.names.entry(index).or_insert(name),
                        SymbolInfo::Global { index, name: Some("__stack_pointer"), .. } => {
                            self.stack_pointer = Some(index);
                        }
                        _ => {}
                    }
                    self.symbols.push(symbol);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add_relocation(&mut self, section_start: u64, entry: RelocationEntry) -> Fallible<()> {
        use RelocationType::*;
        match entry.ty {
            MemoryAddrLeb | MemoryAddrSleb | MemoryAddrI32 | TableIndexSleb | TableIndexI32 => {
                let position = section_start + u64::from(entry.offset);
                self.relocations.push(Relocation { position, symbol: entry.index });
            }
            FunctionIndexLeb | TypeIndexLeb | GlobalIndexLeb | TableNumberLeb => {}
            FunctionOffsetI32 | SectionOffsetI32 | GlobalIndexI32 | FunctionIndexI32 => {}
            other => return Err(format!("it has a relocation of type {other:?}").into()),
        }
        Ok(())
    }

    pub fn func_count(&self) -> usize {
        self.func_types.len()
    }

    pub fn data_count(&self) -> usize {
        self.segments.len()
    }

    pub fn signature(&self, func: FuncId) -> &Signature {
        &self.types[self.func_types[func.as_u32() as usize] as usize]
    }

    /// The export that stands in for a function of Rust's library that only starts a panic. Its mangled name tells.
    pub fn in_place_of_panic(&self, func: FuncId) -> Option<FuncId> {
        const EXPORTS: [(&str, &str); 7] = [
            ("4core9panicking", "kernel_fault"),
            ("16slice_index_fail", "kernel_fault"),
            ("6option13unwrap_failed", "kernel_fault"),
            ("6option13expect_failed", "kernel_fault"),
            ("7raw_vec12handle_error", "kernel_out_of_memory"),
            ("7raw_vec17capacity_overflow", "kernel_out_of_memory"),
            ("5alloc18handle_alloc_error", "kernel_out_of_memory"),
        ];
        let name = self.names.get(&func.as_u32()).filter(|_| self.signature(func).result == Type::Void)?;
        let &(_, export) = EXPORTS.iter().find(|(part, _)| name.contains(part))?;
        self.exports.get(export).copied()
    }

    pub fn name(&self, func: FuncId) -> String {
        readable_name(self.names.get(&func.as_u32()).copied().unwrap_or("kernel"))
    }

    pub fn body(&self, func: FuncId) -> Option<&FunctionBody<'a>> {
        self.bodies.get((func.as_u32() as usize).checked_sub(self.imports.len())?)
    }

    fn relocations_from(&self, start: u64) -> &[Relocation] {
        &self.relocations[self.relocations.partition_point(|relocation| relocation.position < start)..]
    }

    /// What `number` refers to, if it is the relocated immediate of the instruction in `range`.
    pub fn symbol_in(&self, range: std::ops::Range<u64>, number: u32) -> Fallible<Option<Symbol>> {
        let found = self.relocations_from(range.start).first().filter(|relocation| relocation.position < range.end);
        found.map(|relocation| self.symbol(relocation, number)).transpose()
    }

    fn symbol(&self, relocation: &Relocation, number: u32) -> Fallible<Symbol> {
        match self.symbols[relocation.symbol as usize] {
            SymbolInfo::Func { index, .. } => Ok(Symbol::Func(FuncId::from_u32(index))),
            SymbolInfo::Data { symbol: Some(place), flags, .. }
                if !flags.contains(SymbolFlags::ABSOLUTE) && (place.index as usize) < self.segments.len() =>
            {
                let offset = number.wrapping_sub(self.segments[place.index as usize].address);
                Ok(Symbol::Data(DataId::from_u32(place.index), offset as i32))
            }
            other => Err(format!("it refers to {other:?}, which lies in no segment").into()),
        }
    }

    pub fn data(&self, id: DataId) -> Fallible<Data> {
        let Segment { bytes, position, align, .. } = self.segments[id.as_u32() as usize];
        let mut relocations = Vec::new();
        for relocation in self.relocations_from(position) {
            let offset = (relocation.position - position) as usize;
            let Some(word) = bytes.get(offset..).and_then(|rest| rest.first_chunk()) else { break };
            relocations.push((offset as u32, self.symbol(relocation, u32::from_le_bytes(*word))?));
        }
        Ok(Data { bytes: bytes.to_vec(), size: bytes.len() as u32, align, relocations })
    }
}

pub fn value_type(ty: ValType) -> Fallible<Type> {
    match ty {
        ValType::I32 => Ok(Type::I32),
        ValType::I64 => Ok(Type::I64),
        ValType::F32 => Ok(Type::F32),
        ValType::F64 => Ok(Type::F64),
        ValType::V128 | ValType::Ref(_) => Err(format!("it uses the type {ty}").into()),
    }
}

/// The last two components of a mangled Rust path, which are enough to read a profile by.
fn readable_name(symbol: &str) -> String {
    let Some(mut rest) = symbol.strip_prefix("_ZN").or_else(|| symbol.strip_prefix("_R")) else {
        return symbol.into();
    };
    let mut parts = Vec::new();
    while let Some(first) = rest.chars().next() {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let part = rest[..digits].parse().ok().and_then(|length: usize| rest.get(digits..digits + length));
        rest = match (part, first) {
            (Some(part), _) => {
                parts.push(part);
                &rest[digits + part.len()..]
            }
            // Disambiguators and back references run up to an underscore.
            (None, 's' | 'B') => rest.split_once('_').map_or("", |(_, after)| after),
            (None, _) => &rest[first.len_utf8()..],
        };
    }
    let is_hash = |part: &str| part.len() == 17 && part.starts_with('h');
    parts.retain(|part| !part.is_empty() && !part.contains('$') && !is_hash(part));
    if parts.is_empty() { symbol.into() } else { parts[parts.len().saturating_sub(2)..].join("::") }
}
