//! The programs under `tests/programs`.
//!
//! A program is `NAME.js` (or `.mjs`, `.cjs`, `.ts`, `.mts`, `.tsx`), or a folder `NAME` with such a `main`. Its expected
//! output is `NAME.out`. It must exit with 0, unless its first line is a comment such as `// status: 1`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

const EXTENSIONS: [&str; 6] = ["js", "mjs", "cjs", "ts", "mts", "tsx"];

pub struct Program {
    /// Its path from `tests/programs`, with no extension.
    pub name: String,
    pub entry: PathBuf,
    /// The `.out` file, which may not exist yet.
    pub expected: PathBuf,
}

impl Program {
    pub fn expected_status(&self) -> Result<i32> {
        let source = fs::read(&self.entry).with_context(|| format!("cannot read {}", self.entry.display()))?;
        let source = String::from_utf8_lossy(&source);
        match source.lines().next().and_then(|line| line.strip_prefix("// status:")) {
            Some(status) => status.trim().parse().with_context(|| format!("{} has a bad status", self.name)),
            None => Ok(0),
        }
    }
}

pub fn programs_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("programs")
}

/// In order of name.
pub fn programs() -> Result<Vec<Program>> {
    programs_in(&programs_folder())
}

/// Those of another folder that is laid out in the same way.
pub fn programs_in(root: &Path) -> Result<Vec<Program>> {
    let main_of = |folder: &Path| {
        EXTENSIONS.iter().map(|extension| folder.join("main").with_extension(extension)).find(|main| main.is_file())
    };
    let mut programs = Vec::new();
    for path in leaves(root, |folder| main_of(folder).is_none())? {
        let is_source = EXTENSIONS.iter().any(|&extension| path.extension() == Some(extension.as_ref()));
        if let Some(entry) = main_of(&path).or_else(|| is_source.then(|| path.clone())) {
            let name = path.strip_prefix(root)?.with_extension("").display().to_string();
            programs.push(Program { name, entry, expected: path.with_extension("out") });
        }
    }
    Ok(programs)
}

/// At any depth, in order of name.
pub fn files_with_extension(root: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut paths = leaves(root, |_| true)?;
    paths.retain(|path| path.extension() == Some(extension.as_ref()));
    Ok(paths)
}

/// The files, and the folders that are not entered.
fn leaves(root: &Path, enter: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let (mut folders, mut found) = (vec![root.to_path_buf()], Vec::new());
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(&folder).with_context(|| format!("cannot list {}", folder.display()))? {
            let path = entry?.path();
            if path.is_dir() && enter(&path) { folders.push(path) } else { found.push(path) }
        }
    }
    found.sort();
    Ok(found)
}
