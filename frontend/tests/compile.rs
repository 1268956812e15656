//! What the frontend makes of small programs, and what it says of bad ones.

use aotc_frontend::{Diagnostic, Options, compile};
use aotc_ir::high::{Op, Program};
use aotc_ir::{Cfg, verify};
use std::path::Path;

/// The first file is the entry.
fn compile_files(files: &[(&str, &[u8])]) -> Result<Program, Vec<Diagnostic>> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    compile(&folder.path().join(files[0].0), &Options::default())
}

fn error(files: &[(&str, &[u8])]) -> Diagnostic {
    compile_files(files).expect_err("it should not compile").remove(0)
}

/// How many of the reachable instructions in the program's own functions pass the test.
fn count(source: &str, test: impl Fn(Op) -> bool) -> usize {
    let program = compile_files(&[("main.mjs", source.as_bytes())]).unwrap();
    let bodies = program.funcs.values().filter(|func| !func.is_builtin).map(|func| &func.body);
    let ops =
        bodies.flat_map(|body| Cfg::new(body).order.into_iter().flat_map(|it| &body[it].insts).map(|&it| body[it].op));
    ops.filter(|&op| test(op)).count()
}

#[test]
fn the_language_tests_give_valid_ssa() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/programs/language");
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_none_or(|extension| extension != "out")) {
        let entry = if path.is_dir() { path.join("main.js") } else { path };
        let program = compile(&entry, &Options::default()).unwrap();
        for func in program.funcs.values() {
            let checked = verify::high(func).and(verify::high_catches(&program, func));
            assert!(checked.is_ok(), "{} in {}: {checked:?}", program.strings.text(func.name), entry.display());
        }
    }
}

#[test]
fn a_dead_zone_is_checked_only_where_it_can_be_met() {
    let checks = |source| count(source, |op| matches!(op, Op::Initialized(_)));
    assert_eq!(checks("const n = 1; function f() { return n; } f();"), 0);
    assert_eq!(checks("f(); const n = 1; function f() { return n; }"), 1);
    assert_eq!(checks("g(); const n = 1; function f() { return n; } function g() { f(); }"), 1);
    assert_eq!(checks("const f = () => f(); class A { m() { return A; } }"), 0);
}

#[test]
fn only_code_that_can_run_again_allocates_environments() {
    let environments = |source| count(source, |op| matches!(op, Op::NewEnvironment(_)));
    assert_eq!(environments("let a; { let b; (() => { let c; print(() => a + b + c); })(); }"), 0);
    assert_eq!(environments("for (;;) { let b; print(() => b); }"), 1);
    assert_eq!(environments("(function again() { let c; print(() => c, again); })();"), 1);
}

#[test]
fn a_package_without_side_effects_is_pruned() {
    let program = compile_files(&[
        ("main.mjs", b"import { used } from 'p'; used();"),
        ("node_modules/p/package.json", br#"{ "type": "module", "sideEffects": false }"#),
        ("node_modules/p/index.js", b"export * from './used.js'; export * from './unused.js';"),
        ("node_modules/p/used.js", b"export const used = () => {};"),
        ("node_modules/p/unused.js", b"export const unused = () => {};"),
    ])
    .unwrap();
    let has = |name| program.funcs.values().any(|func| program.strings.text(func.name) == name);
    assert!(has("used") && !has("unused"));
}

#[test]
fn strict_code_cannot_assign_to_a_call() {
    assert!(error(&[("main.cjs", b"'use strict'; f() = 1;")]).message.starts_with("SyntaxError: Cannot assign"));
}

#[test]
fn a_faulty_module_stops_the_build_unless_only_import_calls_load_it() {
    let compiles = |main: &str| {
        compile_files(&[("main.js", main.as_bytes()), ("a.mjs", b"import './b.mjs';"), ("b.mjs", b"let b, b;")]).is_ok()
    };
    assert!(compiles("import('./a.mjs');"));
    assert!(!compiles("import('./a.mjs'); import './b.mjs';"));
    assert!(!compiles("import('./a.mjs'); require('./a.mjs');"));
}

#[test]
fn a_syntax_error_has_its_place() {
    let error = error(&[("main.js", "\u{FEFF}#!/bin/node\r\nlet é = 1;\r\n  'é' + /(/;\r\n".as_bytes())]);
    assert!(error.message.starts_with("SyntaxError: Invalid regular expression"), "{error}");
    assert_eq!((error.line, error.column, error.length, error.source_line.as_str()), (3, 9, 3, "  'é' + /(/;"));
}

#[test]
fn bad_programs_are_explained() {
    let deep = format!("{}1{}", "(".repeat(30_000), ")".repeat(30_000));
    let cases: [(&[u8], &str); 9] = [
        (b"import './other.mjs' with { type: 'text' };", "the only import attribute"),
        (b"let a; let a;", "SyntaxError: Identifier `a` has already been declared"),
        (b"import { b } from './other.mjs';", "does not provide an export named 'b'"),
        (b"import 'absent';", "Cannot find module 'absent'"),
        (b"import 'node:internal/errors';", "No such built-in module: node:internal/errors"),
        (b"import defer * as later from './other.mjs';", "`import defer` are not supported"),
        (b"'\xFF';", "not valid UTF-8"),
        (deep.as_bytes(), "nested too deeply"),
        (&[b'['; 200_000], "nested too deeply"),
    ];
    for (source, expected) in cases {
        let error = error(&[("main.js", source), ("other.mjs", b"export let a;")]);
        assert!(error.message.contains(expected) && error.file == "main.js", "{error}");
    }
}
