//! Replaces calls in blocks that are not cold by the bodies of small callees.
//!
//! Low SSA has no frames and no exceptions, so a copy of the body means just what the call did.
//! Calls inside a copy are left for the next round, which bounds growth and recursion.

use aotc_ir::low::{Body, Func, FuncId, Op, Type};
use aotc_ir::{Block, Edge, Exit, Terminator, Value};
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use rustc_hash::FxHashMap;

/// Instructions and branches, not counting constants.
const MAX_TINY_SIZE: usize = 10;
const MAX_TINY_SIZE_FOR_SIZE: usize = 3;

/// Whether the function calls nothing, and is hardly larger than a call.
pub fn is_tiny_leaf(func: &Func, prefers_size: bool) -> bool {
    let body = &func.body;
    let ops = body.blocks.values().flat_map(|data| &data.insts).map(|&inst| body[inst].op);
    let branches = body.blocks.values().map(|data| data.term.edges.len().saturating_sub(1));
    let costs = ops.map(|op| match op {
        Op::Const(_) | Op::Symbol(_) => 0,
        _ if op.is_call() => MAX_TINY_SIZE + 1,
        _ => 1,
    });
    let limit = if prefers_size { MAX_TINY_SIZE_FOR_SIZE } else { MAX_TINY_SIZE };
    costs.chain(branches).try_fold(limit, usize::checked_sub).is_some()
}

/// The constant that is all there is to a function. Even a cold call of it is replaced, so that branches fold.
fn constant_result(func: &Func) -> Option<Op> {
    let entry = &func.body[Block::ENTRY];
    let result = entry.term.operand.filter(|&result| entry.term.exit == Exit::Return && entry.insts[..] == [result])?;
    Some(func.body[result].op).filter(|op| matches!(op, Op::Const(_)))
}

/// Returns whether it inlined anything.
pub fn run(body: &mut Body, callees: &FxHashMap<FuncId, Func>) -> bool {
    let callee_of = |body: &Body, inst: Value| match body[inst].op {
        Op::Call(func) => callees.get(&func),
        _ => None,
    };
    let mut changed = false;
    for block in body.reverse_postorder() {
        for inst in body[block].insts.clone() {
            if let Some(constant) = callee_of(body, inst).and_then(constant_result) {
                (body[inst].op, body[inst].args, changed) = (constant, Default::default(), true);
            }
        }
        if body[block].cold || body[block].insts.iter().all(|&inst| callee_of(body, inst).is_none()) {
            continue;
        }
        changed = true;
        let term = std::mem::take(&mut body[block].term);
        let mut current = block;
        for inst in std::mem::take(&mut body[block].insts) {
            let Some(callee) = callee_of(body, inst) else {
                body[current].insts.push(inst);
                continue;
            };
            // The call's node becomes the parameter that receives the result, so its uses stay right.
            let (args, after) = (std::mem::take(&mut body[inst].args), body.add_block());
            body[inst].op = Op::Param;
            let has_result = body[inst].ty != Type::Void;
            body[after].params.extend(has_result.then_some(inst));
            let entry = copy_body(body, &callee.body, after, has_result);
            body[current].term = Terminator::jump(Edge { to: entry, args });
            current = after;
        }
        body[current].term = term;
    }
    changed
}

/// Copies `callee` with its returns leading to `after`, and returns the copy of its entry.
fn copy_body(body: &mut Body, callee: &Body, after: Block, has_result: bool) -> Block {
    let order = callee.reverse_postorder();
    let mut blocks = SecondaryMap::<Block, PackedOption<Block>>::new();
    let mut values = SecondaryMap::<Value, PackedOption<Value>>::new();
    for &block in &order {
        blocks[block] = body.add_block().into();
    }
    for &block in &order {
        let (data, copy) = (&callee[block], blocks[block].unwrap());
        for &param in &data.params {
            values[param] = body.add_param(copy, callee[param].ty).into();
        }
        for &inst in &data.insts {
            let node = &callee[inst];
            let args: aotc_ir::Args = node.args.iter().map(|&arg| values[arg].unwrap()).collect();
            values[inst] = body.append(copy, node.op, &args, node.ty, ()).into();
        }
        let mut term = data.term.clone();
        term.uses_mut().for_each(|used| *used = values[*used].unwrap());
        term.edges.iter_mut().for_each(|edge| edge.to = blocks[edge.to].unwrap());
        if term.exit == Exit::Return {
            term = Terminator::jump(Edge::new(after, term.operand.filter(|_| has_result).as_slice()));
        }
        (body[copy].term, body[copy].cold) = (term, data.cold);
    }
    blocks[Block::ENTRY].unwrap()
}
