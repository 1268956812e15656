//! What a program may see and use under `aotc run`.

use crate::folder::Folder;
use std::process::{Command, Stdio};

const LOOK: &str = r#"const fs = require("fs");
const read = (path) => { try { return fs.readFileSync(path, "utf8"); } catch (error) { return error.code; } };
console.log(JSON.stringify(process.env), process.argv.slice(2).map(read).join(" "));"#;

const GREEDY: &str = r#"console.log("started");
const way = process.argv[2], kept = [];
if (way === "sleep") setTimeout(() => {}, 1e6);
if (way === "read") Javy.IO.readSync(0, new Uint8Array(1));
while (way === "spin");
while (way === "grow") kept.push({ kept });"#;

#[test]
fn wasm_sees_only_what_it_is_granted() {
    let folder = Folder::with(&[("look.cjs", LOOK), ("open/a", "A"), ("opener", "B"), ("shut/c", "C")]);
    std::os::unix::fs::symlink("../shut/c", folder.path("open/link")).unwrap();
    folder.succeeds("build look.cjs -O0");
    let open = folder.path("open").canonicalize().unwrap().display().to_string();
    let paths = format!("-- open/a {open}/a opener open/../shut/c open/link /data/a");
    let look = |grants: &str| folder.succeeds(&format!("run look.wasm {grants}{paths}"));
    assert_eq!(look(""), "{} ENOENT ENOENT ENOENT ENOENT ENOENT ENOENT\n");
    assert_eq!(look("--dir open "), "{} A A ENOENT ENOENT EPERM ENOENT\n");
    assert_eq!(look(&format!("--dir {open} ")), "{} A A ENOENT ENOENT EPERM ENOENT\n");
    assert_eq!(look("--dir open::/data "), "{} ENOENT ENOENT ENOENT ENOENT ENOENT A\n");
    let variables = format!(r#"{{"A":"b=c","CARGO_PKG_NAME":"{}"}}"#, env!("CARGO_PKG_NAME"));
    let grants = "--dir . --env A=b=c --env CARGO_PKG_NAME --env NOT_SET ";
    assert_eq!(look(grants), format!("{variables} A A B C C ENOENT\n"));
    folder.fails("run look.wasm --dir absent", "cannot open the folder absent");
}

#[test]
fn limits_stop_a_program_and_keep_its_output() {
    let folder = Folder::with(&[("greedy.js", GREEDY)]);
    folder.succeeds("build greedy.js -O0");
    assert_eq!(folder.succeeds("run greedy.wasm --fuel 1000000 --max-memory 64M --timeout 1m"), "started\n");
    for (options, message) in [
        ("--fuel 1000000 -- spin", "ran out of fuel\nnote: `--fuel` allows 1000000 instructions\n"),
        ("--max-memory 32M -- grow", "ran out of memory\nnote: `--max-memory` allows 33554432 bytes\n"),
        ("--timeout 500ms -- spin", "ran out of time\nnote: `--timeout` allows 500ms\n"),
        ("--timeout 0.5 -- sleep", "ran out of time\nnote: `--timeout` allows 500ms\n"),
    ] {
        let ran = folder.aotc(&format!("run greedy.wasm {options}"));
        assert!(ran.code == Some(124) && ran.stdout == "started\n" && ran.stderr.ends_with(message), "{ran:?}");
    }
    assert!(folder.aotc("run greedy.wasm --max-memory 1K").stderr.contains("ran out of memory"));

    let mut aotc = Command::new(env!("CARGO_BIN_EXE_aotc"));
    aotc.arg("run").arg(folder.path("greedy.wasm")).args(["--timeout", "500ms", "--", "read"]);
    let (never_written, _writer) = std::io::pipe().unwrap();
    assert_eq!(aotc.stdin(never_written).stdout(Stdio::null()).output().unwrap().status.code(), Some(124));
}

#[test]
fn a_native_program_has_only_a_timeout() {
    let folder = Folder::with(&[("greedy.js", GREEDY)]);
    for option in ["--fuel 1", "--max-memory 1G", "--dir .::/x"] {
        folder.fails(&format!("run greedy.js --target x86_64 {option}"), "needs `--target wasm`");
    }
    assert_eq!(folder.aotc("run greedy.js -O0 --target x86_64 --timeout 100ms -- spin").code, Some(124));
    for option in ["--timeout soon", "--timeout 0", "--timeout 1e99", "--max-memory 1X", "--dir ::a"] {
        assert_eq!(folder.aotc(&format!("run greedy.js {option}")).code, Some(2), "{option}");
    }
}
