//! Gives mutated texts to the parsers that are aotc's own. `AOTC_FUZZ_SCALE` multiplies the counts for the compiler's.

use std::fs;
use std::panic::catch_unwind;

use aotc::{Options, Profile, Stress};
use aotc_ir::text::{high_program, parse_high};

use crate::{Program, captured, native, source};

fn scaled(count: usize) -> usize {
    count * std::env::var("AOTC_FUZZ_SCALE").map_or(1, |scale| scale.parse().expect("the scale is a whole number"))
}

/// A seeded source of choices.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// Words, numbers and single other characters.
fn tokens(text: &str) -> Vec<&str> {
    let runs = text.as_bytes().chunk_by(|left, right| left.is_ascii_alphanumeric() && right.is_ascii_alphanumeric());
    runs.filter_map(|run| std::str::from_utf8(run).ok()).collect()
}

/// Mostly swaps a token for a like one, so that much of what it makes gets past the syntax.
fn mutate(random: &mut Random, sample: &[&str]) -> String {
    const NUMBERS: [&str; 10] = ["0", "1", "2", "7", "63", "256", "65536", "4294967295", "-1", "1e999"];
    let starts_alike = |left: &str, right: &str| left.chars().next() == right.chars().next();
    let mut tokens = sample.to_vec();
    for _ in 0..=random.below(3) {
        let (at, from) = (random.below(tokens.len()), random.below(sample.len()));
        let later = sample[from..].iter().copied();
        match random.below(12) {
            0 if tokens.len() > 1 => _ = tokens.remove(at),
            1 => _ = tokens.splice(at..at, later.take(random.below(30))),
            2 => tokens[at] = random.pick(&[sample[from], "é", "\"", "\\", "\n"]),
            3..8 => {
                let number = tokens[at..].iter_mut().find(|token| token.parse::<u64>().is_ok());
                number.into_iter().for_each(|token| *token = random.pick(&NUMBERS));
            }
            _ => tokens[at] = { later }.find(|token| starts_alike(token, tokens[at])).unwrap_or(tokens[at]),
        }
    }
    tokens.concat()
}

/// `parsers.out` is what Node prints for these arguments.
#[test]
fn the_runtimes_parsers_agree_with_node() {
    let expected = fs::read_to_string(source("parsers.out")).unwrap();
    for options in [Options { stress: Some(Stress::Collector), ..native() }, Options::default()] {
        let output = Program::new(&source("parsers.cjs"), &options, captured()).output(&["1", "2000"]);
        assert_eq!(aotc_tests::first_difference(expected.as_bytes(), output.as_bytes()), None);
    }
}

#[test]
fn ir_text_is_refused_or_read_back_as_printed() {
    let files = aotc_tests::files_with_extension(&source("../ir"), "ir").unwrap();
    let without_comments = |text: String| text.split_inclusive('\n').filter(|line| !line.starts_with(';')).collect();
    let texts: Vec<String> = files.iter().map(|file| without_comments(fs::read_to_string(file).unwrap())).collect();
    let samples: Vec<_> = texts.iter().map(|text| tokens(text)).collect();
    let (mut random, mut accepted, count) = (Random(1), 0, scaled(10_000));
    for sample in samples.iter().cycle().take(count) {
        let text = mutate(&mut random, sample);
        let printed = catch_unwind(|| parse_high(&text).ok().map(|program| high_program(&program)));
        if let Some(printed) = printed.unwrap_or_else(|_| panic!("it panicked on:\n{text}")) {
            assert_eq!(parse_high(&printed).map(|program| high_program(&program)), Ok(printed), "from:\n{text}");
            accepted += 1;
        }
    }
    assert!(accepted > count / 10 && accepted < count * 9 / 10, "{accepted} of {count} were accepted");
}

#[test]
fn a_profile_is_refused_or_changes_no_output() {
    const READS_PER_BUILD: usize = 100;
    let (entry, folder) = (source("profiled.mjs"), tempfile::tempdir().unwrap());
    let (profile, expected) = aotc::profile(&entry, &native(), &captured()).unwrap();
    let (text, file) = (profile.to_string(), folder.path().join("profile.json"));
    let (mut random, mut accepted, count) = (Random(1), 0, scaled(2000));
    let mut sample = text.clone();
    for _ in 0..count {
        let mutant = mutate(&mut random, &tokens(&sample));
        fs::write(&file, &mutant).unwrap();
        let Ok(profile) = Profile::read(&file) else { continue };
        accepted += 1;
        // The changes pile up until the next build.
        sample = mutant;
        if accepted % READS_PER_BUILD == 0 {
            let outcome = aotc::run(&entry, &Options { profile: Some(profile), verify: true, ..native() }, &captured());
            let outcome = outcome.unwrap_or_else(|error| panic!("{error}\nwith:\n{sample}"));
            assert_eq!((&outcome.status, &outcome.stdout), (&expected.status, &expected.stdout), "with:\n{sample}");
            sample = text.clone();
        }
    }
    assert!(accepted > count / 10 && accepted < count * 9 / 10, "{accepted} of {count} were accepted");
}
