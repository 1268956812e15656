//! Turns one file into a JavaScript syntax tree that has no early errors.

use crate::transform::{self, Settings, enums, has_jsx, is_typescript};
use crate::{Diagnostic, SourceType, ambiguity, call_target, nesting};
use aotc_ir::high::Type;
use oxc::allocator::Allocator;
use oxc::ast::ast::{BigIntLiteral, Decorator, FormalParameter, Program, TSType};
use oxc::ast_visit::{Visit, walk};
use oxc::diagnostics::{Diagnostics, OxcDiagnostic};
use oxc::semantic::SemanticBuilder;
use oxc::span::{self, Span};
use rustc_hash::FxHashMap;

/// Converting a literal takes time by the square of its length.
const MAX_BIGINT_DIGITS: usize = 100_000;

pub struct Parsed<'a> {
    pub program: &'a Program<'a>,
    pub source_type: SourceType,
    /// The likely type of each annotated parameter, by where it starts.
    pub hints: FxHashMap<u32, Type>,
}

/// Leaves it to the caller to check whether `super`, `new.target` and private names are allowed.
pub fn parse_eval<'a>(allocator: &'a Allocator, text: &'a str) -> Result<Parsed<'a>, Vec<Diagnostic>> {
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
        Diagnostic::check_syntax(name, text, errors)
    };
    let syntax = match source_type {
        SourceType::Module => span::SourceType::mjs(),
        SourceType::CommonJs => span::SourceType::cjs(),
        SourceType::Script => span::SourceType::script(),
    };
    let syntax = syntax.with_typescript(is_typescript(name)).with_jsx(has_jsx(name));
    if is_typescript(name) {
        ambiguity::check(name, text)?;
    }
    let parsed = nesting::parse(allocator, name, text, syntax)?;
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
    if let Some(span) = survey.long_bigint {
        let message = format!("this BigInt has more than {MAX_BIGINT_DIGITS} decimal digits");
        return Err(vec![Diagnostic::at(name, text, span, message).with_help("make it from a string with `BigInt()`")]);
    }
    if let Some(span) = survey.decorator.filter(|_| !(is_typescript(name) && settings.has_legacy_decorators())) {
        let error = Diagnostic::at(name, text, span, "SyntaxError: standard decorators are not supported");
        return Err(vec![
            error.with_help("for TypeScript's legacy decorators, set `experimentalDecorators` in tsconfig.json"),
        ]);
    }
    if is_typescript(name)
        && let Some(span) = enums::oversized_member(program)
    {
        let message = format!("the enums of this file come to more than {} MiB of text", enums::MAX_TEXT_BYTES >> 20);
        return Err(vec![Diagnostic::at(name, text, span, message)]);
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

/// Notes what may be refused, and the annotations before they are stripped.
#[derive(Default)]
struct Survey {
    long_bigint: Option<Span>,
    decorator: Option<Span>,
    hints: FxHashMap<u32, Type>,
}

impl<'a> Visit<'a> for Survey {
    fn visit_big_int_literal(&mut self, it: &BigIntLiteral<'a>) {
        if it.value.len() > MAX_BIGINT_DIGITS {
            self.long_bigint.get_or_insert(it.span);
        }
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
