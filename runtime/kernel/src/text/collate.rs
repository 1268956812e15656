//! `localeCompare` for en-US, whose order is CLDR's root collation. Only that table is linked, and no tailorings.

use alloc::borrow::Cow;

use icu_collator::CollatorBorrowed;
use icu_collator::options::CollatorOptions;

use crate::string::Units;
use crate::value::Value;

fn widen(text: Value) -> Cow<'static, [u16]> {
    match text.as_string().units() {
        Units::Wide(units) => Cow::Borrowed(units),
        narrow => narrow.iter().collect(),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn text_collate(left: Value, right: Value) -> i32 {
    let collator = const { CollatorBorrowed::new_root(CollatorOptions::default()) };
    collator.compare_utf16(&widen(left), &widen(right)) as i32
}
