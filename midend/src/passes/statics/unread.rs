//! Drops the assignments of static cells to variables that no code which may run reads.
//!
//! Nothing else refers to a class or a function that is merely defined, so the linker then leaves it out. Such an
//! assignment keeps its value alive only once its variable is read, so definitions that use only each other go too.

use crate::context::Cx;
use crate::passes::callees::{Callees, function_in, instructions};
use aotc_ir::Value;
use aotc_ir::high::{Body, CellId, Constant, FuncId, Node, Op, Slot, StaticCell, Type};
use cranelift_entity::EntitySet;
use rustc_hash::{FxHashMap, FxHashSet};

enum Item {
    Func(FuncId),
    Cell(CellId),
    Slot(Slot),
}

#[derive(Default)]
struct Search {
    pending: Vec<Item>,
    funcs: EntitySet<FuncId>,
    cells: EntitySet<CellId>,
    read: FxHashSet<Slot>,
    /// What is assigned to each variable that has not been read so far.
    assigned: FxHashMap<Slot, Vec<CellId>>,
}

/// The variable and the cell, if the instruction only assigns the one to the other.
fn assignment(body: &Body, node: &Node) -> Option<(Slot, CellId)> {
    let Op::StoreSlot(slot) = node.op else { return None };
    match [0, 1].map(|operand| body[node.args[operand]].op) {
        [Op::Const(_), Op::Const(Constant::Cell(cell))] => Some((slot, cell)),
        _ => None,
    }
}

pub fn drop_stores(cx: &mut Cx, run_once: &[FuncId]) {
    let has_assignment = |&id: &FuncId| {
        let body = &cx.generic(id).body;
        instructions(body).any(|(_, node)| assignment(body, node).is_some())
    };
    if !run_once.iter().any(has_assignment) {
        return;
    }
    let (read, shared) = (Search::run(cx, &run_once.iter().copied().collect()), Callees::new(cx).shared);
    for &id in run_once {
        let body = &mut cx.generic_mut(id).body;
        let is_unread = |(slot, _): (Slot, CellId)| !read.contains(&slot) && !shared.contains(&slot.scope);
        let unread = instructions(body).filter(|(_, node)| assignment(body, node).is_some_and(is_unread));
        for inst in unread.map(|(inst, _)| inst).collect::<Vec<Value>>() {
            let node = &mut body[inst];
            (node.op, node.args, node.ty) = (Op::Const(Constant::Undefined), Default::default(), Type::UNDEFINED);
        }
    }
}

impl Search {
    /// Gives the variables that are read.
    fn run(cx: &Cx, run_once: &FxHashSet<FuncId>) -> FxHashSet<Slot> {
        let mut search = Search::default();
        search
            .pending
            .extend(cx.program.funcs.iter().filter(|(_, func)| func.is_builtin).map(|(id, _)| Item::Func(id)));
        search.pending.extend(cx.program.builtins.values().map(|&cell| Item::Cell(cell)));
        while let Some(item) = search.pending.pop() {
            match item {
                Item::Func(id) if !search.funcs.insert(id) => {}
                Item::Func(id) if run_once.contains(&id) => search.run_once_code(cx, &cx.generic(id).body),
                Item::Func(id) => {
                    let func = if cx.program.funcs[id].is_builtin { &cx.program.funcs[id] } else { cx.simplified(id) };
                    instructions(&func.body).for_each(|(_, node)| search.operation(cx, node.op));
                }
                Item::Cell(cell) if search.cells.insert(cell) => search.cell(&cx.program.cells[cell]),
                Item::Cell(_) => {}
                Item::Slot(slot) => {
                    search.read.insert(slot);
                    search.pending.extend(search.assigned.remove(&slot).into_iter().flatten().map(Item::Cell));
                }
            }
        }
        search.read
    }

    fn operation(&mut self, cx: &Cx, op: Op) {
        self.pending.extend(match op {
            Op::Const(Constant::Cell(cell)) => Some(Item::Cell(cell)),
            Op::LoadSlot(slot) => Some(Item::Slot(slot)),
            _ => function_in(cx, op).map(Item::Func),
        });
    }

    /// What has been made static has left unused instructions behind, which do not count.
    fn run_once_code(&mut self, cx: &Cx, body: &Body) {
        let mut needed: Vec<Value> = body.blocks.values().flat_map(|block| block.term.uses()).collect();
        for (inst, node) in instructions(body) {
            match assignment(body, node) {
                Some((slot, cell)) if !self.read.contains(&slot) => self.assigned.entry(slot).or_default().push(cell),
                _ => needed.extend((!is_leftover(node.op)).then_some(inst)),
            }
        }
        let mut seen = EntitySet::new();
        while let Some(value) = needed.pop() {
            if seen.insert(value) {
                self.operation(cx, body[value].op);
                needed.extend(&body[value].args);
            }
        }
    }

    fn cell(&mut self, cell: &StaticCell) {
        let function = if let StaticCell::Object(object) = cell { object.function } else { None };
        self.pending.extend(function.map(|(code, _)| Item::Func(code)));
        for held in cell.held().into_iter().chain(function.map(|(_, environment)| environment)) {
            if let Constant::Cell(held) = held {
                self.pending.push(Item::Cell(held));
            }
        }
    }
}

/// Whether the instruction leads to no code at all unless its value is used.
fn is_leftover(op: Op) -> bool {
    matches!(op, Op::Const(_) | Op::LoadSlot(_) | Op::Assume(_))
}
