//! Checks which patterns get machine code. What that code matches is checked in `programs/regexp/`.

use aotc::{Emit, Level, Options, RunOptions};
use std::path::Path;

/// The names of the patterns' functions, each of which is the start of a source between slashes.
fn compiled_in(entry: &Path, options: &Options) -> Vec<String> {
    let text = aotc::emit(entry, options, Emit::LowIr).unwrap();
    let names = text.lines().filter_map(|line| line.split_once(" = func @")?.1.rsplit_once(" -> "));
    names.map(|(name, _)| name.trim_matches('"').to_owned()).filter(|name| name.starts_with('/')).collect()
}

fn compiled(source: &str, level: Level) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let entry = folder.path().join("main.mjs");
    std::fs::write(&entry, source).unwrap();
    compiled_in(&entry, &Options { level, ..Options::default() })
}

#[test]
fn assembled_patterns_are_foreseen() {
    let source = "const edit = (base) => ({ put: (name, part) => new RegExp(base.source.replace(name, part)) });
        const parts = ['b', 'c'].map((part) => `${part}+`);
        const rules = [edit(/aXX/).put(/X/g, parts.join('')), RegExp(String.raw`d{${1 + 1}}`)];
        const late = () => new RegExp(parts[0] + 'e');
        for (const text of JSON.parse('[]')) console.log(rules.some((rule) => rule.test(text)), setTimeout(late));";
    let names = compiled(source, Level::O2);
    for name in ["/ab+c+b+c+/", "/d{2}/", "/b+e/"] {
        assert!(names.iter().any(|other| other == name), "{name} is not among {names:?}");
    }
    assert_eq!(compiled(source, Level::Os), [""; 0]);
}

#[test]
fn a_long_pattern_needs_a_hot_use() {
    let [hot, cold] = ["h", "c"].map(|letter| letter.repeat(200));
    let source = format!(
        "const hot = /{hot}/, cold = /{cold}/;
        for (const text of JSON.parse('[]')) console.log(hot.test(text));
        console.log(cold.test(''));"
    );
    let names = compiled(&source, Level::O2);
    assert_eq!(["/hhh", "/ccc"].map(|start| names.iter().any(|name| name.starts_with(start))), [true, false]);
}

#[test]
fn a_profile_overrules_the_guess_of_what_is_hot() {
    let [idle, busy] = ["i", "b"].map(|letter| letter.repeat(200));
    let folder = tempfile::tempdir().unwrap();
    let entry = folder.path().join("main.mjs");
    let source = format!(
        "const rules = [/{idle}/, new RegExp('{busy}' + '?')];
        for (let round = 0; round < 100; round++) rules[JSON.parse('1')].test('b');"
    );
    std::fs::write(&entry, source).unwrap();
    let options = Options::default();
    let profile =
        Some(aotc::profile(&entry, &options, &RunOptions { quick_start: true, ..RunOptions::default() }).unwrap().0);
    let starts =
        |options: &Options| Vec::from_iter(compiled_in(&entry, options).iter().map(|name| name[..2].to_owned()));
    assert_eq!(starts(&options).len(), 2);
    assert_eq!(starts(&Options { profile, ..options }), ["/b"]);
}

#[test]
fn loading_code_that_never_ends_still_builds() {
    let source = "const recur = (text) => recur(text + text) + recur(text);
        if (JSON.parse('0')) new RegExp('aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa'.replace(/(a+)+b/, ''));
        if (JSON.parse('0')) new RegExp(recur('a'));
        for (let round = 0; ; round++) new RegExp('[' + round);";
    assert!(!compiled(source, Level::O2).iter().any(|name| name.starts_with("/[0")));
}

#[test]
fn every_generated_pattern_has_code() {
    let entry = Path::new("programs/regexp/generated.js");
    let text = std::fs::read_to_string(entry).unwrap();
    let literals = text.lines().filter(|line| line.starts_with("    /") && line.ends_with(',')).count();
    // A few may be the same, or have a backreference within a lookbehind.
    assert!(literals > 50 && compiled_in(entry, &Options::default()).len() * 10 >= literals * 9);
}
