//! Class definitions, fields and `super()`.

use super::Lower;
use super::call::Arguments;
use super::expression::Name;
use super::place::PropertyKey;
use crate::scope::{ClassInfo, ScopeId, VarId, node};
use aotc_ir::Value;
use aotc_ir::high::Op;
use oxc::ast::ast::{self, Class, ClassElement, MethodDefinition, MethodDefinitionKind, PropertyDefinition};

impl<'l, 'a> Lower<'l, 'a> {
    pub(super) fn class(&mut self, it: &'a Class<'a>, name: Name) -> Value {
        let class = &self.scopes.classes[&node(it)];
        let name = it.name().map_or(name, |name| Name::Known(self.out.intern(&name)));
        self.in_scope(class.scope, &[], |this| this.define_class(class, name))
    }

    fn define_class(&mut self, class: &'l ClassInfo<'a>, name: Name) -> Value {
        let (heritage, parent) = match class.syntax.heritage_expression() {
            Some(heritage) => {
                let heritage = self.expression(heritage);
                (heritage, self.routine("classParent", &[heritage]))
            }
            None => (self.hole(), self.builtin("FunctionPrototype")),
        };
        let func = self.func(class.constructor, if let Name::Known(text) = name { Some(text) } else { None }, None);
        let constructor = self.new_closure(class.constructor, func, parent);
        self.set_computed_name(constructor, name, "");
        let prototype = self.routine("makeClass", &[constructor, heritage]);
        self.initialize(class.prototype, prototype);
        self.initialize(class.itself, constructor);

        let elements = &class.syntax.body.body;
        for element in elements {
            match element {
                ClassElement::MethodDefinition(it) if !it.kind.is_constructor() => {
                    self.define_method(it, if it.r#static { constructor } else { prototype });
                }
                ClassElement::PropertyDefinition(it) => {
                    if let Some(&var) = self.scopes.field_keys.get(&node(&**it)) {
                        let key = self.written_key(&it.key).0;
                        let key = self.key_value(key);
                        self.initialize(var, key);
                    }
                }
                _ => {}
            }
        }
        self.label_methods(class.syntax, self.out.program.funcs[func].name);
        if let Some((function, var)) = class.fields_function {
            let closure = self.closure(function, None);
            self.initialize(var, closure);
        }
        class.name.inspect(|&var| self.initialize(var, constructor));
        self.add_brand(constructor, class.static_brand);
        for element in elements {
            match element {
                ClassElement::PropertyDefinition(it) if it.r#static => {
                    let scope = self.scopes.scope_of[&node(&**it)];
                    self.in_initializer(scope, constructor, |this| this.define_field(it, constructor));
                }
                ClassElement::StaticBlock(it) => {
                    let scope = self.scopes.scope_of[&node(&**it)];
                    self.in_initializer(scope, constructor, |this| this.statements(&it.body));
                }
                _ => {}
            }
        }
        constructor
    }

    fn define_method(&mut self, it: &'a MethodDefinition<'a>, target: Value) {
        let (prefix, routine) = match it.kind {
            MethodDefinitionKind::Get => ("get ", "defineGetter"),
            MethodDefinitionKind::Set => ("set ", "defineSetter"),
            _ => ("", "defineMethod"),
        };
        let (key, name) = self.written_key(&it.key);
        self.at(it.span);
        let function = self.named_closure(node(&*it.value), name, prefix);
        if let ast::PropertyKey::PrivateIdentifier(id) = &it.key {
            let private = self.scopes.privates[&node(&**id)];
            let holder = match it.kind {
                MethodDefinitionKind::Get => private.getter,
                MethodDefinitionKind::Set => private.setter,
                _ => private.method,
            };
            holder.inspect(|&var| self.initialize(var, function));
        } else {
            let key = self.key_value(key);
            self.routine(routine, &[target, key, function]);
        }
    }

    fn in_initializer(&mut self, scope: ScopeId, this: Value, code: impl FnOnce(&mut Self)) {
        let receiver = self.scopes.receiver(scope);
        let mut initial = Vec::from_iter(receiver.this.map(|var| (var, this)));
        initial.extend(receiver.new_target.map(|var| (var, self.undefined())));
        let completion = self.completion.take();
        self.in_scope(scope, &initial, code);
        self.completion = completion;
    }

    fn add_brand(&mut self, object: Value, brand: Option<VarId>) {
        if let Some(brand) = brand {
            let (key, value) = (self.private_key(brand), self.boolean(true));
            self.define(object, key, value);
        }
    }

    fn define_field(&mut self, it: &'a PropertyDefinition<'a>, object: Value) {
        let (key, name) = match (self.scopes.field_keys.get(&node(it)), &it.key) {
            (Some(&var), _) => {
                let key = self.read_var(var, false);
                (PropertyKey::Computed(key), Name::Computed(key))
            }
            (None, ast::PropertyKey::PrivateIdentifier(id)) => {
                (self.private_key(self.scopes.privates[&node(&**id)].key), self.written_key(&it.key).1)
            }
            (None, key) => self.written_key(key),
        };
        let value = match &it.value {
            Some(value) => self.named_expression(value, name),
            None => self.undefined(),
        };
        self.at(it.span);
        self.define(object, key, value);
    }

    pub(super) fn initialize_fields(&mut self, class: &'l ClassInfo<'a>, instance: Value) {
        self.in_initializer(class.fields_scope, instance, |this| {
            this.add_brand(instance, class.brand);
            for element in &class.syntax.body.body {
                match element {
                    ClassElement::PropertyDefinition(it) if !it.r#static => this.define_field(it, instance),
                    _ => {}
                }
            }
        });
    }

    pub(super) fn super_call(&mut self, arguments: impl FnOnce(&mut Self) -> Arguments) -> Value {
        let scopes = self.scopes;
        let receiver = scopes.receiver(self.scope);
        let (Some(this), Some(class)) = (receiver.this, receiver.class) else { return self.undefined() };
        let (callee, new_target) = (self.read_hidden(receiver.callee), self.read_hidden(receiver.new_target));
        let parent = self.emit(Op::PrototypeOf, &[callee]);
        let arguments = arguments(self);
        let instance = self.construct(parent, new_target, arguments, "Super constructor");

        let is_bound = self.is_initialized(this);
        self.when(is_bound, true, |lower| {
            lower.throw_error("throwReferenceError", "Super constructor may only be called once")
        });
        self.write_var(this, instance);
        let class = &scopes.classes[&class];
        match class.fields_function {
            Some((_, var)) => {
                let (function, text) = (self.read_var(var, false), self.out.intern("fields"));
                self.emit(Op::Call(text), &[function, instance]);
            }
            None => self.initialize_fields(class, instance),
        }
        instance
    }
}
