//! What an instruction comes to on an object whose shapes are known, for `shapes` and `escape` alike.

use crate::context::Cx;
use aotc_ir::high::{Constant, Key, Op, Shape, StaticCell};
use aotc_layout::cell::kind;

#[derive(Clone, Copy)]
pub enum Known {
    /// A check that cannot fail.
    Passes,
    Constant(Constant),
    Read(u8),
    /// Of the second operand.
    Write(u8),
    /// The second operand goes into a new slot, which gives this shape. An assignment first needs the guard.
    Add(u8, Shape, Option<Op>),
    Prototype,
    /// This instruction on the prototype and the state gives the same result.
    OnPrototype(Op),
}

/// The inline slot that all the shapes have for the key.
pub fn slot(cx: &Cx, shapes: &[Shape], key: Key) -> Option<u8> {
    let slot_in =
        |shape: &Shape| cx.program.layouts.find(shape.layout, key).filter(|found| found.0 < shape.capacity.into());
    let first = slot_in(shapes.first()?)?;
    shapes.iter().all(|shape| slot_in(shape) == Some(first)).then_some(first.0 as u8)
}

/// Whether an object of the shape passes `CheckFields`.
fn starts_with(cx: &Cx, shape: Shape, fields: Shape) -> bool {
    shape.kind == fields.kind
        && shape.capacity >= fields.capacity
        && cx.program.layouts.lineage(shape.layout).any(|layout| layout == fields.layout)
}

/// The slot and the shape that adding the key leads to.
pub fn addition(cx: &Cx, shape: Shape, key: Key) -> Option<(u8, Shape)> {
    let layouts = &cx.program.layouts;
    let (layout, slot) = (layouts.transition(shape.layout, key)?, layouts.slot_count(shape.layout));
    (slot < shape.capacity.into()).then_some((slot as u8, Shape { layout, ..shape }))
}

pub fn is_private(cx: &Cx, key: Key) -> bool {
    matches!(key, Key::Symbol(cell) if matches!(cx.program.cells[cell], StaticCell::Symbol { private: true, .. }))
}

/// Whether a lookup of the key goes straight on to the prototype.
fn inherits(cx: &Cx, shape: Shape, key: Key) -> bool {
    let names = &cx.names;
    let has_no_other_keys = match shape.kind {
        kind::ORDINARY | kind::ARRAY_ITERATOR..=kind::ITERATOR_HELPER => true,
        kind::ARRAY => key != names.length,
        kind::FUNCTION | kind::CONSTRUCTOR => ![names.length, names.name, names.prototype].contains(&key),
        _ => false,
    };
    has_no_other_keys && !is_private(cx, key) && cx.program.layouts.find(shape.layout, key).is_none()
}

/// `is_as_made` says that the object is an allocation that still has the prototype that it was made with.
pub fn on_object(cx: &Cx, shapes: &[Shape], is_as_made: bool, op: Op) -> Option<Known> {
    let lacks = |key| is_as_made && shapes.iter().all(|&shape| inherits(cx, shape, key));
    let added = |key| if let (&[shape], true) = (shapes, is_as_made) { addition(cx, shape, key) } else { None };
    Some(match op {
        Op::CheckShape(shape) if shapes == [shape] => Known::Passes,
        Op::CheckFields(fields) if shapes.iter().all(|&shape| starts_with(cx, shape, fields)) => Known::Passes,
        Op::HasShape(shape) if shapes == [shape] || !shapes.contains(&shape) => {
            Known::Constant(Constant::Bool(shapes == [shape]))
        }
        Op::PrototypeOf if is_as_made => Known::Prototype,
        Op::CheckMethod(key, code) if lacks(key) => Known::OnPrototype(Op::CheckInherited(key, code)),
        Op::CheckGetter(key, code) if lacks(key) => Known::OnPrototype(Op::CheckInheritedGetter(key, code)),
        Op::TryGet(key) if lacks(key) => Known::OnPrototype(Op::TryInherited(key)),
        Op::TryGet(key) => Known::Read(slot(cx, shapes, key)?),
        Op::TrySet(key) if let Some(slot) = slot(cx, shapes, key) => Known::Write(slot),
        // Defining a private name twice throws, and so does assigning one that is missing.
        Op::TryDefine(key @ Key::String(_)) if let Some(slot) = slot(cx, shapes, key) => Known::Write(slot),
        Op::TryDefine(key) => added(key).map(|(slot, shape)| Known::Add(slot, shape, None))?,
        Op::TrySet(key @ Key::String(_)) => {
            let (slot, shape) = added(key)?;
            // One guard covers a whole constructor, by naming the shape that this one is on the way to.
            Known::Add(slot, shape, Some(Op::CheckAddable(cx.completed.get(&shape).copied().unwrap_or(shape))))
        }
        _ => return None,
    })
}
