//! What a CommonJS module seems to export, going by the patterns that Node looks for, and JSON as CommonJS.

use crate::Diagnostic;
use crate::literal::text_of;
use oxc::ast::ast::{AssignmentExpression, CallExpression, Expression, ObjectPropertyKind, Program};
use oxc::ast_visit::{Visit, walk};
use oxc::span::Span;

#[derive(Default)]
pub struct Exports<'a> {
    pub names: Vec<&'a str>,
    /// The specifiers of modules whose exports it takes over.
    pub passed_on: Vec<&'a str>,
}

pub fn exports<'a>(program: &Program<'a>) -> Exports<'a> {
    let mut exports = Exports::default();
    exports.visit_program(program);
    exports
}

/// Valid JSON is an expression with the same value, but for a key `__proto__`, which lowering sees to.
pub fn from_json(name: &str, text: &str) -> Result<String, Vec<Diagnostic>> {
    match serde_json::from_str::<serde_json::Value>(text) {
        Ok(_) => Ok(format!("module.exports = {text}")),
        Err(error) => {
            let line: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let span = Span::sized((line + error.column().saturating_sub(1)) as u32, 1);
            Err(vec![Diagnostic::at(name, text, span, format!("SyntaxError: invalid JSON: {error}"))])
        }
    }
}

fn is_exports(expression: &Expression) -> bool {
    expression.is_specific_id("exports") || expression.is_specific_member_access("module", "exports")
}

impl<'a> Exports<'a> {
    fn pass_on(&mut self, expression: &Expression<'a>) {
        if let Expression::CallExpression(call) = expression
            && call.callee.is_specific_id("require")
        {
            self.passed_on.extend(call.arguments.first().and_then(|it| text_of(it.as_expression()?)));
        }
    }
}

impl<'a> Visit<'a> for Exports<'a> {
    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        match it.left.as_member_expression() {
            Some(member) if is_exports(member.object()) => self.names.extend(member.static_property_name()),
            Some(member) if member.is_specific_member_access("module", "exports") => match &it.right {
                Expression::ObjectExpression(object) => {
                    for property in &object.properties {
                        match property {
                            ObjectPropertyKind::SpreadProperty(spread) => self.pass_on(&spread.argument),
                            ObjectPropertyKind::ObjectProperty(property) => {
                                if let Some(std::borrow::Cow::Borrowed(name)) = property.key.static_name() {
                                    self.names.push(name);
                                }
                            }
                        }
                    }
                }
                other => self.pass_on(other),
            },
            _ => {}
        }
        walk::walk_assignment_expression(self, it);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        let argument = |index: usize| it.arguments.get(index).and_then(|argument| argument.as_expression());
        match (it.callee_name(), argument(0)) {
            (Some("defineProperty"), Some(target)) if is_exports(target) => {
                self.names.extend(argument(1).and_then(text_of))
            }
            (Some("__exportStar" | "__export"), Some(source)) => self.pass_on(source),
            _ => {}
        }
        walk::walk_call_expression(self, it);
    }
}
