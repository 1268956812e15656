//! Grows programs from the grammar, and prints them.
//!
//! Each case draws its own weights for the rules and leaves out about half of the features. That keeps it narrow
//! enough for the predictions to be sharp, so that it runs in fast bodies until something awkward arrives.

use std::collections::BTreeSet;

use super::grammar::{Grammar, Piece, SortId, Tags};

/// Features that change how the whole program is compiled, so that few batches may have them.
const BATCH_FEATURES: [&str; 3] = ["patch", "computed", "sloppy"];
/// The tags that only keep calls and loops finite.
const STRUCTURAL_TAGS: [&str; 4] = ["f", "g", "call", "loop"];
/// A sort with more rules than this has its weights drawn afresh.
const FEW_RULES: usize = 4;

/// SplitMix64, so that a seed means the same on every machine.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        (mixed ^ mixed >> 31) % bound
    }
}

#[derive(Clone, PartialEq)]
pub struct Phrase {
    pub sort: SortId,
    rule: usize,
    pub parts: Vec<Phrase>,
}

#[derive(Clone)]
pub struct Case {
    pub number: usize,
    pub phrase: Phrase,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    JavaScript,
    TypeScript,
}

impl Phrase {
    pub fn simplest(grammar: &Grammar, sort: SortId) -> Phrase {
        let parts = grammar.sorts[sort].rules[0].holes().map(|(part, _)| Phrase::simplest(grammar, part)).collect();
        Phrase { sort, rule: 0, parts }
    }

    pub fn size(&self) -> usize {
        usize::from(self.rule != 0) + self.parts.iter().map(Phrase::size).sum::<usize>()
    }
}

struct Grower<'a> {
    grammar: &'a Grammar,
    random: &'a mut Random,
    weights: Vec<Vec<u64>>,
    depths: Vec<usize>,
}

impl Grower<'_> {
    fn grow(&mut self, sort: SortId, banned: Tags) -> Phrase {
        let (rules, mut rule) = (&self.grammar.sorts[sort].rules, 0);
        if self.depths[sort] < self.grammar.sorts[sort].most_depth {
            let mut total = 0;
            for (index, &weight) in self.weights[sort].iter().enumerate() {
                if weight > 0 && rules[index].tags & banned == 0 {
                    total += weight;
                    rule = if self.random.below(total) < weight { index } else { rule };
                }
            }
        }
        self.depths[sort] += 1;
        let parts = rules[rule].holes().map(|(part, more)| self.grow(part, banned | more)).collect();
        self.depths[sort] -= 1;
        Phrase { sort, rule, parts }
    }
}

pub fn generate(grammar: &Grammar, seed: u64, count: usize) -> Vec<Case> {
    let random = &mut Random(seed.wrapping_mul(0xD134_2543_DE82_EF95));
    let tags = |is_chosen: &mut dyn FnMut(&str) -> bool| {
        grammar.tags.iter().enumerate().fold(0, |tags, (index, name)| tags | Tags::from(is_chosen(name)) << index)
    };
    let banned_in_all = tags(&mut |name| BATCH_FEATURES.contains(&name) && random.below(4) != 0);
    let case = |number| {
        let banned = banned_in_all | tags(&mut |name| !STRUCTURAL_TAGS.contains(&name) && random.below(2) == 0);
        let weights = grammar.sorts.iter().map(|sort| {
            let mut factor =
                || if sort.rules.len() > FEW_RULES { [0, 0, 1, 1, 1, 6][random.below(6) as usize] } else { 1 };
            sort.rules.iter().map(|rule| rule.weight * factor()).collect()
        });
        let mut grower = Grower { grammar, weights: weights.collect(), random, depths: vec![0; grammar.sorts.len()] };
        Case { number, phrase: grower.grow(grammar.sort("case"), banned) }
    };
    (0..count).map(case).collect()
}

pub fn text(grammar: &Grammar, cases: &[Case], language: Language) -> String {
    let mut text = String::from(include_str!("harness.js"));
    for case in cases {
        text += &Printer { grammar, language }.print(&case.phrase).replace('@', &case.number.to_string());
    }
    text
}

/// The line on which each case starts.
pub fn first_lines(grammar: &Grammar, cases: &[Case]) -> Vec<usize> {
    let lines = |cases| text(grammar, cases, Language::TypeScript).lines().count();
    let harness = lines(&[]);
    let sizes = cases.chunks(1).map(|case| lines(case) - harness);
    sizes.scan(harness + 1, |next, size| Some(std::mem::replace(next, *next + size))).collect()
}

struct Printer<'a> {
    grammar: &'a Grammar,
    language: Language,
}

impl Printer<'_> {
    fn print(&self, phrase: &Phrase) -> String {
        let sort = &self.grammar.sorts[phrase.sort];
        if sort.name == "type" && self.language == Language::JavaScript {
            return String::new();
        }
        let mut parts = self.needed_parts(phrase).into_iter();
        let mut text = String::new();
        for piece in &sort.rules[phrase.rule].pieces {
            match piece {
                Piece::Text(literal) => text += literal,
                Piece::Hole(..) => text += &parts.next().unwrap_or_default(),
            }
        }
        let ends_line = ["case", "stmt"].contains(&sort.name) || sort.name.starts_with("def_");
        if ends_line && !text.is_empty() { text + "\n" } else { text }
    }

    /// The text of each part, which is empty for a definition that nothing mentions.
    fn needed_parts(&self, phrase: &Phrase) -> Vec<String> {
        let mut texts: Vec<String> = phrase.parts.iter().map(|part| self.print(part)).collect();
        let defined = |index: usize| self.grammar.sorts[phrase.parts[index].sort].name.strip_prefix("def_");
        let (mut unused, mut pending): (Vec<_>, Vec<_>) = (0..texts.len()).partition(|&index| defined(index).is_some());
        while let Some(index) = pending.pop().filter(|_| !unused.is_empty()) {
            let words: BTreeSet<_> =
                texts[index].split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase).collect();
            pending.extend(unused.extract_if(.., |&mut other| defined(other).is_some_and(|name| words.contains(name))));
        }
        unused.into_iter().for_each(|index| texts[index].clear());
        texts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_decides_the_program() {
        let grammar = Grammar::new();
        let program = |seed| text(&grammar, &generate(&grammar, seed, 5), Language::TypeScript);
        assert_eq!(program(1), program(1));
        assert_ne!(program(1), program(2));
    }
}
