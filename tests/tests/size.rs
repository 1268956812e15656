//! Holds small programs to their size budgets, at the default level.

use std::fs;

use aotc::{Options, RunOptions, Status, Target};

const HELLO: &str = r#"console.log("hi")"#;

fn with_entry<T>(name: &str, source: &str, action: impl FnOnce(&std::path::Path) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let entry = folder.path().join(name);
    fs::write(&entry, source).unwrap();
    action(&entry)
}

fn size_of(name: &str, source: &str, target: Target) -> usize {
    let options = Options { target, ..Options::default() };
    with_entry(name, source, |entry| aotc::build(entry, &options).unwrap().len())
}

#[track_caller]
fn assert_fits(name: &str, source: &str, target: Target, budget: usize) {
    let size = size_of(name, source, target);
    assert!(size <= budget, "{name} takes {size} bytes for {target:?}, and its budget is {budget}:\n{source}");
}

#[test]
fn printing_a_string() {
    for name in ["main.mjs", "main.js", "main.ts"] {
        assert_fits(name, HELLO, Target::Wasm, 20_000);
        assert_fits(name, HELLO, Target::X86_64, 30_000);
    }
}

#[test]
fn printing_computed_primitives() {
    let sources = [
        "let sum = 0; for (let i = 0; i < 1000; i++) sum += i * i; console.log(sum, `of ${1000} squares`);",
        "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); } console.log('fib:', fib(20));",
        "const gcd = (a, b) => (b === 0 ? a : gcd(b, a % b)); console.log(`gcd ${gcd(1071, 462)}`);",
        "function main() { const f = (n) => (n < 2 ? 1 : n * f(n - 1)); console.log(Math.floor(f(9) / 11)); } main();",
        "let count = 0; function tick(s) { count++; return s + count; } tick('a'); console.log(count, tick('b'));",
    ];
    for source in sources {
        assert_fits("main.js", source, Target::Wasm, 40_000);
        assert_fits("main.mjs", source, Target::Wasm, 40_000);
    }
}

#[test]
fn keys_that_are_never_names_link_no_unnamed_built_ins() {
    let source = "class Stack {
            items = [];
            top = 0;
            add(item) { this.items[this.top++] = item; }
            last() { return this.top - 1; }
        }
        const stack = new Stack();
        stack.add('a');
        console.log(`${stack.items[stack.last()]} ${stack.items[stack.top]}`);";
    assert_fits("main.mjs", source, Target::Wasm, 150_000);
}

#[test]
fn the_text_of_dead_functions_is_left_out() {
    let size_with = |comment: &str| {
        let source = format!("function dead() {{ /* {comment} */ }} console.log(`${{() => 1}}`);");
        size_of("main.mjs", &source, Target::Wasm)
    };
    assert!(size_with(&"x".repeat(10_000)) < size_with("") + 100);
}

/// Showing a primitive is linked only where one can be thrown.
#[test]
fn an_uncaught_primitive_is_shown() {
    let sources = [
        "throw 1.5",
        "try { throw 1.5 } finally { console.log('') }",
        "Promise.reject(1.5)",
        "function* numbers() {} numbers().throw(1.5)",
    ];
    for source in sources {
        let how = RunOptions { capture: true, quick_start: true, ..RunOptions::default() };
        let outcome = with_entry("main.mjs", source, |entry| aotc::run(entry, &Options::default(), &how).unwrap());
        assert_eq!(outcome.status, Status::Exited(1), "{source}");
        assert!(String::from_utf8_lossy(&outcome.stderr).contains("Uncaught 1.5"), "{source}");
    }
}
