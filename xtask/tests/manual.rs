//! That the manual leads only to pages, headings and files that exist.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Each page, with its text outside blocks of code.
fn pages() -> Vec<(PathBuf, String)> {
    let mut paths = aotc_tests::files_with_extension(&root().join("docs"), "md").unwrap();
    paths.extend(["README.md", "CONTRIBUTING.md", "NOTICE.md", "bench/README.md"].map(|name| root().join(name)));
    let prose = |path: &Path| fs::read_to_string(path).unwrap().split("```").step_by(2).collect();
    paths.into_iter().map(|path| (path.clone(), prose(&path))).collect()
}

fn has_anchor(page: &Path, anchor: &str) -> bool {
    let spell = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
    };
    fs::read_to_string(page).unwrap().lines().any(|line| line.starts_with('#') && spell(line) == anchor)
}

#[test]
fn links_lead_somewhere() {
    for (page, text) in pages() {
        for link in text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0)) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            let is_sound = target.exists() && (anchor.is_empty() || has_anchor(&target, anchor));
            assert!(is_sound || link.starts_with("https://"), "{} links to {link}", page.display());
        }
    }
}

#[test]
fn named_files_exist() {
    // Capitals mark what the reader is to fill in, as in `tests/ir/NAME/`.
    let is_literal =
        |text: &str| text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "/.-_".contains(c));
    let is_ours = |text: &str| {
        text.split_once('/').is_some_and(|(top, _)| !top.is_empty() && root().join(top).join("Cargo.toml").exists())
    };
    for (page, text) in pages() {
        for path in text.split('`').skip(1).step_by(2).filter(|text| is_literal(text) && is_ours(text)) {
            assert!(root().join(path).exists(), "{} names {path}", page.display());
        }
    }
}

#[test]
fn the_readme_lists_every_page() {
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    for (page, _) in pages().iter().filter(|(page, _)| page.starts_with(root().join("docs"))) {
        let name = page.strip_prefix(root()).unwrap().display();
        assert!(readme.contains(&format!("]({name})")), "the README lacks {name}");
    }
}
