//! Checks the form of the output. What it computes is checked by running it, in `tests/`.

use crate::{compile, sections, to_text};
use aotc_ir::low::{BinaryOp, Body, Func, FuncId, LoadKind, Module, Op, StoreKind, Type};
use aotc_ir::{Block, Edge, Terminator, Value};

fn module(body: Body) -> Module {
    let mut start = Body::default();
    start[Block::ENTRY].term = Terminator::ret(None);
    let funcs = [("start", Type::Void, start), ("subject", Type::I32, body)];
    Module {
        funcs: funcs.into_iter().map(|(name, result, body)| Func { name: name.into(), result, body }).collect(),
        imports: Default::default(),
        table: Vec::new(),
        data_start: 1 << 16,
        data: Vec::new(),
        memory_end: 1 << 17,
        entry: FuncId::from_u32(0),
        exports: Vec::new(),
        prefers_size: false,
        machine_stack_bytes: 1 << 16,
    }
}

/// The instructions of the function under test, on one line.
fn code(body: Body) -> String {
    let text = to_text(&compile(&module(body)).unwrap());
    let lines = text.lines().skip_while(|line| !line.contains("(func $subject")).skip(1);
    let lines = lines.map(|line| line.split([';', '(', ')']).next().unwrap().trim());
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(", ")
}

fn with_param() -> (Body, Value) {
    let mut body = Body::default();
    let param = body.add_param(Block::ENTRY, Type::I32);
    (body, param)
}

fn add(body: &mut Body, block: Block, value: Value, constant: u64) -> Value {
    let constant = body.append(block, Op::Const(constant), &[], Type::I32, ());
    body.append(block, Op::Binary(BinaryOp::I32Add), &[value, constant], Type::I32, ())
}

#[test]
fn a_load_does_not_sink_past_a_store() {
    let (mut body, address) = with_param();
    let loaded = body.append(Block::ENTRY, Op::Load(LoadKind::I32Load, 0), &[address], Type::I32, ());
    body.append(Block::ENTRY, Op::Store(StoreKind::I32Store, 0), &[address, address], Type::Void, ());
    body[Block::ENTRY].term = Terminator::ret(Some(add(&mut body, Block::ENTRY, loaded, 1)));
    let expected =
        "local.get 0, i32.load, local.set 1, local.get 0, local.get 0, i32.store, local.get 1, i32.const 1, i32.add";
    assert_eq!(code(body), expected);
}

#[test]
fn a_counted_loop_needs_no_copy() {
    let (mut body, start) = with_param();
    let (header, exit) = (body.add_block(), body.add_block());
    let counter = body.add_param(header, Type::I32);
    let next = add(&mut body, header, counter, 1);
    body[Block::ENTRY].term = Terminator::jump(Edge::new(header, &[start]));
    body[header].term = Terminator::branch(next, Edge::new(header, &[next]), exit);
    body[exit].term = Terminator::ret(Some(next));
    let expected =
        "loop, local.get 0, i32.const 1, i32.add, local.tee 0, br_if 0, local.get 0, return, end, unreachable";
    assert_eq!(code(body), expected);
}

#[test]
fn a_loop_with_side_entries_gets_one_table() {
    let (mut body, way) = with_param();
    let ring: Vec<Block> = (0..4).map(|_| body.add_block()).collect();
    let exit = body.add_block();
    body[Block::ENTRY].term = Terminator::switch(way, ring.iter().map(|&block| Edge::new(block, &[way])));
    body[exit].term = Terminator::ret(Some(way));
    for (index, &block) in ring.iter().enumerate() {
        let param = body.add_param(block, Type::I32);
        let next = add(&mut body, block, param, 7);
        body[block].term = Terminator::branch(next, Edge::new(ring[(index + 1) % 4], &[next]), exit);
    }
    let code = code(body);
    assert_eq!((code.matches("loop").count(), code.matches("br_table").count()), (1, 2), "{code}");
    assert_eq!(code.matches("i32.const 7").count(), 4, "{code}");
}

#[test]
fn only_a_guard_whose_exit_calls_is_an_if() {
    for calls in [true, false] {
        let (mut body, test) = with_param();
        let [second, done, exit] = [(); 3].map(|()| body.add_block());
        body[Block::ENTRY].term = Terminator::branch(test, exit, second);
        let next = add(&mut body, second, test, 1);
        body[second].term = Terminator::branch(next, exit, done);
        body[done].term = Terminator::ret(Some(next));
        if calls {
            body.append(exit, Op::Call(FuncId::from_u32(0)), &[], Type::Void, ());
        }
        (body[exit].term, body[exit].cold) = (Terminator::ret(Some(test)), true);
        let code = code(body);
        assert_eq!(code.contains("br_if"), !calls, "{code}");
    }
}

#[test]
fn long_functions_need_no_deep_stack() {
    let (mut body, mut value) = with_param();
    let mut block = Block::ENTRY;
    for _ in 0..20_000 {
        let (next, exit) = (body.add_block(), body.add_block());
        value = add(&mut body, block, value, 1);
        body[block].term = Terminator::branch(value, next, exit);
        body[exit].term = Terminator::ret(Some(value));
        block = next;
    }
    assert!(compile(&module(body)).is_ok());
}

#[test]
fn a_system_call_is_an_error() {
    let mut body = Body::default();
    let zero = body.append(Block::ENTRY, Op::Const(0), &[], Type::I64, ());
    body.append(Block::ENTRY, Op::Syscall, &[zero; 7], Type::I64, ());
    assert!(compile(&module(body)).unwrap_err().to_string().contains("Syscall"));
}

#[test]
fn data_is_split_around_long_runs_of_zeros() {
    let mut data = [0; 100];
    (data[3], data[6], data[60]) = (1, 1, 1);
    assert_eq!(sections::segments(&data), [3..7, 60..61]);
}
