//! Array buffers and their views. `runtime/builtins/buffer/kernel.d.ts` describes each export.
//!
//! A buffer's bytes are a pinned cell, so a view can hold their address and its own length, and an
//! access needs one comparison. The price is that resizing or detaching must find every view. A buffer
//! holds its first view itself, and any others are on weak lists that all buffers share.

mod bulk;
mod element;
mod sort;
mod text;

use aotc_layout::object::header;
use aotc_layout::object::view::{DATA, LENGTH};
use element::Element;
pub use element::{element, set_element};

use crate::global::Global;
use crate::heap::{self, Bytes, Collection, Words};
use crate::object::Object;
use crate::value::Value;

// The hidden slots of `JsArrayBuffer`.
const BYTE_LENGTH: u32 = 0;
const BYTES: u32 = 1;
const DETACHED: u32 = 2;
/// `undefined`, the only view, or `true` if its views are on the lists.
const VIEWS: u32 = 3;
const MAX_BYTE_LENGTH: u32 = 4;

// The further hidden slots of `BufferView`.
const BUFFER: u32 = 2;
const OFFSET: u32 = 3;
const FIXED_LENGTH: u32 = 4;
/// The last hidden slot of `JsTypedArray`.
const CONSTRUCTOR: u32 = 5;

static YOUNG_VIEWS: Words = Words::new();
static OLD_VIEWS: Words = Words::new();
static HOOKED: Global<bool> = Global::new(false);

fn integer(object: Object, slot: u32) -> i32 {
    let value = object.hidden(slot);
    if value.is_int() { value.as_int() } else { value.as_number() as i32 }
}

fn bytes_of(buffer: Object) -> Bytes {
    Bytes(buffer.hidden(BYTES).address())
}

#[inline(always)]
fn shift_of(view: Object) -> u32 {
    if view.is_typed_array() { Element::of(view).shift() } else { 0 }
}

/// For the heap's verifier. An empty view may have no buffer yet.
pub fn is_within_buffer(view: Object) -> bool {
    view.length() == 0 || {
        let buffer = Object::of(view.hidden(BUFFER));
        let offset = view.hidden(DATA).address().wrapping_sub(bytes_of(buffer).data());
        let end = u64::from(offset) + (u64::from(view.length()) << shift_of(view));
        end <= u64::from(bytes_of(buffer).len().min(integer(buffer, BYTE_LENGTH) as u32))
    }
}

/// Brings a view's length and address up to date with its buffer.
fn refresh(view: Object) {
    let buffer = Object::of(view.hidden(BUFFER));
    let (offset, fixed) = (view.hidden(OFFSET).as_int(), view.hidden(FIXED_LENGTH).as_int());
    let available = (integer(buffer, BYTE_LENGTH) - offset).max(0) >> shift_of(view);
    let length = match fixed {
        ..0 => available,
        _ if fixed <= available => fixed,
        _ => 0,
    };
    view.set_hidden(LENGTH, Value::int(length));
    view.set_hidden(DATA, Value::int(bytes_of(buffer).data().wrapping_add(offset as u32) as i32));
}

fn refresh_views(buffer: Object) {
    let views = buffer.hidden(VIEWS);
    if views.is_object() {
        refresh(Object::of(views));
    } else if views == Value::TRUE {
        for list in [&YOUNG_VIEWS, &OLD_VIEWS] {
            let all = (0..list.len()).map(|index| Object(list.get(index)));
            all.filter(|view| view.hidden(BUFFER) == buffer.value()).for_each(refresh);
        }
    }
}

fn list_view(view: u32) {
    if heap::is_young(view) { &YOUNG_VIEWS } else { &OLD_VIEWS }.push(view);
}

fn forget_dead_views(collection: Collection) {
    let list = if collection == Collection::Minor { &YOUNG_VIEWS } else { &OLD_VIEWS };
    let count = list.len();
    (0..count).filter_map(|index| heap::survivor(list.get(index))).for_each(list_view);
    list.drop_first(count);
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_allocate(length: u32) -> Value {
    Bytes::pinned(length).map_or(Value::HOLE, Bytes::value)
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_address(buffer: Value) -> u32 {
    bytes_of(Object::of(buffer)).data()
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_attach(view: Value, buffer: Value, offset: i32, fixed_length: i32) {
    let (view, buffer) = (Object::of(view), Object::of(buffer));
    view.set_hidden(BUFFER, buffer.value());
    view.set_hidden(OFFSET, Value::int(offset));
    view.set_hidden(FIXED_LENGTH, Value::int(fixed_length));
    refresh(view);

    let views = buffer.hidden(VIEWS);
    if views.is_undefined() {
        return buffer.set_hidden(VIEWS, view.value());
    }
    if views.is_object() {
        if !HOOKED.get() {
            HOOKED.set(true);
            heap::on_weak(forget_dead_views);
        }
        list_view(views.address());
        buffer.set_hidden(VIEWS, Value::TRUE);
    }
    list_view(view.0);
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_new_view(like: Value, prototype: Value, offset: i32, length: i32) -> Value {
    const SLOTS: u32 = CONSTRUCTOR + 1;
    let like = Object::of(like);
    let view = Object(heap::allocate_object(header(like.kind(), SLOTS as u8, SLOTS), prototype.address()));
    view.set_hidden(CONSTRUCTOR, like.hidden(CONSTRUCTOR));
    buffer_attach(view.value(), like.hidden(BUFFER), offset, length);
    view.value()
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_resize(buffer: Value, length: u32) -> bool {
    let buffer = Object::of(buffer);
    let (bytes, old_length) = (bytes_of(buffer), integer(buffer, BYTE_LENGTH) as u32);
    if length > bytes.len() {
        let roomy = (2 * bytes.len()).min(integer(buffer, MAX_BYTE_LENGTH) as u32).max(length);
        let Some(grown) = Bytes::pinned(roomy).or_else(|| Bytes::pinned(length)) else { return false };
        heap::copy(grown.data(), bytes.data(), old_length);
        buffer.set_hidden(BYTES, grown.value());
    } else if length < old_length {
        heap::slice_mut::<u8>(bytes.data() + length, old_length - length).fill(0);
    }
    buffer.set_hidden(BYTE_LENGTH, Value::int(length as i32));
    refresh_views(buffer);
    true
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_detach(buffer: Value) {
    let buffer = Object::of(buffer);
    buffer.set_hidden(BYTE_LENGTH, Value::int(0));
    buffer.set_hidden(BYTES, heap::Values::EMPTY.value());
    buffer.set_hidden(DETACHED, Value::TRUE);
    refresh_views(buffer);
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_copy(to: u32, from: u32, bytes: u32) {
    heap::copy(to, from, bytes);
}
