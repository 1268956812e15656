//! What is particular to callable objects: lazy properties, the mirror of `prototype`, and proxies.
//!
//! The mirror is filled only for a data property that is not configurable. Such a property can
//! neither go away nor become an accessor, so only a change of its value has to be followed.

use aotc_layout::cell::kind;
use aotc_layout::object::attributes::{ACCESSOR, CONFIGURABLE, PLAIN, WRITABLE};
use aotc_layout::object::function::{CLASS, CODE, ENVIRONMENT, Info, PROTOTYPE, STRICT};
use aotc_layout::object::{self as format, layouts};

use super::layout::Growth;
use super::{Name, Object};
use crate::global::Global;
use crate::heap::{self, Values};
use crate::string::Str;
use crate::value::Value;

/// A proxy starts with the hidden slots of a constructor, whether or not it is one.
const PROXY_TARGET: u32 = 3;
const PROXY_HANDLER: u32 = 4;
const PROXY_SLOTS: u32 = 5;

impl Object {
    #[inline(always)]
    fn info(self) -> &'static Info {
        &heap::slice(self.hidden(CODE).high(), 1)[0]
    }

    #[inline(always)]
    pub(super) fn has_mirror(self) -> bool {
        matches!(self.kind(), kind::CONSTRUCTOR | kind::SELF_CONSTRUCTOR)
    }

    /// Makes the properties of a lazy function. No program can tell, so no cache needs to know.
    #[inline(always)]
    pub(super) fn materialize(self) {
        if self.layout_id() == layouts::LAZY_FUNCTION {
            self.make_properties(Value::string(Str(self.info().name)), Value::int(self.info().length.into()));
        }
    }

    fn make_properties(self, name: Value, length: Value) {
        self.set_layout_id(if self.has_mirror() { PROTOTYPE + 1 } else { ENVIRONMENT + 1 });
        self.add_named(Name::length(), length, CONFIGURABLE, Growth::Named);
        self.add_named(Name(atom!("name").0), name, CONFIGURABLE, Growth::Named);
        if self.kind() == kind::CONSTRUCTOR {
            if self.hidden(PROTOTYPE).is_hole() {
                let prototype = Object::plain(4);
                prototype.add_named(Name(atom!("constructor").0), self.value(), WRITABLE | CONFIGURABLE, Growth::Named);
                prototype.watch();
                self.set_hidden(PROTOTYPE, prototype.value());
            }
            self.add_named(Name::prototype(), self.hidden(PROTOTYPE), WRITABLE, Growth::Named);
        }
    }

    /// Must follow every store to a named property.
    #[inline(always)]
    pub(super) fn update_mirror(self, name: Name, value: Value, attributes: u8) {
        if name == Name::prototype() && self.has_mirror() && attributes & (CONFIGURABLE | ACCESSOR) == 0 {
            self.set_hidden(PROTOTYPE, value);
            if value.is_object() {
                Object::of(value).watch();
            }
        }
    }
}

/// The `prototype` of a function, or the hole if that is no object or takes a lookup.
#[unsafe(no_mangle)]
pub extern "C" fn function_prototype(function: Value) -> Value {
    let function = Object::of(function);
    if !function.has_mirror() {
        return Value::HOLE;
    }
    if function.hidden(PROTOTYPE).is_hole() {
        function.materialize();
    }
    let prototype = function.hidden(PROTOTYPE);
    if prototype.is_object() { prototype } else { Value::HOLE }
}

/// An empty object with room for what `new_target` is expected to put in it.
#[unsafe(no_mangle)]
pub extern "C" fn function_instance(new_target: Value, prototype: Value) -> Value {
    super::training::note_instance(Object::of(new_target), Object::of(prototype));
    Object::ordinary(prototype.address(), Object::of(new_target).info().instance_capacity.into()).value()
}

/// The header of a bound function before and after it gets its properties, for non-constructors and constructors.
static BOUND_HEADERS: [Global<(u32, u32)>; 2] = [Global::new((0, 0)), Global::new((0, 0))];

/// Gives a new bound function its `name`, its `length` and its target, under a `key` that is always the same.
#[unsafe(no_mangle)]
pub extern "C" fn function_initialize_bound(closure: Value, name: Value, length: Value, key: Value, target: Value) {
    let closure = Object::of(closure);
    let (known, before) = (&BOUND_HEADERS[usize::from(closure.has_mirror())], closure.header());
    if known.get().0 == before {
        closure.set_header(known.get().1);
        return closure.set_overflow(Values::from_slice(&[length, name, target]));
    }
    closure.make_properties(name, length);
    closure.add_named(Name(key.address()), target, PLAIN, Growth::Named);
    if !closure.is_dictionary() && closure.overflow().as_slice().starts_with(&[length, name, target]) {
        known.set((before, closure.header()));
    }
}

/// The source text, or the hole for a function that has none.
#[unsafe(no_mangle)]
pub extern "C" fn function_source(function: Value) -> Value {
    let info = Object::of(function).info();
    if info.source_bytes == 0 {
        return Value::HOLE;
    } else if link_constant!("drops_source") != 0 {
        super::dropped::stop_for_source(Str(info.name));
    }
    crate::packed::unpack_record(info.source, info.source_bytes);
    Value::string(Str::from_utf8(heap::slice(info.source, info.source_bytes)))
}

/// The name that the function was made with, whatever its `name` property holds now.
#[unsafe(no_mangle)]
pub extern "C" fn function_initial_name(function: Value) -> Value {
    Value::string(Str(Object::of(function).info().name))
}

#[unsafe(no_mangle)]
pub extern "C" fn function_is_strict(function: Value) -> bool {
    Object::of(function).info().flags & STRICT != 0
}

#[unsafe(no_mangle)]
pub extern "C" fn function_is_class(function: Value) -> bool {
    Object::of(function).info().flags & CLASS != 0
}

/// If the target is callable, a call of the proxy runs the code of `closure`.
#[unsafe(no_mangle)]
pub extern "C" fn proxy_new(target: Value, handler: Value, closure: Value) -> Value {
    let kind = match Object::of(target).kind() {
        kind::FIRST_CONSTRUCTOR.. => kind::CONSTRUCTOR_PROXY,
        kind::FIRST_CALLABLE.. => kind::FUNCTION_PROXY,
        _ => kind::PROXY,
    };
    let proxy = Object(heap::allocate_object(format::header(kind, PROXY_SLOTS as u8, PROXY_SLOTS), 0));
    if kind != kind::PROXY {
        proxy.set_hidden(CODE, Object::of(closure).hidden(CODE));
        proxy.set_hidden(ENVIRONMENT, Object::of(closure).hidden(ENVIRONMENT));
    }
    proxy.set_hidden(PROTOTYPE, Value::HOLE);
    proxy.set_hidden(PROXY_TARGET, target);
    proxy.set_hidden(PROXY_HANDLER, handler);
    proxy.value()
}

#[unsafe(no_mangle)]
pub extern "C" fn inline_proxy_target(proxy: Value) -> Value {
    Object::of(proxy).hidden(PROXY_TARGET)
}

#[unsafe(no_mangle)]
pub extern "C" fn inline_proxy_handler(proxy: Value) -> Value {
    Object::of(proxy).hidden(PROXY_HANDLER)
}

#[unsafe(no_mangle)]
pub extern "C" fn proxy_revoke(proxy: Value) {
    Object::of(proxy).set_hidden(PROXY_TARGET, Value::NULL);
    Object::of(proxy).set_hidden(PROXY_HANDLER, Value::NULL);
}
