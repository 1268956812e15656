//! References: whatever can be read, assigned or deleted, with its base and key already evaluated.

use super::Lower;
use super::expression::Name;
use crate::call_target::is_call_target;
use crate::scope::{Node, Private, Storage, Use, VarId, node};
use aotc_ir::Value;
use aotc_ir::high::{Constant, Key, Op, Type, UnaryOp};
use oxc::ast::ast::{Expression, MemberExpression, SimpleAssignmentTarget};
use oxc::span::GetSpan;

#[derive(Clone, Copy)]
pub enum PropertyKey {
    Named(Key),
    Computed(Value),
}

#[derive(Clone, Copy)]
pub enum Place<'a> {
    Name(Use<'a>),
    /// Inside `with`: the object that has the name, or the hole.
    Dynamic(Value, Use<'a>),
    Property(Value, PropertyKey),
    Super {
        base: Value,
        key: Value,
        this: Value,
    },
    Private(Value, Private),
    /// A hidden slot, in a built-in.
    Hidden(Value, u8, Type),
}

impl Place<'_> {
    /// The `this` for a call of what is there, unless that depends on a `with`.
    pub fn receiver(self) -> Option<Value> {
        match self {
            Place::Property(object, _) | Place::Private(object, _) | Place::Super { this: object, .. } => Some(object),
            Place::Name(_) | Place::Dynamic(..) | Place::Hidden(..) => None,
        }
    }
}

impl<'a> Lower<'_, 'a> {
    /// A constant name or symbol goes by the named operations.
    pub(super) fn property_key(&self, key: Value) -> PropertyKey {
        let program = &self.out.program;
        match self.b.body[key].op {
            Op::Const(Constant::String(text)) if !program.strings.may_be_numeric(text) => {
                PropertyKey::Named(Key::String(text))
            }
            Op::Const(Constant::Cell(cell))
                if matches!(program.cells[cell], aotc_ir::high::StaticCell::Symbol { .. }) =>
            {
                PropertyKey::Named(Key::Symbol(cell))
            }
            _ => PropertyKey::Computed(key),
        }
    }

    pub(super) fn key_value(&mut self, key: PropertyKey) -> Value {
        match key {
            PropertyKey::Named(key) => self.constant(key.into()),
            PropertyKey::Computed(key) => key,
        }
    }

    pub(super) fn private_key(&mut self, var: VarId) -> PropertyKey {
        match self.scopes.vars[var].storage {
            Storage::Static => PropertyKey::Named(Key::Symbol(self.static_cell(var))),
            _ => PropertyKey::Computed(self.read_var(var, false)),
        }
    }

    pub(super) fn define(&mut self, object: Value, key: PropertyKey, value: Value) {
        match key {
            PropertyKey::Named(key) => self.emit(Op::DefineNamed(key), &[object, value]),
            PropertyKey::Computed(key) => self.routine("createDataProperty", &[object, key, value]),
        };
    }

    pub(super) fn name_place(&mut self, identifier: Node) -> Place<'a> {
        let scopes = self.scopes;
        let name = scopes.uses[&identifier];
        if !name.is_dynamic {
            return Place::Name(name);
        }
        let home = name.var.map(|var| scopes.vars[var].scope);
        let mut found = self.hole();
        for var in
            scopes.chain(self.scope).take_while(|&scope| Some(scope) != home).filter_map(|it| scopes.scopes[it].object)
        {
            let args = [found, self.read_var(var, false), self.string(name.name)];
            found = self.routine("withLookup", &args);
        }
        Place::Dynamic(found, name)
    }

    pub(super) fn place(&mut self, target: &'a SimpleAssignmentTarget<'a>) -> Place<'a> {
        if let SimpleAssignmentTarget::AssignmentTargetIdentifier(it) = target {
            return self.name_place(node(&**it));
        }
        match target.get_expression().map(Expression::get_inner_expression) {
            Some(Expression::Identifier(it)) => self.name_place(node(&**it)),
            Some(inner) => self.member_place(inner.to_member_expression()),
            None => self.member_place(target.to_member_expression()),
        }
    }

    pub(super) fn member_place(&mut self, member: &'a MemberExpression<'a>) -> Place<'a> {
        let is_super = member.object().is_super();
        let object = if is_super { self.this() } else { self.expression(member.object()) };
        if member.optional() {
            self.cut_if_nullish(object);
        }
        let key = match member {
            MemberExpression::StaticMemberExpression(it) => {
                self.at(it.property.span);
                if is_call_target(it) {
                    self.throw_error("throwReferenceError", "Invalid left-hand side in assignment");
                }
                let name = it.property.name.as_str();
                match self.library.fields.get(name) {
                    _ if !self.is_builtin() || !name.starts_with('$') => {}
                    Some(&(slot, ty)) => return Place::Hidden(object, slot, ty),
                    None => drop(self.error(it.property.span, format!("no class has a hidden slot `{name}`"))),
                }
                PropertyKey::Named(self.out.key(name))
            }
            MemberExpression::ComputedMemberExpression(it) => {
                let key = self.expression(&it.expression);
                self.at_operator("[", it.object.span(), it.expression.span());
                self.property_key(key)
            }
            MemberExpression::PrivateFieldExpression(it) => {
                self.at(it.field.span);
                let private = self.scopes.privates[&node(&it.field)];
                if private.method.or(private.getter).or(private.setter).is_some() {
                    return Place::Private(object, private);
                }
                self.private_key(private.key)
            }
        };
        if !is_super {
            return Place::Property(object, key);
        }
        let home = self.read_hidden(self.scopes.receiver(self.scope).home);
        let home = self.assume(home, Type::OBJECT);
        Place::Super { base: self.emit(Op::PrototypeOf, &[home]), key: self.key_value(key), this: object }
    }

    pub(super) fn member(&mut self, member: &'a MemberExpression<'a>) -> Value {
        if let Some(resolved) = self.namespace_member(member) {
            return self.read_import(resolved);
        }
        if let Some(value) = self.read_from_arguments(member) {
            return value;
        }
        let place = self.member_place(member);
        self.load(place)
    }

    /// Strict code may assign only to a global that exists before the value is computed. Nothing for other places.
    pub(super) fn is_resolved(&mut self, place: Place<'a>) -> Option<Value> {
        let Place::Name(Use { name, var: None, .. }) = place else { return None };
        (self.is_strict() && !self.is_builtin()).then(|| {
            let args = [self.builtin("globalObject"), self.string(name)];
            self.routine("hasProperty", &args)
        })
    }

    /// Converts a key, so that a read and a write between them do so only once.
    pub(super) fn settle(&mut self, place: Place<'a>) -> Place<'a> {
        match place {
            Place::Property(object, PropertyKey::Computed(key)) => {
                // A base that has no properties throws before the key is converted.
                let is_nullish = self.is(object, Type::NULLISH);
                self.when(is_nullish, true, |this| _ = this.routine("throwNullishBase", &[object, key]));
                Place::Property(object, PropertyKey::Computed(self.unary(UnaryOp::ToPropertyKey, key)))
            }
            Place::Super { base, key, this } => {
                Place::Super { base, key: self.unary(UnaryOp::ToPropertyKey, key), this }
            }
            _ => place,
        }
    }

    /// The name that a value gets from being assigned to a place.
    pub(super) fn name_for(&mut self, place: Place<'a>, value: &Expression) -> Name {
        match place {
            Place::Name(name) | Place::Dynamic(_, name)
                if value.without_parentheses().is_anonymous_function_definition() =>
            {
                Name::Known(self.out.intern(name.name))
            }
            _ => Name::None,
        }
    }

    /// Runs `inside` on the object of a `with` and the key, if there is such an object, or else `outside`.
    fn dynamically(
        &mut self,
        (object, name): (Value, Use),
        inside: impl FnOnce(&mut Self, [Value; 3]) -> Value,
        outside: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let is_found = self.is(object, Type::OBJECT);
        let inside = |this: &mut Self| {
            let args = [this.assume(object, Type::OBJECT), this.string(name.name), this.boolean(this.is_strict())];
            inside(this, args)
        };
        self.select(is_found, inside, outside)
    }

    pub(super) fn load(&mut self, place: Place<'a>) -> Value {
        self.read_place(place, true)
    }

    pub(super) fn load_if_present(&mut self, place: Place<'a>) -> Value {
        self.read_place(place, false)
    }

    fn read_place(&mut self, place: Place<'a>, is_required: bool) -> Value {
        match place {
            Place::Name(name) => self.read_name(name, is_required),
            Place::Dynamic(object, name) => self.dynamically(
                (object, name),
                |this, args| this.routine("withGet", &args),
                |this| this.read_name(name, is_required),
            ),
            Place::Property(object, PropertyKey::Named(key)) => self.emit(Op::GetNamed(key), &[object]),
            Place::Property(object, PropertyKey::Computed(key)) => self.emit(Op::GetKeyed, &[object, key]),
            Place::Super { base, key, this } => self.routine("superGet", &[base, key, this]),
            Place::Hidden(object, slot, ty) => self.emit(Op::LoadHidden(slot, ty), &[object]),
            Place::Private(object, private) => {
                self.check_brand(object, private);
                match private.method {
                    Some(method) => self.read_var(method, false),
                    None => self.call_private(private.getter, private, &[object], "was defined without a getter"),
                }
            }
        }
    }

    pub(super) fn store(&mut self, place: Place<'a>, value: Value) {
        let is_strict = self.is_strict();
        match place {
            Place::Name(name) => {
                self.write_name(name, value);
                value
            }
            Place::Dynamic(object, name) => self.dynamically(
                (object, name),
                |this, [object, key, is_strict]| this.routine("withSet", &[object, key, is_strict, value]),
                |this| {
                    this.write_name(name, value);
                    value
                },
            ),
            Place::Property(object, PropertyKey::Named(key)) => {
                self.emit(Op::SetNamed(key, is_strict), &[object, value])
            }
            Place::Property(object, PropertyKey::Computed(key)) => {
                self.emit(Op::SetKeyed(is_strict), &[object, key, value])
            }
            Place::Super { base, key, this } => {
                let is_strict = self.boolean(is_strict);
                self.routine("superSet", &[base, key, this, value, is_strict])
            }
            Place::Hidden(object, slot, ty) => {
                let value = self.assume(value, ty);
                self.emit(Op::StoreHidden(slot), &[object, value])
            }
            Place::Private(object, private) => {
                self.check_brand(object, private);
                let fault = if private.method.is_some() { "is not writable" } else { "was defined without a setter" };
                self.call_private(private.setter, private, &[object, value], fault)
            }
        };
    }

    /// Reading a private name that is missing throws.
    fn check_brand(&mut self, object: Value, private: Private) {
        let brand = self.private_key(private.key);
        self.load(Place::Property(object, brand));
    }

    fn call_private(&mut self, accessor: Option<VarId>, private: Private, args: &[Value], fault: &str) -> Value {
        let name = self.scopes.vars[private.method.or(private.getter).or(private.setter).unwrap_or(private.key)].name;
        let Some(accessor) = accessor else {
            self.throw_error("throwTypeError", &format!("'#{name}' {fault}"));
            return self.undefined();
        };
        let (function, text) = (self.read_var(accessor, false), self.out.intern(name));
        self.emit(Op::Call(text), &[&[function], args].concat())
    }

    pub(super) fn delete(&mut self, operand: &'a Expression<'a>) -> Value {
        let operand = operand.get_inner_expression();
        match operand {
            Expression::Identifier(it) => {
                let place = self.name_place(node(&**it));
                self.delete_place(place)
            }
            Expression::ChainExpression(it) if it.expression.is_member_expression() => {
                self.chain(Constant::Bool(true), |this| {
                    let place = this.member_place(it.expression.to_member_expression());
                    this.delete_place(place)
                })
            }
            _ if operand.is_member_expression() => {
                let place = self.member_place(operand.to_member_expression());
                self.delete_place(place)
            }
            _ => {
                self.discard(operand);
                self.boolean(true)
            }
        }
    }

    fn delete_place(&mut self, place: Place<'a>) -> Value {
        let (object, key) = match place {
            Place::Name(name) if self.declared(name).is_none() => {
                (self.builtin("globalObject"), self.string(name.name))
            }
            Place::Property(object, key) => (object, self.key_value(key)),
            Place::Dynamic(object, name) => {
                let outside = |this: &mut Self| this.delete_place(Place::Name(name));
                return self.dynamically((object, name), |this, args| this.routine("deleteKeyed", &args), outside);
            }
            Place::Super { .. } => {
                self.throw_error("throwReferenceError", "Unsupported reference to 'super'");
                return self.boolean(false);
            }
            Place::Name(_) | Place::Private(..) | Place::Hidden(..) => return self.boolean(false),
        };
        let is_strict = self.boolean(self.is_strict());
        self.routine("deleteKeyed", &[object, key, is_strict])
    }
}
