//! The values of literals, from the forms in which the parser gives them.

use crate::output::Output;
use aotc_ir::high::{Constant, StaticCell, StrId};
use oxc::ast::ast::{
    BigIntLiteral, BinaryOperator, Expression, PropertyKey, StringLiteral, TemplateElement, UnaryOperator,
};
use oxc::syntax::number::ToJsString;

/// With `lone_surrogates`, the parser writes each of them, and U+FFFD, as U+FFFD and four hex digits.
pub fn units(text: &str, lone_surrogates: bool) -> Vec<u16> {
    if !lone_surrogates {
        return text.encode_utf16().collect();
    }
    let mut parts = text.split('\u{FFFD}');
    let mut units: Vec<u16> = parts.next().unwrap_or_default().encode_utf16().collect();
    for part in parts {
        let (hex, rest) = part.split_at_checked(4).unwrap_or(("fffd", part));
        units.push(u16::from_str_radix(hex, 16).unwrap_or(0xFFFD));
        units.extend(rest.encode_utf16());
    }
    units
}

impl Output {
    /// Nothing if the text has a bad escape, as that of a tagged template may.
    pub fn cooked(&mut self, element: &TemplateElement) -> Option<StrId> {
        let text = element.value.cooked?;
        Some(self.program.strings.intern_units(&units(&text, element.lone_surrogates)))
    }

    pub fn string_literal(&mut self, it: &StringLiteral) -> Constant {
        Constant::String(self.string_text(it))
    }

    fn string_text(&mut self, it: &StringLiteral) -> StrId {
        self.program.strings.intern_units(&units(&it.value, it.lone_surrogates))
    }

    /// The value of a primitive literal.
    pub fn literal(&mut self, expression: &Expression) -> Option<Constant> {
        Some(match expression {
            Expression::BooleanLiteral(it) => Constant::Bool(it.value),
            Expression::NullLiteral(_) => Constant::Null,
            Expression::NumericLiteral(it) => Constant::number(it.value),
            Expression::BigIntLiteral(it) => self.bigint(it, false),
            Expression::StringLiteral(it) => self.string_literal(it),
            Expression::TemplateLiteral(it) if it.expressions.is_empty() => {
                Constant::String(self.cooked(&it.quasis[0])?)
            }
            Expression::UnaryExpression(it) => match (it.operator, &it.argument) {
                (UnaryOperator::UnaryNegation, Expression::NumericLiteral(it)) => Constant::number(-it.value),
                (UnaryOperator::UnaryNegation, Expression::BigIntLiteral(it)) => self.bigint(it, true),
                (UnaryOperator::Void, Expression::NumericLiteral(_)) => Constant::Undefined,
                _ => return None,
            },
            _ => return None,
        })
    }

    /// The text of a property's key, if it is known before the program runs.
    pub fn key_text(&mut self, key: &PropertyKey) -> Option<StrId> {
        match key {
            PropertyKey::StaticIdentifier(it) => Some(self.intern(&it.name)),
            PropertyKey::PrivateIdentifier(it) => Some(self.intern(&format!("#{}", it.name))),
            PropertyKey::NumericLiteral(it) => Some(self.intern(&it.value.to_js_string())),
            PropertyKey::BigIntLiteral(it) => Some(self.intern(&it.value)),
            PropertyKey::StringLiteral(it) => Some(self.string_text(it)),
            _ => None,
        }
    }

    fn bigint(&mut self, literal: &BigIntLiteral, negated: bool) -> Constant {
        let mut digits: Vec<u64> = Vec::new();
        // The parser gives base ten, and a digit holds nineteen places of that.
        for places in literal.value.as_bytes().chunks(19) {
            let mut carry = places.iter().fold(0, |sum, place| sum * 10 + u128::from(place - b'0'));
            let scale = 10u64.pow(places.len() as u32);
            for digit in &mut digits {
                carry += u128::from(*digit) * u128::from(scale);
                *digit = carry as u64;
                carry >>= 64;
            }
            if carry != 0 {
                digits.push(carry as u64);
            }
        }
        let negative = negated && !digits.is_empty();
        Constant::Cell(self.program.cells.push(StaticCell::BigInt { negative, digits }))
    }
}

/// Whether [`Output::key_text`] knows the key.
pub fn is_known_key(key: &PropertyKey) -> bool {
    use PropertyKey::{BigIntLiteral, NumericLiteral, PrivateIdentifier, StaticIdentifier, StringLiteral};
    matches!(key, StaticIdentifier(_) | PrivateIdentifier(_) | NumericLiteral(_) | BigIntLiteral(_) | StringLiteral(_))
}

/// The text of literals that are joined by `+`.
pub fn joined_text(mut expression: &Expression) -> Option<String> {
    let mut parts = Vec::new();
    while let Expression::BinaryExpression(it) = expression.without_parentheses() {
        parts.push(text_of(&it.right).filter(|_| it.operator == BinaryOperator::Addition)?);
        expression = &it.left;
    }
    parts.push(text_of(expression)?);
    Some(parts.into_iter().rev().collect())
}

/// The text of a string literal, or of a template without substitutions, if it is well formed.
pub fn text_of<'a>(expression: &Expression<'a>) -> Option<&'a str> {
    match expression.without_parentheses() {
        Expression::StringLiteral(it) if !it.lone_surrogates => Some(it.value.as_str()),
        Expression::TemplateLiteral(it) if !it.quasis[0].lone_surrogates => it.single_quasi().map(|text| text.as_str()),
        _ => None,
    }
}
