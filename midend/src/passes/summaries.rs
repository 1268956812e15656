//! Proves which parts of the heap a function may read and write, with all that it calls.
//!
//! What is known of the rest then survives a direct call of it. Most functions get no summary, since an access or an
//! operator on an unknown value may run any code. Those that compute on proven primitives and captured variables do.
//!
//! Invariant: a summary covers the simplified body, and so the generic and the fast one, whichever runs.

use super::callees::{Callees, instructions};
use crate::context::Cx;
use aotc_ir::high::{FuncId, Op, Regions, Summary};
use indexmap::{IndexMap, IndexSet};

pub const NAME: &str = "summaries";

/// What the function's own instructions do, and whom it calls directly.
fn survey(cx: &Cx, id: FuncId) -> (Summary, Vec<FuncId>) {
    let (body, mut own, mut callees) = (&cx.simplified(id).body, Summary::NOTHING, Vec::new());
    for (inst, node) in instructions(body) {
        if let Op::CallKnown(callee) | Op::CallRoutine(callee) = node.op {
            callees.push(callee);
        } else {
            let effects = cx.program.effects(body, inst);
            own = own.join(Summary { reads: effects.reads, writes: effects.writes });
        }
    }
    (own, callees)
}

pub fn run(cx: &mut Cx) {
    let mut funcs: IndexSet<FuncId> = Callees::new(cx).funcs.into_iter().collect();
    let (mut summaries, mut callers) = (IndexMap::new(), IndexMap::<FuncId, Vec<FuncId>>::new());
    while let Some(&id) = funcs.get_index(summaries.len()) {
        let (own, callees) = survey(cx, id);
        summaries.insert(id, own);
        // Even a function that may do anything gains from the summaries of the built-ins that it calls.
        for callee in callees.into_iter().filter(|_| own.writes != Regions::ALL || !cx.program.funcs[id].is_builtin) {
            funcs.insert(callee);
            callers.entry(callee).or_default().push(id);
        }
    }
    let mut grown: Vec<FuncId> = funcs.into_iter().collect();
    while let Some(callee) = grown.pop() {
        for &caller in callers.get(&callee).into_iter().flatten() {
            let joined = summaries[&caller].join(summaries[&callee]);
            if std::mem::replace(&mut summaries[&caller], joined) != joined {
                grown.push(caller);
            }
        }
    }
    for (id, summary) in summaries {
        cx.program.funcs[id].summary = summary;
    }
}
