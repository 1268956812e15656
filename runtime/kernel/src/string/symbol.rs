//! Symbols. Like interned strings they never move, so a property key is one fixed address.

use aotc_layout::cell::{PRIVATE, REGISTERED, SYMBOL_BYTES, SYMBOL_DESCRIPTION, SYMBOL_HASH, kind};

use crate::heap;
use crate::value::Value;

/// `description` is a string or `undefined`.
#[unsafe(no_mangle)]
pub extern "C" fn symbol_new(description: Value, private: bool) -> Value {
    let symbol = heap::allocate_pinned(SYMBOL_BYTES);
    let mixed = symbol.wrapping_mul(0x9E37_79B1);
    heap::write_u32(symbol, u32::from(kind::SYMBOL) | if private { PRIVATE } else { 0 });
    heap::write_u32(symbol + SYMBOL_HASH, mixed ^ mixed >> 15);
    heap::store_value(symbol + SYMBOL_DESCRIPTION, description);
    Value::symbol(symbol)
}

/// The key of a text in the registry of `Symbol.for`, a weak table: its interned string, by address. A registered symbol
/// has that string as its description, so its entry lasts as long as it does.
#[unsafe(no_mangle)]
pub extern "C" fn symbol_registry_key(text: Value) -> Value {
    Value::cell(text.as_string().intern().0)
}

#[unsafe(no_mangle)]
pub extern "C" fn symbol_new_registered(key: Value) -> Value {
    let symbol = symbol_new(key.as_string().value(), false);
    heap::write_u32(symbol.address(), u32::from(kind::SYMBOL) | REGISTERED);
    symbol
}

#[unsafe(no_mangle)]
pub extern "C" fn symbol_description(symbol: Value) -> Value {
    heap::read_value(symbol.address() + SYMBOL_DESCRIPTION)
}

#[unsafe(no_mangle)]
pub extern "C" fn symbol_is_private(symbol: Value) -> bool {
    heap::read_u32(symbol.address()) & PRIVATE != 0
}

#[unsafe(no_mangle)]
pub extern "C" fn symbol_is_registered(symbol: Value) -> bool {
    heap::read_u32(symbol.address()) & REGISTERED != 0
}
