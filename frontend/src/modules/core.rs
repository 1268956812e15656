//! Node's own modules. Each is an object of the built-ins, a file under `runtime/modules`, or missing.
//!
//! A file is read only if the program imports it, or has the name of something that the built-ins take from it,
//! such as `stdin`. Those files have no cycles and no effects, so each can run at the moment when it is first needed.

use super::resolve::Unresolved;
use super::{Found, Loader, Module, ModuleId};
use crate::literal::text_of;
use crate::{Diagnostic, SourceType};
use aotc_ir::high::{Constant, StaticCell};
use cranelift_entity::EntityRef;
use oxc::ast::ast::{
    CallExpression, Expression, IdentifierName, IdentifierReference, SimpleAssignmentTarget, Statement,
    StaticMemberExpression, StringLiteral,
};
use oxc::ast_visit::{Visit, walk};
use oxc::span::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Core {
    /// An ES module under `runtime/modules`. Its default export is what `require` gives.
    Written,
    /// aotc lacks it. It loads, and each of its members throws when called.
    Missing,
}

/// The streams for which the built-ins have a small stand-in, and the properties that it has besides `write(chunk)`.
const PLAIN_STREAMS: [&str; 2] = ["stdout", "stderr"];
const PLAIN_PROPERTIES: [&str; 4] = ["isTTY", "columns", "rows", "fd"];

/// `name` is a path below `runtime/modules`, without its extension.
fn written(name: &str) -> Option<Found> {
    let path = format!("modules/{name}.ts");
    let &(_, text) = aotc_runtime::MODULES.iter().find(|module| module.0 == path)?;
    Some(Found {
        path: format!("node:{name}.ts").into(),
        text: Some(text.into()),
        source_type: Some(SourceType::Module),
        is_optional: true,
        core: Some(Core::Written),
        ..Found::default()
    })
}

impl Module<'_> {
    /// Whether it is a file with only `export … from`. An import then runs just the file that declares the name.
    pub fn only_passes_on(&self) -> bool {
        self.core == Some(Core::Written)
            && self.syntax.body.iter().all(|statement| {
                matches!(statement, Statement::ExportFromDeclaration(_) | Statement::ExportAllDeclaration(_))
            })
    }
}

impl Loader<'_, '_> {
    /// The specifier starts with `node:`.
    pub(super) fn find_core(&self, specifier: &str) -> Result<Found, Unresolved> {
        let name = specifier.trim_start_matches("node:");
        if !self.builtin_modules().any(|known| known == name || known == specifier) {
            return Err(format!("No such built-in module: {specifier}").into());
        }
        let host_object = self.out.program.builtins.get(&format!("{}Module", name.replace('/', "_"))).copied();
        Ok(written(name).filter(|_| host_object.is_none()).unwrap_or_else(|| Found {
            path: specifier.into(),
            text: Some(String::new()),
            source_type: Some(SourceType::CommonJs),
            is_optional: true,
            host_object,
            core: host_object.is_none().then_some(Core::Missing),
            ..Found::default()
        }))
    }

    /// The names that `node:module` lists.
    fn builtin_modules(&self) -> impl Iterator<Item = String> {
        let program = &self.out.program;
        let names = match program.builtins.get("builtinModules").map(|&list| &program.cells[list]) {
            Some(StaticCell::Object(list)) => &list.elements[..],
            _ => &[],
        };
        names.iter().filter_map(|name| match *name {
            Constant::String(text) => Some(program.strings.text(text)),
            _ => None,
        })
    }

    /// The files under `runtime/modules` import only each other, by relative paths.
    pub(super) fn find_sibling(&mut self, from: ModuleId, specifier: &str) -> Result<ModuleId, Unresolved> {
        let importer = self.found[from.index()].path.to_string_lossy();
        let mut parts: Vec<&str> = importer.trim_start_matches("node:").split('/').collect();
        parts.pop();
        for part in specifier.trim_end_matches(".ts").split('/') {
            match part {
                "." => {}
                ".." => _ = parts.pop(),
                _ => parts.push(part),
            }
        }
        let found = written(&parts.join("/")).ok_or_else(|| format!("Cannot find module '{specifier}'"))?;
        Ok(self.add_found(from, found.path.clone(), found))
    }

    pub(super) fn warn_if_missing(&self, from: ModuleId, span: Span, target: ModuleId) {
        let found = &self.found[target.index()];
        if let (Some(Core::Missing), Some(warn)) = (found.core, self.on_warning) {
            let message = format!("aotc does not provide the module '{}'", found.path.display());
            let mut warning = self.explain(from, span, &message.into());
            warning.notes.insert(0, "it loads, but what it exports throws if it is called".into());
            warn(&warning);
        }
    }

    /// Loads the files that the built-ins would need if this module asked for a property that it names.
    pub(super) fn add_lazy(&mut self, id: ModuleId) {
        let module = &self.modules.all[id];
        let syntax = module.syntax;
        let mut wanted = self.scopes.core_exports.clone();
        wanted.retain(|export| !self.modules.lazy.contains_key(export) && syntax.source_text.contains(export.1));
        if wanted.is_empty() || module.is_json || module.core.is_some() {
            return;
        }
        let mut mentions = Mentions { unseen: wanted.iter().map(|&(_, name)| name).collect() };
        mentions.visit_program(syntax);
        for (file, name) in wanted.into_iter().filter(|(_, name)| !mentions.unseen.contains(name)) {
            match written(file) {
                Some(found) => {
                    let target = self.add_found(id, found.path.clone(), found);
                    self.modules.lazy.insert((file, name), target);
                    self.use_full_stream(name);
                }
                None => self.out.errors.push(Diagnostic::in_file("builtins", format!("there is no module `{file}`"))),
            }
        }
    }

    /// Puts any accessor that the built-ins keep for this name in the place of the light stream.
    fn use_full_stream(&mut self, name: &str) -> Option<()> {
        let (key, builtins) = (self.out.key(name), &self.out.program.builtins);
        let (process, streams) = (*builtins.get("processModule")?, *builtins.get("fullStreams")?);
        let &(_, accessor) = self.out.object_mut(streams)?.properties.iter().find(|property| property.0 == key)?;
        self.out.define(process, key, accessor);
        Some(())
    }

    pub(super) fn link_core(&mut self) {
        let written = self.modules.all.iter().filter(|(_, module)| module.core == Some(Core::Written));
        let lazy = self.modules.lazy.iter().map(|(&(_, name), &id)| (id, name));
        let wanted: Vec<_> = written.map(|(id, _)| (id, "default")).chain(lazy).collect();
        for (id, name) in wanted {
            let var = self.exported_variable(id, name);
            self.modules.core_exports.extend(var.map(|var| ((id, name), var)));
        }
    }
}

/// Strikes out each name that the code has as a property, a string or a variable.
struct Mentions<'a> {
    unseen: Vec<&'a str>,
}

impl Mentions<'_> {
    fn see(&mut self, name: &str) {
        self.unseen.retain(|&unseen| unseen != name);
    }
}

/// The `x` in `x.stdout.property`.
fn plain_stream_holder<'e, 'a>(member: &'e StaticMemberExpression<'a>) -> Option<&'e Expression<'a>> {
    let Expression::StaticMemberExpression(stream) = &member.object else { return None };
    PLAIN_STREAMS.contains(&stream.property.name.as_str()).then_some(&stream.object)
}

impl<'a> Visit<'a> for Mentions<'_> {
    fn visit_identifier_name(&mut self, it: &IdentifierName<'a>) {
        self.see(&it.name);
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.see(&it.name);
    }

    fn visit_string_literal(&mut self, it: &StringLiteral<'a>) {
        self.see(&it.value);
    }

    fn visit_expression(&mut self, it: &Expression<'a>) {
        text_of(it).inspect(|text| self.see(text));
        walk::walk_expression(self, it);
    }

    fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
        match it {
            SimpleAssignmentTarget::StaticMemberExpression(member) => walk::walk_static_member_expression(self, member),
            _ => walk::walk_simple_assignment_target(self, it),
        }
    }

    // Code that uses a stream only in the next two ways never holds it, so cannot tell it from the stand-in.

    fn visit_static_member_expression(&mut self, it: &StaticMemberExpression<'a>) {
        match plain_stream_holder(it).filter(|_| PLAIN_PROPERTIES.contains(&it.property.name.as_str())) {
            Some(holder) => self.visit_expression(holder),
            None => walk::walk_static_member_expression(self, it),
        }
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        if let (Expression::StaticMemberExpression(callee), [chunk]) = (&it.callee, it.arguments.as_slice())
            && let (Some(holder), Some(chunk)) = (plain_stream_holder(callee), chunk.as_expression())
            && callee.property.name == "write"
        {
            self.visit_expression(holder);
            return self.visit_expression(chunk);
        }
        walk::walk_call_expression(self, it);
    }
}
