//! Makes a namespace's members into properties where the transformer would not.
//!
//! So `namespace N { export let x = 1; x++; }` becomes `namespace N { N.x = 1; N.x++; }`.
//!
//! The same goes for a name that another block of the same namespace exports. A variable that cannot be
//! rewritten, such as one in a pattern, is left for the transformer to report.

use oxc::allocator::{Allocator, Vec as ArenaVec};
use oxc::ast::ast::{
    AssignmentTargetPropertyIdentifier, Declaration, Expression, Function, IdentifierReference, ObjectProperty,
    Program, SimpleAssignmentTarget, Statement, TSModuleBlock, TSNamespaceDeclaration, TSNamespaceDeclarationBody,
    VariableDeclaration,
};
use oxc::ast_visit::{Visit, VisitMut, walk, walk_mut};
use oxc::parser::Parser;
use oxc::semantic::{ScopeFlags, Scoping, SymbolId};
use oxc::span::{SourceType, Span};
use oxc::str::Ident;
use rustc_hash::FxHashSet;

/// With a depth after it, stands for a namespace until [`bind`], since an inner name may hide the namespace's own.
const PLACEHOLDER: &str = "$aotc$namespace";

/// Says whether it changed anything.
pub fn qualify<'a>(allocator: &'a Allocator, program: &mut Program<'a>, scoping: &Scoping) -> bool {
    let mut members = Members { scoping, path: Vec::new(), names: FxHashSet::default(), moved: FxHashSet::default() };
    members.visit_program(program);
    let mut rewrite = Rewrite { allocator, members, blocks: Vec::new(), is_changed: false };
    if !rewrite.members.names.is_empty() {
        rewrite.visit_program(program);
    }
    rewrite.is_changed
}

/// Replaces each placeholder, once each namespace is a function that takes its object.
pub fn bind(program: &mut Program) {
    /// The first parameter of each function around the place being visited. Namespaces are always outermost.
    struct Bind<'a>(Vec<Option<Ident<'a>>>);
    impl<'a> VisitMut<'a> for Bind<'a> {
        fn visit_function(&mut self, it: &mut Function<'a>, flags: ScopeFlags) {
            self.0.push(it.params.items.first().and_then(|first| first.pattern.get_identifier_name()));
            walk_mut::walk_function(self, it, flags);
            self.0.pop();
        }

        fn visit_identifier_reference(&mut self, it: &mut IdentifierReference<'a>) {
            let depth = it.name.strip_prefix(PLACEHOLDER).and_then(|depth| depth.parse::<usize>().ok());
            it.name = depth.and_then(|depth| *self.0.get(depth)?).unwrap_or(it.name);
        }
    }
    Bind(Vec::new()).visit_program(program);
}

/// Parses a valid statement, and gives all of its nodes the span.
pub fn statement<'a>(allocator: &'a Allocator, text: &str, span: Span) -> Statement<'a> {
    struct Place(Span);
    impl VisitMut<'_> for Place {
        fn visit_span(&mut self, it: &mut Span) {
            *it = self.0;
        }
    }
    let mut program = Parser::new(allocator, allocator.alloc_str(text), SourceType::ts()).parse().program;
    Place(span).visit_program(&mut program);
    program.body.pop().expect("the text is a statement")
}

struct Members<'s, 'a> {
    scoping: &'s Scoping,
    /// The names of the namespaces around the place being visited.
    path: Vec<&'a str>,
    /// Each exported value, as the path of its namespace and its name.
    names: FxHashSet<Vec<&'a str>>,
    /// The variables that become properties.
    moved: FxHashSet<SymbolId>,
}

fn exported_variables<'s, 'a>(statement: &'s Statement<'a>) -> Option<&'s VariableDeclaration<'a>> {
    let Statement::ExportDeclaration(export) = statement else { return None };
    let Declaration::VariableDeclaration(it) = &export.declaration else { return None };
    let is_simple = it.declarations.iter().all(|it| it.id.is_binding_identifier());
    (is_simple && !it.kind.is_const()).then_some(it)
}

impl<'a> Visit<'a> for Members<'_, 'a> {
    fn visit_ts_namespace_declaration(&mut self, it: &TSNamespaceDeclaration<'a>) {
        self.path.push(it.id.name.as_str());
        let mut ids = Vec::new();
        match &it.body {
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => ids.push(&inner.id),
            TSNamespaceDeclarationBody::TSModuleBlock(block) => {
                for statement in &block.body {
                    let Statement::ExportDeclaration(export) = statement else { continue };
                    let first = ids.len();
                    match &export.declaration {
                        Declaration::VariableDeclaration(it) => {
                            ids.extend(it.declarations.iter().flat_map(|it| it.id.get_binding_identifiers()));
                        }
                        other => ids.extend(other.id().filter(|_| !other.is_type())),
                    }
                    if exported_variables(statement).is_some() {
                        self.moved.extend(ids[first..].iter().map(|id| id.symbol_id()));
                    }
                }
            }
        }
        self.names.extend(ids.iter().map(|id| [&self.path[..], &[id.name.as_str()]].concat()));
        walk::walk_ts_namespace_declaration(self, it);
        self.path.pop();
    }

    fn visit_assignment_target_property_identifier(&mut self, it: &AssignmentTargetPropertyIdentifier<'a>) {
        self.scoping
            .get_reference(it.binding.reference_id())
            .symbol_id()
            .inspect(|symbol| _ = self.moved.remove(symbol));
    }
}

struct Rewrite<'s, 'a> {
    allocator: &'a Allocator,
    members: Members<'s, 'a>,
    /// The extent of each namespace on the path.
    blocks: Vec<Span>,
    is_changed: bool,
}

impl<'a> Rewrite<'_, 'a> {
    fn expression(&mut self, text: &str, span: Span) -> Expression<'a> {
        self.is_changed = true;
        match statement(self.allocator, text, span) {
            Statement::ExpressionStatement(it) => it.unbox().expression,
            _ => unreachable!("the text is an expression"),
        }
    }

    fn property(&mut self, it: &IdentifierReference<'a>) -> Option<Expression<'a>> {
        let Members { scoping, path, names, moved } = &self.members;
        let symbol = scoping.get_reference(it.reference_id.get()?).symbol_id();
        let is_local = |block: Span| symbol.is_some_and(|it| block.contains_inclusive(scoping.symbol_span(it)));
        let is_member = |depth: usize| names.contains(&[&path[..=depth], &[it.name.as_str()]].concat());
        let depth = (0..path.len()).rev().find(|&depth| is_local(self.blocks[depth]) || is_member(depth))?;
        if is_local(self.blocks[depth]) && !symbol.is_some_and(|it| moved.contains(&it)) {
            return None;
        }
        Some(self.expression(&format!("{PLACEHOLDER}{depth}.{}", it.name), it.span))
    }
}

impl<'a> VisitMut<'a> for Rewrite<'_, 'a> {
    fn visit_ts_namespace_declaration(&mut self, it: &mut TSNamespaceDeclaration<'a>) {
        if !it.declare {
            self.members.path.push(it.id.name.as_str());
            self.blocks.push(Span::new(it.id.span.end, it.span.end));
            walk_mut::walk_ts_namespace_declaration(self, it);
            self.members.path.pop();
            self.blocks.pop();
        }
    }

    fn visit_ts_module_block(&mut self, it: &mut TSModuleBlock<'a>) {
        walk_mut::walk_ts_module_block(self, it);
        let Some(depth) = self.blocks.len().checked_sub(1) else { return };
        for mut old in std::mem::replace(&mut it.body, ArenaVec::new_in(&self.allocator)) {
            let ids = exported_variables(&old).into_iter().flat_map(|it| &it.declarations);
            let ids: Vec<_> = ids.filter_map(|it| it.id.get_binding_identifier()).map(|id| id.symbol_id()).collect();
            if let Statement::ExportDeclaration(export) = &mut old
                && let Declaration::VariableDeclaration(variables) = &mut export.declaration
                && !ids.is_empty()
                && ids.iter().all(|id| self.members.moved.contains(id))
            {
                for (variable, id) in variables.declarations.iter_mut().zip(ids) {
                    // Even without a value there must be a statement, or the namespace might seem to be only a type.
                    let name = self.members.scoping.symbol_name(id);
                    let text =
                        if variable.init.is_some() { format!("{PLACEHOLDER}{depth}.{name} = 0") } else { "0".into() };
                    let mut new = statement(self.allocator, &text, variable.span);
                    if let (Statement::ExpressionStatement(new), Some(value)) = (&mut new, variable.init.take())
                        && let Expression::AssignmentExpression(assignment) = &mut new.expression
                    {
                        assignment.right = value;
                    }
                    it.body.push(new);
                }
                self.is_changed = true;
            } else {
                it.body.push(old);
            }
        }
    }

    fn visit_expression(&mut self, it: &mut Expression<'a>) {
        match it {
            Expression::Identifier(name) => self.property(name).into_iter().for_each(|property| *it = property),
            _ => walk_mut::walk_expression(self, it),
        }
    }

    fn visit_simple_assignment_target(&mut self, it: &mut SimpleAssignmentTarget<'a>) {
        let SimpleAssignmentTarget::AssignmentTargetIdentifier(name) = it else {
            return walk_mut::walk_simple_assignment_target(self, it);
        };
        if let Some(Expression::StaticMemberExpression(property)) = self.property(name) {
            *it = SimpleAssignmentTarget::StaticMemberExpression(property);
        }
    }

    fn visit_object_property(&mut self, it: &mut ObjectProperty<'a>) {
        walk_mut::walk_object_property(self, it);
        it.shorthand &= it.value.is_identifier_reference();
    }
}
