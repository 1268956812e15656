//! Property access through inline caches.
//!
//! A generic access and its `Try` form share the inline case. On a miss the first calls a routine,
//! which may run anything; the second calls the kernel, and exits if that refuses.

use super::Lowering;
use super::emit::Emitter;
use super::held::{Held, Rep};
use super::refs::Ref;
use aotc_ir::high::{CellId, Constant, FuncKind, Key, Shape, Type};
use aotc_ir::low::Type::{I32, I64};
use aotc_ir::low::{BinaryOp as B, LoadKind};
use aotc_ir::{Block, Value};
use aotc_layout::object::{self, array};
use aotc_layout::vm::Fuse;
use aotc_layout::{cache, cell, value};

/// What happens when the inline case does not apply.
#[derive(Clone, Copy)]
pub enum Miss {
    Routine(&'static str),
    /// A kernel export, and the exit for its refusal.
    Kernel(&'static str, Block),
}

pub fn raw(address: Value) -> Held {
    Rep::Int32.holding(address, Type::INT32)
}

impl Emitter<'_> {
    /// The address of the slot that the cache has for objects with this header.
    pub fn cached_slot(&mut self, object: Value, cache: Value, miss: Block) -> Value {
        let (found, cached) = (self.load32(object, 0), self.load32(cache, cache::HEADER));
        let hit = self.binary(B::I32Eq, found, cached);
        self.leave_unless(hit, miss);
        let offset = self.load32(cache, cache::OFFSET);
        self.binary(B::I32Add, object, offset)
    }

    pub fn require_cached_shape(&mut self, shape: Value, cache: Value, miss: Block) {
        let cached = self.load64(cache, cache::SHAPE);
        let hit = self.binary(B::I64Eq, shape, cached);
        self.leave_unless(hit, miss);
    }

    pub fn is_intact(&mut self, fuse: Fuse) -> Value {
        let blown = self.load_fixed(LoadKind::I32Load8U, fuse.address());
        self.with(B::I32Eq, blown, 0u32)
    }

    pub fn leave_if_hole(&mut self, boxed: Value, to: Block) {
        let is_hole = self.with(B::I64Eq, boxed, value::HOLE);
        self.leave_if(is_hole, to);
    }

    pub fn require_plain_array(&mut self, x: Held, prototype: CellId, fail: Block) {
        let address = self.require_object(x, fail);
        let (header, prototype) =
            (self.late(Ref::Header(Shape::PLAIN_ARRAY), I32), self.address_of(Constant::Cell(prototype)));
        let (found, wanted) = (self.load64(address, 0), self.pair(header, prototype));
        let same = self.binary(B::I64Eq, found, wanted);
        self.leave_unless(same, fail);
    }
}

impl Lowering<'_> {
    fn inlines(&self, receiver: Held) -> bool {
        self.is_hot && receiver.ty.may_be(Type::OBJECT)
    }

    fn load_slowly(&mut self, miss: Miss, operands: &[Held], join: Block) -> Held {
        let result = match miss {
            Miss::Routine(name) => {
                let result = self.routine(name, operands);
                self.out.boxed(result)
            }
            Miss::Kernel(name, exit) => {
                let result = self.ask_kernel(name, operands);
                self.out.leave_if_hole(result, exit);
                result
            }
        };
        Rep::Boxed.holding(self.out.join(join, result), Type::VALUE)
    }

    fn store_slowly(&mut self, miss: Miss, operands: &[Held], done: Block) {
        match miss {
            Miss::Routine(name) => _ = self.routine(name, operands),
            Miss::Kernel(name, exit) => {
                let stored = self.ask_kernel(name, operands);
                self.out.leave_unless(stored, exit);
            }
        }
        self.out.jump(done, &[], done);
    }

    fn ask_kernel(&mut self, name: &str, operands: &[Held]) -> Value {
        let out = &mut self.out;
        let types = out.symbols.linker.kernel_function(name).map_or(&[][..], |found| &found.1.params);
        let pass = |(&operand, &ty): (&Held, _)| if ty == I32 { operand.value } else { out.boxed(operand) };
        let passed: Vec<Value> = operands.iter().zip(types).map(pass).collect();
        out.kernel(name, &passed)
    }

    pub(super) fn get_named(&mut self, receiver: Held, key: Key, miss: Miss) -> Held {
        if let Miss::Routine(routine) = miss
            && self.takes_short_calls()
        {
            return self.short_access(routine, key, &[receiver]);
        }
        let (cache, join) = (self.out.late(Ref::Cache, I32), self.out.new_join(I64));
        if self.inlines(receiver) {
            let (out, is_method) = (&mut self.out, self.callees.contains(self.inst));
            let slow = out.cold_block();
            let found = if key == self.cx.names.length {
                let address = out.require_kind(receiver, cell::kind::ARRAY, cell::kind::ARRAY, slow);
                let length = out.array_length(address);
                out.boxed(length)
            } else if is_method {
                let address = out.require_object(receiver, slow);
                let shape = out.load64(address, 0);
                out.require_cached_shape(shape, cache, slow);
                out.load64(cache, cache::VALUE)
            } else {
                let address = out.require_object(receiver, slow);
                let slot = out.cached_slot(address, cache, slow);
                out.load64(slot, 0)
            };
            out.jump(join, &[found], slow);
        }
        let key = self.out.key(key);
        self.load_slowly(miss, &[receiver, raw(key), raw(cache)], join)
    }

    pub(super) fn set_named(&mut self, receiver: Held, key: Key, value: Held, miss: Miss) {
        if let Miss::Routine(routine) = miss
            && self.takes_short_calls()
        {
            self.short_access(routine, key, &[receiver, value]);
            return;
        }
        let (cache, done) = (self.out.late(Ref::Cache, I32), self.out.new_block());
        if self.inlines(receiver) {
            let (slow, store) = (self.out.cold_block(), self.out.new_join(I32));
            let address = self.out.require_object(receiver, slow);
            if matches!(self.job.func.kind, FuncKind::Constructor | FuncKind::SelfConstructor) {
                let (not_added, out) = (self.out.new_block(), &mut self.out);
                let shape = out.load64(address, 0);
                out.require_cached_shape(shape, cache, not_added);
                let (header, offset) = (out.load32(cache, cache::VALUE), out.load32(cache, cache::VALUE + 4));
                out.store(address, 0, header);
                let added = out.binary(B::I32Add, address, offset);
                out.jump(store, &[added], not_added);
            }
            let existing = self.out.cached_slot(address, cache, slow);
            let slot = self.out.join(store, existing);
            self.store_value(slot, 0, value, true);
            self.out.jump(done, &[], slow);
        }
        let key = self.out.key(key);
        self.store_slowly(miss, &[receiver, raw(key), raw(cache), value], done);
    }

    pub(super) fn get_keyed(&mut self, receiver: Held, key: Held, miss: Miss) -> Held {
        let join = self.out.new_join(I64);
        if self.inlines(receiver) && key.ty.may_be(Type::INT) {
            let (slow, out) = (self.out.cold_block(), &mut self.out);
            let address = out.require_object(receiver, slow);
            let index = if key.ty.is(Type::NUMBER) { key } else { out.tagged_int32(key, slow) };
            let element = out.dense_element(address, index, slow);
            out.leave_if_hole(element, slow);
            out.jump(join, &[element], slow);
        }
        self.load_slowly(miss, &[receiver, key], join)
    }

    pub(super) fn set_keyed(&mut self, receiver: Held, key: Held, value: Held, miss: Miss) {
        let done = self.out.new_block();
        if self.inlines(receiver) && key.ty.may_be(Type::INT) {
            let (slow, fill, store) = (self.out.cold_block(), self.out.new_block(), self.out.new_block());
            let address = self.out.require_object(receiver, slow);
            let index = if key.ty.is(Type::NUMBER) { key } else { self.out.tagged_int32(key, slow) };
            let (slot, index) = self.out.writable_element(address, index, slow);
            let old = self.out.load64(slot, cell::CONTENTS);
            self.out.leave_if_hole(old, fill);
            self.out.jump(store, &[], fill);
            let out = &mut self.out;
            out.require_plain_array(Held { ty: Type::OBJECT, ..receiver }, self.cx.builtin("ArrayPrototype"), slow);
            let may_fill = out.is_intact(Fuse::ArrayHoles);
            out.leave_unless(may_fill, slow);
            let length = out.array_length(address).value;
            let is_within = out.binary(B::I32LtU, index, length);
            out.leave_if(is_within, store);
            let length = out.with(B::I32Add, index, 1u32);
            out.store(address, object::slot(array::LENGTH), length);
            out.jump(store, &[], store);
            self.store_value(slot, cell::CONTENTS, value, false);
            self.out.jump(done, &[], slow);
        }
        self.store_slowly(miss, &[receiver, key, value], done);
    }
}
