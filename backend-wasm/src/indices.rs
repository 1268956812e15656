//! Numbers the module's functions, types and globals, so that the most used get the shortest indices.
//!
//! The globals are immutable and hold wide constants, such as the tags of boxed values. Reading one
//! takes two bytes in place of up to eleven, and Cranelift turns it back into the constant.

use crate::Error;
use aotc_ir::Value;
use aotc_ir::low::{Body, Func, FuncId, Module, Op, Signature, Type};
use cranelift_entity::SecondaryMap;
use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use std::cmp::Reverse;

/// With fewer uses, declaring the global costs about as much as it saves.
const MIN_USES_OF_GLOBAL: u32 = 3;
const MAX_GLOBALS: usize = 1 << 14;

pub struct Indices {
    /// The functions, in the order of the code section.
    pub order: Vec<FuncId>,
    pub types: IndexSet<Signature, FxBuildHasher>,
    pub globals: IndexSet<(Type, u64), FxBuildHasher>,
    funcs: SecondaryMap<FuncId, u32>,
}

/// What one function mentions, with repeats.
#[derive(Default)]
struct Mentions {
    callees: Vec<FuncId>,
    types: Vec<Signature>,
    wide_constants: Vec<(Type, u64)>,
}

impl Indices {
    pub fn new(module: &Module) -> Result<Indices, Error> {
        let mentions: Vec<_> = module.funcs.values().as_slice().par_iter().map(mentions).collect();
        let mut calls = SecondaryMap::<FuncId, u32>::new();
        let mut types = IndexSet::default();
        let mut constants = IndexMap::<_, u32, FxBuildHasher>::default();
        for mentions in mentions {
            let mentions = mentions?;
            mentions.callees.into_iter().for_each(|callee| calls[callee] += 1);
            mentions.wide_constants.into_iter().for_each(|constant| *constants.entry(constant).or_default() += 1);
            types.extend(mentions.types);
        }
        types.extend(module.imports.values().map(|import| import.signature.clone()));
        types.extend(module.funcs.values().map(Func::signature));
        constants.retain(|_, uses| *uses >= MIN_USES_OF_GLOBAL);
        constants.sort_by_key(|_, uses| Reverse(*uses));
        let mut order: Vec<FuncId> = module.funcs.keys().collect();
        order.sort_by_key(|&func| Reverse(calls[func]));
        let mut funcs = SecondaryMap::new();
        for (index, &func) in order.iter().enumerate() {
            funcs[func] = (module.imports.len() + index) as u32;
        }
        Ok(Indices { order, types, globals: constants.into_keys().take(MAX_GLOBALS).collect(), funcs })
    }

    pub fn func(&self, func: FuncId) -> u32 {
        self.funcs[func]
    }

    pub fn type_of(&self, signature: &Signature) -> u32 {
        self.types.get_index_of(signature).expect("every signature was collected") as u32
    }

    pub fn callee_type(&self, body: &Body, indirect_call: Value) -> u32 {
        self.type_of(&callee_signature(body, indirect_call))
    }

    pub fn global(&self, ty: Type, bits: u64) -> Option<u32> {
        is_wide(ty, bits).then(|| self.globals.get_index_of(&(ty, bits)))?.map(|index| index as u32)
    }
}

fn mentions(func: &Func) -> Result<Mentions, Error> {
    let body = &func.body;
    let mut mentions = Mentions::default();
    for block in body.reverse_postorder() {
        let data = &body[block];
        for &inst in &data.insts {
            match body[inst].op {
                Op::Call(callee) => mentions.callees.push(callee),
                Op::CallIndirect => mentions.types.push(callee_signature(body, inst)),
                op @ (Op::Param | Op::Symbol(_) | Op::Syscall | Op::LoadFar) => {
                    return Err(Error(format!("{} has the instruction {op:?}, which WASI cannot run", func.name)));
                }
                _ => {}
            }
        }
        for used in data.insts.iter().flat_map(|&inst| body[inst].args.iter().copied()).chain(data.term.uses()) {
            if let Op::Const(bits) = body[used].op
                && is_wide(body[used].ty, bits)
            {
                mentions.wide_constants.push((body[used].ty, bits));
            }
        }
    }
    Ok(mentions)
}

fn callee_signature(body: &Body, indirect_call: Value) -> Signature {
    let node = &body[indirect_call];
    Signature { params: node.args[1..].iter().map(|&arg| body[arg].ty).collect(), result: node.ty }
}

fn is_wide(ty: Type, bits: u64) -> bool {
    ty == Type::F64 || (ty == Type::I64 && i32::try_from(bits as i64).is_err())
}
