//! Turns one file into a JavaScript syntax tree that has no early errors.

use crate::transform::{self, Settings, has_jsx, is_typescript};
use crate::{Diagnostic, SourceType, call_target};
use aotc_ir::high::Type;
use oxc::allocator::Allocator;
use oxc::ast::ast::{
    AssignmentTarget, BindingPattern, Decorator, Expression, FormalParameter, Program, Statement, TSType,
};
use oxc::ast_visit::{Visit, walk};
use oxc::diagnostics::{Diagnostics, OxcDiagnostic};
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::{self, GetSpan, Span};
use rustc_hash::FxHashMap;
use std::path::Path;

/// How deep a syntax tree may be.
const MAX_DEPTH: u32 = 20_000;
/// Checked before parsing, which recurses too. Brackets in strings and comments count, so it is generous.
const MAX_OPEN_BRACKETS: u32 = 100_000;
const TOO_DEEP: &str = "this code is nested too deeply";

pub struct Parsed<'a> {
    pub program: &'a Program<'a>,
    pub source_type: SourceType,
    /// The likely type of each annotated parameter, by where it starts.
    pub hints: FxHashMap<u32, Type>,
}

pub fn read(path: &Path, name: &str) -> Result<String, Vec<Diagnostic>> {
    let bytes =
        std::fs::read(path).map_err(|error| vec![Diagnostic::in_file(name, format!("cannot read {name}: {error}"))])?;
    let mut text = String::from_utf8(bytes).map_err(|error| {
        let offset = error.utf8_error().valid_up_to() as u32;
        let text = String::from_utf8_lossy(error.as_bytes());
        let error = Diagnostic::at(name, &text, Span::sized(offset, 1), "this file is not valid UTF-8");
        vec![error.with_help("save it as UTF-8")]
    })?;
    // UTF-16 without a mark can be valid UTF-8, but has a zero in its first character.
    if text.bytes().take(2).any(|byte| byte == 0) && !text.starts_with(['"', '\'', '`']) {
        return Err(vec![Diagnostic::in_file(name, "this file is not UTF-8 text").with_help("save it as UTF-8")]);
    }
    if text.starts_with('\u{FEFF}') {
        text.remove(0);
    }
    Ok(text)
}

/// Leaves it to the caller to check whether `super`, `new.target` and private names are allowed.
pub fn parse_eval<'a>(allocator: &'a Allocator, text: &'a str) -> Result<Parsed<'a>, Vec<Diagnostic>> {
    check_brackets("eval", text)?;
    parse_as(allocator, "eval", text, SourceType::Script, Reading::Eval, Settings::default())
}

/// Without a source type it is CommonJS, unless only a module could hold it.
pub fn parse<'a>(
    allocator: &'a Allocator,
    name: &str,
    text: &'a str,
    source_type: Option<SourceType>,
    settings: Settings,
) -> Result<Parsed<'a>, Vec<Diagnostic>> {
    check_brackets(name, text)?;
    if let Some(source_type) = source_type {
        return parse_as(allocator, name, text, source_type, Reading::Certain, settings);
    }
    parse_as(allocator, name, text, SourceType::CommonJs, Reading::Guess, settings).or_else(|as_commonjs| {
        parse_as(allocator, name, text, SourceType::Module, Reading::Certain, settings).map_err(|as_module| {
            // The reading that gets further is the one that was meant.
            let place = |errors: &[Diagnostic]| errors.first().map(|error| (error.line, error.column));
            if place(&as_commonjs) > place(&as_module) { as_commonjs } else { as_module }
        })
    })
}

pub fn check_brackets(name: &str, text: &str) -> Result<(), Vec<Diagnostic>> {
    let mut open = 0u32;
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            b'(' | b'[' | b'{' if open == MAX_OPEN_BRACKETS => {
                return Err(vec![Diagnostic::at(name, text, Span::sized(offset as u32, 1), TOO_DEEP)]);
            }
            b'(' | b'[' | b'{' => open += 1,
            b')' | b']' | b'}' => open = open.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    Certain,
    /// The syntax of a module fails with no errors.
    Guess,
    Eval,
}

/// Whether the error is only that a word is used outside the kind of function or class that allows it.
fn depends_on_place(error: &OxcDiagnostic) -> bool {
    ["'super' can only", "Super calls are not", "Unexpected new.target", "Private identifier '#", "Private field '#"]
        .iter()
        .any(|start| error.message.starts_with(start))
}

fn parse_as<'a>(
    allocator: &'a Allocator,
    name: &str,
    text: &'a str,
    source_type: SourceType,
    reading: Reading,
    settings: Settings,
) -> Result<Parsed<'a>, Vec<Diagnostic>> {
    let check = |diagnostics: &Diagnostics| {
        let errors = diagnostics.errors().filter(|error| reading != Reading::Eval || !depends_on_place(error));
        let errors: Vec<_> = errors.map(|error| Diagnostic::syntax(name, text, error)).collect();
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    };
    let syntax = match source_type {
        SourceType::Module => span::SourceType::mjs(),
        SourceType::CommonJs => span::SourceType::cjs(),
        SourceType::Script => span::SourceType::script(),
    };
    let syntax = syntax.with_typescript(is_typescript(name)).with_jsx(has_jsx(name));
    let parsed = Parser::new(allocator, text, syntax).parse();
    let parsed = call_target::parse_again(allocator, text, syntax, &parsed).unwrap_or(parsed);
    let is_module = match is_typescript(name) {
        true => parsed.program.body.iter().any(transform::is_module_syntax),
        false => parsed.module_record.has_module_syntax,
    };
    if reading == Reading::Guess && is_module {
        return Err(Vec::new());
    }
    check(&parsed.diagnostics)?;
    let program = allocator.alloc(parsed.program);

    let mut survey = Survey::default();
    survey.visit_program(program);
    if let Some(span) = survey.too_deep {
        return Err(vec![Diagnostic::at(name, text, span, TOO_DEEP)]);
    }
    if let Some(span) = survey.decorator.filter(|_| !(is_typescript(name) && settings.has_legacy_decorators())) {
        let error = Diagnostic::at(name, text, span, "SyntaxError: standard decorators are not supported");
        return Err(vec![
            error.with_help("for TypeScript's legacy decorators, set `experimentalDecorators` in tsconfig.json"),
        ]);
    }
    let builder = SemanticBuilder::new().with_check_syntax_error(true).with_enum_eval(is_typescript(name));
    let checked = builder.build(program);
    check(&checked.diagnostics)?;
    let faults = settings.apply(allocator, name, program, checked.semantic.into_scoping());
    if let Some(fault) = faults.iter().next() {
        return Err(vec![Diagnostic::syntax(name, text, fault)]);
    }
    Ok(Parsed { program, source_type, hints: survey.hints })
}

/// Measures the depth of a tree, and notes annotations before they are stripped.
#[derive(Default)]
struct Survey {
    depth: u32,
    too_deep: Option<Span>,
    decorator: Option<Span>,
    hints: FxHashMap<u32, Type>,
}

impl Survey {
    fn descend(&mut self, node: &impl GetSpan, walk: impl FnOnce(&mut Survey)) {
        if self.depth == MAX_DEPTH {
            self.too_deep.get_or_insert(node.span());
            return;
        }
        self.depth += 1;
        walk(self);
        self.depth -= 1;
    }
}

impl<'a> Visit<'a> for Survey {
    fn visit_expression(&mut self, it: &Expression<'a>) {
        self.descend(it, |this| walk::walk_expression(this, it));
    }

    fn visit_statement(&mut self, it: &Statement<'a>) {
        self.descend(it, |this| walk::walk_statement(this, it));
    }

    fn visit_binding_pattern(&mut self, it: &BindingPattern<'a>) {
        self.descend(it, |this| walk::walk_binding_pattern(this, it));
    }

    fn visit_assignment_target(&mut self, it: &AssignmentTarget<'a>) {
        self.descend(it, |this| walk::walk_assignment_target(this, it));
    }

    fn visit_ts_type(&mut self, it: &TSType<'a>) {
        self.descend(it, |this| walk::walk_ts_type(this, it));
    }

    fn visit_decorator(&mut self, it: &Decorator<'a>) {
        self.decorator.get_or_insert(it.span);
        walk::walk_decorator(self, it);
    }

    fn visit_formal_parameter(&mut self, it: &FormalParameter<'a>) {
        let hint = match it.type_annotation.as_ref().map(|annotation| &annotation.type_annotation) {
            _ if it.optional || it.initializer.is_some() => None,
            Some(TSType::TSNumberKeyword(_)) => Some(Type::NUMBER),
            Some(TSType::TSStringKeyword(_)) => Some(Type::STRING),
            Some(TSType::TSBooleanKeyword(_)) => Some(Type::BOOL),
            Some(TSType::TSBigIntKeyword(_)) => Some(Type::BIGINT),
            Some(TSType::TSArrayType(_) | TSType::TSTupleType(_)) => Some(Type::ARRAY),
            Some(TSType::TSFunctionType(_)) => Some(Type::FUNCTION),
            _ => None,
        };
        self.hints.extend(hint.map(|hint| (it.span.start, hint)));
        walk::walk_formal_parameter(self, it);
    }
}
