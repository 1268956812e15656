//! Statements and declarations.

use super::Lower;
use super::control::Jump;
use super::expression::Name;
use crate::scope::node;
use aotc_ir::Block;
use aotc_ir::high::Op;
use oxc::ast::ast::{
    BlockStatement, Class, Declaration, ExportDefaultDeclarationKind, Expression, ForStatement, ForStatementInit,
    IfStatement, Statement, SwitchStatement, VariableDeclaration,
};
use oxc::span::GetSpan;

impl<'a> Lower<'_, 'a> {
    pub(super) fn statements(&mut self, statements: &'a [Statement<'a>]) {
        for (index, statement) in statements.iter().enumerate() {
            match statement {
                Statement::VariableDeclaration(it) if it.kind.is_using() => {
                    return self.declare_for(it, None, &mut |this| this.statements(&statements[index + 1..]));
                }
                _ => self.statement(statement),
            }
        }
    }

    pub(super) fn block(&mut self, it: &'a BlockStatement<'a>) {
        self.in_scope(self.scopes.scope_of[&node(it)], &[], |this| this.statements(&it.body));
    }

    pub(super) fn statement(&mut self, statement: &'a Statement<'a>) {
        self.at(statement.span());
        if matches!(statement, Statement::IfStatement(_) | Statement::TryStatement(_) | Statement::WithStatement(_)) {
            self.complete_with(None);
        }
        match statement {
            Statement::ExpressionStatement(it) if self.completion.is_some() => {
                let value = self.expression(&it.expression);
                self.complete_with(Some(value));
            }
            Statement::ExpressionStatement(it) => self.discard(&it.expression),
            Statement::BlockStatement(it) => self.block(it),
            Statement::IfStatement(it) => self.if_statement(it),
            Statement::TryStatement(it) => self.try_statement(it),
            Statement::BreakStatement(it) => self.jump_out(Jump::Break, it.label.as_ref().map(|it| it.name.as_str())),
            Statement::ContinueStatement(it) => {
                self.jump_out(Jump::Continue, it.label.as_ref().map(|it| it.name.as_str()))
            }
            Statement::ReturnStatement(it) => {
                let value = match &it.argument {
                    Some(argument) => {
                        let value = self.expression(argument);
                        if self.is_async_generator() { self.await_value(value) } else { value }
                    }
                    None => self.undefined(),
                };
                self.return_value(value);
            }
            Statement::ThrowStatement(it) => {
                let error = self.expression(&it.argument);
                self.at(it.span);
                self.emit(Op::Throw, &[error]);
            }
            Statement::WithStatement(it) => {
                let value = self.expression(&it.object);
                let (object, scope) = (self.routine("toObject", &[value]), self.scopes.scope_of[&node(&**it)]);
                let initial = self.scopes.scopes[scope].object.map(|var| (var, object));
                self.in_scope(scope, initial.as_slice(), |this| this.statement(&it.body));
            }
            Statement::ExportDeclaration(it) => self.declaration(&it.declaration),
            Statement::ExportDefaultDeclaration(it) => match &it.declaration {
                ExportDefaultDeclarationKind::ClassDeclaration(class) => self.class_declaration(class),
                other => {
                    let Some(expression) = other.as_expression() else { return };
                    let name = Name::Known(self.out.intern("default"));
                    let value = self.named_expression(expression, name);
                    self.write_name(self.scopes.uses[&node(&**it)], value);
                }
            },
            Statement::TSExportAssignment(it) => drop(self.unsupported(it.span, "`export =`")),
            Statement::EmptyStatement(_) | Statement::DebuggerStatement(_) => {}
            _ if statement.is_module_declaration() => {}
            _ => match statement.as_declaration() {
                Some(declaration) => self.declaration(declaration),
                None => self.breakable(statement),
            },
        }
    }

    fn declaration(&mut self, declaration: &'a Declaration<'a>) {
        match declaration {
            Declaration::VariableDeclaration(it) => self.variables(it),
            Declaration::ClassDeclaration(it) => self.class_declaration(it),
            Declaration::FunctionDeclaration(it) => {
                if let Some(&(inner, outer)) = self.scopes.copied_functions.get(&node(&**it)) {
                    let function = self.read_var(inner, false);
                    self.write_var(outer, function);
                }
            }
            Declaration::TSTypeAliasDeclaration(_) | Declaration::TSInterfaceDeclaration(_) => {}
            _ => drop(self.unsupported(declaration.span(), "this TypeScript declaration")),
        }
    }

    fn class_declaration(&mut self, it: &'a Class<'a>) {
        let name = Name::Known(self.out.intern("default"));
        let class = self.class(it, name);
        self.write_name(self.scopes.uses[&node(it)], class);
    }

    pub(super) fn variables(&mut self, it: &'a VariableDeclaration<'a>) {
        for declarator in &it.declarations {
            match &declarator.init {
                Some(init) => self.bind_expression(&declarator.id, init),
                None if it.kind.is_var() => {}
                None => {
                    let undefined = self.undefined();
                    self.bind_with_default(&declarator.id, None, undefined);
                }
            }
        }
    }

    fn if_statement(&mut self, it: &'a IfStatement<'a>) {
        let (yes, no) = self.condition(&it.test);
        self.b.enter(yes);
        self.branch_statement(&it.consequent);
        match &it.alternate {
            Some(alternate) => {
                let after = self.b.block();
                self.b.jump(after);
                self.b.enter(no);
                self.branch_statement(alternate);
                self.b.fall_into(after);
            }
            None => self.b.fall_into(no),
        }
    }

    /// Sloppy code may declare a function here, as if in a block.
    fn branch_statement(&mut self, statement: &'a Statement<'a>) {
        match statement {
            Statement::FunctionDeclaration(it) => {
                self.in_scope(self.scopes.scope_of[&node(&**it)], &[], |this| this.statement(statement));
            }
            _ => self.statement(statement),
        }
    }

    /// A loop, a `switch` or a labelled statement.
    fn breakable(&mut self, mut statement: &'a Statement<'a>) {
        let mut labels = Vec::new();
        while let Statement::LabeledStatement(it) = statement {
            labels.push(it.label.name.as_str());
            statement = &it.body;
        }
        let is_default = statement.is_iteration_statement() || matches!(statement, Statement::SwitchStatement(_));
        if is_default {
            self.complete_with(None);
        }
        self.with_target(Jump::Break, &labels, is_default, |this, exit| match statement {
            Statement::WhileStatement(it) => {
                let header = this.b.open_loop();
                this.require(&it.test, exit);
                this.loop_body(&it.body, &labels);
                this.repeat(header);
            }
            Statement::DoWhileStatement(it) => {
                let header = this.b.open_loop();
                this.loop_body(&it.body, &labels);
                this.require(&it.test, exit);
                this.repeat(header);
            }
            Statement::ForStatement(it) => this.for_statement(it, &labels),
            Statement::ForInStatement(it) => this.for_in(it, &labels, exit),
            Statement::ForOfStatement(it) => this.for_of(it, &labels, exit),
            Statement::SwitchStatement(it) => this.switch_statement(it, exit),
            _ => this.statement(statement),
        });
    }

    /// Goes on if the test holds.
    fn require(&mut self, test: &'a Expression<'a>, otherwise: Block) {
        let next = self.b.block();
        self.branch_on(test, next, otherwise);
        self.b.enter(next);
    }

    pub(super) fn loop_body(&mut self, body: &'a Statement<'a>, labels: &[&'a str]) {
        self.with_target(Jump::Continue, labels, true, |this, _| this.statement(body));
    }

    pub(super) fn repeat(&mut self, header: Block) {
        self.b.jump(header);
        self.b.seal(header);
    }

    fn for_statement(&mut self, it: &'a ForStatement<'a>, labels: &[&'a str]) {
        let scope = self.scopes.scope_of[&node(it)];
        let mut run = |this: &mut Self| {
            if this.scopes.scopes[scope].is_captured_early {
                this.copy_scope(scope);
            }
            let (header, end) = (this.b.open_loop(), this.b.block());
            it.test.iter().for_each(|test| this.require(test, end));
            this.loop_body(&it.body, labels);
            this.copy_scope(scope);
            it.update.iter().for_each(|update| this.discard(update));
            this.repeat(header);
            this.b.enter(end);
        };
        self.in_scope(scope, &[], |this| match &it.init {
            Some(ForStatementInit::VariableDeclaration(declaration)) => this.declare_for(declaration, None, &mut run),
            init => {
                init.iter().for_each(|init| this.discard(init.to_expression()));
                run(this);
            }
        });
    }

    fn switch_statement(&mut self, it: &'a SwitchStatement<'a>, exit: Block) {
        let subject = self.expression(&it.discriminant);
        self.in_scope(self.scopes.scope_of[&node(it)], &[], |this| {
            let bodies: Vec<_> = it.cases.iter().map(|_| this.b.block()).collect();
            let mut default = exit;
            for (case, &body) in it.cases.iter().zip(&bodies) {
                match &case.test {
                    Some(test) => {
                        let test = this.expression(test);
                        let is_equal = this.strict_equal(subject, test);
                        this.expect(is_equal, false, body);
                    }
                    None => default = body,
                }
            }
            this.b.jump(default);
            for (case, body) in it.cases.iter().zip(bodies) {
                this.b.fall_into(body);
                this.statements(&case.consequent);
            }
        });
    }
}
