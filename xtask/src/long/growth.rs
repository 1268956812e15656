//! Builds each of the large programs at a tenth of its size and at all of it, compares the costs, and runs the result.

use std::process::Command;

use anyhow::{Result, ensure};
use aotc_tests::Shape;

use crate::compiler::{Aotc, TARGETS};
use crate::process::{CHECK_LIMIT, Usage, measure, measure_command};
use crate::tally::Tally;

/// Linear growth gives 10, and somewhat more once the data outgrows the caches. Quadratic growth gives 100.
const MOST_TIME_RATIO: f64 = 25.0;
const MOST_MEMORY_RATIO: f64 = 15.0;
/// It runs as deep as it is long, which is too deep for Node's stack as well.
const NEEDS_STACK: &str = "chain of CommonJS";

pub fn check(aotc: &Aotc) -> Result<()> {
    let mut tally = Tally::default();
    for shape in aotc_tests::shapes()? {
        for target in TARGETS {
            tally.add(&format!("growth of {} on {target}", shape.name), check_shape(aotc, &shape, target));
        }
    }
    tally.finish("shapes")
}

fn check_shape(aotc: &Aotc, shape: &Shape, target: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let output = folder.path().join(if target == "wasm" { "out.wasm" } else { "out" });
    let build = |repeats: usize| -> Result<Usage> {
        let mut command = Command::new(aotc.path());
        command.arg("build").arg(shape.write(folder.path(), repeats)?).args(["--target", target, "-o"]).arg(&output);
        if shape.name == NEEDS_STACK {
            command.args(["--stack-size", "8M"]);
        }
        Ok(measure_command(&mut command, CHECK_LIMIT)?.1)
    };
    let (small, large) = (build(shape.size / 10)?, build(shape.size)?);
    let time = large.processor_time.div_duration_f64(small.processor_time);
    let memory = large.peak_bytes as f64 / small.peak_bytes as f64;
    let (seconds, megabytes) = (large.processor_time.as_secs_f64(), large.peak_bytes / 1_000_000);
    println!("{} x {}: {seconds:.1} s ({time:.1} times), {megabytes} MB ({memory:.1} times)", shape.size, shape.name);

    let (printed, _) = match target {
        "wasm" => measure_command(Command::new(aotc.path()).arg("run").arg(&output), CHECK_LIMIT)?,
        _ => measure(&output, CHECK_LIMIT)?,
    };
    aotc_tests::expect_same(Shape::OUTPUT, &printed)?;
    ensure!(time <= MOST_TIME_RATIO && memory <= MOST_MEMORY_RATIO, "the cost grows faster than the program");
    Ok(())
}
