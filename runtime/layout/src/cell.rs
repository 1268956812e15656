//! A cell starts with a 32-bit header whose low seven bits are its kind.
//!
//! Objects (see [`crate::object`]) and strings (see [`crate::string`]) have modules of their own.

pub const KIND_MASK: u32 = 0x7F;

/// Where every cell but an object or a symbol keeps its length. It is zero for `""` and `0n`.
pub const LENGTH: u32 = 4;
/// Where the contents of a `VALUES`, `BYTES` or `BIGINT` cell start.
pub const CONTENTS: u32 = 8;

/// In a `BIGINT` header.
pub const NEGATIVE: u32 = 1 << 8;
/// In a `SYMBOL` header: a `#name`.
pub const PRIVATE: u32 = 1 << 8;
/// In a `SYMBOL` header: made by `Symbol.for`.
pub const REGISTERED: u32 = 1 << 9;
pub const SYMBOL_HASH: u32 = 4;
/// A string or `undefined`, as a value.
pub const SYMBOL_DESCRIPTION: u32 = 8;
pub const SYMBOL_BYTES: u32 = 16;

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident $name:literal = $number:literal,)*) => {
        $($(#[$doc])* pub const $kind: u8 = $number;)*
        /// The names that `@kind` uses in the built-ins.
        pub const NAMES: &[(&str, u8)] = &[$(($name, $number)),*];
    };
}

pub mod kind {
    kinds! {
        /// Left behind by the collector.
        FORWARDED "Forwarded" = 0,
        /// `length` values: elements, overflow slots, an environment, a saved frame.
        VALUES "Values" = 1,
        BYTES "Bytes" = 2,
        STRING "StringData" = 3,
        SYMBOL "SymbolData" = 4,
        /// `length` 64-bit digits of the magnitude, lowest first, the last not zero.
        BIGINT "BigIntData" = 5,
        // Kinds up to `FIRST_OBJECT` are free for the kernel's own cells.
        ORDINARY "Ordinary" = 16,
        /// Internal state of a built-in, never seen by programs.
        RECORD "Record" = 17,
        ARRAY "Array" = 18,
        ERROR "Error" = 19,
        ARGUMENTS "Arguments" = 20,
        ARRAY_BUFFER "ArrayBuffer" = 21,
        DATA_VIEW "DataView" = 22,
        MAP "Map" = 23,
        SET "Set" = 24,
        WEAK_MAP "WeakMap" = 25,
        WEAK_SET "WeakSet" = 26,
        WEAK_REF "WeakRef" = 27,
        FINALIZATION_REGISTRY "FinalizationRegistry" = 28,
        BOOLEAN_OBJECT "Boolean" = 29,
        NUMBER_OBJECT "Number" = 30,
        SYMBOL_OBJECT "Symbol" = 31,
        BIGINT_OBJECT "BigInt" = 32,
        DATE "Date" = 33,
        REGEXP "RegExp" = 34,
        STRING_OBJECT "String" = 35,
        MAPPED_ARGUMENTS "MappedArguments" = 36,
        NAMESPACE "Namespace" = 37,
        /// `process.env`.
        VARIABLES "Variables" = 38,
        INT8_ARRAY "Int8Array" = 40,
        UINT8_ARRAY "Uint8Array" = 41,
        UINT8_CLAMPED_ARRAY "Uint8ClampedArray" = 42,
        INT16_ARRAY "Int16Array" = 43,
        UINT16_ARRAY "Uint16Array" = 44,
        INT32_ARRAY "Int32Array" = 45,
        UINT32_ARRAY "Uint32Array" = 46,
        FLOAT32_ARRAY "Float32Array" = 47,
        FLOAT64_ARRAY "Float64Array" = 48,
        FLOAT16_ARRAY "Float16Array" = 49,
        BIGINT64_ARRAY "BigInt64Array" = 50,
        BIGUINT64_ARRAY "BigUint64Array" = 51,
        // Iterators that can be stepped without a result object.
        ARRAY_ITERATOR "ArrayIterator" = 52,
        MAP_ITERATOR "MapIterator" = 53,
        SET_ITERATOR "SetIterator" = 54,
        STRING_ITERATOR "StringIterator" = 55,
        ITERATOR_HELPER "IteratorHelper" = 56,
        PROXY "Proxy" = 122,
        FUNCTION_PROXY "FunctionProxy" = 123,
        /// Callable, but no constructor.
        FUNCTION "Function" = 124,
        /// A constructor whose caller makes `this`: an ordinary function or a base class.
        CONSTRUCTOR "Constructor" = 125,
        /// A constructor that makes its own result: a derived class, a built-in, a bound function.
        SELF_CONSTRUCTOR "SelfConstructor" = 126,
        CONSTRUCTOR_PROXY "ConstructorProxy" = 127,
    }

    pub const FIRST_OBJECT: u8 = ORDINARY;
    pub const TYPED_ARRAYS: core::ops::RangeInclusive<u8> = INT8_ARRAY..=BIGUINT64_ARRAY;
    /// Handed out by the frontend to the built-ins' `@kind` names that are not listed here.
    pub const LIBRARY: core::ops::Range<u8> = 57..PROXY;
    pub const FIRST_CALLABLE: u8 = FUNCTION_PROXY;
    pub const FIRST_CONSTRUCTOR: u8 = CONSTRUCTOR;
}
