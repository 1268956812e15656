//! The profiles that training runs give, and that builds use.

mod json;
#[cfg(feature = "run")]
pub mod training;

use crate::{Diagnostic, Error, Options};
use aotc_ir::high::Program;
use aotc_midend::profile::{self, Profiling};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A build warns if more than one in this many of the profile's functions have changed.
const STALE_SHARE: usize = 4;

/// What a training run met. It serves for any target, and never changes what a program prints.
///
/// Displays as the text of its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    records: Arc<profile::Profile>,
    /// What it was read from.
    pub(crate) file: Option<PathBuf>,
}

impl Profile {
    /// Reads a file that `aotc profile` wrote.
    pub fn read(path: &Path) -> Result<Profile, Error> {
        let text = std::fs::read_to_string(path).map_err(|error| Error::file("read", path, error))?;
        let records = json::parse(text.trim_start_matches('\u{FEFF}').as_bytes()).map_err(|fault| {
            Error::file("use the profile", path, format_args!("{fault}\nhelp: make it again with `aotc profile`"))
        })?;
        Ok(Profile { records: records.into(), file: Some(path.to_owned()) })
    }

    /// A warning, if much of the profile is for code that the program does not have.
    pub(crate) fn warning(&self, entry: &Path, program: &Program) -> Option<Diagnostic> {
        let (changed, all) = self.records.staleness(program);
        (changed > all / STALE_SHARE).then(|| Diagnostic {
            message: format!("{changed} of the {all} functions that ran in the profile have changed or gone"),
            file: entry.display().to_string(),
            notes: vec!["this can only cost speed".into()],
            help: Some("make it again with `aotc profile`".into()),
            ..Diagnostic::default()
        })
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        json::write(&self.records, f)
    }
}

impl Options {
    pub(crate) fn profiling(&self) -> Profiling {
        match (&self.training, &self.profile) {
            (Some(training), _) => Profiling::Train(training.clone()),
            (None, Some(profile)) => Profiling::Use(profile.records.clone()),
            (None, None) => Profiling::Off,
        }
    }
}
