//! No program may corrupt memory, and the verifier must notice if one does.

use std::ops::Range;

use aotc::{Level, Options, Runnable, Status, Stress};
use wasmparser::{KnownCustom, Name, Parser, Payload};

use crate::{Program, captured, native, source};

#[test]
fn built_ins_survive_misuse() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("data").display().to_string();
    for (stress, seeds, calls) in [(None, &["1", "4"][..], "15000"), (Some(Stress::Collector), &["2"], "500")] {
        let program = Program::new(&source("misuse.cjs"), &Options { stress, ..native() }, captured());
        assert!(seeds.iter().all(|seed| program.output(&[seed, calls, &file]).ends_with("done\n")));
    }
}

#[test]
fn built_ins_distrust_what_a_program_can_replace() {
    let how = aotc::RunOptions { input: b"input".into(), ..captured() };
    assert_eq!(Program::new(&source("replaced.cjs"), &native(), how).output(&[]), "done\n");
}

/// Where the body of a function lies in a module.
fn body_of(module: &[u8], wanted: &str) -> Range<usize> {
    let (mut bodies, mut found) = (Vec::new(), None);
    for payload in Parser::new(0).parse_all(module) {
        match payload.unwrap() {
            Payload::ImportSection(imports) => bodies.resize(imports.count() as usize, 0..0),
            Payload::CodeSectionEntry(body) => bodies.push(body.range()),
            Payload::CustomSection(section) => {
                let KnownCustom::Name(mut names) = section.as_known() else { continue };
                let Some(Ok(Name::Function(functions))) = names.next() else { continue };
                found = functions.into_iter().flatten().find(|function| function.name == wanted);
            }
            _ => {}
        }
    }
    let body = &bodies[found.unwrap().index as usize];
    body.start as usize..body.end as usize
}

#[test]
fn the_verifier_finds_a_missing_barrier() {
    /// No locals, and then `local.get 0`, `local.get 1` and `i64.store`.
    const BARE_STORE: [u8; 8] = [0x00, 0x20, 0x00, 0x20, 0x01, 0x37, 0x03, 0x00];
    const NOP: u8 = 0x01;

    let folder = tempfile::tempdir().unwrap();
    let entry = folder.path().join("main.mjs");
    std::fs::write(&entry, "let kept; const keep = (n) => (kept = [n]); for (let n = 0; n < 999; n++) keep(n);")
        .unwrap();
    let options = Options { level: Level::O0, stress: Some(Stress::Collector), ..Options::default() };
    let mut module = aotc::build(&entry, &options).unwrap();
    let run = |module: &[u8]| Runnable::from_wasm(module, &captured()).unwrap().run(&captured()).unwrap();
    assert_eq!(run(&module).status, Status::Exited(0));

    let body = body_of(&module, "store_with_barrier");
    module[body.start..body.end - 1].fill(NOP);
    module[body.start..][..BARE_STORE.len()].copy_from_slice(&BARE_STORE);
    let outcome = run(&module);
    let message = String::from_utf8_lossy(&outcome.stderr);
    assert!(outcome.status == Status::Exited(70) && message.contains("was not remembered"), "{outcome:?}");
}

/// The system's own account covers the segments, the stacks and the heap.
#[test]
fn native_memory_is_never_both_writable_and_executable() {
    let folder = tempfile::tempdir().unwrap();
    let entry = folder.path().join("main.cjs");
    let text = r#"console.log(require("node:fs").readFileSync("/proc/self/maps", "utf8").replace(/\n$/, ""));"#;
    std::fs::write(&entry, text).unwrap();
    let maps = Program::new(&entry, &native(), captured()).output(&[]);
    let rights: Vec<&str> = maps.lines().map(|line| &line.split(' ').nth(1).unwrap()[..3]).collect();
    assert!(rights.contains(&"r-x") && maps.contains("[stack]"), "{maps}");
    assert!(!rights.iter().any(|rights| rights.ends_with("wx")), "{maps}");
}
