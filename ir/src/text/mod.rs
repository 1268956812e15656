//! The text form of both levels, for dumps and for tests.
//!
//! ```text
//! b0(v0: i32):
//!     branch v0, b1(v0), b2
//! b1(v1: i32) cold:
//!     return v1
//! ```
//!
//! Values and blocks keep their numbers. Blocks are listed in reverse postorder.

mod cursor;
mod high;
mod immediate;
mod low;
mod parse;
#[cfg(test)]
mod tests;

pub use high::{high_func, high_program};
pub use low::{low_func, low_module};
pub use parse::parse_high;

use crate::{Body, Exit, Level, Value};

const EXITS: [(Exit, &str); 6] = [
    (Exit::Jump, "jump"),
    (Exit::Branch, "branch"),
    (Exit::Switch, "switch"),
    (Exit::Catch, "catch"),
    (Exit::Return, "return"),
    (Exit::Unreachable, "unreachable"),
];

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// The list in parentheses, or nothing if it is empty.
fn parenthesised(items: impl IntoIterator<Item = impl ToString>) -> String {
    let text = list(items);
    if text.is_empty() { text } else { format!("({text})") }
}

/// Prints the blocks of a body, given how to print a parameter's type and a whole instruction.
fn blocks<O: Level>(body: &Body<O>, ty: impl Fn(Value) -> String, instruction: impl Fn(Value) -> String) -> String {
    let mut text = String::new();
    for block in body.reverse_postorder() {
        let data = &body[block];
        let params = parenthesised(data.params.iter().map(|&param| format!("{param}: {}", ty(param))));
        text += &format!("{block}{params}{}:\n", if data.cold { " cold" } else { "" });
        let exit = EXITS.iter().find(|(exit, _)| *exit == data.term.exit).map_or("", |(_, name)| name);
        let edges = data.term.edges.iter().map(|edge| format!("{}{}", edge.to, parenthesised(&edge.args)));
        let terminator = format!("{exit} {}", list(data.term.operand.iter().map(Value::to_string).chain(edges)));
        for line in data.insts.iter().map(|&inst| instruction(inst)).chain([terminator]) {
            text += &format!("    {}\n", line.trim_end());
        }
    }
    text
}
