//! Compiles JavaScript and TypeScript ahead of time, to a WASI module or a static x86-64 Linux
//! executable, and runs the result.
//!
//! ```no_run
//! use aotc::{Options, RunOptions, Target};
//! use std::path::Path;
//!
//! let options = Options { target: Target::X86_64, ..Options::default() };
//! aotc::build_file(Path::new("main.ts"), Path::new("main"), &options)?;
//!
//! let outcome = aotc::run(Path::new("main.ts"), &options, &RunOptions { capture: true, ..RunOptions::default() })?;
//! println!("{}", String::from_utf8_lossy(&outcome.stdout));
//! # Ok::<(), aotc::Error>(())
//! ```

mod build;
mod error;
mod explain;
mod interface;
mod options;
mod output;
mod profile;
mod run;
mod size_report;

pub use aotc_frontend::{Diagnostic, Part, PartFault, SourceType};
pub use aotc_midend::explain as explanation;
pub use aotc_midend::{Stress, optional_passes};
pub use build::{build, build_file, build_file_with_report, emit, emit_file};
pub use error::{Error, Warning};
pub use explain::{Explanation, Selection, explain, explain_html, explain_html_file, explain_text};
pub use interface::Interface;
pub use options::{Emit, Level, Options, Target};
pub use profile::{Profile, profile, profile_file};
pub use run::{Grant, Outcome, RunOptions, Runnable, Stats, Status, run};
pub use size_report::{BuiltinSize, ModuleSize, SizeReport};
