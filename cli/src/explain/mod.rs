//! Tells a programmer what the optimiser made of a program: as text or as a page.

mod html;
mod text;

use crate::build::{with_inputs, with_program};
use crate::output::Output;
use crate::{Error, Options, Target};
use aotc_ir::high::Program;
use aotc_midend::explain::{Explanation, File, Kind, Tier};
use std::path::Path;

/// What a report covers. By default, the costliest lines outside `node_modules`.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Every remark. A page always has them all.
    pub all: bool,
    /// The files of packages too.
    pub packages: bool,
    /// Only the files whose names contain this, in packages or not.
    pub file: Option<String>,
}

impl Selection {
    fn covers(&self, name: &str) -> bool {
        match &self.file {
            Some(part) => name.contains(part),
            None => self.packages || package_of(name).is_none(),
        }
    }

    fn files<'a>(&self, explanation: &'a Explanation) -> Result<Vec<&'a File>, Error> {
        let files: Vec<&File> = explanation.files.iter().filter(|file| self.covers(&file.name)).collect();
        match &self.file {
            Some(part) if files.is_empty() => {
                Err(Error::Request(format!("no file of the program has `{part}` in its path")))
            }
            _ => Ok(files),
        }
    }
}

/// The name of the package that a file lies in.
fn package_of(file: &str) -> Option<&str> {
    let (start, folder) = file.rmatch_indices("node_modules/").find(|&(at, _)| at == 0 || file[..at].ends_with('/'))?;
    let path = &file[start + folder.len()..];
    let end = path.match_indices('/').nth(usize::from(path.starts_with('@')));
    Some(end.map_or(path, |(end, _)| &path[..end]))
}

fn label(kind: Kind) -> &'static str {
    match kind {
        Kind::Function => "function",
        Kind::Generic => "generic",
        Kind::Allocation => "allocation",
        Kind::Call => "call",
        Kind::Lookup => "lookup",
        Kind::Check => "checks",
    }
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// How many functions of the files are in each tier. A top level counts as one.
fn summary(files: &[&File]) -> String {
    let tiers = || files.iter().flat_map(|file| &file.functions).map(|function| function.tier);
    let [optimised, inlined, generic] =
        [Tier::Optimised, Tier::Inlined, Tier::Generic].map(|wanted| tiers().filter(|&tier| tier == wanted).count());
    let (functions, files) = (count(tiers().count(), "function"), count(files.len(), "file"));
    format!("{functions} in {files}: {optimised} optimised, {inlined} inlined into their callers, {generic} generic")
}

/// Says what became of each function of the program, and what still costs time on each line.
fn explain(entry: &Path, options: &Options) -> Result<Explanation, Error> {
    with_program(entry, options, |program| Ok(aotc_midend::explain::explain(program, &options.for_midend(), None)?.0))
}

/// The same as a report for a terminal.
pub fn explain_text(entry: &Path, options: &Options, selection: &Selection) -> Result<String, Error> {
    text::report(&explain(entry, options)?, selection)
}

/// Writes one self-contained page, with each function's source beside its IR after each pass and its final code.
pub fn explain_html_file(entry: &Path, output: &Path, options: &Options, selection: &Selection) -> Result<(), Error> {
    with_inputs(entry, options, |program, inputs| {
        Output::new(output, &inputs)?.write(page(entry, program, options, selection)?.as_bytes(), false)
    })
}

fn page(entry: &Path, program: Program, options: &Options, selection: &Selection) -> Result<String, Error> {
    let covers = |name: &str| selection.covers(name);
    let (explanation, module) = aotc_midend::explain::explain(program, &options.for_midend(), Some(&covers))?;
    let module = module.expect("a program with stages is linked");
    let code = match options.target {
        Target::X86_64 => aotc_backend_x64::disassemble(&module),
        Target::Wasm => {
            let wasm = aotc_backend_wasm::compile(&module).map_err(|error| Error::Request(error.to_string()))?;
            aotc_backend_wasm::to_text(&wasm)
        }
    };
    let title = entry.file_name().unwrap_or_default().to_string_lossy();
    Ok(html::page(&title, &selection.files(&explanation)?, &code, options.target))
}

#[cfg(test)]
mod tests {
    use super::package_of;

    #[test]
    fn finds_the_innermost_package() {
        assert_eq!(package_of("../node_modules/a/node_modules/@b/c/d/e.js"), Some("@b/c"));
        assert_eq!(package_of("node_modules/a/index.js"), Some("a"));
        assert_eq!(package_of("my_node_modules/a/index.js"), None);
    }
}
