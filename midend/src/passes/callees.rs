//! Finds the program's functions that may run, and the captured variables that hold only closures of one of them.

use crate::context::Cx;
use aotc_ir::Value;
use aotc_ir::high::{Body, Constant, FuncId, FuncKind, Node, Op, ScopeId, Slot, StaticCell};
use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Callees {
    /// The first `roots` are routines, or are held by static cells, so any code may call them.
    pub funcs: IndexSet<FuncId, FxBuildHasher>,
    pub roots: usize,
    /// The scopes whose variables the built-ins or the kernel may use.
    pub shared: FxHashSet<ScopeId>,
    /// `None` for a variable that may hold anything but the hole and closures of one function.
    codes: FxHashMap<Slot, Option<FuncId>>,
}

pub fn instructions(body: &Body) -> impl Iterator<Item = (Value, &Node)> {
    body.blocks.values().flat_map(|block| &block.insts).map(|&inst| (inst, &body[inst]))
}

/// The function that an instruction calls, or makes a value of.
pub fn function_in(cx: &Cx, op: Op) -> Option<FuncId> {
    match op {
        Op::CallRoutine(id) | Op::CallKnown(id) => Some(id),
        _ => closure_in(cx, op),
    }
}

pub fn closure_in(cx: &Cx, op: Op) -> Option<FuncId> {
    match op {
        Op::NewClosure(id) => Some(id),
        Op::Const(constant) => cx.static_function(constant).map(|function| function.0),
        _ => None,
    }
}

/// The captured variables that an instruction sets, each with the index of its operand.
pub fn slots_set_by(node: &Node) -> Vec<(Slot, usize)> {
    match node.op {
        Op::StoreSlot(slot) => vec![(slot, 1)],
        Op::NewEnvironment(scope) => (0..node.args.len()).map(|at| (Slot { scope, index: at as u32 }, at)).collect(),
        _ => Vec::new(),
    }
}

impl Callees {
    pub fn new(cx: &Cx) -> Callees {
        let mut callees = Callees::default();
        for (id, func) in &cx.program.funcs {
            if func.is_builtin {
                callees.shared.extend(instructions(&func.body).filter_map(|(_, node)| match node.op {
                    Op::StoreSlot(Slot { scope, .. }) | Op::NewEnvironment(scope) => Some(scope),
                    _ => None,
                }));
            } else if func.kind == FuncKind::Routine {
                callees.funcs.insert(id);
            }
        }
        cx.program.cells.values().for_each(|cell| callees.add_cell(cx, cell));
        callees.roots = callees.funcs.len();
        let mut done = 0;
        while done < callees.funcs.len() {
            let wave: Vec<FuncId> = callees.funcs[done..].iter().copied().collect();
            done += wave.len();
            let bodies: Vec<&Body> = wave.par_iter().map(|&id| &cx.simplified(id).body).collect();
            bodies.into_iter().for_each(|body| callees.add_body(cx, body));
        }
        callees
    }

    /// The code of all closures that the variable can hold.
    pub fn code_in(&self, slot: Slot) -> Option<FuncId> {
        self.codes.get(&slot).copied().flatten().filter(|_| !self.shared.contains(&slot.scope))
    }

    /// The code of a value that is sure to be a closure, unless it is the hole.
    pub fn code_of(&self, cx: &Cx, body: &Body, mut value: Value) -> Option<FuncId> {
        while let Op::Assume(_) | Op::Initialized(_) = body[value].op {
            value = body[value].args[0];
        }
        match body[value].op {
            Op::LoadSlot(slot) => self.code_in(slot),
            op => closure_in(cx, op),
        }
    }

    fn add_function(&mut self, cx: &Cx, op: Op) {
        self.funcs.extend(function_in(cx, op).filter(|&id| !cx.program.funcs[id].is_builtin));
    }

    fn add_store(&mut self, cx: &Cx, slot: Slot, stored: Op) {
        if stored != Op::Const(Constant::Hole) {
            let code = closure_in(cx, stored).filter(|&id| !cx.program.funcs[id].is_builtin);
            self.codes.entry(slot).and_modify(|known| *known = code.filter(|_| *known == code)).or_insert(code);
        }
    }

    fn add_cell(&mut self, cx: &Cx, cell: &StaticCell) {
        if let StaticCell::Environment { scope, slots } = cell {
            for (index, &value) in (0..).zip(slots) {
                self.add_store(cx, Slot { scope: *scope, index }, Op::Const(value));
            }
        }
        cell.held().into_iter().for_each(|value| self.add_function(cx, Op::Const(value)));
    }

    fn add_body(&mut self, cx: &Cx, body: &Body) {
        for (_, node) in instructions(body) {
            self.add_function(cx, node.op);
            slots_set_by(node).into_iter().for_each(|(slot, at)| self.add_store(cx, slot, body[node.args[at]].op));
            // A mapped `arguments` is given the environment.
            if let Op::CallRoutine(_) | Op::CallKernel(_) = node.op {
                self.shared.extend(node.args.iter().filter_map(|&arg| match body[arg].op {
                    Op::NewEnvironment(scope) => Some(scope),
                    Op::Const(Constant::Cell(cell)) => match cx.program.cells[cell] {
                        StaticCell::Environment { scope, .. } => Some(scope),
                        _ => None,
                    },
                    _ => None,
                }));
            }
        }
    }
}
