//! Proves types across the program's own functions: of results, parameters and captured variables.
//!
//! Each value and each such place is a node of one graph, whose types grow from nothing to a fixpoint.
//! All Numbers count as one type, so a node changes only a few times. A function's parameters are known
//! only if it is never used except to be called directly.

use super::callees::{Callees, closure_in, instructions, slots_set_by};
use super::infer;
use crate::context::Cx;
use aotc_ir::high::{Body, Constant, Func, FuncId, FuncKind, Key, Node, Op, Property, Slot, StaticCell, Type};
use aotc_ir::{Block, Exit, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Value(FuncId, Value),
    Result(FuncId),
    Slot(Slot),
    /// What reading this key of any object gives.
    Field(Key),
    /// What calling that gives.
    Method(Key),
}

/// How far the program's named stores tell what properties hold. Each level includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    Nothing,
    /// No function is ever stored under a computed name.
    Methods,
    /// Nothing is ever stored under a computed name.
    Fields,
}

#[derive(Default)]
struct Vertex {
    ty: Option<Type>,
    /// The places that may hold whatever this one does.
    copies: SmallVec<[Place; 1]>,
    /// The instructions of the same function whose type is computed from this one.
    users: SmallVec<[Value; 2]>,
}

pub struct Proofs {
    pub callees: Callees,
    vertices: FxHashMap<Place, Vertex>,
}

impl Proofs {
    pub fn get(&self, place: Place) -> Type {
        self.vertices.get(&place).and_then(|vertex| vertex.ty).unwrap_or(Type::NONE)
    }
}

fn coarse(ty: Type) -> Type {
    if ty.may_be(Type::NUMBER) { ty.join(Type::NUMBER) } else { ty }
}

struct Solver<'a> {
    cx: &'a Cx,
    trust: Trust,
    proofs: Proofs,
    changed: Vec<Place>,
    escaped: FxHashSet<FuncId>,
}

/// `foreign` are the keys under which anything may be stored, whatever `trust` says.
pub fn prove(cx: &Cx, trust: Trust, foreign: &[Key]) -> Proofs {
    let callees = Callees::new(cx);
    let funcs: Vec<FuncId> = callees.funcs.iter().copied().collect();
    let escaped = funcs[..callees.roots].iter().copied().collect();
    let proofs = Proofs { callees, vertices: FxHashMap::default() };
    let mut solver = Solver { cx, trust, proofs, changed: Vec::new(), escaped };
    solver.add_static_slots();
    if trust != Trust::Nothing {
        foreign.iter().for_each(|&key| solver.distrust(key));
        solver.add_built_in_properties();
    }
    funcs.iter().for_each(|&id| solver.add_function(id));
    funcs.iter().for_each(|&id| solver.add_unknowns(id));
    solver.solve();
    // Any type is true of a result that never comes, but no instruction may be left without one.
    for &id in &funcs {
        if solver.proofs.get(Place::Result(id)).is_none() {
            solver.widen(Place::Result(id), Type::UNDEFINED);
        }
    }
    solver.solve();
    solver.proofs
}

impl Solver<'_> {
    fn widen(&mut self, place: Place, ty: Type) {
        let vertex = self.proofs.vertices.entry(place).or_default();
        let old = vertex.ty.unwrap_or(Type::NONE);
        let new = old.join(coarse(ty));
        if new != old {
            vertex.ty = Some(new);
            self.changed.push(place);
        }
    }

    fn copy(&mut self, from: Place, to: Place) {
        self.proofs.vertices.entry(from).or_default().copies.push(to);
    }

    fn solve(&mut self) {
        while let Some(place) = self.changed.pop() {
            let (ty, vertex) = (self.proofs.get(place), &self.proofs.vertices[&place]);
            let (copies, users) = (vertex.copies.clone(), vertex.users.clone());
            copies.into_iter().for_each(|to| self.widen(to, ty));
            let Place::Value(id, _) = place else { continue };
            for user in users {
                let node = &self.cx.simplified(id).body[user];
                let args: SmallVec<[Type; 2]> =
                    node.args.iter().map(|&arg| self.proofs.get(Place::Value(id, arg))).collect();
                if !args.iter().any(|ty| ty.is_none()) {
                    self.widen(Place::Value(id, user), infer::result(self.cx, node.op, &args).meet(coarse(node.ty)));
                }
            }
        }
    }

    fn is_own(&self, id: FuncId) -> bool {
        !self.cx.program.funcs[id].is_builtin
    }

    fn copy_result(&mut self, callee: FuncId, to: Place) {
        match self.is_own(callee) {
            true => self.copy(Place::Result(callee), to),
            false => self.widen(to, self.cx.program.funcs[callee].result),
        }
    }

    fn distrust(&mut self, key: Key) {
        self.widen(Place::Field(key), Type::VALUE);
        self.widen(Place::Method(key), Type::VALUE);
    }

    fn store_callee(&mut self, key: Key, op: Op, ty: Type) {
        match closure_in(self.cx, op) {
            Some(callee) => self.copy_result(callee, Place::Method(key)),
            None if ty.may_be(Type::FUNCTION) => self.widen(Place::Method(key), Type::VALUE),
            None => {}
        }
    }

    fn add_static_slots(&mut self) {
        for cell in self.cx.program.cells.values() {
            let StaticCell::Environment { scope, ref slots } = *cell else { continue };
            for (index, &value) in (0..).zip(slots) {
                self.widen(Place::Slot(Slot { scope, index }), self.cx.type_of(value));
            }
        }
    }

    fn add_built_in_properties(&mut self) {
        let cx = self.cx;
        for func in cx.program.funcs.values().filter(|func| func.is_builtin) {
            instructions(&func.body).for_each(|(_, node)| self.add_builtin_instruction(node.op));
        }
        let objects = cx.program.cells.keys().filter_map(|cell| cx.static_object(Constant::Cell(cell)));
        for &(key, property) in objects.flat_map(|object| &object.properties) {
            match property {
                Property::Data { value, .. } => {
                    self.widen(Place::Field(key), cx.type_of(value));
                    self.store_callee(key, Op::Const(value), cx.type_of(value));
                }
                Property::Accessor { .. } => self.distrust(key),
            }
        }
    }

    fn add_builtin_instruction(&mut self, op: Op) {
        match op {
            Op::SetNamed(key, _) | Op::DefineNamed(key) => self.distrust(key),
            Op::Const(Constant::String(text)) => self.distrust(Key::String(text)),
            Op::NewObject(shape) => {
                self.cx.program.layouts.keys(shape.layout).into_iter().for_each(|key| self.distrust(key))
            }
            _ => {}
        }
    }

    /// Notes the closures that the function does more with than call.
    fn add_escapes(&mut self, id: FuncId, func: &Func) {
        let (body, callees) = (&func.body, &self.proofs.callees);
        let own_closure = (func.kind != FuncKind::Routine).then(|| func.params()[Func::CALLEE]);
        let mut used: Vec<Value> = body.blocks.values().flat_map(|block| block.term.uses()).collect();
        for (_, node) in instructions(body) {
            let mut is_followed = vec![false; node.args.len()];
            slots_set_by(node).into_iter().for_each(|(slot, at)| is_followed[at] = callees.code_in(slot).is_some());
            match node.op {
                Op::CallKnown(_) | Op::Environment => is_followed[0] = true,
                Op::Call(_) | Op::Assume(_) | Op::Initialized(_) => is_followed[0] = Some(node.args[0]) != own_closure,
                _ => {}
            }
            used.extend(node.args.iter().zip(is_followed).filter(|pair| !pair.1).map(|pair| pair.0));
        }
        let code_of = |value| if Some(value) == own_closure { Some(id) } else { callees.code_of(self.cx, body, value) };
        self.escaped.extend(used.into_iter().filter_map(code_of));
    }

    /// The function that an instruction is sure to call if it calls any, and where its arguments start.
    fn direct_call(&self, body: &Body, node: &Node) -> Option<(FuncId, usize)> {
        match node.op {
            Op::CallRoutine(callee) => Some((callee, 0)),
            Op::CallKnown(callee) => Some((callee, 3)),
            Op::Call(_) => self.proofs.callees.code_of(self.cx, body, node.args[0]).map(|callee| (callee, 2)),
            _ => None,
        }
    }

    fn add_function(&mut self, id: FuncId) {
        let func = self.cx.simplified(id);
        let (body, at) = (&func.body, |value| Place::Value(id, value));
        self.add_escapes(id, func);
        for (inst, node) in instructions(body) {
            self.add_result(id, body, inst);
            self.add_stores(id, body, node);
            if self.trust != Trust::Nothing {
                self.add_named_stores(id, body, node);
            }
        }
        for term in body.blocks.values().map(|block| &block.term) {
            for edge in &term.edges {
                edge.args.iter().zip(&body[edge.to].params).for_each(|(&arg, &param)| self.copy(at(arg), at(param)));
            }
            match (term.exit, term.operand) {
                (Exit::Return, Some(value)) => self.copy(at(value), Place::Result(id)),
                (Exit::Return, None) => self.widen(Place::Result(id), Type::UNDEFINED),
                _ => {}
            }
        }
    }

    /// Says where the instruction's type comes from.
    fn add_result(&mut self, id: FuncId, body: &Body, inst: Value) {
        let (node, place) = (&body[inst], Place::Value(id, inst));
        let key_read = |value: Value| match body[value].op {
            Op::GetNamed(key @ Key::String(_)) => Some(key),
            _ => None,
        };
        if let Some((callee, _)) = self.direct_call(body, node) {
            return self.copy_result(callee, place);
        }
        match node.op {
            Op::LoadSlot(slot) => return self.copy(Place::Slot(slot), place),
            Op::Arith(_) | Op::Unary(_) | Op::Assume(_) | Op::Initialized(_) => {
                for &arg in &node.args {
                    self.proofs.vertices.entry(Place::Value(id, arg)).or_default().users.push(inst);
                }
                return;
            }
            _ => {}
        }
        let source = match node.op {
            Op::GetNamed(_) if self.trust == Trust::Fields => key_read(inst).map(Place::Field),
            Op::Call(_) if self.trust != Trust::Nothing => key_read(node.args[0]).map(Place::Method),
            _ => None,
        };
        source.into_iter().for_each(|source| self.copy(source, place));
        // A property may be absent.
        self.widen(place, if source.is_some() { Type::UNDEFINED } else { node.ty });
    }

    fn add_stores(&mut self, id: FuncId, body: &Body, node: &Node) {
        for (slot, at) in slots_set_by(node) {
            self.copy(Place::Value(id, node.args[at]), Place::Slot(slot));
        }
        if let Some((callee, first)) = self.direct_call(body, node).filter(|call| self.is_own(call.0)) {
            for (index, &formal) in self.cx.program.funcs[callee].formals().iter().enumerate() {
                match node.args.get(first + index) {
                    Some(&arg) => self.copy(Place::Value(id, arg), Place::Value(callee, formal)),
                    None => self.widen(Place::Value(callee, formal), Type::UNDEFINED),
                }
            }
        }
        // A coroutine's caller gets what it suspends with.
        if node.op == Op::Suspend {
            self.widen(Place::Result(id), Type::ANY);
        }
    }

    fn add_named_stores(&mut self, id: FuncId, body: &Body, node: &Node) {
        let key_in = |value: Value| match body[value].op {
            Op::Const(Constant::String(text)) => Some(Key::String(text)),
            _ => None,
        };
        let stores: Vec<(Key, Value)> = match node.op {
            Op::SetNamed(key, _) | Op::DefineNamed(key) => vec![(key, node.args[1])],
            Op::NewObject(shape) => self
                .cx
                .program
                .layouts
                .keys(shape.layout)
                .into_iter()
                .rev()
                .zip(node.args.iter().rev().copied())
                .collect(),
            Op::CallRoutine(routine) if self.cx.is_routine(routine, "defineMethod") => {
                key_in(node.args[1]).map(|key| (key, node.args[2])).into_iter().collect()
            }
            Op::CallRoutine(_) | Op::CallKernel(_) | Op::SetKeyed(_) => {
                return node.args.iter().filter_map(|&arg| key_in(arg)).for_each(|key| self.distrust(key));
            }
            _ => return,
        };
        for (key, value) in stores {
            self.copy(Place::Value(id, value), Place::Field(key));
            self.store_callee(key, body[value].op, body[value].ty);
        }
    }

    /// Gives their declared types to the places that code outside the graph may fill.
    fn add_unknowns(&mut self, id: FuncId) {
        let func = self.cx.simplified(id);
        let known = if self.escaped.contains(&id) { &[] } else { func.formals() };
        let first = func.params().len() - usize::from(func.rest.is_some()) - func.formals().len();
        for (index, &param) in func.body[Block::ENTRY].params.iter().enumerate() {
            if !(first..first + known.len()).contains(&index) {
                self.widen(Place::Value(id, param), func.body[param].ty);
            }
        }
        for (_, node) in instructions(&func.body) {
            if let Op::LoadSlot(slot) = node.op
                && self.proofs.callees.shared.contains(&slot.scope)
            {
                self.widen(Place::Slot(slot), Type::ANY);
            }
        }
    }
}
