//! Generated modules that stand between a program and the host of a library or a component.
//!
//! They are code of the program, so the optimiser sees what each export is called with. Unlike any other, they may
//! call the built-ins' routines by name.

use super::resolve::Unresolved;
use super::{Found, Loader, ModuleId};
use crate::SourceType;
use cranelift_entity::EntityRef;

#[derive(Clone, Debug, Default)]
pub struct Glue {
    /// One more file of the built-ins.
    pub builtins: String,
    /// The module that the program starts in instead. It imports the entry as [`Glue::ENTRY`].
    pub start: Option<String>,
    pub modules: Vec<GlueModule>,
}

#[derive(Clone, Debug)]
pub struct GlueModule {
    /// Any of these imports it.
    pub specifiers: Vec<String>,
    /// Or else why importing it is an error.
    pub text: Result<String, String>,
}

impl Glue {
    pub const ENTRY: &str = "wit:entry";
}

fn generated(name: &str, text: &str) -> Found {
    let (path, text) = (format!("wit:{name}.mjs").into(), Some(text.to_owned()));
    Found { path, text, source_type: Some(SourceType::Module), is_glue: true, ..Found::default() }
}

impl Loader<'_, '_> {
    /// Adds the program's entry, behind the glue's own start if it has one. Only an ES module has exports to bind.
    pub(super) fn add_first(&mut self, entry: Found) {
        match &self.glue.start {
            Some(text) => {
                self.add_entry(generated("", text));
                self.found.insert(entry.path.clone(), Found { source_type: Some(SourceType::Module), ..entry });
            }
            None => _ = self.add_entry(entry),
        }
    }

    pub(super) fn find_glue(&mut self, from: ModuleId, specifier: &str) -> Option<Result<ModuleId, Unresolved>> {
        if specifier == Glue::ENTRY && self.found[from.index()].is_glue {
            return Some(Ok(ModuleId::new(1)));
        }
        let module = self.glue.modules.iter().find(|module| module.specifiers.iter().any(|it| it == specifier))?;
        Some(module.text.as_ref().map_err(|message| message.clone().into()).map(|text| {
            let found = generated(&module.specifiers[0], text);
            self.add_found(from, found.path.clone(), found)
        }))
    }
}
