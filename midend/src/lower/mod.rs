//! Translates one function from high SSA to low SSA.
//!
//! This settles what the backends must not know: how values are held (`held`), where the collector
//! finds them (`homes`), how exceptions travel, and how a body is left and entered in the middle.
//! Each high instruction has at most one point at which it may collect, and after that point uses
//! nothing but its own result, so rooting is decided between instructions and never inside one.

mod arith;
mod calls;
mod compare;
pub mod direct;
mod emit;
mod exits;
mod footprint;
mod frame;
mod guards;
mod held;
mod homes;
mod instruction;
mod memory;
mod probe;
mod properties;
mod reentry;
mod refs;
mod site;
mod sited;
mod stubs;
mod training;

pub use emit::Emitter;
pub use exits::{ExitPlan, Source};
pub use reentry::trampoline;
pub use refs::{Body, FuncIds, Ref, Stub, Symbols};
pub use site::{Call, Site};
pub use sited::{CACHE_BYTES_PER_BYTE, sited_routine};
pub use stubs::{STUB_FRAME_BYTES, check_stack_before, check_stack_on_entry, stub};

use crate::context::Cx;
use crate::resume::Point;
use aotc_ir::high::{self, FuncId};
use aotc_ir::{Block, Cfg, Edge, Exit, Terminator, Value, low};
use cranelift_entity::{EntitySet, SecondaryMap};
use frame::Path;
use held::{Held, Rep};
use homes::Homes;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

pub struct Lowered {
    pub func: low::Func,
    /// Each `Symbol::Data` in the function is an index here.
    pub refs: Vec<Ref>,
    /// How side exits enter it.
    pub entries: FxHashMap<Point, Entry>,
    pub frame_bytes: u32,
    pub faults: Vec<String>,
}

/// What a side exit must do to resume a generic body at one point.
pub struct Entry {
    pub number: u32,
    /// Where each of the point's values goes.
    pub slots: Vec<u32>,
    /// After a call: the frame while it waits for the result.
    pub site: Option<Site>,
}

pub struct Job<'a> {
    pub id: FuncId,
    pub func: &'a high::Func,
    pub body: Body,
    pub is_fast: bool,
    /// Whether size matters more than speed even in its loops.
    pub is_rare: bool,
    /// The fast body that it takes over from.
    pub behind: Option<&'a high::Func>,
    /// Where side exits enter it.
    pub points: &'a BTreeSet<Point>,
    /// The loops that it hands back to the fast body.
    pub loops: &'a [Block],
}

struct Lowering<'a> {
    cx: &'a Cx,
    job: Job<'a>,
    high: &'a high::Body,
    cfg: Cfg,
    homes: Homes,
    out: Emitter<'a>,
    fp: Value,
    frame_bytes: u32,
    /// The end of the frame, where that is computed once.
    frame_end: Option<Value>,
    /// The block in which the current instruction started, which all that follows it passes through.
    start: Block,
    /// Each value as it was defined. Stale once it has crossed something; see [`Path`].
    defined: SecondaryMap<Value, Option<Held>>,
    path: Path,
    /// What the edges seen so far have in common.
    arriving: SecondaryMap<Block, Option<Path>>,
    blocks: SecondaryMap<Block, Option<Block>>,
    /// The instruction being lowered, and where it throws to if that is in this function.
    inst: Value,
    handler: Option<&'a Edge>,
    /// Whether speed matters more than size here.
    is_hot: bool,
    unwind: Option<Block>,
    /// The block that takes the side exit for each state that a guard uses.
    exits: FxHashMap<Value, Option<Block>>,
    callees: EntitySet<Value>,
    /// In order of their numbers.
    reentries: Vec<Block>,
    sent: Option<Value>,
    entries: FxHashMap<Point, Entry>,
}

pub fn lower<'a>(cx: &'a Cx, symbols: &'a Symbols<'a>, mut job: Job<'a>) -> Lowered {
    job.is_rare |= !job.is_fast && cx.is_huge(job.id);
    let high = &job.func.body;
    let cfg = Cfg::new(high);
    let homes = Homes::new(&cx.program, high, &cfg, job.points);
    let mut out = Emitter::new(symbols);
    out.is_compact = job.is_rare;
    let fp = out.param(low::Type::I32);
    let (mut exits, mut callees) = (FxHashMap::default(), EntitySet::new());
    for &inst in cfg.order.iter().flat_map(|&block| &high[block].insts) {
        if cx.program.effects(high, inst).exits {
            exits.insert(*high[inst].args.last().expect("a guard has a state"), None);
        } else if let high::Op::Call(_) | high::Op::CallKnown(_) = high[inst].op {
            callees.insert(high[inst].args[0]);
        }
    }
    let mut lowering = Lowering {
        cx,
        high,
        frame_bytes: footprint::frame_bytes(&cx.program, high, &homes, job.behind.map(|fast| &fast.body)),
        job,
        cfg,
        homes,
        out,
        fp,
        frame_end: None,
        start: Block::ENTRY,
        defined: SecondaryMap::new(),
        path: Path::default(),
        arriving: SecondaryMap::new(),
        blocks: SecondaryMap::new(),
        inst: fp,
        handler: None,
        is_hot: false,
        unwind: None,
        exits,
        callees,
        reentries: Vec::new(),
        sent: None,
        entries: FxHashMap::default(),
    };
    lowering.function();
    let name = cx.display_name(lowering.job.id, lowering.job.body);
    lowering.out.finish(name, low::Type::I64, lowering.entries, lowering.frame_bytes)
}

impl Emitter<'_> {
    fn finish(self, name: String, result: low::Type, entries: FxHashMap<Point, Entry>, frame_bytes: u32) -> Lowered {
        let func = low::Func { name, result, body: self.body };
        Lowered { func, refs: self.refs, entries, frame_bytes, faults: self.faults }
    }
}

impl<'a> Lowering<'a> {
    fn function(&mut self) {
        let dispatch = self.prologue();
        for index in 0..self.cfg.order.len() {
            let block = self.cfg.order[index];
            if block != Block::ENTRY {
                self.enter(block);
            }
            self.is_hot = self.cx.options.optimise
                && !self.job.is_rare
                && !self.high[block].cold
                && ((self.job.is_fast && !self.job.func.runs_once) || self.cfg.loop_depth(block) > 0);
            self.offer_reentry(block);
            self.record_block(block);
            self.block(block);
        }
        if let Some((block, number)) = dispatch {
            let edges = self.reentries.iter().map(|&entry| entry.into());
            self.out.body[block].term = Terminator::switch(number, edges);
        }
    }

    fn block(&mut self, block: Block) {
        let data = &self.high[block];
        for (index, &inst) in data.insts.iter().enumerate() {
            self.enter_before(Point::before(block, index));
            let is_caught = data.term.exit == Exit::Catch && index + 1 == data.insts.len();
            (self.inst, self.handler) = (inst, is_caught.then(|| &data.term.edges[1]));
            self.record_operands(inst);
            self.start = self.out.block;
            let result = self.instruction(inst);
            let result = self.enter_after(Point::after(block, index), result);
            self.defined[inst] = result.map(|result| self.out.settle(result, self.high[inst].ty));
            self.record_result(inst);
        }
        self.enter_before(Point::before(block, data.insts.len()));
        self.terminator(&data.term);
    }

    fn terminator(&mut self, term: &Terminator) {
        self.out.body[self.out.block].term = match term.exit {
            Exit::Jump => Terminator::jump(self.edge(&term.edges[0])),
            Exit::Catch => {
                // The handler is lowered even if nothing above turned out to throw.
                self.edge(&term.edges[1]);
                Terminator::jump(self.edge(&term.edges[0]))
            }
            Exit::Branch => {
                let test = self.get(term.operand.expect("a branch has a test"));
                let test = self.out.word(test);
                Terminator::branch(test, self.edge(&term.edges[0]), self.edge(&term.edges[1]))
            }
            Exit::Return => {
                let value = match term.operand {
                    Some(value) => {
                        // Callers trust the tag of an int32 result.
                        let value = self.get(value);
                        let promised = Some(self.job.func.result).filter(|&result| result != high::Type::VALUE);
                        let value = self.out.settle(value, promised.map_or(value.ty, |result| value.ty.meet(result)));
                        self.out.boxed(value)
                    }
                    None => self.out.i64(aotc_layout::value::UNDEFINED),
                };
                Terminator::ret(Some(value))
            }
            Exit::Unreachable | Exit::Switch => Terminator::default(),
        };
    }

    /// A new block that does what the edge needs and then takes it.
    fn edge(&mut self, edge: &Edge) -> Block {
        let (from, path) = (self.out.block, self.path.clone());
        let start = self.out.new_block();
        self.out.body[start].cold |= self.high[edge.to].cold;
        self.out.block = start;
        let params = &self.high[edge.to].params;
        let mut args = Vec::with_capacity(params.len());
        for (&arg, &param) in edge.args.iter().zip(params) {
            let arg = self.get(arg);
            args.push(self.out.convert(arg, Rep::of(self.high[param].ty)));
        }
        self.arrive_at(edge.to);
        let target = self.target(edge.to);
        self.out.jump(target, &args, from);
        self.path = path;
        start
    }

    fn target(&mut self, block: Block) -> Block {
        *self.blocks[block].get_or_insert_with(|| {
            let target = self.out.body.add_block();
            self.out.body[target].cold = self.high[block].cold;
            for &param in &self.high[block].params {
                let (ty, rep) = (self.high[param].ty, Rep::of(self.high[param].ty));
                self.defined[param] = Some(rep.holding(self.out.body.add_param(target, rep.machine_type()), ty));
            }
            target
        })
    }

    fn enter(&mut self, block: Block) {
        self.out.block = self.target(block);
        self.path = self.arriving[block].take().expect("a predecessor comes first");
        self.path.site.take_if(|_| self.cfg.loop_headed_by(block).is_some());
        if self.homes.disturbed.contains(block) {
            self.path.forget(|_| true);
        }
    }
}
