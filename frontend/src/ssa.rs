//! Builds SSA while code is emitted, by the method of Braun and others.
//!
//! A read walks back from its block to a definition, and leaves a parameter at each join on the way.
//! A loop's header is sealed once its back edges exist, and only then are its parameters' arguments
//! found. Code is emitted in the order of the source, so all that lies between a join and its dominator
//! is emitted between them: if nothing wrote the variable in that time, the walk skips to the dominator.
//! Other redundant parameters are left for the midend.
//!
//! Code after a jump goes to blocks that nothing reaches and whose edges are not recorded, so callers
//! need not ask whether they are live.

use crate::scope::{ScopeId, VarId};
use aotc_ir::high::{Body, Constant, Op, Origin, Type};
use aotc_ir::{Block, Terminator, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// Something that may hold different values at different places.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Local {
    Variable(VarId),
    Environment(ScopeId),
    Temporary(u32),
}

#[derive(Clone, Default)]
struct BlockState {
    /// Each is a block and the index of its edge.
    incoming: SmallVec<[(Block, u8); 2]>,
    /// Its immediate dominator, and its depth in that tree.
    dominator: Option<Block>,
    depth: u32,
    /// The clock when it was entered or sealed, and when it ended.
    joined: u32,
    ended: u32,
    throws: bool,
    is_open: bool,
    /// While it is open: what each of its parameters stands for.
    waiting: Vec<Local>,
}

pub struct Builder {
    pub body: Body,
    current: Block,
    states: SecondaryMap<Block, BlockState>,
    definitions: FxHashMap<(Block, Local), Value>,
    /// Parameters, by index, that still lack arguments.
    unfilled: Vec<(Block, usize, Local)>,
    temporaries: u32,
    /// Counts writes.
    clock: u32,
    writes: FxHashMap<Local, SmallVec<[u32; 2]>>,
}

impl Builder {
    pub fn new(body: Body) -> Builder {
        let (states, definitions, unfilled, writes) = Default::default();
        Builder { body, current: Block::ENTRY, states, definitions, unfilled, temporaries: 0, clock: 0, writes }
    }

    pub fn block(&mut self) -> Block {
        self.body.add_block()
    }

    pub fn is_reached(&self, block: Block) -> bool {
        block == Block::ENTRY || !self.states[block].incoming.is_empty()
    }

    pub fn is_live(&self) -> bool {
        self.is_reached(self.current)
    }

    /// Goes on in a block to which no more edges will be added.
    pub fn enter(&mut self, block: Block) {
        self.states[block].joined = self.clock;
        // From the last edge to the first, the answer only moves up, so a long list costs one walk.
        let sources = self.states[block].incoming.iter().rev().map(|edge| edge.0);
        if let Some(dominator) = sources.reduce(|a, b| self.common_dominator(a, b)) {
            let depth = self.states[dominator].depth + 1;
            (self.states[block].dominator, self.states[block].depth) = (Some(dominator), depth);
        }
        self.current = block;
    }

    /// Jumps to a block and enters it.
    pub fn fall_into(&mut self, block: Block) {
        self.jump(block);
        self.enter(block);
    }

    pub fn open_loop(&mut self) -> Block {
        let header = self.block();
        self.states[header].is_open = true;
        self.fall_into(header);
        header
    }

    /// Says that all the back edges exist.
    pub fn seal(&mut self, header: Block) {
        let state = &mut self.states[header];
        (state.is_open, state.joined) = (false, self.clock);
        self.unfilled.extend(state.waiting.drain(..).enumerate().map(|(index, local)| (header, index, local)));
        self.fill();
    }

    pub fn mark_cold(&mut self) {
        self.body[self.current].cold = self.current != Block::ENTRY;
    }

    /// An instruction whose exception is caught must be the only one in its block that may throw.
    pub fn append(&mut self, inst: Value, throws: bool, is_caught: bool) {
        if throws && is_caught && self.states[self.current].throws {
            let next = self.block();
            self.fall_into(next);
        }
        self.states[self.current].throws |= throws;
        self.body[self.current].insts.push(inst);
    }

    /// Ends the block. What follows is dead until another is entered.
    pub fn end(&mut self, term: Terminator) {
        if self.is_live() {
            for (index, edge) in term.edges.iter().enumerate() {
                self.states[edge.to].incoming.push((self.current, index as u8));
            }
            self.states[self.current].ended = self.clock;
            self.body[self.current].term = term;
            self.current = self.block();
        }
    }

    fn common_dominator(&self, mut a: Block, mut b: Block) -> Block {
        while a != b {
            if self.states[a].depth > self.states[b].depth {
                std::mem::swap(&mut a, &mut b);
            }
            b = self.states[b].dominator.unwrap_or(Block::ENTRY);
        }
        a
    }

    pub fn jump(&mut self, to: Block) {
        self.end(Terminator::jump(to));
    }

    pub fn temporary(&mut self) -> Local {
        self.temporaries += 1;
        Local::Temporary(self.temporaries)
    }

    pub fn write(&mut self, local: Local, value: Value) {
        self.definitions.insert((self.current, local), value);
        self.clock += 1;
        self.writes.entry(local).or_default().push(self.clock);
    }

    pub fn read(&mut self, local: Local) -> Value {
        let value = self.find(self.current, local);
        self.fill();
        value
    }

    fn unchanged_since_dominator(&self, block: Block, local: Local) -> Option<Block> {
        let state = &self.states[block];
        let dominator = state.dominator.filter(|_| !state.is_open)?;
        if state.incoming.len() == 1 {
            return Some(dominator);
        }
        let writes = self.writes.get(&local).map_or(&[][..], |writes| writes);
        let later = writes.partition_point(|&time| time <= self.states[dominator].ended);
        writes.get(later).is_none_or(|&time| time > state.joined).then_some(dominator)
    }

    /// The value at the end of a block.
    fn find(&mut self, start: Block, local: Local) -> Value {
        let mut block = start;
        let mut passed = SmallVec::<[Block; 8]>::new();
        let value = loop {
            if let Some(&value) = self.definitions.get(&(block, local)) {
                break value;
            }
            passed.push(block);
            if let Some(dominator) = self.unchanged_since_dominator(block, local) {
                block = dominator;
                continue;
            }
            let state = &mut self.states[block];
            match (state.is_open, state.incoming.as_slice()) {
                (_, []) => {
                    let value = self.body.add_node(Op::Const(Constant::Undefined), &[], Type::ANY, Origin::default());
                    self.body[block].insts.insert(0, value);
                    break value;
                }
                (true, _) => {
                    state.waiting.push(local);
                    break self.body.add_param(block, Type::ANY);
                }
                (false, _) => {
                    self.unfilled.push((block, self.body[block].params.len(), local));
                    break self.body.add_param(block, Type::ANY);
                }
            }
        };
        self.definitions.extend(passed.into_iter().map(|block| ((block, local), value)));
        value
    }

    fn fill(&mut self) {
        while let Some((block, index, local)) = self.unfilled.pop() {
            for position in 0..self.states[block].incoming.len() {
                let (from, edge) = self.states[block].incoming[position];
                let value = self.find(from, local);
                let args = &mut self.body[from].term.edges[usize::from(edge)].args;
                if args.len() <= index {
                    args.resize(index + 1, value);
                }
                args[index] = value;
            }
        }
    }

    pub fn finish(mut self) -> Body {
        for block in self.body.blocks.keys() {
            if !self.is_reached(block) {
                self.body[block] = aotc_ir::BlockData::default();
            }
        }
        self.body
    }
}
