//! Short calls, for code whose size matters more than its speed.
//!
//! A call normally stores its site and then passes everything. Here it passes the site to a shared stub, which stores
//! it and fills in the rest. For a named access the stub also finds the key before the site, and computes the address
//! of the cache from the site's, so that one constant stands for three.

use super::emit::Emitter;
use super::held::{Held, Rep};
use super::refs::{Body, Ref, Stub, Symbols};
use super::{Lowered, Lowering};
use crate::context::Cx;
use aotc_ir::Value;
use aotc_ir::high::{FuncId, Key, Type};
use aotc_ir::low::BinaryOp as B;
use aotc_ir::low::Type::{I32, I64};
use aotc_layout::frame::{REGISTER_ARGUMENTS, SITE_BELOW_FRAME};
use aotc_layout::{cache, value};

/// The routines whose second and third parameters are a key and a cache.
const NAMED_ACCESSES: [&str; 4] = ["getNamed", "setNamed", "setNamedSloppy", "defineNamed"];
const KEY_BYTES: u32 = 4;
/// Of the caches' memory, for each byte of records. A record is a key and a site of at least two bytes.
pub const CACHE_BYTES_PER_BYTE: u32 = cache::BYTES.div_ceil(KEY_BYTES + 2).next_multiple_of(8);

fn store_site(out: &mut Emitter, fp: Value, site: Value) {
    let place = out.with(B::I32Sub, fp, SITE_BELOW_FRAME);
    out.store(place, 0, site);
}

/// Takes the callee's `fp`, the site or the record of an access, and the routine's other parameters.
pub fn sited_routine(cx: &Cx, symbols: &Symbols, id: FuncId) -> Lowered {
    let (func, name, mut out) = (&cx.program.funcs[id], cx.function_name(id), Emitter::new(symbols));
    let is_named = NAMED_ACCESSES.iter().any(|&name| cx.is_routine(id, name));
    let [fp, mut site] = [I32; 2].map(|ty| out.param(ty));
    let given = func.params().iter().enumerate().filter(|(index, _)| !is_named || !(1..=2).contains(index));
    let mut passed = vec![fp];
    passed.extend(given.map(|(_, &param)| out.param(Rep::of(func.body[param].ty).machine_type())));
    if is_named {
        let (base, scaled) = (out.late(Ref::AccessCaches, I32), out.with(B::I32Mul, site, CACHE_BYTES_PER_BYTE));
        let cache = out.binary(B::I32Add, scaled, base);
        if name == NAMED_ACCESSES[0] {
            answer_from_cache(&mut out, passed[1], cache);
        }
        passed.splice(2..2, [out.load32(site, 0), cache]);
        site = out.with(B::I32Add, site, KEY_BYTES);
    }
    store_site(&mut out, fp, site);
    let (result, never) = (out.call(Body::Entry(id), &passed), out.cold_block());
    out.ret(result, never);
    out.finish(format!("{name}.sited"), I64, Default::default(), 0)
}

/// Returns for an own field or a method that the cache has, so that most loads still take one call.
fn answer_from_cache(out: &mut Emitter, receiver: Value, cache: Value) {
    let (not_own, miss) = (out.new_block(), out.new_block());
    let object = out.require_object(Rep::Boxed.holding(receiver, Type::VALUE), miss);
    let slot = out.cached_slot(object, cache, not_own);
    let own = out.load64(slot, 0);
    out.ret(own, not_own);
    let shape = out.load64(object, 0);
    out.require_cached_shape(shape, cache, miss);
    let inherited = out.load64(cache, cache::VALUE);
    out.ret(inherited, miss);
}

/// The parameters of [`Stub::Call`], from `(fp, site, callee, this, arguments, text)`.
pub fn short_call_parameters(out: &mut Emitter, count: u32) -> [Value; 8] {
    let [fp, site, callee, this] = [I32, I32, I64, I64].map(|ty| out.param(ty));
    let [a0, a1, a2] = [0, 1, 2].map(|index| if index < count { out.param(I64) } else { out.i64(value::UNDEFINED) });
    store_site(out, fp, site);
    [fp, callee, out.i32(count), this, a0, a1, a2, out.param(I32)]
}

impl Lowering<'_> {
    /// The built-ins' sites have no positions, so theirs repeat and are seldom stored.
    pub(super) fn takes_short_calls(&self) -> bool {
        !self.is_hot && (!self.job.func.is_builtin || self.job.is_rare) && self.path.site != Some(self.current_site())
    }

    /// The first two operands of a stub. With a key, the site is part of the record of an access.
    pub(super) fn open_short_call(&mut self, key: Option<Key>) -> [Value; 2] {
        let site = self.current_site();
        self.note_site(key.is_none().then(|| site.clone()));
        let reference = match key {
            Some(key) => Ref::Access(key, site),
            None => Ref::Site(site),
        };
        [self.callee_fp(), self.out.late(reference, I32)]
    }

    /// One of [`NAMED_ACCESSES`], without its key and cache.
    pub(super) fn short_access(&mut self, routine: &str, key: Key, operands: &[Held]) -> Held {
        let id = self.cx.program.routines[routine];
        let func = &self.cx.program.funcs[id];
        let mut passed = self.open_short_call(Some(key)).to_vec();
        for (&operand, index) in operands.iter().zip([0, 3]) {
            passed.push(self.out.convert(operand, Rep::of(func.body[func.params()[index]].ty)));
        }
        self.finish_routine_call(id, Body::Sited(id), &passed)
    }

    /// A call of anything, if a stub takes that many arguments.
    pub(super) fn short_call(&mut self, callee: Held, this: Held, args: &[Held], text: Value) -> Value {
        const STUBS: [Stub; REGISTER_ARGUMENTS as usize + 1] = [Stub::Call0, Stub::Call1, Stub::Call2, Stub::Call3];
        let mut passed = self.open_short_call(None).to_vec();
        passed.extend([callee, this].iter().chain(args).map(|&operand| self.out.boxed(operand)));
        passed.push(text);
        self.out.call(Body::Stub(STUBS[args.len()]), &passed)
    }
}
