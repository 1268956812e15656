//! Symbols. Like interned strings they never move, so a property key is one fixed address.

use aotc_layout::cell::{PRIVATE, SYMBOL_BYTES, SYMBOL_DESCRIPTION, SYMBOL_HASH, kind};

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
