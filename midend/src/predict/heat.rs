//! Estimates which functions may run many times: those that a loop, a recursion or unseen code calls.

use super::Prediction;
use super::guess::ContextId;
use crate::context::Cx;
use aotc_ir::high::FuncId;
use aotc_ir::{Block, Cfg, Exit, Value};
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashSet;

/// Enough for a helper that calls a helper that throws.
const THROWER_ROUNDS: usize = 3;

/// A function is one if every way from its entry to a return passes a call of another.
pub fn find_throwers(cx: &Cx, prediction: &mut Prediction) {
    for _ in 0..THROWER_ROUNDS {
        let always_throws = |&(&id, view): &(&FuncId, &super::View)| {
            let body = &cx.generic(id).body;
            let (mut pending, mut seen) = (vec![Block::ENTRY], EntitySet::new());
            while let Some(block) = pending.pop() {
                let data = &body[block];
                let throws = data.term.exit != Exit::Catch
                    && data.insts.iter().any(|&inst| prediction.never_returns(view, inst));
                if data.term.exit == Exit::Return && !throws {
                    return false;
                }
                pending.extend(data.term.successors().filter(|&next| !throws && seen.insert(next)));
            }
            // One that loops for ever, as a generator may, is not what is meant.
            Cfg::new(body).loops.is_empty()
        };
        let found: Vec<FuncId> = prediction.funcs.iter().filter(always_throws).map(|(&id, _)| id).collect();
        prediction.throwers.extend(found);
    }
}

pub fn hot_functions(cx: &Cx, prediction: &Prediction) -> EntitySet<FuncId> {
    let mut in_loops = FxHashSet::<(FuncId, Value)>::default();
    for &id in prediction.funcs.keys() {
        let body = &cx.generic(id).body;
        let cfg = Cfg::new(body);
        let blocks = cfg.order.iter().filter(|&&block| cfg.loop_depth(block) > 0);
        in_loops.extend(blocks.flat_map(|&block| &body[block].insts).map(|&inst| (id, inst)));
    }
    let mut callees = SecondaryMap::<ContextId, Vec<ContextId>>::new();
    let mut pending = Vec::new();
    for (&(caller, call), targets) in &prediction.callees {
        let func = prediction.contexts[caller].func;
        if prediction.never_returns(&[caller], call) {
            continue;
        }
        callees[caller].extend(targets);
        // A built-in that is given a callback, such as `sort`, calls it in a loop of its own.
        let is_callback = targets.iter().any(|&target| !is_callee(cx, prediction, caller, call, target));
        if in_loops.contains(&(func, call)) || is_callback {
            pending.extend(targets);
        }
    }
    pending.extend(prediction.escaped.iter().filter_map(|id| prediction.funcs.get(&id)).flatten());
    pending.extend(recursive(prediction, &callees));
    let (mut seen, mut hot) = (EntitySet::new(), EntitySet::new());
    while let Some(context) = pending.pop() {
        let func = prediction.contexts[context].func;
        if !cx.program.funcs[func].runs_once && seen.insert(context) {
            hot.insert(func);
            pending.extend(&callees[context]);
        }
    }
    hot
}

/// Whether the target is what the instruction itself calls.
fn is_callee(cx: &Cx, prediction: &Prediction, caller: ContextId, call: Value, target: ContextId) -> bool {
    use aotc_ir::high::Op;
    let (node, target) = (&cx.generic(prediction.contexts[caller].func).body[call], prediction.contexts[target].func);
    !matches!(node.op, Op::Call(_) | Op::CallKnown(_))
        || prediction
            .guess(&[caller], node.args[0])
            .things
            .iter()
            .any(|&thing| super::code_of(cx, thing) == Some(target))
}

/// What is left when contexts that nothing calls are taken away, again and again: the cycles, and
/// what they call.
fn recursive(prediction: &Prediction, callees: &SecondaryMap<ContextId, Vec<ContextId>>) -> Vec<ContextId> {
    let mut callers = SecondaryMap::<ContextId, u32>::new();
    callees.values().flatten().for_each(|&callee| callers[callee] += 1);
    let mut uncalled: Vec<ContextId> = prediction.contexts.keys().filter(|&context| callers[context] == 0).collect();
    while let Some(context) = uncalled.pop() {
        for &callee in &callees[context] {
            callers[callee] -= 1;
            uncalled.extend((callers[callee] == 0).then_some(callee));
        }
    }
    prediction.contexts.keys().filter(|&context| callers[context] > 0).collect()
}
