//! Measures what each pass is worth, by timing the workloads natively without it.

use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail};

use super::RUN_LIMIT;
use super::workload::{self, Workload};
use crate::compiler::{Aotc, Compiler};
use crate::process::{complete, measure};

#[derive(clap::Args)]
pub struct Options {
    /// Workloads [default: the kernels]
    names: Vec<String>,
    /// Take the best of this many runs
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    #[command(flatten)]
    compiler: Compiler,
}

fn build(aotc: &Aotc, workload: &Workload, flags: &[&str]) -> Result<tempfile::TempPath> {
    let built = tempfile::NamedTempFile::new()?.into_temp_path();
    let mut command = Command::new(aotc.path());
    complete(command.arg("build").arg(&workload.entry).args(["--target", "x86_64"]).args(flags).arg("-o").arg(&built))?;
    Ok(built)
}

fn best_time(program: &std::path::Path, workload: &Workload, runs: u32) -> Result<f64> {
    let mut best = Duration::MAX;
    for _ in 0..runs {
        let (output, usage) = measure(program, RUN_LIMIT)?;
        if let Some(difference) = aotc_tests::first_difference(&workload.expected, &output) {
            bail!("{}: {difference}", workload.name);
        }
        best = best.min(usage.time);
    }
    Ok(best.as_secs_f64())
}

pub fn run(options: &Options) -> Result<()> {
    let (aotc, mut workloads) = (options.compiler.find()?, workload::select(&options.names)?);
    workloads.retain(|workload| !options.names.is_empty() || !workload.is_library);
    let mut usual = Vec::new();
    for workload in &workloads {
        let built = build(&aotc, workload, &[])?;
        usual.push((std::fs::read(&built)?, best_time(&built, workload, options.runs)?));
    }
    println!("| Without | Geometric mean | Most affected |\n| --- | ---: | --- |");
    for pass in aotc.optional_passes()? {
        let mut ratios = Vec::new();
        for (workload, (bytes, time)) in workloads.iter().zip(&usual) {
            let built = build(&aotc, workload, &["--disable-pass", &pass])?;
            let is_same = std::fs::read(&built)? == *bytes;
            ratios
                .push((if is_same { 1.0 } else { best_time(&built, workload, options.runs)? / time }, &workload.name));
        }
        let mean = (ratios.iter().map(|ratio| ratio.0.ln()).sum::<f64>() / ratios.len() as f64).exp();
        if let Some((most, name)) = ratios.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
            println!("| `{pass}` | {mean:.2} | {name}, {most:.2} |");
        }
    }
    Ok(())
}
