//! Finds the kernel's large tables, and makes its code unpack them first.
//!
//! Code can come by an address in a table only through a symbol: the table's own, or that of data which leads to it.
//! So a call before each such symbol is enough, and the kernel's source need not know.

use aotc_ir::low::{BinaryOp, Body, Data, DataId, Func, FuncId, LoadKind, Op, StoreKind, Symbol, Type};
use aotc_ir::{Block, Terminator};
use aotc_layout::vm;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

/// The tables of arithmetic, which hot code reads, are smaller than this.
const MIN_LARGE_BYTES: usize = 2200;
const MIN_SMALL_BYTES: usize = 300;
/// Less data than this does not pay for the decoder.
pub const MIN_PACKED_BYTES: usize = 6 << 10;
/// How far below the stack pointer a function may keep things, if it calls nothing.
const RED_ZONE: u64 = 128;

/// The first and the last table that a piece of data leads to. Tables lie in the order of their ids.
pub type Spans = FxHashMap<DataId, (DataId, DataId)>;

/// The large tables, and the smaller ones that only functions with a large one mention. `mentions` has the calls and
/// symbols of each function. Empty if packing would not pay.
pub fn tables(kernel_data: &IndexMap<DataId, &Data>, mentions: impl Iterator<Item = Vec<Op>>) -> Vec<DataId> {
    let of_size = |bytes: usize| {
        let fits = move |data: &Data| data.bytes.len() >= bytes && data.relocations.is_empty();
        kernel_data
            .iter()
            .filter(move |(_, data)| fits(data) && data.bytes.iter().any(|&byte| byte != 0))
            .map(|it| *it.0)
    };
    let large: Vec<DataId> = of_size(MIN_LARGE_BYTES).collect();
    if large.iter().map(|id| kernel_data[id].bytes.len()).sum::<usize>() < MIN_PACKED_BYTES {
        return Vec::new();
    }
    let (leads_to_large, mut beside_large) = (spans(kernel_data, &large), FxHashMap::default());
    for ops in mentions {
        let ids =
            || ops.iter().filter_map(|op| if let Op::Symbol(Symbol::Data(id, _)) = op { Some(*id) } else { None });
        let has_large = ids().any(|id| leads_to_large.contains_key(&id));
        ids().for_each(|id| *beside_large.entry(id).or_insert(true) &= has_large);
    }
    of_size(MIN_SMALL_BYTES).filter(|id| large.contains(id) || beside_large.get(id) == Some(&true)).collect()
}

pub fn spans(kernel_data: &IndexMap<DataId, &Data>, tables: &[DataId]) -> Spans {
    let mut spans: Spans = tables.iter().map(|&id| (id, (id, id))).collect();
    let mut changed = !spans.is_empty();
    while std::mem::take(&mut changed) {
        for (&id, data) in kernel_data {
            let inner = data.relocations.iter().filter_map(|&(_, symbol)| match symbol {
                Symbol::Data(target, _) => spans.get(&target).copied(),
                Symbol::Func(_) => None,
            });
            if let Some(span) = inner.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) {
                changed |= spans.insert(id, span) != Some(span);
            }
        }
    }
    spans
}

/// Returns whether it changed anything.
pub fn unpack_before_symbols(body: &mut Body, spans: &Spans, unpacker: FuncId) -> bool {
    let span_of = |op: Op| match op {
        Op::Symbol(Symbol::Data(data, _)) => spans.get(&data).copied(),
        _ => None,
    };
    let mut changed = false;
    for block in body.blocks.keys() {
        if body[block].insts.iter().all(|&inst| span_of(body[inst].op).is_none()) {
            continue;
        }
        changed = true;
        for inst in std::mem::take(&mut body[block].insts) {
            if let Some((first, last)) = span_of(body[inst].op) {
                let args =
                    [first, last].map(|id| body.append(block, Op::Symbol(Symbol::Data(id, 0)), &[], Type::I32, ()));
                body.append(block, Op::Call(unpacker), &args, Type::Void, ());
            }
            body[block].insts.push(inst);
        }
    }
    changed
}

/// Calls the kernel's `unpack` from beyond the red zone, since its caller was compiled as one that calls nothing.
pub fn unpacker(unpack: FuncId) -> Func {
    let mut body = Body::default();
    let range = [(); 2].map(|()| body.add_param(Block::ENTRY, Type::I32));
    let mut add = |op, args: &[_], ty| body.append(Block::ENTRY, op, args, ty, ());
    let place = add(Op::Const(vm::KERNEL_STACK_POINTER.into()), &[], Type::I32);
    let pointer = add(Op::Load(LoadKind::I32Load, 0), &[place], Type::I32);
    let zone = add(Op::Const(RED_ZONE), &[], Type::I32);
    let lowered = add(Op::Binary(BinaryOp::I32Sub), &[pointer, zone], Type::I32);
    add(Op::Store(StoreKind::I32Store, 0), &[place, lowered], Type::Void);
    add(Op::Call(unpack), &range, Type::Void);
    add(Op::Store(StoreKind::I32Store, 0), &[place, pointer], Type::Void);
    body[Block::ENTRY].term = Terminator::ret(None);
    Func { name: "stub.Unpack".to_owned(), result: Type::Void, body }
}
