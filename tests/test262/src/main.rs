//! Runs Test262, as its `INTERPRETING.md` says. `docs/test262.md` gives the method.

mod case;
mod report;
mod run;
mod suite;

use anyhow::{Result, ensure};
use aotc::{Level, Stress, Target};
use case::{Case, Verdict};
use clap::{Parser, ValueEnum};
use report::Row;
use run::Runner;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Instant, SystemTime, UNIX_EPOCH};
use suite::{Suite, Test, hash, is_held_out};

const BATCH_TESTS: usize = 400;
const DAY_SECONDS: u64 = 24 * 60 * 60;

/// These loop over every character, which takes too long with a collection on each trip.
const EXHAUSTIVE: [&str; 4] = ["/property-escapes/generated/", "/CharacterClassEscapes/", "/decodeURI", "/encodeURI"];

#[derive(Clone, Copy, ValueEnum)]
enum Targets {
    #[value(name = "x86_64")]
    X86_64,
    Wasm,
    Both,
}

#[derive(Parser)]
#[command(bin_name = "cargo xtask test262")]
struct Arguments {
    /// A folder that holds test262.tar.gz, or the unpacked suite
    #[arg(long, value_name = "DIR")]
    suite: PathBuf,
    /// Run only the tests whose paths contain one of these
    filters: Vec<String>,
    #[arg(long, default_value = "both")]
    target: Targets,
    /// Skip the tests that are out of scope
    #[arg(long)]
    in_scope: bool,
    /// Run one test in N, a different share in each round
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    sample: u64,
    /// Which share --sample and --alone take [default: the number of the day]
    #[arg(long)]
    round: Option<u64>,
    /// Also compile N tests alone at -O2, and fail if a result differs from that in a batch
    #[arg(long, value_name = "N", default_value_t = 0)]
    alone: usize,
    /// Also run the tenth that is held out, and report only its rates
    #[arg(long)]
    held_out: bool,
    /// Fail if a test in scope fails that known-failures.txt does not list
    #[arg(long)]
    check: bool,
    /// Bring known-failures.txt up to date for the tests that run
    #[arg(long, conflicts_with = "check")]
    bless: bool,
    /// Compile the batches at -O2
    #[arg(long)]
    optimise: bool,
    /// Run the IR verifier after every pass
    #[arg(long)]
    verify: bool,
    /// Collect garbage at every safe point, and skip the tests that loop over all characters
    #[arg(long)]
    stress: bool,
    /// Write failures to target/test262/NAME-TARGET.txt
    #[arg(long, value_name = "NAME", default_value = "failures")]
    report: String,
}

/// A test passes only if it does in every mode.
fn combine<'c>(results: impl Iterator<Item = (&'c Case<'c>, Verdict)>) -> Verdict {
    for (case, verdict) in results {
        verdict.map_err(|reason| if case.is_strict { format!("{reason} [strict]") } else { reason })?;
    }
    Ok(())
}

fn run_in_batches(runner: &Runner, tests: &[Test]) -> Result<Vec<Row>> {
    let (mut rows, start) = (Vec::new(), Instant::now());
    for batch in tests.chunks(BATCH_TESTS) {
        let mut cases = Vec::new();
        for test in batch {
            cases.extend(Case::all_of(runner.suite, test)?);
        }
        let results: Vec<_> = cases.iter().zip(runner.together(&cases)).collect();
        for modes in results.chunk_by(|a, b| a.0.test.name == b.0.test.name) {
            let Test { name, is_in_scope, .. } = modes[0].0.test;
            rows.push(Row { name: name.clone(), is_in_scope: *is_in_scope, verdict: combine(modes.iter().cloned()) });
        }
        eprintln!("{}: {} of {} tests in {:.0?}", runner.target, rows.len(), tests.len(), start.elapsed());
    }
    Ok(rows)
}

/// Gives the number of tests whose result differs from that in `rows`.
fn compare_alone(runner: &Runner, tests: &[Test], rows: &[Row], count: usize, round: u64) -> Result<usize> {
    let mut chosen: Vec<_> = tests.iter().zip(rows).filter(|(test, _)| test.is_in_scope).collect();
    chosen.sort_by_cached_key(|(test, _)| hash(&format!("{round} {}", test.name)));
    chosen.truncate(count);
    // A build waits on the shared pool of threads, so the builds have threads of their own.
    let next = AtomicUsize::new(0);
    let work = || -> Result<Vec<String>> {
        let mut found = Vec::new();
        while let Some((test, row)) = chosen.get(next.fetch_add(1, Ordering::Relaxed)) {
            let cases = Case::all_of(runner.suite, test)?;
            let verdict = combine(cases.iter().map(|case| (case, runner.alone(case))));
            if verdict.is_ok() != row.verdict.is_ok() {
                found.push(format!("differs: {}: {verdict:?} alone, {:?} in a batch", test.name, row.verdict));
            }
        }
        Ok(found)
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let found = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().expect("no build panics")).collect::<Result<Vec<_>>>()
    });
    let mut lines = found?.concat();
    lines.sort();
    lines.iter().for_each(|line| println!("{line}"));
    let differences = lines.len();
    println!("{}: {differences} of {} tests differ when compiled alone at -O2", runner.target, chosen.len());
    Ok(differences)
}

/// Gives the number of tests that fail on just one target.
fn compare_targets(native: &[Row], wasm: &[Row]) -> usize {
    let differing = native.iter().zip(wasm).filter(|(a, b)| a.verdict.is_ok() != b.verdict.is_ok());
    let show =
        |(a, b): &(&Row, &Row)| println!("differs: {}: {:?} natively, {:?} on Wasm", a.name, a.verdict, b.verdict);
    differing.inspect(show).count()
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let work = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/test262");
    std::fs::create_dir_all(&work)?;
    let work = work.canonicalize()?;
    let suite = Suite::open(&arguments.suite, &work)?;
    let round = arguments.round.unwrap_or(SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs() / DAY_SECONDS);

    let (mut tests, mut held_out) = (Vec::new(), Vec::new());
    for name in suite.names()? {
        let is_named = arguments.filters.is_empty() || arguments.filters.iter().any(|it| name.contains(it));
        let is_sampled = hash(&name) / 10 % arguments.sample == round % arguments.sample;
        let is_too_long = arguments.stress && EXHAUSTIVE.iter().any(|folder| name.contains(folder));
        if is_named && is_sampled && !is_too_long && (arguments.held_out || !is_held_out(&name)) {
            let test = Some(suite.read(&name)?).filter(|test| test.is_in_scope || !arguments.in_scope);
            if is_held_out(&name) { &mut held_out } else { &mut tests }.extend(test);
        }
    }
    ensure!(!tests.is_empty() || !held_out.is_empty(), "no test was chosen");
    if arguments.sample > 1 || arguments.alone > 0 {
        println!("This is --round {round}.");
    }

    let targets: &[Target] = match arguments.target {
        Targets::X86_64 => &[Target::X86_64],
        Targets::Wasm => &[Target::Wasm],
        Targets::Both => &[Target::X86_64, Target::Wasm],
    };
    let level = if arguments.optimise { Level::O2 } else { Level::O0 };
    let (verify, stress) = (arguments.verify, arguments.stress.then_some(Stress::Collector));
    let (mut faults, mut results) = (0, Vec::new());
    for &target in targets {
        let runner = Runner { suite: &suite, target, level, verify, stress };
        let rows = run_in_batches(&runner, &tests)?;
        report::print_rates(&target.to_string(), &rows, 2);
        let failures = work.join(format!("{}-{target}.txt", arguments.report));
        report::write_failures(&failures, &rows)?;
        println!("The failures are in {}.", failures.display());
        if arguments.check {
            faults += report::compare_with_known(&rows)?;
        }
        if arguments.alone > 0 {
            faults += compare_alone(&Runner { level: Level::O2, ..runner }, &tests, &rows, arguments.alone, round)?;
        }
        if arguments.held_out {
            report::print_rates(&format!("{target}, held out"), &run_in_batches(&runner, &held_out)?, 1);
        }
        results.push(rows);
    }
    if let [native, wasm] = results.as_slice() {
        faults += compare_targets(native, wasm);
    }
    if arguments.bless {
        report::update_known(&results[0])?;
    }
    ensure!(faults == 0, "{faults} results are regressions, or differ where they should agree");
    Ok(())
}
