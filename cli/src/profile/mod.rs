//! Training runs, and the profiles that they give.

mod json;

use crate::build::with_program;
use crate::{Diagnostic, Error, Grant, Level, Options, Outcome, RunOptions, Status, Target, output};
use aotc_ir::high::Program;
use aotc_midend::profile::{self, Profiling, Training};
use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// A build warns if more than one in this many of the profile's functions have changed.
const STALE_SHARE: usize = 4;
/// Where a Wasm program finds the folder for its records.
const WASM_FOLDER: &str = "/.aotc-profile";

/// What a training run met. It serves for any target, and never changes what a program prints.
///
/// Displays as the text of its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile(Arc<profile::Profile>);

impl Profile {
    pub fn read(path: &Path) -> Result<Profile, Error> {
        let bytes = std::fs::read(path).map_err(|error| Error::file("read", path, error))?;
        json::parse(&bytes).map(|profile| Profile(profile.into())).map_err(|fault| {
            Error::file("use the profile", path, format_args!("{fault}\nhelp: make it again with `aotc profile`"))
        })
    }

    /// A warning, if much of the profile is for code that the program does not have.
    pub(crate) fn warning(&self, entry: &Path, program: &Program) -> Option<Diagnostic> {
        let (changed, all) = self.0.staleness(program);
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
        json::write(&self.0, f)
    }
}

impl Options {
    pub(crate) fn profiling(&self) -> Profiling {
        match (&self.training, &self.profile) {
            (Some(training), _) => Profiling::Train(training.clone()),
            (None, Some(profile)) => Profiling::Use(profile.0.clone()),
            (None, None) => Profiling::Off,
        }
    }
}

/// Runs a training build of the program once. Any exit status gives a profile, but a crash or a timeout does not.
pub fn profile(entry: &Path, options: &Options, how: &RunOptions) -> Result<(Profile, Outcome), Error> {
    let folder = tempfile::tempdir().map_err(|error| Error::Request(format!("cannot make a folder: {error}")))?;
    let (records, mut how) = (folder.path().join("records"), how.clone());
    let training = Arc::new(if options.target == Target::Wasm {
        how.folders.push(Grant { folder: folder.path().into(), seen_as: Some(WASM_FOLDER.into()) });
        Training::new(format!("{WASM_FOLDER}/records").as_bytes())
    } else {
        Training::new(records.as_os_str().as_encoded_bytes())
    });
    // The generic bodies must be those of an optimised build, whose sites the profile is to name.
    let options = Options { level: Level::O2, profile: None, training: Some(training.clone()), ..options.clone() };

    let outcome = crate::run(entry, &options, &how)?;
    match (std::fs::read(records).ok().and_then(|records| training.profile(&records)), &outcome.status) {
        (Some(profile), Status::Exited(_)) => Ok((Profile(profile.into()), outcome)),
        (_, status) => Err(Error::Request(format!("the program {status}, and left no profile"))),
    }
}

/// Like [`profile`], but writes a file as [`build_file`](crate::build_file) does.
pub fn profile_file(entry: &Path, output: &Path, options: &Options, how: &RunOptions) -> Result<Outcome, Error> {
    // A run may be long, so what can be refused is refused before it.
    let quiet = Options { on_warning: None, on_phase: None, ..options.clone() };
    with_program(entry, &quiet, |program| output::check_not_source(output, entry, options, &program))?;
    if std::path::absolute(output).is_ok_and(|path| path.is_dir() || !path.parent().is_some_and(Path::is_dir)) {
        return Err(Error::file("write", output, "it is a folder, or lies in none"));
    }
    let (profile, outcome) = profile(entry, options, how)?;
    output::write(output, profile.to_string().as_bytes(), false).map(|()| outcome)
}
