//! Reads of imported names, `import()` and `import.meta`.

use super::Lower;
use super::module::State;
use super::module_glue::Glue;
use crate::modules::{Binding, Location, ModuleId, Resolved};
use crate::scope::node;
use crate::transform::is_typescript;
use aotc_ir::Value;
use aotc_ir::high::Type;
use oxc::ast::ast::{Expression, ImportExpression, MemberExpression};

impl<'l, 'a> Lower<'l, 'a> {
    pub(super) fn read_import(&mut self, resolved: &Resolved) -> Value {
        resolved.through.iter().for_each(|&id| self.include(id));
        match resolved.binding {
            Binding::Namespace(id) => self.call_glue(Glue::Namespace(id)),
            Binding::Variable(var) => {
                let is_exposed = self.scopes.functions[self.scopes.owner(var)].is_exposed;
                self.read_var(var, is_exposed && self.scopes.vars[var].has_dead_zone())
            }
        }
    }

    /// What `namespace.name` stands for, if the namespace is imported and has such a member.
    pub(super) fn namespace_member(&mut self, member: &MemberExpression<'a>) -> Option<&'l Resolved> {
        let modules = self.modules;
        let MemberExpression::StaticMemberExpression(it) = member else { return None };
        let object = match &it.object {
            Expression::Identifier(object) => {
                modules.bindings.get(&Some(self.scopes.uses[&node(&**object)]).filter(|name| !name.is_dynamic)?.var?)?
            }
            Expression::StaticMemberExpression(inner) if inner.object.is_identifier_reference() => {
                self.namespace_member(it.object.to_member_expression())?
            }
            _ => return None,
        };
        let Binding::Namespace(id) = object.binding else { return None };
        object.through.iter().for_each(|&id| self.include(id));
        modules.all[id].namespace.as_ref()?.get(it.property.name.as_str())
    }

    /// Whether the binding is sure to hold a function that never looks at its `this`.
    pub(super) fn ignores_this(&self, resolved: &Resolved) -> bool {
        let Binding::Variable(var) = resolved.binding else { return false };
        let var = &self.scopes.vars[var];
        var.function.or(var.bound_function).filter(|_| var.is_constant()).is_some_and(|function| {
            let scope = self.scopes.functions[function].scope;
            let receiver = self.scopes.receiver(scope);
            receiver.scope != scope || receiver.this.is_none()
        })
    }

    pub(super) fn dynamic_import(&mut self, it: &'a ImportExpression<'a>) -> Value {
        if it.phase.is_some() {
            return self.unsupported(it.span, "a phase of `import()`");
        }
        let specifier = self.expression(&it.source);
        let options = it.options.as_ref().map(|options| self.expression(options));
        let request = self.modules.requests.get(&node(it));
        if let (Some(&Ok(id)), None) = (request, options) {
            let as_json = self.boolean(false);
            return self.import_module(id, as_json);
        }
        let name = self.routine("importedName", &[specifier]);
        let is_text = self.is(name, Type::STRING);
        self.replace_when(name, is_text, true, |this| {
            let as_json = this.routine("importsJson", options.as_slice());
            let is_sound = this.is(as_json, Type::BOOL);
            this.replace_when(as_json, is_sound, true, |this| {
                let (name, as_json) = (this.assume(name, Type::STRING), this.assume(as_json, Type::BOOL));
                match request {
                    Some(&Ok(id)) => this.import_module(id, as_json),
                    Some(Err(_)) => this.routine("importUnknownModule", &[name]),
                    None => this.import_computed(name, as_json),
                }
            })
        })
    }

    fn import_computed(&mut self, name: Value, as_json: Value) -> Value {
        let modules = self.modules;
        let (result, after) = (self.b.temporary(), self.b.block());
        for (&path, &id) in self.current_module().iter().flat_map(|&id| &modules.all[id].choices) {
            let path = self.string(path);
            let is_chosen = self.strict_equal(name, path);
            self.when(is_chosen, true, |this| {
                let promise = this.import_module(id, as_json);
                this.b.write(result, promise);
                this.b.jump(after);
            });
        }
        let promise = self.routine("importUnknownModule", &[name]);
        self.b.write(result, promise);
        self.b.fall_into(after);
        self.b.read(result)
    }

    fn import_module(&mut self, id: ModuleId, as_json: Value) -> Value {
        if let Some(fault) = &self.modules.all[id].fault {
            let message = self.string(fault);
            return self.routine("importFaultyModule", &[message]);
        }
        let is_json = self.modules.all[id].is_json;
        // TypeScript that is meant for CommonJS or a bundler has no attributes.
        let is_lenient = is_json && is_typescript(&self.out.program.files[self.origin.file as usize].name);
        let (is_json, url) = (self.boolean(is_json), self.location(id).url);
        let as_json = if is_lenient { is_json } else { as_json };
        let args = [self.record(id), self.call_glue(Glue::Namespace(id)), self.string(&url), is_json, as_json];
        self.routine("importModule", &args)
    }

    pub(super) fn import_meta(&mut self) -> Value {
        let id = self.current_module().unwrap_or(ModuleId::ENTRY);
        let variable = self.module_state(State::Meta, id);
        let meta = self.cached(variable, |this| {
            this.require_table(id);
            let Location { path, folder, url } = this.location(id);
            let table = this.specifier_table(id, true).unwrap_or_else(|| this.static_list(Vec::new()));
            let main = this.boolean(id == ModuleId::ENTRY);
            let args = [this.string(&path), this.string(&folder), this.string(&url), main, table];
            this.routine("createImportMeta", &args)
        });
        self.assume(meta, Type::OTHER_OBJECT)
    }
}
