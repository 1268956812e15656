//! What a CommonJS module seems to export, and JSON as CommonJS.
//!
//! Only the names that Node finds can be imported. It looks at tokens and not at the tree, so it gives
//! up on an object literal at the first value that is more than one word. The rules here follow it.

use crate::Diagnostic;
use oxc::ast::ast::{
    AssignmentExpression, AssignmentOperator, BinaryExpression, CallExpression, Expression, MemberExpression,
    ObjectExpression, ObjectProperty, ObjectPropertyKind, Program, PropertyKey, PropertyKind, Statement,
    VariableDeclarator,
};
use oxc::ast_visit::{Visit, walk};
use oxc::span::{GetSpan, Span};
use oxc::syntax::identifier::{is_identifier_name, is_identifier_start};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Exports<'a> {
    pub names: Vec<&'a str>,
    /// The specifiers of modules whose exports it takes over.
    pub passed_on: Vec<&'a str>,
}

pub fn exports<'a>(program: &Program<'a>) -> Exports<'a> {
    let mut search = Search { text: program.source_text, ..Search::default() };
    search.visit_program(program);
    search.found
}

/// Valid JSON is an expression with the same value, but for a key `__proto__`, which lowering sees to.
pub fn from_json(name: &str, text: &str) -> Result<String, Vec<Diagnostic>> {
    match serde_json::from_str::<serde::de::IgnoredAny>(text) {
        Ok(_) => Ok(format!("module.exports = {text}")),
        Err(error) => {
            let line: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let span = Span::sized((line + error.column().saturating_sub(1)) as u32, 1);
            Err(vec![Diagnostic::at(name, text, span, format!("SyntaxError: invalid JSON: {error}"))])
        }
    }
}

#[derive(Default)]
struct Search<'a> {
    text: &'a str,
    found: Exports<'a>,
    /// The specifier that each variable is first required from.
    required: FxHashMap<&'a str, &'a str>,
}

fn is_exports(expression: &Expression) -> bool {
    expression.is_specific_id("exports") || expression.is_specific_member_access("module", "exports")
}

fn string_argument<'a>(call: &CallExpression<'a>, index: usize) -> Option<&'a str> {
    match call.arguments.get(index)?.as_expression()? {
        Expression::StringLiteral(it) => Some(it.value.as_str()),
        _ => None,
    }
}

/// The specifier, if the expression starts with `require("…")`.
fn leading_require<'a>(mut expression: &Expression<'a>) -> Option<&'a str> {
    loop {
        expression = match expression {
            Expression::CallExpression(it) if it.callee.is_specific_id("require") => return string_argument(it, 0),
            Expression::CallExpression(it) => &it.callee,
            Expression::LogicalExpression(it) => &it.left,
            other => other.as_member_expression()?.object(),
        };
    }
}

fn key_name<'a>(property: &ObjectProperty<'a>) -> Option<&'a str> {
    match &property.key {
        PropertyKey::StaticIdentifier(it) => Some(it.name.as_str()),
        PropertyKey::StringLiteral(it) if !property.computed => Some(it.value.as_str()),
        _ => None,
    }
}

/// Whether the descriptor has a value, or a getter that only reads a variable or a property of one.
fn is_plain_descriptor(descriptor: &ObjectExpression) -> bool {
    let is_enumerable = |it: &&ObjectProperty| {
        key_name(it) == Some("enumerable") && matches!(&it.value, Expression::BooleanLiteral(flag) if flag.value)
    };
    let mut properties = descriptor.properties.iter().filter_map(ObjectPropertyKind::as_property).peekable();
    properties.next_if(is_enumerable);
    match properties.next().map(|it| (key_name(it), &it.value)) {
        Some((Some("value"), _)) => true,
        Some((Some("get"), Expression::FunctionExpression(getter))) => {
            let statements = getter.body.as_ref().map(|body| body.statements.as_slice());
            let Some([Statement::ReturnStatement(it)]) = statements else { return false };
            let is_variable = |it: &Expression| matches!(it, Expression::Identifier(_) | Expression::ThisExpression(_));
            it.argument.as_ref().is_some_and(|it| is_variable(it.as_member_expression().map_or(it, |it| it.object())))
        }
        _ => false,
    }
}

impl<'a> Search<'a> {
    fn note_property(&mut self, member: &MemberExpression<'a>) {
        let is_template =
            matches!(member, MemberExpression::ComputedMemberExpression(it) if !it.expression.is_literal());
        if is_exports(member.object()) && !is_template {
            self.found.names.extend(member.static_property_name());
        }
    }

    fn note_literal(&mut self, object: &ObjectExpression<'a>) {
        for property in &object.properties {
            let value = match property {
                ObjectPropertyKind::SpreadProperty(it) => &it.argument,
                ObjectPropertyKind::ObjectProperty(it) => &it.value,
            };
            let text = self.text.get(value.span().start as usize..value.span().end as usize).unwrap_or_default();
            let required = leading_require(value);
            let mut goes_on = is_identifier_name(text);
            match property.as_property() {
                None => goes_on |= required.is_some(),
                Some(it) => {
                    let is_seen = it.kind == PropertyKind::Init && (it.method || text.starts_with(is_identifier_start));
                    let Some(name) = key_name(it).filter(|_| is_seen) else { return };
                    self.found.names.push(name);
                }
            }
            self.found.passed_on.extend(required);
            if !goes_on {
                return;
            }
        }
    }
}

impl<'a> Visit<'a> for Search<'a> {
    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        if let Some(member) = it.left.as_member_expression().filter(|_| it.operator == AssignmentOperator::Assign) {
            self.note_property(member);
            if member.is_specific_member_access("module", "exports") {
                self.found.passed_on = Vec::from_iter(leading_require(&it.right));
                if let Expression::ObjectExpression(object) = &it.right {
                    self.note_literal(object);
                }
            }
        }
        walk::walk_assignment_expression(self, it);
    }

    /// Node takes the first `=` of a comparison for an assignment.
    fn visit_binary_expression(&mut self, it: &BinaryExpression<'a>) {
        if let Some(member) = it.left.as_member_expression().filter(|_| it.operator.as_str().starts_with('=')) {
            self.note_property(member);
        }
        walk::walk_binary_expression(self, it);
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        let value = match &it.init {
            Some(Expression::CallExpression(call)) if call.callee.is_specific_id("_interopRequireWildcard") => {
                call.arguments.first().and_then(|argument| argument.as_expression())
            }
            other => other.as_ref(),
        };
        self.required
            .extend(it.id.get_identifier_name().map(|name| name.as_str()).zip(value.and_then(leading_require)));
        walk::walk_variable_declarator(self, it);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        let argument = |index: usize| it.arguments.get(index).and_then(|argument| argument.as_expression());
        if it.callee.is_specific_member_access("Object", "defineProperty")
            && argument(0).is_some_and(is_exports)
            && matches!(argument(2), Some(Expression::ObjectExpression(it)) if is_plain_descriptor(it))
        {
            self.found.names.extend(string_argument(it, 1));
        }
        // These are how TypeScript and Babel write `export *`.
        if let Some("__exportStar" | "__export") = it.callee_name() {
            self.found.passed_on.extend(argument(0).and_then(leading_require));
        }
        if let Expression::StaticMemberExpression(callee) = &it.callee
            && let Expression::CallExpression(keys) = &callee.object
            && callee.property.name == "forEach"
            && keys.callee.is_specific_member_access("Object", "keys")
            && let Some(Expression::Identifier(source)) = keys.arguments.first().and_then(|it| it.as_expression())
            && self.text.get(it.span.start as usize..it.span.end as usize).is_some_and(|it| it.contains("__esModule"))
        {
            self.found.passed_on.extend(self.required.get(source.name.as_str()));
        }
        walk::walk_call_expression(self, it);
    }
}
