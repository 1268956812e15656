//! Writes output files, so that a failure never costs the user a file.
//!
//! The bytes go to a new file in the same folder, which then takes the output's name in one step. On Linux that file
//! has no name until it is whole, so a build that is killed leaves nothing behind.

use crate::Error;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// A place that can be written, and that is no input of the build.
pub struct Output {
    /// As the user gave it.
    name: PathBuf,
    kind: Kind,
}

enum Kind {
    StandardOutput,
    /// A device or a pipe, which must be written to and not replaced.
    Stream,
    /// Its path, behind any links.
    File(PathBuf),
}

impl Output {
    /// Refuses now what would fail after a long build.
    pub fn new(name: &Path, inputs: &[PathBuf]) -> Result<Output, Error> {
        let kind = Kind::of(name, inputs).map_err(|error| {
            Error::file("write", name, format_args!("{error}\nhelp: choose another with `-o FILE`"))
        })?;
        Ok(Output { name: name.to_owned(), kind })
    }

    pub fn write(&self, bytes: &[u8], is_executable: bool) -> Result<(), Error> {
        let written = match &self.kind {
            Kind::StandardOutput => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Kind::Stream => fs::write(&self.name, bytes),
            Kind::File(path) => replace(path, bytes, if is_executable { 0o777 } else { 0o666 }),
        };
        match written {
            // A reader that leaves early, as `head` does, is no error.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::file("write", &self.name, error)),
            _ => Ok(()),
        }
    }
}

impl Kind {
    fn of(name: &Path, inputs: &[PathBuf]) -> io::Result<Kind> {
        let existing = fs::metadata(name).ok();
        if name == "-" {
            return Ok(Kind::StandardOutput);
        } else if name.is_dir() || name.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("it is a folder"));
        } else if name.is_file() && inputs.iter().any(|input| is_same_file(name, input)) {
            return Err(io::Error::other("it is a source file of the program, or another input of the build"));
        } else if existing.as_ref().is_some_and(is_standard_output) {
            return Ok(Kind::StandardOutput);
        } else if existing.is_some_and(|existing| !existing.is_file()) {
            return Ok(Kind::Stream);
        }
        let path = behind_links(name)?;
        match tempfile::tempfile_in(folder_of(&path)).map_err(|error| error.kind()) {
            Ok(_) => Ok(Kind::File(path)),
            Err(_) if !folder_of(&path).is_dir() => Err(io::Error::other("its folder does not exist")),
            Err(kind) => Err(io::Error::other(format!("no file can be made in its folder: {kind}"))),
        }
    }
}

/// The last link may lead to a file that does not exist yet.
fn behind_links(name: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(name)?;
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path.set_file_name(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("it is a link that leads to itself"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

#[cfg(unix)]
fn identity(file: &fs::Metadata) -> (u64, u64) {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    cfg_select! {
        unix => { fs::metadata(a).is_ok_and(|a| fs::metadata(b).is_ok_and(|b| identity(&a) == identity(&b))) }
        _ => { fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| a == b)) }
    }
}

/// Opening that again would fail for a socket, and would empty a file that the shell appends to.
fn is_standard_output(file: &fs::Metadata) -> bool {
    cfg_select! {
        unix => { fs::metadata("/dev/stdout").is_ok_and(|stdout| identity(&stdout) == identity(file)) }
        _ => { false }
    }
}

fn replace(path: &Path, bytes: &[u8], mode: u32) -> io::Result<()> {
    let mut names = tempfile::Builder::new();
    names.prefix(".aotc-");
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};
        use std::os::fd::AsRawFd;

        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        if let Ok(mut file) = open(folder_of(path), flags, Mode::from_raw_mode(mode)).map(File::from) {
            file.write_all(bytes)?;
            let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
            let link = |name: &Path| Ok(linkat(CWD, &handle, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
            if let Ok(named) = names.make_in(folder_of(path), link) {
                // Nobody can start an executable that is open for writing.
                drop(file);
                return Ok(named.persist(path)?);
            }
        }
    }
    #[cfg(unix)]
    names.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    // The kind alone, since the full error would name the temporary file.
    let (mut file, name) = names.tempfile_in(folder_of(path)).map_err(|error| error.kind())?.into_parts();
    file.write_all(bytes)?;
    // A network file system may report a full disk no sooner.
    file.sync_data()?;
    drop(file);
    Ok(name.persist(path)?)
}
