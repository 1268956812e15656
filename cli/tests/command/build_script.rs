//! The part of the crate that a build script uses.

use crate::folder::Folder;
use aotc::{Level, Options};

#[test]
fn gives_the_files_that_it_read_and_the_commands_bytes() {
    let read = [
        ("main.ts", "import { n } from 'dep';\nconsole.log(n);"),
        ("node_modules/dep/index.mjs", "export const n = 1;"),
        ("node_modules/dep/package.json", r#"{ "exports": "./index.mjs" }"#),
        ("package.json", "{}"),
        ("tsconfig.json", "{}"),
    ];
    let folder = Folder::with(&read);
    folder.write("unused.ts", b"");
    let options = Options { level: Level::O0, ..Options::default() };
    let inputs = aotc::build_file(&folder.path("main.ts"), &folder.path("out.wasm"), &options).unwrap();
    assert_eq!(inputs, read.map(|(name, _)| folder.path(name).canonicalize().unwrap()));

    folder.succeeds("build main.ts -O0");
    assert!(folder.read("out.wasm") == folder.read("main.wasm"));
}

#[test]
fn gives_errors_as_data() {
    let folder = Folder::with(&[("main.js", "\nlet a = ;")]);
    let faults = aotc::build(&folder.path("main.js"), &Options::default()).unwrap_err().diagnostics();
    let places: Vec<_> = faults.iter().map(|fault| (fault.file.as_str(), fault.line, fault.column)).collect();
    assert_eq!(places, [("main.js", 2, 9)]);
}
