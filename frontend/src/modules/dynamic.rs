//! What is special about `import()`: its name may be computed, and it fails when it runs.

use super::rerun::Place;
use super::resolve::{has_source_extension, is_installed};
use super::{Loader, ModuleId};
use crate::Diagnostic;
use cranelift_entity::{EntityRef, SecondaryMap};

impl<'a> Loader<'_, 'a> {
    /// A computed name can load the source files that its own file mentions. In a package they
    /// are more often tools, or code for other hosts, so there it can load nothing.
    pub(super) fn add_choices(&mut self, id: ModuleId, paths: Vec<&'a str>) {
        if is_installed(&self.found[id.index()].path) {
            return;
        }
        for path in paths.into_iter().filter(|path| has_source_extension(path)) {
            if let Ok(target) = self.find(id, path, true) {
                self.modules.all[id].choices.insert(path, target);
                self.add_load(id, path, target, Place::ImportCall);
            }
        }
    }

    /// Holds back the errors from this one on if they are all syntax errors, until it is known who needs the module.
    pub(super) fn hold_faults(&mut self, id: ModuleId, first: usize) {
        if self.out.errors[first..].iter().all(Diagnostic::is_syntax_error) {
            self.faults.extend(self.out.errors.drain(first..).map(|error| (id, error)));
        }
    }

    /// Marks each module that has a fault or imports one that has. That stops the build, unless only
    /// `import()` loads it.
    pub(super) fn settle_faults(&mut self) {
        let all = &mut self.modules.all;
        let mut importers = SecondaryMap::<ModuleId, Vec<ModuleId>>::new();
        for (id, module) in all.iter() {
            module.imports.iter().for_each(|&import| importers[import].push(id));
        }
        let mut is_needed = SecondaryMap::<ModuleId, bool>::new();
        let mut stack = self.roots.clone();
        while let Some(id) = stack.pop() {
            if !std::mem::replace(&mut is_needed[id], true) {
                stack.extend(&all[id].imports);
            }
        }
        for (id, error) in std::mem::take(&mut self.faults) {
            let message = format!("{} ({}:{}:{})", error.reason(), error.file, error.line, error.column);
            stack.push(id);
            while let Some(id) = stack.pop() {
                if all[id].fault.is_none() {
                    all[id].fault = Some(message.clone());
                    stack.extend(&importers[id]);
                }
            }
            if is_needed[id] {
                self.out.errors.push(error);
            } else if let Some(warn) = self.on_warning {
                warn(&Diagnostic {
                    notes: vec!["an `import()` of this module fails if it is reached".into()],
                    ..error
                });
            }
        }
    }
}
