//! The conversions of boxed Numbers, for code whose size matters more than its speed. None is inlined.

use crate::value::Value;

#[unsafe(no_mangle)]
pub extern "C" fn outline_to_double(number: Value) -> f64 {
    number.as_number()
}

/// The Number must be a safe integer.
#[unsafe(no_mangle)]
pub extern "C" fn outline_to_int64(number: Value) -> i64 {
    number.as_number() as i64
}

#[unsafe(no_mangle)]
pub extern "C" fn outline_from_int64(integer: i64) -> Value {
    i32::try_from(integer).map_or(Value((integer as f64).to_bits()), Value::int)
}
