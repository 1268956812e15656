//! Lowers what the program can reach, writes the start-up heap, and hands both to the linker.

mod bodies;
mod dropped;
mod exposure;
mod image;
mod inventory;
mod keys;
pub mod lines;
mod memory;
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
use crate::lower::{Body, FuncIds, Lowered, Ref, Stub, Symbols};
use crate::machine::{Contents, LinkOptions, Linker};
use crate::speculate::FastBodies;
use crate::{Error, Host, Options, Stress};
use aotc_ir::high::{Constant, Key};
use aotc_ir::low::{self, DataId, Op, Symbol};
use cranelift_entity::EntityRef;
use image::Image;
use memory::Memory;
use pieces::Pieces;
use rustc_hash::FxHashMap;
use sites::Sites;

/// The names that keys other than strings and symbols stand for, apart from numerals.
const PRIMITIVE_NAMES: [&str; 6] = ["undefined", "null", "true", "false", "NaN", "Infinity"];

/// A program that has been lowered and laid out, and needs high SSA no more.
pub struct Unlinked {
    linker: Linker,
    options: LinkOptions,
    makeup: Makeup,
}

/// What a module was made from.
pub struct Makeup {
    live: reach::Live,
    bodies: FxHashMap<low::FuncId, Body>,
    patterns: Vec<low::FuncId>,
    shares: Vec<(DataId, Owner, usize)>,
    contents: Contents,
}

fn fault(message: String) -> Error {
    Error { pass: "link", function: String::new(), message }
}

pub fn prepare(cx: &mut Cx, fast: &FastBodies) -> Result<Unlinked, Error> {
    cx.begin("lowering");
    let mut linker = Linker::new();
    let ids = FuncIds::declare(&mut linker, cx.program.funcs.len());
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
    Ok(Unlinked { linker, options, makeup: Makeup { live, bodies, patterns, shares, contents: Contents::default() } })
}

impl Unlinked {
    pub fn link(self, options: &Options) -> Result<(low::Module, Makeup), Error> {
        let (mut module, contents) = self.linker.link(self.options).map_err(fault)?;
        if options.prefers_size && options.host == Host::Wasi {
            // Each branch to a cold block would get a hint.
            module
                .funcs
                .values_mut()
                .flat_map(|func| func.body.blocks.values_mut())
                .for_each(|block| block.cold = false);
        }
        if options.trim {
            module
                .funcs
                .values_mut()
                .filter(|func| func.name != low::Boundary::FAILURE)
                .for_each(|func| func.name.clear());
        }
        Ok((module, Makeup { contents, ..self.makeup }))
    }
}

impl Makeup {
    pub fn survey(self, cx: &Cx, fast: &FastBodies) -> Inventory {
        inventory::Surveyor::new(cx, fast, &self.live, self.bodies, self.patterns).survey(&self.contents, &self.shares)
    }
}

fn imported_constant(cx: &mut Cx, name: &str) -> Option<Constant> {
    match name.split_once(':')? {
        ("string", text) => Some(Constant::String(cx.program.strings.intern(text))),
        (_, builtin) => cx.program.builtins.get(builtin).map(|&cell| Constant::Cell(cell)),
    }
}
