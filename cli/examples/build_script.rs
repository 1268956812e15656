//! A `build.rs` that compiles `js/main.ts` for `include_bytes!(concat!(env!("OUT_DIR"), "/main.wasm"))`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

fn main() -> ExitCode {
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let options = aotc::Options {
        level: aotc::Level::Os,
        on_warning: Some(|warning| println!("cargo::warning={warning}")),
        ..Default::default()
    };
    match aotc::build_file(Path::new("js/main.ts"), &folder.join("main.wasm"), &options) {
        Ok(inputs) => {
            for input in inputs {
                println!("cargo::rerun-if-changed={}", input.display());
            }
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
