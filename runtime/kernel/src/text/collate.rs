//! `localeCompare` for en-US, whose order is CLDR's root collation. Only that table is linked, and no tailorings.

use alloc::borrow::Cow;
use core::cmp::Ordering;

use icu_collator::CollatorBorrowed;
use icu_collator::options::CollatorOptions;

use crate::string::Units;
use crate::value::Value;

/// The place of each ASCII character in the root order, without regard to case. Those that it ignores have none.
const RANKS: [u8; 256] = {
    let order = b"\t\n\x0B\x0C\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";
    let (mut ranks, mut index) = ([0; 256], 0);
    while index < order.len() {
        ranks[order[index] as usize] = index as u8 + 1;
        ranks[order[index].to_ascii_uppercase() as usize] = index as u8 + 1;
        index += 1;
    }
    ranks
};

/// The order, if characters with a rank decide it. Case counts only when all else is equal, and lower comes first.
fn compare_ascii(left: &[u8], right: &[u8]) -> Option<Ordering> {
    let rank = |byte: &u8| Some(RANKS[usize::from(*byte)]).filter(|&rank| rank != 0);
    for (left, right) in left.iter().zip(right) {
        if rank(left)? != rank(right)? {
            return Some(rank(left).cmp(&rank(right)));
        }
    }
    match left.get(right.len()).or(right.get(left.len())) {
        Some(extra) => rank(extra).map(|_| left.len().cmp(&right.len())),
        None => Some(right.cmp(left)),
    }
}

fn widen(text: Value) -> Cow<'static, [u16]> {
    match text.as_string().units() {
        Units::Wide(units) => Cow::Borrowed(units),
        narrow => narrow.iter().collect(),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn text_collate(left: Value, right: Value) -> i32 {
    if let (Units::Latin1(left), Units::Latin1(right)) = (left.as_string().units(), right.as_string().units())
        && let Some(order) = compare_ascii(left, right)
    {
        return order as i32;
    }
    let collator = const { CollatorBorrowed::new_root(CollatorOptions::default()) };
    collator.compare_utf16(&widen(left), &widen(right)) as i32
}
