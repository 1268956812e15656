//! The data that lies outside the start-up heap because few runs read it: source text and exit plans.
//! Where there is much of either, it is packed.

use super::inventory::Owner;
use super::reach::Live;
use crate::context::Cx;
use crate::machine::{Linker, MIN_PACKED_BYTES};
use aotc_ir::high::{FuncId, Origin};
use aotc_ir::low::{Data, DataId, Symbol};
use rustc_hash::FxHashMap;

/// How much is unpacked at once. A side exit waits for it, and larger units pack better.
const PLAN_UNIT_BYTES: usize = 16 << 10;
const SOURCE_UNIT_BYTES: usize = 128 << 10;

pub struct Pieces {
    source: (DataId, Data),
    /// Where each function's text starts.
    pub sources: FxHashMap<FuncId, Symbol>,
    /// No plan lies in two of these.
    plans: Vec<(DataId, Data)>,
    pub shares: Vec<(DataId, Owner, usize)>,
}

impl Pieces {
    pub fn new(cx: &Cx, live: &Live, linker: &mut Linker) -> Pieces {
        let source = (linker.declare_data(), Data::default());
        let mut pieces = Pieces { source, sources: FxHashMap::default(), plans: Vec::new(), shares: Vec::new() };
        if live.needs_source && !cx.options.trim {
            pieces.write_sources(cx, live);
        }
        pieces
    }

    /// Writes the text of the live functions. One that lies within another shares its text.
    fn write_sources(&mut self, cx: &Cx, live: &Live) {
        let (program, (piece, data)) = (&cx.program, &mut self.source);
        let has_source = |&id: &FuncId| !program.funcs[id].is_builtin && program.funcs[id].source_bytes > 0;
        let mut own: Vec<FuncId> = live.closures.iter().copied().filter(has_source).collect();
        own.sort_by_key(|&id| (program.funcs[id].origin.file, program.funcs[id].origin.offset));
        for funcs in own.chunk_by(|&a, &b| program.funcs[a].origin.file == program.funcs[b].origin.file) {
            let file = &program.files[program.funcs[funcs[0]].origin.file as usize];
            let (start, mut written) = (data.bytes.len(), 0);
            for &id in funcs {
                let (Origin { offset, .. }, bytes) = (program.funcs[id].origin, program.funcs[id].source_bytes);
                let from = offset.max(written);
                written = from.max(offset + bytes);
                self.sources.insert(id, Symbol::Data(*piece, data.bytes.len() as i32 - (from - offset) as i32));
                data.bytes.extend(&file.text.as_bytes()[from as usize..written as usize]);
            }
            self.shares.push((*piece, Owner::Source(file.name.clone()), data.bytes.len() - start));
        }
    }

    /// Gives the plan's address.
    pub fn add_plan(&mut self, linker: &mut Linker, plan: Data) -> Symbol {
        if self.plans.last().is_none_or(|(_, data)| data.bytes.len() >= PLAN_UNIT_BYTES) {
            let id = linker.declare_data();
            self.plans.push((id, Data { align: 4, ..Data::default() }));
            self.shares.push((id, Owner::Shared("exit plans"), 1));
        }
        let (id, data) = self.plans.last_mut().expect("one was just added");
        let start = data.bytes.len().next_multiple_of(4);
        data.bytes.resize(start, 0);
        data.bytes.extend(plan.bytes);
        data.relocations.extend(plan.relocations.into_iter().map(|(offset, symbol)| (start as u32 + offset, symbol)));
        Symbol::Data(*id, start as i32)
    }

    pub fn define(self, cx: &Cx, linker: &mut Linker) {
        let plans = self.plans.into_iter().map(|(id, data)| (id, data, usize::MAX));
        let all: Vec<_> = plans.chain([(self.source.0, self.source.1, SOURCE_UNIT_BYTES)]).collect();
        let packs =
            cx.options.optimise && all.iter().map(|piece| piece.1.bytes.len()).sum::<usize>() >= MIN_PACKED_BYTES;
        linker.set_constant("packs_records", packs.into());
        for (id, data, unit_bytes) in all {
            if packs && !data.bytes.is_empty() {
                linker.pack(id, unit_bytes);
            }
            linker.define_data(id, Data { size: data.bytes.len() as u32, ..data });
        }
    }
}
