//! Proves that the methods of Numbers, strings and Booleans are the built-in ones, so that their results have types.
//!
//! Only code that holds a prototype can change it, and a primitive never hands its own out. A program gets hold of a
//! built-in prototype through one of a few names, or through a computed key, which could be any of them.

use super::callees::instructions;
use super::fold;
use super::globals::own_data;
use crate::context::Cx;
use crate::pipeline;
use aotc_ir::high::{Constant, Func, FuncId, Key, Op, Type};
use rustc_hash::FxHashSet;

const WAYS_TO_PROTOTYPES: [&str; 7] = [
    "prototype",
    "__proto__",
    "getPrototypeOf",
    "getOwnPropertyDescriptor",
    "getOwnPropertyDescriptors",
    "__lookupGetter__",
    "Reflect",
];
/// The routines that read a key of the program's, which is their second operand.
pub const KEYED_LOADS: [&str; 2] = ["getWithReceiver", "superGet"];
const HOLDERS: [(Type, &str); 3] =
    [(Type::NUMBER, "NumberPrototype"), (Type::STRING, "StringPrototype"), (Type::BOOL, "BooleanPrototype")];

fn own_functions(cx: &Cx) -> impl Iterator<Item = FuncId> {
    cx.program.funcs.keys().filter(|&id| !cx.program.funcs[id].is_builtin)
}

/// Whether the program's own code names a way to get hold of a built-in prototype.
pub fn are_named(cx: &Cx) -> bool {
    let mut seen = FxHashSet::default();
    let mut nodes = own_functions(cx).flat_map(|id| instructions(&cx.program.funcs[id].body));
    nodes.any(|(_, node)| match node.op {
        Op::GetNamed(Key::String(text)) | Op::GetGlobal(text, _) | Op::Const(Constant::String(text)) => {
            seen.insert(text) && WAYS_TO_PROTOTYPES.contains(&&*cx.program.strings.text(text))
        }
        // One of Node's modules may be lent a built-in object.
        Op::Const(Constant::Cell(cell)) => HOLDERS.iter().any(|holder| cell == cx.builtin(holder.1)),
        _ => false,
    })
}

fn loads_computed_name(cx: &Cx, func: &Func) -> bool {
    let is_load = |op| match op {
        Op::CallRoutine(id) => KEYED_LOADS.iter().any(|&name| cx.is_routine(id, name)),
        _ => op == Op::GetKeyed,
    };
    let mut keys =
        instructions(&func.body).filter(|(_, node)| is_load(node.op)).map(|(_, node)| &func.body[node.args[1]]);
    keys.any(|key| key.ty.may_be(Type::STRING | Type::OBJECT) && !matches!(key.op, Op::Const(_)))
}

/// What reading the key of such a value gives, if that is proven to be a built-in function.
pub fn method(cx: &Cx, receiver: Type, key: Key) -> Option<Constant> {
    let holder =
        HOLDERS.iter().find(|holder| cx.primitives_are_fixed && !receiver.is_none() && receiver.is(holder.0))?;
    own_data(cx.static_object(Constant::Cell(cx.builtin(holder.1)))?, key)
        .filter(|&found| cx.static_function(found).is_some())
}

/// `funcs` are the program's functions that may run. Returns whether it changed any.
pub fn run(cx: &mut Cx, funcs: &[FuncId]) -> bool {
    if cx.primitives_are_fixed || are_named(cx) || funcs.iter().any(|&id| loads_computed_name(cx, cx.simplified(id))) {
        return false;
    }
    cx.primitives_are_fixed = true;
    let mut changed = false;
    for &id in funcs {
        let body = &cx.simplified(id).body;
        let is_known = |op, args: &[aotc_ir::Value]| matches!(op, Op::GetNamed(key) if method(cx, body[args[0]].ty, key).is_some());
        if instructions(body).any(|(_, node)| is_known(node.op, &node.args)) {
            let mut func = cx.simplified(id).clone();
            fold::run(&mut func, cx);
            pipeline::verified(cx, id, &func, super::signatures::NAME);
            cx.replace_simplified(id, func);
            changed = true;
        }
    }
    changed
}
