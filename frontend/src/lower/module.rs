//! The top levels of modules, imports, and the generated code that runs modules in order.
//!
//! Usually the order is known, and the program is a list of calls. With `import()`, `require` of a
//! module or an `await` at the top of an imported one, `language/modules.ts` works it out at run time.

use super::call::Arguments;
use super::{Input, Lower, Made};
use crate::SourceType;
use crate::modules::{Binding, Core, Indirect, Location, ModuleId, Resolved};
use crate::output::{Output, StaticVariable};
use crate::scope::{COMMONJS_NAMES, Function, VarKind, node};
use crate::transform::is_typescript;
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
    /// The namespace with `__esModule` added, as `require` gives it if there is a default export.
    MarkedNamespace(ModuleId),
    /// Gives what `require` does, as a function that a table can hold.
    Load(ModuleId),
    /// Reads the member of a namespace that has this index. The one after the last is `__esModule`.
    Getter(ModuleId, usize),
    /// Runs a module of `runtime/modules` unless it has run, and gives the export that has this index.
    CoreExport(ModuleId, usize),
}

/// What a module keeps at run time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum State {
    /// The `module` of CommonJS.
    Object,
    Namespace,
    MarkedNamespace,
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
    (func.runs_once, func.origin) = (true, Origin::new(input.library.files, 0));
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
        let is_constant = state != State::Object || !self.may_run_again(id);
        let variable = self.made.modules.state.entry((state, id));
        *variable.or_insert_with(|| self.out.add_variable("module", Constant::Hole, is_constant))
    }

    fn may_run_again(&self, id: ModuleId) -> bool {
        !self.scopes.functions[self.modules.all[id].function].is_immediate
    }

    pub(super) fn file_name(&self, id: ModuleId) -> String {
        self.out.program.files[self.modules.all[id].file as usize].name.clone()
    }

    fn location(&self, id: ModuleId) -> Location {
        self.modules.root.locate(&self.file_name(id))
    }

    fn glue(&mut self, glue: Glue) -> FuncId {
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

    pub(super) fn top_level(&mut self, id: ModuleId) -> FuncId {
        let module = &self.modules.all[id];
        let is_value = self.modules.has_dynamic_order || self.scopes.functions[module.function].is_async;
        let is_required = module.source_type == SourceType::CommonJs || module.core.is_some();
        let kind = if is_value && !is_required { FuncKind::Function } else { FuncKind::Routine };
        let name = self.file_name(id);
        let name = self.out.intern(&name);
        let func = self.func(module.function, Some(name), Some(kind));
        let label = if module.source_type == SourceType::CommonJs { "Object.<anonymous>" } else { "" };
        self.out.program.funcs[func].label = Some(self.out.intern(label));
        func
    }

    fn include(&mut self, id: ModuleId) {
        if self.made.modules.bodies[id].is_none() && !self.modules.all[id].only_passes_on() {
            self.made.modules.bodies[id] = Some(match self.modules.all[id].source_type {
                SourceType::CommonJs => self.glue(Glue::Snapshot(id)),
                _ if self.modules.all[id].core.is_some() => self.glue(Glue::Snapshot(id)),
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
                    let result = self.invoke(body, this, Arguments::Values(Vec::new()), "module");
                    if id == ModuleId::ENTRY {
                        self.routine("awaitEntry", &[result]);
                    }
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

    /// Whether this CommonJS module is the whole program, and names nothing that its wrapper would give it.
    fn needs_no_module_object(&self, id: ModuleId) -> bool {
        let (scopes, module) = (self.scopes, &self.modules.all[id]);
        let scope = scopes.functions[module.function].scope;
        let is_used = |name: &&str| scopes.declared(scope, name).is_some_and(|var| scopes.vars[var].is_used);
        let is_alone =
            self.modules.all.len() == 1 && self.modules.requests.is_empty() && !self.modules.has_dynamic_order;
        is_alone && scopes.receiver(scope).this.is_none() && !COMMONJS_NAMES.iter().any(is_used)
    }

    fn require_body(&mut self, id: ModuleId) -> Value {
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

    /// Enters the scope of a top level.
    pub(super) fn start_module(&mut self, function: &Function) {
        let Some(id) = self.current_module() else { return };
        let scopes = self.scopes;
        let source_type = self.modules.all[id].source_type;
        let mut initial = Vec::new();
        let this = match source_type {
            SourceType::Module => self.undefined(),
            SourceType::Script => self.builtin("globalObject"),
            SourceType::CommonJs if self.needs_no_module_object(id) => self.undefined(),
            SourceType::CommonJs => {
                let module = self.b.body.add_param(Block::ENTRY, Type::OTHER_OBJECT);
                let exports = self.get(module, "exports");
                let Location { path, folder, .. } = self.location(id);
                let values =
                    [exports, self.require_function(id, module), module, self.string(&path), self.string(&folder)];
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

    fn require_function(&mut self, id: ModuleId, module: Value) -> Value {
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
    fn specifier_table(&mut self, id: ModuleId, for_import: bool) -> Option<Value> {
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
    fn require_table(&mut self, id: ModuleId) -> Option<Value> {
        let table = self.specifier_table(id, false)?;
        let Location { path, url, .. } = self.location(id);
        let args = [self.string(&path), self.string(&url), table];
        self.routine("addRequireTable", &args);
        Some(table)
    }

    fn required_value(&mut self, id: ModuleId) -> Value {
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
            Ok(id) => self.required_value(id),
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
