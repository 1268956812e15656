//! Finds the file that a specifier names.
//!
//! Whatever Node finds is found. So is what TypeScript and bundlers find besides: a name without its
//! extension, a `.js` name for a `.ts` file, and the `paths` of a `tsconfig.json`.

use crate::transform::{has_extension, needs_transform};
use crate::{Inputs, Options, SourceType};
use oxc_resolver::{ResolveError, ResolveOptions, ResolverGeneric, SideEffects, TsConfig, TsconfigDiscovery};
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const SOURCE_EXTENSIONS: [&str; 9] = [".js", ".json", ".ts", ".tsx", ".jsx", ".mjs", ".cjs", ".mts", ".cts"];
/// Those that a name may leave out.
const IMPLIED_EXTENSIONS: usize = 5;

pub enum Target {
    File {
        path: PathBuf,
        /// The path with any query, which makes another instance of a module.
        key: PathBuf,
        /// Its package is installed, and says that it has no side effects.
        is_pure: bool,
    },
    /// A module of Node, by its name with `node:`.
    Host(String),
}

/// Why a specifier cannot be loaded.
#[derive(Clone)]
pub struct Unresolved {
    /// It may go into the program, so it has no path of this machine.
    pub message: String,
    pub help: Option<String>,
}

impl From<String> for Unresolved {
    fn from(message: String) -> Unresolved {
        Unresolved { message, help: None }
    }
}

pub struct Finder {
    pub inputs: Inputs,
    for_import: ResolverGeneric<Inputs>,
    for_require: ResolverGeneric<Inputs>,
    /// The `type` in the `package.json` that governs each folder.
    package_types: FxHashMap<PathBuf, Result<Option<SourceType>, String>>,
}

pub fn is_installed(path: &Path) -> bool {
    path.components().any(|part| part.as_os_str() == "node_modules")
}

pub fn has_source_extension(name: &str) -> bool {
    has_extension(name, &SOURCE_EXTENSIONS)
}

fn options(own_condition: &str, conditions: &[String]) -> ResolveOptions {
    let strings = |items: &[&str]| items.iter().map(|&item| item.to_owned()).collect::<Vec<_>>();
    let aliases: [&[&str]; 4] =
        [&[".js", ".ts", ".tsx", ".jsx"], &[".jsx", ".tsx"], &[".mjs", ".mts"], &[".cjs", ".cts"]];
    ResolveOptions {
        condition_names: [&strings(&["node", "module-sync", own_condition]), conditions].concat(),
        extensions: strings(&SOURCE_EXTENSIONS[..IMPLIED_EXTENSIONS]),
        extension_alias: aliases.map(|group| (group[0].to_owned(), strings(group))).into(),
        tsconfig: Some(TsconfigDiscovery::Auto),
        builtin_modules: true,
        node_path: false,
        ..ResolveOptions::default()
    }
}

impl Finder {
    pub fn new(Options { conditions, inputs, .. }: &Options) -> Finder {
        let for_import = ResolverGeneric::new_with_file_system(inputs.clone(), options("import", conditions));
        let for_require = for_import.clone_with_options(options("require", conditions));
        Finder { inputs: inputs.clone(), for_import, for_require, package_types: FxHashMap::default() }
    }

    pub fn find(&self, from: &Path, specifier: &str, is_import: bool) -> Result<Target, Unresolved> {
        let resolver = if is_import { &self.for_import } else { &self.for_require };
        // What `import` takes is a URL.
        let is_url = is_import && specifier.starts_with(['.', '/']);
        let name = if is_url { percent_decode_str(specifier).decode_utf8_lossy() } else { specifier.into() };
        let as_node = || resolver.resolve(from.parent().unwrap_or(from), &name);
        let with_tsconfig = || resolver.resolve_file(from, &name);
        let resolution = match needs_transform(&from.to_string_lossy()) {
            true => with_tsconfig(),
            false => as_node().or_else(|error| with_tsconfig().map_err(|_| error)),
        };
        let resolution = match resolution {
            Ok(resolution) => resolution,
            Err(ResolveError::Builtin { resolved, .. }) => return Ok(Target::Host(resolved)),
            Err(error) => return Err(explain(specifier, &error)),
        };
        let path = resolution.path().to_owned();
        let name = path.to_string_lossy();
        // `require` takes any other file for JavaScript.
        let is_foreign = is_import && path.extension().is_some() && !has_source_extension(&name);
        if is_foreign || has_extension(&name, &[".node", ".wasm"]) {
            return Err(format!("Cannot load '{specifier}': it is not JavaScript, TypeScript or JSON").into());
        }
        let side_effects = resolution.package_json().and_then(|package| package.side_effects());
        let is_pure = matches!(side_effects, Some(SideEffects::Bool(false))) && is_installed(&path);
        Ok(Target::File { key: resolution.full_path(), is_pure, path })
    }

    pub fn tsconfig(&self, file: &Path) -> Result<Option<Arc<TsConfig>>, ResolveError> {
        self.for_import.find_tsconfig(file)
    }

    /// Nothing if the syntax decides. The error says what to do about a faulty `package.json`.
    pub fn source_type(&mut self, path: &Path) -> Result<Option<SourceType>, String> {
        let name = path.to_string_lossy();
        let stated = if has_extension(&name, &[".mjs", ".mts"]) {
            Some(SourceType::Module)
        } else if has_extension(&name, &[".cjs", ".cts", ".json"]) {
            Some(SourceType::CommonJs)
        } else {
            self.package_type(path.parent().unwrap_or(path))?
        };
        // What TypeScript would compile to CommonJS is still written with `import`.
        Ok(stated.filter(|&it| it == SourceType::Module || !needs_transform(&name)))
    }

    fn package_type(&mut self, folder: &Path) -> Result<Option<SourceType>, String> {
        let mut folders = folder.ancestors().take_while(|folder| !folder.ends_with("node_modules"));
        let manifest = folders.find_map(|folder| Some(folder.join("package.json")).filter(|path| path.is_file()));
        let Some(manifest) = manifest else { return Ok(None) };
        self.package_types.entry(manifest).or_insert_with_key(|manifest| stated_type(&self.inputs, manifest)).clone()
    }
}

fn stated_type(inputs: &Inputs, manifest: &Path) -> Result<Option<SourceType>, String> {
    let text = inputs.source(manifest, "it").map_err(|errors| how_to_fix(manifest, &errors[0].message))?;
    let package: serde_json::Value =
        serde_json::from_str(&text).map_err(|error| how_to_fix(manifest, &error.to_string()))?;
    Ok(match package["type"].as_str() {
        Some("module") => Some(SourceType::Module),
        Some("commonjs") => Some(SourceType::CommonJs),
        _ => None,
    })
}

pub fn describe(error: &ResolveError) -> String {
    match error {
        ResolveError::TsconfigLoadFailed { source, .. } => describe(source),
        ResolveError::Json(error) => how_to_fix(&error.path, &error.message),
        other => other.to_string(),
    }
}

fn how_to_fix(json: &Path, fault: &str) -> String {
    format!("fix {}, which must be JSON in UTF-8: {fault}", json.display())
}

fn explain(specifier: &str, error: &ResolveError) -> Unresolved {
    let (reason, help) = match error {
        ResolveError::PackagePathNotExported { subpath, .. } => (
            format!(": its package does not export '{subpath}'"),
            Some("if it does so under a condition, name that with `--conditions`".into()),
        ),
        ResolveError::PackageImportNotDefined(..) => (": it is not among the `imports` of its package".into(), None),
        ResolveError::NotFound(_) if !specifier.starts_with(['.', '/', '#']) => {
            (String::new(), Some("packages are looked for in node_modules, so run `npm install` first".into()))
        }
        ResolveError::NotFound(_) | ResolveError::ExtensionAlias(..) => (String::new(), None),
        other => (String::new(), Some(describe(other))),
    };
    Unresolved { message: format!("Cannot find module '{specifier}'{reason}"), help }
}
