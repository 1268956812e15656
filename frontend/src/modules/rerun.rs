//! Finds the CommonJS modules that may run more than once.
//!
//! A module that throws is forgotten, so the next `require` runs it again. That takes both a caller that
//! survives the error and a second call. Any other module runs once, and so gets static variables.

use super::{ModuleId, Modules};
use crate::SourceType;
use crate::scope::{ScopeId, Scopes};
use cranelift_entity::SecondaryMap;

/// Where one module loads another.
pub struct Site {
    pub from: ModuleId,
    pub target: ModuleId,
    pub place: Place,
}

#[derive(Clone, Copy)]
pub enum Place {
    Declaration,
    Require {
        scope: ScopeId,
        in_try: bool,
        in_loop: bool,
    },
    ImportCall,
    /// Through `require` as a value.
    Anywhere,
}

impl Place {
    fn repeats(self, scopes: &Scopes) -> bool {
        match self {
            Place::Declaration => false,
            Place::Require { scope, in_loop, .. } => in_loop || !scopes.scopes[scope].is_once,
            Place::ImportCall | Place::Anywhere => true,
        }
    }

    /// Whether an error here might not end the module that it is in.
    fn survives(self, scopes: &Scopes) -> bool {
        let Place::Require { scope, in_try, .. } = self else { return self.repeats(scopes) };
        let mut functions = scopes.chain(scope).map(|scope| &scopes.functions[scopes.scopes[scope].function]);
        in_try || self.repeats(scopes) || functions.any(|function| function.is_async || function.is_generator)
    }
}

impl Modules<'_> {
    /// The scopes must say what runs once on the assumption that every module does.
    pub fn mark_reruns(&self, scopes: &mut Scopes) {
        let mut targets = SecondaryMap::<ModuleId, Vec<ModuleId>>::new();
        let mut calls = SecondaryMap::<ModuleId, u32>::new();
        let mut is_imported = SecondaryMap::<ModuleId, bool>::new();
        for site in &self.sites {
            targets[site.from].push(site.target);
            calls[site.target] += match site.place {
                // All imports share one outcome, even a failure.
                Place::Declaration | Place::ImportCall => {
                    u32::from(!std::mem::replace(&mut is_imported[site.target], true))
                }
                place => 1 + u32::from(place.repeats(scopes)),
            };
        }
        let mut is_survived = SecondaryMap::<ModuleId, bool>::new();
        let mut stack: Vec<_> = self.sites.iter().filter(|it| it.place.survives(scopes)).map(|it| it.target).collect();
        while let Some(id) = stack.pop() {
            if !std::mem::replace(&mut is_survived[id], true) {
                stack.extend(&targets[id]);
            }
        }
        stack.extend(self.all.keys().filter(|&id| is_survived[id] && calls[id] > 1));
        while let Some(id) = stack.pop() {
            let module = &self.all[id];
            let can_throw = module.source_type == SourceType::CommonJs && !module.is_json && id != ModuleId::ENTRY;
            if can_throw && std::mem::replace(&mut scopes.functions[module.function].is_immediate, false) {
                stack.extend(&targets[id]);
            }
        }
    }
}
