//! The shared code that only low SSA can express. None has a frame of its own.

use super::Lowered;
use super::emit::Emitter;
use super::frame::POLLED;
use super::held::Rep;
use super::refs::{Body, Ref, Stub, Symbols};
use crate::Host;
use crate::context::Cx;
use aotc_ir::high::Type;
use aotc_ir::low::Type::{I32, I64};
use aotc_ir::low::{self, BinaryOp as B, LoadKind};
use aotc_ir::{Block, BlockData, Terminator, Value};
use aotc_layout::frame::{CONSTRUCT, MACHINE_BYTES_PER_BYTE, MAX_ARGUMENTS, RESUME, SITE_BELOW_FRAME};
use aotc_layout::{exit, value, vm};

/// How much deeper the code that makes a stack overflow's error may go.
const OVERFLOW_ROOM: u32 = 8 << 10;
/// The shadow stack that stands for a stub's machine frame.
pub const STUB_FRAME_BYTES: u32 = super::footprint::BASE_BYTES / MACHINE_BYTES_PER_BYTE;

pub fn stub(cx: &Cx, symbols: &Symbols, stub: Stub) -> Lowered {
    let mut out = Emitter::new(symbols);
    let routine = |name: &str| Body::Entry(cx.program.routines[name]);
    let result = match stub {
        Stub::Start => {
            if cx.options.host == Host::Linux {
                let process_stack = out.param(I64);
                out.kernel("inline_host_note_stack", &[process_stack]);
            }
            let stack = out.late(Ref::ShadowStack, I32);
            let fp = out.with(B::I32Add, stack, SITE_BELOW_FRAME);
            out.call(routine(if cx.program.boundary.is_library() { "libraryMain" } else { "main" }), &[fp]);
            out.body[out.block].term = Terminator::ret(None);
            return out.finish("_start".to_owned(), low::Type::Void, Default::default(), 0);
        }
        Stub::Call | Stub::Call0 | Stub::Call1 | Stub::Call2 | Stub::Call3 => {
            let passed = match (stub as u32).checked_sub(Stub::Call0 as u32) {
                Some(count) => super::sited::short_call_parameters(&mut out, count),
                None => [I32, I64, I32, I64, I64, I64, I64, I32].map(|ty| out.param(ty)),
            };
            call(&mut out, passed, routine("throwNotCallable"))
        }
        Stub::Apply => apply(&mut out),
        Stub::Resume => resume(&mut out),
        Stub::EnterSlowly => enter_slowly(&mut out),
        Stub::Overflow => overflow(&mut out, routine("throwStackOverflow")),
        Stub::SideExit => side_exit(&mut out),
    };
    out.body[out.block].term = Terminator::ret(Some(result));
    out.finish(format!("stub.{stub:?}"), I64, Default::default(), 0)
}

/// The common signature with a boxed callee, and then its name.
fn call(out: &mut Emitter, passed: [Value; 8], throw_not_callable: Body) -> Value {
    let [fp, callee, count, this, a0, a1, a2, text] = passed;
    let not_callable = out.cold_block();
    let address = out.require_callable(Rep::Boxed.holding(callee, Type::VALUE), not_callable);
    let result = out.call_closure([fp, address, count, this, a0, a1, a2]);
    out.ret(result, not_callable);
    out.call(throw_not_callable, &[fp, text])
}

fn overflow_if(out: &mut Emitter, test: Value, fp: Value) {
    let (overflow, next) = (out.cold_block(), out.new_block());
    out.end(Terminator::branch(test, overflow, next), overflow);
    let result = out.call(Body::Stub(Stub::Overflow), &[fp]);
    out.ret(result, next);
}

fn check_stack(out: &mut Emitter, fp: Value, end: Value) {
    let limit = out.load_fixed(LoadKind::I32Load, vm::STACK_END);
    let is_over = out.binary(B::I32GtU, end, limit);
    overflow_if(out, is_over, fp);
}

fn apply(out: &mut Emitter) -> Value {
    let [fp, callee, this, new_target, list, text] = [I32, I64, I64, I64, I64, I32].map(|ty| out.param(ty));
    let count = out.kernel("arguments_from_array", &[fp, list]);
    let too_many = out.with(B::I32GtU, count, MAX_ARGUMENTS);
    overflow_if(out, too_many, fp);
    let [a0, a1, a2] = [0, 1, 2].map(|index| {
        let index = out.i32(index);
        out.kernel("argument_in_array", &[list, index])
    });
    out.store_fixed(vm::NEW_TARGET, new_target);
    let constructs = out.with(B::I64Ne, new_target, value::UNDEFINED);
    let flag = out.with(B::I32Mul, constructs, CONSTRUCT);
    let count = out.binary(B::I32Or, count, flag);
    out.call(Body::Stub(Stub::Call), &[fp, callee, count, this, a0, a1, a2, text])
}

fn resume_at(out: &mut Emitter, code: Value, fp: Value, number: Value, sent: Value) -> Value {
    let (count, no_callee, nothing) = (out.with(B::I32Or, number, RESUME), out.i32(0), out.i64(0));
    out.call_code(code, [fp, no_callee, count, nothing, sent, nothing, nothing])
}

fn resume(out: &mut Emitter) -> Value {
    let [fp, coroutine, sent] = [I32, I32, I64].map(|ty| out.param(ty));
    check_stack(out, fp, fp);
    let place = out.kernel("coroutine_restore", &[coroutine, fp]);
    let (code, number) = (out.payload(place), out.tag_of(place));
    resume_at(out, code, fp, number, sent)
}

/// The common signature, and then where the callee's frame would end. Collects and starts again.
fn enter_slowly(out: &mut Emitter) -> Value {
    let [fp, callee, count, this, a0, a1, a2, end] = [I32, I32, I32, I64, I64, I64, I64, I32].map(|ty| out.param(ty));
    check_stack(out, fp, end);
    let moved = out.kernel("collect_on_entry", &[fp, callee, count, this, a0, a1, a2]);
    let callee = out.load32(moved, 0);
    let [this, a0, a1, a2] = [1, 2, 3, 4].map(|index| out.load64(moved, 8 * index));
    let count = out.with(B::I32Or, count, POLLED);
    // The callee's first frames stay on the machine stack, and so does this one.
    let frame_bytes = out.binary(B::I32Sub, end, fp);
    let left_behind = out.with(B::I32Add, frame_bytes, STUB_FRAME_BYTES);
    with_less_stack(out, left_behind, |out| out.call_closure([fp, callee, count, this, a0, a1, a2]))
}

/// Charges for machine frames that no shadow frame stands for. A poll limit that stays low only brings a collection on.
fn with_less_stack(out: &mut Emitter, bytes: Value, work: impl FnOnce(&mut Emitter) -> Value) -> Value {
    let [limit, poll_limit] = [vm::STACK_END, vm::POLL_LIMIT].map(|word| out.load_fixed(LoadKind::I32Load, word));
    let lowered = out.binary(B::I32Sub, limit, bytes);
    out.store_fixed(vm::STACK_END, lowered);
    let poll_limit = out.select(poll_limit, lowered, poll_limit);
    out.store_fixed(vm::POLL_LIMIT, poll_limit);
    let result = work(out);
    out.store_fixed(vm::STACK_END, limit);
    result
}

fn overflow(out: &mut Emitter, throw: Body) -> Value {
    let fp = out.param(I32);
    let limit = out.load_fixed(LoadKind::I32Load, vm::STACK_END);
    let raised = out.with(B::I32Add, fp, OVERFLOW_ROOM);
    out.store_fixed(vm::STACK_END, raised);
    let result = out.call(throw, &[fp]);
    out.store_fixed(vm::STACK_END, limit);
    // A collection in between would have left the poll limit raised.
    let zero = out.i32(0);
    out.store_fixed(vm::POLL_LIMIT, zero);
    result
}

fn side_exit(out: &mut Emitter) -> Value {
    let [fp, plan] = [I32, I32].map(|ty| out.param(ty));
    let own_frame = out.i32(STUB_FRAME_BYTES);
    with_less_stack(out, own_frame, |out| finish_generically(out, fp, plan))
}

/// Rebuilds the generic frames, and finishes them from the innermost out.
fn finish_generically(out: &mut Emitter, fp: Value, plan: Value) -> Value {
    let innermost = out.kernel("side_exit_rebuild", &[fp, plan]);
    let undefined = out.i64(value::UNDEFINED);
    let (next, done) = (out.new_block(), out.new_block());
    let [frame, sent] = [I32, I64].map(|ty| out.body.add_param(next, ty));
    out.jump(next, &[innermost, undefined], next);
    let [code, number, offset] = [exit::CODE, exit::NUMBER, exit::OFFSET].map(|field| out.load32(frame, field));
    let frame_fp = out.binary(B::I32Add, fp, offset);
    let result = resume_at(out, code, frame_fp, number, sent);
    out.leave_unless(offset, done);
    let outer = out.with(B::I32Sub, frame, exit::FRAME_BYTES);
    out.jump(next, &[outer, result], done);
    result
}

/// Makes a routine test for stack overflow, which it needs only in a cycle or a long chain of routines.
pub fn check_stack_on_entry(symbols: &Symbols, lowered: &mut Lowered) {
    let mut out = Emitter::new(symbols);
    (out.body, out.refs) = (std::mem::take(&mut lowered.func.body), std::mem::take(&mut lowered.refs));
    let entry = std::mem::take(&mut out.body[Block::ENTRY]);
    let fp = entry.params[0];
    let start = out.body.blocks.push(BlockData { params: Vec::new(), ..entry });
    out.body[Block::ENTRY].params = entry.params;
    check_stack(&mut out, fp, fp);
    out.jump(start, &[], start);
    (lowered.func.body, lowered.refs) = (out.body, out.refs);
}

/// A function that calls `func`, by the id `callee`, if the shadow stack has room for so many bytes.
pub fn check_stack_before(symbols: &Symbols, func: &low::Func, callee: low::FuncId, bytes: u32) -> low::Func {
    let mut out = Emitter::new(symbols);
    let passed: Vec<Value> = func.body[Block::ENTRY].params.iter().map(|&it| out.param(func.body[it].ty)).collect();
    let end = out.with(B::I32Add, passed[0], bytes);
    check_stack(&mut out, passed[0], end);
    let result = out.op(low::Op::Call(callee), &passed, I64);
    out.body[out.block].term = Terminator::ret(Some(result));
    low::Func { name: format!("{}.check", func.name), result: I64, body: out.body }
}
