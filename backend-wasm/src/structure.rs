//! Nests a reducible graph into `block`, `loop` and `if`, after Ramsey, "Beyond Relooper".
//!
//! A block with one way in is written where that edge is. Any other is *labelled*: it follows the end
//! of a construct that encloses its dominator, so every edge to it is a forward `br`. The exits of a
//! loop are labelled outside it, so nesting does not grow with the length of the function.
//!
//! Engines tend to lay out the false side of a test next, so the rarer side is made the true one.

use crate::encode::Encoder;
use crate::flow::Flow;
use aotc_ir::low::Op;
use aotc_ir::{Block, Cfg, Exit};
use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;
use wasm_encoder::{BlockType, Instruction};

/// Where control goes if it runs off the end of the code being written, if that is of any use.
type Follow = Option<Block>;

enum Task {
    /// Writes a block and all that it dominates.
    Tree(Block, Follow),
    Edge(Block, Block, Follow),
    Else,
    End,
}

pub fn emit(flow: &Flow, encoder: &mut Encoder) {
    let cfg = Cfg::new(&flow.body);
    let mut writer = Writer {
        flow,
        cfg: &cfg,
        encoder,
        inner: SecondaryMap::new(),
        outer: SecondaryMap::new(),
        is_labelled: SecondaryMap::new(),
        label_level: SecondaryMap::new(),
        loop_level: SecondaryMap::new(),
        level: 0,
        tasks: vec![Task::Tree(Block::ENTRY, None)],
    };
    cfg.order[1..].iter().for_each(|&block| writer.find_label(block));
    while let Some(task) = writer.tasks.pop() {
        match task {
            Task::Tree(block, follow) => writer.tree(block, follow),
            Task::Edge(from, to, follow) => writer.edge(from, to, follow),
            Task::Else => writer.encoder.control(Instruction::Else),
            Task::End => {
                writer.level -= 1;
                writer.encoder.control(Instruction::End);
            }
        }
    }
}

struct Writer<'a, 'b> {
    flow: &'a Flow,
    cfg: &'a Cfg,
    encoder: &'a mut Encoder<'b>,
    /// The labelled blocks that follow each block, in reverse postorder: within its loop, and after it.
    inner: SecondaryMap<Block, SmallVec<[Block; 2]>>,
    outer: SecondaryMap<Block, SmallVec<[Block; 2]>>,
    is_labelled: SecondaryMap<Block, bool>,
    /// The nesting level of the construct that ends before a block, and of the loop that it heads.
    label_level: SecondaryMap<Block, u32>,
    loop_level: SecondaryMap<Block, u32>,
    level: u32,
    /// What is left to write, last first.
    tasks: Vec<Task>,
}

impl Writer<'_, '_> {
    fn find_label(&mut self, block: Block) {
        let cfg = self.cfg;
        let dominator = cfg.idom(block).expect("only the entry has no dominator");
        let ways_in = cfg.preds[block].iter().filter(|&&from| cfg.rank(from) < cfg.rank(block)).count();
        let needs_label = ways_in > 1 || self.flow.body[dominator].term.exit == Exit::Switch;
        if !needs_label && self.flow.body[block].term.edges.is_empty() {
            return;
        }
        let around = std::iter::successors(cfg.innermost_loop(dominator), |&id| cfg.loops[id].parent);
        // The loops around the block are also around its dominator, apart from one that it heads.
        let shared_depth = cfg.loop_depth(block) - u32::from(cfg.loop_headed_by(block).is_some());
        match around.take_while(|&id| cfg.loops[id].depth > shared_depth).last() {
            Some(left) => self.outer[cfg.loops[left].header].push(block),
            None if needs_label => self.inner[dominator].push(block),
            None => return,
        }
        self.is_labelled[block] = true;
    }

    /// Opens a construct, and plans its end.
    fn open(&mut self, construct: Instruction) -> u32 {
        self.encoder.control(construct);
        self.tasks.push(Task::End);
        self.level += 1;
        self.level
    }

    /// Opens a `block` for each of `labelled`, and returns what follows the innermost.
    fn open_labels(&mut self, labelled: &[Block], mut follow: Follow) -> Follow {
        for &block in labelled.iter().rev() {
            self.tasks.push(Task::Tree(block, follow));
            self.label_level[block] = self.open(Instruction::Block(BlockType::Empty));
            follow = Some(block);
        }
        follow
    }

    fn tree(&mut self, block: Block, follow: Follow) {
        let exits = std::mem::take(&mut self.outer[block]);
        let follow = self.open_labels(&exits, follow);
        if self.cfg.loop_headed_by(block).is_some() {
            self.loop_level[block] = self.open(Instruction::Loop(BlockType::Empty));
        }
        self.inside(block, follow);
    }

    /// Writes the block itself, and the labelled blocks that lie inside its loop if it heads one.
    fn inside(&mut self, block: Block, follow: Follow) {
        let term = &self.flow.body[block].term;
        let mut labelled = std::mem::take(&mut self.inner[block]);
        // The first join can follow the end of this block's own `if`, which saves a construct.
        let fits_if = |join: &Block| term.successors().all(|to| to == *join || !self.needs_br(block, to));
        let is_choice = term.exit == Exit::Branch && term.edges[0].to != term.edges[1].to;
        let join = labelled.first().copied().filter(|join| is_choice && fits_if(join));
        labelled.drain(..usize::from(join.is_some()));
        let follow = self.open_labels(&labelled, follow);
        if is_choice {
            return self.branch(block, join, follow);
        }
        self.encoder.steps(&self.flow.code[block]);
        match term.exit {
            Exit::Jump => self.edge(block, term.edges[0].to, follow),
            Exit::Branch => {
                self.encoder.control(Instruction::Drop);
                self.edge(block, term.edges[0].to, follow);
            }
            Exit::Switch => {
                let mut depths: Vec<u32> = term.successors().map(|to| self.depth_of(block, to)).collect();
                let default = depths.pop().expect("a switch has an edge");
                while depths.pop_if(|last| *last == default).is_some() {}
                self.encoder.control(Instruction::BrTable(depths.into(), default));
            }
            Exit::Return => self.encoder.control(Instruction::Return),
            Exit::Unreachable | Exit::Catch => self.encoder.control(Instruction::Unreachable),
        }
    }

    fn branch(&mut self, block: Block, join: Option<Block>, follow: Follow) {
        let body = &self.flow.body;
        let (yes, no) = (body[block].term.edges[0].to, body[block].term.edges[1].to);
        let falls_through = |to: Block| match join {
            Some(join) => to == join,
            None => Some(to) == follow && self.needs_br(block, yes) && self.needs_br(block, no),
        };
        let claim = |to: Block| {
            let leaves_loop = self.cfg.loop_depth(to) < self.cfg.loop_depth(block);
            (!falls_through(to), body[to].cold, self.needs_br(block, to), leaves_loop)
        };
        // Cranelift makes a Boolean to negate an ordering of floats, which has no opposite.
        let test = body[block].term.operand.map(|test| body[test].op);
        let resists = matches!(test, Some(Op::Binary(op)) if op.is_comparison() && op.negated().is_none());
        let inverted = claim(no) > claim(yes) && (!resists || body[no].cold != body[yes].cold);
        let (side, main) = if inverted { (no, yes) } else { (yes, no) };
        self.encoder.test(&self.flow.code[block], inverted);
        // Cranelift puts the moves that a `br_if` needs right after it, and the usual path jumps over them. In an
        // `if` they are out of the way. Only a path that calls something has much to move.
        let is_guard = !body[block].cold
            && body[side].cold
            && body[side].term.edges.is_empty()
            && body[side].insts.iter().any(|&inst| body[inst].op.is_call());
        // A hint takes four bytes, and a path that ends at once is out of the way without one.
        let is_worth_hint =
            |cold: Block| !body[cold].term.edges.is_empty() || (self.cfg.loop_depth(block) > 0 && !is_guard);
        if !body[block].cold && body[side].cold != body[main].cold {
            let cold = if body[side].cold { side } else { main };
            if is_worth_hint(cold) {
                self.encoder.hint(cold == main);
            }
        }
        if let Some(join) = join {
            self.tasks.push(Task::Tree(join, follow));
            self.label_level[join] = self.open(Instruction::If(BlockType::Empty));
            if main != join {
                self.tasks.extend([Task::Edge(block, main, Some(join)), Task::Else]);
            }
            self.tasks.push(Task::Edge(block, side, Some(join)));
            return;
        }
        self.tasks.push(Task::Edge(block, main, follow));
        if self.needs_br(block, side) && !is_guard {
            self.encoder.control(Instruction::BrIf(self.depth_of(block, side)));
        } else {
            self.open(Instruction::If(BlockType::Empty));
            self.tasks.push(Task::Edge(block, side, self.is_forward_br(block, main).then_some(main)));
        }
    }

    fn edge(&mut self, from: Block, to: Block, follow: Follow) {
        if !self.needs_br(from, to) {
            self.tasks.push(Task::Tree(to, follow));
        } else if self.is_backward(from, to) || follow != Some(to) {
            self.encoder.control(Instruction::Br(self.depth_of(from, to)));
        }
    }

    fn is_backward(&self, from: Block, to: Block) -> bool {
        self.cfg.rank(to) <= self.cfg.rank(from)
    }

    fn is_forward_br(&self, from: Block, to: Block) -> bool {
        self.is_labelled[to] && !self.is_backward(from, to)
    }

    fn needs_br(&self, from: Block, to: Block) -> bool {
        self.is_labelled[to] || self.is_backward(from, to)
    }

    fn depth_of(&self, from: Block, to: Block) -> u32 {
        self.level - if self.is_backward(from, to) { self.loop_level[to] } else { self.label_level[to] }
    }
}
