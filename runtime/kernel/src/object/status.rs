//! How an operation on a property ended, and the value that its caller needs in order to go on.

use crate::global::Global;
use crate::heap;
use crate::value::Value;

/// `runtime/builtins/core/kernel.ts` has the same numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Status {
    Done,
    /// The pending value is a getter or setter to call.
    Call,
    /// The pending value is a proxy that the search reached.
    Proxy,
    /// The key is not a string, a symbol or a Number yet.
    ConvertKey,
    /// The pending value is an array or a typed array, which cannot take the value as it is.
    ConvertValue,
    /// The property must be defined on a receiver other than the object that was searched.
    OtherReceiver,
    Nullish,
    MissingPrivate,
    DuplicatePrivate,
    ReadOnly,
    NoSetter,
    Primitive,
    NotExtensible,
    NotConfigurable,
    /// The object has as many dense elements as any can.
    TooManyElements,
}

static PENDING: Global<Value> = Global::new(Value(0));
static OBSTACLE: Global<Status> = Global::new(Status::Done);

impl Status {
    #[inline(always)]
    pub fn with(self, pending: Value) -> Status {
        PENDING.set(pending);
        self
    }

    /// For a function whose result is a value: gives the hole, and keeps the status for `inline_object_obstacle`.
    #[inline(always)]
    pub fn refuse(self) -> Value {
        OBSTACLE.set(self);
        Value::HOLE
    }
}

pub fn keep_pending() {
    PENDING.set(heap::keep_value(PENDING.get()));
}

#[unsafe(no_mangle)]
pub extern "C" fn inline_object_obstacle() -> Status {
    OBSTACLE.get()
}

/// Takes the value, so that it is not kept alive.
#[unsafe(no_mangle)]
pub extern "C" fn inline_object_pending() -> Value {
    PENDING.with(|pending| core::mem::replace(pending, Value(0)))
}
