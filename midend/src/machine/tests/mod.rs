//! Simplifying low SSA, lifting the kernel, and linking.

mod finishing;

use super::{LinkOptions, Linker, evaluate, kernel::Kernel, lift, simplify};
use aotc_ir::low::{BinaryOp, Body, Data, Func, FuncId, LoadKind, Op, StoreKind, Symbol, Type, UnaryOp};
use aotc_ir::{Block, Edge, Exit, Terminator, Value, text, verify};
use aotc_layout::vm::START;

const TAG: u64 = 0xfff9 << 48;

struct Builder {
    body: Body,
    block: Block,
}

impl Builder {
    fn new<const N: usize>(params: [Type; N]) -> (Builder, [Value; N]) {
        let mut body = Body::default();
        let params = params.map(|ty| body.add_param(Block::ENTRY, ty));
        (Builder { body, block: Block::ENTRY }, params)
    }

    fn op(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
        self.body.append(self.block, op, args, ty, ())
    }

    fn unary(&mut self, op: UnaryOp, x: Value) -> Value {
        self.op(Op::Unary(op), &[x], op.result())
    }

    fn with_constant(&mut self, op: BinaryOp, x: Value, bits: u64) -> Value {
        let constant = self.op(Op::Const(bits), &[], op.operand());
        self.op(Op::Binary(op), &[x, constant], op.result())
    }

    fn boxed(&mut self, x: Value) -> Value {
        let wide = self.unary(UnaryOp::I64ExtendI32U, x);
        self.with_constant(BinaryOp::I64Or, wide, TAG)
    }

    fn end(&mut self, term: Terminator, next: Block) {
        self.body[std::mem::replace(&mut self.block, next)].term = term;
    }

    fn finish(mut self, result: Option<Value>) -> Func {
        self.body[self.block].term = Terminator::ret(result);
        Func { name: "subject".into(), result: result.map_or(Type::Void, |value| self.body[value].ty), body: self.body }
    }
}

fn simplified(mut func: Func) -> Func {
    verify::low(&func).unwrap();
    simplify::run(&mut func.body, true);
    verify::low(&func).unwrap_or_else(|error| panic!("{error}\n{}", text::low_func(&func)));
    func
}

fn ops(func: &Func) -> Vec<Op> {
    let body = &func.body;
    body.reverse_postorder().into_iter().flat_map(|block| &body[block].insts).map(|&inst| body[inst].op).collect()
}

#[test]
fn a_box_round_trip_vanishes() {
    let (mut b, [x]) = Builder::new([Type::I32]);
    let boxed = b.boxed(x);
    let tag = b.with_constant(BinaryOp::I64ShrU, boxed, 32);
    let is_tagged = b.with_constant(BinaryOp::I64Eq, tag, TAG >> 32);
    let (next, trap) = (b.body.add_block(), b.body.add_block());
    b.end(Terminator::branch(is_tagged, next, trap), next);
    let payload = b.unary(UnaryOp::I32WrapI64, boxed);
    let func = simplified(b.finish(Some(payload)));
    assert_eq!((ops(&func), func.body[Block::ENTRY].term.operand), (vec![], Some(x)));
}

#[test]
fn only_a_sum_that_cannot_wrap_becomes_an_offset() {
    for (addend, offset) in [(8, 12), (-8i32 as u32, 4), (START, 4)] {
        let (mut b, [base]) = Builder::new([Type::I32]);
        let address = b.with_constant(BinaryOp::I32Add, base, addend.into());
        let loaded = b.op(Op::Load(LoadKind::I32Load, 4), &[address], Type::I32);
        assert_eq!(ops(&simplified(b.finish(Some(loaded)))).last(), Some(&Op::Load(LoadKind::I32Load, offset)));
    }
}

#[test]
fn an_edge_skips_a_test_that_it_decides() {
    let (mut b, [test, x, unknown]) = Builder::new([Type::I32, Type::I32, Type::I64]);
    let [known, join, tagged, other] = [(); 4].map(|()| b.body.add_block());
    b.end(Terminator::branch(test, known, Edge::new(join, &[unknown])), known);
    let boxed = b.boxed(x);
    b.end(Terminator::jump(Edge::new(join, &[boxed])), join);
    let merged = b.body.add_param(join, Type::I64);
    let is_tagged = b.with_constant(BinaryOp::I64GeU, merged, TAG);
    b.end(Terminator::branch(is_tagged, tagged, other), tagged);
    let func = simplified(b.finish(Some(merged)));
    let after_known = &func.body[func.body[known].term.edges[0].to];
    assert_eq!(after_known.term.exit, Exit::Return, "{}", text::low_func(&func));
    assert!(func.body[other].cold);
}

/// Runs integer code that does not touch memory.
fn run(func: &Func, arguments: [u64; 2]) -> u64 {
    let body = &func.body;
    let mut values = cranelift_entity::SecondaryMap::<Value, u64>::new();
    let (mut data, mut passed) = (&body[Block::ENTRY], arguments.to_vec());
    loop {
        for (&param, argument) in data.params.iter().zip(passed) {
            values[param] = argument & evaluate::mask(body[param].ty);
        }
        for &inst in &data.insts {
            let arg = |index: usize| values[body[inst].args[index]];
            values[inst] = match body[inst].op {
                Op::Const(bits) => bits,
                Op::Unary(op) => evaluate::unary(op, arg(0)).unwrap(),
                Op::Binary(op) => evaluate::binary(op, arg(0), arg(1)).unwrap(),
                Op::Select => arg(if arg(0) != 0 { 1 } else { 2 }),
                op => panic!("{op:?}"),
            };
        }
        let (operand, edges) = (data.term.operand.map_or(0, |operand| values[operand]), &data.term.edges);
        let edge = match data.term.exit {
            Exit::Return => return operand,
            Exit::Branch => &edges[usize::from(operand == 0)],
            _ => &edges[(operand as usize).min(edges.len() - 1)],
        };
        (data, passed) = (&body[edge.to], edge.args.iter().map(|&arg| values[arg]).collect());
    }
}

#[test]
fn a_load_is_repeated_only_after_a_write_or_in_cold_code() {
    for (writes, is_cold, loads) in [(false, false, 1), (true, false, 2), (false, true, 2)] {
        let (mut b, [address, other]) = Builder::new([Type::I32, Type::I32]);
        let [side, join] = [(); 2].map(|()| b.body.add_block());
        let load = Op::Load(LoadKind::I32Load, 0);
        let first = b.op(load, &[address], Type::I32);
        b.end(Terminator::branch(first, side, Edge::new(join, &[other])), side);
        if writes {
            b.op(Op::Store(StoreKind::I32Store8, 0), &[other, other], Type::Void);
        }
        b.end(Terminator::jump(Edge::new(join, &[address])), join);
        b.body[join].cold = is_cold;
        let (merged, second) = (b.body.add_param(join, Type::I32), b.op(load, &[address], Type::I32));
        let sum = b.op(Op::Binary(BinaryOp::I32Add), &[merged, second], Type::I32);
        assert_eq!(ops(&simplified(b.finish(Some(sum)))).iter().filter(|&&op| op == load).count(), loads);
    }
}

#[test]
fn folding_keeps_the_value_of_random_expressions() {
    const EDGES: [u64; 12] = [0, 1, 2, 8, 31, 32, 255, 1 << 31, u32::MAX as u64, TAG, TAG | 1, u64::MAX];
    let mut state = 1u64;
    let mut random = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    let on_integers = |name: &str| !name.contains("f32") && !name.contains("f64");
    let unary: Vec<_> = UnaryOp::ALL.iter().filter(|op| on_integers(op.name())).collect();
    let binary: Vec<_> = BinaryOp::ALL.iter().filter(|op| on_integers(op.name())).collect();
    for _ in 0..20_000 {
        let (mut b, mut latest) = Builder::new([Type::I32, Type::I64]);
        let (mut earlier, mut last) = (latest, latest[0]);
        for _ in 0..2 + random(6) {
            let (one, two) = (*unary[random(unary.len())], *binary[random(binary.len())]);
            let side = usize::from(two.operand() == Type::I64);
            let constant = EDGES[random(EDGES.len())] & evaluate::mask(two.operand());
            let divides = two.name().contains("div") || two.name().contains("rem");
            last = match random(4) {
                0 => b.unary(one, latest[usize::from(one.operand() == Type::I64)]),
                1 if !divides => b.op(Op::Binary(two), &[earlier[side], latest[side]], two.result()),
                _ => b.with_constant(two, latest[side], if divides { 1 + constant % 8 } else { constant }),
            };
            let side = usize::from(b.body[last].ty == Type::I64);
            earlier[side] = std::mem::replace(&mut latest[side], last);
        }
        let before = b.finish(Some(last));
        let after = simplified(before.clone());
        for _ in 0..8 {
            let arguments = [(); 2].map(|()| EDGES[random(EDGES.len())].wrapping_sub(random(2) as u64));
            assert_eq!(run(&before, arguments), run(&after, arguments), "{}", text::low_func(&before));
        }
    }
}

#[test]
fn every_function_of_the_kernel_lifts() {
    let kernel = Kernel::parse(aotc_runtime::KERNEL).unwrap();
    let linker = Linker::new();
    let constants = linker.link_names().map(|name| (name.to_owned(), 1)).collect();
    assert!(!kernel.exports.is_empty());
    for id in (kernel.imports.len()..kernel.func_count()).map(|index| FuncId::from_u32(index as u32)) {
        let func = lift::lift(&kernel, &constants, id).unwrap_or_else(|error| panic!("{}: {error}", kernel.name(id)));
        assert_eq!(&simplified(func).signature(), kernel.signature(id));
    }
}

#[test]
fn linking_keeps_and_places_only_what_is_reached() {
    let mut linker = Linker::new();
    let [entry, leaf, pointed_at, unused] = [(); 4].map(|()| linker.declare_func());
    let [first, zeros, text, dropped, end] = [(); 5].map(|()| linker.declare_data());
    let piece = |bytes: &[u8], size, relocations| Data { bytes: bytes.to_vec(), size, align: 4, relocations };
    let words = vec![(0, Symbol::Func(pointed_at)), (4, Symbol::Data(text, 1)), (8, Symbol::Data(end, 0))];
    linker.define_data(first, piece(&[], 12, words));
    linker.define_data(zeros, piece(&[], 4, vec![]));
    linker.define_data(text, piece(b"hi", 2, vec![]));
    linker.define_data(dropped, piece(b"no", 2, vec![(0, Symbol::Func(unused))]));
    linker.define_func(pointed_at, Builder::new([]).0.finish(None));
    let (mut b, [address]) = Builder::new([Type::I32]);
    b.op(Op::Store(StoreKind::I32Store, 0), &[address, address], Type::Void);
    linker.define_func(leaf, b.finish(None));
    let (mut b, []) = Builder::new([]);
    let address = b.op(Op::Symbol(Symbol::Data(zeros, 0)), &[], Type::I32);
    b.op(Op::Call(leaf), &[address], Type::Void);
    linker.define_func(entry, b.finish(None));

    let options =
        LinkOptions { entry, first, end, machine_stack_bytes: 0, optimise: true, prefers_size: false, verify: true };
    let (module, _) = linker.link(options).unwrap();
    assert_eq!((module.funcs.len(), module.table.len(), module.memory_end), (2, 1, 2 * START));
    assert_eq!(
        module.data,
        [&1u32.to_le_bytes()[..], &(START + 13).to_le_bytes(), &(2 * START).to_le_bytes(), b"hi"].concat()
    );
    assert_eq!(ops(&module.funcs[module.entry]), [Op::Const((START + 16).into()), Op::Store(StoreKind::I32Store, 0)]);
}
