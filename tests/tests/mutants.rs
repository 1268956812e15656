//! Damages the programs of `tests/programs` at random. The compiler may refuse the result, but may not fail or hang.
//!
//! Most damage is a syntax error, which tries only the parser. So each seed makes many changes, one at a time, keeps
//! those that still parse, and then builds what it has come to, with the verifier on. Nothing is run.

use std::fs;
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use aotc::{Error, Level, Options, Part, SourceType, Target};
use fastrand::Rng;
use libtest_mimic::{Arguments, Failed, Trial};

/// The rest are ignored unless asked for.
const QUICK_SEEDS: u64 = 24;
const SEEDS: u64 = 600;
const CHANGES: usize = 200;
const TIMEOUT: Duration = Duration::from_secs(120);

/// A token may be replaced by another of its group. `_` stands for the token that was there.
const GROUPS: [&str; 6] = [
    "+ - * / % ** < > <= == === != && || ?? & | ^ << >>> in instanceof ,",
    "= += **= ||= &&= ??= >>>=",
    "let const var using",
    "return throw yield await void typeof delete new break; continue;",
    "if while with switch",
    ". ?.",
];
const OPERANDS: &str = "this arguments super.x new.target import.meta undefined null NaN -0 1n 4294967295 1e999 '' \
    '\\uD800' /(?<a>.)\\1/v [] [,_] [..._] {} {_} {..._} {[_]:_} {__proto__:_} ..._ _++ --_ _?.() _?.[_] _`${_}` _=_ \
    [_]=_ (_,_) (_?_:_) (yield*_) await(_) new(_) typeof(_) (()=>_) (async()=>_)() (function*(){_})() eval('_') \
    (class{#a=_;static{_}}) import(_) require(_) _! (<any>_) _<_> _.#a";
/// Each wraps some lines.
const WRAPPERS: [(&str, &str); 14] = [
    ("try {", "} finally { if (globalThis.a) throw 1; }"),
    ("try { throw 0; } catch ({ a = 1 }) {", "}"),
    ("a: for (;;) try {", "} finally { continue a; }"),
    ("for (const a of [1, 2]) {", "}"),
    ("for (let a = () => a; ; ) {", "break; }"),
    ("for (var a in globalThis) {", "}"),
    ("do {", "} while (false);"),
    ("if (false) {", "}"),
    ("switch (1) { default: case 0:", "}"),
    ("with (globalThis) {", "}"),
    ("[0].map(async function* () {", "});"),
    ("new (class extends Object { constructor(a = super()) {", "} })();"),
    ("{ using a = null;", "}"),
    ("namespace A.B {", "}"),
];

/// Words, runs of the signs of operators, and other single characters.
fn tokens(text: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let is_sign = |c: char| "+-*%<>=!&|^?".contains(c);
    let mut rest = text;
    let next = || {
        let first = rest.chars().next()?;
        let belongs = |c| is_word(first) && is_word(c) || is_sign(first) && is_sign(c);
        let end = rest.find(|c| !belongs(c)).unwrap_or(rest.len()).max(first.len_utf8());
        let token;
        (token, rest) = rest.split_at(end);
        Some(token)
    };
    std::iter::from_fn(next).collect()
}

fn pick<'t>(random: &mut Rng, choices: &'t str) -> &'t str {
    random.choice(choices.split(' ').collect::<Vec<_>>()).unwrap_or_default()
}

fn change_token(random: &mut Rng, text: &str) -> String {
    let mut tokens = tokens(text);
    let visible: Vec<usize> = (0..tokens.len()).filter(|&index| !tokens[index].trim().is_empty()).collect();
    let Some((&at, &other)) = random.choice(&visible).zip(random.choice(&visible)) else { return text.to_owned() };
    let replacement = match GROUPS.iter().find(|group| group.split(' ').any(|token| token == tokens[at])) {
        Some(group) => pick(random, group).to_owned(),
        None if random.u8(..3) == 0 => tokens[other].to_owned(),
        None => pick(random, OPERANDS).replace('_', tokens[at]),
    };
    tokens[at] = &replacement;
    tokens.concat()
}

fn change_lines(random: &mut Rng, text: &str) -> String {
    let mut lines: Vec<&str> = text.split('\n').collect();
    let start = random.usize(..lines.len());
    let end = lines.len().min(start + random.usize(1..5));
    if random.bool() {
        let (before, after) = WRAPPERS[random.usize(..WRAPPERS.len())];
        lines.insert(end, after);
        lines.insert(start, before);
    } else {
        let moved: Vec<&str> = lines.drain(start..end).collect();
        let to = random.usize(..=lines.len());
        lines.splice(to..to, moved);
    }
    lines.join("\n")
}

fn change(random: &mut Rng, text: &str) -> String {
    let (before, after) = text.split_at(text.floor_char_boundary(random.usize(..=text.len())));
    match random.u8(..40) {
        0 => before.to_owned(),
        1 => format!("{before}{}{after}", random.char('\0'..='\u{2100}')),
        2..10 => change_lines(random, text),
        _ => change_token(random, text),
    }
}

/// The file is left with the text that was tried last.
fn mutate_and_build(seed: u64, original: &Path, file: &Path) -> Result<(), Failed> {
    let mut random = Rng::with_seed(seed);
    let mut part = Part { path: file.into(), text: fs::read_to_string(original)?, source_type: SourceType::CommonJs };
    fs::write(file, &part.text)?;
    if part.check().is_err() {
        part.source_type = SourceType::Module;
    }
    for _ in 0..CHANGES {
        let changed = Part { text: change(&mut random, &part.text), ..part.clone() };
        fs::write(file, &changed.text)?;
        if changed.check().is_ok() && changed.text.len() > part.text.len() / 2 {
            part = changed;
        }
    }
    fs::write(file, &part.text)?;
    let target = if random.bool() { Target::Wasm } else { Target::X86_64 };
    let level = [Level::O0, Level::Os, Level::O2, Level::O2][random.usize(..4)];
    let options = Options { target, level, verify: true, source_type: Some(part.source_type), ..Options::default() };
    match aotc::build(file, &options) {
        Ok(_) | Err(Error::Source(_)) => Ok(()),
        Err(error) => Err(format!("{target} {level}: {error}").into()),
    }
}

fn check(seed: u64, original: &Path) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join(original.file_name().unwrap_or_default());
    let (sender, receiver) = mpsc::channel();
    let paths = (original.to_owned(), file.clone());
    std::thread::spawn(move || sender.send(mutate_and_build(seed, &paths.0, &paths.1)));
    let result = receiver.recv_timeout(TIMEOUT).unwrap_or_else(|_| Err("it panicked or hung".into()));
    result.map_err(|fault| {
        _ = folder.keep();
        format!("{}\nthe program is kept as {}", fault.message().unwrap_or_default(), file.display()).into()
    })
}

fn main() -> anyhow::Result<ExitCode> {
    let entries = aotc_tests::programs()?.into_iter().map(|program| Arc::<Path>::from(program.entry));
    let stands_alone = |entry: &Arc<Path>| entry.file_stem().is_some_and(|stem| stem != "main");
    let is_typescript = |entry: &Arc<Path>| entry.extension().is_some_and(|it| it.to_string_lossy().contains("ts"));
    let (typescript, javascript): (Vec<_>, Vec<_>) = entries.filter(stands_alone).partition(is_typescript);
    let trial = |seed: u64| {
        let sources = if seed.is_multiple_of(4) { &typescript } else { &javascript };
        let original = sources[Rng::with_seed(seed).usize(..sources.len())].clone();
        Trial::test(format!("seed-{seed:03}"), move || check(seed, &original)).with_ignored_flag(seed >= QUICK_SEEDS)
    };
    Ok(libtest_mimic::run(&Arguments::from_args(), (0..SEEDS).map(trial).collect()).exit_code())
}
