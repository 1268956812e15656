//! Checks and measures the workloads in `bench/`, whose README says what the figures mean.

pub mod builtins;
pub mod contender;
pub mod passes;
mod report;
mod variant;
pub mod workload;

use std::time::Duration;

use anyhow::{Result, ensure};
use contender::{Built, Contender, Peers};
use workload::Workload;

use crate::compiler::{Aotc, Compiler, TARGETS};
use crate::process::{self, CHECK_LIMIT, Usage};
use crate::tally::Tally;

const RUN_LIMIT: Duration = Duration::from_secs(60);
/// A program that has taken this long is not run again.
const REPEAT_BUDGET: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Options {
    /// Workloads [default: all]
    names: Vec<String>,
    /// What to compare with [default: node,bun,quickjs-wasm]
    #[arg(long, value_delimiter = ',', value_name = "NAMES", num_args = 0..=1)]
    peers: Option<Vec<String>>,
    /// Take the best of this many runs
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Give each workload so many times its rounds
    #[arg(long, value_name = "FACTOR", value_parser = clap::value_parser!(u64).range(1..))]
    scale: Option<u64>,
    /// Also build with a profile, trained on another seed
    #[arg(long)]
    profiles: bool,
    /// Only verify the output, on both targets at both levels
    #[arg(long, conflicts_with_all = ["peers", "runs", "profiles"])]
    check: bool,
    #[command(flatten)]
    compiler: Compiler,
}

/// What came of one workload for one contender.
struct Measurement {
    built: Built,
    best: Usage,
}

pub fn run(options: &Options) -> Result<()> {
    let (mut workloads, scaled) = (workload::select(&options.names)?, variant::folder()?);
    if let Some(factor) = options.scale {
        workloads =
            workloads.into_iter().map(|it| variant::scaled(it, factor, scaled.path())).collect::<Result<_>>()?;
    }
    let aotc = options.compiler.find()?;
    if options.check {
        return check(&aotc, &workloads);
    }
    let peers = Peers::find()?;
    let wasmtime = peers.as_ref().map(|peers| peers.wasmtime.as_path());
    let ours =
        |is_profiled| TARGETS.map(|target| Contender::Aotc { aotc: &aotc, target, level: 2, is_profiled, wasmtime });
    let mut contenders = Vec::from(ours(false));
    contenders.extend(ours(true).into_iter().filter(|_| options.profiles));
    contenders.extend(Contender::peers(peers.as_ref(), options.peers.as_deref())?);

    let mut rows = Vec::new();
    let mut faults = 0;
    for workload in &workloads {
        eprintln!("measuring {}", workload.name);
        let mut row = Vec::new();
        for contender in &contenders {
            let result = measure(contender, workload, options.runs, RUN_LIMIT);
            if let Err(error) = &result {
                eprintln!("{} with {}: {error:#}", workload.name, contender.name());
                faults += usize::from(matches!(contender, Contender::Aotc { .. }));
            }
            row.push(result.ok());
        }
        rows.push((workload, row));
    }
    print!("{}", report::tables(&contenders.iter().map(Contender::name).collect::<Vec<_>>(), &rows));
    if peers.is_none() {
        println!("Wasm ran in `aotc run`, so its time and memory include wasmtime's compilation.");
    }
    ensure!(faults == 0, "aotc was wrong in {faults} cases");
    Ok(())
}

fn measure(contender: &Contender, workload: &Workload, runs: u32, limit: Duration) -> Result<Measurement> {
    let built = contender.build(workload)?;
    let mut usages: Vec<Usage> = Vec::new();
    while usages.len() < runs as usize && usages.iter().map(|usage| usage.time).sum::<Duration>() < REPEAT_BUDGET {
        let (output, usage) = process::measure(&built.run, limit)?;
        aotc_tests::expect_same(&workload.expected, &output)?;
        usages.push(usage);
    }
    let best = usages.into_iter().min_by_key(|usage| usage.time).expect("there is at least one run");
    Ok(Measurement { built, best })
}

/// Verifies the output of each workload, on both targets at both levels.
pub fn check(aotc: &Aotc, workloads: &[Workload]) -> Result<()> {
    let mut tally = Tally::default();
    for workload in workloads {
        for (target, level) in TARGETS.into_iter().flat_map(|target| [(target, 0), (target, 2)]) {
            let contender = Contender::Aotc { aotc, target, level, is_profiled: false, wasmtime: None };
            let result = measure(&contender, workload, 1, CHECK_LIMIT);
            tally.add(&format!("{} {target} -O{level}", workload.name), result.map(drop));
        }
    }
    tally.finish("workloads")
}
