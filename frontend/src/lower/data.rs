//! Large literals of constants become JSON text, which is parsed each time that the literal is evaluated.
//!
//! That is far smaller than code for each value, and gives the same fresh objects: both define their properties in
//! order, and neither consults a prototype. What JSON cannot say, or would say differently, stays code.

use super::Lower;
use super::object::MAX_INLINE_ELEMENTS;
use crate::literal::units;
use aotc_ir::Value;
use aotc_ir::high::{Constant, Type};
use oxc::ast::ast::{
    ArrayExpressionElement, Expression, ObjectPropertyKind, PropertyKey, PropertyKind, StringLiteral, UnaryOperator,
};
use oxc::syntax::number::ToJsString;

/// Fewer values stay code, in which the optimiser sees their shapes and types.
const MIN_VALUES: usize = 1000;
/// How deep one text may nest, so that parsing it needs little stack.
const MAX_DEPTH: u32 = 64;

/// An element of an array literal, or a property of an object literal.
pub trait Member: Sized {
    const BRACKETS: [&str; 2];
    const TYPE: Type;

    /// Its value, unless JSON has no such member.
    fn value(&self, is_json: bool) -> Option<&Expression<'_>>;

    fn write_key(&self, _: &mut Text) {}
}

impl Member for ArrayExpressionElement<'_> {
    const BRACKETS: [&'static str; 2] = ["[", "]"];
    const TYPE: Type = Type::ARRAY;

    fn value(&self, _: bool) -> Option<&Expression<'_>> {
        self.as_expression()
    }
}

impl Member for ObjectPropertyKind<'_> {
    const BRACKETS: [&'static str; 2] = ["{", "}"];
    const TYPE: Type = Type::OBJECT;

    fn value(&self, is_json: bool) -> Option<&Expression<'_>> {
        use PropertyKey::{NumericLiteral, StaticIdentifier, StringLiteral};
        let it = self.as_property().filter(|it| it.kind == PropertyKind::Init)?;
        let is_named = matches!(it.key, StaticIdentifier(_) | StringLiteral(_) | NumericLiteral(_));
        (is_named && (is_json || !it.key.is_specific_static_name("__proto__"))).then_some(&it.value)
    }

    fn write_key(&self, text: &mut Text) {
        match self.as_property().map(|it| &it.key) {
            Some(PropertyKey::StaticIdentifier(it)) => text.quoted(it.name.encode_utf16()),
            Some(PropertyKey::NumericLiteral(it)) => text.quoted(it.value.to_js_string().encode_utf16()),
            Some(PropertyKey::StringLiteral(it)) => text.string(it),
            _ => unreachable!("`value` accepts no other key"),
        }
        text.push(":");
    }
}

enum Datum<'d> {
    Word(&'static str),
    Number(f64),
    String(&'d StringLiteral<'d>),
    Array(&'d [ArrayExpressionElement<'d>]),
    Object(&'d [ObjectPropertyKind<'d>]),
}

fn datum<'d>(expression: &'d Expression<'d>) -> Option<Datum<'d>> {
    let boolean = |truth| Datum::Word(if truth { "true" } else { "false" });
    Some(match expression {
        Expression::NullLiteral(_) => Datum::Word("null"),
        Expression::BooleanLiteral(it) => boolean(it.value),
        Expression::NumericLiteral(it) if it.value.is_finite() => Datum::Number(it.value),
        Expression::StringLiteral(it) => Datum::String(it),
        Expression::ArrayExpression(it) => Datum::Array(&it.elements),
        Expression::ObjectExpression(it) => Datum::Object(&it.properties),
        Expression::UnaryExpression(it) => match (it.operator, &it.argument) {
            (UnaryOperator::UnaryNegation, Expression::NumericLiteral(it)) if it.value.is_finite() => {
                Datum::Number(-it.value)
            }
            // Minifiers write the Booleans so.
            (UnaryOperator::LogicalNot, Expression::NumericLiteral(it)) => boolean(it.value == 0.0),
            _ => return None,
        },
        _ => return None,
    })
}

/// How many values a member's code would have to make, or nothing if it is not all data.
fn weight(member: &impl Member, is_json: bool, depth: u32) -> Option<usize> {
    let inner = match datum(member.value(is_json).filter(|_| depth < MAX_DEPTH)?)? {
        Datum::Array(elements) => {
            let sum = elements.iter().map(|it| weight(it, is_json, depth + 1)).sum::<Option<usize>>()?;
            let is_static_list = sum == elements.len() && sum > MAX_INLINE_ELEMENTS;
            if is_static_list { 0 } else { sum }
        }
        Datum::Object(members) => members.iter().map(|it| weight(it, is_json, depth + 1)).sum::<Option<usize>>()?,
        _ => 0,
    };
    // A literal that can be a text of its own is no reason to make one of what holds it.
    Some(1 + if inner < MIN_VALUES { inner } else { 0 })
}

/// JSON in UTF-16, so that lone surrogates need no escape.
#[derive(Default)]
pub struct Text(Vec<u16>);

impl Text {
    fn push(&mut self, text: &str) {
        self.0.extend(text.encode_utf16());
    }

    fn quoted(&mut self, units: impl IntoIterator<Item = u16>) {
        self.push("\"");
        for unit in units {
            match u8::try_from(unit) {
                Ok(..b' ' | b'"' | b'\\') => self.push(&format!("\\u{unit:04x}")),
                _ => self.0.push(unit),
            }
        }
        self.push("\"");
    }

    fn string(&mut self, it: &StringLiteral) {
        self.quoted(units(&it.value, it.lone_surrogates));
    }

    fn members<M: Member>(&mut self, members: &[M]) {
        self.push(M::BRACKETS[0]);
        for (index, member) in members.iter().enumerate() {
            self.push(if index == 0 { "" } else { "," });
            member.write_key(self);
            match member.value(true).and_then(datum).expect("only what has a weight is written") {
                Datum::Word(word) => self.push(word),
                Datum::Number(number) if number == 0.0 && number.is_sign_negative() => self.push("-0"),
                Datum::Number(number) => self.push(&number.to_js_string()),
                Datum::String(it) => self.string(it),
                Datum::Array(elements) => self.members(elements),
                Datum::Object(properties) => self.members(properties),
            }
        }
        self.push(M::BRACKETS[1]);
    }
}

/// Neighbouring members of a literal.
pub enum Run<'m, M> {
    Code(&'m M),
    Data(&'m [M]),
}

impl Lower<'_, '_> {
    /// Divides the members of a literal, in order.
    pub(super) fn runs<'m, M: Member>(&self, mut members: &'m [M]) -> Vec<Run<'m, M>> {
        let (is_json, mut runs) = (self.is_json(), Vec::new());
        while !members.is_empty() {
            let weights: Vec<usize> = members.iter().map_while(|member| weight(member, is_json, 0)).collect();
            let (run, rest) = members.split_at(weights.len().max(1));
            if weights.iter().sum::<usize>() >= MIN_VALUES && !self.is_builtin() {
                runs.push(Run::Data(run));
            } else {
                runs.extend(run.iter().map(Run::Code));
            }
            members = rest;
        }
        runs
    }

    /// A new array or object with these members, which are a [`Run::Data`].
    pub(super) fn parse_data<M: Member>(&mut self, members: &[M]) -> Value {
        let mut text = Text::default();
        text.members(members);
        let text = self.out.program.strings.intern_units(&text.0);
        let text = self.constant(Constant::String(text));
        let value = self.routine("jsonParse", &[text]);
        self.assume(value, M::TYPE)
    }
}
