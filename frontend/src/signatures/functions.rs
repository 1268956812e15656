//! Decides which exports are functions, and reads their parameters and results.

use super::files::{Declared, ENTRY, FileIndex, Files, Name};
use super::types::{Context, Members, Refusal, Types, is_type};
use super::{Numeric, Signature, Signatures, TypeIndex, ValueType};
use crate::{Diagnostic, Options};
use oxc::ast::ast::{self, ArrowFunctionBody, Expression, FormalParameter, FormalParameters, FunctionBody, TSType};
use oxc::ast_visit::Visit;
use oxc::semantic::ScopeFlags;
use oxc::span::{GetSpan, Span};

/// How many names may stand between an export and its function.
const MAX_ALIASES: usize = 64;
const WHAT_CROSSES: &str = "numbers, booleans, bigints, strings, arrays, typed arrays, tuples, records, optional values \
    and unions of strings can cross";

/// The parts of a function, an arrow function or a function type.
struct Head<'a> {
    file: FileIndex,
    params: &'a FormalParameters<'a>,
    result: Option<&'a TSType<'a>>,
    is_async: bool,
    /// Its body has no `return` with a value.
    returns_nothing: bool,
    /// What it is, if that rules it out.
    obstacle: Option<&'static str>,
}

enum Export<'a> {
    Function(Head<'a>),
    NoFunction,
    /// It may be a function, but has no signature for this reason.
    Unknown(&'static str),
}

pub fn read(files: Files, options: &Options) -> Result<Signatures, Vec<Diagnostic>> {
    let (mut types, mut functions, mut errors) = (Types::new(files), Vec::new(), Vec::new());
    for name in types.files.exported_names() {
        match types.export(ENTRY, Name::Exported(name), 0) {
            Export::Function(head) => match types.signature(name, &head) {
                Ok(signature) => functions.push(signature),
                Err(error) => errors.push(*error),
            },
            Export::NoFunction => {}
            Export::Unknown(reason) => {
                let message = format!("the library leaves out `{name}`: {reason}");
                let warning = match types.files.export_span(name) {
                    Some(span) => types.files.diagnostic(ENTRY, span, message),
                    None => Diagnostic::in_file(types.files.entry_name(), message),
                };
                options.on_warning.inspect(|warn| warn(&warning));
            }
        }
    }
    if !types.files.errors.is_empty() {
        return Err(types.files.errors);
    }
    if errors.is_empty() && functions.is_empty() {
        let error = Diagnostic::in_file(types.files.entry_name(), "a library must export a function");
        errors.push(error.with_help("write `export function name(…): Type`, with a type for each parameter"));
    }
    if errors.is_empty() { Ok(Signatures { functions, types: types.all.into_keys().collect() }) } else { Err(errors) }
}

fn returns_nothing(body: &FunctionBody) -> bool {
    struct Search(bool);
    impl<'a> Visit<'a> for Search {
        fn visit_return_statement(&mut self, it: &ast::ReturnStatement<'a>) {
            self.0 &= it.argument.is_none();
        }
        fn visit_function(&mut self, _: &ast::Function<'a>, _: ScopeFlags) {}
        fn visit_expression(&mut self, _: &Expression<'a>) {}
    }
    let mut search = Search(true);
    search.visit_function_body(body);
    search.0
}

fn generic<T>(type_parameters: &Option<T>) -> Option<&'static str> {
    type_parameters.as_ref().map(|_| "it has type parameters")
}

fn head_of<'a>(file: FileIndex, it: &'a ast::Function<'a>) -> Head<'a> {
    Head {
        file,
        params: &it.params,
        result: it.return_type.as_ref().map(|annotation| &annotation.type_annotation),
        is_async: it.r#async,
        returns_nothing: it.body.as_deref().is_some_and(returns_nothing),
        obstacle: it.generator.then_some("it is a generator").or(generic(&it.type_parameters)),
    }
}

impl<'a> Types<'a> {
    fn export(&mut self, file: FileIndex, name: Name<'a>, aliases: usize) -> Export<'a> {
        let is_value = |declared: &Declared| !matches!(declared, Declared::Alias(_) | Declared::Interface(_));
        let Some((file, found)) = self.files.find(file, name, is_value).filter(|_| aliases < MAX_ALIASES) else {
            return match self.files.find(file, name, is_type) {
                Some(_) => Export::NoFunction,
                None => Export::Unknown("it is not declared as a function"),
            };
        };
        match found[..] {
            // The first of two is the only signature of the second.
            [Declared::Function(it)] | [Declared::Function(it), Declared::Function(_)] => {
                let is_overloaded = found.len() == 2 && matches!(found[1], Declared::Function(it) if it.body.is_none());
                let head = head_of(file, it);
                Export::Function(Head {
                    obstacle: head.obstacle.or(is_overloaded.then_some("it has overloads")),
                    ..head
                })
            }
            [Declared::Function(it), ..] => {
                Export::Function(Head { obstacle: Some("it has overloads"), ..head_of(file, it) })
            }
            [Declared::Variable(it), ..] if it.id.is_binding_identifier() => {
                let annotated =
                    it.type_annotation.as_ref().and_then(|it| self.typed(file, &it.type_annotation, aliases));
                let initial = || it.init.as_ref().map(|init| self.expression(file, init, aliases));
                annotated.or_else(initial).unwrap_or(Export::NoFunction)
            }
            [Declared::Variable(_), ..] => Export::Unknown("it is not declared as a function"),
            [Declared::Expression(it), ..] => self.expression(file, it, aliases),
            [Declared::Class, ..] => Export::Unknown("it is a class"),
            _ => Export::NoFunction,
        }
    }

    /// What a variable of this type is, unless the type does not tell.
    fn typed(&mut self, file: FileIndex, ty: &'a TSType<'a>, aliases: usize) -> Option<Export<'a>> {
        match ty {
            TSType::TSFunctionType(it) => Some(Export::Function(Head {
                file,
                params: &it.params,
                result: Some(&it.return_type.type_annotation),
                is_async: false,
                returns_nothing: false,
                obstacle: generic(&it.type_parameters),
            })),
            TSType::TSTypeReference(it) if aliases < MAX_ALIASES => match self.find(&it.type_name, file, is_type)? {
                (file, found)
                    if let Declared::Alias(alias) = found[0]
                        && alias.type_parameters.is_none() =>
                {
                    self.typed(file, &alias.type_annotation, aliases + 1)
                }
                _ => None,
            },
            _ => self.members(ty, Context { file, name: "", arguments: &[] }).ok().map(|_| Export::NoFunction),
        }
    }

    fn expression(&mut self, file: FileIndex, expression: &'a Expression<'a>, aliases: usize) -> Export<'a> {
        match expression.get_inner_expression() {
            Expression::FunctionExpression(it) => Export::Function(head_of(file, it)),
            Expression::ArrowFunctionExpression(it) => Export::Function(Head {
                file,
                params: &it.params,
                result: it.return_type.as_ref().map(|annotation| &annotation.type_annotation),
                is_async: it.r#async,
                returns_nothing: matches!(&it.body, ArrowFunctionBody::FunctionBody(body) if returns_nothing(body)),
                obstacle: generic(&it.type_parameters),
            }),
            Expression::Identifier(it) => self.export(file, Name::Local(it.name.as_str()), aliases + 1),
            Expression::ObjectExpression(_)
            | Expression::ArrayExpression(_)
            | Expression::NewExpression(_)
            | Expression::TemplateLiteral(_)
            | Expression::UnaryExpression(_)
            | Expression::BinaryExpression(_) => Export::NoFunction,
            other if other.is_literal() => Export::NoFunction,
            _ => Export::Unknown("it has no function type"),
        }
    }

    fn signature(&mut self, name: &str, head: &Head<'a>) -> Result<Signature, Box<Diagnostic>> {
        let file = head.file;
        let refuse = |this: &Self, span: Span, reason: &str| {
            Box::new(this.files.diagnostic(file, span, format!("cannot export `{name}`: {reason}")))
        };
        let explain = |this: &Self, span: Span, refusal: Refusal| {
            let is_here = refusal.file == file && span.contains_inclusive(refusal.span);
            let mut error = refuse(this, if is_here { refusal.span } else { span }, &refusal.reason);
            let place = this.files.diagnostic(refusal.file, refusal.span, "");
            error
                .notes
                .extend((!is_here).then(|| format!("that is at {}:{}:{}", place.file, place.line, place.column)));
            error.help = Some(WHAT_CROSSES.into());
            error
        };
        if let Some(obstacle) = head.obstacle {
            return Err(refuse(self, head.params.span, obstacle));
        }
        if let Some(rest) = &head.params.rest {
            return Err(Box::new(
                refuse(self, rest.span, "it has a rest parameter").with_help("take an array instead"),
            ));
        }
        let mut params = Vec::new();
        for (index, param) in head.params.items.iter().enumerate() {
            let label = param.pattern.get_identifier_name().map_or(format!("arg{index}"), |name| name.to_string());
            let cx = Context { file, name: &format!("{name}-{label}"), arguments: &[] };
            let Some(ty) = self.parameter(param, cx).map_err(|refusal| explain(self, param.span, refusal))? else {
                let error = refuse(self, param.span, "this parameter has no type");
                return Err(Box::new(
                    error.with_help("annotate it in TypeScript, or describe the exports with `--wit`"),
                ));
            };
            params.push((label, ty));
        }
        let (result, is_async) = match head.result {
            Some(ty) => {
                let cx = Context { file, name: &format!("{name}-result"), arguments: &[] };
                self.result(ty, cx).map_err(|refusal| explain(self, ty.span(), refusal))?
            }
            None if head.returns_nothing => (None, head.is_async),
            None => {
                let error = refuse(self, Span::sized(head.params.span.end - 1, 1), "its result has no type");
                return Err(Box::new(error.with_help("write one after the parameters, as in `(): number`")));
            }
        };
        let place = self.files.diagnostic(file, head.params.span, "");
        Ok(Signature { name: name.into(), params, result, is_async, place })
    }

    fn parameter(&mut self, param: &'a FormalParameter<'a>, cx: Context) -> Result<Option<TypeIndex>, Refusal> {
        let (mut members, span): (Members, _) = match (&param.type_annotation, param.initializer.as_deref()) {
            (Some(annotation), _) => {
                (self.members(&annotation.type_annotation, cx)?, annotation.type_annotation.span())
            }
            (None, Some(Expression::NumericLiteral(it))) => (self.one(ValueType::Numeric(Numeric::F64)), it.span),
            (None, Some(Expression::BigIntLiteral(it))) => (self.one(ValueType::Numeric(Numeric::S64)), it.span),
            (None, Some(Expression::StringLiteral(it))) => (self.one(ValueType::String), it.span),
            (None, Some(Expression::BooleanLiteral(it))) => (self.one(ValueType::Boolean), it.span),
            (None, _) => return Ok(None),
        };
        members.undefined |= param.optional || param.initializer.is_some();
        self.settle(members, span, cx).map(Some)
    }

    /// Also says whether it is a promise.
    fn result(&mut self, ty: &'a TSType<'a>, cx: Context) -> Result<(Option<TypeIndex>, bool), Refusal> {
        let promised = match ty {
            TSType::TSTypeReference(it) if self.files.text(cx.file, it.type_name.span()) == "Promise" => {
                it.type_arguments.as_ref().and_then(|given| given.params.first())
            }
            _ => None,
        };
        let ty = promised.unwrap_or(ty);
        let members = match ty {
            TSType::TSTypePredicate(it) if it.asserts => Members::default(),
            TSType::TSTypePredicate(_) => self.one(ValueType::Boolean),
            _ => self.members(ty, cx)?,
        };
        let result = if members.is_nothing() { None } else { Some(self.settle(members, ty.span(), cx)?) };
        Ok((result, promised.is_some()))
    }
}
