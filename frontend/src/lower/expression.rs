//! The dispatch on expressions, and those that have no file of their own.

use super::Lower;
use crate::literal::text_of;
use crate::scope::node;
use aotc_ir::Value;
use aotc_ir::high::{ArithOp, Constant, Op, StaticCell, StrId, Type, UnaryOp};
use oxc::ast::ast::{ChainElement, Expression, RegExpLiteral, TemplateLiteral};
use oxc::span::GetSpan;

/// What an anonymous function or class is to be called.
#[derive(Clone, Copy)]
pub enum Name {
    None,
    Known(StrId),
    /// A property key.
    Computed(Value),
}

impl<'a> Lower<'_, 'a> {
    pub(super) fn expression(&mut self, expression: &'a Expression<'a>) -> Value {
        match self.well_known_symbol(expression) {
            Some(symbol) => self.constant(symbol),
            None => self.named_expression(expression, Name::None),
        }
    }

    pub(super) fn optional_expression(&mut self, expression: Option<&'a Expression<'a>>) -> Value {
        match expression {
            Some(expression) => self.expression(expression),
            None => self.undefined(),
        }
    }

    /// Evaluates an expression for its effects alone.
    pub(super) fn discard(&mut self, expression: &'a Expression<'a>) {
        match expression.without_parentheses() {
            Expression::UpdateExpression(it) => drop(self.update(it, false)),
            Expression::SequenceExpression(it) => it.expressions.iter().for_each(|it| self.discard(it)),
            Expression::LogicalExpression(it) if !it.operator.is_coalesce() => {
                let (yes, no) = self.condition(&it.left);
                let (right, after) = if it.operator.is_and() { (yes, no) } else { (no, yes) };
                self.b.enter(right);
                self.discard(&it.right);
                self.b.fall_into(after);
            }
            _ => drop(self.expression(expression)),
        }
    }

    pub(super) fn named_expression(&mut self, expression: &'a Expression<'a>, name: Name) -> Value {
        if let Some(constant) = self.out.literal(expression) {
            return self.constant(constant);
        }
        self.at(expression.span());
        match expression {
            Expression::ParenthesizedExpression(it) => self.named_expression(&it.expression, name),
            Expression::Identifier(it) => {
                let place = self.name_place(node(&**it));
                self.load(place)
            }
            Expression::ThisExpression(_) => self.this(),
            Expression::NewTarget(_) => self.read_hidden(self.scopes.receiver(self.scope).new_target),
            Expression::FunctionExpression(it) if it.id.is_some() => self.named_closure(node(&**it), Name::None, ""),
            Expression::FunctionExpression(it) => self.named_closure(node(&**it), name, ""),
            Expression::ArrowFunctionExpression(it) => self.named_closure(node(&**it), name, ""),
            Expression::ClassExpression(it) => self.class(it, name),
            Expression::ArrayExpression(it) => self.array_literal(it),
            Expression::ObjectExpression(it) => self.object_literal(it),
            Expression::TemplateLiteral(it) => self.template(it),
            Expression::RegExpLiteral(it) => self.regexp(it),
            Expression::UnaryExpression(it) => self.unary_expression(it),
            Expression::BinaryExpression(it) => self.binary_expression(it),
            Expression::LogicalExpression(it) => {
                let left = self.expression(&it.left);
                self.short_circuit(it.operator, left, |this| this.expression(&it.right))
            }
            Expression::ConditionalExpression(it) => {
                let blocks = self.condition(&it.test);
                self.either(blocks, |this| this.expression(&it.consequent), |this| this.expression(&it.alternate))
            }
            Expression::SequenceExpression(it) => {
                it.expressions.iter().take(it.expressions.len() - 1).for_each(|it| self.discard(it));
                self.optional_expression(it.expressions.last())
            }
            Expression::AssignmentExpression(it) => self.assignment(it),
            Expression::UpdateExpression(it) => self.update(it, !it.prefix),
            Expression::CallExpression(it) => self.call(it),
            Expression::NewExpression(it) => self.new_expression(it),
            Expression::TaggedTemplateExpression(it) => self.tagged_template(it),
            Expression::ChainExpression(it) => {
                self.chain(Constant::Undefined, |this| this.chain_element(&it.expression))
            }
            Expression::PrivateInExpression(it) => {
                let object = self.expression(&it.right);
                let key = self.read_var(self.scopes.privates[&node(&it.left)].key, false);
                self.routine("hasIn", &[key, object])
            }
            Expression::YieldExpression(it) => self.yield_expression(it),
            Expression::AwaitExpression(it) => {
                let value = self.expression(&it.argument);
                self.at(it.span);
                self.await_value(value)
            }
            Expression::ImportExpression(it) => self.dynamic_import(it),
            Expression::ImportMeta(_) => self.import_meta(),
            // Only the built-ins keep their types this far.
            Expression::TSAsExpression(it) => {
                let value = self.expression(&it.expression);
                self.assume(value, self.library.type_of(&it.type_annotation))
            }
            Expression::TSNonNullExpression(it) => {
                let value = self.expression(&it.expression);
                self.assume(value, Type::ANY.without(Type::NULLISH))
            }
            Expression::TSSatisfiesExpression(it) => self.expression(&it.expression),
            _ => match expression.as_member_expression() {
                Some(member) => self.member(member),
                None => self.unsupported(expression.span(), "this kind of expression"),
            },
        }
    }

    fn chain_element(&mut self, element: &'a ChainElement<'a>) -> Value {
        match element {
            ChainElement::CallExpression(it) => self.call(it),
            ChainElement::TSNonNullExpression(it) => self.expression(&it.expression),
            _ => self.member(element.to_member_expression()),
        }
    }

    /// Runs an optional chain, which gives `short` if it is cut short.
    pub(super) fn chain(&mut self, short: Constant, code: impl FnOnce(&mut Self) -> Value) -> Value {
        let (whole, exit) = (self.b.block(), self.b.block());
        let outer = self.chain_exit.replace(exit);
        let value = code(self);
        self.chain_exit = outer;
        self.b.jump(whole);
        self.either((whole, exit), |_| value, |this| this.constant(short))
    }

    /// The `?.` of a chain.
    pub(super) fn cut_if_nullish(&mut self, value: Value) {
        if let Some(exit) = self.chain_exit {
            let is_nullish = self.is(value, Type::NULLISH);
            self.expect(is_nullish, false, exit);
        }
    }

    /// `prefix` is `get `, `set ` or nothing.
    pub(super) fn named_closure(&mut self, function: crate::scope::Node, name: Name, prefix: &str) -> Value {
        let known = match name {
            Name::Known(text) if !prefix.is_empty() => {
                let strings = &mut self.out.program.strings;
                let units: Vec<_> = prefix.encode_utf16().chain(strings.units(text).iter().copied()).collect();
                Some(strings.intern_units(&units))
            }
            Name::Known(text) => Some(text),
            _ => None,
        };
        let closure = self.closure(self.scopes.function_of[&function], known);
        self.set_computed_name(closure, name, prefix);
        closure
    }

    pub(super) fn set_computed_name(&mut self, function: Value, name: Name, prefix: &str) {
        if let Name::Computed(key) = name {
            let prefix = if prefix.is_empty() { self.undefined() } else { self.string(prefix.trim_end()) };
            self.routine("setFunctionName", &[function, key, prefix]);
        }
    }

    fn template(&mut self, it: &'a TemplateLiteral<'a>) -> Value {
        let mut result = None;
        let mut append = |this: &mut Self, part| {
            result = Some(result.map_or(part, |start| this.emit(Op::Arith(ArithOp::Add), &[start, part])));
        };
        for (index, quasi) in it.quasis.iter().enumerate() {
            if let Some(text) = self.out.cooked(quasi).filter(|&text| !self.out.program.strings.units(text).is_empty())
            {
                let text = self.constant(Constant::String(text));
                append(self, text);
            }
            if let Some(expression) = it.expressions.get(index) {
                let value = self.expression(expression);
                let text = if text_of(expression).is_some() { value } else { self.unary(UnaryOp::ToString, value) };
                append(self, text);
            }
        }
        result.unwrap_or_else(|| self.string(""))
    }

    fn regexp(&mut self, it: &RegExpLiteral<'a>) -> Value {
        let bytes = self.scopes.regexps.get(&node(it)).cloned().unwrap_or_default();
        let program = self.out.program.cells.push(StaticCell::Bytes(bytes));
        let args = [self.string(&it.regex.pattern.text), self.string(&it.regex.flags.to_string()), self.cell(program)];
        self.routine("regExpFromLiteral", &args)
    }
}
