//! Copies one body into another in place of a call, and uses that to inline small routines.

use crate::context::Cx;
use aotc_ir::high::{Body, Func, FuncId, Op, Type};
use aotc_ir::{Block, BlockData, Edge, Exit, Terminator, Value};
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

/// Where a copied body goes when it returns or throws.
pub struct Continuation {
    /// Has one parameter, for the result.
    pub returned: Block,
    pub handler: Option<Edge>,
    pub is_cold: bool,
}

pub struct Copy {
    pub entry: Block,
    /// Each value of the callee that was copied, with its copy. Parameters are not among them.
    pub values: Vec<(Value, Value)>,
    /// Each block of the callee, with each of the blocks that it has become.
    pub blocks: Vec<(Block, Block)>,
}

/// Adds the callee's blocks to `into`, with `args` for its parameters. Nothing leads to them yet.
pub fn copy(cx: &Cx, into: &mut Body, callee: &Body, args: &[Value], next: &Continuation) -> Copy {
    let order = callee.reverse_postorder();
    let mut blocks = SecondaryMap::<Block, PackedOption<Block>>::new();
    let mut map = SecondaryMap::<Value, PackedOption<Value>>::with_capacity(callee.nodes.len());
    let (mut values, mut pieces) = (Vec::new(), Vec::new());
    for (&param, &arg) in callee[Block::ENTRY].params.iter().zip(args) {
        map[param] = arg.into();
    }
    for &block in &order {
        let new = into.blocks.push(BlockData { cold: callee[block].cold || next.is_cold, ..Default::default() });
        blocks[block] = new.into();
        for &param in callee[block].params.iter().filter(|_| block != Block::ENTRY) {
            map[param] = into.add_param(new, callee[param].ty).into();
            values.push((param, map[param].unwrap()));
        }
    }
    for &block in &order {
        let (data, mut new) = (&callee[block], blocks[block].unwrap());
        pieces.push((block, new));
        for (index, &inst) in data.insts.iter().enumerate() {
            let mut node = callee[inst].clone();
            node.args.iter_mut().for_each(|arg| *arg = map[*arg].unwrap());
            let copied = into.nodes.push(node);
            into[new].insts.push(copied);
            map[inst] = copied.into();
            values.push((inst, copied));
            let has_own_handler = data.term.exit == Exit::Catch && index + 1 == data.insts.len();
            if let Some(handler) =
                next.handler.as_ref().filter(|_| !has_own_handler && cx.program.effects(callee, inst).throws)
            {
                let rest = into.blocks.push(BlockData { cold: into[new].cold, ..Default::default() });
                into[std::mem::replace(&mut new, rest)].term = Terminator::catch(rest, handler.clone());
                pieces.push((block, rest));
            }
        }
        let mut term = data.term.clone();
        term.uses_mut().for_each(|used| *used = map[*used].unwrap());
        term.edges.iter_mut().for_each(|edge| edge.to = blocks[edge.to].unwrap());
        if term.exit == Exit::Return {
            let undefined = Op::Const(aotc_ir::high::Constant::Undefined);
            let result =
                term.operand.unwrap_or_else(|| into.append(new, undefined, &[], Type::UNDEFINED, Default::default()));
            term = Terminator::jump(Edge::new(next.returned, &[result]));
        }
        into[new].term = term;
    }
    Copy { entry: blocks[Block::ENTRY].unwrap(), values, blocks: pieces }
}

/// Ends the block before the instruction at `index`, which becomes the parameter of a new block with
/// all that followed it. The block is left without a terminator.
pub fn split_at_call(body: &mut Body, block: Block, index: usize) -> Continuation {
    let data = &mut body[block];
    let (insts, mut term, is_cold) = (data.insts.split_off(index + 1), std::mem::take(&mut data.term), data.cold);
    let call = data.insts.pop().expect("the call is in the block");
    let mut handler = None;
    if term.exit == Exit::Catch && insts.is_empty() {
        handler = term.edges.pop();
        term.exit = Exit::Jump;
    }
    (body[call].op, body[call].args) = (Op::Param, Default::default());
    let returned = body.blocks.push(BlockData { params: vec![call], insts, term, cold: is_cold });
    Continuation { returned, handler, is_cold }
}

/// A routine this small costs no more in place than as a call with its rooting.
const SMALL_ROUTINE: usize = 8;

fn is_small(cx: &Cx, id: FuncId) -> bool {
    // The frontend's size is an upper bound that spares simplifying large ones.
    if cx.program.funcs[id].body.size() > 8 * SMALL_ROUTINE || cx.program.funcs[id].result.is_none() {
        return false;
    }
    let body = &cx.simplified(id).body;
    let hot = body.blocks.values().filter(|block| !block.cold).flat_map(|block| &block.insts);
    let mut costly = hot.filter(|&&inst| !matches!(body[inst].op, Op::Const(_) | Op::Assume(_)));
    costly.clone().count() <= SMALL_ROUTINE && costly.all(|&inst| !cx.program.effects(body, inst).collects)
}

/// Inlines the small routines that call nothing on their usual path.
pub fn run(func: &mut Func, cx: &Cx) {
    let body = &mut func.body;
    let mut pending: Vec<Block> = body.blocks.keys().filter(|&block| !body[block].cold).collect();
    while let Some(block) = pending.pop() {
        let call = body[block].insts.iter().enumerate().find_map(|(index, &inst)| match body[inst].op {
            Op::CallRoutine(id) if is_small(cx, id) => Some((index, inst, id)),
            _ => None,
        });
        let Some((index, call, id)) = call else { continue };
        let (callee, args) = (cx.simplified(id), body[call].args.clone());
        let next = split_at_call(body, block, index);
        call_in_place(cx, body, block, callee, &args, &next);
        pending.push(next.returned);
    }
}

/// Ends `block` by running a copy of the callee, with the types that it declares trusted as a call would.
pub fn call_in_place(
    cx: &Cx,
    body: &mut Body,
    block: Block,
    callee: &Func,
    args: &[Value],
    next: &Continuation,
) -> Copy {
    let mut assume = |block: Block, value: Value, ty: Type| match ty {
        Type::VALUE | Type::ANY => value,
        _ => body.append(block, Op::Assume(ty), &[value], ty, Default::default()),
    };
    let args: Vec<Value> =
        args.iter().zip(callee.params()).map(|(&arg, &p)| assume(block, arg, callee.body[p].ty)).collect();
    let returned = body.blocks.push(BlockData { cold: next.is_cold, ..Default::default() });
    let mut result = body.add_param(returned, Type::ANY);
    if callee.result != Type::VALUE {
        result = body.append(returned, Op::Assume(callee.result), &[result], callee.result, Default::default());
    }
    body[returned].term = Terminator::jump(Edge::new(next.returned, &[result]));
    let copied =
        copy(cx, body, &callee.body, &args, &Continuation { returned, handler: next.handler.clone(), ..*next });
    body[block].term = Terminator::jump(copied.entry);
    copied
}
