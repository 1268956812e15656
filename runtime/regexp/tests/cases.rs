//! Compares matches and errors with those that `record.mjs` recorded from Node.

use aotc_regexp::{Error, Matcher, Program, UNSET, Unit, compile};

fn unquote(text: &str) -> Vec<u16> {
    let mut parts = text.split('%');
    let mut units: Vec<u16> = parts.next().unwrap().encode_utf16().collect();
    for part in parts {
        units.push(u16::from_str_radix(&part[..4], 16).unwrap());
        units.extend(part[4..].encode_utf16());
    }
    units
}

fn run<U: Unit>(matcher: &mut Matcher, pattern: &str, flags: &str, input: &[U], start: usize) -> String {
    let bytes = match compile(&unquote(pattern), flags) {
        Ok(bytes) => bytes,
        Err(error) => return error.to_string(),
    };
    // SAFETY: the bytes come straight from `compile`.
    let Some(captures) = matcher.find(unsafe { Program::new(&bytes) }, input, start).unwrap() else {
        return "none".into();
    };
    let show = |span: &[u32]| if span[0] == UNSET { "unset".into() } else { format!("{}-{}", span[0], span[1]) };
    captures.chunks(2).map(show).collect::<Vec<_>>().join(" ")
}

#[test]
fn agrees_with_node() {
    let mut matcher = Matcher::new();
    let mut failures = Vec::new();
    for line in std::fs::read_to_string("tests/cases.tsv").unwrap().lines() {
        let [flags, pattern, input, start, expected] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let (input, start) = (unquote(input), start.parse().unwrap());
        let mut results = vec![run(&mut matcher, pattern, flags, &input, start)];
        if let Ok(latin1) = input.iter().map(|&unit| u8::try_from(unit)).collect::<Result<Vec<_>, _>>() {
            results.push(run(&mut matcher, pattern, flags, &latin1, start));
        }
        if results.iter().any(|result| result != expected) {
            failures.push(format!("{line}\tbut got {results:?}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn long_input_needs_no_native_stack() {
    let input = b"ab".repeat(500_000);
    assert_eq!(run(&mut Matcher::new(), "^(a|b)*$", "", &input, 0), "0-1000000 999999-1000000");
}

#[test]
fn refuses_bad_flags_and_deep_nesting() {
    for flags in ["x", "gg", "uv"] {
        assert_eq!(compile(&[], flags), Err(Error::Flags));
    }
    assert_eq!(compile(&unquote(&"(".repeat(100_000)), ""), Err(Error::TooDeep));
    assert_eq!(compile(&unquote(&"[".repeat(100_000)), "v"), Err(Error::TooDeep));
}

#[test]
fn keeps_group_names_in_order() {
    let bytes = compile(&unquote("(?<b>.)(?<a>.)|(?<b>.)"), "").unwrap();
    // SAFETY: the bytes come straight from `compile`.
    let names = unsafe { Program::new(&bytes) }.names();
    let names: Vec<(Vec<u16>, Vec<usize>)> =
        names.map(|name| (name.units().collect(), name.groups().collect())).collect();
    assert_eq!(names, [(unquote("b"), vec![1, 3]), (unquote("a"), vec![2])]);
}
