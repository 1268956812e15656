//! Tables and weak cells, as the built-ins see them.

use aotc_layout::cell::REGISTERED;

use super::{MAX_CAPACITY, MIN_CAPACITY, Table, hash, normalize};
use crate::heap::{self, Values};
use crate::value::Value;

/// A table is rebuilt when a quarter of its positions are left, unless it has no more than these.
const MIN_SHRINKING: u32 = 16;

#[unsafe(no_mangle)]
pub extern "C" fn table_new() -> Value {
    Table::new(false).cell.value()
}

/// Its keys are objects, or symbols and other cells that never move. It has no size, and cannot be walked.
#[unsafe(no_mangle)]
pub extern "C" fn table_new_weak() -> Value {
    Table::new(true).cell.value()
}

#[unsafe(no_mangle)]
pub extern "C" fn table_copy(table: Value) -> Value {
    let table = Table::of(table);
    table.copy_to(Values::new(table.cell.len(), Value::UNDEFINED)).cell.value()
}

#[unsafe(no_mangle)]
pub extern "C" fn table_size(table: Value) -> u32 {
    Table::of(table).header.size
}

/// The hole if the key is absent.
#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn table_get(table: Value, key: Value) -> Value {
    let key = normalize(key);
    let table = Table::for_key(table, key);
    table.find(key, hash(key)).map_or(Value::HOLE, |position| table.value(position))
}

#[unsafe(no_mangle)]
pub extern "C" fn table_has(table: Value, key: Value) -> bool {
    !table_get(table, key).is_hole()
}

/// False if the table is as large as it can be.
#[unsafe(no_mangle)]
pub extern "C" fn table_set(cell: Value, key: Value, value: Value) -> bool {
    let key = normalize(key);
    let (mut table, hash) = (Table::for_key(cell, key), hash(key));
    if let Some(position) = table.find(key, hash) {
        table.entries.set(2 * position + 1, value);
        return true;
    }
    if table.header.used == table.header.capacity || table.has_been_cleared() {
        Table::rebuild(cell);
        table = Table::of(cell);
        if table.header.used == MAX_CAPACITY {
            return false;
        }
    }
    table.append(key, value, hash);
    true
}

#[unsafe(no_mangle)]
pub extern "C" fn table_delete(cell: Value, key: Value) -> bool {
    let key = normalize(key);
    let mut table = Table::for_key(cell, key);
    let Some(position) = table.find(key, hash(key)) else { return false };
    table.unchain(position);
    heap::write(table.entries.slot(2 * position), [Value::HOLE; 2]);
    table.header.size -= 1;
    if table.header.used > MIN_SHRINKING && table.header.size < table.header.used / 4 {
        Table::rebuild(cell);
    }
    true
}

#[unsafe(no_mangle)]
pub extern "C" fn table_clear(table: Value) {
    let old = Table::of(table);
    if old.header.size != 0 {
        Table::emptied(old.cell, MIN_CAPACITY, false).inherit_serials(&old);
    }
}

/// The cursor of the first entry from `cursor` on, or -1. A walk starts at zero, and adds one to go on.
#[unsafe(no_mangle)]
pub extern "C" fn table_next(table: Value, cursor: f64) -> f64 {
    Table::of(table).next(cursor).unwrap_or(-1.0)
}

/// The entry at `cursor` must not have been deleted.
#[unsafe(no_mangle)]
pub extern "C" fn table_key(table: Value, cursor: f64) -> Value {
    let table = Table::of(table);
    table.key(table.position_of(cursor))
}

#[unsafe(no_mangle)]
pub extern "C" fn table_value(table: Value, cursor: f64) -> Value {
    let table = Table::of(table);
    table.value(table.position_of(cursor))
}

/// A cell that refers to an object or symbol without keeping it alive.
#[unsafe(no_mangle)]
pub extern "C" fn weak_new(target: Value) -> Value {
    let pair = Values::from_slice(&[target, Value::UNDEFINED]);
    heap::make_weak(pair);
    pair.value()
}

/// The hole once the target has been collected.
#[unsafe(no_mangle)]
pub extern "C" fn weak_target(cell: Value) -> Value {
    Values(cell.address()).get(0)
}

/// CanBeHeldWeakly.
#[unsafe(no_mangle)]
pub extern "C" fn weak_accepts(value: Value) -> bool {
    value.is_object() || value.is_symbol() && heap::read_u32(value.address()) & REGISTERED == 0
}
