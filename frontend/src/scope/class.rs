//! The scopes and hidden variables of a class.
//!
//! Initialisers run in place: static ones in the function that defines the class, and those of an
//! instance in its constructor. Their scopes lie directly inside the class's all the same, so they
//! never see the constructor's parameters.

use super::collect::Collector;
use super::{ClassInfo, Code, FunctionId, Private, ScopeId, VarId, VarKind, node};
use crate::literal::is_known_key;
use oxc::ast::ast::{Class, ClassElement, MethodDefinitionKind, PrivateIdentifier, PropertyDefinition, PropertyKey};
use oxc::ast_visit::Visit;
use oxc::span::Span;
use oxc::syntax::line_terminator::is_line_terminator;
use rustc_hash::FxHashMap;

impl<'a> Collector<'_, 'a> {
    pub(super) fn class(&mut self, class: &'a Class<'a>) {
        let scope = self.at.scope;
        self.all.scopes[scope].is_strict = true;
        let name = class.id.as_ref().map(|id| self.all.declare(scope, id.name.as_str(), VarKind::Const));
        class.heritage_expression().inspect(|heritage| self.visit_expression(heritage));
        let extends_function = class.heritage_expression().is_some_and(|heritage| self.may_be_function(heritage));
        let outer_extends_function = std::mem::replace(&mut self.extends_function, extends_function);
        let [brand, static_brand] = self.declare_privates(class);
        let prototype = self.all.add_var(scope, "prototype", VarKind::Internal);
        let itself = self.all.add_var(scope, "class", VarKind::Internal);
        let elements = &class.body.body;
        for key in elements.iter().filter_map(ClassElement::property_key) {
            self.visit_property_key(key);
        }
        // No method or initialiser can run before the class has its name.
        name.inspect(|&name| self.mark_ready(name));

        let constructor = self.constructor(class, prototype);
        let receiver = self.receiver_of(self.all.functions[constructor].scope);
        let mut properties = receiver.assigned_names();
        let fields_function = receiver.calls_super_from_arrow.then(|| {
            let function = self.add_function(Code::Fields(node(class)), class.span, Some(scope), true);
            (function, self.all.add_var(scope, "fields", VarKind::Internal))
        });
        if let Some((_, var)) = fields_function {
            self.refer_from_super_calls(constructor, var);
        }
        let fields_scope = self.initializer_scope(fields_function.map_or(constructor, |it| it.0), prototype);
        if let Some(brand) = brand {
            self.in_body(fields_scope, |this| this.refer_to(brand));
            properties.insert("#".into());
        }

        let function = self.all.scopes[scope].function;
        for element in elements {
            match element {
                ClassElement::MethodDefinition(it) if !it.kind.is_constructor() => {
                    let method = match it.r#static {
                        true => self.method(&it.value, self.without_static(it.span), itself),
                        false => self.method(&it.value, it.span, prototype),
                    };
                    self.function_body(method);
                }
                ClassElement::PropertyDefinition(it) if it.r#static => {
                    let inner = self.initializer_scope(function, itself);
                    self.all.scope_of.insert(node(&**it), inner);
                    self.field(it, inner);
                }
                ClassElement::PropertyDefinition(it) => {
                    let prefix = if it.key.is_private_identifier() { "#" } else { "" };
                    properties
                        .insert(it.key.name().map_or(it.span.start.to_string(), |name| format!("{prefix}{name}")));
                    self.field(it, fields_scope);
                }
                ClassElement::StaticBlock(it) => {
                    let inner = self.initializer_scope(function, itself);
                    self.all.scope_of.insert(node(&**it), inner);
                    self.in_body(inner, |this| this.body(&it.body));
                }
                ClassElement::AccessorProperty(it) => {
                    self.out.error(self.file, it.span, "SyntaxError: `accessor` fields are not supported");
                }
                _ => {}
            }
        }
        self.privates.pop();
        let info = ClassInfo {
            syntax: class,
            scope,
            name,
            constructor,
            prototype,
            itself,
            brand,
            static_brand,
            fields_scope,
            fields_function,
            instance_properties: properties.len(),
        };
        self.all.classes.insert(node(class), info);
        self.extends_function = outer_extends_function;
    }

    /// The source text of a static method starts after that word, and after any comments that follow it.
    fn without_static(&self, span: Span) -> Span {
        let text = span.source_text(&self.out.program.files[self.file as usize].text);
        let mut rest = text.strip_prefix("static").unwrap_or(text);
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
            let after_comment = match rest.get(..2) {
                Some("//") => rest.split_once(is_line_terminator),
                Some("/*") => rest[2..].split_once("*/"),
                _ => None,
            };
            match after_comment {
                Some((_, after)) => rest = after,
                None => return Span::new(span.end - rest.len() as u32, span.end),
            }
        }
    }

    /// Gives the brands of the instances and of the class itself.
    fn declare_privates(&mut self, class: &'a Class<'a>) -> [Option<VarId>; 2] {
        let scope = self.at.scope;
        let mut brands = [None, None];
        let mut privates = FxHashMap::default();
        for element in &class.body.body {
            let Some(PropertyKey::PrivateIdentifier(id)) = element.property_key() else { continue };
            let name = id.name.as_str();
            let kind = element.method_definition_kind();
            let mut new_key = || self.all.add_var(scope, name, VarKind::PrivateName);
            let key = match kind {
                Some(_) => *brands[usize::from(element.r#static())].get_or_insert_with(new_key),
                None => new_key(),
            };
            let private = privates.entry(name).or_insert(Private { key, method: None, getter: None, setter: None });
            let holder = match kind {
                Some(MethodDefinitionKind::Get) => &mut private.getter,
                Some(MethodDefinitionKind::Set) => &mut private.setter,
                Some(_) => &mut private.method,
                None => continue,
            };
            *holder = Some(self.all.add_var(scope, name, VarKind::Internal));
        }
        self.privates.push(privates);
        brands
    }

    pub(super) fn private_use(&mut self, it: &PrivateIdentifier<'a>) {
        let Some(&private) = self.privates.iter().rev().find_map(|names| names.get(it.name.as_str())) else {
            let message = format!("SyntaxError: Private field '#{}' must be declared in an enclosing class", it.name);
            return self.out.error(self.file, it.span, message);
        };
        self.all.privates.insert(node(it), private);
        for var in [Some(private.key), private.method, private.getter, private.setter].into_iter().flatten() {
            self.refer_to(var);
        }
    }

    fn constructor(&mut self, class: &'a Class<'a>, prototype: VarId) -> FunctionId {
        let written = class.body.body.iter().find_map(|element| match element {
            ClassElement::MethodDefinition(it) if it.kind.is_constructor() => Some(&it.value),
            _ => None,
        });
        let function = match written {
            Some(code) => self.method(code, class.span, prototype),
            None => self.add_function(Code::DefaultConstructor, class.span, Some(self.at.scope), true),
        };
        let scope = self.all.functions[function].scope;
        self.receiver_of(scope).class = Some(node(class));
        if class.heritage.is_some() {
            self.receiver_of(scope).this = Some(self.all.add_var(scope, "this", VarKind::LateThis));
            if written.is_none() {
                self.in_body(scope, Self::super_call);
            }
        }
        self.function_body(function);
        function
    }

    pub(super) fn super_call(&mut self) {
        self.refer_to_receiver("this", |receiver| &mut receiver.this);
        self.refer_to_receiver("new.target", |receiver| &mut receiver.new_target);
        self.refer_to_receiver("constructor", |receiver| &mut receiver.callee);
        let (here, constructor) = (self.at.scope, self.receiver_of(self.at.scope).scope);
        if self.all.scopes[here].function != self.all.scopes[constructor].function {
            self.receiver_of(here).calls_super_from_arrow = true;
        }
    }

    /// Each `super()` reads the constructor, so those reads show where they are.
    fn refer_from_super_calls(&mut self, constructor: FunctionId, var: VarId) {
        let scope = self.all.functions[constructor].scope;
        let callee = self.receiver_of(scope).callee;
        let inside = self.all.references.iter().rev().take_while(|it| self.all.chain(it.scope).any(|it| it == scope));
        let places: Vec<_> = inside.filter(|it| it.meaning.var == callee).map(|it| it.scope).collect();
        for place in places {
            self.in_body(place, |this| this.refer_to(var));
        }
    }

    fn initializer_scope(&mut self, function: FunctionId, home: VarId) -> ScopeId {
        let scope = self.add_scope(Some(self.at.scope), function, None, true);
        self.receiver_of(scope).home = Some(home);
        scope
    }

    fn field(&mut self, it: &'a PropertyDefinition<'a>, scope: ScopeId) {
        let key = (!is_known_key(&it.key)).then(|| self.all.add_var(self.at.scope, "key", VarKind::Internal));
        self.all.field_keys.extend(key.map(|key| (node(it), key)));
        self.in_body(scope, |this| {
            key.inspect(|&key| this.refer_to(key));
            if let PropertyKey::PrivateIdentifier(id) = &it.key {
                this.private_use(id);
            }
            it.value.as_ref().inspect(|value| this.visit_expression(value));
        });
    }
}
