//! What fits must run, what does not must say so, and what is dropped must not pile up.

use std::process::Command;

use aotc::{Options, Outcome, RunOptions, Status, Target};

use crate::{Program, captured, native, source};

const OUT_OF_MEMORY: &str = "fatal error: out of memory\n";
const SMALL_MEMORY_BYTES: u64 = 10_000_000;

fn with_heap(target: Target, bytes: u32) -> Options {
    Options { target, max_heap_bytes: Some(bytes), ..Options::default() }
}

fn in_small_memory() -> RunOptions {
    RunOptions { max_memory_bytes: Some(SMALL_MEMORY_BYTES), ..captured() }
}

fn assert_runs_out(program: &Program, expected: &Status) {
    let ways = program.output(&[]);
    assert!(ways.lines().count() > 10);
    for way in ways.lines() {
        let Outcome { status, stdout, stderr, .. } = program.run(&[way]);
        let [stdout, stderr] = [&stdout, &stderr].map(|bytes| String::from_utf8_lossy(bytes));
        assert_eq!((&status, &*stdout, &*stderr), (expected, "started\n", OUT_OF_MEMORY), "{way}");
    }
}

#[test]
fn a_program_that_outgrows_its_heap_says_so() {
    for target in [Target::Wasm, Target::X86_64] {
        let program = Program::new(&source("exhaust.js"), &with_heap(target, 4 << 20), captured());
        assert_runs_out(&program, &Status::Exited(70));
    }
}

#[test]
fn so_does_one_that_a_wasm_host_refuses() {
    let program = Program::new(&source("exhaust.js"), &Options::default(), in_small_memory());
    assert_runs_out(&program, &Status::OutOfMemory);
}

#[test]
fn so_does_one_that_linux_refuses() {
    let folder = tempfile::tempdir().unwrap();
    let executable = folder.path().join("exhaust");
    aotc::build_file(&source("exhaust.js"), &executable, &native()).unwrap();
    // The first limit leaves no room for the stack.
    for (kibibytes, way, printed) in
        [(50_000, "list", ""), (110_000, "list", "started\n"), (110_000, "json", "started\n")]
    {
        let script = format!("ulimit -v {kibibytes} && exec \"$0\" {way}");
        let output = Command::new("sh").args(["-c", &script]).arg(&executable).output().unwrap();
        let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        assert_eq!((output.status.code(), &*stdout, &*stderr), (Some(70), printed, OUT_OF_MEMORY), "{script}");
    }
}

#[test]
fn a_program_that_keeps_a_quarter_of_its_heap_alive_fits() {
    for heap_bytes in [2 << 20, 16 << 20] {
        let program = Program::new(&source("fits.js"), &with_heap(Target::X86_64, heap_bytes), captured());
        assert_eq!(program.output(&[&(heap_bytes / 4).to_string()]), "done\n");
    }
}

#[test]
fn much_garbage_fits_in_ten_megabytes() {
    let program = Program::new(&source("fits.js"), &Options::default(), in_small_memory());
    assert_eq!(program.output(&["700000"]), "done\n");

    let how = RunOptions { stats: true, ..captured() };
    let outcome = Program::new(&source("fits.js"), &with_heap(Target::Wasm, 3 << 20), how).run(&["700000"]);
    assert_eq!(outcome.stdout, b"done\n");
    let stats = outcome.stats.unwrap();
    assert!(
        stats.peak_memory_bytes <= SMALL_MEMORY_BYTES && stats.allocated_bytes > 10 * SMALL_MEMORY_BYTES,
        "{stats}"
    );
}

#[test]
fn the_discount_function_fits_in_ten_megabytes() {
    let folder = source("../../examples/discount");
    let (entry, input) = (folder.join("discount.js"), std::fs::read(folder.join("cart.json")).unwrap());
    let unlimited =
        Program::new(&entry, &Options::default(), RunOptions { input: input.clone(), stats: true, ..captured() });
    let expected = unlimited.run(&[]);
    assert!(expected.stdout.starts_with(b"{") && expected.stats.unwrap().peak_memory_bytes <= SMALL_MEMORY_BYTES);

    // Here the stack is the one that `aotc run` chooses.
    let how = RunOptions { input, ..in_small_memory() };
    for options in [Options::default(), with_heap(Target::Wasm, 1 << 20)] {
        let outcome = aotc::run(&entry, &options, &how).unwrap();
        assert_eq!((outcome.status, &outcome.stdout), (Status::Exited(0), &expected.stdout));
    }
}

#[test]
fn long_chains_take_no_stack_and_linear_time() {
    assert_eq!(Program::new(&source("chains.js"), &native(), captured()).output(&["1000000"]), "done\n");

    let program = Program::new(&source("chains.js"), &Options::default(), RunOptions { stats: true, ..captured() });
    let [short, long] = ["10000", "80000"].map(|links| {
        let outcome = program.run(&[links]);
        assert_eq!(outcome.stdout, b"done\n");
        outcome.stats.unwrap().fuel.unwrap()
    });
    assert!(long < 14 * short, "eight times the links took {long} instructions, against {short}");
}

/// Each kind runs alone, since the garbage of others would bring on the collections that hide a leak.
#[test]
fn churn_leaves_the_heap_small() {
    const MOST_BYTES: u64 = 48_000_000;
    let program = Program::new(&source("churn.mjs"), &native(), captured());
    let kinds = program.output(&[]);
    assert!(kinds.lines().count() > 10);
    for kind in kinds.lines() {
        let output = program.output(&[kind]);
        let peaks: Vec<u64> = output.split_whitespace().map(|bytes| bytes.parse().unwrap()).collect();
        let (earlier, later) = peaks.split_at(peaks.len() / 2);
        let [earlier, later] = [earlier, later].map(|half| *half.iter().max().unwrap());
        assert!(later < MOST_BYTES && later < earlier + earlier / 3, "{kind}: {output}");
    }
}
