//! Resolves each import to the variable or namespace that it stands for, as ResolveExport does.

use super::{Core, Loader, ModuleId, commonjs};
use crate::SourceType;
use crate::scope::{DEFAULT_EXPORT, VarId};
use crate::transform::is_typescript;
use aotc_ir::high::Key;
use cranelift_entity::EntityRef;
use indexmap::{IndexMap, IndexSet};
use oxc::allocator::Dummy;
use oxc::ast::ast::{
    Declaration, ExportDefaultDeclarationKind, ImportDeclarationSpecifier, ModuleDeclaration, Program, Statement,
};
use oxc::span::{GetSpan, Span};
use rustc_hash::{FxHashMap, FxHashSet};

/// Looking for a similar name takes the product of the names' lengths, for every export. These keep it linear.
const MAX_SUGGESTIONS: usize = 20;
const MAX_MISSPELT_BYTES: usize = 100;

/// A module with more `export *` than this gets an index of their names.
const MAX_SEARCHED_STARS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    Variable(VarId),
    Namespace(ModuleId),
}

#[derive(Clone)]
pub struct Resolved {
    pub binding: Binding,
    /// The modules that declare it and pass it on. They all run if it is used.
    pub through: Vec<ModuleId>,
}

#[derive(Clone, Copy)]
pub enum Export<'a> {
    Direct(Binding),
    From(ModuleId, &'a str),
}

/// An import, or a re-export, that must resolve.
pub struct Import<'a> {
    importer: ModuleId,
    var: Option<VarId>,
    source: Export<'a>,
    specifier: &'a str,
    span: Span,
}

enum Failure {
    Missing,
    Ambiguous,
}

impl<'a> Loader<'_, 'a> {
    pub(super) fn read_declarations(&mut self, id: ModuleId) {
        let module = &self.modules.all[id];
        let scope = self.scopes.functions[module.function].scope;
        let first_import = self.imported.len();
        // Each is the exported name, and then the local one.
        let mut locals: Vec<(&'a str, &'a str)> = Vec::new();
        for statement in &module.syntax.body {
            let Some(declaration) = statement.as_module_declaration() else { continue };
            let source = declaration.source();
            let target = source.and_then(|source| self.find_import(id, &source.value, source.span));
            target.inspect(|&target| self.check_attributes(id, declaration, target));
            let specifier = source.map_or("", |source| source.value.as_str());
            let mut import =
                |var, source, span| self.imported.push(Import { importer: id, var, source, specifier, span });
            let module = &mut self.modules.all[id];
            match (statement, target) {
                (Statement::ImportDeclaration(it), _) if it.phase.is_some() => {
                    self.out.error(module.file, it.span, "`import source` and `import defer` are not supported");
                }
                (Statement::ImportDeclaration(it), Some(target)) => {
                    if it.specifiers.as_ref().is_none_or(|specifiers| specifiers.is_empty()) {
                        self.required.push(target);
                    }
                    for specifier in it.specifiers.iter().flatten() {
                        use ImportDeclarationSpecifier::{
                            ImportDefaultSpecifier, ImportNamespaceSpecifier, ImportSpecifier,
                        };
                        let source = match specifier {
                            ImportSpecifier(it) => Export::From(target, it.imported.name().as_str()),
                            ImportDefaultSpecifier(_) => Export::From(target, "default"),
                            ImportNamespaceSpecifier(_) => {
                                self.namespaces.push(target);
                                Export::Direct(Binding::Namespace(target))
                            }
                        };
                        import(self.scopes.declared(scope, &specifier.local().name), source, specifier.span());
                    }
                }
                (Statement::ExportFromDeclaration(it), Some(target)) => {
                    for specifier in &it.specifiers {
                        let source = Export::From(target, specifier.local.name().as_str());
                        module.exports.insert(specifier.exported.name().as_str(), source);
                        import(None, source, specifier.span);
                    }
                }
                (Statement::ExportAllDeclaration(it), Some(target)) => match &it.exported {
                    Some(name) => {
                        self.namespaces.push(target);
                        module.exports.insert(name.name().as_str(), Export::Direct(Binding::Namespace(target)));
                    }
                    None => module.stars.push(target),
                },
                (Statement::ExportNamedDeclaration(it), _) => {
                    locals
                        .extend(it.specifiers.iter().map(|it| (it.exported.name().as_str(), it.local.name().as_str())));
                }
                (Statement::ExportDeclaration(it), _) => {
                    let ids = match &it.declaration {
                        Declaration::VariableDeclaration(it) => {
                            it.declarations.iter().flat_map(|it| it.id.get_binding_identifiers()).collect()
                        }
                        other => Vec::from_iter(other.id()),
                    };
                    locals.extend(ids.iter().map(|id| (id.name.as_str(), id.name.as_str())));
                }
                (Statement::ExportDefaultDeclaration(it), _) => {
                    let id = match &it.declaration {
                        ExportDefaultDeclarationKind::FunctionDeclaration(it) => it.id.as_ref(),
                        ExportDefaultDeclarationKind::ClassDeclaration(it) => it.id.as_ref(),
                        _ => None,
                    };
                    locals.push(("default", id.map_or(DEFAULT_EXPORT, |id| id.name.as_str())));
                }
                _ => {}
            }
        }
        let imports: IndexMap<_, _> = self.imported[first_import..].iter().map(|it| (it.var, it.source)).collect();
        for (exported, local) in locals {
            let Some(var) = self.scopes.declared(scope, local) else { continue };
            let export = imports.get(&Some(var)).copied().unwrap_or(Export::Direct(Binding::Variable(var)));
            self.modules.all[id].exports.insert(exported, export);
        }
    }

    fn is_typescript(&self, id: ModuleId) -> bool {
        is_typescript(&self.out.program.files[self.modules.all[id].file as usize].name)
    }

    fn check_attributes(&mut self, id: ModuleId, declaration: &ModuleDeclaration, target: ModuleId) {
        let (file, Some(source)) = (self.modules.all[id].file, declaration.source()) else { return };
        let is_json = self.found[target.index()].path.extension().is_some_and(|extension| extension == "json");
        let attributes = declaration.with_clause().map_or(&[][..], |clause| &clause.with_entries);
        for it in attributes {
            if it.key.as_arena_str() != "type" {
                self.out.error(file, it.span, "SyntaxError: the only import attribute that is supported is `type`");
            } else if it.value.value != "json" {
                self.out.error(file, it.span, "the only import attribute that is supported is `type: \"json\"`");
            } else if !is_json {
                self.out.error(file, it.span, format!("Module '{}' is not of type \"json\"", source.value));
            }
        }
        // TypeScript that is meant for CommonJS or a bundler has none.
        if is_json && attributes.is_empty() && !self.is_typescript(id) {
            let error =
                self.out.diagnostic(file, source.span, format!("Module '{}' needs an import attribute", source.value));
            self.out.errors.push(error.with_help("add `with { type: \"json\" }`"));
        }
    }

    pub(super) fn link(&mut self) {
        for id in self.modules.all.keys() {
            let module = &self.modules.all[id];
            let all = &self.modules.all;
            let is_module = |id: &&ModuleId| all[**id].source_type == SourceType::Module && all[**id].core.is_none();
            let required: Vec<_> = module.loads.values().filter(is_module).collect();
            let waits = id != ModuleId::ENTRY && self.scopes.functions[module.function].is_async;
            self.modules.has_dynamic_order |= waits || !required.is_empty();
            self.namespaces.extend(required);
        }
        self.link_core();
        for &id in &self.required {
            self.modules.all[id].is_optional = false;
        }
        for import in std::mem::take(&mut self.imported) {
            let resolved = match import.source {
                // TypeScript that is meant for CommonJS or a bundler can import any property.
                Export::From(id, name) if self.is_typescript(import.importer) && self.is_open(id) => {
                    Ok(Resolved { binding: self.snapshot(id, name), through: vec![id] })
                }
                source => self.follow(source, &mut FxHashSet::default()),
            };
            match (resolved, import.source) {
                (Ok(resolved), _) => self.modules.bindings.extend(import.var.map(|var| (var, resolved))),
                (Err(failure), Export::From(_, name)) => self.report(&import, name, failure),
                (Err(_), Export::Direct(_)) => {}
            }
        }
        for id in std::mem::take(&mut self.namespaces) {
            if self.modules.all[id].namespace.is_none() {
                let mut names: Vec<_> = self.exported_names(id).into_iter().collect();
                names.sort_by(|a, b| a.encode_utf16().cmp(b.encode_utf16()));
                let resolve = |name| Some((name, self.resolve_export(id, name, &mut FxHashSet::default()).ok()?));
                self.modules.all[id].namespace = Some(names.into_iter().filter_map(resolve).collect());
            }
        }
    }

    /// The variable that a module exports under the name.
    pub(super) fn exported_variable(&mut self, id: ModuleId, name: &'a str) -> Option<VarId> {
        match self.resolve_export(id, name, &mut FxHashSet::default()).ok()?.binding {
            Binding::Variable(var) => Some(var),
            Binding::Namespace(_) => None,
        }
    }

    fn report(&mut self, import: &Import, name: &str, failure: Failure) {
        let file = self.modules.all[import.importer].file;
        let fault = match failure {
            // It may be a type. If it is used as a value, that is reported there.
            Failure::Missing if self.is_typescript(import.importer) => return,
            Failure::Missing => "does not provide an export named",
            Failure::Ambiguous => "contains conflicting star exports for name",
        };
        let message = format!("SyntaxError: The requested module '{}' {fault} '{name}'", import.specifier);
        let mut error = self.out.diagnostic(file, import.span, message);
        if matches!(import.source, Export::From(id, _) if self.is_open(id)) {
            error =
                error.with_help(format!("it is CommonJS, so import its default export and read `.{name}` from that"));
        } else if let (Export::From(id, _), Failure::Missing) = (import.source, failure) {
            error.help = self.similar_export(id, name).map(|similar| format!("it does export `{similar}`"));
        }
        self.faults.push((import.importer, error));
    }

    /// The export that the name may be a misspelling of.
    fn similar_export(&mut self, id: ModuleId, name: &str) -> Option<&'a str> {
        if self.faults.len() >= MAX_SUGGESTIONS || name.len() > MAX_MISSPELT_BYTES {
            return None;
        }
        let others = self.exported_names(id).into_iter().filter(|&other| other != name);
        let (distance, nearest) = others.map(|other| (strsim::osa_distance(name, other), other)).min()?;
        (distance <= name.len() / 3).then_some(nearest)
    }

    fn follow(&mut self, export: Export<'a>, seen: &mut FxHashSet<(ModuleId, &'a str)>) -> Result<Resolved, Failure> {
        match export {
            Export::From(module, name) => self.resolve_export(module, name, seen),
            Export::Direct(binding) => {
                if let Binding::Variable(var) = binding {
                    self.scopes.vars[var].is_exported = true;
                }
                Ok(Resolved { binding, through: Vec::new() })
            }
        }
    }

    fn resolve_export(
        &mut self,
        id: ModuleId,
        name: &'a str,
        seen: &mut FxHashSet<(ModuleId, &'a str)>,
    ) -> Result<Resolved, Failure> {
        if !seen.insert((id, name)) {
            return Err(Failure::Missing);
        }
        let module = &self.modules.all[id];
        let mut resolved = if module.source_type != SourceType::Module {
            if module.core != Some(Core::Missing) && !self.commonjs_names(id).contains(name) {
                return Err(Failure::Missing);
            }
            Resolved { binding: self.snapshot(id, name), through: Vec::new() }
        } else if let Some(&export) = module.exports.get(name) {
            self.follow(export, seen)?
        } else {
            let mut found: Option<Resolved> = None;
            for star in if name == "default" { Vec::new() } else { self.stars_for(id, name) } {
                match (self.resolve_export(star, name, seen), &found) {
                    (Ok(this), Some(that)) if this.binding != that.binding => return Err(Failure::Ambiguous),
                    (Ok(this), None) => found = Some(this),
                    (Err(Failure::Ambiguous), _) => return Err(Failure::Ambiguous),
                    _ => {}
                }
            }
            found.ok_or(Failure::Missing)?
        };
        resolved.through.push(id);
        Ok(resolved)
    }

    /// The modules behind `export *` in which to look for a name.
    fn stars_for(&mut self, id: ModuleId, name: &str) -> Vec<ModuleId> {
        let module = &self.modules.all[id];
        if module.stars.len() > MAX_SEARCHED_STARS && module.stars_by_name.is_none() {
            let mut index = FxHashMap::<_, Vec<_>>::default();
            for &star in &module.stars {
                self.exported_names(star).into_iter().for_each(|name| index.entry(name).or_default().push(star));
            }
            self.modules.all[id].stars_by_name = Some(index);
        }
        // A module of Node that aotc lacks has every name, and lists none.
        let module = &self.modules.all[id];
        module.stars_by_name.as_ref().and_then(|index| index.get(name)).unwrap_or(&module.stars).clone()
    }

    /// Whether it is CommonJS code, which may export anything.
    fn is_open(&self, id: ModuleId) -> bool {
        let module = &self.modules.all[id];
        module.source_type == SourceType::CommonJs && module.host_object.is_none()
    }

    fn snapshot(&mut self, id: ModuleId, name: &'a str) -> Binding {
        let module = &mut self.modules.all[id];
        let holder = *module.snapshot_holder.get_or_insert_with(|| {
            let empty = self.allocator.alloc(Program::dummy(self.allocator));
            self.scopes.add_top_level(self.allocator, self.out, module.file, empty, SourceType::Module).0
        });
        Binding::Variable(*module.snapshots.entry(name).or_insert_with(|| self.scopes.add_export(holder, name)))
    }

    fn commonjs_names(&mut self, id: ModuleId) -> &IndexSet<&'a str> {
        let names = self.modules.all[id].found_names.take().unwrap_or_else(|| self.exported_names(id));
        self.modules.all[id].found_names.insert(names)
    }

    /// Every name that the module might export. Some may prove ambiguous.
    fn exported_names(&self, id: ModuleId) -> IndexSet<&'a str> {
        let mut names = IndexSet::new();
        let mut modules = IndexSet::from([id]);
        let mut next = 0;
        while let Some(&id) = modules.get_index(next) {
            next += 1;
            let module = &self.modules.all[id];
            names.extend(module.exports.keys());
            modules.extend(&module.stars);
            if module.source_type != SourceType::Module {
                names.insert("default");
            }
            if let Some(aotc_ir::high::StaticCell::Object(object)) =
                module.host_object.map(|it| &self.out.program.cells[it])
            {
                for &(key, _) in &object.properties {
                    if let Key::String(text) = key {
                        names.insert(self.allocator.alloc_str(&self.out.program.strings.text(text)));
                    }
                }
            } else if module.source_type == SourceType::CommonJs && !module.is_json {
                let exports = commonjs::exports(module.syntax);
                names.insert("module.exports");
                names.extend(exports.names);
                let passed_on = exports.passed_on.iter().filter_map(|&specifier| module.loads.get(&(specifier, false)));
                modules.extend(passed_on.filter(|&&id| self.is_open(id)));
            }
        }
        names
    }
}
