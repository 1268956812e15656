//! Walks a syntax tree in the order in which it runs, noting scopes, declarations and references.

use super::eval::{Placed, SloppyEval};
use super::{
    Access, COMMONJS_NAMES, Code, FunctionId, Maker, Node, Private, Receiver, ReceiverId, Reference, Scope, ScopeId,
    Scopes, Time, Use, VarId, VarKind, node,
};
use crate::SourceType;
use crate::literal::text_of;
use crate::output::Output;
use cranelift_entity::EntityRef;
use oxc::allocator::Allocator;
use oxc::ast::ast::{self, Expression};
use oxc::ast_visit::Visit;
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RequestKind {
    Require,
    /// A `require` inside `try`, which may be meant to fail.
    OptionalRequire,
    Import,
}

/// A call of `require` or `import` with constant text.
pub struct Request<'a> {
    pub kind: RequestKind,
    pub node: Node,
    pub specifier: &'a str,
    pub span: Span,
    pub scope: ScopeId,
    pub in_loop: bool,
}

/// What changes on entering a function or an initialiser.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub scope: ScopeId,
    pub var_scope: ScopeId,
    pub var_kind: VarKind,
    loops: u32,
}

pub(super) struct Collector<'s, 'a> {
    pub all: &'s mut Scopes<'a>,
    pub out: &'s mut Output,
    /// For parsing the text of `eval`, which the built-ins do not use.
    pub allocator: Option<&'a Allocator>,
    /// The scope of the script, if the program is one.
    pub globals: Option<ScopeId>,
    pub evals: Vec<SloppyEval>,
    /// The variables that start as `eval` or the like.
    pub aliases: FxHashMap<&'a str, Maker>,
    /// The string literals that look like relative paths.
    pub paths: Vec<&'a str>,
    pub has_computed_import: bool,
    /// The class being visited seems to inherit from `Function`.
    pub extends_function: bool,
    pub file: u32,
    pub at: Context,
    pub privates: Vec<FxHashMap<&'a str, Private>>,
    time: Time,
    pub tries: u32,
    requests: Vec<Request<'a>>,
    /// Functions in blocks of sloppy code, with where a `var` of that name would go.
    pub block_functions: Vec<(Node, VarId, Context)>,
}

impl<'a> Scopes<'a> {
    pub fn add_builtin(&mut self, out: &mut Output, file: u32, code: Code<'a>, span: Span) -> FunctionId {
        let mut collector = Collector::new(self, out, file);
        let function = collector.add_function(code, span, None, true);
        collector.function_body(function);
        function
    }

    /// Adds what `Function` makes of a text. It sees only the scope of a script, and not even its own name.
    pub fn add_generated(
        &mut self,
        allocator: &'a Allocator,
        out: &mut Output,
        file: u32,
        it: &'a ast::Function<'a>,
        globals: Option<ScopeId>,
    ) -> FunctionId {
        let mut collector = Collector::new(self, out, file);
        (collector.allocator, collector.globals) = (Some(allocator), globals);
        let function = collector.add_function(Code::Function(it), it.span, globals, false);
        let scope = collector.all.functions[function].scope;
        collector.all.scopes[scope].is_strict = it.has_use_strict_directive();
        collector.function_body(function);
        collector.copy_block_functions();
        collector.place_eval_variables();
        if self.functions[function].own_name.is_some() {
            self.scopes[scope].names.remove("anonymous");
        }
        function
    }

    /// Also gives the paths that a computed `import()` in it might name.
    pub fn add_top_level(
        &mut self,
        allocator: &'a Allocator,
        out: &mut Output,
        file: u32,
        program: &'a ast::Program<'a>,
        source_type: SourceType,
    ) -> (FunctionId, Vec<Request<'a>>, Vec<&'a str>) {
        let mut collector = Collector::new(self, out, file);
        let is_strict = source_type == SourceType::Module || program.has_use_strict_directive();
        let function = collector.add_function(Code::TopLevel(program), program.span, None, is_strict);
        collector.all.functions[function].is_immediate = true;
        let scope = collector.all.functions[function].scope;
        let var_kind = if source_type == SourceType::Script { VarKind::Global } else { VarKind::Var };
        (collector.allocator, collector.globals) =
            (Some(allocator), (source_type == SourceType::Script).then_some(scope));
        collector.at = Context { scope, var_scope: scope, var_kind, loops: 0 };
        if source_type == SourceType::CommonJs {
            for name in COMMONJS_NAMES {
                collector.all.declare(scope, name, VarKind::Parameter);
            }
        }
        collector.body(&program.body);
        collector.copy_block_functions();
        collector.place_eval_variables();

        let paths = if collector.has_computed_import { collector.paths } else { Vec::new() };
        let mut requests = collector.requests;
        let require = self.declared(scope, "require").filter(|&var| self.vars[var].kind == VarKind::Parameter);
        requests.retain(|request| {
            request.kind == RequestKind::Import || require.is_some() && self.lookup(request.scope, "require") == require
        });
        (function, requests, paths)
    }
}

impl<'s, 'a> Collector<'s, 'a> {
    fn new(all: &'s mut Scopes<'a>, out: &'s mut Output, file: u32) -> Self {
        let scope = ScopeId::new(0);
        let at = Context { scope, var_scope: scope, var_kind: VarKind::Var, loops: 0 };
        let (allocator, globals, evals, privates, requests, block_functions) = Default::default();
        Collector {
            all,
            out,
            allocator,
            globals,
            evals,
            aliases: FxHashMap::default(),
            paths: Vec::new(),
            has_computed_import: false,
            extends_function: false,
            file,
            at,
            privates,
            time: 0,
            tries: 0,
            requests,
            block_functions,
        }
    }

    pub fn tick(&mut self) -> Time {
        self.time += 1;
        self.time
    }

    /// Without a receiver, it gets one of its own.
    pub fn add_scope(
        &mut self,
        parent: Option<ScopeId>,
        function: FunctionId,
        receiver: Option<ReceiverId>,
        is_strict: bool,
    ) -> ScopeId {
        let receiver = receiver.unwrap_or_else(|| {
            self.all.receivers.push(Receiver {
                scope: self.all.scopes.next_key(),
                this: None,
                new_target: None,
                callee: None,
                home: None,
                class: None,
                mentions_arguments: false,
                shares_arguments: false,
                calls_super_from_arrow: false,
                assigned: Vec::new(),
            })
        });
        self.all.scopes.push(Scope {
            parent,
            function,
            receiver,
            names: FxHashMap::default(),
            vars: Vec::new(),
            slots: Vec::new(),
            object: None,
            is_strict,
            in_loop: self.at.loops > 0,
            is_once: false,
            has_link: false,
            is_captured_early: false,
        })
    }

    pub fn add_inner_scope(&mut self) -> ScopeId {
        let &Scope { function, receiver, is_strict, .. } = &self.all.scopes[self.at.scope];
        self.add_scope(Some(self.at.scope), function, Some(receiver), is_strict)
    }

    pub fn in_block(&mut self, node: Node, visit: impl FnOnce(&mut Self)) {
        let outer = self.at.scope;
        self.at.scope = self.add_inner_scope();
        self.all.scope_of.insert(node, self.at.scope);
        visit(self);
        self.at.scope = outer;
    }

    /// Visits code that has `var`s of its own.
    pub fn in_body(&mut self, scope: ScopeId, visit: impl FnOnce(&mut Self)) {
        let outer = self.at;
        self.at = Context { scope, var_scope: scope, var_kind: VarKind::Var, loops: 0 };
        visit(self);
        self.at = outer;
    }

    pub fn in_loop(&mut self, visit: impl FnOnce(&mut Self)) {
        self.at.loops += 1;
        visit(self);
        self.at.loops -= 1;
    }

    pub fn receiver_of(&mut self, scope: ScopeId) -> &mut Receiver {
        &mut self.all.receivers[self.all.scopes[scope].receiver]
    }

    pub fn refer(&mut self, node: Option<Node>, name: &'a str, span: Span, var: Option<VarId>, access: Access) {
        let meaning = Use { name, span, var, may_be_early: false, initializes: false, is_dynamic: false };
        let time = self.tick();
        self.all.references.push(Reference { node, scope: self.at.scope, time, access, meaning });
    }

    pub fn refer_to(&mut self, var: VarId) {
        self.refer_as(var, Access::Read);
    }

    pub fn refer_as(&mut self, var: VarId, access: Access) {
        self.refer(None, "", Span::default(), Some(var), access);
    }

    pub fn identifier(&mut self, it: &ast::IdentifierReference<'a>, access: Access) {
        if it.name == "arguments" {
            self.check_place(Placed::Arguments, it.span);
            let receiver = self.receiver_of(self.at.scope);
            receiver.mentions_arguments = true;
            receiver.shares_arguments = true;
        }
        self.refer(Some(node(it)), it.name.as_str(), it.span, None, access);
    }

    pub fn refer_to_receiver(&mut self, name: &'a str, field: fn(&mut Receiver) -> &mut Option<VarId>) {
        let receiver = self.receiver_of(self.at.scope);
        let (scope, known) = (receiver.scope, *field(receiver));
        let var = known.unwrap_or_else(|| self.all.add_var(scope, name, VarKind::Parameter));
        *field(self.receiver_of(scope)) = Some(var);
        self.refer_to(var);
    }

    /// Awaiting at the top level makes a module asynchronous.
    pub fn note_await(&mut self) {
        self.all.functions[self.all.scopes[self.at.scope].function].is_async = true;
    }

    pub fn request(&mut self, kind: RequestKind, node: Node, argument: &Expression<'a>) {
        let (span, scope, in_loop) = (argument.span(), self.at.scope, self.at.loops > 0);
        self.requests.extend(text_of(argument).map(|specifier| Request {
            kind,
            node,
            specifier,
            span,
            scope,
            in_loop,
        }));
    }

    /// Reading a property of `arguments` cannot change a parameter.
    pub fn read_from(&mut self, object: &Expression<'a>) {
        match object {
            Expression::Identifier(it) if it.name == "arguments" => {
                self.check_place(Placed::Arguments, it.span);
                self.receiver_of(self.at.scope).mentions_arguments = true;
                self.refer(Some(node(&**it)), it.name.as_str(), it.span, None, Access::Read);
            }
            _ => self.visit_expression(object),
        }
    }

    /// Visits an expression whose base may be changed or passed on.
    pub fn visit_reference(&mut self, it: &Expression<'a>) {
        match it.without_parentheses().as_member_expression() {
            Some(member) => self.visit_member_expression(member),
            None => self.visit_expression(it),
        }
    }
}
