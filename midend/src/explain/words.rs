//! Names functions, keys, types and guesses as a JavaScript programmer would.

use super::Review;
use crate::predict::code_of;
use crate::predict::guess::{self, Guess, Thing};
use aotc_ir::high::{ArithOp, CellId, CompareOp, FuncId, FuncKind, Key, Op, Origin, StaticCell, Type, UnaryOp};
use cranelift_entity::packed_option::ReservedValue;
use indexmap::IndexSet;

/// A longer list ends with a count of the rest.
const MAX_LISTED: usize = 4;

/// Such as "a, b or c", without repeats.
pub fn list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect::<IndexSet<_>>().into_iter().collect();
    if items.len() > MAX_LISTED {
        let rest = items.split_off(MAX_LISTED - 1).len();
        items.push(format!("{rest} others"));
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn of_type(ty: Type) -> &'static str {
    let names = [
        (Type::INT32, "a 32-bit integer"),
        (Type::INT, "an integer"),
        (Type::NUMBER, "a number"),
        (Type::STRING, "a string"),
        (Type::BOOL, "a boolean"),
        (Type::ARRAY, "an array"),
        (Type::FUNCTION, "a function"),
        (Type::OBJECT, "an object"),
    ];
    names.into_iter().find(|&(all, _)| ty.is(all)).map_or("of the expected type", |(_, name)| name)
}

pub fn operator(op: Op) -> Option<&'static str> {
    Some(match op {
        Op::Arith(ArithOp::Add) => "+",
        Op::Arith(ArithOp::Subtract) | Op::Unary(UnaryOp::Negate) => "-",
        Op::Arith(ArithOp::Multiply) => "*",
        Op::Arith(ArithOp::Divide) => "/",
        Op::Arith(ArithOp::Remainder) => "%",
        Op::Arith(ArithOp::Exponentiate) => "**",
        Op::Arith(ArithOp::BitAnd) => "&",
        Op::Arith(ArithOp::BitOr) => "|",
        Op::Arith(ArithOp::BitXor) => "^",
        Op::Arith(ArithOp::ShiftLeft) => "<<",
        Op::Arith(ArithOp::ShiftRight) => ">>",
        Op::Arith(ArithOp::ShiftRightUnsigned) => ">>>",
        Op::Unary(UnaryOp::BitNot) => "~",
        Op::Unary(UnaryOp::Increment) => "++",
        Op::Unary(UnaryOp::Decrement) => "--",
        Op::Unary(UnaryOp::TypeOf) => "typeof",
        Op::Compare(CompareOp::Less) => "<",
        Op::Compare(CompareOp::LessOrEqual) => "<=",
        Op::Compare(CompareOp::Greater) => ">",
        Op::Compare(CompareOp::GreaterOrEqual) => ">=",
        Op::Compare(CompareOp::LooseEqual) => "==",
        Op::Compare(CompareOp::StrictEqual) => "===",
        Op::InstanceOf => "instanceof",
        _ => return None,
    })
}

impl Review<'_> {
    /// Such as `main.js:3`. Without its folders, since it mostly lies near the line that is being explained.
    pub(super) fn location(&self, origin: Origin) -> String {
        let path = &self.cx.program.files[origin.file as usize].name;
        format!("{}:{}", path.rsplit('/').next().unwrap_or(path), self.position(origin).0)
    }

    /// As a heading.
    pub(super) fn name(&self, id: FuncId) -> String {
        let func = &self.cx.program.funcs[id];
        let name = self.cx.program.strings.text(func.label.unwrap_or(func.name));
        match name.is_empty() {
            _ if func.source_bytes == 0 => "(top level)".into(),
            true => "(anonymous)".into(),
            false => name,
        }
    }

    /// Within a sentence.
    pub(super) fn function(&self, id: FuncId) -> String {
        let func = &self.cx.program.funcs[id];
        let name = self.cx.program.strings.text(func.label.unwrap_or(func.name));
        match (func.is_builtin, name.is_empty()) {
            (true, true) => "a built-in".into(),
            (true, false) if func.kind == FuncKind::Routine => format!("the runtime's `{name}`"),
            (true, false) => format!("the built-in `{name}`"),
            (false, _) if func.source_bytes == 0 => "the top level".into(),
            (false, true) => format!("the function at {}", self.location(func.origin)),
            (false, false) => format!("`{name}`"),
        }
    }

    pub(super) fn key(&self, key: Key) -> String {
        let program = &self.cx.program;
        match key {
            Key::String(text) => format!("`{}`", program.strings.text(text)),
            Key::Symbol(cell) => match program.cells[cell] {
                StaticCell::Symbol { description: Some(text), .. } => format!("`{}`", program.strings.text(text)),
                _ => "a symbol".into(),
            },
        }
    }

    fn builtin_name(&self, cell: CellId) -> Option<&str> {
        self.cx.program.builtins.iter().find(|&(_, &known)| known == cell).map(|(name, _)| name.as_str())
    }

    pub(super) fn thing(&self, thing: Thing) -> String {
        if let Some(code) = code_of(self.cx, thing) {
            return self.function(code);
        }
        match thing {
            _ if thing.is_array() => "an array".into(),
            Thing::Instance(class) => format!("an instance of {}", self.function(class)),
            Thing::Prototype(class) => format!("the prototype of {}", self.function(class)),
            Thing::Literal(func, inst) | Thing::Created(func, inst) if !self.is_builtin(func) => {
                format!("the object made at {}", self.location(self.cx.generic(func).body[inst].origin))
            }
            Thing::Builtin(prototype, _) => match self.builtin_name(prototype) {
                Some(name) => format!("an instance of `{}`", name.trim_end_matches("Prototype")),
                None => "a built-in object".into(),
            },
            Thing::Seen(_) => match self.prediction.shape(thing, FuncId::reserved_value()) {
                Some(shape) => {
                    let layouts = &self.cx.program.layouts;
                    let keys = layouts.lineage(shape.layout).filter_map(|layout| layouts.last(layout));
                    let keys: Vec<String> = keys.map(|(_, key, _)| self.key(key)).collect();
                    format!("an object with {{{}}}", list(keys.into_iter().rev(), "and"))
                }
                None => "an object".into(),
            },
            _ => "an object of the runtime's".into(),
        }
    }

    /// What a value may be. Absence is left out, unless there is nothing else.
    pub(super) fn guess(&self, guess: &Guess) -> String {
        // What is gathered beside the unknown comes from names alone, and would mislead.
        if guess.has(guess::UNKNOWN) || guess.is_empty() {
            return "a value that aotc cannot trace".into();
        }
        let primitives = [
            (guess::NUMBERS, "a number"),
            (guess::STRING, "a string"),
            (guess::BOOL, "a boolean"),
            (guess::SYMBOL, "a symbol"),
            (guess::BIGINT, "a BigInt"),
        ];
        let primitives = primitives.into_iter().filter(|&(bits, _)| guess.has(bits)).map(|(_, name)| name.to_owned());
        let text = list(primitives.chain(guess.things.iter().map(|&thing| self.thing(thing))), "or");
        if text.is_empty() { "`undefined` or `null`".into() } else { text }
    }
}
