//! Finds the module that a specifier names, wherever it comes from, or says why there is none.

use super::rerun::{Place, Site};
use super::resolve::Unresolved;
use super::{Core, Found, Loader, ModuleId, Target};
use crate::transform::{self};
use crate::{Diagnostic, SourceType};
use cranelift_entity::EntityRef;
use oxc::span::Span;
use std::path::PathBuf;

/// How many of the modules that lead to an error are named.
const MAX_IMPORTERS_SHOWN: usize = 8;

impl Loader<'_, '_> {
    pub(super) fn find(&mut self, from: ModuleId, specifier: &str, is_import: bool) -> Result<ModuleId, Unresolved> {
        if self.modules.all[from].core == Some(Core::Written) {
            return self.find_sibling(from, specifier);
        }
        if let Some(found) = self.find_glue(from, specifier) {
            return found;
        }
        let supplied = Found { source_type: Some(SourceType::CommonJs), is_optional: true, ..Found::default() };
        let (key, found) = match transform::helper(specifier) {
            Some(text) => (specifier.into(), Found { path: specifier.into(), text: Some(text.into()), ..supplied }),
            None => match self.finder.find(&self.found[from.index()].path, specifier, is_import)? {
                Target::File { path, key, is_pure } => {
                    let source_type = self.finder.source_type(&path).map_err(|help| Unresolved {
                        message: format!("Invalid package config for '{specifier}'"),
                        help: Some(help),
                    })?;
                    (key, Found { path, source_type, is_optional: is_pure, ..Found::default() })
                }
                Target::Host(name) => {
                    let found = self.find_core(&name)?;
                    (found.path.clone(), found)
                }
            },
        };
        Ok(self.add_found(from, key, found))
    }

    pub(super) fn add_found(&mut self, from: ModuleId, key: PathBuf, found: Found) -> ModuleId {
        let entry = self.found.entry(key);
        let id = ModuleId::new(entry.index());
        entry.or_insert(Found { importer: Some(from), ..found });
        id
    }

    /// Finds the module that a declaration names.
    pub(super) fn find_import(&mut self, from: ModuleId, specifier: &str, span: Span) -> Option<ModuleId> {
        let found = self.find(from, specifier, true);
        let target = found.map_err(|it| self.out.errors.push(self.explain(from, span, &it))).ok()?;
        self.warn_if_missing(from, span, target);
        self.modules.all[from].imports.push(target);
        self.modules.sites.push(Site { from, target, place: Place::Declaration });
        Some(target)
    }

    /// Also says how the program comes to have the module that asked.
    pub(super) fn explain(&self, from: ModuleId, span: Span, unresolved: &Unresolved) -> Diagnostic {
        let name = |id: ModuleId| self.relative_name(&self.found[id.index()].path);
        let importer = |id: &ModuleId| self.found[id.index()].importer;
        let chain = std::iter::successors(Some(from), importer).take(MAX_IMPORTERS_SHOWN);
        Diagnostic {
            notes: chain
                .filter_map(|id| Some(format!("{} is imported by {}", name(id), name(importer(&id)?))))
                .collect(),
            help: unresolved.help.clone(),
            ..self.out.diagnostic(self.modules.all[from].file, span, &unresolved.message)
        }
    }

    /// It is no error, since packages probe for modules, and name some for other hosts.
    pub(super) fn warn_unresolved(&self, from: ModuleId, span: Span, unresolved: &Unresolved) {
        self.on_warning.inspect(|warn| {
            let notes = vec!["this call fails if it is reached".into()];
            warn(&Diagnostic { notes, ..self.explain(from, span, unresolved) });
        });
    }
}
