//! Compiles JavaScript and TypeScript ahead of time, to a WASI module or a static x86-64 Linux executable.
//!
//! [`build_file`] writes a file and [`build`] gives the bytes. Both take [`Options`], whose defaults are those of
//! `aotc build`, and fail with an [`Error`] that displays as the command's message.
//!
//! # In a build script
//!
//! ```no_run
#![doc = include_str!("../examples/build_script.rs")]
//! ```
//!
//! # Features
//!
//! Both are on by default. A build script needs neither, and without them Cargo does not compile wasmtime.
//!
//! | Feature | What it adds |
//! | --- | --- |
//! | `run` | `run` and `Runnable`, which run a program, and `profile`, which trains one. |
//! | `command` | The `aotc` command. It implies `run`. |

#![warn(missing_docs)]

mod build;
mod error;
#[doc(hidden)]
mod explain;
mod interface;
mod options;
mod output;
mod profile;
#[cfg(feature = "run")]
mod run;
#[doc(hidden)]
mod size_report;
mod stack;

pub use aotc_frontend::{Diagnostic, SourceType};
pub use build::{build, build_file};
pub use error::{Error, Warning};
pub use interface::Interface;
pub use options::{Level, Options, Target};
pub use profile::Profile;
#[cfg(feature = "run")]
pub use {
    profile::training::profile,
    run::{Grant, Outcome, RunOptions, Runnable, Stats, Status, run},
};

// The rest is for the command and the tests alone, and may change in any release.
#[cfg(feature = "run")]
#[doc(hidden)]
pub use profile::training::profile_file;
#[doc(hidden)]
pub use {
    aotc_frontend::{Part, PartFault},
    aotc_midend::{Stress, explain::Journal, optional_passes},
    build::{build_file_with_report, emit, emit_file},
    explain::{Selection, explain_html_file, explain_text},
    options::Emit,
    size_report::SizeReport,
};
