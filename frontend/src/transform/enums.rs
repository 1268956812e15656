//! Refuses an enum whose text would fill the memory, as when each member is the one before it twice over.
//!
//! The parser's crate computes the members, with no limit of its own. Nothing in an initialiser can make text longer
//! than its own source and the members that it names put together.

use oxc::ast::ast::{IdentifierName, IdentifierReference, Program, StringLiteral, TSEnumMember, TemplateLiteral};
use oxc::ast_visit::{Visit, walk};
use oxc::span::Span;
use rustc_hash::FxHashMap;

pub const MAX_TEXT_BYTES: u64 = 64 << 20;

/// The member with which the text of the file's enums passes the limit.
pub fn oversized_member(program: &Program) -> Option<Span> {
    let mut members = Members::default();
    members.visit_program(program);
    members.oversized
}

#[derive(Default)]
struct Members<'a> {
    /// The most text that a member of this name can have, in any enum. A Number has none.
    lengths: FxHashMap<&'a str, u64>,
    /// Of the initialiser that is being walked.
    length: u64,
    total: u64,
    oversized: Option<Span>,
}

impl Members<'_> {
    fn name(&mut self, name: &str) {
        self.length = self.length.saturating_add(self.lengths.get(name).copied().unwrap_or(0));
    }
}

impl<'a> Visit<'a> for Members<'a> {
    fn visit_ts_enum_member(&mut self, it: &TSEnumMember<'a>) {
        self.length = 0;
        it.initializer.iter().for_each(|initializer| self.visit_expression(initializer));
        let longest = self.lengths.entry(it.id.static_name().as_str()).or_default();
        *longest = self.length.max(*longest);
        self.total = self.total.saturating_add(self.length);
        if self.total > MAX_TEXT_BYTES {
            self.oversized.get_or_insert(it.span);
        }
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.name(&it.name);
    }

    fn visit_identifier_name(&mut self, it: &IdentifierName<'a>) {
        self.name(&it.name);
    }

    fn visit_string_literal(&mut self, it: &StringLiteral<'a>) {
        self.name(&it.value);
        self.length = self.length.saturating_add(it.span.size().into());
    }

    fn visit_template_literal(&mut self, it: &TemplateLiteral<'a>) {
        self.length = self.length.saturating_add(it.span.size().into());
        walk::walk_template_literal(self, it);
    }
}
