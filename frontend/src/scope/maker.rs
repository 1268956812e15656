//! Spots the calls that seem to make code from text. A guess is safe: the callee is checked at run time.

use super::collect::Collector;
use super::{FunctionText, Node};
use crate::literal::joined_text;
use oxc::ast::ast::{Argument, Expression};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Maker {
    Eval,
    /// `Function`, or the constructor of another kind of function.
    Function {
        is_async: bool,
        is_generator: bool,
    },
}

fn by_name(name: &str) -> Option<Maker> {
    let (is_async, is_generator) = match name {
        "eval" => return Some(Maker::Eval),
        "Function" => (false, false),
        "AsyncFunction" => (true, false),
        "GeneratorFunction" => (false, true),
        "AsyncGeneratorFunction" => (true, true),
        _ => return None,
    };
    Some(Maker::Function { is_async, is_generator })
}

/// The `constructor` of a function expression, or of what a call such as `Object.getPrototypeOf` gives for one.
fn constructor_of(object: &Expression) -> Option<Maker> {
    let function = match object.get_inner_expression() {
        Expression::CallExpression(it) => it.arguments.first()?.as_expression()?.get_inner_expression(),
        other => other,
    };
    match function {
        Expression::FunctionExpression(it) => {
            Some(Maker::Function { is_async: it.r#async, is_generator: it.generator })
        }
        Expression::ArrowFunctionExpression(it) => Some(Maker::Function { is_async: it.r#async, is_generator: false }),
        _ => None,
    }
}

impl<'a> Collector<'_, 'a> {
    pub(super) fn maker(&self, callee: &Expression<'a>) -> Option<Maker> {
        match callee.get_inner_expression() {
            Expression::Identifier(it) => self.aliases.get(it.name.as_str()).copied().or_else(|| by_name(&it.name)),
            Expression::Super(_) if self.extends_function => by_name("Function"),
            Expression::SequenceExpression(it) => self.maker(it.expressions.last()?),
            Expression::StaticMemberExpression(it) if it.property.name == "constructor" => constructor_of(&it.object),
            Expression::StaticMemberExpression(it) if it.object.is_specific_id("globalThis") => {
                by_name(&it.property.name)
            }
            _ => None,
        }
    }

    /// Whether a class's heritage is `Function`, or a mix-in that is given that.
    pub(super) fn may_be_function(&self, heritage: &Expression<'a>) -> bool {
        match heritage.get_inner_expression() {
            Expression::CallExpression(it) => {
                it.arguments.iter().filter_map(Argument::as_expression).any(|base| self.may_be_function(base))
            }
            other => self.maker(other) == by_name("Function"),
        }
    }

    pub(super) fn note_alias(&mut self, name: &'a str, value: &Expression<'a>) {
        if let Some(maker) = self.maker(value) {
            self.aliases.insert(name, maker);
        }
    }

    pub(super) fn note_function_text(&mut self, node: Node, callee: &Expression<'a>, arguments: &[Argument<'a>]) {
        if let Some(maker @ Maker::Function { is_async, is_generator }) = self.maker(callee)
            && let Some(arguments) = arguments.iter().map(|it| joined_text(it.as_expression()?)).collect()
        {
            self.all.makers.insert(node, maker);
            self.all.function_texts.push(FunctionText {
                node,
                arguments,
                is_async,
                is_generator,
                globals: self.globals,
            });
        }
    }
}
