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
use aotc_ir::{Block, Terminator, Value};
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

    /// The cache's value if it is for this shape, and else what the kernel finds. `ask` is given the cache.
    fn cached_value(&mut self, shape: Value, ask: impl FnOnce(&mut Self, Value) -> Value, exit: Block) -> Value {
        let (cache, miss, join) = (self.late(Ref::Cache, I32), self.cold_block(), self.new_join(I64));
        self.require_cached_shape(shape, cache, miss);
        let found = self.load64(cache, cache::VALUE);
        self.jump(join, &[found], miss);
        let found = ask(self, cache);
        self.leave_if_hole(found, exit);
        self.join(join, found)
    }

    fn cached_function(
        &mut self,
        export: &str,
        [shape, subject]: [Value; 2],
        wanted: (Key, FuncId),
        exit: Block,
    ) -> Held {
        let ask = |out: &mut Self, cache| {
            let (key, info) = (out.key(wanted.0), out.late(Ref::Info(wanted.1), I32));
            out.kernel(export, &[subject, key, cache, info])
        };
        Rep::Boxed.holding(self.cached_value(shape, ask, exit), Type::FUNCTION)
    }

    pub fn check_method(&mut self, export: &str, receiver: Held, wanted: (Key, FuncId), exit: Block) -> Held {
        let address = self.require_object(receiver, exit);
        let shape = self.load64(address, 0);
        self.cached_function(export, [shape, address], wanted, exit)
    }

    /// The shape of an empty object with this prototype, and the prototype's address.
    fn heir_of(&mut self, prototype: Held) -> [Value; 2] {
        let (header, address) = (self.i32(object::header(kind::ORDINARY, 0, 0)), self.pointer(prototype));
        [self.pair(header, address), address]
    }

    pub fn check_inherited(&mut self, export: &str, prototype: Held, wanted: (Key, FuncId), exit: Block) -> Held {
        let heir = self.heir_of(prototype);
        self.cached_function(export, heir, wanted, exit)
    }

    pub fn try_inherited(&mut self, prototype: Held, key: Key, exit: Block) -> Held {
        let [shape, address] = self.heir_of(prototype);
        let ask = |out: &mut Self, cache| {
            let key = out.key(key);
            out.kernel("guarded_load_inherited", &[address, key, cache])
        };
        Rep::Boxed.holding(self.cached_value(shape, ask, exit), Type::VALUE)
    }

    pub fn in_chain(&mut self, first: Held, wanted: Held, exit: Block) -> Held {
        let (first, wanted) = (self.pointer(first), self.pointer(wanted));
        let is_in_chain = self.passes(|out, no| {
            let (next, found) = (out.new_join(I32), out.new_block());
            let link = out.join(next, first);
            let is_wanted = out.binary(B::I32Eq, link, wanted);
            out.leave_if(is_wanted, found);
            out.leave_unless(link, no);
            // Functions lie among the proxies' kinds, and are as rare in a chain.
            let kind = out.kind_of(link);
            let (may_trap, ordinary) = (out.cold_block(), out.new_block());
            let is_rare = out.with(B::I32GeU, kind, kind::PROXY);
            out.end(Terminator::branch(is_rare, may_trap, ordinary), may_trap);
            let is_function = out.within(kind, kind::FUNCTION.into(), kind::SELF_CONSTRUCTOR.into());
            out.end(Terminator::branch(is_function, ordinary, exit), ordinary);
            let link = out.load32(link, object::PROTOTYPE);
            out.jump(next, &[link], found);
        });
        Rep::Bool.holding(is_in_chain, Type::BOOL)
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

    /// All such guards for one shape share a table of the headers that have passed.
    pub fn check_fields(&mut self, x: Held, fields: Shape, exit: Block) {
        let (address, table) = (self.require_object(x, exit), self.late(Ref::Headers(fields), I32));
        let header = self.load32(address, 0);
        let shifted = self.with(B::I32ShrU, header, object::LAYOUT_SHIFT - 2);
        let offset = self.with(B::I32And, shifted, cache::HEADERS_BYTES - 4);
        let entry = self.binary(B::I32Add, offset, table);
        let (known, miss, done) = (self.load32(entry, 0), self.cold_block(), self.new_block());
        let has_passed = self.binary(B::I32Eq, header, known);
        self.end(Terminator::branch(has_passed, done, miss), miss);
        let wanted = self.late(Ref::Header(fields), I32);
        let passes = self.kernel("guard_fields", &[header, wanted, entry]);
        self.end(Terminator::branch(passes, done, exit), done);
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
