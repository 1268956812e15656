//! Reads the top level of the built-ins, which `docs/runtime.md` describes, into one table of names.

mod statics;
mod types;

use crate::Diagnostic;
use crate::output::{Output, StaticVariable};
use crate::scope::{Code, Scopes};
use aotc_ir::Block;
use aotc_ir::high::{Constant, Func, FuncId, FuncKind, KernelFunction, KernelId, Origin, Purity, StrId, Type, Variant};
use aotc_layout::cell::kind;
use aotc_layout::object::{MAX_CAPACITY, layouts};
use indexmap::IndexMap;
use oxc::allocator::Allocator;
use oxc::ast::ast::{self, ClassElement, Expression, Program, Statement, TSSignature, TSType};
use oxc::parser::Parser;
use oxc::span::{GetSpan, SourceType, Span};
use rustc_hash::FxHashMap;

pub enum Item {
    Constant(Constant),
    Variable(StaticVariable, Type),
    Routine { func: FuncId, params: usize },
    Kernel(KernelId),
    Class(SlotClass),
}

#[derive(Default)]
pub struct SlotClass {
    pub kind: u8,
    /// What `instanceof` accepts, in order: its own kind and those of its subclasses.
    pub kinds: Vec<u8>,
    pub slots: usize,
    pub capacity: u8,
}

#[derive(Default)]
pub struct Library<'a> {
    pub items: FxHashMap<&'a str, Item>,
    /// The hidden slot and type that each `$` field has.
    pub fields: FxHashMap<&'a str, (u8, Type)>,
    pub kinds: FxHashMap<&'a str, u8>,
    /// An alias, or nothing for an interface.
    types: FxHashMap<&'a str, Option<&'a TSType<'a>>>,
    /// The built-ins are the first files of the program.
    pub files: u32,
}

struct Reader<'r, 'a> {
    library: Library<'a>,
    scopes: &'r mut Scopes<'a>,
    out: &'r mut Output,
    programs: Vec<&'a Program<'a>>,
    file: u32,
    /// Constants that have not been evaluated yet.
    waiting: FxHashMap<&'a str, (u32, &'a Expression<'a>)>,
    /// Functions whose `@variant` tags are read once all routines are known.
    tagged: Vec<(FuncId, u32, Span)>,
}

impl<'a> Library<'a> {
    pub fn read(
        allocator: &'a Allocator,
        files: &[(&str, &'a str)],
        scopes: &mut Scopes<'a>,
        out: &mut Output,
    ) -> Library<'a> {
        let mut programs = Vec::new();
        for &(name, text) in files {
            out.add_file(name, text);
            let parsed = Parser::new(allocator, text, SourceType::ts().with_module(true)).parse();
            out.errors.extend(parsed.diagnostics.errors().map(|error| Diagnostic::syntax(name, text, error)));
            programs.push(&*allocator.alloc(parsed.program));
        }
        let kinds = kind::NAMES.iter().copied().collect();
        let library = Library { files: files.len() as u32, kinds, ..Library::default() };
        let mut reader =
            Reader { library, scopes, out, programs, file: 0, waiting: FxHashMap::default(), tagged: Vec::new() };
        reader.read_types();
        reader.each_statement(Reader::declare);
        reader.each_statement(Reader::evaluate_variables);
        reader.each_statement(Reader::evaluate_definitions);
        reader.read_variants();
        reader.each_statement(Reader::check_contract);
        reader.library
    }
}

impl<'a> Reader<'_, 'a> {
    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.out.error(self.file, span, message);
    }

    fn each_statement(&mut self, mut visit: impl FnMut(&mut Self, &'a Statement<'a>)) {
        for file in 0..self.programs.len() {
            for statement in &self.programs[file].body {
                self.file = file as u32;
                visit(self, statement);
            }
        }
    }

    /// The word after each use of a tag in the comment right before a node.
    fn tags(&self, span: Span, tag: &'static str) -> impl Iterator<Item = &'a str> + use<'a> {
        let program = self.programs[self.file as usize];
        let text = program.source_text;
        let before = &program.comments[..program.comments.partition_point(|it| it.span.end <= span.start)];
        let comment = before.last().filter(|it| text[it.span.end as usize..span.start as usize].trim().is_empty());
        let comment = comment.map_or("", |it| it.span.source_text(text)).strip_prefix("/**").unwrap_or("");
        let words = comment.trim_end_matches("*/").split_whitespace();
        words.clone().zip(words.skip(1).chain([""])).filter(move |&(word, _)| word == tag).map(|(_, next)| next)
    }

    fn has_tag(&self, span: Span, tag: &'static str) -> bool {
        self.tags(span, tag).next().is_some()
    }

    fn add(&mut self, name: &'a str, span: Span, item: Item) {
        if self.library.items.insert(name, item).is_some() {
            self.error(span, format!("the built-ins declare `{name}` twice"));
        }
    }

    fn read_types(&mut self) {
        let mut classes = IndexMap::new();
        self.each_statement(|this, statement| match statement {
            Statement::TSTypeAliasDeclaration(it) => {
                this.library.types.insert(it.id.name.as_str(), Some(&it.type_annotation));
            }
            Statement::TSInterfaceDeclaration(it) => _ = this.library.types.insert(it.id.name.as_str(), None),
            Statement::ClassDeclaration(it) => {
                let name = it.name().map_or("", |name| name.as_str());
                let kind = this.tags(it.span, "@kind").next().map(|kind| this.kind_named(kind, it.span));
                this.add(name, it.span, Item::Class(SlotClass::default()));
                classes.insert(name, (this.file, &**it, kind));
            }
            _ => {}
        });
        let mut fields = Vec::new();
        for (&name, &(file, syntax, _)) in &classes {
            self.file = file;
            let parent = |class: &ast::Class<'a>| {
                classes.get(class.heritage_expression()?.get_identifier_reference()?.name.as_str())
            };
            let lineage: Vec<_> =
                std::iter::successors(classes.get(name), |it| parent(it.1)).take(classes.len()).collect();
            let kind = lineage.iter().find_map(|it| it.2);
            let members = lineage.iter().rev().flat_map(|it| &it.1.body.body).filter_map(|element| match element {
                ClassElement::PropertyDefinition(it) => {
                    it.key.name().filter(|name| name.starts_with('$')).map(|_| &**it)
                }
                _ => None,
            });
            let mut slots = 0;
            for member in members {
                fields.extend(syntax.span.contains_inclusive(member.span).then_some((file, member, slots)));
                slots += 1;
            }
            let spare: usize = self.tags(syntax.span, "@spare").next().and_then(|it| it.parse().ok()).unwrap_or(0);
            if slots >= layouts::ROOTS as usize {
                self.error(syntax.span, "this class has too many hidden slots");
                slots = 0;
            }
            if let Some(Item::Class(class)) = self.library.items.get_mut(name) {
                (class.kind, class.slots) = (kind.unwrap_or(kind::RECORD), slots);
                class.capacity = (slots + spare).min(MAX_CAPACITY.into()) as u8;
            }
            for ancestor in lineage.iter().filter_map(|it| it.1.name()) {
                if let Some(Item::Class(class)) = self.library.items.get_mut(ancestor.as_str()) {
                    class.kinds.extend(kind);
                    class.kinds.sort_unstable();
                    class.kinds.dedup();
                }
            }
        }
        for (file, member, slot) in fields {
            let ast::PropertyKey::StaticIdentifier(id) = &member.key else { continue };
            let field = (slot as u8, self.library.annotated(&member.type_annotation));
            if self.library.fields.insert(id.name.as_str(), field).is_some_and(|earlier| earlier != field) {
                self.out.error(file, id.span, format!("`{}` has another slot or type elsewhere", id.name));
            }
        }
    }

    /// Finds a kind's number, or hands out a new one.
    fn kind_named(&mut self, name: &'a str, span: Span) -> u8 {
        let next = kind::LIBRARY.start + (self.library.kinds.len() - kind::NAMES.len()) as u8;
        let kind = *self.library.kinds.entry(name).or_insert(next);
        if kind == next && !kind::LIBRARY.contains(&next) {
            self.error(span, "there are too many kinds");
        }
        kind
    }

    fn declare(&mut self, statement: &'a Statement<'a>) {
        match statement {
            Statement::FunctionDeclaration(it) => {
                let name = it.name().map_or("", |name| name.as_str());
                if it.body.is_some() {
                    self.routine(name, it);
                } else if it.declare && !name.starts_with('$') {
                    self.kernel_function(name, it);
                }
            }
            Statement::VariableDeclaration(it) if it.kind.is_const() => {
                for declarator in &it.declarations {
                    let (Some(name), Some(init)) = (declarator.id.get_identifier_name(), &declarator.init) else {
                        continue;
                    };
                    if self.waiting.insert(name.as_str(), (self.file, init)).is_some() {
                        self.error(declarator.id.span(), format!("the built-ins declare `{name}` twice"));
                    }
                }
            }
            Statement::VariableDeclaration(_) | Statement::ExpressionStatement(_) | Statement::EmptyStatement(_) => {}
            Statement::TSTypeAliasDeclaration(_) | Statement::TSInterfaceDeclaration(_) => {}
            Statement::ClassDeclaration(it) if it.declare => {}
            _ => self.error(statement.span(), "this cannot stand at the top level of a built-in"),
        }
    }

    /// Queues the code of a function. Its tags are in the comment before `span`.
    fn function(&mut self, code: Code<'a>, span: Span, name: StrId, kind: FuncKind) -> FuncId {
        let mut func = Func::new(name, kind);
        let params = code.params().map_or(&[][..], |params| &params.items);
        let length = params.iter().take_while(|it| !it.optional && it.initializer.is_none()).count() as u16;
        func.length = self.tags(span, "@length").next().and_then(|it| it.parse().ok()).unwrap_or(length);
        func.result = self.library.result_of(code, kind);
        func.is_builtin = true;
        func.prefers_inlining = self.has_tag(span, "@inline");
        func.needs_known_arguments = self.has_tag(span, "@ifKnown");
        func.reflects = self.has_tag(span, "@reflects");
        (func.origin, func.source_bytes) = (Origin::new(self.file, span.start), span.size());
        if kind == FuncKind::Routine {
            for param in params {
                func.body.add_param(Block::ENTRY, self.library.parameter_type(param));
            }
        }
        let func = self.out.program.funcs.push(func);
        self.tagged.push((func, self.file, span));
        let function = self.scopes.add_builtin(self.out, self.file, code, span);
        self.out.queue.push((function, func));
        func
    }

    fn routine(&mut self, name: &'a str, it: &'a ast::Function<'a>) {
        if let Some(rest) = &it.params.rest {
            return self.error(rest.span, "a routine cannot have a rest parameter");
        }
        let text = self.out.intern(name);
        let func = self.function(Code::Function(it), it.span, text, FuncKind::Routine);
        self.out.program.routines.insert(name.to_owned(), func);
        self.add(name, it.span, Item::Routine { func, params: it.params.items.len() });
    }

    fn kernel_function(&mut self, name: &'a str, it: &'a ast::Function<'a>) {
        let purity = match (self.has_tag(it.span, "@pure"), self.has_tag(it.span, "@reads")) {
            (true, _) => Purity::Pure,
            (_, true) => Purity::Reads,
            _ => Purity::Writes,
        };
        let params = it.params.items.iter().map(|param| self.library.parameter_type(param)).collect();
        let result = self.library.annotated(&it.return_type);
        if let Some(&Item::Kernel(id)) = self.library.items.get(name) {
            // Another overload of the same export.
            let known = &mut self.out.program.kernel[id];
            known.params.iter_mut().zip(params).for_each(|(known, ty)| *known = known.join(ty));
            known.result = known.result.join(result);
            return;
        }
        let id = self.out.program.kernel.push(KernelFunction { name: name.to_owned(), params, result, purity });
        self.add(name, it.span, Item::Kernel(id));
    }

    fn read_variants(&mut self) {
        let mut routines = FxHashMap::default();
        self.each_statement(|_, statement| {
            if let Statement::FunctionDeclaration(it) = statement {
                routines.extend(it.name().map(|name| (name.as_str(), it)));
            }
        });
        for (func, file, span) in std::mem::take(&mut self.tagged) {
            self.file = file;
            for name in self.tags(span, "@variant") {
                self.file = file;
                let Some(&Item::Routine { func: routine, .. }) = self.library.items.get(name) else {
                    self.error(span, format!("the variant `{name}` is no routine"));
                    continue;
                };
                let annotation = routines[name].params.items.first().and_then(|it| it.type_annotation.as_ref());
                let element = match annotation.map(|it| &it.type_annotation) {
                    Some(TSType::TSArrayType(list)) => Some(self.library.type_of(&list.element_type)),
                    _ => None,
                };
                self.file = self.out.program.funcs[routine].origin.file;
                let without = self.tags(routines[name].span, "@without").next().and_then(|it| it.encode_utf16().next());
                self.out.program.funcs[func].variants.push(Variant { routine, element, without });
            }
        }
    }

    fn check_contract(&mut self, statement: &'a Statement<'a>) {
        let Statement::TSInterfaceDeclaration(it) = statement else { return };
        for member in it.body.body.iter().filter(|_| it.id.name == "Contract") {
            let TSSignature::TSMethodSignature(method) = member else { continue };
            let name = method.key.name().unwrap_or_default();
            let wanted = method.params.items.len();
            if !matches!(self.library.items.get(&*name), Some(&Item::Routine { params, .. }) if params == wanted) {
                self.error(method.key.span(), format!("the built-ins lack a routine `{name}` with these parameters"));
            }
        }
    }
}

impl<'a> Library<'a> {
    pub fn result_of(&self, code: Code<'a>, kind: FuncKind) -> Type {
        let result = match code {
            Code::Function(it) if !it.r#async && !it.generator => self.annotated(&it.return_type),
            Code::Arrow(it) if !it.r#async => self.annotated(&it.return_type),
            _ => Type::ANY,
        };
        // A function may give the hole to another built-in, and then promises nothing.
        if kind == FuncKind::Routine || !result.may_be(Type::HOLE) { result } else { Type::VALUE }
    }

    pub fn constant(&self, name: &str) -> Option<Constant> {
        match (name, self.items.get(name)) {
            (_, Some(&Item::Constant(constant))) => Some(constant),
            ("$hole", _) => Some(Constant::Hole),
            _ => global_constant(name),
        }
    }
}

/// The properties of the global object that can never change.
pub fn global_constant(name: &str) -> Option<Constant> {
    match name {
        "undefined" => Some(Constant::Undefined),
        "NaN" => Some(Constant::number(f64::NAN)),
        "Infinity" => Some(Constant::number(f64::INFINITY)),
        _ => None,
    }
}
