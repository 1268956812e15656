//! Reads high SSA, a line at a time. Values and blocks keep the numbers that the text gives them.
//!
//! To keep tests short, a type may be left out: a constant then has its own, another named value has
//! `value`, and an instruction with no name has `none`. Every function is verified once it is read.

use super::EXITS;
use super::cursor::{Cursor, Parsed};
use super::high::KINDS;
use super::immediate::{Immediate, parse_op};
use crate::high::{
    Body, CellId, Constant, Func, FuncId, FuncKind, Node, Op, Program, ScopeId, ScopeSlot, StaticCell, Type,
};
use crate::{Args, Block, Edge, Terminator, Value};
use rustc_hash::FxHashMap;

/// A function's name, and the number after it if there is one.
type FuncLabel = (String, Option<u32>);

#[derive(Default)]
pub struct Parser<'a> {
    pub line: Cursor<'a>,
    pub program: Program,
    pub funcs: FxHashMap<FuncLabel, FuncId>,
    pub cells: FxHashMap<u32, CellId>,
}

/// The function being read.
struct Open {
    id: FuncId,
    body: Body,
    block: Option<Block>,
    /// Instructions without a name get their numbers last, so they wait here with their positions.
    unnamed: Vec<(Block, usize, Node)>,
}

pub fn parse_high(text: &str) -> Result<Program, String> {
    let mut parser = Parser::default();
    parser.for_each_line(text, Parser::declare)?;
    let mut open = None;
    parser.for_each_line(text, |parser| {
        parser.read_line(&mut open)?;
        if parser.line.at_end() { Ok(()) } else { parser.line.expected("the end of the line") }
    })?;
    if open.is_some() { Err("the last function has no closing `}`".into()) } else { Ok(parser.program) }
}

impl<'a> Parser<'a> {
    fn for_each_line(&mut self, text: &'a str, mut read: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        for (line, number) in text.lines().map(Cursor::new).zip(1..).filter(|(line, _)| !line.at_end()) {
            self.line = line;
            read(self).map_err(|error| format!("line {number}: {error}"))?;
        }
        Ok(())
    }

    pub fn func_label(&mut self) -> Parsed<FuncLabel> {
        self.line.expect("@")?;
        Ok((self.line.name()?, if self.line.eat("#") { Some(self.line.number()?) } else { None }))
    }

    pub fn ensure_slots(&mut self, scope: ScopeId, count: usize) {
        let slots = &mut self.program.scopes[scope].slots;
        slots.extend((slots.len()..count).map(|index| ScopeSlot { name: format!("slot{index}"), is_constant: false }));
    }

    /// The first pass, so that a function can be named before its definition.
    fn declare(&mut self) -> Parsed<()> {
        if !self.line.eat("func") {
            return Ok(());
        }
        let label = self.func_label()?;
        let id = self.program.funcs.push(Func::new(self.program.strings.intern(&label.0), FuncKind::Routine));
        self.header(id)?;
        if label.1.is_none() && self.program.funcs[id].kind == FuncKind::Routine {
            self.program.routines.insert(label.0.clone(), id);
        }
        self.funcs.insert(label, id).map_or(Ok(()), |_| Err("this function is defined twice".into()))
    }

    fn header(&mut self, id: FuncId) -> Parsed<()> {
        if self.line.eat("->") {
            self.program.funcs[id].result = Type::parse(self)?;
        }
        while !self.line.eat("{") {
            if self.line.eat("hints") {
                self.program.funcs[id].hints = self.parenthesised(Type::parse)?;
                continue;
            }
            let (func, line) = (&mut self.program.funcs[id], &mut self.line);
            if let Some(kind) = line.choose(KINDS) {
                func.kind = kind;
                continue;
            }
            match (line.word()?, line.eat("=")) {
                ("class", false) => func.is_class = true,
                ("sloppy", false) => func.is_strict = false,
                ("builtin", false) => func.is_builtin = true,
                ("once", false) => func.runs_once = true,
                ("inline", false) => func.prefers_inlining = true,
                ("reflects", false) => func.reflects = true,
                ("rest", true) => func.rest = Some(line.number()?),
                ("length", true) => func.length = line.number()?,
                ("instance_properties", true) => func.instance_properties = line.number()?,
                (word, _) => return Err(format!("a function cannot be `{word}`")),
            }
        }
        Ok(())
    }

    fn read_line(&mut self, open: &mut Option<Open>) -> Parsed<()> {
        let Some(func) = open else {
            self.line.expect("func")?;
            *open = Some(Open { id: FuncId::parse(self)?, body: Body::default(), block: None, unnamed: Vec::new() });
            self.line = Cursor::default();
            return Ok(());
        };
        if self.line.eat("}") {
            return open.take().map_or(Ok(()), |func| self.close(func));
        }
        let Some(block) = func.block else { return self.block_header(func) };
        match self.line.choose(EXITS) {
            Some(exit) => {
                let operand = self.line.indexed("v").map(Value::from_u32);
                self.line.eat(",");
                let edges = if self.line.at_end() { Vec::new() } else { self.separated(|parser| parser.edge(func))? };
                (func.body[block].term, func.block) = (Terminator { exit, operand, edges: edges.into() }, None);
                Ok(())
            }
            None => self.instruction(func, block),
        }
    }

    fn separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.line.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// An empty list has no parentheses.
    fn parenthesised<T>(&mut self, item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        if !self.line.eat("(") {
            return Ok(Vec::new());
        }
        let items = self.separated(item)?;
        self.line.expect(")").map(|()| items)
    }

    fn value(&mut self) -> Parsed<Value> {
        self.line.indexed("v").map(Value::from_u32).map_or_else(|| self.line.expected("a value"), Ok)
    }

    fn block(&mut self, func: &mut Open) -> Parsed<Block> {
        let Some(block) = self.line.indexed("b").map(Block::from_u32) else { return self.line.expected("a block") };
        while !func.body.blocks.is_valid(block) {
            func.body.add_block();
        }
        Ok(block)
    }

    fn edge(&mut self, func: &mut Open) -> Parsed<Edge> {
        Ok(Edge { to: self.block(func)?, args: self.parenthesised(Parser::value)?.into() })
    }

    fn optional_type(&mut self) -> Parsed<Option<Type>> {
        self.line.eat(":").then(|| Type::parse(self)).transpose()
    }

    fn block_header(&mut self, func: &mut Open) -> Parsed<()> {
        let block = self.block(func)?;
        for (param, ty) in self.parenthesised(|parser| Ok((parser.value()?, parser.optional_type()?)))? {
            define(&mut func.body, param, node(Op::Param, Args::new(), ty.unwrap_or(Type::VALUE)));
            func.body[block].params.push(param);
        }
        (func.body[block].cold, func.block) = (self.line.eat("cold"), Some(block));
        self.line.expect(":")
    }

    fn instruction(&mut self, func: &mut Open, block: Block) -> Parsed<()> {
        let name = self.line.indexed("v").map(Value::from_u32);
        if name.is_some() {
            self.line.expect("=")?;
        }
        let op = parse_op(self)?;
        let args = if self.line.sees("v") { self.separated(Parser::value)?.into() } else { Args::new() };
        let ty = self.optional_type()?.unwrap_or_else(|| if name.is_some() { self.usual_type(op) } else { Type::NONE });
        let insts = &mut func.body.blocks[block].insts;
        insts.push(name.unwrap_or(Value::from_u32(0)));
        match name {
            Some(name) => define(&mut func.body, name, node(op, args, ty)),
            None => func.unnamed.push((block, insts.len() - 1, node(op, args, ty))),
        }
        Ok(())
    }

    fn usual_type(&self, op: Op) -> Type {
        let Op::Const(constant) = op else { return Type::VALUE };
        match constant {
            Constant::Undefined => Type::UNDEFINED,
            Constant::Null => Type::NULL,
            Constant::Hole => Type::HOLE,
            Constant::Bool(_) => Type::BOOL,
            Constant::Number(bits) => Type::of_number(f64::from_bits(bits)),
            Constant::String(_) => Type::STRING,
            Constant::Cell(cell) if matches!(self.program.cells[cell], StaticCell::Symbol { .. }) => Type::SYMBOL,
            Constant::Cell(_) => Type::OBJECT,
        }
    }

    fn close(&mut self, Open { id, mut body, block, unnamed }: Open) -> Parsed<()> {
        if let Some(block) = block {
            return Err(format!("{block} has no terminator"));
        }
        // A use of a number that was never defined must not find an unnamed instruction there.
        let args =
            body.nodes.values().chain(unnamed.iter().map(|(.., node)| node)).flat_map(|node| node.args.iter().copied());
        let uses = args.chain(body.blocks.values().flat_map(|data| data.term.uses()));
        if let Some(undefined) = uses.max().filter(|&used| !body.nodes.is_valid(used)) {
            return Err(format!("{undefined} is never defined"));
        }
        for (block, position, node) in unnamed {
            body[block].insts[position] = body.nodes.push(node);
        }
        for node in body.nodes.values() {
            match node.op {
                Op::NewEnvironment(scope) => self.ensure_slots(scope, node.args.len()),
                Op::CallKernel(id) => {
                    self.program.kernel[id].params = node.args.iter().map(|&arg| body[arg].ty).collect();
                    self.program.kernel[id].result = node.ty;
                }
                _ => {}
            }
        }
        self.program.funcs[id].body = body;
        crate::verify::high(&self.program.funcs[id])
    }
}

fn node(op: Op, args: Args, ty: Type) -> Node {
    Node { op, args, ty, origin: Default::default() }
}

/// The numbers that the text skips become garbage nodes.
fn define(body: &mut Body, value: Value, definition: Node) {
    while !body.nodes.is_valid(value) {
        body.nodes.push(node(Op::Param, Args::new(), Type::NONE));
    }
    body[value] = definition;
}
