//! Turns TypeScript and JSX into JavaScript, as the nearest `tsconfig.json` says, and applies `--define`.
//!
//! Without a `tsconfig.json`, TypeScript means what it does to Node, and JSX is React's.

mod define;
pub mod enums;
mod namespace;

pub use define::Defines;

use oxc::allocator::Allocator;
use oxc::ast::ast::{ClassBody, ClassElement, Declaration, Program, Statement, TSModuleReference};
use oxc::ast_visit::{VisitMut, walk_mut};
use oxc::diagnostics::Diagnostics;
use oxc::semantic::{Scoping, SemanticBuilder};
use oxc::transformer::{JsxOptions, JsxRuntime, TransformOptions, Transformer};
use oxc_resolver::TsConfig;
use std::path::Path;

/// The package that transformed code takes its helpers from.
const HELPER_PACKAGE: &str = "aotc:typescript";

const HELPERS: [(&str, &str); 3] = [
    ("decorate", include_str!("helpers/decorate.cjs")),
    ("decorateMetadata", include_str!("helpers/decorate-metadata.cjs")),
    ("decorateParam", include_str!("helpers/decorate-param.cjs")),
];

#[derive(Clone, Copy, Default)]
pub struct Settings<'s> {
    pub tsconfig: Option<&'s TsConfig>,
    pub defines: Option<&'s Defines>,
}

/// Case is ignored, as some file systems do.
pub fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let ending = name.rfind('.').map_or("", |dot| &name[dot..]);
    extensions.iter().any(|extension| ending.eq_ignore_ascii_case(extension))
}

pub fn is_typescript(name: &str) -> bool {
    has_extension(name, &[".ts", ".mts", ".cts", ".tsx"])
}

pub fn has_jsx(name: &str) -> bool {
    has_extension(name, &[".jsx", ".tsx"])
}

pub fn needs_transform(name: &str) -> bool {
    is_typescript(name) || has_jsx(name)
}

/// The text of the CommonJS module, if the specifier names a helper.
pub fn helper(specifier: &str) -> Option<&'static str> {
    let name = specifier.strip_prefix(HELPER_PACKAGE)?.strip_prefix("/helpers/")?;
    HELPERS.iter().find(|helper| helper.0 == name).map(|helper| helper.1)
}

/// Whether the statement makes TypeScript an ES module. Types, `import … = require` and `export =` do not.
pub fn is_module_syntax(statement: &Statement) -> bool {
    match statement {
        Statement::ImportDeclaration(it) => it.import_kind.is_value(),
        Statement::TSExportAssignment(_) | Statement::TSNamespaceExportDeclaration(_) => false,
        Statement::ExportDeclaration(it) => !it.declaration.is_type() && !it.declaration.declare(),
        Statement::ExportFromDeclaration(it) => it.export_kind.is_value(),
        Statement::ExportNamedDeclaration(it) => it.export_kind.is_value(),
        other => other.is_module_declaration(),
    }
}

impl Settings<'_> {
    pub fn has_legacy_decorators(&self) -> bool {
        self.tsconfig.is_some_and(|it| it.compiler_options.experimental_decorators == Some(true))
    }

    /// Gives whatever could not be transformed, even as a warning, since the code would then be wrong.
    pub fn apply<'a>(
        &self,
        allocator: &'a Allocator,
        name: &str,
        program: &mut Program<'a>,
        mut scoping: Scoping,
    ) -> Diagnostics {
        if let Some(defines) = self.defines {
            scoping = defines.apply(allocator, program, scoping);
        }
        if !needs_transform(name) {
            return Diagnostics::default();
        }
        let is_module = program.source_type.is_module();
        let is_qualified = namespace::qualify(allocator, program, &scoping);
        if is_qualified | keep_const_enums(program) | (is_module && import_required(allocator, program)) {
            scoping = SemanticBuilder::new().with_enum_eval(true).build(program).semantic.into_scoping();
        }
        if self.has_legacy_decorators() {
            StaticsLast.visit_program(program);
        }
        let options = self.options(program);
        let faults =
            Transformer::new(allocator, Path::new(name), &options).build_with_scoping(scoping, program).diagnostics;
        if is_qualified {
            namespace::bind(program);
        }
        // The transformer leaves `export {}` in place of imports of types.
        program.body.retain(|statement| is_module || !statement.is_module_declaration());
        faults
    }

    fn options(&self, program: &Program) -> TransformOptions {
        let mut options = TransformOptions { jsx: JsxOptions::disable(), ..TransformOptions::default() };
        options.helper_loader.module_name = HELPER_PACKAGE.into();
        // To Node, a module is run even if nothing that is imported from it is used.
        options.typescript.only_remove_type_imports = true;
        let jsx = &mut options.jsx;
        (jsx.jsx_plugin, jsx.throw_if_namespace) = (program.source_type.is_jsx(), false);
        let mut comments = program.comments.iter().map(|it| it.span.source_text(program.source_text));
        if comments.any(|comment| comment.contains("@jsx ")) {
            jsx.runtime = JsxRuntime::Classic;
        }
        let Some(TsConfig { compiler_options: given, .. }) = self.tsconfig else { return options };

        let style = given.jsx.as_deref().unwrap_or_default().to_ascii_lowercase();
        if jsx.runtime.is_classic()
            || style == "react"
            || given.jsx_factory.is_some() && !style.starts_with("react-jsx")
        {
            jsx.runtime = JsxRuntime::Classic;
            (jsx.pragma, jsx.pragma_frag) = (given.jsx_factory.clone(), given.jsx_fragment_factory.clone());
        } else {
            jsx.import_source = given.jsx_import_source.clone();
        }
        let typescript = &mut options.typescript;
        jsx.pragma.iter().for_each(|pragma| typescript.jsx_pragma = pragma.clone().into());
        jsx.pragma_frag.iter().for_each(|pragma| typescript.jsx_pragma_frag = pragma.clone().into());
        typescript.only_remove_type_imports =
            given.verbatim_module_syntax.or(given.preserve_value_imports) == Some(true);

        let year = given.target.as_ref().and_then(|target| target.get(2..)?.parse::<u32>().ok());
        let assigns_fields = !given.use_define_for_class_fields.unwrap_or(year.is_none_or(|year| year >= 2022));
        typescript.remove_class_fields_without_initializer = assigns_fields;
        options.assumptions.set_public_class_fields = assigns_fields;

        options.decorator.legacy = self.has_legacy_decorators();
        options.decorator.emit_decorator_metadata =
            options.decorator.legacy && given.emit_decorator_metadata == Some(true);
        options.decorator.strict_null_checks = given.strict_null_checks.or(given.strict).unwrap_or(true);
        options
    }
}

/// TypeScript inlines the members of a `declare const enum`, so nothing else defines it. Says whether there was any.
fn keep_const_enums(program: &mut Program) -> bool {
    let mut is_changed = false;
    for statement in &mut program.body {
        let declaration = match statement {
            Statement::ExportDeclaration(it) => Some(&mut it.declaration),
            other => other.as_declaration_mut(),
        };
        if let Some(Declaration::TSEnumDeclaration(it)) = declaration
            && it.r#const
        {
            is_changed |= std::mem::take(&mut it.declare);
        }
    }
    is_changed
}

/// Turns `import x = require("m")` into a default import, which gives the same. Says whether there was any.
fn import_required<'a>(allocator: &'a Allocator, program: &mut Program<'a>) -> bool {
    let mut is_changed = false;
    for statement in &mut program.body {
        if let Statement::TSImportEqualsDeclaration(it) = statement
            && let TSModuleReference::ExternalModuleReference(reference) = &it.module_reference
            && it.import_kind.is_value()
        {
            let source = reference.expression.span.source_text(program.source_text);
            *statement = namespace::statement(allocator, &format!("import {} from {source}", it.id.name), it.span);
            is_changed = true;
        }
    }
    is_changed
}

/// TypeScript decorates static members last, but the transformer keeps to the order of the source.
struct StaticsLast;

impl<'a> VisitMut<'a> for StaticsLast {
    fn visit_class_body(&mut self, it: &mut ClassBody<'a>) {
        // Nothing else can show the order of a static member and another, unless computing a key has effects.
        let is_movable = |element: &ClassElement| {
            let key = element.property_key().and_then(|key| key.as_expression());
            key.is_none_or(|key| key.is_literal() || key.is_identifier_reference() || key.is_member_expression())
        };
        if it.body.iter().all(is_movable) {
            it.body.sort_by_key(|element| element.r#static() || matches!(element, ClassElement::StaticBlock(_)));
        }
        walk_mut::walk_class_body(self, it);
    }
}
