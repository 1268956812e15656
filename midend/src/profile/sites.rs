//! The places in a generic body that a training build watches, and their keys in a profile.
//!
//! A key is made of the offset in the function's text and of what is done there, so it outlasts changes to
//! other functions and to the compiler. Places that get the same key share their record, and a place whose
//! key a profile lacks keeps its static guess.

use crate::context::Cx;
use crate::passes::callees::instructions;
use aotc_ir::high::{Func, FuncKind, Key, Node, Op, Shape, Type};
use aotc_ir::{Block, Value};
use aotc_layout::cell::kind;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    /// Is only counted.
    Block(Block),
    /// A parameter, or an instruction's result.
    Value(Value),
    Operand(Value, usize),
    /// The first operand of an access to this property. Its layout is recorded too.
    Receiver(Value, Key),
}

impl Subject {
    pub fn operand(node: &Node, inst: Value, index: usize) -> Subject {
        match node.op {
            Op::GetNamed(key) | Op::SetNamed(key, _) | Op::DefineNamed(key) if index == 0 => {
                Subject::Receiver(inst, key)
            }
            _ => Subject::Operand(inst, index),
        }
    }
}

/// The key of the entry block, whose count is the number of calls.
pub const ENTRY: &str = "entry";

/// Whether a guess could say more than the type does.
fn is_open(ty: Type) -> bool {
    let closed = [Type::INT32, Type::STRING, Type::BOOL | Type::NULLISH, Type::CELL];
    !closed.into_iter().any(|closed| ty.is(closed | Type::HOLE))
}

/// Whether it calls its first operand.
pub fn is_call(op: Op) -> bool {
    matches!(op, Op::Call(_) | Op::CallKnown(_) | Op::Construct | Op::Apply(_))
}

/// What an instruction does, how many of its operands are watched, and whether its result is.
fn describe(cx: &Cx, op: Op) -> Option<(String, usize, bool)> {
    let program = &cx.program;
    let named = |verb: &str, key: Key| match key {
        Key::String(text) => format!("{verb} {}", program.strings.text(text)),
        Key::Symbol(_) => verb.into(),
    };
    Some(match op {
        Op::GetNamed(key) => (named("get", key), 1, true),
        Op::SetNamed(key, _) | Op::DefineNamed(key) => (named("set", key), 1, false),
        Op::GetKeyed => ("get[]".into(), 2, true),
        Op::SetKeyed(_) => ("set[]".into(), 3, false),
        Op::GetGlobal(name, _) => (named("global", Key::String(name)), 0, true),
        Op::LoadSlot(slot) => {
            (format!("variable {}", program.scopes[slot.scope].slots[slot.index as usize].name), 0, true)
        }
        _ if is_call(op) => ("call".into(), 1, true),
        Op::CallRoutine(id) if program.funcs[id].is_builtin => (cx.function_name(id), 0, true),
        Op::CreateThis(_) => ("new".into(), 2, false),
        Op::Arith(op) => (op.name().into(), 2, true),
        Op::Unary(op) => (op.name().into(), 1, true),
        Op::Compare(op) => (op.name().into(), 2, false),
        Op::InstanceOf => ("instanceof".into(), 2, false),
        Op::Truthy => ("test".into(), 1, false),
        Op::Suspend => ("resume".into(), 0, true),
        _ => return None,
    })
}

/// In the order in which they are passed.
pub fn sites(cx: &Cx, func: &Func) -> Vec<(String, Subject)> {
    let body = &func.body;
    let mut sites = vec![(ENTRY.to_owned(), Subject::Block(Block::ENTRY))];
    if func.kind != FuncKind::Routine {
        let formals = func.formals().iter().enumerate().map(|(index, &param)| (format!("parameter {index}"), param));
        let params = formals.chain([("this".to_owned(), func.params()[Func::THIS])]);
        sites.extend(params.filter(|&(_, param)| is_open(body[param].ty)).map(|(key, it)| (key, Subject::Value(it))));
    }
    for block in body.reverse_postorder() {
        let mut is_counted = block == Block::ENTRY;
        for &inst in &body[block].insts {
            let node = &body[inst];
            // These are made or moved by passes, and have no place in the text.
            if node.origin.file != func.origin.file || matches!(node.op, Op::Const(_) | Op::Assume(_) | Op::Poll) {
                continue;
            }
            let (offset, described) = (offset_in(func, node), describe(cx, node.op));
            if !std::mem::replace(&mut is_counted, true) {
                let action = described.as_ref().map_or(node.op.name(), |described| &described.0);
                sites.push((format!("{offset} {action}"), Subject::Block(block)));
            }
            let Some((action, operands, has_result)) = described else { continue };
            for (index, &operand) in node.args.iter().enumerate().take(operands) {
                let is_literal = matches!(body[operand].op, Op::Const(_)) && body[operand].ty.is(Type::PRIMITIVE);
                if is_open(body[operand].ty) && !is_literal {
                    sites.push((format!("{offset} {action} {index}"), Subject::operand(node, inst, index)));
                }
            }
            if has_result && is_open(node.ty) {
                sites.push((format!("{offset} {action} ="), Subject::Value(inst)));
            }
        }
    }
    sites
}

/// The object literals, each with its key and its shape.
pub fn literals(func: &Func) -> impl Iterator<Item = (String, Value, Shape)> {
    instructions(&func.body).filter_map(|(inst, node)| match node.op {
        Op::NewObject(shape) if shape.kind == kind::ORDINARY && node.origin.file == func.origin.file => {
            Some((format!("{} literal {}", offset_in(func, node), node.args.len() - 1), inst, shape))
        }
        _ => None,
    })
}

fn offset_in(func: &Func, node: &Node) -> i64 {
    i64::from(node.origin.offset) - i64::from(func.origin.offset)
}
