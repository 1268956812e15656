//! What the command says: `--help`, `--message-format json`, and colour.

use crate::HELLO;
use crate::folder::Folder;
use serde_json::{Value, json};
use std::fs::File;
use std::io::Read;
use std::os::fd::FromRawFd;
use std::path::Path;
use std::process::Command;
use std::ptr::{null, null_mut};

const AOTC: &str = env!("CARGO_BIN_EXE_aotc");

/// The exit status, and every line of standard error, each of which must be JSON.
fn messages(folder: &Folder, line: &str) -> (i32, Vec<Value>) {
    let ran = folder.aotc(&format!("{line} --message-format json"));
    let parse = |line| serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON: {line}"));
    (ran.code.unwrap(), ran.stderr.lines().map(parse).collect())
}

#[test]
fn json_gives_each_error_with_its_place() {
    let main = "import { lenght } from './vec.mjs';\nimport { nothing } from './vec.mjs';\n";
    let folder = Folder::with(&[("main.mjs", main), ("vec.mjs", "export const length = 1;")]);
    let (status, errors) = messages(&folder, "build main.mjs");
    assert_eq!((status, errors.len()), (1, 2));
    let place = ["level", "file", "line", "column", "length"].map(|field| errors[0][field].clone());
    assert_eq!(place, [json!("error"), json!("main.mjs"), json!(1), json!(10), json!(6)]);
    assert_eq!(errors[0]["help"], "it does export `length`");
    assert_eq!((&errors[1]["line"], &errors[1]["help"]), (&json!(2), &Value::Null));
}

#[test]
fn json_covers_errors_with_no_place() {
    let folder = Folder::with(&[("hello.js", HELLO), ("spin.js", "for (;;);")]);
    let expected = json!({
        "level": "error", "message": "the program ran out of fuel",
        "file": null, "line": null, "column": null, "length": null,
        "notes": ["`--fuel` allows 100000 instructions"], "help": null,
    });
    assert_eq!(messages(&folder, "run spin.js -O0 --fuel 100000"), (124, vec![expected]));

    let (status, errors) = messages(&folder, "build hello.js -o hello.js");
    assert_eq!((status, &errors[0]["help"]), (1, &json!("choose another with `-o FILE`")));
    let (status, errors) = messages(&folder, "diff missing.js");
    assert_eq!((status, &errors[0]["file"], &errors[0]["line"]), (1, &json!("missing.js"), &Value::Null));
    let (status, errors) = messages(&folder, "build hello.js --trimm");
    assert_eq!((status, &errors[0]["message"]), (2, &json!("unexpected argument '--trimm' found")));
    assert!(errors[0]["help"].as_str().unwrap().contains("'--trim'"));
}

#[test]
fn json_covers_warnings_and_notes() {
    let folder = Folder::with(&[("main.cjs", "try { require('absent'); } catch {}")]);
    let (status, lines) = messages(&folder, "build main.cjs -O0 --timings");
    assert_eq!((status, &lines[0]["level"], &lines[0]["line"]), (0, &json!("warning"), &json!(1)));
    assert!(lines.len() > 2 && lines[1..].iter().all(|line| line["level"] == "note"), "{lines:?}");
}

#[test]
fn every_example_in_the_help_works() {
    let library = "export function greet(name: string): string { return name; }";
    let folder = Folder::with(&[("main.ts", HELLO), ("api.ts", library)]);
    let overview = folder.succeeds("--help");
    let listed = overview.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands = listed.map_while(|line| line.split_whitespace().next()).filter(|&name| name != "help");
    let mut pages: Vec<String> = commands.map(|name| folder.succeeds(&format!("{name} --help"))).collect();
    assert_eq!(pages.len(), 6);
    pages.insert(0, overview);
    for page in pages {
        let (_, examples) = page.split_once("Examples:\n").unwrap_or_else(|| panic!("no examples in {page}"));
        let script = format!("set -e; PATH='{}'\n{examples}", Path::new(AOTC).parent().unwrap().display());
        let output = Command::new("bash").args(["-c", &script]).current_dir(folder.path("")).output().unwrap();
        assert!(output.status.success(), "{examples}\n{}", String::from_utf8_lossy(&output.stderr));
    }
}

/// All that the command writes to a terminal.
fn on_a_terminal(words: &[&str], variables: &[(&str, &str)]) -> Vec<u8> {
    let (mut ours, mut theirs) = (0, 0);
    // SAFETY: both pointers are to live locals, and on success each holds a new descriptor that nothing else owns.
    let (mut ours, theirs) = unsafe {
        assert_eq!(libc::openpty(&mut ours, &mut theirs, null_mut(), null(), null()), 0);
        (File::from_raw_fd(ours), File::from_raw_fd(theirs))
    };
    let mut command = Command::new(AOTC);
    command.args(words).env_clear().env("TERM", "xterm").envs(variables.iter().copied());
    let mut child = command.stdout(theirs.try_clone().unwrap()).stderr(theirs).spawn().unwrap();
    drop(command);
    let mut written = Vec::new();
    // Linux ends a terminal's output with an error.
    _ = ours.read_to_end(&mut written);
    child.wait().unwrap();
    written
}

#[test]
fn colour_needs_a_terminal_and_yields_to_no_color() {
    const ESCAPE: u8 = 0x1b;
    for words in [["build", "--help"], ["build", "--nonsense"]] {
        assert!(on_a_terminal(&words, &[]).contains(&ESCAPE));
        let plain = on_a_terminal(&words, &[("NO_COLOR", "1")]);
        assert!(!plain.is_empty() && !plain.contains(&ESCAPE));
        let piped = Command::new(AOTC).args(words).env_clear().env("TERM", "xterm").output().unwrap();
        assert!(![piped.stdout, piped.stderr].concat().contains(&ESCAPE));
    }
}
