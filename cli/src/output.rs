//! Writes output files, so that a failure never costs the user a file.

use crate::{Error, Interface, Options};
use aotc_ir::high::Program;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

pub fn check_not_source(output: &Path, entry: &Path, options: &Options, program: &Program) -> Result<(), Error> {
    let (Ok(target), Ok(entry)) = (fs::canonicalize(output), fs::canonicalize(entry)) else { return Ok(()) };
    let is_target = |name: &str| fs::canonicalize(entry.with_file_name(name)).is_ok_and(|source| source == target);
    let is_wit = match &options.interface {
        Interface::Wit { path, .. } => {
            let is_within = fs::canonicalize(path).is_ok_and(|path| target.starts_with(path));
            is_within && (path.is_file() || target.extension().is_some_and(|extension| extension == "wit"))
        }
        _ => false,
    };
    if entry == target || is_wit || program.files.iter().any(|file| is_target(&file.name)) {
        let reason = "it is a source file of the program\nhelp: choose another name with `-o FILE`";
        return Err(Error::file("write", output, reason));
    }
    Ok(())
}

pub fn write(path: &Path, bytes: &[u8], is_executable: bool) -> Result<(), Error> {
    replace(path, bytes, is_executable).map_err(|error| Error::file("write", path, error))
}

fn replace(path: &Path, bytes: &[u8], is_executable: bool) -> io::Result<()> {
    // A device or a pipe must be written to, not replaced.
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(if is_executable { 0o777 } else { 0o666 }));
    // The kind alone, since the full error would name the temporary file.
    let mut file = builder.tempfile_in(path.parent().unwrap_or(&path)).map_err(|error| error.kind())?;
    file.write_all(bytes)?;
    file.persist(&path)?;
    Ok(())
}
