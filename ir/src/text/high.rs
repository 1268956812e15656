//! Prints high SSA.
//!
//! ```text
//! func @area -> number {
//! b0(v0: object):
//!     v1 = get["width"] v0 : value
//!     v2 = arith[multiply] v1, v1 : number|bigint
//!     return v2
//! }
//! ```
//!
//! A function is a strict routine unless words after its result say otherwise. Left out: source
//! positions, variants, the names of slots and the contents of static cells.

use super::immediate::{Immediate, immediates};
use super::{blocks, list};
use crate::Value;
use crate::high::{Func, FuncKind, Program};
use cranelift_entity::SecondaryMap;

pub(super) const KINDS: [(FuncKind, &str); 3] = [
    (FuncKind::Function, "function"),
    (FuncKind::Constructor, "constructor"),
    (FuncKind::SelfConstructor, "self_constructor"),
];

pub fn high_program(program: &Program) -> String {
    program.funcs.iter().map(|(id, func)| print(program, func, &id.print(program))).collect::<Vec<_>>().join("\n")
}

/// `func` need not be in `program`, which supplies the names.
pub fn high_func(program: &Program, func: &Func) -> String {
    let label = match program.funcs.iter().find(|(_, other)| std::ptr::eq(*other, func)) {
        Some((id, _)) => id.print(program),
        None => super::immediate::label('@', &program.strings.text(func.name)),
    };
    print(program, func, &label)
}

fn print(program: &Program, func: &Func, label: &str) -> String {
    let body = &func.body;
    let mut used = SecondaryMap::<Value, bool>::new();
    for data in body.blocks.values() {
        for value in data.insts.iter().flat_map(|&inst| body[inst].args.iter().copied()).chain(data.term.uses()) {
            used[value] = true;
        }
    }
    let instruction = |inst: Value| {
        let node = &body[inst];
        let mut text = node.op.name().to_owned();
        let immediates = immediates(node.op, program);
        if !immediates.is_empty() {
            text += &format!("[{}]", list(immediates));
        }
        if !node.args.is_empty() {
            text += &format!(" {}", list(&node.args));
        }
        if node.ty.is_none() && !used[inst] { text } else { format!("{inst} = {text} : {:?}", node.ty) }
    };
    let blocks = blocks(body, |param| format!("{:?}", body[param].ty), instruction);
    format!("func {label} -> {:?} {}{{\n{blocks}}}\n", func.result, attributes(func))
}

fn attributes(func: &Func) -> String {
    let flags = [
        (func.is_class, "class"),
        (!func.is_strict, "sloppy"),
        (func.is_builtin, "builtin"),
        (func.runs_once, "once"),
        (func.prefers_inlining, "inline"),
        (func.reflects, "reflects"),
    ];
    let numbers = [
        ("rest", func.rest),
        ("length", Some(func.length.into()).filter(|&length| length != 0)),
        ("instance_properties", Some(func.instance_properties.into()).filter(|&count| count != 0)),
    ];
    let kinds = KINDS.map(|(kind, name)| (kind == func.kind, name));
    let words = kinds.into_iter().chain(flags).filter(|(set, _)| *set).map(|(_, word)| format!("{word} "));
    let numbers = numbers.into_iter().filter_map(|(name, number)| Some(format!("{name}={} ", number?)));
    let hints =
        (!func.hints.is_empty()).then(|| format!("hints({}) ", list(func.hints.iter().map(|ty| format!("{ty:?}")))));
    words.chain(numbers).chain(hints).collect()
}
