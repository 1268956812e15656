//! Finds the paths that a module builds from its own location and constant text, as in
//! `path.join(__dirname, "../package.json")` or `new URL("./words.txt", import.meta.url)`.
//!
//! Functions and variables are known by their names alone. A wrong guess embeds a file that is not read, or leaves out
//! one whose reading then fails; it never changes what a path leads to.

use crate::literal::text_of;
use indexmap::IndexMap;
use oxc::ast::ast::{Argument, BinaryOperator, CallExpression, Expression, Program, VariableDeclarator};
use oxc::ast_visit::{Visit, walk};
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

/// A module that has none of these cannot know where it is.
const SOURCES: [&str; 4] = ["__dirname", "__filename", "import.meta", "require.resolve"];
const READERS: [&str; 5] = ["readFile", "createReadStream", "open", "copyFile", "stat"];
const WRITERS: [&str; 5] = ["writeFile", "appendFile", "createWriteStream", "unlink", "rm"];
/// No path is longer, and text that doubles in each declaration must end somewhere.
const LONGEST_TEXT: usize = 4096;
/// Each node of a longer chain of `+` or of calls would otherwise walk all of it.
const DEEPEST_EXPRESSION: u32 = 16;

/// Paths and URLs are relative to the entry's folder.
#[derive(Clone)]
enum Known {
    Text(String),
    Path(String),
    Url(String),
}

struct Search<'a> {
    own_name: String,
    variables: FxHashMap<&'a str, Known>,
    found: IndexMap<String, bool>,
}

/// Each is relative to the entry's folder, as `name` is, and says whether it goes straight to a function that reads.
pub fn constant_paths(name: &str, program: &Program) -> IndexMap<String, bool> {
    let mut search = Search { own_name: format!("./{name}"), variables: FxHashMap::default(), found: IndexMap::new() };
    if SOURCES.iter().any(|source| program.source_text.contains(source)) {
        // A function can use a variable that is declared below it.
        (0..2).for_each(|_| search.visit_program(program));
    }
    search.found
}

/// With `..` only at the start.
fn normalize(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." && parts.last().is_some_and(|&last| last != "..") {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// It sees through `(0, path.join)`, which compilers write.
fn function_name<'a>(callee: &Expression<'a>) -> Option<&'a str> {
    match callee.get_inner_expression() {
        Expression::Identifier(it) => Some(it.name.as_str()),
        Expression::StaticMemberExpression(it) => Some(it.property.name.as_str()),
        Expression::SequenceExpression(it) => function_name(it.expressions.last()?),
        _ => None,
    }
}

fn concatenate(left: Known, separator: &str, right: Known) -> Option<Known> {
    match (left, right) {
        (Known::Text(left), right) if left.is_empty() => Some(right),
        (left, Known::Text(right)) if right.is_empty() => Some(left),
        (Known::Text(left) | Known::Path(left), Known::Text(right)) if left.len() + right.len() > LONGEST_TEXT => None,
        (Known::Text(left), Known::Text(right)) => Some(Known::Text(left + separator + &right)),
        (Known::Path(left), Known::Text(right)) => Some(Known::Path(left + separator + &right)),
        _ => None,
    }
}

fn resolve_url(reference: &str, base: &str) -> Option<String> {
    if reference.starts_with('/') || reference.contains(':') {
        return None;
    }
    let path = percent_decode_str(reference.split(['?', '#']).next()?).decode_utf8().ok()?;
    let is_folder = matches!(path.rsplit('/').next(), Some("." | ".."));
    Some(format!("{}{path}{}", &base[..=base.rfind('/')?], if is_folder { "/" } else { "" }))
}

impl<'a> Search<'a> {
    fn own_folder(&self) -> Known {
        Known::Path(format!("{}/..", self.own_name))
    }

    fn evaluate(&self, expression: &Expression<'a>, depth: u32) -> Option<Known> {
        let depth = depth.checked_sub(1)?;
        let expression = expression.get_inner_expression();
        if let Some(text) = text_of(expression) {
            return (text.len() <= LONGEST_TEXT).then(|| Known::Text(text.into()));
        }
        match expression {
            Expression::Identifier(it) => match (self.variables.get(it.name.as_str()), it.name.as_str()) {
                (Some(known), _) => Some(known.clone()),
                (None, "__dirname") => Some(self.own_folder()),
                (None, "__filename") => Some(Known::Path(self.own_name.clone())),
                _ => None,
            },
            Expression::StaticMemberExpression(it) => match (&it.object, it.property.name.as_str()) {
                (Expression::ImportMeta(_), "url") => Some(Known::Url(self.own_name.clone())),
                (Expression::ImportMeta(_), "filename") => Some(Known::Path(self.own_name.clone())),
                (Expression::ImportMeta(_), "dirname") => Some(self.own_folder()),
                (object, "sep") if object.is_identifier_reference() => Some(Known::Text("/".into())),
                (object, name @ ("href" | "pathname")) => match self.evaluate(object, depth)? {
                    Known::Url(url) => Some(if name == "href" { Known::Url(url) } else { Known::Path(url) }),
                    _ => None,
                },
                _ => None,
            },
            Expression::BinaryExpression(it) if it.operator == BinaryOperator::Addition => {
                concatenate(self.evaluate(&it.left, depth)?, "", self.evaluate(&it.right, depth)?)
            }
            Expression::TemplateLiteral(it) => {
                let text = |index: usize| Some(Known::Text(it.quasis[index].value.cooked?.as_str().into()));
                it.expressions.iter().enumerate().try_fold(text(0)?, |left, (index, part)| {
                    concatenate(concatenate(left, "", self.evaluate(part, depth)?)?, "", text(index + 1)?)
                })
            }
            Expression::NewExpression(it) if function_name(&it.callee) == Some("URL") => {
                match self.arguments(&it.arguments, depth)?.as_slice() {
                    [Known::Text(reference), Known::Url(base)] => resolve_url(reference, base).map(Known::Url),
                    [url @ Known::Url(_)] => Some(url.clone()),
                    _ => None,
                }
            }
            Expression::CallExpression(it) => self.call(it, depth),
            _ => None,
        }
    }

    fn arguments(&self, arguments: &[Argument<'a>], depth: u32) -> Option<Vec<Known>> {
        arguments.iter().map(|argument| self.evaluate(argument.as_expression()?, depth)).collect()
    }

    fn call(&self, call: &CallExpression<'a>, depth: u32) -> Option<Known> {
        let name = function_name(&call.callee)?;
        let is_on_meta =
            call.callee.as_member_expression().is_some_and(|it| matches!(it.object(), Expression::ImportMeta(_)));
        match (name, self.arguments(&call.arguments, depth)?.as_slice()) {
            ("fileURLToPath", [Known::Url(path)]) | ("normalize", [Known::Path(path)]) => {
                Some(Known::Path(path.clone()))
            }
            ("pathToFileURL", [Known::Path(path)]) => Some(Known::Url(path.clone())),
            ("dirname", [Known::Path(path)]) => Some(Known::Path(format!("{path}/.."))),
            ("resolve", [Known::Text(name)]) if is_on_meta => resolve_url(name, &self.own_name).map(Known::Url),
            ("resolve", [name @ Known::Text(_)]) if call.callee.is_specific_member_access("require", "resolve") => {
                concatenate(self.own_folder(), "/", name.clone())
            }
            ("join" | "resolve", [first, rest @ ..]) => {
                rest.iter().try_fold(first.clone(), |left, right| match right {
                    Known::Text(text) if name == "resolve" && text.starts_with('/') => None,
                    Known::Path(_) if name == "resolve" => Some(right.clone()),
                    _ => concatenate(left, "/", right.clone()),
                })
            }
            _ => None,
        }
    }

    /// Says whether it is a path.
    fn note(&mut self, expression: &Expression<'a>, is_read: bool) -> bool {
        let Some(Known::Path(path) | Known::Url(path)) = self.evaluate(expression, DEEPEST_EXPRESSION) else {
            return false;
        };
        *self.found.entry(normalize(&path)).or_default() |= is_read;
        true
    }
}

impl<'a> Visit<'a> for Search<'a> {
    fn visit_expression(&mut self, it: &Expression<'a>) {
        // A variable's path was noted where it was made.
        if !it.is_identifier_reference() && !self.note(it, false) {
            walk::walk_expression(self, it);
        }
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        walk::walk_variable_declarator(self, it);
        let known = it.init.as_ref().and_then(|init| self.evaluate(init, DEEPEST_EXPRESSION));
        self.variables.extend(it.id.get_identifier_name().map(|name| name.as_str()).zip(known));
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        let name = function_name(&it.callee).map_or("", |name| name.trim_end_matches("Sync"));
        if WRITERS.contains(&name) {
            self.visit_expression(&it.callee);
            return it.arguments.iter().skip(1).for_each(|argument| self.visit_argument(argument));
        }
        if let Some(first) = it.arguments.first().and_then(Argument::as_expression).filter(|_| READERS.contains(&name))
        {
            self.note(first, true);
        }
        walk::walk_call_expression(self, it);
    }
}
