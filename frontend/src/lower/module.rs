//! The top levels of modules, imports, and the generated code that runs modules in order.
//!
//! Usually the order is known, and the program is a list of calls. With `import()`, `require` of a
//! module or an `await` at the top of an imported one, `language/modules.ts` works it out at run time.

use super::call::Arguments;
use super::{Input, Lower, Made};
use crate::SourceType;
use crate::modules::{Binding, ModuleId, Resolved};
use crate::output::{Output, StaticVariable};
use crate::scope::{COMMONJS_NAMES, Function, VarKind, node};
use aotc_ir::high::{Constant, Func, FuncId, FuncKind, Op, Origin, Type};
use aotc_ir::{Block, Value};
use cranelift_entity::SecondaryMap;
use oxc::ast::ast::{CallExpression, Expression, ImportExpression, MemberExpression};
use rustc_hash::FxHashMap;

/// A generated function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Glue {
    /// Runs a CommonJS module unless it has been started, and gives its exports.
    Require(ModuleId),
    /// Runs a CommonJS module for an `import`, and copies the properties that are imported.
    Snapshot(ModuleId),
    Namespace(ModuleId),
    /// Reads the member of a namespace that has this index.
    Getter(ModuleId, usize),
}

/// What a module keeps at run time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum State {
    /// The `module` of CommonJS.
    Object,
    Failure,
    Namespace,
    Meta,
    Record,
}

#[derive(Default)]
pub struct Plan {
    pub start: Option<FuncId>,
    pub queue: Vec<(Glue, FuncId)>,
    glue: FxHashMap<Glue, FuncId>,
    state: FxHashMap<(State, ModuleId), StaticVariable>,
    /// The function that runs each module that must run.
    bodies: SecondaryMap<ModuleId, Option<FuncId>>,
}

/// Queues the modules that run whatever is used, and gives the routine behind `$program()`.
pub(super) fn plan(input: &Input, out: &mut Output, made: &mut Made) -> FuncId {
    let mut func = Func::new(out.intern("$program"), FuncKind::Routine);
    (func.runs_once, func.origin) = (true, Origin { file: input.library.files, offset: 0 });
    let start = out.program.funcs.push(func);
    made.modules.start = Some(start);
    super::build(input, out, made, start, |lower| {
        let all = &lower.modules.all;
        let sound = all.values().filter(|module| module.fault.is_none());
        let imported = sound.flat_map(|module| &module.imports).filter(|&&id| !all[id].is_optional);
        imported.chain(&[ModuleId::ENTRY]).chain(&lower.modules.parts).for_each(|&id| lower.include(id));
    });
    start
}

impl<'l, 'a> Lower<'l, 'a> {
    pub(super) fn current_module(&self) -> Option<ModuleId> {
        self.modules.by_file.get(&self.origin.file).copied()
    }

    fn module_state(&mut self, state: State, id: ModuleId) -> StaticVariable {
        *self
            .made
            .modules
            .state
            .entry((state, id))
            .or_insert_with(|| self.out.add_variable("module", Constant::Hole, true))
    }

    fn file_name(&self, id: ModuleId) -> String {
        self.out.program.files[self.modules.all[id].file as usize].name.clone()
    }

    /// Where a program seems to lie: the entry's folder is the root.
    fn seeming_path(&self, id: ModuleId) -> (String, String) {
        let path = format!("/{}", self.file_name(id).trim_start_matches("../"));
        let folder = path[..path.rfind('/').unwrap_or(0).max(1)].to_owned();
        (path, folder)
    }

    fn glue(&mut self, glue: Glue) -> FuncId {
        if let Some(&func) = self.made.modules.glue.get(&glue) {
            return func;
        }
        let (id, name, kind) = match glue {
            Glue::Require(id) => (id, "require", FuncKind::Routine),
            Glue::Snapshot(id) if self.modules.has_dynamic_order => (id, "import", FuncKind::Function),
            Glue::Snapshot(id) => (id, "import", FuncKind::Routine),
            Glue::Namespace(id) => (id, "namespace", FuncKind::Routine),
            Glue::Getter(id, _) => (id, "export", FuncKind::Function),
        };
        let mut func = Func::new(self.out.intern(name), kind);
        func.origin = Origin { file: self.modules.all[id].file, offset: 0 };
        func.runs_once = matches!(glue, Glue::Snapshot(_));
        let func = self.out.program.funcs.push(func);
        self.made.modules.glue.insert(glue, func);
        self.made.modules.queue.push((glue, func));
        func
    }

    fn call_glue(&mut self, glue: Glue) -> Value {
        let func = self.glue(glue);
        self.emit(Op::CallRoutine(func), &[])
    }

    fn top_level(&mut self, id: ModuleId) -> FuncId {
        let module = &self.modules.all[id];
        let is_value = self.modules.has_dynamic_order || self.scopes.functions[module.function].is_async;
        let kind =
            if is_value && module.source_type != SourceType::CommonJs { FuncKind::Function } else { FuncKind::Routine };
        let name = self.file_name(id);
        let name = self.out.intern(&name);
        self.func(module.function, Some(name), Some(kind))
    }

    fn include(&mut self, id: ModuleId) {
        if self.made.modules.bodies[id].is_none() {
            self.made.modules.bodies[id] = Some(match self.modules.all[id].source_type {
                SourceType::CommonJs => self.glue(Glue::Snapshot(id)),
                _ => self.top_level(id),
            });
        }
    }

    fn function_value(&mut self, func: FuncId) -> Constant {
        let prototype = self.builtin_cell("FunctionPrototype");
        Constant::Cell(self.out.add_function(func, prototype))
    }

    pub(super) fn run_modules(&mut self) {
        if self.modules.has_dynamic_order {
            self.run_module_records();
        } else {
            for id in self.modules.static_order() {
                let Some(body) = self.made.modules.bodies[id] else { continue };
                if self.out.program.funcs[body].kind == FuncKind::Routine {
                    self.emit(Op::CallRoutine(body), &[]);
                } else {
                    let body = self.function_value(body);
                    let (body, this) = (self.constant(body), self.undefined());
                    self.invoke(body, this, Arguments::Values(Vec::new()), "module");
                }
            }
        }
        let undefined = self.undefined();
        self.leave_function(undefined);
    }

    fn run_module_records(&mut self) {
        let modules = self.modules;
        for (id, module) in &modules.all {
            let body = self.made.modules.bodies[id];
            let is_async = body.is_some() && self.scopes.functions[module.function].is_async;
            let body = body.map_or(Constant::Undefined, |body| self.function_value(body));
            let args = [self.constant(body), self.boolean(is_async)];
            let (record, variable) = (self.routine("createModule", &args), self.module_state(State::Record, id));
            self.store_static(variable, record);
        }
        for (id, module) in &modules.all {
            for &import in &module.imports {
                let args = [self.record(id), self.record(import)];
                self.routine("addModuleImport", &args);
            }
        }
        let entry = self.record(ModuleId::ENTRY);
        self.routine("runEntryModule", &[entry]);
        if !modules.parts.is_empty() {
            let parts = self.static_list(Vec::new());
            for &id in &modules.parts {
                let record = self.record(id);
                self.emit(Op::ArrayPush, &[parts, record]);
            }
            self.routine("runChosenParts", &[parts]);
        }
    }

    fn record(&mut self, id: ModuleId) -> Value {
        let variable = self.module_state(State::Record, id);
        let record = self.load_static(variable);
        self.assume(record, Type::OTHER_OBJECT)
    }

    pub(super) fn glue_body(&mut self, glue: Glue) {
        let modules = self.modules;
        let result = match glue {
            Glue::Require(id) => self.require_body(id),
            Glue::Snapshot(id) => {
                let exports = self.call_glue(Glue::Require(id));
                for (&name, &var) in &modules.all[id].snapshots {
                    let mut value = exports;
                    if name != "default" && name != "module.exports" {
                        let key = self.string(name);
                        value = self.routine("commonJsExport", &[exports, key]);
                    }
                    self.write_var(var, value);
                }
                self.undefined()
            }
            Glue::Namespace(id) => {
                self.include(id);
                let variable = self.module_state(State::Namespace, id);
                let namespace = self.cached(variable, |this| this.create_namespace(id));
                self.assume(namespace, Type::OTHER_OBJECT)
            }
            Glue::Getter(id, index) => match &modules.all[id].namespace {
                Some(members) => self.read_import(&members[index]),
                None => self.undefined(),
            },
        };
        self.leave_function(result);
    }

    fn create_namespace(&mut self, id: ModuleId) -> Value {
        let (mut keys, mut getters) = (Vec::new(), Vec::new());
        for (index, (name, _)) in self.modules.all[id].namespace.iter().flatten().enumerate() {
            keys.push(Constant::String(self.out.intern(name)));
            let getter = self.glue(Glue::Getter(id, index));
            getters.push(self.function_value(getter));
        }
        let lists = [self.static_list(keys), self.static_list(getters)];
        self.routine("createNamespace", &lists)
    }

    /// A module that throws is not run again, so that it can be compiled as code that runs once.
    fn require_body(&mut self, id: ModuleId) -> Value {
        if let Some(object) = self.modules.all[id].host_object {
            return self.cell(object);
        }
        let (object, failure) = (self.module_state(State::Object, id), self.module_state(State::Failure, id));
        let started = self.load_static(object);
        let is_new = self.is(started, Type::HOLE);
        let module = self.replace_when(started, is_new, true, |this| {
            let (path, folder) = this.seeming_path(id);
            let args = [this.string(&path), this.string(&folder), this.boolean(id == ModuleId::ENTRY)];
            let module = this.routine("createCommonJsModule", &args);
            this.store_static(object, module);
            let body = this.top_level(id);
            this.try_catch(
                |this| _ = this.emit(Op::CallRoutine(body), &[module]),
                |this, error| this.store_static(failure, error),
            );
            module
        });
        let error = self.load_static(failure);
        let is_sound = self.is(error, Type::HOLE);
        self.when(is_sound, false, |this| {
            let error = this.assume(error, Type::VALUE);
            this.emit(Op::Throw, &[error]);
        });
        let module = self.assume(module, Type::OTHER_OBJECT);
        self.get(module, "exports")
    }

    /// Enters the scope of a top level.
    pub(super) fn start_module(&mut self, function: &Function) {
        let Some(id) = self.current_module() else { return };
        let scopes = self.scopes;
        let source_type = self.modules.all[id].source_type;
        let mut initial = Vec::new();
        let this = match source_type {
            SourceType::Module => self.undefined(),
            SourceType::Script => self.builtin("globalObject"),
            SourceType::CommonJs => {
                let module = self.b.body.add_param(Block::ENTRY, Type::OTHER_OBJECT);
                let exports = self.get(module, "exports");
                let (path, folder) = self.seeming_path(id);
                let values = [exports, self.require_function(), module, self.string(&path), self.string(&folder)];
                initial.extend(
                    COMMONJS_NAMES
                        .iter()
                        .zip(values)
                        .filter_map(|(name, value)| Some((scopes.declared(function.scope, name)?, value))),
                );
                exports
            }
        };
        let receiver = scopes.receiver(function.scope);
        initial.extend(receiver.this.map(|var| (var, this)));
        initial.extend(receiver.new_target.map(|var| (var, self.undefined())));
        self.enter_scope(function.scope, &initial);
        if source_type == SourceType::Script {
            self.declare_globals(function);
        }
    }

    fn require_function(&mut self) -> Value {
        let scopes = self.scopes;
        if !scopes.declared(self.scope, "require").is_some_and(|var| scopes.vars[var].is_used) {
            return self.undefined();
        }
        let entry = self.module_state(State::Object, ModuleId::ENTRY);
        let main = self.load_static(entry);
        self.routine("createRequire", &[main])
    }

    fn declare_globals(&mut self, function: &Function) {
        let scopes = self.scopes;
        let vars = || scopes.scopes[function.scope].vars.iter().map(|&id| (id, &scopes.vars[id]));
        for (_, var) in vars().filter(|it| it.1.has_dead_zone()) {
            let name = self.string(var.name);
            self.routine("checkGlobalLexical", &[name]);
        }
        for (id, var) in vars().filter(|it| it.1.function.is_some()) {
            let name = self.string(var.name);
            self.routine("checkGlobalFunction", &[name]);
            let cell = self.static_cell(id);
            let args = [name, self.cell(cell)];
            self.routine("declareGlobalFunction", &args);
        }
        for (_, var) in vars().filter(|it| it.1.kind == VarKind::Global && it.1.function.is_none()) {
            let name = self.string(var.name);
            self.routine("declareGlobalVariable", &[name]);
        }
    }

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

    /// The exports, if this is a call of CommonJS's own `require` with constant text.
    pub(super) fn require_call(&mut self, it: &CallExpression<'a>) -> Option<Value> {
        let request = self.modules.requests.get(&node(it))?;
        let callee = self.scopes.uses[&node(it.callee.get_identifier_reference()?)];
        let var = &self.scopes.vars[callee.var?];
        if callee.is_dynamic || !var.is_constant() || var.function.is_some() {
            return None;
        }
        Some(match *request {
            Ok(id) if self.modules.all[id].source_type == SourceType::Module => {
                let (record, namespace) = (self.record(id), self.call_glue(Glue::Namespace(id)));
                self.routine("requireModule", &[record, namespace])
            }
            Ok(id) => self.call_glue(Glue::Require(id)),
            Err(ref message) => {
                self.throw_error("throwModuleNotFound", message);
                self.undefined()
            }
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
            return self.import_module(id);
        }
        let name = self.routine("importedName", &[&[specifier], options.as_slice()].concat());
        let is_text = self.is(name, Type::STRING);
        self.replace_when(name, is_text, true, |this| {
            let name = this.assume(name, Type::STRING);
            match request {
                Some(&Ok(id)) => this.import_module(id),
                Some(Err(_)) => this.routine("importUnknownModule", &[name]),
                None => this.import_computed(name),
            }
        })
    }

    fn import_computed(&mut self, name: Value) -> Value {
        let modules = self.modules;
        let (result, after) = (self.b.temporary(), self.b.block());
        for (&path, &id) in self.current_module().iter().flat_map(|&id| &modules.all[id].choices) {
            let path = self.string(path);
            let is_chosen = self.strict_equal(name, path);
            self.when(is_chosen, true, |this| {
                let promise = this.import_module(id);
                this.b.write(result, promise);
                this.b.jump(after);
            });
        }
        let promise = self.routine("importUnknownModule", &[name]);
        self.b.write(result, promise);
        self.b.fall_into(after);
        self.b.read(result)
    }

    fn import_module(&mut self, id: ModuleId) -> Value {
        if let Some(fault) = &self.modules.all[id].fault {
            let message = self.string(fault);
            return self.routine("importFaultyModule", &[message]);
        }
        let args = [self.record(id), self.call_glue(Glue::Namespace(id))];
        self.routine("importModule", &args)
    }

    pub(super) fn import_meta(&mut self) -> Value {
        let id = self.current_module().unwrap_or(ModuleId::ENTRY);
        let variable = self.module_state(State::Meta, id);
        let meta = self.cached(variable, |this| {
            let (path, folder) = this.seeming_path(id);
            let args = [this.string(&path), this.string(&folder), this.boolean(id == ModuleId::ENTRY)];
            this.routine("createImportMeta", &args)
        });
        self.assume(meta, Type::OTHER_OBJECT)
    }
}
