//! What each operation reads, writes and may otherwise do. Passes ask here and keep no lists.
//!
//! The effects of an operator depend on its operands' proven types: `a + b` on Numbers is pure.

use super::{ArithOp, Body, CompareOp, Key, Op, Program, Purity, Slot, Type, UnaryOp};
use crate::Value;
use aotc_layout::object::view;
use std::ops::BitOr;

/// A set of parts of the heap. Fields and slots are hashed onto bits, so two may seem to overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Regions(u128);

impl Regions {
    pub const NONE: Regions = Regions(0);
    pub const ALL: Regions = Regions(u128::MAX);
    /// Objects' headers, as anything but `AddField` changes them.
    pub const SHAPES: Regions = Regions(1);
    /// Prototype links, fuses, and the properties of watched objects.
    pub const WATCHED: Regions = Regions(2);
    /// Elements, and the lengths of arrays.
    pub const ELEMENTS: Regions = Regions(4);
    /// The bytes of array buffers.
    pub const BUFFERS: Regions = Regions(8);
    /// Objects' headers, as `AddField` changes them.
    pub const GROWTH: Regions = Regions(16);
    const SLOTS: Regions = Regions((u32::MAX as u128) << 24);
    const FIELDS: Regions = Regions(u128::MAX << 56);

    pub const fn hidden(slot: u8) -> Regions {
        Regions(1 << (8 + slot % 16))
    }

    pub fn slot(slot: Slot) -> Regions {
        Regions(1 << (24 + (slot.scope.as_u32().wrapping_mul(11).wrapping_add(slot.index)) % 32))
    }

    pub fn field(key: Key) -> Regions {
        let number = match key {
            Key::String(text) => text.as_u32(),
            Key::Symbol(cell) => cell.as_u32(),
        };
        Regions(1 << (56 + number % 72))
    }

    pub fn overlaps(self, other: Regions) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl BitOr for Regions {
    type Output = Regions;
    fn bitor(self, other: Regions) -> Regions {
        Regions(self.0 | other.0)
    }
}

/// What a call of a function may touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    pub reads: Regions,
    pub writes: Regions,
}

impl Summary {
    pub const NOTHING: Summary = Summary { reads: Regions::NONE, writes: Regions::NONE };
    pub const ANYTHING: Summary = Summary { reads: Regions::ALL, writes: Regions::ALL };

    /// What writes everywhere is taken to read everywhere too.
    pub fn join(self, other: Summary) -> Summary {
        let writes = self.writes | other.writes;
        if writes == Regions::ALL { Summary::ANYTHING } else { Summary { reads: self.reads | other.reads, writes } }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    pub reads: Regions,
    pub writes: Regions,
    pub throws: bool,
    /// The collector may run, and move every cell.
    pub collects: bool,
    /// It may use up memory, so a loop around it needs a poll.
    pub allocates: bool,
    /// Two runs on the same operands give different results: `{} !== {}`.
    pub has_identity: bool,
    /// It may take a side exit. Its last operand is the state.
    pub exits: bool,
}

const PURE: Effects = Effects {
    reads: Regions::NONE,
    writes: Regions::NONE,
    throws: false,
    collects: false,
    allocates: false,
    has_identity: false,
    exits: false,
};
const ALLOCATES: Effects = Effects { allocates: true, ..PURE };
const FRESH: Effects = Effects { has_identity: true, ..ALLOCATES };
const GUARD: Effects = Effects { exits: true, ..PURE };
/// A buffer may be freed here, so an address read from a view before it is not used after it.
const COLLECTS: Effects = Effects { collects: true, ..PURE }.writing(Regions::hidden(view::DATA as u8));
/// A routine that touches nothing a program can see.
const HARMLESS_CALL: Effects = Effects { throws: true, allocates: true, ..COLLECTS };
const RUNS_USER_CODE: Effects =
    Effects { reads: Regions::ALL, writes: Regions::ALL, has_identity: true, ..HARMLESS_CALL };

impl Effects {
    const fn reading(self, reads: Regions) -> Effects {
        Effects { reads, ..self }
    }

    const fn writing(self, writes: Regions) -> Effects {
        Effects { writes, ..self }
    }

    /// Whether the instruction must run even if its value is unused.
    pub fn is_needed(self) -> bool {
        self.ends_state() || self.exits
    }

    /// Whether a side exit after it can no longer resume from before it.
    pub fn ends_state(self) -> bool {
        !self.writes.is_empty() || self.throws || self.collects
    }
}

impl Program {
    pub fn effects(&self, body: &Body, inst: Value) -> Effects {
        let node = &body[inst];
        let all_are = |ty: Type| node.args.iter().all(|&arg| body[arg].ty.is(ty));
        // A key that may be no array index can name any field.
        let keyed = || {
            let elements = Regions::ELEMENTS | Regions::BUFFERS;
            if body[node.args[1]].ty.is(Type::INT) { elements } else { elements | Regions::FIELDS }
        };
        match node.op {
            Op::Arith(_) | Op::Compare(_) if all_are(Type::NUMBER) => PURE,
            Op::Arith(op) if op.is_bitwise() && all_are(Type::BITS) => PURE,
            Op::Arith(ArithOp::Add) if all_are(Type::STRING) => HARMLESS_CALL,
            // Comparing strings may flatten them.
            Op::Compare(_) if all_are(Type::STRING) => PURE,
            Op::Compare(CompareOp::StrictEqual) => PURE,
            Op::Unary(UnaryOp::TypeOf) => HARMLESS_CALL,
            Op::Unary(UnaryOp::ToString) if all_are(Type::NUMBER) => HARMLESS_CALL,
            Op::Unary(_) if all_are(Type::NUMBER) => PURE,
            Op::Unary(UnaryOp::ToNumber) if all_are(Type::BOOL) => PURE,
            Op::Arith(_) | Op::Compare(_) | Op::Unary(_) if all_are(Type::PRIMITIVE) => HARMLESS_CALL,
            Op::Arith(_) | Op::Compare(_) | Op::Unary(_) | Op::InstanceOf => RUNS_USER_CODE,

            Op::GetNamed(_) | Op::SetNamed(..) | Op::DefineNamed(_) | Op::GetKeyed | Op::SetKeyed(_) => RUNS_USER_CODE,
            Op::GetGlobal(..) | Op::CreateThis(_) | Op::Suspend | Op::Resume => RUNS_USER_CODE,
            Op::Call(_) | Op::Construct | Op::Apply(_) | Op::CallCounted(_) => RUNS_USER_CODE,
            Op::CallRoutine(id) | Op::CallKnown(id) | Op::CallDirect(id) => {
                let Summary { reads, writes } = self.funcs[id].summary;
                RUNS_USER_CODE.reading(reads).writing(writes | COLLECTS.writes)
            }
            Op::CallKernel(id) => match self.kernel[id].purity {
                Purity::Pure => Effects { allocates: self.kernel[id].result.may_be(Type::POINTER), ..PURE },
                Purity::Reads => FRESH.reading(Regions::ALL),
                Purity::Writes => FRESH.reading(Regions::ALL).writing(Regions::ALL),
            },
            Op::Throw => Effects { throws: true, ..PURE },
            Op::Initialized(_) => Effects { throws: body[node.args[0]].ty.may_be(Type::HOLE), ..PURE },
            Op::Reentry => PURE.writing(Regions::WATCHED),
            Op::Caught | Op::Reentered(_) => Effects { has_identity: true, ..PURE },
            Op::Poll => COLLECTS,

            Op::NewObject(_) | Op::NewArray | Op::NewList | Op::NewClosure(_) | Op::NewEnvironment(_) => FRESH,
            Op::LoadSlot(slot) => PURE.reading(Regions::slot(slot)),
            Op::StoreSlot(slot) => PURE.writing(Regions::slot(slot)),
            Op::LoadField(key, _) => PURE.reading(Regions::field(key)),
            Op::StoreField(key, _) => PURE.writing(Regions::field(key)),
            Op::AddField(key, ..) => PURE.writing(Regions::field(key) | Regions::GROWTH),
            Op::LoadHidden(slot, _) => PURE.reading(Regions::hidden(slot)),
            Op::StoreHidden(slot) => PURE.writing(Regions::hidden(slot)),
            Op::PrototypeOf | Op::IsPristine | Op::IsIntact(_) => PURE.reading(Regions::WATCHED),
            Op::IsPlainArray => PURE.reading(Regions::WATCHED | Regions::SHAPES),
            Op::HasShape(_) => PURE.reading(Regions::SHAPES | Regions::GROWTH),
            Op::ArrayLength | Op::DenseElement | Op::HasNoHoles | Op::HasElements => PURE.reading(Regions::ELEMENTS),
            Op::ArrayPush => ALLOCATES.writing(Regions::ELEMENTS),
            Op::ArrayExtend => ALLOCATES.reading(Regions::ELEMENTS).writing(Regions::ELEMENTS),
            Op::LoadTyped(_) => PURE.reading(Regions::BUFFERS),
            Op::StoreTyped(_) => PURE.writing(Regions::BUFFERS),

            Op::Guard(_) | Op::CheckType(_) | Op::CheckedArith(_) | Op::CheckBounds | Op::CheckCode(_) => GUARD,
            Op::CheckKind(..) | Op::SideExit => GUARD,
            Op::CheckShape(_) => GUARD.reading(Regions::SHAPES | Regions::GROWTH),
            Op::CheckFields(_) => GUARD.reading(Regions::SHAPES),
            Op::CheckMethod(key, _) | Op::CheckGetter(key, _) => GUARD.reading(Regions::WATCHED | Regions::field(key)),
            Op::InstancePrototype | Op::InChain | Op::CheckInheritedGetter(..) | Op::TryInherited(_) => {
                GUARD.reading(Regions::WATCHED)
            }
            Op::CheckInherited(..) | Op::CheckBuiltin(..) | Op::CheckAddable(_) => GUARD.reading(Regions::WATCHED),
            // The key may be an array's `length`, or inherited.
            Op::TryGet(key) => GUARD.reading(Regions::field(key) | Regions::WATCHED | Regions::ELEMENTS),
            // A character or a BigInt may have to be made, and so may a key's text.
            Op::TryGetKeyed => {
                let allocates = body[node.args[0]].ty != Type::ARRAY || !body[node.args[1]].ty.is(Type::INT);
                // The elements of a mapped `arguments` are its function's variables.
                let mapped =
                    if body[node.args[0]].ty.may_be(Type::OTHER_OBJECT) { Regions::SLOTS } else { Regions::NONE };
                Effects { allocates, ..GUARD }.reading(keyed() | mapped | Regions::WATCHED)
            }
            // These exit for a watched object, and are never made for `length` or `prototype`.
            Op::TrySet(key) | Op::TryDefine(key) => {
                Effects { allocates: true, ..GUARD }.writing(Regions::field(key) | Regions::SHAPES)
            }
            // It is only made for integer keys, and exits for a mapped `arguments` or if the header changes.
            Op::TrySetKeyed if body[node.args[0]].ty == Type::ARRAY && body[node.args[1]].ty.is(Type::UINT32) => {
                Effects { allocates: true, ..GUARD }.writing(Regions::ELEMENTS)
            }
            Op::TrySetKeyed => Effects { allocates: true, ..GUARD }.writing(keyed()),

            Op::Param | Op::Const(_) | Op::Assume(_) | Op::Header(_) | Op::Code(_) => PURE,
            Op::Truthy | Op::Not | Op::IsType(_) | Op::HasKind(..) | Op::KindOf | Op::HasCode(_) | Op::Likely => PURE,
            Op::Environment | Op::ConstructResult | Op::StringLength | Op::CharCodeAt => PURE,
            Op::IntegerCase | Op::StringCase => PURE,
            Op::Character => ALLOCATES,
            Op::Math(_) | Op::Compact | Op::ToDouble | Op::Wrapping(_) | Op::Pick => PURE,
            // They stand for the values at one place, so no two are merged.
            Op::State(..) | Op::VirtualObject(_) | Op::VirtualArray(_) | Op::VirtualEnvironment(_) => {
                Effects { has_identity: true, ..PURE }
            }
        }
    }
}
