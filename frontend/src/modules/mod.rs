//! Finds, reads and parses the files of a program, as Node would.

mod commonjs;
mod copied;
mod core;
mod dynamic;
mod embed;
mod find;
mod generated;
mod glue;
mod indirect;
mod link;
mod location;
mod paths;
mod read;
mod rerun;
mod resolve;

pub use self::core::Core;
pub use glue::{Glue, GlueModule};
pub use indirect::Indirect;
pub use link::{Binding, Resolved};
pub use location::Location;
pub use resolve::{Finder, Target};

use crate::output::Output;
use crate::scope::{FunctionId, Node, Scopes, VarId};
use crate::transform::Defines;
use crate::{Diagnostic, Options, Part, SourceType};
use aotc_ir::high::CellId;
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};
use indexmap::{IndexMap, IndexSet};
use link::Export;
use oxc::allocator::Allocator;
use oxc::ast::ast::Program;
use rerun::Site;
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
    /// What it is, if it is any other of Node's modules.
    pub core: Option<Core>,
    /// It is part of the [`Glue`].
    pub is_glue: bool,
    /// Its package says that it need not run unless something that it exports is used.
    pub is_optional: bool,
    /// What its declarations import, in order.
    pub imports: Vec<ModuleId>,
    /// What it loads by `require`, and by `import()` if the flag is set.
    loads: IndexMap<(&'a str, bool), ModuleId>,
    /// What an `import()` of a computed name can load.
    pub choices: IndexMap<&'a str, ModuleId>,
    /// What it can reach through `require` as a value, or through `import.meta.resolve` if the flag is set.
    pub indirect: IndexMap<(&'a str, bool), Indirect>,
    /// The message of the `SyntaxError` with which an `import()` of it fails.
    pub fault: Option<String>,
    exports: IndexMap<&'a str, Export<'a>>,
    stars: Vec<ModuleId>,
    /// Those of `stars` that may export each name, once that is needed.
    stars_by_name: Option<FxHashMap<&'a str, Vec<ModuleId>>>,
    /// For CommonJS: the variables that hold its properties for `import`.
    pub snapshots: IndexMap<&'a str, VarId>,
    /// The empty top level that declares those, since the module's own may run again.
    snapshot_holder: Option<FunctionId>,
    /// For CommonJS: the names that can be imported, once they are needed.
    found_names: Option<IndexSet<&'a str>>,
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
    /// The exports of `runtime/modules` that `require` and the built-ins can ask for.
    pub core_exports: IndexMap<(ModuleId, &'a str), VarId>,
    /// The module behind each `$coreExport` whose name the program has.
    pub lazy: IndexMap<(&'a str, &'a str), ModuleId>,
    pub root: location::VirtualRoot,
    sites: Vec<Site>,
}

/// A file that has been found.
#[derive(Default)]
struct Found {
    path: PathBuf,
    /// Stands in for the contents of the file.
    text: Option<String>,
    source_type: Option<SourceType>,
    is_optional: bool,
    host_object: Option<CellId>,
    core: Option<Core>,
    is_glue: bool,
    /// The first module that asked for it.
    importer: Option<ModuleId>,
}

struct Loader<'l, 'a> {
    allocator: &'a Allocator,
    scopes: &'l mut Scopes<'a>,
    out: &'l mut Output,
    modules: Modules<'a>,
    root: PathBuf,
    finder: Finder,
    glue: &'l Glue,
    defines: Option<Defines>,
    on_warning: Option<fn(&Diagnostic)>,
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

/// What messages call a file, given the entry's folder.
pub fn relative_name(root: &Path, path: &Path) -> String {
    let mut bases = root.ancestors().enumerate();
    let relative = bases.find_map(|(ups, base)| Some((ups, path.strip_prefix(base).ok()?)));
    let (ups, rest) = relative.unwrap_or((0, path));
    "../".repeat(ups) + &rest.to_string_lossy().replace('\\', "/")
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
        let defines = Defines::new(&options.defines).map_err(|errors| out.errors.extend(errors)).ok()?;
        let mut loader = Loader {
            allocator,
            scopes,
            out,
            modules: Modules::default(),
            root: path.parent().unwrap_or(&path).to_owned(),
            finder: Finder::new(options),
            glue: &options.glue,
            defines,
            on_warning: options.on_warning,
            found: IndexMap::new(),
            required: Vec::new(),
            imported: Vec::new(),
            namespaces: Vec::new(),
            roots: Vec::new(),
            faults: Vec::new(),
        };
        let source_type = match options.source_type.map_or_else(|| loader.finder.source_type(&path), |it| Ok(Some(it)))
        {
            Ok(source_type) => source_type,
            Err(help) => {
                let error = Diagnostic::in_file(&loader.relative_name(&path), "cannot use its package.json");
                loader.out.errors.push(error.with_help(help));
                return None;
            }
        };
        loader.add_first(Found { path, text: text.map(str::to_owned), source_type, ..Found::default() });
        for Part { path, text, source_type } in &options.parts {
            let (path, text) = (path.canonicalize().unwrap_or_else(|_| path.clone()), Some(text.clone()));
            let found = Found { path, text, source_type: Some(*source_type), ..Found::default() };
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
            loader.place_files(options.on_embed);
            loader.reveal_held_modules();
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

impl Loader<'_, '_> {
    /// Nothing can import a script, so its key is one that no file has.
    fn add_entry(&mut self, found: Found) -> ModuleId {
        let is_script = found.source_type == Some(SourceType::Script);
        let key = if is_script { self.found.len().to_string().into() } else { found.path.clone() };
        let id = ModuleId::new(self.found.insert_full(key, found).0);
        self.roots.push(id);
        id
    }

    fn relative_name(&self, path: &Path) -> String {
        relative_name(&self.root, path)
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
            for function in module.snapshot_holder.into_iter().chain([module.function]) {
                self.scopes.functions[function].is_exposed = importers[id] > 0;
            }
        }
    }
}
