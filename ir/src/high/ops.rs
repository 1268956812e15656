//! The opcodes of high SSA. Their effects are in `effects.rs`.
//!
//! Where a comment names a routine of `runtime/builtins/contract.d.ts`, the operation means what
//! that routine does, and lowers to a call of it unless the operands' types allow better.

use super::{Constant, FuncId, KernelId, Key, Origin, ScopeId, Shape, StrId, Type};
use aotc_layout::vm::Fuse;

/// Hands the opcode table to a macro. A row is the variant, its name in text, its immediates, and
/// its least number of operands, followed by `+` if it takes more.
#[macro_export]
macro_rules! with_high_ops {
    ($callback:ident) => {
        $callback! {
            Param "param" [] 0;
            Const "const" [Constant] 0;
            /// The operand, trusted to be of the type. For built-ins' annotations and refinement by branches.
            Assume "assume" [Type] 1;

            // Operators.
            Arith "arith" [ArithOp] 2;
            Unary "unary" [UnaryOp] 1;
            Compare "compare" [CompareOp] 2;
            /// ToBoolean.
            Truthy "truthy" [] 1;
            /// Negates a Boolean.
            Not "not" [] 1;
            /// Whether the operand is of the type, which must not split the Numbers. For `typeof x === "…"`,
            /// `x == null`, `x === undefined` and the like.
            IsType "is_type" [Type] 1;
            /// `(value, constructor)`: `instanceOf`.
            InstanceOf "instance_of" [] 2;

            // Properties. A private name is a symbol, and throws where an ordinary key would be absent.
            /// `(receiver)`: `getNamed`.
            GetNamed "get" [Key] 1;
            /// `(receiver, value)`: `setNamed`. The flag is for strict code.
            SetNamed "set" [Key, bool] 2;
            /// `(object, value)`: `defineNamed`.
            DefineNamed "define" [Key] 2;
            /// `(receiver, key)`: `getKeyed`.
            GetKeyed "get_keyed" [] 2;
            /// `(receiver, key, value)`: `setKeyed`.
            SetKeyed "set_keyed" [bool] 3;
            /// A property of the global object: `getGlobal`. With the flag it throws if there is none.
            GetGlobal "get_global" [StrId, bool] 0;

            // Allocation.
            /// `(prototype or null, a value for each slot of the layout)`. The slots must fit the capacity.
            NewObject "new_object" [Shape] 1+;
            /// `(elements)`, which may be holes.
            NewArray "new_array" [] 0+;
            /// `(environment or undefined, prototype)`.
            NewClosure "new_closure" [FuncId] 2;
            /// `(a value for each slot)`.
            NewEnvironment "new_environment" [ScopeId] 0+;

            // Captured variables.
            /// `(callee)`: the environment that the closure was made with.
            Environment "environment" [] 1;
            /// `(environment)`. May give the hole.
            LoadSlot "load_slot" [Slot] 1;
            StoreSlot "store_slot" [Slot] 2;
            /// The operand, unless it is the hole: then `throwUninitialized` with this name.
            Initialized "initialized" [StrId] 1;

            // Calls and control. A call's text names the callee in an error message.
            /// `(callee, this, arguments)`.
            Call "call" [StrId] 2+;
            /// `(callee, new target)`: `createThis`. Comes after the arguments, right before `Construct`.
            CreateThis "create_this" [StrId] 2;
            /// `(callee, this, new target, arguments)`, giving whatever the callee returns.
            Construct "construct" [] 3+;
            /// `(returned, this)`: the first if it is an object, or else the second.
            ConstructResult "construct_result" [] 2;
            /// `(callee, this, new target or undefined, dense array without holes)`: a `Call` or a `Construct`.
            Apply "apply" [StrId] 4;
            CallRoutine "routine" [FuncId] 0+;
            CallKernel "kernel" [KernelId] 0+;
            /// Never finishes: the block ends after it, in `Catch` or `Unreachable`.
            Throw "throw" [] 1;
            /// The value that was thrown. It is the first instruction that may allocate or call after a `Catch` edge.
            Caught "caught" [] 0;
            /// `(coroutine, result)`: saves the frame and returns the result. Gives what `Resume` sends.
            Suspend "suspend" [] 2;
            /// `(coroutine, sent)`: runs it to its next `Suspend` or its end, and gives what that returns.
            Resume "resume" [] 2;

            // The built-ins' intrinsics. None checks its operands.
            /// Whether the operand is an object whose kind lies between these two.
            HasKind "has_kind" [u8, u8] 1;
            /// `(object)`.
            KindOf "kind_of" [] 1;
            /// `(object)`: its prototype field, an object or `null`.
            PrototypeOf "prototype_of" [] 1;
            /// `(object)`: a hidden slot, trusted to be of the type.
            LoadHidden "load_hidden" [u8, Type] 1;
            StoreHidden "store_hidden" [u8] 2;
            /// Whether the operand is an array with `PLAIN_HEADER` and `Array.prototype`.
            IsPlainArray "is_plain_array" [] 1;
            /// `(built-in object)`.
            IsPristine "is_pristine" [] 1;
            IsIntact "is_intact" [Fuse] 0;
            /// Its Boolean operand, with the hint that it is true.
            Likely "likely" [] 1;
            ArrayLength "array_length" [] 1;
            /// `(object, index)`: the dense element, or the hole if there is none.
            DenseElement "dense_element" [] 2;
            /// `(extensible array, value)`: appends, whatever the prototypes hold.
            ArrayPush "array_push" [] 2;
            /// `(array)`: whether every index below its length has a dense element.
            HasNoHoles "has_no_holes" [] 1;
            /// `(extensible array, array without holes, start)`: appends the elements of the second from the start on.
            ArrayExtend "array_extend" [] 3;
            StringLength "string_length" [] 1;
            /// `(string, index within it)`.
            CharCodeAt "char_code_at" [] 2;
            /// `(address, index)`.
            LoadTyped "load_typed" [Element] 2;
            /// `(address, index, number)`, converting as typed arrays do.
            StoreTyped "store_typed" [Element] 3;
            /// On one or two Numbers.
            Math "math" [MathOp] 1+;
            /// A Number, boxed as an integer if it is one.
            Compact "compact" [] 1;

            // The rest is made by the midend alone.
            /// `(callee, this, new target, arguments)`, where the callee is known to have this code.
            CallKnown "call_known" [FuncId] 3+;
            /// `(callee, this, a value for each formal)`: the same with unboxed values, which fit the callee's signature.
            CallDirect "call_direct" [FuncId] 2+;
            /// `(callee, this, new target or undefined, count, arguments)`: passes only the first so many.
            CallCounted "call_counted" [StrId] 4+;
            /// `(length, elements)`: an array of the first so many.
            NewList "new_list" [] 1+;
            /// `(integer, count, otherwise, values)`: the value with that index, if it is among the first so many.
            Pick "pick" [] 3+;
            /// The number of the loop at which the generic body has handed back, or zero for a call.
            Reentry "reentry" [] 0;
            /// One of the values that it has handed back.
            Reentered "reentered" [u32] 0;
            /// Lets the collector run.
            Poll "poll" [] 0;
            /// `(the caller's state or undefined, live values)`: a frame of a generic body, at a resume point.
            State "state" [FuncId, u32] 1+;
            /// `(header, prototype, slots)`: a removed object, as a side exit must rebuild it. The number
            /// tells allocations apart.
            VirtualObject "virtual_object" [u32] 2+;
            /// `(length, elements)`.
            VirtualArray "virtual_array" [u32] 1+;
            VirtualEnvironment "virtual_environment" [u32] 0+;
            /// The header of an object of this shape, as an integer.
            Header "header" [Shape] 0;
            /// What a closure of this function has in its first slot.
            Code "code" [FuncId] 0;
            /// `(Boolean, state)`: exits unless it is the flag.
            Guard "guard" [bool] 2;
            /// `(value, state)`: the value, or an exit if it is not of the type.
            CheckType "check_type" [Type] 2;
            /// `(left, right, state)`: integer arithmetic, or an exit if the result is not of the node's type.
            CheckedArith "checked" [ArithOp] 3;
            /// `(index, length, state)`: the index, or an exit if it is not below the length or is negative.
            CheckBounds "check_bounds" [] 3;
            /// `(value, state)`: the value, or an exit if it is no object with this header.
            CheckShape "check_shape" [Shape] 2;
            /// `(value, state)`: the value, or an exit unless it is an object of this kind, not watched, whose layout
            /// starts with this one and whose capacity is at least this. Subclasses and late properties pass.
            CheckFields "check_fields" [Shape] 2;
            /// `(value, state)`: the value, or an exit if it is no object whose kind lies between these two.
            CheckKind "check_kind" [u8, u8] 2;
            /// `(value, state)`: the value, or an exit if it is no closure with this code.
            CheckCode "check_code" [FuncId] 2;
            /// `(receiver, state)`: the inherited data property, or an exit if it is no closure with this code.
            CheckMethod "check_method" [Key, FuncId] 2;
            /// `(prototype, state)`: `CheckMethod` for an ordinary object with that prototype and no such key.
            CheckInherited "check_inherited" [Key, FuncId] 2;
            /// `(receiver, state)`: the inherited getter, or an exit if it is no closure with this code.
            CheckGetter "check_getter" [Key, FuncId] 2;
            /// `(prototype, state)`: `CheckGetter` for an ordinary object with that prototype and no such key.
            CheckInheritedGetter "check_inherited_getter" [Key, FuncId] 2;
            /// `(object or null, object, state)`: whether the first is or inherits from the second. Exits at a proxy.
            InChain "in_chain" [] 3;
            /// `(state)`: exits unless the first constant, a built-in object, has the second under the key.
            CheckBuiltin "check_builtin" [Constant, Key, Constant] 1;
            /// `(constructor, state)`: its `prototype`, or an exit if that is no object or no own data property.
            InstancePrototype "instance_prototype" [] 2;
            /// `(prototype, state)`: exits if assigning a key of this shape could do anything but add it.
            CheckAddable "check_addable" [Shape] 2;
            // As the generic operations with a state added, but they exit where those would run user code or throw.
            TryGet "try_get" [Key] 2;
            /// `(prototype, state)`: `TryGet` for an ordinary object with that prototype and no such key.
            TryInherited "try_inherited" [Key] 2;
            TrySet "try_set" [Key] 3;
            TryDefine "try_define" [Key] 3;
            TryGetKeyed "try_get_keyed" [] 3;
            TrySetKeyed "try_set_keyed" [] 4;
            /// `(state)`: always exits.
            SideExit "side_exit" [] 1;
            /// Whether the operand is an object with this header.
            HasShape "has_shape" [Shape] 1;
            /// `(object)`: whether it has room for dense elements.
            HasElements "has_elements" [] 1;
            /// Whether the operand is a closure with this code.
            HasCode "has_code" [FuncId] 1;
            /// `(object)`: the named property in this inline slot.
            LoadField "load_field" [Key, u8] 1;
            StoreField "store_field" [Key, u8] 2;
            /// `(object, value)`: adds the named property in this inline slot, which gives the object this shape.
            AddField "add_field" [Key, u8, Shape] 2;
            /// The string of one code unit, or `undefined` for -1.
            Character "character" [] 1;
            /// The int32 that the operand is strictly equal to, or else the least int32.
            IntegerCase "integer_case" [] 1;
            /// An int32 that is a constant string's own exactly if the operand is that string, for short strings.
            StringCase "string_case" [] 1;
            /// A Number, held as a double.
            ToDouble "to_double" [] 1;
            /// `(left, right)`: an integer sum, difference or product, modulo 2^32 and signed.
            Wrapping "wrapping" [ArithOp] 2;
        }
    };
}

macro_rules! define_ops {
    ($($(#[$doc:meta])* $op:ident $name:literal [$($($immediate:ty),+)?] $operands:literal $(+ $($more:lifetime)?)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op { $($(#[$doc])* $op $(($($immediate),+))?),* }

        impl Op {
            pub fn name(self) -> &'static str {
                match self { $(Op::$op { .. } => $name),* }
            }

            /// How many operands it may have.
            pub fn arity(self) -> std::ops::RangeInclusive<usize> {
                match self { $(Op::$op { .. } => $operands..=($operands $(| usize::MAX $($more)?)?)),* }
            }
        }
    };
}

with_high_ops!(define_ops);

impl crate::Level for Op {
    type Type = Type;
    type Origin = Origin;
    const PARAM: Op = Op::Param;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot {
    pub scope: ScopeId,
    pub index: u32,
}

macro_rules! named {
    ($($(#[$doc:meta])* $table:ident { $($variant:ident $name:literal),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $table { $($variant),* }

        impl $table {
            pub const ALL: &[$table] = &[$($table::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $($table::$variant => $name),* }
            }
        }
    )*};
}

named! {
    /// Each is named after its routine.
    ArithOp {
        Add "add", Subtract "subtract", Multiply "multiply", Divide "divide", Remainder "remainder",
        Exponentiate "exponentiate", BitAnd "bitAnd", BitOr "bitOr", BitXor "bitXor",
        ShiftLeft "shiftLeft", ShiftRight "shiftRight", ShiftRightUnsigned "shiftRightUnsigned",
    }
    /// Each is named after its routine. `Increment` and `Decrement` apply ToNumeric themselves.
    UnaryOp {
        Negate "negate", BitNot "bitNot", Increment "increment", Decrement "decrement", ToNumber "toNumber",
        ToNumeric "toNumeric", ToString "toString", ToPropertyKey "toPropertyKey", TypeOf "typeOf",
    }
    /// Each but `StrictEqual` is named after its routine.
    CompareOp {
        Less "less", LessOrEqual "lessOrEqual", Greater "greater", GreaterOrEqual "greaterOrEqual",
        LooseEqual "looseEqual", StrictEqual "strictEqual",
    }
    /// As the functions of `Math`, of which the last three take two operands. `Saturate` truncates to the nearest
    /// int32, and gives zero for `NaN`.
    MathOp {
        Abs "abs", Floor "floor", Ceil "ceil", Trunc "trunc", Sqrt "sqrt", Fround "fround", Clz32 "clz32",
        Saturate "saturate", Imul "imul", Min "min", Max "max",
    }
    /// In the order of the typed arrays' kinds.
    Element {
        Int8 "Int8", Uint8 "Uint8", Uint8Clamped "Uint8Clamped", Int16 "Int16", Uint16 "Uint16",
        Int32 "Int32", Uint32 "Uint32", Float32 "Float32", Float64 "Float64",
    }
}

impl ArithOp {
    pub fn is_bitwise(self) -> bool {
        use ArithOp::*;
        matches!(self, BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight | ShiftRightUnsigned)
    }
}

impl Element {
    /// The element of a typed array of this kind, if it is a Number that machines can load.
    pub fn of_kind(kind: u8) -> Option<Element> {
        Element::ALL.get(usize::from(kind.checked_sub(aotc_layout::cell::kind::INT8_ARRAY)?)).copied()
    }

    /// The logarithm of its size.
    pub fn shift(self) -> u32 {
        match self {
            Element::Int8 | Element::Uint8 | Element::Uint8Clamped => 0,
            Element::Int16 | Element::Uint16 => 1,
            Element::Int32 | Element::Uint32 | Element::Float32 => 2,
            Element::Float64 => 3,
        }
    }

    pub fn value_type(self) -> Type {
        let count = 1i64 << (8 << self.shift().min(2));
        match self {
            Element::Int8 | Element::Int16 | Element::Int32 => Type::int(-count / 2, count / 2 - 1),
            Element::Uint8 | Element::Uint8Clamped | Element::Uint16 | Element::Uint32 => Type::int(0, count - 1),
            Element::Float32 | Element::Float64 => Type::DOUBLE,
        }
    }
}
