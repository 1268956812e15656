//! Scopes, environments, and reading and writing variables wherever they live.

use super::Lower;
use crate::library::{Item, global_constant};
use crate::scope::{Code, ScopeId, Storage, Use, Var, VarId, VarKind};
use crate::ssa::Local;
use aotc_ir::Value;
use aotc_ir::high::{self, CellId, Constant, Func, Op, ScopeSlot, Slot, StaticCell, Type};
use oxc::span::GetSpan;
use rustc_hash::FxHashMap;

impl<'a> Lower<'_, 'a> {
    fn slot(&mut self, scope: ScopeId, index: usize) -> Slot {
        let layout = self.made.layouts.entry(scope).or_insert_with(|| {
            let scope = &self.scopes.scopes[scope];
            let vars = scope.slots.iter().map(|&var| &self.scopes.vars[var]);
            let slots = vars.map(|var| ScopeSlot { name: var.name.to_owned(), is_constant: var.is_constant() });
            let link = scope.has_link.then(|| ScopeSlot { name: "outer".to_owned(), is_constant: true });
            self.out.program.scopes.push(high::Scope { slots: slots.chain(link).collect() })
        });
        Slot { scope: *layout, index: index as u32 }
    }

    fn static_environment(&mut self, scope: ScopeId) -> CellId {
        if let Some(&cell) = self.made.environments.get(&scope) {
            return cell;
        }
        let scopes = self.scopes;
        let initial = |&var: &VarId| match &scopes.vars[var] {
            Var { function: Some(_), .. } => Constant::Cell(self.static_cell(var)),
            Var { kind: VarKind::Var, .. } => Constant::Undefined,
            _ => Constant::Hole,
        };
        let slots = scopes.scopes[scope].slots.iter().map(initial).collect();
        let layout = self.slot(scope, 0).scope;
        let cell = self.out.program.cells.push(StaticCell::Environment { scope: layout, slots });
        self.made.environments.insert(scope, cell);
        cell
    }

    /// The function or private name that a variable of a scope that runs once starts as.
    pub(super) fn static_cell(&mut self, id: VarId) -> CellId {
        if let Some(&cell) = self.made.statics.get(&id) {
            return cell;
        }
        let var = &self.scopes.vars[id];
        let cell = match var.function {
            Some(function) => self.static_function(function),
            None => {
                let description = Some(self.out.intern(&format!("#{}", var.name)));
                self.out.program.cells.push(StaticCell::Symbol { description, private: true })
            }
        };
        self.made.statics.insert(id, cell);
        cell
    }

    pub(super) fn environment(&mut self, target: ScopeId) -> Value {
        let scopes = self.scopes;
        let function = match self.function {
            Some(function) if !scopes.scopes[target].is_once => function,
            _ => {
                let cell = self.static_environment(target);
                return self.cell(cell);
            }
        };
        if scopes.scopes[target].function == function {
            return self.b.read(Local::Environment(target));
        }
        let callee = self.parameter(Func::CALLEE);
        let mut environment = self.emit(Op::Environment, &[callee]);
        let mut next = scopes.enclosing_environment(scopes.functions[function].scope);
        while let Some(scope) = next.filter(|&scope| scope != target) {
            let link = self.slot(scope, scopes.scopes[scope].slots.len());
            environment = self.emit(Op::LoadSlot(link), &[environment]);
            next = scopes.enclosing_environment(scope);
        }
        environment
    }

    /// Runs code inside a scope.
    pub(super) fn in_scope<T>(
        &mut self,
        scope: ScopeId,
        initial: &[(VarId, Value)],
        code: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.scope;
        self.enter_scope(scope, initial);
        let result = code(self);
        self.scope = outer;
        result
    }

    /// Makes a scope's variables afresh, with these values or those that their kinds start with.
    pub(super) fn enter_scope(&mut self, id: ScopeId, initial: &[(VarId, Value)]) {
        self.scope = id;
        let scopes = self.scopes;
        let scope = &scopes.scopes[id];
        let (mut undefined, mut hole) = (None, None);
        let mut slots = Vec::new();
        let initial: FxHashMap<VarId, Value> = initial.iter().copied().collect();
        for &var_id in &scope.vars {
            let var = &scopes.vars[var_id];
            let given = initial.get(&var_id).copied().filter(|_| var.function.is_none());
            match (var.storage, given) {
                (Storage::Static | Storage::Elsewhere, _) => continue,
                (Storage::Slot(_), None) if scope.is_once => continue,
                (Storage::Slot(_), Some(value)) if scope.is_once => {
                    self.initialize(var_id, value);
                    continue;
                }
                _ => {}
            }
            let starts_defined = var.kind == VarKind::Var && var.function.is_none();
            let value = given.unwrap_or_else(|| match starts_defined {
                true => *undefined.get_or_insert_with(|| self.undefined()),
                false => *hole.get_or_insert_with(|| self.hole()),
            });
            if var.is_constant() && !var.is_spilled && (given.is_some() || starts_defined) {
                self.known.insert(var_id, value);
            }
            match var.storage {
                Storage::Slot(_) => slots.push(value),
                _ => self.b.write(Local::Variable(var_id), value),
            }
        }
        if scope.allocates() {
            if let Some(outer) = scopes.enclosing_environment(id).filter(|_| scope.has_link) {
                slots.push(self.environment(outer));
            }
            self.new_environment(id, &slots);
        }
        for &var in &scope.vars {
            self.hoist(var);
        }
    }

    fn new_environment(&mut self, scope: ScopeId, slots: &[Value]) {
        let layout = self.slot(scope, 0).scope;
        let environment = self.emit(Op::NewEnvironment(layout), slots);
        self.b.write(Local::Environment(scope), environment);
    }

    fn hoist(&mut self, id: VarId) {
        let var = &self.scopes.vars[id];
        let is_once = self.scopes.scopes[var.scope].is_once;
        let value = match (var.function, var.storage) {
            (_, Storage::Static | Storage::Elsewhere) => return,
            (Some(_), Storage::Slot(_)) if is_once => return,
            (Some(_), _) if !var.is_used => return,
            (Some(_), _) if is_once => {
                let cell = self.static_cell(id);
                self.cell(cell)
            }
            (Some(function), _) => self.closure(function, None),
            (None, _) if var.kind == VarKind::PrivateName => {
                let description = self.string(&format!("#{}", var.name));
                self.routine("createPrivateName", &[description])
            }
            (None, _) if var.kind == VarKind::EvalObject => self.routine("createEvalObject", &[]),
            (None, _) => return,
        };
        self.initialize(id, value);
    }

    /// Gives the next iteration of a `for` statement its own copy of the variables.
    pub(super) fn copy_scope(&mut self, id: ScopeId) {
        let scope = &self.scopes.scopes[id];
        if scope.allocates() && !scope.slots.iter().all(|&var| self.scopes.vars[var].is_constant()) {
            let old = self.environment(id);
            let copy = |index| {
                let slot = self.slot(id, index);
                self.emit(Op::LoadSlot(slot), &[old])
            };
            let slots: Vec<_> = (0..scope.slots.len() + usize::from(scope.has_link)).map(copy).collect();
            self.new_environment(id, &slots);
        }
    }

    /// Only the built-ins' annotations are trusted, and of parameters only those of routines.
    fn trusted_type(&self, var: &Var<'a>) -> Type {
        let Some(annotation) = var.annotation.filter(|_| self.is_builtin()) else { return Type::ANY };
        let function = &self.scopes.functions[self.scopes.scopes[var.scope].function];
        let is_routine = matches!(function.code, Code::Function(it) if it.is_declaration())
            && self.scopes.scopes[function.scope].parent.is_none();
        let mut params = function.code.params().into_iter().flat_map(|params| &params.items);
        match params.find(|param| param.span.contains_inclusive(annotation.span())) {
            Some(_) if !is_routine => Type::ANY,
            Some(param) if param.optional => self.library.parameter_type(param),
            _ => self.library.type_of(annotation),
        }
    }

    pub(super) fn read_var(&mut self, id: VarId, may_be_early: bool) -> Value {
        let var = &self.scopes.vars[id];
        if let Some(deferred) = self.deferred_arguments.filter(|deferred| deferred.var == id) {
            return self.arguments_object(deferred);
        }
        let may_be_early = may_be_early || var.kind == VarKind::LateThis;
        if let Some(&value) = self.known.get(&id).filter(|_| !may_be_early) {
            return value;
        }
        let value = match var.storage {
            Storage::Local => self.b.read(Local::Variable(id)),
            Storage::Slot(index) => {
                let (environment, slot) = (self.environment(var.scope), self.slot(var.scope, index as usize));
                self.emit(Op::LoadSlot(slot), &[environment])
            }
            Storage::Static | Storage::Elsewhere => {
                let cell = self.static_cell(id);
                return self.cell(cell);
            }
        };
        if may_be_early {
            let name = self.out.intern(var.name);
            self.emit(Op::Initialized(name), &[value])
        } else if var.storage == Storage::Local {
            value
        } else if self.is_builtin() {
            // There the hole may be a variable's value.
            self.assume(value, self.trusted_type(var))
        } else {
            self.assume(value, if self.may_start_as_hole(var) { Type::VALUE } else { Type::ANY })
        }
    }

    fn may_start_as_hole(&self, var: &Var) -> bool {
        let is_given = matches!(var.kind, VarKind::Parameter | VarKind::Caught | VarKind::OwnName);
        let has_value = var.kind == VarKind::Var || is_given && !self.scopes.scopes[var.scope].is_once;
        !has_value || var.function.is_some()
    }

    /// Whether `this` has been bound, in a derived class's constructor.
    pub(super) fn is_initialized(&mut self, id: VarId) -> Value {
        let var = &self.scopes.vars[id];
        let value = match var.storage {
            Storage::Slot(index) => {
                let (environment, slot) = (self.environment(var.scope), self.slot(var.scope, index as usize));
                self.emit(Op::LoadSlot(slot), &[environment])
            }
            _ => self.b.read(Local::Variable(id)),
        };
        self.is(value, Type::OBJECT)
    }

    pub(super) fn initialize(&mut self, id: VarId, value: Value) {
        let value = self.write_var(id, value);
        if self.scopes.vars[id].is_constant() && !self.scopes.vars[id].is_spilled {
            self.known.insert(id, value);
        }
    }

    pub(super) fn write_var(&mut self, id: VarId, value: Value) -> Value {
        let var = &self.scopes.vars[id];
        let is_blank = self.b.body[value].op == Op::Const(Constant::Undefined);
        let value = if is_blank { value } else { self.assume(value, self.trusted_type(var)) };
        match var.storage {
            Storage::Local => self.b.write(Local::Variable(id), value),
            Storage::Slot(index) => {
                let (environment, slot) = (self.environment(var.scope), self.slot(var.scope, index as usize));
                self.emit(Op::StoreSlot(slot), &[environment, value]);
            }
            Storage::Elsewhere if self.scopes.eval_targets.contains_key(&id) => self.write_eval_variable(id, value),
            Storage::Static | Storage::Elsewhere => self.write_global(var.name, value, false),
        }
        value
    }

    /// The variable that a name means, unless that is a property of the global object.
    pub(super) fn declared(&self, name: Use) -> Option<VarId> {
        name.var.filter(|&var| self.scopes.vars[var].kind != VarKind::Global)
    }

    /// Without `is_required`, a missing global gives `undefined`.
    pub(super) fn read_name(&mut self, name: Use<'a>, is_required: bool) -> Value {
        self.at(name.span);
        match self.declared(name) {
            Some(var) if self.scopes.vars[var].kind == VarKind::Import => match self.modules.bindings.get(&var) {
                Some(resolved) => self.read_import(resolved),
                None => {
                    self.error(name.span, format!("SyntaxError: The requested module exports no value '{}'", name.name))
                }
            },
            Some(var) => self.read_var(var, name.may_be_early),
            None if self.is_builtin() => match (self.library.constant(name.name), self.library.items.get(name.name)) {
                (Some(constant), _) => self.constant(constant),
                (_, Some(&Item::Variable(variable, ty))) => {
                    let value = self.load_static(variable);
                    self.assume(value, ty)
                }
                (_, Some(_)) => self.error(name.span, format!("`{}` is not a value", name.name)),
                (_, None) => self.error(name.span, format!("the built-ins do not declare `{}`", name.name)),
            },
            None => match global_constant(name.name).or_else(|| self.lent_constant(name.name)) {
                Some(constant) => self.constant(constant),
                None => {
                    let text = self.out.intern(name.name);
                    self.emit(Op::GetGlobal(text, is_required), &[])
                }
            },
        }
    }

    pub(super) fn write_name(&mut self, name: Use<'a>, value: Value) {
        let Some(var) = self.declared(name) else {
            return match self.library.items.get(name.name) {
                _ if !self.is_builtin() => self.write_global(name.name, value, self.is_strict()),
                Some(&Item::Variable(variable, ty)) => {
                    let value = self.assume(value, ty);
                    self.store_static(variable, value);
                }
                _ => drop(self.error(name.span, format!("`{}` is not a variable", name.name))),
            };
        };
        if name.initializes {
            return self.initialize(var, value);
        }
        if name.may_be_early {
            self.read_var(var, true);
        }
        match self.scopes.vars[var].kind {
            VarKind::OwnName if !self.is_strict() => {}
            VarKind::Const | VarKind::Import | VarKind::OwnName => {
                self.throw_error("throwTypeError", "Assignment to constant variable.");
            }
            _ => drop(self.write_var(var, value)),
        }
    }

    fn write_global(&mut self, name: &str, value: Value, is_strict: bool) {
        if is_strict {
            let name = self.string(name);
            self.routine("requireGlobal", &[name]);
        }
        let (global, key) = (self.builtin("globalObject"), self.out.key(name));
        self.emit(Op::SetNamed(key, is_strict), &[global, value]);
    }

    /// One of the variables of [`crate::scope::Receiver`].
    pub(super) fn read_hidden(&mut self, var: Option<VarId>) -> Value {
        match var {
            Some(var) => self.read_var(var, false),
            None => self.undefined(),
        }
    }

    pub(super) fn this(&mut self) -> Value {
        self.read_hidden(self.scopes.receiver(self.scope).this)
    }
}
