//! The Unicode properties that `\p{…}` and group names use, from ICU4X. Names must match exactly.

use alloc::{vec, vec::Vec};
use core::ops::RangeInclusive;

use icu_properties::props::{BasicEmoji, GeneralCategory, GeneralCategoryGroup, IdContinue, IdStart, Script};
use icu_properties::script::ScriptWithExtensions;
use icu_properties::{CodePointMapData, CodePointSetData, EmojiSetData, PropertyParser};

use crate::Error;
use crate::set::{CharSet, MAX_CODE_POINT};

fn collect(ranges: &mut dyn Iterator<Item = RangeInclusive<u32>>) -> CharSet {
    CharSet::new(ranges.map(RangeInclusive::into_inner).collect())
}

fn category(name: &str) -> Option<CharSet> {
    let group = PropertyParser::<GeneralCategoryGroup>::new().get_strict(name)?;
    Some(collect(&mut CodePointMapData::<GeneralCategory>::new().iter_ranges_for_group(group)))
}

/// `\p{name=value}`.
pub fn with_value(name: &str, value: &str) -> Option<CharSet> {
    let script = || PropertyParser::<Script>::new().get_strict(value);
    let set = match name {
        "General_Category" | "gc" => category(value)?,
        "Script" | "sc" => collect(&mut CodePointMapData::<Script>::new().iter_ranges_for_value(script()?)),
        "Script_Extensions" | "scx" => {
            collect(&mut ScriptWithExtensions::new().get_script_extensions_ranges(script()?))
        }
        _ => return None,
    };
    // ICU4X also knows ISO 15924 codes that are no Unicode script, and so have no characters.
    (!set.ranges().is_empty()).then_some(set)
}

/// `\p{name}`, for a property of characters.
pub fn lone(name: &str) -> Option<CharSet> {
    match name {
        "Any" => Some(CharSet::range(0, MAX_CODE_POINT)),
        "ASCII" => Some(CharSet::range(0, 127)),
        "Assigned" => Some(category("Cn")?.complement()),
        "space" => lone("White_Space"),
        _ => category(name)
            .or_else(|| Some(collect(&mut CodePointSetData::new_for_ecma262(name.as_bytes())?.iter_ranges()))),
    }
}

/// `\p{name}`, for a property of strings: its single characters and its longer members.
pub fn of_strings(name: &str) -> Result<(CharSet, Vec<Vec<u32>>), Error> {
    match name {
        "Basic_Emoji" => {
            let data = EmojiSetData::new::<BasicEmoji>().static_to_owned();
            let list = data.to_code_point_inversion_list_string_list();
            let strings = list.strings().iter().map(|text| text.chars().map(u32::from).collect());
            Ok((collect(&mut list.code_points().iter_ranges()), strings.collect()))
        }
        "Emoji_Keycap_Sequence" => {
            Ok((CharSet::default(), b"#*0123456789".iter().map(|&key| vec![key.into(), 0xFE0F, 0x20E3]).collect()))
        }
        "RGI_Emoji_Flag_Sequence" => emoji_sequences(|last| matches!(last, 0x1F1E6..=0x1F1FF), false),
        "RGI_Emoji_Modifier_Sequence" => emoji_sequences(|last| matches!(last, 0x1F3FB..=0x1F3FF), false),
        "RGI_Emoji_Tag_Sequence" => emoji_sequences(|last| last == 0xE007F, false),
        "RGI_Emoji_ZWJ_Sequence" => emoji_sequences(|_| true, true),
        "RGI_Emoji" => {
            let (chars, mut strings) = of_strings("Basic_Emoji")?;
            for joined in [false, true] {
                strings.extend(emoji_sequences(|_| true, joined)?.1);
            }
            Ok((chars, strings))
        }
        _ => Err(Error::PropertyName),
    }
}

/// The recommended emoji of several characters that have such an end, and have a joiner or not.
#[cfg(feature = "emoji-sequences")]
fn emoji_sequences(ends: fn(u32) -> bool, joined: bool) -> Result<(CharSet, Vec<Vec<u32>>), Error> {
    let toned = emojis::iter().flat_map(|emoji| emoji.skin_tones().into_iter().flatten().chain([emoji]));
    let texts = toned.map(|emoji| emoji.as_str().chars().map(u32::from).collect::<Vec<_>>());
    let wanted = |text: &Vec<u32>| matches!(text[..], [_, .., last] if ends(last)) && text.contains(&0x200D) == joined;
    Ok((CharSet::default(), texts.filter(wanted).collect()))
}

#[cfg(not(feature = "emoji-sequences"))]
fn emoji_sequences(_ends: fn(u32) -> bool, _joined: bool) -> Result<(CharSet, Vec<Vec<u32>>), Error> {
    Err(Error::UnsupportedProperty)
}

pub fn starts_identifier(c: u32) -> bool {
    c == u32::from(b'$') || c == u32::from(b'_') || CodePointSetData::new::<IdStart>().contains32(c)
}

pub fn continues_identifier(c: u32) -> bool {
    c == u32::from(b'$') || c == 0x200C || c == 0x200D || CodePointSetData::new::<IdContinue>().contains32(c)
}
