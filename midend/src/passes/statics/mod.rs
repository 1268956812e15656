//! Makes the definitions in run-once code part of the start-up heap.
//!
//! ```text
//! v1 = new_closure[@Point] v0, $FunctionPrototype          v1 = const[cell7]
//! v2 = routine[@makeClass] v1, hole                  =>    v2 = const[cell8]    ; has `length` already
//! routine[@defineMethod] v2, "length", v3
//! ```
//!
//! Invariant: an instruction outside loops in such code runs at most once, so no program can tell when its object was
//! made. A class gets its methods ahead only until anything else has seen it.
//!
//! Left alone: a closure or a literal that is not a method or the value of a constant variable, and every array. A static
//! cell is never collected, so it would keep whatever was put into it after the program has let go of it.
//!
//! It runs after prediction and moves no instruction, so what was predicted of each value still holds.

mod unread;

use super::callees::{function_in, instructions};
use crate::context::Cx;
use aotc_ir::high::{Body, CellId, Constant, FuncId, FuncKind, Key, Op, Property, StaticCell, StaticObject};
use aotc_ir::{Cfg, Value};
use aotc_layout::cell::kind;
use aotc_layout::object::attributes::{ACCESSOR, CONFIGURABLE, PLAIN, WRITABLE};
use cranelift_entity::EntitySet;
use rustc_hash::FxHashSet;

pub const NAME: &str = "statics";

/// The kernel keeps a larger object as a dictionary.
const MAX_METHODS: usize = 512;
/// Each takes a layout, and most of those are left for the program's objects.
const MAX_PROPERTIES_IN_ALL: usize = aotc_layout::object::layouts::LIMIT as usize / 8;

const METHOD: u8 = WRITABLE | CONFIGURABLE;

struct Maker<'a> {
    cx: &'a mut Cx,
    body: Body,
    /// The instructions that run at most once.
    once: FxHashSet<Value>,
    /// The operands of what is left to run time, so far.
    seen: EntitySet<Value>,
    /// The constructors and prototypes of this function's static classes.
    classes: FxHashSet<CellId>,
    properties_left: &'a mut usize,
}

pub fn run(cx: &mut Cx) {
    let (funcs, mut properties_left) = (run_once_in_order(cx), MAX_PROPERTIES_IN_ALL);
    for &id in &funcs {
        let body = std::mem::take(&mut cx.generic_mut(id).body);
        let cfg = Cfg::new(&body);
        let blocks = cfg.order.iter().filter(|&&block| cfg.loop_depth(block) == 0);
        let insts: Vec<Value> = blocks.flat_map(|&block| body[block].insts.iter().copied()).collect();
        let mut maker = Maker {
            cx,
            body,
            once: insts.iter().copied().collect(),
            seen: EntitySet::new(),
            classes: FxHashSet::default(),
            properties_left: &mut properties_left,
        };
        insts.into_iter().for_each(|inst| maker.instruction(inst));
        cx.generic_mut(id).body = maker.body;
    }
    unread::drop_stores(cx, &funcs);
    for id in funcs {
        crate::explain::note(cx, id, NAME, cx.generic(id));
    }
}

/// A module comes after those that it imports, so that a class can extend one of theirs.
fn run_once_in_order(cx: &Cx) -> Vec<FuncId> {
    let funcs = &cx.program.funcs;
    let is_on_the_way =
        |&id: &FuncId| !funcs[id].is_builtin && (funcs[id].runs_once || funcs[id].kind == FuncKind::Routine);
    let (mut pending, mut seen, mut order) = (Vec::from_iter(cx.start()), EntitySet::new(), Vec::new());
    while let Some(id) = pending.pop() {
        if seen.insert(id) {
            order.extend(funcs[id].runs_once.then_some(id));
            let called = instructions(&cx.simplified(id).body).filter_map(|(_, node)| function_in(cx, node.op));
            pending.extend(called.filter(is_on_the_way).collect::<Vec<_>>().into_iter().rev());
        }
    }
    order
}

impl Maker<'_> {
    fn instruction(&mut self, inst: Value) {
        let (op, args) = (self.body[inst].op, self.body[inst].args.clone());
        let is = |name| self.cx.calls_routine(op, name);
        let made = if is("classParent") {
            self.class_in(args[0]).map(|(constructor, _)| Constant::Cell(constructor))
        } else if is("makeClass") {
            self.class(args[0], args[1])
        } else if is("defineMethod") {
            self.method(&args, |function, _| Property::Data { value: function, attributes: METHOD })
        } else if is("defineGetter") {
            self.method(&args, |get, [_, set]| Property::Accessor { get, set, attributes: ACCESSOR | CONFIGURABLE })
        } else if is("defineSetter") {
            self.method(&args, |set, [get, _]| Property::Accessor { get, set, attributes: ACCESSOR | CONFIGURABLE })
        } else if let Op::StoreSlot(slot) = op {
            if self.cx.constants.is_assigned_once(slot)
                && let Some(constant) = self.definition(args[1])
            {
                self.cx.constants.set_value(slot, constant);
            }
            // Only a class's own methods read the variables that are set before its definition ends.
            return;
        } else {
            None
        };
        match made {
            Some(constant) => self.replace(inst, constant),
            None => self.seen.extend(args),
        }
    }

    fn replace(&mut self, inst: Value, constant: Constant) {
        let node = &mut self.body[inst];
        (node.op, node.args, node.ty) = (Op::Const(constant), Default::default(), self.cx.type_of(constant));
    }

    fn constant(&self, value: Value) -> Option<Constant> {
        match self.body[value].op {
            Op::Const(constant) => Some(constant),
            _ => self.cx.constants.read_by(&self.body, value)?.constant,
        }
    }

    /// The value as a constant. A closure or a literal becomes one if all that it holds is.
    fn definition(&mut self, value: Value) -> Option<Constant> {
        let node = &self.body[value];
        if !matches!(node.op, Op::NewClosure(_) | Op::NewObject(_)) || !self.once.contains(&value) {
            return self.constant(value);
        }
        let args: Vec<Constant> = node.args.iter().map(|&arg| self.constant(arg)).collect::<Option<_>>()?;
        let object = match (node.op, &args[..]) {
            (Op::NewClosure(code), &[environment, Constant::Cell(prototype)]) => StaticObject {
                kind: self.cx.program.funcs[code].closure_shape().kind,
                prototype: Some(prototype),
                function: Some((code, environment)),
                ..StaticObject::default()
            },
            (Op::NewObject(shape), &[Constant::Cell(prototype), ref values @ ..]) if shape.kind == kind::ORDINARY => {
                let keys = self.cx.program.layouts.keys(shape.layout);
                let is_plain =
                    |&key: &Key| self.cx.program.layouts.find(shape.layout, key).is_some_and(|it| it.1 == PLAIN);
                if prototype != self.cx.builtin("ObjectPrototype")
                    || keys.len() != values.len()
                    || !keys.iter().all(is_plain)
                {
                    return None;
                }
                let properties = values.iter().map(|&value| Property::Data { value, attributes: PLAIN });
                StaticObject {
                    kind: shape.kind,
                    prototype: Some(prototype),
                    properties: keys.into_iter().zip(properties).collect(),
                    capacity: Some(shape.capacity),
                    ..StaticObject::default()
                }
            }
            _ => return None,
        };
        let made = Constant::Cell(self.cx.program.cells.push(StaticCell::Object(object)));
        self.replace(value, made);
        Some(made)
    }

    fn object(&mut self, cell: CellId) -> &mut StaticObject {
        match &mut self.cx.program.cells[cell] {
            StaticCell::Object(object) => object,
            _ => unreachable!("a class and its prototype are objects"),
        }
    }

    /// The constructor and the prototype, if the value is one of the program's static classes.
    fn class_in(&self, value: Value) -> Option<(CellId, CellId)> {
        let class @ Constant::Cell(constructor) = self.constant(value)? else { return None };
        let prototype = self.cx.class_prototype(class)?;
        Some((constructor, prototype))
    }

    /// Gives the prototype.
    fn class(&mut self, closure: Value, heritage: Value) -> Option<Constant> {
        if self.seen.contains(closure) {
            return None;
        }
        let parent = match self.constant(heritage)? {
            Constant::Hole => None,
            _ => Some(self.class_in(heritage)?),
        };
        let Op::NewClosure(code) = self.body[closure].op else { return None };
        *self.properties_left = self.properties_left.checked_sub(1)?;
        let class @ Constant::Cell(constructor) = self.definition(closure)? else { return None };
        let (names, func) = (&self.cx.names, &self.cx.program.funcs[code]);
        let data = |value, attributes| Property::Data { value, attributes };
        let prototype = StaticObject {
            kind: kind::ORDINARY,
            prototype: Some(parent.map_or(self.cx.builtin("ObjectPrototype"), |(_, prototype)| prototype)),
            properties: vec![(names.constructor, data(class, METHOD))],
            is_watched: true,
            ..StaticObject::default()
        };
        let mut properties = vec![
            (names.length, data(Constant::number(func.length.into()), CONFIGURABLE)),
            (names.name, data(Constant::String(func.name), CONFIGURABLE)),
        ];
        let prototype = self.cx.program.cells.push(StaticCell::Object(prototype));
        properties.push((self.cx.names.prototype, data(Constant::Cell(prototype), 0)));
        self.object(constructor).properties = properties;
        if let Some((parent, _)) = parent {
            self.object(parent).is_watched = true;
        }
        self.classes.extend([constructor, prototype]);
        Some(Constant::Cell(prototype))
    }

    /// `property` is given the function, and the getter and the setter that the key has so far.
    fn method(&mut self, args: &[Value], property: impl Fn(Constant, [Constant; 2]) -> Property) -> Option<Constant> {
        let Constant::Cell(target) = self.constant(args[0])? else { return None };
        let key = self.cx.key_of(self.constant(args[1])?).filter(|&key| key != self.cx.names.prototype)?;
        let is_unseen = self.classes.contains(&target) && !self.seen.contains(args[0]);
        if !is_unseen || self.object(target).properties.len() >= MAX_METHODS {
            return None;
        }
        *self.properties_left = self.properties_left.checked_sub(1)?;
        let function = self.definition(args[2])?;
        let properties = &mut self.object(target).properties;
        let none = [Constant::Undefined; 2];
        match properties.iter_mut().find(|found| found.0 == key) {
            Some((_, old)) => {
                let halves = if let Property::Accessor { get, set, .. } = *old { [get, set] } else { none };
                *old = property(function, halves);
            }
            None => properties.push((key, property(function, none))),
        }
        Some(Constant::Undefined)
    }
}
