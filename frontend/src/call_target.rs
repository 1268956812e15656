//! Annex B lets sloppy code assign to a call, as in `f() = 1`, which throws only when it runs.
//!
//! The parser refuses that. So the text is parsed again with a property after each such call, and
//! the tree is then fitted to the real text. The property is left with an empty name, as a mark.

use crate::nesting;
use oxc::allocator::Allocator;
use oxc::ast::ast::{
    AssignmentExpression, Expression, ForStatementLeft, SimpleAssignmentTarget, StaticMemberExpression,
    UpdateExpression,
};
use oxc::ast_visit::{VisitMut, walk_mut};
use oxc::parser::ParserReturn;
use oxc::span::{SourceType, Span};

const PROPERTY: &str = ".$";
/// Each costs a parse of the whole text.
const MAX_CALLS: usize = 32;

pub fn is_call_target(member: &StaticMemberExpression) -> bool {
    member.property.name.is_empty()
}

/// Nothing unless such calls are why the parser gave up in `first`.
pub fn parse_again<'a>(
    allocator: &'a Allocator,
    text: &'a str,
    syntax: SourceType,
    first: &ParserReturn,
) -> Option<ParserReturn<'a>> {
    let mut end = refused_call(text, first)?;
    let (mut patched, mut fit) = (text.to_owned(), Fit::default());
    let mut parsed = loop {
        patched.insert_str(end as usize, PROPERTY);
        fit.ends.push(end + PROPERTY.len() as u32);
        let parsed = nesting::parse(allocator, "", allocator.alloc_str(&patched), syntax).ok()?;
        match refused_call(&patched, &parsed) {
            Some(next) if next > end && fit.ends.len() < MAX_CALLS => end = next,
            _ => break parsed,
        }
    };
    fit.visit_program(&mut parsed.program);
    parsed.program.source_text = text;
    // One that is not marked is no call, or stands where a call may not, as in a pattern.
    (fit.marked == fit.ends.len()).then_some(parsed)
}

/// Where the target ends that the parser refused, if it may be a call.
fn refused_call(text: &str, parsed: &ParserReturn) -> Option<u32> {
    let error = parsed.diagnostics.errors().find(|error| error.message == "Cannot assign to this expression")?;
    let end = error.labels.iter().next().map(|label| label.offset() + label.len())?;
    text.get(..end as usize)?.ends_with(')').then_some(end)
}

#[derive(Default)]
struct Fit {
    /// Where each added property ends, in order.
    ends: Vec<u32>,
    marked: usize,
}

impl Fit {
    fn mark(&mut self, target: Option<&mut SimpleAssignmentTarget>) {
        if let Some(SimpleAssignmentTarget::StaticMemberExpression(it)) = target
            && self.ends.contains(&it.span.end)
            && matches!(&it.object, Expression::CallExpression(call) if !call.callee.is_super())
        {
            it.property.name = "".into();
            self.marked += 1;
        }
    }
}

impl<'a> VisitMut<'a> for Fit {
    fn visit_span(&mut self, it: &mut Span) {
        let real = |offset: u32| offset - (self.ends.partition_point(|&end| end <= offset) * PROPERTY.len()) as u32;
        let end = real(it.end);
        *it = Span::new(real(it.start).min(end), end);
    }

    fn visit_assignment_expression(&mut self, it: &mut AssignmentExpression<'a>) {
        self.mark(it.left.as_simple_assignment_target_mut().filter(|_| !it.operator.is_logical()));
        walk_mut::walk_assignment_expression(self, it);
    }

    fn visit_update_expression(&mut self, it: &mut UpdateExpression<'a>) {
        self.mark(Some(&mut it.argument));
        walk_mut::walk_update_expression(self, it);
    }

    fn visit_for_statement_left(&mut self, it: &mut ForStatementLeft<'a>) {
        self.mark(it.as_simple_assignment_target_mut());
        walk_mut::walk_for_statement_left(self, it);
    }
}
