//! Names in WIT and in JavaScript.

use heck::{ToKebabCase, ToLowerCamelCase};

/// `addTwo` and `add_two` give `add-two`. Digits stay with the word before them, since older hosts need each word
/// to start with a letter. Nothing if the name has more than ASCII's letters, digits and separators.
pub fn wit_name(name: &str) -> Option<String> {
    let mut joined = String::new();
    for word in name.to_kebab_case().split('-') {
        let is_apart = !joined.is_empty() && !word.starts_with(|c: char| c.is_ascii_digit());
        joined.extend([if is_apart { "-" } else { "" }, word]);
    }
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_$ ".contains(c));
    (is_plain && joined.starts_with(|c: char| c.is_ascii_alphabetic())).then_some(joined)
}

/// A string of a union keeps its spelling if WIT allows that, as with `GET`.
pub fn case_name(text: &str) -> Option<String> {
    let is_word = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_alphabetic())
            && word.chars().all(|c| c.is_ascii_alphanumeric())
            && (word == word.to_ascii_lowercase() || word == word.to_ascii_uppercase())
    };
    if text.split('-').all(is_word) { Some(text.into()) } else { wit_name(text) }
}

pub fn script_name(name: &str) -> String {
    name.to_lower_camel_case()
}

/// A string literal. All text of the user's enters generated code through this.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// What follows an object to reach its property. The built-ins' dialect takes `.$name` for a hidden slot.
pub fn member(name: &str) -> String {
    let is_word =
        name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.chars().all(|c| c.is_ascii_alphanumeric());
    if is_word { format!(".{name}") } else { format!("[{}]", quoted(name)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spells_names_as_wit_does() {
        for (name, expected) in
            [("addTwo", "add-two"), ("toUTF8", "to-utf8"), ("vec_3", "vec3"), ("$HTMLPage", "html-page")]
        {
            assert_eq!(wit_name(name).as_deref(), Some(expected));
        }
        assert_eq!(["", "_", "2d", "größe", "a+b"].map(wit_name), [const { None }; 5]);
        assert_eq!(["GET", "inProgress"].map(|text| case_name(text).unwrap()), ["GET", "in-progress"]);
    }
}
