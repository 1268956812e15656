//! The order of the passes, and the driver that verifies after each.
//!
//! Switching off any optional pass leaves a correct program, so a fault can be bisected by name.

use crate::context::Cx;
use crate::passes::*;
use aotc_ir::high::{Func, FuncId};
use aotc_ir::verify;

pub struct Pass {
    pub name: &'static str,
    pub is_optional: bool,
    pub run: fn(&mut Func, &Cx),
}

const fn required(name: &'static str, run: fn(&mut Func, &Cx)) -> Pass {
    Pass { name, is_optional: false, run }
}

const fn optional(name: &'static str, run: fn(&mut Func, &Cx)) -> Pass {
    Pass { name, is_optional: true, run }
}

/// Every function goes through these, since the built-ins' routines for an operator use that same
/// operator on operands that they have tested.
const SIMPLIFY: &[Pass] =
    &[required("clean", clean::run), required("refine", refine::run), required("fold", fold::run)];

const BUILTIN: &[Pass] = &[optional("inline-routines", splice::run)];

/// Folding again uses what has been proven about the whole program since.
const GENERIC: &[Pass] = &[required("fold", fold::run), required("polls", polls::insert)];

pub const FAST: &[Pass] = &[
    required("fold", fold::run),
    optional("ranges", checks::run),
    optional("shapes", shapes::run),
    optional("forward", forward::run),
    required("fold", fold::run),
    // What was forwarded may be a fresh object, or a closure whose environment is then known.
    optional("shapes", shapes::run),
    optional("forward", forward::run),
    required("fold", fold::run),
    optional("words", words::run),
    optional("escape", escape::run),
    required("prune-polls", polls::prune),
    optional("ranges", checks::run),
    optional("peel", peel::run),
    required("fold", fold::run),
    optional("shapes", shapes::run),
    optional("forward", forward::run),
    required("fold", fold::run),
    optional("ranges", checks::run),
    required("clean", clean::run),
    optional("dead-stores", stores::run),
    optional("uint32", uint32::run),
    required("fold", fold::run),
    // It hides from folding what is compared, so it comes last.
    optional("cases", cases::run),
];

pub fn all() -> impl Iterator<Item = &'static Pass> {
    SIMPLIFY.iter().chain(BUILTIN).chain(GENERIC).chain(FAST)
}

pub fn run(cx: &Cx, id: FuncId, func: &mut Func, passes: &[Pass]) {
    for pass in passes.iter().filter(|pass| !pass.is_optional || cx.is_enabled(pass.name)) {
        crate::explain::watch(cx, id, pass.name, func, |func| (pass.run)(func, cx));
        if !verified(cx, id, func, pass.name) {
            return;
        }
    }
}

pub fn verified(cx: &Cx, id: FuncId, func: &Func, pass: &'static str) -> bool {
    let verdict = cx.options.verify.then(|| verify::high(func).and_then(|()| verify::high_catches(&cx.program, func)));
    let Some(Err(message)) = verdict else { return true };
    cx.fail(pass, cx.function_name(id), message);
    false
}

pub fn simplified(cx: &Cx, id: FuncId) -> Func {
    let mut func = cx.program.funcs[id].clone();
    run(cx, id, &mut func, SIMPLIFY);
    func
}

pub fn generic(cx: &Cx, id: FuncId) -> Func {
    let mut func = cx.simplified(id).clone();
    if func.is_builtin {
        run(cx, id, &mut func, BUILTIN);
    }
    run(cx, id, &mut func, GENERIC);
    func
}
