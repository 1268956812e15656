//! The graph of one function: blocks with parameters, and nodes that each define one value.

use cranelift_entity::{PrimaryMap, entity_impl};
use smallvec::{SmallVec, smallvec};
use std::fmt::Debug;

/// A block parameter or an instruction, and the value that it defines.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(u32);
entity_impl!(Value, "v");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Block(u32);
entity_impl!(Block, "b");

pub type Args = SmallVec<[Value; 4]>;

/// The opcodes of one level of the IR.
pub trait Level: Copy + Debug {
    type Type: Copy + Debug;
    /// Where a node came from in the source.
    type Origin: Copy + Debug + Default;
    /// The opcode of a block parameter.
    const PARAM: Self;
}

#[derive(Clone, Debug)]
pub struct Node<O: Level> {
    pub op: O,
    pub args: Args,
    pub ty: O::Type,
    pub origin: O::Origin,
}

/// A jump, with a value for each parameter of its target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    pub to: Block,
    pub args: Args,
}

impl Edge {
    pub fn new(to: Block, args: &[Value]) -> Self {
        Edge { to, args: args.into() }
    }
}

impl From<Block> for Edge {
    fn from(to: Block) -> Self {
        Edge::new(to, &[])
    }
}

/// How control leaves a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Exit {
    /// Takes its only edge.
    Jump,
    /// Takes the first edge if the operand is `true` (low: a non-zero `i32`), else the second.
    Branch,
    /// Low only. Takes the edge that the unsigned operand indexes, or the last if there is none.
    Switch,
    /// High only. Takes the second edge if the block's last instruction threw, else the first.
    /// No other instruction of the block may throw, and the second edge never sees that one's value.
    Catch,
    /// Returns the operand, if there is one.
    Return,
    /// Never reached. Low code traps here.
    #[default]
    Unreachable,
}

#[derive(Clone, Debug, Default)]
pub struct Terminator {
    pub exit: Exit,
    pub operand: Option<Value>,
    /// Several edges may lead to one block.
    pub edges: SmallVec<[Edge; 2]>,
}

impl Terminator {
    pub fn jump(edge: impl Into<Edge>) -> Self {
        Terminator { exit: Exit::Jump, operand: None, edges: smallvec![edge.into()] }
    }

    pub fn branch(test: Value, yes: impl Into<Edge>, no: impl Into<Edge>) -> Self {
        Terminator { exit: Exit::Branch, operand: Some(test), edges: smallvec![yes.into(), no.into()] }
    }

    pub fn switch(index: Value, edges: impl IntoIterator<Item = Edge>) -> Self {
        Terminator { exit: Exit::Switch, operand: Some(index), edges: edges.into_iter().collect() }
    }

    pub fn catch(next: impl Into<Edge>, handler: impl Into<Edge>) -> Self {
        Terminator { exit: Exit::Catch, operand: None, edges: smallvec![next.into(), handler.into()] }
    }

    pub fn ret(value: Option<Value>) -> Self {
        Terminator { exit: Exit::Return, operand: value, edges: SmallVec::new() }
    }

    pub fn successors(&self) -> impl DoubleEndedIterator<Item = Block> + '_ {
        self.edges.iter().map(|edge| edge.to)
    }

    pub fn uses(&self) -> impl Iterator<Item = Value> + '_ {
        self.operand.into_iter().chain(self.edges.iter().flat_map(|edge| edge.args.iter().copied()))
    }

    pub fn uses_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.operand.iter_mut().chain(self.edges.iter_mut().flat_map(|edge| edge.args.iter_mut()))
    }
}

#[derive(Clone, Debug, Default)]
pub struct BlockData {
    pub params: Vec<Value>,
    pub insts: Vec<Value>,
    pub term: Terminator,
    /// Rarely run, so best placed out of line.
    pub cold: bool,
}

/// Nodes that no block lists, and blocks that the entry does not reach, are garbage to be ignored.
#[derive(Clone, Debug)]
pub struct Body<O: Level> {
    pub nodes: PrimaryMap<Value, Node<O>>,
    pub blocks: PrimaryMap<Block, BlockData>,
}

impl<O: Level> Default for Body<O> {
    fn default() -> Self {
        let mut blocks = PrimaryMap::new();
        blocks.push(BlockData::default());
        Body { nodes: PrimaryMap::new(), blocks }
    }
}

impl Block {
    /// Its parameters are the function's, and no edge leads to it.
    pub const ENTRY: Block = Block(0);
}

impl<O: Level> Body<O> {
    pub fn add_block(&mut self) -> Block {
        self.blocks.push(BlockData::default())
    }

    pub fn add_param(&mut self, block: Block, ty: O::Type) -> Value {
        let param = self.add_node(O::PARAM, &[], ty, O::Origin::default());
        self.blocks[block].params.push(param);
        param
    }

    /// Makes a node that is not yet in any block.
    pub fn add_node(&mut self, op: O, args: &[Value], ty: O::Type, origin: O::Origin) -> Value {
        self.nodes.push(Node { op, args: args.into(), ty, origin })
    }

    pub fn append(&mut self, block: Block, op: O, args: &[Value], ty: O::Type, origin: O::Origin) -> Value {
        let inst = self.add_node(op, args, ty, origin);
        self.blocks[block].insts.push(inst);
        inst
    }

    /// Rewrites every use in every block.
    pub fn map_uses(&mut self, mut replacement: impl FnMut(Value) -> Value) {
        for block in self.blocks.values_mut() {
            for &inst in &block.insts {
                for arg in &mut self.nodes[inst].args {
                    *arg = replacement(*arg);
                }
            }
            for used in block.term.uses_mut() {
                *used = replacement(*used);
            }
        }
    }

    /// The number of instructions in all blocks.
    pub fn size(&self) -> usize {
        self.blocks.values().map(|block| block.insts.len()).sum()
    }
}

impl<O: Level> std::ops::Index<Value> for Body<O> {
    type Output = Node<O>;
    fn index(&self, value: Value) -> &Node<O> {
        &self.nodes[value]
    }
}

impl<O: Level> std::ops::IndexMut<Value> for Body<O> {
    fn index_mut(&mut self, value: Value) -> &mut Node<O> {
        &mut self.nodes[value]
    }
}

impl<O: Level> std::ops::Index<Block> for Body<O> {
    type Output = BlockData;
    fn index(&self, block: Block) -> &BlockData {
        &self.blocks[block]
    }
}

impl<O: Level> std::ops::IndexMut<Block> for Body<O> {
    fn index_mut(&mut self, block: Block) -> &mut BlockData {
        &mut self.blocks[block]
    }
}
