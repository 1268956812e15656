//! Sources that are too deep, too large or too faulty are refused, at their place.

use aotc_frontend::{Diagnostic, Options, compile};

fn errors(name: &str, source: &str) -> Vec<Diagnostic> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), source).unwrap();
    compile(&folder.path().join(name), &Options::default()).err().unwrap_or_default()
}

/// Each is what comes first, what opens a level, what lies in the middle, and what closes a level.
const NESTINGS: [[&str; 4]; 24] = [
    ["", "(", "1", ")"],
    ["", "[')',", "1", "]"],
    ["", "{", "", "}"],
    ["x=", "{a:", "1", "}"],
    ["", "!", "1", ""],
    ["", "new ", "A", ""],
    ["", "a=", "1", ""],
    ["", "a=>", "1", ""],
    ["", "1**", "1", ""],
    ["", "a?1:", "1", ""],
    ["", "if(a)", ";", ""],
    ["", "`${", "1", "}`"],
    ["", "function a(){", "", "}"],
    ["x=", "class extends ", "A", "{}"],
    ["", "", "1", "+1"],
    ["", "", "a", ".a"],
    ["", "", "a", "()"],
    ["let ", "[", "a", "]"],
    ["", "<a>", "", "</a>"],
    ["type T=", "A<", "B", ">"],
    ["type T=", "keyof ", "B", ""],
    ["type T=", "", "A", ".A"],
    ["type T=", "()=>", "B", ""],
    ["", "namespace A{", "", "}"],
];

#[test]
fn nesting_of_any_kind_is_refused() {
    for [start, open, middle, close] in NESTINGS {
        let source = format!("{start}{}{middle}{}", open.repeat(40_000), close.repeat(40_000));
        let errors = errors("main.tsx", &source);
        assert!(errors[0].message.contains("nested too deeply") && errors[0].line == 1, "{open}{close}: {}", errors[0]);
    }
}

/// The parser alone needs more stack for this than the frontend has.
#[test]
#[ignore = "it takes gigabytes"]
fn nesting_beyond_the_usual_stack_is_refused() {
    assert!(errors("main.js", &format!("{}1{}", "['',".repeat(2_000_000), "]".repeat(2_000_000)))[0].line == 1);
}

#[test]
fn types_and_expressions_that_alternate_are_refused() {
    for [open, close] in [["a<{[", "]: 1}>1"], ["a<(b = ", ")"]] {
        let errors = errors("main.ts", &format!("{}1{}", open.repeat(200), close.repeat(200)));
        assert!(errors[0].message.contains("within each other"), "{open}: {}", errors[0]);
    }
    let only_types = format!("type T = {}number{};", "Array<{ [key: string]: ".repeat(200), " }>".repeat(200));
    assert_eq!(errors("main.ts", &only_types), []);
}

#[test]
fn brackets_in_strings_are_no_nesting() {
    assert_eq!(errors("main.js", &format!("[{}]", r#""\x1b[0m","#.repeat(150_000))), []);
}

#[test]
fn a_pattern_may_not_nest_without_end() {
    let errors = errors("main.js", &format!("/{}{}/", "(".repeat(50_000), ")".repeat(50_000)));
    assert_eq!((errors.len(), errors[0].line), (1, 1));
}

#[test]
fn functions_may_nest_a_thousand_deep() {
    assert_eq!(errors("main.js", &format!("{}1", "a=>".repeat(1000))), []);
    assert_eq!(errors("main.js", &format!("{}1", "a=>".repeat(1001)))[0].column, 3001);
}

#[test]
fn an_enum_may_not_double_without_end() {
    let members: String = (0..60).map(|index| format!("m{} = m{index} + E.m{index},", index + 1)).collect();
    assert_eq!(errors("main.ts", &format!("enum E {{ m0 = 1, {members} }}")), []);
    assert!(errors("main.ts", &format!("enum E {{ m0 = 'a', {members} }}"))[0].message.contains("64 MiB of text"));
}

#[test]
fn a_bigint_may_not_be_of_any_length() {
    assert!(errors("main.js", &format!("{}n", "7".repeat(100_001)))[0].message.contains("more than 100000 decimal"));
}

#[test]
fn only_the_first_errors_are_reported() {
    assert_eq!(errors("main.mjs", &"break;".repeat(100_000)).len(), 100);
}

#[test]
#[cfg(unix)]
fn an_endless_file_is_refused() {
    let errors = compile("/dev/zero".as_ref(), &Options::default()).err().unwrap_or_default();
    assert!(errors[0].message.contains("larger than 256 MiB"));
}
