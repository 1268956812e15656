//! Property access for optimised code, which cannot run user code at these points.
//!
//! Each function does the whole job, or refuses and leaves it to the generic body to do afresh.

use super::access::{
    inline_object_define_named, inline_object_get_keyed, inline_object_get_named, inline_object_set_keyed,
    inline_object_set_named,
};
use super::cache::Site;
use super::{Name, Status};
use crate::value::Value;

#[unsafe(no_mangle)]
pub extern "C" fn cache_load(receiver: Value, name: Name, site: Site) -> Value {
    inline_object_get_named(receiver, name, site)
}

pub fn cache_store(receiver: Value, name: Name, site: Site, value: Value) -> bool {
    inline_object_set_named(receiver, name, site, value) == Status::Done
}

pub fn cache_define(object: Value, name: Name, site: Site, value: Value) -> bool {
    inline_object_define_named(object, name, site, value) == Status::Done
}

#[unsafe(no_mangle)]
pub extern "C" fn keyed_load(receiver: Value, key: Value) -> Value {
    if receiver.is_string() && key.is_int() && key.address() < receiver.as_string().len() {
        return crate::string::Str::from_unit(receiver.as_string().at(key.address())).value();
    }
    inline_object_get_keyed(receiver, key)
}

pub fn keyed_store(receiver: Value, key: Value, value: Value) -> bool {
    inline_object_set_keyed(receiver, key, value) == Status::Done
}
