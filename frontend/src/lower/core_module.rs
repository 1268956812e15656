//! Runs the modules under `runtime/modules`, and links them with the built-ins in both directions.

use super::Lower;
use super::module_glue::Glue;
use crate::modules::{Core, ModuleId, Modules};
use crate::output::Output;
use aotc_ir::Value;
use aotc_ir::high::{Constant, Op};
use oxc::ast::ast::Expression;

fn is_core_file(modules: &Modules, file: u32) -> bool {
    modules.by_file.get(&file).is_some_and(|&id| modules.all[id].core.is_some())
}

pub(super) fn is_glue_file(modules: &Modules, file: u32) -> bool {
    modules.by_file.get(&file).is_some_and(|&id| modules.all[id].is_glue)
}

/// Like the built-ins, their functions have no frames in stack traces and no source text.
pub(super) fn hide_functions(modules: &Modules, out: &mut Output) {
    let is_hidden = |file| is_core_file(modules, file) || is_glue_file(modules, file);
    for func in out.program.funcs.values_mut().filter(|func| is_hidden(func.origin.file)) {
        (func.label, func.source_bytes) = (None, 0);
    }
}

impl<'a> Lower<'_, 'a> {
    /// Gives the object that stands for a missing module, or else a mark that the module has run.
    pub(super) fn run_core_module(&mut self, id: ModuleId) -> Value {
        let module = &self.modules.all[id];
        if module.core == Some(Core::Missing) {
            let name = self.file_name(id);
            let name = self.string(&name);
            return self.routine("createMissingModule", &[name]);
        }
        for &import in &module.imports {
            self.call_glue(Glue::Require(import));
        }
        let body = self.top_level(id);
        self.emit(Op::CallRoutine(body), &[]);
        self.boolean(true)
    }

    /// The variable is read in a routine of the program's, since the midend takes it that no built-in reads one.
    pub(super) fn core_export(&mut self, id: ModuleId, name: &str) -> Option<Value> {
        let index = self.modules.core_exports.keys().position(|&key| key == (id, name))?;
        Some(self.call_glue(Glue::CoreExport(id, index)))
    }

    /// `$coreExport`.
    pub(super) fn lazy_export(
        &mut self,
        module: &'a str,
        name: &'a str,
        otherwise: Option<&'a Expression<'a>>,
    ) -> Value {
        let export = self.modules.lazy.get(&(module, name)).copied().and_then(|id| self.core_export(id, name));
        export.or_else(|| otherwise.map(|it| self.expression(it))).unwrap_or_else(|| {
            self.throw_error("throwNotLinked", name);
            self.undefined()
        })
    }

    /// In these modules, `Symbol.iterator` and its like are constants, so the linker sees that they are no names.
    pub(super) fn well_known_symbol(&self, expression: &Expression) -> Option<Constant> {
        let Expression::StaticMemberExpression(it) = expression else { return None };
        if !it.object.is_specific_id("Symbol") || !is_core_file(self.modules, self.origin.file) {
            return None;
        }
        let (first, rest) = it.property.name.as_str().split_at_checked(1)?;
        self.library.constant(&format!("symbol{}{rest}", first.to_ascii_uppercase()))
    }

    /// In these modules, `$name` is the constant `name` of the built-ins.
    pub(super) fn lent_constant(&self, name: &str) -> Option<Constant> {
        let name = name.strip_prefix('$').filter(|_| is_core_file(self.modules, self.origin.file))?;
        self.library.constant(name)
    }
}
