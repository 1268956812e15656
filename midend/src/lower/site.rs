//! What a frame says about itself during a call: its roots, and where in the source it is.

use crate::context::Cx;
use aotc_ir::Value;
use aotc_ir::high::{Func, FuncId, Op};

/// A frame during one call.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub frame_bytes: u32,
    /// Sorted.
    pub live_slots: Vec<u32>,
    /// The function that runs, and then those that it is inlined into. Empty where no error can be made.
    pub calls: Vec<Call>,
}

/// What one function is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    /// The function and an offset in its file, unless traces leave the function out.
    pub place: Option<(FuncId, u32)>,
    /// Whether it is running a `new`.
    pub constructs: bool,
}

/// The calls under way at an instruction of a body of the function `id`.
pub fn calls_at(cx: &Cx, id: FuncId, func: &Func, inst: Value) -> Vec<Call> {
    if matches!(func.body[inst].op, Op::Poll | Op::Suspend) {
        return Vec::new();
    }
    let (mut origin, mut constructs) = (func.body[inst].origin, func.body.constructs(inst));
    let mut calls: Vec<Call> = Vec::new();
    loop {
        let copy = origin.copy.checked_sub(1).map(|index| func.copies[index as usize]);
        let owner = copy.map_or(id, |copy| copy.callee);
        let source = &cx.program.funcs[owner];
        let offset = if origin.file == source.origin.file { origin.offset } else { source.origin.offset };
        let place = source.is_traced().then_some((owner, offset));
        // Of several hidden calls in a row, only the first tells anything.
        if place.is_some() || calls.last().is_none_or(|callee| callee.place.is_some()) {
            calls.push(Call { place, constructs });
        }
        let Some(copy) = copy else { return calls };
        (origin, constructs) = (copy.call, copy.is_constructed);
    }
}
