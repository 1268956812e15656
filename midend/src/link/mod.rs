//! Lowers what the program can reach, writes the start-up heap, and hands both to the linker.

mod dropped;
mod exposure;
mod image;
mod inventory;
mod keys;
pub mod lines;
mod names;
mod patterns;
mod pieces;
mod plans;
mod reach;
mod sites;
mod stack;
mod training;

pub use inventory::{Inventory, Owner};

use crate::context::Cx;
use crate::lower::{self, Body, FuncIds, Lowered, Ref, Stub, Symbols};
use crate::machine::{LinkOptions, Linker};
use crate::speculate::FastBodies;
use crate::{Error, Host, Stress};
use aotc_ir::high::{Constant, Key};
use aotc_ir::low::{self, Data, DataId, Op, Symbol};
use aotc_layout::{cache, vm};
use cranelift_entity::EntityRef;
use image::Image;
use indexmap::IndexMap;
use pieces::Pieces;
use sites::Sites;

/// The names that keys other than strings and symbols stand for, apart from numerals.
const PRIMITIVE_NAMES: [&str; 6] = ["undefined", "null", "true", "false", "NaN", "Infinity"];

pub fn link(cx: &mut Cx, fast: &FastBodies, inventory: Option<&mut Inventory>) -> Result<low::Module, Error> {
    cx.begin("lowering");
    let mut linker = Linker::new();
    let ids = FuncIds::declare(&mut linker, cx.program.funcs.len());
    let fault = |message| Error { pass: "link", function: String::new(), message };
    linker.add_imports(&cx.program.boundary.imports);
    linker.add_exports(&cx.program.boundary, ids.get(Body::Stub(Stub::Start))).map_err(fault)?;
    let imports: Vec<String> = linker.link_names().map(str::to_owned).collect();
    let imported: Vec<Option<Constant>> = imports.iter().map(|name| imported_constant(cx, name)).collect();
    let primitive_names = PRIMITIVE_NAMES.map(|name| Key::String(cx.program.strings.intern(name)));
    let cx = &*cx;
    let required = imports.iter().zip(&imported).filter(|(name, _)| !name.starts_with("optional:"));
    let required: Vec<Constant> = required.filter_map(|(_, &found)| found).collect();
    let symbols = Symbols::new(&linker, ids);
    let (live, mut lowered) = reach::lower_reachable(cx, fast, &symbols, &required, &primitive_names)?;
    stack::check_recursive_routines(cx, &symbols, &mut lowered);
    let moved = stack::check_large_frames(&mut linker, ids, &lowered);

    cx.begin("linking");
    let mut pieces = Pieces::new(cx, &live, &mut linker);
    let mut image = Image::new(cx, &live, ids, std::mem::take(&mut pieces.sources));
    if !live.listed.is_empty() {
        dropped::write(cx, &live, &mut image);
    }
    let has_traces = sites::needs_traces(cx);
    let mut sites = Sites::new(cx, has_traces);
    let mut memory = Memory::new(cx, &mut linker, &mut image);
    let (pattern_table, patterns) = patterns::define(cx, fast, &lowered, ids, &mut linker, &mut image);
    for (name, constant) in imports.iter().zip(imported) {
        let value = match (name.as_str(), constant) {
            (_, Some(constant)) => image.address(constant).unwrap_or(0),
            ("is_wasi", _) => (cx.options.host == Host::Wasi).into(),
            ("is_library", _) => cx.program.boundary.is_library().into(),
            ("stress_collector", _) => (cx.options.stress == Some(Stress::Collector)).into(),
            ("print_stats", _) => cx.options.stats.into(),
            ("training_path", _) => training::prepare(cx, &live, &mut image),
            ("has_traces", _) => has_traces.into(),
            ("lists_dropped", _) => (!live.listed.is_empty()).into(),
            ("drops_source", _) => cx.options.trim.into(),
            ("has_bigint", _) => live.has_bigint.into(),
            ("throws_primitives", _) => live.throws_primitives.into(),
            ("optional:max_heap_bytes", _) => cx.options.max_heap_bytes.unwrap_or(0),
            ("optional:patterns", _) => pattern_table,
            _ if name.starts_with("optional:") => 0,
            _ => continue,
        };
        linker.set_constant(name, value);
    }
    let mut resolve = |reference: &Ref| match (reference, memory.resolve(reference, &mut image, &mut sites, &lowered)) {
        (Ref::Exit(_), Op::Const(plan)) => Op::Symbol(pieces.add_plan(&mut linker, image.split_off(plan as u32))),
        (_, resolved) => resolved,
    };
    let resolved: Vec<Vec<Op>> = lowered.values().map(|func| func.refs.iter().map(&mut resolve).collect()).collect();
    let bodies = lowered.keys().map(|&body| (ids.get(body), body));
    let bodies = bodies.chain(moved.iter().map(|(&body, &id)| (id, body))).collect();
    for ((body, Lowered { mut func, .. }), resolved) in lowered.into_iter().zip(resolved) {
        for node in func.body.nodes.values_mut() {
            if let Op::Symbol(Symbol::Data(index, _)) = node.op {
                node.op = resolved[index.index()];
            }
        }
        linker.define_func(moved.get(&body).copied().unwrap_or(ids.get(body)), func);
    }
    let (image_shares, mut shares) = (image.shares(), std::mem::take(&mut pieces.shares));
    let (first, end) = memory.define(&mut linker, image.finish());
    shares.extend(image_shares.map(|(name, bytes)| (first, Owner::Shared(name), bytes as usize)));
    pieces.define(cx, &mut linker);
    let options = LinkOptions {
        entry: ids.get(Body::Stub(Stub::Start)),
        first,
        end,
        machine_stack_bytes: cx.options.machine_stack_bytes,
        optimise: cx.options.optimise,
        prefers_size: cx.options.prefers_size,
        verify: cx.options.verify,
    };
    let (mut module, contents) = linker.link(options).map_err(fault)?;
    if let Some(inventory) = inventory {
        *inventory = inventory::Surveyor::new(cx, fast, &live, bodies, patterns).survey(&contents, &shares);
    }
    if cx.options.prefers_size && cx.options.host == Host::Wasi {
        // Each branch to a cold block would get a hint.
        module.funcs.values_mut().flat_map(|func| func.body.blocks.values_mut()).for_each(|block| block.cold = false);
    }
    if cx.options.trim {
        module.funcs.values_mut().filter(|func| func.name != low::Boundary::FAILURE).for_each(|func| func.name.clear());
    }
    Ok(module)
}

fn imported_constant(cx: &mut Cx, name: &str) -> Option<Constant> {
    match name.split_once(':')? {
        ("string", text) => Some(Constant::String(cx.program.strings.intern(text))),
        (_, builtin) => cx.program.builtins.get(builtin).map(|&cell| Constant::Cell(cell)),
    }
}

/// The memory that starts as zeros.
struct Memory {
    /// Inline caches and exit balances.
    counters: DataId,
    counter_bytes: u32,
    /// The caches of the accesses whose records lie between these two addresses.
    access_caches: DataId,
    records: std::ops::Range<u32>,
    balances: IndexMap<aotc_ir::high::FuncId, u32>,
    nursery: DataId,
    shadow_stack: DataId,
    end: DataId,
}

impl Memory {
    fn new(cx: &Cx, linker: &mut Linker, image: &mut Image) -> Memory {
        let mut zeros = |size| {
            let id = linker.declare_data();
            linker.define_data(id, Data { size, align: 16, ..Default::default() });
            id
        };
        let stack_bytes = stack::shadow_bytes(cx.options.machine_stack_bytes);
        let (kernel_stack, shadow_stack) = (zeros(vm::KERNEL_STACK_BYTES), zeros(stack_bytes + stack::SLACK_BYTES));
        let (nursery, counters, end) = (zeros(vm::NURSERY_BYTES), zeros(0), linker.declare_data());
        for (field, data, offset) in [
            (vm::POLL_LIMIT, shadow_stack, stack_bytes),
            (vm::STACK_END, shadow_stack, stack_bytes),
            (vm::KERNEL_STACK_POINTER, kernel_stack, vm::KERNEL_STACK_BYTES),
            (vm::NURSERY, nursery, 0),
            (vm::HEAP_START, end, 0),
        ] {
            image.relocate(field, Symbol::Data(data, offset as i32));
        }
        let (access_caches, records) = (linker.declare_data(), image.end()..image.end());
        Memory {
            counters,
            counter_bytes: 0,
            access_caches,
            records,
            balances: IndexMap::new(),
            nursery,
            shadow_stack,
            end,
        }
    }

    fn reserve(&mut self, bytes: u32) -> u32 {
        self.counter_bytes += bytes;
        self.counter_bytes - bytes
    }

    fn balance(&mut self, owner: aotc_ir::high::FuncId) -> Symbol {
        if !self.balances.contains_key(&owner) {
            let offset = self.reserve(8);
            self.balances.insert(owner, offset);
        }
        Symbol::Data(self.counters, self.balances[&owner] as i32)
    }

    fn resolve(
        &mut self,
        reference: &Ref,
        image: &mut Image,
        sites: &mut Sites,
        lowered: &IndexMap<Body, Lowered>,
    ) -> Op {
        let word = match reference {
            Ref::Calls(_) => 0,
            Ref::Constant(constant) => image.address(*constant).expect("what code refers to is live"),
            Ref::Info(id) => image.info(*id),
            Ref::Header(shape) => image.header(*shape),
            Ref::Layout(layout) => image.layout(*layout),
            Ref::Site(site) => sites.write(image, site.clone()),
            Ref::Access(key, site) => {
                let record = sites.write_after(image, image.address((*key).into()), site.clone());
                self.records.end = image.end();
                record
            }
            Ref::AccessCaches => {
                let offset = self.records.start.wrapping_mul(lower::CACHE_BYTES_PER_BYTE).wrapping_neg();
                return Op::Symbol(Symbol::Data(self.access_caches, offset as i32));
            }
            Ref::Exit(plan) => plans::write(image, sites, plan, self.balance(plan.owner), lowered),
            Ref::TableIndex(body) => return Op::Symbol(image.table_index(*body)),
            Ref::Cache => return Op::Symbol(Symbol::Data(self.counters, self.reserve(cache::BYTES) as i32)),
            Ref::ExitBalance(owner) => return Op::Symbol(self.balance(*owner)),
            Ref::Nursery => return Op::Symbol(Symbol::Data(self.nursery, 0)),
            Ref::ShadowStack => return Op::Symbol(Symbol::Data(self.shadow_stack, 0)),
        };
        Op::Const(word.into())
    }

    /// Gives the first and the last piece of memory.
    fn define(self, linker: &mut Linker, image: Data) -> (DataId, DataId) {
        linker.define_data(self.counters, Data { size: self.counter_bytes, align: 16, ..Default::default() });
        let size = self.records.len() as u32 * lower::CACHE_BYTES_PER_BYTE;
        linker.define_data(self.access_caches, Data { size, align: 16, ..Default::default() });
        let first = linker.declare_data();
        linker.define_data(first, image);
        (first, self.end)
    }
}
