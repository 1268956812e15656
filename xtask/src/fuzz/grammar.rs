//! Reads `grammar.txt`, which explains its own notation.

/// An index into [`Grammar::sorts`].
pub type SortId = usize;
/// A set of features, one bit for each of [`Grammar::tags`].
pub type Tags = u64;

pub enum Piece {
    Text(&'static str),
    /// A phrase of the sort, without these features.
    Hole(SortId, Tags),
}

pub struct Rule {
    pub weight: u64,
    pub tags: Tags,
    pub pieces: Vec<Piece>,
}

pub struct Sort {
    pub name: &'static str,
    /// How deeply it may nest in itself before only its first rule is left.
    pub most_depth: usize,
    pub rules: Vec<Rule>,
}

pub struct Grammar {
    pub sorts: Vec<Sort>,
    pub tags: Vec<&'static str>,
}

impl Rule {
    pub fn holes(&self) -> impl Iterator<Item = (SortId, Tags)> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Hole(sort, banned) => Some((*sort, *banned)),
            Piece::Text(_) => None,
        })
    }
}

/// Splits a text after the word that it starts with.
fn word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_lowercase() && c != '_').unwrap_or(text.len()))
}

impl Grammar {
    pub fn new() -> Grammar {
        let lines = include_str!("grammar.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let heading = |line: &'static str| {
            let (name, depth) = line.split_once(':').expect("a heading has a colon");
            Sort { name, most_depth: depth.trim().parse().unwrap_or(usize::MAX), rules: Vec::new() }
        };
        let sorts = lines.clone().filter(|line| !line.starts_with(' ')).map(heading).collect();
        let (mut grammar, mut headings) = (Grammar { sorts, tags: Vec::new() }, 0);
        for line in lines {
            if line.starts_with(' ') {
                grammar.add_rules(headings - 1, line.trim_start());
            } else {
                headings += 1;
            }
        }
        grammar
    }

    pub fn sort(&self, name: &str) -> SortId {
        self.sorts.iter().position(|sort| sort.name == name).unwrap_or_else(|| panic!("no sort is called `{name}`"))
    }

    /// Takes the tags from the front of a text.
    fn take_tags(&mut self, text: &mut &'static str) -> Tags {
        let mut tags = 0;
        while let Some((name, rest)) = text.strip_prefix('!').map(word).filter(|(name, _)| !name.is_empty()) {
            let index = self.tags.iter().position(|&known| known == name).unwrap_or(self.tags.len());
            self.tags.extend((index == self.tags.len()).then_some(name));
            (tags, *text) = (tags | 1 << index, rest);
        }
        tags
    }

    fn add_rules(&mut self, sort: SortId, line: &'static str) {
        let (weight, mut rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit()).unwrap_or(line.len()));
        let (weight, tags) = (weight.parse().expect("a rule starts with its weight"), self.take_tags(&mut rest));
        for text in rest.split(" ¦ ") {
            let pieces = self.pieces(text.trim());
            self.sorts[sort].rules.push(Rule { weight, tags, pieces });
        }
    }

    fn pieces(&mut self, mut text: &'static str) -> Vec<Piece> {
        let mut pieces = Vec::new();
        while let Some((before, after)) = text.split_once('$') {
            let (name, rest) = word(after);
            text = rest;
            pieces.push(Piece::Text(before));
            pieces.push(match name {
                "" => Piece::Text("$"),
                _ => Piece::Hole(self.sort(name), self.take_tags(&mut text)),
            });
        }
        pieces.push(Piece::Text(text));
        pieces
    }
}
