//! Declares the variables of `var`, `let`, `const` and their kin, and notes when each gets its value.

use super::collect::Collector;
use super::{Access, Node, VarId, VarKind, node};
use oxc::ast::ast::{self, BindingPattern, Expression, Statement};
use oxc::ast_visit::Visit;
use oxc::span::Span;

impl<'a> Collector<'_, 'a> {
    pub fn mark_ready(&mut self, var: VarId) {
        self.all.vars[var].ready.0 = self.tick();
    }

    pub fn bind(&mut self, node: Node, name: &'a str, span: Span, kind: VarKind) -> VarId {
        let var = self.all.declare(self.at.scope, name, kind);
        if self.all.vars[var].kind != kind {
            self.out.error(self.file, span, format!("SyntaxError: Identifier '{name}' has already been declared"));
        }
        self.refer(Some(node), name, span, Some(var), Access::Initialize);
        self.mark_ready(var);
        var
    }

    /// Visits the expressions of a pattern, and hands over each name when it gets its value.
    fn pattern(&mut self, it: &BindingPattern<'a>, bind: &mut dyn FnMut(&mut Self, &ast::BindingIdentifier<'a>)) {
        let rest = match it {
            BindingPattern::BindingIdentifier(it) => return bind(self, it),
            BindingPattern::AssignmentPattern(it) => {
                self.visit_expression(&it.right);
                return self.pattern(&it.left, bind);
            }
            BindingPattern::ObjectPattern(it) => {
                for property in &it.properties {
                    self.visit_property_key(&property.key);
                    self.pattern(&property.value, bind);
                }
                &it.rest
            }
            BindingPattern::ArrayPattern(it) => {
                it.elements.iter().flatten().for_each(|element| self.pattern(element, bind));
                &it.rest
            }
        };
        if let Some(rest) = rest {
            self.pattern(&rest.argument, bind);
        }
    }

    pub fn bind_pattern(&mut self, it: &BindingPattern<'a>, kind: VarKind, annotation: Option<&'a ast::TSType<'a>>) {
        let annotation = annotation.filter(|_| it.is_binding_identifier());
        self.pattern(it, &mut |this, id| {
            let var = this.bind(node(id), id.name.as_str(), id.span, kind);
            this.all.vars[var].annotation = annotation;
        });
    }

    /// `is_certain` says that it stands directly in the body of a function.
    pub fn declaration(&mut self, it: &ast::VariableDeclaration<'a>, is_certain: bool, is_loop_target: bool) {
        if it.kind.is_await() {
            self.note_await();
        }
        for declarator in &self.alloc(it).declarations {
            // Nothing can call a function between its creation and its binding.
            let (early, late) = match &declarator.init {
                Some(init) if init.is_function() && declarator.id.is_binding_identifier() => (None, Some(init)),
                init => (init.as_ref(), None),
            };
            early.inspect(|init| self.visit_expression(init));
            if let (Some(name), Some(init)) = (declarator.id.get_identifier_name(), early) {
                self.note_alias(name.as_str(), init);
            }
            if it.kind.is_var() {
                self.pattern(&declarator.id, &mut |this, id| {
                    let var = this.all.declare(this.at.var_scope, id.name.as_str(), this.at.var_kind);
                    if declarator.init.is_some() || is_loop_target {
                        this.refer(Some(node(id)), id.name.as_str(), id.span, None, Access::Declare);
                        if is_certain {
                            this.mark_ready(var);
                        }
                    }
                });
            } else {
                let kind = if it.kind == ast::VariableDeclarationKind::Let { VarKind::Let } else { VarKind::Const };
                self.bind_pattern(
                    &declarator.id,
                    kind,
                    declarator.type_annotation.as_ref().map(|it| &it.type_annotation),
                );
            }
            if let (Some(init), Some(name)) = (late, declarator.id.get_identifier_name()) {
                if let Some(var) = self.all.declared(self.at.scope, &name) {
                    self.all.vars[var].bound_function = Some(self.all.functions.next_key());
                }
                self.visit_expression(init);
            }
        }
    }

    pub fn body(&mut self, statements: &[Statement<'a>]) {
        for statement in statements {
            match statement {
                Statement::VariableDeclaration(it) => self.declaration(it, true, false),
                _ => self.visit_statement(statement),
            }
        }
    }

    pub fn for_each(
        &mut self,
        it: Node,
        left: &ast::ForStatementLeft<'a>,
        right: &Expression<'a>,
        body: &Statement<'a>,
    ) {
        // The subject sees the loop's variables, and they are never initialised there.
        self.in_block(node(left), |this| {
            if let ast::ForStatementLeft::VariableDeclaration(declaration) = left {
                let declarator = &declaration.declarations[0];
                if !declaration.kind.is_var() {
                    for id in declarator.id.get_binding_identifiers() {
                        this.all.declare(this.at.scope, id.name.as_str(), VarKind::Let);
                    }
                }
            }
            this.visit_expression(right);
        });
        self.in_loop(|this| {
            this.in_block(it, |this| {
                match left {
                    ast::ForStatementLeft::VariableDeclaration(it) => this.declaration(it, false, true),
                    _ => this.visit_assignment_target(left.to_assignment_target()),
                }
                this.visit_statement(body);
            });
        });
    }
}
