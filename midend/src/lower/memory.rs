//! Allocation, the write barrier, and access to elements, characters and buffers.

use super::Lowering;
use super::emit::Emitter;
use super::held::{Held, Rep};
use super::refs::{Body, Ref};
use aotc_ir::high::{Constant, Element, FuncId, Shape, Type};
use aotc_ir::low::Type::{I32, I64};
use aotc_ir::low::{self, BinaryOp as B, LoadKind, Op, StoreKind, UnaryOp as U};
use aotc_ir::{Block, Value};
use aotc_layout::cell::{self, kind};
use aotc_layout::object::{self, array};
use aotc_layout::value::{self, Tag};
use aotc_layout::{string, vm};

const ARRAY_LENGTH: u32 = object::slot(array::LENGTH);
/// An empty literal usually grows, so hot code gives it room at once.
const EMPTY_ARRAY_CAPACITY: usize = 4;

impl Emitter<'_> {
    fn allocate(&mut self, bytes: u32) -> Value {
        let top = self.load_fixed(LoadKind::I32Load, vm::ALLOCATION_TOP);
        let end = self.with(B::I32Add, top, bytes);
        let limit = self.load_fixed(LoadKind::I32Load, vm::ALLOCATION_LIMIT);
        let fits = self.binary(B::I32LeU, end, limit);
        let bump = |out: &mut Self| {
            out.store_fixed(vm::ALLOCATION_TOP, end);
            top
        };
        self.usually(fits, I32, bump, |out| {
            let bytes = out.i32(bytes);
            out.kernel("allocate_slowly", &[bytes])
        })
    }

    fn store_each(&mut self, cell: Value, offset: u32, values: &[Value]) {
        for (index, &value) in values.iter().enumerate() {
            self.store(cell, offset + 8 * index as u32, value);
        }
    }

    fn new_values(&mut self, values: &[Value], inline: bool) -> Value {
        let length = values.len() as u32;
        let cell = if inline {
            let cell = self.allocate(cell::CONTENTS + 8 * length);
            let start = self.i64(u64::from(kind::VALUES) | u64::from(length) << 32);
            self.store(cell, 0, start);
            cell
        } else {
            let length = self.i32(length);
            self.kernel("values_allocate", &[length])
        };
        self.store_each(cell, cell::CONTENTS, values);
        cell
    }

    fn new_object(&mut self, shape: Shape, prototype: Value, slots: &[Value], inline: bool) -> Value {
        let header = self.late(Ref::Header(shape), I32);
        let cell = if inline {
            let cell = self.allocate(object::slot(shape.capacity.into()));
            let start = [self.pair(header, prototype), self.i64(u64::from(vm::EMPTY_VALUES) * (1 << 32 | 1))];
            self.store_each(cell, 0, &start);
            let unused = vec![self.i64(0); usize::from(shape.capacity) - slots.len()];
            self.store_each(cell, object::slot(slots.len() as u32), &unused);
            cell
        } else {
            self.kernel("object_allocate", &[header, prototype])
        };
        self.store_each(cell, object::SLOTS, slots);
        cell
    }

    pub fn array_length(&mut self, array: Value) -> Held {
        Rep::Uint32.holding(self.load32(array, ARRAY_LENGTH), Type::UINT32)
    }

    /// The address of an element, less `CONTENTS`. Leaves for `miss` if the index is beyond the capacity.
    fn element_address(&mut self, elements: Value, index: Held, miss: Block) -> (Value, Value) {
        let capacity = self.load32(elements, cell::LENGTH);
        let index = self.checked_index(index, capacity, miss);
        (self.indexed(elements, index, 3), index)
    }

    /// May give the hole.
    pub fn dense_element(&mut self, object: Value, index: Held, miss: Block) -> Value {
        let elements = self.load32(object, object::ELEMENTS);
        let (address, _) = self.element_address(elements, index, miss);
        self.load64(address, cell::CONTENTS)
    }

    /// As `element_address`, for elements that may be written in place.
    pub fn writable_element(&mut self, object: Value, index: Held, miss: Block) -> (Value, Value) {
        let elements = self.load32(object, object::ELEMENTS);
        let header = self.load32(elements, 0);
        let is_plain = self.with(B::I32Eq, header, u32::from(kind::VALUES));
        self.leave_unless(is_plain, miss);
        self.element_address(elements, index, miss)
    }

    pub fn pick(&mut self, args: &[Held], ty: Type) -> Held {
        let (rep, index, count) = (Rep::of(ty), self.int64(args[0]), self.int64(args[1]));
        // The type leaves out what cannot be picked.
        let mut values = (0u64..).zip(args[3..].iter().copied());
        let mut result = self.convert(values.next().map_or(args[2], |first| first.1), rep);
        for (position, value) in values {
            let (is_picked, value) = (self.with(B::I64Eq, index, position), self.convert(value, rep));
            result = self.select(is_picked, value, result);
        }
        if args[2].ty.is(ty) {
            let (is_within, otherwise) = (self.binary(B::I64LtU, index, count), self.convert(args[2], rep));
            result = self.select(is_within, result, otherwise);
        }
        rep.holding(result, ty)
    }

    pub fn char_code_at(&mut self, text: Value, index: Value) -> Value {
        let data = self.load32(text, string::DATA);
        let data = self.usually(data, I32, |_| data, |out| out.kernel("string_flatten", &[text]));
        let header = self.load32(text, 0);
        let width = self.with(B::I32And, header, string::WIDE);
        let is_narrow = self.unary(U::I32Eqz, width);
        let unit = |kind, shift| {
            move |out: &mut Self| {
                let address = out.indexed(data, index, shift);
                out.load(kind, address, 0)
            }
        };
        self.choose(is_narrow, I32, unit(LoadKind::I32Load8U, 0), unit(LoadKind::I32Load16U, 1))
    }

    pub fn load_typed(&mut self, element: Element, base: Value, index: Value, ty: Type) -> Held {
        let kind = match element {
            Element::Int8 => LoadKind::I32Load8S,
            Element::Uint8 | Element::Uint8Clamped => LoadKind::I32Load8U,
            Element::Int16 => LoadKind::I32Load16S,
            Element::Uint16 => LoadKind::I32Load16U,
            Element::Int32 | Element::Uint32 => LoadKind::I32Load,
            Element::Float32 => LoadKind::F32Load,
            Element::Float64 => LoadKind::F64Load,
        };
        let address = self.indexed(base, index, element.shift());
        let mut loaded = self.load(kind, address, 0);
        if kind.result() == I32 {
            return if element == Element::Uint32 { Rep::Uint32 } else { Rep::Int32 }.holding(loaded, ty);
        }
        if element == Element::Float32 {
            loaded = self.unary(U::F64PromoteF32, loaded);
        }
        // Other NaNs could pass for tagged values.
        let is_number = self.binary(B::F64Eq, loaded, loaded);
        let canonical = self.usually(is_number, low::Type::F64, |_| loaded, |out| out.f64(f64::from_bits(value::NAN)));
        Rep::Double.holding(canonical, ty)
    }

    pub fn store_typed(&mut self, element: Element, base: Value, index: Value, number: Held) {
        let (kind, raw) = match element {
            Element::Int8 | Element::Uint8 => (StoreKind::I32Store8, self.word(number)),
            Element::Int16 | Element::Uint16 => (StoreKind::I32Store16, self.word(number)),
            Element::Int32 | Element::Uint32 => (StoreKind::I32Store, self.word(number)),
            Element::Float64 => (StoreKind::F64Store, self.double(number)),
            Element::Float32 => {
                let double = self.double(number);
                (StoreKind::F32Store, self.unary(U::F32DemoteF64, double))
            }
            Element::Uint8Clamped => {
                let mut double = self.double(number);
                // NaN fails the first test, and so becomes zero.
                for (inside, bound) in [(B::F64Gt, 0.0), (B::F64Lt, 255.0)] {
                    let bound = self.f64(bound);
                    let is_inside = self.binary(inside, double, bound);
                    double = self.select(is_inside, double, bound);
                }
                let rounded = self.unary(U::F64Nearest, double);
                let wide = self.op(Op::TruncateLoosely, &[rounded], I64);
                (StoreKind::I32Store8, self.payload(wide))
            }
        };
        let address = self.indexed(base, index, element.shift());
        self.op(Op::Store(kind, 0), &[address, raw], low::Type::Void);
    }
}

impl Lowering<'_> {
    fn fresh(&mut self, cell: Value, tag: Tag) -> Held {
        self.path.fresh.push(self.inst);
        Rep::Pointer(tag).holding(cell, self.high[self.inst].ty)
    }

    fn box_each(&mut self, values: &[Held]) -> Vec<Value> {
        values.iter().map(|&value| self.out.boxed(value)).collect()
    }

    pub(super) fn new_object(&mut self, shape: Shape, prototype: Held, slots: &[Held]) -> Held {
        let hidden = self.cx.program.layouts.lineage(shape.layout).last().map_or(0, |root| root.0 as usize);
        let mut boxed: Vec<Value> = slots[..hidden].iter().map(|&slot| self.out.boxed_canonically(slot)).collect();
        boxed.extend(self.box_each(&slots[hidden..]));
        // The payload of `null` is zero.
        let prototype = self.out.pointer(prototype);
        let cell = self.out.new_object(shape, prototype, &boxed, self.is_hot);
        self.fresh(cell, Tag::Object)
    }

    /// With a length, only the first so many elements are kept.
    pub(super) fn new_array(&mut self, elements: &[Held], length: Option<Held>) -> Held {
        let (mut boxed, out) = (self.box_each(elements), &mut self.out);
        let count = match length {
            Some(length) => out.word(length),
            None => out.i32(elements.len() as u32),
        };
        for (index, element) in (0u32..).zip(&mut boxed).filter(|_| length.is_some()) {
            let (is_kept, hole) = (out.with(B::I32GtU, count, index), out.i64(value::HOLE));
            *element = out.select(is_kept, *element, hole);
        }
        if boxed.is_empty() && self.is_hot {
            boxed = vec![self.out.i64(value::HOLE); EMPTY_ARRAY_CAPACITY];
        }
        let storage = (!boxed.is_empty()).then(|| self.out.new_values(&boxed, self.is_hot));
        let prototype = self.out.address_of(Constant::Cell(self.cx.builtin("ArrayPrototype")));
        let length = self.out.tagged(Tag::Int, count);
        let cell = self.out.new_object(Shape::PLAIN_ARRAY, prototype, &[length], self.is_hot);
        if let Some(storage) = storage {
            self.out.store(cell, object::ELEMENTS, storage);
        }
        self.fresh(cell, Tag::Object)
    }

    pub(super) fn new_closure(&mut self, id: FuncId, environment: Held, prototype: Held) -> Held {
        let (shape, out) = (self.cx.program.funcs[id].closure_shape(), &mut self.out);
        let (index, info) = (out.late(Ref::TableIndex(Body::Entry(id)), I32), out.late(Ref::Info(id), I32));
        let (environment, prototype) = (out.boxed(environment), out.pointer(prototype));
        let cell = if self.is_hot {
            let slots = [out.pair(index, info), environment, out.i64(value::HOLE)];
            out.new_object(shape, prototype, &slots[..shape.capacity.into()], true)
        } else {
            let header = out.late(Ref::Header(shape), I32);
            out.kernel("closure_allocate", &[header, prototype, index, info, environment])
        };
        self.fresh(cell, Tag::Object)
    }

    pub(super) fn new_environment(&mut self, slots: &[Held]) -> Held {
        let boxed = self.box_each(slots);
        let cell = self.out.new_values(&boxed, self.is_hot);
        self.fresh(cell, Tag::Cell)
    }

    /// Stores into the cell that the current instruction's first operand is, or owns.
    pub(super) fn store_value(&mut self, address: Value, offset: u32, value: Held, is_in_operand: bool) {
        let args = &self.high[self.inst].args;
        let is_static = matches!(self.high[args[args.len() - 1]].op, aotc_ir::high::Op::Const(_));
        let is_fresh = is_in_operand && self.path.fresh.contains(&args[0]);
        let out = &mut self.out;
        let boxed = out.boxed(value);
        if is_fresh || is_static || !value.ty.may_be(Type::POINTER) {
            return out.store(address, offset, boxed);
        }
        let slot = out.with(B::I32Add, address, offset);
        if !self.is_hot {
            out.kernel("store_with_barrier", &[slot, boxed]);
            return;
        }
        out.store(address, offset, boxed);
        let (remember, done) = (out.cold_block(), out.new_block());
        let is_young = |out: &mut Emitter, address| {
            let nursery = out.late(Ref::Nursery, I32);
            let above = out.binary(B::I32Sub, address, nursery);
            out.with(B::I32LtU, above, vm::NURSERY_BYTES)
        };
        let target = out.payload(boxed);
        let points_at_young = is_young(out, target);
        out.leave_unless(points_at_young, done);
        let holder_is_young = is_young(out, address);
        out.end(aotc_ir::Terminator::branch(holder_is_young, done, remember), remember);
        out.kernel("remember", &[slot]);
        out.jump(done, &[], done);
    }

    pub(super) fn array_push(&mut self, array: Held, value: Held) {
        let done = self.out.new_block();
        if self.is_hot {
            let (full, address) = (self.out.cold_block(), self.out.pointer(array));
            let length = self.out.array_length(address);
            let (slot, index) = self.out.writable_element(address, length, full);
            self.store_value(slot, cell::CONTENTS, value, false);
            let length = self.out.with(B::I32Add, index, 1u32);
            self.out.store(address, ARRAY_LENGTH, length);
            self.out.jump(done, &[], full);
        }
        let boxed = self.box_each(&[array, value]);
        self.out.kernel("array_append", &boxed);
        self.out.jump(done, &[], done);
    }
}
