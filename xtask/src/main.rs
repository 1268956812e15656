//! The repository's chores, run as `cargo xtask COMMAND`.

mod bench;
mod compiler;
mod examples;
mod fuzz;
mod kernel;
mod long;
mod npm;
mod process;
mod record;
mod tally;
mod test262;

use std::path::Path;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Rebuild runtime/kernel.wasm with the pinned compiler
    Kernel(kernel::Options),
    /// Measure the workloads in bench/ beside other engines, or only check their output
    Bench(bench::Options),
    /// Time each family of built-ins beside Node, on a small and a large input
    BenchBuiltins(bench::builtins::Options),
    /// Time the workloads without each optional pass in turn
    BenchPasses(bench::passes::Options),
    /// Run the discount function and the library in examples/, from each of their hosts
    Examples(examples::Options),
    /// Compare generated programs across targets, levels, stress modes and Node
    Fuzz(fuzz::Options),
    /// Run the checks that are too slow for the test suite
    Long(long::Options),
    /// Refresh the expected output of test programs from Node
    Record(record::Options),
    /// Run Ecma's conformance suite
    #[command(disable_help_flag = true)]
    Test262(test262::Options),
}

/// The root of the repository.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies inside the repository")
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Kernel(options) => kernel::run(&options),
        Command::Bench(options) => bench::run(&options),
        Command::BenchBuiltins(options) => bench::builtins::run(&options),
        Command::BenchPasses(options) => bench::passes::run(&options),
        Command::Examples(options) => examples::run(&options),
        Command::Fuzz(options) => fuzz::run(&options),
        Command::Long(options) => long::run(&options),
        Command::Record(options) => record::run(&options),
        Command::Test262(options) => test262::run(&options),
    }
}
