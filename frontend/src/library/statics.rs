//! Evaluates the built-ins' constants and `$define` calls into the heap that a program starts with.
//!
//! A constant is evaluated when it is first needed, so the order of files does not matter.

use super::{Item, Reader};
use crate::literal::text_of;
use crate::scope::Code;
use aotc_ir::high::{CellId, Constant, FuncKind, Key, Property, StaticCell, StaticObject};
use aotc_layout::cell::kind;
use aotc_layout::object::attributes::{ACCESSOR, CONFIGURABLE, PLAIN, WRITABLE};
use oxc::ast::ast::{
    BinaryOperator, CallExpression, Expression, ObjectExpression, ObjectProperty, ObjectPropertyKind, PropertyKind,
    Statement, UnaryOperator,
};
use oxc::span::{GetSpan, Span};

fn as_cell(constant: Constant) -> Option<CellId> {
    match constant {
        Constant::Cell(cell) => Some(cell),
        _ => None,
    }
}

fn code_of<'a>(expression: &'a Expression<'a>) -> Option<Code<'a>> {
    match expression.get_inner_expression() {
        Expression::FunctionExpression(it) => Some(Code::Function(it)),
        Expression::ArrowFunctionExpression(it) => Some(Code::Arrow(it)),
        _ => None,
    }
}

fn argument<'a>(call: &'a CallExpression<'a>, index: usize) -> Option<&'a Expression<'a>> {
    call.arguments.get(index)?.as_expression()
}

fn fold(operator: BinaryOperator, left: f64, right: f64) -> Option<f64> {
    let (a, b) = (left as i64 as i32, right as i64 as i32);
    Some(match operator {
        BinaryOperator::Addition => left + right,
        BinaryOperator::Subtraction => left - right,
        BinaryOperator::Multiplication => left * right,
        BinaryOperator::Division => left / right,
        BinaryOperator::Exponential => left.powf(right),
        BinaryOperator::BitwiseOR => (a | b).into(),
        BinaryOperator::BitwiseAnd => (a & b).into(),
        BinaryOperator::ShiftLeft => a.wrapping_shl(b as u32).into(),
        BinaryOperator::ShiftRight => a.wrapping_shr(b as u32).into(),
        _ => return None,
    })
}

impl<'a> Reader<'_, 'a> {
    pub(super) fn evaluate_variables(&mut self, statement: &'a Statement<'a>) {
        let Statement::VariableDeclaration(it) = statement else { return };
        for declarator in it.declarations.iter().filter(|_| !it.declare) {
            let name = declarator.id.get_identifier_name().map_or("", |name| name.as_str());
            if it.kind.is_const() {
                self.named(name);
            } else {
                let initial = declarator.init.as_ref().map_or(Constant::Undefined, |init| self.evaluate(init, name));
                let variable = self.out.add_variable(name, initial, false);
                let ty = self.library.annotated(&declarator.type_annotation);
                self.add(name, declarator.id.span(), Item::Variable(variable, ty));
            }
        }
    }

    pub(super) fn evaluate_definitions(&mut self, statement: &'a Statement<'a>) {
        let Statement::ExpressionStatement(it) = statement else { return };
        if let Expression::CallExpression(call) = &it.expression
            && call.callee.is_specific_id("$define")
            && let (Some(target), Some(Expression::ObjectExpression(properties))) =
                (argument(call, 0), argument(call, 1))
        {
            if let Constant::Cell(target) = self.evaluate(target, "") {
                // Even on a literal, what is not enumerable is linked only if it is named.
                self.out.object_mut(target).into_iter().for_each(|object| object.is_builtin = true);
                self.define_all(target, properties, WRITABLE | CONFIGURABLE);
            }
        } else {
            self.error(it.span, "only `$define(object, { … })` can be a statement here");
        }
    }

    /// Gives nothing for a constant that is being evaluated.
    fn named(&mut self, name: &'a str) -> Option<Constant> {
        if let Some((file, init)) = self.waiting.remove(name) {
            let outer = std::mem::replace(&mut self.file, file);
            let value = self.evaluate(init, name);
            self.add(name, init.span(), Item::Constant(value));
            self.out.program.builtins.extend(as_cell(value).map(|cell| (name.to_owned(), cell)));
            self.file = outer;
        }
        self.library.constant(name)
    }

    fn named_cell(&mut self, name: &'a str) -> Option<CellId> {
        self.named(name).and_then(as_cell)
    }

    /// An anonymous function gets the name.
    fn evaluate(&mut self, expression: &'a Expression<'a>, name: &str) -> Constant {
        let errors = self.out.errors.len();
        self.try_evaluate(expression.get_inner_expression(), name).unwrap_or_else(|| {
            if self.out.errors.len() == errors {
                let message = match expression {
                    Expression::Identifier(it) => format!("`{}` is no constant of the built-ins", it.name),
                    _ => "this cannot be evaluated at build time".to_owned(),
                };
                self.error(expression.span(), message);
            }
            Constant::Undefined
        })
    }

    fn try_evaluate(&mut self, expression: &'a Expression<'a>, name: &str) -> Option<Constant> {
        if let Some(constant) = self.out.literal(expression) {
            return Some(constant);
        }
        let cell = match expression {
            Expression::Identifier(it) => return self.named(it.name.as_str()),
            Expression::UnaryExpression(it) if it.operator == UnaryOperator::UnaryNegation => {
                return Some(Constant::number(-self.evaluate(&it.argument, "").as_number()?));
            }
            Expression::BinaryExpression(it) => {
                return match (self.evaluate(&it.left, ""), self.evaluate(&it.right, "")) {
                    (Constant::String(left), Constant::String(right)) if it.operator == BinaryOperator::Addition => {
                        let strings = &mut self.out.program.strings;
                        Some(Constant::String(
                            strings.intern_units(&[strings.units(left), strings.units(right)].concat()),
                        ))
                    }
                    (left, right) => fold(it.operator, left.as_number()?, right.as_number()?).map(Constant::number),
                };
            }
            Expression::ArrayExpression(it) => {
                let elements = it.elements.iter().map(|it| Some(self.evaluate(it.as_expression()?, "")));
                let elements = elements.collect::<Option<_>>()?;
                let prototype = self.named_cell("ArrayPrototype");
                self.out.add_array(prototype, elements)
            }
            Expression::ObjectExpression(it) => {
                let prototype = self.named_cell("ObjectPrototype");
                let object =
                    self.out.add_object(StaticObject { kind: kind::ORDINARY, prototype, ..Default::default() });
                self.define_all(object, it, PLAIN);
                object
            }
            Expression::CallExpression(it) => return self.intrinsic(it),
            _ => self.function_object(code_of(expression)?, expression.span(), name, FuncKind::Function, None),
        };
        Some(Constant::Cell(cell))
    }

    fn intrinsic(&mut self, call: &'a CallExpression<'a>) -> Option<Constant> {
        let text = |index| argument(call, index).and_then(text_of);
        let value = |this: &mut Self, index| argument(call, index).map(|it| this.evaluate(it, ""));
        let length = |this: &mut Self, index| value(this, index)?.as_number().map(|length| length as u16);
        let cell = match call.callee.get_identifier_reference()?.name.as_str() {
            "$kind" => return Some(Constant::number((*self.library.kinds.get(text(0)?)?).into())),
            name @ ("$symbol" | "$privateSymbol") => {
                let description = Some(self.out.intern(text(0)?));
                self.out.program.cells.push(StaticCell::Symbol { description, private: name == "$privateSymbol" })
            }
            "$object" => {
                let prototype = as_cell(value(self, 0)?);
                let kind = *self.library.kinds.get(text(1).unwrap_or("Ordinary"))?;
                let mut hidden: Vec<_> = (2..call.arguments.len()).filter_map(|index| value(self, index)).collect();
                if kind == kind::ARRAY && hidden.is_empty() {
                    hidden.push(Constant::number(0.0));
                }
                self.out.add_object(StaticObject { kind, prototype, hidden, is_builtin: true, ..Default::default() })
            }
            "$function" => {
                let length = length(self, 2);
                let span = self.tagged_span(call, 1)?;
                self.function_object(code_of(argument(call, 1)?)?, span, text(0)?, FuncKind::Function, length)
            }
            "$constructor" => {
                let (length, prototype, parent) = (length(self, 1), value(self, 2)?, value(self, 4));
                let (code, span) = (code_of(argument(call, 3)?)?, self.tagged_span(call, 3)?);
                let constructor = self.function_object(code, span, text(0)?, FuncKind::SelfConstructor, length);
                if let Some(parent) = parent {
                    self.out.object_mut(constructor)?.prototype = as_cell(parent);
                }
                if let Constant::Cell(cell) = prototype {
                    let (forth, back) = (self.out.key("prototype"), self.out.key("constructor"));
                    self.out.define(constructor, forth, Property::Data { value: prototype, attributes: 0 });
                    let value = Constant::Cell(constructor);
                    self.out.define(cell, back, Property::Data { value, attributes: WRITABLE | CONFIGURABLE });
                }
                constructor
            }
            _ => return None,
        };
        Some(Constant::Cell(cell))
    }

    /// A function's tags stand before it, or else before the statement that makes an object of it.
    fn tagged_span(&self, call: &'a CallExpression<'a>, index: usize) -> Option<Span> {
        let own = argument(call, index)?.span();
        let body = &self.programs[self.file as usize].body;
        let statement = &body[body.partition_point(|it| it.span().end < own.end)];
        let has_tags = ["@inline", "@reflects", "@variant"].iter().any(|tag| self.has_tag(own, tag));
        Some(if has_tags || !matches!(statement, Statement::VariableDeclaration(_)) { own } else { statement.span() })
    }

    fn function_object(
        &mut self,
        code: Code<'a>,
        span: Span,
        name: &str,
        kind: FuncKind,
        length: Option<u16>,
    ) -> CellId {
        let name = self.out.intern(name);
        let func = self.function(code, span, name, kind);
        let func_length = &mut self.out.program.funcs[func].length;
        *func_length = length.unwrap_or(*func_length);
        // `Function.prototype` is itself a function.
        let prototype = self.named_cell("FunctionPrototype").or_else(|| self.named_cell("ObjectPrototype"));
        self.out.add_function(func, prototype)
    }

    fn define_all(&mut self, target: CellId, properties: &'a ObjectExpression<'a>, attributes: u8) {
        for member in &properties.properties {
            let defined = match member {
                ObjectPropertyKind::ObjectProperty(it) => self.define(target, it, attributes),
                ObjectPropertyKind::SpreadProperty(it) => self.copy_values(target, &it.argument, attributes),
            };
            if defined.is_none() {
                self.error(member.span(), "this cannot be a property of a static object");
            }
        }
    }

    fn copy_values(&mut self, target: CellId, source: &'a Expression<'a>, attributes: u8) -> Option<()> {
        let source = as_cell(self.evaluate(source, ""))?;
        for (key, property) in self.out.object_mut(source)?.properties.clone() {
            let Property::Data { value, .. } = property else { return None };
            self.out.define(target, key, Property::Data { value, attributes });
        }
        Some(())
    }

    fn define(&mut self, target: CellId, it: &'a ObjectProperty<'a>, attributes: u8) -> Option<()> {
        if it.kind == PropertyKind::Init && attributes == PLAIN && it.key.is_specific_id("__proto__") {
            self.out.object_mut(target)?.prototype = as_cell(self.evaluate(&it.value, ""));
            return Some(());
        }
        let key = match self.out.key_text(&it.key) {
            Some(text) => Constant::String(text),
            None => self.evaluate(it.key.as_expression()?, ""),
        };
        let strings = &self.out.program.strings;
        let (key, name) = match key {
            Constant::String(text) if !strings.may_be_numeric(text) => (Key::String(text), strings.text(text)),
            Constant::Cell(cell) => match self.out.program.cells[cell] {
                StaticCell::Symbol { description, .. } => {
                    (Key::Symbol(cell), format!("[{}]", strings.text(description?)))
                }
                _ => return None,
            },
            _ => return None,
        };
        let function = |this: &mut Self, prefix: &str| {
            let cell = this.function_object(
                code_of(&it.value)?,
                it.span,
                &format!("{prefix}{name}"),
                FuncKind::Function,
                None,
            );
            Some(Constant::Cell(cell))
        };
        let earlier = self.out.object_mut(target)?.properties.iter().find_map(|property| match *property {
            (old, Property::Accessor { get, set, .. }) if old == key => Some((get, set)),
            _ => None,
        });
        let (get, set) = earlier.unwrap_or((Constant::Undefined, Constant::Undefined));
        let accessor = attributes & !WRITABLE | ACCESSOR;
        let property = match (it.kind, &it.value) {
            (PropertyKind::Get, _) => Property::Accessor { get: function(self, "get ")?, set, attributes: accessor },
            (PropertyKind::Set, _) => Property::Accessor { get, set: function(self, "set ")?, attributes: accessor },
            (_, Expression::FunctionExpression(_)) => Property::Data { value: function(self, "")?, attributes },
            (_, Expression::CallExpression(call)) if call.callee.is_specific_id("$frozen") => {
                Property::Data { value: self.evaluate(argument(call, 0)?, &name), attributes: 0 }
            }
            (_, Expression::CallExpression(call)) if call.callee.is_specific_id("$readonly") => {
                Property::Data { value: self.evaluate(argument(call, 0)?, &name), attributes: CONFIGURABLE }
            }
            (_, Expression::CallExpression(call)) if call.callee.is_specific_id("$enumerable") => {
                Property::Data { value: self.evaluate(argument(call, 0)?, &name), attributes: PLAIN }
            }
            (_, Expression::CallExpression(call)) if call.callee.is_specific_id("$accessor") => {
                let both = self.evaluate(argument(call, 0)?, &name);
                Property::Accessor { get: both, set: both, attributes: accessor }
            }
            (_, value) => Property::Data { value: self.evaluate(value, &name), attributes },
        };
        self.out.define(target, key, property);
        Some(())
    }
}
