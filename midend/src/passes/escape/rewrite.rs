//! Carries out a plan. Every part passes through every join as a parameter; cleaning up removes those that never differ.

use super::plan::Plan;
use super::step::{Form, Step};
use crate::context::Cx;
use crate::resume::describes_exit;
use aotc_ir::high::{ArithOp, Body, Constant, MathOp, Op, Origin, Type};
use aotc_ir::{Args, Block, BlockData, Cfg, Edge, Exit, Terminator, Value};
use aotc_layout::vm::Fuse;
use cranelift_entity::{EntitySet, SecondaryMap};
use std::collections::BTreeMap;

#[derive(Clone)]
struct Virtual {
    form: Form,
    parts: Vec<Value>,
    origin: Origin,
}

#[derive(Clone)]
enum Cell {
    Virtual(Virtual),
    Built(Value),
}

type Cells = BTreeMap<Value, Cell>;

struct Rewriter<'a> {
    cx: &'a Cx,
    body: &'a mut Body,
    plan: &'a Plan,
    cells: Cells,
    /// The current block, so far.
    kept: Vec<Value>,
    origin: Origin,
    /// The checks that gave a virtual allocation another name, and are gone.
    dissolved: EntitySet<Value>,
}

pub fn run(cx: &Cx, body: &mut Body, cfg: &Cfg, plan: &Plan) {
    let params: SecondaryMap<Block, Vec<Value>> = cfg.order.iter().map(|&at| (at, body[at].params.clone())).collect();
    let (cells, kept, origin, dissolved) = Default::default();
    let mut rewriter = Rewriter { cx, body, plan, cells, kept, origin, dissolved };
    let mut arriving = SecondaryMap::<Block, Option<Cells>>::new();
    for &block in cfg.order.iter().filter(|&&block| plan.entries[block].is_some()) {
        rewriter.cells = arriving[block].take().unwrap_or_default();
        for inst in std::mem::take(&mut rewriter.body[block].insts) {
            rewriter.visit(inst);
        }
        let mut term = std::mem::take(&mut rewriter.body[block].term);
        if let Some(&only) = plan.taken.get(&block) {
            term = Terminator::jump(term.edges[only].clone());
        }
        term.operand = term.operand.map(|operand| rewriter.built(operand));
        rewriter.body[block].insts = std::mem::take(&mut rewriter.kept);
        let cells = std::mem::take(&mut rewriter.cells);
        for edge in &mut term.edges {
            let to = edge.to;
            rewriter.cells = cells.clone();
            if cfg.preds[to].len() == 1 && params[to].is_empty() {
                let expected = plan.entries[to].as_ref().expect("the edge can be taken");
                rewriter.cells.retain(|name, _| expected.contains_key(name));
                arriving[to] = Some(std::mem::take(&mut rewriter.cells));
                continue;
            }
            let passed = rewriter.cross(edge, &params[to], term.exit == Exit::Jump, block);
            if cfg.rank(to) > cfg.rank(block) && arriving[to].is_none() {
                arriving[to] = Some(rewriter.add_params(to, passed));
            }
        }
        rewriter.body[block].term = term;
    }
}

impl Rewriter<'_> {
    fn add(&mut self, op: Op, args: &[Value]) -> Value {
        self.kept.push(self.body.add_node(op, args, Type::ANY, self.origin));
        self.kept[self.kept.len() - 1]
    }

    fn number(&mut self, n: usize) -> Value {
        self.add(Op::Const(Constant::number(n as f64)), &[])
    }

    fn get(&self, value: Value) -> Option<Virtual> {
        if let Some(Cell::Virtual(found)) = self.cells.get(&self.plan.root(value)) { Some(found.clone()) } else { None }
    }

    /// The value as an ordinary one, which may mean building it now.
    fn built(&mut self, value: Value) -> Value {
        let name = self.plan.root(value);
        match self.cells.get(&name) {
            Some(Cell::Virtual(Virtual { form, parts, origin })) => {
                let made = self.body.add_node(form.op, parts, Type::ANY, *origin);
                self.kept.push(made);
                self.cells.insert(name, Cell::Built(made));
                made
            }
            Some(&Cell::Built(made)) if value == name || self.dissolved.contains(value) => made,
            _ => value,
        }
    }

    /// Gives the edge the values that its target now takes, and returns what each of its names is on this edge.
    fn cross(&mut self, edge: &mut Edge, params: &[Value], is_only_edge: bool, from: Block) -> Cells {
        let expected = self.plan.entries[edge.to].as_ref().expect("the edge can be taken");
        let old = std::mem::take(&mut edge.args);
        for (param, &arg) in params.iter().zip(&old) {
            if !expected.contains_key(param) {
                edge.args.push(self.built(arg));
            }
        }
        let mut passed = Cells::new();
        for (&name, form) in expected {
            let source = params.iter().position(|&param| param == name).map_or(name, |index| old[index]);
            let cell = match form {
                Some(_) => Cell::Virtual(self.get(source).expect("the plan has checked each edge")),
                None => Cell::Built(self.built(source)),
            };
            match &cell {
                Cell::Virtual(found) => edge.args.extend(found.parts.iter().copied()),
                Cell::Built(made) => edge.args.push(*made),
            }
            passed.insert(name, cell);
        }
        let insts = std::mem::take(&mut self.kept);
        if is_only_edge {
            self.body[from].insts.extend(insts);
        } else if !insts.is_empty() {
            let (cold, term) = (self.body[from].cold || self.body[edge.to].cold, Terminator::jump(edge.clone()));
            *edge = self.body.blocks.push(BlockData { params: Vec::new(), insts, term, cold }).into();
        }
        passed
    }

    fn add_params(&mut self, block: Block, mut cells: Cells) -> Cells {
        self.body[block].params.retain(|param| !cells.contains_key(param));
        for cell in cells.values_mut() {
            let values = match cell {
                Cell::Virtual(found) => &mut found.parts[..],
                Cell::Built(made) => std::slice::from_mut(made),
            };
            values.iter_mut().for_each(|value| *value = self.body.add_param(block, Type::ANY));
        }
        cells
    }

    fn visit(&mut self, inst: Value) {
        let (op, step) = (self.body[inst].op, self.plan.steps.get(&inst).copied());
        self.origin = self.body[inst].origin;
        for index in (0..self.body[inst].args.len()).filter(|&index| !step.is_some_and(|step| step.absorbs(index))) {
            let arg = self.body[inst].args[index];
            self.body[inst].args[index] = match describes_exit(op).then(|| self.get(arg)).flatten() {
                Some(found) => self.describe(self.plan.root(arg), &found),
                None => self.built(arg),
            };
        }
        if self.plan.allocations.contains(&inst) {
            let parts = self.body[inst].args.to_vec();
            let form = Form { op, parts: parts.len() };
            self.cells.insert(inst, Cell::Virtual(Virtual { form, parts, origin: self.origin }));
            return;
        }
        match step.map(|step| self.carry_out(inst, step)) {
            Some(None) => return,
            Some(Some((op, args))) => (self.body[inst].op, self.body[inst].args) = (op, args),
            None => {}
        }
        self.kept.push(inst);
    }

    fn describe(&mut self, name: Value, found: &Virtual) -> Value {
        let (number, parts) = (name.as_u32(), &found.parts);
        let (op, args) = match found.form.op {
            Op::NewObject(shape) => {
                (Op::VirtualObject(number), [&[self.add(Op::Header(shape), &[])], &parts[..]].concat())
            }
            Op::NewClosure(code) => {
                let shape = self.cx.program.funcs[code].closure_shape();
                let [header, code, hole] =
                    [Op::Header(shape), Op::Code(code), Op::Const(Constant::Hole)].map(|op| self.add(op, &[]));
                let all = [header, parts[1], code, parts[0], hole];
                (Op::VirtualObject(number), all[..2 + usize::from(shape.capacity)].to_vec())
            }
            Op::NewEnvironment(_) => (Op::VirtualEnvironment(number), parts.clone()),
            _ => (Op::VirtualArray(number), self.list(found)),
        };
        self.add(op, &args)
    }

    /// An array's length, and then its elements.
    fn list(&mut self, array: &Virtual) -> Vec<Value> {
        let length = (array.form.op == Op::NewArray).then(|| self.number(array.parts.len()));
        length.into_iter().chain(array.parts.iter().copied()).collect()
    }

    fn prototype(&mut self, found: &Virtual) -> Value {
        match found.form.op {
            Op::NewObject(_) => found.parts[0],
            Op::NewClosure(_) => found.parts[1],
            _ => self.add(Op::Const(Constant::Cell(self.cx.builtin("ArrayPrototype"))), &[]),
        }
    }

    fn require_plain_holes(&mut self, state: Value) {
        let is_intact = self.add(Op::IsIntact(Fuse::ArrayHoles), &[]);
        self.add(Op::Guard(true), &[is_intact, state]);
    }

    /// Gives what the instruction becomes, if anything.
    fn carry_out(&mut self, inst: Value, step: Step) -> Option<(Op, Args)> {
        let (op, args, ty) = (self.body[inst].op, self.body[inst].args.clone(), self.body[inst].ty);
        let state = args[args.len() - 1];
        let becomes = |op, args: &[Value]| Some((op, args.into()));
        // What a read gives is still of its own type, which may be narrower.
        let read = Op::Assume(if ty.is_none() { Type::ANY } else { ty });
        let subject = match step {
            Step::Compare(holds) => return becomes(Op::Const(Constant::Bool(holds)), &[]),
            Step::Spread => args[3],
            _ => args[0],
        };
        let mut found = self.get(subject).expect("a step is planned for what is virtual");
        match step {
            Step::Alias | Step::Compare(_) => _ = self.dissolved.insert(inst),
            Step::Constant(constant) => return becomes(Op::Const(constant), &[]),
            Step::Read(part) => return becomes(read, &[found.parts[part]]),
            Step::OnPrototype(op @ Op::Assume(_)) => return becomes(op, &[self.prototype(&found)]),
            Step::OnPrototype(op) => return becomes(op, &[self.prototype(&found), state]),
            Step::Pick => return Some((Op::Pick, self.pick(&found, op, &args))),
            Step::Spread => {
                let Op::Apply(text) = op else { unreachable!("only `apply` spreads") };
                return becomes(Op::CallCounted(text), &[&args[..3], &self.list(&found)].concat());
            }
            Step::Write { part, operand, form, guard } => {
                match guard {
                    Some(Op::IsIntact(_)) => self.require_plain_holes(state),
                    Some(guard) => _ = self.add(guard, &[found.parts[0], state]),
                    None => {}
                }
                found.parts.resize(form.parts, args[operand]);
                (found.form, found.parts[part]) = (form, args[operand]);
            }
            Step::Extend(start, form) => {
                let source = self.get(args[1]).expect("both arrays are virtual");
                if form.op == Op::NewList {
                    let [skipped, zero, old] = [start, 0, found.parts.len()].map(|n| self.number(n));
                    let left = self.add(Op::Arith(ArithOp::Subtract), &[source.parts[0], skipped]);
                    let added = self.add(Op::Math(MathOp::Max), &[left, zero]);
                    found.parts.insert(0, self.add(Op::Arith(ArithOp::Add), &[old, added]));
                }
                found.form = form;
                found.parts.extend(&source.parts[start + usize::from(form.op == Op::NewList)..]);
            }
        }
        self.cells.insert(self.plan.root(subject), Cell::Virtual(found));
        None
    }

    fn pick(&mut self, array: &Virtual, op: Op, args: &[Value]) -> Args {
        let (mut index, list) = (args[1], self.list(array));
        let is_within = array.form.op == Op::NewArray && self.body[index].ty.is(Type::int(0, list.len() as i64 - 2));
        if op == Op::TryGetKeyed && !is_within {
            // Any other Number is a name, which the fuse does not cover.
            index = self.add(Op::CheckType(Type::int(0, i32::MAX.into())), &[index, args[2]]);
            self.require_plain_holes(args[2]);
        }
        let absent = if op == Op::TryGetKeyed { Constant::Undefined } else { Constant::Hole };
        [&[index, list[0], self.add(Op::Const(absent), &[])], &list[1..]].concat().into()
    }
}
