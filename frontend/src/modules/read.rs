//! Reads and parses a file that has been found, and looks for what it asks for.

use super::rerun::{Place, Site};
use super::{Found, Loader, Module, ModuleId, commonjs};
use crate::scope::RequestKind;
use crate::transform::{self, Settings};
use crate::{Diagnostic, parse};
use cranelift_entity::EntityRef;
use indexmap::IndexMap;
use oxc_resolver::TsConfig;
use std::sync::Arc;

impl<'a> Loader<'_, 'a> {
    pub(super) fn read_next(&mut self) -> Result<(), Vec<Diagnostic>> {
        let id = self.modules.all.next_key();
        let Found { ref path, ref text, source_type, is_optional, host_object, core, is_glue, .. } =
            self.found[id.index()];
        let name = self.relative_name(path);
        let is_json = name.ends_with(".json");
        if name.ends_with(".node") || name.ends_with(".wasm") {
            return Err(vec![Diagnostic::in_file(&name, "only JavaScript, TypeScript and JSON can be imported")]);
        }
        let text = match text {
            Some(text) => text.clone(),
            None if host_object.is_some() => String::new(),
            None => self.finder.inputs.source(path, &name)?,
        };
        let tsconfig = if transform::needs_transform(&name) && core.is_none() { self.tsconfig(id)? } else { None };
        let settings =
            Settings { tsconfig: tsconfig.as_deref(), defines: self.defines.as_ref().filter(|_| core.is_none()) };
        let allocator = self.allocator;
        let parse = |text: &str| parse::parse(allocator, &name, allocator.alloc_str(text), source_type, settings);
        let first_error = self.out.errors.len();
        let parsed = if is_json { commonjs::from_json(&name, &text).and_then(|it| parse(&it)) } else { parse(&text) };
        let parsed = parsed.or_else(|errors| {
            self.out.errors.extend(errors);
            parse("")
        })?;
        let file = self.out.add_file(&name, parsed.program.source_text);
        self.scopes.hints.extend(parsed.hints.into_iter().map(|(offset, hint)| ((file, offset), hint)));
        let (function, requests, paths) =
            self.scopes.add_top_level(self.allocator, self.out, file, parsed.program, parsed.source_type);
        self.modules.all.push(Module {
            source_type: parsed.source_type,
            file,
            function,
            syntax: parsed.program,
            is_json,
            host_object,
            core,
            is_glue,
            is_optional,
            imports: Vec::new(),
            loads: IndexMap::new(),
            choices: IndexMap::new(),
            indirect: IndexMap::new(),
            fault: None,
            exports: IndexMap::new(),
            stars: Vec::new(),
            stars_by_name: None,
            snapshots: IndexMap::new(),
            snapshot_holder: None,
            found_names: None,
            namespace: None,
        });
        self.modules.by_file.insert(file, id);
        self.hold_faults(id, first_error);
        self.read_declarations(id);
        self.add_choices(id, paths);
        for request in requests {
            let (scope, in_loop) = (request.scope, request.in_loop);
            let place = match request.kind {
                RequestKind::Import => Place::ImportCall,
                kind => Place::Require { scope, in_loop, in_try: kind == RequestKind::OptionalRequire },
            };
            let target = self.find(id, request.specifier, request.kind == RequestKind::Import);
            match &target {
                Ok(target) => {
                    self.warn_if_missing(id, request.span, *target);
                    self.add_load(id, request.specifier, *target, place);
                }
                Err(unresolved) => self.warn_unresolved(id, request.span, unresolved),
            }
            self.modules.requests.insert(request.node, target.map_err(|unresolved| unresolved.message));
        }
        self.add_indirect(id);
        self.add_lazy(id);
        Ok(())
    }

    fn tsconfig(&self, id: ModuleId) -> Result<Option<Arc<TsConfig>>, Vec<Diagnostic>> {
        let path = &self.found[id.index()].path;
        let fault = |error| {
            let reason = super::resolve::describe(&error);
            vec![Diagnostic::in_file(&self.relative_name(path), format!("cannot use its tsconfig.json: {reason}"))]
        };
        let tsconfig = self.finder.tsconfig(path).map_err(fault)?;
        // With a part of it missing, the code might mean something else.
        match tsconfig.as_ref().and_then(|tsconfig| tsconfig.diagnostics().first()) {
            Some(missing) => Err(fault(missing.error.clone())),
            None => Ok(tsconfig),
        }
    }

    pub(super) fn add_load(&mut self, from: ModuleId, specifier: &'a str, target: ModuleId, place: Place) {
        let is_import = matches!(place, Place::ImportCall);
        self.modules.all[from].loads.insert((specifier, is_import), target);
        self.modules.sites.push(Site { from, target, place });
        self.modules.has_dynamic_order |= is_import;
        if is_import { self.namespaces.push(target) } else { self.roots.push(target) }
    }
}
