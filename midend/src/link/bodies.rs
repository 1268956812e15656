//! Chooses what to lower for each kind of body that a function may have.

use crate::context::Cx;
use crate::lower::{self, Body, Job, Lowered, Symbols};
use crate::speculate::FastBodies;
use std::collections::BTreeSet;

/// `is_rare` says that size matters more than speed in generic code.
pub fn lower_one(cx: &Cx, fast: &FastBodies, symbols: &Symbols, body: Body, is_rare: bool) -> Lowered {
    let no_points = BTreeSet::new();
    let job = match body {
        Body::Stub(stub) => return lower::stub(cx, symbols, stub),
        Body::Sited(id) => return lower::sited_routine(cx, symbols, id),
        Body::Entry(id) if fast.loops.contains_key(&id) => return lower::trampoline(cx, symbols, id),
        Body::Entry(id) if cx.signatures[id].is_some() && fast.bodies.contains_key(&id) => {
            return lower::direct::entry(cx, symbols, id);
        }
        Body::Direct(id) if !fast.bodies.contains_key(&id) => return lower::direct::adapter(cx, symbols, id),
        Body::Entry(id) | Body::Looping(id) | Body::Direct(id) => {
            let func = fast.bodies.get(&id);
            let (is_fast, is_rare) = (func.is_some(), func.is_none() && (is_rare || fast.unlikely.contains(id)));
            Job {
                id,
                func: func.unwrap_or_else(|| cx.generic(id)),
                body,
                is_fast,
                is_rare,
                behind: None,
                points: &no_points,
                loops: &[],
            }
        }
        Body::Fallback(id) => {
            let (points, loops) =
                (fast.points.get(&id).unwrap_or(&no_points), fast.loops.get(&id).map_or(&[][..], Vec::as_slice));
            Job { id, func: cx.generic(id), body, is_fast: false, is_rare, behind: fast.bodies.get(&id), points, loops }
        }
    };
    // Nothing is inlined into a cold block. Under `-Os` that would slow the routines that all code uses.
    let is_cold = job.is_rare && !cx.options.prefers_size;
    let mut lowered = lower::lower(cx, symbols, job);
    lowered.func.body.blocks.values_mut().for_each(|block| block.cold |= is_cold);
    // All of a program's functions wait in this form until it is linked.
    crate::graph::compact(&mut lowered.func.body);
    lowered
}
