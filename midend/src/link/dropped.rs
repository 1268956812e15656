//! Lists the built-in properties that were left out though a program might ask for them.
//!
//! The format is in `runtime/kernel/src/object/dropped.rs`.

use super::image::Image;
use super::names::BuiltinNames;
use super::reach::Live;
use super::sites::{append_bytes, append_number};
use crate::context::Cx;
use aotc_ir::high::{CellId, Constant, Key};
use aotc_layout::vm;
use indexmap::IndexMap;

pub fn write(cx: &Cx, live: &Live, image: &mut Image) {
    let mut keys = IndexMap::<CellId, Vec<u8>>::new();
    for &(holder, key) in &live.listed {
        let bytes = keys.entry(holder).or_default();
        // A program can come by a dropped symbol only through another dropped property.
        if let Key::String(text) = key {
            let text = cx.program.strings.text(text);
            assert!(text.len() < 0x80 && text.is_ascii(), "the built-ins have short names");
            bytes.push(text.len() as u8);
            bytes.extend(text.bytes());
        }
    }
    let names = BuiltinNames::new(cx);
    image.write32(vm::DROPPED, image.end());
    for (holder, keys) in keys {
        append_number(image, image.address(Constant::Cell(holder)).expect("a holder is live"));
        append_bytes(image, names.objects.get(&holder).map_or("a built-in", String::as_str).as_bytes());
        append_bytes(image, &keys);
    }
    append_number(image, 0);
}
