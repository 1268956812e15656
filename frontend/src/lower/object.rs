//! Object and array literals.

use super::Lower;
use super::data::Run;
use super::expression::Name;
use super::place::PropertyKey;
use crate::scope::node;
use aotc_ir::Value;
use aotc_ir::high::{Constant, Key, LayoutId, Op, Shape, UnaryOp};
use aotc_layout::cell::kind;
use aotc_layout::object::{MAX_CAPACITY, attributes};
use oxc::ast::ast::{
    self, ArrayExpression, ArrayExpressionElement, Expression, ObjectExpression, ObjectProperty, ObjectPropertyKind,
    PropertyKind,
};

/// The inline slots of an object that will probably get more properties.
const OPEN_CAPACITY: usize = 4;
/// What a literal allows for the properties that are spread into it.
const SPREAD_CAPACITY: usize = 6;
/// A longer array literal is copied from static data if it can be, and else grows one element at a time.
pub const MAX_INLINE_ELEMENTS: usize = 64;

/// A part of an array literal or of an argument list.
pub enum Item<'a> {
    Value(&'a Expression<'a>),
    Spread(&'a ast::SpreadElement<'a>),
    Hole,
    Data(&'a [ArrayExpressionElement<'a>]),
}

impl<'a> Lower<'_, 'a> {
    pub(super) fn empty_object(&mut self, prototype: Option<Value>) -> Value {
        let prototype = prototype.unwrap_or_else(|| self.builtin("ObjectPrototype"));
        let shape = Shape { kind: kind::ORDINARY, capacity: OPEN_CAPACITY as u8, layout: LayoutId::EMPTY };
        self.emit(Op::NewObject(shape), &[prototype])
    }

    pub(super) fn static_list(&mut self, elements: Vec<Constant>) -> Value {
        let prototype = self.builtin_cell("ArrayPrototype");
        let list = self.out.add_array(prototype, elements);
        self.cell(list)
    }

    pub(super) fn copy_list(&mut self, list: Value, start: usize) -> Value {
        let start = self.integer(start);
        self.routine("copyListFrom", &[list, start])
    }

    pub(super) fn array_literal(&mut self, it: &'a ArrayExpression<'a>) -> Value {
        if it.elements.len() > MAX_INLINE_ELEMENTS
            && let Some(constants) = it.elements.iter().map(|it| self.out.literal(it.as_expression()?)).collect()
        {
            let list = self.static_list(constants);
            return self.copy_list(list, 0);
        }
        let runs = self.runs(it.elements.as_slice());
        if let [Run::Data(elements)] = runs[..] {
            return self.parse_data(elements);
        }
        self.list(runs.into_iter().map(|run| match run {
            Run::Code(ArrayExpressionElement::SpreadElement(it)) => Item::Spread(it),
            Run::Code(ArrayExpressionElement::Elision(_)) => Item::Hole,
            Run::Code(element) => Item::Value(element.to_expression()),
            Run::Data(elements) => Item::Data(elements),
        }))
    }

    pub(super) fn list(&mut self, items: impl Iterator<Item = Item<'a>>) -> Value {
        let mut items = items.peekable();
        let mut leading = Vec::new();
        while let Some(item) =
            items.next_if(|item| matches!(item, Item::Value(_) | Item::Hole) && leading.len() < MAX_INLINE_ELEMENTS)
        {
            leading.push(if let Item::Value(it) = item { self.expression(it) } else { self.hole() });
        }
        let list = self.emit(Op::NewArray, &leading);
        for item in items {
            match item {
                Item::Value(it) => {
                    let value = self.expression(it);
                    self.emit(Op::ArrayPush, &[list, value])
                }
                Item::Spread(it) => {
                    self.forbid_in_builtins(it.span, "spread");
                    let iterable = self.spread_operand(&it.argument);
                    self.at(it.span);
                    self.routine("spreadInto", &[list, iterable])
                }
                Item::Hole => self.routine("appendElision", &[list]),
                Item::Data(elements) => {
                    let args = [list, self.parse_data(elements), self.integer(0)];
                    self.emit(Op::ArrayExtend, &args)
                }
            };
        }
        list
    }

    /// Evaluates a key. Also gives the name that a function gets from it.
    pub(super) fn written_key(&mut self, key: &'a ast::PropertyKey<'a>) -> (PropertyKey, Name) {
        if let Some(text) = self.out.key_text(key) {
            let key = match key {
                _ if !self.out.program.strings.may_be_numeric(text) => PropertyKey::Named(Key::String(text)),
                ast::PropertyKey::NumericLiteral(it) => {
                    PropertyKey::Computed(self.constant(Constant::number(it.value)))
                }
                _ => PropertyKey::Computed(self.constant(Constant::String(text))),
            };
            return (key, Name::Known(text));
        }
        let value = self.expression(key.to_expression());
        match self.property_key(value) {
            PropertyKey::Computed(value) => {
                let key = self.unary(UnaryOp::ToPropertyKey, value);
                (PropertyKey::Computed(key), Name::Computed(key))
            }
            named => (named, Name::Computed(value)),
        }
    }

    fn sets_prototype(&self, it: &ObjectProperty) -> bool {
        let is_plain = it.kind == PropertyKind::Init && !it.computed && !it.shorthand && !it.method;
        is_plain && it.key.is_specific_static_name("__proto__") && !self.is_json()
    }

    pub(super) fn is_json(&self) -> bool {
        self.current_module().is_some_and(|it| self.modules.all[it].is_json)
    }

    pub(super) fn object_literal(&mut self, it: &'a ObjectExpression<'a>) -> Value {
        match self.scopes.scope_of.get(&node(it)) {
            Some(&scope) => self.in_scope(scope, &[], |this| {
                let object = this.object_with_properties(it);
                // The scope is there for the home object of the methods.
                this.initialize(this.scopes.scopes[scope].vars[0], object);
                object
            }),
            None => self.object_with_properties(it),
        }
    }

    fn object_with_properties(&mut self, it: &'a ObjectExpression<'a>) -> Value {
        let mut members = it.properties.as_slice();
        let prototype = match members.first().and_then(|first| first.as_property()) {
            Some(first) if self.sets_prototype(first) && first.value.is_null() => {
                members = &members[1..];
                self.constant(Constant::Null)
            }
            _ => self.builtin("ObjectPrototype"),
        };
        let runs = self.runs(members);
        if matches!(runs[..], [Run::Data(all)] if all.len() == it.properties.len()) {
            return self.parse_data(members);
        }
        let room = match members.iter().any(ObjectPropertyKind::is_spread) {
            true => members.len() - 1 + SPREAD_CAPACITY,
            false if members.is_empty() => OPEN_CAPACITY,
            false => members.len(),
        };
        let capacity = room.min(MAX_CAPACITY.into());

        // Nobody can see the object while these are evaluated, so it is made after them.
        let (mut layout, mut keys, mut args) = (LayoutId::EMPTY, Vec::new(), vec![prototype]);
        for run in runs.iter().take(capacity) {
            let Run::Code(ObjectPropertyKind::ObjectProperty(property)) = run else { break };
            let is_plain = property.kind == PropertyKind::Init && !self.sets_prototype(property);
            let text = self.out.key_text(&property.key).filter(|&text| !self.out.program.strings.may_be_numeric(text));
            let Some(text) = text.filter(|text| is_plain && !keys.contains(text)) else { break };
            keys.push(text);
            layout = self.out.program.layouts.extend(layout, Key::String(text), attributes::PLAIN);
            args.push(self.named_expression(&property.value, Name::Known(text)));
        }
        self.at(it.span);
        let object = self.emit(Op::NewObject(Shape { kind: kind::ORDINARY, capacity: capacity as u8, layout }), &args);
        for run in &runs[keys.len()..] {
            let source = match *run {
                Run::Code(ObjectPropertyKind::ObjectProperty(property)) => {
                    self.at(property.span);
                    self.add_property(object, property);
                    continue;
                }
                Run::Code(ObjectPropertyKind::SpreadProperty(spread)) => {
                    self.at(spread.span);
                    self.expression(&spread.argument)
                }
                Run::Data(members) => self.parse_data(members),
            };
            self.routine("copyDataProperties", &[object, source]);
        }
        self.label_properties(it);
        object
    }

    fn add_property(&mut self, object: Value, it: &'a ObjectProperty<'a>) {
        if self.sets_prototype(it) {
            let prototype = self.expression(&it.value);
            self.routine("setLiteralPrototype", &[object, prototype]);
            return;
        }
        let (key, name) = self.written_key(&it.key);
        match (it.kind, &it.value) {
            (PropertyKind::Get | PropertyKind::Set, Expression::FunctionExpression(code)) => {
                let (prefix, routine) =
                    if it.kind == PropertyKind::Get { ("get ", "defineGetter") } else { ("set ", "defineSetter") };
                let function = self.named_closure(node(&**code), name, prefix);
                let args = [object, self.key_value(key), function, self.boolean(true)];
                self.routine(routine, &args);
            }
            _ => {
                let value = self.named_expression(&it.value, name);
                self.define(object, key, value);
            }
        }
    }
}
