//! Holds loops whose temporaries do not escape to allocating nothing on each trip.

use aotc::{Options, RunOptions, Status, Target};

/// What the programs' set-up and output may take. One small object on each trip of one loop would be five times this.
const BUDGET_BYTES: u64 = 64 << 10;

#[test]
fn temporaries_are_not_allocated() {
    let programs = aotc_tests::programs_in(&aotc_tests::programs_folder().join("optimiser/temporaries")).unwrap();
    assert!(!programs.is_empty());
    let how = RunOptions { capture: true, quick_start: true, stats: true, ..RunOptions::default() };
    for (program, target) in programs.iter().flat_map(|it| [(it, Target::Wasm), (it, Target::X86_64)]) {
        let outcome = aotc::run(&program.entry, &Options { target, ..Options::default() }, &how).unwrap();
        assert_eq!(outcome.status, Status::Exited(0), "{} on {target}", program.name);
        let stats = outcome.stats.unwrap();
        assert!(stats.allocated_bytes <= BUDGET_BYTES, "{} on {target}: {stats:?}", program.name);
        assert_eq!(stats.side_exits, 0, "{} on {target}", program.name);
    }
}
