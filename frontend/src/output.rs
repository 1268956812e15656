//! The program as it is being built, the errors so far, and the functions whose code is still to come.

use crate::diagnostic::{Diagnostic, MAX_ERRORS};
use crate::scope::FunctionId;
use aotc_ir::high::{
    CellId, Constant, FuncId, FuncKind, Key, Program, Property, Scope, ScopeSlot, Slot, SourceFile, StaticCell,
    StaticObject, StrId,
};
use aotc_layout::cell::kind;
use aotc_layout::object::attributes;
use oxc::span::Span;

#[derive(Default)]
pub struct Output {
    pub program: Program,
    pub errors: Vec<Diagnostic>,
    pub queue: Vec<(FunctionId, FuncId)>,
}

/// A variable with a static environment to itself, so that it is linked only if it is used.
#[derive(Clone, Copy)]
pub struct StaticVariable {
    pub environment: CellId,
    pub slot: Slot,
}

impl Output {
    pub fn add_file(&mut self, name: &str, text: &str) -> u32 {
        self.program.files.push(SourceFile { name: name.to_owned(), text: text.to_owned() });
        self.program.files.len() as u32 - 1
    }

    pub fn diagnostic(&self, file: u32, span: Span, message: impl Into<String>) -> Diagnostic {
        let file = &self.program.files[file as usize];
        Diagnostic::at(&file.name, &file.text, span, message)
    }

    pub fn error(&mut self, file: u32, span: Span, message: impl Into<String>) {
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(self.diagnostic(file, span, message));
        }
    }

    pub fn intern(&mut self, text: &str) -> StrId {
        self.program.strings.intern(text)
    }

    pub fn key(&mut self, text: &str) -> Key {
        Key::String(self.intern(text))
    }

    pub fn add_object(&mut self, object: StaticObject) -> CellId {
        self.program.cells.push(StaticCell::Object(object))
    }

    pub fn object_mut(&mut self, cell: CellId) -> Option<&mut StaticObject> {
        match &mut self.program.cells[cell] {
            StaticCell::Object(object) => Some(object),
            _ => None,
        }
    }

    pub fn add_array(&mut self, prototype: Option<CellId>, elements: Vec<Constant>) -> CellId {
        let hidden = vec![Constant::number(elements.len() as f64)];
        self.add_object(StaticObject { kind: kind::ARRAY, prototype, hidden, elements, ..StaticObject::default() })
    }

    pub fn add_function(&mut self, func: FuncId, prototype: Option<CellId>) -> CellId {
        let code = &self.program.funcs[func];
        let kind = match code.kind {
            FuncKind::Constructor => kind::CONSTRUCTOR,
            FuncKind::SelfConstructor => kind::SELF_CONSTRUCTOR,
            FuncKind::Function | FuncKind::Routine => kind::FUNCTION,
        };
        let (function, is_builtin) = (Some((func, Constant::Undefined)), code.is_builtin);
        self.add_object(StaticObject { kind, prototype, function, is_builtin, ..StaticObject::default() })
    }

    /// Adds or replaces a property of a static object. A function that has any must list them all.
    pub fn define(&mut self, cell: CellId, key: Key, property: Property) {
        let Some(object) = self.object_mut(cell) else { return };
        if let Some(old) = object.properties.iter_mut().find(|old| old.0 == key) {
            old.1 = property;
            return;
        }
        let (Some((func, _)), true) = (object.function, object.properties.is_empty()) else {
            return object.properties.push((key, property));
        };
        let func = &self.program.funcs[func];
        let listed = [("length", Constant::number(func.length.into())), ("name", Constant::String(func.name))]
            .map(|(name, value)| (self.key(name), Property::Data { value, attributes: attributes::CONFIGURABLE }));
        if let Some(object) = self.object_mut(cell) {
            object.properties.extend(listed);
        }
        self.define(cell, key, property);
    }

    pub fn add_variable(&mut self, name: &str, initial: Constant, is_constant: bool) -> StaticVariable {
        let scope = self.program.scopes.push(Scope { slots: vec![ScopeSlot { name: name.to_owned(), is_constant }] });
        let environment = self.program.cells.push(StaticCell::Environment { scope, slots: vec![initial] });
        StaticVariable { environment, slot: Slot { scope, index: 0 } }
    }
}
