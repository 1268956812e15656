//! Loads, stores and definitions, through the caches.
//!
//! Each tries the site's own entries, then the shared table, and only then searches. A search fills
//! the table, and a hit in the table fills the site, so code that runs once costs its site nothing.
//! The first two steps need no stack frame.

mod load;
mod store;

use aotc_layout::object as format;
pub use load::{inline_object_get_keyed, inline_object_get_named};
pub use store::{define, inline_object_define_named, inline_object_set_keyed, inline_object_set_named, store};

use super::cache::{Action, Site};
use super::{Name, Object};
use crate::heap;
use crate::value::Value;

#[inline(always)]
fn pair(low: u32, high: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[inline(always)]
fn high(pair: u64) -> u32 {
    (pair >> 32) as u32
}

impl Object {
    /// How to reach a slot of any object with this header.
    fn place_of(self, slot: u32) -> (Action, u64) {
        let offset = slot.wrapping_sub(self.0);
        if offset < format::slot(format::capacity(self.header())) {
            (Action::Inline, pair(self.header(), offset))
        } else {
            (Action::Overflow, pair(self.header(), slot - self.overflow().0))
        }
    }

    /// The slot that a site's other two places give.
    #[inline(always)]
    fn slot_known_to(self, site: Site) -> Option<u32> {
        match site.second(self.header()) {
            Some(offset) => Some(self.0 + offset),
            None => Some(self.overflow().0 + site.overflow(self.header())?),
        }
    }

    #[inline(always)]
    fn add_inline(self, addition: u64, value: Value) {
        self.set_header(addition as u32);
        heap::store_value(self.0 + high(addition), value);
    }
}

/// The string or symbol at the address that a named access was given.
#[unsafe(no_mangle)]
pub extern "C" fn object_key_at(name: Name) -> Value {
    name.value()
}
