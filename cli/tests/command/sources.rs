//! How the command finds and reads source files, and what it says when it cannot.

use crate::Folder;

const QUICKLY: &str = "--target x86_64 -O0";

fn run(folder: &Folder, line: &str) -> String {
    folder.succeeds(&format!("run {line} {QUICKLY}"))
}

#[test]
fn conditions_choose_among_exports_and_imports() {
    let folder = Folder::with(&[
        ("main.js", "import a from 'p'; import b from '#b'; console.log(a, b);"),
        ("package.json", r##"{ "imports": { "#b": { "second": "p/extra", "default": "p" } } }"##),
        (
            "node_modules/p/package.json",
            r#"{ "exports": { ".": { "first": "./1.js", "default": "./0.js" }, "./extra": { "first": "./2.js" } } }"#,
        ),
        ("node_modules/p/0.js", "module.exports = 0;"),
        ("node_modules/p/1.js", "module.exports = 1;"),
        ("node_modules/p/2.js", "module.exports = require('./1.js') + 1;"),
    ]);
    assert_eq!(run(&folder, "main.js"), "0 0\n");
    assert_eq!(run(&folder, "main.js --conditions first"), "1 1\n");
    assert_eq!(run(&folder, "main.js -C second -C first"), "1 2\n");
    folder.fails("build main.js -C second", "does not export './extra'");
}

#[test]
fn define_replaces_only_global_names() {
    let folder = Folder::with(&[
        (
            "main.ts",
            "import p from 'p'; declare const DEPTH: number; console.log(p, DEPTH + 1, ((DEPTH) => DEPTH)(0));",
        ),
        ("node_modules/p/index.js", "module.exports = [process.env.NODE_ENV, process.env['NODE_ENV'], global.LIST];"),
    ]);
    let defines =
        r#"--define process.env.NODE_ENV="test" --define DEPTH=1 --define DEPTH=-5 --define global=globalThis"#;
    assert_eq!(run(&folder, &format!("main.ts {defines}")), "[ 'test', 'test', undefined ] -4 0\n");
    folder.fails("build main.ts --define process.env.NODE_ENV=test", r#"--define 'process.env.NODE_ENV="test"'"#);
    folder.fails("build main.ts --define DEPTH=f()", "is not JSON");
    folder.fails("build main.ts --define a-b=1", "is not an identifier");
    assert_eq!(folder.aotc("build main.ts --define DEPTH").code, Some(2));
}

#[test]
fn a_chain_of_requires_stops_where_the_stack_ends() {
    let main = "try { require('./0'); } catch (error) { console.log(error.name, globalThis.depth < 900); }";
    let folder = Folder::with(&[("main.js", main), ("1000.js", "")]);
    for depth in 0..1000 {
        let source = format!("globalThis.depth = {depth}; require('./{}');", depth + 1);
        folder.write(&format!("{depth}.js"), source.as_bytes());
    }
    assert_eq!(run(&folder, "main.js --stack-size 128K"), "RangeError true\n");
}

#[test]
fn a_missing_import_shows_who_imported_it() {
    let folder = Folder::with(&[
        ("main.mjs", "import './lib/a.mjs';"),
        ("lib/a.mjs", "import './b.mjs';"),
        ("lib/b.mjs", "\nimport 'absent';"),
    ]);
    let expected = "error: Cannot find module 'absent'\n --> lib/b.mjs:2:8\n  |\n2 | import 'absent';\n  |        ^^^^^^^^\n\
        note: lib/b.mjs is imported by lib/a.mjs\nnote: lib/a.mjs is imported by main.mjs\nhelp: ";
    folder.fails("build main.mjs", expected);
}

#[test]
fn a_missing_require_is_a_warning_and_throws_when_reached() {
    let source = "try { require('./addon.node'); } catch (error) { console.log(error.code); }\nrequire('absent');";
    let folder = Folder::with(&[("main.js", source), ("addon.node", "")]);
    let built = folder.aotc(&format!("build main.js {QUICKLY}"));
    assert_eq!(built.code, Some(0));
    assert!(built.stderr.starts_with("warning: Cannot load './addon.node'"), "{built:?}");
    assert!(built.stderr.contains("warning: Cannot find module 'absent'\n --> main.js:2:9"), "{built:?}");
    let ran = folder.fails(&format!("run main.js {QUICKLY}"), "Error: Cannot find module 'absent'");
    assert_eq!(ran.stdout, "MODULE_NOT_FOUND\n");
}

#[test]
fn what_cannot_be_imported_or_transformed_is_explained() {
    for (name, source, message) in [
        ("main.mjs", "import './data.json';", "add `with { type: \"json\" }`"),
        ("main.mjs", "import './old.cjs' with { type: 'json' };", "is not of type \"json\""),
        ("main.mjs", "import { a } from './old.cjs';", "import its default export and read `.a`"),
        ("main.mjs", "import './style.css';", "it is not JavaScript, TypeScript or JSON"),
        ("main.mjs", "import 'broken';", "broken/package.json"),
        ("main.mjs", "class A { @b c() {} }", "standard decorators are not supported"),
        ("main.js", "let a = <b />;", "ends in .jsx or .tsx"),
        ("main.ts", "@b class A {}", "set `experimentalDecorators`"),
        ("main.ts", "namespace N { export let [a] = [1]; }", "exporting non-const"),
        ("main.ts", "import './lost/a.ts';", "cannot use its tsconfig.json"),
    ] {
        let folder = Folder::with(&[
            (name, source),
            ("data.json", "1"),
            ("old.cjs", "module.exports = { a: 1 };"),
            ("style.css", ""),
            ("node_modules/broken/package.json", "{"),
            ("lost/a.ts", ""),
            ("lost/tsconfig.json", r#"{ "extends": "./absent.json" }"#),
        ]);
        folder.fails(&format!("build {name}"), message);
    }
}

#[test]
fn reads_files_as_people_save_them() {
    let folder = Folder::with(&[
        ("é#?/main.ts", "\u{FEFF}#!/usr/bin/env node\r\nimport './ü b/a%20b.js'; import './ü b/c d.cjs'\r\n// end"),
        ("é#?/tsconfig.json", "\u{FEFF}{\r\n}"),
        ("é#?/ü b/package.json", "\u{FEFF}{ \"type\": \"module\" }"),
        (
            "é#?/ü b/a b.js",
            "console.log(JSON.stringify(`a\r\nb\rc`), 'd\\\r\ne', import.meta.url.split('/').slice(-2))",
        ),
        ("é#?/ü b/c d.cjs", "#!node\rconsole.log(require('./名.json'))"),
        ("é#?/ü b/名.json", "\u{FEFF}[\r\n1]"),
    ]);
    assert_eq!(run(&folder, "é#?/main.ts"), "\"a\\nb\\nc\" de [ '%C3%BC%20b', 'a%20b.js' ]\n[ 1 ]\n");
    folder.write("UPPER.TS", b"console.log(1 as number)");
    assert_eq!(run(&folder, "UPPER.TS"), "1\n");
    for bytes in [&b"// caf\xE9"[..], b"\xFF\xFE1\0", b"1\0;\0"] {
        folder.write("other.js", bytes);
        folder.fails("build other.js", "save it as UTF-8");
    }
    for name in ["tsconfig.json", "package.json"] {
        let folder = Folder::with(&[("main.ts", "")]);
        folder.write(name, b"\xFF\xFE{\0}\0");
        folder.fails("build main.ts", &format!("{name}, which must be JSON in UTF-8"));
    }
}
