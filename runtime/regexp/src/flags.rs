//! The flags of a pattern, one bit each, in the order `dgimsuvy` from bit 0.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags(pub u8);

impl Flags {
    pub const HAS_INDICES: Flags = Flags(1);
    pub const GLOBAL: Flags = Flags(2);
    pub const IGNORE_CASE: Flags = Flags(4);
    pub const MULTILINE: Flags = Flags(8);
    pub const DOT_ALL: Flags = Flags(16);
    pub const UNICODE: Flags = Flags(32);
    pub const UNICODE_SETS: Flags = Flags(64);
    pub const STICKY: Flags = Flags(128);

    /// `None` for an unknown or repeated letter, or for `u` together with `v`.
    pub fn parse(letters: impl IntoIterator<Item = u32>) -> Option<Flags> {
        let mut flags = Flags(0);
        for letter in letters {
            let flag = Flags::from_letter(letter).filter(|&flag| !flags.has(flag))?;
            flags.0 |= flag.0;
        }
        (!(flags.has(Flags::UNICODE) && flags.has(Flags::UNICODE_SETS))).then_some(flags)
    }

    pub(crate) fn from_letter(letter: u32) -> Option<Flags> {
        b"dgimsuvy".iter().position(|&known| u32::from(known) == letter).map(|bit| Flags(1 << bit))
    }

    pub fn has(self, flag: Flags) -> bool {
        self.0 & flag.0 != 0
    }

    /// Whether pattern and input are read as code points.
    pub fn either_unicode(self) -> bool {
        self.has(Flags::UNICODE) || self.has(Flags::UNICODE_SETS)
    }
}
