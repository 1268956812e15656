//! Lists the files under `builtins/` and `modules/`, for `BUILTINS` and `MODULES` to embed.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    ["builtins", "modules"].into_iter().try_for_each(list)
}

fn list(top: &str) -> io::Result<()> {
    println!("cargo::rerun-if-changed={top}");
    let root = env::current_dir()?;
    let mut names = Vec::new();
    let mut folders = vec![root.join(top)];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "ts") {
                let relative = path.strip_prefix(&root).map_err(io::Error::other)?;
                names.push(relative.to_string_lossy().replace('\\', "/"));
            }
        }
    }
    // Only `tsc` reads these.
    names.retain(|name| !name.ends_with(".check.ts"));
    names.sort();

    let mut table = String::from("&[\n");
    for name in names {
        writeln!(table, "    ({name:?}, include_str!({:?})),", root.join(&name)).map_err(io::Error::other)?;
    }
    table.push(']');
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(out.join(format!("{top}.rs")), table)
}
