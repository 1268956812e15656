//! Programs that are large in one way each, from `shapes.txt`. Each prints `true`.
//!
//! A shape starts with `=== NAME: SIZE`. What stands between `«` and `»` is repeated, with `$i` counting from zero and
//! `$j` from one, and `$n` is the number of repeats. A line `--- FILE` starts a file. The first file is the entry, and
//! is `main.mjs` unless it is named.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub struct Shape {
    pub name: &'static str,
    /// The number of repeats that aotc must be able to compile.
    pub size: usize,
    text: &'static str,
}

pub fn shapes() -> Result<Vec<Shape>> {
    let shape = |section: &'static str| {
        let (heading, text) = section.split_once('\n')?;
        let (name, size) = heading.rsplit_once(": ")?;
        Some(Shape { name, size: size.parse().ok()?, text })
    };
    let sections = include_str!("shapes.txt").split("\n=== ").skip(1);
    sections.map(|section| shape(section).with_context(|| format!("a shape has no size: {section}"))).collect()
}

impl Shape {
    pub const OUTPUT: &[u8] = b"true\n";

    /// Writes its files, and gives the entry.
    pub fn write(&self, folder: &Path, repeats: usize) -> Result<PathBuf> {
        let mut text = String::from(if self.text.starts_with("--- ") { "\n" } else { "\n--- main.mjs\n" });
        for (index, piece) in self.text.replace("$n", &repeats.to_string()).split(['«', '»']).enumerate() {
            let copies = if index % 2 == 0 { 1 } else { repeats };
            text.extend((0..copies).map(|i| piece.replace("$i", &i.to_string()).replace("$j", &(i + 1).to_string())));
        }
        let mut entry = None;
        for (name, contents) in text.split("\n--- ").filter_map(|file| file.split_once('\n')) {
            fs::write(folder.join(name), contents)?;
            entry.get_or_insert(folder.join(name));
        }
        entry.context("the shape has no file")
    }
}
