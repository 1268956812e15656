//! The shadow frame: the prologue, saving and reloading values, and re-entering in the middle.

use super::calls::COUNT_MASK;
use super::held::{Held, Rep};
use super::refs::{Body, Ref, Stub};
use super::site::{Site, calls_at};
use super::{Entry, Lowering};
use crate::Stress;
use crate::resume::Point;
use aotc_ir::high::{Constant, Func, FuncKind, Op, Type};
use aotc_ir::low::{self, BinaryOp as B, LoadKind};
use aotc_ir::{Block, Edge, Terminator, Value};
use aotc_layout::frame::{CONSTRUCT, RESUME, SITE_BELOW_FRAME};
use aotc_layout::value::{self, Tag};
use aotc_layout::vm;
use std::collections::BTreeMap;

/// In `count`, under collector stress: the entry poll has been taken.
pub const POLLED: u32 = 1 << 29;

/// What is known about the frame on the way to the current instruction.
#[derive(Clone, Default)]
pub struct Path {
    /// The values that are in their slots, each with a copy if one is still good.
    stored: BTreeMap<Value, Option<Held>>,
    /// Cells allocated since the collector could last have run, which need no barrier.
    pub fresh: Vec<Value>,
    /// The site that the frame names already.
    pub site: Option<Site>,
}

impl Path {
    pub fn forget(&mut self, is_stale: impl Fn(Held) -> bool) {
        self.stored.values_mut().for_each(|copy| *copy = copy.filter(|&held| !is_stale(held)));
        self.fresh.clear();
    }

    pub fn is_stored(&self, value: Value) -> bool {
        self.stored.contains_key(&value)
    }
}

impl Lowering<'_> {
    /// Defines the parameters. Gives the block that must pick a re-entry, and the number to pick by.
    pub(super) fn prologue(&mut self) -> Option<(Block, Value)> {
        let func = self.job.func;
        let is_routine = func.kind == FuncKind::Routine;
        if is_routine && self.job.points.is_empty() {
            for &param in func.params() {
                let (ty, rep) = (self.high[param].ty, Rep::of(self.high[param].ty));
                self.defined[param] = Some(rep.holding(self.out.param(rep.machine_type()), ty));
            }
            self.compute_frame_end();
            return None;
        }
        if self.job.body == Body::Direct(self.job.id) {
            self.direct_prologue();
            return None;
        }
        let [callee, count] = [(); 2].map(|()| self.out.param(low::Type::I32));
        let [this, a0, a1, a2] = [(); 4].map(|()| self.out.param(low::Type::I64));
        let passed = [self.fp, callee, count, this, a0, a1, a2];
        self.sent = Some(a0);
        self.compute_frame_end();
        let suspends = self.homes.crossing.keys().any(|&inst| self.high[inst].op == Op::Suspend);
        let dispatch = (suspends || !self.job.points.is_empty()).then(|| {
            let (dispatch, start) = (self.out.cold_block(), self.out.new_block());
            let number = self.out.with(B::I32And, count, !RESUME);
            let resumes = self.out.with(B::I32LtS, count, 0u32);
            let choice =
                if is_routine { Terminator::jump(dispatch) } else { Terminator::branch(resumes, dispatch, start) };
            self.out.end(choice, start);
            (dispatch, number)
        });
        if is_routine {
            // It is only ever entered in the middle.
            for &param in func.params() {
                self.defined[param] = Some(Rep::Boxed.holding(a0, self.high[param].ty));
            }
            return dispatch;
        }
        let polled = self.out.new_block();
        if self.job.body == Body::Looping(self.job.id) {
            let reenters = self.out.with(B::I32LtS, count, 0u32);
            self.out.leave_if(reenters, polled);
        } else {
            self.choose_body(&passed);
        }
        self.poll_on_entry(&passed);
        self.out.jump(polled, &[], polled);
        self.read_arguments(&passed);
        dispatch
    }

    /// This is shorter than a sum before each call, but takes a register.
    fn compute_frame_end(&mut self) {
        let is_worth_it = !self.job.is_fast && self.homes.crossing.len() > 2;
        self.frame_end = is_worth_it.then(|| self.out.with(B::I32Add, self.fp, self.frame_bytes));
    }

    /// Leaves a call to the generic body if the fast one keeps exiting, or has no room for the arguments.
    fn choose_body(&mut self, passed: &[Value; 7]) {
        let lists_rest = self.job.func.rest.is_none() && self.cx.program.funcs[self.job.id].rest.is_some();
        if self.exits.is_empty() && !lists_rest {
            return;
        }
        let generic = self.out.cold_block();
        if lists_rest {
            let count = self.out.with(B::I32And, passed[2], COUNT_MASK);
            let is_too_many = self.out.with(B::I32GtU, count, self.job.func.formals().len() as u32);
            self.out.leave_if(is_too_many, generic);
        }
        self.check_exit_balance(generic);
        let fast = std::mem::replace(&mut self.out.block, generic);
        let result = self.out.call(Body::Fallback(self.job.id), passed);
        self.out.ret(result, fast);
    }

    pub(super) fn check_exit_balance(&mut self, give_up: Block) {
        if self.exits.is_empty() || self.cx.options.stress == Some(Stress::Exits) {
            return;
        }
        let out = &mut self.out;
        let address = out.late(Ref::ExitBalance(self.job.id), low::Type::I32);
        let balance = out.load64(address, 0);
        let (has_exited, start) = (out.cold_block(), out.new_block());
        let is_clean = out.unary(low::UnaryOp::I64Eqz, balance);
        out.end(Terminator::branch(is_clean, start, has_exited), has_exited);
        let lowered = out.with(B::I64Sub, balance, 1u64);
        out.store(address, 0, lowered);
        let keeps_exiting = out.with(B::I64GtS, balance, aotc_layout::exit::BALANCE_LIMIT as u64);
        out.end(Terminator::branch(keeps_exiting, give_up, start), start);
    }

    /// Whether the frame would end above the limit at this address, and where it ends. A leaf needs no test.
    pub(super) fn is_over_limit(&mut self, limit: u32) -> Option<(Value, Value)> {
        // A leaf can recurse through its exits. Their balance stops that, unless stress has switched it off.
        let may_recurse = !self.exits.is_empty() && self.cx.options.stress == Some(Stress::Exits);
        let out = (!self.homes.crossing.is_empty() || may_recurse).then_some(&mut self.out)?;
        let (end, limit) = (out.with(B::I32Add, self.fp, self.frame_bytes), out.load_fixed(LoadKind::I32Load, limit));
        Some((out.binary(B::I32GtU, end, limit), end))
    }

    /// One test serves for both stack overflow and a wanted collection.
    fn poll_on_entry(&mut self, passed: &[Value; 7]) {
        let Some((is_over, end)) = self.is_over_limit(vm::POLL_LIMIT) else { return };
        let out = &mut self.out;
        let (slow, start) = (out.cold_block(), out.new_block());
        out.end(Terminator::branch(is_over, slow, start), slow);
        if self.cx.options.stress == Some(Stress::Collector) {
            let polled = out.with(B::I32And, passed[2], POLLED);
            out.leave_if(polled, start);
        }
        let result = out.call(Body::Stub(Stub::EnterSlowly), &[&passed[..], &[end]].concat());
        out.ret(result, start);
    }

    fn read_arguments(&mut self, passed: &[Value; 7]) {
        let [fp, callee, flags, this, a0, a1, a2] = *passed;
        let (func, out) = (self.job.func, &mut self.out);
        let count = out.with(B::I32And, flags, COUNT_MASK);
        let undefined = out.i64(value::UNDEFINED);
        let constructs = out.with(B::I32And, flags, CONSTRUCT);
        let new_target = out.load_fixed(LoadKind::I64Load, vm::NEW_TARGET);
        let new_target = out.select(constructs, new_target, undefined);
        let mut values = vec![
            (Rep::Pointer(Tag::Object), callee),
            (Rep::Boxed, this),
            (Rep::Boxed, new_target),
            (Rep::Int32, count),
        ];
        values.extend((0..func.formals().len() as u32).map(|index| (Rep::Boxed, out.argument(passed, index))));
        if let Some(first) = func.rest {
            let first = out.i32(first);
            values.push((Rep::Boxed, out.kernel("arguments_to_array", &[fp, count, first, a0, a1, a2])));
        }
        debug_assert_eq!(values.len(), Func::FIRST_FORMAL + func.formals().len() + usize::from(func.rest.is_some()));
        for (&param, (rep, value)) in func.params().iter().zip(values) {
            self.defined[param] = Some(rep.holding(value, self.high[param].ty));
        }
    }

    /// The value, as it is here. This may load it, so it is called before an instruction branches.
    pub(super) fn get(&mut self, value: Value) -> Held {
        let ty = self.high[value].ty;
        match (self.high[value].op, self.path.stored.get(&value)) {
            (Op::Const(constant), _) => self.constant(constant),
            (Op::Header(shape), _) => Rep::Int32.holding(self.out.late(Ref::Header(shape), low::Type::I32), ty),
            (_, Some(&Some(copy))) => copy,
            (_, Some(None)) => {
                let boxed = self.out.load64(self.fp, 8 * self.homes.slot[&value]);
                let copy = self.out.unbox_canonical(boxed, ty);
                self.path.stored.insert(value, Some(copy));
                copy
            }
            (_, None) => self.defined[value].unwrap_or_else(|| self.constant(Constant::Undefined)),
        }
    }

    pub(super) fn constant(&mut self, constant: Constant) -> Held {
        let (ty, out) = (self.cx.type_of(constant), &mut self.out);
        let (rep, value) = match (constant, Rep::of(ty)) {
            (Constant::Undefined, rep) => (rep, out.i64(value::UNDEFINED)),
            (Constant::Null, rep) => (rep, out.i64(value::NULL)),
            (Constant::Hole, rep) => (rep, out.i64(value::HOLE)),
            (Constant::Bool(truth), rep) => (rep, out.i32(truth.into())),
            (Constant::Number(bits), Rep::Double) => (Rep::Double, out.f64(f64::from_bits(bits))),
            (Constant::Number(bits), Rep::Int64) => (Rep::Int64, out.i64(f64::from_bits(bits) as i64 as u64)),
            (Constant::Number(bits), rep) => (rep, out.i32(f64::from_bits(bits) as i64 as u32)),
            (Constant::String(_) | Constant::Cell(_), rep) => (rep, out.address_of(constant)),
        };
        rep.holding(value, ty)
    }

    fn store_all(&mut self, values: &[Value]) {
        for &value in values {
            if !self.path.is_stored(value) {
                let held = self.get(value);
                let held = self.out.settle(held, held.ty);
                let boxed = self.out.boxed(held);
                self.out.store(self.fp, 8 * self.homes.slot[&value], boxed);
                self.path.stored.insert(value, Some(held));
            }
        }
    }

    /// Stores what crosses the current instruction. Its operands must have been fetched.
    pub(super) fn save_crossing(&mut self) {
        if let Some(values) = self.homes.crossing.get(&self.inst).cloned() {
            self.store_all(&values);
            self.drop_dead(&values);
            self.path.forget(|held| held.ty.may_be(Type::POINTER));
        }
    }

    /// A pointer that does not cross is dead after the instruction. Dropping it keeps a long block from costing its
    /// square. A fast body is never long, and its exits may still name such a value.
    fn drop_dead(&mut self, crossing: &[Value]) {
        let (high, operands) = (self.high, &self.high[self.inst].args);
        let is_dead = |value: &Value| {
            high[*value].ty.may_be(Type::POINTER) && crossing.binary_search(value).is_err() && !operands.contains(value)
        };
        if !self.job.is_fast {
            self.path.stored.retain(|value, _| !is_dead(value));
        }
    }

    pub(super) fn site(&self, live: &[Value]) -> Site {
        let mut live_slots: Vec<u32> = live.iter().map(|value| self.homes.slot[value]).collect();
        live_slots.sort_unstable();
        Site {
            frame_bytes: self.frame_bytes,
            live_slots,
            calls: calls_at(self.cx, self.job.id, self.job.func, self.inst),
        }
    }

    pub(super) fn current_site(&self) -> Site {
        self.site(self.homes.crossing.get(&self.inst).map_or(&[], Vec::as_slice))
    }

    /// Notes what is being stored as the site. An instruction that has branched may store it on one way only.
    pub(super) fn note_site(&mut self, site: Option<Site>) {
        self.path.site = site.filter(|_| self.out.block == self.start);
    }

    pub(super) fn callee_fp(&mut self) -> Value {
        self.frame_end.unwrap_or_else(|| self.out.with(B::I32Add, self.fp, self.frame_bytes))
    }

    /// Describes the frame for the collector, and gives a callee's `fp`.
    pub(super) fn open_call(&mut self) -> Value {
        let site = self.current_site();
        if self.path.site.as_ref() != Some(&site) {
            self.note_site(Some(site.clone()));
            let site = self.out.late(Ref::Site(site), low::Type::I32);
            self.out.store(self.fp, self.frame_bytes - SITE_BELOW_FRAME, site);
        }
        self.callee_fp()
    }

    /// Where the current instruction goes once it has thrown.
    pub(super) fn thrown(&mut self) -> Block {
        let cold = self.out.cold_block();
        let here = std::mem::replace(&mut self.out.block, cold);
        let target = match (self.handler, self.unwind) {
            (Some(handler), _) => self.edge(handler),
            (None, Some(unwind)) => unwind,
            (None, None) => {
                let exception = self.out.i64(value::EXCEPTION);
                self.out.body[cold].term = Terminator::ret(Some(exception));
                *self.unwind.insert(cold)
            }
        };
        self.out.block = here;
        target
    }

    pub(super) fn check_thrown(&mut self, result: Value) {
        let threw = self.out.with(B::I64Eq, result, value::EXCEPTION);
        let thrown = self.thrown();
        self.out.leave_if(threw, thrown);
    }

    /// Stores what the block expects in the frame, and notes which copies every edge agrees on.
    pub(super) fn arrive_at(&mut self, block: Block) {
        let expected = std::mem::take(&mut self.homes.stored_at[block]);
        self.store_all(&expected);
        self.path.stored.retain(|value, _| expected.binary_search(value).is_ok());
        self.homes.stored_at[block] = expected;
        match &mut self.arriving[block] {
            Some(common) => {
                for (value, copy) in &mut common.stored {
                    *copy = copy.filter(|_| self.path.stored[value] == *copy);
                }
                common.site.take_if(|site| Some(&*site) != self.path.site.as_ref());
                common.fresh.retain(|cell| self.path.fresh.contains(cell));
            }
            first => *first = Some(self.path.clone()),
        }
    }

    /// A block at which control comes back with everything in the frame, and its number.
    pub(super) fn add_reentry(&mut self) -> (Block, u32) {
        self.path.forget(|_| true);
        self.path.site = None;
        let block = self.out.cold_block();
        self.reentries.push(block);
        (block, self.reentries.len() as u32 - 1)
    }

    fn add_entry(&mut self, point: Point, live: &[Value]) -> Block {
        let (block, number) = self.add_reentry();
        let site = point.is_after().then(|| self.site(live));
        self.entries
            .insert(point, Entry { number, site, slots: live.iter().map(|value| self.homes.slot[value]).collect() });
        block
    }

    pub(super) fn enter_before(&mut self, point: Point) {
        if let Some(live) = self.homes.entering.remove(&point) {
            self.store_all(&live);
            let (entry, join) = (self.add_entry(point, &live), self.out.new_block());
            self.out.jump(join, &[], entry);
            self.out.jump(join, &[], join);
        }
    }

    /// Merges the result of a call with the one that a side exit delivers.
    pub(super) fn enter_after(&mut self, point: Point, result: Option<Held>) -> Option<Held> {
        if !self.job.points.contains(&point) {
            return result;
        }
        let result = result.unwrap_or_else(|| self.constant(Constant::Undefined));
        let (boxed, join) = (self.out.boxed(result), self.out.new_join(low::Type::I64));
        let entry = self.add_entry(point, &self.homes.crossing[&self.inst].clone());
        self.out.end(Terminator::jump(Edge::new(join, &[boxed])), entry);
        let sent = self.sent.expect("a body with entries has the common signature");
        self.check_thrown(sent);
        Some(Rep::Boxed.holding(self.out.join(join, sent), self.high[self.inst].ty))
    }
}
