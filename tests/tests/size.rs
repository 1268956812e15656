//! Holds programs to their size budgets, and checks what is left out of them.

use std::fs;

use aotc::{Level, Options, Outcome, RunOptions, Status, Target};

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

fn smallest() -> Options {
    Options { level: Level::Os, trim: true, ..Options::default() }
}

fn run(name: &str, source: &str, options: &Options) -> Outcome {
    let how = RunOptions { capture: true, quick_start: true, ..RunOptions::default() };
    with_entry(name, source, |entry| aotc::run(entry, options, &how).unwrap())
}

#[track_caller]
fn assert_prints(source: &str, options: &Options, expected: &str) {
    let Outcome { stdout, stderr, .. } = run("main.js", source, options);
    assert_eq!(String::from_utf8_lossy(&stdout), expected, "{source}\n{}", String::from_utf8_lossy(&stderr));
}

#[track_caller]
fn assert_stops(source: &str, options: &Options, what: &str) {
    let Outcome { status, stdout, stderr, .. } = run("main.js", source, options);
    let message = String::from_utf8_lossy(&stderr);
    assert!(message.contains(&format!("{what} was left out")), "{source}\n{message}");
    assert_eq!((status, &stdout[..]), (Status::Exited(70), &[][..]), "{source}");
}

fn report_of(source: &str, options: &Options) -> aotc::SizeReport {
    with_entry("main.js", source, |entry| {
        aotc::build_file_with_report(entry, &entry.with_extension("out"), options).unwrap()
    })
}

#[test]
fn printing_a_string() {
    for name in ["main.mjs", "main.js", "main.ts"] {
        assert_fits(name, HELLO, Target::Wasm, 20_000);
        assert_fits(name, HELLO, Target::X86_64, 30_000);
    }
}

#[test]
fn writing_a_string_links_no_stream() {
    assert_fits("main.js", r#"process.stdout.write("hi")"#, Target::Wasm, 60_000);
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
        let outcome = run("main.mjs", source, &Options::default());
        assert_eq!(outcome.status, Status::Exited(1), "{source}");
        assert!(String::from_utf8_lossy(&outcome.stderr).contains("Uncaught 1.5"), "{source}");
    }
}

/// Defines `hidden`, which gives a name that the compiler cannot see.
const HIDDEN: &str = "const hidden = (text) => text.slice(1);";

#[test]
fn printing_converted_numbers() {
    for (text, budget) in [("x.toFixed(2)", 70_000), ("String(x)", 40_000)] {
        let source = format!("let x = 0; for (let i = 0; i < 9; i++) x += i / 3; console.log({text});");
        assert_fits("main.mjs", &source, Target::Wasm, budget);
    }
}

/// A computed string may hold format specifiers.
#[test]
fn printing_after_a_computed_string() {
    assert_fits(
        "main.mjs",
        "let s = ''; for (let i = 0; i < 9; i++) s += i; console.log(s, s.length);",
        Target::Wasm,
        55_000,
    );
}

#[test]
fn functions_over_json_fit_a_cap_of_200_kb() {
    let source = r#"
        const request = '{"by":"price","items":[{"kind":"x","price":3},{"kind":"constructor","price":2},{"price":1}]}';
        function handle(bytes) {
            const { by, items } = JSON.parse(new TextDecoder().decode(bytes));
            const groups = new Map(), totals = {};
            for (const item of items.filter((item) => item[by] > 1).sort((a, b) => a[by] - b[by])) {
                groups.set(item.kind, [...(groups.get(item.kind) ?? []), item[by]]);
            }
            for (const [kind, prices] of groups) totals[kind] = prices.join();
            return JSON.stringify(totals);
        }
        console.log(handle(new TextEncoder().encode(request)));"#;
    assert_prints(source, &smallest(), "{\"constructor\":\"2\",\"x\":\"3\"}\n");
    let records = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../bench/programs/records.ts");
    let sizes = [report_of(source, &smallest()).total, aotc::build(&records, &smallest()).unwrap().len()];
    assert!(sizes.iter().all(|&size| size <= 200_000), "{sizes:?}");
}

#[test]
fn computed_keys() {
    let programs = [
        ("const counts = {}; counts[key] = (counts[key] ?? 0) + 1; console.log(`${counts.a}`);", 150_000),
        ("console.log(`${'a'[key]()}`);", 620_000),
    ];
    for (source, budget) in programs {
        assert_fits("main.mjs", &format!("{HIDDEN} const key = hidden('xa'); {source}"), Target::Wasm, budget);
    }
}

#[test]
fn the_whole_standard_library() {
    let globals = "AggregateError Array ArrayBuffer AsyncDisposableStack BigInt BigInt64Array BigUint64Array Boolean DataView
        Date DisposableStack Error EvalError FinalizationRegistry Float16Array Float32Array Float64Array Function Int16Array
        Int32Array Int8Array Iterator JSON Map Math Number Object Promise Proxy RangeError ReferenceError Reflect RegExp Set
        String SuppressedError Symbol SyntaxError TypeError URIError Uint16Array Uint32Array Uint8Array Uint8ClampedArray
        WeakMap WeakRef WeakSet decodeURI decodeURIComponent encodeURI encodeURIComponent escape eval isFinite isNaN
        parseFloat parseInt unescape";
    let list = globals.split_whitespace().collect::<Vec<_>>().join(", ");
    let source = format!("{HIDDEN} for (const it of [{list}]) it[hidden('xof')]?.();");
    assert_fits("main.mjs", &source, Target::Wasm, 850_000);
}

#[test]
fn a_computed_key_on_other_objects_keeps_no_globals() {
    let source = format!(
        "{HIDDEN} const root = globalThis;
        function sloppy() {{ return typeof this.missing; }}
        root.kept = [][hidden('xat')];
        console.log(`${{typeof window}} ${{sloppy()}} ${{typeof root.kept}} ${{root.Math.max(1, 2)}} ${{'Map' in root}}`);"
    );
    assert_prints(&source, &Options::default(), "undefined undefined function 2 true\n");
    let report = report_of(&source, &Options::default());
    let is_kept = |name: &str| report.builtins.iter().any(|builtin| builtin.name == name);
    assert_eq!(["Array.prototype.at", "Date", "Math.random", "console.dir"].map(is_kept), [true, false, false, false]);
}

#[test]
fn the_global_object_keeps_everything_wherever_it_gets_to() {
    let ways = [
        "const it = globalThis;",
        "const it = (function () { return this; })();",
        "let it; (function () { const self = this; (() => { it = [self][0]; })(); })();",
        "const it = globalThis.valueOf();",
        "let it; globalThis.parseInt = function () { 'use strict'; it = this; }; globalThis.parseInt();",
        "const it = (function (a) { a = globalThis; return arguments[0]; })(1);",
        "Object.defineProperty(Object.prototype, 'magic', { get() { 'use strict'; return this; } }); const it = magic;",
    ];
    let options = Options { level: Level::O0, ..Options::default() };
    for way in ways {
        assert_prints(
            &format!("{HIDDEN} {way} console.log(it[hidden('xMath')][hidden('xhypot')](3, 4));"),
            &options,
            "5\n",
        );
    }
}

#[test]
fn a_global_that_is_reached_through_an_unseen_accessor_stops_the_program() {
    let source = format!(
        "{HIDDEN} Object.prototype.__defineGetter__(hidden('xmagic'), function () {{ 'use strict'; return this; }});
        console.log(typeof magic[hidden('xDate')]);"
    );
    assert_stops(&source, &Options::default(), "globalThis.Date");
}

#[test]
fn asking_for_what_was_trimmed_stops_the_program() {
    let cases = [
        ("'a'[hidden('xnormalize')]()", "String.prototype.normalize"),
        ("hidden('xflat') in []", "Array.prototype.flat"),
        ("globalThis[hidden('xunescape')]", "globalThis.unescape"),
        ("Object.getOwnPropertyNames(Math).length", "a part of Math"),
        ("hidden.toString()", "the function `hidden`"),
    ];
    for (expression, what) in cases {
        assert_stops(&format!("{HIDDEN} console.log(`${{{expression}}}`);"), &smallest(), what);
    }
    let source = "console.log(`${[3][hidden('xjoin')]()} ${[4].join()} ${typeof {}[hidden('xisPrototypeOf')]} ${[][hidden('xno')]}`);";
    assert_prints(&format!("{HIDDEN} {source}"), &smallest(), "3 4 function undefined\n");
}

#[test]
fn trimming_drops_text_and_names() {
    let source =
        "function distinctive() { return 'a' + /* remark */ 1; } console.log(`${[distinctive].length} ${{}}`);";
    for target in [Target::Wasm, Target::X86_64] {
        let holds = |trim: bool, text: &str| {
            let bytes = with_entry("main.js", source, |entry| {
                aotc::build(entry, &Options { target, trim, ..Options::default() })
            });
            bytes.unwrap().windows(text.len()).any(|window| window == text.as_bytes())
        };
        assert_eq!(
            [false, true].map(|trim| [holds(trim, "remark"), holds(trim, "host_write")]),
            [[true; 2], [false; 2]]
        );
    }
}

#[test]
fn packed_source_text_comes_back() {
    let filler: String = (0..40_000).map(|number| format!("{} ", number * 7919 % 10_007)).collect();
    let (outer, inner) = (format!("function outer() {{ /* {filler} */ return () => 'é'; }}"), "() => 'é'");
    let source = format!("{outer} console.log(`${{outer()}}`); console.log(`${{outer}}`);");
    assert_prints(&source, &Options::default(), &format!("{inner}\n{outer}\n"));
    assert!(report_of(&source, &Options::default()).modules[0].source < filler.len() / 2);
}

#[test]
fn the_report_adds_up_and_leads_back_to_the_source() {
    let source = "const list = [3, 1, 2];\nconsole.log(`${list.toSorted()}`);";
    for target in [Target::Wasm, Target::X86_64] {
        let report = report_of(source, &Options { target, ..Options::default() });
        assert_eq!(report.parts.iter().map(|part| part.1).sum::<usize>(), size_of("main.js", source, target));
        assert_eq!(report.modules[0].name, "main.js");
        let line = "Array.prototype.toSorted <- the name `toSorted` <- main.js:2:21\n";
        assert!(report.to_string().contains(line), "{report}");
    }
}

#[test]
fn definitions_that_only_use_each_other_are_left_out() {
    let source = |last_line: &str| {
        format!(
            "class Base {{ text() {{ return 'in the base'; }} }}
             class Unused extends Base {{ text() {{ return helper() + super.text(); }} }}
             const helper = () => new Unused() && 'in the helper';
             {last_line}"
        )
    };
    let has_both = |source: String| {
        let module = with_entry("main.mjs", &source, |entry| aotc::build(entry, &smallest()).unwrap());
        ["in the base", "in the helper"].map(|text| module.windows(text.len()).any(|it| it == text.as_bytes()))
    };
    assert_eq!(has_both(source(HELLO)), [false, false]);
    assert_eq!(has_both(source("console.log(helper());")), [true, true]);
}
