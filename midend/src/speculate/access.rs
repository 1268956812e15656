//! Property and element access, by what the receiver is likely to be.

use super::specialise::Specialiser;
use crate::passes::globals::own_data;
use crate::passes::known;
use crate::predict::guess::{self, Form, Guess, Thing};
use crate::predict::{Place, code_of, key_in};
use aotc_ir::high::{ArithOp, CompareOp, Constant, Element, Func, FuncId, Key, Op, Shape, StrId, Type, UnaryOp};
use aotc_ir::{Terminator, Value};
use aotc_layout::cell::kind;
use aotc_layout::object::view;

/// Testing more shapes in turn is slower than an inline cache.
const MAX_SHAPES: usize = 4;

impl Specialiser<'_> {
    /// The shapes of a receiver, if all are known and few.
    pub fn shapes(&self, receiver: &Guess) -> Option<Vec<Shape>> {
        let func = self.frames[self.at.frame].func;
        let shapes = receiver.only_things()?.iter().map(|&thing| self.sources.prediction.shape(thing, func));
        let mut shapes: Vec<Shape> = shapes.collect::<Option<_>>()?;
        shapes.sort_unstable();
        shapes.dedup();
        (shapes.len() <= MAX_SHAPES).then_some(shapes)
    }

    /// What the receiver of the current named access is likely to be.
    fn receiver(&self) -> Guess {
        let all = self.guess_arg(0);
        let Some((frame, inst)) = self.copied_from[self.inst].filter(|_| all.things.len() > 1) else { return all };
        let (func, mut likely) = (self.frames[frame].func, all.clone());
        for key in self.sources.required(func).keys(inst, self.cx.generic(func).body[inst].args[0]) {
            likely.things.retain(|&mut thing| !self.sources.prediction.lacks(thing, key));
        }
        if likely.things.is_empty() { all } else { likely }
    }

    /// The receiver, guarded to start with the fields that all that it is likely to be share, and the key's slot there.
    fn shared_field(&mut self, receiver: &Guess, key: Key) -> Option<(Value, u8)> {
        let (func, layouts) = (self.frames[self.at.frame].func, &self.cx.program.layouts);
        let each = receiver.only_things()?.iter().map(|&thing| self.sources.prediction.first_fields(thing, func));
        let layout = each.reduce(|a, b| layouts.common_ancestor(a?, b?))??;
        let fields = Shape { kind: kind::ORDINARY, capacity: layouts.slot_count(layout) as u8, layout };
        let slot = known::slot(self.cx, &[fields], key)?;
        Some((self.guard(Op::CheckFields(fields), &[self.arg(0)]), slot))
    }

    fn is_array(receiver: &Guess) -> bool {
        receiver.only_things().is_some_and(|things| things.iter().all(|thing| thing.is_array()))
    }

    /// Whether an access under this name is unlikely to run user code.
    fn is_plain(&self, receiver: &Guess, key: Key) -> bool {
        let prediction = self.sources.prediction;
        let has_none = |things: &[Thing]| things.iter().all(|&thing| prediction.accessors_of(thing, key).is_empty());
        !prediction.may_be_accessor(key) || receiver.only_things().is_some_and(has_none) || self.was_always_plain()
    }

    /// The one function that a guess is.
    pub fn only_code(&self, guess: &Guess) -> Option<FuncId> {
        let [thing] = guess.only_things()? else { return None };
        code_of(self.cx, *thing)
    }

    /// Whether all of the receivers are likely to have one header and prototype, so that one cache entry serves.
    pub fn is_monomorphic(&self, receiver: &Guess) -> bool {
        match receiver.only_things() {
            Some(&[Thing::Builtin(..) | Thing::Iterator(..) | Thing::Function(_)]) => true,
            Some([_]) if self.shapes(receiver).is_some() => true,
            _ => Self::is_array(receiver),
        }
    }

    /// The constant under a key of a built-in object, guarded.
    fn builtin_property(&mut self, holder: Constant, key: Key) -> Option<Value> {
        let (object, prediction) =
            (self.cx.static_object(holder).filter(|object| object.is_builtin)?, self.sources.prediction);
        let (expected, Constant::Cell(cell)) = (own_data(object, key)?, holder) else { return None };
        let is_unchanged = |guess: &Guess| guess.things.len() + guess.bits.count_ones() as usize == 1;
        if !prediction.at(Place::Field(Thing::Static(cell), key)).is_some_and(is_unchanged)
            || matches!(expected, Constant::Number(_) | Constant::String(_))
        {
            return None;
        }
        self.guard(Op::CheckBuiltin(holder, key, expected), &[]);
        Some(self.constant(expected))
    }

    pub fn get_global(&mut self, name: StrId) -> Option<Value> {
        self.builtin_property(Constant::Cell(self.cx.builtin("globalObject")), Key::String(name))
    }

    /// One guard then serves all accesses to the receiver.
    fn likely_object(&mut self, value: Value, guess: &Guess) -> Value {
        let is_this = |(frame, original): (usize, Value)| {
            let func = self.cx.generic(self.frames[frame].func);
            !func.is_builtin && func.params().get(Func::THIS) == Some(&original)
        };
        let has_no_primitive = guess.bits & !(guess::UNKNOWN | guess::ABSENT) == 0;
        let is_likely =
            guess.only_things().is_some() || (has_no_primitive && self.copied_from[value].is_some_and(is_this));
        if is_likely { self.guard(Op::CheckType(Type::OBJECT), &[value]) } else { value }
    }

    /// Without a branch for each shape, which would be as hard to predict as the data.
    fn guard_any_shape(&mut self, object: Value, shapes: &[Shape]) {
        let mut any = self.constant(Constant::number(0.0));
        for &shape in shapes {
            let test = self.emit(Op::HasShape(shape), &[object]);
            let bit = self.emit(Op::Unary(UnaryOp::ToNumber), &[test]);
            any = self.emit(Op::Arith(ArithOp::BitOr), &[any, bit]);
        }
        let has_one = self.emit(Op::Truthy, &[any]);
        self.guard(Op::Guard(true), &[has_one]);
    }

    pub fn get_named(&mut self, key: Key) -> Option<Value> {
        let (object, receiver) = (self.arg(0), self.receiver());
        if receiver.is(guess::STRING) {
            let text = self.guard(Op::CheckType(Type::STRING), &[object]);
            if key == self.cx.names.length {
                return Some(self.emit(Op::StringLength, &[text]));
            }
            if let Some(method) = self.builtin_property(Constant::Cell(self.cx.builtin("StringPrototype")), key) {
                return Some(method);
            }
        }
        if key == self.cx.names.length && Self::is_array(&receiver) {
            let array = self.guard(Op::CheckType(Type::ARRAY), &[object]);
            return Some(self.emit(Op::ArrayLength, &[array]));
        }
        let resolved = self.aliases.resolve(object);
        if let Op::Const(holder) = self.body[resolved].op
            && let Some(value) = self.builtin_property(holder, key)
        {
            return Some(value);
        }
        if receiver.is_empty() || !self.is_plain(&receiver, key) {
            return None;
        }
        let is_inherited = receiver.things.iter().all(|&thing| !self.sources.prediction.has_own(thing, key));
        if let Some(code) = self.only_code(&self.guess(self.inst))
            && is_inherited
            && self.is_monomorphic(&receiver)
        {
            return Some(self.guard(Op::CheckMethod(key, code), &[object]));
        }
        let shapes = self.shapes(&receiver).unwrap_or_default();
        if shapes.len() != 1
            && let Some((object, slot)) = self.shared_field(&receiver, key)
        {
            return Some(self.emit(Op::LoadField(key, slot), &[object]));
        }
        let having: Vec<(Shape, u8)> =
            shapes.iter().filter_map(|&shape| Some((shape, known::slot(self.cx, &[shape], key)?))).collect();
        if having.is_empty() {
            let object = self.likely_object(object, &receiver);
            return Some(self.guard(Op::TryGet(key), &[object]));
        }
        let is_exhaustive = having.len() == shapes.len();
        if let ([(shape, slot)], true) = (&having[..], is_exhaustive) {
            let object = self.guard(Op::CheckShape(*shape), &[object]);
            return Some(self.emit(Op::LoadField(key, *slot), &[object]));
        }
        let object = self.likely_object(object, &receiver);
        if is_exhaustive && having.iter().all(|&(_, slot)| slot == having[0].1) {
            self.guard_any_shape(object, &shapes);
            return Some(self.emit(Op::LoadField(key, having[0].1), &[object]));
        }
        let (join, result) = self.new_join();
        for (shape, slot) in having {
            let test = self.emit(Op::HasShape(shape), &[object]);
            let other = self.branch(test);
            let object = self.emit(Op::Assume(Type::OTHER_OBJECT), &[object]);
            let value = self.emit(Op::LoadField(key, slot), &[object]);
            self.jump(join, value, other);
        }
        self.body[self.at.block].cold = is_exhaustive;
        let value = self.guard(Op::TryGet(key), &[object]);
        self.jump(join, value, join);
        Some(result)
    }

    /// `cached` is the form that goes through an inline cache.
    pub fn set_named(&mut self, key: Key, cached: Op) -> Option<Value> {
        let (object, value, receiver) = (self.arg(0), self.arg(1), self.receiver());
        let may_be_watched =
            |thing: &Thing| matches!(thing, Thing::Prototype(_) | Thing::Static(_) | Thing::Function(_));
        if [self.cx.names.length, self.cx.names.prototype].contains(&key)
            || receiver.is_empty()
            || receiver.things.iter().any(may_be_watched)
            || !self.is_plain(&receiver, key)
        {
            return None;
        }
        if let Some(&[shape]) = self.shapes(&receiver).as_deref()
            && let Some(slot) = known::slot(self.cx, &[shape], key)
            && matches!(cached, Op::TrySet(_))
        {
            let object = self.guard(Op::CheckShape(shape), &[object]);
            return Some(self.emit(Op::StoreField(key, slot), &[object, value]));
        }
        if matches!(cached, Op::TrySet(_))
            && let Some((object, slot)) = self.shared_field(&receiver, key)
        {
            return Some(self.emit(Op::StoreField(key, slot), &[object, value]));
        }
        let object = self.guard(Op::CheckType(Type::OBJECT), &[object]);
        Some(self.guard(cached, &[object, value]))
    }

    /// The kinds of typed array that a receiver is likely to be, and whether it is likely nothing else.
    fn typed_kinds(&self, receiver: &Guess) -> (Vec<(u8, Element)>, bool) {
        let kinds = receiver.things.iter().filter_map(|&thing| self.sources.prediction.kind(thing));
        let kinds: Vec<_> = kinds.filter_map(|kind| Some((kind, Element::of_kind(kind)?))).take(MAX_SHAPES).collect();
        let is_all = receiver.only_things().is_some_and(|things| things.len() == kinds.len());
        (kinds, is_all)
    }

    /// The address of a typed array's elements, and the index within bounds.
    fn typed_place(&mut self, array: Value, key: Form) -> [Value; 2] {
        let index = self.number(self.arg(1), if key == Form::Wide { key } else { Form::Int32 });
        let length = self.emit(Op::LoadHidden(view::LENGTH as u8, Type::int(0, i32::MAX.into())), &[array]);
        let index = self.guard(Op::CheckBounds, &[index, length]);
        [self.emit(Op::LoadHidden(view::DATA as u8, Type::INT32), &[array]), index]
    }

    /// Does `access` for each likely kind of typed array in turn, and `otherwise` for anything else.
    fn by_typed_kind(
        &mut self,
        key: Form,
        access: impl Fn(&mut Self, Element, [Value; 2]) -> Value,
        otherwise: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let (object, (mut kinds, is_all)) = (self.arg(0), self.typed_kinds(&self.guess_arg(0)));
        let last = if is_all { kinds.pop() } else { None };
        let join = (!kinds.is_empty()).then(|| self.new_join());
        for ((kind, element), (join, _)) in kinds.into_iter().zip(join.into_iter().cycle()) {
            let test = self.emit(Op::HasKind(kind, kind), &[object]);
            let other = self.branch(test);
            let array = self.emit(Op::Assume(Type::OTHER_OBJECT), &[object]);
            let place = self.typed_place(array, key);
            let result = access(self, element, place);
            self.jump(join, result, other);
        }
        let result = match last {
            Some((kind, element)) => {
                let array = self.guard(Op::CheckKind(kind, kind), &[object]);
                let place = self.typed_place(array, key);
                access(self, element, place)
            }
            None => otherwise(self),
        };
        join.map_or(result, |(join, joined)| {
            self.jump(join, result, join);
            joined
        })
    }

    /// Whether a receiver is likely one whose keys are indices.
    fn is_indexed(&self, receiver: &Guess) -> bool {
        receiver.is(guess::STRING)
            || receiver.things.iter().any(|thing| thing.is_array())
            || !self.typed_kinds(receiver).0.is_empty()
    }

    /// The form of a key that is likely an index.
    fn index_form(&self, receiver: &Guess, key: &Guess) -> Option<Form> {
        let is_likely =
            key.is(guess::NUMBERS) || (self.is_indexed(receiver) && !key.has(guess::STRING | guess::SYMBOL));
        key.form().filter(|_| is_likely)
    }

    /// Scanners often read one past the end, so that is no exit.
    fn character(&mut self) -> Value {
        let text = self.guard(Op::CheckType(Type::STRING), &[self.arg(0)]);
        let (index, zero) = (self.number(self.arg(1), Form::Int32), self.constant(Constant::number(0.0)));
        let (length, outside) = (self.emit(Op::StringLength, &[text]), self.new_block(true));
        let (join, result) = self.new_join();
        for (op, bound) in [(CompareOp::GreaterOrEqual, zero), (CompareOp::Less, length)] {
            let test = self.emit(Op::Compare(op), &[index, bound]);
            let failed = self.branch(test);
            self.body[failed].term = Terminator::jump(outside);
        }
        let unit = self.emit(Op::CharCodeAt, &[text, index]);
        self.jump(join, unit, outside);
        let inherited = self.guard(Op::TryGetKeyed, &[text, index]);
        self.guard(Op::CheckType(Type::UNDEFINED), &[inherited]);
        let none = self.constant(Constant::number(-1.0));
        self.jump(join, none, join);
        self.emit(Op::Character, &[result])
    }

    /// The name that the current keyed access is likely to use, guarded.
    fn likely_name(&mut self) -> Option<Key> {
        let (frame, original) = self.copied_from[self.inst].filter(|_| !self.guess_arg(0).is_empty())?;
        let generic = &self.cx.generic(self.frames[frame].func).body;
        let key = key_in(self.cx, generic, generic[original].args[1])?;
        Some(key).filter(|&key| self.is_plain(&self.guess_arg(0), key)).inspect(|&key| {
            let expected = self.constant(key.into());
            let is_expected = self.emit(Op::Compare(CompareOp::StrictEqual), &[self.arg(1), expected]);
            self.guard(Op::Guard(true), &[is_expected]);
        })
    }

    pub fn get_keyed(&mut self) -> Option<Value> {
        if let Some(key) = self.likely_name() {
            return self.get_named(key);
        }
        let (receiver, key) = (self.guess_arg(0), self.guess_arg(1));
        let is_literal = |thing: &Thing| matches!(thing, Thing::Literal(..) | Thing::Created(..)) || thing.is_array();
        let Some(form) = self.index_form(&receiver, &key) else {
            // A table under computed names has no accessors as a rule, where an instance may.
            let is_table = receiver.only_things()?.iter().all(is_literal) && key.things.is_empty();
            return is_table.then(|| self.guard(Op::TryGetKeyed, &[self.arg(0), self.arg(1)]));
        };
        if receiver.is(guess::STRING) {
            return Some(self.character());
        }
        let load = |this: &mut Self, element, place: [Value; 2]| this.emit(Op::LoadTyped(element), &place);
        Some(self.by_typed_kind(form, load, |this| {
            let (mut object, mut index) = (this.arg(0), this.arg(1));
            if Self::is_array(&receiver) {
                object = this.guard(Op::CheckType(Type::ARRAY), &[object]);
            }
            if key.is(guess::NUMBERS) && !key.has(guess::ABSENT) {
                index = this.number(index, form);
            }
            this.guard(Op::TryGetKeyed, &[object, index])
        }))
    }

    pub fn set_keyed(&mut self) -> Option<Value> {
        let (receiver, key, value) = (self.guess_arg(0), self.guess_arg(1), self.guess_arg(2));
        let form = self.index_form(&receiver, &key).filter(|&form| form <= Form::Wide || self.is_indexed(&receiver))?;
        let undefined = self.constant(Constant::Undefined);
        let store = |this: &mut Self, element, [data, index]: [Value; 2]| {
            let number = this.number(this.arg(2), value.form().unwrap_or(Form::Either));
            this.emit(Op::StoreTyped(element), &[data, index, number]);
            undefined
        };
        let otherwise = |this: &mut Self| {
            let index = this.number(this.arg(1), if form == Form::Wide { form } else { Form::Int32 });
            let mut object = this.arg(0);
            if Self::is_array(&receiver) {
                object = this.guard(Op::CheckType(Type::ARRAY), &[object]);
            }
            this.guard(Op::TrySetKeyed, &[object, index, this.arg(2)]);
            undefined
        };
        Some(if value.has(guess::NUMBERS | guess::UNKNOWN) {
            self.by_typed_kind(form, store, otherwise)
        } else {
            otherwise(self)
        })
    }
}
