//! What the passes note while they run. Without a journal in the options, each hook does nothing.

use super::Stage;
use crate::context::Cx;
use crate::passes::callees::instructions;
use crate::predict::Prediction;
use crate::resume::is_rematerialised;
use crate::speculate::FastBodies;
use aotc_ir::high::{Func, FuncId, Op, Origin};
use aotc_ir::text;
use rustc_hash::{FxHashMap, FxHasher};
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::sync::{Mutex, MutexGuard};

/// Why a callee was not inlined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Recursive,
    TooDeep,
    Rare,
    TooHeavy,
    NoRoom,
    HasLoop,
}

/// A record of one build. The default one notes which functions each pass changed.
#[derive(Default)]
pub struct Journal {
    is_explaining: bool,
    /// For each file, whether its functions' stages are kept. Empty if none are.
    staged_files: Vec<bool>,
    notes: Mutex<Notes>,
}

#[derive(Default)]
struct Notes {
    changed: BTreeMap<&'static str, BTreeSet<String>>,
    stages: FxHashMap<FuncId, Vec<Stage>>,
    /// By the function whose fast body has the call.
    refusals: FxHashMap<(FuncId, Origin), Vec<(FuncId, Refusal)>>,
    prediction: Prediction,
}

impl std::fmt::Debug for Journal {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Journal")
    }
}

impl Journal {
    pub(super) fn explaining(staged_files: Vec<bool>) -> Journal {
        Journal { is_explaining: true, staged_files, notes: Mutex::default() }
    }

    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().expect("nothing panics while it holds the notes")
    }

    /// Each optional pass, with the file, line and name of each function that it changed.
    pub fn rewrites(&self) -> Vec<(&'static str, Vec<String>)> {
        let notes = self.notes();
        let names = |pass| notes.changed.get(pass).into_iter().flatten().cloned().collect();
        crate::optional_passes().into_iter().map(|pass| (pass, names(pass))).collect()
    }

    /// A name for a function's code that no other has, if the listing of that code is to be split up.
    pub(crate) fn symbol(&self, name: &str, id: FuncId) -> Option<String> {
        let plain = |c: char| c.is_ascii_alphanumeric() || "_$.".contains(c);
        (!self.staged_files.is_empty()).then(|| format!("{}@{}", name.replace(|c| !plain(c), "_"), id.as_u32()))
    }

    pub(super) fn take_prediction(&self) -> Prediction {
        std::mem::take(&mut self.notes().prediction)
    }

    pub(super) fn take_stages(&self, id: FuncId) -> Vec<Stage> {
        self.notes().stages.remove(&id).unwrap_or_default()
    }

    pub(super) fn refusals(&self, owner: FuncId, call: Origin) -> Vec<(FuncId, Refusal)> {
        self.notes().refusals.get(&(owner, call)).cloned().unwrap_or_default()
    }

    fn add_change(&self, cx: &Cx, id: FuncId, pass: &'static str) {
        self.notes().changed.entry(pass).or_default().insert(place_of(cx, id));
    }

    fn add_stage(&self, cx: &Cx, id: FuncId, pass: &'static str, func: &Func) {
        if func.is_builtin || self.staged_files.get(func.origin.file as usize) != Some(&true) {
            return;
        }
        let first = || Stage { pass: "frontend", idle_passes: Vec::new(), lines: listing(cx, &cx.program.funcs[id]) };
        let (lines, mut notes) = (listing(cx, func), self.notes());
        let stages = notes.stages.entry(id).or_insert_with(|| vec![first()]);
        match stages.last_mut().filter(|last| last.lines == lines) {
            Some(last) => last.idle_passes.push(pass),
            None => stages.push(Stage { pass, idle_passes: Vec::new(), lines }),
        }
    }
}

/// Such as `main.js:12:step`.
fn place_of(cx: &Cx, id: FuncId) -> String {
    let origin = cx.program.funcs[id].origin;
    let file = &cx.program.files[origin.file as usize];
    let line = 1 + file.text.bytes().take(origin.offset as usize).filter(|&byte| byte == b'\n').count();
    format!("{}:{line}:{}", file.name, cx.function_name(id))
}

/// The lines of a function's blocks, each with its source.
fn listing(cx: &Cx, func: &Func) -> Vec<(Option<u32>, String)> {
    let source = |inst: aotc_ir::Value| {
        let caller = |origin: &Origin| Some(func.copies.get(origin.copy.checked_sub(1)? as usize)?.call);
        let outermost = std::iter::successors(Some(func.body[inst].origin), caller).last()?;
        (outermost.file == func.origin.file).then_some(outermost.offset)
    };
    // A block is printed as its label, its instructions and its terminator.
    let sources = func.body.reverse_postorder().into_iter().flat_map(|block| {
        [None].into_iter().chain(func.body[block].insts.iter().map(|&inst| source(inst))).chain([None])
    });
    sources.zip(text::high_func(&cx.program, func).lines().skip(1).map(str::to_owned)).collect()
}

/// Covers the operations that give code, so that merging two constants is no change.
fn fingerprint(func: &Func) -> u64 {
    let mut hasher = FxHasher::default();
    let insts = func.body.reverse_postorder().into_iter().flat_map(|block| &func.body[block].insts);
    let ops = insts.map(|&inst| func.body[inst].op);
    ops.filter(|&op| !is_rematerialised(op) && !matches!(op, Op::Assume(_))).for_each(|op| op.hash(&mut hasher));
    hasher.finish()
}

/// Runs a pass, and notes what it did.
pub fn watch(cx: &Cx, id: FuncId, pass: &'static str, func: &mut Func, run: impl FnOnce(&mut Func)) {
    let Some(journal) = &cx.options.journal else { return run(func) };
    let before = fingerprint(func);
    run(func);
    if fingerprint(func) != before {
        journal.add_change(cx, id, pass);
    }
    journal.add_stage(cx, id, pass, func);
}

/// Notes a function that a pass has made anew.
pub fn note(cx: &Cx, id: FuncId, pass: &'static str, func: &Func) {
    if let Some(journal) = &cx.options.journal {
        journal.add_change(cx, id, pass);
        journal.add_stage(cx, id, pass, func);
    }
}

/// Notes why a call in the fast body of `owner` stays one.
pub fn refuse(cx: &Cx, owner: FuncId, call: Origin, callee: FuncId, refusal: Refusal) {
    if let Some(journal) = cx.options.journal.as_ref().filter(|journal| journal.is_explaining) {
        journal.notes().refusals.entry((owner, call)).or_default().push((callee, refusal));
    }
}

/// Notes what the passes over the whole program did, once all fast bodies are made.
pub fn finish(cx: &Cx, fast: &FastBodies, prediction: Prediction) {
    let Some(journal) = &cx.options.journal else { return };
    for (&id, _) in fast.bodies.iter().filter(|(_, func)| !func.copies.is_empty()) {
        journal.add_change(cx, id, "inline");
    }
    fast.loops.keys().for_each(|&id| journal.add_change(cx, id, "reenter"));
    for (&id, func) in &fast.bodies {
        if instructions(&func.body).any(|(_, node)| matches!(node.op, Op::CallDirect(_))) {
            journal.add_change(cx, id, "direct-calls");
        }
    }
    let is_proven = |op| matches!(op, Op::LoadSlot(slot) if cx.constants.get(slot).is_some());
    for &id in prediction.funcs.keys() {
        if instructions(&cx.simplified(id).body).any(|(_, node)| is_proven(node.op)) {
            journal.add_change(cx, id, "constants");
        }
    }
    if journal.is_explaining {
        journal.notes().prediction = prediction;
    }
}
