//! Installs the npm packages that a folder's programs need.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::process;

/// Does nothing if each package is there in the version that `package.json` pins.
pub fn install(folder: &Path) -> Result<()> {
    let manifest = |path: PathBuf| serde_json::from_slice::<serde_json::Value>(&fs::read(path).ok()?).ok();
    let wanted =
        manifest(folder.join("package.json")).with_context(|| format!("{} has no package.json", folder.display()))?;
    let mut packages = ["dependencies", "devDependencies"].iter().filter_map(|key| wanted[key].as_object()).flatten();
    let installed = |name: &str| manifest(folder.join("node_modules").join(name).join("package.json"));
    if packages.all(|(name, version)| installed(name).is_some_and(|package| package["version"] == *version)) {
        return Ok(());
    }
    eprintln!("installing the packages of {}", folder.display());
    let arguments = ["install", "--no-package-lock", "--no-audit", "--no-fund"];
    process::complete(Command::new("npm").args(arguments).current_dir(folder)).map(drop)
}
