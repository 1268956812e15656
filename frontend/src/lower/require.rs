//! `require`, and the `module` object of CommonJS.

use super::Lower;
use super::module::State;
use super::module_glue::Glue;
use crate::SourceType;
use crate::modules::{Indirect, Location, ModuleId};
use crate::scope::{COMMONJS_NAMES, node};
use aotc_ir::Value;
use aotc_ir::high::{Constant, Op, Type};
use oxc::ast::ast::CallExpression;

impl<'a> Lower<'_, 'a> {
    /// The exports, if this is a call of CommonJS's own `require` with constant text.
    pub(super) fn require_call(&mut self, it: &CallExpression<'a>) -> Option<Value> {
        let request = self.modules.requests.get(&node(it))?;
        let callee = self.scopes.uses[&node(it.callee.get_identifier_reference()?)];
        let var = &self.scopes.vars[callee.var?];
        if callee.is_dynamic || !var.is_constant() || var.function.is_some() {
            return None;
        }
        Some(match *request {
            Ok(id) => self.required_value(id),
            Err(ref message) => {
                self.throw_error("throwModuleNotFound", message);
                self.undefined()
            }
        })
    }

    pub(super) fn required_value(&mut self, id: ModuleId) -> Value {
        let module = &self.modules.all[id];
        if module.source_type != SourceType::Module {
            return self.call_glue(Glue::Require(id));
        }
        if let Some(exports) = self.core_export(id, "default") {
            return exports;
        }
        let has = |name| module.namespace.as_ref().is_some_and(|members| members.contains_key(name));
        let glue = if has("default") && !has("__esModule") { Glue::MarkedNamespace(id) } else { Glue::Namespace(id) };
        let args = [self.record(id), self.call_glue(glue)];
        let namespace = self.routine("requireModule", &args);
        if has("module.exports") { self.get(namespace, "module.exports") } else { namespace }
    }

    /// Whether this CommonJS module is the whole program, and names nothing that its wrapper would give it.
    pub(super) fn needs_no_module_object(&self, id: ModuleId) -> bool {
        let (scopes, module) = (self.scopes, &self.modules.all[id]);
        let scope = scopes.functions[module.function].scope;
        let is_used = |name: &&str| scopes.declared(scope, name).is_some_and(|var| scopes.vars[var].is_used);
        let is_alone =
            self.modules.all.len() == 1 && self.modules.requests.is_empty() && !self.modules.has_dynamic_order;
        is_alone && scopes.receiver(scope).this.is_none() && !COMMONJS_NAMES.iter().any(is_used)
    }

    pub(super) fn require_body(&mut self, id: ModuleId) -> Value {
        if let Some(object) = self.modules.all[id].host_object {
            return self.cell(object);
        }
        let object = self.module_state(State::Object, id);
        let started = self.load_static(object);
        let is_new = self.is(started, Type::HOLE);
        let module = self.replace_when(started, is_new, true, |this| {
            let Location { path, folder, .. } = this.location(id);
            let args = [this.string(&path), this.string(&folder), this.boolean(id == ModuleId::ENTRY)];
            let module = this.routine("createCommonJsModule", &args);
            this.store_static(object, module);
            let body = this.top_level(id);
            let run = |this: &mut Self| _ = this.emit(Op::CallRoutine(body), &[module]);
            if this.may_run_again(id) {
                this.try_catch(run, |this, error| {
                    let forgotten = this.constant(Constant::Hole);
                    this.store_static(object, forgotten);
                    this.emit(Op::Throw, &[error]);
                });
            } else {
                run(this);
            }
            this.routine("finishCommonJsModule", &[module]);
            module
        });
        let module = self.assume(module, Type::OTHER_OBJECT);
        self.get(module, "exports")
    }

    pub(super) fn require_function(&mut self, id: ModuleId, module: Value) -> Value {
        let (scopes, table) = (self.scopes, self.require_table(id));
        if table.is_none() && !scopes.declared(self.scope, "require").is_some_and(|var| scopes.vars[var].is_used) {
            return self.undefined();
        }
        let entry = self.module_state(State::Object, ModuleId::ENTRY);
        let main = self.load_static(entry);
        match table {
            Some(table) => self.routine("createModuleRequire", &[main, table, module]),
            None => self.routine("createRequire", &[main]),
        }
    }

    /// A list in threes: a specifier, its path or URL, and any function that loads it.
    pub(super) fn specifier_table(&mut self, id: ModuleId, for_import: bool) -> Option<Value> {
        let (modules, mut table) = (self.modules, Vec::new());
        for (&(specifier, _), entry) in modules.all[id].indirect.iter().filter(|it| it.0.1 == for_import) {
            let (path, load) = match *entry {
                Indirect::Core(ref name) => (name.clone(), Constant::Undefined),
                Indirect::File(ref name) if for_import => (modules.root.locate(name).url, Constant::Undefined),
                Indirect::File(ref name) => (modules.root.locate(name).path, Constant::Undefined),
                Indirect::Load(target) => {
                    let load = self.glue(Glue::Load(target));
                    (self.location(target).path, self.function_value(load))
                }
            };
            table.extend([
                Constant::String(self.out.intern(specifier)),
                Constant::String(self.out.intern(&path)),
                load,
            ]);
        }
        (!table.is_empty()).then(|| self.static_list(table))
    }

    /// Also lets `createRequire` find the table.
    pub(super) fn require_table(&mut self, id: ModuleId) -> Option<Value> {
        let table = self.specifier_table(id, false)?;
        let Location { path, url, .. } = self.location(id);
        let args = [self.string(&path), self.string(&url), table];
        self.routine("addRequireTable", &args);
        Some(table)
    }
}
