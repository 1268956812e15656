//! What each kind of node means for the collector.

use super::collect::{Collector, RequestKind};
use super::eval::Placed;
use super::{Access, Code, DEFAULT_EXPORT, VarKind, node};
use crate::call_target::is_call_target;
use crate::literal::text_of;
use oxc::ast::ast::{self, Expression, Statement};
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::ScopeFlags;

impl<'a> Visit<'a> for Collector<'_, 'a> {
    fn visit_ts_type(&mut self, _: &ast::TSType<'a>) {}

    fn visit_expression(&mut self, it: &Expression<'a>) {
        match it {
            Expression::StaticMemberExpression(it) => self.read_from(&it.object),
            Expression::ComputedMemberExpression(it) => {
                self.read_from(&it.object);
                self.visit_expression(&it.expression);
            }
            Expression::UnaryExpression(it) if it.operator.is_delete() => self.visit_reference(&it.argument),
            Expression::TaggedTemplateExpression(it) => {
                self.visit_reference(&it.tag);
                self.visit_template_literal(&it.quasi);
            }
            _ => walk::walk_expression(self, it),
        }
    }

    fn visit_identifier_reference(&mut self, it: &ast::IdentifierReference<'a>) {
        self.identifier(it, Access::Read);
    }

    fn visit_simple_assignment_target(&mut self, it: &ast::SimpleAssignmentTarget<'a>) {
        match it {
            ast::SimpleAssignmentTarget::AssignmentTargetIdentifier(it) => return self.identifier(it, Access::Write),
            ast::SimpleAssignmentTarget::StaticMemberExpression(it)
                if is_call_target(it) && self.all.scopes[self.at.scope].is_strict =>
            {
                self.out.error(self.file, it.span, "SyntaxError: Cannot assign to this expression");
            }
            ast::SimpleAssignmentTarget::StaticMemberExpression(it)
                if matches!(it.object, Expression::ThisExpression(_)) =>
            {
                self.receiver_of(self.at.scope).assigned.push(it.property.name.to_string());
            }
            _ => {
                if let Some(Expression::Identifier(it)) = it.get_expression().map(Expression::get_inner_expression) {
                    return self.identifier(it, Access::Write);
                }
            }
        }
        walk::walk_simple_assignment_target(self, it);
    }

    fn visit_assignment_target_property_identifier(&mut self, it: &ast::AssignmentTargetPropertyIdentifier<'a>) {
        self.identifier(&it.binding, Access::Write);
        it.init.as_ref().inspect(|init| self.visit_expression(init));
    }

    fn visit_this_expression(&mut self, _: &ast::ThisExpression) {
        self.refer_to_receiver("this", |receiver| &mut receiver.this);
    }

    fn visit_new_target(&mut self, it: &ast::NewTarget) {
        self.check_place(Placed::NewTarget, it.span);
        self.refer_to_receiver("new.target", |receiver| &mut receiver.new_target);
    }

    fn visit_super(&mut self, it: &ast::Super) {
        self.check_place(Placed::SuperProperty, it.span);
        self.refer_to_receiver("this", |receiver| &mut receiver.this);
        if let Some(home) = self.receiver_of(self.at.scope).home {
            self.refer_to(home);
        }
    }

    fn visit_private_identifier(&mut self, it: &ast::PrivateIdentifier<'a>) {
        self.private_use(it);
    }

    fn visit_call_expression(&mut self, it: &ast::CallExpression<'a>) {
        if it.callee.is_super() {
            self.check_place(Placed::SuperCall, it.span);
            self.super_call();
        } else {
            self.visit_reference(&it.callee);
        }
        self.visit_arguments(&it.arguments);
        self.note_function_text(node(it), &it.callee, &it.arguments);
        self.note_eval(it);
        let called = match it.callee.without_parentheses() {
            Expression::FunctionExpression(it) => node(&**it),
            Expression::ArrowFunctionExpression(it) => node(&**it),
            Expression::Identifier(callee) if callee.name == "$coreExport" && self.allocator.is_none() => {
                let text = |index: usize| text_of(it.arguments.get(index)?.as_expression()?);
                return self.all.core_exports.extend(text(0).zip(text(1)));
            }
            Expression::Identifier(callee) if callee.name == "require" => {
                let kind = if self.tries > 0 { RequestKind::OptionalRequire } else { RequestKind::Require };
                if let [argument] = it.arguments.as_slice() {
                    argument.as_expression().inspect(|argument| self.request(kind, node(it), argument));
                }
                return;
            }
            _ => return,
        };
        self.all.functions[self.all.function_of[&called]].is_immediate = true;
    }

    fn visit_new_expression(&mut self, it: &ast::NewExpression<'a>) {
        self.note_function_text(node(it), &it.callee, &it.arguments);
        walk::walk_new_expression(self, it);
    }

    fn visit_import_expression(&mut self, it: &ast::ImportExpression<'a>) {
        self.request(RequestKind::Import, node(it), &it.source);
        self.has_computed_import |= text_of(&it.source).is_none();
        walk::walk_import_expression(self, it);
    }

    fn visit_string_literal(&mut self, it: &ast::StringLiteral<'a>) {
        if it.value.starts_with("./") || it.value.starts_with("../") {
            self.paths.push(it.value.as_str());
        }
    }

    fn visit_await_expression(&mut self, it: &ast::AwaitExpression<'a>) {
        self.note_await();
        self.visit_expression(&it.argument);
    }

    fn visit_reg_exp_literal(&mut self, it: &ast::RegExpLiteral<'a>) {
        let (source, flags) = (it.regex.pattern.text, it.regex.flags.to_string());
        match aotc_regexp::compile(&source.encode_utf16().collect::<Vec<_>>(), &flags) {
            Ok(program) => drop(self.all.regexps.insert(node(it), program)),
            Err(error) => {
                let message = format!("SyntaxError: Invalid regular expression: /{source}/{flags}: {error}");
                self.out.error(self.file, it.span, message);
            }
        }
    }

    fn visit_object_expression(&mut self, it: &ast::ObjectExpression<'a>) {
        let is_method = |it: &ast::ObjectProperty| it.method || it.kind.is_accessor();
        if !it.properties.iter().filter_map(|it| it.as_property()).any(is_method) {
            return walk::walk_object_expression(self, it);
        }
        self.in_block(node(it), |this| {
            let home = this.all.add_var(this.at.scope, "home", VarKind::Internal);
            for member in &it.properties {
                match member.as_property().filter(|it| is_method(it)) {
                    Some(ast::ObjectProperty { key, value: Expression::FunctionExpression(code), span, .. }) => {
                        this.visit_property_key(key);
                        let function = this.method(code, *span, home);
                        this.function_body(function);
                    }
                    _ => this.visit_object_property_kind(member),
                }
            }
        });
    }

    fn visit_function(&mut self, it: &ast::Function<'a>, _: ScopeFlags) {
        let function = self.add_function(Code::Function(self.alloc(it)), it.span, Some(self.at.scope), false);
        if it.is_declaration() {
            self.function_declaration(it, function);
        }
        self.function_body(function);
    }

    fn visit_arrow_function_expression(&mut self, it: &ast::ArrowFunctionExpression<'a>) {
        let function = self.add_function(Code::Arrow(self.alloc(it)), it.span, Some(self.at.scope), false);
        self.function_body(function);
    }

    fn visit_class(&mut self, it: &ast::Class<'a>) {
        self.in_block(node(it), |this| this.class(this.alloc(it)));
        if it.is_declaration() {
            let (name, span) = it.id.as_ref().map_or((DEFAULT_EXPORT, it.span), |id| (id.name.as_str(), id.span));
            self.bind(node(it), name, span, VarKind::Let);
        }
    }

    fn visit_variable_declaration(&mut self, it: &ast::VariableDeclaration<'a>) {
        self.declaration(it, false, false);
    }

    fn visit_block_statement(&mut self, it: &ast::BlockStatement<'a>) {
        self.in_block(node(it), |this| this.visit_statements(&it.body));
    }

    fn visit_if_statement(&mut self, it: &ast::IfStatement<'a>) {
        self.visit_expression(&it.test);
        for branch in std::iter::once(&it.consequent).chain(&it.alternate) {
            match branch {
                Statement::FunctionDeclaration(it) => self.in_block(node(&**it), |this| this.visit_statement(branch)),
                _ => self.visit_statement(branch),
            }
        }
    }

    fn visit_while_statement(&mut self, it: &ast::WhileStatement<'a>) {
        self.in_loop(|this| walk::walk_while_statement(this, it));
    }

    fn visit_do_while_statement(&mut self, it: &ast::DoWhileStatement<'a>) {
        self.in_loop(|this| walk::walk_do_while_statement(this, it));
    }

    fn visit_for_statement(&mut self, it: &ast::ForStatement<'a>) {
        self.in_loop(|this| {
            this.in_block(node(it), |this| {
                let functions = this.all.functions.len();
                it.init.as_ref().inspect(|init| this.visit_for_statement_init(init));
                this.all.scopes[this.at.scope].is_captured_early = this.all.functions.len() > functions;
                it.test.iter().chain(&it.update).for_each(|it| this.visit_expression(it));
                this.visit_statement(&it.body);
            });
        });
    }

    fn visit_for_in_statement(&mut self, it: &ast::ForInStatement<'a>) {
        self.for_each(node(it), &it.left, &it.right, &it.body);
    }

    fn visit_for_of_statement(&mut self, it: &ast::ForOfStatement<'a>) {
        if it.r#await {
            self.note_await();
        }
        self.for_each(node(it), &it.left, &it.right, &it.body);
    }

    fn visit_switch_statement(&mut self, it: &ast::SwitchStatement<'a>) {
        self.visit_expression(&it.discriminant);
        self.in_block(node(it), |this| {
            for case in &it.cases {
                let earlier = this.all.scopes[this.at.scope].vars.len();
                this.visit_switch_case(case);
                // A later case can be entered without passing this one's declarations.
                let end = this.tick();
                for &var in &this.all.scopes[this.at.scope].vars[earlier..] {
                    this.all.vars[var].ready.1 = end;
                }
            }
        });
    }

    fn visit_try_statement(&mut self, it: &ast::TryStatement<'a>) {
        self.tries += 1;
        walk::walk_try_statement(self, it);
        self.tries -= 1;
    }

    fn visit_catch_clause(&mut self, it: &ast::CatchClause<'a>) {
        self.in_block(node(it), |this| {
            if let Some(param) = &it.param {
                let kind = if param.pattern.is_binding_identifier() { VarKind::Caught } else { VarKind::Let };
                this.bind_pattern(&param.pattern, kind, None);
            }
            this.visit_block_statement(&it.body);
        });
    }

    fn visit_with_statement(&mut self, it: &ast::WithStatement<'a>) {
        self.visit_expression(&it.object);
        self.in_block(node(it), |this| {
            this.all.scopes[this.at.scope].object = Some(this.all.add_var(this.at.scope, "with", VarKind::Parameter));
            this.visit_statement(&it.body);
        });
    }

    fn visit_import_declaration(&mut self, it: &ast::ImportDeclaration<'a>) {
        for specifier in it.specifiers.iter().flatten() {
            self.all.declare(self.at.scope, specifier.local().name.as_str(), VarKind::Import);
        }
    }

    fn visit_export_named_declaration(&mut self, _: &ast::ExportNamedDeclaration<'a>) {}

    fn visit_export_from_declaration(&mut self, _: &ast::ExportFromDeclaration<'a>) {}

    fn visit_export_default_declaration(&mut self, it: &ast::ExportDefaultDeclaration<'a>) {
        walk::walk_export_default_declaration(self, it);
        if it.declaration.is_expression() {
            self.bind(node(it), DEFAULT_EXPORT, it.span, VarKind::Const);
        }
    }
}
