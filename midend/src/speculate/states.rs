//! The states that side exits resume from.
//!
//! A copy of a generic body first gets a `State` wherever one might be needed. Guards are made
//! without one. [`assign`] then gives each guard the oldest state that nothing has ended since, so
//! that many guards share one exit, and the generic body merely repeats some pure work.

use crate::context::Cx;
use crate::resume::{Point, is_rematerialised};
use aotc_ir::high::{Body, Constant, Func, FuncId, Op, Type};
use aotc_ir::{Args, Block, Cfg, Exit, Liveness, Value, ValueSet};
use cranelift_entity::SecondaryMap;

/// Whether the instruction may be replaced by a copy of a function, which then needs its caller's state.
fn may_be_inlined(op: Op, has_getter: &impl Fn(aotc_ir::high::Key) -> bool) -> bool {
    match op {
        Op::Call(_) | Op::CallKnown(_) | Op::Construct | Op::CallRoutine(_) | Op::Apply(_) => true,
        Op::GetNamed(key) => has_getter(key),
        _ => false,
    }
}

/// A copy of the generic body with states in it. Its values keep their numbers.
pub fn with_states(cx: &Cx, id: FuncId, has_getter: impl Fn(aotc_ir::high::Key) -> bool) -> Func {
    let generic = &cx.generic(id).body;
    let mut func = cx.generic(id).clone();
    let cfg = Cfg::new(generic);
    let tracked = |value: Value| !is_rematerialised(generic[value].op);
    let liveness = Liveness::new(generic, &cfg, tracked);
    let no_caller = func.body.add_node(Op::Const(Constant::Undefined), &[], Type::UNDEFINED, func.origin);
    for &block in &cfg.order {
        let data = &generic[block];
        let mut live = liveness.live_out(generic, block);
        live.extend(data.term.uses().filter(|&used| tracked(used)));
        let mut state = |point: Point, live: &ValueSet| {
            let args: Args = [no_caller].into_iter().chain(live.iter().copied()).collect();
            func.body.add_node(Op::State(id, point.0), &args, Type::NONE, Default::default())
        };
        let mut reversed = Vec::new();
        for (index, &inst) in data.insts.iter().enumerate().rev() {
            let is_caught = data.term.exit == Exit::Catch && index + 1 == data.insts.len();
            if !is_caught && cx.program.effects(generic, inst).ends_state() {
                reversed.push(state(Point::before(block, index + 1), &live));
            }
            live.remove(&inst);
            reversed.push(inst);
            if may_be_inlined(generic[inst].op, &has_getter) {
                reversed.push(state(Point::after(block, index), &live));
            }
            live.extend(generic[inst].args.iter().copied().filter(|&used| tracked(used)));
        }
        let is_straight = matches!(cfg.preds[block][..], [from] if generic[from].term.exit != Exit::Catch);
        if !is_straight {
            reversed.push(state(Point::before(block, 0), &live));
        }
        reversed.extend((block == Block::ENTRY).then_some(no_caller));
        reversed.reverse();
        func.body[block].insts = reversed;
    }
    func
}

/// A copy of a state and of its callers' states, for placing elsewhere. The state itself comes last.
pub fn copy_state(body: &mut Body, state: Value, into: &mut Vec<Value>) -> Value {
    let chain: Vec<Value> = std::iter::successors(Some(state), |&inner| body[inner].args.first().copied())
        .take_while(|&v| matches!(body[v].op, Op::State(..)))
        .collect();
    let mut caller = body[chain[chain.len() - 1]].args[0];
    for &original in chain.iter().rev() {
        let mut node = body[original].clone();
        node.args[0] = caller;
        caller = body.nodes.push(node);
        into.push(caller);
    }
    caller
}

/// Gives every guard its state, and puts the states of a state's callers right before it, so that
/// all of them describe objects as they are at that place.
pub fn assign(func: &mut Func, cx: &Cx) {
    let body = &mut func.body;
    let cfg = Cfg::new(body);
    let mut leaving = SecondaryMap::<Block, Option<Value>>::new();
    let mut is_used = SecondaryMap::<Value, bool>::new();
    for &block in &cfg.order {
        // A back edge has not been seen yet, so it leaves no state.
        let mut arriving = cfg.preds[block].iter().map(|&from| leaving[from]);
        let mut current = arriving.next().flatten().filter(|&first| arriving.all(|other| other == Some(first)));
        for index in 0..body[block].insts.len() {
            let inst = body[block].insts[index];
            if let Op::State(_, point) = body[inst].op {
                current = current.or((!Point(point).is_after()).then_some(inst));
                continue;
            }
            let effects = cx.program.effects(body, inst);
            if effects.exits {
                match current {
                    Some(state) => {
                        *body[inst].args.last_mut().expect("a guard has room for its state") = state;
                        is_used[state] = true;
                    }
                    None => cx.fail("states", cx.program.strings.text(func.name), format!("{inst} has no state")),
                }
            }
            current = current.filter(|_| !effects.ends_state());
        }
        leaving[block] = current;
    }
    for &block in &cfg.order {
        let mut insts = Vec::with_capacity(body[block].insts.len());
        for inst in std::mem::take(&mut body[block].insts) {
            if is_used[inst] && matches!(body[body[inst].args[0]].op, Op::State(..)) {
                body[inst].args[0] = copy_state(body, body[inst].args[0], &mut insts);
            }
            insts.push(inst);
        }
        body[block].insts = insts;
    }
}
