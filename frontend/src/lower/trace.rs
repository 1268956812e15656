//! What stack traces show: the labels of functions, and the positions of operations, both as V8 chooses them.
//!
//! V8 puts the class of the receiver before a method's name. Frames do not keep their receivers, so a label has
//! the class that the method was written in.

use super::Lower;
use crate::scope::{Node, node};
use aotc_ir::high::{Func, StrId};
use oxc::ast::ast::{
    CallExpression, Class, ClassElement, Expression, MethodDefinitionKind, ObjectExpression, PropertyKind,
    SimpleAssignmentTarget, StaticMemberExpression,
};
use oxc::span::{GetSpan, Span};
use oxc::syntax::keyword::is_reserved_keyword;

/// Tokens that lie further apart are generated ones, such as those of an enum, and each would search all of it.
const MAX_GAP_BYTES: usize = 1000;

fn function_node(expression: &Expression) -> Option<Node> {
    match expression.without_parentheses() {
        Expression::FunctionExpression(it) => Some(node(&**it)),
        Expression::ArrowFunctionExpression(it) => Some(node(&**it)),
        _ => None,
    }
}

/// The names in a chain such as `a.b.c`.
fn path<'a>(member: &StaticMemberExpression<'a>) -> Vec<&'a str> {
    let (mut names, mut object) = (vec![member.property.name.as_str()], &member.object);
    while let Expression::StaticMemberExpression(it) = object {
        names.push(it.property.name.as_str());
        object = &it.object;
    }
    names.extend(object.get_identifier_reference().map(|it| it.name.as_str()));
    names.reverse();
    names
}

impl<'a> Lower<'_, 'a> {
    /// Says that the next instructions come from the token that lies between two offsets.
    pub(super) fn at_token(&mut self, token: &str, start: u32, end: u32) {
        let text = self.out.program.files[self.origin.file as usize].text.get(start as usize..end as usize);
        let text = text.filter(|gap| gap.len() <= MAX_GAP_BYTES);
        self.origin.offset = text.and_then(|gap| gap.rfind(token)).map_or(end, |index| start + index as u32);
    }

    /// A call lies at the name before its arguments, or else at their bracket.
    pub(super) fn at_call(&mut self, it: &CallExpression) {
        match &it.callee {
            Expression::Identifier(_) | Expression::Super(_) if !it.optional => self.at(it.callee.span()),
            Expression::StaticMemberExpression(member)
                if !it.optional && !is_reserved_keyword(&member.property.name) =>
            {
                self.at(member.property.span);
            }
            callee => {
                let end = it.arguments.first().map_or(it.span.end, |first| first.span().start);
                self.at_token("(", callee.span().end, end);
            }
        }
    }

    pub(super) fn at_operator(&mut self, operator: &str, left: Span, right: Span) {
        self.at_token(operator, left.end, right.start);
    }

    /// `label` gets the function's name.
    fn label(&mut self, function: Option<Node>, label: impl FnOnce(String) -> String) {
        let Some(&id) = function.and_then(|it| self.made.funcs.get(self.scopes.function_of.get(&it)?)) else { return };
        let Func { name, is_builtin: false, .. } = self.out.program.funcs[id] else { return };
        let label = label(self.out.program.strings.text(name));
        self.out.program.funcs[id].label = Some(self.out.intern(&label));
    }

    fn label_method(&mut self, function: Option<Node>, owner: &str) {
        self.label(function, |name| format!("{owner}.{}", if name.is_empty() { "<anonymous>" } else { &name }));
    }

    pub(super) fn label_methods(&mut self, class: &Class, name: StrId) {
        let owner = self.out.program.strings.text(name);
        for element in class.body.body.iter().filter(|_| !owner.is_empty()) {
            if let ClassElement::MethodDefinition(it) = element
                && it.kind == MethodDefinitionKind::Method
                && !it.key.is_private_identifier()
            {
                self.label_method(Some(node(&*it.value)), &owner);
            }
        }
    }

    pub(super) fn label_properties(&mut self, object: &ObjectExpression) {
        for it in object.properties.iter().filter_map(|it| it.as_property()).filter(|it| it.kind == PropertyKind::Init)
        {
            self.label_method(function_node(&it.value), "Object");
        }
    }

    pub(super) fn label_assigned(&mut self, target: &SimpleAssignmentTarget<'a>, value: &Expression) {
        let SimpleAssignmentTarget::StaticMemberExpression(member) = target else { return };
        self.label(function_node(value), |name| match &path(member)[..] {
            [.., class, "prototype", key] => format!("{class}.{}", if name.is_empty() { key } else { &*name }),
            path if name.is_empty() => path.join("."),
            _ => name,
        });
    }
}
