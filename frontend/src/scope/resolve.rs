//! Resolves references, and decides what needs an environment and what needs a check.
//!
//! A scope's code is only ever entered at its start (a `switch` apart), so a reference that comes later
//! than a variable's initialisation runs later. Code in an inner function counts as standing where that
//! function first becomes available: where it is created or, if it is hoisted, first mentioned.

use super::{Access, FunctionId, NEVER, Reference, Scopes, Storage, Time, Use, Var, VarId, VarKind};
use cranelift_entity::SecondaryMap;

/// As SSA values, a scope's variables may each cost the length of their function in building SSA, in liveness and in
/// frames. So they all stay in the environment if they are many, and their number times that length passes a bound.
const MANY_VARIABLES: usize = 64;
const MAX_VARIABLES_BY_REFERENCES: usize = 4_000_000;

impl<'a> Scopes<'a> {
    /// `mark_reruns` may take back that the top level of a module runs once.
    pub fn resolve(&mut self, mark_reruns: impl FnOnce(&mut Self)) {
        let mut references = std::mem::take(&mut self.references);
        self.find_variables(&mut references);
        self.map_arguments();
        self.find_single_runs();
        mark_reruns(self);
        self.find_single_runs();
        self.time_hoisted_functions(&references);
        self.find_early_uses(&mut references);
        self.place_variables(&references);
        self.link_environments(&references);
        self.uses = references.into_iter().filter_map(|it| Some((it.node?, it.meaning))).collect();
    }

    fn find_variables(&mut self, references: &mut Vec<Reference<'a>>) {
        let mut objects = Vec::new();
        for reference in references.iter_mut() {
            if reference.meaning.var.is_none() {
                for scope in self.chain(reference.scope) {
                    reference.meaning.var = self.declared(scope, reference.meaning.name);
                    if reference.meaning.var.is_some() {
                        break;
                    }
                    if let var @ Some(_) = self.scopes[scope].object {
                        reference.meaning.is_dynamic = true;
                        let meaning = Use { var, ..reference.meaning };
                        objects.push(Reference { node: None, access: Access::Read, meaning, ..*reference });
                    }
                }
            }
            if let Some(var) = reference.meaning.var.filter(|_| reference.access != Access::Initialize) {
                let var = &mut self.vars[var];
                var.is_used = true;
                let is_writable = !matches!(var.kind, VarKind::Const | VarKind::OwnName);
                var.writes += u32::from(is_writable && reference.access != Access::Read);
            }
        }
        references.append(&mut objects);
        for var in self.vars.values_mut() {
            var.is_used |= var.is_exported || var.kind == VarKind::Global;
        }
        // A `var` that repeats a parameter starts with its value.
        for function in self.functions.values().filter(|it| it.scope != it.body_scope) {
            for &var in &self.scopes[function.body_scope].vars {
                let repeated = self.declared(function.scope, self.vars[var].name);
                if self.vars[var].kind == VarKind::Var && repeated.is_some_and(|it| Some(it) != function.own_name) {
                    self.vars[var].writes += 1;
                }
            }
        }
    }

    /// Aliases `arguments` with the parameters, where a program could tell.
    fn map_arguments(&mut self) {
        for id in self.functions.keys() {
            let function = &self.functions[id];
            let scope = &self.scopes[function.scope];
            let (Some(_), Some(params)) = (function.arguments, function.code.params()) else { continue };
            if scope.is_strict || function.scope != function.body_scope {
                continue;
            }
            let names = params.items.iter().filter_map(|param| param.pattern.get_identifier_name());
            let params: Vec<_> = names.filter_map(|name| self.declared(function.scope, &name)).collect();
            let is_shared = self.receivers[scope.receiver].shares_arguments;
            let assigns = params.iter().any(|&var| self.vars[var].writes > 0 || self.vars[var].function.is_some());
            if assigns || is_shared && params.iter().any(|&var| self.vars[var].is_used) {
                (self.functions[id].maps_arguments, self.functions[id].assigns_arguments) = (true, assigns);
                for var in params {
                    let var = &mut self.vars[var];
                    (var.is_captured, var.is_used) = (true, true);
                    var.writes += 1;
                }
            }
        }
    }

    fn find_single_runs(&mut self) {
        for id in self.scopes.keys() {
            let scope = &self.scopes[id];
            let function = &self.functions[scope.function];
            let can_recur = function.arguments.is_some() || function.own_name.is_some_and(|it| self.vars[it].is_used);
            let is_called_once = function.is_immediate && !can_recur;
            let is_once = match scope.parent.map(|parent| &self.scopes[parent]) {
                Some(parent) => parent.is_once && (parent.function == scope.function || is_called_once),
                None => is_called_once,
            };
            self.scopes[id].is_once = is_once && !scope.in_loop;
        }
    }

    /// The function that holds the reference and lies directly inside the variable's own.
    fn crossed(&self, reference: &Reference, var: VarId) -> Option<FunctionId> {
        let owner = self.owner(var);
        self.chain(reference.scope).map(|scope| self.scopes[scope].function).take_while(|&it| it != owner).last()
    }

    /// Whether code that the scope analysis cannot see may use the variable at any time.
    fn is_exposed(&self, var: VarId) -> bool {
        self.vars[var].is_exported && self.functions[self.owner(var)].is_exposed
    }

    fn time_hoisted_functions(&mut self, references: &[Reference]) {
        let mut mentions = SecondaryMap::<FunctionId, Vec<FunctionId>>::new();
        let mut seeds: Vec<(Time, FunctionId)> = Vec::new();
        for (id, var) in &self.vars {
            if self.is_exposed(id) || matches!(var.kind, VarKind::Global | VarKind::Parameter) {
                seeds.extend(var.function.map(|function| (0, function)));
            }
        }
        for reference in references {
            let Some(var) = reference.meaning.var else { continue };
            let Some(function) = self.vars[var].function else { continue };
            match self.crossed(reference, var) {
                None => seeds.push((reference.time, function)),
                Some(holder) if self.functions[holder].is_hoisted => mentions[holder].push(function),
                Some(holder) => seeds.push((self.functions[holder].available, function)),
            }
        }
        seeds.sort_unstable();
        for (time, seed) in seeds {
            let mut stack = vec![seed];
            while let Some(function) = stack.pop() {
                if self.functions[function].available == NEVER {
                    self.functions[function].available = time;
                    stack.extend(&mentions[function]);
                }
            }
        }
    }

    fn find_early_uses(&mut self, references: &mut [Reference]) {
        let mut is_seen_early = SecondaryMap::<VarId, bool>::new();
        for reference in references.iter_mut() {
            let Some(var) = reference.meaning.var else { continue };
            let (start, end) = self.vars[var].ready;
            let is_ready = match self.crossed(reference, var).map(|holder| &self.functions[holder]) {
                None => start < reference.time && reference.time < end,
                Some(holder) if holder.is_hoisted => start < holder.available && end == NEVER,
                Some(holder) => start < holder.available && holder.available < end,
            };
            if matches!(reference.access, Access::Read | Access::Write) && !is_ready {
                is_seen_early[var] = true;
                reference.meaning.may_be_early = self.vars[var].has_dead_zone();
            }
        }
        for reference in references {
            let Some(id) = reference.meaning.var else { continue };
            let is_settled = !is_seen_early[id] && !self.is_exposed(id);
            let var = &mut self.vars[id];
            // Nobody sees such a `var` hold `undefined`, so it is as good as a constant.
            let is_set_once = var.kind == VarKind::Var && var.writes == 1 && var.function.is_none();
            if reference.access == Access::Declare && is_set_once && is_settled && var.ready.0 != NEVER {
                (var.kind, var.writes, reference.access) = (VarKind::Let, 0, Access::Initialize);
            }
            reference.meaning.initializes = reference.access == Access::Initialize;
        }
    }

    fn place_variables(&mut self, references: &[Reference]) {
        for reference in references {
            if let Some(var) = reference.meaning.var {
                self.vars[var].is_captured |= self.owner(var) != self.scopes[reference.scope].function;
            }
        }
        self.spill_variables(references);
        for (id, var) in &mut self.vars {
            let scope = &mut self.scopes[var.scope];
            var.storage = if matches!(var.kind, VarKind::Import | VarKind::Global) {
                Storage::Elsewhere
            } else if var.is_fixed() && scope.is_once {
                Storage::Static
            } else if var.is_captured || var.is_exported || var.is_spilled {
                scope.slots.push(id);
                Storage::Slot(scope.slots.len() as u32 - 1)
            } else {
                Storage::Local
            };
        }
    }

    fn spill_variables(&mut self, references: &[Reference]) {
        let mut lengths = SecondaryMap::<FunctionId, usize>::new();
        references.iter().for_each(|reference| lengths[self.scopes[reference.scope].function] += 1);
        for scope in self.scopes.values() {
            let is_value = |var: &Var| {
                let is_declared = matches!(var.kind, VarKind::Var | VarKind::Let | VarKind::Const | VarKind::Parameter);
                is_declared && var.is_used && !(var.is_fixed() && scope.is_once)
            };
            let count = scope.vars.iter().filter(|&&var| is_value(&self.vars[var])).count();
            if count > MANY_VARIABLES && count * lengths[scope.function] > MAX_VARIABLES_BY_REFERENCES {
                scope.vars.iter().for_each(|&var| self.vars[var].is_spilled = is_value(&self.vars[var]));
            }
        }
    }

    /// Keeps a way open from each reference to its variable's environment.
    fn link_environments(&mut self, references: &[Reference]) {
        for reference in references {
            let Some(var) = reference.meaning.var else { continue };
            let target = self.vars[var].scope;
            if !self.vars[var].is_captured || !self.scopes[target].allocates() {
                continue;
            }
            let (reader, owner) = (self.scopes[reference.scope].function, self.owner(var));
            let mut next = Some(reference.scope).filter(|_| reader != owner);
            while let Some(id) = next.filter(|&id| id != target) {
                let scope = &mut self.scopes[id];
                scope.has_link |= scope.function != reader && scope.allocates();
                self.functions[scope.function].needs_environment |= scope.function != owner;
                next = scope.parent;
            }
        }
    }
}
