//! Where output goes, and what a build that goes wrong leaves behind.

use crate::HELLO;
use crate::folder::Folder;
use std::fs;
use std::io::Read;
use std::os::unix::fs::symlink;
use std::process::{Command, Output, Stdio};

const AOTC: &str = env!("CARGO_BIN_EXE_aotc");
const WASM: &[u8] = b"\0asm";

/// In the script, `$0` is the command.
fn shell(folder: &Folder, script: &str) -> Output {
    Command::new("sh").args(["-c", script, AOTC]).current_dir(folder.path("")).output().unwrap()
}

fn names(folder: &Folder, within: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(within)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn no_input_is_written_over() {
    let main = "import { readFileSync } from 'node:fs'; import 'dep'; import './data.json';\n\
        readFileSync(new URL('./notes.txt', import.meta.url));";
    let inputs = [
        ("main.ts", main),
        ("data.json", "1"),
        ("notes.txt", "notes"),
        ("package.json", r#"{ "type": "module" }"#),
        ("tsconfig.json", r#"{ "extends": "./base.json" }"#),
        ("base.json", "{}"),
        ("node_modules/dep/package.json", r#"{ "main": "lib.js" }"#),
        ("node_modules/dep/lib.js", ""),
    ];
    let folder = Folder::with(&inputs);
    symlink("data.json", folder.path("soft")).unwrap();
    fs::hard_link(folder.path("data.json"), folder.path("hard")).unwrap();
    for output in inputs.iter().map(|input| input.0).chain(["soft", "hard", "node_modules/../main.ts"]) {
        folder.fails(&format!("build main.ts -o {output}"), "is a source file");
    }
    for command in ["profile main.ts -o", "explain main.ts --html", "build main.ts --emit high-ir -o"] {
        folder.fails(&format!("{command} base.json"), "is a source file");
    }
    assert!(!shell(&folder, "$0 build main.ts -o /dev/stdout >> data.json").status.success());
    inputs.iter().for_each(|(name, text)| assert_eq!(folder.read(name), text.as_bytes()));
}

#[test]
fn nor_is_a_profile_a_world_a_type_or_an_entry_without_an_extension() {
    let folder = Folder::with(&[
        ("hello", HELLO),
        ("wit/world.wit", "package a:b; world w { import c:d/e; }"),
        ("wit/deps/d.wit", "package c:d; interface e {}"),
        ("lib.ts", "import type { N } from './types'; export function f(n: N): N { return n; }"),
        ("types.d.ts", "export type N = number;"),
    ]);
    folder.fails("build hello --target x86_64", "is a source file");
    folder.succeeds("profile hello --target x86_64 -o p.json");
    folder.fails("build hello --profile p.json -o p.json", "is a source file");
    folder.fails("build hello --wit wit -o wit/world.wit", "is a source file");
    folder.fails("build hello --wit wit -o wit/deps/d.wit", "is a source file");
    folder.fails("build lib.ts --lib -o types.d.ts", "is a source file");
}

#[test]
fn a_place_that_cannot_be_written_is_explained() {
    let folder = Folder::with(&[("hello.js", HELLO), ("hello/other", "")]);
    symlink("ring", folder.path("ring")).unwrap();
    folder.fails("build hello.js --target x86_64", "cannot write hello: it is a folder\nhelp: ");
    folder.fails("build hello.js -o new/", "it is a folder");
    folder.fails("build hello.js -o new/out", "its folder does not exist");
    folder.fails("build hello.js -o ring", "leads to itself");
    // Not even root can make a file there.
    folder.fails("build hello.js -o /proc/out", "no file can be made in its folder");
    folder.fails("build hello.js -o /dev/full", "No space left");
}

#[test]
fn writes_to_devices_and_through_links() {
    let folder = Folder::with(&[("hello.js", HELLO), ("log", "old")]);
    folder.succeeds("build hello.js -o /dev/null");
    assert!(shell(&folder, "$0 build hello.js -o -").stdout.starts_with(WASM));
    shell(&folder, "$0 build hello.js -o /dev/stdout >> log");
    assert!(folder.read("log").starts_with(b"old\0asm"));
    symlink("new", folder.path("link")).unwrap();
    folder.succeeds("build hello.js -o link");
    assert!(folder.path("link").is_symlink() && folder.read("new").starts_with(WASM));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::with(&[("hello.js", HELLO)]);
    for line in ["build hello.js -o /dev/stdout", "build hello.js --emit wat", "explain hello.js", "completions bash"] {
        let (_, writer) = std::io::pipe().unwrap();
        let ran =
            Command::new(AOTC).args(line.split(' ')).current_dir(folder.path("")).stdout(writer).output().unwrap();
        assert!(ran.status.success() && ran.stderr.is_empty(), "{line}: {ran:?}");
    }
}

/// A limit on the size of files kills the build in the middle of its write, or fails that as a full disk does.
#[test]
fn a_build_that_dies_as_it_writes_leaves_the_old_output_and_nothing_else() {
    let folder = Folder::with(&[("hello.js", HELLO), ("out", "old")]);
    let killed = shell(&folder, "ulimit -c 0; ulimit -f 4; exec $0 build hello.js -o out");
    assert_eq!(killed.status.code(), None);
    let failed = shell(&folder, "trap '' XFSZ; ulimit -f 4; exec $0 build hello.js -o out");
    assert!(String::from_utf8_lossy(&failed.stderr).contains("cannot write out: File too large"), "{failed:?}");
    assert_eq!(folder.read("out"), b"old");
    assert_eq!(names(&folder, ""), ["hello.js", "out"]);
}

#[test]
fn a_run_has_no_temporary_file_to_leave() {
    let folder = Folder::with(&[("main.js", "console.log('hi'); require('fs').readFileSync(0);"), ("tmp/other", "")]);
    let mut command = Command::new(AOTC);
    command
        .args(["run", "main.js", "--target", "x86_64"])
        .current_dir(folder.path(""))
        .env("TMPDIR", folder.path("tmp"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 3]).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(names(&folder, "tmp"), ["other"]);
}

#[test]
fn builds_side_by_side_leave_one_whole_output() {
    let folder = Folder::with(&[("a.js", "console.log('a');"), ("b.js", "console.log('b'.repeat(3));")]);
    let wholes = ["a", "b"].map(|name| shell(&folder, &format!("$0 build {name}.js -o -")).stdout);
    folder.write("out", &wholes[0]);
    std::thread::scope(|threads| {
        let folder = &folder;
        let builds =
            ["a", "b", "a", "b"].map(|name| threads.spawn(move || folder.succeeds(&format!("build {name}.js -o out"))));
        while !builds.iter().all(|build| build.is_finished()) {
            assert!(wholes.contains(&folder.read("out")));
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    });
    assert!(wholes.contains(&folder.read("out")));
    assert_eq!(names(&folder, ""), ["a.js", "b.js", "out"]);
}
