//! Destructuring. Declarations and assignments have different trees, so both are first put into one form.

use super::Lower;
use super::expression::Name;
use super::iteration::Iteration;
use super::place::Place;
use crate::scope::{Node, node};
use aotc_ir::Value;
use aotc_ir::high::{Op, Type};
use oxc::ast::ast::{
    self, AssignmentTarget, AssignmentTargetMaybeDefault, AssignmentTargetProperty, BindingPattern, Expression,
    SimpleAssignmentTarget,
};
use oxc::span::{GetSpan, Span};

enum Target<'a> {
    /// A gap in an array pattern.
    None,
    Name(Node),
    Simple(&'a SimpleAssignmentTarget<'a>),
    Array(Span, Vec<Element<'a>>, Option<Box<Element<'a>>>),
    Object(Vec<(Key<'a>, Element<'a>)>, Option<Box<Element<'a>>>),
}

enum Key<'a> {
    Written(&'a ast::PropertyKey<'a>),
    Shorthand(&'a str),
}

struct Element<'a> {
    target: Target<'a>,
    default: Option<&'a Expression<'a>>,
}

impl<'a> Element<'a> {
    const GAP: Element<'a> = Element { target: Target::None, default: None };

    fn binding(pattern: &'a BindingPattern<'a>) -> Element<'a> {
        let rest =
            |rest: Option<&'a ast::BindingRestElement<'a>>| rest.map(|it| Box::new(Element::binding(&it.argument)));
        let target = match pattern {
            BindingPattern::AssignmentPattern(it) => {
                return Element { default: Some(&it.right), ..Element::binding(&it.left) };
            }
            BindingPattern::BindingIdentifier(it) => Target::Name(node(&**it)),
            BindingPattern::ArrayPattern(it) => {
                let elements = it.elements.iter().map(|it| it.as_ref().map_or(Element::GAP, Element::binding));
                Target::Array(it.span, elements.collect(), rest(it.rest.as_deref()))
            }
            BindingPattern::ObjectPattern(it) => {
                let properties = it.properties.iter().map(|it| (Key::Written(&it.key), Element::binding(&it.value)));
                Target::Object(properties.collect(), rest(it.rest.as_deref()))
            }
        };
        Element { target, default: None }
    }

    fn assignment(target: &'a AssignmentTarget<'a>) -> Element<'a> {
        let rest =
            |rest: Option<&'a ast::AssignmentTargetRest<'a>>| rest.map(|it| Box::new(Element::assignment(&it.target)));
        let target = match target {
            AssignmentTarget::ArrayAssignmentTarget(it) => {
                let elements = it.elements.iter().map(|it| it.as_ref().map_or(Element::GAP, Element::with_default));
                Target::Array(it.span, elements.collect(), rest(it.rest.as_deref()))
            }
            AssignmentTarget::ObjectAssignmentTarget(it) => {
                let properties = it.properties.iter().map(|property| match property {
                    AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(it) => {
                        let element = Element { target: Target::Name(node(&it.binding)), default: it.init.as_ref() };
                        (Key::Shorthand(it.binding.name.as_str()), element)
                    }
                    AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) => {
                        (Key::Written(&it.name), Element::with_default(&it.binding))
                    }
                });
                Target::Object(properties.collect(), rest(it.rest.as_deref()))
            }
            _ => Target::Simple(target.to_simple_assignment_target()),
        };
        Element { target, default: None }
    }

    fn with_default(target: &'a AssignmentTargetMaybeDefault<'a>) -> Element<'a> {
        match target {
            AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(it) => {
                Element { default: Some(&it.init), ..Element::assignment(&it.binding) }
            }
            _ => Element::assignment(target.to_assignment_target()),
        }
    }
}

impl<'a> Lower<'_, 'a> {
    pub(super) fn bind_with_default(
        &mut self,
        pattern: &'a BindingPattern<'a>,
        default: Option<&'a Expression<'a>>,
        value: Value,
    ) {
        self.element(&Element { default, ..Element::binding(pattern) }, |_, _| value);
    }

    pub(super) fn bind_expression(&mut self, pattern: &'a BindingPattern<'a>, init: &'a Expression<'a>) {
        self.element(&Element::binding(pattern), |this, place| this.initializer(place, init));
    }

    pub(super) fn assign(&mut self, target: &'a AssignmentTarget<'a>, value: Value) {
        self.element(&Element::assignment(target), |_, _| value);
    }

    fn initializer(&mut self, place: Option<Place<'a>>, expression: &'a Expression<'a>) -> Value {
        let name = place.map_or(Name::None, |place| self.name_for(place, expression));
        self.named_expression(expression, name)
    }

    /// A target is evaluated before its value is fetched.
    fn element(&mut self, element: &Element<'a>, fetch: impl FnOnce(&mut Self, Option<Place<'a>>) -> Value) {
        let place = match element.target {
            Target::Name(identifier) => Some(self.name_place(identifier)),
            Target::Simple(target) => Some(self.place(target)),
            _ => None,
        };
        let mut value = fetch(self, place);
        if let Some(default) = element.default {
            let is_absent = self.is(value, Type::UNDEFINED);
            value = self.replace_when(value, is_absent, true, |this| this.initializer(place, default));
        }
        match (&element.target, place) {
            (_, Some(place)) => self.store(place, value),
            (Target::Array(span, elements, rest), _) => {
                self.forbid_in_builtins(*span, "array destructuring");
                self.at(*span);
                self.array_pattern(elements, rest.as_deref(), value);
            }
            (Target::Object(properties, rest), _) => self.object_pattern(properties, rest.as_deref(), value),
            _ => {}
        }
    }

    fn object_pattern(&mut self, properties: &[(Key<'a>, Element<'a>)], rest: Option<&Element<'a>>, source: Value) {
        // Reading the first property makes the same check, if nothing can be seen to happen before that.
        let checks_itself = properties.first().is_some_and(|(key, element)| {
            let is_computed = matches!(key, Key::Written(key) if !crate::literal::is_known_key(key));
            !is_computed && !matches!(element.target, Target::Simple(_))
        });
        if !checks_itself {
            self.routine("requireDestructurable", &[source]);
        }
        let mut keys = Vec::new();
        for (key, element) in properties {
            let key = match key {
                Key::Written(key) => {
                    self.at(key.span());
                    self.written_key(key).0
                }
                Key::Shorthand(name) => super::place::PropertyKey::Named(self.out.key(name)),
            };
            keys.push(key);
            self.element(element, |this, _| this.load(Place::Property(source, key)));
        }
        if let Some(rest) = rest {
            self.element(rest, |this, _| {
                let keys: Vec<_> = keys.into_iter().map(|key| this.key_value(key)).collect();
                let (excluded, copy) = (this.emit(Op::NewArray, &keys), this.empty_object(None));
                this.routine("copyDataProperties", &[copy, source, excluded]);
                copy
            });
        }
    }

    fn array_pattern(&mut self, elements: &[Element<'a>], rest: Option<&Element<'a>>, iterable: Value) {
        let mut iteration = self.open(iterable);
        iteration.is_done = Some(self.b.temporary());
        self.set_done(iteration, false);
        // An iterator that throws is not closed.
        let outer = self.handler;
        let unprotected = |this: &mut Self, code: &mut dyn FnMut(&mut Self)| {
            let inner = std::mem::replace(&mut this.handler, outer);
            this.unless_done(iteration, |this| {
                this.set_done(iteration, true);
                code(this);
            });
            this.handler = inner;
        };
        self.while_open(iteration, |this| {
            for element in elements {
                this.element(element, |this, _| {
                    let (result, undefined) = (this.b.temporary(), this.undefined());
                    this.b.write(result, undefined);
                    unprotected(this, &mut |this| {
                        let end = this.b.block();
                        let is_gap = matches!(element.target, Target::None);
                        let value = if is_gap { this.skip(iteration, end) } else { this.step(iteration, end) };
                        this.b.write(result, value);
                        this.set_done(iteration, false);
                        this.b.fall_into(end);
                    });
                    this.b.read(result)
                });
            }
            if let Some(rest) = rest {
                this.element(rest, |this, _| {
                    let list = this.emit(Op::NewArray, &[]);
                    unprotected(this, &mut |this| {
                        let [iterator, next, index] = this.state(iteration);
                        this.routine("iterateRest", &[list, iterator, next, index]);
                    });
                    list
                });
            }
        });
        if rest.is_none() {
            self.close(iteration);
        }
    }

    fn set_done(&mut self, iteration: Iteration, is_done: bool) {
        if let Some(local) = iteration.is_done {
            let is_done = self.boolean(is_done);
            self.b.write(local, is_done);
        }
    }
}
