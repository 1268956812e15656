//! The forms of virtual allocations, and what each instruction does to one.

use crate::context::Cx;
use crate::passes::flow::is_alias;
use crate::passes::known::{self, Known};
use crate::predict::literal;
use aotc_ir::Value;
use aotc_ir::high::{Body, CompareOp, Constant, Node, Op, Shape, Type};

const MAX_PARTS: usize = 32;
/// Reading an array at an unknown index takes a comparison for each element.
pub const MAX_PICKED: usize = 8;

/// The instruction that would build it. Its operands are the parts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Form {
    pub op: Op,
    pub parts: usize,
}

#[derive(Clone, Copy)]
pub enum Step {
    /// The result is the allocation itself.
    Alias,
    Constant(Constant),
    Read(usize),
    /// Sets a part to an operand. If the part is new, the form is what that leads to. The guard comes first.
    Write {
        part: usize,
        operand: usize,
        form: Form,
        guard: Option<Op>,
    },
    OnPrototype(Op),
    /// Reads an array at an index that is not known.
    Pick,
    /// Appends another virtual array, from this index on.
    Extend(usize, Form),
    /// Calls a function with the elements.
    Spread,
    /// Compares it with anything, virtual or not.
    Compare(bool),
}

impl Step {
    /// Whether the instruction leaves this operand virtual.
    pub fn absorbs(self, operand: usize) -> bool {
        match self {
            Step::Extend(..) | Step::Compare(_) => operand < 2,
            Step::Spread => operand == 3,
            _ => operand == 0,
        }
    }
}

impl Form {
    pub fn of(body: &Body, node: &Node) -> Option<Form> {
        let is_allocation = match node.op {
            Op::NewObject(_) | Op::NewClosure(_) | Op::NewEnvironment(_) | Op::NewList => true,
            Op::NewArray => node.args.iter().all(|&element| body[element].op != Op::Const(Constant::Hole)),
            _ => false,
        };
        (is_allocation && node.args.len() <= MAX_PARTS).then_some(Form { op: node.op, parts: node.args.len() })
    }

    pub fn shape(self, cx: &Cx) -> Option<Shape> {
        match self.op {
            Op::NewObject(shape) => Some(shape),
            Op::NewClosure(code) => Some(cx.program.funcs[code].closure_shape()),
            Op::NewArray | Op::NewList => Some(Shape::PLAIN_ARRAY),
            _ => None,
        }
    }

    fn is_array(self) -> bool {
        matches!(self.op, Op::NewArray | Op::NewList)
    }

    /// How many elements an array may have.
    fn room(self) -> usize {
        self.parts - usize::from(self.op == Op::NewList)
    }

    fn write(self, part: usize, operand: usize) -> Option<Step> {
        (part < self.parts).then_some(Step::Write { part, operand, form: self, guard: None })
    }

    fn append(self, op: Op, operand: usize, guard: Option<Op>) -> Option<Step> {
        let form = Form { op, parts: self.parts + 1 };
        (form.parts <= MAX_PARTS).then_some(Step::Write { part: self.parts, operand, form, guard })
    }

    fn add_field(self, slot: u8, shape: Shape, guard: Option<Op>) -> Option<Step> {
        let is_next = matches!(self.op, Op::NewObject(_)) && usize::from(slot) + 1 == self.parts;
        self.append(Op::NewObject(shape), 1, guard).filter(|_| is_next)
    }
}

fn constant_index(body: &Body, value: Value) -> Option<usize> {
    literal(body, value).filter(|n| n.fract() == 0.0 && *n >= 0.0).map(|n| n as usize)
}

/// The built-ins' lists may hold holes, which a program must not read from a virtual array.
fn may_be_hole(node: &Node) -> bool {
    node.ty.may_be(Type::HOLE) && !matches!(node.op, Op::Call(_) | Op::TryGetKeyed | Op::GetKeyed)
}

/// `forms` gives the form of each operand that is virtual. Nothing means that all of those must be built.
pub fn of(cx: &Cx, body: &Body, inst: Value, forms: &[Option<Form>], is_same: bool) -> Option<Step> {
    let node = &body[inst];
    match node.op {
        // A virtual allocation has no other name.
        Op::Compare(CompareOp::StrictEqual) => Some(Step::Compare(is_same)),
        Op::Apply(_) => {
            let new_target = body[node.args[2]].ty;
            let is_decided = new_target == Type::UNDEFINED || new_target == Type::FUNCTION;
            forms[3].filter(|list| list.is_array() && is_decided).map(|_| Step::Spread)
        }
        Op::ArrayExtend => {
            let (list, source) = (forms[0].filter(|list| list.op == Op::NewArray)?, forms[1]?);
            let start = constant_index(body, node.args[2]).filter(|_| source.is_array())?.min(source.room());
            let form = Form { op: source.op, parts: list.parts + source.parts - start };
            (form.parts <= MAX_PARTS && !is_same).then_some(Step::Extend(start, form))
        }
        _ => {
            let form = forms[0]?;
            test(cx, form, node.op).or_else(|| on_array(body, form, node)).or_else(|| on_fields(cx, form, node.op))
        }
    }
}

fn test(cx: &Cx, form: Form, op: Op) -> Option<Step> {
    let kind = form.shape(cx).map(|shape| shape.kind);
    let ty = kind.map_or(Type::CELL, Type::of_kind);
    let holds = match op {
        Op::Assume(wanted) | Op::CheckType(wanted) | Op::IsType(wanted) => ty.is(wanted),
        Op::CheckKind(first, last) | Op::HasKind(first, last) => (first..=last).contains(&kind?),
        Op::CheckCode(code) | Op::HasCode(code) => form.op == Op::NewClosure(code),
        Op::IsPlainArray if ty != Type::ARRAY || form.is_array() => form.is_array(),
        Op::HasNoHoles if form.is_array() => true,
        Op::HasElements if !form.is_array() => false,
        Op::Truthy => true,
        Op::KindOf => return Some(Step::Constant(Constant::number(kind?.into()))),
        _ => return None,
    };
    match op {
        Op::Assume(_) | Op::CheckType(_) | Op::CheckKind(..) | Op::CheckCode(_) => {
            (holds && is_alias(op)).then_some(Step::Alias)
        }
        _ => Some(Step::Constant(Constant::Bool(holds))),
    }
}

fn on_array(body: &Body, form: Form, node: &Node) -> Option<Step> {
    let is_exact = form.op == Op::NewArray;
    let index = || constant_index(body, node.args[1]).filter(|_| is_exact);
    match node.op {
        _ if !form.is_array() => None,
        Op::ArrayLength if is_exact => Some(Step::Constant(Constant::number(form.parts as f64))),
        Op::ArrayLength => Some(Step::Read(0)),
        Op::DenseElement | Op::TryGetKeyed => match index() {
            Some(index) if index < form.parts => Some(Step::Read(index)),
            constant => {
                let key = if node.op == Op::TryGetKeyed { Type::NUMBER } else { Type::INT };
                (body[node.args[1]].ty.is(key) && (constant.is_some() || form.room() <= MAX_PICKED))
                    .then_some(Step::Pick)
            }
        },
        Op::TrySetKeyed if index()? == form.parts => {
            form.append(form.op, 2, Some(Op::IsIntact(aotc_layout::vm::Fuse::ArrayHoles)))
        }
        Op::TrySetKeyed => form.write(index()?, 2),
        Op::ArrayPush if is_exact && !may_be_hole(&body[node.args[1]]) => form.append(form.op, 1, None),
        _ => None,
    }
}

fn on_fields(cx: &Cx, form: Form, op: Op) -> Option<Step> {
    let read = |part: usize| (part < form.parts).then_some(Step::Read(part));
    // An object's first part is its prototype.
    let part = |slot: u8| usize::from(slot) + 1;
    match (form.op, op) {
        (Op::NewObject(_), Op::LoadField(_, slot) | Op::LoadHidden(slot, _)) => read(part(slot)),
        (Op::NewObject(_), Op::StoreField(_, slot) | Op::StoreHidden(slot)) => form.write(part(slot), 1),
        (_, Op::AddField(_, slot, shape)) => form.add_field(slot, shape, None),
        (Op::NewClosure(_), Op::Environment) => read(0),
        (Op::NewEnvironment(_), Op::LoadSlot(slot)) => read(slot.index as usize),
        (Op::NewEnvironment(_), Op::StoreSlot(slot)) => form.write(slot.index as usize, 1),
        _ => match known::on_object(cx, &[form.shape(cx)?], true, op)? {
            Known::Passes => Some(Step::Alias),
            Known::Constant(constant) => Some(Step::Constant(constant)),
            Known::Read(slot) => read(part(slot)),
            Known::Write(slot) => form.write(part(slot), 1),
            Known::Add(slot, shape, guard) => form.add_field(slot, shape, guard),
            Known::Prototype => Some(Step::OnPrototype(Op::Assume(Type::ANY))),
            Known::OnPrototype(op) => Some(Step::OnPrototype(op)),
        },
    }
}
