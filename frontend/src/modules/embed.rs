//! Embeds the files that modules name by constant paths, and tells the built-ins where everything lies.

use super::paths::constant_paths;
use super::{Indirect, Loader, ModuleId};
use crate::{Diagnostic, SourceType};
use aotc_ir::high::{Constant, Property};
use aotc_layout::object::attributes::{CONFIGURABLE, WRITABLE};
use cranelift_entity::EntityRef;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The folder of the installed package that holds the file.
fn installed_package(file: &Path) -> Option<&Path> {
    let is_named = |path: Option<&Path>, test: fn(&str) -> bool| {
        path.and_then(Path::file_name).is_some_and(|name| test(&name.to_string_lossy()))
    };
    file.ancestors().find(|folder| {
        let holder = folder.parent();
        let holder =
            if is_named(holder, |name| name.starts_with('@')) { holder.and_then(Path::parent) } else { holder };
        is_named(holder, |name| name == "node_modules")
    })
}

impl Loader<'_, '_> {
    /// The modules that are files, with their names.
    fn named_files(&self) -> Vec<(ModuleId, String)> {
        let files = self.modules.all.iter().filter(|(id, _)| self.found[id.index()].path.is_absolute());
        files.map(|(id, module)| (id, self.out.program.files[module.file as usize].name.clone())).collect()
    }

    /// By name. A package gets only its own files, so that none can copy from the machine that builds it.
    fn files_to_embed(&self, modules: &[(ModuleId, String)]) -> BTreeMap<String, PathBuf> {
        let sources: FxHashSet<&Path> = self.found.values().map(|found| found.path.as_path()).collect();
        let mut files = BTreeMap::new();
        for (id, name) in modules {
            let package = installed_package(&self.found[id.index()].path);
            for (name, is_read) in constant_paths(name, self.modules.all[*id].syntax) {
                let Ok(path) = self.root.join(&name).canonicalize() else { continue };
                // The path of a module is more often compared than read.
                let is_wanted = is_read || name.ends_with(".json") || !sources.contains(path.as_path());
                if is_wanted && path.is_file() && package.is_none_or(|package| path.starts_with(package)) {
                    files.insert(name, path);
                }
            }
        }
        files
    }

    fn read_embedded(&mut self, name: &str, path: &Path) -> Option<Vec<u8>> {
        let bytes = self.finder.inputs.bytes(path);
        bytes
            .map_err(|error| self.out.errors.push(Diagnostic::in_file(name, format!("cannot embed {name}: {error}"))))
            .ok()
    }

    pub(super) fn place_files(&mut self, on_embed: Option<fn(&str, usize)>) {
        let modules = self.named_files();
        let uses_fs = ["node:fs", "node:fs/promises"].iter().any(|name| self.found.contains_key(Path::new(name)));
        let files = if uses_fs { self.files_to_embed(&modules) } else { BTreeMap::new() };

        let mut root = self.modules.root;
        let named = self.modules.all.values().flat_map(|module| module.indirect.values()).filter_map(|it| match it {
            Indirect::File(name) => Some(name),
            _ => None,
        });
        modules.iter().map(|(_, name)| name).chain(files.keys()).chain(named).for_each(|name| root.include(name));
        self.modules.root = root;

        let mut embedded = BTreeMap::new();
        for (name, path) in &files {
            let Some(bytes) = self.read_embedded(name, path) else { continue };
            on_embed.inspect(|report| report(name, bytes.len()));
            let units: Vec<u16> = bytes.into_iter().map(u16::from).collect();
            embedded.insert(root.locate(name).path, self.out.program.strings.intern_units(&units));
        }
        let embedded = embedded.into_iter().flat_map(|(path, bytes)| [self.out.intern(&path), bytes]);
        let embedded: Vec<_> = embedded.map(Constant::String).collect();
        let paths: Vec<_> =
            modules.iter().map(|(_, name)| Constant::String(self.out.intern(&root.locate(name).path))).collect();

        let Some(&facts) = self.out.program.builtins.get("programFacts") else { return };
        let prototype = self.out.program.builtins.get("ArrayPrototype").copied();
        let values = [
            ("entryPath", paths.first().copied().unwrap_or(Constant::Undefined)),
            ("entryIsModule", Constant::Bool(self.modules.all[ModuleId::ENTRY].source_type == SourceType::Module)),
            ("modulePaths", Constant::Cell(self.out.add_array(prototype, paths))),
            ("embeddedFiles", Constant::Cell(self.out.add_array(prototype, embedded))),
        ];
        for (name, value) in values {
            let key = self.out.key(name);
            self.out.define(facts, key, Property::Data { value, attributes: WRITABLE | CONFIGURABLE });
        }
    }
}
