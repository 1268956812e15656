//! Merges the kernel's functions that have the same code, as instances of one generic function often do.
//!
//! Functions start in one class if they differ only in whom they call. Classes are split until their members also
//! call the same classes, so recursive functions merge too.

use aotc_ir::low::{Func, FuncId, Op, Type};
use aotc_ir::{Block, Exit, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use std::hash::Hash;

#[derive(PartialEq, Eq, Hash)]
enum Token {
    Node(Op, Type),
    Operand(u32),
    Exit(u8),
    Edge(u32),
}

/// The code with values and blocks numbered in order and callees left out, and those callees.
fn outline(func: &Func) -> (Vec<Token>, Vec<FuncId>) {
    let (body, order) = (&func.body, func.body.reverse_postorder());
    let (mut ranks, mut numbers) = (SecondaryMap::<Block, u32>::new(), SecondaryMap::<Value, u32>::new());
    order.iter().zip(0..).for_each(|(&block, rank)| ranks[block] = rank);
    let (mut tokens, mut callees) = (Vec::new(), Vec::new());
    for &block in &order {
        let data = &body[block];
        for &value in data.params.iter().chain(&data.insts) {
            let mut op = body[value].op;
            if let Op::Call(callee) = &mut op {
                callees.push(std::mem::replace(callee, FuncId::from_u32(0)));
            }
            numbers[value] = tokens.len() as u32;
            tokens.push(Token::Node(op, body[value].ty));
            tokens.extend(body[value].args.iter().map(|&arg| Token::Operand(numbers[arg])));
        }
        tokens.push(Token::Exit(data.term.exit as u8));
        tokens.extend(data.term.uses().map(|used| Token::Operand(numbers[used])));
        tokens.extend(data.term.successors().map(|next| Token::Edge(ranks[next])));
    }
    tokens.extend([Token::Exit(Exit::Return as u8), Token::Node(Op::Param, func.result)]);
    (tokens, callees)
}

/// For each function, the first that has an equal key.
fn classes<K: Eq + Hash>(keys: impl Iterator<Item = (FuncId, K)>) -> FxHashMap<FuncId, FuncId> {
    let mut first = FxHashMap::default();
    keys.map(|(id, key)| (id, *first.entry(key).or_insert(id))).collect()
}

/// The function that can stand for each of these. They must be simplified.
pub fn replacements(funcs: &[(FuncId, &Func)]) -> FxHashMap<FuncId, FuncId> {
    let outlines: Vec<_> = funcs.iter().map(|&(id, func)| (id, outline(func))).collect();
    let mut class = classes(outlines.iter().map(|(id, (tokens, _))| (*id, tokens)));
    loop {
        let of = |id: &FuncId| *class.get(id).unwrap_or(id);
        let finer =
            classes(outlines.iter().map(|(id, (_, callees))| (*id, (of(id), Vec::from_iter(callees.iter().map(of))))));
        if finer == class {
            return class;
        }
        class = finer;
    }
}
