//! Finds the declaration behind a name, across imports and re-exports. Files are read as they are needed, with
//! their types still in them.

use crate::modules::{Finder, Target};
use crate::transform::{has_jsx, is_typescript};
use crate::{Diagnostic, Options, nesting};
use indexmap::{IndexMap, IndexSet};
use oxc::allocator::Allocator;
use oxc::ast::ast::{
    self, Declaration, ExportDefaultDeclarationKind, Expression, ImportDeclarationSpecifier, Program, Statement,
};
use oxc::span::{GetSpan, SourceType, Span};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};

pub type FileIndex = usize;
pub const ENTRY: FileIndex = 0;

#[derive(Clone, Copy)]
pub enum Declared<'a> {
    Function(&'a ast::Function<'a>),
    Variable(&'a ast::VariableDeclarator<'a>),
    /// What follows `export default`.
    Expression(&'a Expression<'a>),
    Class,
    Alias(&'a ast::TSTypeAliasDeclaration<'a>),
    Interface(&'a ast::TSInterfaceDeclaration<'a>),
    Enum(&'a ast::TSEnumDeclaration<'a>),
    /// The namespace of the module with this specifier.
    Namespace(&'a str),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Name<'a> {
    Local(&'a str),
    Exported(&'a str),
}

#[derive(Default)]
struct File<'a> {
    name: String,
    text: &'a str,
    /// A name has several for overloads, merged interfaces, or both a type and a value.
    declared: FxHashMap<&'a str, Vec<Declared<'a>>>,
    /// Names that stand for others, in the module with that specifier or else in this one.
    links: FxHashMap<Name<'a>, (Option<&'a str>, Name<'a>)>,
    /// What it exports other than as a type, and where.
    exports: IndexMap<&'a str, Span>,
    /// The specifiers in `export *`, and whether they pass on values.
    stars: Vec<(&'a str, bool)>,
}

pub struct Files<'a> {
    allocator: &'a Allocator,
    finder: Finder,
    files: IndexMap<PathBuf, File<'a>>,
    /// Why files could not be read.
    pub errors: Vec<Diagnostic>,
}

impl<'a> Files<'a> {
    pub fn new(allocator: &'a Allocator, entry: &Path, options: &Options) -> Result<Files<'a>, Vec<Diagnostic>> {
        let name = entry.to_string_lossy();
        let unreadable = |error| vec![Diagnostic::in_file(&name, format!("cannot read {name}: {error}"))];
        let finder = Finder::new(options);
        let mut files = Files { allocator, finder, files: IndexMap::new(), errors: Vec::new() };
        files.add(entry.canonicalize().map_err(unreadable)?);
        if files.errors.is_empty() { Ok(files) } else { Err(files.errors) }
    }

    pub fn diagnostic(&self, file: FileIndex, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::at(&self.files[file].name, self.files[file].text, span, message)
    }

    pub fn text(&self, file: FileIndex, span: Span) -> &'a str {
        span.source_text(self.files[file].text)
    }

    pub fn entry_name(&self) -> &str {
        &self.files[ENTRY].name
    }

    /// Where the entry exports the name, unless it does so by `export *`.
    pub fn export_span(&self, name: &str) -> Option<Span> {
        self.files[ENTRY].exports.get(name).copied()
    }

    fn add(&mut self, path: PathBuf) -> FileIndex {
        if let Some(index) = self.files.get_index_of(&path) {
            return index;
        }
        let entry = self.files.first().map_or(&path, |entry| entry.0);
        let name = crate::modules::relative_name(entry.parent().unwrap_or(entry), &path);
        let mut file = File { name, ..File::default() };
        match self.parse(&path, &file.name) {
            Ok(program) => {
                file.text = program.source_text;
                program.body.iter().for_each(|statement| file.read(statement));
            }
            Err(errors) => self.errors.extend(errors),
        }
        self.files.insert_full(path, file).0
    }

    fn parse(&self, path: &Path, name: &str) -> Result<&'a Program<'a>, Vec<Diagnostic>> {
        let text = self.allocator.alloc_str(&self.finder.inputs.source(path, name)?);
        let syntax = SourceType::mjs().with_typescript(is_typescript(name)).with_jsx(has_jsx(name));
        let syntax = syntax.with_typescript_definition(name.ends_with(".d.ts"));
        let parsed = nesting::parse(self.allocator, name, text, syntax)?;
        Diagnostic::check_syntax(name, text, parsed.diagnostics.errors())?;
        Ok(self.allocator.alloc(parsed.program))
    }

    /// The module that a specifier names, or the file of declarations beside it if there is one.
    pub fn imported(&mut self, from: FileIndex, specifier: &str) -> Option<FileIndex> {
        let find = |specifier: &str| match self.finder.find(self.files.get_index(from)?.0, specifier, true) {
            Ok(Target::File { path, .. }) => Some(path),
            _ => None,
        };
        let path = find(specifier).or_else(|| find(&format!("{}.d.ts", specifier.trim_end_matches(".js"))))?;
        let name = path.to_string_lossy();
        let declarations = Some(path.with_extension("d.ts")).filter(|beside| !is_typescript(&name) && beside.is_file());
        (!name.ends_with(".json")).then(|| self.add(declarations.unwrap_or_else(|| path.clone())))
    }

    /// The declarations behind the name that pass the test, which all lie in one file.
    pub fn find(
        &mut self,
        file: FileIndex,
        name: Name<'a>,
        is_wanted: fn(&Declared) -> bool,
    ) -> Option<(FileIndex, Vec<Declared<'a>>)> {
        let (mut candidates, mut next) = (IndexSet::from([(file, name)]), 0);
        while let Some(&(file, name)) = candidates.get_index(next) {
            next += 1;
            if let Name::Local(local) = name {
                let all = self.files[file].declared.get(local).into_iter().flatten();
                let wanted: Vec<_> = all.copied().filter(is_wanted).collect();
                if !wanted.is_empty() {
                    return Some((file, wanted));
                }
            }
            match self.files[file].links.get(&name).copied() {
                Some((None, target)) => _ = candidates.insert((file, target)),
                Some((Some(specifier), target)) => candidates.extend(self.imported(file, specifier).zip(Some(target))),
                None if matches!(name, Name::Exported(exported) if exported != "default") => {
                    for (specifier, _) in self.files[file].stars.clone() {
                        candidates.extend(self.imported(file, specifier).zip(Some(name)));
                    }
                }
                None => {}
            }
        }
        None
    }

    /// What the entry exports, other than as a type.
    pub fn exported_names(&mut self) -> IndexSet<&'a str> {
        let (mut names, mut files, mut next) = (IndexSet::new(), IndexSet::from([ENTRY]), 0);
        while let Some(&file) = files.get_index(next) {
            next += 1;
            names.extend(self.files[file].exports.keys().filter(|&&name| file == ENTRY || name != "default"));
            for (specifier, _) in self.files[file].stars.clone().into_iter().filter(|star| star.1) {
                files.extend(self.imported(file, specifier));
            }
        }
        names
    }
}

impl<'a> File<'a> {
    fn read(&mut self, statement: &'a Statement<'a>) {
        match statement {
            Statement::ImportDeclaration(it) => {
                let source = it.source.value.as_str();
                for specifier in it.specifiers.iter().flatten() {
                    let local = specifier.local().name.as_str();
                    let imported = match specifier {
                        ImportDeclarationSpecifier::ImportSpecifier(it) => it.imported.name().as_str(),
                        ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => "default",
                        ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => {
                            self.declare(local, Declared::Namespace(source));
                            continue;
                        }
                    };
                    self.links.insert(Name::Local(local), (Some(source), Name::Exported(imported)));
                }
            }
            Statement::ExportDeclaration(it) => {
                for id in self.read_declaration(&it.declaration) {
                    let name = id.name.as_str();
                    self.export(name, id.span, !it.declaration.is_type(), (None, Name::Local(name)));
                }
            }
            Statement::ExportNamedDeclaration(it) => {
                for one in &it.specifiers {
                    let is_value = it.export_kind.is_value() && one.export_kind.is_value();
                    let target = (None, Name::Local(one.local.name().as_str()));
                    self.export(one.exported.name().as_str(), one.span, is_value, target);
                }
            }
            Statement::ExportFromDeclaration(it) => {
                for one in &it.specifiers {
                    let is_value = it.export_kind.is_value() && one.export_kind.is_value();
                    let target = (Some(it.source.value.as_str()), Name::Exported(one.local.name().as_str()));
                    self.export(one.exported.name().as_str(), one.span, is_value, target);
                }
            }
            Statement::ExportAllDeclaration(it) => match &it.exported {
                Some(exported) => {
                    // No identifier has this name.
                    let local = it.span.source_text(self.text);
                    self.declare(local, Declared::Namespace(it.source.value.as_str()));
                    self.export(
                        exported.name().as_str(),
                        it.span,
                        it.export_kind.is_value(),
                        (None, Name::Local(local)),
                    );
                }
                None => self.stars.push((it.source.value.as_str(), it.export_kind.is_value())),
            },
            Statement::ExportDefaultDeclaration(it) => {
                let (id, declared) = match &it.declaration {
                    ExportDefaultDeclarationKind::FunctionDeclaration(it) => (it.id.as_ref(), Declared::Function(it)),
                    ExportDefaultDeclarationKind::ClassDeclaration(it) => (it.id.as_ref(), Declared::Class),
                    ExportDefaultDeclarationKind::TSInterfaceDeclaration(it) => (Some(&it.id), Declared::Interface(it)),
                    other => (None, Declared::Expression(other.to_expression())),
                };
                let local = id.map_or("default", |id| id.name.as_str());
                self.declare(local, declared);
                let is_value = !matches!(declared, Declared::Interface(_));
                self.export("default", it.declaration.span(), is_value, (None, Name::Local(local)));
            }
            other => _ = other.as_declaration().map(|declaration| self.read_declaration(declaration)),
        }
    }

    /// Gives the names that it declares.
    fn read_declaration(&mut self, declaration: &'a Declaration<'a>) -> Vec<&'a ast::BindingIdentifier<'a>> {
        let declared = match declaration {
            Declaration::VariableDeclaration(it) => {
                let mut ids = Vec::new();
                for declarator in &it.declarations {
                    for id in declarator.id.get_binding_identifiers() {
                        self.declare(id.name.as_str(), Declared::Variable(declarator));
                        ids.push(id);
                    }
                }
                return ids;
            }
            Declaration::FunctionDeclaration(it) => Some(Declared::Function(it)),
            Declaration::ClassDeclaration(_) => Some(Declared::Class),
            Declaration::TSTypeAliasDeclaration(it) => Some(Declared::Alias(it)),
            Declaration::TSInterfaceDeclaration(it) => Some(Declared::Interface(it)),
            Declaration::TSEnumDeclaration(it) => Some(Declared::Enum(it)),
            _ => None,
        };
        if let Some((id, declared)) = declaration.id().zip(declared) {
            self.declare(id.name.as_str(), declared);
        }
        Vec::from_iter(declaration.id())
    }

    fn declare(&mut self, name: &'a str, declared: Declared<'a>) {
        self.declared.entry(name).or_default().push(declared);
    }

    fn export(&mut self, name: &'a str, span: Span, is_value: bool, target: (Option<&'a str>, Name<'a>)) {
        self.links.insert(Name::Exported(name), target);
        if is_value {
            self.exports.entry(name).or_insert(span);
        }
    }
}
