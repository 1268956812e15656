//! `eval` of constant text, which is compiled ahead as a function nested where the call is.
//!
//! The `var`s of sloppy text belong to the function around it, but only once the call has run. Those
//! that this function does not declare itself go into an object that is searched as a `with` would.

use super::collect::{Collector, Context};
use super::{Access, Code, EvalTarget, FunctionId, Maker, Node, ScopeId, VarId, VarKind, node};
use crate::literal::joined_text;
use crate::parse;
use oxc::ast::ast::CallExpression;
use oxc::span::Span;

/// Makes text strict, and leaves no value behind.
const STRICT_PREFIX: &str = "'use strict'; void 0;";

/// Sloppy text whose `var`s have yet to be placed.
pub struct SloppyEval {
    site: Node,
    function: FunctionId,
    /// Where the call is, unless it is indirect.
    caller: Option<Context>,
}

pub enum Placed {
    SuperProperty,
    SuperCall,
    NewTarget,
    Arguments,
}

impl<'a> Collector<'_, 'a> {
    pub(super) fn note_eval(&mut self, call: &CallExpression<'a>) {
        if self.maker(&call.callee) != Some(Maker::Eval) {
            return;
        }
        let is_direct = !call.optional && call.callee.without_parentheses().is_specific_id("eval");
        let text = call.arguments.first().and_then(|it| joined_text(it.as_expression()?));
        let (Some(text), Some(allocator)) = (text, self.allocator) else { return };
        let is_strict = is_direct && self.all.scopes[self.at.scope].is_strict;
        // A `#!` line must come first, and means the same as a comment.
        let text = text.strip_prefix("#!").map_or(text.clone(), |rest| format!("//{rest}"));
        let source = allocator.alloc_str(&format!("{}{text}", if is_strict { STRICT_PREFIX } else { "" }));
        let parsed = parse::parse_eval(allocator, source);
        let earlier_errors = self.out.errors.len();
        let function = parsed.and_then(|parsed| {
            let (file, caller) = (self.out.add_file("eval", source), self.at);
            let outer_file = std::mem::replace(&mut self.file, file);
            let (code, outer) = (
                Code::Eval { program: parsed.program, is_direct },
                if is_direct { Some(caller.scope) } else { self.globals },
            );
            let function = self.add_function(code, parsed.program.span, outer, false);
            let scope = self.all.functions[function].scope;
            let is_strict = parsed.program.has_use_strict_directive();
            self.all.scopes[scope].is_strict = is_strict;
            self.in_body(scope, |this| {
                this.at.var_kind = if is_strict { VarKind::Var } else { VarKind::Global };
                this.body(&parsed.program.body);
            });
            if !is_strict {
                self.evals.push(SloppyEval { site: node(call), function, caller: is_direct.then_some(caller) });
            }
            self.file = outer_file;
            if self.out.errors.len() == earlier_errors {
                Ok(function)
            } else {
                Err(self.out.errors.split_off(earlier_errors))
            }
        });
        self.all.makers.insert(node(call), Maker::Eval);
        self.all.compiled_texts.insert(node(call), function.map_err(|errors| errors[0].reason()));
    }

    /// The parser sees the text of an `eval` alone, so what is allowed only in some places is checked here.
    pub(super) fn check_place(&mut self, word: Placed, span: Span) {
        let receiver = self.all.receiver(self.at.scope);
        let owner = &self.all.functions[self.all.scopes[receiver.scope].function];
        let is_initializer = owner.scope != receiver.scope;
        let fault = match word {
            Placed::SuperProperty if receiver.home.is_none() => "'super' keyword unexpected here",
            Placed::SuperCall if receiver.this.is_none_or(|it| self.all.vars[it].kind != VarKind::LateThis) => {
                "'super' keyword unexpected here"
            }
            Placed::NewTarget if !is_initializer && matches!(owner.code, Code::TopLevel(_) | Code::Eval { .. }) => {
                // CommonJS is the body of a function.
                if self
                    .all
                    .declared(owner.scope, "module")
                    .is_some_and(|it| self.all.vars[it].kind == VarKind::Parameter)
                {
                    return;
                }
                "new.target expression is not allowed here"
            }
            Placed::Arguments if is_initializer => {
                "'arguments' is not allowed in class field initializer or static initialization block"
            }
            _ => return,
        };
        self.out.error(self.file, span, format!("SyntaxError: {fault}"));
    }

    /// Runs once all declarations are known. A text comes after those inside it.
    pub(super) fn place_eval_variables(&mut self) {
        let evals = std::mem::take(&mut self.evals);
        let mut homes = rustc_hash::FxHashMap::default();
        for eval in evals.iter().rev() {
            let scope = self.all.functions[eval.function].scope;
            let home = match eval.caller {
                Some(caller) => homes.get(&caller.var_scope).copied().unwrap_or(Some(caller.var_scope)),
                None => self.globals,
            };
            homes.insert(scope, home);
            for var in self.all.scopes[scope].vars.clone() {
                if self.all.vars[var].kind == VarKind::Global {
                    self.place_eval_variable(eval.site, var, home);
                }
            }
        }
    }

    /// `home` is the scope that takes the variable, if there is any but the global object.
    fn place_eval_variable(&mut self, site: Node, var: VarId, home: Option<ScopeId>) {
        let all = &mut *self.all;
        let (name, scope) = (all.vars[var].name, all.vars[var].scope);
        all.scopes[scope].names.remove(name);
        let beyond = home.and_then(|home| all.scopes[home].parent);
        let mut around = all.chain(scope).skip(1).take_while(|&it| Some(it) != beyond);
        let is_lexical =
            |var: VarId| matches!(all.vars[var].kind, VarKind::Let | VarKind::Const | VarKind::BlockFunction);
        let clashes = around.any(|it| all.declared(it, name).is_some_and(is_lexical));
        drop(around);
        let home = home.filter(|&home| Some(home) != self.globals);
        let function = home.map(|home| &all.functions[all.scopes[home].function]);
        let in_parameters =
            function.is_some_and(|it| Some(it.body_scope) != home && matches!(it.code, Code::Function(_)));
        let target = match home {
            // A function in a block just stays there.
            _ if clashes && all.copied_only.contains(&var) => EvalTarget::Nowhere,
            _ if clashes || in_parameters && name == "arguments" => {
                all.compiled_texts.insert(site, Err(format!("Identifier '{name}' has already been declared")));
                EvalTarget::Nowhere
            }
            None => EvalTarget::Global,
            Some(home) => match all.declared(home, name).filter(|&it| all.vars[it].kind != VarKind::OwnName) {
                Some(existing) => EvalTarget::Variable(existing),
                None => {
                    let object =
                        all.scopes[home].object.unwrap_or_else(|| all.add_var(home, "eval", VarKind::EvalObject));
                    all.scopes[home].object = Some(object);
                    EvalTarget::Object(object)
                }
            },
        };
        all.eval_targets.insert(var, target);
        match target {
            EvalTarget::Variable(it) => self.in_body(scope, |this| this.refer_as(it, Access::Write)),
            EvalTarget::Object(it) => self.in_body(scope, |this| this.refer_to(it)),
            EvalTarget::Global | EvalTarget::Nowhere => {}
        }
    }
}
