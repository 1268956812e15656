//! The text of each kind of immediate in high SSA, with its printer beside its parser.
//!
//! | Immediate | Text |
//! | --- | --- |
//! | function | `@name` for a routine, or else `@name#7` |
//! | static cell | `$name` for a built-in, or else `cell7` |
//! | slot | `scope2.0`, or `const scope2.0` |
//! | kernel function | `name pure`, `name reads` or `name writes` |
//! | shape | `{"x", "y"}`, or in full `{kind=9, capacity=4, hidden=1, "x", "y"=3}` with attributes |
//!
//! The parser makes cells, scopes, layouts and kernel functions as it meets them.

use super::cursor::{Parsed, is_word_char};
use super::list;
use super::parse::Parser;
use crate::high::*;
use aotc_layout::cell::kind;
use aotc_layout::object::{attributes, layouts};
use aotc_layout::vm::Fuse;

pub trait Immediate: Sized {
    fn print(self, program: &Program) -> String;
    fn parse(parser: &mut Parser) -> Parsed<Self>;
}

macro_rules! print_fields {
    ($op:ident $program:ident $variant:ident) => { Vec::new() };
    ($op:ident $program:ident $variant:ident $a:ty) => { print_fields!(@ $op $program $variant a) };
    ($op:ident $program:ident $variant:ident $a:ty, $b:ty) => { print_fields!(@ $op $program $variant a b) };
    ($op:ident $program:ident $variant:ident $a:ty, $b:ty, $c:ty) => { print_fields!(@ $op $program $variant a b c) };
    (@ $op:ident $program:ident $variant:ident $($field:ident)+) => {
        if let Op::$variant($($field),+) = $op { vec![$($field.print($program)),+] } else { Vec::new() }
    };
}

macro_rules! define_text {
    ($($(#[$doc:meta])* $variant:ident $name:literal [$($($field:ty),+)?] $operands:literal $(+)?;)*) => {
        pub fn immediates(op: Op, program: &Program) -> Vec<String> {
            match op { $(Op::$variant { .. } => print_fields!(op program $variant $($($field),+)?)),* }
        }

        pub fn parse_op(parser: &mut Parser) -> Parsed<Op> {
            let name = parser.line.word()?;
            let bracketed = parser.line.eat("[");
            let op = match name {
                $($name => Op::$variant $(($(field::<$field>(parser, bracketed)?),+))?,)*
                _ => return Err(format!("there is no opcode `{name}`")),
            };
            if bracketed {
                parser.line.expect("]")?;
            }
            Ok(op)
        }
    };
}

crate::with_high_ops!(define_text);

fn field<T: Immediate>(parser: &mut Parser, bracketed: bool) -> Parsed<T> {
    if !bracketed {
        return parser.line.expected("`[`");
    }
    let value = T::parse(parser)?;
    parser.line.eat(",");
    Ok(value)
}

fn quoted(units: &[u16]) -> String {
    let escaped = units.iter().map(|&unit| match u8::try_from(unit) {
        Ok(byte @ b' '..=b'~') if byte != b'"' && byte != b'\\' => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

fn name(text: &str) -> String {
    let is_word = !text.is_empty() && text.chars().all(is_word_char);
    if is_word { text.into() } else { quoted(&text.encode_utf16().collect::<Vec<_>>()) }
}

pub fn label(sigil: char, text: &str) -> String {
    format!("{sigil}{}", name(text))
}

macro_rules! plain_immediates {
    ($($ty:ty),*) => {$(
        impl Immediate for $ty {
            fn print(self, _: &Program) -> String {
                self.to_string()
            }

            fn parse(parser: &mut Parser) -> Parsed<Self> {
                let start = parser.line;
                parser.line.number().or_else(|_| start.expected(concat!("a `", stringify!($ty), "`")))
            }
        }
    )*};
}

plain_immediates!(bool, u8, u16, u32, i32);

macro_rules! named_immediates {
    ($($ty:ident by $name:expr),*) => {$(
        impl Immediate for $ty {
            fn print(self, _: &Program) -> String {
                $name(self).to_string()
            }

            fn parse(parser: &mut Parser) -> Parsed<Self> {
                let choice = parser.line.choose($ty::ALL.iter().map(|&choice| (choice, $name(choice))));
                choice.map_or_else(|| parser.line.expected(concat!("a name from `", stringify!($ty), "`")), Ok)
            }
        }
    )*};
}

named_immediates!(
    ArithOp by ArithOp::name,
    UnaryOp by UnaryOp::name,
    CompareOp by CompareOp::name,
    MathOp by MathOp::name,
    Element by Element::name,
    Fuse by fuse_name
);

fn fuse_name(fuse: Fuse) -> String {
    format!("{fuse:?}")
}

impl Immediate for Type {
    fn print(self, _: &Program) -> String {
        format!("{self:?}")
    }

    fn parse(parser: &mut Parser) -> Parsed<Type> {
        let line = &mut parser.line;
        let mut ty = Type::NONE;
        loop {
            let names = Type::NAMES.iter().map(|&(name, ty)| (ty, name)).chain([(Type::NONE, "none")]);
            let Some(mut part) = line.choose(names) else { return line.expected("a type") };
            if part == Type::INT && line.eat("[") {
                let (min, (), max, ()) = (line.number()?, line.expect(",")?, line.number()?, line.expect("]")?);
                part = Type::int(min, max).meet(Type::INT);
            }
            ty = ty | part;
            if !line.eat("|") {
                return Ok(ty);
            }
        }
    }
}

impl Immediate for StrId {
    fn print(self, program: &Program) -> String {
        quoted(program.strings.units(self))
    }

    fn parse(parser: &mut Parser) -> Parsed<StrId> {
        Ok(parser.program.strings.intern_units(&parser.line.string()?))
    }
}

impl Immediate for CellId {
    fn print(self, program: &Program) -> String {
        program.builtins.iter().find(|(_, cell)| **cell == self).map_or(self.to_string(), |(name, _)| label('$', name))
    }

    fn parse(parser: &mut Parser) -> Parsed<CellId> {
        let Program { cells, builtins, .. } = &mut parser.program;
        let mut fresh = || cells.push(StaticCell::Object(StaticObject { kind: kind::ORDINARY, ..Default::default() }));
        if parser.line.eat("$") {
            return Ok(*builtins.entry(parser.line.name()?).or_insert_with(fresh));
        }
        let Some(number) = parser.line.indexed("cell") else { return parser.line.expected("a constant") };
        Ok(*parser.cells.entry(number).or_insert_with(&mut fresh))
    }
}

const WORD_CONSTANTS: [(Constant, &str); 5] = [
    (Constant::Undefined, "undefined"),
    (Constant::Null, "null"),
    (Constant::Hole, "hole"),
    (Constant::Bool(true), "true"),
    (Constant::Bool(false), "false"),
];

impl Immediate for Constant {
    fn print(self, program: &Program) -> String {
        match self {
            Constant::Number(bits) => format!("{:?}", f64::from_bits(bits)).trim_end_matches(".0").into(),
            Constant::String(text) => text.print(program),
            Constant::Cell(cell) => cell.print(program),
            _ => WORD_CONSTANTS.iter().filter(|(constant, _)| *constant == self).map(|(_, word)| *word).collect(),
        }
    }

    fn parse(parser: &mut Parser) -> Parsed<Constant> {
        if parser.line.sees("\"") {
            return StrId::parse(parser).map(Constant::String);
        }
        let start = parser.line;
        if let Some(constant) =
            parser.line.choose(WORD_CONSTANTS).or_else(|| parser.line.number().ok().map(Constant::number))
        {
            return Ok(constant);
        }
        parser.line = start;
        CellId::parse(parser).map(Constant::Cell)
    }
}

impl Immediate for Key {
    fn print(self, program: &Program) -> String {
        Constant::from(self).print(program)
    }

    fn parse(parser: &mut Parser) -> Parsed<Key> {
        if parser.line.sees("\"") {
            return StrId::parse(parser).map(Key::String);
        }
        let cell = CellId::parse(parser)?;
        parser.program.cells[cell] = StaticCell::Symbol { description: None, private: false };
        Ok(Key::Symbol(cell))
    }
}

impl Immediate for FuncId {
    fn print(self, program: &Program) -> String {
        let name = program.funcs.get(self).map(|func| program.strings.text(func.name)).unwrap_or_default();
        let number =
            if program.routines.get(&name) == Some(&self) { String::new() } else { format!("#{}", self.as_u32()) };
        label('@', &name) + &number
    }

    fn parse(parser: &mut Parser) -> Parsed<FuncId> {
        let label = parser.func_label()?;
        parser.funcs.get(&label).copied().ok_or_else(|| format!("there is no function `{}`", label.0))
    }
}

impl Immediate for ScopeId {
    fn print(self, _: &Program) -> String {
        self.to_string()
    }

    fn parse(parser: &mut Parser) -> Parsed<ScopeId> {
        let Some(scope) = parser.line.indexed("scope").map(ScopeId::from_u32) else {
            return parser.line.expected("a scope");
        };
        while !parser.program.scopes.is_valid(scope) {
            parser.program.scopes.push(Scope::default());
        }
        Ok(scope)
    }
}

impl Immediate for Slot {
    fn print(self, program: &Program) -> String {
        let slot = program.scopes.get(self.scope).and_then(|scope| scope.slots.get(self.index as usize));
        let prefix = if slot.is_some_and(|slot| slot.is_constant) { "const " } else { "" };
        format!("{prefix}{}.{}", self.scope, self.index)
    }

    fn parse(parser: &mut Parser) -> Parsed<Slot> {
        let (is_constant, scope, ()) = (parser.line.eat("const"), ScopeId::parse(parser)?, parser.line.expect(".")?);
        let Some(index) = parser.line.indexed("") else { return parser.line.expected("the index of a slot") };
        parser.ensure_slots(scope, index as usize + 1);
        parser.program.scopes[scope].slots[index as usize].is_constant |= is_constant;
        Ok(Slot { scope, index })
    }
}

const PURITIES: [(Purity, &str); 3] = [(Purity::Pure, "pure"), (Purity::Reads, "reads"), (Purity::Writes, "writes")];

impl Immediate for KernelId {
    fn print(self, program: &Program) -> String {
        let function = &program.kernel[self];
        let purity = PURITIES.iter().find(|(purity, _)| *purity == function.purity).map_or("", |(_, word)| word);
        format!("{} {purity}", name(&function.name))
    }

    /// The types are filled in from a call, once its operands are known.
    fn parse(parser: &mut Parser) -> Parsed<KernelId> {
        let (name, purity) = (parser.line.name()?, parser.line.choose(PURITIES).unwrap_or(Purity::Writes));
        let kernel = &mut parser.program.kernel;
        let known = kernel.iter().find(|(_, function)| function.name == name).map(|(id, _)| id);
        Ok(known
            .unwrap_or_else(|| kernel.push(KernelFunction { name, params: Vec::new(), result: Type::VALUE, purity })))
    }
}

impl Immediate for Shape {
    fn print(self, program: &Program) -> String {
        let layouts = &program.layouts;
        let mut parts = Vec::new();
        for layout in layouts.lineage(self.layout) {
            parts.extend(match layouts.last(layout) {
                Some((_, key, attributes::PLAIN)) => Some(key.print(program)),
                Some((_, key, attributes)) => Some(format!("{}={attributes}", key.print(program))),
                None => (layout != LayoutId::EMPTY).then(|| format!("hidden={}", layout.0)),
            });
        }
        let is_full = u32::from(self.capacity) == layouts.slot_count(self.layout);
        parts.extend((!is_full).then(|| format!("capacity={}", self.capacity)));
        parts.extend((self.kind != kind::ORDINARY).then(|| format!("kind={}", self.kind)));
        format!("{{{}}}", list(parts.into_iter().rev()))
    }

    fn parse(parser: &mut Parser) -> Parsed<Shape> {
        parser.line.expect("{")?;
        let mut setting = |name: &str| -> Parsed<Option<u8>> {
            if !parser.line.eat(name) {
                return Ok(None);
            }
            parser.line.expect("=")?;
            field(parser, true).map(Some)
        };
        let (kind, capacity) = (setting("kind")?.unwrap_or(kind::ORDINARY), setting("capacity")?);
        let mut layout = LayoutId(setting("hidden")?.unwrap_or(0).into());
        if layout.0 >= layouts::FIRST_STATIC {
            return Err(format!("a layout cannot have {} hidden slots", layout.0));
        }
        while !parser.line.eat("}") {
            let key = Key::parse(parser)?;
            let attributes = if parser.line.eat("=") { parser.line.number()? } else { attributes::PLAIN };
            layout = parser.program.layouts.extend(layout, key, attributes);
            parser.line.eat(",");
        }
        let capacity = capacity.unwrap_or(parser.program.layouts.slot_count(layout).try_into().unwrap_or(u8::MAX));
        Ok(Shape { kind, capacity, layout })
    }
}
