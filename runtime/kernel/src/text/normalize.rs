//! The four Unicode normalisation forms, from ICU4X.

use icu_normalizer::{ComposingNormalizerBorrowed as Composing, DecomposingNormalizerBorrowed as Decomposing};

use super::characters;
use crate::string::{Builder, Units};
use crate::value::Value;

/// An unpaired surrogate combines with nothing, so the stretches between them are normalised one by one.
#[unsafe(no_mangle)]
pub extern "C" fn text_normalize(text: Value, compose: bool, compatibility: bool) -> Value {
    let units = text.as_string().units();
    if matches!(units, Units::Latin1(bytes) if bytes.is_ascii()) {
        return text;
    }
    let mut result = Builder::with_capacity(units.len());
    let mut decoded = characters(units);
    loop {
        let mut surrogate = None;
        let stretch = decoded.by_ref().map_while(|next| next.map_err(|unit| surrogate = Some(unit)).ok()).fuse();
        let push = |c: char| result.push_code_point(c.into());
        if compose {
            let form = if compatibility { Composing::new_nfkc() } else { Composing::new_nfc() };
            form.normalize_iter(stretch).for_each(push);
        } else {
            let form = if compatibility { Decomposing::new_nfkd() } else { Decomposing::new_nfd() };
            form.normalize_iter(stretch).for_each(push);
        }
        match surrogate {
            Some(unit) => result.push(unit),
            None => return result.finish_value(),
        }
    }
}
