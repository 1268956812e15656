//! Unpacks the suite, finds its tests, and reads what each says about itself.

use anyhow::{Context, Result, ensure};
use std::fs;
use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::UNIX_EPOCH;

const FOLDERS: [&str; 3] = ["annexB", "built-ins", "language"];
/// Besides the proposals, which the suite lists itself.
const FEATURES_OUT_OF_SCOPE: [&str; 6] =
    ["Temporal", "Atomics", "SharedArrayBuffer", "cross-realm", "tail-call-optimization", "IsHTMLDDA"];
const INCLUDES_OUT_OF_SCOPE: [&str; 2] = ["resizableArrayBufferUtils.js", "wellKnownIntrinsicObjects.js"];
const MAKERS_OF_CODE: [&str; 6] =
    ["eval", "evalScript", "Function", "GeneratorFunction", "AsyncFunction", "AsyncGeneratorFunction"];

pub struct Suite {
    /// Our own copy, which we may add files to.
    pub root: PathBuf,
    proposals: Vec<String>,
}

pub struct Test {
    /// Its path below `test/`.
    pub name: String,
    pub path: PathBuf,
    pub text: String,
    pub includes: Vec<String>,
    pub negative: Option<Negative>,
    pub is_in_scope: bool,
    flags: Vec<String>,
}

pub struct Negative {
    pub phase: String,
    pub error: String,
}

impl Test {
    pub fn has_flag(&self, flag: &str) -> bool {
        self.flags.iter().any(|it| it == flag)
    }
}

/// FNV-1a with its halves folded together. It must never change, since it decides what is held out.
pub fn hash(name: &str) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(name.as_bytes());
    let hash = hasher.finish();
    hash ^ hash >> 32
}

pub fn is_held_out(name: &str) -> bool {
    hash(name).is_multiple_of(10)
}

impl Suite {
    /// Copies or unpacks `source` into `work`, unless that has been done.
    pub fn open(source: &Path, work: &Path) -> Result<Suite> {
        let archive = source.join("test262.tar.gz");
        let witness = if archive.exists() { archive.clone() } else { source.join("features.txt") };
        let changed = fs::metadata(&witness).and_then(|it| it.modified());
        let changed =
            changed.with_context(|| format!("{} holds neither test262.tar.gz nor a suite", source.display()))?;
        let identity = format!("{} {:?}", witness.canonicalize()?.display(), changed.duration_since(UNIX_EPOCH)?);
        let root = work.join(format!("suite-{:08x}", hash(&identity) as u32));
        if !root.exists() {
            let fresh = tempfile::tempdir_in(work)?;
            let status = if archive.exists() {
                Command::new("tar").arg("-xzf").arg(&archive).arg("-C").arg(fresh.path()).status()
            } else {
                let items = ["test", "harness", "features.txt"].map(|item| source.join(item));
                Command::new("cp").arg("-RL").args(items).arg(fresh.path()).status()
            };
            ensure!(status?.success(), "cannot unpack the suite");
            // Whatever a test imports is a module.
            fs::write(fresh.path().join("package.json"), r#"{ "type": "module" }"#)?;
            fs::write(fresh.path().join("empty.js"), "")?;
            // Another run may have got there first.
            fs::rename(fresh.path(), &root).or_else(|error| if root.exists() { Ok(()) } else { Err(error) })?;
        }
        let features = fs::read_to_string(root.join("features.txt"))?;
        let proposals = features.lines().take_while(|line| !line.starts_with("## Standard language features"));
        let proposals =
            proposals.filter(|line| !line.starts_with('#')).filter_map(|line| line.split_whitespace().next());
        Ok(Suite { proposals: proposals.map(str::to_owned).collect(), root })
    }

    /// The names of all tests, in order.
    pub fn names(&self) -> Result<Vec<String>> {
        let (mut names, mut folders) = (Vec::new(), Vec::from(FOLDERS.map(str::to_owned)));
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(self.root.join("test").join(&folder))? {
                let entry = entry?;
                let name = format!("{folder}/{}", entry.file_name().to_string_lossy());
                if entry.file_type()?.is_dir() {
                    folders.push(name);
                } else if name.ends_with(".js") && !name.contains("_FIXTURE") {
                    names.push(name);
                }
            }
        }
        names.sort();
        Ok(names)
    }

    pub fn read(&self, name: &str) -> Result<Test> {
        let path = self.root.join("test").join(name);
        let text = fs::read_to_string(&path).with_context(|| format!("cannot read {name}"))?;
        let (metadata, code) = (text.split_once("/*---").and_then(|(_, rest)| rest.split_once("---*/")))
            .with_context(|| format!("{name} has no metadata"))?;
        let includes = values(metadata, "includes");
        let negative = values(metadata, "negative");
        let field = |key| Some(negative.iter().find_map(|line| line.strip_prefix(key))?.trim().to_owned());
        let is_excluded = |feature: &String| {
            self.proposals.contains(feature)
                || feature.split('.').next().is_some_and(|it| FEATURES_OUT_OF_SCOPE.contains(&it))
        };
        let is_in_scope = !values(metadata, "features").iter().any(is_excluded)
            && !includes.iter().any(|it| INCLUDES_OUT_OF_SCOPE.contains(&it.as_str()))
            && !makes_code(code);
        let negative = field("phase:").zip(field("type:")).map(|(phase, error)| Negative { phase, error });
        Ok(Test {
            name: name.to_owned(),
            path,
            flags: values(metadata, "flags"),
            includes,
            negative,
            is_in_scope,
            text,
        })
    }
}

/// The items of a list in YAML, or the lines of a table, under a key at the top level.
fn values(metadata: &str, key: &str) -> Vec<String> {
    let mut lines = metadata.split(['\r', '\n']).filter(|line| !line.trim().is_empty()).peekable();
    let margin = lines.peek().map_or("", |line| &line[..line.len() - line.trim_start().len()]);
    let mut lines = lines.map(|line| line.strip_prefix(margin).unwrap_or(line));
    let Some(first) = lines.find_map(|line| line.strip_prefix(key)?.strip_prefix(':')) else { return Vec::new() };
    let lines = std::iter::once(first).chain(lines.take_while(|line| line.starts_with([' ', '-'])));
    let items = lines.flat_map(|line| line.split(',')).map(|item| item.trim_matches([' ', '[', ']', '-']));
    items.filter(|item| !item.is_empty()).map(str::to_owned).collect()
}

/// Whether the code seems to call `eval` or the like: as `eval(…)`, `(0, eval)(…)`, `eval?.(…)` or `eval.call(…)`.
fn makes_code(code: &str) -> bool {
    code.lines().filter(|line| !line.trim_start().starts_with("//")).any(|line| {
        MAKERS_OF_CODE.iter().flat_map(|name| line.match_indices(name)).any(|(at, name)| {
            let (before, after) = (&line[..at], line[at + name.len()..].trim_start());
            !before.ends_with(|c: char| c.is_alphanumeric() || c == '_' || c == '$')
                && !before.ends_with("function ")
                && ["(", ")(", "?.(", ".call(", ".apply("].iter().any(|call| after.starts_with(call))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_form_of_metadata() {
        let metadata =
            "\ninfo: |\n  flags: [raw]\nflags: [a, b-c]\r\nfeatures:\n  - x\n  - y\nnegative:\n  phase: parse\n";
        assert_eq!(values(metadata, "flags"), ["a", "b-c"]);
        assert_eq!(values(metadata, "features"), ["x", "y"]);
        assert_eq!(values(metadata, "negative"), ["phase: parse"]);
        assert!(values(metadata, "includes").is_empty());
    }

    #[test]
    fn tells_calls_of_eval_from_mentions() {
        assert!(["eval('1')", "(0, eval)(x)", "new Function (x)", "$262.evalScript(x)"].into_iter().all(makes_code));
        assert!(!["// eval(x)", "isFunction(x)", "eval = 1", "function eval() {}"].into_iter().any(makes_code));
    }
}
