//! The command, as a user runs it.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

mod build_script;
mod explain;
mod folder;
mod host;
mod messages;
mod output;
mod profile;
mod sandbox;
mod sources;
mod stack;
mod streams;

use folder::Folder;
use std::fs;
use std::process::Command;

const HELLO: &str = "console.log(\"hi\");\n";
const TARGETS: [&str; 2] = ["wasm", "x86_64"];

#[test]
fn builds_wasm_by_default_and_runs_it() {
    let folder = Folder::with(&[("hello.js", HELLO)]);
    assert_eq!(folder.succeeds("build hello.js"), "");
    assert!(folder.read("hello.wasm").starts_with(b"\0asm"));
    assert_eq!(folder.succeeds("run hello.wasm"), "hi\n");
    folder.fails("run hello.wasm --target x86_64", "cannot run with");
}

#[test]
fn builds_an_executable() {
    let folder = Folder::with(&[("hello.ts", HELLO)]);
    folder.succeeds("build hello.ts --target x86_64");
    assert_eq!(Command::new(folder.path("hello")).output().unwrap().stdout, b"hi\n");
}

#[test]
fn runs_on_both_targets_at_both_levels() {
    let folder = Folder::with(&[("hello.js", HELLO)]);
    for target in TARGETS {
        for level in ["-O0", "-O2"] {
            assert_eq!(folder.succeeds(&format!("run hello.js --target {target} {level} -- --not-ours")), "hi\n");
        }
    }
}

#[test]
fn the_same_input_gives_the_same_bytes_in_any_folder() {
    let folders = [(); 2].map(|()| Folder::with(&[("main.js", "console.log([1, 2].map((x) => x * 2).join())")]));
    for target in TARGETS {
        let [first, second] = folders.each_ref().map(|folder| {
            folder.succeeds(&format!("build main.js --target {target} -o out"));
            folder.read("out")
        });
        assert!(first == second, "two builds for {target} differ");
    }
}

#[test]
fn a_compile_error_shows_its_place_and_keeps_the_old_output() {
    let folder = Folder::with(&[("bad.js", "let a = 1;\nlet b = (a +);\n"), ("out", "old")]);
    let ran = folder.fails("build bad.js -o out", "bad.js:2:13\n  |\n2 | let b = (a +);\n  |             ^");
    assert!(ran.stderr.starts_with("error: SyntaxError"));
    assert_eq!(folder.read("out"), b"old");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn bad_requests_are_clear_errors() {
    let folder = Folder::with(&[("hello.js", HELLO), ("junk.wasm", "junk")]);
    folder.fails("build missing.js", "missing.js");
    folder.fails("run missing.wasm", "cannot read missing.wasm");
    folder.fails("run junk.wasm", "cannot run the Wasm module");
    folder.fails("build hello.js -o no/such/folder", "cannot write no/such/folder");
    folder.fails("build hello.js --disable-pass nonsense", "no optional pass is named `nonsense`");
    folder.fails("build hello.js --emit wat --target x86_64", "is for `--target wasm`");
    assert_eq!(folder.aotc("build hello.js -O1").code, Some(2));
}

#[test]
fn an_uncaught_exception_prints_its_name_and_message() {
    let folder = Folder::with(&[("throw.js", "console.log('before'); throw new TypeError('boom');")]);
    for target in TARGETS {
        assert_eq!(folder.fails(&format!("run throw.js --target {target}"), "TypeError: boom").stdout, "before\n");
    }
}

#[test]
fn an_uncaught_error_prints_its_frames() {
    // It names neither `Error` nor `stack`. Node gives these positions.
    let library = "export function read(point) {\n  return point.x;\n}\n";
    let folder =
        Folder::with(&[("main.mjs", "import { read } from './lib/read.mjs';\nread();"), ("lib/read.mjs", library)]);
    for options in ["-O0", "-O2", "-O0 --target x86_64", "-O2 --target x86_64"] {
        let heading = "Uncaught TypeError: Cannot read properties of undefined (reading 'x')";
        let expected = format!("{heading}\n    at read (lib/read.mjs:2:16)\n    at main.mjs:2:1\n");
        assert_eq!(folder.aotc(&format!("run main.mjs {options}")).stderr, expected);
    }
}

#[test]
fn a_stack_overflow_prints_ten_frames() {
    let folder = Folder::with(&[("deep.js", "function deep() { deep(); }\ndeep();")]);
    for target in TARGETS {
        let ran = folder.fails(&format!("run deep.js --target {target}"), "RangeError: Maximum call stack size");
        assert_eq!(ran.stderr.matches("\n    at deep (deep.js:1:19)").count(), 10, "{ran:?}");
    }
}

#[test]
fn stats_end_standard_error() {
    let source = "let kept; for (let i = 0; i < 1e6; i++) kept = [i, kept?.[0]]; console.error('done', kept[0]);";
    let folder = Folder::with(&[("main.js", source)]);
    folder.succeeds("build main.js -O0");
    for (program, has_fuel) in [("main.js -O0", true), ("main.wasm", true), ("main.js -O0 --target x86_64", false)] {
        let ran = folder.aotc(&format!("run {program} --stats"));
        let line = ran.stderr.strip_prefix("done 999999\n").unwrap_or_else(|| panic!("{ran:?}"));
        let stats: serde_json::Value = serde_json::from_str(line).unwrap();
        let count = |name: &str| stats[name].as_u64();
        assert!(count("allocated_bytes") > Some(16_000_000) && count("collections") > Some(0), "{stats}");
        assert!(count("peak_memory_bytes") > Some(1 << 20) && count("side_exits") == Some(0), "{stats}");
        assert_eq!(count("fuel") > Some(1_000_000), has_fuel, "{stats}");
    }
}

#[test]
fn both_targets_count_the_same_allocation() {
    // The first ends before any collection, and the second has many.
    for count in [1_000, 1_000_000] {
        let source =
            format!("let kept; for (let i = 0; i < {count}; i++) kept = [i, kept?.[0]]; console.log(kept[0]);");
        let folder = Folder::with(&[("main.js", &source)]);
        let [wasm, native] = ["", " --target x86_64"].map(|target| {
            let ran = folder.aotc(&format!("run main.js -O0{target} --stats"));
            let stats: serde_json::Value = serde_json::from_str(&ran.stderr).unwrap();
            ["allocated_bytes", "collections"].map(|name| stats[name].as_u64().unwrap())
        });
        assert_eq!(wasm, native);
        assert!(wasm[0] > 16 * count, "{wasm:?}");
    }
}

#[test]
fn emits_each_text_form() {
    let folder = Folder::with(&[("main.js", "function greet() { console.log('hi'); } greet();")]);
    for form in ["high-ir", "low-ir", "wat", "asm"] {
        assert!(folder.succeeds(&format!("build main.js -O0 --emit {form}")).contains("greet"), "{form}");
    }
    assert_eq!(folder.succeeds("build main.js --emit wat -o main.wat"), "");
    assert!(folder.read("main.wat").starts_with(b"(module"));
}

#[test]
fn any_optional_pass_can_be_disabled() {
    let folder = Folder::with(&[("hello.js", HELLO)]);
    for pass in aotc::optional_passes() {
        assert_eq!(folder.succeeds(&format!("run hello.js --target x86_64 --disable-pass {pass}")), "hi\n");
    }
}

#[test]
fn the_source_type_can_be_chosen() {
    let folder = Folder::with(&[("main.js", "console.log(typeof this, typeof module);")]);
    for (source_type, expected) in
        [("module", "undefined undefined\n"), ("commonjs", "object object\n"), ("script", "object undefined\n")]
    {
        assert_eq!(folder.succeeds(&format!("run main.js -O0 --source-type {source_type}")), expected);
    }
}

#[test]
fn diff_fails_only_if_runs_differ() {
    let folder = Folder::with(&[("same.js", HELLO), ("varies.js", "console.log('hi'); console.log(Math.random());")]);
    assert_eq!(folder.succeeds("diff same.js"), "same.js: same\n");
    let ran = folder.fails("diff varies.js same.js", "");
    assert!(ran.stdout.starts_with("varies.js: line 2 of standard output differs\n"), "{ran:?}");
    assert!(ran.stdout.ends_with("same.js: same\n"));
}

#[test]
fn completions_cover_the_options() {
    let script = Folder::with(&[]).succeeds("completions bash");
    assert!(script.contains("--size-report") && script.contains("complete -F"), "{script}");
}
