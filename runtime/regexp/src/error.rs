//! Why a pattern is refused, in the words that Node uses after `Invalid regular expression: /…/: `.

use core::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    BackslashAtEnd,
    CharacterClass,
    ClassCharacter,
    ClassPropertyName,
    DecimalEscape,
    DuplicateGroupName,
    Escape,
    FlagGroup,
    Flags,
    Group,
    GroupName,
    IncompleteQuantifier,
    LoneBracket,
    MultipleFlagDashes,
    NamedCapture,
    NamedReference,
    NegatedStrings,
    NothingToRepeat,
    PropertyName,
    Quantifier,
    QuantifierOrder,
    RangeOrder,
    RepeatedFlag,
    SetOperation,
    TooDeep,
    TooLarge,
    TooManyCaptures,
    UnicodeEscape,
    UnmatchedParenthesis,
    /// A valid pattern, but the data for the property is not linked.
    UnsupportedProperty,
    UnterminatedClass,
    UnterminatedGroup,
}

impl Error {
    pub fn message(self) -> &'static str {
        match self {
            Error::BackslashAtEnd => "\\ at end of pattern",
            Error::CharacterClass => "Invalid character class",
            Error::ClassCharacter => "Invalid character in character class",
            Error::ClassPropertyName => "Invalid property name in character class",
            Error::DecimalEscape => "Invalid decimal escape",
            Error::DuplicateGroupName => "Duplicate capture group name",
            Error::Escape => "Invalid escape",
            Error::FlagGroup => "Invalid flag group",
            Error::Flags => "Invalid regular expression flags",
            Error::Group => "Invalid group",
            Error::GroupName => "Invalid capture group name",
            Error::IncompleteQuantifier => "Incomplete quantifier",
            Error::LoneBracket => "Lone quantifier brackets",
            Error::MultipleFlagDashes => "Multiple dashes in flag group",
            Error::NamedCapture => "Invalid named capture referenced",
            Error::NamedReference => "Invalid named reference",
            Error::NegatedStrings => "Negated character class may contain strings",
            Error::NothingToRepeat => "Nothing to repeat",
            Error::PropertyName => "Invalid property name",
            Error::Quantifier => "Invalid quantifier",
            Error::QuantifierOrder => "numbers out of order in {} quantifier",
            Error::RangeOrder => "Range out of order in character class",
            Error::RepeatedFlag => "Repeated flag in flag group",
            Error::SetOperation => "Invalid set operation in character class",
            Error::TooDeep => "Regular expression too deeply nested",
            Error::TooLarge => "Regular expression too large",
            Error::TooManyCaptures => "Too many captures",
            Error::UnicodeEscape => "Invalid Unicode escape",
            Error::UnmatchedParenthesis => "Unmatched ')'",
            Error::UnsupportedProperty => "The RGI emoji properties of strings are supported only in literals",
            Error::UnterminatedClass => "Unterminated character class",
            Error::UnterminatedGroup => "Unterminated group",
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl core::error::Error for Error {}
