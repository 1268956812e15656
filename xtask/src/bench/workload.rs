//! The programs in `bench/programs`, and those in `bench/held-out`, which run only when they are named.

use std::fs;
use std::hash::{DefaultHasher, Hash};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use aotc_tests::files_with_extension;

use crate::npm;

pub struct Workload {
    pub name: String,
    pub entry: PathBuf,
    pub expected: Vec<u8>,
    /// It imports an npm package. The others are kernels.
    pub is_library: bool,
}

pub fn folder() -> PathBuf {
    crate::root().join("bench")
}

impl Workload {
    /// Feeds the hasher all that a build depends on.
    pub fn hash_sources(&self, hasher: &mut DefaultHasher) -> Result<()> {
        let shared = files_with_extension(&folder().join("lib"), "js")?;
        for path in shared.into_iter().chain([self.entry.clone(), folder().join("package.json")]) {
            fs::read(path)?.hash(hasher);
        }
        Ok(())
    }
}

/// All of them if there are no names, kernels first. Their packages are installed.
pub fn select(names: &[String]) -> Result<Vec<Workload>> {
    let mut workloads = Vec::new();
    let held_out = fs::read_dir(folder().join("held-out"))?.filter(|_| !names.is_empty());
    for entry in fs::read_dir(folder().join("programs"))?.chain(held_out) {
        let entry = entry?.path();
        let name = entry.file_stem().unwrap_or_default().display().to_string();
        if names.is_empty() || names.contains(&name) {
            let expected = fs::read(folder().join(format!("expected/{name}.txt")));
            let expected = expected.with_context(|| format!("{name} has no expected output"))?;
            let is_library = fs::read_to_string(&entry)?.lines().any(imports_package);
            workloads.push(Workload { name, entry, expected, is_library });
        }
    }
    for name in names {
        ensure!(workloads.iter().any(|workload| workload.name == *name), "there is no workload named `{name}`");
    }
    workloads.sort_by_key(|workload| (workload.is_library, workload.name.clone()));
    if workloads.iter().any(|workload| workload.is_library) {
        npm::install(&folder())?;
    }
    Ok(workloads)
}

fn imports_package(line: &str) -> bool {
    (line.starts_with("import ") || line.starts_with("} from "))
        && line.split_once(" from \"").is_some_and(|(_, path)| !path.starts_with('.'))
}
