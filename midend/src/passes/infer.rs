//! Proves a type for every value, from nothing upwards to a fixpoint.
//!
//! An integer's range is narrowed by the comparisons that dominate its use, so that `i + 1` after
//! `i < n` is known not to overflow. Ranges at loop headers widen to a few thresholds, which bounds
//! the number of rounds. Nothing here rests on a program's annotations.

use super::ranges;
use crate::context::Cx;
use aotc_ir::high::{Body, CompareOp, Func, Op, Type, UnaryOp};
use aotc_ir::{Block, Cfg, Exit, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// In `block` and all that it dominates, `subject op other` is `holds`.
#[derive(Clone, Copy)]
pub struct Relation {
    pub block: Block,
    pub op: CompareOp,
    pub holds: bool,
    pub other: Value,
}

/// More than this about one value would make long `switch` chains quadratic.
const MAX_RELATIONS: usize = 8;

pub struct Relations(FxHashMap<Value, SmallVec<[Relation; 2]>>);

impl Relations {
    pub fn new(body: &Body, cfg: &Cfg) -> Relations {
        let mut relations = FxHashMap::<Value, SmallVec<_>>::default();
        for &from in cfg.order.iter().filter(|&&block| body[block].term.exit == Exit::Branch) {
            let term = &body[from].term;
            let test = &body[term.operand.expect("a branch has a test")];
            let Op::Compare(op) = test.op else { continue };
            // A loop's back edges do not count: the operands were defined before it, so stay as they are.
            let is_only_way_in = |to: Block| cfg.preds[to].iter().filter(|&&pred| !cfg.dominates(to, pred)).eq([&from]);
            for (block, holds) in term.successors().zip([true, false]).filter(|&(to, _)| is_only_way_in(to)) {
                for (side, op) in [(0, op), (1, ranges::mirrored(op))] {
                    let known = relations.entry(test.args[side]).or_default();
                    if known.len() < MAX_RELATIONS && (holds || op != CompareOp::StrictEqual) {
                        known.push(Relation { block, op, holds, other: test.args[1 - side] });
                    }
                }
            }
        }
        Relations(relations)
    }

    pub fn at<'a>(&'a self, cfg: &'a Cfg, value: Value, block: Block) -> impl Iterator<Item = Relation> + 'a {
        self.0.get(&value).into_iter().flatten().copied().filter(move |relation| cfg.dominates(relation.block, block))
    }

    pub fn type_at(&self, body: &Body, cfg: &Cfg, value: Value, block: Block) -> Type {
        let ty = body[value].ty;
        if ty.range().is_none() {
            return ty;
        }
        self.at(cfg, value, block).fold(ty, |ty, r| ranges::narrowed(ty, r.op, r.holds, body[r.other].ty))
    }
}

pub fn run(func: &mut Func, cx: &Cx) {
    let body = &mut func.body;
    let cfg = Cfg::new(body);
    let relations = Relations::new(body, &cfg);
    for &block in &cfg.order {
        let params = if block == Block::ENTRY { &[][..] } else { &body.blocks[block].params };
        for &value in params.iter().chain(&body.blocks[block].insts) {
            body.nodes[value].ty = Type::NONE;
        }
    }
    let mut round = 0;
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &block in &cfg.order {
            for index in 0..body[block].insts.len() {
                let inst = body[block].insts[index];
                let args: SmallVec<[Type; 4]> = match body[inst].op {
                    Op::State(..) => continue,
                    _ => body[inst].args.iter().map(|&arg| relations.type_at(body, &cfg, arg, block)).collect(),
                };
                body[inst].ty = if args.iter().take(operands(body[inst].op)).any(|ty| ty.is_none()) {
                    Type::NONE
                } else {
                    result(cx, body[inst].op, &args)
                };
            }
            for (index, edge) in body.blocks[block].term.edges.iter().enumerate() {
                let is_back_edge = cfg.rank(edge.to) <= cfg.rank(block);
                for (&arg, &param) in edge.args.iter().zip(&body.blocks[edge.to].params) {
                    let old = body[param].ty;
                    let joined = old.join(on_edge(body, block, index, arg, relations.type_at(body, &cfg, arg, block)));
                    if joined != old {
                        body.nodes[param].ty = if is_back_edge && round > 0 { widen(old, joined) } else { joined };
                        changed |= is_back_edge;
                    }
                }
            }
        }
        round += 1;
    }
}

/// What is left of a value's type on one edge of a block, such as the back edge of `do … while (++i < n)`.
fn on_edge(body: &Body, block: Block, edge: usize, value: Value, ty: Type) -> Type {
    let term = &body[block].term;
    match term.operand.filter(|_| term.exit == Exit::Branch).map(|test| (body[test].op, &body[test].args[..])) {
        Some((Op::Compare(op), &[left, right])) if left == value => ranges::narrowed(ty, op, edge == 0, body[right].ty),
        Some((Op::IsType(tested), &[subject])) if subject == value => {
            if edge == 0 {
                ty.meet(tested)
            } else {
                ty.without(tested)
            }
        }
        _ => ty,
    }
}

/// How many operands the result's type depends on.
fn operands(op: Op) -> usize {
    match op {
        Op::Arith(_) | Op::CheckedArith(_) | Op::Math(_) | Op::CheckBounds | Op::ConstructResult => 2,
        Op::Unary(_) | Op::Compact | Op::Character | Op::Assume(_) | Op::Initialized(_) => 1,
        Op::Pick => 2,
        _ => 0,
    }
}

fn widen(old: Type, new: Type) -> Type {
    const LOWER: [i64; 4] = [0, -1, i32::MIN as i64, -Type::MAX_SAFE];
    const UPPER: [i64; 4] = [i32::MAX as i64 - 1, i32::MAX as i64, u32::MAX as i64, Type::MAX_SAFE];
    let (Some(old), Some((min, max))) = (old.numbers().range(), new.numbers().range()) else { return new };
    let min = LOWER.into_iter().find(|&bound| bound <= min).filter(|_| min < old.0).unwrap_or(min);
    let max = UPPER.into_iter().find(|&bound| bound >= max).filter(|_| max > old.1).unwrap_or(max);
    new.join(Type::int(min, max))
}

fn unary(op: UnaryOp, x: Type) -> Type {
    let maybe_bigint = if x.may_be(Type::BIGINT | Type::OBJECT) { Type::BIGINT } else { Type::NONE };
    let number = match x {
        Type::BOOL => Type::int(0, 1),
        _ if x.is(Type::NUMBER) => x,
        _ => Type::NUMBER,
    };
    match (op, ranges::as_binary(op)) {
        (_, Some((binary, y))) => ranges::on_numbers(binary, number, Type::of_number(y)) | maybe_bigint,
        (UnaryOp::ToNumber, _) => number,
        (UnaryOp::ToNumeric, _) => number | maybe_bigint,
        (UnaryOp::ToPropertyKey, _) if x.is(Type::PROPERTY_KEY) => x,
        (UnaryOp::ToPropertyKey, _) => Type::PROPERTY_KEY,
        _ => Type::STRING,
    }
}

fn picked(args: &[Type]) -> Type {
    let is_within = args[1].range().is_some_and(|(least, _)| args[0].is(Type::int(0, least - 1)));
    args[2 + usize::from(is_within)..].iter().copied().fold(Type::NONE, Type::join)
}

pub fn result(cx: &Cx, op: Op, args: &[Type]) -> Type {
    let program = &cx.program;
    match op {
        Op::Const(constant) => cx.type_of(constant),
        // The conversion to a double is what the checked form of `DOUBLE` is for.
        Op::CheckType(Type::DOUBLE) | Op::ToDouble => Type::DOUBLE,
        Op::Assume(ty) | Op::CheckType(ty) => args[0].meet(ty),
        Op::Arith(op) => ranges::arith(op, args[0], args[1]),
        Op::CheckedArith(op) => ranges::checked(op, args[0], args[1]),
        Op::Wrapping(_) | Op::Header(_) | Op::IntegerCase | Op::StringCase => Type::INT32,
        Op::Unary(op) => unary(op, args[0]),
        Op::Math(op) => ranges::math(op, args[0], args[args.len() - 1]),
        Op::Compact if args[0].is(Type::INT) => args[0],
        Op::Compact => Type::NUMBER,
        Op::CheckBounds => args[0].meet(Type::int(0, args[1].meet(Type::INT32).range().map_or(0, |r| r.1.max(1) - 1))),

        Op::Compare(_) | Op::Truthy | Op::Not | Op::IsType(_) | Op::InstanceOf | Op::HasKind(..) => Type::BOOL,
        Op::IsPlainArray | Op::IsPristine | Op::IsIntact(_) | Op::Likely | Op::HasShape(_) | Op::HasCode(_) => {
            Type::BOOL
        }
        Op::HasNoHoles | Op::HasElements | Op::InChain => Type::BOOL,
        Op::Pick => picked(args),

        Op::NewObject(shape) => Type::of_kind(shape.kind),
        Op::CheckShape(shape) | Op::CheckFields(shape) => Type::of_kind(shape.kind),
        Op::CheckKind(first, last) => Type::of_kinds(first..=last),
        Op::NewArray | Op::NewList => Type::ARRAY,
        Op::CheckInheritedGetter(..) => Type::FUNCTION,
        Op::NewClosure(_) | Op::CheckCode(_) | Op::CheckMethod(..) | Op::CheckInherited(..) | Op::CheckGetter(..) => {
            Type::FUNCTION
        }
        Op::NewEnvironment(_) | Op::Environment => Type::CELL,
        Op::LoadSlot(slot) => cx.constants.get(slot).map_or(Type::ANY, |assigned| assigned.ty | Type::HOLE),
        Op::Initialized(_) => args[0].without(Type::HOLE),
        Op::ConstructResult if args[0].is(Type::OBJECT) => args[0],
        Op::ConstructResult => (args[0] | args[1]).meet(Type::OBJECT),
        Op::CreateThis(_) => Type::OTHER_OBJECT | Type::UNDEFINED,
        // An iterator's step gives the hole at the end.
        Op::CallKnown(id) if program.funcs[id].is_builtin && program.funcs[id].result == Type::VALUE => {
            Type::VALUE | Type::HOLE
        }
        Op::CallRoutine(id) | Op::CallKnown(id) | Op::CallDirect(id) => program.funcs[id].result,
        Op::CallKernel(id) if program.kernel[id].result.is_none() => Type::UNDEFINED,
        Op::CallKernel(id) => program.kernel[id].result,

        Op::InstancePrototype => Type::OBJECT,
        Op::Reentry => Type::INT32,
        Op::Reentered(_) => Type::ANY,
        Op::KindOf => Type::int(0, 127),
        Op::PrototypeOf => Type::OBJECT | Type::NULL,
        Op::LoadHidden(_, ty) => ty,
        Op::ArrayLength => Type::UINT32,
        Op::StringLength => Type::int(0, aotc_layout::string::MAX_LENGTH.into()),
        Op::Character if args[0].is(Type::UINT32) => Type::STRING,
        Op::Character => Type::STRING | Type::UNDEFINED,
        Op::CharCodeAt => Type::int(0, 0xFFFF),
        Op::LoadTyped(element) => element.value_type(),
        // The built-ins' lists hold cells and holes too.
        Op::DenseElement | Op::GetKeyed | Op::TryGetKeyed => Type::ANY,
        Op::Call(_) | Op::Resume => Type::VALUE | Type::HOLE,
        Op::GetNamed(_) | Op::GetGlobal(..) | Op::TryGet(_) | Op::LoadField(..) | Op::Construct | Op::Apply(_) => {
            Type::VALUE
        }
        Op::Caught | Op::Suspend | Op::TryInherited(_) | Op::CallCounted(_) => Type::VALUE,
        Op::Code(_) => Type::DOUBLE,
        Op::VirtualObject(_) | Op::VirtualArray(_) | Op::VirtualEnvironment(_) | Op::Param => Type::ANY,

        Op::SetNamed(..) | Op::DefineNamed(_) | Op::SetKeyed(_) | Op::StoreSlot(_) | Op::StoreHidden(_) => Type::NONE,
        Op::ArrayPush | Op::StoreTyped(_) | Op::StoreField(..) | Op::AddField(..) | Op::Throw | Op::Poll => Type::NONE,
        Op::TrySet(_) | Op::TryDefine(_) | Op::TrySetKeyed | Op::State(..) | Op::Guard(_) | Op::SideExit => Type::NONE,
        Op::CheckBuiltin(..) | Op::CheckAddable(_) | Op::ArrayExtend => Type::NONE,
    }
}
