//! Joins compiled code with the kernel, keeping only what the entry reaches.
//!
//! A function is lifted and simplified before its references are followed, so whatever a link-time
//! constant switches off is never even read. Work on functions runs in parallel, and every order
//! that shows in the output comes from ids, never from timing.

use super::kernel::Kernel;
use super::place::{Packed, Placement, Table};
use super::{finish, inline, lift, merge, pack, simplify};
use aotc_ir::low::{Body, Boundary, Data, DataId, Func, FuncId, Import, ImportId, Module, Op, Signature, Symbol, Type};
use aotc_ir::{Block, Terminator};
use cranelift_entity::{EntitySet, PrimaryMap};
use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// A kernel export with this prefix is inlined whatever its size.
const INLINE_PREFIX: &str = "inline_";
/// Kernel exports that do nothing in a library which has no other need to write, so that it imports nothing for them.
const HOSTED: [&str; 2] = ["hosted_flush", "hosted_report"];
/// One with this prefix never is.
const OUTLINE_PREFIX: &str = "outline_";
/// The second round inlines what the first one exposed.
const INLINE_ROUNDS: usize = 2;

#[derive(Clone, Copy, Debug)]
pub struct LinkOptions {
    pub entry: FuncId,
    /// Placed at [`aotc_layout::vm::START`], and always kept.
    pub first: DataId,
    /// A piece without contents, whose address is the end of the initial memory.
    pub end: DataId,
    pub machine_stack_bytes: u32,
    pub optimise: bool,
    pub prefers_size: bool,
    /// Whether to check each function before and after the passes.
    pub verify: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Func(FuncId),
    Data(DataId),
}

/// What went into a module, by the ids that the linker was given.
#[derive(Default)]
pub struct Contents {
    /// In the module's order.
    pub funcs: Vec<FuncId>,
    /// With their bytes in the initial memory. A packed piece may be listed in several parts.
    pub data: Vec<(DataId, usize)>,
    /// What first referred to each.
    pub referrers: FxHashMap<Part, Part>,
}

pub struct Linker {
    kernel: Kernel<'static>,
    constants: FxHashMap<String, u32>,
    /// The kernel's come first in both, and are `None` until they are reached.
    funcs: PrimaryMap<FuncId, Option<Func>>,
    data: PrimaryMap<DataId, Option<Data>>,
    packed: Packed,
    /// The kernel's come first.
    imports: PrimaryMap<ImportId, Import>,
    /// Functions that are found as the kernel's exports are.
    supplied: FxHashMap<String, (FuncId, Signature)>,
    pub(super) exports: Vec<(String, FuncId)>,
    /// Whether the [`HOSTED`] functions may be left out.
    pub(super) may_be_silent: bool,
}

/// What the program refers to, in the order in which it was found.
#[derive(Default)]
struct Reached {
    funcs: Table,
    /// The functions whose address is taken.
    table: Table,
    data: IndexSet<DataId, rustc_hash::FxBuildHasher>,
    referrers: FxHashMap<Part, Part>,
}

impl Reached {
    fn add(&mut self, referrer: Part, reference: Op) {
        let (part, is_new) = match reference {
            Op::Call(func) => (Part::Func(func), self.funcs.insert(func)),
            Op::Symbol(Symbol::Func(func)) => {
                self.table.insert(func);
                (Part::Func(func), self.funcs.insert(func))
            }
            Op::Symbol(Symbol::Data(data, _)) => (Part::Data(data), self.data.insert(data)),
            _ => return,
        };
        self.referrers.extend(is_new.then_some((part, referrer)));
    }
}

impl Default for Linker {
    fn default() -> Self {
        Linker::new()
    }
}

impl Linker {
    pub fn new() -> Linker {
        let kernel = Kernel::parse(aotc_runtime::KERNEL).expect("a test reads the embedded kernel");
        let funcs = (0..kernel.func_count()).map(|_| None).collect();
        let data = (0..kernel.data_count()).map(|_| None).collect();
        let (imports, (constants, packed, supplied)) = (kernel.imports.clone(), Default::default());
        Linker { kernel, constants, funcs, data, packed, imports, supplied, exports: Vec::new(), may_be_silent: false }
    }

    /// Looks up an export of the kernel.
    pub fn kernel_function(&self, name: &str) -> Option<(FuncId, &Signature)> {
        let exported = self.kernel.exports.get(name).map(|&func| (func, self.kernel.signature(func)));
        exported.or_else(|| self.supplied.get(name).map(|(func, signature)| (*func, signature)))
    }

    pub(super) fn supply(&mut self, name: String, func: Func) {
        let signature = func.signature();
        let id = self.add_func(func);
        self.supplied.insert(name, (id, signature));
    }

    pub(super) fn declare_import(&mut self, import: Import) -> ImportId {
        self.imports.push(import)
    }

    pub(super) fn add_func(&mut self, func: Func) -> FuncId {
        self.funcs.push(Some(func))
    }

    /// The names of all the kernel's imports from the module `link`.
    pub fn link_names(&self) -> impl Iterator<Item = &str> {
        self.kernel.imports.values().filter(|import| import.module == "link").map(|import| import.name.as_str())
    }

    /// Defines the import `link.<name>`. Leaving one out is an error only if the program reaches it.
    pub fn set_constant(&mut self, name: &str, value: u32) {
        self.constants.insert(name.into(), value);
    }

    pub fn declare_func(&mut self) -> FuncId {
        self.funcs.push(None)
    }

    pub fn define_func(&mut self, id: FuncId, func: Func) {
        self.funcs[id] = Some(func);
    }

    pub fn declare_data(&mut self) -> DataId {
        self.data.push(None)
    }

    pub fn define_data(&mut self, id: DataId, data: Data) {
        self.data[id] = Some(data);
    }

    /// Keeps the piece compressed, in units of at most this size. Code must call `unpack` before it reads one.
    pub fn pack(&mut self, id: DataId, unit_bytes: usize) {
        self.packed.insert(id, unit_bytes);
    }

    pub fn link(mut self, options: LinkOptions) -> Result<(Module, Contents), String> {
        self.data[options.end].get_or_insert_default();
        let mut prepared = EntitySet::new();
        if self.may_be_silent {
            self.silence_unless_writing(&options, &mut prepared)?;
        }
        let mut reached = self.reach(&options, &mut prepared)?;
        for _ in 0..if options.optimise { INLINE_ROUNDS } else { 0 } {
            self.inline(&reached.funcs, &options)?;
            reached = self.reach(&options, &mut prepared)?;
        }
        if options.optimise && self.pack_tables(&reached, &options)? {
            reached = self.reach(&options, &mut prepared)?;
        }
        let data = reached.data.iter().filter_map(|&id| Some((id, self.data[id].as_ref()?))).collect();
        let mut placement = Placement::new(data, &self.packed, reached.table, [options.first, options.end])?;
        self.update(reached.funcs.iter().copied(), &options, |func| {
            let mut resolved_any = false;
            for_each_op(func, |op| {
                if let Op::Symbol(symbol) = *op {
                    (*op, resolved_any) = (Op::Const(placement.resolve(symbol).into()), true);
                }
            });
            resolved_any
        })?;
        if options.optimise {
            self.merge_equal(&reached.funcs);
        }
        let data = std::mem::take(&mut placement.sizes);
        let (module, funcs) = self.finish(placement, &options)?;
        Ok((module, Contents { funcs, data, referrers: reached.referrers }))
    }

    fn merge_equal(&mut self, ids: &Table) {
        let own: Vec<_> =
            ids.iter().filter(|&&id| self.kernel.body(id).is_some()).map(|&id| (id, self.func(id))).collect();
        let replacements = merge::replacements(&own);
        for &id in ids {
            for_each_op(self.funcs[id].as_mut().expect("a reached function is prepared"), |op| {
                if let Op::Call(callee) = op {
                    *callee = *replacements.get(callee).unwrap_or(callee);
                }
            });
        }
    }

    /// Returns whether it packed any.
    fn pack_tables(&mut self, reached: &Reached, options: &LinkOptions) -> Result<bool, String> {
        let own = reached.data.iter().filter(|id| (id.as_u32() as usize) < self.kernel.data_count());
        let own: IndexMap<DataId, &Data> = own.filter_map(|&id| Some((id, self.data[id].as_ref()?))).collect();
        let kernel_funcs = reached.funcs.iter().filter(|&&id| self.kernel.body(id).is_some());
        let tables = pack::tables(&own, kernel_funcs.map(|&id| references(self.func(id))));
        let spans = pack::spans(&own, &tables);
        if tables.is_empty() {
            return Ok(false);
        }
        self.packed.extend(tables.into_iter().map(|id| (id, usize::MAX)));
        let unpack = self.kernel_function("unpack").ok_or("the kernel has no export `unpack`")?.0;
        let unpacker = self.funcs.push(Some(pack::unpacker(unpack)));
        let guard = |func: &mut Func| pack::unpack_before_symbols(&mut func.body, &spans, unpacker);
        self.update(reached.funcs.iter().copied(), options, guard).map(|()| true)
    }

    fn silence_unless_writing(
        &mut self,
        options: &LinkOptions,
        prepared: &mut EntitySet<FuncId>,
    ) -> Result<(), String> {
        let hosted: Vec<FuncId> = HOSTED.iter().filter_map(|name| self.kernel.exports.get(name).copied()).collect();
        for &id in &hosted {
            let mut body = Body::default();
            body[Block::ENTRY].term = Terminator::ret(None);
            self.funcs[id] = Some(Func { name: self.kernel.name(id), result: Type::Void, body });
        }
        let reached = self.reach(options, prepared)?;
        let bodies = reached.funcs.iter().map(|&id| &self.func(id).body);
        let mut ops =
            bodies.flat_map(|body| body.blocks.values().flat_map(|data| &data.insts).map(|&inst| body[inst].op));
        if ops.any(|op| matches!(op, Op::CallImport(import) if self.imports[import].name == "fd_write")) {
            for id in hosted {
                self.funcs[id] = None;
                prepared.remove(id);
            }
        }
        Ok(())
    }

    /// Walks from the roots, one wave of functions at a time, preparing those not seen before.
    fn reach(&mut self, options: &LinkOptions, prepared: &mut EntitySet<FuncId>) -> Result<Reached, String> {
        let mut reached = Reached::default();
        reached.funcs.insert(options.entry);
        reached.funcs.extend(self.exports.iter().map(|export| export.1));
        reached.data.insert(options.first);
        let (mut funcs_done, mut data_done) = (0, 0);
        loop {
            while let Some(&id) = reached.data.get_index(data_done) {
                data_done += 1;
                for &(_, symbol) in &self.load_data(id)?.relocations {
                    reached.add(Part::Data(id), Op::Symbol(symbol));
                }
            }
            let wave: Vec<FuncId> = reached.funcs[funcs_done..].iter().copied().collect();
            if wave.is_empty() {
                return Ok(reached);
            }
            funcs_done += wave.len();
            let fresh: Vec<FuncId> = wave.iter().copied().filter(|&id| prepared.insert(id)).collect();
            self.prepare(&fresh, options)?;
            let found: Vec<Vec<Op>> = wave.par_iter().map(|&id| references(self.func(id))).collect();
            for (id, found) in wave.into_iter().zip(found) {
                found.into_iter().for_each(|reference| reached.add(Part::Func(id), reference));
            }
        }
    }

    fn func(&self, id: FuncId) -> &Func {
        self.funcs[id].as_ref().expect("a reached function is prepared")
    }

    fn load_data(&mut self, id: DataId) -> Result<&Data, String> {
        if self.data[id].is_none() && (id.as_u32() as usize) < self.kernel.data_count() {
            let data = self.kernel.data(id).map_err(|error| format!("cannot read the kernel's data: {error}"))?;
            self.data[id] = Some(data);
        }
        self.data[id].as_ref().ok_or_else(|| format!("data {id} is used but was never defined"))
    }

    fn prepare(&mut self, ids: &[FuncId], options: &LinkOptions) -> Result<(), String> {
        let lift = |&id: &FuncId| {
            if id.as_u32() as usize >= self.kernel.func_count() {
                return Err(format!("function {id} is used but was never defined"));
            }
            let cannot_lift = |error| format!("cannot lift the kernel's {}: {error}", self.kernel.name(id));
            Ok((id, lift::lift(&self.kernel, &self.constants, id).map_err(cannot_lift)?))
        };
        let lifted: Vec<_> = ids.par_iter().filter(|&&id| self.funcs[id].is_none()).map(lift).collect();
        for result in lifted {
            let (id, func) = result?;
            self.funcs[id] = Some(func);
        }
        self.update(ids.iter().copied(), options, |_| true)
    }

    fn inline(&mut self, ids: &Table, options: &LinkOptions) -> Result<(), String> {
        let mut uses = FxHashMap::<Op, u32>::default();
        for &id in ids.iter().filter(|_| options.prefers_size) {
            references(self.func(id)).into_iter().for_each(|op| *uses.entry(op).or_default() += 1);
        }
        let is_marked = |id: FuncId, name: &str| {
            let is_shared = uses.get(&Op::Call(id)).is_some_and(|&count| count > 1);
            name.starts_with(INLINE_PREFIX) && self.kernel.body(id).is_some() && !is_shared
        };
        let callees: FxHashMap<FuncId, Func> = (ids.iter().map(|&id| (id, self.func(id))))
            .filter(|&(id, func)| is_marked(id, &func.name) || inline::is_tiny_leaf(func, options.prefers_size))
            .filter(|&(id, func)| !func.name.starts_with(OUTLINE_PREFIX) || self.kernel.body(id).is_none())
            .filter(|(_, func)| func.name != Boundary::FAILURE)
            .map(|(id, func)| (id, func.clone()))
            .collect();
        self.update(ids.iter().copied(), options, |func| inline::run(&mut func.body, &callees))
    }

    /// Runs `change` on each function, and simplifies those for which it returns true.
    fn update(
        &mut self,
        ids: impl Iterator<Item = FuncId>,
        options: &LinkOptions,
        change: impl Fn(&mut Func) -> bool + Sync,
    ) -> Result<(), String> {
        let mut taken: Vec<(FuncId, Func)> = ids.filter_map(|id| Some((id, self.funcs[id].take()?))).collect();
        let failure = taken.par_iter_mut().find_map_first(|(_, func)| {
            if !change(func) {
                return None;
            }
            let checked = verify(options, func, "before simplifying").and_then(|()| {
                simplify::run(&mut func.body, options.optimise);
                verify(options, func, "after simplifying")
            });
            checked.err()
        });
        for (id, func) in taken {
            self.funcs[id] = Some(func);
        }
        failure.map_or(Ok(()), Err)
    }

    /// Numbers the functions and imports that are still called, now that addresses have been folded. Also gives
    /// the ids that the functions had.
    fn finish(mut self, placement: Placement, options: &LinkOptions) -> Result<(Module, Vec<FuncId>), String> {
        let mut order: Table = [options.entry].into_iter().chain(placement.table.iter().copied()).collect();
        let mut imports = IndexSet::<ImportId>::new();
        let mut funcs = PrimaryMap::new();
        let table = placement.table.iter().map(|&id| FuncId::from_u32(order.insert_full(id).0 as u32)).collect();
        let mut exports = std::mem::take(&mut self.exports);
        exports.iter_mut().for_each(|(_, id)| *id = FuncId::from_u32(order.insert_full(*id).0 as u32));
        while let Some(&id) = order.get_index(funcs.len()) {
            let mut func = self.funcs[id].take().expect("a reached function is prepared");
            let mut missing = None;
            for_each_op(&mut func, |op| match op {
                Op::Call(callee) => *callee = FuncId::from_u32(order.insert_full(*callee).0 as u32),
                Op::CallImport(import) => {
                    missing = missing.or(Some(&self.imports[*import]).filter(|import| import.module == "link"));
                    *import = ImportId::from_u32(imports.insert_full(*import).0 as u32);
                }
                _ => {}
            });
            if let Some(import) = missing {
                return Err(format!("{} needs the link-time constant `{}`, which is not set", func.name, import.name));
            }
            funcs.push(func);
        }
        let failure = funcs.values_mut().into_slice().par_iter_mut().find_map_first(|func: &mut Func| {
            options.optimise.then(|| finish::run(&mut func.body))?;
            verify(options, func, "after finishing").err()
        });
        failure.map_or(Ok(()), Err)?;
        let module = Module {
            funcs,
            imports: imports.iter().map(|&id| self.imports[id].clone()).collect(),
            table,
            data_start: aotc_layout::vm::START,
            data: placement.image,
            memory_end: placement.memory_end,
            entry: FuncId::from_u32(0),
            exports,
            prefers_size: options.prefers_size,
            machine_stack_bytes: options.machine_stack_bytes,
        };
        if options.verify {
            aotc_ir::verify::low_calls(&module)?;
        }
        Ok((module, order.into_iter().collect()))
    }
}

fn verify(options: &LinkOptions, func: &Func, when: &str) -> Result<(), String> {
    match options.verify.then(|| aotc_ir::verify::low(func)) {
        Some(Err(error)) => Err(format!("{} is invalid {when}: {error}", func.name)),
        _ => Ok(()),
    }
}

/// The calls and symbols in a simplified function, whose unreachable blocks are empty.
fn references(func: &Func) -> Vec<Op> {
    let ops = func.body.blocks.values().flat_map(|data| &data.insts).map(|&inst| func.body[inst].op);
    ops.filter(|op| matches!(op, Op::Call(_) | Op::Symbol(_))).collect()
}

fn for_each_op(func: &mut Func, mut visit: impl FnMut(&mut Op)) {
    for &inst in func.body.blocks.values().flat_map(|data| &data.insts) {
        visit(&mut func.body.nodes[inst].op);
    }
}
