//! Traces an instruction of a fast body back to its source, and to what was predicted there.
//!
//! An origin names the inlined copy and the offset, and every pass keeps origins. The instruction of the
//! generic body that has the same offset and does the same job is the one that it came from.

use super::Review;
use crate::predict::View;
use crate::predict::guess::Guess;
use aotc_ir::high::{Func, FuncId, Node, Op, Origin};
use aotc_ir::{Block, Cfg, Value};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A generic body's instructions by their offsets, each with its loop depth and its block.
type Index = FxHashMap<u32, Vec<(Value, u32, Block)>>;
pub type Indices = FxHashMap<FuncId, Rc<Index>>;

struct Frame {
    func: FuncId,
    view: View,
    index: Rc<Index>,
    /// Of the call that it replaces, in the source.
    loop_depth: u32,
}

pub struct Sites<'a> {
    review: &'a Review<'a>,
    fast: &'a Func,
    /// The function itself, and then its inlined copies.
    frames: Vec<Frame>,
}

/// Where the program's own text has an instruction.
pub struct Place {
    pub func: FuncId,
    pub origin: Origin,
    /// The built-in that is called there, if the instruction lies within that.
    pub builtin: Option<FuncId>,
}

pub fn is_call(op: Op) -> bool {
    matches!(op, Op::Call(_) | Op::CallKnown(_) | Op::Construct | Op::Apply(_) | Op::CallRoutine(_))
        || matches!(op, Op::CallDirect(_) | Op::CallCounted(_))
}

fn does_job_of(fast: Op, generic: Op) -> bool {
    match (fast, generic) {
        (Op::TryGet(a), Op::GetNamed(b)) => a == b,
        (Op::TrySet(a), Op::SetNamed(b, _)) | (Op::TryDefine(a), Op::DefineNamed(b)) => a == b,
        (Op::TryGetKeyed, Op::GetKeyed) | (Op::TrySetKeyed, Op::SetKeyed(_)) => true,
        _ => fast == generic || (is_call(fast) && is_call(generic)),
    }
}

impl<'a> Sites<'a> {
    pub fn new(review: &'a Review<'a>, id: FuncId, fast: &'a Func, indices: &mut Indices) -> Sites<'a> {
        let mut index_of = |id: FuncId| {
            let make = || {
                let (body, mut index) = (&review.cx.generic(id).body, Index::default());
                let cfg = Cfg::new(body);
                for &block in &cfg.order {
                    for &inst in &body[block].insts {
                        index.entry(body[inst].origin.offset).or_default().push((inst, cfg.loop_depth(block), block));
                    }
                }
                Rc::new(index)
            };
            indices.entry(id).or_insert_with(make).clone()
        };
        let view = review.prediction.funcs.get(&id).cloned().unwrap_or_default();
        let mut frames = vec![Frame { func: id, view, index: index_of(id), loop_depth: 0 }];
        for copy in &fast.copies {
            let caller = &frames[copy.call.copy as usize];
            let candidates = caller.index.get(&copy.call.offset).into_iter().flatten();
            let mut views = candidates
                .map(|&(call, depth, _)| (review.prediction.callee_view(&caller.view, call, copy.callee), depth));
            let (view, depth) = views.find(|(view, _)| !view.is_empty()).unwrap_or_default();
            let loop_depth = caller.loop_depth + depth;
            frames.push(Frame { func: copy.callee, view, index: index_of(copy.callee), loop_depth });
        }
        Sites { review, fast, frames }
    }

    /// The function, perhaps a built-in, whose code it is.
    pub fn func(&self, origin: Origin) -> FuncId {
        self.frames[origin.copy as usize].func
    }

    /// `None` if no text of the program leads to it.
    pub fn place(&self, mut origin: Origin) -> Option<Place> {
        let mut builtin = None;
        loop {
            let id = self.func(origin);
            let func = &self.review.cx.program.funcs[id];
            if func.is_traced() {
                let origin =
                    if origin.file == func.origin.file { origin } else { Origin { copy: origin.copy, ..func.origin } };
                return Some(Place { func: id, origin, builtin });
            }
            builtin = func.is_builtin.then_some(id);
            origin = self.fast.copies[origin.copy.checked_sub(1)? as usize].call;
        }
    }

    /// How many loops lie around it in the source, counting those around the calls that were inlined.
    pub fn loop_depth(&self, origin: Origin) -> u32 {
        let frame = &self.frames[origin.copy as usize];
        let depths = frame.index.get(&origin.offset).into_iter().flatten().map(|&(_, depth, _)| depth);
        frame.loop_depth + depths.max().unwrap_or(0)
    }

    /// How often the place ran in the profile, for all its callers.
    pub fn runs(&self, place: &Place) -> Option<u32> {
        let counts = &self.review.prediction.observed.funcs.get(&place.func)?.counts;
        let insts = self.frames[place.origin.copy as usize].index.get(&place.origin.offset)?;
        insts.iter().map(|&(.., block)| counts[block]).max()
    }

    /// What was predicted of an operand of the operation, as it stood in the source.
    pub fn operand(&self, node: &Node, index: usize) -> Guess {
        let frame = &self.frames[node.origin.copy as usize];
        let body = &self.review.cx.generic(frame.func).body;
        let mut candidates = frame.index.get(&node.origin.offset).into_iter().flatten().map(|&(inst, ..)| inst);
        let inst = candidates.find(|&inst| does_job_of(node.op, body[inst].op));
        let Review { cx, prediction, .. } = self.review;
        inst.map(|inst| prediction.operand(cx, frame.func, &frame.view, inst, index)).unwrap_or_default()
    }
}
