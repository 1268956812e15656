//! The files that a build reads. Every read goes through here, the resolver's too, so the list is complete.

use crate::Diagnostic;
use oxc::span::Span;
use oxc_resolver::{FileMetadata, FileSystem, FileSystemOs, ResolveError};
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// The size of the largest file that is read.
const MAX_BYTES: u64 = 256 << 20;

/// Its clones share one list.
#[derive(Clone, Debug, Default)]
pub struct Inputs(Arc<Mutex<BTreeSet<PathBuf>>>);

impl Inputs {
    /// Lists a file that something else has read.
    pub fn add(&self, path: &Path) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
    }

    /// In order, each once.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    pub(crate) fn bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        // A device may have no end.
        if File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
            return Err(io::Error::other(format!("it is larger than {} MiB", MAX_BYTES >> 20)));
        }
        self.add(path);
        Ok(bytes)
    }

    /// The text of a source file, which messages call `name`.
    pub(crate) fn source(&self, path: &Path, name: &str) -> Result<String, Vec<Diagnostic>> {
        let unreadable = |error| vec![Diagnostic::in_file(name, format!("cannot read {name}: {error}"))];
        let mut text = String::from_utf8(self.bytes(path).map_err(unreadable)?).map_err(|error| {
            let offset = error.utf8_error().valid_up_to() as u32;
            let text = String::from_utf8_lossy(error.as_bytes());
            let error = Diagnostic::at(name, &text, Span::sized(offset, 1), "this file is not valid UTF-8");
            vec![error.with_help("save it as UTF-8")]
        })?;
        if text.starts_with('\u{FEFF}') {
            text.remove(0);
        }
        Ok(text)
    }
}

impl FileSystem for Inputs {
    fn new() -> Inputs {
        Inputs::default()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.bytes(path)
    }

    /// On an error the resolver would pass over a `tsconfig.json` in silence. This way UTF-16 fails as JSON.
    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        Ok(String::from_utf8_lossy(&self.bytes(path)?).into_owned())
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        FileSystemOs::metadata(path)
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        FileSystemOs::symlink_metadata(path)
    }

    fn read_link(&self, path: &Path) -> Result<PathBuf, ResolveError> {
        FileSystemOs::read_link(path)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        FileSystemOs::canonicalize(path)
    }
}
