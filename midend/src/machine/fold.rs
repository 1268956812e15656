//! Folds constants and branches, applies the peephole rules and numbers values, in one walk down the
//! dominator tree.
//!
//! A pure instruction is replaced by an equal one that dominates it. Constants, and comparisons from
//! other blocks, get one number but stay where they are: they are cheaper to redo than to keep in a
//! register. A test that a dominating branch has decided is not made again.
//!
//! A load repeats an earlier one if nothing on any path between them writes memory. Cold code loads again, so
//! that hot code need not keep the value for it.

use super::bits::Bits;
use super::peephole::{self, Rewrite};
use crate::graph::{Aliases, Incoming, incoming_edges};
use aotc_ir::low::{BinaryOp, Body, Op, Type, UnaryOp};
use aotc_ir::{Block, Cfg, Exit, Terminator, Value};
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use rustc_hash::FxHashMap;

/// Returns whether an edge went away.
pub fn run(body: &mut Body) -> bool {
    let cfg = Cfg::new(body);
    let incoming = incoming_edges(body, &cfg.order);
    let mut folder = Folder {
        bits: SecondaryMap::with_capacity(body.nodes.len()),
        body,
        cfg: &cfg,
        block: Block::ENTRY,
        aliases: Aliases::default(),
        numbers: SecondaryMap::new(),
        available: FxHashMap::default(),
        decided: FxHashMap::default(),
        memory: 0,
        last_memory: 0,
        memory_at_end: SecondaryMap::new(),
    };
    let mut lost_edges = false;
    let mut pending = vec![Block::ENTRY];
    while let Some(block) = pending.pop() {
        folder.enter(block, &incoming);
        let insts = std::mem::take(&mut folder.body[block].insts);
        folder.body[block].insts.reserve(insts.len());
        for inst in insts {
            for arg in &mut folder.body[inst].args {
                *arg = folder.aliases.resolve(*arg);
            }
            let result = folder.place(inst);
            if result != inst {
                folder.aliases.set(inst, result);
            }
        }
        folder.memory_at_end[block] = Some(folder.memory);
        lost_edges |= folder.fold_terminator();
        pending.extend(cfg.children[block].iter().rev());
    }
    lost_edges
}

/// The last part is the state of memory for a load, and otherwise zero.
type Expression = (Op, Type, [PackedOption<Value>; 3], u32);

/// The walk is in preorder, so a table entry that does not dominate the current block never will again.
pub struct Folder<'a> {
    pub body: &'a mut Body,
    cfg: &'a Cfg,
    block: Block,
    aliases: Aliases,
    bits: SecondaryMap<Value, Option<Bits>>,
    /// For a value that was kept although an equal one exists, that one.
    numbers: SecondaryMap<Value, PackedOption<Value>>,
    available: FxHashMap<Expression, (Value, Block)>,
    /// The outcome of a test in all that a block dominates.
    decided: FxHashMap<Value, (bool, Block)>,
    /// Numbers the states of memory: the current one, the highest so far, and those in which blocks end.
    memory: u32,
    last_memory: u32,
    memory_at_end: SecondaryMap<Block, Option<u32>>,
}

impl Folder<'_> {
    pub fn bits(&self, value: Value) -> Bits {
        self.bits[value].unwrap_or_else(|| Bits::unknown(self.body[value].ty))
    }

    pub fn number(&self, value: Value) -> Value {
        self.numbers[value].expand().unwrap_or(value)
    }

    /// Adds an instruction before the one being folded.
    pub fn emit(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
        let inst = self.body.add_node(op, args, ty, ());
        self.place(inst)
    }

    /// Whether `test` is non-zero in the current block, if that is known.
    pub fn truth(&self, test: Value) -> Option<bool> {
        if let Op::Symbol(_) = self.body[test].op {
            return Some(true);
        }
        let decided = self.decided.get(&self.number(test)).filter(|(_, below)| self.cfg.dominates(*below, self.block));
        self.bits(test).truth().or(decided.map(|&(truth, _)| truth))
    }

    /// Strips comparisons with zero from a test, and says whether that turned it round.
    pub fn bare_test(&self, mut test: Value) -> (Value, bool) {
        let mut inverted = false;
        loop {
            let node = &self.body[test];
            match node.op {
                Op::Unary(UnaryOp::I32Eqz) => inverted = !inverted,
                Op::Binary(BinaryOp::I32Ne) if self.bits(node.args[1]).max == 0 => {}
                _ => return (test, inverted),
            }
            test = node.args[0];
        }
    }

    fn forget_memory(&mut self) {
        self.last_memory += 1;
        self.memory = self.last_memory;
    }

    fn enter(&mut self, block: Block, incoming: &Incoming) {
        self.block = block;
        let mut states = incoming[block].iter().map(|&(from, _)| self.memory_at_end[from]);
        match states.next().flatten().filter(|&first| states.all(|state| state == Some(first))) {
            Some(state) => self.memory = state,
            None => self.forget_memory(),
        }
        if let [(from, _)] = incoming[block][..]
            && let Terminator { exit: Exit::Branch, operand: Some(test), edges } = &self.body[from].term
        {
            self.decided.insert(self.number(*test), (edges[0].to == block, block));
        }
        for (index, param) in self.body[block].params.clone().into_iter().enumerate() {
            let edges = incoming[block].iter().flat_map(|&(from, edge)| self.candidates(from, edge, block));
            let bits = edges.map(|edge| self.bits(edge.args[index])).reduce(Bits::either);
            self.bits[param] = bits;
            if let Some(constant) = bits.and_then(Bits::constant) {
                let constant = self.emit_early(constant, param);
                self.aliases.set(param, constant);
            }
        }
    }

    /// The edges from `from` to `to` that were, or may have been, edge number `edge` before folding.
    fn candidates(&self, from: Block, edge: u32, to: Block) -> impl Iterator<Item = &aotc_ir::Edge> {
        let term = &self.body[from].term;
        let edges =
            if term.exit == Exit::Switch { &term.edges[edge as usize..=edge as usize] } else { &term.edges[..] };
        edges.iter().filter(move |edge| edge.to == to)
    }

    /// Puts a constant of the type of `like` first among the block's instructions, still to be folded.
    fn emit_early(&mut self, bits: u64, like: Value) -> Value {
        let constant = self.body.add_node(Op::Const(bits), &[], self.body[like].ty, ());
        self.body[self.block].insts.insert(0, constant);
        constant
    }

    /// Simplifies `inst`, and appends it to the block unless another value can stand for it.
    fn place(&mut self, inst: Value) -> Value {
        loop {
            let node = &self.body[inst];
            let bits = Bits::of(node.op, node.ty, |index| self.bits(node.args[index]));
            self.bits[inst] = Some(bits);
            let rewrite = match bits.constant() {
                Some(constant) => (!node.args.is_empty()).then(|| Rewrite::to(Op::Const(constant), &[])),
                None => peephole::rewrite(self, inst),
            };
            match rewrite {
                Some(Rewrite::Value(value)) => return value,
                Some(Rewrite::Op(op, args)) => (self.body[inst].op, self.body[inst].args) = (op, args),
                None => break,
            }
        }
        if let Some(equal) = self.find_equal(inst) {
            return equal;
        }
        self.body[self.block].insts.push(inst);
        inst
    }

    fn find_equal(&mut self, inst: Value) -> Option<Value> {
        if self.body[inst].op.has_side_effects() {
            self.forget_memory();
            return None;
        }
        let node = &self.body[inst];
        if node.op.reads_memory() && self.body[self.block].cold {
            return None;
        }
        let memory = if node.op.reads_memory() { self.memory } else { 0 };
        let operands = std::array::from_fn(|index| node.args.get(index).map(|&arg| self.number(arg)).into());
        let is_constant = node.args.is_empty();
        let is_test = node.op.is_test();
        let entry = self.available.entry((node.op, node.ty, operands, memory)).or_insert((inst, self.block));
        let (equal, home) = *entry;
        if equal == inst {
            return None;
        }
        let dominates = self.cfg.dominates(home, self.block);
        if is_constant || (is_test && dominates) {
            self.numbers[inst] = equal.into();
            return (home == self.block && !is_constant).then_some(equal);
        }
        if !dominates {
            *entry = (inst, self.block);
        }
        dominates.then_some(equal)
    }

    fn fold_terminator(&mut self) -> bool {
        let mut term = std::mem::take(&mut self.body[self.block].term);
        for used in term.uses_mut() {
            *used = self.aliases.resolve(*used);
        }
        let taken = match (term.exit, term.operand) {
            (Exit::Branch, Some(test)) => {
                let (test, inverted) = self.bare_test(test);
                term.operand = Some(test);
                if inverted {
                    term.edges.swap(0, 1);
                }
                self.truth(test).map(|truth| usize::from(!truth))
            }
            (Exit::Switch, Some(index)) => {
                self.bits(index).constant().map(|index| (index as usize).min(term.edges.len() - 1))
            }
            _ => None,
        };
        self.body[self.block].term = match taken {
            Some(edge) => Terminator::jump(term.edges.swap_remove(edge)),
            None => term,
        };
        taken.is_some()
    }
}
