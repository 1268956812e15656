//! The repository's chores, run as `cargo xtask COMMAND`.

mod kernel;

use std::path::Path;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Rebuild runtime/kernel.wasm with the pinned compiler
    Kernel(kernel::Options),
}

/// The root of the repository.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies inside the repository")
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Kernel(options) => kernel::run(&options),
    }
}
