//! Calls, `new` and tagged templates.

use super::Lower;
use super::object::Item;
use super::place::Place;
use crate::literal::text_of;
use crate::scope::node;
use aotc_ir::Value;
use aotc_ir::high::{Constant, Op, Type};
use oxc::ast::ast::{Argument, CallExpression, Expression, NewExpression, TaggedTemplateExpression};

/// More arguments than this are passed in an array, to keep frames small.
const MAX_INLINE_ARGUMENTS: usize = 64;
/// How many links of a chain an error message shows.
const MAX_DESCRIBED_LINKS: u32 = 8;

pub enum Arguments {
    Values(Vec<Value>),
    List(Value),
}

/// How an error message names a callee.
fn describe(expression: &Expression, depth: u32) -> String {
    let inner = |expression| describe(expression, depth + 1);
    let dot = |is_optional| if is_optional { "?." } else { "." };
    match expression.without_parentheses() {
        Expression::Identifier(it) => it.name.to_string(),
        Expression::ThisExpression(_) => "this".to_owned(),
        Expression::NumericLiteral(it) => it.value.to_string(),
        Expression::BooleanLiteral(it) => it.value.to_string(),
        Expression::NullLiteral(_) => "null".to_owned(),
        Expression::StringLiteral(it) => format!("\"{}\"", it.value),
        _ if depth == MAX_DESCRIBED_LINKS => "(intermediate value)".to_owned(),
        Expression::StaticMemberExpression(it) => {
            format!("{}{}{}", inner(&it.object), dot(it.optional), it.property.name)
        }
        Expression::PrivateFieldExpression(it) => {
            format!("{}{}#{}", inner(&it.object), dot(it.optional), it.field.name)
        }
        Expression::ComputedMemberExpression(it) => match text_of(&it.expression) {
            Some(name) => format!("{}.{name}", inner(&it.object)),
            None => format!("{}[{}]", inner(&it.object), inner(&it.expression)),
        },
        Expression::CallExpression(it) => format!("{}(...)", inner(&it.callee)),
        _ => "(intermediate value)".to_owned(),
    }
}

impl<'a> Lower<'_, 'a> {
    fn arguments(&mut self, arguments: &'a [Argument<'a>]) -> Arguments {
        if arguments.len() <= MAX_INLINE_ARGUMENTS && !arguments.iter().any(Argument::is_spread) {
            return Arguments::Values(arguments.iter().map(|it| self.expression(it.to_expression())).collect());
        }
        Arguments::List(self.list(arguments.iter().map(|argument| match argument {
            Argument::SpreadElement(it) => Item::Spread(it),
            _ => Item::Value(argument.to_expression()),
        })))
    }

    /// Gives the function and its `this`.
    fn callee(&mut self, callee: &'a Expression<'a>) -> (Value, Value) {
        let place = match callee.without_parentheses() {
            Expression::Identifier(it) => self.name_place(node(&**it)),
            Expression::ChainExpression(it) if it.expression.is_member_expression() => {
                let (this, undefined) = (self.b.temporary(), self.undefined());
                self.b.write(this, undefined);
                let function = self.chain(Constant::Undefined, |lower| {
                    let place = lower.member_place(it.expression.to_member_expression());
                    lower.b.write(this, place.receiver().unwrap_or(undefined));
                    lower.load(place)
                });
                return (function, self.b.read(this));
            }
            inner if inner.is_member_expression() => {
                let member = inner.to_member_expression();
                // Making a namespace would link all that it has.
                match self.namespace_member(member).filter(|resolved| self.ignores_this(resolved)) {
                    Some(resolved) => return (self.read_import(resolved), self.undefined()),
                    None => self.member_place(member),
                }
            }
            _ => return (self.expression(callee), self.undefined()),
        };
        let function = self.load(place);
        let this = match place {
            Place::Dynamic(object, _) => self.routine("withReceiver", &[object]),
            _ => place.receiver().unwrap_or_else(|| self.undefined()),
        };
        (function, this)
    }

    pub(super) fn call(&mut self, it: &'a CallExpression<'a>) -> Value {
        if self.is_builtin() || self.library_name(&it.callee).is_some() {
            return self.builtin_call(it);
        }
        if it.callee.is_super() {
            return self.super_call(|this| {
                let arguments = this.arguments(&it.arguments);
                this.offer_compiled_ahead(node(it), &arguments);
                this.at_call(it);
                arguments
            });
        }
        self.at_call(it);
        if let Some(exports) = self.require_call(it) {
            return exports;
        }
        let (function, this) = self.callee(&it.callee);
        if it.optional {
            self.cut_if_nullish(function);
        }
        let arguments = match it.arguments.as_slice() {
            [Argument::SpreadElement(only)] => {
                let iterable = self.spread_operand(&only.argument);
                self.at(only.span);
                Arguments::List(self.routine("spreadArguments", &[iterable]))
            }
            all => self.forward_arguments(it, function).unwrap_or_else(|| self.arguments(all)),
        };
        self.at_call(it);
        self.unless_compiled_ahead(node(it), function, |lower| {
            lower.invoke(function, this, arguments, &describe(&it.callee, 0))
        })
    }

    pub(super) fn invoke(&mut self, function: Value, this: Value, arguments: Arguments, text: &str) -> Value {
        let text = self.out.intern(text);
        match arguments {
            Arguments::Values(values) => self.emit(Op::Call(text), &[&[function, this], &values[..]].concat()),
            Arguments::List(list) => {
                let new_target = self.undefined();
                self.emit(Op::Apply(text), &[function, this, new_target, list])
            }
        }
    }

    pub(super) fn new_expression(&mut self, it: &'a NewExpression<'a>) -> Value {
        if let Some(class) = self.slot_class(&it.callee) {
            return self.new_slots(it, class);
        }
        self.forbid_in_builtins(it.span, "`new` on a value; use `$construct`");
        let callee = self.expression(&it.callee);
        let arguments = self.arguments(&it.arguments);
        self.at(it.span);
        self.unless_compiled_ahead(node(it), callee, |this| {
            this.construct(callee, callee, arguments, &describe(&it.callee, 0))
        })
    }

    pub(super) fn construct(&mut self, callee: Value, new_target: Value, arguments: Arguments, text: &str) -> Value {
        let text = self.out.intern(text);
        let this = self.emit(Op::CreateThis(text), &[callee, new_target]);
        let returned = match arguments {
            Arguments::Values(values) => self.emit(Op::Construct, &[&[callee, this, new_target], &values[..]].concat()),
            Arguments::List(list) => self.emit(Op::Apply(text), &[callee, this, new_target, list]),
        };
        self.emit(Op::ConstructResult, &[returned, this])
    }

    pub(super) fn tagged_template(&mut self, it: &'a TaggedTemplateExpression<'a>) -> Value {
        let (function, this) = self.callee(&it.tag);
        // A field's initialiser may be built more than once, but its site has one template object.
        let site = *self
            .made
            .templates
            .entry(node(it))
            .or_insert_with(|| self.out.add_variable("template", Constant::Hole, true));
        let template = self.cached(site, |lower| {
            let quasis = it.quasi.quasis.iter();
            let cooked =
                quasis.clone().map(|it| lower.out.cooked(it).map_or(Constant::Undefined, Constant::String)).collect();
            let raw = quasis.map(|it| Constant::String(lower.out.intern(&it.value.raw))).collect();
            let lists = [lower.static_list(cooked), lower.static_list(raw)];
            lower.routine("createTemplateObject", &lists)
        });
        let mut values = vec![self.assume(template, Type::ARRAY)];
        values.extend(it.quasi.expressions.iter().map(|it| self.expression(it)));
        self.at(it.quasi.span);
        self.invoke(function, this, Arguments::Values(values), &describe(&it.tag, 0))
    }
}
