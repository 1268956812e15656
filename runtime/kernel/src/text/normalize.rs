//! The four Unicode normalisation forms, from ICU4X.

use icu_normalizer::{ComposingNormalizerBorrowed as Composing, DecomposingNormalizerBorrowed as Decomposing};

use super::characters;
use crate::string::{Builder, Units};
use crate::value::Value;

/// ASCII is in every form and combines with nothing before it, so only the last of a run needs normalising.
#[unsafe(no_mangle)]
pub extern "C" fn text_normalize(text: Value, compose: bool, compatibility: bool) -> Value {
    let mut rest = text.as_string().units();
    if matches!(rest, Units::Latin1(bytes) if crate::vector::is_ascii(bytes)) {
        return text;
    }
    let mut result = Builder::with_capacity(rest.len());
    while let Some(first) = with_units!(rest, |units| units.iter().position(|&unit| unit > 0x7F)) {
        let (start, end) = (first.saturating_sub(1), (first..rest.len()).find(|&index| rest.get(index) <= 0x7F));
        let end = end.unwrap_or(rest.len());
        result.push_units(rest.slice(0..start));
        push_normalized(&mut result, rest.slice(start..end), compose, compatibility);
        rest = rest.slice(end..rest.len());
    }
    result.push_units(rest);
    result.finish_value()
}

/// An unpaired surrogate combines with nothing, so the stretches between them are normalised one by one.
fn push_normalized(result: &mut Builder, units: Units, compose: bool, compatibility: bool) {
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
            None => return,
        }
    }
}
