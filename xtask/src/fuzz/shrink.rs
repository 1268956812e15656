//! Makes a failing program small. Every step keeps it within the grammar, so it still ends.

use super::grammar::{Grammar, SortId};
use super::program::{Case, Phrase};

/// How many of the phrases within a phrase are tried in its place.
const MOST_REPLACEMENTS: usize = 4;

pub fn shrink(grammar: &Grammar, mut cases: Vec<Case>, fails: &mut dyn FnMut(&[Case]) -> bool) -> Vec<Case> {
    let mut chunk = cases.len();
    while chunk > 1 {
        chunk = chunk.div_ceil(2);
        for start in (0..cases.len()).step_by(chunk).rev() {
            let rest = [&cases[..start], &cases[cases.len().min(start + chunk)..]].concat();
            if !rest.is_empty() && fails(&rest) {
                cases = rest;
            }
        }
    }
    let mut shrinker = Shrinker { grammar, cases, fails };
    while (0..shrinker.cases.len()).filter(|&case| shrinker.simplify(case, &mut Vec::new())).count() > 0 {}
    shrinker.cases
}

struct Shrinker<'a> {
    grammar: &'a Grammar,
    cases: Vec<Case>,
    fails: &'a mut dyn FnMut(&[Case]) -> bool,
}

/// The outermost phrases of a sort within a phrase.
fn outermost(phrase: &Phrase, sort: SortId) -> Vec<Phrase> {
    phrase
        .parts
        .iter()
        .flat_map(|part| if part.sort == sort { vec![part.clone()] } else { outermost(part, sort) })
        .collect()
}

impl Shrinker<'_> {
    fn at(&mut self, case: usize, path: &[usize]) -> &mut Phrase {
        path.iter().fold(&mut self.cases[case].phrase, |phrase, &index| &mut phrase.parts[index])
    }

    /// Returns whether the phrase at the path, or any within it, became smaller.
    fn simplify(&mut self, case: usize, path: &mut Vec<usize>) -> bool {
        let mut changed = false;
        while self.replace(case, path) {
            changed = true;
        }
        // What is used comes after its definition, which need not be tried once it is out of use.
        for index in (0..self.at(case, path).parts.len()).rev() {
            path.push(index);
            changed |= self.simplify(case, path);
            path.pop();
        }
        changed
    }

    fn replace(&mut self, case: usize, path: &[usize]) -> bool {
        let original = self.at(case, path).clone();
        let inner = outermost(&original, original.sort).into_iter().take(MOST_REPLACEMENTS);
        for candidate in [Phrase::simplest(self.grammar, original.sort)].into_iter().chain(inner) {
            if candidate.size() < original.size() {
                *self.at(case, path) = candidate;
                if (self.fails)(&self.cases) {
                    return true;
                }
            }
        }
        *self.at(case, path) = original;
        false
    }
}

#[cfg(test)]
mod tests {
    use super::super::program::{Language, generate, text};
    use super::*;

    #[test]
    fn keeps_only_what_the_failure_needs() {
        let grammar = Grammar::new();
        let mut fails = |cases: &[Case]| text(&grammar, cases, Language::JavaScript).contains("Math.imul(");
        let cases = generate(&grammar, 1, 20);
        assert!(fails(&cases));
        let small = shrink(&grammar, cases, &mut fails);
        assert!(fails(&small));
        assert!(matches!(&small[..], [case] if case.phrase.size() < 20));
    }
}
