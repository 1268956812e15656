//! The functions that are generated for a module, so that other modules and the built-ins can run it and read it.

use super::Lower;
use super::module::State;
use crate::modules::{Core, ModuleId};
use aotc_ir::Value;
use aotc_ir::high::{Constant, Func, FuncId, FuncKind, Op, Origin, Type};

/// A generated function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Glue {
    /// Runs a CommonJS module unless it has been started, and gives its exports.
    Require(ModuleId),
    /// Runs a CommonJS module for an `import`, and copies the properties that are imported.
    Snapshot(ModuleId),
    Namespace(ModuleId),
    /// The namespace with `__esModule` added, as `require` gives it if there is a default export.
    MarkedNamespace(ModuleId),
    /// Gives what `require` does, as a function that a table can hold.
    Load(ModuleId),
    /// Reads the member of a namespace that has this index. The one after the last is `__esModule`.
    Getter(ModuleId, usize),
    /// Runs a module of `runtime/modules` unless it has run, and gives the export that has this index.
    CoreExport(ModuleId, usize),
}

impl Lower<'_, '_> {
    pub(super) fn glue(&mut self, glue: Glue) -> FuncId {
        if let Some(&func) = self.made.modules.glue.get(&glue) {
            return func;
        }
        let (id, name, kind) = match glue {
            Glue::Require(id) => (id, "require", FuncKind::Routine),
            Glue::Snapshot(id) if self.modules.has_dynamic_order => (id, "import", FuncKind::Function),
            Glue::Snapshot(id) => (id, "import", FuncKind::Routine),
            Glue::Namespace(id) | Glue::MarkedNamespace(id) => (id, "namespace", FuncKind::Routine),
            Glue::Load(id) => (id, "require", FuncKind::Function),
            Glue::Getter(id, _) => (id, "export", FuncKind::Function),
            Glue::CoreExport(id, _) => (id, "export", FuncKind::Routine),
        };
        let mut func = Func::new(self.out.intern(name), kind);
        func.origin = Origin::new(self.modules.all[id].file, 0);
        func.runs_once = matches!(glue, Glue::Snapshot(_));
        let func = self.out.program.funcs.push(func);
        self.made.modules.glue.insert(glue, func);
        self.made.modules.queue.push((glue, func));
        func
    }

    pub(super) fn call_glue(&mut self, glue: Glue) -> Value {
        let func = self.glue(glue);
        self.emit(Op::CallRoutine(func), &[])
    }

    pub(super) fn glue_body(&mut self, glue: Glue) {
        let modules = self.modules;
        let result = match glue {
            Glue::Require(id) if modules.all[id].core.is_some() => {
                let variable = self.module_state(State::Object, id);
                self.cached(variable, |this| this.run_core_module(id))
            }
            Glue::Require(id) => self.require_body(id),
            Glue::CoreExport(id, index) => {
                self.call_glue(Glue::Require(id));
                self.read_var(modules.core_exports[index], false)
            }
            // Its members are not known, so it serves as its own namespace.
            Glue::Namespace(id) if modules.all[id].core == Some(Core::Missing) => {
                let object = self.call_glue(Glue::Require(id));
                self.assume(object, Type::OTHER_OBJECT)
            }
            Glue::Snapshot(id) if self.needs_no_module_object(id) => {
                let body = self.top_level(id);
                self.emit(Op::CallRoutine(body), &[]);
                self.undefined()
            }
            Glue::Snapshot(id) => {
                let exports = self.call_glue(Glue::Require(id));
                for (&name, &var) in &modules.all[id].snapshots {
                    let mut value = exports;
                    if modules.all[id].core == Some(Core::Missing) {
                        value = self.get(exports, name);
                    } else if name != "default" && name != "module.exports" {
                        let key = self.string(name);
                        value = self.routine("commonJsExport", &[exports, key]);
                    }
                    self.write_var(var, value);
                }
                self.undefined()
            }
            Glue::Namespace(id) | Glue::MarkedNamespace(id) => {
                self.include(id);
                let is_marked = glue == Glue::MarkedNamespace(id);
                let variable = self.module_state(if is_marked { State::MarkedNamespace } else { State::Namespace }, id);
                let namespace = self.cached(variable, |this| this.create_namespace(id, is_marked));
                self.assume(namespace, Type::OTHER_OBJECT)
            }
            Glue::Load(id) => self.required_value(id),
            Glue::Getter(id, index) => match modules.all[id].namespace.as_ref().and_then(|it| it.get_index(index)) {
                Some((_, member)) => self.read_import(member),
                None => self.boolean(true),
            },
        };
        self.leave_function(result);
    }

    fn create_namespace(&mut self, id: ModuleId, is_marked: bool) -> Value {
        let members = self.modules.all[id].namespace.iter().flatten().map(|member| *member.0);
        let mut names: Vec<_> = members.chain(is_marked.then_some("__esModule")).enumerate().collect();
        names.sort_by(|a, b| a.1.encode_utf16().cmp(b.1.encode_utf16()));
        let (mut keys, mut getters) = (Vec::new(), Vec::new());
        for (index, name) in names {
            keys.push(Constant::String(self.out.intern(name)));
            let getter = self.glue(Glue::Getter(id, index));
            getters.push(self.function_value(getter));
        }
        let lists = [self.static_list(keys), self.static_list(getters)];
        self.routine("createNamespace", &lists)
    }
}
