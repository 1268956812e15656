//! Arguments, files, pipes and exit statuses. The expected results are those of Node 26, except that no output is lost.

use crate::TARGETS;
use crate::folder::Folder;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::fd::AsRawFd;
use std::process::{Command, Stdio};
use std::time::Duration;

const FLOOD_BYTES: usize = 2_000_000;

/// `programs/endings.mjs`, built for one target.
struct Endings(Folder, &'static str);

impl Endings {
    fn build(target: &'static str) -> Endings {
        let folder = Folder::with(&[("main.mjs", include_str!("programs/endings.mjs"))]);
        folder.succeeds(&format!("build main.mjs -O0 --target {target}"));
        Endings(folder, target)
    }

    fn command(&self, way: &str) -> Command {
        let is_wasm = self.1 == "wasm";
        let mut command = Command::new(if is_wasm { env!("CARGO_BIN_EXE_aotc").into() } else { self.0.path("main") });
        if is_wasm {
            command.arg("run").arg(self.0.path("main.wasm")).arg("--");
        }
        command.arg(way).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }
}

/// The status, standard output and standard error.
fn finish(command: &mut Command, input: &str) -> (i32, String, String) {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().expect("no signal ends it"), text(output.stdout), text(output.stderr))
}

fn check_endings(program: &Endings) {
    let run = |way| finish(&mut program.command(way), "");
    assert_eq!(finish(program.command("arguments").args(["", "é b", "--x"]), "").1, "[\"\",\"é b\",\"--x\"]\n");
    assert_ne!(run("random"), run("random"));
    assert_eq!(run("code"), (4, "late\n".into(), String::new()));
    for (way, status, error) in [("exit", 3, ""), ("throw", 1, "Error: thrown")] {
        let (code, stdout, stderr) = run(way);
        assert_eq!((code, &stdout[FLOOD_BYTES..]), (status, &*format!("exit {status}\n")));
        assert!(stderr.contains(error), "{stderr}");
    }
    for (way, status, error) in [("reject", 1, "rejected"), ("handler", 7, "again"), ("unsettled", 13, "unsettled")] {
        let (code, _, stderr) = run(way);
        assert!(code == status && stderr.contains(error), "{way}: {code} {stderr}");
    }
}

fn check_input(program: &Endings) {
    let large = "é".repeat(100_000);
    assert_eq!(finish(&mut program.command("input"), &large).1, large.to_uppercase() + "\n");
    assert_eq!(finish(&mut program.command("javy"), "0123456"), (0, "0123456".into(), "5\n2\n".into()));

    // The timer fires, and its output shows, while the program waits for input.
    let mut child = program.command("waiting").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "timer");
    child.stdin.take().unwrap().write_all(b"input").unwrap();
    assert_eq!(lines.next().unwrap(), "input");
    assert!(child.wait().unwrap().success());
}

fn check_pipes(program: &Endings) {
    let (mut reader, writer) = std::io::pipe().unwrap();
    finish(program.command("order").stdout(writer.try_clone().unwrap()).stderr(writer), "");
    assert_eq!(std::io::read_to_string(&mut reader).unwrap(), "1\n2\n3\n4\n5\n");

    let epipe = "Error: write EPIPE";
    let ways = [("log", 0, ""), ("write", 1, epipe), ("once", 1, epipe), ("writeSync", 0, "EPIPE: broken pipe, write")];
    for (way, status, error) in ways {
        let closed = std::io::pipe().unwrap().1;
        let (code, _, stderr) = finish(program.command(way).stdout(closed), "");
        assert!(code == status && stderr.contains(error) && stderr.is_empty() == error.is_empty(), "{way}: {stderr}");
    }

    // A pipe that is full and does not block.
    let (mut reader, writer) = std::io::pipe().unwrap();
    // SAFETY: it changes only the flags of a descriptor that is ours.
    unsafe { libc::fcntl(writer.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
    let mut child = program.command("log").stdout(writer).spawn().unwrap();
    reader.read_exact(&mut [0]).unwrap();
    std::thread::sleep(Duration::from_millis(200));
    assert_eq!(std::io::read_to_string(reader).unwrap().len(), FLOOD_BYTES - 1);
    assert!(child.wait().unwrap().success());
}

/// A process that waits is asleep whenever it is looked at.
fn check_sleep(program: &Endings) {
    let mut child = program.command("sleep").spawn().unwrap();
    std::thread::sleep(Duration::from_millis(700));
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    assert!(status.contains("State:\tS") && child.wait().unwrap().success(), "{status}");
}

#[test]
fn a_native_program_reads_writes_and_ends_as_in_node() {
    let program = Endings::build("x86_64");
    [check_endings, check_input, check_pipes, check_sleep].iter().for_each(|check| check(&program));
}

#[test]
fn a_wasm_program_reads_writes_and_ends_as_in_node() {
    let program = Endings::build("wasm");
    [check_endings, check_input, check_pipes].iter().for_each(|check| check(&program));
}

#[test]
fn files_behave_as_in_node() {
    let source = Folder::with(&[("files.cjs", include_str!("programs/files.cjs"))]);
    for target in TARGETS {
        let line = format!("run {} --target {target} --dir .", source.path("files.cjs").display());
        assert_eq!(Folder::with(&[]).succeeds(&line), include_str!("programs/files.out"), "{target}");
    }
}

const EMBEDDING: [(&str, &str); 7] = [
    ("package.json", r#"{"version":"1.2.3"}"#),
    ("data/a b.txt", "é"),
    ("bin/out.txt", "only written"),
    ("private.txt", "not the package's"),
    ("node_modules/p/own.txt", "own"),
    (
        "node_modules/p/index.js",
        r#"const fs = require("fs"), path = require("path");
        exports.own = fs.readFileSync(`${__dirname}/own.txt`, "utf8");
        exports.other = fs.existsSync(path.join(__dirname, "../../private.txt"));"#,
    ),
    (
        "bin/main.mjs",
        r#"import fs from "node:fs";
        import { dirname, join } from "node:path";
        import { fileURLToPath } from "node:url";
        import p from "p";
        const version = () => JSON.parse(fs.readFileSync(join(root, "package.json"))).version;
        const root = join(dirname(fileURLToPath(import.meta.url)), "..");
        const url = new URL("../data/a%20b.txt", import.meta.url);
        console.log(version(), await fs.promises.readFile(url, "utf8"), fs.statSync(url).size, p.own, p.other);
        console.log(fs.readdirSync(root).join(), fs.realpathSync(process.argv[1]) === fileURLToPath(import.meta.url));
        try { fs.writeFileSync(join(import.meta.dirname, "out.txt"), ""); } catch (error) { console.log(error.code); }"#,
    ),
];

#[test]
fn files_at_constant_paths_are_embedded_and_nothing_else_of_the_machine_is() {
    let listed = "embedded ../data/a b.txt (2 bytes)\nembedded ../node_modules/p/own.txt (3 bytes)\n\
        embedded ../package.json (19 bytes)\n";
    let printed = "1.2.3 é 2 own false\ndata,node_modules,package.json true\nEROFS\n";
    for target in TARGETS {
        let [here, there] = ["first-secret", "second-secret"].map(|secret| {
            let folder = Folder::with(&EMBEDDING);
            let mut aotc = Command::new(env!("CARGO_BIN_EXE_aotc"));
            aotc.arg("build").arg(folder.path("bin/main.mjs")).args(["-O0", "--target", target, "-o"]);
            aotc.arg(folder.path("out")).env("NODE_ENV", secret).env("HOME", secret).stdin(Stdio::piped());
            assert_eq!(finish(aotc.stderr(Stdio::piped()), ""), (0, String::new(), listed.into()));
            folder
        });
        assert!(here.read("out") == there.read("out"), "the output depends on its folder or the environment");
        let elsewhere = Folder::with(&[]);
        elsewhere.write("out.wasm", &here.read("out"));
        let native = here.path("out");
        EMBEDDING.iter().for_each(|(name, _)| std::fs::remove_file(here.path(name)).unwrap());
        let stdout = match target {
            "wasm" => elsewhere.succeeds("run out.wasm"),
            _ => String::from_utf8(Command::new(native).output().unwrap().stdout).unwrap(),
        };
        assert_eq!(stdout, printed);
    }
}
