//! RegExp objects and the results of `exec`. The first of each is built property by property, and the rest copy its
//! header, since equal headers mean equal keys, attributes and places.

use aotc_layout::object::{self, layouts};
use aotc_regexp::{Flags, Program};

use super::{LATEST, Latest, open};
use crate::global::Global;
use crate::heap::{self, Values};
use crate::object::{Key, Object};
use crate::string::Builder;
use crate::value::Value;

/// `lastIndex` follows the two hidden slots of `JsRegExp`, and is inline.
const LAST_INDEX: u32 = object::slot(2);

/// Zero, which no object has, until they are known.
static REGEXP_HEADER: Global<u32> = Global::new(0);
static RESULT_HEADER: Global<u32> = Global::new(0);

fn note_header(place: &Global<u32>, object: u32) {
    let header = heap::read_u32(object);
    if object::layout(header) != layouts::DICTIONARY {
        place.set(header);
    }
}

/// Takes note of a new RegExp that has just been given its `lastIndex`.
#[unsafe(no_mangle)]
pub extern "C" fn regexp_note_layout(regexp: Value) {
    note_header(&REGEXP_HEADER, regexp.address());
}

/// Gives a new RegExp a `lastIndex` of zero, unless no layout has been noted yet.
#[unsafe(no_mangle)]
pub extern "C" fn inline_regexp_add_last_index(regexp: Value) -> bool {
    let header = REGEXP_HEADER.get();
    if header != 0 {
        heap::write_u32(regexp.address(), header);
        heap::write(regexp.address() + LAST_INDEX, Value::int(0));
    }
    header != 0
}

/// Whether an object is a RegExp whose only own property is a writable `lastIndex` that holds a Number.
#[unsafe(no_mangle)]
pub extern "C" fn inline_regexp_is_plain(object: Value) -> bool {
    heap::read_u32(object.address()) == REGEXP_HEADER.get()
        && heap::read_value(object.address() + LAST_INDEX).is_number()
}

/// The `groups` object, or `undefined` if the pattern has no names.
pub fn groups(program: Program, latest: &Latest, value: &dyn Fn(usize) -> Value) -> Value {
    let names = program.names();
    if names.len() == 0 {
        return Value::UNDEFINED;
    }
    let groups = Object::ordinary(0, names.len() as u32);
    for name in names {
        let mut text = Builder::new();
        name.units().for_each(|unit| text.push(unit));
        groups.put(Key::name(crate::string::intern_units(text.units())), value(latest.pick(name.groups())));
    }
    groups.value()
}

fn list(length: usize, item: impl Fn(usize) -> Value) -> Object {
    let elements = Values::new(length as u32, Value::UNDEFINED);
    elements.as_mut_slice().iter_mut().enumerate().for_each(|(index, place)| *place = item(index));
    Object::array_over(elements, length as u32)
}

fn indices(program: Program, latest: &Latest) -> Value {
    let pair = |span: core::ops::Range<usize>| Object::array(&[span.start, span.end].map(|end| Value::int(end as i32)));
    let pairs =
        list(program.capture_count(), |group| latest.span(group).map_or(Value::UNDEFINED, |span| pair(span).value()));
    pairs.put(Key::name(atom!("groups")), groups(program, latest, &|group| pairs.elements().get(group as u32)));
    pairs.value()
}

/// What `exec` gives for the latest match.
#[unsafe(no_mangle)]
pub extern "C" fn regexp_result(program: Value) -> Value {
    let program = open(program);
    LATEST.with(|latest| {
        let result = list(program.capture_count(), |group| latest.capture(group));
        let groups = groups(program, latest, &|group| result.elements().get(group as u32));
        let properties = [Value::int(latest.bounds[0] as i32), latest.subject.value(), groups];
        if RESULT_HEADER.get() == 0 {
            for (key, value) in [atom!("index"), atom!("input"), atom!("groups")].into_iter().zip(properties) {
                result.put(Key::name(key), value);
            }
            note_header(&RESULT_HEADER, result.0);
        } else {
            heap::write_u32(result.0, RESULT_HEADER.get());
            heap::store_pointer(result.0 + object::OVERFLOW, Values::from_slice(&properties).0);
        }
        if program.flags().has(Flags::HAS_INDICES) {
            result.put(Key::name(atom!("indices")), indices(program, latest));
        }
        result.value()
    })
}
