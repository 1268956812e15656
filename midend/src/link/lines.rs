//! Turns byte offsets into lines and columns as JavaScript counts them: from one, and in UTF-16 code units.

pub struct Lines {
    starts: Vec<u32>,
    /// The end of each character outside ASCII, and how many more bytes than code units lie before that.
    surplus: Vec<(u32, u32)>,
}

impl Lines {
    pub fn new(text: &str) -> Lines {
        let (mut lines, mut surplus) = (Lines { starts: vec![0], surplus: vec![(0, 0)] }, 0);
        for (offset, character) in text.char_indices() {
            let end = offset + character.len_utf8();
            if !character.is_ascii() {
                surplus += (character.len_utf8() - character.len_utf16()) as u32;
                lines.surplus.push((end as u32, surplus));
            }
            if matches!(character, '\n' | '\u{2028}' | '\u{2029}')
                || character == '\r' && !text[end..].starts_with('\n')
            {
                lines.starts.push(end as u32);
            }
        }
        lines
    }

    fn units_before(&self, offset: u32) -> u32 {
        offset - self.surplus[self.surplus.partition_point(|&(end, _)| end <= offset) - 1].1
    }

    pub fn position(&self, offset: u32) -> (u32, u32) {
        let line = self.starts.partition_point(|&start| start <= offset);
        (line as u32, 1 + self.units_before(offset) - self.units_before(self.starts[line - 1]))
    }
}

#[cfg(test)]
mod tests {
    use super::Lines;

    #[test]
    fn counts_every_kind_of_break_and_code_units() {
        let text = "a\r\nb\rc\u{2028}é😀d\ne";
        let position = |letter| Lines::new(text).position(text.find(letter).unwrap() as u32);
        assert_eq!(['a', 'b', 'c', 'd', 'e'].map(position), [(1, 1), (2, 1), (3, 1), (4, 4), (5, 1)]);
    }
}
