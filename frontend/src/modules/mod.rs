//! Finds, reads and parses the files of a program, as Node would.

mod commonjs;
mod dynamic;
mod generated;
mod link;

pub use link::{Binding, Resolved};

use crate::output::Output;
use crate::scope::{FunctionId, Node, RequestKind, Scopes, VarId};
use crate::{Diagnostic, Options, Part, SourceType, parse};
use aotc_ir::high::CellId;
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};
use indexmap::IndexMap;
use link::Export;
use oxc::allocator::Allocator;
use oxc::ast::ast::Program;
use oxc::span::Span;
use oxc_resolver::{PackageType, Resolution, ResolveError, ResolveOptions, Resolver, SideEffects};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ModuleId(u32);
entity_impl!(ModuleId);

impl ModuleId {
    pub const ENTRY: ModuleId = ModuleId(0);
}

pub struct Module<'a> {
    pub source_type: SourceType,
    pub file: u32,
    pub function: FunctionId,
    syntax: &'a Program<'a>,
    /// JSON, and a module of the host, are CommonJS as far as other modules can tell.
    pub is_json: bool,
    /// The built-in object that a module of the host exports.
    pub host_object: Option<CellId>,
    /// Its package says that it need not run unless something that it exports is used.
    pub is_optional: bool,
    /// What its declarations import, in order.
    pub imports: Vec<ModuleId>,
    /// What it loads by `require` and `import()`.
    loads: IndexMap<&'a str, ModuleId>,
    /// What an `import()` of a computed name can load.
    pub choices: IndexMap<&'a str, ModuleId>,
    /// The message of the `SyntaxError` with which an `import()` of it fails.
    pub fault: Option<String>,
    exports: IndexMap<&'a str, Export<'a>>,
    stars: Vec<ModuleId>,
    /// For CommonJS: the variables that hold its properties for `import`.
    pub snapshots: IndexMap<&'a str, VarId>,
    /// The members of its namespace, in order, if any code can get that.
    pub namespace: Option<IndexMap<&'a str, Resolved>>,
}

#[derive(Default)]
pub struct Modules<'a> {
    pub all: PrimaryMap<ModuleId, Module<'a>>,
    /// What each import's variable stands for. That of a TypeScript type is missing.
    pub bindings: FxHashMap<VarId, Resolved>,
    /// What each `require` or `import()` of constant text loads, or why it cannot.
    pub requests: FxHashMap<Node, Result<ModuleId, String>>,
    /// The module that each file is.
    pub by_file: FxHashMap<u32, ModuleId>,
    /// The order in which modules run is not known before the program does.
    pub has_dynamic_order: bool,
    /// The module that each of [`Options::parts`] is.
    pub parts: Vec<ModuleId>,
}

/// A file that has been found.
struct Found {
    path: PathBuf,
    /// Stands in for the contents of the file.
    text: Option<String>,
    source_type: Option<SourceType>,
    is_optional: bool,
    host_object: Option<CellId>,
}

struct Loader<'l, 'a> {
    allocator: &'a Allocator,
    scopes: &'l mut Scopes<'a>,
    out: &'l mut Output,
    modules: Modules<'a>,
    root: PathBuf,
    for_import: Resolver,
    for_require: Resolver,
    /// By real path and query. The index of each is its module's id.
    found: IndexMap<PathBuf, Found>,
    /// Modules that are imported only so that they run.
    required: Vec<ModuleId>,
    imported: Vec<link::Import<'a>>,
    namespaces: Vec<ModuleId>,
    /// The entries, and what `require` loads.
    roots: Vec<ModuleId>,
    faults: Vec<(ModuleId, Diagnostic)>,
}

fn resolve_options(condition: &str) -> ResolveOptions {
    let strings = |items: &[&str]| items.iter().map(|&item| item.to_owned()).collect::<Vec<_>>();
    // TypeScript's own convention is to import a file by the name that it has once compiled.
    let aliases = [[".js", ".ts"], [".mjs", ".mts"], [".cjs", ".cts"]];
    ResolveOptions {
        condition_names: strings(&["node", "module-sync", condition]),
        extensions: strings(&[".js", ".json", ".ts"]),
        extension_alias: aliases.map(|pair| (pair[0].to_owned(), strings(&pair))).into(),
        builtin_modules: true,
        node_path: false,
        ..ResolveOptions::default()
    }
}

impl Found {
    fn new(path: PathBuf, resolution: Option<&Resolution>) -> Found {
        let package = resolution.and_then(Resolution::package_json);
        let source_type = match path.extension().and_then(|extension| extension.to_str()) {
            Some("mjs" | "mts") => Some(SourceType::Module),
            Some("cjs" | "cts" | "json") => Some(SourceType::CommonJs),
            _ => match package_type(&path) {
                Some(PackageType::Module) => Some(SourceType::Module),
                Some(PackageType::CommonJs) => Some(SourceType::CommonJs),
                None => None,
            },
        };
        let is_pure = package.is_some_and(|it| matches!(it.side_effects(), Some(SideEffects::Bool(false))));
        Found { is_optional: is_pure && is_installed(&path), path, text: None, source_type, host_object: None }
    }
}

fn is_installed(path: &Path) -> bool {
    path.components().any(|part| part.as_os_str() == "node_modules")
}

/// The `type` in the nearest `package.json`.
fn package_type(path: &Path) -> Option<PackageType> {
    let mut folders = path.ancestors().skip(1).take_while(|folder| !folder.ends_with("node_modules"));
    let text = folders.find_map(|folder| std::fs::read_to_string(folder.join("package.json")).ok())?;
    let package: serde_json::Value = serde_json::from_str(text.trim_start_matches('\u{FEFF}')).ok()?;
    match package.get("type")?.as_str()? {
        "module" => Some(PackageType::Module),
        "commonjs" => Some(PackageType::CommonJs),
        _ => None,
    }
}

impl<'a> Modules<'a> {
    /// Gives nothing if there was an error.
    pub fn load(
        allocator: &'a Allocator,
        entry: &Path,
        text: Option<&str>,
        options: &Options,
        scopes: &mut Scopes<'a>,
        out: &mut Output,
    ) -> Option<Modules<'a>> {
        let earlier_errors = out.errors.len();
        let path = match entry.canonicalize() {
            Ok(path) => path,
            Err(error) => {
                let name = entry.to_string_lossy();
                out.errors.push(Diagnostic::in_file(&name, format!("cannot read {name}: {error}")));
                return None;
            }
        };
        let for_import = Resolver::new(resolve_options("import"));
        let mut loader = Loader {
            allocator,
            scopes,
            out,
            modules: Modules::default(),
            root: path.parent().unwrap_or(&path).to_owned(),
            for_require: for_import.clone_with_options(resolve_options("require")),
            for_import,
            found: IndexMap::new(),
            required: Vec::new(),
            imported: Vec::new(),
            namespaces: Vec::new(),
            roots: Vec::new(),
            faults: Vec::new(),
        };
        let mut found = Found::new(path.clone(), None);
        found.source_type = options.source_type.or(found.source_type);
        found.text = text.map(str::to_owned);
        loader.add_entry(found);
        for Part { path, text, source_type } in &options.parts {
            let (path, text) = (path.canonicalize().unwrap_or_else(|_| path.clone()), Some(text.clone()));
            let found = Found { path, text, source_type: Some(*source_type), is_optional: false, host_object: None };
            let id = loader.add_entry(found);
            loader.modules.parts.push(id);
            loader.modules.has_dynamic_order = true;
        }
        while loader.modules.all.len() < loader.found.len() {
            if let Err(errors) = loader.read_next() {
                loader.out.errors.extend(errors);
                return None;
            }
        }
        loader.settle_faults();
        if loader.out.errors.len() == earlier_errors {
            loader.read_function_texts();
            loader.link();
            loader.settle_faults();
            loader.find_cycles();
        }
        (loader.out.errors.len() == earlier_errors).then_some(loader.modules)
    }

    /// The modules that the entry imports, in the order in which they run, and then the entry.
    pub fn static_order(&self) -> Vec<ModuleId> {
        let mut is_seen = SecondaryMap::<ModuleId, bool>::new();
        let (mut order, mut stack) = (Vec::new(), vec![(ModuleId::ENTRY, 0)]);
        is_seen[ModuleId::ENTRY] = true;
        while let Some((module, next)) = stack.pop() {
            match self.all[module].imports.get(next) {
                None => order.push(module),
                Some(&import) => {
                    stack.push((module, next + 1));
                    if !std::mem::replace(&mut is_seen[import], true) {
                        stack.push((import, 0));
                    }
                }
            }
        }
        order
    }
}

impl<'a> Loader<'_, 'a> {
    /// Nothing can import a script, so its key is one that no file has.
    fn add_entry(&mut self, found: Found) -> ModuleId {
        let is_script = found.source_type == Some(SourceType::Script);
        let key = if is_script { self.found.len().to_string().into() } else { found.path.clone() };
        let id = ModuleId::new(self.found.insert_full(key, found).0);
        self.roots.push(id);
        id
    }

    fn relative_name(&self, path: &Path) -> String {
        let mut bases = self.root.ancestors().enumerate();
        let relative = bases.find_map(|(ups, base)| Some((ups, path.strip_prefix(base).ok()?)));
        let (ups, rest) = relative.unwrap_or((0, path));
        "../".repeat(ups) + &rest.to_string_lossy().replace('\\', "/")
    }

    fn read_next(&mut self) -> Result<(), Vec<Diagnostic>> {
        let id = self.modules.all.next_key();
        let Found { ref path, ref text, source_type, is_optional, host_object } = self.found[id.index()];
        let name = self.relative_name(path);
        let is_json = name.ends_with(".json");
        if name.ends_with(".node") || name.ends_with(".wasm") {
            return Err(vec![Diagnostic::in_file(&name, "only JavaScript, TypeScript and JSON can be imported")]);
        }
        let text = match text {
            Some(text) => text.clone(),
            None if host_object.is_some() => String::new(),
            None => parse::read(path, &name)?,
        };
        let allocator = self.allocator;
        let parse = |text: &str| parse::parse(allocator, &name, allocator.alloc_str(text), source_type);
        let first_error = self.out.errors.len();
        let parsed = if is_json { commonjs::from_json(&name, &text).and_then(|it| parse(&it)) } else { parse(&text) };
        let parsed = parsed.or_else(|errors| {
            self.out.errors.extend(errors);
            parse("")
        })?;
        let file = self.out.add_file(&name, parsed.program.source_text);
        self.scopes.hints.extend(parsed.hints.into_iter().map(|(offset, hint)| ((file, offset), hint)));
        let (function, requests, paths) =
            self.scopes.add_top_level(self.allocator, self.out, file, parsed.program, parsed.source_type);
        self.modules.all.push(Module {
            source_type: parsed.source_type,
            file,
            function,
            syntax: parsed.program,
            is_json,
            host_object,
            is_optional,
            imports: Vec::new(),
            loads: IndexMap::new(),
            choices: IndexMap::new(),
            fault: None,
            exports: IndexMap::new(),
            stars: Vec::new(),
            snapshots: IndexMap::new(),
            namespace: None,
        });
        self.modules.by_file.insert(file, id);
        self.hold_faults(id, first_error);
        self.read_declarations(id);
        self.add_choices(id, paths);
        for request in requests {
            let is_import = request.kind == RequestKind::Import;
            let target = self.find(id, request.specifier, is_import);
            match &target {
                Ok(target) => drop(self.modules.all[id].loads.insert(request.specifier, *target)),
                // Packages often name modules for other hosts, in code that will not run.
                Err(message) if request.kind == RequestKind::Require && !is_installed(&self.found[id.index()].path) => {
                    self.out.error(file, request.span, message);
                }
                Err(_) => {}
            }
            match target {
                Ok(target) if is_import => {
                    self.modules.has_dynamic_order = true;
                    self.namespaces.push(target);
                }
                Ok(target) => self.roots.push(target),
                Err(_) => {}
            }
            self.modules.requests.insert(request.node, target);
        }
        Ok(())
    }

    fn find(&mut self, from: ModuleId, specifier: &str, is_import: bool) -> Result<ModuleId, String> {
        let resolver = if is_import { &self.for_import } else { &self.for_require };
        let folder = self.found[from.index()].path.parent().unwrap_or(&self.root);
        let entry = match resolver.resolve(folder, specifier) {
            Ok(resolution) => {
                let entry = self.found.entry(resolution.full_path());
                let index = entry.index();
                entry.or_insert_with(|| Found::new(resolution.path().to_owned(), Some(&resolution)));
                index
            }
            Err(ResolveError::Builtin { resolved, .. }) => {
                let name = resolved.trim_start_matches("node:").replace('/', "_");
                let object = self.out.program.builtins.get(&format!("{name}Module")).copied();
                let object = object.ok_or_else(|| format!("aotc does not provide the module '{resolved}'"))?;
                let (path, source_type) = (PathBuf::from(resolved), Some(SourceType::CommonJs));
                let found =
                    Found { path: path.clone(), text: None, source_type, is_optional: true, host_object: Some(object) };
                self.found.insert_full(path, found).0
            }
            Err(ResolveError::PackagePathNotExported { subpath, .. }) => {
                return Err(format!("Cannot find module '{specifier}': its package does not export '{subpath}'"));
            }
            Err(_) => return Err(format!("Cannot find module '{specifier}'")),
        };
        Ok(ModuleId::new(entry))
    }

    /// Finds the module that a declaration names.
    fn find_import(&mut self, from: ModuleId, specifier: &str, span: Span) -> Option<ModuleId> {
        match self.find(from, specifier, true) {
            Ok(target) => {
                self.modules.all[from].imports.push(target);
                Some(target)
            }
            Err(message) => {
                let mut error = self.out.diagnostic(self.modules.all[from].file, span, &message);
                if message.ends_with(&format!("find module '{specifier}'")) && !specifier.starts_with(['.', '/']) {
                    error = error.with_help("packages are looked for in node_modules, so run `npm install` first");
                }
                self.out.errors.push(error);
                None
            }
        }
    }

    /// Marks the modules in a cycle or below one: their exports can be reached before they have run.
    fn find_cycles(&mut self) {
        let all = &self.modules.all;
        let edges = |id: ModuleId| all[id].imports.iter().chain(all[id].loads.values()).copied();
        let mut importers = SecondaryMap::<ModuleId, u32>::new();
        all.keys().flat_map(edges).for_each(|target| importers[target] += 1);
        let mut free: Vec<_> = all.keys().filter(|&id| importers[id] == 0).collect();
        while let Some(id) = free.pop() {
            for target in edges(id) {
                importers[target] -= 1;
                free.extend((importers[target] == 0).then_some(target));
            }
        }
        for (id, module) in all {
            self.scopes.functions[module.function].is_exposed = importers[id] > 0;
        }
    }
}
