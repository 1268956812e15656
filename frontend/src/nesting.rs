//! Runs the parser so that no text can overflow the stack, and refuses a tree that is too deep for later walks.
//!
//! The parser recurses without a limit of its own. But each level uses up a word or a sign of the text, so their
//! number bounds the stack, and a text that could need more than the frontend has to spare gets a stack of its own.

use crate::Diagnostic;
use oxc::allocator::Allocator;
use oxc::ast::AstKind;
use oxc::ast_visit::Visit;
use oxc::parser::{Parser, ParserReturn};
use oxc::span::{GetSpan, SourceType, Span};

/// How many nodes deep a syntax tree may be.
const MAX_DEPTH: u32 = 30_000;
/// How deep functions, `with` and `for…of` may lie in each other. A name or a jump costs code for each that it crosses.
const MAX_COSTLY_DEPTH: u32 = 1000;
/// More would fill much memory with the parser's frames before the tree could be refused.
const MAX_OPEN_BRACKETS: u32 = 100_000;

/// What the frontend's own stack has to spare for the parser.
const SPARE_STACK_BYTES: usize = crate::STACK_BYTES / 2;
/// The most stack that a word or a sign can cost, with a margin. A bracket costs four times as much.
const TOKEN_BYTES: usize = if cfg!(debug_assertions) { 8 << 10 } else { 1 << 10 };

/// The parser's own errors are left in what this gives.
pub fn parse<'a>(
    allocator: &'a Allocator,
    name: &str,
    text: &'a str,
    syntax: SourceType,
) -> Result<ParserReturn<'a>, Vec<Diagnostic>> {
    let parse = || {
        let parsed = Parser::new(allocator, text, syntax).parse();
        let mut gauge = Gauge::default();
        gauge.visit_program(&parsed.program);
        gauge.too_deep.map_or(Ok(parsed), Err)
    };
    // SAFETY: the parser and the allocator keep nothing that belongs to a thread.
    let parsed = check_brackets(text).and_then(|()| unsafe { with_stack(stack_bound(text), parse) });
    parsed.map_err(|span| {
        let notes = vec![
            format!("the limit is {MAX_DEPTH} levels, and each link of a chain is one"),
            format!("at most {MAX_COSTLY_DEPTH} of them may be functions, `with` or `for…of`"),
        ];
        vec![Diagnostic { notes, ..Diagnostic::at(name, text, span, "this code is nested too deeply") }]
    })
}

/// It counts anew after each quote, so that the brackets in many strings do not add up.
fn check_brackets(text: &str) -> Result<(), Span> {
    let mut open = 0u32;
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            b'(' | b'[' | b'{' if open == MAX_OPEN_BRACKETS => return Err(Span::sized(offset as u32, 1)),
            b'(' | b'[' | b'{' => open += 1,
            b')' | b']' | b'}' => open = open.saturating_sub(1),
            b'"' | b'\'' => open = 0,
            _ => {}
        }
    }
    Ok(())
}

fn stack_bound(text: &str) -> usize {
    let mut previous = b' ';
    let tokens = text.bytes().map(|byte| match (std::mem::replace(&mut previous, byte), byte) {
        (_, b'(' | b'[' | b'{' | b'<') => 4,
        (_, b')' | b']' | b'}' | b',' | b';' | b'"' | b'\'') => 0,
        // Every keyword starts so.
        (before, b'a'..=b'z') => usize::from(!before.is_ascii_alphabetic()),
        _ => usize::from(byte.is_ascii_punctuation()),
    });
    tokens.sum::<usize>().saturating_mul(TOKEN_BYTES)
}

/// Only the pages that are touched cost memory. A system that will not reserve so much gives what it will, which is
/// about all the memory that it has.
///
/// # Safety
///
/// `work` may run on another thread while this one waits, so neither it nor its result may be tied to a thread.
unsafe fn with_stack<T>(mut bytes: usize, work: impl Fn() -> T) -> T {
    struct Lent<T>(T);
    // SAFETY: only one thread runs at a time, and the caller vouches for the rest.
    unsafe impl<T> Send for Lent<T> {}

    while bytes > SPARE_STACK_BYTES {
        let lent = Lent(&work);
        let run = move || {
            // Naming it whole keeps the closure from capturing the field alone.
            let lent = lent;
            Lent(lent.0())
        };
        match crate::on_stack(bytes, run) {
            Ok(result) => return result.0,
            Err(_) => bytes /= 2,
        }
    }
    work()
}

fn is_costly(node: AstKind) -> bool {
    node.is_function_like() || matches!(node, AstKind::WithStatement(_) | AstKind::ForOfStatement(_))
}

#[derive(Default)]
struct Gauge {
    depth: u32,
    costly_depth: u32,
    too_deep: Option<Span>,
}

impl<'a> Visit<'a> for Gauge {
    fn enter_node(&mut self, node: AstKind<'a>) {
        self.depth += 1;
        self.costly_depth += u32::from(is_costly(node));
        if self.depth > MAX_DEPTH || self.costly_depth > MAX_COSTLY_DEPTH {
            self.too_deep.get_or_insert(node.span());
        }
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        self.depth -= 1;
        self.costly_depth -= u32::from(is_costly(node));
    }
}
