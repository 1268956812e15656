//! What a module can ask for through `require` as a value, or ask only the path of.
//!
//! A direct call of `require` with constant text needs none of this. Any other use looks its name up in a
//! table, which holds the names that the file is seen to give to something that may be `require`.

use super::rerun::Place;
use super::resolve::{Target, has_source_extension, is_installed};
use super::{Loader, ModuleId};
use crate::SourceType;
use crate::literal::text_of;
use cranelift_entity::EntityRef;
use oxc::ast::ast::{CallExpression, Expression, StringLiteral, VariableDeclarator};
use oxc::ast_visit::{Visit, walk};
use oxc::span::{GetSpan, Span};

/// An entry in a module's table.
pub enum Indirect {
    Load(ModuleId),
    /// The file is only named, so it is not in the program.
    File(String),
    /// The name of one of Node's modules.
    Core(String),
}

#[derive(Default)]
struct Uses<'a> {
    /// The variables that start as a result of `createRequire`.
    made: Vec<&'a str>,
    /// Each is the callee's name, or nothing for a callee that is sure to be a `require`.
    calls: Vec<(Option<&'a str>, &'a str, Span)>,
    /// Each says whether it is `import.meta.resolve`.
    resolved: Vec<(&'a str, bool)>,
    paths: Vec<&'a str>,
    /// `require` is an argument, as it is to the factory of a UMD module.
    is_passed: bool,
    is_computed: bool,
}

fn makes_require(expression: &Expression) -> bool {
    matches!(expression, Expression::CallExpression(it) if it.callee_name().is_some_and(|it| it.contains("createRequire")))
}

impl<'a> Visit<'a> for Uses<'a> {
    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        let name = it.id.get_identifier_name().filter(|_| it.init.as_ref().is_some_and(makes_require));
        self.made.extend(name.map(|name| name.as_str()));
        walk::walk_variable_declarator(self, it);
    }

    fn visit_string_literal(&mut self, it: &StringLiteral<'a>) {
        if (it.value.starts_with("./") || it.value.starts_with("../")) && has_source_extension(&it.value) {
            self.paths.push(it.value.as_str());
        }
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        let mut arguments = it.arguments.iter().filter_map(|argument| argument.as_expression());
        let first = arguments.clone().next();
        self.is_passed |= arguments.any(|argument| argument.is_specific_id("require"));
        match (&it.callee, first.and_then(|first| Some((text_of(first)?, first.span())))) {
            (callee, None) => self.is_computed |= callee.is_specific_id("require"),
            (Expression::Identifier(callee), Some((name, span))) => {
                self.calls.push((Some(callee.name.as_str()), name, span));
            }
            (callee, Some((name, span)))
                if makes_require(callee) || callee.is_specific_member_access("module", "require") =>
            {
                self.calls.push((None, name, span));
            }
            (Expression::StaticMemberExpression(callee), Some((name, _))) if callee.property.name == "resolve" => {
                let is_meta = matches!(callee.object, Expression::ImportMeta(_));
                let is_require = |name: &&str| callee.object.is_specific_id(name);
                if is_meta || self.made.iter().chain(&["require"]).any(is_require) {
                    self.resolved.push((name, is_meta));
                }
            }
            _ => {}
        }
        walk::walk_call_expression(self, it);
    }
}

impl Loader<'_, '_> {
    pub(super) fn add_indirect(&mut self, id: ModuleId) {
        let module = &self.modules.all[id];
        let mut uses = Uses::default();
        uses.visit_program(module.syntax);
        let is_passed = uses.is_passed && module.source_type == SourceType::CommonJs;
        let mut names: Vec<(&str, Option<Span>)> = Vec::new();
        for &(callee, name, span) in &uses.calls {
            if callee.is_none_or(|callee| uses.made.contains(&callee)) {
                names.push((name, Some(span)));
            } else if is_passed && callee == Some("require") {
                names.push((name, None));
            }
        }
        // As for a computed `import()`, what a package mentions is more often a tool than a choice.
        if uses.is_computed && !is_installed(&self.found[id.index()].path) {
            names.extend(uses.paths.iter().map(|&path| (path, None)));
        }
        for (name, span) in names {
            match (self.find(id, name, false), span) {
                (Ok(target), _) => {
                    span.inspect(|&span| self.warn_if_missing(id, span, target));
                    self.modules.all[id].indirect.insert((name, false), Indirect::Load(target));
                    self.add_load(id, name, target, Place::Anywhere);
                }
                (Err(unresolved), Some(span)) => self.warn_unresolved(id, span, &unresolved),
                (Err(_), None) => {}
            }
        }
        for (name, is_import) in uses.resolved {
            if let Ok(target) = self.finder.find(&self.found[id.index()].path, name, is_import) {
                let entry = match target {
                    Target::File { path, .. } => Indirect::File(self.relative_name(&path)),
                    Target::Host(_) if !is_import => Indirect::Core(name.to_owned()),
                    Target::Host(name) => Indirect::Core(name),
                };
                self.modules.all[id].indirect.entry((name, is_import)).or_insert(entry);
            }
        }
    }
}
