//! Walks each fast body, and gives what costs time in it to the line that it comes from.

use super::operations::PROFILE;
use super::sites::{Indices, Sites};
use super::{File, Kind, Remark, Review};
use aotc_ir::high::{Body, FuncId, Op, Origin};
use aotc_ir::{Block, Cfg, Exit, Value};
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;

/// How many times more a cost counts for each loop around it, and how many loops count.
const TRIPS: u32 = 4;
const MAX_LOOPS: u32 = 3;

/// What one instruction costs.
pub struct Finding {
    pub kind: Kind,
    pub what: String,
    pub why: String,
    pub help: Option<&'static str>,
    /// Against a check, which is one.
    pub cost: u32,
}

impl Finding {
    pub fn new(kind: Kind, what: impl Into<String>, why: impl Into<String>) -> Finding {
        let cost = match kind {
            Kind::Check | Kind::Function => 1,
            Kind::Lookup => 6,
            Kind::Call => 8,
            Kind::Allocation => 12,
            Kind::Generic => 20,
        };
        Finding { kind, what: what.into(), why: why.into(), help: None, cost }
    }

    pub fn help(self, help: &'static str) -> Finding {
        Finding { help: Some(help), ..self }
    }

    /// For what a program cannot do without.
    pub fn minor(self) -> Finding {
        Finding { cost: 3, ..self }
    }
}

/// One fast body, as it is read.
pub struct Reader<'a> {
    pub review: &'a Review<'a>,
    pub owner: FuncId,
    pub body: &'a Body,
    pub cfg: Cfg,
    pub sites: Sites<'a>,
    /// The blocks that only errors and unusual cases reach.
    pub rare: EntitySet<Block>,
    pub block_of: SecondaryMap<Value, Option<Block>>,
    pub uses: super::escapes::Uses,
    /// For the header of a loop, an instruction in that loop that may run any code.
    pub calls_in_loops: FxHashMap<Block, Value>,
}

fn rare_blocks(body: &Body, cfg: &Cfg) -> EntitySet<Block> {
    let mut rare = EntitySet::new();
    for &block in &cfg.order {
        let is_handled = |from: Block| body[from].term.exit == Exit::Catch && body[from].term.edges[1].to == block;
        let mut earlier = cfg.preds[block].iter().filter(|&&from| cfg.rank(from) < cfg.rank(block));
        let is_only_reached_rarely = earlier.all(|&from| rare.contains(from) || is_handled(from));
        let throws = body[block].insts.last().is_some_and(|&last| body[last].op == Op::Throw);
        if body[block].cold || (block != Block::ENTRY && (throws || is_only_reached_rarely)) {
            rare.insert(block);
        }
    }
    rare
}

impl<'a> Reader<'a> {
    fn new(review: &'a Review<'a>, owner: FuncId, indices: &mut Indices) -> Reader<'a> {
        let func = &review.fast.bodies[&owner];
        let (body, cfg) = (&func.body, Cfg::new(&func.body));
        let (rare, mut block_of) = (rare_blocks(body, &cfg), SecondaryMap::new());
        for &block in &cfg.order {
            body[block].params.iter().chain(&body[block].insts).for_each(|&value| block_of[value] = Some(block));
        }
        let runs_anything = |&&inst: &&Value| {
            let effects = review.cx.program.effects(body, inst);
            effects.collects && !effects.reads.is_empty()
        };
        let calls = cfg.loops.values().filter_map(|cycle| {
            let mut insts = cycle.blocks.iter().flat_map(|&block| &body[block].insts);
            Some((cycle.header, *insts.find(runs_anything)?))
        });
        let (calls_in_loops, uses) = (calls.collect(), super::escapes::find_uses(body, &cfg));
        let sites = Sites::new(review, owner, func, indices);
        Reader { review, owner, body, cfg, sites, rare, block_of, uses, calls_in_loops }
    }

    /// Such as ` at main.js:3`, or nothing if the program's text has no such place.
    pub fn at(&self, origin: Origin) -> String {
        self.sites.place(origin).map_or_else(String::new, |place| format!(" at {}", self.review.location(place.origin)))
    }

    /// With the number of its file.
    fn remark(&self, block: Block, inst: Value) -> Option<(u32, Remark)> {
        let (review, origin) = (self.review, self.body[inst].origin);
        let (depth, is_hot) = (self.cfg.loop_depth(block), review.prediction.hot.contains(self.owner));
        // A peeled first trip repeats what its loop has, and the checks that the loop is rid of.
        if (depth == 0 && !is_hot) || depth < self.sites.loop_depth(origin) {
            return None;
        }
        let Finding { kind, what, why, help, cost } = self.finding(block, inst)?;
        let place = self.sites.place(origin)?;
        let (line, column) = review.position(place.origin);
        let runs = self.sites.runs(&place);
        let within = place.builtin.filter(|_| kind != Kind::Check);
        let remark = Remark {
            kind,
            offset: place.origin.offset,
            line,
            column,
            function: review.function(place.func),
            loop_in: (depth > 0).then(|| review.function(self.owner)),
            what: within.map_or_else(String::new, |id| format!("inside {}, ", review.function(id))) + &what,
            why,
            help: help.filter(|&help| help != PROFILE || review.prediction.observed.heat(place.func).is_none()),
            runs,
            weight: u64::from(cost) * u64::from(runs.unwrap_or(TRIPS.pow((depth + u32::from(is_hot)).min(MAX_LOOPS)))),
        };
        Some((place.origin.file, remark))
    }
}

impl Review<'_> {
    /// Code that is inlined in several places gets each remark once, as it is where it costs most.
    pub(super) fn add_remarks(&self, files: &mut [File]) {
        let (mut indices, mut known) = (Indices::default(), FxHashMap::default());
        for &owner in self.fast.bodies.keys() {
            let reader = Reader::new(self, owner, &mut indices);
            for &block in reader.cfg.order.iter().filter(|&&block| !reader.rare.contains(block)) {
                for (file, remark) in reader.body[block].insts.iter().filter_map(|&inst| reader.remark(block, inst)) {
                    let remarks = &mut files[file as usize].remarks;
                    let index = *known.entry((file, remark.offset, remark.what.clone())).or_insert(remarks.len());
                    match remarks.get_mut(index) {
                        Some(same) if same.weight < remark.weight => *same = remark,
                        Some(_) => {}
                        None => remarks.push(remark),
                    }
                }
            }
        }
    }
}
