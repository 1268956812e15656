//! Training runs.

use super::Profile;
use crate::build::with_inputs;
use crate::output::Output;
use crate::{Error, Grant, Level, Options, Outcome, RunOptions, Status, Target};
use aotc_midend::profile::Training;
use std::path::Path;
use std::sync::Arc;

/// Where a Wasm program finds the folder for its records.
const WASM_FOLDER: &str = "/.aotc-profile";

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
        (Some(profile), Status::Exited(_)) => Ok((Profile { records: profile.into(), file: None }, outcome)),
        (_, status) => Err(Error::Request(format!("the program {status}, and left no profile"))),
    }
}

/// Like [`profile`], but writes a file as [`build_file`](crate::build_file) does.
pub fn profile_file(entry: &Path, output: &Path, options: &Options, how: &RunOptions) -> Result<Outcome, Error> {
    // A run may be long, so what can be refused is refused before it.
    let quiet = Options { on_warning: None, on_phase: None, ..options.clone() };
    let output = with_inputs(entry, &quiet, |_, inputs| Output::new(output, &inputs))?;
    let (profile, outcome) = profile(entry, options, how)?;
    output.write(profile.to_string().as_bytes(), false).map(|()| outcome)
}
