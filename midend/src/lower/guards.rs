//! The guards that rest on what prototypes and built-in objects hold.
//!
//! Each tests one cache word, which the kernel clears when the answer may have changed. A miss asks
//! the kernel again, and only its "no" is an exit.

use super::Lowering;
use super::emit::Emitter;
use super::held::{Held, Rep};
use super::refs::Ref;
use aotc_ir::high::{Constant, FuncId, Key, Shape, Type};
use aotc_ir::low::BinaryOp as B;
use aotc_ir::low::Type::{I32, I64};
use aotc_ir::{Block, Value};
use aotc_layout::cell::kind;
use aotc_layout::value::Tag;
use aotc_layout::{cache, object};

impl Emitter<'_> {
    /// Runs `refill` with the cache unless `hit` leaves it alone.
    fn watch(&mut self, hit: impl FnOnce(&mut Self, Value, Block), refill: impl FnOnce(&mut Self, Value)) {
        let (cache, miss, done) = (self.late(Ref::Cache, I32), self.cold_block(), self.new_block());
        hit(self, cache, miss);
        self.jump(done, &[], miss);
        refill(self, cache);
        self.jump(done, &[], done);
    }

    fn cached_function(
        &mut self,
        shape: Value,
        export: &str,
        subject: Value,
        (key, code): (Key, FuncId),
        exit: Block,
    ) -> Held {
        let (cache, miss, join) = (self.late(Ref::Cache, I32), self.cold_block(), self.new_join(I64));
        self.require_cached_shape(shape, cache, miss);
        let found = self.load64(cache, cache::VALUE);
        self.jump(join, &[found], miss);
        let (key, info) = (self.key(key), self.late(Ref::Info(code), I32));
        let found = self.kernel(export, &[subject, key, cache, info]);
        self.leave_if_hole(found, exit);
        Rep::Boxed.holding(self.join(join, found), Type::FUNCTION)
    }

    pub fn check_method(&mut self, export: &str, receiver: Held, wanted: (Key, FuncId), exit: Block) -> Held {
        let address = self.require_object(receiver, exit);
        let shape = self.load64(address, 0);
        self.cached_function(shape, export, address, wanted, exit)
    }

    pub fn check_inherited(&mut self, prototype: Held, wanted: (Key, FuncId), exit: Block) -> Held {
        let (header, address) = (self.i32(object::header(kind::ORDINARY, 0, 0)), self.pointer(prototype));
        let shape = self.pair(header, address);
        self.cached_function(shape, "guard_inherited", address, wanted, exit)
    }

    pub fn instance_prototype(&mut self, constructor: Held, exit: Block) -> Held {
        let address = self.pointer(constructor);
        let mirrored = self.load64(address, object::slot(object::function::PROTOTYPE));
        let is_object = self.has_tag(mirrored, Tag::Object);
        let prototype = self.usually(
            is_object,
            I64,
            |_| mirrored,
            |out| {
                let boxed = out.boxed(constructor);
                let made = out.kernel("function_prototype", &[boxed]);
                out.require_type(Rep::Boxed.holding(made, Type::ANY), Type::OBJECT, exit);
                made
            },
        );
        Rep::Boxed.holding(prototype, Type::OBJECT)
    }

    pub fn check_addable(&mut self, prototype: Held, shape: Shape, exit: Block) {
        let boxed = self.boxed(prototype);
        self.watch(
            |out, cache, miss| out.require_cached_shape(boxed, cache, miss),
            |out, cache| {
                let layout = out.late(Ref::Layout(shape.layout), I32);
                let is_addable = out.kernel("cache_watch_additions", &[boxed, layout, cache]);
                out.leave_unless(is_addable, exit);
            },
        );
    }
}

impl Lowering<'_> {
    pub(super) fn check_builtin(&mut self, holder: Constant, key: Key, expected: Constant, exit: Block) {
        let expected = self.constant(expected);
        let is_filled = |out: &mut Emitter, cache, miss| {
            let shape = out.load64(cache, cache::SHAPE);
            let is_filled = out.with(B::I64Eq, shape, 1u64);
            out.leave_unless(is_filled, miss);
        };
        self.out.watch(is_filled, |out, cache| {
            let args = [out.address_of(holder), out.key(key), cache, out.boxed(expected)];
            let holds = out.kernel("guard_builtin", &args);
            out.leave_unless(holds, exit);
        });
    }
}
