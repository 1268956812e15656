//! Programs that read standard input, stream files or load what aotc lacks. Expected output is Node's.

use crate::TARGETS;
use crate::folder::Folder;
use std::io::Write;
use std::process::{Child, Command, Stdio};

fn start(folder: &Folder, line: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_aotc"));
    command.args(line.split(' ')).current_dir(folder.path(""));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn the_example_counts_words() {
    let words = include_str!("../../../examples/words.ts");
    let folder = Folder::with(&[("words.ts", words), ("a.txt", "Tea for two,\r\ntwo for TEA; tea.\n")]);
    for target in TARGETS {
        let run = format!("run words.ts --target {target} --dir . -- --top 2 a.txt");
        let mut child = start(&folder, &format!("{run} -"));
        child.stdin.take().unwrap().write_all("café café\ncafé café".as_bytes()).unwrap();
        assert_eq!(child.wait_with_output().unwrap().stdout, "      4 café\n      3 tea\n".as_bytes());
        folder.fails(&format!("{run} b.txt"), "words: ENOENT: no such file or directory, open 'b.txt'");
    }
}

#[test]
fn files_are_streamed() {
    let source = "const fs = require('fs');
        const log = (name, stream) => ['open', 'ready', 'end', 'finish', 'close'].reduce(
            (it, event) => it.on(event, () => console.log(name, event)), stream);
        const out = log('w', fs.createWriteStream('b.txt', { flags: 'a' }));
        out.on('ready', () => log('r', fs.createReadStream('a.txt', { start: 2, end: 8, highWaterMark: 3 }))
            .on('close', () => out.end('!')).pipe(out, { end: false }));";
    for target in TARGETS {
        let folder = Folder::with(&[("main.js", source), ("a.txt", "0123456789"), ("b.txt", ">")]);
        let events = folder.succeeds(&format!("run main.js -O0 --target {target} --dir ."));
        assert_eq!(events, "w open\nw ready\nr open\nr ready\nr end\nr close\nw finish\nw close\n");
        assert_eq!(folder.read("b.txt"), b">2345678!");
    }
}

#[test]
fn destroying_standard_input_ends_the_program_while_it_is_open() {
    let source = "process.stdin.once('data', (chunk) => { console.log(`${chunk}`); process.stdin.destroy(); });";
    let folder = Folder::with(&[("main.js", source)]);
    for target in TARGETS {
        let mut child = start(&folder, &format!("run main.js -O0 --target {target} --timeout 60s"));
        let mut input = child.stdin.take().unwrap();
        input.write_all(b"first").unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &b"first\n"[..]));
    }
}

#[test]
fn a_closed_pipe_is_an_error_event() {
    let source = "process.stdout.on('error', (error) => { console.error(error.code); process.exit(3); });
        process.stdin.pipe(process.stdout);";
    let folder = Folder::with(&[("main.js", source)]);
    for target in TARGETS {
        let mut child = start(&folder, &format!("run main.js -O0 --target {target}"));
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(b"lost").unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(3), &b"EPIPE\n"[..]));
    }
}

#[test]
fn what_is_not_linked_says_so() {
    let folder = Folder::with(&[
        ("main.js", "require('./lib.js').start();"),
        ("lib.js", "const { spawn } = require('child_process'); console.log('loaded'); exports.start = spawn;"),
        ("computed.js", "process[['std', 'in'].join('')];"),
    ]);
    let ran = folder.fails("run main.js -O0 --target x86_64", "Cannot call 'spawn'");
    assert!(ran.stderr.starts_with("warning: aotc does not provide the module 'node:child_process'"), "{ran:?}");
    assert!(ran.stderr.contains("lib.js is imported by main.js") && ran.stdout == "loaded\n", "{ran:?}");
    folder.fails("run computed.js -O0 --target x86_64", "'stdin' is not linked");
}
