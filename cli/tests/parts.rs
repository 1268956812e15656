//! Programs of many parts, which their input chooses among.

use aotc::{Level, Options, Part, RunOptions, Runnable, SourceType, Status, Target};

const PARTS: [(&str, SourceType); 5] = [
    ("var shared = 1; let own = 2;", SourceType::Script),
    ("console.log(typeof shared, typeof own);", SourceType::Script),
    ("await null; console.log('awaited');", SourceType::Module),
    ("await new Promise(() => {});", SourceType::Module),
    // The name is resolved before the value makes it. Node does otherwise, so this has no recorded program.
    ("'use strict'; late = this.late = 1;", SourceType::Script),
];

#[test]
fn the_chosen_parts_run_in_order_and_then_their_numbers_are_written() {
    let folder = tempfile::tempdir().unwrap();
    let entry = folder.path().join("main.mjs");
    std::fs::write(&entry, "").unwrap();
    let part = |(index, (text, source_type)): (usize, (&str, _))| Part {
        path: folder.path().join(format!("{index}.js")),
        text: text.to_owned(),
        source_type,
    };
    let parts: Vec<_> = PARTS.into_iter().enumerate().map(part).collect();
    let how =
        |input: &str| RunOptions { capture: true, quick_start: true, input: input.into(), ..RunOptions::default() };
    for target in [Target::Wasm, Target::X86_64] {
        let options = Options { target, level: Level::O0, parts: parts.clone(), ..Options::default() };
        let program = Runnable::build(&entry, &options, &how("")).unwrap();
        for (input, status, stdout, stderr) in [
            ("0 2 1 ", 0, "awaited\nnumber undefined\n0 2 1 \n", ""),
            ("1 ", 0, "undefined undefined\n1 \n", ""),
            ("3 1 ", 0, "", ""),
            ("4 1 ", 1, "", "ReferenceError"),
            ("5 ", 1, "", "RangeError"),
        ] {
            let outcome = program.run(&how(input)).unwrap();
            assert_eq!((outcome.status, &*String::from_utf8_lossy(&outcome.stdout)), (Status::Exited(status), stdout));
            assert!(String::from_utf8_lossy(&outcome.stderr).contains(stderr), "{input}");
        }
    }
}
