//! The top levels of modules, and the generated code that runs them in order.
//!
//! Usually the order is known, and the program is a list of calls. With `import()`, `require` of a
//! module or an `await` at the top of an imported one, `language/modules.ts` works it out at run time.

use super::call::Arguments;
use super::module_glue::Glue;
use super::{Input, Lower, Made};
use crate::SourceType;
use crate::modules::{Location, ModuleId};
use crate::output::{Output, StaticVariable};
use crate::scope::{COMMONJS_NAMES, Function, VarKind};
use aotc_ir::high::{Constant, Func, FuncId, FuncKind, Op, Origin, Type};
use aotc_ir::{Block, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

/// What a module keeps at run time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum State {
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
    pub glue: FxHashMap<Glue, FuncId>,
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

impl Lower<'_, '_> {
    pub(super) fn current_module(&self) -> Option<ModuleId> {
        self.modules.by_file.get(&self.origin.file).copied()
    }

    pub(super) fn module_state(&mut self, state: State, id: ModuleId) -> StaticVariable {
        let is_constant = state != State::Object || !self.may_run_again(id);
        let variable = self.made.modules.state.entry((state, id));
        *variable.or_insert_with(|| self.out.add_variable("module", Constant::Hole, is_constant))
    }

    pub(super) fn may_run_again(&self, id: ModuleId) -> bool {
        !self.scopes.functions[self.modules.all[id].function].is_immediate
    }

    pub(super) fn file_name(&self, id: ModuleId) -> String {
        self.out.program.files[self.modules.all[id].file as usize].name.clone()
    }

    pub(super) fn location(&self, id: ModuleId) -> Location {
        self.modules.root.locate(&self.file_name(id))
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

    pub(super) fn include(&mut self, id: ModuleId) {
        if self.made.modules.bodies[id].is_none() && !self.modules.all[id].only_passes_on() {
            self.made.modules.bodies[id] = Some(match self.modules.all[id].source_type {
                SourceType::CommonJs => self.glue(Glue::Snapshot(id)),
                _ if self.modules.all[id].core.is_some() => self.glue(Glue::Snapshot(id)),
                _ => self.top_level(id),
            });
        }
    }

    pub(super) fn function_value(&mut self, func: FuncId) -> Constant {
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

    pub(super) fn record(&mut self, id: ModuleId) -> Value {
        let variable = self.module_state(State::Record, id);
        let record = self.load_static(variable);
        self.assume(record, Type::OTHER_OBJECT)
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
}
