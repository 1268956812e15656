//! Compiles every function, and joins the code into one image.
//!
//! The image holds start-up, the functions in the module's order, the routines and thunks that they use,
//! the function table and the constant pool. It does not depend on how the threads ran.

use crate::assembler::{CODE_ALIGNMENT, Code, Target};
use crate::routines::{self, Routine};
use crate::{abi, emit, select, x86};
use aotc_ir::low::{Func, FuncId, Module};
use rayon::prelude::*;
use regalloc2::{Ctx, MachineEnv, RegallocOptions};
use rustc_hash::FxHashMap;

/// The address of the start of the file, whose headers come before the image.
pub const FILE_ADDRESS: u64 = 1 << 32;
pub const IMAGE_ADDRESS: u64 = FILE_ADDRESS + 0x100;

/// Packed SSE instructions need their operand aligned to this.
const CONSTANT_BYTES: usize = 16;

pub struct Symbol<'a> {
    pub name: &'a str,
    pub offset: usize,
    pub size: usize,
}

pub struct Image<'a> {
    /// Execution starts at the first byte.
    pub bytes: Vec<u8>,
    pub symbols: Vec<Symbol<'a>>,
}

fn compile(func: &Func, env: &MachineEnv, context: &mut Ctx) -> Code {
    let function = select::select(&func.body);
    let options = RegallocOptions { validate_ssa: cfg!(debug_assertions), ..RegallocOptions::default() };
    match regalloc2::run_with_ctx(&function, env, &options, context) {
        Ok(allocation) => emit::emit(&function, allocation),
        Err(error) => panic!("register allocation failed in `{}`: {error}", func.name),
    }
}

pub fn link(module: &Module) -> Image<'_> {
    let env = abi::machine_env();
    let funcs = module.funcs.values().as_slice().par_iter();
    let compiled: Vec<_> =
        funcs.map_init(Ctx::default, |context, func| (func.name.as_str(), compile(func, &env, context))).collect();
    let mut pieces = vec![("_start", routines::start(module))];
    pieces.extend(compiled);
    let mut routine_pieces = [0; Routine::ALL.len()];
    for routine in Routine::ALL {
        let codes = pieces.iter().flat_map(|(_, code)| code.thunks.iter().chain([code]));
        if codes.flat_map(|code| &code.relocations).any(|relocation| relocation.target == Target::Routine(routine)) {
            routine_pieces[routine as usize] = pieces.len();
            pieces.push((routine.name(), routine.code()));
        }
    }

    let mut bytes = Vec::new();
    let mut symbols = Vec::with_capacity(pieces.len());
    for (name, code) in &pieces {
        let offset = bytes.len();
        symbols.push(Symbol { name, offset, size: code.instruction_bytes });
        let (instructions, tables) = code.bytes.split_at(code.tables_start);
        bytes.extend_from_slice(instructions);
        for &entry in tables.as_chunks().0 {
            bytes.extend((IMAGE_ADDRESS + offset as u64 + u64::from_le_bytes(entry)).to_le_bytes());
        }
        bytes.resize(bytes.len().next_multiple_of(CODE_ALIGNMENT), x86::INT3);
    }

    let mut placed: Vec<(&Code, usize)> =
        pieces.iter().zip(&symbols).map(|((_, code), symbol)| (code, symbol.offset)).collect();
    let (mut thunks, thunks_start) = (FxHashMap::default(), bytes.len());
    for thunk in pieces.iter().flat_map(|(_, code)| &code.thunks) {
        thunks.entry(thunk).or_insert_with(|| {
            placed.push((thunk, bytes.len()));
            bytes.extend_from_slice(&thunk.bytes[..thunk.instruction_bytes]);
            bytes.len() - thunk.instruction_bytes
        });
    }
    if !thunks.is_empty() {
        symbols.push(Symbol { name: "thunks", offset: thunks_start, size: bytes.len() - thunks_start });
        bytes.resize(bytes.len().next_multiple_of(CODE_ALIGNMENT), x86::INT3);
    }

    let func_offset = |func: FuncId| symbols[1 + func.as_u32() as usize].offset;
    let table = bytes.len();
    bytes.extend(0u64.to_le_bytes());
    bytes.extend(module.table.iter().flat_map(|&func| (IMAGE_ADDRESS + func_offset(func) as u64).to_le_bytes()));
    bytes.resize(bytes.len().next_multiple_of(CONSTANT_BYTES), 0);

    let mut constants = FxHashMap::default();
    for (code, offset) in placed {
        for relocation in &code.relocations {
            let target = match relocation.target {
                Target::Func(func) => func_offset(func),
                Target::Routine(routine) => symbols[routine_pieces[routine as usize]].offset,
                Target::FunctionTable => table,
                Target::Thunk(index) => thunks[&code.thunks[index as usize]],
                Target::Constant(bits) => *constants.entry(bits).or_insert_with(|| {
                    bytes.extend(u128::from(bits).to_le_bytes());
                    bytes.len() - CONSTANT_BYTES
                }),
            };
            let at = offset + relocation.at;
            let field = bytes[at..].first_chunk_mut().expect("a relocation covers four bytes");
            *field = (i32::from_le_bytes(*field) + target as i32 - (at + 4) as i32).to_le_bytes();
        }
    }
    Image { bytes, symbols }
}
