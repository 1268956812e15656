//! Makes the members of Node's modules enumerable, as they are in Node, where a program could tell.
//!
//! An enumerable property is linked whether it is named or not, so the built-ins declare none. Only code that holds a
//! module as a value can list its members, as `{ ...fs }` and the helpers that compilers write for `import *` do.
//! Variables are known by their names alone, which can only link more than is needed.

use super::Loader;
use crate::literal::text_of;
use aotc_ir::high::{CellId, Key, Program, Property};
use aotc_layout::object::attributes::ENUMERABLE;
use indexmap::IndexSet;
use oxc::ast::ast::{
    BindingPattern, Expression, ImportDeclaration, ImportDeclarationSpecifier, MemberExpression, VariableDeclarator,
};
use oxc::ast_visit::{Visit, walk};
use rustc_hash::FxHashMap;

struct Search<'p, 'a> {
    program: &'p Program,
    /// The name of the module that each variable holds, without `node:`.
    variables: FxHashMap<&'a str, &'a str>,
    held: IndexSet<CellId>,
}

impl<'a> Search<'_, 'a> {
    fn object(&self, name: &str) -> Option<CellId> {
        self.program.builtins.get(&format!("{}Module", name.replace('/', "_"))).copied()
    }

    fn named(&self, specifier: &'a str) -> Option<&'a str> {
        Some(specifier.trim_start_matches("node:")).filter(|name| self.object(name).is_some())
    }

    fn module_in(&self, expression: &Expression<'a>) -> Option<&'a str> {
        match expression.get_inner_expression() {
            Expression::Identifier(it) => self.variables.get(it.name.as_str()).copied(),
            Expression::CallExpression(it) if it.callee.is_specific_id("require") => {
                self.named(text_of(it.arguments.first()?.as_expression()?)?)
            }
            Expression::StaticMemberExpression(it) if it.property.name == "promises" => {
                match self.module_in(&it.object)? {
                    "fs" => Some("fs/promises"),
                    "timers" => Some("timers/promises"),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

impl<'a> Visit<'a> for Search<'_, 'a> {
    fn visit_expression(&mut self, it: &Expression<'a>) {
        match self.module_in(it) {
            Some(name) => self.held.extend(self.object(name)),
            None => walk::walk_expression(self, it),
        }
    }

    fn visit_member_expression(&mut self, it: &MemberExpression<'a>) {
        match (self.module_in(it.object()), it) {
            (Some(_), MemberExpression::ComputedMemberExpression(it)) => self.visit_expression(&it.expression),
            (Some(_), _) => {}
            (None, _) => walk::walk_member_expression(self, it),
        }
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        match (&it.id, it.init.as_ref().and_then(|init| self.module_in(init))) {
            (BindingPattern::BindingIdentifier(id), Some(name)) => _ = self.variables.insert(id.name.as_str(), name),
            (BindingPattern::ObjectPattern(pattern), Some(_)) if pattern.rest.is_none() => {
                self.visit_object_pattern(pattern)
            }
            _ => walk::walk_variable_declarator(self, it),
        }
    }

    fn visit_import_declaration(&mut self, it: &ImportDeclaration<'a>) {
        let Some(name) = self.named(it.source.value.as_str()) else { return };
        for specifier in it.specifiers.iter().flatten() {
            if let ImportDeclarationSpecifier::ImportDefaultSpecifier(default) = specifier {
                self.variables.insert(default.local.name.as_str(), name);
            }
        }
    }
}

impl Loader<'_, '_> {
    fn held_modules(&self) -> IndexSet<CellId> {
        let all = &self.modules.all;
        let mut search = Search { program: &self.out.program, variables: FxHashMap::default(), held: IndexSet::new() };
        for module in all.values().filter(|module| module.core.is_none()) {
            if module.imports.iter().chain(module.loads.values()).any(|&id| all[id].host_object.is_some()) {
                search.variables.clear();
                // A function can use a variable that is declared below it.
                (0..2).for_each(|_| search.visit_program(module.syntax));
            }
        }
        search.held
    }

    pub(super) fn reveal_held_modules(&mut self) {
        // Reading one of these throws, so a copy must pass it by.
        let unlinked = self.scopes.core_exports.iter().filter(|export| !self.modules.lazy.contains_key(*export));
        let unlinked: Vec<Key> = unlinked.map(|export| self.out.key(export.1)).collect();
        for cell in self.held_modules() {
            for (key, property) in self.out.object_mut(cell).into_iter().flat_map(|object| &mut object.properties) {
                let is_unlinked = matches!(property, Property::Accessor { .. }) && unlinked.contains(key);
                let (Property::Data { attributes, .. } | Property::Accessor { attributes, .. }) = property;
                if matches!(key, Key::String(_)) && !is_unlinked {
                    *attributes |= ENUMERABLE;
                }
            }
        }
    }
}
